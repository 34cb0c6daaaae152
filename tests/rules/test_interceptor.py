"""Chapter 16, at each depth."""

import pytest
from support import to_step

OPS = "white,identify,identify=3 white,escort,identify=3,escort=6 yellow,escort,identify=3,escort=6,range=0 "
OPS += "red,identify=3,range=2 red red red defeat"
IDENTIFY, ESCORT, YELLOW, RED = range(4)


def begin(game, ops=IDENTIFY):
    game.begin(new="--interceptor")(f"card track ops {OPS}", "card pilot 101 skilled --ata 1/0")
    if ops:
        game(f"adjust --ops {ops}")
    return game


def intercept(game, ops, *before, pilots="101 102", tactic="beam", area="c"):
    """Against Target 55, with the Aircraft already in `area`."""
    begin(game, ops).arrive(pilots, f"board move {area} --force", *before, target=55)
    game(f"mission tactic {tactic}")
    return game


def kinds(board):
    return [enemy["kind"] for enemy in board["enemies"].values()]


def test_an_event_about_sites_is_redrawn_in_its_own_section_only(game):
    with (game.home / "box.toml").open("a", encoding="utf-8") as box:
        box.write('[events]\nJamming = { phase = "over-target", effects = { sites = 1 } }\n')
        box.write('Calm = { phase = "over-target" }\n')
        box.write('"Jamming Home" = { phase = "home-bound", effects = { stress = 1 } }\n')
    begin(game).fly(55, "101")
    for _ in range(4):
        assert "Event: Calm" in game.said("deck event over-target")
        game("undo", "roll d10")
    game("deck event home-bound")
    assert game.pilot(101)["stress"] == 1


def test_the_briefing_names_the_order_and_the_events_to_redraw(game):
    begin(game, YELLOW)("day draw 55")
    said = game.said("day select 55")
    assert "Condition Yellow, Order: Escort every Objective, Identify 3+, Escort 6+, Activation Range 0" in said
    assert "Air-to-Ground weapons or Air-to-Air ones cancel" in said
    assert "Condition Yellow" in game.said("status")


def test_all_interceptors_enter_on_one_side(game):
    begin(game).fly(55, "101 102 103 104")("board start", "board move 101 102 wnw")
    game.refuses("board move 103 nnw", "Choose from: WSW, WNW")
    game("board move 103 104 wsw")
    assert game("board next")["next"] == "mission tactic"


def test_four_bandits_and_two_objectives_are_six_bogeys_that_no_view_tells_apart(game):
    intercept(game, IDENTIFY)
    bogey = {"kind": "bogey", "name": "Bogey", "area": "center", "objective": False, "red": None}
    assert list(game.board["enemies"].values()) == [bogey] * 6
    assert "objective = true" not in game.file.read_text(encoding="utf-8")


def test_infra_changes_the_objectives_but_never_below_1(game):
    begin(game)("adjust --infra 2")
    game.fly(55, "101")
    assert game("debrief --objectives 1")["target_status"] == "X"


def test_a_beam_entry_gives_minus_2_at_extended_range(game):
    intercept(game, RED, "mission arm 102 R-27E --force", area="wnw")
    game("board attack 102 R-27E --at b1")
    assert "dice 9,6 keep 6 +2 AtA -2 Beam Entry = 6" in game.said("board next --drawn F-5 --dice 9,6")


@pytest.mark.parametrize(("ruling", "steps"), [("free", 0), ("escalates", 2)])
def test_a_switch_says_whether_an_extended_range_shot_at_a_bogey_moves_ops(game, ruling, steps):
    intercept(game, RED, "mission arm 102 R-27E --force", area="wnw")
    assert game.status["rulings"]["er-at-bogeys"] == "free"
    game(f"setup ruling er-at-bogeys {ruling}", "board attack 102 R-27E --at b1", "board next --drawn F-5 --dice 9,6")
    game("board stop", "debrief")
    assert game.status["queued"].get("ops", 0) == steps


def test_a_stern_conversion_loses_a_turn_and_the_long_shot_and_helps_to_identify(game):
    intercept(game, IDENTIFY, "mission arm 102 R-27E --force", tactic="stern")
    game.refuses("board attack 102 R-27E --at b1", "allows no Extended Range shot")
    assert game.board["turns"] == 4
    assert game("roll identify --pilot 101 --bogeys 1 --dice 2")["total"] == 4


