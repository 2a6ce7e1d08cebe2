"""Checks each value against the rest of the document, the calendar and the gazetteer. It changes no value."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date, timedelta

from rapidfuzz.distance import Levenshtein

from netra_desktop.document.model import Field, Objection
from netra_desktop.fields.dates import find_dates, in_calendar
from netra_desktop.fields.kinds import Kind, ValueType
from netra_desktop.fields.mrz import Zone, ZoneValue
from netra_desktop.fields.names import may_be_same_name
from netra_desktop.fields.places import official_spelling
from netra_desktop.fields.values import SEXES, TICKS, plain_amount
from netra_desktop.khmer.script import latin_digits

MRZ, OTHER_YEARS = "mrz", "other_years"
SHORTEST_CUT_NAME = 28
OLDEST = date(1900, 1, 1)
LONGEST_VALIDITY = timedelta(days=366 * 20)
PARENTS_BIRTHS, PARENTS_AGES = ("father_birth_date", "mother_birth_date"), range(12, 90)
BOOK_YEARS = ("book_year", "book_number", "issue_date")


def value_from_zone(key: str, found: ZoneValue) -> str:
    if not key.endswith("_date") or not re.fullmatch("[0-9]{6}", found.text):
        return found.text
    last_year = date.today().year + (0 if key == "birth_date" else 30)
    year = last_year - (last_year - int(found.text[:2])) % 100
    return f"{year}-{found.text[2:4]}-{found.text[4:]}"


def agrees(key: str, value: str, found: ZoneValue) -> bool:
    if key.endswith("_date"):
        return value[2:].replace("-", "") == found.text
    printed, coded = (re.sub("[^A-Z0-9]", "", each.upper()) for each in (value, found.text))
    # A long name is cut off to fit.
    return printed == coded or (
        key == "name_latin" and len(found.text) >= SHORTEST_CUT_NAME and printed.startswith(coded)
    )


def _against_zone(key: str, value: str, zone: Zone) -> Iterator[Objection]:
    found = zone.values[key]
    if not agrees(key, value, found):
        yield Objection("The machine-readable zone has {other}.", value_from_zone(key, found))
    if found.is_valid is False:
        yield Objection("Its check digit in the machine-readable zone fails.")
    elif (
        key == "number"
        and zone.is_composite_valid is False
        and all(each.is_valid is not False for each in zone.values.values())
    ):
        yield Objection("The last check digit of the machine-readable zone fails.")


def _against_calendar(key: str, value: str, fields: Mapping[str, Field]) -> Iterator[Objection]:
    day = in_calendar(value)
    if day is None:
        return
    if day < OLDEST or (key in ("birth_date", "issue_date") and day > date.today()):
        yield Objection("The date is too far back, or has not come yet.")
    order = ("birth_date", "issue_date", "expiry_date")
    for other in (each for each in order if key in order and each != key and each in fields):
        if (then := in_calendar(fields[other].value or "")) is None:
            continue
        gap = (day - then) * (1 if order.index(key) > order.index(other) else -1)
        if gap < timedelta() or ("birth_date" not in (key, other) and gap > LONGEST_VALIDITY):
            yield Objection("It does not fit the document's other dates.")
            return


def _against_child(key: str, value: str, fields: Mapping[str, Field]) -> Iterator[Objection]:
    child = fields["birth_date"].value if "birth_date" in fields else None
    has_years = key in PARENTS_BIRTHS and value[:4].isdecimal()
    if has_years and child and in_calendar(child) and int(child[:4]) - int(value[:4]) not in PARENTS_AGES:
        yield Objection("It does not fit the document's other dates.")


def _years(fields: Mapping[str, Field]) -> dict[str, str]:
    """The year in which a certificate was registered, from each field that gives it."""
    found = {key: re.search("(?:19|20)[0-9]{2}", fields[key].value or "") for key in BOOK_YEARS if key in fields}
    return {key: year[0] for key, year in found.items() if year}


def _against_book(key: str, value: str, fields: Mapping[str, Field]) -> Iterator[Objection]:
    years = _years(fields)
    others = [year for other, year in years.items() if other != key]
    if key in BOOK_YEARS and others and years.get(key) not in others:
        amended = re.sub("[0-9?]{4}", others[0], value, count=1) if key != "book_year" else others[0]
        if amended != value:
            yield Objection("The other years on the form make it {other}.", amended)


def _against_other_script(key: str, value: str, fields: Mapping[str, Field]) -> Iterator[Objection]:
    if match := re.fullmatch("(.*name_)(?:km|latin)", key):
        khmer, latin = (
            fields[each].value if each in fields else None for each in (f"{match[1]}km", f"{match[1]}latin")
        )
        if khmer and latin and not may_be_same_name(khmer, latin):
            yield Objection("The Khmer and Latin names do not match.")


def _against_family(key: str, value: str, fields: Mapping[str, Field]) -> Iterator[Objection]:
    """A child mostly has the father's surname, so one that is nearly the same may have been misread."""
    if (match := re.fullmatch("(father_)?(name_km|name_latin)", key)) and fields[key].objections:
        relative = fields.get(match[2] if match[1] else f"father_{match[2]}")
        (own, _, given), other = value.partition(" "), ((relative and relative.value) or "").partition(" ")[0]
        if given and 0 < Levenshtein.distance(own, other) <= len(other) / 2:
            yield Objection("It may be {other}.", f"{other} {given}")


