"""A document's lines as examples to train on."""

from collections.abc import Callable, Iterator
from contextlib import closing

from netra_desktop.document.model import Document, Line
from netra_desktop.intake.files import open_source
from netra_desktop.pipeline.page import crop_lines
from netra_desktop.training.datasets import Example


def extract_examples(document: Document, wanted: Callable[[Line], bool]) -> Iterator[Example]:
    pages = iter(document.pages)
    for original in document.originals:
        with closing(open_source(original.path, original.password)) as source:
            for index, page in zip(range(source.page_count), pages, strict=False):
                if lines := [line for line in page.lines if wanted(line)]:
                    crops = crop_lines(source.render(index), [line.quad for line in lines], page.regions)
                    for line, crop in zip(lines, crops, strict=True):
                        yield Example(crop, line.text, document.originals[0].sha256[:12])
