"""Names, cases, tags and stages: what people say of whole documents. Each change is a step to undo."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial

from netra_desktop.app.history import History, Reversible
from netra_desktop.app.language import tr
from netra_desktop.app.notices import Notices
from netra_desktop.app.repository import Repository
from netra_desktop.app.steps import Steps, batches
from netra_desktop.document.changes import Act, Difference
from netra_desktop.khmer.script import clean_text
from netra_desktop.library.summary import TAG_SEPARATOR, Detail, Stage, Summary

DOCUMENTS_AT_ONCE = 100
"""One step's worth: it is written, and the views hear of it, in a few hundredths of a second."""


def case_from(text: str) -> str:
    """A case as it is stored, from folders with either slash between them."""
    return "/".join(filter(None, (clean_text(part) for part in text.replace("\\", "/").split("/"))))


def tags_from(text: str) -> list[str]:
    return list(dict.fromkeys(filter(None, (clean_text(part) for part in text.split(",")))))


class Filing:
    def __init__(self, repository: Repository, history: History, steps: Steps, notices: Notices) -> None:
        self._repository, self._history, self._steps, self._notices = repository, history, steps, notices

    def _write(self, detail: Detail, values: Mapping[int, str], before: dict[int, str]) -> Iterator[None]:
        """Puts in `before` what each document had."""
        before.clear()
        for index, documents in enumerate(batches(list(values), DOCUMENTS_AT_ONCE)):
            if index:
                yield
            had = self._repository.details(detail, documents)
            if not self._repository.set_details(detail, {each: values[each] for each in documents}):
                return
            before.update(had)

    def change(self, title: str, detail: Detail, values: Mapping[int, str], then: Callable[[], object] = tuple) -> None:
        """Sets one detail of any number of documents. `then` follows it, and each undo and redo of it."""
        before: dict[int, str] = {}

        def job(wanted: Mapping[int, str], had: dict[int, str]) -> Iterator[None]:
            yield from self._write(detail, wanted, had)
            then()

        def start(wanted: Mapping[int, str], had: dict[int, str]) -> bool:
            if is_writable := self._repository.flush():
                self._steps.start(job(wanted, had))
            return is_writable

        if values:
            self._history.record(Reversible(title, partial(start, before, {}), partial(start, values, before)))
            self._steps.start(job(values, before))

    def rename(self, document: int, name: str) -> None:
        if name.strip():
            self.change(tr("Rename…"), Detail.NAME, {document: name.strip()})

    def set_case(self, summaries: Iterable[Summary], case: str) -> None:
        case = case_from(case)
        self.change(tr("Case and tags…"), Detail.CASE, {each.id: case for each in summaries if each.case != case})

    def retag(self, summaries: Iterable[Summary], added: Sequence[str], removed: Sequence[str] = ()) -> None:
        """Each document keeps its other tags."""
        tags = {each: tuple(sorted({*each, *added}.difference(removed))) for each in {each.tags for each in summaries}}
        values = {each.id: TAG_SEPARATOR.join(tags[each.tags]) for each in summaries if tags[each.tags] != each.tags}
        self.change(tr("Case and tags…"), Detail.TAGS, values)

    def set_stage(self, summaries: Sequence[Summary], stage: Stage) -> None:
        """Nobody may call a document checked or approved while it has a stop."""
        ready = [each for each in summaries if stage is Stage.TO_CHECK or (each.is_whole and not each.stops)]
        self.change(tr("State"), Detail.STAGE, {each.id: stage for each in ready if each.stage is not stage})
        if left := len(summaries) - len(ready):
            text = tr("Documents left as they were, since they have doubts or are unread: {count}.", count=left)
            self._notices.show("stage", text)

    def note_exported(self, summaries: Sequence[Summary], formats: Sequence[str]) -> None:
        """`summaries` are from before the export. One that has changed since, or has a stop, keeps its stage."""

        def job() -> Iterator[None]:
            for batch in batches(summaries, DOCUMENTS_AT_ONCE):
                same = [each.id for each in batch if not each.stops and self._repository.summary(each.id) == each]
                self._repository.note([each.id for each in batch], Difference(Act.EXPORTED, after=", ".join(formats)))
                self._repository.set_details(Detail.STAGE, dict.fromkeys(same, Stage.EXPORTED))
                yield

        self._steps.start(job())
