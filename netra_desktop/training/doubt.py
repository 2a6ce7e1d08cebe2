"""Fits the readers' doubts to their real mistakes: python -m netra_desktop.training.doubt --help"""

from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec
import torch
import typer
from rapidfuzz import fuzz

from netra_desktop.detection.detector import DetectorChoice
from netra_desktop.intake.files import gather_files, open_source
from netra_desktop.khmer.script import fold_to_visible
from netra_desktop.pipeline.page import PageReader
from netra_desktop.pipeline.pool import ReadingPool
from netra_desktop.recognition.choice import ModelChoice
from netra_desktop.recognition.doubt import Calibration, Content, Place, unsure_places

LEFT_OUT = ("?", "~")
"""A transcription's line that begins so is illegible or handwritten."""


class Outcome(NamedTuple):
    places: list[Place]
    wrong: bool


def _outcomes(picture: Path, reader: PageReader) -> Iterator[Outcome]:
    truth = picture.with_suffix(".txt").read_text("utf-8").splitlines()
    known = fold_to_visible("".join(line for line in truth if not line.startswith(LEFT_OUT)))
    unknown = [fold_to_visible(line[1:]) for line in truth if line.startswith(LEFT_OUT)]
    with closing(open_source(picture)) as source:
        page = reader.read(source.render(0))
    for line in page.lines:
        text = fold_to_visible(line.text)
        wrong = text not in known
        if not line.style.handwritten and not (wrong and any(fuzz.ratio(text, each) > 50 for each in unknown)):
            yield Outcome(list(unsure_places(line.reading)), wrong)


def fit_calibration(outcomes: Sequence[Outcome]) -> Calibration:
    """A line is right if all its places are, and if it has no mistake of which the readers were sure."""
    rows = [(at, *place) for at, each in enumerate(outcomes) for place in each.places]
    numbers, contents, log_odds = zip(*rows, strict=True)
    lines, kinds = torch.tensor(numbers), torch.tensor([list(Content).index(each) for each in contents])
    wrong = torch.tensor([each.wrong for each in outcomes])
    slope, unseen = (torch.tensor(start, requires_grad=True) for start in (1.0, -5.0))
    offsets = torch.zeros(len(Content), requires_grad=True)
    optimiser = torch.optim.Adam([slope, unseen, offsets], 0.03)
    for _ in range(600):
        fitted = slope * torch.tensor(log_odds) + offsets[kinds]
        right = (-unseen).sigmoid().log().expand(len(outcomes)).index_add(0, lines, (-fitted).sigmoid().log())
        # Some contents have few mistakes to go by, so each offset is drawn a little towards none.
        loss = -torch.where(wrong, (-right.expm1()).log(), right).sum() + (offsets**2).sum()
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
    by_content = {content: round(offset, 2) for content, offset in zip(Content, offsets.tolist(), strict=True)}
    return Calibration(round(slope.item(), 2), by_content)


def main(
    target: Path, pages: Annotated[Path, typer.Argument(exists=True, help="Pictures, each beside its transcription.")]
) -> None:
    reader = ReadingPool(ModelChoice(), DetectorChoice(), 1).reader
    outcomes = [outcome for picture in gather_files([pages]) for outcome in _outcomes(picture, reader)]
    target.write_bytes(msgspec.json.format(msgspec.json.encode(fit_calibration(outcomes))) + b"\n")
    print(f"{len(outcomes)} lines, of which {sum(each.wrong for each in outcomes)} are wrong")


if __name__ == "__main__":
    typer.run(main)
