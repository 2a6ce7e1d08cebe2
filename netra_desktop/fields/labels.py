"""A paper's lines as labels and the segments of text between them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from netra_desktop.document.geometry import Box
from netra_desktop.document.model import Line
from netra_desktop.document.spacing import cluster_spans
from netra_desktop.khmer.search import fold_by_cluster, fold_for_search, fold_word

SEPARATORS = " :៖./,-()"
LETTERS_PER_TYPO = 6
_TRANSLATION = re.compile(r" ?/ ?[A-Z]?[a-z]+(?: [a-z]+)*")


@dataclass(frozen=True, eq=False)
class PlacedLine:
    """A line with its box on the upright side."""

    line: Line
    box: Box

    @cached_property
    def folded(self) -> tuple[str, list[tuple[int, int]]]:
        return fold_by_cluster(self.line.text)

    @cached_property
    def edges(self) -> list[float]:
        """The x at which each code point's cluster starts, and the line's end."""
        starts = [span.left for span in cluster_spans(self.line) for _ in span.text]
        return [self.box.left + share * self.box.width for share in (*starts, 1)]


@dataclass(frozen=True)
class Segment:
    """A run of one line's text: a label, or what stands between labels."""

    source: PlacedLine
    start: int
    end: int
    labels: frozenset[str] = frozenset()
    """What it says, if it is a label: several, where it is given in two languages."""

    @property
    def text(self) -> str:
        return self.source.line.text[self.start : self.end]

    @property
    def box(self) -> Box:
        return self.source.box._replace(left=self.source.edges[self.start], right=self.source.edges[self.end])

    def part(self, start: int, end: int) -> "Segment":
        return Segment(self.source, self.start + start, self.start + end)

    @property
    def confidences(self) -> bytes:
        """Each code point's confidence, in percent. What a person has typed or checked is certain."""
        line, length = self.source.line, self.end - self.start
        if line.check or line.person_text is not None:
            return bytes([100] * length)
        return line.reading.confidences[self.start : self.end] or bytes([0 if line.doubtful else 100] * length)

    def trimmed(self) -> "Segment":
        # After a label ៈ is a colon; at the end of a word it is a letter.
        start = len(self.text) - len(self.text.lstrip(SEPARATORS + "ៈ"))
        return self.part(start, max(start, len(self.text.rstrip(" :៖./,-("))))


def find_label(source: PlacedLine, label: str) -> list[tuple[int, int, int]]:
    """The start, end and number of typos of each place where `label` begins a word."""
    (folded, bounds), wanted, text = source.folded, fold_word(label), source.line.text
    allowed, found, offset = len(wanted) // LETTERS_PER_TYPO, [], 0
    while wanted and len(folded) - offset >= max(len(wanted) - allowed, 1):
        rest = folded[offset:]
        near = fuzz.partial_ratio_alignment(wanted, rest, score_cutoff=70)
        if near is None:
            break
        first = rest.find(wanted) if wanted in rest else near.dest_start
        starts = [at for at in range(max(first - allowed, 0), first + allowed + 1) if at < len(rest)]
        typos, _, start, end = min(
            (
                Levenshtein.distance(wanted, rest[at : at + len(wanted) + extra]),
                abs(extra),
                at,
                min(at + len(wanted) + extra, len(rest)),
            )
            for at in starts
            for extra in range(-allowed, allowed + 1)
        )
        left, right = bounds[offset + start][0], bounds[offset + end - 1][1]
        begins_word = not text[left - 1 : left].strip(SEPARATORS + "ៈ") or text[left - 1].isdigit() or len(wanted) >= 8
        ends_word = not (label.isascii() and text[right : right + 1].isalpha() and text[right].isascii())
        whole = allowed or fold_for_search(text[left:right]).rstrip(":") == wanted
        if typos <= allowed and begins_word and ends_word and whole:
            found.append((left, right, typos))
        offset += end
    return found


def _with_translation(label: Segment, others: Sequence[Segment]) -> Segment:
    """English after a slash is part of the label, even if it is misread or the kind does not list it."""
    limit = min((each.start for each in others if each.start >= label.end), default=len(label.source.line.text))
    english = _TRANSLATION.match(label.source.line.text, label.end, limit)
    return replace(label, end=english.end()) if english else label


def segments_of(source: PlacedLine, labels: Iterable[str]) -> list[Segment]:
    hits = sorted(
        (2 * typos - len(fold_word(label)), start, end, label)
        for label in labels
        for start, end, typos in find_label(source, label)
    )
    kept: list[Segment] = []
    for _, start, end, label in hits:
        if all(end <= other.start or start >= other.end for other in kept):
            kept.append(Segment(source, start, end, frozenset({label})))
    kept = [_with_translation(each, kept) for each in kept]
    segments: list[Segment] = []
    reached = 0
    for label_hit in [*sorted(kept, key=lambda each: each.start), None]:
        between = Segment(source, reached, label_hit.start if label_hit else len(source.line.text))
        # In "Khmer label / English label", the Khmer may be worded in a way that the kind does not list.
        if between.trimmed().text and not (
            label_hit and label_hit.text.isascii() and between.text.rstrip().endswith("/")
        ):
            segments.append(between.trimmed())
        if label_hit is None:
            break
        last = segments[-1] if segments else None
        if last and last.labels and last.text.isascii() != label_hit.text.isascii() and label_hit.text.isascii():
            segments[-1] = replace(last, end=label_hit.end, labels=last.labels | label_hit.labels)
        else:
            segments.append(
                label_hit if last or not between.text.rstrip().endswith("/") else replace(label_hit, start=0)
            )
        reached = label_hit.end
    return segments
