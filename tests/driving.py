"""What the tests of the application and of its window both do to a session."""

import io
from contextlib import closing

import pymupdf

from netra_desktop.app.repository import PageKey
from netra_desktop.library.originals import store_stream
from netra_desktop.library.store import Library
from netra_desktop.library.summary import State


def blank_pdf(pages):
    with pymupdf.open() as pdf:
        for _ in range(pages):
            pdf.new_page(-1, 432, 576)
        return pdf.tobytes()


def add_as_read(session, data, *pages):
    """Adds a file that has been read as `pages`, and opens it."""
    repository = session.repository
    document = repository.add("seed.png", [store_stream(io.BytesIO(data), "seed.png", repository.originals_folder)])
    repository.set_extent(document, len(pages), False)
    for number, page in enumerate(pages):
        repository.save_reading(PageKey(document, number), page, None)
    repository.set_state(document, State.READ)
    session.editor.go_to(PageKey(document, 0))
    return PageKey(document, 0)


def page_on_disk(session, key):
    with closing(Library(session.repository.folder)) as library:
        return library.page(*key)


def set_disk_full(session, is_full):
    """While it is, the database refuses every write."""
    session.repository._library.database.execute(f"PRAGMA query_only = {is_full}")
