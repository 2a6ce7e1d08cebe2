import pytest

from netra_desktop.structure.articles import outline_tree
from netra_desktop.structure.document import Structure
from tests.laws import LEFT, RIGHT, WORDS, Typist, law, line, table_page


def articles(*labels):
    typist = Typist()
    for label in labels:
        typist.article(label).paragraph(WORDS, "ជាធរមាន ។")
    return typist


def outline(*typists):
    return Structure([each.page() for each in typists]).outline


def shape(nodes):
    return [(each.heading.number, shape(each.children)) if each.children else each.heading.number for each in nodes]


def test_articles_stand_under_their_chapters_with_their_own_text():
    title, first, second = outline_tree(Structure(law()))
    assert title.heading.text == "ច្បាប់ ស្តីពី ការការពារប្រជាពលរដ្ឋ" and shape([first, second]) == [(1, [1, 2]), (2, [3])]
    assert first.children[0].paragraphs[1:] == ["សិទ្ធិទាំងនោះរួមមាន ៖", "- សិទ្ធិរស់រាន", "- សិទ្ធិសិក្សា"]
    # Neither the running head in its middle nor the signatures after it.
    assert first.children[1].paragraphs[0].endswith("នៃព្រះរាជាណាចក្រកម្ពុជា ។")
    assert second.children[0].paragraphs == ["ច្បាប់នេះត្រូវប្រកាសជាការប្រញាប់ ។"]


@pytest.mark.parametrize(
    ("label", "is_doubtful"),
    [
        ("មរត្រា ១៤-", False),
        ("ត្រា ១៤", False),
        ("ឃកក្ររ ១៤-", False),
        ("មាត្រា១៤ថ្មី :", False),
        ("មាត្រា ១៨.-", True),
        ("មាត្រា ៤.-", True),
        ("មាត្រា ១ធ.-", True),
        ("មាត្រា", True),
    ],
)
def test_a_misread_heading_is_known_by_its_neighbours_and_keeps_its_text(label, is_doubtful):
    found = outline(articles(12, 13, label, 15))
    assert [each.number for each in found] == [12, 13, 14, 15]
    assert (found[2].text.replace(" ", ""), found[2].is_doubtful) == (label.replace(" ", ""), is_doubtful)


def test_an_amendments_numbers_are_left_as_they_jump():
    found = outline(articles("មាត្រាមួយ.-", "មាត្រា ៨ ថ្មី.-", "មាត្រា ៥៩ ថ្មី (ស្ទួន)", "មាត្រាពីរ.-"))
    assert [(each.number, each.is_doubtful) for each in found] == [(1, False), (8, False), (59, False), (2, False)]


@pytest.mark.parametrize("mention", ["មាត្រា ២ នៃច្បាប់នេះ ។", "មាត្រា ២ ថ្មី ។", "មាត្រា ៧ ត្រូវអនុវត្ត ។", "អត្រា ៧ ភាគរយ ។"])
def test_a_mention_at_the_start_of_a_row_is_no_heading(mention):
    typist = Typist().article(1).paragraph(WORDS, f"{WORDS}តាម", mention).article(2).paragraph()
    assert [each.label for each in outline(typist)] == ["មាត្រា ១.-", "មាត្រា ២.-"]


def test_text_that_runs_on_from_its_label_is_the_articles_and_a_short_one_is_its_title():
    typist = Typist().paragraph(f"Article 1: {WORDS}", "ជាធរមាន ។", indent=0).row("ប្រការ ២.- គោលបំណង").paragraph()
    first, second = outline_tree(Structure([typist.page()]))
    assert (first.heading.text, first.paragraphs) == ("Article 1:", [f"{WORDS}ជាធរមាន ។"])
    assert second.heading.title == "គោលបំណង" and len(second.paragraphs) == 1


def test_labels_that_hang_in_the_margin_lead_their_own_text():
    typist = Typist()
    typist.lines += [line(f"មាត្រា {number}", LEFT, top, block=1) for number, top in (("១", 160), ("២", 260))]
    for word in ("មួយ", "ពីរ"):
        typist.row(WORDS, 300, RIGHT).row(f"{word} ។", 300)
    tabled = table_page([["មាត្រា ៣", "ច្បាប់នេះមានប្រសិទ្ធភាព ។"], ["មាត្រា ៤", "ត្រូវប្រកាសជាប្រញាប់ ។"]])
    texts = [node.paragraphs for node in outline_tree(Structure([typist.page(), tabled]))]
    assert texts == [[f"{WORDS}មួយ ។"], [f"{WORDS}ពីរ ។"], ["ច្បាប់នេះមានប្រសិទ្ធភាព ។"], ["ត្រូវប្រកាសជាប្រញាប់ ។"]]


@pytest.mark.parametrize("ending", ["", " .......... ៣"])
def test_a_table_of_contents_adds_no_chapters(ending):
    contents, body = Typist(), Typist()
    for number, digit in enumerate("១២៣", 1):
        contents.row(f"ជំពូកទី {digit} : អំពីសិទ្ធិ{ending}", moul=True)
        body.centred(f"ជំពូកទី {digit}", moul=True).centred("ផ្នែកទី ១", moul=True).article(number).paragraph()
    tree = outline_tree(Structure([contents.page(), body.page()]))
    assert shape(tree) == [(number, [(1, [number])]) for number in (1, 2, 3)]


def test_a_paper_with_no_articles_has_its_numbered_headings():
    typist = Typist().centred("ព្រះរាជាណាចក្រកម្ពុជា", size=26, moul=True)
    typist.row("១. សេចក្តីផ្តើម", moul=True).paragraph().row("២. និយមន័យ", bold=True).paragraph()
    assert [each.text for each in outline(typist)] == ["១. សេចក្តីផ្តើម", "២. និយមន័យ"]
