"""Every declared effect changes the books or a roll, or is refused where it could not."""

import json
from collections import Counter
from functools import cache

import pytest
from support import SHORT, fresh_game

from fulcrum_cli.model.clauses.effects import Effects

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


@pytest.mark.parametrize("key", [key for key in Effects.__struct_fields__ if key != "remind"])
def test_each_declared_effect_changes_the_books_or_a_roll(key):
    flags, otherwise = TYPED.get(key, (f"--{key.replace('_', '-')} 1", ""))
    assert played(flags) != played(otherwise)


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
