"""Exports into a folder. The only file ever replaced is our own unchanged export of the same source."""

import os
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from netra_desktop.document.model import Document
from netra_desktop.errors import NetraError, explain
from netra_desktop.export.formats import FORMATS, export, is_same_file
from netra_desktop.export.gaps import Gaps, gaps_in
from netra_desktop.export.names import numbered, safe_stem
from netra_desktop.export.options import ExportOptions
from netra_desktop.export.receipts import Receipts


class Exported(NamedTuple):
    paths: dict[str, Path]
    problems: dict[str, NetraError]
    """Each format is in one or the other."""
    gaps: Gaps = Gaps()
    is_renamed: bool = False
    """Whether the name that it wanted was taken."""

    @property
    def causes(self) -> list[tuple[NetraError, list[str]]]:
        """Each different problem, with the formats that it stopped."""
        causes: dict[str, tuple[NetraError, list[str]]] = {}
        for name, problem in self.problems.items():
            causes.setdefault(str(problem), (problem, []))[1].append(name)
        return list(causes.values())


class Destination:
    def __init__(self, folder: Path, formats: Sequence[str], options: ExportOptions | None = None) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder, self._formats, self._options = folder, formats, options
        self._suffixes = [FORMATS[name].suffix for name in formats]
        self._receipts = Receipts(folder)
        self._receipts.compact()
        self._given: set[str] = set()
        self._earlier: dict[tuple[str, ...], list[str]] = {}
        """The names of the exports that are there, by their sources."""
        for name in sorted(os.listdir(folder)):
            if sources := self._receipts.sources_of(name):
                self._earlier.setdefault(sources, []).append(name)
        self._first_untried: dict[str, int] = {}

    def spare(self, inputs: Sequence[Path]) -> None:
        """An input is never replaced, even if it is an export of ours."""
        self._given |= {each.name.casefold() for each in inputs if is_same_file(each, [self._folder / each.name])}

    def _earlier_stems(self, stem: str, source: str) -> Iterator[str]:
        pattern = f"({re.escape(stem)}(-[0-9]+)?)({'|'.join(re.escape(each.suffix) for each in FORMATS.values())})"
        matches = (re.fullmatch(pattern, name) for name in self._earlier.get((source,), ()))
        return (match[1] for match in matches if match)

    def _new_stems(self, stem: str) -> Iterator[str]:
        # A scanner gives thousands of files one name, so the search goes on from where it last ended.
        for number in count(self._first_untried.get(stem, 1)):
            self._first_untried[stem] = number
            yield numbered(stem, number)

    def _is_given(self, stem: str) -> bool:
        return any(f"{stem}{suffix}".casefold() in self._given for suffix in self._suffixes)

    def _is_free(self, stem: str, source: str) -> bool:
        """Another source's export in any format takes the stem, or two people's files would look like one's."""
        for suffix in (each.suffix for each in FORMATS.values()):
            if os.path.lexists(self._folder / (name := stem + suffix)):
                if suffix in self._suffixes and self._receipts.sources_if_unchanged(name) != (source,):
                    return False
                if self._receipts.sources_of(name) not in (None, (source,)):
                    return False
        return True

    def _give(self, stem: str) -> str:
        self._given |= {f"{stem}{suffix}".casefold() for suffix in self._suffixes}
        return stem

    def claim(self, wanted: str, source: str) -> str:
        """The stem for all of a source's exports: the one that it had before, or else the first that is free."""
        stems = chain(self._earlier_stems(safe_stem(wanted), source), self._new_stems(safe_stem(wanted)))
        return self._give(next(each for each in stems if not self._is_given(each) and self._is_free(each, source)))

    def claim_if_done(self, wanted: str, source: str) -> bool:
        """Whether the source's exports are all there. They count even if somebody has edited them."""
        there = self._earlier.get((source,), ())
        for stem in self._earlier_stems(safe_stem(wanted), source):
            if not self._is_given(stem) and all(stem + suffix in there for suffix in self._suffixes):
                self._give(stem)
                return True
        return False

    def write(self, document: Document, wanted: str, source: str) -> Exported:
        """A format that fails does not stop the others."""
        stem = self.claim(wanted, source)
        result = Exported({}, {}, gaps_in(document), stem != safe_stem(wanted))
        for name in self._formats:
            target = self._folder / f"{stem}{FORMATS[name].suffix}"
            try:
                export(document, name, target, self._options, partial(self._receipts.add, target.name, [source]))
            except Exception as error:
                result.problems[name] = explain(error)
            else:
                result.paths[name] = target
        return result
