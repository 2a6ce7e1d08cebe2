import cv2
import numpy as np
import pymupdf
import pytest
import zxingcpp
from PIL import Image

from netra_desktop.document.geometry import Box, centre_of
from netra_desktop.document.model import Flaw, RegionKind
from netra_desktop.intake.files import open_source
from netra_desktop.pipeline import upright
from netra_desktop.training.synth.pages import BLACK, Paper, photograph
from netra_desktop.training.synth.sample import sample_paper
from tests.making import LINES, letter, scanned_pdf, seen, source_of

PROSE = [
    "The court shall hear both parties",
    "and give its reasons in writing",
    "within thirty days of the hearing",
    "unless the law says otherwise",
]


@pytest.mark.parametrize("degrees", [0, 90, 180, 270, 7])
def test_any_turn_is_read_and_boxes_land_on_the_original(reader, degrees):
    paper = letter()
    target = paper.lines[2][1].centre
    marker = np.zeros(paper.image.shape[:2], np.uint8)
    cv2.circle(marker, (round(target[0]), round(target[1])), 3, 255, -1)
    image = np.asarray(
        Image.fromarray(paper.image).rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    )
    page = reader.read(source_of(image))
    assert seen(page.lines) == seen(LINES)
    wanted = np.argwhere(np.asarray(Image.fromarray(marker).rotate(degrees, expand=True))).mean(0)[::-1]
    assert np.linalg.norm(centre_of(page.lines[2].quad) - wanted) < 12


def test_white_on_black_is_read(reader):
    assert seen(reader.read(source_of(255 - letter().image)).lines) == seen(LINES)


@pytest.mark.parametrize("seed", range(3))
def test_a_photo_is_squared(reader, seed):
    page = reader.read(source_of(np.ascontiguousarray(np.rot90(photograph(letter().image, seed), seed))))
    assert seen(page.lines) == seen(LINES)
    assert page.sheet.width / page.sheet.height == pytest.approx(1.8, 0.12)
    assert not page.flaws


def test_a_bad_photo_is_said_to_be_so(reader):
    assert Flaw.BLURRED in reader.read(source_of(photograph(letter().image, blur=4.5))).flaws
    tiny = cv2.resize(sample_paper().image, None, fx=0.2, fy=0.2, interpolation=cv2.INTER_AREA)
    assert Flaw.TOO_SMALL in reader.read(source_of(tiny)).flaws


@pytest.mark.parametrize("shape", [(800, 600), (1, 1), (3, 2000)])
def test_a_blank_page_has_nothing(reader, shape):
    page = reader.read(source_of(np.full((*shape, 3), 255, np.uint8)))
    assert not (page.lines or page.flaws or page.unread)


def test_tables_are_read_row_by_row(sample_page):
    assert seen(sample_page.lines) == seen(sample_paper().text.splitlines())
    assert sorted(map(len, sample_page.tables)) == [6, 16]


def test_columns_are_read_one_after_the_other(reader):
    paper = Paper(1100, 420)
    for x, texts in ((50, PROSE), (570, PROSE[::-1])):
        for index, text in enumerate(texts):
            paper.write(text, x, 100 + 48 * index, 19)
    assert seen(reader.read(source_of(paper.image)).lines) == seen(PROSE + PROSE[::-1])


def test_small_type_on_a_large_sheet_is_read_from_top_to_bottom(reader):
    paper, texts = Paper(2800, 2800), [f"{PROSE[index % 4]} {index + 10}" for index in range(60)]
    for index, text in enumerate(texts):
        paper.write(text, 100, 80 + 45 * index, 13)
    assert seen(reader.read(source_of(paper.image)).lines) == seen(texts)


def test_seals_and_specks_go_but_the_text_under_them_and_the_page_number_stay(reader):
    paper = letter(height=900)
    paper.seal(300, 190)
    paper.seal(650, 600, colour=BLACK)
    for x, y in np.random.default_rng(0).integers((20, 420), (880, 780), (25, 2)).tolist():
        cv2.circle(paper.image, (x, y), 1, BLACK, -1)
    paper.write("៧", 450, 850, 20)
    assert seen(reader.read(source_of(paper.image)).lines) == seen([*LINES, "៧"])


def test_handwriting_leaves_a_trace(reader):
    paper, steps = letter(height=700), np.linspace(0, 1, 200)
    stroke = np.stack([400 + 260 * steps + 25 * np.sin(40 * steps), 540 + 45 * np.sin(29 * steps)], 1)
    cv2.polylines(paper.image, [stroke.astype(np.int32)], False, (20, 40, 160), 3, cv2.LINE_AA)
    page = reader.read(source_of(paper.image))
    traces = [line.quad for line in page.stops if line.doubtful] + [region.quad for region in page.regions]
    assert any(centre_of(quad)[1] > 480 for quad in traces)


def test_a_scrawl_after_a_label_is_a_stop(reader):
    paper, steps = letter([*LINES, "Amount:"], height=700), np.linspace(0, 1, 200)
    stroke = np.stack([260 + 200 * steps + 15 * np.sin(40 * steps), 368 + 20 * np.sin(29 * steps)], 1)
    cv2.polylines(paper.image, [stroke.astype(np.int32)], False, (20, 40, 160), 2, cv2.LINE_AA)
    page = reader.read(source_of(paper.image))
    assert any(line.doubtful and Box.around(line.quad).holds((360, 368)) for line in page.stops)


