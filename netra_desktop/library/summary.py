"""What lists show of the library: a summary of each document, and search hits."""

from enum import StrEnum
from typing import NamedTuple

from netra_desktop.errors import NetraError


class State(StrEnum):
    """How far reading has got."""

    WAITING = "waiting"
    READ = "read"
    CANCELLED = "cancelled"
    LOCKED = "locked"
    PROBLEM = "problem"


class Stage(StrEnum):
    """How far people have got with a document."""

    TO_CHECK = "to_check"
    CHECKED = "checked"
    APPROVED = "approved"
    EXPORTED = "exported"


class Detail(StrEnum):
    """What a person says of a whole document. Each is a column of text."""

    NAME = "name"
    CASE = "case_path"
    TAGS = "tags"
    STAGE = "stage"
    BIN = "binned_at"


TAG_SEPARATOR = ", "


class PageRow(NamedTuple):
    """A page of a document, read or not."""

    id: int
    """It stays the same wherever the page is moved."""
    uid: str
    """It stays the same on another PC too."""
    sha256: str
    source_number: int
    is_read: bool
    is_blank: bool


class Hit(NamedTuple):
    """A line that a search found."""

    document: int
    name: str
    page: int
    line: str
    text: str


class Summary(NamedTuple):
    id: int
    name: str
    state: State
    problem: NetraError | None
    page_count: int
    signed: bool
    pages_read: int
    lines: int
    doubtful: int
    """Doubtful lines and unread marks that nobody has checked."""
    checked: int
    trainable: int
    doubtful_fields: int
    has_checks: bool
    """Whether a person has accepted anything in it."""
    kinds: tuple[str, ...]
    uid: str
    """It stays the same on another PC."""
    added_at: str
    case: str
    """The folders that it is filed in, as in `2024/case 12`."""
    tags: tuple[str, ...]
    given_stage: Stage | None
    """The stage that a person or an export last gave it. `stage` is the one to show."""
    binned_at: str
    rank: int
    """Its place in the order of adding, which the parts of a split document share."""

    @property
    def stops(self) -> int:
        return self.doubtful + self.doubtful_fields

    @property
    def stage(self) -> Stage:
        """Nothing is checked while it has a stop, nor before a person has looked at it."""
        if self.doubtful or self.doubtful_fields or not self.is_whole:
            return Stage.TO_CHECK
        return self.given_stage or (Stage.CHECKED if self.has_checks else Stage.TO_CHECK)

    @property
    def is_whole(self) -> bool:
        return 0 < self.page_count == self.pages_read

    @property
    def needs_help(self) -> bool:
        return self.state in (State.LOCKED, State.PROBLEM)
