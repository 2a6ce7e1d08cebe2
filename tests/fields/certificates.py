"""Birth certificates as the page reader gives them, laid out without the kind's own template."""

from dataclasses import replace
from itertools import accumulate, pairwise

from netra_desktop.document.geometry import Box
from netra_desktop.document.model import Cell, Line, Page, Reading, Style

PLACE = "ភូមិត្រពាំងវែង ឃុំក្ដីរុន ស្រុកពួក ខេត្តសៀមរាប"
WRITTEN = {
    "number": "៨៣៣",
    "book_number": "០៧/២០១០",
    "book_year": "២០១០",
    "surname": "សុខ",
    "given": "ដារា",
    "sex": "ប្រុស",
    "nationality": "ខ្មែរ",
    "birth_date": "ថ្ងៃសៅរ៍ ទី២៤ ខែមករា ឆ្នាំ២០០៤",
    "birth_place": PLACE,
    "father_name_km": "សុខ.វាសនា",
    "mother_name_km": "ចាន់ បុប្ផា",
    "father_nationality": "ខ្មែរ",
    "mother_nationality": "ចិន",
    "father_birth_date": "១២ មេសា ១៩៧០",
    "mother_birth_date": "ឆ្នាំ១៩៧២",
    "father_birth_place": "ខេត្តកំពត",
    "mother_birth_place": "ខេត្តតាកែវ",
    "issue_date": "ថ្ងៃទី០៤ ខែធ្នូ ឆ្នាំ២០១០",
}
ROWS = [
    ("នាមត្រកូល", "surname"),
    ("នាមខ្លួនអ្នកកើត", "given"),
    ("នាមត្រកូល", "latin_surname"),
    ("នាមខ្លួនអ្នកកើត", "latin_given"),
    ("សញ្ជាតិ", "nationality"),
    ("ថ្ងៃ ខែ ឆ្នាំកំណើត", "birth_date"),
    ("ទីកន្លែងកំណើត", "birth_place"),
    ("ឪពុក ម្តាយ", "heading"),
    ("នាមត្រកូល និង នាមខ្លួន", "name_km"),
    ("ជាអក្សរឡាតាំង", "name_latin"),
    ("សញ្ជាតិ", "nationality"),
    ("ថ្ងៃ ខែ ឆ្នាំកំណើត", "birth_date"),
    ("ទីកន្លែងកំណើត", "birth_place"),
]


def line(marked, left, middle, width=None, *, by_hand=False):
    """A letter that follows ~ was read with doubt."""
    text = marked.replace("~", "")
    confidences = bytes(60 if before == "~" else 100 for before, char in pairwise(f" {marked}") if char != "~")
    box = Box(left, middle - 13, left + (width or 6 * len(text)), middle + 13)
    reading = Reading(text, confidences, b"", "test", by_hand or "~" in marked)
    return Line(box.quad, reading, style=Style(handwritten=by_hand))


def certificate(heights=(45,) * 13, split=320, *, by_hand=True, **changed):
    """The page, and the middle of each thing written on it."""
    written, middles = WRITTEN | changed, {}
    tops = list(accumulate((height * (2 if at in (6, 12) else 1) for at, height in enumerate(heights)), initial=350))
    lines, cells, half = [line("សំបុត្របញ្ជាក់កំណើត", 330, 305, 220)], [], (split + 800) / 2

    def write(key, left, right, middle):
        middles[key] = (left + right) / 2, middle
        if text := written.get(key):
            width = min(6 * len(text), right - left - 20)
            lines.append(line(text, (left + right - width) / 2, middle, width, by_hand=by_hand))

    def cell(left, right, row, rows=1):
        cells.append(Cell(Box(left, tops[row], right, tops[row + rows]).quad, row, len(cells), rows))

    for at, (label, key) in enumerate([("លេខ", "number"), ("សៀវភៅលេខ", "book_number"), ("ឆ្នាំ", "book_year")]):
        lines += [line(("ខេត្ត ក្រុង", "ស្រុក ខណ្ឌ", "ឃុំ សង្កាត់")[at], 70, 200 + 28 * at), line(label, 540, 200 + 28 * at)]
        write(key, 620, 760, 200 + 28 * at)
    for row, (label, key) in enumerate(ROWS):
        middle = (tops[row] + tops[row + 1]) / 2
        if key == "birth_place":
            lines += [line(label, 150, middle - 15), line("ភូមិ ឃុំ ស្រុក ខេត្ត ប្រទេស", 110, middle + 15)]
        else:
            lines.append(line(label, 210 if row in (2, 3) else 80, middle))
        cell(70, split, row)
        columns = {key: (split, 700 if row < 2 else 800)}
        if row > 6:
            columns = {f"father_{key}": (split, half), f"mother_{key}": (half, 800)}
        for name, (left, right) in columns.items():
            cell(left, right, row)
            write(name, left, right, middle)
    cell(700, 800, 0, 2)
    write("sex", 700, 800, tops[1] + 20)
    write("issue_date", 580, 800, tops[-1] + 40)
    lines += [
        line("ភេទ", 740, tops[0] + 20),
        line("ជាអក្សរឡាតាំង", 80, tops[3]),
        line("ឪពុក", (split + half) / 2 - 12, tops[7] + 20),
        line("ម្តាយ", half + 100, tops[7] + 20),
        line("ធ្វើនៅ", 420, tops[-1] + 40),
        line("មន្ត្រីអត្រានុកូលដ្ឋាន", 540, tops[-1] + 80),
    ]
    return Page(870, 1400, Box(0, 0, 870, 1400).quad, tuple(lines), (tuple(cells),)), middles


def moved(page, move):
    def quad(points):
        return tuple(map(move, points))

    return replace(
        page,
        corners=quad(page.corners),
        lines=tuple(replace(each, quad=quad(each.quad)) for each in page.lines),
        tables=tuple(tuple(replace(cell, quad=quad(cell.quad)) for cell in table) for table in page.tables),
    )
