"""The left pane: search, the documents, and the files that need help."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QStackedWidget, QTabWidget, QWidget

from netra_desktop.app.editor import Editor
from netra_desktop.app.language import tr
from netra_desktop.app.repository import PageKey, Repository
from netra_desktop.library.summary import Hit, Summary
from netra_desktop.ui.look.widgets import column, configured, row
from netra_desktop.ui.panes.documents import DocumentList, DocumentsModel

MOST_HITS = 100


class LibraryPane(QWidget):
    def __init__(self, repository: Repository, editor: Editor) -> None:
        super().__init__(minimumWidth=190)
        self._repository, self._editor, self.documents = repository, editor, DocumentsModel(repository)
        self.query = configured(
            QLineEdit(placeholderText=tr("Search the library"), clearButtonEnabled=True),
            accessibleName=tr("Search the library"),
        )
        self.everything, self.problems = (
            DocumentList(repository, editor, self.documents),
            DocumentList(repository, editor, self.documents, only_problems=True),
        )
        self.results = configured(
            QListWidget(), wordWrap=True, alternatingRowColors=True, accessibleName=tr("Search results")
        )
        self.results.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._hits: list[Hit] = []
        self.tabs, self._stack = QTabWidget(documentMode=False), QStackedWidget()
        self.tabs.addTab(self.everything, tr("Documents"))
        self.tabs.addTab(self.problems, "")
        self._stack.addWidget(self.tabs)
        self._stack.addWidget(self.results)
        self.setLayout(column(row(self.query, margin=8), self._stack, spacing=0))
        pause = QTimer(self, singleShot=True, interval=120)
        pause.timeout.connect(self.search)
        self.query.textChanged.connect(lambda: pause.start())
        self.query.returnPressed.connect(
            lambda: self.results.setCurrentRow((self.results.currentRow() + 1) % max(len(self._hits), 1))
        )
        self.results.currentRowChanged.connect(self._jump)
        problems = self.problems.model()
        for signal in (problems.rowsInserted, problems.rowsRemoved, problems.modelReset):
            signal.connect(self._count_problems)
        self._count_problems()

    @property
    def chosen(self) -> list[Summary]:
        """What is selected in the list in view, or else the open document. Never a hidden selection."""
        shown = self.problems if self.tabs.currentWidget() is self.problems else self.everything
        if self._stack.currentWidget() is self.tabs and (shown.chosen or shown is self.everything):
            return shown.chosen
        key = self._editor.key
        return [summary] if key and (summary := self._repository.summary(key.document)) else []

    def _count_problems(self) -> None:
        count = self.problems.model().rowCount()
        self.tabs.setTabText(1, tr("Problems ({count})", count=count))
        self.tabs.setTabVisible(1, count > 0)

    def search(self) -> None:
        query = self.query.text()
        self._stack.setCurrentWidget(self.results if query.strip() else self.tabs)
        self._hits = []
        self.results.clear()
        self._hits = self._repository.search(query, MOST_HITS)
        self.results.addItems(
            [f"{hit.text[:70]}\n" + tr("{name}, page {page}", name=hit.name, page=hit.page + 1) for hit in self._hits]
        )
        if len(self._hits) in (0, MOST_HITS):
            note = QListWidgetItem(
                tr("Only the newest are shown. Type more.") if self._hits else tr("Nothing found"), self.results
            )
            note.setFlags(Qt.ItemFlag.NoItemFlags)

    def _jump(self, row: int) -> None:
        if 0 <= row < len(self._hits) and self._repository.summary((hit := self._hits[row]).document):
            self._editor.go_to(PageKey(hit.document, hit.page), hit.line)
