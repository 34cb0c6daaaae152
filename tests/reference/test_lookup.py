from typing import get_args

import pytest

from fulcrum_cli.model.cards.box import Box
from fulcrum_cli.model.figures import REC_TECHNIQUES
from fulcrum_cli.model.vocabulary import RULINGS, Leg, OptionalRule, Tactic, Trait
from fulcrum_cli.reference.entries import topics
from fulcrum_cli.reference.search import search

TOPICS = topics(None, Box(), "")


@pytest.mark.parametrize("trait", get_args(Trait))
def test_every_trait_is_its_own_first_match(trait):
    best = search(trait, TOPICS)[0]
    assert (best.topic.name.lower(), best.topic.kind, best.exact) == (trait, "trait", True)


def test_every_fixed_word_and_every_cross_reference_has_an_entry():
    words = {*REC_TECHNIQUES, *RULINGS, *get_args(OptionalRule), *get_args(Leg), *get_args(Tactic)}
    names = {topic.name for topic in TOPICS}
    assert [word for word in words if not search(word, TOPICS)[0].exact] == []
    assert {name for topic in TOPICS for name in topic.related} <= names
    assert len(names) == len(TOPICS)


@pytest.mark.parametrize(
    ("term", "name", "exact"),
    [
        ("FLANKER", "Su-27", True),
        ("aa-11", "R-73", True),
        ("S+4", "Black S", True),
        ("mia", "Missing in Action", True),
        ("-1 turn", "-1 Turn", True),
        ("fizk", "Fizkultura", False),
        ("scrambel", "Scramble", False),
        ("zampolet", "Zampolit", False),
        ("helmet sight", "R-73", False),
    ],
)
def test_forgiving_search(bare, term, name, exact):
    best = bare(f"lookup {term}")["matches"][0]
    assert (best["name"], best["exact"], "near match" in bare.text(f"lookup {term}")) == (name, exact, not exact)


def test_prices_follow_the_open_campaign(game):
    assert "6/9/12 SO" in game.said("lookup fizkultura")
    assert "9 SO in a Medium campaign" in game.draft(length="medium").said("lookup fizkultura")


def test_a_failed_look_up_prints_the_line_that_adds_it(bare):
    bare.refuses("lookup zzyzx", "fulcrum card skill zzyzx --does WORDS")


def test_todays_traits_and_who_holds_which_skill(game):
    game.begin("skill 102 fighter")("day draw 16", "day draw 32")
    assert [each["name"] for each in game("traits --today")["traits"]] == ["Hard", "Overkill"]
    assert game("skills")["skills"][0]["held_by"] == ["onyx-102"]
    assert "names only Fighter Pilot" in game.said("skills")


def test_a_broken_box_does_not_stop_a_look_up(game):
    (game.home / "box.toml").write_text("[")
    assert game("lookup hard")["notices"]
