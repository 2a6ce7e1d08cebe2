"""One answer for many stops: asked for with pictures, or carried on to later pages."""

from dataclasses import replace

import pytest

from netra_desktop.document.geometry import Box
from netra_desktop.document.model import Cell, Style
from tests.making import line_at, page_of
from tests.stand_ins import certificate

ASKED = "គណៈកម្មាធិការជាតិមានមុខងារនិង[ភា]រកិច្ចដូចខាងក្រោម"
AGAIN = "ក្រុមប្រឹក្សាត្រូវបំពេញមុខងារនិង[ភា]រកិច្ចរបស់ខ្លួន"


def unsure(marked, top=60):
    """A doubtful line whose weak letters stand in brackets."""
    parts = marked.replace("]", "[").split("[")
    line = line_at("".join(parts), 80, top, doubtful=True)
    confidences = b"".join(bytes([60 if at % 2 else 100] * len(part)) for at, part in enumerate(parts))
    return replace(line, reading=replace(line.reading, confidences=confidences))


def stops(app, key):
    pages = [
        app.repository.page(key._replace(number=at)) for at in range(app.repository.summary(key.document).page_count)
    ]
    return [sum(line.doubtful for line in page.stops) for page in pages]


def like_the_selected(app):
    return [row for rows in app.alike.by_page(app.editor.key, app.editor.line) for row in rows]


def accept_next(app):
    app.review.go_to_next()
    app.review.accept()


def test_an_answer_settles_later_pages_of_its_own_document_and_is_undone_with_them(app):
    other = app.seed(page_of(unsure(AGAIN)))
    key = app.seed(page_of(unsure(ASKED)), page_of(unsure(AGAIN)), page_of(unsure(AGAIN), unsure("[ក]ខគ", 120)))
    accept_next(app)
    line = app.repository.page(key._replace(number=1)).lines[0]
    assert (stops(app, key), stops(app, other), app.editor.line.text) == ([0, 0, 1], [1], "កខគ")
    assert (line.check, line.person_text, line.is_trainable) == (None, None, False)
    app.editor.undo()
    assert stops(app, key) == [1, 1, 2] and (app.editor.key, app.editor.line.text) == (key, unsure(ASKED).text)


def test_answers_from_several_pages_and_an_earlier_day_add_up_unless_undone(app):
    second = "សេចក្តីសម្រេចនេះត្រូវអនុវត្តចាប់ពីថ្ងៃចុះ[ហ]ត្ថលេខា"
    key = app.seed(*(page_of(unsure(each)) for each in (ASKED, second, AGAIN + second)))
    accept_next(app)
    app.restart()
    accept_next(app)
    assert stops(app, key) == [0, 0, 0]
    app.editor.undo()
    app.editor.go_to(key, app.repository.page(key).lines[0].id)
    app.editor.type_text("other")
    app.loop.run(1)
    accept_next(app)
    assert stops(app, key) == [1, 0, 1]


def test_a_correction_settles_lines_that_were_read_right_and_rewrites_none(app):
    wrong = AGAIN.replace("ភា", "កា")
    key = app.seed(page_of(unsure(ASKED.replace("ភា", "កា"))), page_of(unsure(AGAIN), unsure(wrong, 120)))
    app.review.go_to_next()
    app.editor.type_text(unsure(ASKED).text)
    app.review.accept()
    assert stops(app, key) == [0, 1] and app.editor.line.text == unsure(wrong).text


@pytest.mark.parametrize(
    "page",
    [
        page_of(unsure("ប្រាក់ពិន័យត្រូវបង់ក្នុងរយៈពេល[៣]០ថ្ងៃយ៉ាងយូរ")),
        page_of(unsure(AGAIN + " ១២")),
        page_of(unsure("កិច្ចសន្យានេះធ្វើឡើងដោយលោកសុខ[ចា]ន់ថាជាអ្នកលក់ដី")),
        page_of(unsure("កិច្ចសន្យានេះធ្វើឡើងដោយ សុខ [ចា]ន់ថា ជាអ្នកលក់ដី")),
        page_of(unsure("The land was sold that year by Chan[t]hary of Kampot")),
        page_of(unsure("សុខ[ចា]ន់ថារិទ្ធវណ្ណា")),
        page_of(unsure(AGAIN.replace("[", "").replace("]", ""))),
        page_of(replace(unsure(AGAIN), style=Style(handwritten=True))),
        replace(page_of(unsure(AGAIN)), tables=((Cell(Box(0, 0, 1200, 200).quad, 0, 0),),)),
        page_of(unsure(AGAIN, 500), *certificate(7).lines),
    ],
    ids="digit beside_digit titled spaced latin short no_cause hand table certificate".split(),
)
def test_what_could_harm_a_person_is_asked_every_time(app, page):
    key = app.seed(page, page)
    app.select(0)
    app.review.accept()
    assert stops(app, key) == [0, 1]


def test_all_like_this_takes_the_correction_leaves_digits_unticked_and_is_one_undo(app):
    def head(text):
        return page_of(unsure(text), unsure("[x]", 120))

    key = app.seed(*map(head, ["រាជ[តិ]ច្ច ទំព័រ ១", "រាជ[តិ]ច្ចទំព័រ ១", "រាជកិច្ច ទំព័រ [១]", "រាជ[តិ]ច្ច ទំព័រ ៧"]))
    app.select(0)
    app.editor.type_text("រាជកិច្ច ទំព័រ ១")
    rows = like_the_selected(app)
    assert [(row.key.number, row.ticked) for row in rows] == [(0, True), (1, True), (2, False)]
    app.alike.accept(rows)
    line = app.repository.page(key._replace(number=1)).lines[0]
    assert stops(app, key) == [1, 1, 2, 2] and line.text == "រាជកិច្ច ទំព័រ ១" and line.check
    app.editor.undo()
    assert stops(app, key) == [2, 2, 2, 2]


def test_a_changed_digit_is_never_ticked_for_another_line(app):
    app.seed(page_of(unsure("[ល]េខ 128"), unsure("[ល]េខ 128", 120)))
    app.select(0)
    app.editor.type_text("លេខ 123")
    assert [(row.text, row.ticked) for row in like_the_selected(app)][1:] == [("លេខ 123", False)]


def test_a_digit_that_is_nearly_sure_still_waits_for_its_tick(app):
    line = unsure("[ល]េខរៀង 128", 120)
    line = replace(line, reading=replace(line.reading, confidences=line.reading.confidences[:-1] + bytes([97])))
    app.seed(page_of(unsure("[ល]េខរៀង 128"), line, unsure("[ល]េខរៀង 128", 180)))
    app.select(0)
    assert [row.ticked for row in like_the_selected(app)] == [True, False, True]
