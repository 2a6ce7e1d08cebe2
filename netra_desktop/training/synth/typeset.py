"""Sets a line's text as ink coverage, in type and by hand."""

import random
import re

import cv2
import numpy as np

from netra_desktop.document.images import Grey
from netra_desktop.khmer import script
from netra_desktop.models.alphabet import RAISED_DIGITS, TICK_BOXES
from netra_desktop.training.synth import marks
from netra_desktop.training.synth.fonts import BASELINE, LETTER_HEIGHT, ROW_HEIGHT, Font, FontSet
from netra_desktop.training.synth.official import PEN
from netra_desktop.training.synth.pen import Hand
from netra_desktop.training.synth.texts import LEADER

MARGIN = 2 * LETTER_HEIGHT
_PHRASE = re.compile(f"([{LEADER}{TICK_BOXES}]|[{RAISED_DIGITS}]+|(?<= ))")
# The dash after an article's or an item's number is often typed as a low line.
_NUMBERS_DASH = re.compile(r"(?<=\.)-|(?<=^[ក-អ០-៩])-")
_AFTER_POINT = re.compile(r"(?<=\d[.,])(?=\d)")
_LOWERED = str.maketrans(RAISED_DIGITS, "0123456789")
# Shapes that are read as one symbol.
_SHAPES = {"-": "---–—", "'": "'’", "•": "•••●▪■◆❖➢►➤"}


def _blank_row(text: str) -> Grey:
    return np.zeros(
        (ROW_HEIGHT, 2 * MARGIN + 3 * LETTER_HEIGHT * len(text) + 12 * LETTER_HEIGHT * text.count(LEADER)), np.uint8
    )


def _scaled(ink: Grey, across: float, down: float) -> Grey:
    size = max(1, round(ink.shape[1] * across)), round(len(ink) * down)
    return np.asarray(cv2.resize(ink, size, interpolation=cv2.INTER_AREA if down < 0.8 else cv2.INTER_LINEAR), np.uint8)


