"""The settings."""

import getpass
from collections.abc import Mapping

from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QWidget

from netra_desktop.app.language import tr
from netra_desktop.app.settings import Settings
from netra_desktop.detection.detector import DetectorKind
from netra_desktop.recognition.choice import Effort
from netra_desktop.runtime.devices import Device
from netra_desktop.ui.dialogs.path_field import PathField
from netra_desktop.ui.look.language import LANGUAGES, system_language
from netra_desktop.ui.look.widgets import Dialog


class Preferences(Dialog):
    def __init__(self, parent: QWidget, settings: Settings) -> None:
        super().__init__(parent, tr("Settings"), tr("Save"))
        self._settings, self._form = settings, QFormLayout()
        self.choices: dict[str, QComboBox] = {}
        self.clerk = QLineEdit(settings.clerk, placeholderText=getpass.getuser())
        self.watched = PathField(settings.watched_folder, tr("Scanner's folder to watch"))
        self._checkpoint = PathField(settings.detector_checkpoint, tr("docTR checkpoint"), is_file=True)
        self._form.addRow(tr("Your name, for checked lines"), self.clerk)
        self._offer("language", tr("Language"), LANGUAGES)
        self.choices["language"].setCurrentIndex(list(LANGUAGES).index(settings.language or system_language()))
        self._offer("theme", tr("Colours"), {"system": tr("As the system's"), "light": tr("Light"), "dark": tr("Dark")})
        self._form.addRow(tr("Scanner's folder to watch"), self.watched)
        efforts = {
            Effort.QUICK: tr("Quickest: the small model alone"),
            Effort.BALANCED: tr("Balanced: Netra checks numbers and unclear parts"),
            Effort.THOROUGH: tr("Most careful: Netra checks everything"),
        }
        self._offer("effort", tr("Reading"), efforts)
        self._offer(
            "device",
            tr("Run on"),
            {Device.AUTO: tr("The graphics card, if there is one"), Device.CPU: tr("The processor only")},
        )
        self._offer("detector", tr("Line finder"), {DetectorKind.PAGE: "Netra Desktop", DetectorKind.DOCTR: "docTR"})
        self._form.addRow(tr("docTR checkpoint"), self._checkpoint)
        self.choices["detector"].currentIndexChanged.connect(self._show_checkpoint)
        self._show_checkpoint()
        self.lay_out(self._form)
        self.accepted.connect(self._save)

    def _offer(
        self,
        name: str,
        title: str,
        options: Mapping[str, str] | Mapping[Effort, str] | Mapping[Device, str] | Mapping[DetectorKind, str],
    ) -> None:
        self.choices[name] = box = QComboBox()
        for value, words in options.items():
            box.addItem(words, str(value))
        box.setCurrentIndex(max(box.findData(str(getattr(self._settings, name))), 0))
        self._form.addRow(title, box)

    def _show_checkpoint(self) -> None:
        self._form.setRowVisible(self._checkpoint, self.choices["detector"].currentData() == DetectorKind.DOCTR)

    def _save(self) -> None:
        settings = self._settings
        for name, box in self.choices.items():
            setattr(settings, name, box.currentData())
        settings.clerk, settings.watched_folder, settings.detector_checkpoint = (
            self.clerk.text().strip(),
            self.watched.text,
            self._checkpoint.text,
        )
