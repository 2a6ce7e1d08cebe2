"""The questions that the File and Document menus ask, before the application does the work."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog, QWidget

from netra_desktop.app.backups import BACKUP_SUFFIX, Backups, backup_name
from netra_desktop.app.importer import Importer
from netra_desktop.app.language import tr
from netra_desktop.app.settings import Settings
from netra_desktop.export.register import SUFFIXES as REGISTER_SUFFIXES
from netra_desktop.intake.files import SUFFIXES
from netra_desktop.ui.look.widgets import ask


def local_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def _as_png(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


class FileCommands:
    def __init__(self, window: QWidget, importer: Importer, backups: Backups, settings: Settings) -> None:
        self._window, self._importer, self._backups, self._settings = window, importer, backups, settings

    def add_files(self) -> None:
        patterns = " ".join(f"*{each}" for each in sorted(SUFFIXES))
        filters = f"{tr('PDFs and pictures')} ({patterns});;{tr('All files')} (*)"
        self._add(QFileDialog.getOpenFileNames(self._window, tr("Add files…"), self._settings.last_folder, filters)[0])

    def add_folder(self) -> None:
        self._add([QFileDialog.getExistingDirectory(self._window, tr("Add a folder…"), self._settings.last_folder)])

    def _add(self, chosen: list[str]) -> None:
        if paths := [Path(each) for each in chosen if each]:
            self._settings.last_folder = str(paths[0].parent)
            self._importer.add(paths)

    def add_data(self, data: QMimeData) -> None:
        """Adds what was dropped or pasted."""
        if paths := local_files(data):
            self._importer.add(paths)
        elif data.hasImage():
            image = QImage(data.imageData())
            self._importer.add_bytes(tr("Pasted picture"), lambda: _as_png(image))
        else:
            self._importer.say_nothing_found()

    def ask_where_to_save(self, title: str, name: str, filters: str, suffixes: tuple[str, ...]) -> Path | None:
        suggested = Path(self._settings.export_folder or Path.home()) / name
        chosen, chosen_filter = QFileDialog.getSaveFileName(self._window, title, str(suggested), filters)
        target = Path(chosen)
        if chosen and target.suffix.lower() not in suffixes:
            # The dialog asked about replacing the name as typed, not this one.
            target = Path(chosen + next((each for each in suffixes if each in chosen_filter), suffixes[0]))
            question = tr("{name} is already there ({count} such files in all). Replace?", name=target.name, count=1)
            if target.exists() and ask(self._window, question, tr("Replace"), tr("Cancel")) != 0:
                return None
        return target if chosen else None

    def ask_for_register_file(self) -> Path | None:
        filters = "Excel (*.xlsx);;CSV (*.csv)"
        return self.ask_where_to_save(tr("Export the register…"), "register.xlsx", filters, REGISTER_SUFFIXES)

    def back_up(self) -> None:
        title = tr("Back up the library…")
        if target := self.ask_where_to_save(title, backup_name(), f"*{BACKUP_SUFFIX}", (BACKUP_SUFFIX,)):
            self._backups.back_up(target)

    def restore(self) -> None:
        source, _ = QFileDialog.getOpenFileName(self._window, tr("Restore from a backup…"), "", f"*{BACKUP_SUFFIX}")
        if source:
            self._backups.restore(Path(source))