def test_a_pincer_costs_2_so_an_aircraft(game):
    intercept(game, IDENTIFY, tactic="pincer", area="wnw")
    game.refuses("board move 101 ene", "the opposite Area")
    game.refuses("board move 101 ese low", "Altitude changes only in the movement step")
    game("board move 101 ese")
    assert game.status["so"] == 28


def test_high_aspect_forces_a_move_before_turn_1(game):
    intercept(game, IDENTIFY, tactic="high-aspect", area="wnw")("board next", "board move 101 pw")
    game.refuses("board move 102 pw low", "Altitude changes only in the movement step")
    game.refuses("board next", "onyx-102 did not")
    assert game("board move 102 pnw", "board next")["board"]["turn"] == 1
    assert game("roll identify --pilot 101 --bogeys 1 --dice 5")["total"] == 3


def test_one_identify_reveals_every_bogey_in_the_area(game):
    intercept(game, IDENTIFY, "board move 101 as --force")("board shift b1 as", "board shift b2 as")
    to_step(game, "fast")
    found = game("board identify 101 --dice 5 --drawn F-4,objective:E-3")
    assert (found["total"], kinds(found["board"]), found["board"]["objectives"]) == (
        4,
        ["bandit"] * 2 + ["bogey"] * 4,
        1,
    )


def test_a_failed_escort_costs_1_stress_and_may_be_tried_again(game):
    intercept(game, ESCORT, area="aw")("board shift b1 aw")
    to_step(game, "fast")
    game.refuses("board escort 102", "must be Identified first")
    game("board identify 101 --dice 6 --drawn objective:E-3")
    assert (game("board escort 102 --dice 3")["result"], game.pilot(102)["stress"]) == ("failure", 1)
    to_step(game, "fast", 2)
    assert game("board escort 102 --dice 4")["board"]["objectives"] == 1
    to_step(game, "move", 2)
    assert game("board move 102 c")["board"]["objectives"] == 0


def test_at_red_a_revealed_bandit_out_of_range_is_placed_and_holds_its_fire(game):
    intercept(game, RED, pilots="102", area="nne")("board shift b1 an")
    to_step(game, "fast")
    board = game("board next --drawn F-104G")["board"]
    assert (kinds(board), board["incoming"]) == (["bandit"] + ["bogey"] * 5, None)
    assert game("board move 102 nnw", "board next")["board"]["enemies"]["b1"]["area"] != "approach-north"


def test_a_bomber_enters_doubled_and_takes_another_bogey_with_it(game):
    intercept(game, RED, pilots="102", area="nne")("board shift b1 an")
    to_step(game, "fast")
    enemies = game("board next --drawn F-111")["board"]["enemies"].values()
    assert (
        sorted((each["kind"], each["objective"]) for each in enemies) == [("bandit", True)] * 2 + [("bogey", False)] * 4
    )


def test_at_white_nothing_stirs(game):
    intercept(game, IDENTIFY)
    assert kinds(to_step(game, "move", 2)) == ["bogey"] * 6
    game.refuses("roll enemy F-4 --pilot 101", "At Condition White, Bandits do nothing")


def test_at_yellow_each_aircraft_is_interfered_with_once_and_cannot_suppress(game):
    intercept(game, YELLOW, pilots="102")
    to_step(game, "fast")
    game("board next --drawn F-4,F-4,none,none,objective:E-3,objective:E-3")
    game.refuses("board suppress 102 cannon", "cannot be Suppressed")
    hit = game("board take --dice 6")
    assert (hit["result"], hit["stress"], hit["board"]["incoming"]) == ("more-stressed", 2, None)


def test_an_aircraft_holds_one_escort_and_cannot_evade_meanwhile(game):
    begin(game, YELLOW).fly(55, "101 102")("mission tactic beam", "roll escort --pilot 101 --dice 9")
    game.refuses("roll escort --pilot 101", "holds only one")
    game.refuses("roll interfere F-4 --pilot 101 --evade", "cannot Evade")
    assert game("roll escort --pilot 102 --dice 9", "debrief --hits 0")["target_status"] == "X"


