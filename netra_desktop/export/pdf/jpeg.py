"""Takes the camera's metadata out of a JPEG, and leaves its compressed picture byte for byte."""

import re

_START, _END, _SCAN, _COMMENT, _JFIF, _ADOBE = 0xD8, 0xD9, 0xDA, 0xFE, 0xE0, 0xEE
# Within picture data 0xFF is followed by zero, by a restart marker, or by more padding.
_MARKER = re.compile(rb"\xff([^\x00\x01\xd0-\xd7\xff])")


def _kept(marker: int, body: bytes) -> bytes | None:
    """JFIF's and Adobe's headers say how the colours are coded. All other application data goes."""
    if marker == _JFIF and body.startswith(b"JFIF\0"):
        return body[:12] + b"\0\0"  # With no thumbnail.
    if marker == _ADOBE and body.startswith(b"Adobe"):
        return body[:12]
    return None if _JFIF <= marker <= 0xEF or marker == _COMMENT else body


def without_metadata(jpeg: bytes) -> bytes:
    """What follows the picture goes too: phones put previews, depth maps and video there."""
    parts, at, is_in_scan = [b"\xff\xd8"], 2, False
    while found := _MARKER.search(jpeg, at):
        if is_in_scan:
            parts.append(jpeg[at : found.start()])
        if (marker := found[1][0]) in (_START, _END):
            return b"".join([*parts, b"\xff\xd9"])
        at = found.end() + max(int.from_bytes(jpeg[found.end() : found.end() + 2]), 2)
        if (body := _kept(marker, jpeg[found.end() + 2 : at])) is not None:
            parts += [found[0], (len(body) + 2).to_bytes(2), body]
        is_in_scan = marker == _SCAN
    return b"".join([*parts, jpeg[at:] if is_in_scan else b""])
