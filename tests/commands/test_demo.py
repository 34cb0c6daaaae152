import pytest
from support import sweep


@pytest.mark.parametrize("kind", sweep(["", "--interceptor", "--hard"], quick=[""]))
def test_the_demo_plays_to_the_end_and_touches_nothing_of_the_players(game, kind):
    before = game.begin().files()
    told = game.text(f"demo {kind}")
    assert all(part in told for part in ("invented", "$ fulcrum board next", "Turn 1 of", "Campaign complete"))
    assert max(len(line) for line in told.splitlines() if str(game.folder) not in line) <= 80
    assert {path: data for path, data in game.files().items() if "fulcrum-demo" not in path.parts} == before
    (left,) = game.folder.glob("fulcrum-demo/*.toml")
    assert game(f'check -c "{left}"')["ok"]


@pytest.mark.sweep
def test_the_seed_decides_its_course(bare):
    def story(seed):
        file = bare(f"demo --seed {seed}")["file"]
        return bare(f'report -c "{file}"')["days"]

    assert story(1) == story(1) != story(2)
