"""What official papers say in their headings, and what clerks write in their blanks."""

import random
import re
from collections.abc import Callable

from netra_desktop.fields.dates import KHMER_MONTHS
from netra_desktop.fields.places import LEVELS, Place, places_within
from netra_desktop.khmer.script import CONSONANTS, khmer_digits
from netra_desktop.training.synth import records

PEN = "\x01"
"""Stands before and after what is written by hand."""

Words = Callable[[random.Random], str]

_FAMILY_NAMES = """សុខ ចាន់ ហេង លឹម កែវ អ៊ុក ម៉ៅ ស៊ន សៅ ឈឹម ជា ទេព ប៉ែន មាស យឹម រស់ លី វ៉ាន់ សេង ហ៊ុន អ៊ឹង ខៀវ គង់ ងួន ឆាយ ជួន
ញ៉ែម ឌី ណុប តាំង ថោង ទូច នួន ប៊ុន ផាន់ ពេជ្រ ភួង មុំ យ៉ង លាង វង្ស ស៊ីម ហុក ឡុង អៀង ឯម ឱក ព្រំ ស្រ៊ុន ឃុន ឃឹម ដួង ធី ប្រាក់ សួស
ហែម អ៊ុំ កុយ ចេង ឈុន ម៉ែន យន់ រឿន សឿន ហ៊ីង ឡាយ អាន គឹម ទិត ប៉ុល សំ ស៊ូ ហួត ឆេង នៅ ផល ម៉ម""".split()
_NAME_STARTS = "សុ សុ ស្រី ចាន់ ប៊ុន សំ វណ្ណ សា វិ ដា រ៉ា គឹម ច័ន្ទ ម៉ា លី សុវណ្ណ សុខ មុនី សិរី រតនៈ ធី ណា ពិ កុ សី".split()
_NAME_ENDS = """ភា ភី ភាព ធា ធី ណា នី ណារី រ៉ា រី រិទ្ធ វុធ វុទ្ធី ដា ឌី លី លក្ខណ៍ មុំ នាង ពៅ ណាង អាត បុល ចិត្រ សាល សិដ្ឋ បុប្ផា មាលា រតនា
ទេវី កញ្ញា ធារី វាសនា សម្បត្តិ ពិសី បញ្ញា ចរិយា រស្មី សុគន្ធា ថន ធឿន ហួរ ហៀង ឡេង ម៉េង យ៉ា និច ណែត ពេជ្រ វឌ្ឍនា ភ័ក្ត្រ ឧត្តម គា ឃីម""".split()
_WEEKDAYS = "អាទិត្យ ច័ន្ទ ចន្ទ អង្គារ ពុធ ព្រហស្បតិ៍ ព្រហស្បត្តិ៍ សុក្រ សៅរ៍".split()
_LUNAR_MONTHS = "មិគសិរ បុស្ស មាឃ ផល្គុន ចេត្រ ពិសាខ ជេស្ឋ អាសាឍ បឋមាសាឍ ទុតិយាសាឍ ស្រាពណ៍ ភទ្របទ អស្សុជ កត្តិក".split()
_ANIMALS = "ជូត ឆ្លូវ ខាល ថោះ រោង ម្សាញ់ មមី មមែ វក រកា ច កុរ".split()
_ERAS = "ឯក ទោ ត្រី ចត្វា បញ្ច ឆ សប្ត អដ្ឋ នព្វ សំរឹទ្ធិ".split()
_OFFICES = "ច.ល ច.ល ចល អនក្រ.បក អនក្រ.តត ប្រក ស.ជ.ណ សជណ ស.ណ សរ សហវ.ប្រក អយក.សណន ស.ស.រ លស".split()
_SHORT_VALUES = "ប្រុស ស្រី ប្រុស ស្រី ខ្មែរ ខ្មែរ ខ្មែរ កម្ពុជា ប្រទេសកម្ពុជា វៀតណាម ចិន ចាម កសិករ មេផ្ទះ លក់ដូរ គ្រូបង្រៀន ស្លាប់ គ្មាន".split()
_BLANKS = """នាមត្រកូល|នាមខ្លួន|ឈ្មោះ|ភេទ|សញ្ជាតិ|ថ្ងៃ ខែ ឆ្នាំកំណើត|ទីកន្លែងកំណើត|ជាអក្សរឡាតាំង|ឃុំ សង្កាត់|ស្រុក ខណ្ឌ|ខេត្ត ក្រុង
|ឃុំ|ស្រុក|ខេត្ត|លេខ|សៀវភៅបញ្ជាក់កំណើតលេខ|សៀវភៅកំណើតលេខ|ឆ្នាំ|មុខរបរ|អាសយដ្ឋាន|ទូរស័ព្ទ|ធ្វើនៅ|Name|Date|No""".replace("\n", "").split(
    "|"
)
_HEADINGS = """ព្រះរាជាណាចក្រកម្ពុជា|ជាតិ សាសនា ព្រះមហាក្សត្រ|នាយករដ្ឋមន្ត្រី|ឧបនាយករដ្ឋមន្ត្រី|ទេសរដ្ឋមន្ត្រី|រដ្ឋលេខាធិការ|ហត្ថលេខា
|ព្រះហស្តលេខា និងព្រះរាជលញ្ឆករ|អគ្គលេខាធិការរាជរដ្ឋាភិបាល|អគ្គលេខាធិការរងរាជរដ្ឋាភិបាល|ដើម្បីចម្លងចែក|កន្លែងទទួល :|ប្រធានរដ្ឋសភា
|ប្រធានព្រឹទ្ធសភា|ក្រសួងព្រះបរមរាជវាំង
|ទីស្តីការគណៈរដ្ឋមន្ត្រី|អគ្គលេខាធិការដ្ឋានព្រឹទ្ធសភា|ខុទ្ទកាល័យសម្តេចនាយករដ្ឋមន្ត្រី|ឯកសារ កាលប្បវត្តិ|រាជកិច្ច|ដូចមាត្រា
|គ្រប់ក្រសួង ស្ថាប័ន|សាលារាជធានី ខេត្ត|រដ្ឋមន្ត្រីក្រសួងមហាផ្ទៃ|ក្រសួងសេដ្ឋកិច្ច និងហិរញ្ញវត្ថុ|ក្រសួងអប់រំ យុវជន និងកីឡា|ក្រសួងយុត្តិធម៌|អភិបាលខេត្ត
|មន្ត្រីអត្រានុកូលដ្ឋាន|មេឃុំ|ចៅសង្កាត់|បានឃើញ និងឯកភាព|ជ.រដ្ឋមន្ត្រី|បទប្បញ្ញត្តិទូទៅ|អវសានប្បញ្ញត្តិ|ទោសប្បញ្ញត្តិ|អន្តរប្បញ្ញត្តិ|ចម្លងជូន :
|បានយកសេចក្តីក្រាបបង្គំទូលថ្វាយ|សូមឡាយព្រះហស្តលេខា|ព្រះរាជក្រម|ព្រះរាជក្រឹត្យ|អនុក្រឹត្យ|ស្តីពី|សម្រេច|សរុប""".replace("\n", "").split("|")
_DATE = "ថ្ងៃទី~<{day}>~ខែ~<{month}>~ឆ្នាំ~{year}"
# Between angles is handwritten, and a tilde is a space or none.
_FILLED = {
    "លេខ{colon}~<{number}>~{office}": 4,
    "លេខ{colon}~<{number}~{office}>": 2,
    "លេខ{colon}~<{number}>": 1,
    "លេខ{colon}~<{number}/{day}~{office}>": 0.5,
    "នស/{law}/{code}/<{serial}>": 2,
    "នស/{law}/<{code}/{serial}>": 1,
    "<{initials}.{code}.{serial}>": 2,
    "<{initials}.{day}.{day_too}.{long_serial}>": 1,
    "{made_at}" + _DATE: 6,
    "{made_at}ថ្ងៃទី~<{day}>~ខែ{month} ឆ្នាំ~{year}": 2,
    "ថ្ងៃ~<{weekday}~{moon}>~ខែ~<{lunar_month}> ឆ្នាំ{animal} {era}ស័ក ព.ស.~{buddhist_year}": 2,
    "ថ្ងៃ~<{weekday}~{moon}>~ខែ{lunar_month} ឆ្នាំ{animal} {era}ស័ក ព.ស.~{buddhist_year}": 1,
    "{blank}{colon} <{value}>": 6,
}


