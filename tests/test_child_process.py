import pytest

from netra_desktop import child_process
from netra_desktop.errors import NetraError, ProcessDiedError


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (("os:listdir", "no such folder"), FileNotFoundError),
        (("json:loads", "{"), NetraError),
        (("os:_exit", 9), ProcessDiedError),
    ],
)
def test_a_childs_failure_comes_back_as_an_error_that_the_caller_can_handle(monkeypatch, call, error):
    monkeypatch.setattr(child_process, "is_own_process", lambda: False)
    with pytest.raises(error):
        child_process.run_in_subprocess(*call)
