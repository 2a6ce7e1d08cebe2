"""Kinds of document, which are data: those that ship with the program, and those that a clerk defines."""

import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from enum import StrEnum
from pathlib import Path
from typing import Any

from netra_desktop.atomic import atomic_file
from netra_desktop.errors import NetraError
from netra_desktop.folders import bundled, user_folder


class ValueType(StrEnum):
    TEXT = "text"
    NUMBER = "number"
    DATE = "date"
    SEX = "sex"
    KHMER_NAME = "khmer_name"
    LATIN_NAME = "latin_name"
    PLACE = "place"


@dataclass(frozen=True)
class Way:
    """One way in which a field may be printed."""

    labels: Sequence[str] = ()
    then: Sequence[str] = ()
    """Labels of a second value that follows the first, as a given name follows a surname."""
    column: Sequence[str] = ()
    """Headings of the column that the value stands in."""
    anywhere: str = ""
    """With no label: the `first` or `last` value of the type that no label claims."""
    below: bool = False
    """Look under the label before looking beside it."""


@dataclass(frozen=True)
class FieldRule:
    type: ValueType
    ways: Sequence[Way]
    pattern: str = ""


@dataclass(frozen=True)
class Kind:
    name: str
    title: str
    headings: Sequence[str]
    fields: Mapping[str, FieldRule]
    own_labels: Sequence[str] = ()
    """Together they mark the kind, when it has no heading."""
    other_labels: Sequence[str] = ()
    """They end a value, but their own values are not wanted."""
    mrz: str = ""
    """How its machine-readable zone starts."""

    @property
    def labels(self) -> set[str]:
        ways = [way for rule in self.fields.values() for way in rule.ways]
        return {
            *self.other_labels,
            *self.own_labels,
            *(each for way in ways for each in (*way.labels, *way.then, *way.column)),
        }


def _object(value: object, place: str, required: set[str], known: type) -> dict[str, Any]:
    """A JSON object that has the `required` keys, and only those of the dataclass `known`."""
    if not isinstance(value, dict):
        raise ValueError(f"{place} must be an object")
    if missing := required - value.keys():
        raise ValueError(f"{place} lacks {min(missing)}")
    types = {each.name: each.type for each in fields(known)}
    for key, each in value.items():
        if key not in types:
            raise ValueError(f"{place} has the unknown key {key}")
        if types[key] == Sequence[str] and not (isinstance(each, list) and all(isinstance(x, str) for x in each)):
            raise ValueError(f"{key} must be a list of texts")
        if types[key] is str and not isinstance(each, str) and (each or key in required):
            raise ValueError(f"{key} must be a text")
    return value


def _read_rule(key: str, value: object) -> FieldRule:
    # A rule may carry keys of the office's own, such as a comment.
    known = (
        {name: value[name] for name in ("type", "ways", "pattern") if name in value}
        if isinstance(value, dict)
        else value
    )
    rule = _object(known, key, {"type", "ways"}, FieldRule)
    if not isinstance(rule["ways"], list):
        raise ValueError(f"the ways of {key} must be a list")
    ways = [Way(**_object(way, f"a way of {key}", set(), Way)) for way in rule["ways"]]
    pattern = rule.get("pattern") or ""
    # In a group, as it is used: some patterns compile only on their own.
    re.compile(f"(?:{pattern})")
    return FieldRule(ValueType(rule["type"]), ways, pattern)


def _read_kind(path: Path) -> Kind | NetraError:
    try:
        values = _object(json.loads(path.read_bytes()), "the file", {"title", "headings", "fields"}, Kind)
        if not isinstance(values["fields"], dict):
            raise ValueError("fields must be an object")
        rules = {key: _read_rule(key, rule) for key, rule in values["fields"].items()}
        return Kind(**{**values, "name": path.stem, "fields": rules})
    except (OSError, ValueError, RecursionError, re.error) as error:
        return NetraError("The kind in {file} cannot be used: {cause}.", {"file": path, "cause": error})


def _read_kinds() -> list[Kind | NetraError]:
    folders = user_folder("kinds"), bundled("resources", "kinds")
    return [_read_kind(path) for folder in folders for path in sorted(folder.glob("*.json"))]


def load_kinds() -> dict[str, Kind]:
    """Those that can be used. A clerk's own come first, so that they win a tie or replace a kind of the same name."""
    kinds: dict[str, Kind] = {}
    for kind in _read_kinds():
        if isinstance(kind, Kind):
            kinds.setdefault(kind.name, kind)
    return kinds


def kind_problems() -> list[NetraError]:
    """One for each file that `load_kinds` leaves out."""
    return [each for each in _read_kinds() if isinstance(each, NetraError)]


def kinds_digest() -> str:
    """Changes whenever a kind does."""
    return hashlib.sha256(repr(load_kinds()).encode(errors="replace")).hexdigest()[:12]


def key_for(title: str) -> str:
    return re.sub(r"[^\w\u1780-\u17ff]+", "_", title.casefold()).strip("_")[:60]


def save_kind(kind: Kind) -> None:
    values = {name: value for name, value in asdict(kind).items() if name != "name"}
    with atomic_file(user_folder("kinds") / f"{kind.name}.json") as part:
        part.write_text(json.dumps(values, ensure_ascii=False, indent=2), "utf-8")
