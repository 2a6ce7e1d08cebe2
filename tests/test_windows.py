"""Faults that only Windows, macOS or a GPU bring about, with those systems' parts stood in for."""

import ctypes
import os
import platform
import runpy
import site
import sys
from pathlib import Path

import pytest

from netra_desktop import atomic, folders
from netra_desktop.cli import main, startup
from netra_desktop.library.store import Library

RUN = Path(__file__).parents[1] / "run.py"


def held():
    error = PermissionError(13, "in use")
    error.winerror = 32
    return error


@pytest.mark.parametrize(("faults", "is_saved"), [(3, True), (99, False)])
def test_a_file_that_an_antivirus_program_holds_is_renamed_once_it_lets_go(tmp_path, monkeypatch, faults, is_saved):
    waits, replace = [], os.replace

    def replace_unless_held(*paths):
        if len(waits) < faults:
            raise held()
        replace(*paths)

    monkeypatch.setattr(os, "replace", replace_unless_held)
    monkeypatch.setattr(atomic.time, "sleep", waits.append)
    try:
        with atomic.atomic_file(tmp_path / "out" / "a.txt") as part:
            part.write_text("done")
    except PermissionError:
        assert not is_saved
    assert [each.name for each in (tmp_path / "out").iterdir()] == ["a.txt"] * is_saved and sum(waits) < 5


def test_wildcards_are_expanded_but_a_password_is_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b [1].pdf", "សំបុត្រ.pdf", "c.png"):
        Path(name).touch()
    words = startup.with_wildcards_expanded(["ocr", "*.pdf", "b [1].*", "*.tif", "--password", "*"])
    assert list(words) == ["ocr", "b [1].pdf", "សំបុត្រ.pdf", "b [1].pdf", "*.tif", "--password", "*"]


def test_with_no_console_a_missing_cpp_runtime_is_named_in_a_box(home, monkeypatch):
    def missing(name):
        raise FileNotFoundError(name)

    shown = []
    monkeypatch.setattr(main, "show_without_console", shown.append)
    for name in ("claim_process", "log_to"):
        monkeypatch.setattr(main, name, lambda *_: None)
    with monkeypatch.context() as windows, pytest.raises(SystemExit, match="1"):
        for name, value in (
            ("platform", "win32"),
            ("stdout", None),
            ("stderr", None),
            ("argv", ["netra", "--version"]),
        ):
            windows.setattr(sys, name, value)
        windows.setattr(ctypes, "CDLL", missing)
        main.main()
    assert "Visual C++" in shown[0]


def test_the_stores_python_keeps_the_library_where_uninstalling_it_does_not_reach(tmp_path, monkeypatch):
    (usual := tmp_path / "AppData").mkdir()
    (usual / "work").write_text("earlier")
    monkeypatch.delenv("NETRA_DESKTOP_HOME", raising=False)
    monkeypatch.setattr(platform, "system", lambda: "Windows")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(folders.platformdirs, "user_data_dir", lambda *_, **__: usual)
    assert folders.user_folder() == usual
    with monkeypatch.context() as store:
        store.setattr(sys, "base_prefix", r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.12")
        moved = folders.user_folder()
    assert moved != usual and (moved / "work").read_text() == "earlier" and folders.user_folder() == moved


def test_the_library_asks_macos_to_reach_the_disk(tmp_path):
    library = Library(tmp_path)
    assert library.database.execute("PRAGMA fullfsync").fetchone() == (1,)
    library.close()


@pytest.fixture
def script(tmp_path):
    """run.py's globals, from a copy in a folder with a Khmer name."""
    (root := tmp_path / "កម្មវិធី").mkdir()
    (root / "run.py").write_bytes(RUN.read_bytes())
    for name in ("pyproject.toml", "constraints.txt"):
        (root / name).touch()
    names = runpy.run_path(str(root / "run.py"))["prepare"].__globals__
    names["ENVIRONMENT"] = root / ".venv"
    return names


@pytest.mark.parametrize(
    ("version", "system", "words"),
    [
        ((3, 15), "win-amd64", "3.14"),
        ((3, 12), "win32", "64-bit"),
        ((3, 12), "win-arm64", "x64"),
        ((3, 12), "macosx-x86_64", "Apple"),
    ],
)
def test_a_python_with_no_wheels_is_refused(script, version, system, words):
    assert words in script["refusal"](version, system) and script["refusal"]((3, 11), "win-amd64") is None


def test_a_long_folder_gets_its_environment_in_a_short_one(script):
    root = Path("/", "a" * 70)
    assert root in script["environment_for"](root, "linux-x86_64").parents
    assert script["environment_for"](root, "win-amd64").parents[1] == Path.home()


def test_another_pythons_environment_is_made_again_and_finds_a_khmer_folder_in_any_code_page(script, monkeypatch):
    packages, calls = script["ENVIRONMENT"] / "Lib" / "site-packages", []

    def call(command, **_):
        calls.append(command[2:4])
        packages.mkdir(parents=True, exist_ok=True)
        (packages / "_netra_desktop.pth").write_text(str(script["ROOT"]), "utf-8")

    monkeypatch.setattr(script["subprocess"], "call", call)
    script["interpreter_of"] = lambda _: b"(3, 15) win32"
    script["prepare"]("")
    script["prepare"]("")
    assert calls == [["venv", "--clear"], ["pip", "install"]]
    monkeypatch.setattr(sys, "path", [])
    site.addpackage(packages, "_netra_desktop.pth", set())
    assert (packages / "_netra_desktop.pth").read_bytes().isascii() and sys.path == [str(script["ROOT"])]
