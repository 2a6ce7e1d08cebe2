"""Hands a document to and fro between two data folders until it is killed, and prints each round once it is merged."""

import sys
from pathlib import Path

import pytest

from tests.app.test_handover import Pc
from tests.making import stacked

PAGES = 4

if __name__ == "__main__":
    dara, sok = (Pc(Path(sys.argv[1]), name, pytest.MonkeyPatch()) for name in ("Dara", "Sok"))
    if not dara.library():
        dara.seed(*(stacked("0", "0") for _ in range(PAGES)))
    for round_number in range(1000 * int(sys.argv[2]) + 1, sys.maxsize):
        sok.take(dara.send(1))
        [document] = (each.id for each in sok.repository.summaries() if each.page_count)
        for page in range(PAGES):
            sok.correct(0, str(round_number), page, document)
        sok.arranger.move(document, [0], document)
        dara.correct(1, str(round_number))
        back = sok.send(document)
        print("merging", flush=True)
        assert dara.take(back) == []
        print(round_number, "merged", flush=True)
