"""A run's result in words: for a clerk, and in detail."""

from netra_desktop.app.language import tr
from netra_desktop.training.job import FEWEST_EVALUATED, GENERAL_SLACK, Verdict
from netra_desktop.training.scoring import Tally

GOOD_LINES = 100


def _in_a_hundred(tally: Tally) -> int:
    return round(100 * tally.wrong_lines / max(tally.lines, 1))


def headline(verdict: Verdict) -> str:
    if verdict.is_better:
        return tr("Netra now reads your papers better.")
    return tr("The new model is not better, so nothing was changed.")


def _what_to_do(verdict: Verdict) -> str:
    if verdict.is_better:
        return tr("New pages are read with what it learnt. Learn again when you have checked many more lines.")
    if verdict.own_before.lines < FEWEST_EVALUATED:
        return tr("There were too few lines to test it on. Check more lines, then start again.")
    if not verdict.own_before.wrong_lines:
        return tr("Netra already reads these lines well. Start again when you have corrected more of its mistakes.")
    if verdict.general_after.cer > verdict.general_before.cer + GENERAL_SLACK:
        return tr("It got worse on other kinds of paper. Check lines from more documents, then start again.")
    return tr(
        "Compare the lines in the list with their pictures, and fix or untick any that are wrong. "
        "Then check about {count} more, from several documents, and start again.",
        count=GOOD_LINES,
    )


def account(verdict: Verdict) -> str:
    figures = tr(
        "Lines with a mistake, in a hundred of yours: {before} before, {after} after.",
        before=_in_a_hundred(verdict.own_before),
        after=_in_a_hundred(verdict.own_after),
    )
    tested = tr("It was tested on {count} lines that it did not learn from.", count=verdict.own_before.lines)
    return f"{figures} {tested}\n{_what_to_do(verdict)}"


def details(verdict: Verdict) -> str:
    words = [
        tr(
            "Of {lines} of your lines that it had not seen, {before} needed a fix before and {after} do now.",
            lines=verdict.own_before.lines,
            before=verdict.own_before.wrong_lines,
            after=verdict.own_after.wrong_lines,
        ),
        tr(
            "Of {lines} hard general lines, {before} needed a fix before and {after} do now.",
            lines=verdict.general_before.lines,
            before=verdict.general_before.wrong_lines,
            after=verdict.general_after.wrong_lines,
        ),
    ]
    for title, changes in ((tr("Got better:"), verdict.improved), (tr("Got worse:"), verdict.worsened)):
        if changes:
            words += ["", title]
            words += [tr("Before: {before}\nNow: {after}", before=each.before, after=each.after) for each in changes]
    return "\n".join(words)
