"""A palette of the Khmer letters that are hard to find on a keyboard."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QMenu, QToolButton, QWidgetAction

from netra_desktop.app.language import tr
from netra_desktop.ui.look.theme import text_font
from netra_desktop.ui.look.widgets import configured, container

RARE_LETTERS = "ឪ ឫ ឬ ឭ ឮ ឦ ឩ ឰ ឱ ឳ ៌ ៍ ៎ ៏ ័ ៈ ៖ ៕ ៛".split()
COLUMNS = 10


class LetterPalette(QToolButton):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        title = tr("Insert a rare letter")
        configured(self, text="ឪ ឫ", toolTip=title, accessibleName=title, focusPolicy=Qt.FocusPolicy.NoFocus)
        self._menu, grid = QMenu(self), QGridLayout()
        self.letters = [self._letter_button(letter) for letter in RARE_LETTERS]
        for index, each in enumerate(self.letters):
            grid.addWidget(each, *divmod(index, COLUMNS))
        grid.setSpacing(0)
        holder = QWidgetAction(self)
        holder.setDefaultWidget(container(grid))
        self._menu.addAction(holder)
        self.setMenu(self._menu)

    def _letter_button(self, letter: str) -> QToolButton:
        name = tr("Insert {letter}", letter=letter)
        made = configured(QToolButton(), text=letter, font=text_font(13), accessibleName=name)
        made.setStyleSheet("padding: 0")
        made.setFixedSize(36, 42)
        made.clicked.connect(self._menu.close)
        made.clicked.connect(lambda: self.chosen.emit(letter))
        return made
