import math
import random
from dataclasses import replace

import pytest

from netra_desktop.document.geometry import Box, encloses
from netra_desktop.document.model import Reading
from netra_desktop.fields.extract import find_records
from netra_desktop.fields.names import may_be_same_name
from netra_desktop.fields.places import places_within, without_level
from netra_desktop.fields.written import Written
from netra_desktop.fields.written_places import read_place
from netra_desktop.khmer.search import fold_for_search
from tests.fields.certificates import PLACE, certificate, line, moved
from tests.fields.people import PEOPLE, diploma
from tests.making import stacked


def fields_of(page):
    [record] = find_records([page])
    assert record.kind == "birth_certificate"
    return record.fields


def read(**changed):
    return fields_of(certificate(**changed)[0])


def reasons(field):
    return " ".join(each.wording.format(other=each.other) for each in field.objections)


def test_every_cell_gives_its_field():
    assert {key: field.value for key, field in read().items() if field.value} == {
        "number": "833",
        "book_number": "07/2010",
        "book_year": "2010",
        "name_km": "សុខ ដារា",
        "sex": "M",
        "nationality": "ខ្មែរ",
        "birth_date": "2004-01-24",
        "birth_place": PLACE,
        "father_name_km": "សុខ វាសនា",
        "mother_name_km": "ចាន់ បុប្ផា",
        "father_nationality": "ខ្មែរ",
        "mother_nationality": "ចិន",
        "father_birth_date": "1970-04-12",
        "mother_birth_date": "1972",
        "father_birth_place": "ខេត្តកំពត",
        "mother_birth_place": "ខេត្តតាកែវ",
        "issue_date": "2010-12-04",
    }


@pytest.mark.parametrize("seed", range(8))
def test_fields_are_located_whatever_the_proportions_angle_size_and_misread_labels(seed):
    rng = random.Random(seed)
    page, middles = certificate([rng.uniform(36, 54) for _ in range(13)], rng.uniform(290, 380))
    labels = [line for line in page.lines if not line.style.handwritten and line.quad[0][1] > 280]
    lost = rng.sample(labels, 3)
    page = replace(page, lines=tuple(line for line in page.lines if line not in lost))
    angle, scale = rng.uniform(0, 2 * math.pi), rng.uniform(0.6, 3)

    def move(point):
        turned = complex(*point) * complex(math.cos(angle), math.sin(angle)) * scale
        return turned.real + 5000, turned.imag + 5000

    fields = fields_of(moved(page, move))
    for key in middles.keys() & fields.keys():
        assert [name for name, field in fields.items() if field.quad and encloses(field.quad, move(middles[key]))] == [
            key
        ]


def test_an_empty_cell_is_empty_and_one_that_cannot_be_read_is_doubtful():
    page, middles = certificate(nationality="")
    x, y = middles["mother_name_latin"]
    fields = fields_of(replace(page, unread=(Box(x - 40, y - 12, x + 40, y + 12).quad,)))
    keys = "father_name_latin", "mother_name_latin", "nationality"
    assert [(fields[key].value, fields[key].doubtful) for key in keys] == [(None, False), (None, True), (None, True)]
    assert all(encloses(fields[key].quad, middles[key]) for key in keys)


def test_without_rules_the_values_are_still_found_but_none_in_a_cell_is_trusted():
    fields = fields_of(replace(certificate(by_hand=False)[0], tables=()))
    assert fields["mother_name_km"].value == "ចាន់ បុប្ផា"
    assert "uncertain" in reasons(fields["mother_name_km"])


def test_handwriting_is_doubtful_until_other_evidence_agrees():
    fields = read()
    assert {key for key, field in fields.items() if field.value and not field.doubtful} == {
        *("book_year", "sex", "birth_date", "birth_place"),
        *("nationality", "father_nationality", "mother_nationality"),
    }
    assert not any(field.doubtful for field in read(by_hand=False).values())


