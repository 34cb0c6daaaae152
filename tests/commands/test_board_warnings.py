"""What a player is told before he chooses on the board, and that he is offered only what is legal."""

import pytest
from attended import at_a_terminal
from support import to_step

from fulcrum_cli.catalog import PARSER
from fulcrum_cli.commands.reader.line import LineReader
from fulcrum_cli.guide import guide
from fulcrum_cli.guide.moment import Moment
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.play.terminal import Terminal
from fulcrum_cli.session.session import Session

OPS = "white,identify,identify=3 yellow,escort,identify=3,escort=6,range=0 red,identify=3,range=0 red defeat"
IDENTIFY, YELLOW, RED = range(3)
SHOT = "board attack 101 R-60 --at b1"


def intercept(game, ops, *before):
    game.begin(new="--interceptor")(f"card track ops {OPS}", f"adjust --ops {ops} --so 1")
    arms = ("mission arm 101 2xR-60 R-27E --force", "mission arm 102 2xR-60 R-27E --force")
    game.arrive("101 102", *arms, "board move c --force", *before, target=55)


def in_the_fast_step(game, ops):
    intercept(game, ops)
    game("mission tactic beam")
    to_step(game, "fast")


def costs(game, who=101):
    return {each["weapon"]: each["escalation"] for each in game(f"board shots {who}")["shots"]}


def test_a_weapon_at_a_bogey_moves_ops_once_and_the_cannon_never(game):
    in_the_fast_step(game, YELLOW)
    found = costs(game)
    assert (found["R-60"]["ops"], found["Cannon"]["ops"], found["identify"]) == (2, 0, None)
    assert not found["R-60"]["defeat"]
    assert "moves Ops +2 tonight" in game.said(f"{SHOT} --drawn none")
    assert costs(game, 102)["R-60"]["ops"] == 0


def test_the_moves_already_incurred_count_toward_a_defeat(game):
    in_the_fast_step(game, YELLOW)
    game("mission damaged 102 --cause identify")
    assert "besides the +1 already due. ! That move LOSES THE CAMPAIGN." in game.said("board shots")
    game(f"{SHOT} --drawn none")
    game("debrief --force", "summary")
    assert game.status["outcome"]["cause"] == "ops"


def test_an_extended_range_shot_at_a_bogey_is_free(game):
    intercept(game, RED)
    game("mission tactic beam")
    assert costs(game)["R-27E"]["ops"] == 0


def test_a_dry_run_warns_of_the_defeat(game):
    in_the_fast_step(game, RED)
    assert "LOSES THE CAMPAIGN" in game.said(f"{SHOT} --drawn F-4 --dry-run")


def test_a_player_confirms_a_shot_that_could_lose_the_order_before_anything_is_drawn(game):
    in_the_fast_step(game, IDENTIFY)
    before = game.journal.read_bytes()
    with pytest.raises(Refusal, match="Nothing was fired"):
        at_a_terminal(game, SHOT)
    assert game.journal.read_bytes() == before
    questions, shown = at_a_terminal(game, SHOT, ("Fire all the same", "yes"), ("Bogey b1", "none"))
    assert sum("Fire all the same" in each for each in questions) == 1
    assert "is not Identified" in shown
    assert "b1" not in game.board["enemies"]


def test_a_squadron_assets_shot_at_a_bogey_warns_of_the_order_and_moves_no_ops(game):
    game.begin(new="--interceptor")(f"card track ops {OPS}")
    game.arrive("101", "mission asset Su-25 --cost 0 --force", "board move c --force", "mission tactic beam", target=55)
    to_step(game, "fast")
    said = game.said("board attack Su-25 4 --at b1 --drawn none --dry-run")
    assert ("is not Identified" in said, "moves Ops" in said) == (True, False)


def test_twin_rows_and_twin_pilots_are_merged_and_the_costly_shots_come_last(game):
    in_the_fast_step(game, YELLOW)
    text = game.said("board shots")
    assert text.count("b1 b2 b3 b4 b5 b6 Bogey 2xR-60") == text.count("Center, High")
    assert text.index("Identify") < text.index("2xR-60")
    assert len(game("board shots 101")["shots"]) > 12


def test_an_escort_under_interference_is_offered_neither_suppress_nor_evade(game):
    in_the_fast_step(game, YELLOW)
    game("board shift b1 an", "board shift b2 an", "board shift b3 an", "board shift b4 an", "board shift b5 an")
    game("board shift b6 an", "board add c E-3 --objective", "board add c F-5", "board escort 101 --dice 10")
    game("board next", "board aim b8 101")
    text = game.said("board")
    assert "suppress" not in text
    assert "evade" not in text
    assert "b8 at Onyx 101 [take]" in game.run("play", typed="quit\n").out


def test_an_attack_shows_his_stress_and_who_has_yet_to_fire(game):
    game.begin().arrive("101", "board move c --force", "board add c F-4 F-5 F-15", "mission stress 101=2")
    to_step(game, "enemy")
    attack = game.board["incoming"]
    assert attack["yet_to_fire"] == {"b2": ["onyx-101"], "b3": ["onyx-101"]}
    text = game.said("board")
    assert f"He is Okay at 2 Stress: {attack['shaken_at'] - 2} more to Shaken" in text
    assert "Yet to fire: b2 b3 at onyx-101" in text


def test_an_attack_that_waits_is_named_above_its_answers_and_a_new_one_only_once(game):
    game.begin().arrive("101", "board move c --force", "board add c F-4 F-5")
    to_step(game, "enemy")
    assert "F-4 b1 is firing at Onyx 101 suppress" in game.said("roll")
    assert game.said("board take --dice 1").count("F-5 b2") == 1


def fighting_words_at_tab(game):
    session = Session(None, str(game.file))
    moment = Moment(session, session.campaign())
    offered = set(LineReader(PARSER, Terminal(), moment).words_for_tab(guide.due(moment)))
    return offered & {"attack", "identify", "escort", "decoy", "suppress", "evade", "take"}


def test_tab_offers_only_the_reactions_to_an_attack_that_are_open(game):
    game.begin().arrive("101", "board move c --force", "board add c F-4")
    to_step(game, "enemy")
    assert fighting_words_at_tab(game) == {"suppress", "evade", "take"}


def test_tab_offers_a_pilots_actions_and_no_reaction_in_his_step(game):
    in_the_fast_step(game, YELLOW)
    assert fighting_words_at_tab(game) == {"attack", "identify"}  # there is no Objective to escort yet


def test_the_map_shows_the_order_and_only_the_tactics_that_can_be_paid_for(game):
    intercept(game, YELLOW)
    assert "Condition Yellow Order: Escort Activation Range: 0" in game.said("board")
    assert "pincer -2 on Extended Range shots" in game.said("board")
    game(f"adjust --so {1 - game.status['so']}")
    assert list(game.board["tactics"]) == ["stern", "beam", "high-aspect"]


def test_the_map_shows_lasting_modifiers_and_where_each_may_move(game):
    game.begin().arrive("101 102 103", "mission event Haze --ata -1", "board move c --force")
    to_step(game, "move")
    game("board move 103 an")
    text = game.said("board")
    assert "Haze: -1 Air-to-Air" in text
    assert "101 and 102 may stay in Center, or move to: App N, App E, App S, App W" in text
    assert game.board["moves"]["onyx-103"] == ["approach-north"]


def test_identify_and_escort_are_suggested_only_where_they_are_possible(game):
    in_the_fast_step(game, YELLOW)
    assert game.text("board").endswith("or first: board shots, board attack, board identify\n")
