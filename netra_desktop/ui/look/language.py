"""The interface's two languages."""

from PySide6.QtCore import QCoreApplication, QLocale, QTranslator

from netra_desktop.app.language import set_translator, tr
from netra_desktop.folders import bundled

LANGUAGES = {"en": "English", "km": "ភាសាខ្មែរ"}
CONTEXT = "netra"


def system_language() -> str:
    return "km" if QLocale.system().language() == QLocale.Language.Khmer else "en"


def install_language(application: QCoreApplication, language: str) -> QTranslator:
    """Installs `language`, or with none the system's own, in place of any other."""
    set_translator(lambda wording: QCoreApplication.translate(CONTEXT, wording))
    for earlier in application.findChildren(QTranslator):
        application.removeTranslator(earlier)
    translator = QTranslator(application)
    language = language or system_language()
    if translator.load(str(bundled("resources", "translations", f"{language}.qm"))):
        application.installTranslator(translator)
    return translator


def field_title(key: str) -> str:
    titles = {
        "number": tr("Number"),
        "name_km": tr("Name in Khmer"),
        "name_latin": tr("Name in Latin letters"),
        "sex": tr("Sex"),
        "birth_date": tr("Date of birth"),
        "issue_date": tr("Date of issue"),
        "expiry_date": tr("Date of expiry"),
        "birth_place": tr("Place of birth"),
        "address": tr("Address"),
        "father_name_km": tr("Father's name"),
        "mother_name_km": tr("Mother's name"),
        "instrument": tr("Kind of instrument"),
        "subject": tr("Subject"),
        "issuer": tr("Issuer"),
        "book_number": tr("Book number"),
        "book_year": tr("Year of the book"),
        "nationality": tr("Nationality"),
        "father_name_latin": tr("Father's name in Latin letters"),
        "mother_name_latin": tr("Mother's name in Latin letters"),
        "father_nationality": tr("Father's nationality"),
        "mother_nationality": tr("Mother's nationality"),
        "father_birth_date": tr("Father's date of birth"),
        "mother_birth_date": tr("Mother's date of birth"),
        "father_birth_place": tr("Father's place of birth"),
        "mother_birth_place": tr("Mother's place of birth"),
    }
    return titles.get(key) or key.replace("_", " ").capitalize()


def duration(seconds: float) -> str:
    return (
        tr("{minutes} min", minutes=round(seconds / 60))
        if seconds >= 90
        else tr("{seconds} s", seconds=max(1, round(seconds)))
    )
