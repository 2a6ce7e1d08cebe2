"""Finds where a law or an official letter begins, and the five things that it is filed by."""

import re
from collections.abc import Sequence
from functools import reduce
from itertools import takewhile
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from netra_desktop.document.model import DOUBTFUL_PERCENT, Objection, Page
from netra_desktop.document.spacing import join_texts, seam
from netra_desktop.fields.decoding import decode
from netra_desktop.fields.kinds import FieldRule, ValueType
from netra_desktop.fields.labels import PlacedLine, Segment
from netra_desktop.fields.values import Value
from netra_desktop.fields.written import Piece, Written
from netra_desktop.khmer.script import latin_digits
from netra_desktop.khmer.search import fold_word

ROYAL = {"ព្រះរាជក្រម": "រកម", "ព្រះរាជក្រឹត្យ": "រកត"}
SUB_DECREE, LETTER, KING = "អនុក្រឹត្យ", "លិខិត", "ព្រះមហាក្សត្រ"
INSTRUMENTS = (
    *ROYAL,
    SUB_DECREE,
    *"ប្រកាស ប្រកាសអន្តរក្រសួង ប្រកាសរួម សារាចរ សារាចរណែនាំ ដីកា លិខិតបង្គាប់ការ លិខិតបញ្ជាបេសកកម្ម".split(),
    *"សេចក្តីជូនដំណឹង សេចក្តីណែនាំ សេចក្តីសម្រេច សេចក្តីប្រកាសព័ត៌មាន".split(),
)
HEAD_LINES = 6
"""How far from its title the rest of an instrument's head may stand."""
MOST_SUBJECT_LINES = 5
_ABOUT = re.compile("ស្[តដ]ី ?(?:អំ)?ពី")
_PROMULGATE = re.compile("ប្រកាស ?(?:ឱ្យ|ឲ្យ|អោយ) ?ប្រើ.{0,2}")
_SUBJECT_END = re.compile("ដែល ?(?:រដ្ឋសភា|បានអនុម័ត)|ដូចមាន|។")
_PURPOSE = re.compile("^កម្មវត្ថុ[ :៖ៈ]*")
# It begins with the initials of whoever signed, who may be acting for the king.
_ROYAL_NUMBER = re.compile(r"(?:នស ?[/.] ?\S{2,5}|[ក-ឳ]{2} ?[/.] ?រក\S) ?[/.].*|[០-៩]+ ?/?ន\.?ស[./ ]*[០-៩]{2}")
_ROYAL_SHAPE = re.compile(r"[ក-អ]{2}[/.]រក.[/.](?:0[1-9]|1[0-2])[0-9]{2}[/.][0-9]{2,4}|[0-9].*")
_NUMBER = re.compile("លេខ[ :៖ៈ.]*(?!.*(?:ចុះ ?ថ្ងៃ|ច ?\\.? ?ល$))(.*?)(?:ថ្ងៃ.*)?$")
_ISSUER = re.compile("^(?:រាជរដ្ឋាភិបាល|ក្រសួង|ទីស្[តដ]ីការ|រដ្ឋបាល|រដ្ឋសភា|ព្រឹទ្ធសភា|អាជ្ញាធរ|អគ្គ|មន្ទីរ|សាលា|គណៈ|ធនាគារ|រដ្ឋលេខា)")
_AFTER_SUBJECT = re.compile("^(?:[-–•]|យើង|យោង|តបតាម|រាជរដ្ឋាភិបាល(?:កម្ពុជា)?$|(?:ឧប)?នាយករដ្ឋ|(?:ទេស)?រដ្ឋមន្)")
_DATELINE = re.compile("^(?:ធ្វើ ?នៅ|.{0,3}ធានី|.{0,8}ភ្នំពេញ|[^ ]{3,25}, ?ថ្ងៃ).*[០-៩] ?[០-៩].{0,6}$")
_RUNNING_HEAD = re.compile("រាជកិច្ច|^.{0,3}ឆ្នាំ ?ទី|^ទំព័រ")


class Head(NamedTuple):
    """An instrument's first lines, by their places among those of its page."""

    instrument: str
    start: int
    title: int


def body_of(page: Page) -> list[PlacedLine]:
    """Its lines but for a gazette's running head, whose number and date are the gazette's own."""
    lines = [PlacedLine(line, page.sheet.box(line.quad)) for line in page.lines]
    heads = [each.box for each in lines[:8] if _RUNNING_HEAD.search(each.line.text) and len(each.line.text) < 70]
    return [each for each in lines if not any(map(each.box.is_level_with, heads))]