class LineTypesetter:
    """One line's fonts and spacing."""

    def __init__(self, rng: random.Random, font_set: FontSet, font: Font) -> None:
        self._rng, self._font_set, self._font = rng, font_set, font
        self._tracking = rng.choices((0, rng.uniform(-1.5, 1.5), rng.uniform(1, 5)), (12, 6, 1))[0]
        space = rng.choices((rng.uniform(0.3, 0.8), rng.uniform(0.8, 2)), (6, 1))[0]
        self._space = max(self._tracking, 0) / LETTER_HEIGHT + space
        # Some fonts tuck a point under the digit after it.
        self._kerning = rng.choice((0, 0, rng.uniform(1, 4)))
        self._latin = font_set.pick(rng, font_set.latin) if font.is_khmer and rng.random() < 0.7 else font

    def set(self, text: str) -> Grey:
        row = _blank_row(text)
        return row[:, : int(self._draw(text, row, MARGIN)) + MARGIN].copy()

    def fill_in(self, text: str) -> tuple[Grey, Grey]:
        """The type, and the handwriting that stands between PEN marks."""
        rng, hand, parts = self._rng, Hand(self._rng, self._font_set), text.split(PEN)
        printed = _blank_row(2 * text + LEADER * len(parts))
        written, pen = np.zeros_like(printed), float(MARGIN)
        has_type = any(parts[::2])
        dotted = rng.random() < (0.35 if has_type else 0.2)
        size = rng.uniform(0.85, 1.6) if has_type else 1
        for index, part in enumerate(parts):
            if index % 2 == 0:
                pen = self._draw(part, printed, pen) if part else pen
                continue
            ink = hand.write(part)
            _, top, _, height = cv2.boundingRect(ink)
            fit = min(
                size, (BASELINE - 8) / max(BASELINE - top, 1), 2 * LETTER_HEIGHT / max(top + height - BASELINE + 8, 1)
            )
            ink = _scaled(ink, fit * rng.uniform(0.8, 1), fit) if has_type else ink
            before, after = (
                rng.uniform(0, rng.choice((0.5, 2.5)) * LETTER_HEIGHT) if spaced else rng.uniform(-6, 6)
                for spaced in (parts[index - 1].endswith(" "), parts[index + 1].startswith(" "))
            )
            rise = round(rng.gauss(2, 4)) if has_type or dotted else 0
            marks.lay(written, ink, round(pen + before), BASELINE - round(BASELINE * len(ink) / ROW_HEIGHT) - rise)
            end = pen + before + ink.shape[1] + after
            if dotted:
                marks.dots(rng, printed, *((int(pen), int(end)) if has_type else (0, int(end) + MARGIN)))
            pen = end
        return printed[:, : int(pen) + MARGIN].copy(), written[:, : int(pen) + MARGIN].copy()

    def comb(self, text: str, hand: Hand | None = None) -> tuple[Grey, Grey]:
        """One character to a box: the characters, and the boxes."""
        rng, clusters = self._rng, script.clusters(text)
        pitch, apart = round(rng.uniform(1.35, 2.3) * LETTER_HEIGHT), rng.choice((0, 0, rng.randint(3, 8)))
        letters = np.zeros((ROW_HEIGHT, 2 * MARGIN + (pitch + apart) * len(clusters)), np.uint8)
        boxes, thickness = np.zeros_like(letters), rng.randint(1, 2)
        top, bottom = (
            BASELINE - round(rng.uniform(1.3, 1.8) * LETTER_HEIGHT),
            BASELINE + round(rng.uniform(0.2, 0.7) * LETTER_HEIGHT),
        )
        is_open = rng.random() < 0.2
        for index in range(-(rng.random() < 0.3), len(clusters) + (rng.random() < 0.5)):
            left = MARGIN + index * (pitch + apart)
            corners = np.array([(left, top), (left, bottom), (left + pitch, bottom), (left + pitch, top)], np.int32)
            cv2.polylines(
                boxes, [corners.clip((0, BASELINE - 8 if is_open else 0))], not is_open, 255, thickness, cv2.LINE_AA
            )
            if 0 <= index < len(clusters):
                ink = hand.write(clusters[index]) if hand else self.set(clusters[index])
                marks.lay(letters, ink, left + (pitch - ink.shape[1]) // 2 + rng.randint(-2, 2), 0)
        return letters, boxes

    def _draw(self, text: str, row: Grey, pen: float) -> float:
        rng, font = self._rng, self._font
        text = _NUMBERS_DASH.sub("_", text) if rng.random() < 0.35 else text
        for phrase in filter(None, _PHRASE.split(text)):
            if phrase == LEADER:
                end = pen + rng.uniform(3, 9) * LETTER_HEIGHT
                marks.dots(rng, row, int(pen) + 6, int(end))
                pen = end + 3
            elif phrase in TICK_BOXES:
                pen = marks.tick_box(rng, row, int(pen) + 3, phrase) + 3
            elif phrase[0] in RAISED_DIGITS:
                pen = self._raise(phrase.translate(_LOWERED), row, pen)
            else:
                face = self._font_set.pick(rng, self._font_set.khmer) if font.is_khmer and rng.random() < 0.04 else font
                for run, run_font in self._runs(phrase, face):
                    for at, piece in enumerate(_AFTER_POINT.split(run) if self._kerning else [run]):
                        pen = run_font.draw(piece, row, pen - self._kerning if at else pen, self._tracking, self._space)
        return pen

    def _raise(self, digits: str, row: Grey, pen: float) -> float:
        rng = self._rng
        digits = script.khmer_digits(digits) if self._font.is_khmer and rng.random() < 0.2 else digits
        size, rise = rng.uniform(0.52, 0.72), rng.uniform(0.42, 0.75) * LETTER_HEIGHT
        ink = _scaled(self.set(digits)[:, MARGIN - 2 : 2 - MARGIN], size, size)
        marks.lay(row, ink, round(pen), round(BASELINE * (1 - size) - rise))
        return pen + int(ink.shape[1])

    def _runs(self, phrase: str, font: Font) -> list[tuple[str, Font]]:
        """Split `phrase` among fonts that have its glyphs, as a word processor would."""
        rng, font_set = self._rng, self._font_set
        runs: list[tuple[str, Font]] = []
        for cluster in script.clusters(phrase):
            if cluster in _SHAPES and font_set.having(shape := rng.choice(_SHAPES[cluster])):
                cluster = shape
            is_latin = not script.is_khmer(cluster[0]) and (cluster.isalnum() or not cluster.isascii())
            first, second = (self._latin, font) if is_latin else (font, self._latin)
            if cluster == " " or first.has(cluster):
                able = first
            else:
                able = second if second.has(cluster) else rng.choice(font_set.having(cluster) or [font])
            if runs and runs[-1][1] is able:
                cluster = runs.pop()[0] + cluster
            runs.append((cluster, able))
        return runs
