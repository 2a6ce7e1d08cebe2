"""What the window remembers between launches."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QLocale, QSettings

from netra_desktop.detection.detector import DetectorChoice, DetectorKind
from netra_desktop.recognition.choice import Effort, ModelChoice
from netra_desktop.recognition.runtime.devices import Device
from netra_desktop.recognition.store.shelf import STANDARD, installed
from netra_desktop.workers.reading import Setup


class Setting:
    def __init__(self, default: str = "", *others: str) -> None:
        """With `others`, no other value is believed."""
        self._default, self._allowed = default, (default, *others) if others else None

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, settings: "Settings", owner: type | None = None) -> str:
        value = str(settings.store.value(self._name, self._default))
        return value if self._allowed is None or value in self._allowed else self._default

    def __set__(self, settings: "Settings", value: str) -> None:
        settings.remember(self._name, str(value))


class Settings:
    language = Setting("km" if QLocale.system().language() == QLocale.Language.Khmer else "en", "en", "km")
    theme = Setting("system", "light", "dark")
    clerk = Setting()
    model = Setting(STANDARD)
    previous_model = Setting()
    effort = Setting(Effort.BALANCED, *Effort)
    device = Setting(Device.AUTO, *Device)
    detector = Setting(DetectorKind.PAGE, *DetectorKind)
    detector_checkpoint = Setting()
    watched_folder = Setting()
    last_folder = Setting()
    export_folder = Setting()
    export_formats = Setting("pdf txt")
    export_names = Setting()
    view = Setting("image", "overlay", "side_by_side")
    stops = Setting("doubtful", "unchecked")
    unfinished_tuning = Setting()
    place = Setting()
    kinds = Setting()
    """A digest of those that the library's records were found with."""

    def __init__(self, path: Path) -> None:
        self.store = QSettings(str(path), QSettings.Format.IniFormat)

    def remember(self, name: str, value: object) -> None:
        self.store.setValue(name, value)

    def recall(self, name: str) -> Any:
        return self.store.value(name)

    @property
    def active_model(self) -> str:
        return self.model if self.model in installed() else STANDARD

    @property
    def setup(self) -> Setup:
        checkpoint = Path(self.detector_checkpoint) if self.detector_checkpoint else None
        model = ModelChoice(self.active_model, Effort(self.effort), Device(self.device))
        return Setup(model, DetectorChoice(DetectorKind(self.detector), checkpoint))
