"""`window`: the desktop app."""

from pathlib import Path
from typing import Annotated

import typer


def window(files: Annotated[list[Path] | None, typer.Argument(help="Files and folders to add.")] = None) -> None:
    """Open the window. This is what happens when no command is named."""
    from netra_desktop.ui.launch import launch

    raise typer.Exit(launch([each.resolve() for each in files or ()]))
