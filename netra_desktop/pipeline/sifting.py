"""Tells text from specks, seals and scrawl, by how well each candidate reads."""

from collections.abc import Sequence
from typing import NamedTuple

import zxingcpp

from netra_desktop.detection.layout import Layout
from netra_desktop.detection.leftovers import find_rings, is_picture
from netra_desktop.document.geometry import Box, Quad, size_of
from netra_desktop.document.model import Reading
from netra_desktop.intake.warp import resized

WORTH_A_LOOK = 0.9
"""Square bodies of ink: about two letters."""


class Candidate(NamedTuple):
    quad: Quad
    reading: Reading
    detected: bool
    """False for ink that the detector passed over."""


class Sifted(NamedTuple):
    lines: list[Candidate]
    unread: list[Box]
    qr_codes: list[str]


def _is_text(candidate: Candidate, in_ring: bool, body: float) -> bool:
    reading = candidate.reading
    letters = sum(char.isalnum() or char in "។៕៖<" for char in reading.text)
    width, height = size_of(candidate.quad)
    if not letters:
        return candidate.detected and not in_ring and reading.text in {"-", "+", "%"} and not reading.doubtful
    # A few stray symbols on a long stretch of ink are not a reading of it.
    if len(reading.text) < 0.3 * width / height - 1 and reading.doubtful:
        return False
    if in_ring:
        return letters >= 3 and reading.legibility > 0.93
    if not candidate.detected:
        return height > 0.8 * body and reading.legibility > (0.9 if letters > 2 else 0.97)
    return reading.legibility > (0.55 if letters > 5 else 0.7)


def _qr_codes(layout: Layout) -> list[tuple[str, Box]]:
    large = (blot for blot, _ in layout.blots if min(blot.box.width, blot.box.height) > 3 * layout.ink.body)
    if not any(large):
        return []
    # The working size may be coarser than the code's modules need.
    zoom = 2
    found = zxingcpp.read_barcodes(resized(layout.grey, zoom), formats=zxingcpp.barcode_formats_from_str("QRCode"))
    corners = (
        (code, [getattr(code.position, corner) for corner in ("top_left", "top_right", "bottom_right", "bottom_left")])
        for code in found
    )
    return [(code.text, Box.around((point.x / zoom, point.y / zoom) for point in points)) for code, points in corners]


def sift(layout: Layout, candidates: Sequence[Candidate]) -> Sifted:
    body = layout.ink.body
    untidy = any(each.reading.legibility < 0.9 for each in candidates) or any(
        b.ink > WORTH_A_LOOK for b, _ in layout.blots
    )
    rings, codes = find_rings(layout.grey, layout.ink) if untidy else [], _qr_codes(layout)
    lines, marks = [], [blot.box for blot, _ in layout.blots if blot.ink > WORTH_A_LOOK and not is_picture(blot, body)]
    for candidate in candidates:
        box = Box.around(candidate.quad)
        if any(box.share_within(code) > 0.6 for _, code in codes):
            continue
        fills_cell = (
            candidate.detected
            and candidate.reading.text
            and any(cell.box.holds(box.centre) for table in layout.tables for cell in table)
        )
        if fills_cell or _is_text(candidate, any(box.share_within(ring) > 0.85 for ring in rings), body):
            lines.append(candidate)
        elif candidate.detected and (candidate.reading.text or box.width * box.height > 3 * body**2):
            marks.append(box)
    explained = [*rings, *(box for _, box in codes), *(Box.around(line.quad) for line in lines if not line.detected)]
    unread: list[Box] = []
    for mark in sorted(marks, key=lambda box: -box.width * box.height):
        if not any(mark.share_within(box) > 0.7 for box in (*explained, *unread)):
            unread.append(mark)
    return Sifted(lines, sorted(unread, key=lambda box: box.top), [text for text, _ in codes])
