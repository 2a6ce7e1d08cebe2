"""JSON, as `resources/schema/document.schema.json` describes it."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from netra_desktop import __version__
from netra_desktop.document.model import Document, Field, Line, Page, Record
from netra_desktop.export.gaps import marked_structure
from netra_desktop.export.options import ExportOptions
from netra_desktop.export.text import UNREAD
from netra_desktop.structure.articles import Node, outline_tree
from netra_desktop.structure.labels import Division

SCHEMA = 1


def _line(line: Line) -> dict[str, Any]:
    reading = line.reading
    return {
        "id": line.id,
        "text": line.text,
        "quad": line.quad,
        "confidence": reading.confidence,
        "doubtful": line.doubtful,
        "model": reading.model,
        "model_text": reading.text,
        "char_confidence": [percent / 100 for percent in reading.confidences],
        "alternative": reading.alternative or None,
        "corrected_text": None if line.text == reading.text else line.text,
        "checked": line.check and asdict(line.check),
        "style": asdict(line.style),
        "block": line.block,
    }


def _page(page: Page) -> dict[str, Any]:
    return {
        "width": page.width,
        "height": page.height,
        "corners": page.corners,
        "flaws": page.flaws,
        "qr_codes": page.qr_codes,
        "unread": page.unread,
        "regions": [asdict(region) for region in page.regions],
        "tables": [[asdict(cell) for cell in table] for table in page.tables],
        "lines": [_line(line) for line in page.lines],
    }


def _field(field: Field) -> dict[str, Any]:
    return {
        "value": field.value,
        "doubtful": field.doubtful,
        "printed": field.printed,
        "page": field.page + 1,
        "quad": field.quad,
        "lines": [{"page": page + 1, "id": line} for page, line in field.lines],
        "objections": [
            {"reason": each.wording.format(other=each.other), "other": each.other or None} for each in field.objections
        ],
        "confirmed_by": field.confirmed_by or None,
        "checked": field.check and asdict(field.check),
    }


def _record(record: Record) -> dict[str, Any]:
    return {
        "kind": record.kind,
        "sides": [{"page": side.anchor.page + 1, "quad": side.quad} for side in record.sides],
        "fields": {key: _field(field) for key, field in record.fields.items()},
    }


def _node(node: Node) -> dict[str, Any]:
    heading = node.heading
    return {
        "kind": heading.division,
        "number": heading.number,
        "label": heading.label,
        "title": heading.title,
        "doubtful": heading.is_doubtful,
        "page": heading.page + 1,
        "line": heading.line_ids[0],
        **({"text": "\n".join(node.paragraphs)} if heading.division is Division.ARTICLE else {}),
        "children": [_node(child) for child in node.children],
    }


def write_json(document: Document, path: Path, options: ExportOptions) -> None:
    head = {
        "schema": SCHEMA,
        "producer": f"netra-desktop {__version__}",
        "name": document.name,
        "sources": [{"name": each.name, "sha256": each.sha256} for each in document.originals],
        "kind": document.kind,
        "fields": {key: _field(field) for key, field in document.fields.items()},
        "records": [_record(record) for record in document.records],
        "case": document.case or None,
        "outline": [_node(node) for node in outline_tree(marked_structure(document, UNREAD))],
    }
    # A page at a time, so that memory does not grow with the document.
    with path.open("w", encoding="utf-8", errors="replace") as file:
        file.write(json.dumps(head, ensure_ascii=False, indent=1).removesuffix("\n}") + ',\n "pages": [')
        for number, page in enumerate(document.pages):
            file.write(("," if number else "") + "\n  " + json.dumps(_page(page), ensure_ascii=False))
        file.write("\n ]\n}\n")
