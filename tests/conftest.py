import os
import shutil

import pytest
from hypothesis import settings

from netra_desktop.detection.detector import DetectorChoice
from netra_desktop.pipeline.stream import ReadingPool
from netra_desktop.recognition.choice import ModelChoice
from netra_desktop.recognition.runtime.devices import Device
from netra_desktop.training.synth.sample import sample_paper
from tests.making import source_of

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if "PYTEST_XDIST_WORKER" in os.environ:
    # torch's threads spin as they wait, so two workers with every core each would starve one another.
    os.environ["OMP_NUM_THREADS"] = "1"
settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def stocked_home(tmp_path_factory):
    """A data folder with the published Netra fetched and the CPU graphs exported, once for all tests."""
    folder = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NETRA_DESKTOP_HOME", str(folder))
        pool = ReadingPool(ModelChoice.named("netra", device=Device.CPU), DetectorChoice(), 1, lambda *_: None)
    return folder, pool.reader


@pytest.fixture(autouse=True)
def home(stocked_home, tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    shutil.copytree(stocked_home[0], folder, copy_function=os.link, dirs_exist_ok=True)
    monkeypatch.setenv("NETRA_DESKTOP_HOME", str(folder))
    return folder


@pytest.fixture
def offline(home, tmp_path_factory, monkeypatch):
    """Nothing downloaded, and an index with nothing in it."""
    shutil.rmtree(home / "models")
    for name in [each for each in os.environ if each.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")


@pytest.fixture(scope="session")
def reader(stocked_home):
    return stocked_home[1]


@pytest.fixture(scope="session")
def sample_page(reader):
    return reader.read(source_of(sample_paper().image))
