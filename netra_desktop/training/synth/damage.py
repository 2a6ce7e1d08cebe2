"""What printers, photocopiers, scanners and phone cameras do to a line."""

import random
from functools import cache

import cv2
import numpy as np

from netra_desktop.document.images import Floats, Grey
from netra_desktop.imaging.levels import levels_at


@cache
def _white_noise() -> Floats:
    """Made once, since drawing it afresh would be a fifth of a line's cost."""
    return np.random.default_rng(0).standard_normal(1 << 20, np.float32)


def smooth_noise(rng: random.Random, shape: tuple[int, ...], grain: float) -> Floats:
    """Of about unit strength, with features `grain` pixels across."""
    rows, columns, white = int(shape[0] / grain) + 2, int(shape[1] / grain) + 2, _white_noise()
    start = rng.randrange(max(len(white) - rows * columns, 1))
    coarse = np.resize(white[start : start + rows * columns], (rows, columns))
    return np.asarray(cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC), np.float32)


def _blur(image: Floats, sigma: float) -> Floats:
    return np.asarray(cv2.GaussianBlur(image, (0, 0), sigma), np.float32)


def _resize(image: Floats, scale: float) -> Floats:
    size = (max(4, round(image.shape[1] * scale)), max(4, round(image.shape[0] * scale)))
    return np.asarray(cv2.resize(image, size, interpolation=cv2.INTER_AREA), np.float32)


