"""Names for exported files, which collide neither with each other nor with an original."""

import re
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path

from netra_desktop.document.model import Document
from netra_desktop.intake.files import SUFFIXES

LONGEST_STEM_BYTES = 220
_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def stem_of(name: str) -> str:
    return Path(name).stem if Path(name).suffix.lower() in SUFFIXES else name


def safe_stem(wanted: str) -> str:
    """One that Windows accepts too."""
    stem = _FORBIDDEN.sub("_", wanted).encode(errors="replace")[:LONGEST_STEM_BYTES].decode(errors="ignore").strip(" .")
    return f"_{stem}" if _RESERVED.fullmatch(stem) or not stem else stem


def stem_from_fields(document: Document, template: str) -> str:
    """`{key}` stands for a field, `{name}` for the file's own name. Lacking a field, the file keeps its name."""
    own = stem_of(document.name)
    values = {key: field.value for key, field in document.fields.items()} | {"name": own, "kind": document.kind}
    if not template.strip() or not all(values.get(key) for key in re.findall(r"\{(.*?)\}", template)):
        return own
    return re.sub(r"\{(.*?)\}", lambda match: values[match[1]] or "", template)


class Namer:
    def __init__(self, folder: Path, suffixes: Sequence[str], is_original: Callable[[Path], bool]) -> None:
        self._folder, self._suffixes, self._is_original = folder, suffixes, is_original
        self._given: set[str] = set()

    def targets(self, wanted: str) -> list[Path]:
        """One path for each suffix, all with the same stem."""
        stem = safe_stem(wanted)
        for number in count(1):
            paths = [self._folder / f"{stem}{f'-{number}' * (number > 1)}{suffix}" for suffix in self._suffixes]
            # Windows and macOS do not tell the cases apart.
            names = {path.name.casefold() for path in paths}
            if not names & self._given and not any(map(self._is_original, paths)):
                break
        self._given |= names
        return paths
