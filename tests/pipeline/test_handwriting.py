from types import SimpleNamespace

import pytest

from netra_desktop.document.model import Reading
from netra_desktop.pipeline.handwriting import read_lines


def reader(text, percent):
    return SimpleNamespace(read=lambda crops: [Reading(text, bytes([percent] * 3), doubtful=True) for _ in crops])


@pytest.mark.parametrize(
    ("seen_as_handwriting", "print_percent", "chosen"), [(False, 85, "363"), (False, 50, "383"), (True, 85, "383")]
)
def test_the_handwriting_reader_takes_a_printed_line_only_by_a_wide_margin(seen_as_handwriting, print_percent, chosen):
    [reading] = read_lines([None], [seen_as_handwriting], reader("363", print_percent), reader("383", 95))
    assert (reading.text, reading.doubtful) == (chosen, True)
