"""Whole synthetic pages, and phone photos of them."""

import random
from functools import cache

import cv2
import numpy as np

from netra_desktop.document.geometry import Box, as_quad
from netra_desktop.document.images import Rgb
from netra_desktop.document.sheet import homography
from netra_desktop.folders import bundled
from netra_desktop.training.synth.fonts import BASELINE, LETTER_HEIGHT, ROW_HEIGHT, Font

Colour = tuple[int, int, int]
BLACK, RED = (25, 25, 30), (215, 45, 55)


@cache
def bundled_font(name: str) -> Font:
    return Font(bundled("resources", "fonts", f"{name}-Regular.ttf").read_bytes())


class Paper:
    def __init__(self, width: int = 1240, height: int = 1754, colour: Colour = (255, 255, 255)) -> None:
        self.image: Rgb = np.full((height, width, 3), colour, np.uint8)
        self.lines: list[tuple[str, Box]] = []
        """The texts written so far, each with the box of its consonants."""

    def write(
        self,
        text: str,
        x: float,
        baseline: float,
        letter_height: float = 18,
        font: Font | None = None,
        *,
        centred: bool = False,
        colour: Colour = BLACK,
    ) -> Box:
        row = np.zeros((ROW_HEIGHT, 3 * LETTER_HEIGHT * (len(text) + 2)), np.uint8)
        pen = (font or bundled_font("KantumruyPro")).draw(text, row, LETTER_HEIGHT)
        scale = letter_height / LETTER_HEIGHT
        width = (pen - LETTER_HEIGHT) * scale
        left = x - width / 2 if centred else x
        ink = cv2.resize(row[:, : int(pen) + LETTER_HEIGHT], None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        self._stain(np.asarray(ink, np.uint8), round(left - letter_height), round(baseline - BASELINE * scale), colour)
        self.lines.append((text, Box(left, baseline - letter_height, left + width, baseline)))
        return self.lines[-1][1]

    def _stain(self, ink: Rgb, left: int, top: int, colour: Colour) -> None:
        """Inks multiply, so print shows through a seal."""
        ink = ink[max(-top, 0) :, max(-left, 0) :]
        target = self.image[max(top, 0) :, max(left, 0) :][: ink.shape[0], : ink.shape[1]]
        cover = ink[: target.shape[0], : target.shape[1], None] / 255
        target[:] = target * (1 - cover * (1 - np.divide(colour, 255)))

    def grid(self, xs: list[int], ys: list[int]) -> None:
        for x in xs:
            cv2.line(self.image, (x, ys[0]), (x, ys[-1]), BLACK, 2)
        for y in ys:
            cv2.line(self.image, (xs[0], y), (xs[-1], y), BLACK, 2)

    def seal(self, x: int, y: int, radius: int = 110, colour: Colour = RED) -> None:
        ink, centre = np.zeros((2 * radius + 9,) * 2, np.uint8), (radius + 4, radius + 4)
        for share, thickness in ((1, 5), (0.92, 2), (0.62, 2)):
            cv2.circle(ink, centre, round(radius * share), 255, thickness, cv2.LINE_AA)
        for angle in np.linspace(0, 2 * np.pi, 20, endpoint=False):
            star = np.add(centre, 0.77 * radius * np.array([np.cos(angle), np.sin(angle)])).astype(int)
            cv2.drawMarker(ink, star.tolist(), 255, cv2.MARKER_STAR, radius // 8, 2, cv2.LINE_AA)
        cv2.drawMarker(ink, centre, 255, cv2.MARKER_TRIANGLE_UP, round(0.6 * radius), 3, cv2.LINE_AA)
        self._stain(ink, x - centre[0], y - centre[1], colour)

    @property
    def text(self) -> str:
        return "\n".join(text for text, _ in self.lines)


def photograph(page: Rgb, seed: int = 0, blur: float = 0.7) -> Rgb:
    """The page on a desk, seen at a slant, in uneven light."""
    rng, (height, width) = random.Random(seed), page.shape[:2]
    size = round(1.35 * width), round(1.35 * height)
    outline = np.array(Box(0, 0, width, height).quad)
    corners = (
        outline + 0.175 * outline[2] + [[rng.uniform(-0.06, 0.06) * min(width, height) for _ in "xy"] for _ in outline]
    )
    desk = np.full((size[1], size[0], 3), [rng.randint(50, 130) for _ in "rgb"], np.uint8)
    cv2.warpPerspective(
        page, homography(as_quad(outline), as_quad(corners)), size, desk, borderMode=cv2.BORDER_TRANSPARENT
    )
    light = np.linspace(rng.uniform(0.6, 1), rng.uniform(0.6, 1), size[0], dtype=np.float32)[None, :, None]
    grain = 3 * np.random.default_rng(seed).standard_normal((size[1], size[0], 1), np.float32)
    return np.asarray((cv2.GaussianBlur(desk, (0, 0), blur) * light + grain).clip(0, 255), np.uint8)
