from typing import get_args

import pytest

from fulcrum_cli.model.errors import Ambiguous, Unknown
from fulcrum_cli.model.names import choose, keyword, slug
from fulcrum_cli.model.vocabulary import Trait, by_length

ROSTER = ["Onyx 101", "Onyx 102", "Teuton 101", "Köthen"]


@pytest.mark.parametrize("typed", ["Onyx 102", "onyx102", "ONYX-102", "102"])
def test_a_callsign_however_it_is_typed(typed):
    assert choose(typed, ROSTER, "Pilot") == "Onyx 102"


def test_accents_are_optional():
    assert (choose("KOTHEN", ROSTER, "Pilot"), slug("Köthen")) == ("Köthen", "kothen")


@pytest.mark.parametrize(("typed", "error"), [("101", Ambiguous), ("onyx", Ambiguous), ("10", Unknown), ("x", Unknown)])
def test_a_name_is_never_guessed(typed, error):
    with pytest.raises(error):
        choose(typed, ROSTER, "Pilot")


def test_the_sign_of_a_trait_matters():
    assert [keyword(word, get_args(Trait)) for word in ("-1 Stress", "+1 STRESS", "1-bandit")] == [
        "-1 stress",
        "+1 stress",
        "1 bandit",
    ]


@pytest.mark.parametrize(
    ("amount", "figures"), [("1/2/3", [1, 2, 3]), ("-1/2/3", [-1, -2, -3]), ("-1/-2/+3", [-1, -2, 3])]
)
def test_v1_amounts_follow_the_campaign_length(amount, figures):
    assert [by_length(amount, length) for length in ("short", "medium", "long")] == figures
