import json

import pytest

from netra_desktop.document.model import Document
from netra_desktop.fields.extract import with_fields
from netra_desktop.fields.kinds import kind_problems, load_kinds, save_kind
from netra_desktop.folders import user_folder
from tests.making import stacked

RULE = {"type": "number", "ways": [{"labels": ["Total"]}], "comment": "in riel"}
RECEIPT = {"title": "Receipt", "headings": ["Receipt"], "fields": {"total": RULE}}


def changed(**keys):
    return json.dumps(RECEIPT | keys).encode()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"title": "Receipt", "fields": {},}', "line 1"),
        (b"\0\5\26\7", ""),
        (b"[]", "object"),
        (changed(other_labels=None), "other_labels"),
        (changed(headings=[1]), "headings"),
        (changed(title=None), "title"),
        (changed(mrz=5), "mrz"),
        (changed(colour="red"), "colour"),
        (changed(fields=[]), "fields"),
        (changed(fields={"total": None}), "total"),
        (changed(fields={"total": RULE | {"type": "money"}}), "money"),
        (changed(fields={"total": RULE | {"ways": [{"labels": None}]}}), "labels"),
        (changed(fields={"total": RULE | {"pattern": "(?i)a"}}), "flags"),
    ],
)
def test_a_bad_kind_is_named_and_the_rest_go_on(content, cause):
    (user_folder("kinds") / "bad.json").write_bytes(content)
    (user_folder("kinds") / "receipt.json").write_bytes(changed())
    document = with_fields(Document("a", (), (stacked("Receipt", "Total: 500"),)))
    assert (document.kind, document.fields["total"].value) == ("receipt", "500")
    [problem] = map(str, kind_problems())
    assert "bad.json" in problem and cause in problem and "passport" in load_kinds()


def test_a_kind_with_empty_keys_from_notepad_opens_and_is_saved_the_same():
    content = changed(mrz=None, fields={"total": RULE | {"pattern": None}})
    (user_folder("kinds") / "receipt.json").write_bytes(b"\xef\xbb\xbf" + content)
    save_kind(kind := load_kinds()["receipt"])
    assert kind.labels == load_kinds()["receipt"].labels == {"Total"} and not kind_problems()
