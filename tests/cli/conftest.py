import sys
from types import SimpleNamespace

import pytest

from netra_desktop.cli.main import main


@pytest.fixture
def command(monkeypatch, capsys):
    """Runs the command in this process."""

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["netra-desktop", *map(str, words)])
        with pytest.raises(SystemExit) as ended:
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(status=ended.value.code, out=out, err=err)

    return run


@pytest.fixture
def netra(command, stand_in):
    """The same, with a stand-in for the models."""
    return command
