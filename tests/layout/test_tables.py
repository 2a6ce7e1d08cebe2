from dataclasses import replace

import numpy as np
import pytest

from netra_desktop.document.model import Reading
from netra_desktop.layout.gutters import split_at_gutters
from netra_desktop.layout.joining import join_fragments, split_at_rules
from netra_desktop.pipeline.table_evidence import with_table_evidence
from tests.layout.boxes import at, cells_of, centred, grid, laid_out, line, prose, right_aligned, texts_of, upwards

XS, YS = [100, 300, 420, 540], [300, 340, 380, 420]


def figures(rows, pitch=40, top=320):
    return [
        at(text, 110, top + pitch * row) if not column else right_aligned(text, XS[column + 1] - 2, top + pitch * row)
        for row, cells in enumerate(rows)
        for column, text in enumerate(cells)
        if text
    ]


ROWS = [("rice", "400", "48 300"), ("salt", "7", "-"), ("fish", "", "1 200")]
FADED = [*grid(XS, YS)[:4], *(((a, y), (b, y)) for y in YS for a, b in ((100, 220), (300, 540)))]


def turned(entries, rules, matrix):
    moved = [(text, each.moved(np.array([*matrix, (0, 0, 1)], float))) for text, each in entries]
    return moved, np.array(rules) @ np.array(matrix)[:, :2].T + np.array(matrix)[:, 2]


@pytest.mark.parametrize(
    "rules",
    [
        grid(XS, YS),
        grid(XS, YS)[1:3] + grid(XS, YS)[4:],
        grid(XS, YS[::3]),
        grid(XS, YS)[:5],
        grid(XS[1:], YS),
        FADED,
        [],
    ],
    ids=[
        "ruled",
        "open at the sides",
        "several rows to a cell",
        "running on to the next page",
        "pale in part",
        "faded in the middle",
        "borderless",
    ],
)
def test_a_table_gives_the_same_cells_however_it_is_ruled(rules):
    entries = [*prose("before", 60, 200, 2, 680), *figures(ROWS)]
    order, layout = laid_out([*entries, *prose("after", 60, 470, 2, 680)], rules)
    assert order == [*texts_of(entries), "after0", "after1"]
    [table] = layout.tables
    wanted = {(row, column, 1, 1): text for row, cells in enumerate(ROWS) for column, text in enumerate(cells) if text}
    assert cells_of(table) == wanted


@pytest.mark.parametrize("rules", [grid(XS, [300, 365, 405, 445]), []], ids=["ruled", "borderless"])
def test_a_wrapped_cell_is_read_whole_before_the_next(rules):
    first, *rest = figures([("dried", "400", "12")])
    entries = [first, at("fish", 110, 345), *rest, *figures([("salt", "7", "9"), ("oil", "15", "90")], top=385)]
    order, layout = laid_out(entries, rules)
    assert (order, cells_of(layout.tables[0])[0, 0, 1, 1]) == (texts_of(entries), "dried fish")


def test_a_merged_heading_spans_its_columns_and_sideways_headings_keep_their_cells():
    rules = [*grid([100, 300, 540], [180, 220, *YS]), ((420, 220), (420, 420))]
    headings = [centred("year 2020", 420, 200, 100), upwards("bought", 360, 290, 50), upwards("sold", 480, 290, 40)]
    order, layout = laid_out([*headings, *figures(ROWS)], rules)
    assert order == texts_of([*headings, *figures(ROWS)])
    assert cells_of(layout.tables[0])[0, 1, 1, 2] == "year 2020"


@pytest.mark.parametrize(
    "matrix", [((1, -0.03, 0), (0.03, 1, 0)), ((0, 1, 0), (-1, 0, 900))], ids=["pasted in askew", "landscape"]
)
def test_a_table_may_lie_at_its_own_angle(matrix):
    rows = [(f"item {row}", str(100 + row), str(200 + row)) for row in range(6)]
    entries, rules = turned(figures(rows, pitch=18), grid(XS, [300, 425]), matrix)
    entries = [*prose("p", 60, 150, 3, 680), *entries]
    assert laid_out(entries, rules)[0] == texts_of(entries)


def test_boxes_for_one_character_each_are_no_table():
    entries, rules = [], []
    for row in range(3):
        entries += [at(f"label {row}", 60, 312 + 40 * row), at(f"value {row}", 306, 312 + 40 * row, 150)]
        rules += grid(list(range(300, 541, 24)), [300 + 40 * row, 324 + 40 * row])
    order, layout = laid_out(entries, rules)
    assert (order, layout.tables) == (texts_of(entries), [])


