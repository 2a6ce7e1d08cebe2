import hashlib
import json
import os
import subprocess
import sys
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import safetensors.torch
import torch

from netra_desktop.errors import NetraError
from netra_desktop.models import registry
from netra_desktop.models.families import FAMILIES
from netra_desktop.models.manifest import Architecture, read_manifest
from netra_desktop.models.weights import load_network

pytestmark = pytest.mark.usefixtures("stocked_home")


class RunsCode:
    def __init__(self, marker):
        self.marker = marker

    def __reduce__(self):
        return os.mkdir, (str(self.marker),)


def crnn_checkpoint():
    weights = {
        f"_orig_mod.{name}": each for name, each in FAMILIES[Architecture.CRNN_18].build(193).state_dict().items()
    }
    return safetensors.torch.save(weights, {"c2i": json.dumps({"<blank>": 0, "ក": 1, "ខ": 5})})


@pytest.mark.parametrize(
    ("architecture", "classes", "millions"),
    [("netra-decoder", 176, 17.7), ("crnn-resnet18", 193, 13.6), ("crnn-resnet34", 193, 23.7)],
)
def test_parameter_counts_are_the_published_ones(architecture, classes, millions):
    assert round(sum(each.numel() for each in FAMILIES[architecture].build(classes).parameters()) / 1e6, 1) == millions


def test_a_failed_download_says_what_to_do(offline):
    with pytest.raises(NetraError, match=r"copy netra-ocr==0\.1\.1 from another PC"):
        registry.find_model("netra-decoder", lambda *_: None)
    assert list(registry.installed()) == ["standard"]


def test_a_file_with_the_wrong_hash_is_not_installed(offline, tmp_path):
    with zipfile.ZipFile(tmp_path / "netra_ocr-0.1.1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("netra_ocr/khmerocr_epoch570.pth", b"other")
    with pytest.raises(NetraError, match="not the published file"):
        registry.import_models(tmp_path)
    assert list(registry.installed()) == ["standard"]


def test_a_model_goes_to_another_pc_and_is_checked_there(tmp_path):
    registry.export_model(registry.find_model("netra-decoder"), tmp_path / "netra.zip")
    registry.remove_model("netra-decoder")
    [folder] = registry.import_models(tmp_path / "netra.zip")
    assert folder == registry.find_model("netra-decoder")
    (folder / "weights.safetensors").write_bytes(b"damaged")
    with pytest.raises(NetraError, match="damaged"):
        load_network(folder)


def test_a_cluster_checkpoint_loads_but_runs_no_code(tmp_path, monkeypatch):
    from netra_desktop.models.catalogue import catalogue
    from netra_desktop.models.convert import convert_published

    files, model = [tmp_path / "khmerocr_cluster_ar.pth", tmp_path / "vocabulary.json"], catalogue()["netra-cluster"]
    files[1].write_text(json.dumps({"ក្រុ": 2100}))
    torch.save({"model_state_dict": FAMILIES[model.architecture].build(2101).state_dict()}, files[0])
    convert_published(model, files, tmp_path / "good")
    assert read_manifest(tmp_path / "good").alphabet[2100] == "ក្រុ"
    torch.save({"model_state_dict": RunsCode(tmp_path / "ran")}, files[0])
    with pytest.raises(NetraError):
        convert_published(model, files, tmp_path / "bad")
    assert not (tmp_path / "ran").exists()


def test_a_crnn_is_fetched_from_a_hub():
    data = crnn_checkpoint()

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_response(200 if self.path.endswith("resnet18_bigru_epoch_25.safetensors") else 404)
            for name, value in {
                "X-Repo-Commit": "0" * 40,
                "ETag": hashlib.sha256(data).hexdigest(),
                "Content-Length": len(data),
            }.items():
                self.send_header(name, str(value))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(data)

    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        environment = os.environ | {"HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}", "NO_PROXY": "127.0.0.1"}
        subprocess.run(
            [sys.executable, "-m", "netra_desktop", "models", "fetch", "crnn-resnet18"], env=environment, check=True
        )
        server.shutdown()
    assert read_manifest(registry.find_model("crnn-resnet18")).alphabet[:6] == ("", "ក", "", "", "", "ខ")
