from dataclasses import replace

from netra_desktop.training.datasets import load_examples
from tests.making import letter, packed, page_on


def test_only_confident_lines_are_written_and_they_load_as_a_line_set(netra, stand_in, tmp_path):
    paper = letter(["Kampot", "unsure", "7", "Takeo province"])
    sure, unsure, *rest = (page := page_on(paper)).lines
    unsure = replace(unsure, reading=replace(unsure.reading, confidences=bytes([100, 100, 30, 100, 100, 100])))
    stand_in.page_for = lambda _: replace(page, lines=(sure, unsure, *rest))
    (tmp_path / "a.png").write_bytes(packed(paper.image))
    (tmp_path / "bad.png").write_bytes(b"junk")
    done = netra("label", tmp_path, "--out", tmp_path / "lines")
    short, long = load_examples(tmp_path / "lines")
    assert (done.status, short.text, long.text) == (1, "Kampot", "Takeo province") and "bad.png" in done.err
    assert done.out.startswith("2 lines") and long.crop.shape[1] > 1.5 * short.crop.shape[1]
