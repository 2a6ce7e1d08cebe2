import random
from pathlib import Path

import numpy as np
import pytest
import torch
from PIL import Image

from netra_desktop.errors import NetraError
from netra_desktop.models.alphabet import Alphabet
from netra_desktop.models.families import FAMILIES
from netra_desktop.models.manifest import Architecture, read_manifest
from netra_desktop.models.registry import find_model
from netra_desktop.models.weights import save_network
from netra_desktop.runtime.devices import Device
from netra_desktop.runtime.engine import Engine
from netra_desktop.training import starting
from netra_desktop.training.datasets import Example, hold_out, load_examples
from netra_desktop.training.evaluation import transcripts
from netra_desktop.training.fitting import learner_for
from netra_desktop.training.job import Recipe
from netra_desktop.training.loop import Optimiser, Plan, train
from netra_desktop.training.scoring import compare
from netra_desktop.training.synth.recipe import line_maker
from netra_desktop.training.synth.texts import invented_cluster
from netra_desktop.training.synth.writing import make_lines
from tests.making import crop_of, packed

pytestmark = pytest.mark.usefixtures("stocked_home")
TEXTS = ["កា", "ខ1"]
TABLES = {
    "tsv": 'a.png\t"ក", ខ\nb.png\t០១\n',
    "excel": '\ufefffile,text\r\na.png,"""ក"", ខ"\r\nb.png,០១\r\n,\r\n',
    "titled": 'Our lines\n\nNo;Text;File\n1;"""ក"", ខ";C:\\scans\\A.PNG\n2;០១;b.png\n',
}


def test_the_same_seeds_give_the_same_lines_on_any_number_of_cores():
    for seed, line in zip(range(5, 125), make_lines(Recipe(), range(5, 125), 2), strict=True):
        crop, text = line_maker(Recipe()).make(seed)
        assert line.text == text and np.array_equal(line.crop, crop) and Alphabet().can_write(text)


def test_the_hybrid_vocabulary_falls_back_to_characters():
    alphabet, rng = Alphabet([*"កខគរ្ាុAB"]).with_clusters(["ក្រុកាAB"] * 2), random.Random(0)
    assert alphabet.split("ក្រុខ្រាAB") == ["ក្រុ", *"ខ្រា", "A", "B"]
    for text in ("".join(invented_cluster(rng) for _ in range(8)) for _ in range(50)):
        assert "".join(alphabet.split(text)) == text


@pytest.mark.parametrize(
    ("architecture", "how"),
    [
        ("swift", "new"),
        ("netra-head", "new"),
        ("crnn-resnet18", "new"),
        ("crnn-resnet34", "new"),
        ("netra-decoder", "new"),
        ("netra-decoder", "clusters"),
        ("netra-ctc", "whole"),
    ],
)
def test_each_architecture_learns_and_reads_the_same_once_saved(tmp_path, architecture, how):
    torch.manual_seed(0)
    engine, texts = Engine(Device.CPU), TEXTS if how == "new" else ["ខ្លា", "Ω"]
    # Fixed pictures of TEXTS, so that the steps it takes do not change with the generator.
    pictures = [np.asarray(Image.open(Path(__file__).with_name(f"line{number}.png"))) for number in range(2)]
    examples = [Example(picture, text) for picture, text in zip(pictures, texts, strict=True)]
    if how == "new":
        network, manifest = starting.new_network(Architecture(architecture), texts, [])
        # With the same two pictures at every step, running statistics need no long memory.
        for layer in (each for each in network.modules() if isinstance(each, torch.nn.BatchNorm2d)):
            layer.momentum = 0.7
    else:
        parent = find_model("netra-decoder") if how == "clusters" else find_model("standard") / "netra"
        network, manifest = starting.child_of(parent, texts, 2 * texts * (how == "clusters"), whole=how == "whole")
    learner = learner_for(network, manifest, lambda: find_model("netra-decoder"), engine, whole=how != "clusters")
    inputs, targets = (
        [learner.prepare(each.crop) for each in examples],
        [learner.alphabet.encode(each) for each in texts],
    )
    learner.network.train()
    for done, loss in train(
        learner.network, lambda _: learner.loss(inputs, targets), Plan(200, learner.rate, 3, adam_boost=15)
    ):
        if done % 5 == 0 and loss < 0.1:
            with torch.no_grad():
                learner.network.eval()
                if learner.transcribe(inputs) == targets:
                    break
            learner.network.train()
    save_network(network, manifest, tmp_path)
    assert transcripts(tmp_path, examples, engine) == texts
    assert read_manifest(tmp_path).architecture == architecture and ("ខ្លា" in manifest.alphabet) == (how == "clusters")


@pytest.mark.parametrize("architecture", [name for name, family in FAMILIES.items() if family.design])
def test_the_layer_that_writes_symbols_gets_the_rate_that_a_new_symbol_needs(architecture):
    with torch.device("meta"):
        network = FAMILIES[architecture].build(classes := 101)
    [output] = (each for each in network.modules() if getattr(each, "out_features", 1) % classes == 0)
    _, adam = Optimiser(network).parts
    assert any(each is output.weight for each in adam.param_groups[0]["params"])


def test_a_resumed_run_ends_where_an_unbroken_one_does(tmp_path):
    def run(checkpoint, stop):
        torch.manual_seed(0)
        network = torch.nn.Sequential(torch.nn.Linear(4, 4))
        for done, _ in train(
            network,
            lambda step: network(torch.full((4,), step / 50)).float().square().sum(),
            Plan(80, 0.01),
            checkpoint,
        ):
            if done == stop:
                break
        return network[0].weight

    run(tmp_path / "checkpoint", 60)
    assert torch.equal(run(tmp_path / "checkpoint", None), run(None, None))


def test_whole_documents_are_held_out():
    kept, held = hold_out([Example(None, "", f"d{index % 7}") for index in range(70)])
    assert held and not {each.document for each in kept} & {each.document for each in held}


@pytest.fixture
def pictures(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.png").write_bytes(packed(crop_of(name)))
    return tmp_path


@pytest.mark.parametrize("kind", TABLES)
def test_a_table_of_labels_is_read_as_people_save_it(pictures, kind):
    (pictures / "labels.csv").write_bytes(TABLES[kind].encode())
    assert [each.text for each in load_examples(pictures)] == ['"ក", ខ', "០១"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("a.png,ក".encode("utf-16"), "UTF-8"),
        (b"a.png,one,two", "labels.csv:1"),
        (b"a.png,x\nc.png,y", "labels.csv:2"),
        (b"a.png,?????", "lost"),
    ],
)
def test_an_ambiguous_table_is_refused_with_the_cause(pictures, data, cause):
    (pictures / "labels.csv").write_bytes(data)
    with pytest.raises(NetraError, match=cause):
        load_examples(pictures)


def test_scores_ignore_spacing():
    tally = compare("ab cd\nef", "abcX e f")
    assert (tally.char_errors, tally.word_errors, tally.words, tally.exact_lines) == (1, 1, 3, 1)
