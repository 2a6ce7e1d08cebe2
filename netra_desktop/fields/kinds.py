"""Kinds of document, which are data: those that ship with the program, and those that a clerk defines."""

import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from enum import StrEnum
from pathlib import Path

import msgspec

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
    NATIONALITY = "nationality"
    AMOUNT = "amount"
    TICK = "tick"


class Way(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One way in which a field may be printed."""

    labels: Sequence[str] = ()
    then: Sequence[str] = ()
    """Labels of a second value that follows the first, as a given name follows a surname."""
    column: Sequence[str] = ()
    """Headings of the column that the value stands in."""
    anywhere: str | None = ""
    """Whether to take the `first` or `last` value of the type that no label claims."""
    below: bool = False
    """Look under the label before looking beside it."""
    between: tuple[str, str] | None = None
    """What comes before and after the value in running text, as `prose` writes it."""
    depth: float = 0
    """How far through that text the value stood on the example, from 0 to 1."""


class FieldRule(msgspec.Struct, frozen=True):
    """How to find one field. In a file it may carry keys of the office's own, such as a comment."""

    type: ValueType
    ways: Sequence[Way] = ()
    pattern: str | None = ""
    """A regular expression for a number."""
    optional: bool = False
    """Its place on a form is often left empty."""
    template_only: bool = False
    """A paper that fits none of the kind's templates has no such field."""

    def __post_init__(self) -> None:
        # In a group, as it is used: some patterns compile only on their own.
        re.compile(f"(?:{self.pattern or ''})")


Edges = tuple[float, float, float, float]
"""Left, top, right and bottom, in any one unit for a whole template."""


def _check_edges(box: Edges) -> None:
    if not (box[0] < box[2] and box[1] < box[3] and all(abs(each) < 1e6 for each in box)):
        raise ValueError("a box must be left, top, right and bottom")


class Label(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Words that are printed on every copy of a form."""

    text: str
    box: Edges
    also: Sequence[str] = ()
    """What other printings say instead."""

    def __post_init__(self) -> None:
        _check_edges(self.box)


class Blank(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Where a form leaves room for a value."""

    box: Edges
    ruled: bool = False
    """Its edges are a table's rules."""

    def __post_init__(self) -> None:
        _check_edges(self.box)


class Template(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One printing of a form. Others may differ from it in size and proportions."""

    labels: Sequence[Label]
    blanks: Mapping[str, Blank]


class Kind(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A kind of paper, such as a passport: how to recognise it, and where its fields are."""

    name: str
    title: str
    headings: Sequence[str]
    fields: Mapping[str, FieldRule]
    own_labels: Sequence[str] = ()
    """Together they mark the kind, when it has no heading."""
    other_labels: Sequence[str] = ()
    """They end a value, but their own values are not wanted."""
    mrz: str | None = ""
    """How its machine-readable zone starts."""
    templates: Sequence[Template] = ()

    @property
    def blank_keys(self) -> set[str]:
        return {key for template in self.templates for key in template.blanks}

    @property
    def labels(self) -> set[str]:
        ways = [way for rule in self.fields.values() for way in rule.ways]
        return {
            *self.other_labels,
            *self.own_labels,
            *(each for way in ways for each in (*way.labels, *way.then, *way.column)),
        }


def _read_rule(key: str, value: object) -> FieldRule:
    try:
        return msgspec.convert(value, FieldRule, strict=False)
    except (msgspec.ValidationError, re.error) as error:
        # msgspec's own path leaves out the keys of a mapping.
        raise ValueError(f"in the field {key}: {error}") from None


def read_kind(path: Path) -> Kind | NetraError:
    try:
        # The standard parser gives the line of a mistake, and takes every encoding that Notepad writes.
        values = msgspec.convert(json.loads(path.read_bytes()), dict[str, object])
        if isinstance(rules := values.get("fields"), dict):
            values["fields"] = {key: _read_rule(key, rule) for key, rule in rules.items()}
        return msgspec.convert(values | {"name": path.stem}, Kind, strict=False)
    except (OSError, ValueError, RecursionError, msgspec.ValidationError) as error:
        return NetraError("The kind in {file} cannot be used: {cause}.", {"file": path, "cause": error})


def _read_kinds() -> list[Kind | NetraError]:
    folders = user_folder("kinds"), bundled("resources", "kinds")
    return [read_kind(path) for folder in folders for path in sorted(folder.glob("*.json"))]


def load_kinds() -> dict[str, Kind]:
    """The usable kinds. A clerk's own come first, so that they win a tie or replace a kind of the same name."""
    kinds: dict[str, Kind] = {}
    for kind in _read_kinds():
        if isinstance(kind, Kind):
            kinds.setdefault(kind.name, kind)
    return kinds


def kind_problems() -> list[NetraError]:
    """An error for each file that `load_kinds` leaves out."""
    return [each for each in _read_kinds() if isinstance(each, NetraError)]


def kinds_digest() -> str:
    """A hash that changes whenever a kind does."""
    return hashlib.sha256(repr(load_kinds()).encode(errors="replace")).hexdigest()[:12]


def key_for(title: str) -> str:
    return re.sub(r"[^\w\u1780-\u17ff]+", "_", title.casefold()).strip("_")[:60]


def own_kinds() -> dict[str, Kind]:
    """Those that the office has defined or added."""
    return {name: kind for name, kind in load_kinds().items() if _file_of(name).exists()}


def _file_of(name: str) -> Path:
    return user_folder("kinds") / f"{name}.json"


def save_kind(kind: Kind, target: Path | None = None) -> None:
    """Among the office's own, unless a `target` is given."""
    values = {name: value for name, value in msgspec.to_builtins(kind).items() if name != "name"}
    with atomic_file(target or _file_of(kind.name)) as part:
        part.write_text(json.dumps(values, ensure_ascii=False, indent=2), "utf-8")


def delete_kind(name: str) -> None:
    _file_of(name).unlink(missing_ok=True)
