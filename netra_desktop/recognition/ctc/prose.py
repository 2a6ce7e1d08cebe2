"""Where the language model may speak: in running prose, never in a name or a number."""

import re

from netra_desktop.khmer.names import BEFORE_A_NAME

# Khmer prose runs on without spaces, while each part of a name stands between spaces.
MIN_RUN = 16
MIN_RUN_AMID_PROSE = 7
"""A shorter run counts only in a long line that has such a run."""
LONG_LINE = 40
NAME_REACH = 24
_BEFORE_A_NAME = re.compile(f"[:៖]|{BEFORE_A_NAME}")
_LETTERS_ONLY = re.compile("[ក-៓ ]*")
_RUN = re.compile("[ក-៓]*")
_LONG_RUN = re.compile(f"[ក-៓]{{{MIN_RUN}}}")


def is_spelling(option: str) -> bool:
    return bool(_LETTERS_ONLY.fullmatch(option))


def is_prose(before: str, after: str) -> bool:
    """Whether the place between two stretches of a line is in running prose."""
    if _BEFORE_A_NAME.search(before[-NAME_REACH:]):
        return False
    run = sum(len(match[0]) for side in (before[::-1], after) if (match := _RUN.match(side)))
    is_amid_prose = len(before) + len(after) >= LONG_LINE and bool(_LONG_RUN.search(f"{before} {after}"))
    return run >= (MIN_RUN_AMID_PROSE if is_amid_prose else MIN_RUN)
