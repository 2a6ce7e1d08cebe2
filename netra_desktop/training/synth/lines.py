"""Synthetic line crops with their text. The same seed always gives the same line."""

import random
from collections.abc import Sequence

import cv2
import numpy as np

from netra_desktop.document.images import Grey
from netra_desktop.imaging.warp import resized_to
from netra_desktop.khmer import script
from netra_desktop.recognition.contrast import level_line
from netra_desktop.training.synth import marks, records
from netra_desktop.training.synth.clutter import LineClutter, cell_rules
from netra_desktop.training.synth.damage import damage, starve, streak, vary
from netra_desktop.training.synth.fonts import BASELINE, LETTER_HEIGHT, ROW_HEIGHT, Font, FontSet
from netra_desktop.training.synth.letterforms import HEAVIEST_STROKE
from netra_desktop.training.synth.official import PEN
from netra_desktop.training.synth.pen import Hand
from netra_desktop.training.synth.strokes import build_of
from netra_desktop.training.synth.texts import LEADER, TextSource, writable
from netra_desktop.training.synth.typeset import MARGIN, LineTypesetter

REAL_LINE_HEIGHT = 2 * LETTER_HEIGHT + 8
LONGEST_CELL = 14
"""Characters. Shorter lines often stand between a table's rules."""


