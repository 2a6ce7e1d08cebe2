"""What the page model says of each square of four by four pixels."""

STRIDE = 4
SIZE_MULTIPLE = 32
"""Of the sides of the model's input."""

KERNEL = slice(0, 16)
"""For each pixel: whether it lies on the middle of a line's letters."""
RULE = slice(16, 20)
"""For each two by two pixels."""
LETTER_HEIGHT, ASCENT, DESCENT = range(20, 23)
"""Logarithms of pixels. The last two reach from the line's middle to the farthest ink of the letters nearby."""
DIRECTION = slice(23, 25)
"""The unit vector along which the line is read."""
HANDWRITTEN, MOUL, UNDERLINED, STRUCK_OUT, BOXED = range(25, 30)
"""`BOXED` is one character to a box."""
SEAL, SIGNATURE, PICTURE, CARD = range(30, 34)
COUNT = 34

SIZES, TRAITS, REGIONS = slice(20, 23), slice(25, 30), slice(30, 34)
LINE_VALUES = slice(20, 30)
"""These mean something only on a line."""

KERNEL_THICKNESS = 0.6
KERNEL_INSET = 0.15
"""In letter heights. The kernel stops this far short of the ink's ends, which keeps close neighbours apart."""
