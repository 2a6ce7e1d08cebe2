import pytest

from netra_desktop.ui.single_instance import SingleInstance


@pytest.mark.parametrize("left", [b"", b"\0" * 40])
def test_a_lock_that_a_power_cut_left_is_taken_over_and_then_held(qapp, tmp_path, left):
    (tmp_path / "window.lock").write_bytes(left)
    first = SingleInstance(tmp_path)
    assert first.claim() and not SingleInstance(tmp_path).claim()
    first.release()
