"""The library's tables. A released step is never changed: a new one is added after it."""

import sqlite3
from pathlib import Path

from netra_desktop.errors import DamagedLibraryError, NetraError, explain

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
]


def connect(path: Path) -> sqlite3.Connection:
    path.touch(0o600)
    database = sqlite3.connect(path, timeout=5)
    try:
        version = database.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            raise NetraError("This library was made by a newer Netra Desktop. Install that version to open it.")
        # FULL makes each commit outlast a power cut, and deleted text is overwritten.
        database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
        )
        for number, step in enumerate(MIGRATIONS[version:], version + 1):
            database.executescript(f"BEGIN; {step}; PRAGMA user_version = {number}; COMMIT")
    except (sqlite3.Error, NetraError) as error:
        database.close()
        if isinstance(problem := explain(error), DamagedLibraryError):
            raise problem from None
        raise
    return database
