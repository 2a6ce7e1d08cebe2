"""Exports from the window, for one document or many."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QGridLayout, QLineEdit, QWidget

from netra_desktop.app.exporting import Exporter
from netra_desktop.app.language import tr, tr_title
from netra_desktop.app.settings import Settings
from netra_desktop.export.formats import FORMATS
from netra_desktop.export.options import ExportOptions
from netra_desktop.library.summary import Summary
from netra_desktop.ui.dialogs.path_field import PathField
from netra_desktop.ui.look.widgets import Dialog, configured, label


class ExportDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        exporter: Exporter,
        settings: Settings,
        chosen: Sequence[Summary],
        everything: Sequence[Summary],
    ) -> None:
        super().__init__(parent, tr("Export"), tr("Export"))
        self._exporter, self._settings = exporter, settings
        self._scopes = chosen, everything
        self.scope = QComboBox()
        self.scope.addItems(
            [
                tr("The selected documents ({count})", count=len(chosen)),
                tr("The whole library ({count})", count=len(self._scopes[1])),
            ]
        )
        self.scope.setCurrentIndex(0 if chosen else 1)
        self.formats = {
            name: configured(QCheckBox(tr_title(each.title)), checked=name in settings.export_formats.split())
            for name, each in FORMATS.items()
        }
        self.folder = PathField(settings.export_folder or str(Path.home() / "Documents" / "Netra"), tr("Folder"))
        self.names = QLineEdit(settings.export_names, placeholderText="{name}")
        self.straighten = QCheckBox(tr("Crop and straighten photos in PDFs"))
        self.unlock = QCheckBox(tr("Leave the password off copies of locked PDFs"))
        self.keep_folders = configured(QCheckBox(tr("Keep the cases as folders")), checked=True)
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
        self.lay_out(form, self.keep_folders, self.straighten, self.unlock, self.unchecked)
        self.keep_folders.setVisible(any(each.case for each in everything))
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
        settings, summaries = self._settings, self._scopes[self.scope.currentIndex()]
        formats = [name for name, box in self.formats.items() if box.isChecked()]
        settings.export_folder, settings.export_names = self.folder.text, self.names.text()
        settings.export_formats = " ".join(formats)
        options = ExportOptions(self.straighten.isChecked(), self.unlock.isChecked())
        self._exporter.export(
            summaries,
            Path(self.folder.text),
            formats,
            self.names.text(),
            options,
            keep_folders=self.keep_folders.isChecked(),
        )
        super().accept()
