"""Which documents a list shows, and in what order."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import cached_property
from typing import Any

from netra_desktop.library.history import day_bounds
from netra_desktop.library.summary import Stage, Summary

_DIGITS = re.compile(r"(\d+)")
_STAGES = {stage: at for at, stage in enumerate(Stage)}


def natural_order(text: str) -> str:
    """A key by which 2 comes before 10, in either script's digits. Being text, it is quick to compare."""
    parts = _DIGITS.split(text.casefold())
    for at in range(1, len(parts), 2):
        parts[at] = f"{int(parts[at][:99]):020}"
    return "".join(parts)


@dataclass(frozen=True)
class Filter:
    """A part that is left empty lets everything through."""

    case: str = ""
    """It takes in the cases within it."""
    tag: str = ""
    kind: str = ""
    stage: Stage | None = None
    added: tuple[date, date] | None = None
    """The first day and the last."""
    needs_help: bool = False

    @cached_property
    def _moments(self) -> tuple[str, str] | None:
        return day_bounds(*self.added) if self.added else None

    def accepts(self, summary: Summary) -> bool:
        return (
            (not self.case or f"{summary.case}/".startswith(f"{self.case}/"))
            and (not self.tag or self.tag in summary.tags)
            and (not self.kind or self.kind in summary.kinds)
            and (not self.stage or self.stage is summary.stage)
            and (not self.needs_help or summary.needs_help)
            and (not self._moments or self._moments[0] <= summary.added_at < self._moments[1])
        )


class Order(StrEnum):
    OLDEST = "oldest"
    NEWEST = "newest"
    NAME = "name"
    CASE = "case"
    STAGE = "stage"


SORT_KEYS: dict[Order, Callable[[Summary], Any]] = {
    Order.OLDEST: lambda summary: summary.rank,
    Order.NEWEST: lambda summary: -summary.rank,
    Order.NAME: lambda summary: natural_order(summary.name),
    Order.CASE: lambda summary: natural_order(f"{summary.case}\0{summary.name}"),
    Order.STAGE: lambda summary: _STAGES[summary.stage],
}
"""Each is for a stable sort of documents that are in the order of their adding."""


def cases_in(summaries: list[Summary]) -> list[str]:
    """Every case, and every folder that holds one."""
    cases = {each.case for each in summaries}
    folders = {case[:at] for case in cases for at, char in enumerate(case) if char == "/"}
    return sorted((cases | folders) - {""}, key=natural_order)


def tags_in(summaries: list[Summary]) -> list[str]:
    return sorted({tag for each in summaries for tag in each.tags}, key=natural_order)
