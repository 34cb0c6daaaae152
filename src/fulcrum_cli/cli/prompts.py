"""Asking a player for values, one question at a time."""

import sys
from collections.abc import Callable, Sequence
from typing import Any

from fulcrum_cli.model.errors import Usage
from fulcrum_cli.model.wants import Want
from fulcrum_cli.views import terminal
from fulcrum_cli.views.page import Line

Prompt = Callable[[str, Sequence[str]], str]  # from a question, and the words for Tab
BACK = "back"  # typed at one of a command's questions, it asks the one before again


def worded(text: str, usual: str = "") -> str:
    return terminal.question(f"{text} [{usual}]:" if usual else f"{text}:")


def on_terminal(question: str, _choices: Sequence[str]) -> str:
    print(question, end="", file=sys.stderr, flush=True)
    return input()


def ask(prompt: Prompt, want: Want) -> Any:
    """Ask until the answer is of the right form. None if an optional question is passed over."""
    form = want.field.form
    choices = want.choices or form.choices
    text = f"{want.field.question} ({', '.join(choices)})" if 0 < len(choices) <= 14 else want.field.question
    usual = "skip" if want.optional else ""
    if want.default is not None:
        usual = form.write(want.default)
    while True:
        answer = prompt(worded(text, usual), choices).strip()
        if answer == BACK:
            return BACK
        if not answer and usual:
            return want.default
        try:
            if answer:
                return form.read(answer)
        except Usage as error:
            terminal.write(sys.stderr, [Line(error.message, "red")])


def ask_all(prompt: Prompt, wants: Sequence[Want]) -> list[tuple[Want, Any]]:
    answers: list[tuple[Want, Any]] = []
    while len(answers) < len(wants):
        want = wants[len(answers)]
        value = ask(prompt, want)
        answers = answers[:-1] if value is BACK else [*answers, (want, value)]
    return answers
