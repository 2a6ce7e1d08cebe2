"""`synth`: a folder of synthetic lines."""

from pathlib import Path
from typing import Annotated

import typer

from netra_desktop.cli.console import progress_bar
from netra_desktop.training.job import Recipe

FontsOption = Annotated[
    list[Path] | None,
    typer.Option(exists=True, help="A font, a folder of fonts, or a PDF with Limon fonts. Repeatable."),
]
TextOption = Annotated[
    list[Path] | None, typer.Option(exists=True, help="A text file, or a folder of them. Repeatable.")
]
CleanOption = Annotated[bool, typer.Option("--clean", help="No damage or clutter on the synthetic lines.")]


def recipe_of(fonts: list[Path] | None, text: list[Path] | None, clean: bool) -> Recipe:
    return Recipe(tuple(each.resolve() for each in fonts or ()), tuple(each.resolve() for each in text or ()), clean)


def synth(
    out: Annotated[Path, typer.Option(file_okay=False, help="The folder to write NAME.png and NAME.txt to.")],
    count: Annotated[int, typer.Option(min=1, max=10_000_000)] = 1000,
    seed: Annotated[int, typer.Option(min=0, help="Of the first line; each line takes the next.")] = 0,
    fonts: FontsOption = None,
    text: TextOption = None,
    clean: CleanOption = False,
) -> None:
    """Write synthetic lines with their text."""
    from netra_desktop.pipeline.capacity import cores
    from netra_desktop.training.datasets import write_examples
    from netra_desktop.training.synth.writing import make_lines

    with progress_bar() as bar:
        lines = enumerate(make_lines(recipe_of(fonts, text, clean), range(seed, seed + count), cores()), 1)
        written = write_examples((bar.passing(line, "Drawing", done, count) for done, line in lines), out)
    print(f"{written} lines written to {out}")
