"""Two or three data folders that hand documents to one another."""

import json
import zipfile
from contextlib import contextmanager

import numpy as np
import pymupdf
import pytest
from msgspec.structs import replace
from PIL import Image

from netra_desktop.app.repository import PageKey
from netra_desktop.document.changes import Act
from netra_desktop.document.merging import Subject
from netra_desktop.fields.kinds import load_kinds
from netra_desktop.library.summary import Stage
from tests.app.conftest import App
from tests.driving import set_disk_full
from tests.making import scanned_pdf, stacked
from tests.stand_ins import grey


class Pc(App):
    """An application with a data folder and a clerk of its own, who takes the sender's side in every conflict."""

    def __init__(self, files, name, monkeypatch):
        self._home, self._patch, self.name, self.asked = files / name, monkeypatch, name, []
        with self.at_home():
            super().__init__(files)
        self.settings.clerk = name
        self.handover.asked.connect(lambda _, questions: self.asked.extend(questions))

    @contextmanager
    def at_home(self):
        with self._patch.context() as patch:
            patch.setenv("NETRA_DESKTOP_HOME", str(self._home))
            yield

    def send(self, *documents):
        path = self._files / f"{len(list(self._files.iterdir()))}.netrawork"
        with self.at_home():
            self.handover.send(documents or [each.id for each in self.repository.summaries()], path)
            self.loop.run()
        return path

    def take(self, path, takes_theirs=True):
        self.asked.clear()
        with self.at_home():
            self.add(path)
            if self.asked:
                self.handover.answer(dict.fromkeys(self.asked, takes_theirs))
            self.loop.run(1)
        return [each.conflict.subject for each in self.asked]

    def correct(self, index, text, page=0, document=None):
        self.editor.go_to(PageKey(document or self.repository.summaries()[0].id, page))
        self.select(index)
        self.editor.type_text(text)
        self.review.accept()
        self.loop.run(1)

    def library(self):
        return {
            each.name: ["|".join(self.texts(PageKey(each.id, at))) for at in range(each.page_count)]
            for each in self.repository.summaries()
        }


@pytest.fixture
def pcs(stand_in, tmp_path, monkeypatch):
    made = [Pc(tmp_path, name, monkeypatch) for name in ("Dara", "Sok")]
    yield made
    for each in made:
        each.session.close()


def test_work_goes_to_and_fro_and_a_conflict_is_asked_about_once(pcs):
    dara, sok = pcs
    dara.seed(stacked("a", "b", "c"))
    first = dara.send()
    assert sok.take(first) == [] and "New documents: 1" in sok.notice("handover")
    assert [hit.text for hit in sok.repository.search("b", 9)] == ["b"]
    dara.correct(0, "dara")
    sok.correct(0, "sok")
    sok.correct(1, "B")
    back = sok.send()
    assert dara.take(back, takes_theirs=False) == [Subject.LINE]
    sok.correct(2, "C")
    for stale in (back, first):
        assert dara.take(stale) == [] and "Already here: 1" in dara.notice("handover")
    assert sok.take(dara.send()) == [] and dara.take(sok.send()) == []
    assert dara.library() == sok.library() == {"seed.png": ["dara|B|C"]}
    dara.editor.undo()
    assert dara.library() == sok.library()


def test_work_that_comes_back_by_way_of_a_third_pc_is_merged(pcs, tmp_path, monkeypatch):
    (dara, sok), third = pcs, Pc(tmp_path, "Third", monkeypatch)
    dara.seed(stacked("a", "b"))
    dara.correct(0, "first")
    sok.take(dara.send())
    sok.correct(0, "second")
    third.take(sok.send())
    third.correct(0, "third")
    dara.correct(1, "B")
    assert dara.take(third.send()) == [] and dara.library() == {"seed.png": ["third|B"]}
    third.session.close()


