"""A flag or a character that is accepted has an effect. One that could have none is refused."""

import json

import pytest
from faults import put_back
from hypothesis import given, settings
from hypothesis import strategies as st
from support import fresh_game, sweep

from fulcrum_cli.commands import recorded
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.fields import fields_of
from fulcrum_cli.model.errors import BadValue

DICE = "--dice 7,3,9,4,8,2"
ALONE = [
    *("roll d10", "roll csar", "roll attack 3/6/9", "roll attack 7 --at bandit", "roll suppress 7", "roll enemy 3/6/9"),
    *("roll interfere 3/6/9", "roll decoy 6", "roll nuclear 8", "roll placement", "roll ignore 8", "roll identify 3"),
    "roll escort 6",
]
IN_FLIGHT = [
    *(f"{line} --pilot 102" for line in ALONE if "csar" not in line and "--at" not in line),
    *("roll attack R-60 --at F-4 --pilot 102", "mission asset Tanker --cost 1", "mission spend 1", "mission evade 102"),
    *("mission damaged 102", "mission destroyed 102", "mission hits 1", "mission kill 102", "mission arm 102 R-60"),
    *("debrief --hits 3", "board start"),
]
SAMPLES = {
    "pilot": "245",
    "at": "F-5",
    "skill": "Fighter Pilot",
    "caught": "245",
    "trait": "hard",
    "phase": "home-bound",
}


def flags_of(line):
    """Each option that its action declares and the line lacks, with a value."""
    # Each of these states a fact, and the rules' own tests show its effect.
    where_it_bears = ("no-decoy", "bogey", "by-hand", "kind")
    if "--at" in line or "suppress" in line:
        where_it_bears += ("trait",)
    if line in IN_FLIGHT:
        where_it_bears += ("range", "altitude", "ordinary", "no-rec", "phase")
    name = next(name for name in recorded.commands() if f"{line} ".startswith(f"{name} "))
    for field in fields_of(recorded.commands()[name]).values():
        form = field.text_format
        if field.argument or field.word in where_it_bears or f"--{field.word} " in line:
            continue
        if form is formats.MARK:
            yield f"--{field.word}"
            continue
        for value in filter(None, (SAMPLES.get(field.word), *form.choices[-1:], "2", "intel=1")):
            try:
                form.read(value)
            except BadValue:
                continue
            yield f'--{field.word} "{value}"'
            break


def outcome(game, line):
    """What it says, and what it leaves in the campaign."""
    files = game.files()
    ran = game.run(f"{line} {DICE} --json")
    state = game.file.read_text(encoding="utf-8").split("\n") if game.file.exists() else []
    put_back(game, files)
    return ran.status, json.loads(ran.out), [row for row in state if not row.startswith("entry =")]


@pytest.mark.parametrize("line", [*ALONE, *IN_FLIGHT])
def test_every_flag_changes_the_outcome_or_is_refused(owner, line):
    if line in IN_FLIGHT:
        owner.begin().fly(10, "102 245")
    plain = outcome(owner, line)
    if plain[0] == 0:
        assert [flag for flag in flags_of(line) if outcome(owner, f"{line} {flag}") == plain] == []


@pytest.mark.parametrize(
    "line",
    [
        *("roll attack 7+2", "roll attack 7-1", "roll attack 7 +2", "roll attack 7 -2", "roll attack 2xR-60+1"),
        *(
            "roll enemy 3/6/9+1",
            "roll enemy 3/6/9-1",
            "roll nuclear 8+1",
            "odds attack 7+2",
            "roll attack 7 --at F-4+1",
        ),
    ],
)
def test_a_modifier_among_the_numbers_is_refused(bare, line):
    bare.refuses(line, "--mod", 2)


@settings(max_examples=sweep(600, quick=80))
@given(st.text("0127/+-. x", min_size=1, max_size=7))
def test_a_counters_numbers_are_rolled_as_they_are_typed(typed):
    with fresh_game(box=False) as game:
        ran = game.run(["odds", "attack", "--json", "--", typed])
    if ran.status == 0:
        (roll,) = json.loads(ran.out)["rolls"]
        count, _, numbers = typed.replace(" ", "").rpartition("x")
        meant = [int(part.removesuffix("+")) for part in numbers.split("/")]
        rolled_count, _, rolled = roll["what"].rpartition("x")
        assert ([int(part.removesuffix("+")) for part in rolled.split("/")], int(rolled_count or 1)) == (
            meant,
            int(count or 1),
        )


def test_a_skill_counts_in_a_roll_with_no_pilot_and_an_unknown_one_is_refused(bare):
    assert bare('roll attack 7 --skill "Fighter Pilot" --at bandit --dice 6')["hits"] == 1
    assert bare("roll identify 7 --skill fighter --dice 6")["result"] == "success"
    bare.refuses("roll attack 7 --skill nonsense --dice 6", "nonsense")


def test_a_skill_that_depends_on_the_range_has_it_asked_for(bare):
    bare("card skill Sniper --ata 2 --range 1-3")
    bare.refuses("roll attack 7 --at bandit --skill sniper --dice 5", "--range")
    assert [bare(f"roll attack 7 --at bandit --skill sniper --range {n} --dice 5")["hits"] for n in (0, 2)] == [0, 1]


def test_a_debrief_never_drops_the_hits_on_record_without_a_word(owner):
    owner.begin().fly(44, "102")("mission hits 4")
    owner.refuses("debrief --hits 2", "4 Hits on record cannot be 2 in all")
    assert "4 on record, and now 6 in all" in owner.said("debrief --hits 6")


def test_no_odds_are_given_for_a_load_with_an_unknown_weapon(owner):
    owner.begin().fly(44, "245")("card weapon Dart --kind ground --wp 1", "mission arm 245 Dart --force --cost 0")
    owner.refuses("odds strike", "Attack numbers of Dart are not known")


def test_advice_does_not_rank_pilots_whose_modifiers_are_unknown(bare):
    bare("setup new X --length short --days 2 --so 9", "setup pilot A-1 skilled 9/0/5/9 --aircraft Jet --cost 0")
    bare("setup done --day 1", "day draw 7 --trait none --hits 3 --vp 1", "day select 7")
    assert "is not known" in bare("advise")["why"]
