"""Netra Desktop beside Tesseract and netra-ocr, in one run.

    python benchmarks/speed.py WORKLOAD... [--peer PYTHON] [--engines tesseract,command,swift,window]

A workload is a file or a folder; NAME.txt beside a file gives its CER. PYTHON is that of an environment with netra-ocr.
The peers read pages that were drawn for them beforehand; our times include opening and drawing the files.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import psutil
from PIL import Image

from netra_desktop.intake.files import gather_files, is_pdf, open_source
from netra_desktop.training.scoring import Tally, compare

PROBES = Path(__file__).with_name("probes.py")
MODELS = {"command": "standard", "swift": "swift", "netra": "netra", "decoder": "netra-decoder"}


def measure(command, environment):
    """Seconds in all, seconds to the first page, peak megabytes of all its processes, and its notes."""
    start, peak = time.time(), 0
    with tempfile.TemporaryFile("w+") as said:
        process = psutil.Popen(
            list(map(str, command)), stdout=said, stderr=subprocess.STDOUT, env=os.environ | environment
        )
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))
            with suppress(psutil.TimeoutExpired):
                process.wait(0.1)
        seconds = time.time() - start
        said.seek(0)
        output = said.read()
    marks = dict(line[2:].split(" ", 1) for line in output.splitlines() if line.startswith("@ "))
    if "first" not in marks:
        sys.exit(output)
    return seconds, float(marks["first"]) - start, peak / 1e6, marks.get("note", "")


def pictures_of(files, folder):
    for index, file in enumerate(files):
        with closing(open_source(file)) as source:
            for number in range(source.page_count):
                if is_pdf(file) or source.page_count > 1:
                    Image.fromarray(source.render(number).image).convert("L").save(
                        folder / f"{index:04}-{number:04}.png", compress_level=1
                    )
                else:
                    shutil.copy(file, folder / f"{index:04}-{number:04}{file.suffix}")
    return sorted(folder.iterdir())


def error_rate(files, out):
    total = Tally()
    for index, file in enumerate(files):
        if file.with_suffix(".txt").exists():
            parts = sorted(out.glob(f"{index:04}-*.txt")) or [out / f"{file.stem}.txt"]
            total += compare(
                file.with_suffix(".txt").read_text("utf-8-sig"),
                "\n".join(each.read_text("utf-8-sig") for each in parts),
            )
    return f"{total.cer:.2f}%" if total.chars else ""


def compare_engines(workload, engines, peer, scratch):
    files = gather_files([workload])
    (scratch / "pages").mkdir()
    pictures, base = pictures_of(files, scratch / "pages"), None
    for engine in engines:
        (out := scratch / engine).mkdir()
        if engine in MODELS:
            command = [
                sys.executable,
                PROBES,
                "command",
                "ocr",
                *files,
                "--out",
                out,
                "--format",
                "txt,json",
                "--model",
                MODELS[engine],
            ]
        else:
            command = [
                peer if engine == "netra-ocr" else sys.executable,
                PROBES,
                engine,
                out,
                *(files if engine == "window" else pictures),
            ]
        seconds, first, megabytes, note = measure(command, {"YOLO_OFFLINE": "true"})
        base = base or seconds
        figures = (
            f"{seconds:.1f} | {len(pictures) / seconds:.2f} | {base / seconds:.2f}x | {first:.1f} | {megabytes:.0f}"
        )
        print(
            f"| {workload.name} ({len(pictures)}) | {engine} | {figures} | {error_rate(files, out)} | {note} |",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("workloads", nargs="+", type=Path)
    parser.add_argument("--peer")
    parser.add_argument("--engines", default="tesseract,command,swift,window", help=f"also {', '.join(MODELS)}")
    options = parser.parse_args()
    chosen = options.engines.split(",") + ["netra-ocr"] * bool(options.peer)
    print(f"| Workload (pages) | Engine | Seconds | Pages/s | To {chosen[0]} | First page, s | Peak MB | CER | |")
    print("|---" * 9 + "|")
    for each in options.workloads:
        with tempfile.TemporaryDirectory() as folder:
            compare_engines(each, chosen, options.peer, Path(folder))
