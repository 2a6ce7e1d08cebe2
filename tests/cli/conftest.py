import sys
from types import SimpleNamespace

import pytest

from netra_desktop.cli.main import main


@pytest.fixture
def netra(stand_in, monkeypatch, capsys):
    """Runs the command in this process, with a stand-in for the models."""

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["netra-desktop", *map(str, words)])
        with pytest.raises(SystemExit) as ended:
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(status=ended.value.code, out=out, err=err)

    return run
