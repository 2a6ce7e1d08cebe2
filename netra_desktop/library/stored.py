"""Pages and records as the JSON that the library stores.

A change here, or to a class that is stored as it stands, needs a new format in `schema.py`. Keys that format 1 lacks
are read with their defaults.
"""

from dataclasses import fields

import msgspec
import numpy as np

from netra_desktop.document.geometry import Quad
from netra_desktop.document.model import (
    Cell,
    Check,
    ChosenKind,
    ChosenValue,
    Flaw,
    Line,
    Page,
    Reading,
    Record,
    Region,
    RegionKind,
    Style,
    TickBox,
)

UNREADABLE_RECORD = msgspec.DecodeError, ValueError, TypeError
"""What flipped bytes inside a stored page or field raise, though the database round them is sound."""


class _StoredLine(msgspec.Struct):
    """A line and its reading, side by side."""

    id: str
    quad: Quad
    text: str
    confidences: str
    places: str
    """These and the confidences are bytes in hexadecimal."""
    model: str
    doubtful: bool
    alternative: str
    person_text: str | None
    check: Check | None
    placed_by_person: bool
    left_out_of_training: bool
    style: dict[str, bool | float] = msgspec.field(default_factory=dict)
    """The parts of its style that differ from the plain one."""
    block: int | None = None
    half_typed: bool | None = None


class _StoredPage(msgspec.Struct):
    width: int
    height: int
    corners: Quad
    lines: list[_StoredLine]
    tables: list[list[tuple[Quad, int, int, int, int]]]
    unread: tuple[Quad, ...]
    flaws: tuple[Flaw, ...]
    qr_codes: tuple[str, ...]
    removed: tuple[Quad, ...]
    ordered_by_person: bool
    framed_by_person: bool
    regions: tuple[tuple[RegionKind, Quad], ...] = ()
    dismissed: tuple[Quad, ...] = ()
    chosen_kinds: tuple[ChosenKind, ...] = ()
    chosen_values: tuple[ChosenValue, ...] = ()
    tick_boxes: tuple[TickBox, ...] = ()


_ENCODER = msgspec.json.Encoder(enc_hook=np.generic.item)
_PAGES = msgspec.json.Decoder(_StoredPage, strict=False)
_RECORDS = msgspec.json.Decoder(Record, strict=False)


def _stored_line(line: Line) -> _StoredLine:
    reading = line.reading
    return _StoredLine(
        line.id,
        line.quad,
        reading.text,
        reading.confidences.hex(),
        reading.places.hex(),
        reading.model,
        reading.doubtful,
        reading.alternative,
        line.person_text,
        line.check,
        line.placed_by_person,
        line.left_out_of_training,
        {each.name: value for each in fields(Style) if (value := getattr(line.style, each.name))},
        line.block,
        line.half_typed,
    )


def _line_from(stored: _StoredLine) -> Line:
    confidences, places = bytes.fromhex(stored.confidences), bytes.fromhex(stored.places)
    is_unaccepted = stored.person_text is not None and stored.check is None
    return Line(
        stored.quad,
        Reading(stored.text, confidences, places, stored.model, stored.doubtful, stored.alternative),
        stored.id,
        stored.person_text,
        stored.check,
        stored.placed_by_person,
        stored.left_out_of_training,
        msgspec.convert(stored.style, Style, strict=False),
        stored.block,
        is_unaccepted if stored.half_typed is None else stored.half_typed,
    )


def encode_page(page: Page) -> str:
    values = {name: getattr(page, name) for name in _StoredPage.__struct_fields__}
    values["lines"] = [_stored_line(line) for line in page.lines]
    values["tables"] = [[(c.quad, c.row, c.column, c.rows, c.columns) for c in table] for table in page.tables]
    values["regions"] = [(region.kind, region.quad) for region in page.regions]
    return _ENCODER.encode(values).decode()


def decode_page(text: str) -> Page:
    stored = _PAGES.decode(text)
    values = msgspec.structs.asdict(stored)
    values["lines"] = tuple(map(_line_from, stored.lines))
    values["tables"] = tuple(tuple(Cell(*cell) for cell in table) for table in stored.tables)
    values["regions"] = tuple(Region(*region) for region in stored.regions)
    return Page(**values)


def encode_record(record: Record) -> str:
    return _ENCODER.encode(record).decode()


def decode_record(text: str) -> Record:
    return _RECORDS.decode(text)
