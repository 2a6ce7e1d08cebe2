"""The open document's chapters and articles, for jumping about a long law."""

from PySide6.QtGui import QColor, QHideEvent, QShowEvent
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from netra_desktop.app.editor import Editor
from netra_desktop.app.language import tr
from netra_desktop.app.outline import Outline
from netra_desktop.structure.outline import depths_of
from netra_desktop.ui.bridge import listen
from netra_desktop.ui.look.theme import colours, text_font
from netra_desktop.ui.look.widgets import column, configured, label


class OutlinePane(QWidget):
    def __init__(self, outline: Outline, editor: Editor) -> None:
        super().__init__()
        self._outline, self._items = outline, list[QTreeWidgetItem]()
        self.tree = configured(
            QTreeWidget(),
            headerHidden=True,
            indentation=14,
            uniformRowHeights=True,
            font=text_font(10),
            accessibleName=tr("Outline"),
        )
        self.empty = configured(
            label(tr("No chapters, articles or headings were found."), "quiet", wrap=True), margin=10
        )
        self.setLayout(column(self.empty, self.tree, spacing=0))
        for signal in (self.tree.itemClicked, self.tree.itemActivated):
            signal.connect(lambda item: outline.go_to(outline.headings[self._items.index(item)]))
        listen(self, outline.changed, self._fill)
        listen(self, editor.changed, self._follow)
        self._fill()

    def _fill(self) -> None:
        headings, scrolled = self._outline.headings, self.tree.verticalScrollBar().value()
        self.tree.clear()
        parents, self._items = [self.tree.invisibleRootItem()], []
        for heading, depth in zip(headings, depths_of(headings), strict=True):
            item = QTreeWidgetItem(parents[depth], [heading.text])
            if heading.is_doubtful:
                item.setText(0, f"{heading.text}  ({heading.number}?)")
                item.setBackground(0, QColor(colours().doubt_wash))
            parents[depth + 1 :] = [item]
            self._items.append(item)
        self.tree.expandAll()
        self.tree.verticalScrollBar().setValue(scrolled)
        self.empty.setVisible(not headings)
        self._follow()

    def _follow(self) -> None:
        if self.isVisible() and (current := self._outline.current) is not None:
            self.tree.setCurrentItem(self._items[current])

    def showEvent(self, event: QShowEvent) -> None:
        self._outline.set_wanted(True)
        self._follow()

    def hideEvent(self, event: QHideEvent) -> None:
        self._outline.set_wanted(False)
