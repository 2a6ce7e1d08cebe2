"""Seals, stamps and signatures as ink coverage, at the scale of letters that are LETTER_HEIGHT high."""

import math
import random

import cv2
import numpy as np

from netra_desktop.document.images import Grey
from netra_desktop.training.synth import records
from netra_desktop.training.synth.damage import smooth_noise
from netra_desktop.training.synth.fonts import BASELINE, LETTER_HEIGHT, ROW_HEIGHT, Font, FontSet
from netra_desktop.training.synth.texts import LEADER, TextSource

_STAMP_WORDS = ("CERTIFIED COPY", "RECEIVED", "PAID", "APPROVED", "COPY", "ORIGINAL", "CONFIDENTIAL", "DRAFT")


def turned(ink: Grey, degrees: float) -> Grey:
    """Anticlockwise, on a picture large enough to lose none of it."""
    height, width = ink.shape
    matrix = np.asarray(cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1), float)
    size = abs(matrix[:, :2]) @ (width, height)
    matrix = matrix + np.outer(size - (width, height), (0, 0, 0.5))
    return np.asarray(cv2.warpAffine(ink, matrix, np.ceil(size).astype(int).tolist()), np.uint8)


def lettering(text: str, font: Font) -> Grey:
    """The ink of a text, from one letter height above the letters to one below."""
    row = np.zeros((ROW_HEIGHT, 3 * LETTER_HEIGHT * (len(text) + 2)), np.uint8)
    pen = font.draw(text.replace(LEADER, " "), row, LETTER_HEIGHT)
    return row[BASELINE - 2 * LETTER_HEIGHT : BASELINE + LETTER_HEIGHT, LETTER_HEIGHT // 2 : int(pen) + LETTER_HEIGHT]


def stamp_text(rng: random.Random, font_set: FontSet, texts: TextSource) -> Grey:
    if rng.random() < 0.35:
        text = rng.choice((*_STAMP_WORDS, f"{records.digits(rng, 2)}/{records.digits(rng, 2)}/20{rng.randint(10, 30)}"))
        return lettering(text, font_set.pick(rng, font_set.latin))
    return lettering(texts.word(rng) + texts.word(rng), font_set.pick(rng, font_set.khmer))


def _lay(ink: Grey, part: Grey, x: float, y: float, width: float, height: float) -> None:
    """`part`, stretched to the size given, with its centre at (x, y)."""
    part = np.asarray(cv2.resize(part, (max(1, int(width)), max(1, int(height))), interpolation=cv2.INTER_AREA))
    target = ink[max(0, int(y - height / 2)) :, max(0, int(x - width / 2)) :][: part.shape[0], : part.shape[1]]
    np.maximum(target, part[: target.shape[0], : target.shape[1]], out=target)


def _towers(rng: random.Random) -> Grey:
    """Angkor Wat, as most seals show it."""
    ink = np.zeros((150, 200), np.uint8)
    shapes = [[(0, 148), (28, 100), (172, 100), (200, 148)]]
    for x, top in ((52, 28), (100, 2), (148, 28)):
        shapes.append([(x - 19, 100), (x - 19, 62), (x - 11, top + 18), (x, top), (x + 11, top + 18), (x + 19, 62)])
        shapes[-1].append((x + 19, 100))
    outlines = [np.array(shape, np.int32) for shape in shapes]
    cv2.fillPoly(ink, outlines, 255)
    pitch = rng.randint(6, 11)
    ink[np.arange(150) % pitch < rng.randint(1, pitch - 2)] = 0
    for _ in range(rng.randint(5, 30)):
        x, y = rng.randrange(20, 100), rng.randrange(20, 140)
        cv2.rectangle(ink, (x, y), (x + rng.randint(1, 5), y + rng.randint(5, 25)), rng.choice((0, 255)), -1)
    cv2.polylines(ink, outlines, True, 255, 2)
    ink[:, 100:] = ink[:, 99::-1]
    return ink


def coat_of_arms(rng: random.Random) -> Grey:
    """Dense, symmetric line work that narrows towards its top."""
    ink = np.zeros((200, 200), np.uint8)
    for _ in range(rng.randint(40, 220)):
        y = rng.randint(12, 185)
        centre, axes = (100 - int(rng.random() * min(85, 0.8 * y)), y), (rng.randint(2, 14), rng.randint(2, 14))
        thickness = rng.choices((1, 2, -1), (5, 5, 1))[0]
        cv2.ellipse(ink, centre, axes, rng.randrange(180), 0, rng.randint(120, 360), 255, thickness, cv2.LINE_AA)
    ink[:, 100:] = ink[:, 99::-1]
    return ink


def _ring_of_text(rng: random.Random, font_set: FontSet, texts: TextSource, radius: int, inner: float) -> Grey:
    """One phrase over the top and another under the bottom, both upright."""
    font, length, height = (
        font_set.pick(rng, font_set.khmer),
        round(math.pi * radius * (inner + 0.93)),
        3 * LETTER_HEIGHT,
    )
    strip = np.zeros((height, length), np.uint8)
    share = rng.uniform(0.4, 0.6)
    for middle, own, step in ((share / 2, share, 1), ((1 + share) / 2, 1 - share, -1)):
        text = "".join(texts.word(rng) for _ in range(rng.randint(3, 5)))
        _lay(strip, lettering(text, font)[::step, ::step], middle * length, height / 2, (own - 0.06) * length, height)
    for x in (4, round(share * length)):
        cv2.drawMarker(strip, (x, height // 2), 255, cv2.MARKER_STAR, 20, 3)
    down, across = np.indices((2 * radius, 2 * radius), np.float32) - radius
    along = (np.arctan2(across, -down) / math.tau + share / 2) % 1 * length
    depth = (0.95 - np.hypot(across, down) / radius) / (0.97 - inner) * height
    return np.asarray(cv2.remap(strip, along, depth, cv2.INTER_LINEAR), np.uint8)


def _worn(rng: random.Random, ink: Grey) -> Grey:
    """Unevenly inked: blotted in places, broken into grains in others."""
    soft = cv2.GaussianBlur(ink, (0, 0), rng.uniform(0.6, 1.6)).astype(np.float32) / 255
    level = rng.uniform(0.2, 0.65) + rng.uniform(0, 0.2) * smooth_noise(rng, ink.shape, rng.uniform(60, 200))
    grains = rng.uniform(0.02, 0.3) * smooth_noise(rng, ink.shape, rng.uniform(1.5, 4)) * np.minimum(4 * soft, 1)
    return np.asarray(255 * (6 * (soft + grains - level.clip(0.12)) + 0.5).clip(0, 1) * (soft > 0.02), np.uint8)


def seal(rng: random.Random, font_set: FontSet, texts: TextSource) -> Grey:
    """A round seal that fills its square picture."""
    radius, inner = round(rng.uniform(4.5, 8.5) * LETTER_HEIGHT), rng.uniform(0.58, 0.7)
    ink = _ring_of_text(rng, font_set, texts, radius, inner)
    for share, thickness in ((0.98, rng.randint(2, 7)), (0.93, rng.randint(0, 3)), (inner, rng.randint(1, 3))):
        if thickness:
            cv2.circle(ink, (radius, radius), round(share * radius) - 1, 255, thickness, cv2.LINE_AA)
    room, device = inner * radius * rng.uniform(1.3, 1.6), rng.random()
    if device < 0.55:
        _lay(ink, _towers(rng), radius, 0.93 * radius, room, 0.75 * room)
    elif device < 0.88:
        _lay(ink, coat_of_arms(rng), radius, radius, room, room)
    else:
        _lay(ink, stamp_text(rng, font_set, texts), radius, radius, 1.1 * room, 0.5 * room)
    angle = rng.gauss(0, 6) if rng.random() < 0.8 else rng.uniform(-180, 180)
    turn = cv2.getRotationMatrix2D((radius, radius), angle, 1)
    return _worn(rng, np.asarray(cv2.warpAffine(ink, turn, ink.shape), np.uint8))


def boxed_stamp(rng: random.Random, font_set: FontSet, texts: TextSource) -> Grey:
    """Level: its user turns it."""
    rows, width, pitch = rng.randint(1, 3), rng.randint(9, 20) * LETTER_HEIGHT, rng.randint(45, 80)
    ink = np.zeros((rows * pitch + LETTER_HEIGHT, width), np.uint8)
    for row in range(rows):
        text = stamp_text(rng, font_set, texts)
        _lay(ink, text, width / 2, (row + 0.5) * pitch + LETTER_HEIGHT / 2, width * rng.uniform(0.5, 0.92), 1.2 * pitch)
    for inset in (4, 12)[: rng.randint(1, 2)]:
        cv2.rectangle(ink, (inset, inset), (width - inset, len(ink) - inset), 255, rng.randint(2, 6))
    return _worn(rng, ink)


def signature(rng: random.Random) -> Grey:
    """Loops and spikes that run to the right, often with a long closing stroke. Short ones pass for initials."""
    strokes, left = [], 0.0
    slant, rise = rng.uniform(0, 0.7), rng.uniform(-0.05, 0.5)
    for _ in range(rng.choice((1, 1, 2, 3))):
        loops = rng.uniform(1.2, 6)
        steps = np.linspace(0, loops, round(30 * loops))
        knots = np.linspace(0, loops, round(loops) + 2)
        tall, wide = (np.interp(steps, knots, [rng.lognormvariate(0, 0.7) for _ in knots]) for _ in range(2))
        phase = math.tau * steps + np.interp(steps, knots, [rng.uniform(-1.5, 1.5) for _ in knots])
        y = LETTER_HEIGHT * rng.uniform(0.4, 1.1) * tall.clip(0, 3) * np.sin(phase)
        x = (
            left
            + LETTER_HEIGHT * rng.uniform(0.3, 1.2) * steps
            + LETTER_HEIGHT * rng.uniform(0, 0.7) * wide.clip(0, 3) * np.cos(phase)
        )
        strokes.append(np.stack([x - slant * y, y - rise * x], 1))
        left = x.max() + rng.uniform(-1, 0.5) * LETTER_HEIGHT
    for _ in range(rng.choice((0, 1, 1, 2))):
        x = np.linspace(rng.uniform(-2, 1) * LETTER_HEIGHT, left + rng.uniform(0, 5) * LETTER_HEIGHT, 20)
        bow = rng.uniform(-0.7, 0.7) * LETTER_HEIGHT * np.sin(np.linspace(0, math.pi, 20))
        strokes.append(np.stack([x, rng.uniform(-0.5, 1.5) * LETTER_HEIGHT - (rise + rng.gauss(0, 0.2)) * x + bow], 1))
    points = np.concatenate(strokes)
    ink = np.zeros((np.ptp(points, axis=0)[::-1] + 10).astype(int), np.uint8)
    paths = [(16 * (stroke - points.min(0) + 5)).astype(np.int32) for stroke in strokes]
    cv2.polylines(ink, paths, False, 255, rng.choice((1, 2, 2, 3)), cv2.LINE_AA, 4)
    return _worn(rng, ink) if rng.random() < 0.2 else ink
