"""The selected line's enlarged picture, right above its text."""

import html

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QTransform
from PySide6.QtWidgets import QCheckBox, QFrame, QSizePolicy

from netra_desktop.app.editor import Editor
from netra_desktop.app.language import tr
from netra_desktop.app.review import Review
from netra_desktop.document.geometry import Box, quarter_turns
from netra_desktop.document.model import Line
from netra_desktop.document.spacing import cluster_spans
from netra_desktop.khmer import script
from netra_desktop.ui.bridge import Pictures, listen
from netra_desktop.ui.look.theme import LIGHT, text_font
from netra_desktop.ui.look.widgets import CropView, ShortLabel, button, column, configured, row, set_style
from netra_desktop.ui.review.letters import LetterPalette
from netra_desktop.ui.review.line_edit import LineEdit, doubtful_ranges

CROP_HEIGHT, LOW_CROP_HEIGHT = 64, 40
ROOMY = 560
"""The height of a view that has room for the larger picture and type."""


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
    """The selected line's picture, text and state. With no line it is one row, and the page has the rest."""

    def __init__(self, editor: Editor, review: Review, pictures: Pictures) -> None:
        super().__init__()
        self._editor, self._review, self._pictures = editor, review, pictures
        self._is_wanted = True
        self.crop, self.line_edit = MarkedCrop(CROP_HEIGHT, tr("Picture of the line")), LineEdit(editor)
        self.state, self.warning = ShortLabel(), ShortLabel("doubt")
        self.other = configured(
            button(tr("Take the other reading"), self.take_other_reading),
            focusPolicy=Qt.FocusPolicy.NoFocus,
            minimumWidth=60,
        )
        self.accept = button(tr("Accept (Enter)"), review.accept, primary=True)
        self.accept.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.every_line = configured(QCheckBox(tr("Stop at every line")), checked=review.stops_at_every_line)
        self.every_line.toggled.connect(review.stop_at_every_line)
        self.other.setToolTip(self.other.text())
        self.letters = LetterPalette()
        self.state.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        tools = row(self.state, self.warning, self.other, self.letters, self.every_line, self.accept, spacing=6)
        tools.setStretch(0, 1)
        self.setLayout(column(self.crop, self.line_edit, tools, margin=5, spacing=3))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.letters.chosen.connect(self._insert)
        self.line_edit.accepted.connect(review.accept)
        self.line_edit.stepped.connect(review.step)
        self.line_edit.textChanged.connect(self._warn)
        self.line_edit.document().documentLayout().documentSizeChanged.connect(self._fit_text)
        listen(self, review.reached_line, self.take_focus)
        listen(self, review.reached_field, lambda *_: self._set_wanted(False))
        listen(self, editor.page_turned, lambda: self._set_wanted(True))
        listen(self, editor.changed, self._show_line)
        listen(self, pictures.arrived, self._show_crop)
        self.fit_height(0)
        self._show_line()

    def take_focus(self) -> None:
        self._set_wanted(True)
        self.line_edit.setFocus()

    def _set_wanted(self, is_wanted: bool) -> None:
        """Opens the bar, or shuts it for a field, which has a picture and a text box of its own."""
        self._is_wanted = is_wanted
        self._show_line()

    def fit_height(self, room: int) -> None:
        """Takes its share of a view `room` pixels high."""
        self._is_roomy = room >= ROOMY
        self.crop.setFixedHeight(CROP_HEIGHT if self._is_roomy else LOW_CROP_HEIGHT)
        self.line_edit.setFont(text_font(14 if self._is_roomy else 12))
        self._fit_text()

    def _fit_text(self) -> None:
        """Two rows where there is room, so that the bar keeps its height from line to line."""
        text, one_row = self.line_edit.document().size().height(), self.line_edit.fontMetrics().height()
        rows = 2 if self._is_roomy or text > 1.5 * one_row else 1
        self.line_edit.setFixedHeight(rows * (one_row + 1) + 2 * self.line_edit.frameWidth() + 2)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._review.accept()
        else:
            super().keyPressEvent(event)

    def _insert(self, letter: str) -> None:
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
        line, other = (self._editor.line, self._other_reading()) if self._is_wanted else (None, "")
        words, role = describe(line) if line else (tr("Click a line, or press F8 for the next doubtful one"), "quiet")
        self.state.setText(words)
        set_style(self.state, "role", role)
        self.state.setToolTip(f"<p>{html.escape(words)}</p>")
        self.other.setVisible(bool(other))
        if line and other:
            self.other.setText(f"F4: {_difference(line.text, other)}".replace("&", "&&"))
        if line is None and self.line_edit.hasFocus():
            self.setFocus()
        for each in (self.crop, self.line_edit, self.letters, self.accept):
            each.setVisible(line is not None)
        self.every_line.setVisible(line is None)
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
