"""Each of the series' Skills is confirmed, bought, and played to its moment."""

from fractions import Fraction

import pytest
from support import replays, to_step

from fulcrum_cli.model.cards.series_skills import SERIES_SKILLS


@pytest.fixture
def game(game):
    yield game
    replays(game)


def with_skill(game, name):
    """Day 1. Firebird 245 has the Skill, and 246 is the same Pilot without it."""
    game(f'card skill --confirm -- "{name}"')
    return game.begin(f'skill 245 "{name}"' if name[0] != "-" else f'skill 245 "{name[1:]}"')


def added(game, roll, pilot=245, dice="1"):
    """What is added to each die of a roll. The odds must add the same to the first."""
    [odds, *_] = game(f"odds {roll} --pilot {pilot}")["rolls"]
    facts = game(f"roll {roll} --pilot {pilot} --dice {dice}")["facts"]
    found = [fact["after"] - fact["before"] for fact in facts if fact["kind"] == "roll"]
    assert sum(term["amount"] for term in odds["modifiers"]) == found[0]
    return found


def next_day(game, pilots="245 246"):
    game("debrief --hits 0 --force", "summary")
    return game.fly(44, pilots)


def test_each_is_labelled_and_none_is_bought_unconfirmed(game):
    game.draft().refuses("setup skill 245 Agile", "--confirm")
    listed = {each["name"]: each for each in game("skills")["series"]}
    assert all("unconfirmed" in listed[name]["source"] for name in SERIES_SKILLS)


def test_one_more_cool(game):
    with_skill(game, "+1 Cool").fly(10, "245 246")("debrief --hits 0", "summary")
    assert [game.pilot(each)["stress"] for each in (245, 246)] == [2, 3]


def test_two_xp_come_once(game):
    with_skill(game, "2 XP")
    assert [game.pilot(each)["xp"] for each in (245, 246)] == [2, 0]
    game.fly(44, "245 246")("debrief --hits 0", "summary")
    assert [game.pilot(each)["xp"] for each in (245, 246)] == [3, 1]


def test_three_stress_are_shed_once_when_he_likes(game):
    with_skill(game, "-3 Stress").fly(44, "245 246")("mission stress 245=5 246=5")
    assert "(ability)" in game.run("play").out
    assert not game.attempt("ability Stress --pilot 246")
    game("ability Stress")
    assert [game.pilot(each)["stress"] for each in (245, 246)] == [2, 5]
    assert not next_day(game).attempt("ability Stress")


def test_agile_evades_for_nothing_every_time(game):
    with_skill(game, "Agile").fly(44, "245 246")
    game(*(f"roll enemy Hawk --pilot {each} --evade --no-decoy --dice 1,1" for each in (245, 245, 246)))
    assert [game.pilot(each)["stress"] for each in (245, 246)] == [0, 1]


FIRED_AT = "roll enemy {} --pilot 245 --no-decoy --dice {} --choose yes"


def test_alert_takes_two_off_one_bandit_roll_of_each_mission(game):
    with_skill(game, "Alert").fly(44, "245 246")
    assert game("roll enemy Hawk --pilot 245 --no-decoy --dice 4 --skill Alert")["result"] == "stressed"
    assert game("roll enemy F-4 --pilot 245 --no-decoy --dice 3")["result"] == "stressed"
    assert game(FIRED_AT.format("F-4", 4))["result"] == "missed"
    assert game("roll enemy F-4 --pilot 245 --no-decoy --dice 4")["result"] == "stressed"
    game.refuses("roll enemy F-4 --pilot 245 --no-decoy --dice 4 --skill Alert", "used up")
    assert next_day(game)(FIRED_AT.format("F-4", 7))["result"] == "stressed"


def test_alert_is_spent_only_if_it_helps(game):
    with_skill(game, "Alert").fly(44, "245 246")
    named = "roll enemy F-4 --pilot 245 --no-decoy --skill Alert --dice"
    assert [game(f"{named} {die}")["result"] for die in (1, 5, 3)] == ["missed", "stressed", "missed"]


def test_alert_is_offered_on_the_board(game):
    with_skill(game, "Alert").arrive("245", "board add c F-15")
    to_step(game, "enemy")
    assert game("board take --dice 1,8 --choose yes")["result"] == "damaged"


def test_amicable_calms_another_of_the_flight_on_the_way_home(game):
    with_skill(game, "Amicable")('adjust --does "all pilots +2 stress"')
    game.fly(44, "102 245 246")("mission event Quiet --phase home-bound --no-effect")
    game.refuses("debrief --hits 0", "--choose")
    game.refuses("debrief --hits 0 --choose 245", "--choose")
    game("debrief --hits 0 --choose 246")
    assert [game.pilot(each)["stress"] for each in (102, 245, 246, 247)] == [2, 2, 1, 2]


def test_amicable_does_nothing_from_the_ground(game):
    with_skill(game, "Amicable")('adjust --does "all pilots +2 stress"')
    game.fly(44, "246")("debrief --hits 0")
    assert game.pilot(246)["stress"] == 2


