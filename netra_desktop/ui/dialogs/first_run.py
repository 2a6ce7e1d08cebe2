"""What the first launch asks: the language, and the name that goes on the clerk's work."""

import getpass

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QDialog, QLineEdit, QRadioButton, QWidget

from netra_desktop.app.language import tr
from netra_desktop.app.settings import Settings
from netra_desktop.ui.look.language import LANGUAGES, install_language, system_language
from netra_desktop.ui.look.widgets import button, column, label, row


class FirstRun(QDialog):
    """However it is closed, its answers are kept, and it is not shown again."""

    def __init__(self, parent: QWidget, settings: Settings) -> None:
        super().__init__(parent)
        self.setWindowTitle("Netra Desktop")
        self.setMinimumWidth(400)
        self._settings, self._language = settings, system_language()
        self.languages = {code: QRadioButton(name) for code, name in LANGUAGES.items()}
        self.name = QLineEdit(settings.clerk, placeholderText=getpass.getuser())
        self.heading, self._question = label(role="heading"), label(wrap=True)
        self.go = button("", self.accept, primary=True)
        languages = row(*self.languages.values(), None, spacing=24)
        self.setLayout(column(self.heading, languages, self._question, self.name, row(None, self.go), margin=20))
        self.languages[self._language].setChecked(True)
        for code, choice in self.languages.items():
            choice.clicked.connect(lambda _checked=False, code=code: self._speak(code))
        self._show_words()
        self.name.setFocus()

    def _speak(self, language: str) -> None:
        self._language = language
        if application := QCoreApplication.instance():
            install_language(application, language)
        self._show_words()

    def _show_words(self) -> None:
        self.heading.setText(tr("Welcome to Netra Desktop"))
        self._question.setText(tr("What is your name? It is kept beside each line that you check."))
        self.name.setAccessibleName(tr("Your name, for checked lines"))
        self.go.setText(tr("Start"))

    def done(self, result: int) -> None:
        self._settings.language, self._settings.clerk = self._language, self.name.text().strip()
        super().done(result)