def name(rng: random.Random, word: Words) -> str:
    family = rng.choice(_FAMILY_NAMES) if rng.random() < 0.8 else word(rng)
    given = (rng.choice(_NAME_STARTS) if rng.random() < 0.7 else "") + rng.choice(_NAME_ENDS)
    given = given if rng.random() < 0.75 else word(rng)
    return rng.choices((family, given, f"{family} {given}", f"{family}.{given}", f"{family}-{given}"), (3, 3, 9, 1, 1))[
        0
    ]


def heading(rng: random.Random) -> str:
    return rng.choice(_HEADINGS)


def _address(rng: random.Random) -> list[str]:
    """From the village up."""
    parts: list[str] = []
    place: Place | None = None
    prefixed = rng.random() < 0.8
    for level in LEVELS:
        if within := places_within(place):
            place = rng.choice(within)
            prefix = rng.choice((level.split("|")[0], *level.split("|"))) + rng.choice(("", "", " "))
            parts.append((prefix if prefixed else "") + re.sub(f"^(?:{level})", "", place.name_kh))
    return [*reversed(parts), "ប្រទេសកម្ពុជា"]


def _day(rng: random.Random) -> str:
    return khmer_digits(f"{rng.randint(1, 31):0{rng.choice((1, 2, 2, 2))}}")


