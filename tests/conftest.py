import errno
import gc
import io
import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

from netra_desktop.detection.detector import DetectorChoice
from netra_desktop.log import log_to
from netra_desktop.models.catalogue import PUBLISHED_NETRA
from netra_desktop.models.registry import find_model
from netra_desktop.own_process import claim_process, limit_blas_threads
from netra_desktop.recognition.choice import ModelChoice
from netra_desktop.runtime.devices import Device
from netra_desktop.training.synth.sample import sample_paper
from tests.making import source_of
from tests.stand_ins import StandInReader

claim_process()
limit_blas_threads()
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if "PYTEST_XDIST_WORKER" in os.environ:
    # torch's threads spin as they wait, so two workers with every core each would starve one another.
    os.environ["OMP_NUM_THREADS"] = "1"
settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")

# It asks for the models as a whole. Any other test asks with the `stocked_home` or `reader` fixture.
READING_FILES = {"training/test_training.py"}


def needs_models(test):
    return "stocked_home" in test.fixturenames or "/".join(test.path.parts[-2:]) in READING_FILES


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """So that `-m "not models"` runs the tests that need no download."""
    for test in filter(needs_models, items):
        test.add_marker("models")


def pytest_collection_finish():
    # Every full collection would otherwise walk all that torch and Qt have imported.
    gc.freeze()


@pytest.fixture(scope="session")
def stocked_home(pytestconfig, tmp_path_factory):
    """Puts the published Netra and the CPU graphs in the test's data folder.

    They are made once for all workers and runs, in `NETRA_TEST_CACHE` or pytest's cache.
    """
    from netra_desktop.pipeline.pool import ReadingPool
    from netra_desktop.recognition.encoder import ChunkEncoder

    cache = Path(os.environ.get("NETRA_TEST_CACHE") or pytestconfig.cache.mkdir("netra"))
    cache.mkdir(parents=True, exist_ok=True)
    folder = tmp_path_factory.mktemp("stock")
    with FileLock(cache / "lock"), pytest.MonkeyPatch.context() as patch:
        patch.setenv("NETRA_DESKTOP_HOME", str(cache))
        pool = ReadingPool(ModelChoice.named("netra", device=Device.CPU), DetectorChoice(), 1, lambda *_: None)
        ChunkEncoder(find_model(PUBLISHED_NETRA), pool.engine)
        # A copy, since tests link to these files and some damage them.
        for name in ("models", "graphs"):
            shutil.copytree(cache / name, folder / name)
    return folder, pool.reader


@pytest.fixture(autouse=True)
def home(request, tmp_path_factory, monkeypatch):
    """A data folder of the test's own, and a package index with nothing in it."""
    folder = tmp_path_factory.mktemp("home")
    if needs_models(request):
        stock, _ = request.getfixturevalue("stocked_home")
        shutil.copytree(stock, folder, copy_function=os.link, dirs_exist_ok=True)
    monkeypatch.setenv("NETRA_DESKTOP_HOME", str(folder))
    (folder / "logs").mkdir()
    log_to(folder / "logs")
    for name in [each for each in os.environ if each.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    return folder


@pytest.fixture
def stand_in(monkeypatch):
    """Takes the place of the models in this process."""
    from netra_desktop.pipeline import pool
    from netra_desktop.workers import reading

    monkeypatch.setattr(pool, "ReadingPool", (reader := StandInReader()).pool)
    reading._reader.cache_clear()
    return reader


@pytest.fixture
def offline(stocked_home, home):
    """Nothing downloaded, though swift's graph is made."""
    shutil.rmtree(home / "models")


@pytest.fixture
def full_disk(monkeypatch):
    """A function after which each file under a folder has room for so many bytes. None makes room again."""
    limits, usual_open = {}, Path.open

    class Cramped(io.FileIO):
        def write(self, data):
            if self.tell() + len(data) > self.room:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            return super().write(data)

    def cramped_open(path, mode="r", *arguments, **options):
        room = next((limits[each] for each in path.parents if each in limits), None)
        if room is None or "r" in mode:
            return usual_open(path, mode, *arguments, **options)
        (raw := Cramped(path, mode.replace("b", ""))).room = room
        return io.BufferedWriter(raw) if "b" in mode else io.TextIOWrapper(raw, "utf-8")

    monkeypatch.setattr(Path, "open", cramped_open)
    return limits.__setitem__


@pytest.fixture(scope="session")
def reader(stocked_home):
    return stocked_home[1]


@pytest.fixture(scope="session")
def sample_page(reader):
    return reader.read(source_of(sample_paper().image))
