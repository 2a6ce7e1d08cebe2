"""What is known of a document. Everything is immutable, so that undoing an edit is keeping the page before it."""

import secrets
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from netra_desktop.document.geometry import Point, Quad
from netra_desktop.document.sheet import Sheet

DOUBTFUL_PERCENT = 96
"""A character whose confidence is below this is marked, and makes its line doubtful."""


@dataclass(frozen=True, slots=True)
class Reading:
    """What a model read in one box."""

    text: str = ""
    confidences: bytes = b""
    """Percent, for each code point."""
    places: bytes = b""
    """Where each code point stands along the line, from 0 to 255."""
    model: str = ""
    doubtful: bool = False
    alternative: str = ""
    """The next most likely text of a doubtful line."""

    @property
    def confidence(self) -> float:
        """The confidence of the weakest character, since one wrong digit spoils a line."""
        return min(self.confidences, default=0) / 100

    @property
    def legibility(self) -> float:
        return sum(self.confidences) / (100 * len(self.confidences)) if self.confidences else 0


@dataclass(frozen=True, slots=True)
class Check:
    """Who accepted a line or a field, and when."""

    by: str
    at: str

    @property
    def local_time(self) -> str:
        return f"{datetime.fromisoformat(self.at).astimezone():%Y-%m-%d %H:%M}"


@dataclass(frozen=True, slots=True)
class Style:
    """How a line looks on the paper."""

    size: float = 0
    """The height of a plain consonant or capital, in the page's pixels. Zero when it is not known."""
    bold: bool = False
    moul: bool = False
    underlined: bool = False
    struck_out: bool = False
    handwritten: bool = False
    """Whether any of it is handwritten."""


@dataclass(frozen=True, slots=True)
class Line:
    """A box on a page, with what the model read there and what a person has made of it."""

    quad: Quad
    reading: Reading
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    person_text: str | None = None
    check: Check | None = None
    placed_by_person: bool = False
    left_out_of_training: bool = False
    style: Style = Style()
    block: int | None = None
    """The number of its block on the page: a column, a table, or one side of a letterhead or signature block."""
    half_typed: bool = False
    """A person began to change its text, and has not accepted it."""

    @property
    def text(self) -> str:
        return self.reading.text if self.person_text is None else self.person_text

    @property
    def doubtful(self) -> bool:
        return self.check is None and (self.reading.doubtful or self.half_typed or self.style.struck_out)

    @property
    def is_trainable(self) -> bool:
        return bool(self.text) and (self.check is not None or (self.person_text is not None and not self.half_typed))

    @property
    def holds_work(self) -> bool:
        return self.person_text is not None or self.check is not None or self.placed_by_person


@dataclass(frozen=True, slots=True)
class Cell:
    quad: Quad
    row: int
    column: int
    rows: int = 1
    columns: int = 1


Table = tuple[Cell, ...]


class RegionKind(StrEnum):
    SEAL = "seal"
    SIGNATURE = "signature"
    PICTURE = "picture"
    RUNNING_HEAD = "running_head"
    PAGE_NUMBER = "page_number"
    MARGIN_NOTE = "margin_note"
    CARD = "card"
    """A card among several on a sheet. Its quad starts at the card's own top left, whichever way up it lies."""


@dataclass(frozen=True, slots=True)
class Region:
    """A part of the page that is not body text. It is no stop, and lines may lie in it."""

    kind: RegionKind
    quad: Quad


class TickBox(NamedTuple):
    quad: Quad
    ink: int
    """Percent of its inside."""


class Flaw(StrEnum):
    """Why a page should be photographed or scanned again."""

    BLURRED = "blurred"
    TOO_SMALL = "too_small"
    DAMAGED = "damaged"
    """The page could not be drawn, and has no lines."""


@dataclass(frozen=True, slots=True)
class ChosenKind:
    """The kind that a person gave to the paper at `point`, or with no point to the whole page."""

    point: Point | None
    kind: str


@dataclass(frozen=True, slots=True)
class ChosenValue:
    """A field's value as a person typed or confirmed it. It belongs to whichever record has the paper at `point`."""

    point: Point | None
    """None in a value from library format 1, where a document had one record."""
    kind: str
    key: str
    value: str | None
    printed: str = ""
    """What the field's lines said at the time."""
    check: Check | None = None
    typed: bool = False
    """Whether the person gave the value, and did not only confirm it."""


