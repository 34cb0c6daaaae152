"""Every declared effect changes the books or a roll, or is refused where it could not."""

import json
import shlex
from collections import Counter
from functools import cache

import pytest
from support import SHORT, fresh_game

from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.structure import clauses
from fulcrum_cli.model.clauses.text import read

BOARD = ("board start", "board move nne high", "board next")
OPS = "white,identify,identify=3 red,identify=3,range=0 defeat"
ANNOUNCEMENTS = {"standing", "facts", "next", "modifiers"}

# What to type for an effect that takes no plain number, and what it is compared with.
TYPED = {
    "grounded": ("--grounded --pilot 246", ""),
    "end_campaign": ("--end-campaign", ""),
    "discard_improvements": ("--discard-improvements 1 --discard 42", ""),
    "discard": ("--discard 42", ""),
    "pilots": ("--stress 1 --pilot 102", "--stress 1"),
    "only": ("--atg 1 --only soft", "--atg 1"),
}

# An effect that has no flag: its words, the words that they are compared with, and the lines that tell them apart.
CARD, EVENT, SKILL = "day zampolit Talk --does {}", "mission event Odd --does {}", "card skill Knack --does {}"
FLY = ("day draw 16", "day select 16", "mission launch 102 245")
TO_THE_BOARD = ("day draw 44", "day select 44", "mission launch 102", "board start")
MISS = "debrief --hits 0"
AT_A_BANDIT = "roll attack 7 --pilot 102 --at bandit --range 1 --altitude high --dice 4"
SHOT_DOWN = ("mission destroyed 245 --phase home-bound", "roll csar --pilot 245 --dice 5")
NOTHING = 'Reminder "Nothing"'
WORDED = {
    "damaged": ("102 is Damaged", NOTHING, *FLY, EVENT),
    "attacks": ("2 Attacks at 5/8/11", NOTHING, *FLY, EVENT + " --pilot 102"),
    "rescue": (
        "rescue a missing Pilot", NOTHING, *FLY, SHOT_DOWN[0], "roll csar --pilot 245 --dice 1", MISS, "summary",
        *FLY[:2], "mission launch 102", EVENT,
    ),
    "one_of": ("+1 SO or +1 VP", "+1 SO or +2 VP", CARD + " --choose vp"),
    "override_stress": (
        "Optional: -1 SO. To ignore it costs the CO 3 Stress", "Optional: -1 SO. To ignore it costs the CO 1 Stress",
        CARD + " --override",
    ),
    "cannon": ("+1 on Cannon rolls", NOTHING, CARD, *FLY, "odds attack cannon --pilot 102 --at bandit --range 0"),
    "suppression": (
        "+1 on Suppression rolls", NOTHING, CARD, *FLY, "roll suppress 7 --pilot 102 --at bandit --range 1 --dice 4",
    ),
    "attack_rolls": ("+1 on Attack rolls", NOTHING, CARD, *FLY, AT_A_BANDIT),
    "rolls": ("+1 on all rolls", NOTHING, CARD, *FLY, AT_A_BANDIT),
    "ecm": ("+1 on Decoy rolls", NOTHING, CARD, *FLY, "odds enemy Hawk --pilot 102 --ecm 8"),
    "csar": ("+5 on CSAR rolls", NOTHING, CARD, *FLY, *SHOT_DOWN),
    "die_becomes": (
        "Once a Mission: one Air-to-Air roll becomes a 10", "+1 Cool", SKILL, *FLY, AT_A_BANDIT + " --skill Knack",
    ),
    "move_sites": (
        "move 1 Site to an adjacent Area", NOTHING, *TO_THE_BOARD, "board move nne high", "board next",
        "board add c Hawk", EVENT, "board next",
    ),
    "trait": ("the Target gains the Small Trait", NOTHING, CARD, *FLY, "odds attack 7/9 --pilot 245 --at target"),
    "wp_penalty": ("the WP penalty is 5 greater", NOTHING, CARD, *FLY, "?mission arm 245 2xFAB-500"),
    "no_wp_penalty": (
        "ignores the WP penalty", NOTHING, CARD, *FLY, "?mission arm 245 4xFAB-500",
    ),
    "cool": ("+1 Cool", NOTHING, CARD),
    "sa": ("+1 SA", NOTHING, CARD, *TO_THE_BOARD, "board"),
    "mission_stress": ("+1 Mission Stress", NOTHING, CARD, *FLY, MISS),
    "no_mission_stress": ("no Mission Stress", NOTHING, CARD, *FLY, MISS),
    "free_evasion": ("Evasion costs no Stress", NOTHING, CARD, *FLY, "mission evade 102"),
    "no_csar": ("no CSAR roll is made", NOTHING, CARD, *FLY, SHOT_DOWN[0], "?roll csar --pilot 245 --dice 10"),
    "optional": ("Optional: +1 SO", "+1 SO", *FLY, EVENT),
    "use": ("Once a Mission: +1 Air-to-Air", "+1 Air-to-Air", SKILL, *FLY, AT_A_BANDIT),
    "lasts": ("Tomorrow: +1 Air-to-Air", "+1 Air-to-Air", CARD, *FLY, AT_A_BANDIT),
    "when": ("At the end of the Day: +1 SO", "+1 SO", CARD),
    "mission": ("On the Secondary: +1 Air-to-Air", "+1 Air-to-Air", CARD, *FLY, AT_A_BANDIT),
    "outcome": ("If the Mission succeeds: +1 SO", "If the Mission fails: +1 SO", CARD, *FLY, MISS),
    "survivors": ("If 2 or more Objectives survive: +1 SO", "At the debrief: +1 SO", CARD, *FLY, MISS),
    "failures": ("After 2 failed Missions: +1 SO", "After 1 failed Mission: +1 SO", CARD, *FLY, MISS),
    "rested": (
        "If he did not fly the Day before: +1 Air-to-Air", "+1 Air-to-Air", SKILL, *FLY, MISS, "summary", *FLY,
        AT_A_BANDIT,
    ),
    "first": ("The first time in a Mission: +1 Air-to-Air", "+1 Air-to-Air", CARD, *FLY, AT_A_BANDIT, AT_A_BANDIT),
    "against": ("Against Sites: +1 on Attack rolls", "+1 on Attack rolls", CARD, *FLY, AT_A_BANDIT),
    "titled": ('For Targets with "Zoo" in their title: +1 Air-to-Air', "+1 Air-to-Air", CARD, *FLY, AT_A_BANDIT),
    "range": ("At Range 2 or more: +1 Air-to-Air", "+1 Air-to-Air", CARD, *FLY, AT_A_BANDIT),
    "altitude": ("At Low altitude: +1 Air-to-Air", "+1 Air-to-Air", CARD, *FLY, AT_A_BANDIT),
    "salvo": (
        "Once a Mission, for a whole attack: +5 Air-to-Ground", "Once a Mission: +5 Air-to-Ground", SKILL, *FLY,
        "roll attack 2xFAB-500 --pilot 102 --at target --skill Knack --dice 4,4 --force",
    ),
    "die": ("On a die of 7 or more: +1 SO", "On a die of 1-6: +1 SO", CARD + " --dice 7"),
    "also": ("+1 SO. At the end of the Day: +1 VP", "+1 SO", CARD, *FLY, MISS, "summary"),
}  # fmt: skip
CHOSEN = {WORDED["optional"][0]: "--choose no", WORDED["move_sites"][0]: "--choose North"}  # on the last line


