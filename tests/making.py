"""Pages, files and lines for the tests."""

import io
import random
from dataclasses import replace
from functools import cache
from itertools import pairwise

import pymupdf
from PIL import Image

from netra_desktop.document.geometry import Box, as_quad
from netra_desktop.document.model import Cell, Line, Page, Reading
from netra_desktop.intake.source import SourcePage
from netra_desktop.khmer.script import fold_to_visible
from netra_desktop.training.job import Recipe
from netra_desktop.training.synth.pages import Paper, bundled_font
from netra_desktop.training.synth.recipe import line_maker
from netra_desktop.training.synth.sample import sample_paper

LINES = ["ព្រះរាជាណាចក្រកម្ពុជា", "ឪពុក និង ម្តាយ មានសញ្ជាតិខ្មែរ", "ចំនួនទឹកប្រាក់ 1,000,000 រៀល", "Reference No. 010101234"]


def letter(lines=LINES, height=500, width=900):
    paper = Paper(width, height)
    for index, text in enumerate(lines):
        paper.write(text, 80, 100 + 70 * index, 20)
    return paper


def source_of(image):
    return SourcePage(image, image.shape[1], image.shape[0])


def packed(image, kind="PNG", **options):
    image = image if isinstance(image, Image.Image) else Image.fromarray(image)
    image.save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


def scanned_pdf(*images, rotation=0):
    """Each page shows its image upright, whatever its rotation."""
    pdf = pymupdf.open()
    for image in images:
        size = image.shape[1] / 2, image.shape[0] / 2
        page = pdf.new_page(-1, *(size[::-1] if rotation % 180 else size))
        page.insert_image(page.rect, stream=packed(image, "JPEG", quality=92), rotate=rotation)
        page.set_rotation(rotation)
    return pdf


def line_at(text, left, top, width=None, doubtful=False):
    confidences = bytes([40 if doubtful else 100] * len(text))
    return Line(
        Box(left, top, left + (width or 11 * len(text)), top + 40).quad,
        Reading(text, confidences, b"", "test", doubtful),
    )


def page_of(*lines):
    return Page(1200, 1600, Box(0, 0, 1200, 1600).quad, tuple(lines))


def stacked(*texts):
    return page_of(*(line_at(text, 80, 60 + 55 * index) for index, text in enumerate(texts)))


def lines_of(paper):
    """What a faultless reader would find on a paper."""
    boxes = (Box(box.left - 8, box.top - 19, box.right + 8, box.bottom + 19) for _, box in paper.lines)
    readings = (Reading(text, bytes([100] * len(text)), b"", "test") for text, _ in paper.lines)
    return tuple(Line(as_quad(box.quad), reading) for box, reading in zip(boxes, readings, strict=True))


def page_on(paper):
    height, width = paper.image.shape[:2]
    return Page(width, height, Box(0, 0, width, height).quad, lines_of(paper))


def _grid(xs, ys):
    return tuple(
        Cell(Box(left, top, right, bottom).quad, row, column)
        for row, (top, bottom) in enumerate(pairwise(ys))
        for column, (left, right) in enumerate(pairwise(xs))
    )


@cache
def certificate_page():
    """The sample birth certificate, with its two tables."""
    tables = _grid([100, 400, 1140], range(410, 955, 68)), _grid([100, 400, 770, 1140], [1000, 1068, 1136])
    return replace(page_on(sample_paper()), tables=tables)


def crop_of(text, font="KantumruyPro", seed=0):
    return line_maker(Recipe(clean=True)).picture(random.Random(seed), text, bundled_font(font))


def seen(texts):
    return [fold_to_visible(each if isinstance(each, str) else each.text) for each in texts]
