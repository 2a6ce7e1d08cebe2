"""A document's lines as examples to train on."""

from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import groupby

from netra_desktop.document.model import Document, Line
from netra_desktop.intake.files import open_source
from netra_desktop.pipeline.page import crop_lines
from netra_desktop.training.datasets import Example


def extract_examples(document: Document, wanted: Callable[[Line], bool]) -> Iterator[Example]:
    sources = document.page_sources
    # The parts of a split file are different papers.
    name = sources[0].original.sha256[:12] + (f"-{sources[0].number}" if sources[0].number else "")
    for original, run in groupby(zip(sources, document.pages, strict=True), lambda each: each[0].original):
        with closing(open_source(original.path, original.password)) as source:
            for origin, page in run:
                if lines := [line for line in page.lines if wanted(line)]:
                    crops = crop_lines(source.render(origin.number), [line.quad for line in lines], page.regions)
                    for line, crop in zip(lines, crops, strict=True):
                        yield Example(crop, line.text, name)
