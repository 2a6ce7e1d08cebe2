"""Words for a list of documents that went wrong."""

from collections.abc import Sequence

from netra_desktop.errors import NetraError
from netra_desktop.ui.look.language import tr, worded

MOST_NAMED = 4


def fault_words(faults: Sequence[tuple[str, NetraError]]) -> list[str]:
    words = [f"{name}: {worded(problem)}" for name, problem in faults[:MOST_NAMED]]
    if len(faults) > MOST_NAMED:
        words.append(tr("And {count} more.", count=len(faults) - MOST_NAMED))
    return words
