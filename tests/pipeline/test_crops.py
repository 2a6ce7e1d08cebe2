import cv2
import numpy as np

from netra_desktop.document.geometry import Box
from netra_desktop.document.sheet import Sheet
from netra_desktop.pipeline.crops import crop_line
from tests.layout.boxes import line


def crop_of_figures(draw):
    page = np.full((200, 400), 255, np.uint8)
    cv2.putText(page, "1678", (100, 110), cv2.FONT_HERSHEY_SIMPLEX, 1, 0, 2)
    left, _, width, _ = cv2.boundingRect(255 - page)
    draw(page, left + width)
    sheet = Sheet(Box(0, 0, 400, 200).quad)
    return crop_line(page, sheet, line(left, left + width, 100, 20), np.zeros((0, 2, 2)), [])


def test_a_cells_corner_beside_a_figure_is_not_ink_that_its_box_cuts():
    def corner(page, right):
        cv2.polylines(page, [np.array([(20, 74), (right + 20, 74), (right + 20, 190)])], False, 0, 2)

    assert not crop_of_figures(corner).cuts_ink


def test_a_box_that_ends_in_ink_says_so():
    assert crop_of_figures(lambda page, right: cv2.rectangle(page, (right - 3, 90), (right + 80, 110), 0, -1)).cuts_ink
