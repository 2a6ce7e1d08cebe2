"""Pages of laws and letters as a faultless reader would find them, with no picture."""

from dataclasses import replace

from hypothesis import strategies as st

from netra_desktop.document.geometry import Box, turned
from netra_desktop.document.model import Cell, Line, Reading, Style
from netra_desktop.khmer.script import khmer_digits
from tests.making import page_of

LEFT, RIGHT, SIZE, PITCH = 150, 1050, 16, 50
WORDS = "ប្រជាពលរដ្ឋខ្មែរមានសិទ្ធិទទួលបានការការពារពីច្បាប់ និងមានកាតព្វកិច្ចគោរពច្បាប់"


def line(text, left, top, right=None, *, block=0, size=SIZE, doubtful=False, **style):
    quad = Box(left, top, right or left + 10 * len(text), top + 2.5 * size).quad
    return Line(quad, Reading(text, doubtful=doubtful), style=Style(size, **style), block=block)


class Typist:
    """Sets one page from the top down."""

    def __init__(self, top=160):
        self.lines, self.top = [], top

    def row(self, text, left=LEFT, right=None, **options):
        self.lines.append(line(text, left, self.top, right, **options))
        self.top += PITCH
        return self

    def centred(self, *texts, axis=600, size=SIZE, **options):
        for text in texts:
            half = 6 * len(text) * size / SIZE
            self.row(text, axis - half, axis + half, size=size, **options).skip(size / SIZE - 1)
        return self

    def article(self, label):
        return self.row(f"មាត្រា {khmer_digits(str(label))}.-" if isinstance(label, int) else label, moul=True)

    def paragraph(self, *texts, indent=80, is_ended=True):
        """Each row but the last fills the line."""
        texts = texts or (WORDS, WORDS, "ជាធរមាន ។")
        for at, text in enumerate(texts):
            self.row(text, LEFT + (0 if at else indent), None if is_ended and at == len(texts) - 1 else RIGHT)
        return self

    def skip(self, rows):
        self.top += rows * PITCH
        return self

    def gazette(self, number, issue="៤៣"):
        texts = (f"ឆ្នាំទី ៥ លេខ {issue}", 150, 330), (f"រាជកិច្ច ទំព័រ {khmer_digits(str(number))}", 850, 1050)
        self.lines[:0] = [line(text, left, 50, right, block=9) for text, left, right in texts]
        return self

    def page(self, **changes):
        return replace(page_of(*self.lines), **changes)


def law():
    """Two pages of a gazette. Its second article runs over the page, in the middle of a word."""
    first = Typist().centred("ច្បាប់", "ស្តីពី", "ការការពារប្រជាពលរដ្ឋ", size=26, moul=True).skip(1)
    first.centred("ជំពូកទី ១", "បទប្បញ្ញត្តិទូទៅ", moul=True).article(1).paragraph().paragraph("សិទ្ធិទាំងនោះរួមមាន ៖")
    first.row("- សិទ្ធិរស់រាន", 300).row("- សិទ្ធិសិក្សា", 303).article(2)
    first.paragraph(*[WORDS] * 9, f"{WORDS}នៃព្រះរាជា-", is_ended=False)
    second = Typist().paragraph("ណាចក្រកម្ពុជា ។", indent=0).paragraph().centred("ជំពូកទី ២", "អវសានប្បញ្ញត្តិ", moul=True)
    second.article(3).paragraph("ច្បាប់នេះត្រូវប្រកាសជាការប្រញាប់ ។").skip(1)
    second.centred("ធ្វើនៅភ្នំពេញ ថ្ងៃទី២ ខែមករា ឆ្នាំ២០២០", "ហត្ថលេខា", "សុខ វិបុល", axis=830, block=1)
    second.top -= 2 * PITCH
    second.centred("បានជម្រាបជូនរដ្ឋមន្ត្រី", "ចាន់ ស្រីមុំ", axis=320, block=2)
    return first.gazette(6792).page(), second.gazette(6793).page()


def table_page(rows, merged=(), doubtful=()):
    """`rows` hold texts, with a newline between a cell's printed rows. `merged` has (row, column, rows, columns)."""
    spans = {(row, column): (down, across) for row, column, down, across in merged}
    lines, cells = [], []
    for row, texts in enumerate(rows):
        for column, text in enumerate(texts):
            if text is not None:
                down, across = spans.get((row, column), (1, 1))
                left, top = LEFT + 220 * column, 200 + 100 * row
                cells.append(
                    Cell(Box(left, top, left + 220 * across, top + 100 * down).quad, row, column, down, across)
                )
                parts = enumerate(filter(None, text.split("\n")))
                lines += [line(each, left + 8, top + 5 + 45 * at, doubtful=text in doubtful) for at, each in parts]
    return replace(page_of(*lines), tables=(tuple(cells),))


def _any_line(text, left, top, width, size, block, moul, turns):
    made = line(text, left, top, left + width, block=block, size=size or SIZE, moul=moul)
    return replace(made, quad=turned(made.quad, turns), style=replace(made.style, size=size))


_any_lines = st.builds(
    _any_line,
    st.sampled_from(
        ["", "-", "- ក", "៣", "មាត្រា ១.-", f"មាត្រា ២ : {WORDS}", "ជំពូកទី ១", "ច្បាប់", "រាជកិច្ច ទំព័រ ៥", WORDS, "a <b>\x01"]
    ),
    st.sampled_from([-20, 150, 230, 500, 620, 1150]),
    st.sampled_from([-10, 50, 205, 210, 260, 310, 360, 1400, 1550]),
    st.sampled_from([1, 90, 400, 900]),
    st.sampled_from([0, 1, SIZE, SIZE, 60]),
    st.sampled_from([None, 0, 1, 2]),
    st.booleans(),
    st.sampled_from([0, 0, 0, 0, 0, 1, 2]),
)
any_pages = st.lists(
    st.builds(
        lambda lines, tables, by_person: replace(page_of(*lines), tables=tables, ordered_by_person=by_person),
        st.lists(_any_lines, max_size=14),
        st.sampled_from([(), (), table_page([["", None], ["", ""]], [(0, 0, 1, 2)]).tables]),
        st.sampled_from([False, False, True]),
    ),
    max_size=3,
)
"""Lines anywhere, of any size and either way up."""
