from dataclasses import replace

import pytest

from netra_desktop.document.geometry import Box
from netra_desktop.document.model import Region, RegionKind
from netra_desktop.pipeline.sequences import with_document_evidence
from tests.making import line_at, page_of


def unsure_of(text, part, top=300):
    line = line_at(text, 80, top)
    start = text.index(part) if part else 0
    confidences = bytes(60 if start <= at < start + len(part) else 100 for at in range(len(text)))
    return replace(line, reading=replace(line.reading, confidences=confidences, doubtful=bool(part)))


def articles(*texts):
    return page_of(*(unsure_of(text, "", 300 + 60 * at) for at, text in enumerate(texts)))


def margined(kind, text, part=""):
    return replace(page_of(unsure_of(text, part, 20)), regions=(Region(kind, Box(0, 0, 1200, 80).quad),))


def doubts(page, *earlier):
    weighed = with_document_evidence(page, earlier)
    assert [line.text for line in weighed.lines] == [line.text for line in page.lines]
    return [line.doubtful for line in weighed.lines]


def test_an_article_number_that_counts_on_confirms_itself_and_nothing_else():
    before = articles("មាត្រា ៧.-", "មាត្រា ៨.-")
    assert doubts(page_of(unsure_of("មាត្រា ៩.-", "៩")), before) == [False]
    assert doubts(page_of(unsure_of("មាត្រា ៩.-", "៩"))) == [True]
    assert doubts(page_of(unsure_of("មាត្រា ៩.- ប្រាក់ ៥០០", "៥០០")), before) == [True]


def test_two_doubtful_numbers_do_not_confirm_each_other():
    assert doubts(page_of(unsure_of("មាត្រា ៤១.-", "៤"), unsure_of("មាត្រា ៤២.-", "៤", 400))) == [True, True]
    earlier = margined(RegionKind.PAGE_NUMBER, "41", "4")
    assert doubts(margined(RegionKind.PAGE_NUMBER, "42", "4"), earlier) == [True]


def test_a_break_in_the_articles_is_a_stop_however_sure_the_reading():
    before = articles("មាត្រា ៧.-", "មាត្រា ៨.-")
    assert doubts(articles("មាត្រា ៤.-", "មាត្រា ១០.-"), before) == [True, False]
    assert doubts(articles("មាត្រា ១០.-", "មាត្រា ១១.-"), before) == [True, False]


@pytest.mark.parametrize("text", ["មាត្រា ១.-", "មាត្រា ៥៣ ថ្មី.-", "មាត្រា ២០ នៃច្បាប់នេះ"])
def test_a_new_law_an_amendment_and_a_reference_break_nothing(text):
    assert doubts(articles(text), articles("មាត្រា ៧.-", "មាត្រា ៨.-")) == [False]


def test_page_numbers_confirm_themselves_and_show_a_missing_page():
    earlier = [margined(RegionKind.PAGE_NUMBER, f"- {number} -") for number in (6, 7)]
    assert doubts(margined(RegionKind.PAGE_NUMBER, "- 8 -", "8"), *earlier) == [False]
    assert doubts(margined(RegionKind.PAGE_NUMBER, "- 9 -"), *earlier) == [True]
    assert doubts(margined(RegionKind.PAGE_NUMBER, "- 1 -"), *earlier) == [False]


def test_a_running_head_is_confirmed_by_its_repeats_and_its_page_number():
    def head(issue, page, part=""):
        return margined(RegionKind.RUNNING_HEAD, f"ឆ្នាំទី ៥ លេខ {issue} រាជកិច្ច ទំព័រ {page}", part)

    earlier = head("៤៨", "៧៨៣៥"), head("៤៨", "៧៨៣៦")
    assert doubts(head("៤៨", "៧៨៣៧", "៤៨"), *earlier) == [False]
    assert doubts(head("៤៤", "៧៨៣៧", "៤៤"), *earlier) == [True]
    assert doubts(head("៤៨", "៧៨៣៩"), *earlier) == [True]
    assert doubts(head("៤៨", "៧៨៣៦", "៤៨"), earlier[0]) == [True]