def a_day(game, flags):
    """Play a Day under a Zampolit card, and return every figure that it gives, without the cards' own words."""
    game.begin().prepare("day draw 42", "day draw 16")
    seen = []
    for line in (
        f"day zampolit {flags}", "status", "day draw 2", "day draw 3", "day select 16",
        "mission launch 102 245 103 104 242", "mission launch 102 245",
        "mission arm 245 3xFAB-500 FAB-250", "mission arm 245 FAB-250", *BOARD, "board",
        "odds attack 7 --pilot 102 --at F-4 --range 1", "odds attack 7/9 --pilot 245 --at target",
        "odds enemy Hawk --pilot 102", "odds enemy F-4 --pilot 102",
        "board stop", "debrief --hits 4", "summary", "status",
    ):  # fmt: skip
        if line.split()[0] in ("status", "odds") or line == "board":
            ran = game.run(f"--json {line}")
            seen.append(figures(json.loads(ran.out)) if not ran.status else None)
        else:
            seen.append(game.run(line).status)
    assert seen[0] == 0
    return seen


def figures(value):
    if isinstance(value, dict):
        return {key: figures(each) for key, each in value.items() if key not in ANNOUNCEMENTS}
    return [figures(each) for each in value] if isinstance(value, list) else value


@cache
def played(flags):
    with fresh_game() as game:
        box = game.home / "box.toml"
        cup = 'cup = [{ site = "Bofors", bandit = "F-5", count = 60 }]\nyear = 1983'
        box.write_text(box.read_text("utf-8").replace("year = 1983", cup, 1), "utf-8")
        return a_day(game, flags)


