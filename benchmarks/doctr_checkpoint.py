"""Trains a small docTR detector on synthetic pages, and reads the sample page with it. Needs the doctr extra.

python benchmarks/doctr_checkpoint.py CHECKPOINT [STEPS]
"""

import random
import sys
import tempfile
from pathlib import Path

import numpy as np
import torch
from doctr.models.detection import linknet_resnet18

from netra_desktop.cli.main import app
from netra_desktop.detection.doctr import normalised
from netra_desktop.training.job import Recipe
from netra_desktop.training.loop import Plan, train
from netra_desktop.training.synth.pages import Paper
from netra_desktop.training.synth.recipe import line_maker
from netra_desktop.training.synth.sample import sample_paper, sample_png

SIDE = 192


def scrap_of_page(seed):
    rng, paper, maker = random.Random(seed), Paper(SIDE, SIDE), line_maker(Recipe())
    letter_height, words = rng.uniform(9, 17), []
    if rng.random() < 0.4:
        paper.grid([rng.randrange(10), SIDE - 1], [rng.randrange(8), SIDE - rng.randrange(8)])
    for baseline in np.arange(2.5 * letter_height, SIDE - letter_height, rng.uniform(2.8, 4) * letter_height):
        x, font = rng.uniform(8, 70), maker.font_set.pick(rng, maker.font_set.khmer)
        for word in (each for each in maker.texts.line(rng).split() if font.has(each)):
            if x < SIDE - 2 * letter_height:
                box = paper.write(word, x, baseline, letter_height, font)
                words.append((box.left, box.top - 0.4 * letter_height, box.right, box.bottom + 0.4 * letter_height))
                x = box.right + rng.uniform(0.5, 2) * letter_height
    return paper.image, {"words": (np.reshape(words, (-1, 4)) / SIDE).clip(0, 1).astype(np.float32)}


if __name__ == "__main__":
    network = linknet_resnet18(pretrained=False, pretrained_backbone=False).train()

    def loss_at(step):
        images, targets = zip(*map(scrap_of_page, range(4 * step, 4 * step + 4)), strict=True)
        with torch.autocast("cpu", enabled=False):
            return network(torch.stack([normalised(each, network) for each in images]), list(targets))["loss"]

    for done, loss in train(network, loss_at, Plan(int(sys.argv[2]) if sys.argv[2:] else 150, 2e-3, 10)):
        if done % 25 == 0:
            print(f"step {done}: loss {loss:.3f}", flush=True)
    torch.save(network.state_dict(), sys.argv[1])
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "sample.png").write_bytes(sample_png())
        Path(folder, "sample.txt").write_text(sample_paper().text, "utf-8")
        app(["evaluate", folder, "--detector", "doctr", "--detector-checkpoint", sys.argv[1]])
