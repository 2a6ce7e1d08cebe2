"""The models on this PC: which is in use, where each came from, and how it scored."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from netra_desktop.app.language import tr
from netra_desktop.app.models import Models
from netra_desktop.app.settings import Settings
from netra_desktop.models.manifest import Manifest
from netra_desktop.ui.bridge import listen
from netra_desktop.ui.look.widgets import ask, button, column, configured, label, row


def may_share(parent: QWidget) -> bool:
    return (
        ask(
            parent,
            tr("This may hold personal data from your documents. Give it only to people who may see them."),
            tr("Export"),
            tr("Cancel"),
        )
        == 0
    )


def _scores(manifest: Manifest, which: str) -> str:
    before, after = (manifest.scores.get(f"{which}_{when}") for when in ("before", "after"))
    return "" if after is None else f"{after:.1f}%" if before is None else f"{before:.1f} › {after:.1f}%"


class ModelsList(QWidget):
    def __init__(self, models: Models, settings: Settings) -> None:
        super().__init__()
        self._models, self._settings, self._names = models, settings, list[str]()
        self.list = configured(QTreeWidget(), rootIsDecorated=False, accessibleName=tr("Models"), minimumHeight=110)
        self.list.setHeaderLabels([tr("Model"), tr("Parent"), tr("Date"), tr("Errors: yours"), tr("General")])
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.use, self.back = (
            button(tr("Use"), lambda: self._models.activate(self._chosen)),
            button(tr("Go back to the model before"), self._models.roll_back),
        )
        self._export, self._remove = (
            button(tr("Export…"), self._export_chosen),
            button(tr("Remove"), self._remove_chosen),
        )
        buttons = row(self.use, None, button(tr("Import…"), self.import_model), self._export, self._remove, spacing=4)
        self.setLayout(column(label(tr("Models"), "heading"), self.list, buttons))
        self.list.currentItemChanged.connect(self._enable)
        listen(self, models.changed, self.reload)

    @property
    def _chosen(self) -> str:
        return self._names[max(self.list.currentIndex().row(), 0)]

    def reload(self) -> None:
        found = self._models.installed()
        self._names = list(found)
        self.list.clear()
        for name, manifest in found.items():
            is_active = name == self._models.active
            item = QTreeWidgetItem(
                self.list,
                [
                    tr("{name} (in use)", name=name) if is_active else name,
                    manifest.parent.split("@")[0],
                    manifest.created[:10],
                    _scores(manifest, "own"),
                    _scores(manifest, "general"),
                ],
            )
            if is_active:
                self.list.setCurrentItem(item)
        self._enable()

    def _enable(self) -> None:
        self.use.setEnabled(self._chosen != self._models.active)
        self.back.setVisible(self._models.can_roll_back)
        for each in (self._export, self._remove):
            each.setEnabled(not self._models.is_built_in(self._chosen))

    def import_model(self) -> None:
        kinds = tr("Models") + " (*.zip *.whl *.pth *.safetensors)"
        chosen, _ = QFileDialog.getOpenFileName(self, tr("Import a model…"), self._settings.last_folder, kinds)
        if chosen:
            self._models.import_from(Path(chosen))

    def _export_chosen(self) -> None:
        if may_share(self) and (
            target := QFileDialog.getSaveFileName(
                self, tr("Export"), str(Path.home() / f"{self._chosen}.zip"), "*.zip"
            )[0]
        ):
            self._models.export_to(self._chosen, Path(target))

    def _remove_chosen(self) -> None:
        if ask(self, tr("Remove the model {name} from this PC?", name=self._chosen), tr("Remove"), tr("Cancel")) == 0:
            self._models.remove(self._chosen)
