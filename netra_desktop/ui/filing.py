"""What the File and Document menus do."""

import sqlite3
from collections.abc import Sequence
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog, QInputDialog, QWidget

from netra_desktop.errors import NetraError, explain
from netra_desktop.export.register import SUFFIXES as REGISTER_SUFFIXES
from netra_desktop.export.register import write_register
from netra_desktop.intake.files import SUFFIXES, is_pdf
from netra_desktop.library.backup import SUFFIX as BACKUP_SUFFIX
from netra_desktop.library.backup import Restored, Saved
from netra_desktop.library.health import Fault
from netra_desktop.library.summary import State, Summary
from netra_desktop.ui.dialogs.exporting import ExportDialog
from netra_desktop.ui.look.faults import fault_words
from netra_desktop.ui.look.language import tr
from netra_desktop.ui.look.notices import Message
from netra_desktop.ui.look.widgets import ask
from netra_desktop.ui.model.office import Office
from netra_desktop.ui.panes.register import Register
from netra_desktop.ui.panes.shelf import Shelf
from netra_desktop.workers import errands


def local_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def _as_png(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


class Filing:
    def __init__(self, window: QWidget, office: Office, shelf: Shelf, register: Register) -> None:
        self._window, self._office, self._shelf, self._register = window, office, shelf, register

    @property
    def _chosen(self) -> list[Summary]:
        """In the view that is showing."""
        return next((view.chosen for view in (self._register, self._shelf) if view.isVisible()), [])

    def add_files(self) -> None:
        kinds = (
            f"{tr('PDFs and pictures')} ({' '.join(f'*{each}' for each in sorted(SUFFIXES))});;{tr('All files')} (*)"
        )
        self._add(
            QFileDialog.getOpenFileNames(self._window, tr("Add files…"), self._office.settings.last_folder, kinds)[0]
        )

    def add_folder(self) -> None:
        self._add(
            [QFileDialog.getExistingDirectory(self._window, tr("Add a folder…"), self._office.settings.last_folder)]
        )

    def _add(self, chosen: list[str]) -> None:
        if paths := [Path(each) for each in chosen if each]:
            self._office.settings.last_folder = str(paths[0].parent)
            self._office.importer.add(paths)

    def add_data(self, data: QMimeData) -> None:
        if paths := local_files(data):
            self._office.importer.add(paths)
        elif data.hasImage():
            image = QImage(data.imageData())
            self._office.importer.add_made(tr("Pasted picture"), lambda: _as_png(image))
        else:
            self._office.say("import", tr("There are no PDFs or pictures there."))

    def export(self) -> None:
        self._office.desk.keep_typing()
        ExportDialog(self._window, self._office, self._chosen).open()

    def _save_as(self, title: str, name: str, kinds: str, suffixes: tuple[str, ...]) -> Path | None:
        chosen, kind = QFileDialog.getSaveFileName(
            self._window, title, str(Path(self._office.settings.export_folder or Path.home()) / name), kinds
        )
        target = Path(chosen)
        if chosen and target.suffix.lower() not in suffixes:
            # The dialog asked about replacing the name as typed, not this one.
            target = Path(chosen + next((each for each in suffixes if each in kind), suffixes[0]))
            question = tr("{name} is already there ({count} such files in all). Replace?", name=target.name, count=1)
            if target.exists() and ask(self._window, question, tr("Replace"), tr("Cancel")) != 0:
                return None
        return target if chosen else None

    def export_register(self) -> None:
        office = self._office
        if target := self._save_as(
            tr("Export the register…"), "register.xlsx", "Excel (*.xlsx);;CSV (*.csv)", REGISTER_SUFFIXES
        ):
            self._register.with_rows(
                lambda entries: office.courier.in_thread(
                    lambda: write_register(entries, target),
                    lambda _: office.say("export", tr("Saved {name}.", name=target)),
                    office.complain,
                )
            )

    def _tell_of_backup(self, words: list[str], faults: Sequence[Fault]) -> None:
        text = " ".join([*words, *fault_words(faults)])
        self._office.ledger.said.emit(Message("backup", text, urgent=bool(faults)))

    def back_up(self) -> None:
        def done(saved: Saved) -> None:
            words = [tr("Saved {name}.", name=saved.path), tr("It holds personal data: keep it safe.")]
            if saved.faults:
                words.append(tr("It is not whole, so no earlier backup was replaced."))
            self._tell_of_backup(words, saved.faults)

        name = f"library-{date.today()}{BACKUP_SUFFIX}"
        if target := self._save_as(tr("Back up the library…"), name, f"*{BACKUP_SUFFIX}", (BACKUP_SUFFIX,)):
            self._office.run_errand(errands.back_up, self._office.library.folder, target, done=done)

    def restore(self) -> None:
        def done(restored: Restored) -> None:
            self._shelf.documents.reload()
            self._office.take_stock()
            words = [tr("Documents restored: {count}. Nothing was replaced.", count=restored.added)]
            if restored.mended:
                words.append(tr("Originals repaired: {count}.", count=restored.mended))
            self._tell_of_backup(words, restored.faults)

        if source := QFileDialog.getOpenFileName(self._window, tr("Restore from a backup…"), "", f"*{BACKUP_SUFFIX}")[
            0
        ]:
            self._office.run_errand(errands.restore, self._office.library.folder, Path(source), done=done)

    def delete(self) -> None:
        if chosen := self._chosen:
            question = tr(
                "Delete {name} ({count} documents in all) with its text and corrections? This cannot be undone.",
                name=chosen[0].name,
                count=len(chosen),
            )
            if (rows := sum(len(self._office.library.records(each.id)) for each in chosen)) > 1:
                question += " " + tr("Rows of the register that go with it: {count}.", count=rows)
            if ask(self._window, question, tr("Delete"), tr("Cancel")) == 0:
                self._office.delete([each.id for each in chosen])

    def rename(self) -> None:
        for summary in self._chosen[:1]:
            name, agreed = QInputDialog.getText(self._window, tr("Rename…"), tr("Name"), text=summary.name)
            if agreed and name.strip():
                self._office.ledger.attempt(partial(self._office.library.rename, summary.id, name.strip()), summary.id)

    def _is_photos(self, summary: Summary) -> bool:
        originals = self._office.library.originals(summary.id)
        return summary.state is State.READ and len(originals) == summary.page_count and not is_pdf(originals[0].path)

    def group(self) -> None:
        chosen = self._chosen
        try:
            if len(chosen) < 2 or not all(map(self._is_photos, chosen)):
                raise NetraError("Select two or more photos that have been read. Hold Ctrl to select several.")
            self._office.group([each.id for each in chosen])
        except (NetraError, OSError, sqlite3.Error) as error:
            self._office.complain(explain(error))

    def retry(self) -> None:
        for summary in self._chosen:
            if summary.state is not State.READ and self._office.library.copies(summary.id):
                self._office.queue.retry(summary.id)

    def stop(self) -> None:
        for summary in self._chosen:
            self._office.queue.cancel(summary.id)

    def read_again(self) -> None:
        for summary in self._chosen:
            if summary.page_count:
                self._office.queue.read_again(summary.id)
