"""Pages and records as plain values, in the form that the library stores.

A change here needs a new format there. Keys that format 1 lacks are read with their defaults.
"""

from dataclasses import asdict
from typing import Any

from netra_desktop.document.geometry import as_quad
from netra_desktop.document.model import (
    Anchor,
    Cell,
    Check,
    ChosenKind,
    ChosenValue,
    Field,
    Flaw,
    Line,
    Objection,
    Page,
    Reading,
    Record,
    Region,
    RegionKind,
    Side,
    Style,
)

Stored = dict[str, Any]


def _stored_line(line: Line) -> Stored:
    reading = line.reading
    return {
        "id": line.id,
        "quad": line.quad,
        "text": reading.text,
        "confidences": reading.confidences.hex(),
        "places": reading.places.hex(),
        "model": reading.model,
        "doubtful": reading.doubtful,
        "alternative": reading.alternative,
        "person_text": line.person_text,
        "check": line.check and asdict(line.check),
        "placed_by_person": line.placed_by_person,
        "left_out_of_training": line.left_out_of_training,
        "style": {name: value for name in Style.__slots__ if (value := getattr(line.style, name))},
        "block": line.block,
        "half_typed": line.half_typed,
    }


def _line_from(stored: Stored) -> Line:
    confidences, places = bytes.fromhex(stored["confidences"]), bytes.fromhex(stored["places"])
    return Line(
        as_quad(stored["quad"]),
        Reading(stored["text"], confidences, places, stored["model"], stored["doubtful"], stored["alternative"]),
        stored["id"],
        stored["person_text"],
        stored["check"] and Check(**stored["check"]),
        stored["placed_by_person"],
        stored["left_out_of_training"],
        Style(**stored.get("style", {})),
        stored.get("block"),
        stored.get("half_typed", stored["person_text"] is not None and not stored["check"]),
    )


def stored_page(page: Page) -> Stored:
    return {
        "width": page.width,
        "height": page.height,
        "corners": page.corners,
        "lines": [_stored_line(line) for line in page.lines],
        "tables": [[(cell.quad, cell.row, cell.column, cell.rows, cell.columns) for cell in t] for t in page.tables],
        "unread": page.unread,
        "flaws": page.flaws,
        "qr_codes": page.qr_codes,
        "removed": page.removed,
        "ordered_by_person": page.ordered_by_person,
        "framed_by_person": page.framed_by_person,
        "regions": [(region.kind, region.quad) for region in page.regions],
        "dismissed": page.dismissed,
        "chosen_kinds": [asdict(each) for each in page.chosen_kinds],
        "chosen_values": [asdict(each) for each in page.chosen_values],
    }


def _chosen_value_from(stored: Stored) -> ChosenValue:
    point, check = stored["point"] and tuple(stored["point"]), stored["check"] and Check(**stored["check"])
    return ChosenValue(point, stored["kind"], stored["key"], stored["value"], stored["printed"], check, stored["typed"])


def page_from(stored: Stored) -> Page:
    return Page(
        stored["width"],
        stored["height"],
        as_quad(stored["corners"]),
        tuple(map(_line_from, stored["lines"])),
        tuple(tuple(Cell(as_quad(quad), *place) for quad, *place in table) for table in stored["tables"]),
        tuple(map(as_quad, stored["unread"])),
        tuple(map(Flaw, stored["flaws"])),
        tuple(stored["qr_codes"]),
        tuple(map(as_quad, stored["removed"])),
        stored["ordered_by_person"],
        stored["framed_by_person"],
        tuple(Region(RegionKind(kind), as_quad(quad)) for kind, quad in stored.get("regions", ())),
        tuple(map(as_quad, stored.get("dismissed", ()))),
        tuple(
            ChosenKind(each["point"] and tuple(each["point"]), each["kind"]) for each in stored.get("chosen_kinds", ())
        ),
        tuple(map(_chosen_value_from, stored.get("chosen_values", ()))),
    )


def stored_record(record: Record) -> Stored:
    return asdict(record)


def _anchor_from(stored: Any) -> Anchor:
    page, (x, y) = stored
    return Anchor(page, (x, y))


def _field_from(stored: Stored) -> Field:
    return Field(
        stored["value"],
        stored["printed"],
        tuple((page, line) for page, line in stored["lines"]),
        tuple(Objection(**objection) for objection in stored["objections"]),
        stored["confirmed_by"],
        stored["check"] and Check(**stored["check"]),
        stored["typed"],
        stored["quad"] and as_quad(stored["quad"]),
        _anchor_from(stored["anchor"]),
    )


def record_from(stored: Stored) -> Record:
    return Record(
        stored["kind"],
        {key: _field_from(each) for key, each in stored["fields"].items()},
        tuple(Side(_anchor_from(anchor), as_quad(quad)) for anchor, quad in stored["sides"]),
    )
