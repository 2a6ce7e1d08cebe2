"""`models`: list, fetch, import, export and remove."""

from pathlib import Path
from typing import Annotated

import typer

from netra_desktop.cli.console import complain, progress_bar
from netra_desktop.models import registry
from netra_desktop.models.catalogue import PUBLISHED_NETRA, catalogue
from netra_desktop.recognition.choice import ModelChoice

app = typer.Typer(help="List, fetch, import, export and remove models.", rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def _list_by_default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        list_models()


@app.command("list")
def list_models() -> None:
    """The models on this PC, and those that can be fetched."""
    for folder, manifest in registry.manifests():
        parent = f", from {manifest.parent}" if manifest.parent else ""
        print(f"{folder.name:24} {manifest.architecture:14} {manifest.created[:10]}{parent}")
    for model in catalogue().values():
        if model.name not in registry.installed():
            print(f"{model.name:24} {model.architecture:14} not fetched: {model.about}")


@app.command()
def fetch(name: Annotated[str, typer.Argument(help="A published model.")] = PUBLISHED_NETRA) -> None:
    """Download a published model, or replace a damaged copy of it."""
    from netra_desktop.recognition.opening import open_recogniser
    from netra_desktop.runtime.engine import Engine

    with progress_bar() as bar:
        folder = registry.fetch_model(PUBLISHED_NETRA if name == "netra" else name, bar.downloading)
    if folder.name == PUBLISHED_NETRA:
        # Opening it makes its graphs, which the first page would otherwise wait for.
        complain("Preparing it for this PC.")
        open_recogniser(ModelChoice(), Engine())
    print(folder)


@app.command("import")
def import_models(
    place: Annotated[
        Path, typer.Argument(exists=True, help="An exported model, a model's folder, or published files.")
    ],
) -> None:
    """Add models from a file or folder, with no network."""
    for folder in registry.import_models(place):
        print(folder.name)


@app.command()
def export(name: str, out: Annotated[Path, typer.Option(dir_okay=False, help="The .zip file to write.")]) -> None:
    """Pack a model for another PC. A tuned model may hold personal data."""
    registry.export_model(registry.find_model(name), out)


@app.command()
def remove(name: str) -> None:
    """Delete a fetched, imported or tuned model."""
    registry.remove_model(name)
