BEGIN TRANSACTION;
CREATE TABLE documents (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        added_at TEXT NOT NULL,
        state TEXT NOT NULL,
        problem TEXT,
        page_count INTEGER NOT NULL DEFAULT 0,
        signed INTEGER NOT NULL DEFAULT 0,
        thumbnail BLOB
    );
INSERT INTO "documents" VALUES(1,'a.png','2027-01-03T03:34:27+00:00','read',NULL,1,0,NULL);
CREATE TABLE originals (
        document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
        position INTEGER NOT NULL,
        sha256 TEXT NOT NULL,
        name TEXT NOT NULL,
        size INTEGER NOT NULL,
        PRIMARY KEY (document, position)
    );
INSERT INTO "originals" VALUES(1,0,'0000000000000000000000000000000000000000000000000000000000000000','a.png',1);
CREATE TABLE page_letters (
        page INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
        letters BLOB NOT NULL,
        line_ends TEXT NOT NULL
    );
INSERT INTO "page_letters" VALUES(1,X'209F89D289B6948FD29A9BC1813133','[10, 15]');
CREATE TABLE page_records (page INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE, record TEXT NOT NULL);
INSERT INTO "page_records" VALUES(1,'{"width":1200,"height":1600,"corners":[[0.0,0.0],[1200.0,0.0],[1200.0,1600.0],[0.0,1600.0]],"lines":[{"id":"9cdfc4fc478a","quad":[[80.0,60.0],[179.0,60.0],[179.0,100.0],[80.0,100.0]],"text":"សញ្ញាបត្រ","confidences":"646464646464646464","places":"","model":"test","doubtful":false,"alternative":"","person_text":null,"check":null,"placed_by_person":false,"left_out_of_training":false,"style":{"size":20,"moul":true},"block":0,"half_typed":false},{"id":"d21f15567e43","quad":[[80.0,115.0],[146.0,115.0],[146.0,155.0],[80.0,155.0]],"text":"លេខ ១២","confidences":"646464646464","places":"","model":"test","doubtful":false,"alternative":"","person_text":"លេខ ១៣","check":{"by":"clerk","at":"2027-01-01T00:00:00+00:00"},"placed_by_person":false,"left_out_of_training":false,"style":{},"block":null,"half_typed":false}],"tables":[[[[[80.0,60.0],[179.0,60.0],[179.0,100.0],[80.0,100.0]],0,0,1,1]]],"unread":[[[0.0,0.0],[1200.0,0.0],[1200.0,1600.0],[0.0,1600.0]]],"flaws":["blurred"],"qr_codes":[],"removed":[],"ordered_by_person":false,"framed_by_person":false,"regions":[["seal",[[80.0,60.0],[179.0,60.0],[179.0,100.0],[80.0,100.0]]]],"dismissed":[[[80.0,60.0],[179.0,60.0],[179.0,100.0],[80.0,100.0]]],"chosen_kinds":[{"point":null,"kind":"diploma"}],"chosen_values":[{"point":[90.0,70.0],"kind":"diploma","key":"sex","value":"F","printed":"","check":{"by":"clerk","at":"2027-01-01T00:00:00+00:00"},"typed":true}]}');
CREATE TABLE pages (
        id INTEGER PRIMARY KEY,
        document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
        number INTEGER NOT NULL,
        lines INTEGER NOT NULL,
        doubtful INTEGER NOT NULL,
        checked INTEGER NOT NULL,
        trainable INTEGER NOT NULL,
        to_read_again INTEGER NOT NULL DEFAULT 0, records_stale INTEGER NOT NULL DEFAULT 1,
        UNIQUE (document, number)
    );
INSERT INTO "pages" VALUES(1,1,0,3,1,1,1,0,1);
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
INSERT INTO "records" VALUES(1,0,0,0,5,6,'{"kind":"diploma","fields":{"number":{"value":"13","printed":"១៣","lines":[[0,"d21f15567e43"]],"objections":[],"confirmed_by":"","check":null,"typed":false,"quad":[[122.4,115.0],[146.0,115.0],[146.0,155.0],[122.4,155.0]],"anchor":[0,[134.2,135.0]]},"name_km":{"value":null,"printed":"","lines":[],"objections":[{"wording":"It was not found.","other":""}],"confirmed_by":"","check":null,"typed":false,"quad":null,"anchor":[0,[129.5,80.0]]},"name_latin":{"value":null,"printed":"","lines":[],"objections":[{"wording":"It was not found.","other":""}],"confirmed_by":"","check":null,"typed":false,"quad":null,"anchor":[0,[129.5,80.0]]},"sex":{"value":"F","printed":"","lines":[],"objections":[],"confirmed_by":"","check":{"by":"clerk","at":"2027-01-01T00:00:00+00:00"},"typed":true,"quad":null,"anchor":[0,[90.0,70.0]]},"birth_date":{"value":null,"printed":"","lines":[],"objections":[{"wording":"It was not found.","other":""}],"confirmed_by":"","check":null,"typed":false,"quad":null,"anchor":[0,[129.5,80.0]]},"issue_date":{"value":null,"printed":"","lines":[],"objections":[{"wording":"It was not found.","other":""}],"confirmed_by":"","check":null,"typed":false,"quad":null,"anchor":[0,[129.5,80.0]]},"birth_place":{"value":null,"printed":"","lines":[],"objections":[{"wording":"It was not found.","other":""}],"confirmed_by":"","check":null,"typed":false,"quad":null,"anchor":[0,[129.5,80.0]]}},"sides":[[[0,[129.5,80.0]],[[0.0,0.0],[1200.0,0.0],[1200.0,1600.0],[0.0,1600.0]]]]}');
CREATE TABLE watched (stamp TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE INDEX originals_by_hash ON originals (sha256);
CREATE INDEX originals_by_size ON originals (size);
CREATE INDEX stale_pages ON pages (document, number) WHERE records_stale;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('documents',1);
COMMIT;
PRAGMA user_version = 2;
