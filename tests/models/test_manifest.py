import json

import pytest

from netra_desktop.errors import NetraError
from netra_desktop.models.manifest import Architecture, Manifest, read_manifest

FIRST_RELEASE = {
    "name": "tuned",
    "architecture": "swift",
    "alphabet": ["", "ក"],
    "sha256": "ab" * 32,
    "parent": "standard@17e383ab",
    "licence": "",
    "created": "2027-01-03T00:00:00+00:00",
    "scores": {"own_after": 1},
    "format": 1,
}


def read(folder, **changes):
    (folder / "manifest.json").write_text(json.dumps(FIRST_RELEASE | changes))
    return read_manifest(folder)


def test_a_manifest_of_the_first_release_opens_and_is_written_back_the_same(tmp_path):
    manifest = read(tmp_path)
    assert isinstance(manifest, Manifest) and manifest.architecture is Architecture.SWIFT
    manifest.write(tmp_path)
    assert json.loads((tmp_path / "manifest.json").read_bytes()) == FIRST_RELEASE and manifest.alphabet == ("", "ក")


@pytest.mark.parametrize("changes", [{"sha256": "../x"}, {"architecture": "x"}, {"scores": []}, {"format": None}])
def test_a_bad_manifest_is_no_model(tmp_path, changes):
    with pytest.raises(NetraError, match="does not hold a model"):
        read(tmp_path, **changes)


def test_a_later_format_asks_for_a_newer_program(tmp_path):
    with pytest.raises(NetraError, match="newer"):
        read(tmp_path, format=2, architecture="unknown")
