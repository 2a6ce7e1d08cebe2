"""Damaged models, and installations that are under way."""

import shutil
import subprocess
import sys

import pytest

from netra_desktop.atomic import atomic_folder
from netra_desktop.errors import NetraError
from netra_desktop.models import registry
from netra_desktop.training.job import Job
from netra_desktop.workers import jobs


def test_fetching_does_not_pass_truncated_weights_for_a_model(home):
    shutil.copytree(registry.find_model("standard") / "swift", folder := home / "models/netra-decoder")
    assert jobs.fetch_model(print, "netra-decoder") == folder
    (folder / "weights.safetensors").write_bytes(b"cut")
    with pytest.raises(NetraError, match="could not be downloaded"):
        jobs.fetch_model(print, "netra-decoder")


def test_importing_a_model_again_replaces_its_truncated_weights(home):
    source = registry.find_model("standard") / "swift"
    [folder] = registry.import_models(source)
    (folder / "weights.safetensors").write_bytes(b"cut")
    assert registry.import_models(source) == [folder]
    assert (folder / "weights.safetensors").read_bytes() == (source / "weights.safetensors").read_bytes()


def test_tuning_clears_a_killed_runs_folder_but_not_an_installation_under_way(home):
    (abandoned := home / "models/.netra-0.part").mkdir(parents=True)
    with atomic_folder(home / "models/arriving") as part:
        with pytest.raises(NetraError, match="at least"):
            jobs.tune(print, home / "library", {}, Job(home / "models/tuned", "standard"))
        assert part.is_dir() and not abandoned.exists()
    assert [each.name for each in (home / "models").iterdir()] == ["arriving"]


def test_a_download_onto_a_full_disk_says_so(tmp_path, monkeypatch):
    pip = [sys.executable, "-c", "raise OSError(28, 'No space left on device')"]
    usual = subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda _, **options: usual(pip, **options))
    with pytest.raises(NetraError, match="disk is full"):
        registry.find_model("netra-decoder", print)
