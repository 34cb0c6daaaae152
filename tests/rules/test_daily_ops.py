import pytest


def test_held_improvements_use_no_draw_and_a_scramble_is_forced(game):
    game.begin()("day draw 12", "day draw 10", "day select 10", "mission abort --all", "debrief", "summary")
    game("day draw 2", "day draw 42", "day draw 40")
    game.refuses("day select 2", "Scramble")
    game.refuses("day rest", "Scramble")
    game("day select 40 --secondary 2")
    assert (game.status["improvements"], game.status["drawn"]) == ([12, 42], [])


def test_a_zampolit_move_changes_todays_draw_limit(game):
    game.begin()("day zampolit --loyalty -2", "day draw 10")
    game.refuses("day draw 2", "allows 1 draw")


def test_a_zampolit_card_spares_the_co_unless_it_names_him(game):
    game.begin()("day zampolit --stress 2")
    assert (game.pilot(101)["stress"], game.pilot(102)["stress"]) == (0, 2)
    game("undo", "day zampolit --stress 2 --pilot co")
    assert (game.pilot(101)["stress"], game.pilot(102)["stress"]) == (2, 0)


@pytest.mark.parametrize(("flags", "stress"), [("", 1), ("--override-stress 3", 3)])
def test_overriding_costs_the_co_stress_and_nothing_else_happens(game, flags, stress):
    game.begin()(f"day zampolit --so -5 --on-failure vp=-1 --optional --override {flags}")
    game.fly(10, "102")("debrief --hits 0")
    assert (game.pilot(101)["stress"], game.status["so"], game.status["vp"]) == (stress, 30, 0)


def test_no_override_without_a_co_or_the_optional_trait(game):
    game.begin().refuses("day zampolit --override", "Optional")
    game("adjust --missing 101")
    game.refuses("day zampolit --optional --override", "no CO")


def test_conditional_effects_follow_the_primary_only(game):
    game.begin()("day zampolit --on-success so=1/2/3,loyalty=1 --on-failure so=-4", "day draw 10", "day draw 2")
    game(
        "day select 10 --secondary 2",
        "mission launch 101",
        "debrief --hits 6",
        "mission launch 102",
        "debrief --hits 0",
    )
    assert (game.status["so"], game.status["tracks"]["loyalty"], game.status["queued"]["loyalty"]) == (31, 0, 1)


def test_a_grounded_pilot_misses_one_mission(game):
    game.begin()(
        "day zampolit --grounded --pilot random --dice 1", "day draw 10", "day draw 2", "day select 10 --secondary 2"
    )
    game.refuses("mission launch 242", "grounded")
    game("mission launch 101", "debrief --hits 0", "mission launch 242")
    assert game.status["mission"]["crew"] == ["firebird-242"]


def test_down_time_moves_every_track_left_and_excess_is_lost(game):
    game.begin()("adjust --intel 2 --loyalty -1", "day draw 12", "day rest", "summary")
    status = game.status
    assert (status["tracks"], status["day"], status["improvements"]) == (
        {"loyalty": -2, "intel": 1, "infra": 0, "ops": 0},
        2,
        [12],
    )


def test_down_time_is_free_once_every_target_is_destroyed(game):
    game.begin()("adjust --destroyed 2,3,10,12,16,23,31,32,37,38,40,41,42,43,44,55", "day rest")
    assert game.status["tracks"]["loyalty"] == 0


def test_a_sheet_may_lack_a_track(game):
    game.edit("tracks.intel", "# tracks.intel", game.home / "box.toml")
    game.begin()("adjust --intel 2")
    assert (game.status["tracks"]["intel"], game.status["todo"]) == (0, [])


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("day select 10", "day draw 10"),
        ("debrief --hits 0", "Daily Operations"),
        ("summary", "Next: fulcrum day"),
        ("setup co 101", "set-up"),
    ],
)
def test_a_step_out_of_order_says_what_to_type(game, line, saying):
    game.begin().refuses(line, saying)


def test_a_standing_effect_lasts_until_it_is_dropped(game):
    game.begin()("adjust --draws -2", "day draw 2")
    game.refuses("day draw 3", "allows 1 draw")
    game.refuses("adjust --drop 2", "no standing effect 2")
    assert game("adjust --drop 1", "day draw 3")["next"] == "day select"


def test_a_pilot_is_not_renamed_while_the_zampolits_card_waits_on_him(game):
    game.begin()("day zampolit --on-success xp=1 --pilot 102")
    game.refuses('rename 102 "Opal 111"', "after the debrief")
