#!/usr/bin/env python3
"""Makes an environment with the tested versions, then starts Netra Desktop. Needs only Python.

python run.py [ARGUMENTS...]    the window, or the command line
python run.py --check           lint, types, layers and tests
python run.py --with doctr      install the docTR detector too
python run.py --package         build the folder that needs no Python
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
CHECKS = (
    ["-c", "from netra_desktop.ui.launch import qt_version; print('Qt', qt_version())"],
    ["-m", "ruff", "check", "."],
    ["-m", "ruff", "format", "--check", "."],
    ["-m", "mypy"],
    ["-c", "from importlinter.cli import lint_imports; raise SystemExit(lint_imports())"],
    ["-m", "pytest", "--numprocesses", "2", "--dist", "worksteal"],
)


def must(*arguments):
    if status := subprocess.call([PYTHON, *arguments], cwd=ROOT):
        sys.exit(status)


def pip_install(*arguments):
    must("-m", "pip", "install", "--disable-pip-version-check", *arguments)


def prepare(extra):
    """Does nothing, and needs no network, once the same versions are installed."""
    wanted = hashlib.sha256(b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")))
    stamp = ENVIRONMENT / f"installed-{extra or 'app'}"
    if stamp.exists() and stamp.read_text() == wanted.hexdigest():
        return
    has_pip = PYTHON.exists() and not subprocess.run([PYTHON, "-m", "pip", "-V"], capture_output=True).returncode
    if not has_pip and subprocess.call([sys.executable, "-m", "venv", ENVIRONMENT]):
        sys.exit("Python could not make an environment. On Debian or Ubuntu, run: sudo apt install python3-venv")
    if extra == "doctr":
        # Its torchvision chooses the torch, so the tested versions cannot be held.
        pip_install("-e", ".[doctr]")
        # docTR brings the OpenCV with its own Qt, which overwrites the files of the one without.
        must("-m", "pip", "uninstall", "-y", "opencv-python")
        pip_install("--force-reinstall", "--no-deps", "-c", "constraints.txt", "opencv-python-headless")
    else:
        pip_install("-c", "constraints.txt", "-e", f".[{extra}]" if extra else ".")
    for done in (stamp, ENVIRONMENT / "installed-app"):
        done.write_text(wanted.hexdigest())


def main(words):
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Netra Desktop needs Python 3.11 or later.")
    if words == ["--check"]:
        prepare("dev")
        for check in CHECKS:
            must(*check)
    elif words == ["--package"]:
        prepare("package")
        must("-m", "netra_desktop", "models", "fetch")
        must("-m", "PyInstaller", "--noconfirm", "netra.spec")
    elif words == ["--with", "doctr"]:
        prepare("doctr")
    else:
        prepare("")
        sys.exit(subprocess.call([PYTHON, "-m", "netra_desktop", *words]))


if __name__ == "__main__":
    main(sys.argv[1:])
