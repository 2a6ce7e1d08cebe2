"""What lies on a page and is not its text."""

import random
from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from netra_desktop.detection import channels
from netra_desktop.document.geometry import Box, Point
from netra_desktop.document.images import Grey
from netra_desktop.imaging.warp import resized, resized_to, to_grey, to_rgb
from netra_desktop.training.pages import edges
from netra_desktop.training.pages.scene import Colour, Scene, ellipse_in
from netra_desktop.training.pages.typesetting import PageTypesetter
from netra_desktop.training.synth import marks, seals
from netra_desktop.training.synth.damage import smooth_noise
from netra_desktop.training.synth.fonts import LETTER_HEIGHT, ROW_HEIGHT
from netra_desktop.training.synth.seals import turned

SEALS_KEPT = 40
"""A seal is slow to draw, so each is used several times."""


def _anywhere(rng: random.Random, scene: Scene) -> Point:
    return rng.uniform(0, scene.box.right), rng.uniform(0, scene.box.bottom)


def _hull(ink: Grey, corner: Point) -> list[list[float]]:
    points = cv2.findNonZero(np.asarray(ink > ink.max() // 2, np.uint8))
    return [] if points is None else list((cv2.convexHull(points).reshape(-1, 2) + corner).tolist())


def _lay(scene: Scene, ink: Grey, centre: Point, colour: Colour, channel: int | None) -> None:
    corner = centre[0] - ink.shape[1] / 2, centre[1] - ink.shape[0] / 2
    scene.stain(ink, *corner, colour)
    if channel is not None and (outline := _hull(ink, corner)):
        scene.mark(channel, outline)


def _stamp_colour(rng: random.Random) -> Colour:
    grey = rng.choice((rng.randint(0, 50), rng.randint(0, 170)))
    inks = (grey, grey, grey), (215, 45, 60), (235, 110, 130), (40, 60, 170), (110, 70, 170)
    return rng.choices(inks, (12, 3, 1, 2, 1))[0]


class PageClutter:
    def __init__(self, cutouts: Mapping[str, Sequence[Grey]]) -> None:
        """`cutouts` are real seals, signatures, pictures and dirt, as coverage at the scale of LETTER_HEIGHT."""
        self._cutouts = cutouts
        self._seals: list[Grey] = []

    def _real(self, rng: random.Random, kind: str, share: float) -> Grey | None:
        return rng.choice(self._cutouts[kind]) if self._cutouts.get(kind) and rng.random() < share else None

    def seal(self, setter: PageTypesetter, scene: Scene, centre: Point) -> None:
        rng, colour = setter.rng, _stamp_colour(setter.rng)
        scale = setter.body.size / LETTER_HEIGHT * rng.uniform(0.75, 1.25)
        if rng.random() < 0.12:
            # A level black one could not be told from a framed heading.
            angle = rng.choice((-1, 1)) * rng.uniform(4 if colour[0] == colour[2] else 1, 25)
            stamp = turned(resized(seals.boxed_stamp(rng, setter.font_set, setter.texts), scale), angle)
            return _lay(scene, stamp, centre, colour, channels.SEAL)
        if (real := self._real(rng, "seal", 0.25)) is not None:
            return _lay(scene, turned(resized(real, scale), rng.gauss(0, 15)), centre, colour, channels.SEAL)
        if not self._seals or rng.random() < 0.25:
            self._seals = [*self._seals[-SEALS_KEPT:], seals.seal(rng, setter.font_set, setter.texts)]
        ink = resized(rng.choice(self._seals), scale)
        _lay(scene, ink, centre, colour, None)
        (x, y), radius = centre, len(ink) / 2
        return scene.mark(channels.SEAL, ellipse_in(Box(x - radius, y - radius, x + radius, y + radius)))

    def signature(self, setter: PageTypesetter, scene: Scene, centre: Point, scale: float = 1) -> None:
        rng = setter.rng
        real = self._real(rng, "signature", 0.45)
        ink = resized(seals.signature(rng), scale) if real is None else turned(real, rng.gauss(0, 10))
        ink = resized(ink, setter.body.size / LETTER_HEIGHT * rng.uniform(0.7, 1.4))
        _lay(scene, ink, centre, setter.pen, channels.SIGNATURE)

    def photo(self, rng: random.Random, scene: Scene, box: Box) -> None:
        size = max(8, round(box.width)), max(8, round(box.height))
        shades = sum(rng.uniform(0, 45) * smooth_noise(rng, size[::-1], grain) for grain in (size[0] / 3, 12, 3))
        grey = np.full(size[::-1], rng.uniform(60, 190))
        picture = to_rgb(np.clip(grey + shades if rng.random() < 0.8 else grey, 0, 255).astype(np.uint8))
        if rng.random() < 0.6:
            skin = tuple(rng.randint(30, 220) for _ in "rgb")
            cv2.ellipse(picture, (size[0] // 2, size[1]), (size[0] // 2, size[1] // 3), 0, 0, 360, (40, 40, 60), -1)
            cv2.ellipse(picture, (size[0] // 2, 2 * size[1] // 5), (size[0] // 4, size[1] // 4), 0, 0, 360, skin, -1)
        scene.multiply(picture, box.left, box.top)
        scene.mark(channels.PICTURE, box.quad)

    def picture(self, setter: PageTypesetter, scene: Scene, room: Box) -> float:
        """An emblem, ornament, code or photo, set from the top of its room. Returns where it ends."""
        rng, size = setter.rng, setter.body.size
        ink, kind = self._real(rng, "picture", 0.45), rng.randrange(7)
        if ink is None and kind == 0:
            box = Box(
                room.left, room.top, room.left + rng.uniform(0.3, 1) * room.width, room.top + rng.uniform(6, 20) * size
            )
            self.photo(rng, scene, box)
            return box.bottom
        if ink is None and kind == 1:
            modules = np.random.default_rng(rng.getrandbits(32)).random((rng.choice((1, 25, 33)), 33)) < 0.5
            finder = abs(np.indices((8, 8)) - 3).max(0)
            for corner in (modules, modules[::-1], modules[:, ::-1]) if len(modules) > 1 else ():
                corner[:8, :8] = (finder < 2) | (finder == 3)
            side = rng.randint(4, 11) * LETTER_HEIGHT
            size_there = (side, side if len(modules) > 1 else side // 3)
            ink = np.asarray(cv2.resize(255 * modules.astype(np.uint8), size_there, interpolation=cv2.INTER_NEAREST))
        elif ink is None and kind < 4:
            ink = resized(seals.coat_of_arms(rng), rng.uniform(0.5, 1.6))
        elif ink is None:
            ink = np.zeros((ROW_HEIGHT, rng.randint(4, 14) * LETTER_HEIGHT), np.uint8)
            marks.ornament(rng, ink)
            ink = ink[2 * LETTER_HEIGHT : -3 * LETTER_HEIGHT // 2]
        ink = resized(ink, min(size / LETTER_HEIGHT * rng.uniform(0.75, 1.3), room.width / ink.shape[1]))
        colour = setter.bright_colour() if rng.random() < 0.2 else setter.body.colour
        _lay(scene, ink, (room.centre[0], room.top + len(ink) / 2), colour, channels.PICTURE)
        return room.top + len(ink)

    def security_pattern(self, rng: random.Random, scene: Scene) -> None:
        height, width = scene.image.shape[:2]
        ink, xs = np.zeros((height, width), np.uint8), np.arange(0, width + 6, 6)
        wave = rng.uniform(3, 40) * np.sin(xs / rng.uniform(10, 70))
        curves = [np.stack([xs, y + sign * wave], 1) for y in range(0, height, rng.randint(7, 30)) for sign in (1, -1)]
        cv2.polylines(ink, [curve.astype(np.int32) for curve in curves], False, 255, 1)
        red, green, blue = (rng.randint(170, 245) for _ in "rgb")
        scene.stain(ink, 0, 0, (red, green, blue))

    def _watermark(self, setter: PageTypesetter, scene: Scene) -> None:
        rng = setter.rng
        if rng.random() < 0.3:
            ink = resized(seals.coat_of_arms(rng), rng.uniform(2, 4))
        else:
            text = seals.stamp_text(rng, setter.font_set, setter.texts)
            ink = turned(resized(text, rng.uniform(500, 1100) / max(text.shape[1], 220)), rng.uniform(20, 55))
        pale = rng.randint(130, 235)
        _lay(scene, ink, _anywhere(rng, scene), rng.choice(((pale,) * 3, (245, pale, pale), (pale, pale, 245))), None)

    def _show_through(self, rng: random.Random, scene: Scene, behind: Grey) -> None:
        ink = np.asarray(cv2.blur(behind, (rng.randint(1, 4),) * 2), np.uint8)
        if rng.random() < 0.4:
            # A copier keeps only grains of it.
            coarse = resized_to(
                np.asarray(255 * (smooth_noise(rng, (40, 40), 4) / 4).clip(0, 0.45), np.uint8), ink.shape[::-1]
            )
            grains = np.random.default_rng(rng.getrandbits(32)).integers(0, 256, ink.shape, np.uint8)
            ink, pale = ink * (grains < coarse), rng.randint(0, 120)
        else:
            pale = rng.randint(175, 245)
        scene.stain(ink, rng.uniform(-40, 40), rng.uniform(-60, 60), (pale,) * 3)

    def _dirt(self, setter: PageTypesetter, scene: Scene) -> None:
        rng, size = setter.rng, setter.body.size
        x, y = _anywhere(rng, scene)
        if (ink := self._real(rng, "dirt", 0.7)) is None:
            ink = np.zeros((rng.randint(1, 12) * LETTER_HEIGHT, rng.randint(1, 3) * LETTER_HEIGHT), np.uint8)
            marks.specks(rng, ink, rng.randint(2, 60), rng.randint(1, 6))
        if ink.mean() > 12:
            x = rng.choice((rng.uniform(0, 3 * size), scene.box.right - rng.uniform(0, 3 * size)))
        ink = resized(ink[:: rng.choice((1, -1))], size / LETTER_HEIGHT * rng.uniform(0.6, 1.4))
        _lay(scene, ink, (x, y), setter.body.colour, None)

    def scatter(self, setter: PageTypesetter, scene: Scene, seal_probability: float) -> None:
        """Everything that comes after the printing, anywhere on the sheet."""
        rng = setter.rng
        behind = 255 - to_grey(scene.image)[:, ::-1] if rng.random() < 0.25 else None
        while rng.random() < seal_probability:
            self.seal(setter, scene, _anywhere(rng, scene))
        while rng.random() < 0.35:
            self.signature(setter, scene, _anywhere(rng, scene), rng.uniform(0.35, 1))
        while rng.random() < 0.65:
            self._dirt(setter, scene)
        for draw, probability in (
            (edges.streak, 0.3),
            (edges.streak, 0.1),
            (edges.border, 0.06),
            (edges.gutter_shadow, 0.06),
        ):
            if rng.random() < probability:
                draw(rng, scene)
        if rng.random() < 0.1:
            self._watermark(setter, scene)
        if rng.random() < 0.06:
            self.security_pattern(rng, scene)
        if behind is not None:
            self._show_through(rng, scene, np.maximum(behind, 60) - np.uint8(60))
        for _ in range(rng.choice((0, 20, 200))):
            centre = np.array(_anywhere(rng, scene), int).tolist()
            axes = rng.choices((0, 1, 2, 3), (6, 6, 2, 1), k=2)
            cv2.ellipse(scene.image, centre, axes, rng.randrange(180), 0, 360, setter.body.colour, -1)