def test_a_day_with_only_a_reminder_gives_the_same_figures():
    """Or the next test would pass for an effect that is only announced."""
    assert played("--remind 'Mind the gap'") == played("")


@pytest.mark.parametrize("key", [key for key in Effects.__struct_fields__ if key not in ("remind", *WORDED)])
def test_each_declared_effect_changes_the_books_or_a_roll(key):
    flags, otherwise = TYPED.get(key, (f"--{key.replace('_', '-')} 1", ""))
    assert played(flags) != played(otherwise)


@cache
def with_words(words, lines):
    """Play the lines, and return every figure that follows the card. One that begins with ? may be refused."""
    with fresh_game() as game:
        if lines[0] == SKILL:
            game.draft()(SKILL.format(shlex.quote(words)), "setup skill 102 Knack", "setup done --force")
            lines = lines[1:]
        else:
            game.begin()
        seen = []
        for line in (*lines[:-1], f"{lines[-1]} {CHOSEN.get(words, '')}"):
            if "{}" in line:
                game(line.format(shlex.quote(words)))
            elif line.startswith("?"):
                seen.append(game.attempt(line[1:]))
            else:
                seen.append(figures(game(line)))
        return [*seen, figures(game.status), game.status["next"]]


@pytest.mark.parametrize("key", WORDED)
def test_each_effect_that_has_only_words_changes_the_books_or_a_roll(key):
    words, otherwise, *lines = WORDED[key]
    assert any(getattr(clause, key) for clause in (read(words), *clauses(read(words))))
    assert with_words(words, tuple(lines)) != with_words(otherwise, tuple(lines))
    assert with_words(f'{otherwise}. Reminder "Mind the gap"', tuple(lines)) == with_words(otherwise, tuple(lines))


@pytest.fixture
def cup(owner):
    owner.edit(
        "year = 1983", 'year = 1983\ncup = [{ site = "Bofors", bandit = "F-5", count = 60 }]', owner.home / "box.toml"
    )
    return owner


def in_the_approaches(game):
    return Counter(each["kind"] for each in game.board["enemies"].values() if each["area"].startswith("approach"))


def test_an_events_approach_sites_and_bandits_are_placed(cup):
    cup.begin().arrive("102", "mission event Alert --approach-sites 1 --approach-bandits 1")
    assert in_the_approaches(cup) == {"site": 4, "bandit": 4}
    cup("mission event Scare --approach-sites -1 --approach-bandits 1", "board next")
    assert in_the_approaches(cup) == {"bandit": 8}


def test_an_events_removal_among_unlike_counters_is_held_to_their_area(owner):
    owner.begin().arrive("102", "board add an Hawk Bofors", "board add c Roland")
    owner("mission event Scare --approach-sites -1", "board next")
    owner.refuses("board remove roland", "is in Center")
    owner("board remove bofors", "board next")
    assert sorted(each["name"] for each in owner.board["enemies"].values()) == ["Hawk", "Roland"]


def test_an_event_that_cuts_the_payload_takes_counters_off(owner):
    owner.begin().fly(2, "245 246")("mission arm 245 4xFAB-500", "mission arm 246 3xFAB-500 2xR-60")
    owner.refuses("mission event Ice --wp -1", "--drop")
    said = owner.said("mission event Ice --wp -1 --drop R-60")
    assert "245 drops FAB-500" in said
    assert "246 drops R-60" in said
    owner.refuses("mission expend 245 4xFAB-500", "only 3xFAB-500")


def test_a_modifier_for_the_whole_mission_holds_though_its_card_names_a_pilot(owner):
    owner.begin().arrive("102", "mission event Ice --turns -1 --stress 1 --pilot 102")
    assert owner.board["turns"] == 4


@pytest.mark.parametrize(
    "line",
    [
        "mission event Odd --draws 1",
        "mission event Odd --max-aircraft 1",
        "mission event Odd --wp 1",
        "mission event Odd --phase home-bound --turns 1",
        "card event Odd --phase home-bound --atg 1",
        "card target 42 --while-in-play so=1",
        "card target 42 --each-day ata=1",
        "card track ops - each-day=enemy=1 defeat",
    ],
)
def test_an_effect_that_nothing_would_apply_is_refused(owner, line):
    owner.begin().fly(2, "245").refuses(line, "would change nothing")


def test_a_trait_that_limits_nothing_is_refused(owner):
    owner.begin().refuses("day zampolit --so 1 --only hard", "Only a modifier")


