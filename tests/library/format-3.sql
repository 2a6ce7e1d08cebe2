BEGIN TRANSACTION;
CREATE TABLE documents (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        added_at TEXT NOT NULL,
        state TEXT NOT NULL,
        problem TEXT,
        page_count INTEGER NOT NULL DEFAULT 0, uid TEXT NOT NULL DEFAULT '', case_path TEXT NOT NULL DEFAULT '', tags TEXT NOT NULL DEFAULT '', stage TEXT NOT NULL DEFAULT '', binned_at TEXT NOT NULL DEFAULT '', split_from INTEGER, merged_into INTEGER REFERENCES documents ON DELETE CASCADE, letters BLOB NOT NULL DEFAULT X'');
INSERT INTO "documents" VALUES(1,'a.png','2027-01-03T03:34:27+00:00','read',NULL,1,'65ea7aacb4da4e1fc61b4e24','','','','',NULL,NULL,X'612E706E67');
CREATE TABLE handed_versions (
        id INTEGER PRIMARY KEY,
        page INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE,
        version TEXT NOT NULL,
        data TEXT,
        UNIQUE (page, version)
    );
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
CREATE TABLE originals (
        document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
        position INTEGER NOT NULL,
        sha256 TEXT NOT NULL,
        name TEXT NOT NULL,
        size INTEGER NOT NULL, page_count INTEGER NOT NULL DEFAULT 0, signed INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (document, position)
    );
INSERT INTO "originals" VALUES(1,0,'0000000000000000000000000000000000000000000000000000000000000000','a.png',1,1,0);
CREATE TABLE page_letters (
        page INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
        letters BLOB NOT NULL,
        line_ends TEXT NOT NULL
    );
INSERT INTO "page_letters" VALUES(1,X'209F89D289B6948FD29A9BC1813133','[10, 15]');
CREATE TABLE page_records (page INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE, record TEXT NOT NULL);
INSERT INTO "page_records" VALUES(1,'{"width":1200,"height":1600,"corners":[[0.0,0.0],[1200.0,0.0],[1200.0,1600.0],[0.0,1600.0]],"lines":[{"id":"9cdfc4fc478a","quad":[[80.0,60.0],[179.0,60.0],[179.0,100.0],[80.0,100.0]],"text":"សញ្ញាបត្រ","confidences":"646464646464646464","places":"","model":"test","doubtful":false,"alternative":"","person_text":null,"check":null,"placed_by_person":false,"left_out_of_training":false,"style":{"size":20,"moul":true},"block":0,"half_typed":false},{"id":"d21f15567e43","quad":[[80.0,115.0],[146.0,115.0],[146.0,155.0],[80.0,155.0]],"text":"លេខ ១២","confidences":"646464646464","places":"","model":"test","doubtful":false,"alternative":"","person_text":"លេខ ១៣","check":{"by":"clerk","at":"2027-01-01T00:00:00+00:00"},"placed_by_person":false,"left_out_of_training":false,"style":{},"block":null,"half_typed":false}],"tables":[[[[[80.0,60.0],[179.0,60.0],[179.0,100.0],[80.0,100.0]],0,0,1,1]]],"unread":[[[0.0,0.0],[1200.0,0.0],[1200.0,1600.0],[0.0,1600.0]]],"flaws":["blurred"],"qr_codes":[],"removed":[],"ordered_by_person":false,"framed_by_person":false,"regions":[["seal",[[80.0,60.0],[179.0,60.0],[179.0,100.0],[80.0,100.0]]]],"dismissed":[[[80.0,60.0],[179.0,60.0],[179.0,100.0],[80.0,100.0]]],"chosen_kinds":[{"point":null,"kind":"diploma"}],"chosen_values":[{"point":[90.0,70.0],"kind":"diploma","key":"sex","value":"F","printed":"","check":{"by":"clerk","at":"2027-01-01T00:00:00+00:00"},"typed":true}]}');
CREATE TABLE page_thumbnails (page INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE, picture BLOB NOT NULL);
CREATE TABLE pages (
        id INTEGER PRIMARY KEY,
        document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
        number INTEGER NOT NULL,
        lines INTEGER NOT NULL,
        doubtful INTEGER NOT NULL,
        checked INTEGER NOT NULL,
        trainable INTEGER NOT NULL,
        to_read_again INTEGER NOT NULL DEFAULT 0, records_stale INTEGER NOT NULL DEFAULT 1, uid TEXT NOT NULL DEFAULT '', sha256 TEXT NOT NULL DEFAULT '', source_number INTEGER NOT NULL DEFAULT 0, is_read INTEGER NOT NULL DEFAULT 0, is_blank INTEGER NOT NULL DEFAULT 0, has_checks INTEGER NOT NULL DEFAULT 0,
        UNIQUE (document, number)
    );
INSERT INTO "pages" VALUES(1,1,0,3,1,1,1,0,1,'4e52475017bed91800033a2d','0000000000000000000000000000000000000000000000000000000000000000',0,1,0,1);
CREATE TABLE record_texts (id INTEGER PRIMARY KEY REFERENCES records ON DELETE CASCADE, record TEXT NOT NULL);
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
CREATE TABLE watched (stamp TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE INDEX originals_by_hash ON originals (sha256);
CREATE INDEX originals_by_size ON originals (size);
CREATE INDEX stale_pages ON pages (document, number) WHERE records_stale;
CREATE UNIQUE INDEX pages_by_uid ON pages (uid);
CREATE INDEX pages_by_source ON pages (sha256, source_number);
CREATE UNIQUE INDEX documents_by_uid ON documents (uid);
CREATE INDEX merged_documents ON documents (merged_into) WHERE merged_into IS NOT NULL;
CREATE INDEX binned_documents ON documents (id) WHERE binned_at != '';
CREATE INDEX records_by_place ON records (document, page, position, doubtful, unchecked, is_form, kind);
CREATE INDEX records_by_number ON records (kind, number, document);
CREATE INDEX history_by_document ON history (document) WHERE document IS NOT NULL;
CREATE INDEX history_by_page ON history (page) WHERE page IS NOT NULL;
CREATE INDEX history_by_time ON history (at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('documents',1);
COMMIT;
PRAGMA user_version = 3;
