"""Whole generated sheets, put together from blocks."""

from collections.abc import Callable
from functools import partial

from netra_desktop.document.geometry import Box
from netra_desktop.training.pages import forms, prose
from netra_desktop.training.pages.clutter import PageClutter
from netra_desktop.training.pages.scene import Scene
from netra_desktop.training.pages.tables import table
from netra_desktop.training.pages.typesetting import PageTypesetter

Block = Callable[[PageTypesetter, Scene, Box], float]
NARROWEST_COLUMN = 13
"""A column's least width, in letter heights."""


class Composer:
    def __init__(self, setter: PageTypesetter, clutter: PageClutter) -> None:
        self._setter, self._clutter, self._rng = setter, clutter, setter.rng
        usual: dict[Block, float] = {
            prose.paragraph: 20,
            prose.heading: 14,
            prose.listing: 8,
            prose.running_head: 3,
            prose.page_number: 6,
            table: 15,
            forms.form_rows: 6,
            forms.handwritten_lines: 2,
            forms.comb_boxes: 1.5,
            forms.machine_readable_zone: 2.5,
            partial(forms.signature_block, clutter): 11,
            clutter.picture: 7,
            self._columns: 9,
            self._turned: 1.5,
            self._framed: 1.5,
        }
        # Each sheet has its own mix, so that some are all table and others all prose.
        self._blocks = {block: weight * self._rng.expovariate(1) ** 1.5 for block, weight in usual.items()}

    def _flow(self, scene: Scene, room: Box) -> float:
        rng, size, y = self._rng, self._setter.body.size, room.top
        while y < room.bottom:
            [block] = rng.choices(list(self._blocks), list(self._blocks.values()))
            y = block(self._setter, scene, room._replace(top=y))
            y += size * rng.choices((0.1, rng.uniform(0, 2), rng.uniform(2, 14)), (5, 5, 1))[0]
        return y

    def _columns(self, setter: PageTypesetter, scene: Scene, room: Box) -> float:
        rng, size = self._rng, setter.body.size
        count, gutter = (
            min(rng.choice((2, 2, 3)), int(room.width / size / NARROWEST_COLUMN)),
            rng.uniform(1.4, 6) * size,
        )
        if count < 2:
            return room.top
        step, bottom = (room.width + gutter) / count, min(room.bottom, room.top + rng.uniform(4, 35) * size)
        rooms = [
            Box(room.left + at * step, room.top, room.left + (at + 1) * step - gutter, bottom) for at in range(count)
        ]
        return max(
            self._flow(scene, each._replace(top=each.top + rng.choice((0, rng.uniform(0, 3 * size))))) for each in rooms
        )

    def _turned(self, setter: PageTypesetter, scene: Scene, room: Box) -> float:
        length = self._rng.uniform(18, 40) * setter.body.size
        part = Scene.blank(length, room.width)
        inner = Box(setter.body.size, 0, length - setter.body.size, room.width - 12 * setter.body.size)
        self._rng.choice((table, prose.paragraph))(setter, part, inner)
        part.lines = [line for line in part.lines if line.ends[0, 1] < room.width]
        scene.paste(part, (room.centre[0], room.top + length / 2), self._rng.choice((90, 90, -90)))
        return room.top + length

    def _framed(self, setter: PageTypesetter, scene: Scene, room: Box) -> float:
        inset = self._rng.uniform(0.4, 2) * setter.body.size
        block = self._rng.choice((prose.heading, prose.paragraph))
        bottom = block(setter, scene, Box(room.left + inset, room.top + inset, room.right - inset, room.bottom)) + inset
        scene.frame(room._replace(bottom=bottom), setter.body.colour, self._rng.randint(1, 4))
        return bottom

    def _cards(self, scene: Scene) -> None:
        rng, size = self._rng, self._rng.uniform(8.5, 15)
        y = rng.uniform(-50, 150)
        while y < scene.box.bottom - 200:
            x, tallest = rng.uniform(-50, 200), 0.0
            while x < scene.box.right - 250:
                card, turns = forms.card(self._clutter, self._setter, size), rng.choices(range(4), (12, 1, 3, 1))[0]
                width, height = card.box[2:][:: -1 if turns % 2 else 1]
                if rng.random() < 0.8:
                    scene.paste(card, (x + width / 2, y + height / 2), 90 * turns + rng.gauss(0, 2))
                x, tallest = x + width + rng.uniform(15, 120), max(tallest, height)
            y += tallest + rng.uniform(20, 160)

    def sheet(self, side: int) -> Scene:
        rng, setter, size = self._rng, self._setter, self._setter.body.size
        scene = Scene.blank(side, side)
        if rng.random() < 0.05:
            self._cards(scene)
            return scene
        left, right = (min(rng.uniform(0.5, 9) * size, side / 5) for _ in range(2))
        if left > 4 * size and rng.random() < 0.15:
            note = Scene.blank(side * rng.uniform(0.3, 0.8), 4 * size)
            make = partial(setter.printed, setter.texts.line(rng), setter.body)
            setter.put(note, setter.fitted(make, note.box.width - 2 * size, setter.body), setter.body, size, 2 * size)
            scene.paste(note, (left / 2 - size / 2, side / 2), rng.choice((90, -90)))
        bottom = side * rng.choices((0.97, rng.uniform(0.1, 0.9)), (4, 1))[0]
        self._flow(scene, Box(left, rng.uniform(0, 6) * size, side - right, bottom))
        return scene
