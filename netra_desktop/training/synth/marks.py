"""Ink that is not text. Each function draws on coverage, where 255 is full ink."""

import random

import cv2
import numpy as np
from numpy.typing import NDArray

from netra_desktop.document.images import Grey
from netra_desktop.training.synth.fonts import BASELINE, LETTER_HEIGHT


def rule(rng: random.Random, ink: Grey, y: int) -> None:
    """A solid or dotted line across the crop, a little off level."""
    width = ink.shape[1]
    start, end = (0, width) if rng.random() < 0.6 else sorted(rng.sample(range(width), 2))
    if rng.random() < 0.6:
        cv2.line(ink, (start, y), (end, y + rng.randint(-2, 2)), 255, rng.randint(1, 2), cv2.LINE_AA)
    else:
        dots(rng, ink, start, end, y)


def ruling(rng: random.Random, ink: Grey) -> None:
    """The pale lines of a notebook, with or without the finer ones between them."""
    pitch, parts = rng.uniform(1.8, 4) * LETTER_HEIGHT, rng.choice((1, 1, 4, 5))
    level, lean, strength = BASELINE + rng.uniform(-5, 5), rng.randint(-4, 4), rng.randint(35, 150)
    layer = np.zeros_like(ink)
    for step in range(-2 * parts, 2 * parts):
        y, shade = round(level + step * pitch / parts), strength // 2 if step % parts else strength
        cv2.line(layer, (0, y - lean), (ink.shape[1], y + lean), shade, 1, cv2.LINE_AA)
    np.maximum(ink, layer, out=ink)


def dots(rng: random.Random, ink: Grey, start: int, end: int, y: int = BASELINE - 2) -> None:
    radius = rng.randint(1, 2)
    for x in range(start, end, rng.randint(3 * radius + 2, 11)):
        cv2.circle(ink, (x, y), radius, 255, -1, cv2.LINE_AA)


def specks(rng: random.Random, ink: Grey, count: int, size: int = 2) -> None:
    for _ in range(count):
        centre = rng.randrange(ink.shape[1]), rng.randrange(ink.shape[0])
        cv2.ellipse(ink, centre, (rng.randint(0, size), rng.randint(0, size)), rng.randrange(180), 0, 360, 255, -1)


def scribble(rng: random.Random, ink: Grey) -> None:
    """A pen stroke, such as the tail of a signature."""
    steps = np.linspace(0, 1, 80)
    x = rng.randrange(ink.shape[1]) + rng.uniform(-6, 6) * LETTER_HEIGHT * steps
    x += rng.uniform(0, LETTER_HEIGHT) * np.sin(rng.uniform(2, 25) * steps)
    y = BASELINE + rng.uniform(0.5, 3) * LETTER_HEIGHT * np.sin(rng.uniform(2, 14) * steps + rng.uniform(0, 6))
    cv2.polylines(ink, [np.stack([x, y], 1).astype(np.int32)], False, rng.randint(120, 255), 2, cv2.LINE_AA)


def upright_rule(rng: random.Random, ink: Grey, x: int) -> None:
    """The side of a table's cell: single, double or dotted."""
    lean, thickness, kind = rng.randint(-1, 1), rng.choice((1, 1, 2, 2, 3)), rng.random()
    layer = np.zeros_like(ink)
    cv2.line(layer, (x - lean, 0), (x + lean, len(ink)), rng.randint(150, 255), thickness, cv2.LINE_AA)
    if kind < 0.12:
        beside = x + rng.randint(4, 7) * (1 if 2 * x > ink.shape[1] else -1)
        cv2.line(layer, (beside - lean, 0), (beside + lean, len(ink)), 255, thickness, cv2.LINE_AA)
    elif kind < 0.27:
        layer[np.arange(len(ink)) % rng.randint(4, 8) < 2] = 0
    np.maximum(ink, layer, out=ink)


def tick_box(rng: random.Random, ink: Grey, left: int, symbol: str) -> int:
    """Returns its right edge."""
    side = round(rng.uniform(0.85, 1.4) * LETTER_HEIGHT)
    top = BASELINE + rng.randint(-1, 4) - side
    cv2.rectangle(ink, (left, top), (left + side, top + side), 255, rng.randint(1, 2), cv2.LINE_AA)
    strokes = {
        "☑": [[(0.2, 0.5), (0.42, 0.82), (0.85, 0.15)]],
        "☒": [[(0.1, 0.1), (0.9, 0.9)], [(0.1, 0.9), (0.9, 0.1)]],
    }
    reach, shake = rng.choice(((1, 0), (0.8, 0), (rng.uniform(0.9, 1.6), 0.07)))
    for stroke in strokes.get(symbol, []):
        points = [[(0.5 + reach * (each - 0.5) + rng.gauss(0, shake)) * side for each in point] for point in stroke]
        cv2.polylines(ink, [np.add(points, (left, top)).astype(np.int32)], False, 255, 2, cv2.LINE_AA)
    return left + side


