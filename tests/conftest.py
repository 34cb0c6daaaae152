import gc
import os
import sys

import pytest
from hypothesis import HealthCheck, settings

# Without bytecode, every worker and every process that a test starts would compile the program afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

pytest.register_assert_rewrite("support")
from support import SWEEP, Game  # noqa: E402

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # with every test and library loaded, frequent collections take a tenth of the time


def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("sweep") and not SWEEP:
            item.add_marker(pytest.mark.skip(reason="a long sweep: set FULCRUM_TEST_SWEEP=1 to run it"))


@pytest.fixture(autouse=True)
def _no_waiting_for_the_disk():
    """In-process tests skip real syncs; the crash tests model what a sync promises."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", lambda descriptor: None)
        if sys.platform == "darwin":
            patch.delattr("fcntl.F_FULLFSYNC")
        yield


def may_copy(request):
    """Whether a test may share set-ups with others. One that patches the program must play its own."""
    return "monkeypatch" not in request.fixturenames


@pytest.fixture
def game(tmp_path, request):
    return Game(tmp_path, copies=may_copy(request))


@pytest.fixture
def bare(tmp_path, request):
    """A first evening: nothing in the box."""
    return Game(tmp_path / "bare", box=False, copies=may_copy(request))


@pytest.fixture
def owner(game):
    """His box holds all that is printed on his cards, so he is asked for none of it."""
    return game
