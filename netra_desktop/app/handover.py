"""Sends chosen documents to another PC as one file, and merges the work that comes back."""

from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

from netra_desktop.app.editor import Editor
from netra_desktop.app.events import Event
from netra_desktop.app.jobs import LibraryJobs
from netra_desktop.app.language import tr
from netra_desktop.app.notices import Notices
from netra_desktop.app.records import Records
from netra_desktop.app.repository import PageKey, Repository
from netra_desktop.app.steps import Steps
from netra_desktop.document.changes import Act, Difference
from netra_desktop.errors import NetraError
from netra_desktop.folders import user_folder
from netra_desktop.library.handover import receiving
from netra_desktop.library.handover.parcel import SUFFIX, Parcel, SentDocument, read_parcel
from netra_desktop.library.handover.planning import Plan
from netra_desktop.library.handover.planning import Question as Question
from netra_desktop.library.store import Library
from netra_desktop.workers import jobs

HANDOVER_SUFFIX = SUFFIX
Answers = Mapping[Question, bool]
"""Whether the sender's side is taken."""


def handover_name() -> str:
    return f"work-{date.today()}{SUFFIX}"


class _UnansweredError(Exception):
    """The document has changed since its conflicts were asked about."""


class _Opened(NamedTuple):
    parcel: Parcel
    questions: list[Question]


class _Ready(NamedTuple):
    parcel: Parcel
    answers: Answers
    indexes: receiving.Indexes


class Handover:
    """Files are taken one at a time. Each document is merged whole or not at all, and merging it twice does nothing."""

    def __init__(
        self,
        repository: Repository,
        editor: Editor,
        records: Records,
        library_jobs: LibraryJobs,
        steps: Steps,
        notices: Notices,
    ) -> None:
        self._repository, self._editor, self._records = repository, editor, records
        self._jobs, self._steps, self._notices = library_jobs, steps, notices
        self._files: deque[Path] = deque()
        self._parcel: Parcel | None = None
        self.asked: Event[[str, Sequence[Question]]] = Event()
        """Gives the sender's name and the conflicts. Nothing more happens until `answer` or `cancel` is called."""

    @property
    def is_busy(self) -> bool:
        return bool(self._files)

    def send(self, documents: Sequence[int], target: Path) -> None:
        def done(_: None) -> None:
            self._repository.note(documents, Difference(Act.SENT))
            text = tr("Documents saved for another PC in {name}: {count}.", name=target.name, count=len(documents))
            text += " " + tr("It holds personal data: keep it safe.")
            self._notices.show("handover", text, self._notices.offer_folder(target.parent))

        repository = self._repository
        details = documents, target, repository.clerk(), repository.passwords
        # Which of the office's own kinds go with the documents depends on their records.
        self._records.when_up_to_date(lambda: self._jobs.run(jobs.hand_over, repository.folder, *details, done=done))

    def receive(self, path: Path) -> None:
        self._files.append(path)
        if len(self._files) == 1:
            self._open()

    def _open(self) -> None:
        def read(library: Library, path: Path = self._files[0]) -> _Opened:
            return _Opened(parcel := read_parcel(path), receiving.questions_about(library, parcel))

        self._repository.read_in_thread(read, self._ask, self._fail)

    def _ask(self, opened: _Opened) -> None:
        self._parcel = opened.parcel
        if opened.questions:
            self.asked.emit(opened.parcel.by, opened.questions)
        else:
            self.answer({})

    def answer(self, answers: Answers) -> None:
        def prepare(library: Library, parcel: Parcel, path: Path) -> _Ready:
            indexes = receiving.index_new_pages(library, parcel)
            receiving.unpack(library, parcel, path, user_folder("kinds"))
            return _Ready(parcel, answers, indexes)

        if self._parcel:
            work = partial(prepare, parcel=self._parcel, path=self._files[0])
            self._repository.read_in_thread(work, lambda ready: self._steps.start(self._merge(ready)), self._fail)

    def cancel(self) -> None:
        self._notices.show("handover", tr("Nothing was merged. Open the file again when you are ready."))
        self._go_on()

    def _fail(self, problem: NetraError) -> None:
        self._notices.report(problem, "handover")
        self._go_on()

    def _go_on(self) -> None:
        self._parcel = None
        self._files.popleft()
        if self._files:
            self._open()

    def _uid_in_view(self) -> str | None:
        key = self._editor.key
        rows = self._repository.page_rows(key.document) if key else []
        return rows[key.number].uid if key and key.number < len(rows) else None

    def _merge_document(self, ready: _Ready, sent: SentDocument) -> str | None:
        """Returns whether it is `new`, `merged` or the `same`; or None if it could not be written."""
        repository, editor, outcome, changed = self._repository, self._editor, "same", set[int]()
        wanted, places = (self._uid_in_view(), sent.pages[0].uid), list[PageKey]()

        def takes_theirs(question: Question) -> bool:
            if question not in ready.answers:
                raise _UnansweredError
            return ready.answers[question]

        def write(library: Library) -> set[int]:
            nonlocal outcome
            plan = Plan(library, sent, takes_theirs)
            changed.update(receiving.receive(library, ready.parcel, plan, repository.clerk(), ready.indexes))
            outcome = "same" if not changed else "merged" if plan.places else "new"
            places.extend(PageKey(*place) for uid in wanted if uid and (place := library.place_of(uid)))
            return changed

        was_in_view = editor.key
        if not repository.rewrite(write):
            return None
        if outcome == "merged":
            # Its steps hold pages from before the merge, and would overwrite it.
            editor.history.clear()
        if changed and (was_in_view is None or was_in_view.document in changed):
            # The page in view may have moved, or gone to the bin.
            editor.go_to(next((each for each in places if repository.summary(each.document)), None), afresh=True)
        return outcome

    def _merge(self, ready: _Ready) -> Iterator[None]:
        outcomes = Counter[str | None]()
        try:
            for sent in ready.parcel.documents:
                outcomes[self._merge_document(ready, sent)] += 1
                yield
        except _UnansweredError:
            self._open()
            return
        except Exception:
            self._go_on()
            raise
        text = tr(
            "Work from {name}. New documents: {new}. Merged: {merged}. Already here: {same}.",
            name=ready.parcel.by,
            **{each: outcomes[each] for each in ("new", "merged", "same")},
        )
        if failed := outcomes[None]:
            text += " " + tr("Not saved: {count}. Open the file again.", count=failed)
        self._notices.show("handover", text, urgent=bool(failed))
        self._records.resume()
        self._go_on()
