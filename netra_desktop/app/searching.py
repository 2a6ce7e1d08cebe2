"""Search of the whole library, for all of a query's words in any order."""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from netra_desktop.app.events import Event
from netra_desktop.app.main_loop import MainLoop, Timer
from netra_desktop.app.queries import LatestQuery
from netra_desktop.app.repository import PageKey, Repository
from netra_desktop.document.spacing import seam
from netra_desktop.fields.checks import canonical_value
from netra_desktop.fields.kinds import ValueType
from netra_desktop.khmer.search import fold_by_cluster, fold_for_search
from netra_desktop.library.search import Word, find_pages
from netra_desktop.library.summary import Summary

MOST_WORDS = 30
"""Each is one bit of a number in the query."""
REFRESH_SECONDS = 1.0
_SPACES = re.compile(r"[\s\u200b]+")
"""The Khmer keyboard's space bar types a zero-width space."""
_DATE = re.compile(r"\d{1,2}[./-]\d{1,2}[./-]\d{4}")

Spans = list[tuple[int, int]]


def words_of(query: str) -> list[Word]:
    """A date is also looked for as the register writes it."""
    words = list(dict.fromkeys(filter(fold_for_search, _SPACES.split(query))))[:MOST_WORDS]
    return [(word, canonical_value(ValueType.DATE, word)) if _DATE.fullmatch(word) else (word,) for word in words]


def highlights(texts: Sequence[str], words: Sequence[Word]) -> list[Spans]:
    """Where the words stand in each text. A Khmer word may run on from one text to the next."""
    folded, before = "", ""
    places: list[tuple[int, tuple[int, int]] | None] = []
    for at, text in enumerate(texts):
        gap, (letters, bounds) = seam(before, text), fold_by_cluster(text)
        folded, before = folded + gap + letters, text
        places += [*(None for _ in gap), *((at, each) for each in bounds)]
    found: list[set[tuple[int, int]]] = [set() for _ in texts]
    for spelling in (fold_for_search(each) for word in words for each in word):
        for match in re.finditer(re.escape(spelling), folded):
            for at, cluster in filter(None, places[match.start() : match.end()]):
                found[at].add(cluster)
    return [sorted(each) for each in found]


class Match(NamedTuple):
    text: str
    spans: Spans
    """The clusters of `text` to highlight."""
    line: str | None = None
    field: str = ""
    """The key of the field, if it is no line."""


class Search:
    def __init__(self, repository: Repository, loop: MainLoop) -> None:
        self._repository, self._query = repository, LatestQuery(repository, self._on_found)
        self._timer = Timer(loop, self._ask)
        self.words: list[Word] = []
        self.pages: dict[int, list[int]] = {}
        """The documents that were found, each with its best pages."""
        self.found: Event[[]] = Event()
        for event in (repository.document_changed, repository.records_changed):
            event.connect(self._refresh_soon)

    @property
    def is_busy(self) -> bool:
        return self._query.is_busy

    def look_for(self, query: str) -> None:
        self.words = words_of(query)
        self._ask()

    def _refresh_soon(self, document: int) -> None:
        if self.words:
            self._timer.start(REFRESH_SECONDS)

    def _ask(self) -> None:
        if self.words:
            self._query.ask(partial(find_pages, words=self.words))
        else:
            self._on_found({})

    def _on_found(self, pages: dict[int, list[int]]) -> None:
        self.pages = pages if self.words else {}
        self.found.emit()

    def filing_matches(self, summary: Summary) -> list[Match]:
        """Its name, whether that matches or not, and then its case, tags and files' names if they do."""
        files = (each.name for each in self._repository.originals(summary.id))
        texts = dict.fromkeys(filter(None, (summary.name, summary.case, *summary.tags, *files)))
        name, *others = (Match(text, highlights([text], self.words)[0]) for text in texts)
        return [name, *(each for each in others if each.spans)]

    def page_matches(self, key: PageKey) -> list[Match]:
        """The lines that match, and then the fields that match and whose lines do not."""
        lines = page.lines if (page := self._repository.page(key)) else ()
        spans = highlights([line.text for line in lines], self.words)
        found = [Match(line.text, each, line.id) for line, each in zip(lines, spans, strict=True) if each]
        shown = {(key.number, each.line) for each in found}
        for record in self._repository.records(*key):
            fields = {name: field for name, field in record.fields.items() if field.value}
            spans = highlights([field.value or "" for field in fields.values()], self.words)
            for (name, field), each in zip(fields.items(), spans, strict=True):
                if each and shown.isdisjoint(field.lines):
                    line = next((line for number, line in field.lines if number == key.number), None)
                    found.append(Match(field.value or "", each, line, name))
        return found
