"""Cards and facts in the game's words."""

import re
from typing import Annotated

import pytest
from support import to_step

from fulcrum_cli.commands.speller import CommandSpeller
from fulcrum_cli.model.cards.fields import Field
from fulcrum_cli.model.cards.formats import COUNT
from fulcrum_cli.model.cards.schema import AircraftCard, Side, WeaponCard
from fulcrum_cli.model.cards.target import TargetCard
from fulcrum_cli.model.clauses.effects import Effects, Overkill
from fulcrum_cli.model.clauses.text import FX
from fulcrum_cli.model.data import Card
from fulcrum_cli.model.display import SHORT
from fulcrum_cli.model.facts import Fact, Term
from fulcrum_cli.views import facts
from fulcrum_cli.views.phrases import phrases
from fulcrum_cli.views.text import unglued


class Balloon(Card, frozen=True):
    ropes: Annotated[int | None, Field("Ropes", COUNT, shown="{} Rope{s}")] = None
    each_day: Annotated[Effects | None, Field("Each Day", FX)] = None
    absent: tuple[str, ...] = ()
    complete: bool = False


@pytest.mark.parametrize(
    ("card", "words"),
    [
        (WeaponCard(kind="ground", unguided_kg=250), ["Ground", "Unguided 250 kg"]),
        (AircraftCard(role="aew", weapons=("R-60", "S-8")), ["AEW role", "carries R-60, S-8"]),
        (Side(speed=("fast", "slow"), ata=(2, 0)), ["Speed Fast/Slow", "AtA 2/0"]),
        (TargetCard(hits=1, traits=("hard", "-1 turn")), ["1 Hit", "Traits: Hard, -1 Turn"]),
        (TargetCard(hits=11, overkill=Overkill(hits=14, vp=1)), ["11 Hits", "Overkill at 14 Hits, +1 VP"]),
        (
            Balloon(each_day=Effects(stress=1, enemy=1, draws=-1)),
            ["Each Day +1 Stress, +1 on enemy rolls, -1 Target draw"],
        ),
        (Balloon(ropes=1, each_day=Effects(so=-2, turns=1)), ["1 Rope", "Each Day -2 SO, +1 Turn"]),
        (Balloon(absent=("ropes",), complete=True), ["Ropes: not on the card", "nothing else on the card"]),
    ],
)
def test_a_card_is_put_into_words_from_its_declarations(card, words):
    assert list(map(unglued, phrases(card))) == words


@pytest.mark.parametrize(
    ("after", "words"),
    [
        ({"aircraft": "Gull", "cool": 1, "okay": 5}, "flies the Gull, Cool 1, Okay to 5"),
        ({"aircraft": "Gull", "green": {"cool": 1}}, "flies the Gull; Green: Cool 1"),
    ],
)
def test_a_pilot_is_shown_by_sides_or_flattened_to_one(after, words):
    assert (
        facts.in_words(Fact("card", "Onyx", "pilot", after=after), CommandSpeller()) == f"Onyx, from the box: {words}"
    )


def test_colour_follows_what_happened_and_not_the_words():
    change = {"before": 1, "after": 9, "why": (Term(8, "Event"),)}
    told = [
        Fact("change", "Onyx", "Stress", becomes="unfit", **change),
        Fact("note", "Onyx", note="is hit", code="damaged"),
        Fact("note", what="destroyed", note="now Unfit"),
    ]
    assert [line.style for line in facts.lines(told, CommandSpeller())] == ["red", "red", ""]


def test_areas_are_named_in_words(game):
    game("card area nne nnw pn pne")
    assert "Touches NNW Stand-Off, North Pre-Approach, Northeast Pre-Approach" in game.said(
        "card show area standoff-nne"
    )
    game.begin()("card cup --angle pn,ae")
    assert "Red Zones: North Pre-Approach, East Approach" in game.said("card show sheet Testland")


def test_the_board_prints_no_code_for_an_area(game):
    game.begin().arrive("102")
    to_step(game, "move")
    assert "NNE Stand-Off" in game.said("board threats 102")
    for line in ("board", "board threats 102"):
        assert not set(re.findall(r"[a-z]+", game.text(line))) & set(SHORT.values()) - {"as", "an"}
