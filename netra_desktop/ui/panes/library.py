"""The left pane: search, the documents, and the files that need help."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QTabWidget, QWidget

from netra_desktop.app.editor import Editor
from netra_desktop.app.filters import Filter
from netra_desktop.app.language import tr
from netra_desktop.app.listing import Lists
from netra_desktop.app.repository import Repository
from netra_desktop.app.searching import Search
from netra_desktop.app.thumbnails import Thumbnails
from netra_desktop.library.summary import Summary
from netra_desktop.ui.bridge import listen
from netra_desktop.ui.look.widgets import ShortLabel, column, configured, row
from netra_desktop.ui.panes.documents import PROBLEM_HEIGHT, OpeningList
from netra_desktop.ui.panes.filters import FilterButton
from netra_desktop.ui.panes.search_results import SearchResults

TYPING_PAUSE_MS = 120


class LibraryPane(QWidget):
    def __init__(
        self, repository: Repository, editor: Editor, lists: Lists, search: Search, thumbnails: Thumbnails
    ) -> None:
        super().__init__(minimumWidth=190)
        self._repository, self._editor, self._lists, self._search = repository, editor, lists, search
        self.query = configured(
            QLineEdit(placeholderText=tr("Search the library"), clearButtonEnabled=True),
            accessibleName=tr("Search the library"),
        )
        self.filters, self.count = FilterButton(repository), ShortLabel(role="quiet")
        self.everything = OpeningList(lists.documents, thumbnails, editor, tr("Documents"))
        self.problems = OpeningList(lists.problems, thumbnails, editor, tr("Problem files"), PROBLEM_HEIGHT)
        self.results = SearchResults(repository, editor, search)
        self.tabs, self._stack = QTabWidget(tabBarAutoHide=True), QStackedWidget()
        self.tabs.addTab(self.everything, tr("Documents"))
        self._stack.addWidget(self.tabs)
        self._stack.addWidget(self.results)
        head = column(row(self.query, self.filters, spacing=2), self.count, margin=6, spacing=2)
        self.setLayout(column(head, self._stack, spacing=0))
        pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        pause.timeout.connect(lambda: search.look_for(self.query.text()))
        self.query.textChanged.connect(lambda: pause.start())
        self.query.returnPressed.connect(self.results.go_to_next)
        self.filters.changed.connect(self._refilter)
        listen(self, lists.problems.changed, self._count_problems)
        for event in (search.found, lists.documents.changed):
            listen(self, event, self._show)
        self._count_problems()
        # An earlier window, in another language, may have left a search or a filter behind.
        search.look_for("")
        self._refilter()

    @property
    def chosen(self) -> list[Summary]:
        """What is selected in the list in view, or else the open document. Never a hidden selection."""
        if self._stack.currentWidget() is self.results:
            chosen = self._lists.documents.summaries(dict.fromkeys(document for document, _ in self.results.selected))
        else:
            chosen = (self.problems if self.tabs.currentWidget() is self.problems else self.everything).chosen
        return chosen or self._lists.documents.summaries([self._editor.key.document] if self._editor.key else [])

    def _refilter(self) -> None:
        self._lists.documents.show(self.filters.filter, self.filters.chosen_order)

    def _count_problems(self) -> None:
        if count := len(self._lists.problems.documents):
            if self.tabs.count() == 1:
                self.tabs.addTab(self.problems, "")
            self.tabs.setTabText(1, tr("Problems ({count})", count=count))
        else:
            self.tabs.removeTab(1)

    def _show(self) -> None:
        documents, found = self._lists.documents.documents, self._search.pages
        listed = [each for each in documents if each in found] if found else []
        self.results.show_places([(document, page) for document in listed for page in found[document]])
        self._stack.setCurrentWidget(self.results if self._search.words else self.tabs)
        if not self._search.words:
            is_filtered = self.filters.filter != Filter()
            text = tr("Shown by the filter: {count}", count=len(documents))
            self.count.setText(text if is_filtered else tr("Documents: {count}", count=len(documents)))
        elif listed:
            self.count.setText(
                tr("Documents: {count}, pages: {pages}", count=len(listed), pages=len(self.results.rows.keys))
            )
        else:
            self.count.setText(tr("Nothing found"))