def lay(ink: Grey, part: Grey, left: int, top: int) -> None:
    """Whatever of `part` falls on `ink`."""
    part = part[max(-top, 0) :, max(-left, 0) :]
    target = ink[max(top, 0) :, max(left, 0) :][: part.shape[0], : part.shape[1]]
    np.maximum(target, part[: target.shape[0], : target.shape[1]], out=target)


def _motif(rng: random.Random) -> list[NDArray[np.float64]]:
    """The outlines of a star, or of a few leaves and curls, round the origin and within a unit of it."""
    if rng.random() < 0.3:
        angles = np.arange(2 * (points := rng.choice((4, 5, 5, 6, 8)))) * np.pi / points
        return [np.stack([np.sin(angles), -np.cos(angles)], 1) * np.resize([1, 0.4], len(angles))[:, None]]
    leaves = []
    for _ in range(rng.randint(2, 4)):
        angles = rng.uniform(0, 7) + rng.uniform(1.5, 5) * np.linspace(0, 1, 12)
        radii = rng.uniform(0.3, 0.6) * np.linspace(1, rng.uniform(0.3, 1), 12)
        curve = np.stack([1.4 * np.cos(angles), np.sin(angles)], 1)
        rims = (
            curve * radii[:, None],
            curve * (radii - rng.uniform(0.1, 0.3) * np.sin(np.linspace(0, np.pi, 12)))[:, None],
        )
        leaves.append(
            np.concatenate([rims[0], rims[1][::-1]]) + np.array([rng.uniform(-0.6, 0.6), rng.uniform(-0.2, 0.2)])
        )
    return leaves


def streaks(rng: random.Random, ink: Grey) -> None:
    """One or two ragged rules, or the shadow of a page's edge."""
    y, slope = BASELINE - rng.randint(4, LETTER_HEIGHT), rng.randint(-8, 8)
    for below in (0, rng.randint(5, 12))[: rng.randint(1, 2)]:
        cv2.line(ink, (0, y + below), (ink.shape[1], y + below + slope), 255, rng.randint(1, 7))
    ink *= np.random.default_rng(rng.getrandbits(32)).random(ink.shape) < rng.choice((1, rng.uniform(0.3, 0.9)))


def ornament(rng: random.Random, ink: Grey) -> None:
    """The symmetric flourish under a letterhead, or a row of stars or leaves."""
    middle, y = ink.shape[1] // 2, BASELINE - LETTER_HEIGHT // 2
    if rng.random() < 0.6:
        size, motif = rng.uniform(0.35, 0.7) * LETTER_HEIGHT, _motif(rng)
        for x in range(middle, 2 * middle - LETTER_HEIGHT, round(size * rng.uniform(2.1, 3))):
            for outline in _motif(rng) if x == middle and rng.random() < 0.5 else motif:
                cv2.fillPoly(ink, [(size * outline + (x, y)).astype(np.int32)], 255, cv2.LINE_AA)
    else:
        cv2.line(ink, (middle, y), (rng.randint(middle, 2 * middle - LETTER_HEIGHT), y), 255, rng.randint(1, 3))
        for _ in range(rng.randint(2, 9)):
            centre, axes = (
                (middle + rng.randint(0, 45), y + rng.randint(-3, 3)),
                (rng.randint(2, 12), rng.randint(2, 9)),
            )
            cv2.ellipse(ink, centre, axes, rng.randrange(180), 0, rng.randint(200, 360), 255, rng.choice((-1, 1, 2)))
    np.maximum(ink, ink[:, ::-1].copy(), out=ink)


def icon(rng: random.Random, ink: Grey, x: int) -> None:
    """The telephone, globe or pin before an address in a footer."""
    radius = rng.randint(LETTER_HEIGHT // 2, 3 * LETTER_HEIGHT // 4)
    y, is_solid = BASELINE - LETTER_HEIGHT // 2, rng.random() < 0.4
    cv2.circle(ink, (x, y), radius, 255, -1 if is_solid else 2, cv2.LINE_AA)
    for _ in range(rng.randint(1, 4)):
        axes = rng.randint(1, radius - 2), rng.randint(radius // 3, radius - 2)
        cv2.ellipse(
            ink, (x, y), axes, 45 * rng.randrange(4), 0, rng.choice((180, 360)), 0 if is_solid else 255, 2, cv2.LINE_AA
        )


def blocks(rng: random.Random, ink: Grey) -> None:
    """Part of a QR code or a bar code."""
    side = rng.randint(3, 9)
    tall = rng.choice((side, ink.shape[0]))
    for x in range(LETTER_HEIGHT, ink.shape[1] - LETTER_HEIGHT, side):
        for y in range(LETTER_HEIGHT, BASELINE + LETTER_HEIGHT, tall):
            ink[y : y + min(tall, 2 * LETTER_HEIGHT), x : x + side] = 255 if rng.random() < 0.5 else 0
