"""Keeps each document's records in step with its pages, and saves a person's choices about them."""

from collections.abc import Callable, Sequence
from functools import partial

from netra_desktop.app.editor import Editor
from netra_desktop.app.language import tr, tr_error
from netra_desktop.app.notices import Notices
from netra_desktop.app.repository import PageKey, Repository, not_written
from netra_desktop.app.settings import Settings
from netra_desktop.document import edits
from netra_desktop.document.geometry import Point
from netra_desktop.document.model import (
    DOUBTFUL_PERCENT,
    Check,
    ChosenKind,
    ChosenValue,
    Field,
    Page,
    Proofing,
    Record,
)
from netra_desktop.errors import NetraError
from netra_desktop.fields.checks import canonical_value, validation_error
from netra_desktop.fields.extract import affected_pages
from netra_desktop.fields.key_entry import lines_for
from netra_desktop.fields.kinds import ValueType, kind_problems, kinds_digest, load_kinds
from netra_desktop.fields.laws import LONGEST_LAW
from netra_desktop.fields.people import MOST_PAGES
from netra_desktop.workers import viewing
from netra_desktop.workers.process import Worker

PAGES_AT_ONCE = 30
"""The same process draws the pages, so it is never kept busy for long."""
RECENT_DOCUMENTS = 300
"""Whose values are offered as completions."""


def types_of(record: Record) -> dict[str, ValueType]:
    rules = kind.fields if (kind := load_kinds().get(record.kind)) else {}
    return {name: rules[name].type if name in rules else ValueType.TEXT for name in record.fields}


def _with_lines_checked(page: Page, field: Field, value: str, value_type: ValueType, check: Check) -> tuple[Page, str]:
    """On a form nobody checks the lines, so an accepted value checks its own. Also returns what they then say."""
    lines = [line for _, line_id in field.lines if (line := page.line(line_id))]
    read, label = [line.text for line in lines], ""
    if len(lines) == 1 and lines[0].text.endswith(field.printed):
        read, label = [field.printed], lines[0].text.removesuffix(field.printed)
        if min(lines[0].reading.confidences[: len(label.rstrip())], default=100) < DOUBTFUL_PERCENT:
            return page, field.printed
    if not lines or " ".join(read) != field.printed or (texts := lines_for(value, value_type, read)) is None:
        return page, field.printed
    for line, text in zip(lines, texts, strict=True):
        page = edits.put_line(page, edits.confirmed(edits.with_text(line, label + text), check))
    return page, " ".join(texts)


