"""Names for the arrays that pass between the layers."""

import numpy as np
from numpy.typing import NDArray

Rgb = NDArray[np.uint8]
"""(height, width, 3): every page image."""

Grey = NDArray[np.uint8]
"""(height, width): dark ink on light paper."""

Floats = NDArray[np.float32]
