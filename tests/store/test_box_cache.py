import pytest

from fulcrum_cli.store import box_file


@pytest.fixture
def cache(game):
    box_file.decode.cache_clear()
    game("lookup hard", "roll attack FAB-250 --seed 1")
    assert not list(game.home.glob(".*.cache"))
    game("setup new Testland --length short")
    box_file.decode.cache_clear()
    return game.home / ".box.toml.cache"


def test_an_edited_box_outdates_its_cache(game, cache):
    assert cache.exists()
    game.edit("hit = [7, 10]", "hit = [2, 3]", game.home / "box.toml")
    assert game("roll attack FAB-250 --no-campaign --dice 3")["hits"] == 2


def test_a_damaged_cache_is_ignored(game, cache):
    cache.write_bytes(cache.read_bytes().replace(b"[7,10]", b"[2,3]"))
    assert game("roll attack FAB-250 --no-campaign --dice 3")["hits"] == 0
