"""A form takes a card as it is printed, with no notation."""

import asyncio

import pytest
from keys import Host, at_the_screen

from fulcrum_cli.guide import card_questions
from fulcrum_cli.guide.prompt import Prompt
from fulcrum_cli.model.cards.box import PILOTS, TARGETS, WEAPONS
from fulcrum_cli.model.cards.missing import NONE, in_action, on_card
from fulcrum_cli.model.clauses.effects import Effects, Overkill
from fulcrum_cli.model.clauses.text import FX
from fulcrum_cli.ui.forms.form import Form

NAME = "[red]x[/] [@click=app.quit]y"
SIDE = card_questions.for_the_books(PILOTS, NAME, "green")
TARGET = card_questions.of_card(TARGETS, "7", TARGETS.blank)
WEAPON = card_questions.of_card(WEAPONS, "Dart", WEAPONS.blank)
EFFECTS = [in_action("effects", "What it did", FX, choices=("Onyx 101", "Onyx 102"))]
KEYS = {"⏎": "enter", "^": "ctrl+s", " ": "space", ",": "comma", "↑": "up", "↓": "down", "→": "right"}
KEYS |= {"⌫": "backspace"}


def fill(wants, typing, held=()):
    """What was given, by its key, if the form was handed in; and the text on the screen."""

    async def drive():
        app, answers = Host(), []
        async with app.run_test(size=(80, 24)) as pilot:
            await app.push_screen(Form(Prompt("", fields=wants, held=dict(held)), (), answers.extend))
            await pilot.press(*(KEYS.get(key, key) for key in typing))
            await pilot.pause()
            given = {(want.key or want.slot)[-1]: value for want, value in answers if value not in (None, NONE)}
            return given, "\n".join(strip.text for strip in app.screen._compositor.render_strips())

    return asyncio.run(drive())


@pytest.mark.parametrize(
    ("wants", "typing", "given"),
    [
        (SIDE, "8⏎↑9⏎1⏎6⏎8⏎", {"promotion": 9, "cool": 1, "okay": 6, "shaken": 8}),
        (WEAPON, "g^", {"kind": "ground"}),
        (WEAPON, "→→^", {"kind": "ground"}),
        (TARGET, "↓↓↓↓↓↓friendly fire, +1 t^", {"traits": ("friendly fire", "+1 turn")}),
        (TARGET, "↓↓↓↓↓↓→ → →  ^", {"traits": ("1 bandit", "2 bandits")}),
        (TARGET, "↓↓↓↓↓↓ov⏎⏎9⏎gain 1 vp^", {"traits": ("overkill",), "overkill": Overkill(hits=9, vp=1)}),
        (
            EFFECTS,
            "lose 1/2/3 so, Onyx 102 takes 2 stress⏎",
            {"effects": Effects(so="-1/2/3", stress=2, pilots=("Onyx 102",))},
        ),
        (TARGET, "↓↓↓↓↓↓soft hard ⌫^", {"traits": ("hard",)}),
        (EFFECTS, "→→⏎", {"effects": Effects(vp=1)}),
        (EFFECTS, "sing a song⏎⏎⏎", {"effects": Effects(remind="sing a song")}),
        (EFFECTS, "a random pilot is grounded⏎", {"effects": Effects(grounded=True, pilots=("random",))}),
    ],
)
def test_a_form_gives_what_was_typed_picked_and_ticked(wants, typing, given):
    assert fill(wants, typing)[0] == given


@pytest.mark.parametrize(
    ("typing", "saying"),
    [("x⏎", "'x' is not a whole number"), ("9^", "An answer is needed"), ("9⏎1⏎6⏎2⏎", "below the top of Okay at 6")],
)
def test_a_wrong_or_missing_value_keeps_the_form_open_and_is_explained(typing, saying):
    answers, screen = fill(SIDE, typing)
    assert not answers
    assert saying in " ".join(screen.replace("│", "").split())
    assert f"{NAME} (Green)" in screen


def test_a_trait_that_is_not_in_the_list_is_refused():
    answers, screen = fill(TARGET, "↓↓↓↓↓↓zz ^")
    assert not answers
    assert "'zz' is not in the list" in screen


def test_a_rare_value_stays_in_view_when_it_is_cleared():
    skills = on_card(PILOTS, NAME, "green", "skills")
    answers, screen = fill([SIDE[0], skills], "8↓⌫", {skills.place: ("Steady",)})
    assert not answers
    assert "> Skills" in screen


def test_an_earlier_page_can_be_corrected_and_help_works_on_the_way(bare):
    bare("setup new Testland --length short --days 3 --so 30")

    async def play(keys):
        await keys.touch_type("Onyx 101⏎Gull⏎9⏎1⏎6⏎8⏎?")
        assert "Close the form" in keys.screen
        await keys.touch_type("⎋↑10⏎2⏎")

    at_the_screen(bare, play)
    assert bare.status["so"] == 28
    assert "shaken = 10" in (bare.home / "remembered.toml").read_text(encoding="utf-8")