class Records:
    def __init__(
        self, repository: Repository, editor: Editor, settings: Settings, notices: Notices, worker: Worker
    ) -> None:
        self._repository, self._editor, self._settings = repository, editor, settings
        self._notices, self._worker = notices, worker
        self._stale: dict[int, None] = {}
        """The documents that may need deriving. The last goes first."""
        self._waiting: list[Callable[[], object]] = []
        self.is_busy = False
        self.changed = repository.records_changed
        repository.document_changed.connect(self._refresh)
        editor.page_turned.connect(self._put_open_document_first)

    def on_page(self, key: PageKey) -> list[Record]:
        return self._repository.records(*key)

    def known_values(self, value_type: ValueType) -> list[str]:
        """Those of the type that nobody doubts, from the latest documents first."""
        keys = {
            (kind.name, key)
            for kind in load_kinds().values()
            for key, rule in kind.fields.items()
            if rule.type is value_type
        }
        return [
            field.value
            for document in reversed(self._repository.documents_with_records()[-RECENT_DOCUMENTS:])
            for record in self._repository.records(document)
            for key, field in record.fields.items()
            if (record.kind, key) in keys and field.value and not field.doubtful
        ]

    def when_up_to_date(self, action: Callable[[], object]) -> None:
        """Runs `action` once every change so far has reached the records, and never while the disk refuses one."""
        if not self._repository.flush():
            self._notices.report(not_written(), "fields")
            return
        self._waiting.append(action)
        self._derive_next()

    def resume(self) -> None:
        """Derives whatever is out of date, which is everything if the kinds have changed."""
        digest = kinds_digest()
        if problems := kind_problems():
            self._notices.warn("kinds", " ".join(map(tr_error, problems)))
        if digest != self._settings.kinds and self._repository.mark_records_stale():
            self._settings.kinds = digest
        self._stale |= dict.fromkeys(self._repository.documents_with_stale_records())
        self._put_open_document_first()
        self._derive_next()

    def _put_open_document_first(self) -> None:
        if self._editor.key and self._editor.key.document in self._stale:
            self._refresh(self._editor.key.document)

    def _refresh(self, document: int) -> None:
        self._stale.pop(document, None)
        self._stale[document] = None
        self._derive_next()

    def _derive_next(self) -> None:
        while not self.is_busy and self._stale:
            document = self._stale.popitem()[0]
            summary, stale = self._repository.summary(document), self._repository.stale_pages(document, PAGES_AT_ONCE)
            if summary is None or not summary.is_whole or not stale:
                continue
            run = [page for at, page in enumerate(stale) if page <= stale[0] + at + MOST_PAGES]
            changed = range(stale[0], run[-1] + 1)
            affected, needed = affected_pages(changed, summary.page_count)
            self.is_busy = True
            self._worker.submit(
                viewing.find_records,
                self._repository.encoded_pages(document, needed),
                needed.start,
                summary.page_count,
                self._repository.encoded_pages(document, range(needed.stop, needed.stop + LONGEST_LAW)),
                done=partial(self._on_derived, document, changed, affected),
                failed=self._on_failed,
            )
        while not self.is_busy and self._waiting:
            self._waiting.pop(0)()

    def _on_derived(self, document: int, changed: range, affected: range, records: Sequence[Record]) -> None:
        # Typing that has not been announced yet must make these records out of date too.
        self._repository.flush()
        own = [record for record in records if record.page in affected]
        if document not in self._stale and self._repository.set_records(document, affected, own, changed):
            # Its other stale pages wait behind the documents that were already waiting.
            self._stale = {document: None} | self._stale
        self.is_busy = False
        self._derive_next()

    def _on_failed(self, problem: NetraError) -> None:
        self.is_busy = False
        self._notices.report(problem, "fields")
        self._derive_next()

    def set_value(self, document: int, record: Record, name: str, value: str, *, confirm: bool) -> bool:
        """Returns whether it is confirmed, which an impossible value never is."""
        field = record.fields[name]
        if (page := self._repository.page(key := PageKey(document, field.anchor.page))) is None:
            return False
        printed = field.printed
        if confirm:
            value_type = types_of(record)[name]
            value = canonical_value(value_type, value)
            confirm = validation_error(value_type, value) is None
        check, typed = self._editor.check_now() if confirm else None, field.typed or value != (field.value or "")
        if check and value and record.proofing is Proofing.FIELDS:
            page, printed = _with_lines_checked(page, field, value, value_type, check)
        chosen = ChosenValue(field.anchor.point, record.kind, name, value or None, printed, check, typed)
        merge_key = None if confirm else (key, field.anchor, name)
        self._editor.change(tr("Edit field"), {key: edits.choose_value(page, chosen)}, merge_key)
        return confirm

    def set_kind(self, key: PageKey, record: Record | None, kind: str, card: Point | None = None) -> None:
        """Sets the kind of a record; or with none, of the card at that point or else the page."""
        pages: dict[PageKey, Page] = {}
        # The page with a law's date may begin the next law.
        sides = record.sides[: 1 if record.proofing is Proofing.LINES else None] if record else ()
        for number, point in [side.anchor for side in sides] if sides else [(key.number, card)]:
            if page := pages.get(where := key._replace(number=number)) or self._repository.page(where):
                pages[where] = edits.choose_kind(page, ChosenKind(point, kind))
        self._editor.change(tr("Change kind"), pages)
