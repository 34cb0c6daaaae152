"""The language in which a card's questions are answered. Every figure is invented."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fulcrum_cli.guide import card_questions
from fulcrum_cli.guide.prompt import Prompt
from fulcrum_cli.model.cards.box import AIRCRAFT, ENEMIES, EVENTS, PILOTS, SKILLS, TARGETS, WEAPONS, ZAMPOLIT_CARDS, Box
from fulcrum_cli.model.cards.missing import NONE, in_action, on_card
from fulcrum_cli.model.cards.schema import WeaponCard
from fulcrum_cli.model.cards.target import TargetCard
from fulcrum_cli.model.clauses.effects import Effects, Overkill
from fulcrum_cli.play.interview import Interview

BOMB = WeaponCard(kind="ground", wp=1, hit=(7, 10), range=(0, 0), soft=2, complete=True)


def whole(shelf, name="7"):
    return card_questions.of_card(shelf, name, shelf.blank)


def interview(wants, *lines, known=None):
    """The values by key, and the questions that were asked. Every line must be used."""
    left, asked = list(lines), []

    def prompt(question, _choices):
        asked.append(" ".join(question.split()))
        return left.pop(0)

    answers = Interview(Prompt("", fields=wants, known=known), prompt, set()).run()
    assert not left
    return {(want.key or want.slot)[-1]: value for want, value in answers}, asked


def given_values(wants, *lines, known=None):
    """Nothing may be left unknown."""
    values, _ = interview(wants, *lines, known=known)
    assert None not in values.values()
    return {key: value for key, value in values.items() if value is not NONE}


@pytest.mark.parametrize(
    "lines",
    [
        ["ground 2 8/10 0-1 low - soft=4 fixed parent=Big Bomb"],
        ["g", "2", "8/10", "1", "L", "none", "parent=Big Bomb fixed soft=4"],
        ["g 2", "8/10 0-1 l -", 'f, so 4, p="Big Bomb"'],
        ["soft=4 wp=2 g 8/10 fixed 0-1 low family=Big Bomb ."],
        ["g 3 8/10 0-1 low - soft=4,fixed parent=Big Bomb wp=2"],
        ["g 3", "back", "2 8/10 0-1 high", "back", "low - soft=4 fixed parent=Big Bomb ."],
    ],
)
def test_one_line_or_many_give_the_same_card(lines):
    assert given_values(whole(WEAPONS), *lines) == {
        "kind": "ground", "wp": 2, "hit": (8, 10), "range": (0, 1), "altitude": ("low",), "soft": 4, "fixed": True,
        "parent": "Big Bomb",
    }  # fmt: skip


def test_a_wrong_value_is_asked_again_and_what_came_before_is_kept(capsys):
    values, asked = interview(whole(WEAPONS), "air 1 10/7 0-2", "7/10 x", "2 - 8 soft=1 fxed", "fixed")
    assert [question.split()[0] for question in asked] == ["Kind", "Attack", "Range", "Its"]
    assert (values["wp"], values["hit"], values["soft"], values["fixed"], values["naval"]) == (
        1,
        (7, 10),
        1,
        True,
        NONE,
    )
    assert "Did you mean fixed?" in " ".join(capsys.readouterr().err.split())


def test_skipping_leaves_unknown_and_none_does_not():
    values, _ = interview(whole(ENEMIES), "site skip - ", "", "done")
    assert list(values.values()) == ["site", None, NONE, *[None] * 6]


def test_the_last_similar_card_is_copied_only_when_asked(capsys):
    known = Box(weapons={"Old": WeaponCard(kind="air", wp=3), "Bomb": BOMB})
    assert set(interview(whole(WEAPONS), *[""] * 7, known=known)[0].values()) == {None}
    assert "from Bomb: ground 1 7/10 0 - - soft=2" in " ".join(capsys.readouterr().err.split())
    assert given_values(whole(WEAPONS), "= 2 ==", known=known) == {
        "kind": "ground", "wp": 2, "hit": (7, 10), "range": (0, 0), "soft": 2,
    }  # fmt: skip


def test_what_the_similar_card_does_not_say_is_not_copied_as_none():
    _, asked = interview(whole(WEAPONS), "==", "done", known=Box(weapons={"Old": WeaponCard(kind="air", wp=3)}))
    assert asked[1].startswith("Attack numbers")


def test_a_trait_brings_its_question_and_the_missing_ones_cost_one_key():
    lines = ["Yard 2; 10 3 4 infra=2; overkill bonus friendly fire +1 turn", "1/3 0/2", "13 vp=1", "vp=1 intel=1", ""]
    card = given_values(whole(TARGETS), *lines)
    assert (card["name"], card["vp"], card["infra"], "intel" in card) == ("Yard 2", 3, 2, False)
    assert card["traits"] == ("overkill", "bonus", "friendly fire", "+1 turn")
    assert (card["overkill"], card["bonus"]) == (Overkill(hits=13, vp=1), Effects(vp=1, intel=1))


def test_enter_says_none_only_if_the_traits_are_known():
    wants = [on_card(TARGETS, "7", key, skippable=True) for key in ("objectives", "overkill", "penalty")]
    known = Box(targets={"7": TargetCard(traits=("hard",))})
    assert set(interview(wants, "", known=known)[0].values()) == {NONE}
    assert set(interview(wants, "")[0].values()) == {None}
    assert given_values(wants, "penalty=so=-1,vp=-1", known=known) == {"penalty": Effects(so=-1, vp=-1)}


def test_a_text_keeps_its_semicolons_and_signs():
    text = "None may fly; Loyalty +1 - or not."
    card = given_values(whole(ZAMPOLIT_CARDS), f"{text}; stress=1 grounded remind=No CO, no help; optional")
    assert card == {
        "text": text,
        "effects": Effects(stress=1, grounded=True, remind="No CO, no help"),
        "optional": True,
    }


def test_a_value_too_many_never_lands_on_the_next_card():
    wants = [on_card(ENEMIES, "A", "range"), on_card(ENEMIES, "B", "defense")]
    values, asked = interview(wants, "1 2", "3; 4")
    assert (values, asked) == ({"range": 3, "defense": 4}, ["Range:", "Range:"])


def test_what_is_needed_cannot_be_skipped_and_its_none_is_zero():
    wants = [on_card(PILOTS, "A", "green", key, slot=("side", key)) for key in ("promotion", "cool", "okay", "shaken")]
    assert given_values(wants, "skip", "", ".", "5 - 4 3", "6") == {"promotion": 5, "cool": 0, "okay": 4, "shaken": 6}
    assert given_values(wants, "5/1/4/6")["shaken"] == 6


def test_a_full_stop_leaves_what_every_card_has():
    wants = [on_card(PILOTS, "A", "green", "sa", skippable=True), on_card(PILOTS, "A", "aircraft", skippable=True)]
    assert interview(wants, ".", "-", "Jet")[0] == {"sa": NONE, "aircraft": "Jet"}


def test_a_cost_offers_its_three_lengths():
    assert "1/2/3" in interview([on_card(AIRCRAFT, "Jet", "cost")], "1/2/3")[1][0]


def test_a_lone_question_takes_the_whole_line():
    assert interview([in_action("sheet", "Title")], "Act 2 - The End")[0] == {"sheet": "Act 2 - The End"}


WORDS = ["-", ".", "=", "==", ";", ",", "skip", "back", "none", "1", "3/6/9", "g", "so=1", "soft=", "a b", '"', '"x"']


@settings(max_examples=150)
@given(
    st.sampled_from([WEAPONS, TARGETS, AIRCRAFT, SKILLS, EVENTS]),
    st.lists(st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join), max_size=4),
)
def test_any_lines_end_in_answers_that_a_box_can_hold(shelf, lines):
    typed = iter([*lines, "done"])
    form = Prompt("", fields=whole(shelf), known=Box(weapons={"Bomb": BOMB}))
    for want, value in Interview(form, lambda *_: next(typed), set()).run():
        assert value is None or want.put(value) != Box()