def is_in_gazette(page: Page) -> bool:
    return any(re.search("^រាជកិច្ច|រាជកិច្ច ទំព័រ", line.text) for line in page.lines[:8])


def _whole(line: PlacedLine) -> Segment:
    return Segment(line, 0, len(line.line.text))


def is_motto(line: PlacedLine) -> bool:
    return Levenshtein.distance(line.folded[0], fold_word("ព្រះរាជាណាចក្រកម្ពុជា"), score_cutoff=3) <= 3


def _named(lines: Sequence[PlacedLine], at: int) -> str | None:
    """The instrument of which this line is the title. The body of a law names many others."""
    text, following = lines[at].line.text, [each.line.text for each in lines[at + 1 : at + HEAD_LINES]]
    name = re.split("លេខ| នស| [ក-ឳ]{2} ?/|ស្[តដ]ី", text)[0]
    nearest = process.extractOne(name, INSTRUMENTS, scorer=Levenshtein.distance, processor=fold_word, score_cutoff=1)
    if nearest is None or "។" in text or "ចុះថ្ងៃ" in text or (nearest[1] and len(name) < 9):
        return None
    near = lines[max(at - HEAD_LINES, 0) : at + HEAD_LINES]
    if nearest[0] in ROYAL:
        has_number = any(_ROYAL_NUMBER.search(each.line.text) and len(each.line.text) < 45 for each in near)
        is_headed = "យើង" in following or (has_number and len(text) < 45 and "ស្តី" not in text)
    else:
        has_subject = any(_ABOUT.match(each) for each in following[:1])
        # A gazette leaves out the letterhead, and gives the number after the title.
        is_numbered = has_subject and text[len(name) :].startswith("លេខ") and len(text) - len(name) < 25
        is_headed = is_numbered or (len(name) > len(text) - 8 and (has_subject or any(map(is_motto, near))))
    return nearest[0] if is_headed else None


def find_heads(lines: Sequence[PlacedLine]) -> list[Head]:
    heads: list[Head] = []
    mottos = [at for at, line in enumerate(lines) if is_motto(line)]
    for at in range(len(lines)):
        if (not heads or at > heads[-1].title + HEAD_LINES) and (instrument := _named(lines, at)):
            start = next((each for each in mottos if 0 < at - each <= 2 * HEAD_LINES), max(at - 1, 0))
            heads.append(Head(instrument, max(start - 1, 0) if start in mottos else start, at))
    return heads or (_plain_letter(lines) if mottos else [])


def _plain_letter(lines: Sequence[PlacedLine]) -> list[Head]:
    """A letter with no title that we know has a number, and either a purpose or the office that sent it."""
    texts = [each.line.text for each in lines[:20]]
    number = next((at for at, text in enumerate(texts) if _NUMBER.match(text)), len(texts))
    purpose = next((at for at, text in enumerate(texts) if at > number and _PURPOSE.match(text)), None)
    has_letterhead = number < min(HEAD_LINES + 2, len(texts)) and _ISSUER.match(texts[max(number - 1, 0)])
    return [Head(LETTER, 0, purpose or number)] if purpose or has_letterhead else []


def _joined(segments: Sequence[Segment]) -> Value | None:
    own = tuple(each for each in (each.trimmed() for each in segments) if each.text)
    text = reduce(lambda before, each: join_texts(before, each.text, seam(before, each.text)), own, "")
    return Value(text.rstrip(" ។"), own) if own else None


def _royal_reference(lines: Sequence[PlacedLine], instrument: str) -> Value | None:
    for line in lines:
        match = _ROYAL_NUMBER.search(line.line.text)
        if match and not line.line.text[: match.start()].removeprefix(instrument).strip(" លេខ:"):
            segment = Segment(line, *match.span())
            text = re.sub("[oO]", "0", latin_digits(segment.text).replace(" ", ""))
            # The letters only repeat the title.
            text = re.sub(r"^([ក-ឳ]{2}[/.])[^/.]+", rf"\g<1>{ROYAL[instrument]}", text)
            return Value(text, (segment,), bool(_ROYAL_SHAPE.fullmatch(text)))
    return None


