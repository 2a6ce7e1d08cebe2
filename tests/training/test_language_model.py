import math

import pytest

from netra_desktop.recognition.ctc.language_model import LanguageModel
from netra_desktop.training.language_model import build_language_model


@pytest.mark.parametrize("most", [60, 10_000])
def test_a_built_model_is_a_distribution_that_prefers_its_texts(tmp_path, most):
    texts = {"laws": "ព្រះរាជាណាចក្រកម្ពុជា ព្រះរាជក្រម ព្រះរាជក្រឹត្យ", "news": "ប្រទេសកម្ពុជា ព្រះអាទិត្យ"}
    for name, text in texts.items():
        (tmp_path / name).write_text(text, "utf-8")
    build_language_model([[tmp_path / name] for name in texts], tmp_path / "model.npz", most)
    model = LanguageModel(tmp_path / "model.npz")
    for before in ("", "ព្រះរាជ", "ហហហ"):
        assert math.isclose(sum(model.next_probabilities(before)[1]), 1, abs_tol=0.06)
    seen, unseen = model.log_probabilities("ព្រះ", ["រាជ", "ជារ"])
    assert seen > unseen + 2