def test_text_that_the_page_model_misses_is_still_a_stop(reader, monkeypatch):
    find_lines = upright.find_lines
    monkeypatch.setattr(
        upright, "find_lines", lambda maps: sorted(find_lines(maps), key=lambda line: line.box.top)[:-1]
    )
    page = reader.read(source_of(letter().image))
    assert [line for line in page.stops if line.doubtful and abs(centre_of(line.quad)[1] - 300) < 20]


def test_lines_under_a_black_seal_are_whole_and_the_seal_is_a_region(reader):
    paper = letter(PROSE, height=520)
    paper.seal(330, 205, 150, colour=(60, 60, 60))
    page = reader.read(source_of(paper.image))
    assert len(page.lines) == len(PROSE)
    for line, (_, box) in zip(page.lines, paper.lines, strict=True):
        assert box.share_within(Box.around(line.quad)) > 0.95
    assert RegionKind.SEAL in [region.kind for region in page.regions]


def test_figures_that_touch_their_rules_keep_every_digit(reader):
    paper, xs = Paper(900, 520), [60, 330, 520, 700]
    rows = [("Rice", "400", "48 300"), ("Salt", "7", "1 200"), ("Fish", "2 650", "900"), ("Oil", "31", "5")]
    paper.grid(xs, [80 + 60 * row for row in range(5)])
    for row, (label, *figures) in enumerate(rows):
        paper.write(label, 75, 120 + 60 * row)
        for text, right in zip(figures, xs[2:], strict=True):
            paper.write(text, right - Paper(400, 99).write(text, 20, 60).width, 120 + 60 * row)
    assert seen(reader.read(source_of(paper.image)).lines) == seen(cell for row in rows for cell in row)


def test_struck_out_words_are_doubtful(reader):
    paper = letter(PROSE)
    box = paper.lines[2][1]
    cv2.line(
        paper.image,
        (round(box.left) + 90, round(box.centre[1])),
        (round(box.left) + 240, round(box.centre[1])),
        BLACK,
        2,
    )
    page = reader.read(source_of(paper.image))
    assert [line.style.struck_out for line in page.lines] == [False, False, True, False]
    assert page.lines[2].doubtful


def test_a_sideways_note_and_an_inverted_line_are_read(reader):
    paper = letter(height=700)
    note, inverted = (letter([text], 140).image[60:130, 60:620] for text in PROSE[:2])
    paper.image[60:620, 810:880], paper.image[520:590, 60:620] = np.rot90(note), inverted[::-1, ::-1]
    assert sorted(seen(reader.read(source_of(paper.image)).lines)) == sorted(seen([*LINES, *PROSE[:2]]))


def test_a_curved_page_is_read(reader):
    image = letter([f"{first} {second}" for first, second in zip(PROSE, PROSE[::-1], strict=True)], 460, 1300).image
    y, x = np.indices(image.shape[:2], np.float32)
    page = reader.read(
        source_of(cv2.remap(image, x, y + 22 * np.sin(x / 190), cv2.INTER_LINEAR, borderValue=(255,) * 3))
    )
    assert seen(page.lines) == seen(f"{first} {second}" for first, second in zip(PROSE, PROSE[::-1], strict=True))


def test_show_through_is_not_read(reader):
    back = letter([""] * 4 + PROSE, 700).image[:, ::-1]
    page = reader.read(source_of(np.minimum(letter(height=700).image, 255 - (255 - back) // 4)))
    assert (seen(page.lines), page.unread) == (seen(LINES), ())


def test_a_qr_code_is_decoded(reader):
    paper = letter(height=700)
    code = np.asarray(
        zxingcpp.write_barcode_to_image(zxingcpp.create_barcode("key-12345", zxingcpp.BarcodeFormat.QRCode), scale=6)
    )
    paper.image[450 : 450 + len(code), 600 : 600 + len(code)] = code[..., None]
    page = reader.read(source_of(paper.image))
    assert (page.qr_codes, seen(page.lines)) == (("key-12345",), seen(LINES))


def read_pdf(reader, tmp_path, pdf):
    pdf.save(tmp_path / "a.pdf")
    return reader.read(open_source(tmp_path / "a.pdf").render(0))


def typed_pdf(texts):
    pdf = pymupdf.open()
    page = pdf.new_page(-1, 420, 240)
    for index, text in enumerate(texts):
        page.insert_text((30, 50 + 24 * index), text, fontsize=12)
    return pdf


@pytest.mark.parametrize("rotation", [0, 90])
def test_good_own_text_is_used(reader, tmp_path, rotation):
    pdf = typed_pdf([*PROSE, "Signed by Müller, Il1O0"])
    pdf[0].set_rotation(rotation)
    page = read_pdf(reader, tmp_path, pdf)
    assert [line.text for line in page.lines] == [*PROSE, "Signed by Müller, Il1O0"]
    assert {line.reading.model for line in page.lines} == {"pdf-text"}


def test_covered_own_text_stays_unread(reader, tmp_path):
    pdf = typed_pdf([*PROSE, *PROSE[:3], "The witness was Sopheap today"])
    pdf[0].draw_rect(pdf[0].search_for("Sopheap")[0], color=(1, 1, 1), fill=(1, 1, 1))
    text = " ".join(line.text for line in read_pdf(reader, tmp_path, pdf).lines)
    assert text.endswith("The witness was today")


@pytest.mark.parametrize("hidden", [True, False])
def test_wrong_own_text_is_ignored(reader, tmp_path, hidden):
    pdf = scanned_pdf(letter().image)
    pdf[0].insert_text((40, 155), "Reference No. 970101234", fontsize=14, render_mode=3 * hidden, overlay=hidden)
    assert seen(read_pdf(reader, tmp_path, pdf).lines) == seen(LINES)
