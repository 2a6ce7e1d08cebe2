"""The window's translations, for the processes that write exports and load no Qt."""

from collections.abc import Callable
from xml.etree import ElementTree

from netra_desktop.folders import bundled

Translate = Callable[[str], str]


def wording_in(language: str) -> Translate:
    if language != "km":
        return str
    messages = ElementTree.parse(bundled("resources", "translations", "km.ts")).iter("message")
    khmer = {each.findtext("source"): each.findtext("translation") for each in messages}
    return lambda wording: khmer.get(wording) or wording
