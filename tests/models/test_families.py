import pytest

from netra_desktop.errors import NetraError
from netra_desktop.folders import bundled
from netra_desktop.models import registry
from netra_desktop.models.families import FAMILIES
from netra_desktop.models.manifest import Architecture
from netra_desktop.recognition.choice import ModelChoice
from netra_desktop.recognition.opening import open_recogniser
from netra_desktop.runtime.devices import Device
from netra_desktop.runtime.engine import Engine

PAGE_MODEL = bundled("models", "layout", "page")


def test_every_architecture_with_weights_has_a_family():
    assert set(FAMILIES) == set(Architecture) - {Architecture.PAIR}


def test_only_models_that_read_print_are_offered():
    assert [folder.name for folder, _ in registry.manifests()] == ["standard"]


def test_the_page_model_is_not_imported_as_a_reader():
    with pytest.raises(NetraError, match="does not read text"):
        registry.import_models(PAGE_MODEL)
    assert list(registry.installed()) == ["standard"]


def test_the_page_model_is_not_opened_as_a_reader():
    with pytest.raises(NetraError, match="does not read text"):
        open_recogniser(ModelChoice(str(PAGE_MODEL)), Engine(Device.CPU))
