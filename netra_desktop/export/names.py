"""Names for exported files."""

import re
from pathlib import Path

from netra_desktop.document.model import Document
from netra_desktop.intake.files import SUFFIXES

LONGEST_STEM_BYTES = 220
_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def stem_of(name: str) -> str:
    return Path(name).stem if Path(name).suffix.lower() in SUFFIXES else name


def safe_stem(wanted: str) -> str:
    """A file's stem that Windows accepts too."""
    stem = _FORBIDDEN.sub("_", wanted).encode(errors="replace")[:LONGEST_STEM_BYTES].decode(errors="ignore").strip(" .")
    return f"_{stem}" if _RESERVED.fullmatch(stem) or not stem else stem


def stem_from_fields(document: Document, template: str) -> str:
    """`{key}` stands for a field, `{name}` for the file's own name. Lacking a field, the file keeps its name."""
    own = stem_of(document.name)
    values = {key: field.value for key, field in document.fields.items()} | {"name": own, "kind": document.kind}
    if len(document.records) > 1:
        # It is not any one person's.
        values = {"name": own}
    if not template.strip() or not all(values.get(key) for key in re.findall(r"\{(.*?)\}", template)):
        return own
    return re.sub(r"\{(.*?)\}", lambda match: values[match[1]] or "", template)


def numbered(stem: str, number: int) -> str:
    return stem if number == 1 else f"{stem}-{number}"
