"""Where the language model may speak: in running prose, never in a name or a number."""

import re

# Khmer prose runs on without spaces, while each part of a name stands between spaces.
MIN_RUN = 16
NAME_REACH = 24
_BEFORE_A_NAME = re.compile(
    "[:៖]|ឈ្មោះ|នាម|លោក|អ្នកស្រី|អ្នកនាង|កញ្ញា|ឧត្ត?ដ?ម|ជំទាវ|សម្[តដ]េច|ឧកញ៉ា|បណ្ឌិត|ឪពុក|ម្[តដ]ាយ|កុមារ|ខ្ញុំបាទ|នាងខ្ញុំ"
    "|ភូមិ|ឃុំ|សង្កាត់|ស្រុក|ខណ្ឌ"
)
_LETTERS_ONLY = re.compile("[ក-៓ ]*")
_RUN = re.compile("[ក-៓]*")


def is_spelling(option: str) -> bool:
    return bool(_LETTERS_ONLY.fullmatch(option))


def is_prose(before: str, after: str) -> bool:
    """Whether the place between two stretches of a line is in running prose."""
    if _BEFORE_A_NAME.search(before[-NAME_REACH:]):
        return False
    return sum(len(_RUN.findall(side)[0]) for side in (before[::-1], after)) >= MIN_RUN
