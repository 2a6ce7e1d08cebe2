"""A line image as the overlapping chunks that Netra's encoder takes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from netra_desktop.document.images import Floats, Grey

LINE_HEIGHT = 48
MIN_WIDTH = 50
CHUNK_WIDTH = 100
CHUNK_STEP = 84
PIXELS_PER_COLUMN = 4
CHUNK_COLUMNS = CHUNK_WIDTH // PIXELS_PER_COLUMN
CHUNK_TOKENS = 32
KEPT_TOKENS = round(CHUNK_TOKENS * CHUNK_STEP / CHUNK_WIDTH)
MAX_ASPECT = 200
TILE = 3
"""Columns that a whole line's convolutions make at once."""
GAP = TILE * PIXELS_PER_COLUMN
"""Pixels between two lines. Every tiled layer takes them as zeros, so that neither line affects the other."""


class WholeLine(NamedTuple):
    pixels: Floats
    """(1, 1, 48, width) in [-1, 1]."""
    windows: NDArray[np.int64]
    """(chunk, 25): each chunk's columns."""
    inside: Floats
    """(tile, 1): zero between lines."""


def scale_line(line: Grey, height: int = LINE_HEIGHT) -> Grey:
    # Pillow's filter, unlike OpenCV's, averages when it shrinks; the published weights were trained on it.
    width = min(max(MIN_WIDTH, int(height * line.shape[1] / line.shape[0])), MAX_ASPECT * height)
    return np.asarray(Image.fromarray(line).resize((width, height), Image.Resampling.BILINEAR))


def centred(pixels: Grey) -> Floats:
    scaled = np.multiply(pixels, np.float32(1 / 127.5), dtype=np.float32)
    scaled -= 1
    return scaled


def cut_chunks(scaled: Grey) -> Floats:
    """(chunk, 1, 48, 100) in [-1, 1]."""
    padded = np.pad(scaled, ((0, 0), (0, CHUNK_WIDTH)), constant_values=255)
    chunks = np.stack([padded[:, start : start + CHUNK_WIDTH] for start in range(0, scaled.shape[1], CHUNK_STEP)])
    return centred(chunks[:, None])


def whole(scaled: Grey) -> WholeLine:
    """The chunks as windows on one picture, so that neither their overlaps nor the last one's padding cost anything."""
    # The windows that run past the end repeat the last column, so it must be blank.
    spare = PIXELS_PER_COLUMN + -(scaled.shape[1] + PIXELS_PER_COLUMN) % (TILE * PIXELS_PER_COLUMN)
    padded = np.hstack([scaled, np.full((len(scaled), spare), 255, np.uint8)])
    starts = np.arange(0, scaled.shape[1], CHUNK_STEP, dtype=np.int64) // PIXELS_PER_COLUMN
    windows = np.minimum(starts[:, None] + np.arange(CHUNK_COLUMNS), padded.shape[1] // PIXELS_PER_COLUMN - 1)
    return WholeLine(centred(padded[None, None]), windows, np.ones((padded.shape[1] // GAP, 1), np.float32))


def side_by_side(lines: Sequence[Grey]) -> WholeLine:
    """Several lines as one picture, since a short line costs the encoder a third more by the pixel."""
    gap = np.ones((1, 1, len(lines[0]), GAP), np.float32)
    pixels, windows, inside = [gap], [], [0.0]
    for own in map(whole, lines):
        pixels += [own.pixels, gap]
        windows.append(own.windows + TILE * len(inside))
        inside += [*own.inside[:, 0], 0.0]
    return WholeLine(np.concatenate(pixels, 3), np.concatenate(windows), np.array(inside, np.float32)[:, None])


def chunk_count(width: int) -> int:
    return -(-width // CHUNK_STEP)


def batches_by_width(lines: Sequence[Grey], least: int) -> Iterator[Sequence[Grey]]:
    start = width = 0
    for end, line in enumerate(lines, 1):
        width += line.shape[1]
        if width >= least or end == len(lines):
            yield lines[start:end]
            start, width = end, 0


def stitching(width: int) -> NDArray[np.int64]:
    """Which of a line's tokens cover each stretch of it once, with the chunks' overlaps left out."""
    edge = (CHUNK_TOKENS - KEPT_TOKENS) // 2
    middles = CHUNK_TOKENS * np.arange(chunk_count(width))[:, None] + np.arange(edge, edge + KEPT_TOKENS)
    tokens = np.concatenate([np.arange(edge), middles.ravel()])
    # The head takes tokens in pairs.
    return tokens[: min(len(tokens), width * KEPT_TOKENS // CHUNK_STEP + 2 * edge) // 2 * 2]


def stitch(patches: Floats, width: int) -> Floats:
    """(chunk, 32, channel) to (token, channel)."""
    return patches.reshape(-1, patches.shape[2])[stitching(width)]
