"""Wording for people. The window installs the translator; without one, the wording stays in English."""

from collections.abc import Callable, Sequence

from netra_desktop.errors import NetraError

MOST_FAULTS_NAMED = 4

_translate: Callable[[str], str] = str


def set_translator(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate


def tr(wording: str, /, **values: object) -> str:
    return _translate(wording).format(**values)


def tr_error(error: NetraError) -> str:
    return tr(error.wording, **error.values)


def tr_title(title: str) -> str:
    """Translates a title that comes from data. It may be a clerk's own words, so braces in it mean nothing."""
    return _translate(title)


def describe_faults(faults: Sequence[tuple[str, NetraError]]) -> list[str]:
    """A sentence for each of the first few documents that went wrong, and a count of the rest."""
    sentences = [f"{name}: {tr_error(problem)}" for name, problem in faults[:MOST_FAULTS_NAMED]]
    if len(faults) > MOST_FAULTS_NAMED:
        sentences.append(tr("And {count} more.", count=len(faults) - MOST_FAULTS_NAMED))
    return sentences
