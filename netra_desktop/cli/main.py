"""The `netra-desktop` command. With no command's name first, it opens the window."""

import io
import multiprocessing
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

import typer

from netra_desktop import __version__
from netra_desktop.cli import evaluate, label, library, models, ocr, self_test, synth, train, window
from netra_desktop.cli.console import complain
from netra_desktop.cli.startup import require_cpp_runtime, show_without_console, with_wildcards_expanded
from netra_desktop.errors import explain, known_cause
from netra_desktop.folders import user_folder
from netra_desktop.log import log_to, logger
from netra_desktop.own_process import claim_process

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
COMMANDS: dict[str, Callable[..., None]] = {
    "window": window.window,
    "ocr": ocr.ocr,
    "evaluate": evaluate.evaluate,
    "train": train.train,
    "synth": synth.synth,
    "label": label.label,
    "self-test": self_test.self_test,
}
for name, command in COMMANDS.items():
    app.command(name)(command)
GROUPS = {"library": library.app, "models": models.app}
for name, group in GROUPS.items():
    app.add_typer(group, name=name)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(__version__)
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Print the version.")] = False,
) -> None:
    """Khmer OCR on your own PC. `netra-desktop [FILE...]` opens the window."""


def main() -> None:
    has_console = sys.stderr is not None
    # A windowed program on Windows has no streams, and libraries write to them regardless.
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, io.StringIO())
    # In the packaged app, a worker process is this same program started again.
    multiprocessing.freeze_support()
    for stream in (sys.stdout, sys.stderr):
        # Windows gives a pipe the local code page, which has no Khmer.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    claim_process()
    # A command that needs no data folder must work without one.
    with suppress(OSError):
        log_to(user_folder("logs"))
    words = list(with_wildcards_expanded(sys.argv[1:]))
    names_a_command = bool(words) and (words[0] in (*COMMANDS, *GROUPS) or words[0].startswith("-"))
    try:
        require_cpp_runtime()
        app(words if names_a_command else ["window", *words], prog_name="netra-desktop")
    except Exception as error:
        logger.error("The command failed", exc_info=error)
        if (cause := known_cause(error) if has_console else explain(error)) is None:
            raise
        where = getattr(error, "filename", None)
        (complain if has_console else show_without_console)(f"{where}: {cause}" if where else str(cause))
        sys.exit(1)
