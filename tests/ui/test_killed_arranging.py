import json
import os
import random
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from netra_desktop.library.health import check_library
from netra_desktop.library.originals import store_file
from netra_desktop.library.store import Library
from netra_desktop.library.summary import State
from tests.making import scanned_pdf, stacked
from tests.stand_ins import grey

KILLS = int(os.environ.get("NETRA_KILLS", "1"))
FILES, PAGES = ("a.pdf", "b.pdf"), 6


def test_killed_while_pages_move_it_has_each_page_once_with_its_picture_and_its_typing(home, tmp_path):
    with closing(Library(home / "library")) as library:
        for level, name in enumerate(FILES):
            scanned_pdf(*[grey(level)] * PAGES).save(tmp_path / name)
            document = library.add(name, [store_file(tmp_path / name, library.originals_folder)])
            library.set_extent(document, PAGES, False)
            library.save({(document, number): stacked(f"{name} {number}", "0") for number in range(PAGES)})
            library.set_state(document, State.READ)
    rng = random.Random(0)
    for life in range(KILLS):
        call = [sys.executable, "-m", "tests.ui.busy_arranger", str(life)]
        with subprocess.Popen(call, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[2]) as window:
            said = [window.stdout.readline() for _ in range(5)]
            time.sleep(rng.uniform(0, 0.3))
            assert window.poll() is None
            window.kill()
            typed = json.loads([each for each in (*said, *window.stdout) if each.endswith("}\n")][-1])
        with closing(Library(home / "library")) as library:
            keys = [(each.id, at) for each in library.summaries(with_bin=True) for at in range(each.page_count)]
            assert len(keys) == len(FILES) * PAGES and not list(check_library(library))
            for key in keys:
                (original, number), (label, count) = library.origin(*key), library.page(*key).lines
                assert label.text == f"{original.name} {number}" and int(count.text) >= typed.pop(label.text)
