"""The page in view, upright, with a box on each line. It draws the editor's page and holds none of its own."""

from enum import Enum, auto

from PySide6.QtCore import QMargins, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPen, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView

from netra_desktop.app.editor import Editor
from netra_desktop.app.language import tr
from netra_desktop.app.page_commands import PageCommands
from netra_desktop.app.repository import PageKey, Repository
from netra_desktop.app.review import Review
from netra_desktop.document.geometry import Box, Point, Quad, encloses, size_of
from netra_desktop.document.model import Line, Page, Region, RegionKind
from netra_desktop.ui.bridge import Pictures, listen
from netra_desktop.ui.canvas import painting
from netra_desktop.ui.canvas.dragging import Drag, cursor_for, sides_at
from netra_desktop.ui.look.theme import LIGHT, colours
from netra_desktop.ui.review.line_edit import LineEdit

MARGIN = 0.025
SIDE_BY_SIDE = 1.02
"""Where the text's page starts, in page widths."""


class Fit(Enum):
    WIDTH = auto()
    PAGE = auto()


class Canvas(QGraphicsView):
    line_clicked = Signal()
    drawing_ended = Signal()

    def __init__(
        self,
        repository: Repository,
        editor: Editor,
        review: Review,
        commands: PageCommands,
        pictures: Pictures,
        view: str,
    ) -> None:
        super().__init__()
        self.setAccessibleName(tr("Page"))
        self.setMouseTracking(True)
        self._repository, self._editor, self._review = repository, editor, review
        self._commands, self._pictures, self._view = commands, pictures, view
        self.setScene(QGraphicsScene(0, 0, 1000, 1000, self))
        self.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setAcceptDrops(False)
        self.image: QImage | None = None
        self._reduced: QImage | None = None
        self._sheet = Box(0, 0, 1, 1)
        self._placed: list[tuple[Line, Quad, Box]] = []
        self._corners: Quad | None = None
        self._regions: list[tuple[Region, Quad]] = []
        self.region: Region | None = None
        """The one that was last clicked in."""
        self._drag: Drag | None = None
        self._grab: QPointF | None = None
        self._fit: Fit | None = Fit.WIDTH
        self._revealed = ""
        self.is_drawing = False
        self.line_edit = LineEdit(editor, self.viewport())
        self.line_edit.hide()
        self.line_edit.escaped.connect(self.line_edit.hide)
        self.line_edit.stepped.connect(review.step)
        self.line_edit.accepted.connect(self._accept_in_place)
        listen(self, editor.page_turned, self._turned)
        listen(self, editor.changed, self.refresh)
        listen(self, pictures.arrived, self._picture_arrived)

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    def _turned(self) -> None:
        self.image = None
        self.line_edit.hide()
        # First, since fitting a page of another size moves the view.
        self._lay_out_page()
        self.verticalScrollBar().setValue(self.verticalScrollBar().minimum())

    def _picture(self) -> QImage | None:
        key, page = self._editor.key, self._editor.page
        return self._pictures.get(key, page.corners if page else None) if key else None

    def _picture_arrived(self) -> None:
        if self._picture() is not self.image:
            self.refresh()

    def _fetch_neighbours(self, key: PageKey) -> None:
        for near in (key._replace(number=key.number + step) for step in (1, -1)):
            if page := self._repository.page(near):
                self._pictures.get(near, page.corners, soon=False)

    def _place_lines(self, page: Page | None) -> None:
        """An edit moves one box at most, and a table may have a thousand, so the rest keep their places."""
        corners = page.corners if page else None
        known = {line.quad: (quad, box) for line, quad, box in self._placed} if corners == self._corners else {}
        self._corners, self._placed = corners, []
        if page:
            for line in page.stops:
                place = known.get(line.quad) or (page.sheet.upright(line.quad), page.sheet.box(line.quad))
                self._placed.append((line, *place))

    def _lay_out_page(self) -> None:
        page, image = self._editor.page, self._picture()
        if image is not self.image:
            self.image, self._reduced = image, None
            if image and self._editor.key:
                self._fetch_neighbours(self._editor.key)
        self._place_lines(page)
        self._regions = [(region, page.sheet.upright(region.quad)) for region in page.regions] if page else []
        self.region = self.region if page and self.region in page.regions else None
        if page or image:
            self._sheet = Box(0, 0, page.sheet.width, page.sheet.height) if page else Box(0, 0, *image.size().toTuple())  # type: ignore[union-attr]
        margin, pages = MARGIN * self._sheet.width, 1 + SIDE_BY_SIDE if self._view == "side_by_side" else 1
        self.setSceneRect(-margin, -margin, self._sheet.width * pages + 2 * margin, self._sheet.height + 2 * margin)
        self.fit(self._fit)

    def refresh(self) -> None:
        self._lay_out_page()
        box = self._selected_box()
        if box and self._editor.line_id != self._revealed and self._grab is None:
            self.ensureVisible(painting.rect_of(box), 10, 70)
        self._revealed = self._editor.line_id or ""
        self._place_line_edit()
        self.viewport().update()

    def show_as(self, view: str) -> None:
        """Shows the `image`, the text as an `overlay` on it, or the two `side_by_side`."""
        self._view = view
        self.refresh()

    def fit(self, fit: Fit | None) -> None:
        """Zooms to fit, and goes on doing so from page to page until the clerk zooms."""
        self._fit, room, scene = fit, self.viewport().size().shrunkBy(QMargins(2, 2, 2, 2)), self.sceneRect()
        if fit and not room.isEmpty():
            across, down = room.width() / scene.width(), room.height() / scene.height()
            self._set_zoom(min(across, down) if fit is Fit.PAGE else across)

    def zoom_by(self, factor: float) -> None:
        self._set_zoom(min(max(self.zoom * factor, 150 / self._sheet.width), 8))
        self._fit = None

    def _set_zoom(self, zoom: float) -> None:
        if abs(zoom / self.zoom - 1) > 1e-4:
            self.setTransform(QTransform.fromScale(zoom, zoom))
            self._reduced = None
            self._place_line_edit()

    def drawBackground(self, painter: QPainter, exposed: QRectF) -> None:  # type: ignore[override]
        painter.fillRect(exposed, QColor(colours().backdrop))
        if self._editor.key is None:
            return
        paper = painting.rect_of(self._sheet)
        painter.fillRect(paper, Qt.GlobalColor.white)
        if self._view == "side_by_side":
            painter.fillRect(paper.translated(SIDE_BY_SIDE * paper.width(), 0), Qt.GlobalColor.white)
        if self.image:
            # The painter's own filter skips pixels when it shrinks, and Khmer's marks would vanish.
            width = round(paper.width() * self.zoom * self.devicePixelRatioF())
            if self._reduced is None:
                self._reduced = (
                    self.image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
                    if width < self.image.width()
                    else self.image
                )
            painter.drawImage(paper, self._reduced)

    def drawForeground(self, painter: QPainter, exposed: QRectF) -> None:  # type: ignore[override]
        view, zoom = self._view, self.zoom
        shown = [each for each in self._placed if each[2].bottom > exposed.top() and each[2].top < exposed.bottom()]
        for line, quad, _ in shown if view == "overlay" else ():
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(255, 255, 255, 240 if line.text else 0))
            painter.drawPolygon(painting.polygon_of(quad))
        for region, quad in self._regions:
            painting.draw_region(painter, region.kind, painting.polygon_of(quad), zoom, selected=region == self.region)
        for line, quad, _ in shown:
            offset = SIDE_BY_SIDE * self._sheet.width if view == "side_by_side" else 0
            if view != "image" and line.text:
                painting.draw_text(painter, line.text, painting.polygon_of(quad).translated(offset, 0))
            selected = line.id == self._editor.line_id
            painting.draw_box(painter, line, painting.polygon_of(quad), zoom, selected=selected)
            if offset and selected:
                painting.draw_box(painter, line, painting.polygon_of(quad).translated(offset, 0), zoom, selected=True)
        if self._drag and self._drag.box:
            painter.setPen(QPen(QColor(LIGHT.accent), 2 / zoom, Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(painting.rect_of(self._drag.box))

    def _selected_box(self) -> Box | None:
        return next((box for line, _, box in self._placed if line.id == self._editor.line_id), None)

    def _point(self, event: QMouseEvent) -> Point:
        point = self.mapToScene(event.position().toPoint())
        return point.x(), point.y()

    def _line_at(self, point: Point) -> Line | None:
        x, y = point[0] % (SIDE_BY_SIDE * self._sheet.width), point[1]
        under = [
            (abs(y - box.centre[1]) + box.height, line) for line, quad, box in self._placed if encloses(quad, (x, y))
        ]
        return min(under, key=lambda each: each[0])[1] if under else None

    def _region_at(self, point: Point) -> Region | None:
        under = (
            region for region, quad in self._regions if region.kind is not RegionKind.CARD and encloses(quad, point)
        )
        return min(under, key=lambda region: size_of(region.quad), default=None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, box = self._point(event), self._selected_box()
        is_left = event.button() == Qt.MouseButton.LeftButton
        self.line_edit.hide()
        self.region = self._region_at(point)
        self.viewport().update()
        if is_left and self._editor.page and (self.is_drawing or event.modifiers() & Qt.KeyboardModifier.ShiftModifier):
            self._drag = Drag(point, Box(*point, *point), (False, False, True, True), is_new=True)
        elif is_left and box and (sides := sides_at(box, point, self.zoom)):
            self._drag = Drag(point, box, sides)
        else:
            self._grab = event.position() if event.button() != Qt.MouseButton.RightButton else None
            if line := self._line_at(point):
                self._editor.select(line.id)
                self.line_clicked.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point, box = self._point(event), self._selected_box()
        if self._drag:
            self._drag.move_to(point, self.zoom, self._sheet)
            self.viewport().update()
        elif self._grab is not None:
            moved, self._grab = self._grab - event.position(), event.position()
            for bar, step in ((self.horizontalScrollBar(), moved.x()), (self.verticalScrollBar(), moved.y())):
                bar.setValue(bar.value() + round(step))
        else:
            self.viewport().setCursor(
                Qt.CursorShape.CrossCursor if self.is_drawing else cursor_for(box and sides_at(box, point, self.zoom))
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, self._drag, self._grab = self._drag, None, None
        if drag and drag.result and drag.is_new:
            self._commands.draw_box(drag.result)
            self.drawing_ended.emit()
        elif drag and drag.result:
            self._commands.move_box(drag.result)
        if drag:
            self.line_clicked.emit()
        self.viewport().update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.edit_in_place()

    def edit_in_place(self) -> None:
        if self._editor.line:
            self.line_edit.show()
            self._place_line_edit()
            self.line_edit.setFocus()

    def _accept_in_place(self) -> None:
        self.line_edit.hide()
        self._review.accept()

    def _place_line_edit(self) -> None:
        """Puts it just under the line, so that the print stays in sight."""
        if (box := self._selected_box()) is None:
            self.line_edit.hide()
        elif self.line_edit.isVisible():
            area, room = self.mapFromScene(painting.rect_of(box)).boundingRect(), self.viewport().width()
            text_width = self.line_edit.fontMetrics().horizontalAdvance(self.line_edit.toPlainText()) + 80
            width = min(max(area.width(), text_width, 200), room - 8)
            self.line_edit.setGeometry(
                max(4, min(area.left(), room - width - 4)), area.bottom() + 2, width, 52 if text_width <= width else 84
            )

    def scrollContentsBy(self, across: int, down: int) -> None:
        super().scrollContentsBy(across, down)
        self._place_line_edit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            before = self.mapToScene(event.position().toPoint())
            self.zoom_by(1.0015 ** event.angleDelta().y())
            self.centerOn(
                self.mapToScene(self.viewport().rect().center()) + before - self.mapToScene(event.position().toPoint())
            )
        else:
            super().wheelEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._editor.key:
            self.fit(self._fit)
        # The review bar may have opened over the line.
        if (box := self._selected_box()) and event.size().height() < event.oldSize().height():
            self.ensureVisible(painting.rect_of(box), 0, 4)
