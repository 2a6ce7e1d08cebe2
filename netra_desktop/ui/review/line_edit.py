"""The text box for one line, with Khmer's rules for the cursor."""

from itertools import accumulate

from PySide6.QtCore import QEvent, QMimeData, Qt, Signal
from PySide6.QtGui import QColor, QInputMethodEvent, QKeyEvent, QKeySequence, QTextCursor
from PySide6.QtWidgets import QTextEdit, QWidget
from rapidfuzz.distance import Levenshtein

from netra_desktop.app.editor import Editor
from netra_desktop.app.language import tr
from netra_desktop.document import edits
from netra_desktop.document.model import Line
from netra_desktop.document.questions import weak_places
from netra_desktop.khmer import script
from netra_desktop.ui.bridge import listen
from netra_desktop.ui.look.theme import colours, text_font


def doubtful_ranges(line: Line, text: str) -> list[tuple[int, int]]:
    """The clusters of `text` that still hold a letter of which the model was unsure."""
    reading, weak = line.reading, set()
    if line.doubtful and (places := weak_places(reading)):
        for block in Levenshtein.opcodes(text, reading.text).as_matching_blocks():
            weak |= {block.a + step for step in range(block.size) if block.b + step in places}
    ends = list(accumulate(map(len, script.clusters(text))))
    return [
        (start, end) for start, end in zip([0, *ends], ends, strict=False) if not weak.isdisjoint(range(start, end))
    ]


class LineEdit(QTextEdit):
    accepted = Signal()
    stepped = Signal(int)
    escaped = Signal()

    def __init__(self, editor: Editor, parent: QWidget | None = None) -> None:
        super().__init__(parent, acceptRichText=False, tabChangesFocus=True)
        self.setAccessibleName(tr("Text of the line"))
        self._editor, self._shown_id = editor, ""
        self._is_composing = self._is_loading = False
        # Typing is undone with every other edit, by the window.
        self.setUndoRedoEnabled(False)
        self.setAcceptDrops(False)
        self.setFont(text_font(14))
        self.document().setDocumentMargin(1)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.textChanged.connect(self._typed)
        listen(self, editor.changed, self._load)
        listen(self, editor.typed, self._load)
        self._load()

    def _load(self) -> None:
        line, typed = self._editor.line, self.toPlainText()
        line_id, text = (line.id, line.text) if line else ("", "")
        is_another = line_id != self._shown_id
        # The line's text is tidier than what is being typed, and must not move the cursor.
        is_own_echo = line is not None and edits.with_text(line, typed) == line
        if is_another or not is_own_echo:
            self._is_loading = True
            self.setPlainText(text)
            self._is_loading = False
            weak = doubtful_ranges(line, text) if line else []
            self._put_cursor(weak[0][1] if weak else len(text))
        self._shown_id = line_id
        self.setReadOnly(line is None)
        self._mark()

    def _typed(self) -> None:
        if not self._is_loading:
            self._editor.type_text(self.toPlainText())
            self._mark()

    def _units(self, code_points: int) -> int:
        """The same place in UTF-16, in which Qt counts."""
        return len(self.toPlainText()[:code_points].encode("utf-16-le", "replace")) // 2

    @property
    def cursor_place(self) -> int:
        return len(
            self.toPlainText()
            .encode("utf-16-le", "replace")[: 2 * self.textCursor().position()]
            .decode("utf-16-le", "replace")
        )

    def _put_cursor(self, code_points: int, *, select: bool = False) -> None:
        cursor = self.textCursor()
        cursor.setPosition(
            self._units(code_points), QTextCursor.MoveMode.KeepAnchor if select else QTextCursor.MoveMode.MoveAnchor
        )
        self.setTextCursor(cursor)

    def _mark(self) -> None:
        marks = []
        for start, end in doubtful_ranges(line, self.toPlainText()) if (line := self._editor.line) else ():
            mark = QTextEdit.ExtraSelection()
            mark.cursor = QTextCursor(self.document())
            mark.cursor.setPosition(self._units(start))
            mark.cursor.setPosition(self._units(end), QTextCursor.MoveMode.KeepAnchor)
            mark.format.setBackground(QColor(colours().doubt_wash))
            marks.append(mark)
        self.setExtraSelections(marks)

    def replace_text(self, text: str) -> None:
        self.selectAll()
        self.insertPlainText(text)

    def insertFromMimeData(self, source: QMimeData) -> None:
        self.insertPlainText(" ".join(source.text().splitlines()))

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._is_composing = bool(event.preeditString())
        super().inputMethodEvent(event)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            is_history = event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)
            if is_history or event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
                return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, modifiers = event.key(), event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        shifted = modifiers == Qt.KeyboardModifier.ShiftModifier
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if not self._is_composing:
                self.accepted.emit()
        elif key == Qt.Key.Key_Escape:
            self.escaped.emit()
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down) and not modifiers:
            self.stepped.emit(-1 if key == Qt.Key.Key_Up else 1)
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right) and (
            shifted or not (modifiers or self.textCursor().hasSelection())
        ):
            stops, here = [0, *accumulate(map(len, script.clusters(self.toPlainText())))], self.cursor_place
            before, after = (
                [each for each in stops if each < here] or [0],
                [each for each in stops if each > here] or [here],
            )
            self._put_cursor(before[-1] if key == Qt.Key.Key_Left else after[0], select=shifted)
        else:
            super().keyPressEvent(event)
