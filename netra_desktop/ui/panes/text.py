"""The page's text, a line to a row, kept in step with the picture."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor, QMouseEvent, QTextCursor, QTextFormat
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from netra_desktop.ui.look.language import tr
from netra_desktop.ui.look.theme import colours, text_font
from netra_desktop.ui.model.desk import Desk


class TextPane(QPlainTextEdit):
    line_clicked = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(readOnly=True)
        self.setFont(text_font(10))
        self.setAccessibleName(tr("Text of the page"))
        self._desk = desk
        self.document().setDocumentMargin(10)
        desk.changed.connect(self._show)

    def _show(self) -> None:
        lines = self._desk.page.lines if self._desk.page else ()
        if (text := "\n".join(line.text for line in lines)) != self.toPlainText():
            scrolled = self.verticalScrollBar().value()
            self.setPlainText(text)
            self.verticalScrollBar().setValue(scrolled if self._desk.line_id else 0)
        marks = []
        for number, line in enumerate(lines):
            selected = line.id == self._desk.line_id
            if selected or line.doubtful:
                mark = QTextEdit.ExtraSelection()
                mark.cursor = QTextCursor(self.document().findBlockByNumber(number))
                if selected:
                    self.setTextCursor(mark.cursor)
                mark.cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
                mark.format.setBackground(QColor(colours().selected if selected else colours().doubt_wash))
                mark.format.setProperty(QTextFormat.Property.FullWidthSelection, selected)
                marks.append(mark)
        self.setExtraSelections(marks)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        # A selection is for copying.
        if self._desk.page and self._desk.page.lines and not self.textCursor().hasSelection():
            self._desk.select(self._desk.page.lines[self.textCursor().blockNumber()].id)
            self.line_clicked.emit()
