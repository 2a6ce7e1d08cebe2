"""What the application remembers between launches."""

from pathlib import Path
from typing import Any, Protocol

from netra_desktop.detection.detector import DetectorChoice, DetectorKind
from netra_desktop.models.registry import STANDARD, installed
from netra_desktop.recognition.choice import Effort, ModelChoice
from netra_desktop.runtime.devices import Device
from netra_desktop.workers.reading import ReaderSetup


class SettingsStore(Protocol):
    """Where the settings are kept. The window's is a `QSettings`."""

    def value(self, key: str, /) -> Any: ...

    def setValue(self, key: str, value: Any, /) -> None: ...

    def sync(self) -> None: ...


class Setting:
    """One setting, as text."""

    def __init__(self, default: str = "", *others: str) -> None:
        """A stored value that is not among `others`, if any are given, counts as the default."""
        self._default, self._allowed = default, (default, *others) if others else None

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, settings: "Settings", owner: type | None = None) -> str:
        stored = settings.store.value(self._name)
        value = self._default if stored is None else str(stored)
        return value if self._allowed is None or value in self._allowed else self._default

    def __set__(self, settings: "Settings", value: str) -> None:
        settings.store.setValue(self._name, str(value))


class Settings:
    language = Setting("", "en", "km")
    """Empty until it is chosen, for the system's own."""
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
    """The document and number of the page in view."""
    kinds = Setting()
    """A digest of the kinds that the library's records were found with."""

    def __init__(self, store: SettingsStore) -> None:
        self.store = store

    @property
    def active_model(self) -> str:
        return self.model if self.model in installed() else STANDARD

    @property
    def reader_setup(self) -> ReaderSetup:
        checkpoint = Path(self.detector_checkpoint) if self.detector_checkpoint else None
        model = ModelChoice(self.active_model, Effort(self.effort), Device(self.device))
        return ReaderSetup(model, DetectorChoice(DetectorKind(self.detector), checkpoint))