def _month(rng: random.Random) -> str:
    return rng.choice((*KHMER_MONTHS, *KHMER_MONTHS, "មិនា", "ធ្នូរ", "គុម្ភៈ", khmer_digits(f"{rng.randint(1, 12):02}")))


def _year(rng: random.Random) -> str:
    # Some are impossible, so that a reader does not take the century for granted.
    return khmer_digits(str(rng.randint(1930, 2045)) if rng.random() < 0.93 else records.digits(rng, 4))


def _number(rng: random.Random) -> str:
    number = records.digits(rng, rng.choice((1, 2, 2, 3, 3, 3, 4, 4)))
    return khmer_digits(number) if rng.random() < 0.87 else number


def _spaced(rng: random.Random, text: str) -> str:
    return re.sub("~", lambda _: rng.choice(("", " ")), text)


def value(rng: random.Random, word: Words) -> str:
    """What a cell of a register holds."""
    kind = rng.random()
    if kind < 0.25:
        return name(rng, word)
    if kind < 0.53:
        start = rng.choice((0, 0, 1, 2, 2, 3))
        return " ".join(_address(rng)[start : start + rng.randint(1, 3)]) or word(rng)
    if kind < 0.75:
        day, month, year = _day(rng), _month(rng), _year(rng)
        forms = (f"ថ្ងៃ~{rng.choice(_WEEKDAYS)} ទី~{day} ខែ~{month} ឆ្នាំ~{year}", f"ថ្ងៃទី~{day} ខែ~{month} ឆ្នាំ~{year}")
        return _spaced(
            rng, rng.choice((*forms, *forms, f"{day} {month} {year}", f"ឆ្នាំ~{year}", month, records.date(rng)))
        )
    if kind < 0.85:
        return rng.choice((_number(rng), _number(rng), _year(rng), f"{_day(rng)}/{_year(rng)}"))
    if kind < 0.93:
        return rng.choice(_SHORT_VALUES)
    return " ".join(records.latin_name(rng).split()[: rng.randint(1, 2)])


def filled_line(rng: random.Random, word: Words) -> str:
    """A printed line with its blanks filled in between PEN marks."""

    def initials() -> str:
        return "".join(rng.choices(CONSONANTS, k=rng.randint(1, 3)))

    def digits(count: int) -> str:
        return khmer_digits("".join(rng.choices("00123456789", k=count)))

    def made_at() -> str:
        places = ("រាជធានីភ្នំពេញ", "ធ្វើនៅរាជធានីភ្នំពេញ", "ភ្នំពេញ", "ធ្វើនៅព្រះបរមរាជវាំង~រាជធានីភ្នំពេញ", "ធ្វើនៅព្រះបរមរាជវាំង")
        own = f"ធ្វើនៅ~<{_address(rng)[1]}>"
        return rng.choice(("", "", "ចុះ", *(place + rng.choice(("~", ",~")) for place in (*places, own))))

    makers: dict[str, Callable[[], str]] = {
        "colon": lambda: rng.choice(("", "", ":", " :", " :", "ៈ", "៖")),
        "number": lambda: _number(rng),
        "office": lambda: rng.choice((rng.choice(_OFFICES), rng.choice(_OFFICES), f"{initials()}.{initials()}")),
        "law": lambda: rng.choice(("រកម", "រកត")),
        "initials": lambda: rng.choice(("ពរល", "ពរល", "ព.រ.ល", initials())),
        "code": lambda: digits(4),
        "serial": lambda: digits(rng.choice((2, 3, 3, 3, 4))),
        "long_serial": lambda: digits(rng.randint(4, 5)),
        "made_at": made_at,
        "day": lambda: _day(rng),
        "day_too": lambda: _day(rng),
        "month": lambda: _month(rng),
        "year": lambda: rng.choice(("{}{}", "{}{}", "{}<{}>", "<{}{}>")).format((year := _year(rng))[:3], year[3:]),
        "weekday": lambda: rng.choice(_WEEKDAYS),
        "moon": lambda: khmer_digits(str(rng.randint(1, 15))) + "~" + rng.choice(("កើត", "រោច")),
        "lunar_month": lambda: rng.choice(_LUNAR_MONTHS),
        "animal": lambda: rng.choice(_ANIMALS),
        "era": lambda: rng.choice(_ERAS),
        "buddhist_year": lambda: khmer_digits(str(rng.randint(2530, 2599))),
        "blank": lambda: rng.choice(_BLANKS) if rng.random() < 0.7 else word(rng),
        "value": lambda: value(rng, word),
    }
    [form] = rng.choices(list(_FILLED), list(_FILLED.values()))
    return re.sub("[<>]", PEN, _spaced(rng, re.sub(r"{(\w+)}", lambda found: makers[found[1]](), form)))
