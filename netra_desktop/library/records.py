"""Pages and fields as plain values, in the form that the library stores. A change here needs a migration there."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from netra_desktop.document.geometry import as_quad
from netra_desktop.document.model import Cell, Check, Field, Flaw, Line, Objection, Page, Reading

Record = dict[str, Any]


def _line_record(line: Line) -> Record:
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
    }


def _line_from(record: Record) -> Line:
    confidences, places = bytes.fromhex(record["confidences"]), bytes.fromhex(record["places"])
    return Line(
        as_quad(record["quad"]),
        Reading(record["text"], confidences, places, record["model"], record["doubtful"], record["alternative"]),
        record["id"],
        record["person_text"],
        record["check"] and Check(**record["check"]),
        record["placed_by_person"],
        record["left_out_of_training"],
    )


def page_record(page: Page) -> Record:
    return {
        "width": page.width,
        "height": page.height,
        "corners": page.corners,
        "lines": [_line_record(line) for line in page.lines],
        "tables": [[(cell.quad, cell.row, cell.column, cell.rows, cell.columns) for cell in t] for t in page.tables],
        "unread": page.unread,
        "flaws": page.flaws,
        "qr_codes": page.qr_codes,
        "removed": page.removed,
        "ordered_by_person": page.ordered_by_person,
        "framed_by_person": page.framed_by_person,
    }


def page_from(record: Record) -> Page:
    return Page(
        record["width"],
        record["height"],
        as_quad(record["corners"]),
        tuple(map(_line_from, record["lines"])),
        tuple(tuple(Cell(as_quad(quad), *place) for quad, *place in table) for table in record["tables"]),
        tuple(map(as_quad, record["unread"])),
        tuple(map(Flaw, record["flaws"])),
        tuple(record["qr_codes"]),
        tuple(map(as_quad, record["removed"])),
        record["ordered_by_person"],
        record["framed_by_person"],
    )


def fields_record(fields: Mapping[str, Field]) -> Record:
    return {key: asdict(field) for key, field in fields.items()}


def fields_from(record: Record) -> dict[str, Field]:
    return {
        key: Field(
            each["value"],
            each["printed"],
            tuple((page, line) for page, line in each["lines"]),
            tuple(Objection(**objection) for objection in each["objections"]),
            each["confirmed_by"],
            each["check"] and Check(**each["check"]),
            each["typed"],
        )
        for key, each in record.items()
    }
