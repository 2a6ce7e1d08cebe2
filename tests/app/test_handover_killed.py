import os
import random
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from netra_desktop.library import history
from netra_desktop.library.store import Library
from tests.app.busy_merger import PAGES

KILLS = int(os.environ.get("NETRA_KILLS", "1"))


def test_killed_during_a_merge_it_has_all_of_that_merge_or_none_and_every_earlier_one(tmp_path):
    rng = random.Random(0)
    for life in range(KILLS):
        call = [sys.executable, "-m", "tests.app.busy_merger", tmp_path, str(life)]
        with subprocess.Popen(call, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[2]) as process:
            times = [(process.stdout.readline(), time.monotonic())[1] for _ in range(3)]
            assert process.poll() is None
            time.sleep(rng.uniform(0, times[1] - times[0]))
            process.kill()
        with closing(Library(tmp_path / "Dara" / "library")) as library:
            assert library.database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
            [summary] = library.summaries(with_bin=True)
            pages = library.document(summary.id).pages
            [theirs] = {page.lines[0].text for page in pages}
            assert len(pages) == PAGES and int(theirs) > 1000 * life
            assert str(1000 * life + 2) in {page.lines[1].text for page in pages}
            entries = history.of_document(library.database, summary.id)
            assert max(
                int(each.difference.after) for each in entries if each.difference.subject and each.by == "Sok"
            ) == int(theirs)
