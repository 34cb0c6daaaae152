"""The odds must equal what the very rolls give, on every way that the dice can fall."""

from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fulcrum_cli.catalog import PARSER
from fulcrum_cli.commands.words import split
from fulcrum_cli.model.campaign import blank_campaign
from fulcrum_cli.model.errors import Stopped
from fulcrum_cli.odds.rolls import odds
from fulcrum_cli.rules import dispatch
from fulcrum_cli.session import commit
from fulcrum_cli.session.live import LiveEnvironment, RunOptions
from fulcrum_cli.store.home import Home


def agree(line, key="result", campaign=None, home=None):
    action, campaign = PARSER.parse(split(f"roll {line}")).what, campaign or blank_campaign()
    rolled, runs = Counter(), [()]
    while runs:
        dice = runs.pop()
        try:
            _, facts = dispatch.apply(
                campaign, action, LiveEnvironment(RunOptions(dice=dice, dry_run=True), home, iter(()))
            )
            rolled[str(next(f.after for f in facts if (f.kind, f.what) == ("result", key)))] += Fraction(
                1, 10 ** len(dice)
            )
        except Stopped:
            runs += [(*dice, face) for face in range(1, 11)]
    outcomes = odds(campaign, action, LiveEnvironment(RunOptions(), home, iter(())), None).outcomes
    assert outcomes == dict(rolled)
    assert sum(outcomes.values()) == 1


def numbers(least, most):
    return st.lists(st.integers(1, 12), min_size=least, max_size=most).map(
        lambda each: "/".join(map(str, sorted(each)))
    )


def flags(*choices):
    return st.sets(st.sampled_from(choices)).map(lambda chosen: " ".join(sorted(chosen)))


MOD = st.integers(-4, 4)


@settings(max_examples=30)
@given(
    st.lists(numbers(1, 4), min_size=1, max_size=2),
    flags("--trait hard", "--trait dispersed", "--trait big", "--at site"),
    MOD,
)
def test_attacks(weapons, extra, mod):
    agree(f"attack {' '.join(weapons)} {extra} --mod {mod}", "hits")


@settings(max_examples=15)
@given(numbers(3, 3), flags("--evade", "--ecm 7"), MOD)
def test_enemy_attacks(enemy, extra, mod):
    agree(f"enemy {enemy} {extra} --mod {mod}")


@settings(max_examples=25)
@given(
    st.sampled_from(
        ["csar --expend 2", "decoy 7", "nuclear 4", "placement", "ignore 8", "suppress 2x8", "suppress 6 --er"]
    ),
    MOD,
)
def test_single_checks(line, mod):
    agree(line if line.startswith("nuclear") else f"{line} --mod {mod}")


def test_plain_dice():
    agree("d10 --lower --mod -3", "total")


@pytest.mark.parametrize(
    ("line", "key"),
    [
        ("attack 2xKAB-500L --pilot 245", "hits"),
        ("enemy Hawk --pilot 245", "result"),
        ("enemy F-4 --pilot 102 --evade", "result"),
    ],
)
def test_rolls_in_a_campaign(game, line, key):
    game.begin().fly(16, "245 102 --gci")("mission hits 2", "mission damaged 102", "mission event --enemy 1 --atg -1")
    agree(line, key, commit.read(game.file).campaign, Home(game.home))


def test_odds_use_no_dice_and_write_nothing(game):
    before = game.begin().fly(2, "245").files()
    assert game("odds attack 2xFAB-250 --pilot 245 --need 1")["chance"] == "16/25"
    assert game("odds pick 4")["outcomes"]["3"] == "1/4"
    assert game.files() == before


def test_evading_and_further_weapons_are_shown_beside(bare):
    assert "Not evading 20% 30% 30% 20% Evading 36% 39% 21% 4%" in bare.said("odds enemy 3/6/9")
    assert bare("odds csar")["compared"]["+2 WP"]["missing-in-action"] == "3/10"


def test_a_strike_counts_hits_so_far_infra_and_who_can_still_attack(game):
    game.begin()("adjust --infra 2")
    game.fly(32, "245 246")("mission arm 245 KAB-500L R-60 Kh-25MP", "mission arm 246 KAB-500L", "mission hits 4")
    assert [game("odds strike")[key] for key in ("destroy", "overkill")] == ["24/25", "3/5"]
    assert game("mission stress 246=10", "odds strike")["destroy"] == "4/5"
    assert "every weapon is delivered" in game.said("odds strike")


def test_stats_keep_typed_and_generated_dice_apart(game):
    game.begin()(*["roll attack 30x7 --dice " + ",".join("1" * 30)] * 2, "roll attack 200x7")
    stats = game("roll stats")
    assert (stats["typed"]["faces"]["1"], stats["generated"]["rolls"]) == (60, 200)
    assert (stats["typed"]["verdict"].split(":")[0], stats["generated"]["verdict"]) == ("uneven", "they look fair")
