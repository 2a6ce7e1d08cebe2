"""Exports from the window, for one document or many."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QGridLayout, QLineEdit, QWidget

from netra_desktop.errors import NetraError, damaged_page
from netra_desktop.export.destination import Exported
from netra_desktop.export.formats import FORMATS
from netra_desktop.export.options import ExportOptions
from netra_desktop.library.summary import Summary
from netra_desktop.ui.dialogs.path_field import PathField
from netra_desktop.ui.look.faults import fault_words
from netra_desktop.ui.look.language import given_title, tr, worded
from netra_desktop.ui.look.notices import Message
from netra_desktop.ui.look.widgets import Dialog, having, label
from netra_desktop.ui.model.office import Office
from netra_desktop.workers import errands


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, office: Office, chosen: Sequence[Summary]) -> None:
        super().__init__(parent, tr("Export"), tr("Export"))
        self._office, settings = office, office.settings
        self._scopes = list(chosen), office.library.summaries()
        self.scope = QComboBox()
        self.scope.addItems(
            [
                tr("The selected documents ({count})", count=len(chosen)),
                tr("The whole library ({count})", count=len(self._scopes[1])),
            ]
        )
        self.scope.setCurrentIndex(0 if chosen else 1)
        self.formats = {
            name: having(QCheckBox(given_title(each.title)), checked=name in settings.export_formats.split())
            for name, each in FORMATS.items()
        }
        self.folder = PathField(settings.export_folder or str(Path.home() / "Documents" / "Netra"), tr("Folder"))
        self.names = QLineEdit(settings.export_names, placeholderText="{name}")
        self.straighten = QCheckBox(tr("Crop and straighten photos in PDFs"))
        self.unlock = QCheckBox(tr("Leave the password off copies of locked PDFs"))
        grid, form = QGridLayout(), QFormLayout()
        for index, box in enumerate(self.formats.values()):
            grid.addWidget(box, *divmod(index, 2))
            box.toggled.connect(self._enable)
        form.addRow(tr("Documents"), self.scope)
        form.addRow(tr("Formats"), grid)
        form.addRow(tr("Folder"), self.folder)
        form.addRow(tr("File names"), self.names)
        form.addRow(
            "", label(tr("Fields can name the files, as in {example}", example="{number} {name_latin}"), "quiet")
        )
        self.folder.field.textChanged.connect(self._enable)
        self.unchecked = label(role="doubt", wrap=True)
        self.scope.currentIndexChanged.connect(self._show_unchecked)
        self.lay_out(form, self.straighten, self.unlock, self.unchecked)
        self._show_unchecked()
        self.setMinimumWidth(560)
        self._enable()

    def _enable(self) -> None:
        self.go.setEnabled(
            any(box.isChecked() for box in self.formats.values()) and Path(self.folder.text).is_absolute()
        )

    def _show_unchecked(self) -> None:
        summaries = self._scopes[self.scope.currentIndex()]
        unchecked, doubtful = (
            sum(each.lines - each.checked for each in summaries),
            sum(each.doubtful for each in summaries),
        )
        self.unchecked.setText(
            tr(
                "Unchecked lines will be exported as they were read: {count}, of which {doubtful} are in doubt.",
                count=unchecked,
                doubtful=doubtful,
            )
        )
        self.unchecked.setVisible(bool(unchecked))

    def accept(self) -> None:
        office, summaries = self._office, self._scopes[self.scope.currentIndex()]
        names = [name for name, box in self.formats.items() if box.isChecked()]
        settings = office.settings
        settings.export_folder, settings.export_names = self.folder.text, self.names.text()
        settings.export_formats = " ".join(names)
        office.desk.keep_typing()
        # When the library's disk is full, an export elsewhere is the way to save the work.
        office.ledger.flush()
        order = errands.Order(
            [each.id for each in summaries],
            Path(self.folder.text),
            names,
            self.names.text(),
            ExportOptions(self.straighten.isChecked(), self.unlock.isChecked()),
            dict(office.ledger.passwords),
            office.ledger.unsaved_pages,
        )
        if summaries:
            _export(office, summaries, order)
        super().accept()


def _warnings(results: Sequence[tuple[Summary, Exported]]) -> list[str]:
    faults = [
        (f"{summary.name} ({', '.join(formats)})", problem)
        for summary, each in results
        for problem, formats in each.causes
    ]
    faults += [
        (summary.name, damaged_page(number - 1)) for summary, each in results for number in each.gaps.damaged_pages
    ]
    words = fault_words(faults)
    if failed := sum(not each.paths for _, each in results):
        words.append(tr("Not exported: {count}.", count=failed))
    written = [each for _, each in results if each.paths]
    if renamed := [next(iter(each.paths.values())).name for each in written if each.is_renamed]:
        words.append(tr("Names that were taken got a number, as in {name}.", name=renamed[0]))
    doubtful, unread = (
        sum(each.gaps.doubtful_lines for each in written),
        sum(each.gaps.unread_marks for each in written),
    )
    if doubtful or unread:
        words.append(
            tr("Exported unchecked: doubtful lines {count}, unread marks {unread}.", count=doubtful, unread=unread)
        )
    if any(summary.signed and "pdf" in each.paths for summary, each in results):
        words.append(tr("The searchable copy of a signed PDF is not signed: keep the original."))
    return words


def _export(office: Office, summaries: Sequence[Summary], order: errands.Order) -> None:
    def progressed(done: int) -> None:
        office.say("export", tr("Exporting: {done} of {total}", done=done, total=len(summaries)))

    def finished(results: dict[int, Exported]) -> None:
        count = sum(bool(each.paths) for each in results.values())
        warnings = _warnings([(each, results[each.id]) for each in summaries])
        words = [tr("Documents exported to {folder}: {count}.", count=count, folder=order.folder), *warnings]
        office.ledger.said.emit(Message("export", " ".join(words), urgent=bool(warnings)))

    def failed(problem: NetraError) -> None:
        office.ledger.said.emit(Message("export", worded(problem), urgent=True))

    progressed(0)
    office.errands.submit(
        errands.export_documents, office.library.folder, order, done=finished, failed=failed, progress=progressed
    )
