"""Decodes the QR codes on a page."""

from collections.abc import Sequence

import zxingcpp

from netra_desktop.document.geometry import Box
from netra_desktop.document.images import Grey
from netra_desktop.document.sheet import Sheet
from netra_desktop.imaging.warp import cut_out

SIDE = 800
"""Pixels. That shows a large code on a whole sheet, and any code in its own box."""


def decode_qr_codes(grey: Grey, sheet: Sheet, boxes: Sequence[Box]) -> list[tuple[str, Box]]:
    """Each code's text and its place on the sheet, once for each of `boxes` that shows it."""
    codes, wanted = [], zxingcpp.barcode_formats_from_str("QRCode")
    for box in boxes:
        margin = min(0.25 * box.width, 0.25 * box.height, 60)
        around = Box(box.left - margin, box.top - margin, box.right + margin, box.bottom + margin)
        picture = cut_out(grey, sheet.source(around.quad), min(3, SIDE / max(around.width, around.height)))
        across, down = around.width / picture.shape[1], around.height / len(picture)
        for code in zxingcpp.read_barcodes(picture, formats=wanted, try_rotate=False):
            at = code.position
            corners = at.top_left, at.top_right, at.bottom_right, at.bottom_left
            place = Box.around((around.left + each.x * across, around.top + each.y * down) for each in corners)
            codes.append((code.text, place))
    return codes