@pytest.mark.parametrize(
    "row", ["loyalty defeat 3,start", "intel 0 hits=-1", "ops - draws=2 defeat", "infra 0 sites=1"]
)
def test_a_value_on_another_track_than_its_own_is_refused(game, row):
    game.begin().refuses(f"card track {row}", "belongs to the", status=2)


def test_such_a_value_in_the_box_is_refused_before_day_1(owner):
    owner.edit("{ draws = 1, last_turn = true }", "{ draws = 1, defeat = true }", owner.home / "box.toml")
    owner.draft().refuses("setup done", "belongs to the Ops track")


def test_the_co_is_exempt_from_a_zampolit_cards_roll_and_payload_modifiers(owner):
    owner.begin()("day zampolit --ata -2 --enemy 2 --wp -1")
    owner.fly(2, "101 103")("mission arm 101 5xR-73")
    owner.refuses("mission arm 103 5xR-73", "can carry 4")
    assert [owner(f"roll attack 7 --pilot {who} --at bandit --range 1 --dice 7")["hits"] for who in (101, 103)] == [
        1,
        0,
    ]
    assert [owner(f"roll enemy 6/9/12 --pilot {who} --dice 3")["total"] for who in (101, 103)] == [3, 5]


def test_a_zampolit_card_that_names_the_co_touches_him(owner):
    owner.begin()("day zampolit --enemy 2 --pilot co")
    assert owner.fly(2, "101")("roll enemy 6/9/12 --pilot 101 --dice 3")["total"] == 5


def test_naming_an_attacks_victim_leaves_the_events_xp_and_stress_to_everyone(owner):
    owner.begin()
    for flags, victim in (("--attack 5/10/12 --xp 1 --stress 1", 245), ("", 246)):
        owner.fly(2, "245 246")
        told = owner(f"mission event Flak --phase target-bound {flags} --pilot {victim}")["facts"]
        assert Counter(fact["what"] for fact in told if fact["kind"] == "change") == {"XP": 2, "Stress": 2}
        owner(f"mission missed {victim}", "debrief --hits 0", "summary")


@pytest.mark.parametrize(
    "card", ["--sites 1", "--approach-sites 1", "--site-rolls 1", "--attack 5/9/12 --cancel ground", "--cancel air"]
)
def test_an_interceptor_mission_refuses_an_event_that_must_be_redrawn(owner, card):
    owner.begin(new="--interceptor")(f"card track ops {OPS}")
    owner.fly(55, "102").refuses(f"mission event Odd {card}", "draw another")


def test_at_red_an_attack_that_air_weapons_cancel_is_played(owner):
    owner.begin(new="--interceptor")(f"card track ops {OPS}", "adjust --ops 1")
    assert owner.fly(55, "102")("mission event Chase --attack 5/9/12 --cancel air")["next"] == "roll enemy"


@pytest.mark.parametrize(("removed", "left"), [("E-3", "SR-71"), ("SR-71", "E-3")])
def test_infra_removes_a_random_objective(owner, removed, left):
    owner.begin(new="--interceptor")
    owner(f"card track ops {OPS}", "card target 55 --objective 1xE-3,1xSR-71 --bandits 0/0", "adjust --infra 1")
    owner.fly(55, "102")("board start", "board move nne high", "board move c --force", f"board next --dice {removed}")
    owner("mission tactic beam", "board next", "board identify 102 --drawn obj --dice 10")
    assert [each["name"] for each in owner.board["enemies"].values()] == [left]


def test_intels_removals_come_before_the_over_target_event(owner):
    owner.begin()("adjust --intel 2")
    owner.arrive("102", "board add c Hawk Roland").refuses("mission event Calm --so 1", "Intel's removals")
    owner("board remove s1", "mission event Calm --so 1")


def test_geran_adds_up_between_aircraft(owner):
    owner.begin(pilots=SHORT + ", 701 average, 702 average").fly(2, "102 701 702")
    owner(*(f"mission rec {who} Geran --stress 1 --enemy -1" for who in (701, 702)))
    assert owner("roll enemy 6/9/12 --pilot 102 --dice 5")["total"] == 3


def test_an_objectives_type_is_remembered_for_its_own_sheet_alone(owner):
    owner.begin()("card target 55 --objective E-3")
    owner("setup new Elsewhere --length short --days 3 --so 30")
    assert "E-3" not in owner.said("card target 55")
    owner("setup new Again --sheet Testland --length medium")
    assert "E-3" in owner.said("card target 55")
