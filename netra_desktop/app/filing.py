"""Names, cases, tags and stages: what people say of whole documents. Each change is a step to undo."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain

from netra_desktop.app.history import History, Reversible
from netra_desktop.app.language import tr
from netra_desktop.app.notices import Notices
from netra_desktop.app.repository import Repository
from netra_desktop.app.steps import Steps, in_batches
from netra_desktop.document.changes import Act, Difference
from netra_desktop.khmer.script import clean_text
from netra_desktop.library.summary import TAG_SEPARATOR, Detail, Stage, Summary

DOCUMENTS_AT_ONCE = 100
"""One step's worth: it is written, and the views hear of it, in a few hundredths of a second."""
Values = Mapping[Detail, Mapping[int, str]]


def case_from(text: str) -> str:
    """A case as it is stored, from folders with either slash between them."""
    return "/".join(filter(None, (clean_text(part) for part in text.replace("\\", "/").split("/"))))


def tags_from(text: str) -> list[str]:
    return list(dict.fromkeys(filter(None, (clean_text(part) for part in text.split(",")))))


class Filing:
    def __init__(self, repository: Repository, history: History, steps: Steps, notices: Notices) -> None:
        self._repository, self._history, self._steps, self._notices = repository, history, steps, notices

    def _write(
        self, values: Values, before: dict[Detail, dict[int, str]], then: Callable[[], object]
    ) -> Iterator[None]:
        """Puts in `before` what each document had."""

        def write(batch: Sequence[int]) -> bool:
            for detail, wanted in values.items():
                had = self._repository.details(detail, (each for each in batch if each in wanted))
                if not self._repository.set_details(detail, {each: wanted[each] for each in had}):
                    return False
                before.setdefault(detail, {}).update(had)
            return True

        yield from in_batches(list(dict.fromkeys(chain(*values.values()))), DOCUMENTS_AT_ONCE, write)
        then()

    def change(self, title: str, values: Values, then: Callable[[], object] = tuple) -> None:
        """Sets details of any number of documents. `then` follows it, and each undo and redo of it."""
        before: dict[Detail, dict[int, str]] = {}

        def start(wanted: Values, had: dict[Detail, dict[int, str]]) -> bool:
            self._steps.start(self._write(wanted, had, then))
            return bool(had) or self._steps.is_busy

        if any(values.values()) and start(values, before):
            self._history.record(Reversible(title, lambda: start(before, {}), lambda: start(values, {})))

    def rename(self, document: int, name: str) -> None:
        if name.strip():
            self.change(tr("Rename…"), {Detail.NAME: {document: name.strip()}})

    def refile(
        self, summaries: Sequence[Summary], case: str | None, added: Sequence[str] = (), removed: Sequence[str] = ()
    ) -> None:
        """Gives them a case, unless that is None, and adds and removes tags. Each keeps its other tags."""
        case = case and case_from(case)
        cases = {each.id: case for each in summaries if case is not None and each.case != case}
        new = {old: tuple(sorted({*old, *added}.difference(removed))) for old in {each.tags for each in summaries}}
        tags = {each.id: TAG_SEPARATOR.join(new[each.tags]) for each in summaries if new[each.tags] != each.tags}
        self.change(tr("Case and tags…"), {Detail.CASE: cases, Detail.TAGS: tags})

    def set_stage(self, summaries: Sequence[Summary], stage: Stage) -> None:
        """Nobody may call a document checked or approved while it has a stop."""
        ready = [each for each in summaries if stage is Stage.TO_CHECK or (each.is_whole and not each.stops)]
        self.change(tr("State"), {Detail.STAGE: {each.id: stage for each in ready if each.stage is not stage}})
        if left := len(summaries) - len(ready):
            text = tr("Documents left as they were, since they have doubts or are unread: {count}.", count=left)
            self._notices.show("stage", text)

    def note_exported(self, summaries: Sequence[Summary], formats: Sequence[str]) -> None:
        """`summaries` are from before the export. One that has changed since, or has a stop, keeps its stage."""

        def note(batch: Sequence[Summary]) -> None:
            # The cache makes a new summary after each change, even one that leaves the counts as they were.
            same = [each.id for each in batch if not each.stops and self._repository.summary(each.id) is each]
            self._repository.note([each.id for each in batch], Difference(Act.EXPORTED, after=", ".join(formats)))
            self._repository.set_details(Detail.STAGE, dict.fromkeys(same, Stage.EXPORTED))

        self._steps.start(in_batches(summaries, DOCUMENTS_AT_ONCE, note))
