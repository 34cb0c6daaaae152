"""The text forms, as parsers for Typer."""

from typing import Any

import typer

from fulcrum_cli.model import forms, limits
from fulcrum_cli.model.errors import BadValue
from fulcrum_cli.model.forms import Form
from fulcrum_cli.model.vocabulary import Altitude, Leg, Level


class Parser:
    def __init__(self, form: Form) -> None:
        self.form = form
        choices = "|".join(form.choices)
        self.__name__ = choices if 0 < len(choices) <= 40 else form.pattern  # what the help shows

    def __call__(self, word: Any) -> Any:
        """Typer passes a default through here too. A list comes back as a list, to be joined to its repeats."""
        if not isinstance(word, str):
            return word
        try:
            value = self.form.read(word)
        except BadValue as error:
            raise typer.BadParameter(error.message) from None
        return list(value) if isinstance(value, tuple) and self.form.add else value


def one_of(choices: Any, pattern: str = "WORD", **aliases: str) -> Parser:
    return Parser(forms.one_of(choices, pattern, **aliases))


def each(form: Form) -> Parser:
    """With commas between, or repeated."""
    return Parser(forms.each(form))


def name_of(kind: str) -> Parser:
    return Parser(forms.name_of(kind))


def salvo(load: list[Any]) -> tuple[Any, ...]:
    if (size := sum(counters[0] for counters in load)) > limits.SALVO:
        raise typer.BadParameter(f"that is {size} counters, and the limit is {limits.SALVO}.")
    return tuple(load)


number, count, positive = Parser(forms.NUMBER), Parser(forms.COUNT), Parser(forms.POSITIVE)
needed, amount, target = Parser(forms.NEEDED), Parser(forms.AMOUNT), Parser(forms.TARGET)
text, name, yes_no = Parser(forms.TEXT), Parser(forms.NAME), Parser(forms.YES_NO)
pilot, pilots = Parser(forms.PILOT), each(forms.PILOT)
area, areas = Parser(forms.AREA), each(forms.AREA)
weapons = each(forms.COUNTERS)
file = Parser(forms.TEXT._replace(pattern="FILE"))
seq = Parser(forms.whole(1, 10**9, "SEQ"))
seed = Parser(forms.whole(-limits.SEED, limits.SEED))
level, phase, altitude = one_of(Level, "LEVEL"), one_of(Leg, "PHASE"), one_of(Altitude, "ALT")
