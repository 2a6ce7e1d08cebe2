"""Carries a clerk's answers on to the rest of the document, a page ahead of her."""

from netra_desktop.app.repository import PageKey, Repository
from netra_desktop.document.model import Page, Proofing
from netra_desktop.document.questions import Question, answers_on, without_answered_doubts

MOST_PAGES = 20
"""The most pages that are loaded for one answer, each way, so that it is quick in a long document."""


def holds_people(repository: Repository, key: PageKey) -> bool:
    """Whether the page is a certificate, a card or a form, on which any word may be somebody's."""
    return any(record.proofing is not Proofing.LINES for record in repository.records(*key))


class EarlierAnswers:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._answers: dict[PageKey, set[Question]] = {}
        """The answers on each checked page of one document."""
        repository.page_changed.connect(lambda key: self._answers.pop(key, None))
        repository.source_changed.connect(lambda _: self._answers.clear())
        repository.reloaded.connect(lambda: self._answers.clear())

    def _answers_elsewhere(self, key: PageKey) -> set[Question]:
        """The answers on the document's other pages. After a restart they are gathered a few pages at a time."""
        checked = self._repository.pages_with("trainable", key.document)
        self._answers = {each: self._answers[each] for each in checked if each in self._answers and each != key}
        for each in [each for each in checked if each not in self._answers and each != key][-MOST_PAGES:]:
            self._answers[each] = answers_on(page) if (page := self._repository.page(each)) else set()
        return set[Question]().union(*self._answers.values())

    def after(self, key: PageKey, page: Page) -> dict[PageKey, Page]:
        """The page on which a line has just been accepted, and those after it up to the next that keeps a stop."""
        repository, pages = self._repository, {key: page}
        if holds_people(repository, key) or not (own := answers_on(page)):
            return pages
        answers = self._answers_elsewhere(key) | own
        pages[key] = without_answered_doubts(page, answers)
        later = [each for each in repository.pages_with("doubtful", key.document) if each > key]
        for each in later[:MOST_PAGES]:
            if (before := repository.page(each)) is None or holds_people(repository, each):
                break
            pages[each] = without_answered_doubts(before, answers)
            if any(line.doubtful for line in pages[each].stops):
                break
        return pages