def test_figures_on_either_side_of_a_rule_are_never_one_line():
    rules = np.array(grid(XS, YS), float)
    assert [each.box[::2] for each in split_at_rules(line(370, 470, 320), rules)] == [(370, 420), (420, 470)]
    assert len(join_fragments([line(370, 418, 320), line(422, 470, 320)], rules, [])) == 2
    assert len(join_fragments([line(370, 418, 320), line(422, 470, 320)], rules[:0], [])) == 1
    assert len(split_at_rules(line(370, 470, 320, boxed=10), rules)) == 1


def test_a_justified_line_is_joined_and_a_gutter_is_not():
    halves = [line(60, 300, 100), line(340, 700, 100)]
    assert len(join_fragments([*halves, line(60, 700, 128)], np.zeros((0, 2, 2)), [])) == 2
    columns = [*halves, line(60, 300, 128), line(340, 700, 128)]
    assert len(join_fragments(columns, np.zeros((0, 2, 2)), [])) == 4


def weighed(rows, weak=(), alternatives=()):
    """Each text after the table's evidence, with a question mark if it is doubtful."""
    _, layout = laid_out(figures(rows), grid(XS, [300 + 40 * row for row in range(len(rows) + 1)]))
    items = layout.tables[0].block.items
    readings = [
        Reading(item.text, bytes([60 if item.text in weak else 99] * len(item.text)), doubtful=item.text in weak)
        for item in sorted(items, key=lambda item: item.number)
    ]
    readings = [replace(each, alternative=dict(alternatives).get(each.text, "")) for each in readings]
    after = with_table_evidence(readings, [layout.tables[0].block.cells])
    return [after[item.number].text + "?" * after[item.number].doubtful for item in items]


def test_a_lone_zero_takes_the_script_of_its_column():
    assert weighed([("a", "១២", "35"), ("b", "0", "០"), ("c", "៧", "O"), ("d", "៩", "4")])[3:9] == list("b០0c៧0")


def test_a_total_that_agrees_settles_its_figures():
    rows = [("a", "1 200", "5"), ("b", "340", "6"), ("សរុប", "1 540", "11")]
    assert [each for each in weighed(rows, weak={"340", "6"}) if "?" in each] == ["6?"]


def test_a_total_that_does_not_agree_is_doubt():
    rows = [("a", "1 200", "500"), ("b", "34", "600"), ("Total", "1 540", "1 100")]
    doubted = [each for each in weighed(rows) if "?" in each]
    assert len(doubted) == 2
    assert "1 540?" in doubted


DIFFERENCES = [("300", "4 244", "+3 944"), ("449", "812", "+363"), ("2 000", "2 200", "+200")]


def test_a_column_of_differences_settles_its_rows_and_doubts_one_that_is_out():
    assert "?" not in "".join(weighed(DIFFERENCES, weak={"812"}))
    assert "900?" in weighed([*DIFFERENCES, ("700", "900", "+500")])


def test_a_second_choice_that_alone_adds_up_is_offered_first_and_stays_doubtful():
    rows = [*DIFFERENCES, ("700", "1 300", "+800")]
    assert weighed(rows, weak={"+800"}, alternatives={"+800": "+600"})[-3:] == ["700", "1 300", "+600?"]


def test_a_speck_before_a_figure_gives_way_to_a_second_choice_that_is_an_amount():
    rows = [("a", "12", "5"), ("b", "340", "6"), ("c", "77", "9"), ("d", ". 700", "8")]
    assert "700?" in weighed(rows, weak={". 700"}, alternatives={". 700": "700"})


def test_the_tables_own_way_of_parting_thousands_settles_a_separator():
    rows = [(name, f"{at}1 {at}07", f"{at}3 {at}90") for at, name in enumerate("abcd", 1)]
    rows.append(("e", "47 100", "47.150"))
    _, layout = laid_out(figures(rows), grid(XS, [300 + 40 * row for row in range(6)]))
    table = layout.tables[0].block
    texts = [item.text for item in sorted(table.items, key=lambda item: item.number)]
    readings = [Reading(text, bytes(60 if char in " ." else 100 for char in text), doubtful=True) for text in texts]
    after = with_table_evidence(readings, [table.cells])
    assert [each.text for each in after if each.doubtful and len(each.text) > 1] == ["47.150"]


def test_a_last_row_that_is_no_total_is_not_doubted():
    assert "?" not in "".join(weighed([("a", "1 200", "500"), ("b", "34", "600"), ("c", "1 540", "900")]))


def test_lines_are_parted_at_a_gutter_but_not_at_a_space_or_a_lists_numbers():
    lines = [line(60, 700, 100 + 28 * row) for row in range(5)]
    parted = split_at_gutters(lines, [[(20, 35), (300 - 9 * row, 325)] for row in range(5)])
    assert [[part.box[::2] for part in parted[row]] for row in (0, 4)] == [
        [(60, 360), (385, 700)],
        [(60, 324), (385, 700)],
    ]
    assert not split_at_gutters(lines, [[(100 + 70 * row, 125 + 70 * row)] for row in range(5)])
