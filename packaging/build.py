"""Builds the folder that needs no Python, and on Windows its setup program. Run it with: python run.py --package"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
HOME = ROOT / "build" / "home"
"""A data folder of its own, so that none of the builder's models or graphs goes into the app."""


def make_graphs() -> None:
    """Reading a page makes each graph that the first page would otherwise wait for."""
    import netra_desktop
    from netra_desktop.models.catalogue import PUBLISHED_NETRA
    from netra_desktop.models.registry import find_model
    from netra_desktop.training.synth.sample import sample_png

    shutil.rmtree(HOME / "graphs", ignore_errors=True)
    find_model(PUBLISHED_NETRA, lambda done, total: None)
    (HOME / "sample.png").write_bytes(sample_png())
    netra_desktop.ocr(HOME / "sample.png", device="cpu")


def make_setup_program() -> None:
    from netra_desktop import __version__

    places = [os.environ["PATH"], str(Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS"))]
    if not (makensis := shutil.which("makensis", path=os.pathsep.join(places))):
        sys.exit("The folder is built. For its setup program, install NSIS 3 and run this again.")
    subprocess.run([makensis, "-V2", f"-DVERSION={__version__}", ROOT / "packaging" / "setup.nsi"], check=True)


if __name__ == "__main__":
    os.environ["NETRA_DESKTOP_HOME"] = str(HOME)
    make_graphs()
    subprocess.run([sys.executable, "-m", "PyInstaller", "--noconfirm", "netra.spec"], cwd=ROOT, check=True)
    if sys.platform == "win32":
        make_setup_program()