@dataclass(frozen=True)
class Page:
    """One page's lines and regions. Every quad is in the pixels of the page as it came, `width` by `height`."""

    width: int
    height: int
    corners: Quad
    """The sheet's corners, from its own top left: they give its turn, skew and perspective."""
    lines: tuple[Line, ...] = ()
    tables: tuple[Table, ...] = ()
    unread: tuple[Quad, ...] = ()
    """Handwriting and other ink that no line covers."""
    flaws: tuple[Flaw, ...] = ()
    qr_codes: tuple[str, ...] = ()
    removed: tuple[Quad, ...] = ()
    """Where a person deleted a box, so that reading again does not bring it back."""
    ordered_by_person: bool = False
    framed_by_person: bool = False
    regions: tuple[Region, ...] = ()
    dismissed: tuple[Quad, ...] = ()
    """Unread marks that a person passed over. Unlike `removed`, they keep no line off the page."""
    chosen_kinds: tuple[ChosenKind, ...] = ()
    chosen_values: tuple[ChosenValue, ...] = ()
    tick_boxes: tuple[TickBox, ...] = ()

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(self.corners)

    @property
    def cards(self) -> list[Quad]:
        return [region.quad for region in self.regions if region.kind is RegionKind.CARD]

    @property
    def has_checks(self) -> bool:
        """Whether a person has accepted a line or a field, or passed over a mark."""
        return bool(
            self.dismissed or any(line.check for line in self.lines) or any(each.check for each in self.chosen_values)
        )

    @cached_property
    def stops(self) -> tuple[Line, ...]:
        """What a reviewer visits: the lines, then each unread mark as the empty line that it would become."""
        marks = (
            Line(quad, Reading(doubtful=True), f"{zlib.crc32(repr(quad).encode()):012x}", placed_by_person=True)
            for quad in self.unread
        )
        return (*self.lines, *marks)

    def line(self, line_id: str | None) -> Line | None:
        return next((line for line in self.stops if line.id == line_id), None)


@dataclass(frozen=True, slots=True)
class Original:
    """A file as it came, which is never changed."""

    path: Path
    name: str
    sha256: str
    password: str | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True)
class Objection:
    """Why a field is doubtful, in wording that the window can translate."""

    wording: str
    other: str = ""
    """The value that the other evidence points to."""


class Anchor(NamedTuple):
    """A place in a document, which outlasts any new reading of the page."""

    page: int
    point: Point


FIRST_CORNER = Anchor(0, (0, 0))


@dataclass(frozen=True, slots=True)
class Field:
    """One value of a record, with where it came from and any doubts about it."""

    value: str | None
    printed: str = ""
    lines: tuple[tuple[int, str], ...] = ()
    """The page number, from 0, and id of each line that it was read from."""
    objections: tuple[Objection, ...] = ()
    confirmed_by: str = ""
    """Other evidence on the document that agrees, such as the MRZ."""
    check: Check | None = None
    typed: bool = False
    """Whether a person gave the value, and did not only confirm it."""
    quad: Quad | None = None
    """Where it is written, on its page."""
    anchor: Anchor = FIRST_CORNER
    """Where a person's value for it is kept."""

    @property
    def page(self) -> int:
        return self.lines[0][0] if self.lines else self.anchor.page

    @property
    def doubtful(self) -> bool:
        return bool(self.objections) and self.check is None


class Side(NamedTuple):
    """What one person's paper takes up of one page: a card, or the whole sheet."""

    anchor: Anchor
    quad: Quad


class Proofing(StrEnum):
    """What a reviewer is led through on a record's pages."""

    LINES_AND_FIELDS = "lines_and_fields"
    FIELDS = "fields"
    """A form, whose other lines are the same on every copy."""
    LINES = "lines"
    """A law or letter, which is wanted for its text."""


@dataclass(frozen=True)
class Record:
    """The fields of one person's paper. They are derived from its lines and the choices on its pages."""

    kind: str
    fields: Mapping[str, Field]
    sides: tuple[Side, ...]
    proofing: Proofing = Proofing.LINES_AND_FIELDS

    @property
    def stops(self) -> Mapping[str, Field]:
        """The fields that a reviewer may be led to."""
        return {} if self.proofing is Proofing.LINES else self.fields

    @property
    def page(self) -> int:
        return self.sides[0].anchor.page

    @property
    def last_page(self) -> int:
        return self.sides[-1].anchor.page


class Origin(NamedTuple):
    """Where a page's picture is."""

    original: Original
    number: int
    """The page's number within the original, from 0."""


@dataclass(frozen=True)
class Document:
    """A list of pages, each of which points into one of its originals."""

    name: str
    originals: tuple[Original, ...]
    pages: tuple[Page, ...]
    records: tuple[Record, ...] = ()
    origins: tuple[Origin, ...] = field(default=(), kw_only=True)
    """One for each page. With none, it is the whole of one file, or pictures that follow one another."""
    case: str = field(default="", kw_only=True)
    """The folders that it is filed in, as in `2024/case 12`."""

    @property
    def page_sources(self) -> list[Origin]:
        if self.origins:
            return list(self.origins)
        if len(self.originals) == 1:
            return [Origin(self.originals[0], number) for number in range(len(self.pages))]
        return [Origin(original, 0) for original in self.originals]

    @property
    def kind(self) -> str | None:
        """The kind of the first record."""
        return self.records[0].kind if self.records else None

    @property
    def fields(self) -> Mapping[str, Field]:
        """The fields of the first record."""
        return self.records[0].fields if self.records else {}
