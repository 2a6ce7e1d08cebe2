from pathlib import Path

import numpy as np
import onnx
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from netra_desktop.models.alphabet import END, START
from netra_desktop.models.manifest import read_manifest
from netra_desktop.models.registry import find_model
from netra_desktop.models.weights import load_network
from netra_desktop.networks.chunks import cut_chunks, whole
from netra_desktop.recognition.choice import ModelChoice
from netra_desktop.recognition.contrast import prepare_line
from netra_desktop.recognition.decoder.search import search
from netra_desktop.recognition.opening import open_recogniser
from netra_desktop.runtime import gpu
from netra_desktop.runtime.devices import Device, Part
from netra_desktop.runtime.engine import Engine
from netra_desktop.runtime.parts import load_part
from tests.making import LINES, crop_of, seen

pytestmark = pytest.mark.usefixtures("stocked_home")
AS_PRINTED = ["ឆ្នាំ២០២០", "1000000", "01.01.1990", "IDKHM0101012345<<<<<<<<<<<<<<<", "ឪពុក ឫស ឮ ៥០០៛"]


def recogniser(name, **options):
    return open_recogniser(ModelChoice.named(name, **options), Engine(Device.CPU))


@pytest.mark.parametrize("model", ["swift", "standard", "netra"])
@pytest.mark.parametrize("text", AS_PRINTED)
def test_repeats_and_rare_letters_come_out_as_printed(model, text):
    assert seen(recogniser(model).read([crop_of(text)])) == seen([text])


@pytest.mark.parametrize(("model", "beam"), [("standard", 1), ("netra-decoder", 1), ("netra-decoder", 3)])
def test_a_long_line_neither_stutters_nor_skips(model, beam):
    text = " ".join(["ព្រះរាជាណាចក្រកម្ពុជា ជាតិ សាសនា"] * 4)
    assert seen(recogniser(model, beam=beam).read([crop_of(text, "Siemreap")])) == seen([text])


@pytest.mark.parametrize("model", ["swift", "standard"])
def test_a_line_reads_the_same_in_any_batch(model):
    reader, crops = recogniser(model), [crop_of(text) for text in LINES]
    assert reader.read(crops) == [reader.read([crop])[0] for crop in crops]


@pytest.mark.parametrize("model", ["swift", "netra"])
def test_int8_and_whole_lines_read_as_torch_does_on_chunks(model, monkeypatch):
    folder, torch_runner = find_model("standard") / model, gpu.torch_runner
    monkeypatch.setattr(gpu, "torch_runner", lambda folder, part, _: torch_runner(folder, part, "cpu"))
    in_torch = Engine(Device.CPU)
    in_torch.device = Device.CUDA
    readers = [open_recogniser(ModelChoice(str(folder)), engine) for engine in (Engine(Device.CPU), in_torch)]
    texts = ["01.01.1990", "ឆ្នាំ២០២០"]
    crops = [np.asarray(Image.open(Path(__file__).with_name("date.png"))), crop_of(texts[1])]
    assert [seen(reader.read(crops)) for reader in readers] == [texts, texts]
    assert in_torch.device is Device.CUDA


@pytest.mark.xfail(
    reason="Alone, the head drops a dot that is kerned between two ones. With swift it does not.", strict=False
)
def test_the_head_alone_reads_a_tightly_kerned_date():
    reader = open_recogniser(ModelChoice(str(find_model("standard") / "netra")), Engine(Device.CPU))
    assert seen(reader.read([crop_of("01.01.1990")])) == ["01.01.1990"]


@given(st.integers(1, 700))
def test_a_whole_lines_windows_are_its_chunks(width):
    line = np.random.default_rng(width).integers(0, 255, (48, width), np.uint8)
    cut = whole(line)
    columns = cut.pixels[0, 0].reshape(48, -1, 4)
    assert np.array_equal(columns[:, cut.windows].reshape(48, -1, 100).swapaxes(0, 1), cut_chunks(line)[:, 0])


@torch.no_grad()
def test_the_tiled_encoder_gives_what_the_plain_one_does():
    plain, tiled = (load_part(find_model("netra-decoder"), part) for part in (Part.ENCODER, Part.WHOLE_LINE_ENCODER))
    pixels, windows, inside = map(torch.from_numpy, whole(prepare_line(crop_of("កម្ពុជា 1990"))[:, :104]))
    # The plain one pools a chunk's width of columns, so this gives it the first chunk's.
    plain.cnn.pool_columns = torch.nn.functional.pad(plain.cnn.pool_columns, (0, 0, 0, 2))
    tiled.cnn.pool_columns = plain.cnn.pool_columns[:-2]
    expected = plain(pixels)[0]
    assert torch.dist(tiled(pixels, windows, inside)[0], expected) < 1e-4 * expected.norm()


def test_a_graph_from_an_earlier_release_is_replaced(home):
    [graph] = (home / "graphs").glob(f"{read_manifest(find_model('standard') / 'swift').sha256}-*")
    earlier = graph.rename(graph.with_name(graph.name.rpartition("-")[0] + "-0.1.0.onnx"))
    assert seen(recogniser("swift").read([crop_of("1990")])) == ["1990"]
    assert (graph.exists(), earlier.exists()) == (True, False)


def test_the_cached_batched_search_equals_a_plain_one():
    network = load_network(find_model("netra-decoder"))
    with torch.inference_mode():
        patches = [
            network(torch.from_numpy(cut_chunks(prepare_line(crop_of(text))))) for text in ("កម្ពុជា", "Cambodia 2020")
        ]
        for each, found in zip(patches, search(network, patches), strict=True):
            ids, lines = [START], network.dec.remember(network.merge(each))
            while ids[-1] != END:
                ids.append(int(network.dec(torch.tensor([ids]), lines, None)[0][0, -1].argmax()))
            assert [token for token, _ in found] == ids[1:-1]


def test_int8_weights_cannot_saturate_without_vnni(home):
    signed = [
        onnx.numpy_helper.to_array(each)
        for graph in (home / "graphs").iterdir()
        for each in onnx.load(graph).graph.initializer
        if each.data_type == onnx.TensorProto.INT8
    ]
    assert sum(each.size for each in signed) > 30e6
    # Two products of a byte and a weight are summed in 16 bits.
    assert 2 * 255 * max(abs(each.astype(int)).max() for each in signed) < 2**15


def test_half_precision_in_torch_agrees_with_the_graph():
    folder, chunks = find_model("netra-decoder"), cut_chunks(prepare_line(crop_of("កម្ពុជា")))[:1]
    half, int8 = (
        gpu.torch_runner(folder, Part.ENCODER, "cpu")(chunks),
        Engine(Device.CPU).runner(folder, Part.ENCODER)(chunks),
    )
    assert np.linalg.norm(half - int8) < 0.1 * np.linalg.norm(half)


def test_a_failing_gpu_hands_over_to_the_cpu(monkeypatch):
    def out_of_memory(*_):
        raise torch.OutOfMemoryError

    monkeypatch.setattr(gpu, "torch_runner", lambda *_: out_of_memory)
    engine = Engine(Device.CPU)
    engine.device = Device.CUDA
    assert seen(open_recogniser(ModelChoice(), engine).read([crop_of("1000000")])) == ["1000000"]
    assert engine.device is Device.CPU
