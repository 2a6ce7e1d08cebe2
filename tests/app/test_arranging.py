"""Pages are split, joined, moved, turned and dropped, and all of it is undone."""

import random
from dataclasses import replace

import pytest

from netra_desktop.app.repository import PageKey
from netra_desktop.document.geometry import Box
from netra_desktop.document.model import Flaw
from netra_desktop.library.summary import Stage
from tests.fields.people import BOPHA, DARA, back, front
from tests.making import stacked
from tests.stand_ins import BLANK, certificate


def number_on(app, key):
    page = app.repository.page(key)
    return int(page.lines[1].text[-4:]) if page.lines else BLANK


def shelf(app):
    """The number on each page of each document."""
    summaries = app.repository.summaries()
    return [[number_on(app, PageKey(each.id, number)) for number in range(each.page_count)] for each in summaries]


def binned(app):
    return [(each.name, each.page_count) for each in app.repository.summaries(binned=True)]


def test_a_stack_is_parted_with_one_command_and_comes_back_with_one_undo(app):
    app.add(app.scan("stack.pdf", 1, BLANK, 2, BLANK, BLANK, 3), app.scan("then.png", 4))
    app.filing.refile(app.repository.summaries()[:1], "2024\\7")
    app.arranger.apply_suggestion(1)
    app.loop.run()
    assert shelf(app) == [[1], [2], [3], [4]] and binned(app) == [("stack (dropped pages).pdf", 3)]
    assert [(each.name, each.case, each.kinds) for each in app.repository.summaries()[:3]] == [
        (name, "2024/7", ("birth_certificate",)) for name in ("stack.pdf", "stack-2.pdf", "stack-3.pdf")
    ]
    app.editor.undo()
    assert shelf(app) == [[1, BLANK, 2, BLANK, BLANK, 3], [4]] and not binned(app)
    app.editor.redo()
    assert shelf(app) == [[1], [2], [3], [4]]


def test_a_cards_sides_stay_together_and_a_single_paper_is_not_cut(app):
    pages = front(DARA), front(BOPHA), back(BOPHA), back(DARA), ["An attachment"]
    assert app.arranger.suggestion(app.seed(*(stacked(*each) for each in pages)).document) == ([[0, 3, 4], [1, 2]], [])
    assert app.arranger.suggestion(app.seed(stacked("Cover"), certificate(1), stacked()).document) == ([[0, 1]], [2])
    assert not app.arranger.suggestion(app.seed(stacked(), stacked()).document).changes_anything


def test_a_punched_back_is_blank_and_a_blurred_page_or_one_with_a_scrawl_is_not(app):
    marks = Box(20, 500, 70, 550), Box(500, 500, 550, 550), Box(20, 500, 70, 900)
    pages = [*(replace(stacked(), unread=(each.quad,)) for each in marks), replace(stacked(), flaws=(Flaw.BLURRED,))]
    assert app.arranger.suggestion(app.seed(certificate(1), *pages).document).blanks == [1]


def test_a_suggestion_asked_for_just_after_a_move_waits_for_the_records(app):
    app.add(app.scan("stack.pdf", 1, 2))
    app.arranger.move(1, [1], 1, 0)
    app.arranger.apply_suggestion(1)
    app.loop.run()
    assert shelf(app) == [[2], [1]]


def test_joining_keeps_typed_values_and_undoing_it_brings_back_names_and_approval(app):
    app.add(app.scan("a.png", 1), app.scan("b.pdf", 2))
    [record] = app.repository.records(2)
    for name in record.fields:
        app.records.set_value(
            2, record, name, "77" if name == "number" else record.fields[name].value or "", confirm=True
        )
    app.loop.run()
    app.filing.set_stage(app.repository.summaries()[1:], Stage.APPROVED)
    app.arranger.join(app.repository.summaries())
    app.loop.run()
    assert [each.fields["number"].value for each in app.repository.records(1)] == ["0001", "77"]
    app.editor.undo()
    app.loop.run()
    assert [(each.name, each.stage) for each in app.repository.summaries()][1] == ("b.pdf", Stage.APPROVED)


def test_a_page_that_moves_while_it_is_read_gets_its_own_text(app):
    app.workers.reader.hold()
    app.add(app.scan("a.pdf", 1, 2, 3, 4, 5))
    while not app.repository.summary(1).pages_read:
        app.workers.reader.step()
    app.arranger.move(1, [4], 1, 0)
    app.arranger.split(1, [3])
    app.workers.reader.release()
    app.loop.run()
    assert shelf(app) == [[5, 1, 2], [3, 4]] and app.states() == ["read", "read"]


def test_the_page_in_view_stays_in_view(app):
    app.add(app.scan("a.pdf", 1, 2, 3))
    app.editor.go_to(PageKey(1, 1))
    app.arranger.split(1, [1])
    assert number_on(app, app.editor.key) == 2
    app.arranger.drop(app.editor.key.document, [0])
    assert number_on(app, app.editor.key) == 3


@pytest.mark.parametrize("seed", range(4))
def test_any_commands_keep_each_page_with_its_picture_and_undo_to_the_start(app, seed):
    rng = random.Random(seed)
    app.add(app.scan("a.pdf", 1, 2, 3, 4), app.scan("b.pdf", 5, 6), app.scan("c.png", 7))
    seen = [(shelf(app), binned(app))]
    while len(seen) < 12 and (summaries := app.repository.summaries()):
        one, other, steps = rng.choice(summaries), rng.choice(summaries), len(app.editor.history)
        numbers = rng.sample(range(one.page_count), rng.randint(1, min(2, one.page_count)))
        command, *arguments = rng.choice(
            [
                (app.arranger.split, one.id, numbers),
                (app.arranger.drop, one.id, numbers[:1]),
                (app.arranger.join, list(dict.fromkeys([one, other]))),
                (app.arranger.move, one.id, numbers, other.id, rng.randint(0, other.page_count)),
                (app.bin.put, [one.id]),
            ]
        )
        command(*arguments)
        if len(app.editor.history) > steps:
            seen.append((shelf(app), binned(app)))
        for key in (PageKey(each.id, 0) for each in app.repository.summaries()):
            original, number = app.repository.source(key)
            assert number_on(app, key) == number + {"a.pdf": 1, "b.pdf": 5, "c.png": 7}[original.name]
        assert sum(map(len, seen[-1][0])) + sum(count for _, count in seen[-1][1]) == 7
    for step, states in ((app.editor.undo, seen[-2::-1]), (app.editor.redo, seen[1:])):
        for state in states:
            step()
            assert (shelf(app), binned(app)) == state


def test_a_new_stack_is_pointed_out_and_its_erased_pages_can_be_added_again(app):
    app.add(stack := app.scan("stack.pdf", 1, 2))
    assert app.notice("stack") == "stack.pdf holds 2 papers."
    app.arranger.drop(1, [0])
    app.bin.erase([each.id for each in app.repository.summaries(binned=True)])
    assert "files that stay, since other documents use them: 1" in app.notice("bin") and not len(app.editor.history)
    app.add(stack)
    app.press_button("import")
    assert shelf(app) == [[2], [1]]
