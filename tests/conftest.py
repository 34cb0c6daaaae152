import os
import sys

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("support")
from support import Game  # noqa: E402

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _no_waiting_for_the_disk(monkeypatch):
    """In-process tests skip real syncs; the crash tests model what a sync promises."""
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    if sys.platform == "darwin":
        monkeypatch.delattr("fcntl.F_FULLFSYNC")


@pytest.fixture
def game(tmp_path):
    return Game(tmp_path)


@pytest.fixture
def bare(tmp_path):
    """A first evening: nothing in the box."""
    return Game(tmp_path / "bare", box=False)


@pytest.fixture
def owner(game):
    """His box holds all that is printed on his cards, so he is asked for none of it."""
    box = game.home / "box.toml"
    box.write_text(f"complete = true\n{box.read_text(encoding='utf-8')}", encoding="utf-8")
    return game