class LineMaker:
    def __init__(
        self, font_set: FontSet, texts: TextSource, seals: Sequence[Grey] = (), *, clean: bool = False
    ) -> None:
        self.font_set, self.texts, self._clean = font_set, texts, clean
        self._clutter = LineClutter(font_set, texts, seals)

    def make(self, seed: int) -> tuple[Grey, str]:
        """A printed line."""
        rng = random.Random(seed)
        draw = rng.random()
        if draw < 0.03 and not self._clean:
            return self._without_text(rng), ""
        if draw < 0.045:
            text = records.machine_readable_line(rng)
            return self.picture(
                rng, text, self.font_set.pick(rng, self.font_set.machine_readable or self.font_set.latin)
            ), text
        if draw < 0.06:
            return self._in_boxes(rng, None)
        text = self._drawable(self.texts.line(rng))
        return self.picture(rng, text), " ".join(text.split())

    def make_figures(self, seed: int) -> tuple[Grey, str]:
        """Digits and Latin letters, which a tight crop makes twice as large as Khmer ones. Half are undamaged."""
        rng = random.Random(seed)
        makers = (records.date, records.figure, records.cell, records.machine_readable_line, self.texts.latin)
        text = writable(self._drawable(rng.choices(makers, (4, 2, 2, 1.5, 3))[0](rng))) or "-"
        # Khmer fonts have Latin letters too, and documents use them.
        fonts = [font for font in rng.choice((self.font_set.khmer, self.font_set.latin)) if font.has(text[0])]
        font = self.font_set.pick(rng, fonts or self.font_set.khmer)
        if rng.random() < 0.5:
            return self.picture(rng, text, font), text
        row = self.typeset(rng, text, font)
        return 255 - _frame(rng, [row], cv2.boundingRect(row))[0], text

    def make_written(self, seed: int) -> tuple[Grey, str]:
        """A line that is handwritten, in whole or in part."""
        rng = random.Random(seed)
        if rng.random() < 0.015:
            return self._in_boxes(rng, Hand(rng, self.font_set))
        text, font = self._drawable(self.texts.written(rng)), self.font_set.pick(rng, self.font_set.khmer)
        printed, written = LineTypesetter(rng, self.font_set, font).fill_in(text)
        is_whole = not any(text.split(PEN)[::2])
        box = cv2.boundingRect(written if is_whole else printed | written)
        if is_whole:
            self._clutter.surround(rng, written, None, box)
            if rng.random() < 0.25:
                marks.ruling(rng, written)
            elif rng.random() < 0.2:
                above = -rng.randint(LETTER_HEIGHT, 2 * LETTER_HEIGHT)
                marks.rule(rng, printed, BASELINE + rng.choice((rng.randint(-4, 14), above)))
        else:
            if rng.random() < 0.25:
                # A box that is drawn round the type loses the ends of tall strokes.
                _, top, _, height = cv2.boundingRect(printed)
                top, bottom = min(top, BASELINE - 2 * LETTER_HEIGHT + 4), max(top + height, BASELINE + 14)
                box = box[0], top, box[2], bottom - top
            self._clutter.surround(rng, printed, font, box)
        ink, over = _frame(rng, [printed, written], box, loose=is_whole)
        if rng.random() < (0.1 if is_whole else 0.25):
            over = np.asarray(cv2.dilate(over, np.ones((2, 2), np.uint8)), np.uint8)
        over = np.asarray(cv2.convertScaleAbs(over, alpha=rng.uniform(0.85, 1.4)), np.uint8)
        if rng.random() < 0.08:
            over = np.asarray(255 * starve(rng, over.astype(np.float32) / np.float32(255)), np.uint8)
        if rng.random() < 0.08:
            marks.upright_rule(rng, over, rng.choice((0, over.shape[1])) + rng.randint(-LETTER_HEIGHT, LETTER_HEIGHT))
        self._clutter.cover(rng, over, 0.35 if is_whole else 0.6)
        # The date and number of a letter are where its seal goes.
        if not is_whole and rng.random() < 0.16:
            self._clutter.stamp(rng, over, "seal", rng.choice((1, 1, rng.uniform(0.3, 1))))
        return damage(rng, ink, over, written=True), " ".join(text.replace(PEN, "").split())

    def rework(self, rng: random.Random, crop: Grey) -> Grey:
        """A real line as another copy of it might be."""
        crop = vary(rng, crop)
        over = np.zeros((REAL_LINE_HEIGHT, REAL_LINE_HEIGHT * crop.shape[1] // len(crop) + 1), np.uint8)
        self._clutter.cover(rng, over, 1.3)
        # A crop follows whatever ink lies just past its line.
        for end in over[:, : LETTER_HEIGHT // 2], over[:, -LETTER_HEIGHT // 2 :]:
            if rng.random() < 0.06:
                marks.specks(rng, end, rng.randint(1, 3))
        if rng.random() < 0.2:
            return damage(rng, 255 - level_line(resized_to(crop, over.shape[::-1])), over, mildly=True)
        return np.asarray(cv2.multiply(crop, cv2.resize(255 - over, crop.shape[::-1]), scale=1 / 255), np.uint8)

    def picture(self, rng: random.Random, text: str, font: Font | None = None) -> Grey:
        """A damaged crop of `text`, framed as loosely and as crookedly as a detector might."""
        font = font or self._font_for(rng, text)
        row = self.typeset(rng, text, font)
        if self._clean:
            return 255 - _frame(rng, [row], cv2.boundingRect(row))[0]
        if rng.random() < 0.15 and build_of(font).stroke < HEAVIEST_STROKE:
            # A word processor makes bold type by printing a letter twice.
            row = np.asarray(cv2.dilate(row, np.ones((rng.randint(1, 2), rng.randint(2, 3)), np.uint8)), np.uint8)
        if len(text) > LONGEST_CELL and rng.random() < 0.012:
            marks.icon(rng, row, MARGIN - LETTER_HEIGHT)
        box, is_cell = cv2.boundingRect(row), rng.random() < (0.45 if len(text) <= LONGEST_CELL else 0.05)
        if len(text) > 2 and rng.random() < 0.07:
            row = streak(rng, row)
        rules = np.zeros_like(row)
        if is_cell:
            cell_rules(rng, rules, box)
        self._clutter.surround(rng, row, font, box)
        ink, *framed_rules = _frame(rng, [row, rules] if is_cell else [row], box)
        over = framed_rules[0] if is_cell else np.zeros_like(ink)
        # A few figures under a seal have no context to be read by.
        self._clutter.cover(rng, over, 0.4 if len(text) < 6 else 1)
        return damage(rng, ink, over)

    def typeset(self, rng: random.Random, text: str, font: Font) -> Grey:
        return LineTypesetter(rng, self.font_set, font).set(text)

    def _font_for(self, rng: random.Random, text: str) -> Font:
        in_latin = not any(map(script.is_khmer, text)) and rng.random() < 0.8
        return self.font_set.pick(rng, self.font_set.latin if in_latin else self.font_set.khmer)

    def _drawable(self, text: str) -> str:
        return (
            "".join(each for each in text if each in PEN + LEADER or each < "\x7f" or self.font_set.having(each)) or "-"
        )

    def _in_boxes(self, rng: random.Random, hand: Hand | None) -> tuple[Grey, str]:
        number = records.digits(rng, rng.randint(2, 12))
        name = records.latin_name(rng)[: rng.randint(3, 14)].strip()
        text = rng.choice((number, script.khmer_digits(number), name, name[0] + number))
        letters, boxes = LineTypesetter(rng, self.font_set, self._font_for(rng, text)).comb(text, hand)
        ink, over = _frame(rng, [letters, boxes], cv2.boundingRect(letters | boxes if rng.random() < 0.4 else letters))
        return 255 - (ink | over) if self._clean else damage(rng, ink, over), text

    def _without_text(self, rng: random.Random) -> Grey:
        ink = np.zeros((ROW_HEIGHT, rng.randint(2 * LETTER_HEIGHT, 14 * LETTER_HEIGHT)), np.uint8)
        kinds = "streaks", "ornament", "blocks", "scribble", "dots", "specks", "seal", "signature", "behind", "above"
        [kind] = rng.choices(kinds, (2, 3, 1, 1, 1, 1, 1, 1, 1.5, 1))
        if kind == "streaks":
            marks.streaks(rng, ink)
        elif kind == "ornament" and ink.shape[1] > 4 * LETTER_HEIGHT:
            marks.ornament(rng, ink)
        elif kind == "blocks":
            marks.blocks(rng, ink)
        elif kind == "scribble":
            marks.scribble(rng, ink)
        elif kind == "dots":
            marks.dots(rng, ink, 0, ink.shape[1], BASELINE - LETTER_HEIGHT // 2)
        elif kind in ("seal", "signature"):
            self._clutter.stamp(rng, ink, kind, 1)
        elif kind in ("behind", "above"):
            # Show-through, or only the feet of the line above.
            other = self._clutter.other_line(rng, self.font_set.pick(rng, self.font_set.khmer), ink.shape[1])
            grain = np.random.default_rng(rng.getrandbits(32)).random(ink.shape) < rng.uniform(0.2, 0.7)
            marks.lay(ink, *((other[:, ::-1] * grain, 0, 0) if kind == "behind" else (other, 0, -2 * LETTER_HEIGHT)))
        else:
            marks.specks(rng, ink, rng.randint(3, 80), rng.randint(1, 5))
        box = LETTER_HEIGHT // 2, BASELINE - 3 * LETTER_HEIGHT // 2, ink.shape[1] - LETTER_HEIGHT, 2 * LETTER_HEIGHT
        return damage(rng, *_frame(rng, [ink], box))


def _curved(rng: random.Random, layers: list[Grey], box: cv2.typing.Rect) -> tuple[list[Grey], cv2.typing.Rect]:
    """As on a page that does not lie flat."""
    left, top, width, height = box
    x, y = np.meshgrid(*(np.arange(side, dtype=np.float32) for side in layers[0].shape[::-1]))
    along = ((x[0] - left) / width - rng.choice((0, 0.5, 1))) ** 2
    sag = rng.uniform(-1, 1) * min(0.6 * LETTER_HEIGHT, width / 30) * (along / along.max() - 0.5)
    bent = [np.asarray(cv2.remap(layer, x, y - sag, cv2.INTER_LINEAR), np.uint8) for layer in layers]
    return bent, (left, top + round(sag.min()), width, height + round(np.ptp(sag)))


def _frame(rng: random.Random, layers: list[Grey], box: cv2.typing.Rect, *, loose: bool = False) -> list[Grey]:
    """Every layer, cut out in the same way. A `loose` frame may be a form's whole cell, or miss a long tail."""
    if box[2] > 6 * LETTER_HEIGHT and rng.random() < 0.07:
        layers, box = _curved(rng, layers, box)
    left, top, width, height = box
    right, bottom = left + width, top + height
    if rng.random() < 0.2:
        top, bottom = min(top, BASELINE - int(1.55 * LETTER_HEIGHT)), max(bottom, BASELINE + int(0.6 * LETTER_HEIGHT))
    elif height < LETTER_HEIGHT // 2 and rng.random() < 0.6:
        top, bottom = min(top, BASELINE - LETTER_HEIGHT), max(bottom, BASELINE)
    elif loose and rng.random() < 0.25:
        top, bottom = max(top, BASELINE - int(1.8 * LETTER_HEIGHT)), min(bottom, BASELINE + int(0.9 * LETTER_HEIGHT))
    slack = rng.choices((0.25, 0.55, 0.9), (8, 2, loose))[0] * LETTER_HEIGHT
    y0, y1 = top - rng.uniform(-1, slack), bottom + rng.uniform(-1, slack)
    x0, x1 = left - rng.uniform(1, 0.8 * LETTER_HEIGHT), right + rng.uniform(1, 0.8 * LETTER_HEIGHT)
    slant = rng.choices((rng.gauss(0, 0.03), rng.uniform(0.1, 0.3)), (10, not loose))[0] * (y1 - y0)
    wobble = [rng.uniform(0, 3) for _ in range(4)]
    x0, x1 = x0 - abs(slant) / 2, x1 + abs(slant) / 2
    corners = [
        (x0 - slant / 2, y0 - wobble[0]),
        (x1 - slant / 2, y0 - wobble[1]),
        (x1 + slant / 2, y1 + wobble[2]),
        (x0 + slant / 2, y1 + wobble[3]),
    ]
    size = max(8, round((x1 - x0) * rng.lognormvariate(-0.03, 0.12))), max(8, round(y1 - y0 + 3))
    target = [(0, 0), (size[0], 0), size, (0, size[1])]
    matrix = cv2.getPerspectiveTransform(np.array(corners, np.float32), np.array(target, np.float32))
    return [np.asarray(cv2.warpPerspective(layer, matrix, size), np.uint8) for layer in layers]
