"""Pages of bare boxes, with letters 10 high."""

import numpy as np

from netra_desktop.detection.text_line import TextLine, Traits
from netra_desktop.document.geometry import Box
from netra_desktop.layout.page import lay_out

SHEET = Box(0, 0, 800, 1100)


def line(left, right, y, size=10, **traits):
    return TextLine(np.array([(left, y), (right, y)], float), size, size, size, traits=Traits(**traits))


def at(text, left, y, width=None):
    return text, line(left, left + (width or 8 * len(text)), y)


def centred(text, x, y, width):
    return at(text, x - width / 2, y, width)


def right_aligned(text, right, y):
    return at(text, right - 8 * len(text), y)


def upwards(text, x, bottom, length):
    return text, TextLine(np.array([(x, bottom), (x, bottom - length)], float), 10, 10, 10)


def prose(name, left, top, count, width):
    return [at(f"{name}{row}", left, top + 28 * row, width) for row in range(count)]


def grid(xs, ys):
    return [((x, ys[0]), (x, ys[-1])) for x in xs] + [((xs[0], y), (xs[-1], y)) for y in ys]


def laid_out(entries, rules=(), cards=(), sheet=SHEET):
    """The texts in reading order, and the layout. The lines are given to it in no useful order."""
    entries = [entries[index] for index in np.random.default_rng(0).permutation(len(entries))]
    texts = [text for text, _ in entries]
    layout = lay_out([each for _, each in entries], texts, np.reshape(rules, (-1, 2, 2)).astype(float), cards, sheet)
    return [texts[number] for block in layout.blocks for number in block], layout


def texts_of(entries):
    return [text for text, _ in entries]


def cells_of(table):
    return {cell[1:]: " ".join(item.text for item in items) for cell, items in table.block.cells.items() if items}