def test_writing_that_crosses_a_rule_goes_to_its_own_cell():
    page, middles = certificate(father_birth_date="", mother_birth_date="")
    _, y = middles["father_birth_date"]
    both = line("ថ្ងៃទី១២ ខែមេសា ឆ្នាំ១៩៧០ថ្ងៃទី០៩ ខែតុលា ឆ្នាំ១៩៧២", 340, y, 450, by_hand=True)
    fields = fields_of(replace(page, lines=(*page.lines, both)))
    assert (fields["father_birth_date"].value, fields["mother_birth_date"].value) == ("1970-04-12", "1972-10-09")


def test_two_certificates_stay_two_records():
    records = find_records([certificate()[0], certificate(number="៨៣៤", given="មាលា")[0]])
    assert [record.fields["number"].value for record in records] == ["833", "834"]


@pytest.mark.parametrize(
    ("key", "written", "value"),
    [
        ("sex", "ប្រ~ស", "M"),
        ("number", "២១~.១៨", "2118"),
        ("number", "១៨៣~ត", "183?"),
        ("father_birth_date", "ថ្ងៃទី២~ត ខែមេសា ឆ្នាំ១៩៧០", "1970-04-2?"),
        ("nationality", "ខ្~នែរ", "ខ្មែរ"),
        ("father_birth_date", "ថ្ងៃទី១២ ខែមេ~លា ឆ្នាំ~៤០០០", "2000-04-12"),
        ("father_birth_date", "ថ្ងៃទី~ម ខែមេសា ឆ្នាំ១៩៧០", "1970-04-??"),
        ("birth_place", "ភូមិត្រពាំង~រែង ឃុំ~ត្ដី~វុន ស្រុក~ធួក ខេត្តសៀម~វាប", "ភូមិត្រពាំងវែង ឃុំក្ដីរុន ស្រុកពួក ខេត្តសៀមរាប"),
        ("birth_place", "~ត្ដី~វុន ពួក សៀមរាប", "ក្ដីរុន ពួក សៀមរាប"),
    ],
)
def test_doubtful_letters_give_way_to_what_the_field_can_be(key, written, value):
    field = read(**{key: written})[key]
    assert (field.value, field.printed, field.doubtful) == (value, written.replace("~", ""), True)


@pytest.mark.parametrize(
    ("key", "written", "value"),
    [
        ("birth_place", "ភូមិ~អន្លង់ស្វាយ ឃុំក្ដីរុន ស្រុកពួក ខេត្តសៀមរាប", None),
        ("birth_place", "ភូមិត្រពាំងវាង ឃុំក្ដីរុន ស្រុកពួក ខេត្តសៀមរាប", None),
        ("birth_place", "ផ្ទះលេខ១២ ភូមិល្បើក ឃុំក្ដីរុន ស្រុកពួក ខេត្តសៀមរាប", None),
        ("birth_place", "ជំរំ~ខាវអ៊ីដាង ប្រទេសថៃ", None),
        ("nationality", "ព្នង", None),
        ("mother_name_km", "ឃ្លោក ~ឫទ្ធិញ៉ា", None),
        ("birth_date", "ថ្ងៃទី~៣~១ ខែកុម្ភៈ ឆ្នាំ២០០៤", "2004-02-31"),
        ("father_birth_date", "១២ មេសា ១៧៧០", "1770-04-12"),
    ],
)
def test_the_pixels_win(key, written, value):
    field = read(**{key: written})[key]
    assert (field.value, field.doubtful) == (value or written.replace("~", ""), True)


@pytest.mark.parametrize(
    ("changed", "key", "reason"),
    [
        ({"birth_date": "ថ្ងៃសៅរ៍ ទី២៥ ខែមករា ឆ្នាំ២០០៤"}, "birth_date", "weekday"),
        ({"issue_date": "ថ្ងៃទី០៤ ខែធ្នូ ឆ្នាំ២០១៦"}, "issue_date", "2010-12-04"),
        ({"book_number": "០៧/២០១៦"}, "book_number", "07/2010"),
        ({"mother_birth_date": "ឆ្នាំ១៩៩៩"}, "mother_birth_date", "other dates"),
        ({"surname": "សុ~ន"}, "name_km", "សុខ ដារា"),
        ({"mother_name_latin": "LIM SOKLENG"}, "mother_name_km", "do not match"),
    ],
)
def test_values_are_checked_against_each_other(changed, key, reason):
    assert not read(by_hand=False)[key].doubtful
    assert reason in reasons(read(by_hand=False, **changed)[key])