def _reference(lines: Sequence[PlacedLine], instrument: str) -> Value | None:
    for line in lines:
        text = line.line.text
        match = _NUMBER.match(text, len(text) - len(text.removeprefix(instrument).lstrip()))
        if match and match[1].strip():
            segment = Segment(line, *match.span(1))
            text = latin_digits(segment.text)
            parts = re.fullmatch(r"([0-9][0-9 .]*)(\D*)", text)
            if parts is None:
                return Value(text, (segment,), exact=bool(re.fullmatch(r"[0-9]+(?:/[0-9]+)? ?\D*", text)))
            letters = re.sub(" ?[. ] ?", ".", parts[2].strip(" ."))
            if instrument == SUB_DECREE and Levenshtein.distance(letters, "អនក្រ.បក") <= 4 and letters != "អនក្រ.តត":
                letters = "អនក្រ.បក" if Levenshtein.distance(letters[-2:], "បក") < 2 or "ប" in letters else letters
            return Value(f"{re.sub('[ .]', '', parts[1])} {letters}".strip(), (segment,))
    return None


def _subject(lines: Sequence[PlacedLine], instrument: str) -> Value | None:
    """`lines` start with the title."""
    is_law = instrument == "ព្រះរាជក្រម"
    # A law's recitals name other laws, and its own subject follows the words that promulgate it.
    first = next((at + 1 for at, each in enumerate(lines) if _PROMULGATE.fullmatch(each.line.text)), len(lines))
    first = first if is_law else 0
    for at in range(first, min(first + 3, len(lines))):
        if match := (_PURPOSE if instrument == LETTER else _ABOUT).search(lines[at].line.text):
            start = Segment(lines[at], match.end(), len(lines[at].line.text))
            more = takewhile(lambda each: not _AFTER_SUBJECT.match(each.line.text), lines[at + 1 :])
            segments = [start]
            for line in list(more)[:MOST_SUBJECT_LINES]:
                is_restyled = (
                    not is_law and segments[-1].text and line.line.style.moul != segments[-1].source.line.style.moul
                )
                if _SUBJECT_END.search(segments[-1].text) or is_restyled:
                    break
                segments.append(_whole(line))
            last = segments.pop()
            return _joined([*segments, last.part(0, len(_SUBJECT_END.split(last.text)[0]))])
    return None


def is_dateline(line: PlacedLine) -> bool:
    text = line.line.text
    return len(text) < 90 and bool(_DATELINE.match(text)) and not re.search(r"ចុះ ?ថ្ងៃ|ព\.ស", text) and "ឆ" in text


def _date(line: PlacedLine, reference: Value | None) -> Value | None:
    text = line.line.text
    value = decode((Segment(line, max(text.find("ថ្ងៃ"), 0), len(text)),), FieldRule(ValueType.DATE))
    # A royal number holds the month and year of its signing.
    coded = reference and re.search("[/.](0[1-9]|1[0-2])([0-9]{2})[/.]", reference.text)
    parts = value and re.fullmatch(r"([0-9?]{4})-([0-9?]{2})-([0-9?]{2})", value.text)
    if not (value and coded and parts) or (parts[2], parts[1][2:]) == coded.groups():
        return value
    other = f"{'19' if coded[2] > '90' else '20'}{coded[2]}-{coded[1]}-{parts[3]}"
    written = Written.of(value.segments)
    year_at = written.folded.rfind(parts[1])
    changes = written.changes(Piece(year_at, year_at + 4, other[:4])) if year_at >= 0 else []
    year_allows = all(each < DOUBTFUL_PERCENT for each in changes)
    month_allows = parts[2] in ("??", coded[1]) or any(
        each.other == value.segments[0].text for each in value.objections
    )
    if year_allows and month_allows:
        return value._replace(text=other, objections=(Objection("It was read as {other}.", value.segments[0].text),))
    return value._replace(objections=(Objection("The reference number makes it {other}.", other),))


def values_of(head: Head, lines: Sequence[PlacedLine], dateline: PlacedLine | None) -> dict[str, Value]:
    """`lines` are those of the head's page, and then of the next."""
    title = _whole(lines[head.title])
    name = (title.part(0, min(len(head.instrument), title.end)),)
    issuer: Value | None = Value(KING, name)
    if head.instrument in ROYAL:
        reference = _royal_reference(lines[head.start :], head.instrument)
    else:
        reference = _reference(lines[head.start : head.title + 3], head.instrument)
        # In a gazette the issuer follows the subject, and what stands above the title closes another instrument.
        is_bare = not any(map(is_motto, lines[head.start : head.title])) and "លេខ" in title.text
        near = lines[head.title : head.title + HEAD_LINES] if is_bare else lines[head.start : head.title]
        issuer = _joined([_whole(each) for each in near if _ISSUER.match(each.line.text)][:1])
    found = {
        "instrument": Value(head.instrument, name),
        "number": reference,
        "issue_date": _date(dateline, reference) if dateline else None,
        "subject": _subject(lines[head.title :], head.instrument),
        "issuer": issuer,
    }
    return {key: value for key, value in found.items() if value}
