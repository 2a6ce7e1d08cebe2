"""The interface's two languages."""

from PySide6.QtCore import QCoreApplication, QLocale, QTranslator

from netra_desktop.app.language import set_translator, tr, tr_title
from netra_desktop.fields.titles import title_of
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
    return tr_title(title_of(key))


def duration(seconds: float) -> str:
    return (
        tr("{minutes} min", minutes=round(seconds / 60))
        if seconds >= 90
        else tr("{seconds} s", seconds=max(1, round(seconds)))
    )
