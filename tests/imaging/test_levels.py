import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from netra_desktop.imaging.levels import levels_at


@given(st.integers(1, 40), st.integers(1, 40), st.sampled_from([1, 25, 50, 75, 100]))
def test_counting_finds_the_level_that_sorting_does(height, width, percent):
    image = np.random.default_rng(height * width).integers(0, 256, (height, 2 * width), np.uint8)[:, ::2]
    assert levels_at(image, percent) == [np.percentile(image, percent, method="inverted_cdf")]
