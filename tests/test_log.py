"""The log says what went wrong and where, and nothing of any document."""

import sys
import threading

import pytest

from netra_desktop import log
from netra_desktop.app.settings import Settings
from netra_desktop.app.support import support_details
from netra_desktop.errors import NetraError, explain
from netra_desktop.runtime import engine
from netra_desktop.runtime.devices import Device, Part
from tests.stand_ins import MemoryStore

SECRET = "SOK SOPHEA"


def details(**settings):
    return support_details(Settings(MemoryStore(settings)))


def test_a_fault_is_traced_without_its_text_or_any_name(tmp_path, home):
    def open_scan():
        try:
            (tmp_path / f"{SECRET}.pdf").read_bytes()
        except OSError as error:
            raise NetraError("{file} is missing.", {"file": SECRET}) from error

    try:
        try:
            open_scan()
        except NetraError:
            {}[SECRET]
    except KeyError as error:
        explain(error)
    log.logger.warning("Reading %s, page %d", SECRET, 3)
    (model := home / "models" / SECRET).mkdir(parents=True)
    (model / "manifest.json").touch()
    text = details(model=SECRET, clerk=SECRET)
    assert all(each in text for each in ("KeyError", "{file} is missing.", "FileNotFoundError 2", "in open_scan"))
    assert "Reading <hidden>, page 3" in text and SECRET not in text and str(tmp_path) not in text


def test_a_fall_back_from_the_gpu_records_its_cause(monkeypatch, tmp_path):
    def load(self, folder, part, device):
        if device is Device.CUDA:
            raise RuntimeError(f"CUDA out of memory in C:\\Users\\{SECRET}\\model\nSecond line")
        return lambda: "from the CPU"

    monkeypatch.setattr(engine, "choose_device", lambda _: Device.CUDA)
    monkeypatch.setattr(engine.Engine, "_load", load)
    assert engine.Engine().runner(tmp_path, Part.READER)() == "from the CPU"
    assert "from cuda to the CPU (CUDA out of memory in …): RuntimeError" in details() and "SOPHEA" not in details()


def test_the_log_stays_small_and_a_missing_folder_stops_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(log, "MOST_BYTES", 500)
    for folder in (tmp_path / "gone", tmp_path):
        log.log_to(folder)
        for number in range(100):
            log.logger.info("Line %d", number)
    assert sum(each.stat().st_size for each in tmp_path.iterdir()) <= 1100
    assert log.recent_log(tmp_path, 1)[0].endswith("Line 99") and not capsys.readouterr().err


@pytest.mark.filterwarnings("error")
def test_an_exception_on_any_thread_reaches_the_hook():
    caught, hook = [], sys.excepthook
    restore = log.catch_uncaught(caught.append)
    (thread := threading.Thread(target=lambda: 1 / 0)).start()
    thread.join()
    sys.excepthook(KeyError, KeyError(), None)
    restore()
    assert list(map(type, caught)) == [ZeroDivisionError, KeyError] and sys.excepthook is hook