def _reweight(rng: random.Random, ink: Floats) -> Floats:
    """Thinner or heavier strokes, unevenly along the line. Thin strokes are spared from vanishing."""
    soft = _blur(ink, rng.uniform(0.6, 1.3))
    peak = max(float(np.sort(soft[::3, ::3], None)[-soft.size // 900]), 0.3)
    level = peak * (rng.uniform(0.17, 0.62) + rng.uniform(0, 0.05) * smooth_noise(rng, ink.shape, 40))
    rough = soft + rng.uniform(0, 0.16) * smooth_noise(rng, ink.shape, rng.uniform(1.2, 3.5)) * np.minimum(4 * soft, 1)
    return np.asarray(((rough - level) * rng.uniform(4, 10) + 0.5).clip(0, 1) * (soft > 0.02), np.float32)


def _bend(rng: random.Random, ink: Floats) -> Floats:
    """Letters a little out of shape, which stands in for the fonts that we do not have."""
    grain = rng.uniform(9, 40)
    reach = rng.uniform(0.3, 0.6) + grain / 50
    y, x = np.arange(ink.shape[0], dtype=np.float32)[:, None], np.arange(ink.shape[1], dtype=np.float32)[None]
    across, down = (reach * smooth_noise(rng, ink.shape, grain) for _ in range(2))
    return np.asarray(cv2.remap(ink, x + across, y + down, cv2.INTER_LINEAR), np.float32)


def _pattern(rng: random.Random, shape: tuple[int, ...]) -> Floats:
    """The fine waves of security printing."""
    y, x = np.arange(shape[0], dtype=np.float32)[:, None], np.arange(shape[1], dtype=np.float32)[None]
    phase = y + rng.uniform(-1, 1) * x + rng.uniform(2, 25) * np.sin(x / rng.uniform(8, 60))
    return np.asarray(np.maximum(np.sin(phase / rng.uniform(1, 4)), 0) ** 4, np.float32)


def starve(rng: random.Random, ink: Floats) -> Floats:
    """Toner or ribbon that gives out in patches, and leaves letters in pieces."""
    lack = rng.uniform(0.2, 0.6) * smooth_noise(rng, ink.shape, rng.uniform(25, 150)) - rng.uniform(0.9, 1.8)
    grains = smooth_noise(rng, ink.shape, rng.uniform(1.5, 4))
    return np.asarray(ink * (2 * (grains - np.minimum(lack, -0.35)) + 0.5).clip(0, 1), np.float32)


def _photocopy(rng: random.Random, ink: Floats, scale: float) -> Floats:
    ink = _resize(ink, max(scale, rng.uniform(0.42, 0.8)))
    speckle = smooth_noise(rng, ink.shape, rng.uniform(1, 2.5))
    # Pale ink, such as a watermark's, comes out as grains.
    black = (ink + rng.uniform(0, 0.13) * speckle > rng.uniform(0.35, 0.5)) | (speckle > rng.uniform(2.4, 5))
    holes = speckle < -rng.uniform(1.5, 4.5)
    return _blur(1 - (black & ~holes).astype(np.float32), rng.uniform(0.2, 0.7))


def _fax(rng: random.Random, ink: Floats, scale: float) -> Floats:
    """Black or white at so few pixels that thin strokes break and small loops fill."""
    soft = _resize(_blur(ink, rng.uniform(0.5, 1.3)), min(max(scale, rng.uniform(0.38, 0.55)), 0.8))
    level = max(float(soft.max()), 0.5) * (rng.uniform(0.28, 0.7) + 0.04 * smooth_noise(rng, soft.shape, 15))
    rough = soft + rng.uniform(0.04, 0.17) * smooth_noise(rng, soft.shape, rng.uniform(1, 1.8)) * np.minimum(
        5 * soft, 1
    )
    return _blur((rough < level).astype(np.float32), rng.uniform(0.2, 0.6))


def streak(rng: random.Random, coverage: Grey) -> Grey:
    """A fold or a dirty drum wipes out part of a character, most often a line's last."""
    left, _, width, _ = cv2.boundingRect(coverage)
    middle = left + rng.choice((width - rng.uniform(0, 4), width - rng.uniform(0, 4), 2, rng.uniform(0, width)))
    band = np.exp(-(((np.arange(coverage.shape[1]) - middle) / rng.uniform(3, 7)) ** 2))
    wiped = rng.uniform(1, 2) * band * (1 + 0.5 * smooth_noise(rng, coverage.shape, rng.uniform(2, 5)))
    return np.asarray(coverage * (wiped < 0.6), np.uint8)


def _scan(rng: random.Random, ink: Floats, scale: float) -> Floats:
    page = _resize(1 - rng.uniform(0.55, 1) * _blur(ink, rng.uniform(0.2, 1.1)), scale)
    if rng.random() < 0.3:
        page = page + rng.uniform(0.3, 1.2) * (page - _blur(page, 1))
    return page + rng.uniform(0, 0.03) * smooth_noise(rng, page.shape, 1)


def _photograph(rng: random.Random, ink: Floats, scale: float) -> Floats:
    paper = np.ones_like(ink)
    for _ in range(rng.choice((0, 0, 1, 2))):
        paper -= rng.uniform(0.04, 0.22) * _pattern(rng, ink.shape)
    page = paper * (1 - rng.uniform(0.55, 0.95) * ink) * rng.uniform(0.55, 1)
    page *= 1 - rng.uniform(0, 0.4) / (1 + np.exp(-rng.uniform(1, 8) * smooth_noise(rng, ink.shape, 250)))
    if rng.random() < 0.3:
        page += (1 - page) * (0.4 * smooth_noise(rng, ink.shape, 120)).clip(0, 0.65)
    if rng.random() < 0.25:
        page = np.asarray(cv2.blur(page, rng.choice(((rng.randint(2, 5), 1), (1, rng.randint(2, 4))))), np.float32)
    page = _resize(_blur(page, rng.uniform(0.4, 1.6)), max(scale, 0.33))
    return page + rng.uniform(0, 0.035) * smooth_noise(rng, page.shape, rng.uniform(1, 2))


def damage(
    rng: random.Random, coverage: Grey, over: Grey | None = None, *, written: bool = False, mildly: bool = False
) -> Grey:
    """Turn ink coverage, with plain letters about 24 pixels tall, into a worn picture of it.

    What lies `over` the type did not come from the same press, and keeps its own weight. What is `written` by hand is
    more often a small picture than a photocopy. A real line is worn already, and bears it only `mildly`.
    """
    ink: Floats = coverage.astype(np.float32) / np.float32(255)
    weights = (7, 19, 5, 53, 16) if written else (13, 26, 20, 30, 11)
    process = rng.choices((None, _photocopy, _fax, _scan, _photograph), weights)[0]
    if coverage.any():
        if rng.random() < 0.25:
            ink = _bend(rng, ink)
        if process is _photocopy or (process is _scan and rng.random() < 0.45):
            ink = _reweight(rng, ink)
        if process and rng.random() < 0.12:
            ink = starve(rng, ink)
    if over is not None:
        ink += (1 - ink) * (over / np.float32(255))
    # Handwriting's loops are finer than type's, and are lost sooner.
    scale = rng.choice((rng.uniform(0.33 if written else 0.27, 0.5), rng.uniform(0.4, 1)))
    scale = rng.uniform(0.6, 1) if mildly else scale
    page = process(rng, ink, scale) if process else 1 - _resize(ink, max(scale, 0.5))
    grey: Grey = (255 * page.clip(0, 1)).astype(np.uint8)
    if process in (_scan, _photograph) and rng.random() < 0.7:
        packed = cv2.imencode(".jpg", grey, (cv2.IMWRITE_JPEG_QUALITY, rng.randint(35, 92)))[1]
        grey = np.asarray(cv2.imdecode(packed, cv2.IMREAD_GRAYSCALE), np.uint8)
    return grey


def vary(rng: random.Random, crop: Grey) -> Grey:
    """A real crop as another scan of the same line might be: framed, weighted and blurred a little differently."""
    height = len(crop)
    top, bottom = (round(rng.uniform(-0.04, 0.1) * height) for _ in range(2))
    margins = (max(top, 0), max(bottom, 0)), [round(rng.choice((0, 0, rng.uniform(0, 0.3))) * height) for _ in range(2)]
    trimmed = crop[max(-top, 0) : height + min(bottom, 0)]
    padded = np.pad(trimmed, margins, constant_values=levels_at(crop, 80)[0]).astype(np.float32) / 255
    size = max(8, round(padded.shape[1] * rng.lognormvariate(0, 0.07))), len(padded)
    page = np.asarray(cv2.resize(padded, size), np.float32)
    if rng.random() < 0.3:
        page = 1 - _bend(rng, 1 - page)
    if rng.random() < 0.7:
        page = _blur(page, rng.uniform(0.1, height / 45)).clip(0, 1) ** np.float32(rng.lognormvariate(0, 0.5))
    if rng.random() < 0.3:
        page = _resize(page, rng.uniform(min(1, 26 / height), 1))
    page = page + rng.uniform(0, 0.05) * smooth_noise(rng, page.shape, rng.uniform(1, 2))
    return np.asarray(255 * page.clip(0, 1), np.uint8)


def jitter(rng: random.Random, line: Grey) -> Grey:
    """What the published CRNNs were trained with: rotation, brightness and contrast, blur and erasing."""
    height, width = line.shape
    # A long line turned by the full angle would leave its frame.
    angle = rng.uniform(-1, 1) * min(2, 10 * height / width)
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), angle, 1)
    page = cv2.warpAffine(line, turn, (width, height), borderMode=cv2.BORDER_REPLICATE).astype(np.float32)
    page = (page - page.mean()) * rng.uniform(0.7, 1.3) + page.mean() * rng.uniform(0.8, 1.2)
    if rng.random() < 0.3:
        page = _blur(page, rng.uniform(0.1, 1.5))
    if rng.random() < 0.2:
        x, y = rng.randrange(width), rng.randrange(height)
        page[y : y + rng.randint(2, height // 5), x : x + rng.randint(2, height // 3)] = rng.uniform(0, 255)
    return np.asarray(page.clip(0, 255), np.uint8)
