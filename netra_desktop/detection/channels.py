"""What the page model says of each square of four by four pixels."""

STRIDE = 4
SIZE_MULTIPLE = 32
"""What the sides of the model's input must be multiples of."""

KERNEL = slice(0, 16)
"""For each pixel: whether it lies on the middle of a line's letters."""
RULE = slice(16, 20)
"""Whether a rule passes, for each two by two pixels."""
LETTER_HEIGHT, ASCENT, DESCENT = range(20, 23)
"""Logarithms of pixels. The last two reach from the line's middle to the farthest ink of the letters nearby."""
DIRECTION = slice(23, 25)
"""The unit vector along which the line is read."""
HANDWRITTEN, MOUL, UNDERLINED, STRUCK_OUT, BOXED = range(25, 30)
"""`BOXED` is one character to a box."""
SEAL, SIGNATURE, PICTURE, CARD = range(30, 34)

SIZES, TRAITS, REGIONS = slice(20, 23), slice(25, 30), slice(30, 34)
LINE_VALUES = slice(20, 30)
"""The channels that mean something only on a line."""

KERNEL_THICKNESS = 0.6
KERNEL_INSET = 0.15
"""How many letter heights short of the ink's ends the kernel stops, which keeps close neighbours apart."""
