import pytest

from fulcrum_cli.store import box_cache, box_file, campaign_file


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


@pytest.mark.parametrize(
    "edit", [("\nso = 30", "\nso = 7"), ("vp = 5\n", "vp = 7\n"), ("\n[tracks]", "\ncards = 7\n[tracks]")]
)
def test_a_campaigns_cached_cards_hide_no_hand_edit(game, monkeypatch, edit):
    monkeypatch.setattr(box_cache, "SMALLEST", 0)
    game.begin().fly(10, "102")
    game.edit(*edit)
    cached = game.run("debrief --destroyed --dry-run --json")
    (game.home / ".campaign-cards.cache").unlink()
    campaign_file._recent.clear()
    assert game.run("debrief --destroyed --dry-run --json") == cached
    assert "Hand edit" in cached.out or cached.status == 3
