import pickle
import pkgutil
import shutil
import tempfile

import numpy as np
import onnx
import pytest

from netra_desktop.folders import bundled, user_folder
from netra_desktop.runtime import cpu
from netra_desktop.runtime.devices import Part


def export_small(function, *arguments):
    """Stands in for the export from torch, and leaves the quantising as it is."""

    if "export_part" not in function:
        return pkgutil.resolve_name(function)(*arguments)
    text = '<ir_version: 8, opset_import: ["" : 17]> g (float[1,1,2,2] x) => (float[1,1,2,2] y)'
    text += " <float[1,1,1,1] w = {2}> {y = Conv(x, w)}"
    onnx.save(onnx.parser.parse_model(text), arguments[2])
    return arguments[3].write_bytes(pickle.dumps([[np.ones((1, 1, 2, 2), np.float32)]]))


def test_a_graph_is_made_under_a_khmer_name_and_a_packaged_one_is_used_as_it_is(home, tmp_path, monkeypatch):
    (scratch := tmp_path / "សុខា").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    monkeypatch.setenv("NETRA_DESKTOP_HOME", str(scratch / "ទិន្នន័យ"))
    monkeypatch.setattr(cpu, "run_in_subprocess", export_small)
    model, ones = bundled("models", "layout", "page"), np.ones((1, 1, 2, 2), np.float32)
    assert cpu.cpu_runner(model, Part.PAGE, 1)(ones) == pytest.approx(2 * ones, abs=0.05)
    shutil.move(user_folder("graphs"), tmp_path / "graphs")
    monkeypatch.setattr(cpu, "bundled", tmp_path.joinpath)
    assert cpu.cpu_runner(model, Part.PAGE, 1)(ones).shape == ones.shape and not any(user_folder("graphs").iterdir())
