"""The page's text, a line to a row, kept in step with the picture."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor, QMouseEvent, QTextCursor, QTextFormat
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from netra_desktop.app.editor import Editor
from netra_desktop.app.language import tr
from netra_desktop.ui.bridge import listen
from netra_desktop.ui.look.theme import colours, text_font


class TextPane(QPlainTextEdit):
    line_clicked = Signal()

    def __init__(self, editor: Editor) -> None:
        super().__init__(readOnly=True)
        self.setFont(text_font(10))
        self.setAccessibleName(tr("Text of the page"))
        self._editor = editor
        self.document().setDocumentMargin(10)
        listen(self, editor.changed, self._show)

    def _show(self) -> None:
        lines = self._editor.page.lines if self._editor.page else ()
        if (text := "\n".join(line.text for line in lines)) != self.toPlainText():
            scrolled = self.verticalScrollBar().value()
            self.setPlainText(text)
            self.verticalScrollBar().setValue(scrolled if self._editor.line_id else 0)
        marks = []
        for number, line in enumerate(lines):
            selected = line.id == self._editor.line_id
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
        if self._editor.page and self._editor.page.lines and not self.textCursor().hasSelection():
            self._editor.select(self._editor.page.lines[self.textCursor().blockNumber()].id)
            self.line_clicked.emit()