def test_attack_run_makes_one_roll_a_ten_in_the_whole_campaign(game):
    with_skill(game, "Attack Run").fly(44, "245 246")
    assert game("roll attack 2xFAB-250 --pilot 245 --dice 1,1 --choose yes")["hits"] == 2
    next_day(game).refuses("roll attack FAB-250 --pilot 245 --dice 1 --skill 'Attack Run'", "used up")


def test_attack_run_is_no_help_in_the_air(game):
    with_skill(game, "Attack Run").fly(44, "245 246")
    assert game("roll attack R-60 --pilot 245 --at F-5 --dice 1 --skill 'Attack Run'")["hits"] == 0


@pytest.mark.parametrize(("killers", "xp"), [((245, 245), 2), ((246, 245), 1)])
def test_cocky_earns_for_the_missions_first_kill(game, killers, xp):
    with_skill(game, "Cocky").fly(44, "245 246")
    game(*(f"roll attack R-60 --pilot {each} --at F-5 --dice 10" for each in killers), "debrief --hits 0", "summary")
    assert [game.pilot(each)["xp"] for each in (245, 246)] == [xp, 1]


def test_cocky_counts_a_site_on_the_board(game):
    with_skill(game, "Cocky").arrive("245", "mission arm 245 Kh-58U", "board add c Roland")
    to_step(game, "slow")
    game("board attack 245 Kh-58U --at Roland --dice 10", "board stop", "debrief --hits 0", "summary")
    assert game.pilot(245)["xp"] == 2


@pytest.mark.parametrize(("die", "stress"), [(5, 3), (6, 1)])
def test_deep_breaths_rolls_after_the_mission_stress(game, die, stress):
    with_skill(game, "Deep Breaths").fly(10, "245 246")(f"debrief --hits 0 --dice {die}")
    assert [game.pilot(each)["stress"] for each in (245, 246)] == [stress, 3]


def test_diligent_needs_a_day_of_rest(game):
    with_skill(game, "Diligent").fly(44, "245")
    assert added(next_day(game, "245"), "attack FAB-250") == [0]


def test_diligent_adds_to_all_his_rolls_and_not_to_the_enemys(game):
    with_skill(game, "Diligent").fly(44, "246")
    next_day(game)
    assert added(game, "attack FAB-250") == added(game, "attack R-60 --at F-5") == added(game, "decoy") == [1]
    assert added(game, "enemy Hawk --no-decoy") == added(game, "attack FAB-250", 246) == [0]


def test_eagle_eyes_helps_from_high_altitude(game):
    with_skill(game, "Eagle Eyes").fly(44, "245")
    assert [added(game, f"attack FAB-250 --altitude {each}") for each in ("high", "low")] == [[1], [0]]
    assert added(game, "attack R-60 --at F-5") == [0]
    game.refuses("roll attack FAB-250 --pilot 245 --dice 1", "--altitude")


def test_the_board_knows_his_altitude(game):
    with_skill(game, "Eagle Eyes").arrive(
        "245 246", "mission arm 245 Kh-58U", "mission arm 246 Kh-58U", "board add c Roland"
    )
    to_step(game, "slow")
    shots = {each["pilot"]: Fraction(each["one"]) for each in game("board shots")["shots"]}
    assert shots == {"firebird-245": Fraction(8, 10), "firebird-246": Fraction(7, 10)}


def test_fresh_eyes_is_for_one_roll_of_each_mission(game):
    with_skill(game, "Fresh Eyes").fly(44, "245 246")
    assert added(game, "attack FAB-250") == added(game, "attack R-60 --at F-5", 246) == [0]
    assert added(game, "attack 2xR-60 --at F-5", dice="1,1") == [4, 0]
    assert added(game, "attack R-60 --at F-5") == [0]
    assert added(next_day(game), "attack R-60 --at F-5") == [4]


def test_fresh_eyes_is_in_the_boards_odds_for_one_die_of_a_salvo(game):
    with_skill(game, "Fresh Eyes").arrive("245", "mission arm 245 2xR-60", "board add nne F-5")
    to_step(game, "slow")
    [shot] = (each for each in game("board shots")["shots"] if each["weapon"] == "R-60")
    assert (Fraction(shot["one"]), Fraction(shot["salvo"])) == (Fraction(8, 10), 1 - Fraction(2 * 6, 100))


def test_gunfighter_helps_only_the_cannon(game):
    with_skill(game, "Gunfighter").fly(44, "245 246")
    assert added(game, "attack cannon --at F-5") == added(game, "attack cannon --at target") == [1]
    assert added(game, "attack R-60 --at F-5") == added(game, "attack cannon --at F-5", 246) == [0]


@pytest.mark.parametrize(("answer", "cool"), [("", 1), ("+2 Cool", 2)])
def test_buying_one_asks_once_whether_his_sheet_agrees(game, answer, cool):
    ran = game.draft().run("play", f'skill 245 "+1 Cool"\n{answer}\nskill 246 "+1 Cool"\n\n')
    assert " ".join(f"{ran.out} {ran.err}".split()).count("another Leader game") == 1
    assert [game.pilot(each)["cool"] for each in (245, 246)] == [cool, cool]
