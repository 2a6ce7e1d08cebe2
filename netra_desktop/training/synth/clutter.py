"""What a line's crop holds besides the line."""

import random
from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np

from netra_desktop.document.images import Grey
from netra_desktop.training.synth import marks, seals
from netra_desktop.training.synth.damage import smooth_noise
from netra_desktop.training.synth.fonts import BASELINE, LETTER_HEIGHT, Font, FontSet
from netra_desktop.training.synth.pen import Hand
from netra_desktop.training.synth.texts import TextSource
from netra_desktop.training.synth.typeset import MARGIN, LineTypesetter

KEPT = 200
"""How many of each kind of mark are reused. One costs more than a line to draw, and a line shows only a slice."""


class LineClutter:
    def __init__(self, font_set: FontSet, texts: TextSource, real_seals: Sequence[Grey]) -> None:
        self._font_set, self._texts, self._real_seals = font_set, texts, real_seals
        self._mark, self._neighbour = cache(self._new_mark), cache(self._new_neighbour)

    def _new_mark(self, kind: str, seed: int) -> Grey:
        rng, font_set, texts = random.Random(seed), self._font_set, self._texts
        if kind == "seal" and self._real_seals and rng.random() < 0.6:
            return seals.turned(rng.choice(self._real_seals), rng.gauss(0, 25))
        if kind == "seal":
            return seals.seal(rng, font_set, texts)
        if kind == "signature":
            return seals.signature(rng)
        if kind == "stamp":
            return seals.turned(seals.boxed_stamp(rng, font_set, texts), rng.gauss(0, 12))
        size = rng.uniform(2.5, 6)
        large = cv2.resize(seals.stamp_text(rng, font_set, texts)[:, : 8 * LETTER_HEIGHT], None, fx=size, fy=size)
        return seals.turned(np.asarray(large, np.uint8), rng.uniform(20, 55))

    def _new_neighbour(self, font: Font | None, seed: int) -> Grey:
        rng = random.Random(seed)
        text = self._texts.prose(rng)
        return (
            LineTypesetter(rng, self._font_set, font).set(text)[:, MARGIN:-MARGIN]
            if font
            else Hand(rng, self._font_set).write(text)
        )

    def other_line(self, rng: random.Random, font: Font | None, width: int) -> Grey:
        """Handwritten if there is no `font`."""
        row = self._neighbour(font, rng.randrange(3 if font else KEPT))
        start = rng.randrange(row.shape[1])
        return np.tile(row, (1, (start + width) // row.shape[1] + 1))[:, start : start + width]

    def surround(self, rng: random.Random, ink: Grey, font: Font | None, box: cv2.typing.Rect) -> None:
        """Neighbours, underlines and lines that strike out, on a row whose own text is in `box`."""
        left, top, width, height = box
        for side in (-1, 1):
            if rng.random() < 0.28:
                pitch = side * int(rng.uniform(1.85, 3.0) * LETTER_HEIGHT)
                marks.lay(ink, self.other_line(rng, font, ink.shape[1]), 0, pitch)
        if rng.random() < 0.08:
            marks.rule(rng, ink, rng.choice((top - 3, top + height + 2, *(BASELINE + rng.randint(1, 12),) * 2)))
        if width > 3 * LETTER_HEIGHT and rng.random() < 0.02:
            start, end = sorted(rng.choice((edge, rng.randint(left, left + width))) for edge in (left, left + width))
            y = BASELINE - rng.randint(8, 16)
            for below in (0, 5)[: rng.choice((1, 1, 1, 2))]:
                cv2.line(
                    ink, (start, y + below), (end, y + below + rng.randint(-3, 3)), 255, rng.randint(1, 2), cv2.LINE_AA
                )

    def stamp(self, rng: random.Random, over: Grey, kind: str, strength: float) -> None:
        mark, size = self._mark(kind, rng.randrange(KEPT)), rng.uniform(0.8, 1.5)
        rows = int(len(over) / size) + 1
        top = rng.randint(-rows // 2, max(len(mark) - rows // 2, 0))
        piece = mark[max(top, 0) : max(top + rows, 2)]
        if min(piece.shape) > 1:
            sized = cv2.convertScaleAbs(cv2.resize(piece, None, fx=size, fy=size), alpha=strength)
            left = rng.randint(-3 * sized.shape[1] // 4, over.shape[1] - sized.shape[1] // 4)
            marks.lay(over, np.asarray(sized, np.uint8), left, round(max(-top, 0) * size))

    def cover(self, rng: random.Random, over: Grey, often: float = 1) -> None:
        """Seals, signatures, watermarks, show-through and dust, on a crop."""
        for kind, share in (("seal", 0.08), ("signature", 0.035), ("stamp", 0.015)):
            if rng.random() < share * often:
                self.stamp(rng, over, kind, rng.choice((1, 1, rng.uniform(0.15, 0.9))))
        if rng.random() < 0.025 * often:
            self.stamp(rng, over, rng.choice(("watermark", "watermark", "seal")), rng.uniform(0.1, 0.4))
        if rng.random() < 0.07 * often:
            behind = self.other_line(rng, rng.choice(self._font_set.khmer), over.shape[1])[:, ::-1]
            if rng.random() < 0.4:
                behind = behind * (smooth_noise(rng, behind.shape, rng.uniform(1.2, 2.5)) > rng.uniform(0.5, 1.6))
            else:
                behind = np.asarray(cv2.blur(behind, (3, 3)) * np.float32(rng.uniform(0.08, 0.33)), np.uint8)
            marks.lay(over, behind, 0, -rng.randint(0, 3 * LETTER_HEIGHT))
        if rng.random() < 0.12 * often:
            marks.specks(rng, over, rng.randint(1, 1 + over.shape[1] // 40))


def cell_rules(rng: random.Random, over: Grey, box: cv2.typing.Rect) -> None:
    """Rules that come near the text in `box`, touch it, or cut its first or last character."""
    left, top, width, height = box
    for edge, outward in ((left, -1), (left + width, 1)):
        if rng.random() < 0.45:
            marks.upright_rule(rng, over, edge + outward * rng.randint(-min(5, width // 4), 9))
    for edge, outward in ((top, -1), (top + height, 1)):
        if rng.random() < 0.35:
            marks.rule(rng, over, edge + outward * rng.randint(-min(3, height // 8), 6))
