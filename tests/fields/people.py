"""Invented people, and the lines of their papers."""

from typing import NamedTuple

from netra_desktop.fields.mrz import check_digit


class Person(NamedTuple):
    number: str
    name: str
    latin: str
    born: str
    issued: str
    address: str


PEOPLE = DARA, BOPHA, *_ = (
    Person("110203040", "សុខ ដារា", "SOK DARA", "1990-01-05", "2010-03-04", "ខេត្តសៀមរាប"),
    Person("520304051", "ចាន់ បុប្ផា", "CHAN BOPHA", "1985-11-20", "2005-06-07", "ខេត្តកំពត"),
    Person("730405062", "លឹម មាលា", "LIM MEALEA", "1977-07-09", "1999-08-30", "ខេត្តតាកែវ"),
)


def printed(iso):
    return ".".join(reversed(iso.split("-")))


def td1(number="010203040", born="900105", expires="300101", name="CHAN SOPHEA"):
    top = f"IDKHM{number}{check_digit(number)}".ljust(30, "<")
    middle = f"{born}{check_digit(born)}F{expires}{check_digit(expires)}KHM".ljust(29, "<")
    whole = check_digit(top[5:] + middle[:7] + middle[8:15] + middle[18:])
    return [top, middle + whole, name.replace(" ", "<<").ljust(30, "<")]


def diploma(person):
    return [
        "សញ្ញាបត្រ",
        f"លេខ {person.number}",
        f"ឈ្មោះ {person.name}",
        f"អក្សរឡាតាំង {person.latin}",
        f"ថ្ងៃកំណើត {printed(person.born)} ភេទ ស្រី",
        f"ទីកន្លែងកំណើត {person.address}",
        printed(person.issued),
    ]


def front(person):
    return [
        "អត្តសញ្ញាណប័ណ្ណ",
        person.number,
        f"គោត្តនាមនិងនាម: {person.name}",
        person.latin,
        f"ថ្ងៃខែឆ្នាំកំណើត៖ {printed(person.born)} ភេទៈ ស្រី",
    ]


def plain_back(person):
    return [f"អាសយដ្ឋាន: {person.address}", "ភិនភាគ: ប្រជ្រុយ"]


def back(person):
    return [*plain_back(person), *td1(person.number, person.born[2:].replace("-", ""), name=person.latin)]
