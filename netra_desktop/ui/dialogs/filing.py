"""Asks for a case and tags, or for a document to move pages to."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCompleter, QFormLayout, QLineEdit, QWidget

from netra_desktop.app.filing import Filing, tags_from
from netra_desktop.app.filters import cases_in, tags_in
from netra_desktop.app.language import tr
from netra_desktop.app.listing import Listing
from netra_desktop.app.thumbnails import Thumbnails
from netra_desktop.library.summary import TAG_SEPARATOR, Summary
from netra_desktop.ui.look.widgets import Dialog, label
from netra_desktop.ui.panes.documents import DocumentList

TAGS_OFFERED = 12


class CaseAndTags(Dialog):
    """It shows what all of the documents share, and changes only what the clerk changes."""

    def __init__(self, parent: QWidget, filing: Filing, chosen: Sequence[Summary], everything: list[Summary]) -> None:
        super().__init__(parent, tr("Case and tags…"), tr("Save"))
        self._filing, self._chosen, cases = filing, chosen, {each.case for each in chosen}
        self._case = chosen[0].case if len(cases) == 1 else ""
        self._tags = sorted(set(chosen[0].tags).intersection(*{each.tags for each in chosen}))
        self.case = QLineEdit(
            self._case, placeholderText="2024/12" if len(cases) == 1 else tr("Leave each in its case")
        )
        self.case.setCompleter(completer := QCompleter(cases_in(everything), self))
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        self.tags = QLineEdit(TAG_SEPARATOR.join(self._tags), placeholderText=tr("With commas between them"))
        form = QFormLayout()
        form.addRow(tr("Case"), self.case)
        form.addRow(tr("Tags"), self.tags)
        if in_use := tags_in(everything)[:TAGS_OFFERED]:
            form.addRow("", label(tr("In use: {tags}", tags=TAG_SEPARATOR.join(in_use)), "quiet", wrap=True))
        self.lay_out(label(tr("Documents: {count}", count=len(chosen))), form)
        self.setMinimumWidth(440)
        self.case.setFocus()

    def accept(self) -> None:
        tags, case = tags_from(self.tags.text()), self.case.text()
        removed = [each for each in self._tags if each not in tags]
        self._filing.refile(self._chosen, None if case == self._case else case, tags, removed)
        super().accept()


class ChooseDocument(Dialog):
    """The documents are those of the main list, with its filter."""

    def __init__(self, parent: QWidget, listing: Listing, thumbnails: Thumbnails, near: int) -> None:
        super().__init__(parent, tr("Move to another document…"), tr("Move pages"))
        self.documents = DocumentList(listing, thumbnails, tr("Documents"))
        self.documents.setSelectionMode(DocumentList.SelectionMode.SingleSelection)
        self.documents.setMinimumSize(360, 260)
        self.documents.activated.connect(self.accept)
        self.lay_out(label(tr("The pages go to the end of the document that you choose."), wrap=True), self.documents)
        if near in listing.documents:
            self.documents.selectRow(max(listing.documents.index(near) - 1, 0))
        self.documents.setFocus()
