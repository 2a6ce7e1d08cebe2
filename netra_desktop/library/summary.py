"""What lists show of the library: a summary of each document, and search hits."""

from enum import StrEnum
from typing import NamedTuple

from netra_desktop.errors import NetraError


class State(StrEnum):
    WAITING = "waiting"
    READ = "read"
    CANCELLED = "cancelled"
    LOCKED = "locked"
    PROBLEM = "problem"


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

    @property
    def is_whole(self) -> bool:
        return 0 < self.page_count == self.pages_read

    @property
    def needs_help(self) -> bool:
        return self.state in (State.LOCKED, State.PROBLEM)
