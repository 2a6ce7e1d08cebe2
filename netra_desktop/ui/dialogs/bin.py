"""The bin: deleted documents and dropped pages."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from netra_desktop.app.bin import Bin
from netra_desktop.app.language import tr
from netra_desktop.app.listing import Listing
from netra_desktop.app.thumbnails import Thumbnails
from netra_desktop.ui.bridge import listen
from netra_desktop.ui.dialogs.report import Report
from netra_desktop.ui.look.widgets import ask, button, label
from netra_desktop.ui.panes.documents import DocumentList


class BinDialog(Report):
    def __init__(self, parent: QWidget, bin: Bin, listing: Listing, thumbnails: Thumbnails) -> None:
        super().__init__(parent, tr("Bin"), 560)
        self._listing, self._bin = listing, bin
        self.documents, self.count = DocumentList(listing, thumbnails, tr("Bin")), label(role="quiet", wrap=True)
        self.put_back = button(tr("Put back"), lambda: bin.put_back(self.documents.selected), primary=True)
        self.erase = button(tr("Erase…"), lambda: self._erase(self.documents.selected))
        self.empty = button(tr("Empty the bin…"), lambda: self._erase(listing.documents))
        self.lay_out([self.count, self.documents], [self.put_back, self.erase, self.empty])
        self.documents.selectionModel().selectionChanged.connect(self._show)
        listen(self, listing.changed, self._show)
        self._show()

    def _show(self) -> None:
        count = len(self._listing.documents)
        self.count.setText(tr("Documents: {count}. They stay on this PC until they are erased.", count=count))
        self.empty.setEnabled(count > 0)
        for each in (self.put_back, self.erase):
            each.setEnabled(self.documents.selectionModel().hasSelection())

    def _erase(self, documents: Sequence[int]) -> None:
        question = tr(
            "Erase these documents ({count}) with their text, corrections and history? This cannot be undone.",
            count=len(documents),
        )
        if ask(self, question, tr("Erase"), tr("Cancel")) == 0:
            self._bin.erase(list(documents))