def test_a_natural_1_is_an_incident_whatever_the_modifiers(game):
    begin(game).fly(55, "101")("mission tactic beam")
    rolled = game("roll identify --pilot 101 --bogeys 1 --mod 9 --dice 1")
    assert (rolled["result"], game.pilot(101)["stress"]) == ("incident", 2)


def test_an_identify_waits_for_the_tactic_and_the_number_of_bogeys(game):
    begin(game).fly(55, "101").refuses("roll identify --pilot 101", "--bogeys")
    game.refuses("roll identify --pilot 101 --bogeys 2", "mission tactic")


@pytest.mark.parametrize(
    "causes",
    [
        ["mission damaged 101 --cause identify", "mission damaged 102 --cause identify"],
        ["mission tactic beam", "roll identify --pilot 101 --bogeys 1 --dice 1", "roll escort --pilot 102 --dice 1"],
    ],
)
def test_each_ops_adjustment_counts_once_a_mission(game, causes):
    begin(game, YELLOW).fly(55, "101 102 103 104")
    game(*causes, "mission damaged 103 --cause interfere", "roll interfere F-4 --pilot 104 --dice 9")
    game("debrief --fired-on-bogey --objectives 0", "summary")
    assert game.status["tracks"]["ops"] == YELLOW + 2


def test_a_second_scramble_is_the_secondary_and_ends_the_draw(game):
    begin(game)("day draw 40", "day draw 55 --trait scramble")
    game.refuses("day draw 37", "ends the draw")
    game.refuses("day select 40", "day select 40 --secondary 55")


def test_persistent_damage_and_nuclear_weapons_are_refused(game):
    game.draft(new="--interceptor")
    game.refuses("setup option persistent-damage", "do not use Persistent Damage")
    game("setup done")
    game.fly(55, "245").refuses("mission arm 245 RN-40", "no nuclear weapons")


@pytest.mark.parametrize(
    ("roll", "outcomes"),
    [
        ("identify 3 --bogeys 2 --mod 1", {"success": "7/10", "failure": "1/5", "incident": "1/10"}),
        ("escort 6 --very-high", {"success": "1/4", "failure": "14/25", "incident": "19/100"}),
        ("interfere 3/6/9", {"missed": "1/5", "stressed": "3/10", "more-stressed": "3/10", "damaged": "1/5"}),
    ],
)
def test_the_odds_need_no_campaign(bare, roll, outcomes):
    assert bare(f"odds {roll}")["outcomes"] == outcomes


def test_an_escort_ends_when_he_leaves_or_fires_on_his_objective(game):
    begin(game, YELLOW).fly(55, "101 102")("mission tactic beam")
    for ending in ("mission release 101", "roll attack R-73 --pilot 101 --at E-3 --objective --dice 1"):
        game("roll escort --pilot 101 --dice 9", ending)
        assert game.status["mission"]["objectives"] == 0


def test_interference_cannot_be_suppressed_away_from_the_board_either(game):
    begin(game, YELLOW).fly(55, "101").refuses("roll suppress R-73 --pilot 101 --at F-4", "cannot be Suppressed")


def test_a_short_weapon_at_a_bogey_that_proves_to_be_v_is_wasted(game):
    begin(game, RED).fly(55, "101")("mission arm 101 R-73")
    assert game("roll attack R-73 --pilot 101 --at SR-71 --bogey")["hits"] == 0
    mission = game.status["mission"]
    assert (mission["aircraft"]["onyx-101"]["weapons"], mission["incidents"]) == ({}, ["fired-on-bogey"])


def test_no_counter_is_two_bogeys(game):
    begin(game)("card cup none/F-4 none/F-5 2xnone/none", "card target 55 --objective E-3")
    game.arrive("102", "board move c --force", target=55)("mission tactic beam")
    for turn in range(1, 6):
        to_step(game, "fast", turn)
        game(f"board attack 102 cannon --at b{turn} --dice 1")
    names = [each["name"] for each in game.board["enemies"].values()]
    assert names.count("F-4") <= 1 >= names.count("F-5")
    assert len(names) >= 4
