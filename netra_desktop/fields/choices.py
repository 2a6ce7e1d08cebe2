"""How the values that a person typed or confirmed stand against what the lines say now."""

from collections.abc import Sequence
from dataclasses import replace

from netra_desktop.document.geometry import encloses
from netra_desktop.document.model import Anchor, ChosenValue, Field, Objection
from netra_desktop.fields.sides import SideText


def _lines_edited_since(field: Field, chosen: ChosenValue, sides: Sequence[SideText]) -> bool:
    """Whether a person has changed the field's lines since. A new reading alone overrules nobody."""
    if field.printed == chosen.printed and chosen.typed:
        return False
    for side in sides:
        for line in (each.line for each in side.lines if each.line.holds_work):
            if (side.page, line.id) in field.lines or (chosen.point and encloses(line.quad, chosen.point)):
                return True
    return bool(chosen.printed) and any(
        chosen.point and encloses(quad, chosen.point) for side in sides for quad in side.removed
    )


def with_choice(key: str, read: Field, sides: Sequence[SideText], *, is_alone: bool) -> tuple[Field, list[Objection]]:
    """The field, and the objections to it that only a person can lift."""
    choices = [(each, side) for side in sides for each in side.chosen_values if each.key == key]
    if not choices:
        return read, []
    # There are several if two records have become one. What is half typed comes first, and then the latest.
    chosen, holder = max(
        reversed(choices), key=lambda each: (each[0].check is None, each[0].check.at if each[0].check else "")
    )
    if chosen.point or holder.page != read.anchor.page:
        read = replace(read, anchor=Anchor(holder.page, chosen.point or holder.side.anchor.point))
    own = replace(read, value=chosen.value, objections=(), check=chosen.check, typed=chosen.typed)
    if differs := chosen.value != read.value:
        own = replace(own, confirmed_by="")
    if chosen.check is None:
        return (own, [Objection("It was typed, but not accepted.")]) if differs else (read, [])
    if differs and chosen.point is None and not is_alone:
        objection = Objection("Make sure that it is this person's, and not from another paper.")
        return replace(own, check=None) if chosen.typed else read, [objection]
    if not differs or not _lines_edited_since(read, chosen, sides):
        return own, []
    if chosen.typed:
        return replace(own, check=None), [Objection("Its line has been changed since it was typed.", read.value or "")]
    return read, [Objection("Its line has been changed since it was checked.", chosen.value or "")]
