#!/usr/bin/env python3
"""Makes an environment with the tested versions, then starts Netra Desktop. Needs only Python.

python run.py [ARGUMENTS...]    the window, or the command line
python run.py --check           lint, types, layers and tests
python run.py --with doctr      install the docTR detector too
python run.py --package         build the folder that needs no Python, and on Windows the setup program
"""

import hashlib
import os
import platform
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 14)
"""Those for which every tested version has a wheel."""
SYSTEMS = ("win-amd64", "linux-x86_64", "linux-aarch64", "macosx-arm64")
LONGEST_ROOT = 60
"""Characters. Windows allows a path 260, and torch's deepest file takes about 190 of them."""
CHECKS = (
    ["-c", "from netra_desktop.ui.launch import qt_version; print('Qt', qt_version())"],
    ["-m", "ruff", "check", "."],
    ["-m", "ruff", "format", "--check", "."],
    ["-m", "mypy"],
    ["-c", "from importlinter.cli import lint_imports; raise SystemExit(lint_imports())"],
    ["-m", "pytest", "--numprocesses", "2", "--dist", "worksteal"],
)


def environment_for(root, system):
    if system.startswith("win") and len(str(root)) > LONGEST_ROOT and not (root / ".venv" / "installed-app").exists():
        return Path.home() / ".netra-venvs" / hashlib.sha256(os.fsencode(root)).hexdigest()[:8]
    return root / ".venv"


def this_system():
    # One macOS build of Python runs on both kinds of Mac.
    return "macosx-" + platform.machine() if sys.platform == "darwin" else sysconfig.get_platform()


ENVIRONMENT = environment_for(ROOT, this_system())
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def refusal(version, system):
    """Why the tested versions cannot be installed for a Python, or None."""
    if not OLDEST_PYTHON <= version <= NEWEST_PYTHON:
        return "Netra Desktop needs Python 3.11 to 3.14. Install one of those, and start run.py with it."
    if system.startswith("win") and system not in SYSTEMS:
        return "Netra Desktop needs the 64-bit (x64) Python, on an ARM PC too. Install it, and start run.py with it."
    if system not in SYSTEMS:
        return "Netra Desktop runs on 64-bit Windows and Linux, and on Macs with Apple silicon. This is " + system + "."
    return None


def must(*arguments):
    if status := subprocess.call([PYTHON, *arguments], cwd=ROOT):
        sys.exit(status)


def pip_install(*arguments):
    must("-m", "pip", "install", "--disable-pip-version-check", *arguments)
    # Python 3.11 reads this file in the PC's code page, and does not start at all if the folder's name is Khmer.
    for pattern in ("Lib/site-packages", "lib/*/site-packages"):
        for file in ENVIRONMENT.glob(pattern + "/*netra_desktop*.pth"):
            file.write_text(f"import sys; sys.path.append({str(ROOT)!a})\n")


def interpreter_of(python):
    """Its version and system, or nothing if it cannot start or has lost pip, as when Python is upgraded under it."""
    asked = "import pip, sys, sysconfig; print(sys.version_info[:2], sysconfig.get_platform())"
    try:
        return subprocess.run([python, "-c", asked], capture_output=True).stdout.strip()
    except OSError:
        return b""


def prepare(extra):
    """Does nothing, and needs no network, once the same versions are installed."""
    wanted = hashlib.sha256(b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")))
    wanted.update(os.fsencode(ROOT))
    stamp, interpreter = ENVIRONMENT / f"installed-{extra or 'app'}", interpreter_of(PYTHON)
    if interpreter and stamp.exists() and stamp.read_text() == wanted.hexdigest():
        return
    if problem := refusal(sys.version_info[:2], this_system()):
        sys.exit(problem)
    # What another Python left, perhaps after failing to install, is of no use to this one.
    is_ours = interpreter == f"{sys.version_info[:2]} {sysconfig.get_platform()}".encode()
    if not is_ours and subprocess.call([sys.executable, "-m", "venv", "--clear", ENVIRONMENT]):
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
    if words == ["--check"]:
        prepare("dev")
        for check in CHECKS:
            must(*check)
    elif words == ["--package"]:
        prepare("package")
        must("packaging/build.py")
    elif words == ["--with", "doctr"]:
        prepare("doctr")
    else:
        prepare("")
        sys.exit(subprocess.call([PYTHON, "-m", "netra_desktop", *words]))


if __name__ == "__main__":
    main(sys.argv[1:])
