from pathlib import Path
from typing import get_args

import pytest

from fulcrum_cli.model.cards.box import Box
from fulcrum_cli.model.figures import REC_TECHNIQUES
from fulcrum_cli.model.vocabulary import RULINGS, Leg, OptionalRule, Tactic, Trait
from fulcrum_cli.reference.entries import topics
from fulcrum_cli.reference.search import Index

TOPICS = topics(None, Box(), "")
search = Index(TOPICS)


@pytest.mark.parametrize("trait", get_args(Trait))
def test_every_trait_is_its_own_first_match(trait):
    best = search(trait)[0]
    assert (best.topic.name.lower(), best.topic.kind, best.exact) == (trait, "trait", True)


def test_every_fixed_word_and_every_cross_reference_has_an_entry():
    words = {*REC_TECHNIQUES, *RULINGS, *get_args(OptionalRule), *get_args(Leg), *get_args(Tactic)}
    names = {topic.name for topic in TOPICS}
    assert [word for word in words if not search(word)[0].exact] == []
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
    assert (best["name"], best["exact"], "best match" in bare.text(f"lookup {term}")) == (name, exact, not exact)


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


def queries(name):
    """Return a file's queries, each with the entries that answer it. They are model-written and model-labelled."""
    lines = (Path(__file__).parent / name).read_text(encoding="utf-8").splitlines()
    return [(query, answers.split(" | ")) for query, _, answers in (line.partition("\t") for line in lines)]


@pytest.mark.parametrize("name", ["tuning.tsv", "held-out.tsv"])
def test_questions_find_the_entry_that_answers_them(name):
    found = [[match.topic.name in answers for match in search(query)[:3]] for query, answers in queries(name)]
    first, in_three = sum(any(each[:1]) for each in found), sum(map(any, found))
    print(f"{name}: of {len(found)}, {first} right first and {in_three} in the first three")
    assert first >= 0.8 * len(found)
    assert in_three >= 0.9 * len(found)


@pytest.mark.parametrize("typed", ["where can I order pizza", "qwertyuiop", "how is it", '" OR *', "(zzz", "?"])
def test_nonsense_finds_nothing(typed):
    assert search(typed) == []


def test_a_question_is_not_offered_as_a_skill(bare):
    assert "card skill" not in bare.run("lookup where can I order pizza").err


def test_several_names_each_come_in_full(bare):
    matches = bare("lookup hard, friendly fire and -1 turn")["matches"]
    assert [each["name"] for each in matches if each["exact"]] == ["Hard", "Friendly Fire", "-1 Turn"]


def test_the_best_answer_comes_in_full_and_the_others_as_a_line_each(bare):
    best, _, others = bare.text("lookup can I abort").partition("Also:")
    assert best.startswith("Abort (")
    assert [line.split(":")[0].split(" (")[0].strip() for line in others.strip().splitlines()] == [
        each["name"] for each in bare("lookup can I abort")["matches"][1:5]
    ]


def test_a_ruling_id_is_no_search_term():
    assert [match for match in search("M10") if match.exact or match.topic.name == "abort-stress"] == []


@pytest.mark.parametrize(("typed", "kind", "name"), [("16", "target", "Bridge"), ("102", "pilot", "Onyx 102")])
def test_his_own_cards_are_found_by_name_or_number(game, typed, kind, name):
    for words in (typed, name):
        best = game(f"lookup {words}")["matches"][0]
        assert (best["kind"], best["name"], best["card"]) == (kind, name, game(f"card show {kind} {typed}")["card"])


def test_a_skill_of_the_series_is_marked_as_another_games(bare):
    best = bare("lookup agile")["matches"][0]
    assert (best["kind"], best["confirmed"]) == ("skill", False)
    assert "another game's Skill, unconfirmed" in bare.text("lookup agile")


def test_with_no_words_it_gives_what_bears_on_the_mission(game):
    game.begin("skill 102 fighter")('day zampolit Drill --does "+1 ata today"', "day draw 16", "day draw 32")
    game("day select 32", "mission launch 102")
    found = {each["name"]: each["kind"] for each in game("lookup")["matches"]}
    assert found == {"Overkill": "trait", "Fighter Pilot": "skill", "Zampolit (today)": "effect"}


def test_with_no_words_and_no_campaign_it_asks_for_some(bare):
    bare.refuses("lookup", "fulcrum lookup hard", 2)


def test_a_question_is_not_answered_with_a_card_that_shares_a_word(game):
    assert "target" in {each["kind"] for each in game("lookup bridg")["matches"]}
    assert "target" not in {each["kind"] for each in game("lookup how do I attack a bridge")["matches"]}
