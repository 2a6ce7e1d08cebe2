"""Grades of a reading's legibility, which is its characters' mean confidence."""

READS_BADLY = 0.95
"""Below this a line may be handwritten, upside down or mirrored, and is tried as such."""
LEGIBLE = 0.9
FAIR = 0.6
"""Rules, ornaments and dirt seldom read as well as this."""
