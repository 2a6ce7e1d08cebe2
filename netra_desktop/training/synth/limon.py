"""Types Unicode Khmer as a Limon typist would. Limon fonts draw Khmer shapes on Latin keys, in visual order."""

import re

from netra_desktop.khmer import script

_BASES = dict(zip(script.CONSONANTS, "kxKXgcqCQjdzDZNtfTFnbpBPmyrlvshLG", strict=True)) | {
    "ឥ": "\\", "ឧ": "]", "ឪ": "«", "ឯ": "É", "ឱ": "»", "ឫ": "b£", "ឬ": "b¤", "ឭ": "B£", "ឮ": "B¤",
}  # fmt: skip
_SUBSCRIPTS = dict(zip("កខគឃងចឆជឈញដឋឌឍណតថទធនបផពភមយលវសហអ", "áçÁÇ¶©ä¢ÄJþæÐÆÑþßÞ§ñ,ö<ÖµüøVSð¥", strict=True))
_BEFORE = dict(zip("េែៃោៅើឿៀ", "eEéeeeee", strict=True))
_AFTER = dict(zip("ាិីឹឺុូួើឿៀោៅំះៈ៉៊់៌៍៏័", "aiIwWuUYIOoaAMH³:‘;’_¾½", strict=True)) | dict.fromkeys("េែៃ", "")
_UNDER_SUBSCRIPT = dict(zip("ុូួៀ", "úÚÜó", strict=True))
_OTHERS = dict(zip(script.DIGITS + " ។ៗ.,/()-:៛!=", "0123456789 .²>/¼¬¦-³¹¡=", strict=True))
_OTHERS |= {"ឱ្យ": "[", "“": "{", "”": "}"}
_MISSING = "\ufffd"
# Under a high vowel, both register shifters are drawn as the vowel U.
_LOWERED_SHIFTER = re.compile("[៉៊](?=[ិីឹឺើ]|ាំ)")


def _type_cluster(cluster: str) -> str:
    if cluster in _OTHERS:
        return _OTHERS[cluster]
    subscripts = re.findall("្(.)", cluster)
    marks = _LOWERED_SHIFTER.sub("ុ", re.sub("្.", "", cluster[1:]))
    below = [letter for letter in subscripts if letter != "រ"]
    base = _BASES.get(cluster[0], _MISSING)
    stack = "".join(_SUBSCRIPTS.get(letter, _MISSING) for letter in below)
    if cluster[0] == "ញ" and below:
        base, stack = "B", stack.replace("J", "Ø")
    if cluster[0] == "ប" and set(marks) & set("ាោៅ") and not set(stack) & set(",üSÇÄÆ"):
        base = ")"
    before = "".join(_BEFORE.get(mark, "") for mark in marks)
    if "រ" in subscripts:
        before += "®" if below else "R"
    after = (_AFTER | _UNDER_SUBSCRIPT) if below else _AFTER
    return before + base + stack + "".join(after.get(mark, _MISSING) for mark in marks)


def limon_keys(text: str) -> str:
    """The keys for `text`; what Limon cannot write becomes U+FFFD, which no such font has."""
    return "".join(map(_type_cluster, script.clusters(text)))
