"""Synthetic line crops with their text. The same seed always gives the same line."""

import random
import re

import cv2
import numpy as np

from netra_desktop.document.images import Grey
from netra_desktop.khmer import script
from netra_desktop.training.synth import marks, records
from netra_desktop.training.synth.damage import damage
from netra_desktop.training.synth.fonts import BASELINE, BODY, ROW_HEIGHT, Font, FontShelf
from netra_desktop.training.synth.texts import LEADER, TextSource

MARGIN = 2 * BODY
_LATIN_RUN = re.compile(r"[A-Za-z0-9][ -~]*[A-Za-z0-9]|[A-Za-z0-9]")


class LineMaker:
    def __init__(self, shelf: FontShelf, texts: TextSource, *, clean: bool = False) -> None:
        self.shelf, self.texts, self._clean = shelf, texts, clean

    def make(self, seed: int) -> tuple[Grey, str]:
        rng = random.Random(seed)
        chance = rng.random()
        if chance < 0.04 and not self._clean:
            return self._without_text(rng), ""
        if chance < 0.06:
            text = records.machine_readable_line(rng)
            return self.picture(rng, text, self.shelf.pick(rng, self.shelf.machine_readable or self.shelf.latin)), text
        text = self.texts.line(rng)
        return self.picture(rng, text), " ".join(text.split())

    def picture(self, rng: random.Random, text: str, font: Font | None = None) -> Grey:
        """A damaged crop of `text`, framed as loosely and as crookedly as a detector might."""
        if font is None:
            in_latin = not any(map(script.is_khmer, text)) and rng.random() < 0.8
            font = self.shelf.pick(rng, self.shelf.latin if in_latin else self.shelf.khmer)
        ink = self.typeset(rng, text, font)
        if not self._clean and rng.random() < 0.012:
            marks.icon(rng, ink, MARGIN - BODY)
        box = cv2.boundingRect(ink)
        if self._clean:
            return 255 - _frame(rng, ink, box)
        self._clutter(rng, ink, font, box)
        return damage(rng, _frame(rng, ink, box))

    def typeset(self, rng: random.Random, text: str, font: Font) -> Grey:
        row = np.zeros((ROW_HEIGHT, 2 * MARGIN + 3 * BODY * len(text) + 12 * BODY * text.count(LEADER)), np.uint8)
        tracking = rng.choices((0, rng.uniform(-1.2, 1.5), rng.uniform(1, 5)), (12, 6, 1))[0]
        space = max(tracking, 0) / BODY + rng.choices((rng.uniform(0.35, 0.8), rng.uniform(0.8, 2)), (6, 1))[0]
        latin = self.shelf.pick(rng, self.shelf.latin) if font.is_khmer and rng.random() < 0.7 else font
        pen = float(MARGIN)
        for phrase in re.split(f"({LEADER}|(?<= ))", text):
            if phrase == LEADER:
                end = pen + rng.uniform(3, 9) * BODY
                marks.dots(rng, row, int(pen) + 6, int(end))
                pen = end + 3
                continue
            face = self.shelf.pick(rng, self.shelf.khmer) if font.is_khmer and rng.random() < 0.04 else font
            for run, run_font in self._runs(rng, phrase, face, latin):
                pen = run_font.draw(run, row, pen, tracking, space)
        return row[:, : int(pen) + MARGIN].copy()

    def _runs(self, rng: random.Random, phrase: str, font: Font, latin: Font) -> list[tuple[str, Font]]:
        """Split `phrase` among fonts that have its glyphs, as a word processor would."""
        runs: list[tuple[str, Font]] = []
        for cluster in script.clusters(phrase):
            choices = [latin, font] if _LATIN_RUN.match(cluster) else [font, latin]
            able = [each for each in choices if cluster == " " or each.has(cluster)]
            if not able:
                spares = self.shelf.khmer if script.is_khmer(cluster[0]) else self.shelf.latin
                able = [rng.choice([each for each in spares if each.has(cluster)] or spares)]
            if runs and runs[-1][1] is able[0]:
                cluster = runs.pop()[0] + cluster
            runs.append((cluster, able[0]))
        return runs

    def _other_line(self, rng: random.Random, font: Font, width: int) -> Grey:
        row = self.typeset(rng, self.texts.prose(rng), font)[:, MARGIN:-MARGIN]
        return np.tile(row, (1, width // max(row.shape[1], 1) + 1))[:, :width]

    def _clutter(self, rng: random.Random, ink: Grey, font: Font, box: cv2.typing.Rect) -> None:
        left, top, width, height = box
        for side in (-1, 1):
            if rng.random() < 0.28:
                pitch = side * int(rng.uniform(2.1, 3.0) * BODY)
                np.maximum(ink, _shift(self._other_line(rng, font, ink.shape[1]), pitch), out=ink)
        if rng.random() < 0.07:
            behind = _shift(self._other_line(rng, font, ink.shape[1])[:, ::-1].copy(), rng.randint(-BODY, BODY))
            np.maximum(ink, (behind * rng.uniform(0.08, 0.3)).astype(np.uint8), out=ink)
        if rng.random() < 0.1:
            marks.rule(rng, ink, rng.choice((top - 3, top + height + 2, BASELINE + rng.randint(3, 12))))
        if rng.random() < 0.04:
            x = rng.choice((left - rng.randint(4, 12), left + width + rng.randint(4, 12)))
            ink[:, max(x, 0) : x + 2] = 255
        if rng.random() < 0.12:
            marks.specks(rng, ink, rng.randint(1, ink.shape[1] // 20))
        if rng.random() < 0.04:
            marks.seal(rng, ink, rng.randint(30, 170))
        if rng.random() < 0.015:
            marks.scribble(rng, ink)

    def _without_text(self, rng: random.Random) -> Grey:
        ink = np.zeros((ROW_HEIGHT, rng.randint(4 * BODY, 14 * BODY)), np.uint8)
        kind = rng.randrange(8)
        if kind < 2:
            marks.ornament(rng, ink)
        elif kind == 2:
            marks.blocks(rng, ink)
        elif kind == 3:
            marks.scribble(rng, ink)
        elif kind == 4:
            marks.dots(rng, ink, 0, ink.shape[1], BASELINE - BODY // 2)
        elif kind == 5:
            marks.specks(rng, ink, rng.randint(3, 80), rng.randint(1, 5))
        else:
            # Show-through, or only the feet of the line above.
            other = self._other_line(rng, self.shelf.pick(rng, self.shelf.khmer), ink.shape[1])
            grain = np.random.default_rng(rng.getrandbits(32)).random(ink.shape) < rng.uniform(0.2, 0.7)
            ink = other[:, ::-1] * grain if kind == 6 else _shift(other, -2 * BODY)
        return damage(rng, _frame(rng, ink, (BODY // 2, BASELINE - 3 * BODY // 2, ink.shape[1] - BODY, 2 * BODY)))


def _shift(ink: Grey, down: int) -> Grey:
    return np.asarray(cv2.warpAffine(ink, np.array([[1.0, 0, 0], [0, 1, down]]), ink.shape[::-1]), np.uint8)


def _frame(rng: random.Random, ink: Grey, box: cv2.typing.Rect) -> Grey:
    left, top, width, height = box
    right, bottom = left + width, top + height
    if rng.random() < 0.3:
        top, bottom = min(top, BASELINE - int(1.55 * BODY)), max(bottom, BASELINE + int(0.6 * BODY))
    slack = rng.choices((0.25, 0.55), (4, 1))[0] * BODY
    y0, y1 = top - rng.uniform(-1, slack), bottom + rng.uniform(-1, slack)
    x0, x1 = left - rng.uniform(1, 0.8 * BODY), right + rng.uniform(1, 0.8 * BODY)
    slant = rng.choices((rng.gauss(0, 0.03), rng.uniform(0.1, 0.3)), (10, 1))[0] * (y1 - y0)
    wobble = [rng.uniform(0, 3) for _ in range(4)]
    x0, x1 = x0 - abs(slant) / 2, x1 + abs(slant) / 2
    corners = [
        (x0 - slant / 2, y0 - wobble[0]),
        (x1 - slant / 2, y0 - wobble[1]),
        (x1 + slant / 2, y1 + wobble[2]),
        (x0 + slant / 2, y1 + wobble[3]),
    ]
    size = max(8, round((x1 - x0) * rng.lognormvariate(-0.02, 0.11))), max(8, round(y1 - y0 + 3))
    target = [(0, 0), (size[0], 0), size, (0, size[1])]
    matrix = cv2.getPerspectiveTransform(np.array(corners, np.float32), np.array(target, np.float32))
    return np.asarray(cv2.warpPerspective(ink, matrix, size), np.uint8)
