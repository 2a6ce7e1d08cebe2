"""The library's tables. A released step is never changed: a new one is added after it."""

import sqlite3
from pathlib import Path

from netra_desktop.errors import DamagedLibraryError, NetraError, explain
from netra_desktop.library.letters import letters_of

MIGRATIONS = [
    """
    CREATE TABLE documents (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        added_at TEXT NOT NULL,
        state TEXT NOT NULL,
        problem TEXT,
        page_count INTEGER NOT NULL DEFAULT 0,
        signed INTEGER NOT NULL DEFAULT 0,
        fields_stale INTEGER NOT NULL DEFAULT 1,
        kind TEXT,
        chosen_kind TEXT,
        chosen_fields TEXT NOT NULL DEFAULT '{}',
        fields TEXT NOT NULL DEFAULT '{}',
        thumbnail BLOB
    );
    CREATE TABLE originals (
        document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
        position INTEGER NOT NULL,
        sha256 TEXT NOT NULL,
        name TEXT NOT NULL,
        size INTEGER NOT NULL,
        PRIMARY KEY (document, position)
    );
    CREATE INDEX originals_by_hash ON originals (sha256);
    CREATE INDEX originals_by_size ON originals (size);
    CREATE TABLE pages (
        id INTEGER PRIMARY KEY,
        document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
        number INTEGER NOT NULL,
        lines INTEGER NOT NULL,
        doubtful INTEGER NOT NULL,
        checked INTEGER NOT NULL,
        trainable INTEGER NOT NULL,
        to_read_again INTEGER NOT NULL DEFAULT 0,
        UNIQUE (document, number)
    );
    CREATE TABLE page_records (page INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE, record TEXT NOT NULL);
    CREATE TABLE page_letters (
        page INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
        letters BLOB NOT NULL,
        line_ends TEXT NOT NULL
    );
    CREATE TABLE watched (stamp TEXT PRIMARY KEY) WITHOUT ROWID;
    """,
    """
    -- A document has any number of records, and a person's choices about them are kept in the pages.
    CREATE TABLE records (
        document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
        page INTEGER NOT NULL,
        position INTEGER NOT NULL,
        last_page INTEGER NOT NULL,
        doubtful INTEGER NOT NULL,
        unchecked INTEGER NOT NULL,
        record TEXT NOT NULL,
        PRIMARY KEY (document, page, position)
    );
    ALTER TABLE pages ADD COLUMN records_stale INTEGER NOT NULL DEFAULT 1;
    CREATE INDEX stale_pages ON pages (document, number) WHERE records_stale;

    -- One damaged text must not stop the upgrade of the rest.
    UPDATE documents SET fields = '{}' WHERE NOT json_valid(fields);
    UPDATE documents SET chosen_fields = '{}' WHERE NOT json_valid(chosen_fields);

    -- The choices go to the page that the document's one row took its name or number from.
    CREATE TABLE chosen AS
    SELECT pages.id AS page, coalesce(nullif(chosen_kind, ''), kind, '') AS kind, chosen_kind, chosen_fields, fields
    FROM documents JOIN pages ON document = documents.id AND number = coalesce(
        (SELECT number FROM pages WHERE document = documents.id AND number = coalesce(
            json_extract(fields, '$.name_km.lines[0][0]'),
            json_extract(fields, '$.name_latin.lines[0][0]'),
            json_extract(fields, '$.number.lines[0][0]')
        )),
        (SELECT min(number) FROM pages WHERE document = documents.id)
    )
    WHERE chosen_fields != '{}' OR chosen_kind != '';
    UPDATE page_records SET record = json_set(
        record,
        '$.chosen_kinds',
        json(iif(chosen_kind != '', json_array(json_object('point', NULL, 'kind', chosen_kind)), '[]')),
        '$.chosen_values',
        json((
            SELECT json_group_array(json_object(
                'point', NULL,
                'kind', chosen.kind,
                'key', own.key,
                'value', json_extract(own.value, '$.value'),
                'printed', coalesce(json_extract(derived.value, '$.printed'), ''),
                'check', json(json_extract(own.value, '$.check')),
                'typed', json(json_type(own.value, '$.typed'))
            ))
            FROM json_each(chosen_fields) AS own LEFT JOIN json_each(fields) AS derived ON derived.key = own.key
        ))
    ) FROM chosen WHERE chosen.page = page_records.page AND json_valid(record);
    DROP TABLE chosen;
    UPDATE page_records SET record = json_set(record, '$.chosen_kinds', json('[{"point":null,"kind":""}]'))
    WHERE page IN (SELECT pages.id FROM pages JOIN documents ON document = documents.id WHERE chosen_kind = '')
        AND json_valid(record);
    ALTER TABLE documents DROP COLUMN fields_stale;
    ALTER TABLE documents DROP COLUMN kind;
    ALTER TABLE documents DROP COLUMN chosen_kind;
    ALTER TABLE documents DROP COLUMN chosen_fields;
    ALTER TABLE documents DROP COLUMN fields;

    -- An edit that was never accepted is doubtful, and is not learnt from.
    UPDATE pages SET (doubtful, trainable) = (
        SELECT pages.doubtful + total(NOT json_extract(value, '$.doubtful')),
               pages.trainable - total(json_extract(value, '$.person_text') != '')
        FROM page_records, json_each(iif(json_valid(record), record, '{}'), '$.lines')
        WHERE page = pages.id AND json_type(value, '$.person_text') = 'text' AND json_type(value, '$.check') = 'null'
    ) WHERE trainable OR checked < lines
    """,
    """
    -- A document is a list of pages, and a page points into an original. A uid is the same on every PC.
    ALTER TABLE originals ADD COLUMN page_count INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE originals ADD COLUMN signed INTEGER NOT NULL DEFAULT 0;
    UPDATE originals SET signed = documents.signed, page_count = iif(
        EXISTS (SELECT 1 FROM originals AS other WHERE other.document = documents.id AND other.position > 0),
        1,
        documents.page_count
    ) FROM documents WHERE documents.id = document;

    -- A page has a row from when it is counted, so that it can be moved before it is read.
    ALTER TABLE pages ADD COLUMN uid TEXT NOT NULL DEFAULT '';
    ALTER TABLE pages ADD COLUMN sha256 TEXT NOT NULL DEFAULT '';
    ALTER TABLE pages ADD COLUMN source_number INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE pages ADD COLUMN is_read INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE pages ADD COLUMN is_blank INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE pages ADD COLUMN has_checks INTEGER NOT NULL DEFAULT 0;
    UPDATE pages SET is_read = 1, is_blank = lines = 0, has_checks = checked > 0;
    UPDATE pages SET
        is_blank = is_blank AND NOT coalesce(json_array_length(record, '$.regions'), 0)
            AND NOT json_array_length(record, '$.qr_codes') AND NOT json_array_length(record, '$.flaws'),
        has_checks = has_checks OR EXISTS (
            SELECT 1 FROM json_each(record, '$.chosen_values') WHERE json_type(value, '$.check') = 'object'
        )
    FROM page_records WHERE page = pages.id AND json_valid(record) AND json_type(record, '$.flaws') = 'array'
        AND json_type(record, '$.qr_codes') = 'array';
    WITH RECURSIVE wanted (document, number, page_count) AS (
        SELECT id, 0, min(page_count, 5000) FROM documents WHERE page_count > 0
        UNION ALL SELECT document, number + 1, page_count FROM wanted WHERE number + 1 < page_count
    )
    INSERT OR IGNORE INTO pages (document, number, lines, doubtful, checked, trainable, to_read_again)
    SELECT document, number, 0, 0, 0, 0, 1 FROM wanted;
    UPDATE pages SET uid = lower(hex(randomblob(12))), records_stale = 1;
    UPDATE pages SET sha256 = originals.sha256, source_number = number
    FROM originals WHERE originals.document = pages.document AND position = 0;
    UPDATE pages SET sha256 = originals.sha256, source_number = 0
    FROM originals WHERE originals.document = pages.document AND position = number AND position > 0;
    CREATE UNIQUE INDEX pages_by_uid ON pages (uid);
    CREATE INDEX pages_by_source ON pages (sha256, source_number);
    CREATE TABLE page_thumbnails (page INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE, picture BLOB NOT NULL);
    INSERT INTO page_thumbnails SELECT pages.id, thumbnail FROM pages JOIN documents ON documents.id = document
    WHERE number = 0 AND thumbnail IS NOT NULL;

    ALTER TABLE documents DROP COLUMN thumbnail;
    ALTER TABLE documents DROP COLUMN signed;
    ALTER TABLE documents ADD COLUMN uid TEXT NOT NULL DEFAULT '';
    ALTER TABLE documents ADD COLUMN case_path TEXT NOT NULL DEFAULT '';
    ALTER TABLE documents ADD COLUMN tags TEXT NOT NULL DEFAULT '';
    ALTER TABLE documents ADD COLUMN stage TEXT NOT NULL DEFAULT '';
    ALTER TABLE documents ADD COLUMN binned_at TEXT NOT NULL DEFAULT '';
    -- The document that it was first split from, beside which it is listed.
    ALTER TABLE documents ADD COLUMN split_from INTEGER;
    -- One whose pages have all gone to another stays, unseen, for undo and for its history.
    ALTER TABLE documents ADD COLUMN merged_into INTEGER REFERENCES documents ON DELETE CASCADE;
    ALTER TABLE documents ADD COLUMN letters BLOB NOT NULL DEFAULT X'';
    UPDATE documents SET uid = lower(hex(randomblob(12))), letters = letters_of(CAST(name AS BLOB));
    CREATE UNIQUE INDEX documents_by_uid ON documents (uid);
    CREATE INDEX merged_documents ON documents (merged_into) WHERE merged_into IS NOT NULL;
    CREATE INDEX binned_documents ON documents (id) WHERE binned_at != '';

    -- Records are derived again. What lists need of them is kept apart from their bulk.
    DROP TABLE records;
    CREATE TABLE records (
        id INTEGER PRIMARY KEY,
        document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
        page INTEGER NOT NULL,
        position INTEGER NOT NULL,
        last_page INTEGER NOT NULL,
        doubtful INTEGER NOT NULL,
        unchecked INTEGER NOT NULL,
        is_form INTEGER NOT NULL,
        kind TEXT NOT NULL,
        number TEXT,
        cells TEXT NOT NULL,
        doubtful_keys TEXT NOT NULL,
        letters BLOB NOT NULL
    );
    CREATE INDEX records_by_place ON records (document, page, position, doubtful, unchecked, is_form, kind);
    CREATE INDEX records_by_number ON records (kind, number, document);
    CREATE TABLE record_texts (id INTEGER PRIMARY KEY REFERENCES records ON DELETE CASCADE, record TEXT NOT NULL);

    -- An entry belongs to a page, wherever that goes, or else to a document. It is erased with either.
    CREATE TABLE history (
        id INTEGER PRIMARY KEY,
        uid TEXT NOT NULL UNIQUE,
        document INTEGER REFERENCES documents ON DELETE CASCADE,
        page INTEGER REFERENCES pages ON DELETE CASCADE,
        at TEXT NOT NULL,
        clerk TEXT NOT NULL,
        act TEXT NOT NULL,
        subject TEXT NOT NULL,
        was TEXT NOT NULL,
        became TEXT NOT NULL,
        point TEXT NOT NULL
    );
    CREATE INDEX history_by_document ON history (document) WHERE document IS NOT NULL;
    CREATE INDEX history_by_page ON history (page) WHERE page IS NOT NULL;
    CREATE INDEX history_by_time ON history (at);

    -- What was last sent to or received from another PC, against which both sides' work is merged.
    CREATE TABLE handed_versions (
        id INTEGER PRIMARY KEY,
        page INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE,
        version TEXT NOT NULL,
        data TEXT,
        UNIQUE (page, version)
    )
    """,
]


def add_functions(database: sqlite3.Connection) -> None:
    """What the steps call beyond SQL's own."""
    database.create_function("letters_of", 1, lambda name: letters_of(name.decode(errors="replace")))


def connect(path: Path) -> sqlite3.Connection:
    path.touch(0o600)
    database = sqlite3.connect(path, timeout=5)
    try:
        version = database.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            raise NetraError("This library was made by a newer Netra Desktop. Install that version to open it.")
        # FULL makes each commit outlast a power cut, and deleted text is overwritten.
        database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
            # Without it, macOS leaves a commit in the disk's own cache.
            "PRAGMA fullfsync = ON"
        )
        # A large sort would otherwise leave text in the shared temporary folder.
        database.execute("PRAGMA temp_store = MEMORY")
        add_functions(database)
        for number, step in enumerate(MIGRATIONS[version:], version + 1):
            database.executescript(f"BEGIN; {step}; PRAGMA user_version = {number}; COMMIT")
    except (sqlite3.Error, NetraError) as error:
        database.close()
        if isinstance(problem := explain(error), DamagedLibraryError):
            raise problem from None
        raise
    return database
