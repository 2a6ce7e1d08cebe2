"""Commands that cannot be carried out say why, and change nothing."""

import pytest

from netra_desktop.app import arranging
from tests.driving import set_disk_full
from tests.making import stacked


def page_counts(app):
    return [each.page_count for each in app.repository.summaries()]


@pytest.fixture
def documents(app, tmp_path):
    """One of two pages, and a file that could not be opened."""
    app.seed(stacked("a"), stacked("b"))
    (broken := tmp_path / "broken.pdf").write_bytes(b"%PDF-")
    app.add(broken)
    return app.repository.summaries()


def test_a_file_that_was_never_opened_is_not_joined_split_or_sent(app, documents, tmp_path):
    read, unopened = documents
    for command, cause in (
        (lambda: app.arranger.move(read.id, [0], unopened.id), "not been opened"),
        (lambda: app.arranger.apply_suggestion(unopened.id), "not been read"),
        (lambda: app.arranger.join(documents), "not been opened"),
    ):
        command()
        assert cause in app.notice("pages")
    app.handover.send([unopened.id], target := tmp_path / "work.netrawork")
    app.loop.run()
    assert any("cannot be sent" in each.text for each in app.notices.current.values())
    assert page_counts(app) == [2, 0] and not target.exists()


def test_a_document_whose_original_is_damaged_is_not_sent(app, documents, tmp_path):
    app.repository.originals(documents[0].id)[0].path.write_bytes(b"other")
    app.handover.send([documents[0].id], target := tmp_path / "work.netrawork")
    app.loop.run()
    assert any("damaged" in each.text for each in app.notices.current.values()) and not target.exists()


def test_documents_are_not_joined_past_the_limit_of_pages(app, monkeypatch):
    monkeypatch.setattr(arranging, "MAX_PAGES", 2)
    app.seed(stacked("a"), stacked("b"))
    app.seed(stacked("c"))
    app.arranger.join(app.repository.summaries())
    assert "up to 2 pages" in app.notice("pages") and page_counts(app) == [2, 1]


def test_no_page_is_dropped_on_a_full_disk(app, documents):
    set_disk_full(app.session, True)
    app.arranger.drop(documents[0].id, [0])
    set_disk_full(app.session, False)
    assert app.notice("saving") and page_counts(app) == [2, 0] and not app.repository.summaries(binned=True)
