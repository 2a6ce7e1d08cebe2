"""Cuts quadrilaterals out of page images."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from netra_desktop.document.geometry import Box, as_quad, size_of
from netra_desktop.document.images import Grey, Pixels, Rgb
from netra_desktop.document.sheet import homography
from netra_desktop.imaging.levels import levels_at


def resized(image: Pixels, scale: float) -> Pixels:
    size = max(1, round(image.shape[1] * scale)), max(1, round(image.shape[0] * scale))
    return resized_to(image, size)


def resized_to(image: Pixels, size: tuple[int, int]) -> Pixels:
    # Averaging is quick only by whole factors, so halve first; what is left is too little to alias.
    while image.shape[1] >= 1.6 * size[0] and image.shape[0] >= 1.6 * size[1] and min(image.shape[:2]) > 1:
        if image.shape[1] < 2 * size[0]:
            return np.asarray(cv2.resize(cv2.blur(image, (2, 2)), size), np.uint8)
        even = image[: image.shape[0] // 2 * 2, : image.shape[1] // 2 * 2]
        image = np.asarray(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.uint8)
    return np.asarray(cv2.resize(image, size), np.uint8)


def cut_out(image: Pixels, quad: ArrayLike, scale: float = 1, *, sharp: bool = False) -> Pixels:
    """What `quad` holds, upright and square."""
    corners = np.asarray(quad, float)
    width, height = (max(1, round(side * scale)) for side in size_of(as_quad(corners)))
    if scale < 0.7:
        small = resized(image, scale)
        image, corners = small, corners * np.divide(small.shape[1::-1], image.shape[1::-1])
    # Quads run along pixel edges, and OpenCV's coordinates through pixel centres.
    matrix = homography(Box(-0.5, -0.5, width - 0.5, height - 0.5).quad, as_quad(corners - 0.5))
    flags = cv2.WARP_INVERSE_MAP | (cv2.INTER_CUBIC if sharp else cv2.INTER_LINEAR)
    warped = cv2.warpPerspective(image, matrix, (width, height), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(warped, np.uint8)


def to_grey(image: Pixels) -> Grey:
    return image if image.ndim == 2 else np.asarray(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), np.uint8)


def to_rgb(image: Pixels) -> Rgb:
    return image if image.ndim == 3 else np.asarray(cv2.cvtColor(image, cv2.COLOR_GRAY2RGB), np.uint8)


def has_colour(image: Rgb) -> bool:
    bands = (cv2.split(image[top : top + 64]) for top in range(0, len(image), 64))
    return not all(np.array_equal(red, green) and np.array_equal(red, blue) for red, green, blue in bands)


def is_light_on_dark(crop: Grey) -> bool:
    """Whether the ink is the lighter. Paper is most of a line's crop, and nearly all of its rim."""
    dark, middle, light = levels_at(crop, 1, 50, 99)
    [rim] = levels_at(crop[[0, -1]], 50)
    return max(middle, rim) < dark + 0.4 * (light - dark) and light - middle > 40


def dark_on_light(crop: Grey) -> Grey:
    return 255 - crop if is_light_on_dark(crop) else crop


def line_crop(grey: Grey, quad: ArrayLike) -> Grey:
    """Small type is enlarged in the same step as it is straightened, so that it is blurred only once."""
    height = max(size_of(as_quad(np.asarray(quad)))[1], 1)
    return dark_on_light(cut_out(grey, quad, max(1, 48 / height), sharp=True))
