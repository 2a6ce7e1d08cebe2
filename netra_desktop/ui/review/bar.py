"""The selected line's enlarged picture, right above its editor."""

from functools import partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QTransform
from PySide6.QtWidgets import QCheckBox, QFrame, QSizePolicy, QToolButton

from netra_desktop.document.geometry import Box, quarter_turns
from netra_desktop.document.model import Line
from netra_desktop.document.spacing import cluster_spans
from netra_desktop.khmer import script
from netra_desktop.ui.look.language import tr
from netra_desktop.ui.look.theme import LIGHT, text_font
from netra_desktop.ui.look.widgets import CropView, button, column, having, label, row, set_style
from netra_desktop.ui.model.office import Office
from netra_desktop.ui.review.editor import LineEditor, doubtful_ranges

RARE_LETTERS = "ឪ ឫ ឬ ឭ ឮ ឦ ឩ ឰ ឱ ឳ ៌ ៍ ៎ ៏ ័ ៈ ៖ ៕ ៛".split()


class MarkedCrop(CropView):
    marks: tuple[tuple[float, float], ...] = ()

    def decorate(self, painter: QPainter, area: QRect) -> None:
        for left, right in self.marks:
            painter.fillRect(
                area.left() + round(left * area.width()),
                area.bottom() - 2,
                round((right - left) * area.width()),
                3,
                QColor(LIGHT.doubt),
            )


def describe(line: Line) -> tuple[str, str]:
    """The line's state in words, and the style for them."""
    if line.check:
        return tr("Checked by {name} on {date}", name=line.check.by, date=line.check.local_time), "good"
    if not line.text:
        return tr("Unread ink: type what it says, or press Enter to pass it over"), "doubt"
    if line.half_typed:
        return tr("Typed, but not accepted: press Enter when it is right"), "doubt"
    if line.style.struck_out:
        return tr("Doubtful: it is struck out on the paper"), "doubt"
    if line.doubtful:
        return tr("Doubtful: compare it with the picture"), "doubt"
    return tr("Edited, not yet checked") if line.person_text is not None else tr("Not yet checked"), "quiet"


class ReviewBar(QFrame):
    def __init__(self, office: Office) -> None:
        super().__init__()
        self._office, self._desk = office, office.desk
        self.crop, self.editor = MarkedCrop(64, tr("Picture of the line")), LineEditor(office.desk)
        self.editor.setFixedHeight(78)
        self.editor.setPlaceholderText(tr("Click a line, or press F8 for the next doubtful one"))
        self.state, self.warning = label(), label(role="doubt")
        self.other = button(tr("Take the other reading"), self.take_other_reading)
        self.other.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for shrinking in (self.state, self.other):
            shrinking.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.accept = button(tr("Accept (Enter)"), office.review.accept, primary=True)
        self.every_line = having(QCheckBox(tr("Stop at every line")), checked=office.settings.stops != "doubtful")
        self.every_line.toggled.connect(lambda on: setattr(office.settings, "stops", "unchecked" if on else "doubtful"))
        self.letters = [self._letter_button(letter) for letter in RARE_LETTERS]
        status, tools = (
            row(self.state, self.warning, self.other),
            row(*self.letters, None, self.every_line, self.accept, spacing=0),
        )
        status.setStretch(0, 1)
        status.setStretch(2, 1)
        tools.insertSpacing(tools.count() - 1, 10)
        self.setLayout(column(self.crop, self.editor, status, tools, margin=10, spacing=4))
        self.editor.accepted.connect(office.review.accept)
        self.editor.stepped.connect(office.review.step)
        self.editor.textChanged.connect(self._warn)
        office.review.reached_line.connect(self.editor.setFocus)
        office.desk.changed.connect(self._show_line)
        office.pictures.arrived.connect(self._show_crop)
        self._show_line()

    def _letter_button(self, letter: str) -> QToolButton:
        made = having(
            QToolButton(),
            text=letter,
            font=text_font(11),
            focusPolicy=Qt.FocusPolicy.NoFocus,
            accessibleName=tr("Insert {letter}", letter=letter),
        )
        made.setStyleSheet("padding: 0")
        made.setFixedSize(23, 32)
        made.clicked.connect(partial(self._insert, letter))
        return made

    def _insert(self, letter: str, _checked: bool = False) -> None:
        if self._desk.line:
            self.editor.insertPlainText(letter)
            self.editor.setFocus()

    def _other_reading(self) -> str:
        line = self._desk.line
        if line is None or line.check:
            return ""
        return (
            line.reading.text
            if line.text == line.reading.alternative
            else line.reading.alternative * (line.person_text is None)
        )

    def take_other_reading(self) -> None:
        self._desk.keep_typing()
        if other := self._other_reading():
            self.editor.replace_text(other)
            self._desk.keep_typing()

    def _show_line(self) -> None:
        line, other = self._desk.line, self._other_reading()
        words, role = describe(line) if line else ("", "quiet")
        self.state.setText(words)
        set_style(self.state, "role", role)
        self.state.setMinimumHeight(self.other.sizeHint().height())
        self.other.setVisible(bool(other))
        if line and other:
            self.other.setText(tr("Other reading (F4): {text}", text=_difference(line.text, other)).replace("&", "&&"))
        self.accept.setEnabled(line is not None)
        self._show_crop()

    def _show_crop(self) -> None:
        key, page, line = self._desk.key, self._desk.page, self._desk.line
        sheet = self._office.pictures.get(key, page.corners) if key and page and line else None
        if not (sheet and page and line):
            self.crop.show_image(None)
            return
        box, scale = Box.around(page.sheet.upright(line.quad)), sheet.width() / page.sheet.width
        weak = {start for start, _ in doubtful_ranges(line, line.text)}
        self.crop.marks = tuple((span.left, span.right) for span in cluster_spans(line) if span.start in weak)
        area = QRect(*(round(each * scale) for each in (box.left, box.top, box.width, box.height))) & sheet.rect()
        turn = QTransform().rotate(90 * quarter_turns(page.sheet.upright(line.quad)))
        self.crop.show_image(sheet.copy(area).transformed(turn))

    def _warn(self) -> None:
        malformed = script.malformed_clusters(self.editor.toPlainText())
        self.warning.setText(tr("Not valid Khmer spelling: {text}", text=" ".join(malformed[:3])) if malformed else "")


def _difference(text: str, other: str) -> str:
    """The part of `other` that differs, with a little on each side."""
    mine, theirs = script.clusters(text), script.clusters(other)
    start = next(
        (at for at, (a, b) in enumerate(zip(mine, theirs, strict=False)) if a != b), min(len(mine), len(theirs))
    )
    return "…" * (start > 3) + "".join(theirs[max(start - 3, 0) : start + 5]) + "…" * (start + 5 < len(theirs))
