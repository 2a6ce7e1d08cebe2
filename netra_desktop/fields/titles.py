"""What fields are called, in wording that can be translated."""

FIELD_TITLES = {
    "number": "Number",
    "name_km": "Name in Khmer",
    "name_latin": "Name in Latin letters",
    "sex": "Sex",
    "birth_date": "Date of birth",
    "issue_date": "Date of issue",
    "expiry_date": "Date of expiry",
    "birth_place": "Place of birth",
    "address": "Address",
    "father_name_km": "Father's name",
    "mother_name_km": "Mother's name",
    "instrument": "Kind of instrument",
    "subject": "Subject",
    "issuer": "Issuer",
    "book_number": "Book number",
    "book_year": "Year of the book",
    "nationality": "Nationality",
    "father_name_latin": "Father's name in Latin letters",
    "mother_name_latin": "Mother's name in Latin letters",
    "father_nationality": "Father's nationality",
    "mother_nationality": "Mother's nationality",
    "father_birth_date": "Father's date of birth",
    "mother_birth_date": "Mother's date of birth",
    "father_birth_place": "Father's place of birth",
    "mother_birth_place": "Mother's place of birth",
}


def title_of(key: str) -> str:
    return FIELD_TITLES.get(key) or key.replace("_", " ").capitalize()
