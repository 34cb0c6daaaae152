"""The text forms, as parsers for Typer."""

from typing import Any

import typer

from fulcrum_cli.model import limits
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.formats import TextFormat
from fulcrum_cli.model.errors import BadValue
from fulcrum_cli.model.vocabulary import Altitude, Leg, Level


class Parser:
    def __init__(self, text_format: TextFormat) -> None:
        self.text_format = text_format
        choices = "|".join(text_format.choices)
        self.__name__ = choices if 0 < len(choices) <= 40 else text_format.pattern  # what the help shows

    def __call__(self, word: Any) -> Any:
        """Typer passes a default through here too. A list comes back as a list, to be joined to its repeats."""
        if not isinstance(word, str):
            return word
        try:
            value = self.text_format.read(word)
        except BadValue as error:
            raise typer.BadParameter(error.message) from None
        return list(value) if isinstance(value, tuple) and self.text_format.add else value


def one_of(choices: Any, pattern: str = "WORD", **aliases: str) -> Parser:
    return Parser(formats.one_of(choices, pattern, **aliases))


def each(text_format: TextFormat) -> Parser:
    """With commas between, or repeated."""
    return Parser(formats.each(text_format))


def name_of(kind: str) -> Parser:
    return Parser(formats.name_of(kind))


def salvo(load: list[Any]) -> tuple[Any, ...]:
    if (size := sum(counters[0] for counters in load)) > limits.SALVO:
        raise typer.BadParameter(f"that is {size} counters, and the limit is {limits.SALVO}.")
    return tuple(load)


number, count, positive = Parser(formats.NUMBER), Parser(formats.COUNT), Parser(formats.POSITIVE)
needed, amount, target = Parser(formats.NEEDED), Parser(formats.AMOUNT), Parser(formats.TARGET)
text, name, yes_no = Parser(formats.TEXT), Parser(formats.NAME), Parser(formats.YES_NO)
pilot, pilots = Parser(formats.PILOT), each(formats.PILOT)
area, areas = Parser(formats.AREA), each(formats.AREA)
weapons = each(formats.COUNTERS)
file = Parser(formats.TEXT._replace(pattern="FILE"))
seq = Parser(formats.whole(1, 10**9, "SEQ"))
seed = Parser(formats.whole(-limits.SEED, limits.SEED))
level, phase, altitude = one_of(Level, "LEVEL"), one_of(Leg, "PHASE"), one_of(Altitude, "ALT")