@pytest.mark.parametrize("start", ["", "ផ្ទះលេខ១២ ផ្លូវ៤០ ភូមិត្រពាំងវែង ឃុំក្ដីរុន "])
def test_a_place_after_a_label_is_weighed_against_the_gazetteer_too(start):
    page = stacked(*diploma(PEOPLE[0])[:5])
    page = replace(page, lines=(*page.lines, line(f"ទីកន្លែងកំណើត {start}ស្រុកពួក ខេត្តសៀម~វាប", 80, 355)))
    field = find_records([page])[0].fields["birth_place"]
    assert (field.value, field.doubtful) == (f"{start}ស្រុកពួក ខេត្តសៀមរាប", True)


def test_usual_latin_spellings_match_their_names():
    pairs = [(each.name, each.latin) for each in PEOPLE]
    pairs += [("ពេជ្រ សុវណ្ណលក្ខណ៍", "PICH SOVANLEAK"), ("អ៊ឹង សំណាង", "SAMNANG EUNG"), ("ញ៉ែម ឫទ្ធី", "NHEM RITHY")]
    assert all(may_be_same_name(*pair) for pair in pairs)


def test_a_place_that_was_read_surely_comes_out_as_written_and_is_listed_only_if_it_is():
    rng = random.Random(0)
    for _ in range(25):
        chain = [rng.choice(places_within(None))]
        while len(chain) < 4 and places_within(chain[-1]):
            chain.append(rng.choice(places_within(chain[-1])))
        words = ("ខេត្ត", "ស្រុក", "ឃុំ", "ភូមិ")
        parts = [words[at] + without_level(place.name_kh, at) for at, place in enumerate(chain)][: rng.randint(1, 4)]
        listed = " ".join(reversed(parts))
        cut = rng.choice([at for at, char in enumerate(listed) if "ក" <= char <= "អ" and listed[at - 1] != "្"])
        for text in (listed, f"{listed[:cut]}ឍ{listed[cut:]}"):
            found = read_place(Written(text, bytes([100] * len(text))))
            assert (fold_for_search(found.text), found.is_listed) == (fold_for_search(text), text is listed)


def with_labels(page, reading):
    """The page with every printed line but its heading read otherwise."""
    heading, *rest = page.lines
    rest = (each if each.style.handwritten else replace(each, reading=reading(each.text)) for each in rest)
    return replace(page, lines=(heading, *rest))


def illegible(text):
    return Reading("eo" * (len(text) // 2), doubtful=True)


@pytest.mark.parametrize("seed", range(4))
def test_a_form_whose_labels_cannot_be_read_is_located_by_its_layout_and_doubted(seed):
    rng = random.Random(seed)
    page, middles = certificate([rng.uniform(38, 52) for _ in range(13)], rng.uniform(300, 370))
    fields = fields_of(with_labels(page, illegible))
    assert all(encloses(fields[key].quad, middles[key]) for key in middles.keys() & fields.keys())
    assert (fields["birth_place"].value, fields["mother_birth_date"].value) == (PLACE, "1972")
    assert all("uncertain" in reasons(field) for field in fields.values() if field.quad)


@pytest.mark.parametrize("reading", [illegible, lambda text: Reading("មូលហេតុមរណភាព" if "កំណើត" in text else text)])
def test_another_certificate_with_the_same_layout_is_not_a_birth_certificate(reading):
    page = with_labels(certificate()[0], reading)
    assert not find_records([replace(page, lines=(line("សំបុត្រមរណភាព", 330, 305, 220), *page.lines[1:]))])


def test_what_is_left_of_a_village_keeps_a_place_doubtful():
    rest = "ឃុំក្ដីរុន ស្រុកពួក ខេត្តសៀមរាប"
    assert [read(birth_place=each)["birth_place"].doubtful for each in (rest, f"~១ {rest}")] == [False, True]
