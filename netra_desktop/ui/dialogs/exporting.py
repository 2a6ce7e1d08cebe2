"""Exports from the window, for one document or many."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QGridLayout, QLineEdit, QWidget

from netra_desktop.document.model import Document
from netra_desktop.errors import NetraError
from netra_desktop.export.formats import FORMATS
from netra_desktop.export.names import Namer, stem_from_fields
from netra_desktop.export.options import ExportOptions
from netra_desktop.library.summary import Summary
from netra_desktop.ui.dialogs.path_field import PathField
from netra_desktop.ui.look.language import given_title, tr, worded
from netra_desktop.ui.look.notices import Message
from netra_desktop.ui.look.widgets import Dialog, ask, having, label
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
        self.lay_out(form, self.straighten, self.unlock)
        self.setMinimumWidth(560)
        self._enable()

    def _enable(self) -> None:
        self.go.setEnabled(
            any(box.isChecked() for box in self.formats.values()) and Path(self.folder.text).is_absolute()
        )

    def _orders(self, summaries: Sequence[Summary], names: Sequence[str], *, keep_both: bool) -> list[errands.Order]:
        library = self._office.library
        namer = Namer(
            Path(self.folder.text),
            [FORMATS[name].suffix for name in names],
            Path.exists if keep_both else library.holds_copy_of,
        )
        stems = (
            stem_from_fields(Document(each.name, (), (), each.kind, library.fields(each.id)), self.names.text())
            for each in summaries
        )
        return [
            errands.Order(
                each.id, self._office.ledger.passwords.get(each.id), dict(zip(names, namer.targets(stem), strict=True))
            )
            for each, stem in zip(summaries, stems, strict=True)
        ]

    def accept(self) -> None:
        office, summaries = self._office, self._scopes[self.scope.currentIndex()]
        names = [name for name, box in self.formats.items() if box.isChecked()]
        orders = self._orders(summaries, names, keep_both=False)
        if existing := [path.name for order in orders for path in order.targets.values() if path.exists()]:
            question = tr(
                "{name} is already there ({count} such files in all). Replace?", name=existing[0], count=len(existing)
            )
            answer = ask(self, question, tr("Replace"), tr("Keep both"), tr("Cancel"))
            if answer not in (0, 1):
                return
            orders = orders if answer == 0 else self._orders(summaries, names, keep_both=True)
        office.settings.export_folder, office.settings.export_formats, office.settings.export_names = (
            self.folder.text,
            " ".join(names),
            self.names.text(),
        )
        _export(
            office,
            summaries,
            orders,
            ExportOptions(self.straighten.isChecked(), self.unlock.isChecked()),
            self.folder.text,
        )
        super().accept()


def _export(
    office: Office, summaries: Sequence[Summary], orders: Sequence[errands.Order], options: ExportOptions, folder: str
) -> None:
    def progressed(done: int) -> None:
        office.say("export", tr("Exporting: {done} of {total}", done=done, total=len(orders)))
        # An export into the scanner's folder is not a new scan.
        for path in orders[done - 1].targets.values() if done else ():
            with suppress(OSError):
                office.watcher.pass_over(path)

    def finished(problems: dict[int, NetraError]) -> None:
        words = [tr("Documents exported to {folder}: {count}.", count=len(orders) - len(problems), folder=folder)]
        words += [f"{each.name}: {worded(problems[each.id])}" for each in summaries if each.id in problems][:4]
        words += [tr("Not exported: {count}.", count=len(problems))] * bool(problems)
        if "pdf" in orders[0].targets and any(each.signed for each in summaries):
            words.append(tr("The searchable copy of a signed PDF is not signed: keep the original."))
        office.ledger.said.emit(Message("export", " ".join(words), urgent=len(words) > 1))

    if orders:
        progressed(0)
        office.run_errand(
            errands.export_documents, office.library.folder, orders, options, done=finished, progress=progressed
        )
