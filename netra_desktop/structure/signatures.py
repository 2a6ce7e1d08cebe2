"""The blocks that close a law or a letter: its place and date, and who signed it."""

import re
from collections.abc import Sequence

from netra_desktop.document.geometry import Box
from netra_desktop.structure.paragraphs import Paragraph
from netra_desktop.structure.rows import FilledTable

_CLOSING = re.compile(
    r"(ធ្វើ ?នៅ|.{0,3}ធានី|.{0,8}ភ្នំពេញ|[^ ]{3,25}, ?ថ្ងៃ|ថ្ងៃ.*ព\. ?ស).*\d|(ព្រះ)?ហ(ត្ថ|ស្ត)លេខា|ក្នុងព្រះបរមនាម|Done (at|in) "
)
_PASSED = re.compile(r"(ច្បាប់|រដ្ឋធម្មនុញ្ញ)នេះ ?ត្រូវ ?បាន ?(រដ្ឋ)?សភា")


def mark_signatures(blocks: Sequence[Paragraph | FilledTable], column: Box) -> None:
    """From a closing dateline or the word for a signature, to the next heading or running text."""
    is_signing = has_text = False
    for block in blocks:
        if isinstance(block, FilledTable) or block.heading:
            is_signing, has_text = False, True
            continue
        first = block.rows[0]
        is_placed = block.column is not column or block.is_centred or first.box.left > column.left + column.width / 5
        is_running = len(block.rows) > 1 and block.box.width > 0.8 * column.width
        # A letterhead has a dateline too, before any text.
        opens = is_placed and _CLOSING.match(first.text) and (has_text or "ថ្ងៃ" not in first.text or block is blocks[0])
        is_signing = bool(_PASSED.match(first.text) or (not is_running and (is_signing or opens)))
        block.is_signature = is_signing
        has_text |= is_running or (not is_placed and first.ends_sentence)
