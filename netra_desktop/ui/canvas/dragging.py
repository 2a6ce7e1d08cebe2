"""Drawing, moving and resizing a box with the mouse."""

from dataclasses import dataclass

from PySide6.QtCore import Qt

from netra_desktop.document.geometry import Box, Point

GRIP = 5
"""Screen pixels."""
Sides = tuple[bool, bool, bool, bool]
"""Which of left, top, right and bottom follow the mouse."""
WHOLE: Sides = (True, True, True, True)


def sides_at(box: Box, point: Point, zoom: float) -> Sides | None:
    grip, (x, y) = GRIP / zoom, point
    if not Box(box.left - grip, box.top - grip, box.right + grip, box.bottom + grip).holds(point):
        return None
    inward = min(grip, box.height / 4)
    sides = x < box.left + inward, y < box.top + inward, x > box.right - inward, y > box.bottom - inward
    return sides if any(sides) else WHOLE


def cursor_for(sides: Sides | None) -> Qt.CursorShape:
    if sides is None or sides == WHOLE:
        return Qt.CursorShape.SizeAllCursor if sides else Qt.CursorShape.ArrowCursor
    left, top, right, bottom = sides
    if (left or right) and (top or bottom):
        return Qt.CursorShape.SizeFDiagCursor if left == top else Qt.CursorShape.SizeBDiagCursor
    return Qt.CursorShape.SizeHorCursor if left or right else Qt.CursorShape.SizeVerCursor


@dataclass
class Drag:
    start: Point
    before: Box
    sides: Sides
    is_new: bool = False
    box: Box | None = None
    """None until the mouse has really moved."""

    def move_to(self, point: Point, zoom: float, limits: Box) -> None:
        across, down = point[0] - self.start[0], point[1] - self.start[1]
        if self.box is None and max(abs(across), abs(down)) * zoom < GRIP:
            return
        steps = zip(
            self.before, (across, down, across, down), self.sides, (limits.right, limits.bottom) * 2, strict=True
        )
        left, top, right, bottom = (min(max(side + step * follows, 0), limit) for side, step, follows, limit in steps)
        self.box = Box.around([(left, top), (right, bottom)])

    @property
    def result(self) -> Box | None:
        return self.box if self.box and min(self.box.width, self.box.height) >= 4 else None
