"""What stands round the body of a page: its running head and its number."""

import re
from collections.abc import Sequence

from netra_desktop.document.geometry import Box
from netra_desktop.document.sheet import Matrix
from netra_desktop.layout.items import Item, letter_height, rows_of

HEAD_SHARE, FOOT_SHARE = 0.2, 0.8
"""Where the head ends and the foot begins, as shares of the sheet's height."""
_PAGE_NUMBER = re.compile(r"[-–(\[ ]*(ទំព័រ(ទី)?|[Pp]age)? ?\d{1,4}( ?(/|of|នៃ) ?\d{1,4})?[-–)\] ]*")
_GAZETTE_WORDS = re.compile("ឆ្នាំទី|រាជកិច្ច|ទំព័រ")


def running_head(items: Sequence[Item], level_rules: Matrix, sheet: Box) -> list[Item]:
    """The top row, if a rule sets it off from the page or it is the gazette's."""
    rows = rows_of(items)
    if len(rows) < 2 or rows[0][0].box.top > HEAD_SHARE * sheet.height:
        return []
    head, size = rows[0], letter_height(rows[0])
    # A skewed or pasted-in head falls into two rows.
    if rows[1][0].box.top - head[0].box.bottom < 0.6 * size and len(rows) > 2:
        head = sorted([*head, *rows[1]], key=lambda item: item.box.left)
    box, body = Box.union(item.box for item in head), Box.union(item.box for item in items)
    underlined = any(
        abs(end[0] - start[0]) > 0.7 * body.width and 0 < (start[1] + end[1]) / 2 - box.centre[1] < 3.5 * size
        for start, end in level_rules
    )
    is_gazettes = len(set(_GAZETTE_WORDS.findall(" ".join(item.text for item in head)))) >= 2
    return head if underlined or is_gazettes else []


def page_numbers(items: Sequence[Item], sheet: Box) -> list[Item]:
    rows = rows_of(items)
    ends = [row for row in rows[:1] if row[0].box.bottom < HEAD_SHARE / 2 * sheet.height]
    ends += [row for row in rows[1:][-2:] if row[0].box.top > FOOT_SHARE * sheet.height]
    return [row[0] for row in ends if len(row) == 1 and _PAGE_NUMBER.fullmatch(row[0].text)]
