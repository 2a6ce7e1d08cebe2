import os
import random
import subprocess
import sys
import time
from pathlib import Path

import pytest

from netra_desktop.hashing import sha256_of
from netra_desktop.library.store import Library
from tests.making import letter, scanned_pdf

pytestmark = pytest.mark.usefixtures("stocked_home")

KILLS = int(os.environ.get("NETRA_KILLS", "4"))


def test_killed_at_any_moment_it_reopens_with_every_confirmed_edit(home, tmp_path):
    scanned_pdf(*[letter().image] * 5).save(tmp_path / "scan.pdf")
    rng, confirmed = random.Random(0), []
    for life in range(KILLS):
        call = [sys.executable, "-m", "tests.ui.busy_clerk", tmp_path / "scan.pdf", str(life)]
        with subprocess.Popen(call, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[2]) as window:
            # Every other life lasts until an edit, however slow the machine.
            said = [window.stdout.readline() for _ in range(1 + life % 2)]
            time.sleep(rng.uniform(0, 0.8))
            window.kill()
            confirmed += [each.split()[:4] for each in (*said, *window.stdout) if each.endswith("end\n")]
        library = Library(home / "library")
        assert library.database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        for document, number, line_id, text in confirmed:
            line = library.page(int(document), int(number)).line(line_id)
            assert line.text == text and line.check
        assert all(
            sha256_of(each.path) == each.sha256
            for summary in library.summaries()
            for each in library.originals(summary.id)
        )
        library.close()
    assert confirmed
