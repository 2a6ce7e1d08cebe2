import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import pytest

from netra_desktop.cli.main import main
from netra_desktop.document.geometry import Box
from netra_desktop.pipeline import stream
from tests.making import line_at, stacked


def _read(source):
    """A certificate whose number is the picture's grey level. A black picture has a doubtful line and unread ink."""
    level = int(source.image.mean().round())
    page = stacked("សំបុត្រកំណើត", f"លេខ: {level:04}", "នាមត្រកូល: សុខ", "ភេទ: ស្រី", "ថ្ងៃ ខែ ឆ្នាំកំណើត: ០៥.០៣.២០២០")
    if level:
        return page
    return replace(page, lines=(line_at("maybe", 80, 60, doubtful=True),), unread=(Box(80, 200, 400, 260).quad,))


@pytest.fixture
def netra(monkeypatch, capsys):
    """Runs the command in this process, with a stand-in for the models."""
    with ThreadPoolExecutor(1) as threads:
        reader = SimpleNamespace(read=_read, recogniser=SimpleNamespace(id="stand-in"))
        pool = SimpleNamespace(width=1, threads=threads, reader=reader, engine=SimpleNamespace(device="cpu"))
        monkeypatch.setattr(stream, "ReadingPool", lambda *_: pool)

        def run(*words):
            monkeypatch.setattr(sys, "argv", ["netra-desktop", *map(str, words)])
            with pytest.raises(SystemExit) as ended:
                main()
            out, err = capsys.readouterr()
            return SimpleNamespace(status=ended.value.code, out=out, err=err)

        yield run
