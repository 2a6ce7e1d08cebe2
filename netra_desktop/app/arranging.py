"""Splits, joins, moves, turns and drops pages. No file changes, and each command is one step to undo."""

from collections.abc import Collection, Mapping, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from netra_desktop.app.editor import Editor
from netra_desktop.app.events import Event
from netra_desktop.app.history import Reversible
from netra_desktop.app.language import tr
from netra_desktop.app.notices import Action, Notices
from netra_desktop.app.reading import ReadingQueue
from netra_desktop.app.repository import PageKey, Repository
from netra_desktop.document import edits
from netra_desktop.document.model import Proofing
from netra_desktop.document.stacks import part_names, parts_of, with_ending
from netra_desktop.intake.limits import MAX_PAGES
from netra_desktop.library.filing import Arrangement
from netra_desktop.library.summary import Detail, Summary


class Suggestion(NamedTuple):
    parts: list[list[int]]
    """The page numbers of each document to be."""
    blanks: list[int]

    @property
    def changes_anything(self) -> bool:
        return len(self.parts) > 1 or bool(self.blanks)


class Arranger:
    def __init__(self, repository: Repository, editor: Editor, queue: ReadingQueue, notices: Notices) -> None:
        self._repository, self._editor, self._queue, self._notices = repository, editor, queue, notices
        self._awaited: int | None = None
        """The document whose suggestion is to be applied as soon as its records are found."""
        self._newest: int | None = None
        """The document that the clerk has just added, until it is known whether it is a stack."""
        self.pages_wanted: Event[[int]] = Event()
        """The clerk wants to see a document's pages."""
        repository.records_changed.connect(self._on_records)

    def _pages(self, document: int) -> list[int]:
        return self._repository.arrangement_of([document])[document]

    def _write(self, wanted: Arrangement, stages: Mapping[int, str]) -> bool:
        """The page in view stays in view, wherever it goes but the bin."""
        self._awaited, key = None, self._editor.key
        pages = self._pages(key.document)[key.number :] if key and key.document in wanted else []
        if not self._repository.arrange(wanted, stages):
            return False
        self._notices.dismiss("pages")
        self.withdraw_mention()
        listed = [each.id for each in self._repository.summaries_of(wanted)]
        places = {page: PageKey(each, number) for each in listed for number, page in enumerate(wanted[each])}
        first = PageKey(listed[0], 0) if listed else None
        self._editor.go_to(next((places[page] for page in pages if page in places), first), afresh=True)
        return True

    def _arrange(self, title: str, wanted: Arrangement) -> bool:
        before, stages = self._repository.arrangement_of(wanted), self._repository.details(Detail.STAGE, wanted)
        if any(len(pages) > MAX_PAGES for pages in wanted.values()):
            self._notices.warn("pages", tr("A document may have up to {limit} pages.", limit=MAX_PAGES))
            return False
        if before == wanted or not self._write(wanted, {}):
            return False
        self._editor.history.record(
            Reversible(title, lambda: self._write(before, stages), lambda: self._write(wanted, {}))
        )
        return True

    def _share_out(self, title: str, document: int, parts: Sequence[Sequence[int]]) -> bool:
        """The first part stays in the document, and pages that are in no part go to the bin."""
        if (summary := self._repository.summary(document)) is None:
            return False
        pages, kept = self._pages(document), {number for part in parts for number in part}
        dropped = [page for number, page in enumerate(pages) if number not in kept]
        taken = {each.name for each in self._repository.summaries() if each.rank == summary.rank}
        names = list(islice(part_names(summary.name, taken), len(parts) - 1))
        bin_names = [with_ending(summary.name, f" ({tr('dropped pages')})")] if dropped else []
        added = self._repository.add_parts(document, names)
        binned = self._repository.add_parts(document, bin_names, binned=True)
        if added is None or binned is None:
            return False
        wanted = {
            each: [pages[number] for number in part] for each, part in zip([document, *added], parts, strict=True)
        }
        return self._arrange(title, wanted | dict.fromkeys(binned, dropped))

    def split(self, document: int, firsts: Collection[int]) -> None:
        """Each of the pages `firsts` begins a document."""
        bounds = sorted({0, *firsts, len(self._pages(document))})
        if len(bounds) > 2:
            self._share_out(tr("Split"), document, [range(*pair) for pair in pairwise(bounds)])
        else:
            self._notices.show("pages", tr("Select the page that is to begin a new document."))

    def drop(self, document: int, numbers: Collection[int]) -> None:
        kept = sorted(set(range(len(self._pages(document)))).difference(numbers))
        if numbers and self._share_out(tr("Drop pages"), document, [kept]):
            self._notices.show("pages", tr("Pages moved to the bin: {count}.", count=len(numbers)))

    def move(self, document: int, numbers: Collection[int], target: int, before: int | None = None) -> None:
        """Puts pages in front of page `before` of `target`, which may be their own document, or else at its end."""
        wanted = self._repository.arrangement_of([target, document])
        if not wanted[target]:
            self._say_uncounted()
            return
        moved = [wanted[document][number] for number in sorted(numbers)]
        at, gone = len(wanted[target]) if before is None else before, set(moved)
        ahead, behind, wanted[document] = (
            [page for page in pages if page not in gone]
            for pages in (wanted[target][:at], wanted[target][at:], wanted[document])
        )
        self._arrange(tr("Move pages"), wanted | {target: [*ahead, *moved, *behind]})

    def join(self, summaries: Sequence[Summary]) -> None:
        """The others' pages follow those of the first, in the order given."""
        if len(summaries) < 2:
            self._notices.show("pages", tr("Select two or more documents. Hold Ctrl to select several."))
        elif not all(each.page_count for each in summaries):
            self._say_uncounted()
        else:
            before = self._repository.arrangement_of(each.id for each in summaries)
            pages = [page for each in before.values() for page in each]
            self._arrange(tr("Join"), {document: [] for document in before} | {summaries[0].id: pages})

    def _say_uncounted(self) -> None:
        self._notices.show("pages", tr("A file that has not been opened yet has no pages to join."))

    def turn(self, document: int, numbers: Collection[int], quarters: int) -> None:
        keys = (PageKey(document, number) for number in numbers)
        turned = {key: edits.turn_page(page, quarters) for key in keys if (page := self._repository.page(key))}
        self._editor.change(tr("Turn the page"), turned)
        for key in turned:
            self._queue.read_again(*key)

    def suggestion(self, document: int) -> Suggestion | None:
        """None until every page has been read, and its records found."""
        summary = self._repository.summary(document)
        if summary is None or not summary.is_whole or self._repository.has_stale_records(document):
            return None
        blanks = {number for number, row in enumerate(self._repository.page_rows(document)) if row.is_blank}
        parts = parts_of(summary.page_count, blanks, self._repository.records(document))
        return Suggestion(parts, sorted(blanks.difference(*parts)))

    def apply_suggestion(self, document: int) -> None:
        self._awaited, summary = None, self._repository.summary(document)
        if summary is None or not summary.is_whole:
            self._notices.show("pages", tr("It has not been read to the end."))
        elif (suggestion := self.suggestion(document)) is None:
            self._awaited = document
        elif not suggestion.changes_anything:
            self._notices.show("pages", tr("No blank pages and no other papers were found in it."))
        elif self._share_out(tr("Split"), document, suggestion.parts):
            text = tr(
                "Documents: {count}. Blank pages moved to the bin: {blanks}. Ctrl+Z undoes it.",
                count=len(suggestion.parts),
                blanks=len(suggestion.blanks),
            )
            self._notices.show("pages", text)

    def mention_if_a_stack(self, document: int) -> None:
        """Once it has been read."""
        self._newest = document

    def withdraw_mention(self) -> None:
        self._notices.dismiss("stack")

    def _on_records(self, document: int) -> None:
        if document == self._awaited:
            self.apply_suggestion(document)
        elif document == self._newest and (suggestion := self.suggestion(document)):
            self._newest = None
            # A gazette is one paper, though it holds many laws.
            is_stack = any(each.proofing is not Proofing.LINES for each in self._repository.records(document))
            if is_stack and len(suggestion.parts) > 1 and (summary := self._repository.summary(document)):
                text = tr("{name} holds {count} papers.", name=summary.name, count=len(suggestion.parts))
                self._notices.show("stack", text, Action(tr("Split them…"), lambda: self.pages_wanted.emit(document)))