def canonical_value(value_type: ValueType, typed: str) -> str:
    """What a person typed, in the form that such values are kept in."""
    if value_type is ValueType.DATE:
        dates = [each for each in find_dates(typed) if each.exact and not any(map(str.isdigit, typed[each.end :]))]
        return dates[0].iso if dates and not any(map(str.isdigit, typed[: dates[0].start])) else latin_digits(typed)
    if value_type is ValueType.TICK:
        return TICKS.get(latin_digits(typed).lower(), typed)
    if value_type is ValueType.AMOUNT:
        return plain_amount(typed) or typed
    if value_type is ValueType.SEX:
        return SEXES.get(typed.lower(), typed)
    return latin_digits(typed) if value_type is ValueType.NUMBER else typed


def validation_error(value_type: ValueType, value: str | None) -> Objection | None:
    """Why nobody can accept this value. Old records may give only a year."""
    value = canonical_value(value_type, value or "")
    if value and value_type is ValueType.DATE:
        whole = f"{value}-01-01" if len(value) == 4 else value
        if not (re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", whole) and in_calendar(whole)):
            return Objection("Some of it could not be read.") if "?" in value else Objection("There is no such day.")
    if value_type is ValueType.NUMBER and "?" in value:
        return Objection("Some of it could not be read.")
    if value and value_type is ValueType.SEX and value not in SEXES.values():
        return Objection("The sex must be M or F.")
    if value and value_type is ValueType.TICK and value not in TICKS.values():
        return Objection("A tick box must be yes or no.")
    return None


def cross_check(kind: Kind, fields: Mapping[str, Field], zone: Zone | None) -> dict[str, Field]:
    checked = {}
    for key, field in fields.items():
        objections = list(field.objections)
        if field.value and zone and key in zone.values:
            against = list(_against_zone(key, field.value, zone))
            if against:
                objections += against
            elif field.printed:
                # Two printings that were read apart and agree outweigh a faint letter in one of them.
                objections, field = [], replace(field, confirmed_by=MRZ)
        years = _years(fields)
        if key == "book_year" and key in years and list(years.values()).count(field.value or "") > 1:
            objections, field = [], replace(field, confirmed_by=OTHER_YEARS)
        for check in (_against_child, _against_book, _against_other_script, _against_family) if field.value else ():
            objections += check(key, field.value or "", fields)
        if impossible := validation_error(kind.fields[key].type, field.value):
            objections, field = [impossible, *objections], replace(field, check=None)
        elif field.value and kind.fields[key].type is ValueType.DATE:
            objections += _against_calendar(key, field.value, fields)
        is_place = kind.fields[key].type is ValueType.PLACE and not field.confirmed_by
        if field.value and is_place and (official := official_spelling(field.value)):
            objections.append(Objection("The gazetteer's nearest is {other}.", official))
        checked[key] = replace(field, objections=tuple(dict.fromkeys(objections)))
    return checked
