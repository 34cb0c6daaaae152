"""A form gives the answers that the terminal gives for the same typing."""

import asyncio

import pytest
from keys import Host

from fulcrum_cli.guide import card_questions
from fulcrum_cli.guide.prompt import Prompt
from fulcrum_cli.model.cards.box import PILOTS, TARGETS, WEAPONS
from fulcrum_cli.play.interview import Interview
from fulcrum_cli.ui.screens.form import Form

NAME = "[red]x[/] [@click=app.quit]y"
SIDE = card_questions.for_the_books(PILOTS, NAME, "green")
TARGET = card_questions.of_card(TARGETS, "7", TARGETS.blank)
WEAPON = card_questions.of_card(WEAPONS, "Dart", WEAPONS.blank)
KEYS = {"|": "enter", "^": "ctrl+s", " ": "space", "↑": "up", "↓": "down"}


def fill(wants, typing):
    """The answers, if the form closed, and the text on the screen."""

    async def drive():
        app, answers = Host(), []
        async with app.run_test(size=(80, 24)) as pilot:
            await app.push_screen(Form(Prompt("", fields=wants)), answers.extend)
            await pilot.press(*(KEYS.get(key, key) for key in typing))
            await pilot.pause()
            return answers, "\n".join(strip.text for strip in app.screen._compositor.render_strips())

    return asyncio.run(drive())


@pytest.mark.parametrize(
    ("wants", "typing", "lines"),
    [
        (SIDE, "9|1|6|8|", ["9", "1", "6", "8"]),
        (SIDE, "↑9|1|6|8|", ["9", "1", "6", "8"]),
        (SIDE, "9/1/6/8|", ["9/1/6/8"]),
        (WEAPON, "air||none^", ["air", "", "none", "done"]),
        (WEAPON, "||.|", ["", "", "."]),
        (WEAPON, "↓↓↓↓↓↓↓↓↓↓↓↓↓↓↓↓↓↓↓↓↓↓ ^", ["", "", "", "", "", "", "independent"]),
        (TARGET, "|5|||1||||bonus|||so=2|", ["", "5", "", "", "loyalty=1", "bonus", "", "", "so=2", ""]),
    ],
)
def test_a_form_answers_as_the_terminal_does(wants, typing, lines):
    typed = iter(lines)
    assert fill(wants, typing)[0] == Interview(Prompt("", fields=wants), lambda *_: next(typed), set()).run()


@pytest.mark.parametrize(
    ("typing", "saying"),
    [("x", "'x' is not a whole number"), ("9^", "Cool is needed"), ("9|1|6|2|", "below the top of Okay at 6")],
)
def test_a_wrong_or_missing_value_keeps_the_form_open_and_is_explained(typing, saying):
    answers, screen = fill(SIDE, typing)
    assert not answers
    assert saying in screen
    assert f"{NAME} (Green)" in screen
