import numpy as np
import torch

from netra_desktop.networks.chunks import side_by_side, stitch
from netra_desktop.networks.netra import Encoder
from netra_desktop.networks.strip import TOKENS_PER_FRAME
from netra_desktop.networks.swift import Swift
from netra_desktop.networks.whole_line import WholeLineEncoder
from netra_desktop.training.readers.encoder import StripEncoder
from netra_desktop.training.readers.line_pool import Line
from netra_desktop.training.readers.strips import batches

CPU = torch.device("cpu")


def noise_lines(*widths):
    return [Line(np.random.default_rng(width).integers(0, 256, (width, 48), np.uint8), ()) for width in widths]


def test_a_strip_gives_each_line_the_tokens_that_reading_does():
    torch.manual_seed(0)
    plain, lines = Encoder().eval(), noise_lines(50, 93, 80)
    for weight in (each for each in plain.cnn.parameters() if each.ndim == 4):
        torch.nn.init.kaiming_normal_(weight)
    [batch] = batches(lines, 44, CPU)
    tokens, _, spans = StripEncoder(plain).eval()(batch)
    reading = WholeLineEncoder(plain)
    for line, (start, end) in zip(lines, spans, strict=True):
        patches = reading(*map(torch.from_numpy, side_by_side([255 - line.columns.T]))).detach().numpy()
        own = tokens[start * TOKENS_PER_FRAME : end * TOKENS_PER_FRAME]
        np.testing.assert_allclose(own, stitch(patches, len(line.columns)), atol=1e-3)


def test_batches_keep_one_length_and_every_line():
    lines = noise_lines(*range(50, 400, 17))
    made = list(batches(lines, 128, CPU))
    assert {len(batch.inside) for batch in made} == {128}
    assert [len(line.columns) for batch in made for line in batch.lines] == [len(line.columns) for line in lines]


@torch.no_grad()
def test_a_line_is_read_the_same_whatever_its_neighbours():
    torch.manual_seed(0)
    network, scores = Swift(9).eval(), []
    for weight in (each for each in network.parameters() if each.ndim == 4):
        torch.nn.init.kaiming_normal_(weight)
    for lines in (noise_lines(64), noise_lines(72, 64, 56)):
        [batch] = batches(lines, 40, CPU)
        scores.append(network(batch.columns, batch.inside)[slice(*batch.spans[len(lines) // 2])])
    torch.testing.assert_close(*scores, atol=1e-4, rtol=0)
