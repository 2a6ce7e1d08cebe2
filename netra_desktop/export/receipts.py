"""Which files in a folder are our exports, and of what.

The folder's `.netra-exports` has a line for each export: hashes of its name, its content and its sources. It holds no
names or text, so nothing personal outlives a deleted export.
"""

import hashlib
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from netra_desktop.atomic import atomic_file
from netra_desktop.hashing import sha256_of

FILE_NAME = ".netra-exports"
_DIGITS = 24
_REMEMBERED = 4
"""Receipts kept for each name. The newest may be for a file that could not replace one that was open."""


def _short_hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:_DIGITS]


def source_key(parts: Iterable[str]) -> str:
    return _short_hash(" ".join(parts))


class Receipt(NamedTuple):
    content: str
    sources: tuple[str, ...]
    """The source keys: one for a document's export, and one for each row of a register."""


def _line(key: str, receipt: Receipt) -> bytes:
    return " ".join([f"\n{key}", receipt.content, *receipt.sources, "."]).encode()


class Receipts:
    def __init__(self, folder: Path) -> None:
        self.folder, self._superseded = folder, 0
        self._by_name: dict[str, list[Receipt]] = {}
        with suppress(FileNotFoundError), (folder / FILE_NAME).open(encoding="ascii", errors="ignore") as file:
            for words in map(str.split, file):
                # A power cut may have torn the line.
                if len(words) > 2 and words[-1] == ".":
                    self._remember(words[0], Receipt(words[1], tuple(words[2:-1])))

    def _remember(self, key: str, receipt: Receipt) -> None:
        receipts = self._by_name.setdefault(key, [])
        receipts.append(receipt)
        if len(receipts) > _REMEMBERED:
            del receipts[0]
            self._superseded += 1

    def compact(self) -> None:
        """Keeps the file from growing without end under a nightly export."""
        if self._superseded > len(self._by_name):
            with atomic_file(self.folder / FILE_NAME) as part, part.open("wb") as file:
                file.writelines(_line(key, each) for key, receipts in self._by_name.items() for each in receipts)
            self._superseded = 0

    def _of(self, name: str) -> list[Receipt]:
        # Windows and macOS do not tell the cases apart.
        return self._by_name.get(_short_hash(name.casefold()), [])

    def sources_of(self, name: str) -> tuple[str, ...] | None:
        """The sources of the last export that had this name, whatever has been done to it since."""
        return receipts[-1].sources if (receipts := self._of(name)) else None

    def sources_if_unchanged(self, name: str) -> tuple[str, ...] | None:
        """The same, but None unless the file is just as we wrote it."""
        with suppress(OSError):
            content = sha256_of(self.folder / name)[:_DIGITS] if self._of(name) else ""
            return next((each.sources for each in reversed(self._of(name)) if each.content == content), None)
        return None

    def add(self, name: str, sources: Sequence[str], finished: Path) -> None:
        """Call before `finished` takes the name, so that a crash leaves a receipt for whichever file is there."""
        key, receipt = _short_hash(name.casefold()), Receipt(sha256_of(finished)[:_DIGITS], tuple(sources))
        if self._of(name)[-1:] != [receipt]:
            with (self.folder / FILE_NAME).open("ab") as file:
                file.write(_line(key, receipt))
                file.flush()
                os.fsync(file.fileno())
            self._remember(key, receipt)


def without_exports(paths: Iterable[Path]) -> list[Path]:
    """The paths that are not our own unchanged exports."""
    paths = list(paths)
    receipts = {folder: Receipts(folder) for folder in {path.parent for path in paths}}
    return [path for path in paths if receipts[path.parent].sources_if_unchanged(path.name) is None]