@pytest.mark.parametrize("kind", ["pdf", "locked", "tif"])
def test_a_part_of_a_scan_goes_without_the_other_peoples_pages(pcs, tmp_path, kind):
    (dara, sok), path, levels = pcs, tmp_path / f"stack.{kind.replace('locked', 'pdf')}", (50, 100, 150)
    if kind == "tif":
        first, *rest = (Image.fromarray(grey(each)) for each in levels)
        first.save(path, save_all=True, append_images=rest)
    else:
        lock = {"encryption": pymupdf.PDF_ENCRYPT_AES_256, "user_pw": "pw"} if kind == "locked" else {}
        scanned_pdf(*map(grey, levels)).save(path, **lock)
    dara.add(path)
    if kind == "locked":
        dara.documents.unlock(1, "pw")
        dara.loop.run()
    dara.arranger.split(1, [1, 2])
    middle = dara.repository.summaries()[1]
    sok.take(parcel := dara.send(middle.id))
    contents = zipfile.ZipFile(parcel).read("parcel.json").decode()
    assert "លេខ: 0100" in contents and "លេខ: 0050" not in contents and "លេខ: 0150" not in contents
    [original] = sok.repository.originals(1)
    if kind == "tif":
        assert Image.open(original.path).n_frames == 1
    else:
        with pymupdf.open(original.path) as pdf:
            assert bool(pdf.needs_pass) == (kind == "locked") and pdf.authenticate("pw" * (kind == "locked"))
            assert sum("/Image" in pdf.xref_object(each) for each in range(1, pdf.xref_length())) == 1
        sok.repository.set_password(original, "pw")
    here, there = dara.repository.source(PageKey(middle.id, 0)).render(), sok.repository.source(PageKey(1, 0)).render()
    assert np.array_equal(here.image, there.image)
    sok.correct(1, "លេខ: 0101")
    dara.take(sok.send())
    assert (
        dara.texts(PageKey(middle.id, 0))[1] == "លេខ: 0101"
        and len(list(dara.repository.originals_folder.iterdir())) == 1
    )


def test_splitting_dropping_and_filing_come_back_with_who_did_them(pcs):
    dara, sok = pcs
    dara.seed(*map(stacked, "abcde"))
    dara.filing.refile(dara.repository.summaries(), None, ["old"])
    sok.take(dara.send())
    sok.arranger.drop(1, [1, 2])
    sok.arranger.split(1, [1])
    sok.filing.rename(1, "first")
    sok.filing.refile([sok.repository.summary(1)], None, ["there"], ["old"])
    dara.filing.refile(dara.repository.summaries(), None, ["here"])
    dara.correct(0, "C", page=2)
    dara.correct(0, "D", page=3)
    dara.editor.go_to(PageKey(1, 4))
    assert dara.take(sok.send()) == [] and dara.texts() == ["e"]
    assert list(dara.library().values()) == [["a", "C"], ["D", "e"]] and list(dara.library()) == list(sok.library())
    assert set(dara.repository.summary(1).tags) == {"here", "there"}
    assert [each.page_count for each in dara.repository.summaries(binned=True)] == [1]
    entries = dara.repository.history_of(dara.repository.summaries()[1].id)
    assert {each.by for each in entries if each.difference.act is Act.PAGE_TRANSFERRED} == {"Sok"}


@pytest.mark.parametrize("takes_theirs", [False, True])
def test_two_names_and_two_orders_are_conflicts(pcs, takes_theirs):
    dara, sok = pcs
    dara.seed(*map(stacked, "abc"))
    sok.take(dara.send())
    for pc, number in ((dara, 0), (sok, 1)):
        pc.filing.rename(1, pc.name)
        pc.arranger.move(1, [number], 1)
    assert dara.take(sok.send(), takes_theirs) == [Subject.NAME, Subject.ORDER]
    assert dara.library() == ({"Sok": list("acb")} if takes_theirs else {"Dara": list("bca")})
    assert sok.take(dara.send()) == [] and sok.library() == dara.library()


def test_the_page_in_view_gives_way_when_the_other_pc_has_dropped_it(pcs):
    dara, sok = pcs
    key = dara.seed(*map(stacked, "ab"))
    sok.take(dara.send())
    sok.arranger.drop(1, [1])
    dara.editor.go_to(key._replace(number=1))
    dara.take(sok.send())
    assert dara.editor.key == key


def test_work_follows_pages_that_were_split_off_or_binned_here(pcs):
    dara, sok = pcs
    dara.seed(*map(stacked, "ab"))
    sok.take(dara.send())
    dara.arranger.split(1, [1])
    dara.bin.put([1])
    sok.correct(0, "A")
    sok.correct(0, "B", page=1)
    assert dara.take(sok.send()) == [] and list(dara.library().values()) == [["A"], ["B"]]


@pytest.mark.parametrize("is_changed_here", [False, True])
def test_an_approval_holds_only_for_the_pages_that_were_approved(pcs, is_changed_here):
    dara, sok = pcs
    dara.seed(stacked("a", "b"))
    dara.correct(0, "A")
    sok.take(dara.send())
    sok.filing.set_stage(sok.repository.summaries(), Stage.APPROVED)
    if is_changed_here:
        dara.correct(1, "B")
    dara.take(sok.send())
    assert dara.repository.summary(1).stage is (Stage.CHECKED if is_changed_here else Stage.APPROVED)


