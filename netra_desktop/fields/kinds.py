"""Kinds of document, which are data: those that ship with the program, and those that a clerk defines."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from pathlib import Path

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


def _read_kind(path: Path) -> Kind:
    try:
        values = json.loads(path.read_bytes())
        fields = {
            key: FieldRule(
                ValueType(rule["type"]),
                [Way(**way) for way in rule["ways"]],
                re.compile(rule.get("pattern", "")).pattern,
            )
            for key, rule in values["fields"].items()
        }
        return Kind(**{**values, "name": path.stem, "fields": fields})
    except (ValueError, KeyError, TypeError, AttributeError, re.error) as error:
        raise NetraError("The kind in {file} cannot be used: {cause}.", {"file": path, "cause": error}) from None


def load_kinds() -> dict[str, Kind]:
    """A clerk's own come first, so that they win a tie or replace a kind of the same name."""
    kinds: dict[str, Kind] = {}
    for folder in (user_folder("kinds"), bundled("resources", "kinds")):
        for path in sorted(folder.glob("*.json")):
            kinds.setdefault(path.stem, _read_kind(path))
    return kinds


def key_for(title: str) -> str:
    return re.sub(r"[^\w\u1780-\u17ff]+", "_", title.casefold()).strip("_")[:60]


def save_kind(kind: Kind) -> None:
    values = {name: value for name, value in asdict(kind).items() if name != "name"}
    with atomic_file(user_folder("kinds") / f"{kind.name}.json") as part:
        part.write_text(json.dumps(values, ensure_ascii=False, indent=2), "utf-8")
