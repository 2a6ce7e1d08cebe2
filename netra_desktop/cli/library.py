"""`library`: check, back up and export the window's library. Each may run while the window is open."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from netra_desktop.cli import exporting
from netra_desktop.cli.console import complain, progress_bar
from netra_desktop.errors import NetraError, damaged_page
from netra_desktop.export.options import ExportOptions
from netra_desktop.folders import user_folder

if TYPE_CHECKING:
    from netra_desktop.library.health import Fault
    from netra_desktop.library.store import Library

app = typer.Typer(help="Check, back up and export the window's library.", rich_markup_mode=None, no_args_is_help=True)


def _open() -> "Library":
    from netra_desktop.library.store import Library

    # A task that is scheduled under another account would otherwise make an empty library, and report success.
    if not (folder := user_folder() / "library").is_dir():
        raise NetraError("There is no library in {folder}.", {"folder": folder.parent})
    return Library(folder)


def _name_each(faults: Iterable["Fault"]) -> None:
    for fault in faults:
        complain(f"{fault.name}: {fault.problem}")


@app.command()
def check() -> None:
    """Read the database, every page and every original, and name what is damaged."""
    from netra_desktop.library.health import check_library, damaged_databases

    with closing(_open()) as library:
        _name_each(faults := list(check_library(library)))
        for folder in damaged_databases(library.folder):
            complain(f"{folder} holds a database from before a repair. Delete it once nothing is found missing.")
        print(f"Documents checked: {len(library.summaries())}. Faults: {len(faults)}.")
    raise typer.Exit(1 if faults else 0)


@app.command()
def backup(out: Annotated[Path, typer.Option(dir_okay=False, help="The .netra file to write.")]) -> None:
    """Write the library as one file, which the window can restore. It holds personal data."""
    from netra_desktop.library.backup import SUFFIX, back_up

    if out.suffix.lower() != SUFFIX:
        raise typer.BadParameter(f"its name must end in {SUFFIX}", param_hint="--out")
    with closing(_open()) as library:
        saved = back_up(library, user_folder("kinds"), out)
    _name_each(saved.faults)
    if saved.path != out:
        complain(f"{out} was kept, since the new backup is not whole.")
    print(saved.path)
    raise typer.Exit(1 if saved.faults else 0)


@app.command()
def export(
    out: exporting.OutOption,
    formats: exporting.FormatsOption = "txt",
    name_from: exporting.NameFromOption = "",
    password: Annotated[str | None, typer.Option(help="For searchable copies of locked PDFs.")] = None,
    straighten: exporting.StraightenOption = False,
    unlock: exporting.UnlockOption = False,
    keep_folders: exporting.KeepFoldersOption = False,
) -> None:
    """Export every document, with its corrections."""
    from netra_desktop.workers.jobs import ExportJob, export_documents

    names = exporting.format_names(formats)
    with closing(_open()) as library:
        summaries = library.summaries()
        passwords = (
            {copy.sha256: password for each in summaries for copy in library.copies(each.id)} if password else {}
        )
    exporting.name_bad_kinds()
    documents = [each.id for each in summaries]
    job = ExportJob(documents, out, names, name_from, ExportOptions(straighten, unlock), passwords, {}, keep_folders)
    with progress_bar() as bar:
        results = export_documents(lambda done: bar.show("Exporting", done, len(documents)), library.folder, job)
    whole = [exporting.report_export(each.name, results[each.id], signed=each.signed) for each in summaries]
    for index, summary in enumerate(summaries):
        for number in results[summary.id].gaps.damaged_pages:
            complain(f"{summary.name}: {damaged_page(number - 1)}")
            whole[index] = False
    print(f"Documents exported whole: {sum(whole)} of {len(whole)}.")
    raise typer.Exit(0 if all(whole) else 1)
