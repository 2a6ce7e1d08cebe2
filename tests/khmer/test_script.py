from hypothesis import given
from hypothesis import strategies as st

from netra_desktop.khmer import script
from netra_desktop.khmer.search import fold_for_search, replace_all

texts = st.text(script.CONSONANTS + script.VOWELS + script.SIGNS + script.COENG + " a1", max_size=20)


@given(texts)
def test_clusters_lose_nothing(text):
    assert "".join(script.clusters(text)) == text


def test_marks_are_ordered_and_subscript_da_is_kept():
    assert script.normalise("ស្រ្តី") == "ស្ត្រី"
    assert script.normalise("កណ្ដាល") == "កណ្ដាល"


def test_search_ignores_what_a_page_cannot_show():
    assert fold_for_search("កណ្ដាល\u200b ស្រ្តី ២០ Ab") == fold_for_search("កណ្តាលស្ត្រី20aB")


def test_replacing_never_splits_a_cluster():
    assert replace_all("ក កា ក្រ ក", "ក", "គ") == "គ កា ក្រ គ"


def test_malformed_clusters_are_named():
    assert script.malformed_clusters("កាា ាក ក្ ស្ត្រី") == ["កាា", "ា", "្"]


def test_cleaning_drops_what_does_not_show_and_keeps_what_shapes():
    typed = " ០\u200b១\t\x00២  ប\u200c៊ី\ufeff "
    assert script.clean_text(typed) == "០១ ២ " + script.normalise("ប\u200c៊ី")
    assert script.clean_text(typed, ink_only=True) == "០១ ២ ប៊ី"
