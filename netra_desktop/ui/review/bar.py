"""The selected line's enlarged picture, right above its text."""

from functools import partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QTransform
from PySide6.QtWidgets import QCheckBox, QFrame, QSizePolicy, QToolButton

from netra_desktop.app.editor import Editor
from netra_desktop.app.language import tr
from netra_desktop.app.review import Review
from netra_desktop.document.geometry import Box, quarter_turns
from netra_desktop.document.model import Line
from netra_desktop.document.spacing import cluster_spans
from netra_desktop.khmer import script
from netra_desktop.ui.bridge import Pictures, listen
from netra_desktop.ui.look.theme import LIGHT, text_font
from netra_desktop.ui.look.widgets import CropView, button, column, configured, label, row, set_style
from netra_desktop.ui.review.line_edit import LineEdit, doubtful_ranges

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
    def __init__(self, editor: Editor, review: Review, pictures: Pictures) -> None:
        super().__init__()
        self._editor, self._pictures = editor, pictures
        self.crop, self.line_edit = MarkedCrop(64, tr("Picture of the line")), LineEdit(editor)
        self.line_edit.setFixedHeight(78)
        self.line_edit.setPlaceholderText(tr("Click a line, or press F8 for the next doubtful one"))
        self.state, self.warning = label(), label(role="doubt")
        self.other = button(tr("Take the other reading"), self.take_other_reading)
        self.other.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for shrinking in (self.state, self.other):
            shrinking.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.accept = button(tr("Accept (Enter)"), review.accept, primary=True)
        self.every_line = configured(QCheckBox(tr("Stop at every line")), checked=review.stops_at_every_line)
        self.every_line.toggled.connect(review.stop_at_every_line)
        self.letters = [self._letter_button(letter) for letter in RARE_LETTERS]
        status, tools = (
            row(self.state, self.warning, self.other),
            row(*self.letters, None, self.every_line, self.accept, spacing=0),
        )
        status.setStretch(0, 1)
        status.setStretch(2, 1)
        tools.insertSpacing(tools.count() - 1, 10)
        self.setLayout(column(self.crop, self.line_edit, status, tools, margin=10, spacing=4))
        self.line_edit.accepted.connect(review.accept)
        self.line_edit.stepped.connect(review.step)
        self.line_edit.textChanged.connect(self._warn)
        listen(self, review.reached_line, self.line_edit.setFocus)
        listen(self, editor.changed, self._show_line)
        listen(self, pictures.arrived, self._show_crop)
        self._show_line()

    def _letter_button(self, letter: str) -> QToolButton:
        made = configured(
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
        if self._editor.line:
            self.line_edit.insertPlainText(letter)
            self.line_edit.setFocus()

    def _other_reading(self) -> str:
        line = self._editor.line
        if line is None or line.check:
            return ""
        if line.text == line.reading.alternative:
            return line.reading.text
        return line.reading.alternative if line.person_text is None else ""

    def take_other_reading(self) -> None:
        if other := self._other_reading():
            self.line_edit.replace_text(other)

    def _show_line(self) -> None:
        line, other = self._editor.line, self._other_reading()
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
        key, page, line = self._editor.key, self._editor.page, self._editor.line
        sheet = self._pictures.get(key, page.corners) if key and page and line else None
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
        malformed = script.malformed_clusters(self.line_edit.toPlainText())
        self.warning.setText(tr("Not valid Khmer spelling: {text}", text=" ".join(malformed[:3])) if malformed else "")


def _difference(text: str, other: str) -> str:
    """The part of `other` that differs, with a little on each side."""
    mine, theirs = script.clusters(text), script.clusters(other)
    start = next(
        (at for at, (a, b) in enumerate(zip(mine, theirs, strict=False)) if a != b), min(len(mine), len(theirs))
    )
    first, stop = max(start - 3, 0), start + 5
    return ("…" if first else "") + "".join(theirs[first:stop]) + ("…" if stop < len(theirs) else "")
