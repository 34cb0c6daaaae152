"""`advise`: commands that run as they stand, from what a player can see."""

import pytest
from support import sweep


def follow(game, until):
    """Run the advice until `until` holds for it, and return that advice."""
    for _ in range(300):
        advice = game("advise")
        if until(advice):
            return advice
        assert advice["why"]
        game(*advice["commands"])
    pytest.fail("the advice never gets there")


def drafted(game, flags=""):
    game(f"setup new Testland --length short --practice --days 2 --so 20 {flags}")
    return game


@pytest.mark.parametrize(
    "flags", sweep(["--seed 1 --sheet hard", "--seed 2 --interceptor"], quick=["--seed 2 --interceptor"])
)
def test_following_it_plays_a_campaign_to_its_end(bare, flags):
    last = follow(drafted(bare, flags), lambda advice: not advice["commands"])
    assert (last["why"], bare.status["outcome"]["cause"]) == ("The campaign has ended.", "completed")
    assert bare.status["vp"] > 0


def test_it_writes_nothing_and_the_campaigns_seed_does_not_move_it(bare):
    follow(drafted(bare, "--seed 1"), lambda advice: advice["commands"][0].startswith("mission arm"))
    before, advice = bare.files(), bare("advise")
    assert bare.files() == before
    bare.edit("seed = 1", "seed = 77")
    assert bare("advise") == advice


def test_with_an_empty_box_it_says_what_only_the_player_can_do(bare):
    bare("setup new Testland --length short --days 2 --so 9")
    assert "yours to choose" in bare("advise")["why"]
    bare("setup pilot A-1 skilled 9/0/5/9 --cost 0", "setup pilot A-2 average 9/0/5/9 --cost 0", "setup done --day 1")
    assert (bare("advise")["commands"], "a Target" in bare("advise")["why"]) == ([], True)
    bare("day draw 7 --trait none")
    assert follow(bare, lambda advice: not advice["commands"])["why"].startswith("The fight is yours")
    assert bare.status["next"] == "debrief"


def test_a_draw_from_the_players_own_cup_is_left_to_him(game):
    game.begin().fly(16, "245")(f"board start --drawn {','.join(['none'] * 11)}")
    assert "Draw from the cup" in follow(game, lambda advice: not advice["commands"])["why"]


def test_the_new_co_is_one_who_is_senior_after_the_promotions(game):
    game.begin().fly(44, "101 246 245")("adjust --xp 7 --pilot 245", "adjust --xp 7 --pilot 246")
    game("mission destroyed 101", "mission csar 101 missing", "debrief --hits 1")
    game(*game("advise")["commands"])
    assert game.status["co"] in ("firebird-245", "firebird-246")


def test_a_target_that_would_lose_the_campaign_is_passed_over(game):
    game.begin()("adjust --ops 4", "day draw 41", "day draw 38", "day draw 44")
    assert game("advise")["commands"] in (["day select 38"], ["day select 44"], ["day select 44 38"])


def test_weapons_that_are_left_go_to_csar(game):
    game.begin().arrive("245 246", "mission arm 245 3xFAB-250")("mission destroyed 246", "board next")
    game("board leave")
    assert game("advise")["commands"] == ["roll csar --expend 3 --pilot firebird-246"]


@pytest.mark.parametrize(("titles", "stress"), [("lecture", 0), ("film", 1)])
def test_a_zampolit_card_is_overridden_only_if_it_is_one_that_was_named(game, titles, stress):
    with (game.home / "box.toml").open("a", encoding="utf-8") as box:
        box.write("[zampolit]\nLecture = { optional = true, effects = { stress = 1 } }\nFilm = { optional = true }\n")
    game.begin()
    while "Lecture" not in game.said(f"deck zampolit --override-if {titles}"):
        game("undo", "roll d10")
    assert (game.pilot(101)["stress"], game.pilot(102)["stress"]) == (1 - stress, stress)


def test_a_hopeless_flight_leaves_before_it_comes_under_fire(game):
    game.begin().arrive("102", "mission arm 102 R-60", "board add c Hawk")
    assert follow(game, lambda advice: "board next" not in advice["commands"])["commands"] == ["board leave"]


def test_a_cup_that_runs_out_lends_a_counter_twice(game):
    game.edit("year = 1983\n", 'year = 1983\ncup = [{ bandit = "F-4" }]\n', game.home / "box.toml")
    game("card target 55 --objective bandit")
    game.begin().fly(55, "102")("board start", "board move nne")
    assert "one is used twice" in game.said("board next")
