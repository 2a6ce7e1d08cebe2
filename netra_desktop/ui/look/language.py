"""The interface's two languages."""

from PySide6.QtCore import QCoreApplication, QTranslator

from netra_desktop.errors import NetraError
from netra_desktop.folders import bundled

LANGUAGES = {"en": "English", "km": "ភាសាខ្មែរ"}
CONTEXT = "netra"


def install_language(application: QCoreApplication, language: str) -> QTranslator:
    translator = QTranslator(application)
    if translator.load(str(bundled("resources", "translations", f"{language}.qm"))):
        application.installTranslator(translator)
    return translator


def tr(wording: str, /, **values: object) -> str:
    return QCoreApplication.translate(CONTEXT, wording).format(**values)


def worded(error: NetraError) -> str:
    return tr(error.wording, **error.values)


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
    }
    return titles.get(key) or key.replace("_", " ").capitalize()


def given_title(title: str) -> str:
    """For a title that comes from data, and may be a clerk's own words."""
    return QCoreApplication.translate(CONTEXT, title)


def duration(seconds: float) -> str:
    return (
        tr("{minutes} min", minutes=round(seconds / 60))
        if seconds >= 90
        else tr("{seconds} s", seconds=max(1, round(seconds)))
    )
