"""Which Targets may be flown, who may fly them, and what can be paid for."""

import pytest


@pytest.mark.parametrize(
    ("stress", "status", "flies"), [(5, "okay", True), (6, "shaken", True), (9, "shaken", True), (10, "unfit", False)]
)
def test_okay_and_shaken_each_include_the_top_of_their_range(game, stress, status, flies):
    game.begin()(f"adjust --stress {stress} --pilot 102", "day draw 2", "day select 2")
    assert game.pilot(102)["status"] == status
    assert game.attempt("mission launch 102") is flies


def test_a_pilot_flies_one_mission_a_day_and_the_gci_crew_both(game):
    game.begin()("day draw 10", "day draw 2", "day select 10 --secondary 2", "mission launch 102 --gci")
    game("debrief --hits 0")
    assert not game.attempt("mission launch 102")
    game("mission launch 103 --gci", "debrief --hits 0", "summary")
    assert game.status["gci"]["xp"] == 2


def test_a_secondary_target_needs_the_trait(game):
    game.begin()("day draw 10", "day draw 2")
    assert not game.attempt("day select 2 --secondary 10")
    assert game.attempt("day select 10 --secondary 2")


@pytest.mark.parametrize(("first", "more"), [(10, True), (40, False)])
def test_a_scramble_ends_the_draw_before_the_limit(game, first, more):
    game.begin()(f"day draw {first}")
    assert game.attempt("day draw 2") is more


def test_a_mission_takes_one_aew_aircraft(game):
    game.begin("pilot 801 average", 'pilot "Moss 802" average 8/0/5/9 --aircraft Tu-126')("day draw 2", "day select 2")
    assert not game.attempt("mission launch 102 801 802")
    assert game.attempt("mission launch 102 802")


def test_an_extra_aircraft_takes_a_vp_in_hand_and_only_one_may_go(game):
    game.begin("option one-more-or-less")("day draw 38", "day select 38")
    assert not game.attempt("mission launch 101 102 103")
    game("adjust --vp 1", "mission launch 101 102 103")
    assert game.status["vp"] == 0
    game("undo", "adjust --vp 5")
    assert not game.attempt("mission launch 101 102 103 104")


def test_the_last_so_may_be_spent(game):
    game.begin().fly(2, "102")
    assert not game.attempt("mission spend 31")
    game("mission spend 30")
    assert (game.status["so"], game.status["outcome"]) == (0, None)


def test_nobody_aborts_once_the_target_is_hit(game):
    game.begin().fly(10, "102 103 245")("mission abort 103", "mission hits 1")
    assert not game.attempt("mission abort 102")


@pytest.mark.parametrize(("years", "serves"), [("1975, 1982", False), ("1983, 1983", True), ("1984, 1991", False)])
def test_an_aircraft_serves_from_its_first_year_to_its_last(game, years, serves):
    game.edit("years = [1983, 1991]", f"years = [{years}]", game.home / "box.toml")
    game("setup new Testland --length short")
    assert game.attempt("setup pilot 101 skilled") is serves


@pytest.mark.parametrize(("level", "fit"), [("average", False), ("skilled", True), ("veteran", True)])
def test_the_first_co_is_skilled_or_better(game, level, fit):
    game("setup new Testland --length medium", f"setup pilot 101 {level}")
    assert game.attempt("setup co 101") is fit


def test_a_campaign_is_taken_over_no_later_than_its_last_day(game):
    game.draft()
    assert not game.attempt("setup done --day 4")
    game("setup done --day 3")
    assert game.status["day"] == 3


@pytest.mark.parametrize(("cards", "last_face"), [(3, 9), (4, 8), (6, 6)])
def test_a_random_pick_rolls_again_only_above_the_last_fair_face(bare, cards, last_face):
    assert bare(f"roll pick {cards} --dice {last_face}")["result"] == str(cards)
    assert bare(f"roll pick {cards} --dice {last_face + 1},2")["result"] == "2"
