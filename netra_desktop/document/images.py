"""Names for the arrays that pass between the layers."""

import numpy as np
from numpy.typing import NDArray

Rgb = NDArray[np.uint8]
"""(height, width, 3)."""

Grey = NDArray[np.uint8]
"""(height, width): dark ink on light paper."""

Pixels = NDArray[np.uint8]
"""An RGB or a grey image. A page with no colour stays grey, at a third of the memory."""

Floats = NDArray[np.float32]
