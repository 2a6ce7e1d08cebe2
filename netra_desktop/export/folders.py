"""Exports that keep their cases as folders."""

from collections.abc import Sequence
from pathlib import Path

from netra_desktop.export.destination import Destination
from netra_desktop.export.names import safe_stem
from netra_desktop.export.options import ExportOptions


class Destinations:
    """One for each case's folder, made when it is first needed. None of them lies outside `folder`."""

    def __init__(
        self, folder: Path, formats: Sequence[str], options: ExportOptions, inputs: Sequence[Path] = ()
    ) -> None:
        """The `inputs` are never replaced."""
        self._folder, self._formats, self._options = folder, formats, options
        self._inputs: dict[Path, list[Path]] = {}
        for path in map(Path.resolve, inputs):
            self._inputs.setdefault(path.parent, []).append(path)
        self._made: dict[str, Destination] = {}
        # At once, so that a folder which cannot be written is one error and not one for each document.
        self.for_case("")

    def for_case(self, case: str) -> Destination:
        folder = self._folder.joinpath(*(safe_stem(part) for part in case.split("/") if part))
        # Windows and macOS do not tell the cases of letters apart.
        if (name := str(folder).casefold()) not in self._made:
            self._made[name] = Destination(folder, self._formats, self._options)
            self._made[name].spare(self._inputs.get(folder.resolve(), ()))
        return self._made[name]
