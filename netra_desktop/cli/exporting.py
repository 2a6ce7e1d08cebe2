"""What the commands that export share: their options, and what they say of each document."""

from pathlib import Path
from typing import Annotated

import typer

from netra_desktop.cli.console import complain
from netra_desktop.export.destination import Exported
from netra_desktop.export.formats import FORMATS
from netra_desktop.export.wording import Translate, wording_in
from netra_desktop.folders import user_folder

OutOption = Annotated[Path, typer.Option(file_okay=False, help="The folder to write to.")]
FormatsOption = Annotated[str, typer.Option("--format", help=f"Any of {','.join(FORMATS)}.")]
NameFromOption = Annotated[str, typer.Option(help="Name exports from fields, as in '{number} {name_latin}'.")]
StraightenOption = Annotated[bool, typer.Option("--straighten", help="In PDFs, crop and square photos.")]
KeepFoldersOption = Annotated[bool, typer.Option("--keep-folders", help="Keep the folders that the papers are in.")]
UnlockOption = Annotated[bool, typer.Option("--unlock", help="Leave the password off copies of locked PDFs.")]


def format_names(listed: str) -> list[str]:
    names = list(dict.fromkeys(name.strip().lower() for name in listed.split(",")))
    if not set(names) <= FORMATS.keys():
        raise typer.BadParameter(f"choose from {', '.join(FORMATS)}", param_hint="--format")
    return names


def name_bad_kinds() -> None:
    from netra_desktop.fields.kinds import kind_problems

    for problem in kind_problems():
        complain(str(problem))


def clerks_wording() -> Translate:
    """Translates to the language that was chosen in the window's settings."""
    settings = user_folder() / "settings.ini"
    return wording_in("km" if settings.exists() and b"language=km" in settings.read_bytes().splitlines() else "en")


def _counted(count: int, thing: str) -> str:
    return f"{count} {thing}" if count == 1 else f"{count} {thing}s"


def report_export(label: object, result: Exported, *, signed: bool) -> bool:
    """Returns whether every format was written."""
    for problem, formats in result.causes:
        complain(f"{label}: not exported as {', '.join(formats)}. {problem}")
    if not result.paths:
        return False
    if result.is_renamed:
        complain(f"{label}: its name is taken, so it is in {', '.join(each.name for each in result.paths.values())}.")
    doubtful, unread, _ = result.gaps
    if doubtful or unread:
        complain(
            f"{label}: exported unchecked: {_counted(doubtful, 'doubtful line')}, {_counted(unread, 'unread mark')}."
        )
    if signed and result.paths.keys() & {"pdf", "pdfa"}:
        complain(f"{label}: it is signed, and its searchable copy is not. Keep the original.")
    return not result.problems