def test_a_conflict_that_arises_while_another_is_asked_about_is_asked_too(pcs):
    dara, sok = pcs
    dara.seed(stacked("a", "b"))
    sok.take(dara.send())
    for index in (0, 1):
        sok.correct(index, "sok")
    dara.correct(0, "dara")
    dara.add(sok.send())
    dara.correct(1, "late")
    dara.handover.answer(dict.fromkeys(dara.asked, True))
    dara.loop.run(1)
    assert dara.library() == {"seed.png": ["dara|late"]} and dara.asked[-1].conflict.mine.text == "late"
    dara.handover.cancel()
    assert not dara.handover.is_busy and dara.library() == {"seed.png": ["dara|late"]}


def test_pages_that_were_sent_unread_are_read_there_and_come_back(pcs):
    dara, sok = pcs
    dara.queue.set_paused(True)
    dara.add(dara.scan("scan.pdf", 50, 60))
    dara.repository.set_extent(1, 2, False)
    sok.take(dara.send())
    assert not dara.repository.summary(1).pages_read and sok.repository.summary(1).is_whole
    dara.take(sok.send())
    assert dara.library() == sok.library() and not dara.queue.pages_left


def test_only_the_offices_kinds_that_the_documents_use_go_along(pcs, tmp_path):
    dara, sok = pcs
    with dara.at_home():
        for name in ("land", "other"):
            dara.kinds.save(replace(load_kinds()["diploma"], name=name, headings=(f"{name} title",)))
        dara.records.set_kind(dara.seed(stacked("land title")), None, "land")
    sok.take(dara.send())
    assert [each.name for each in (tmp_path / "Sok" / "kinds").iterdir()] == ["land.json"]
    assert sok.repository.summary(1).kinds == ("land",)


def rewritten(path, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    parcel = json.loads(members["parcel.json"])
    change(parcel, members)
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in (members | {"parcel.json": json.dumps(parcel)}).items():
            archive.writestr(name, data)


@pytest.mark.parametrize(
    "change",
    [
        lambda parcel, _: parcel.update(format=2),
        lambda parcel, _: parcel.update(files={"../x": next(iter(parcel["files"].values()))} | parcel["files"]),
        lambda parcel, _: parcel["documents"][0]["pages"][0].update(record="{}"),
        lambda parcel, _: parcel["documents"][0]["pages"][0].update(source_number=9),
        lambda parcel, _: parcel["documents"].append(parcel["documents"][0]),
        lambda _, members: members.update(dict.fromkeys(members, b"x")),
        None,
    ],
    ids="newer hash record number doubled original cut".split(),
)
def test_a_bad_file_is_named_and_changes_nothing(pcs, change):
    dara, sok = pcs
    dara.seed(stacked("a"))
    path = dara.send()
    rewritten(path, change) if change else path.write_bytes(path.read_bytes()[:-40])
    sok.take(path)
    assert path.name in sok.notice("handover") and not sok.handover.is_busy
    assert not sok.library() and not list(sok.repository.originals_folder.iterdir())


def test_a_merge_that_a_full_disk_stops_can_be_done_again_and_a_backup_keeps_its_base(pcs, tmp_path):
    dara, sok = pcs
    dara.seed(stacked("a"))
    dara.correct(0, "first")
    sok.take(dara.send())
    sok.correct(0, "second")
    dara.backups.back_up(tmp_path / "all.netra")
    dara.loop.run()
    dara.bin.put([1])
    dara.bin.erase([1])
    dara.backups.restore(tmp_path / "all.netra")
    dara.loop.run(1)
    set_disk_full(dara.session, True)
    dara.take(back := sok.send())
    assert "Not saved: 1" in dara.notice("handover") and dara.library() == {"seed.png": ["first"]}
    set_disk_full(dara.session, False)
    assert dara.take(back) == [] and dara.library() == {"seed.png": ["second"]}


def test_a_document_that_was_corrected_and_approved_there_comes_back_approved(pcs):
    dara, sok = pcs
    dara.add(dara.scan("scan.pdf", 50))
    sok.take(dara.send())
    sok.correct(1, "លេខ: 0051")
    for record in sok.repository.records(1):
        for name in (name for name, field in record.fields.items() if field.doubtful):
            sok.records.set_value(1, record, name, record.fields[name].value or "", confirm=True)
    sok.loop.run(1)
    sok.filing.set_stage(sok.repository.summaries(), Stage.APPROVED)
    dara.take(sok.send())
    assert dara.repository.summary(1).stage is Stage.APPROVED and sok.repository.thumbnail(1)
