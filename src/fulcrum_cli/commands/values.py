"""The text forms, as parsers for Typer."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer

from fulcrum_cli.model.actions.tools import Show
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.formats import TextFormat
from fulcrum_cli.model.clauses.text import UnreadWords
from fulcrum_cli.model.errors import BadValue
from fulcrum_cli.model.remedies import Add, Step


@contextmanager
def as_bad_parameter() -> Iterator[None]:
    """Report a bad value as Typer reports its own, with the command's example."""
    try:
        yield
    except UnreadWords as error:
        error.remedies = (
            Step(Show("phrases"), "Reword it. For the phrases that are known"),
            f"Or keep it as a reminder, by typing: {error.kept}",
        )
        raise
    except BadValue as error:
        flags = (f"{each.label}: --{each.field} {each.value}" for each in error.remedies if isinstance(each, Add))
        raise typer.BadParameter(" ".join((error.message, *flags))) from None


class ValueParser:
    """Reads one word. The items of a list are joined to those of its repeats, unless each is kept `whole`."""

    def __init__(self, text_format: TextFormat, *, whole: bool = False) -> None:
        self.text_format, self.whole = text_format, whole
        choices = "|".join(text_format.choices)
        self.__name__ = choices if 0 < len(choices) <= 40 else text_format.pattern  # what the help shows

    def __call__(self, word: object) -> object:
        if not isinstance(word, str):  # Typer passes a default through here too
            return word
        with as_bad_parameter():
            value = self.text_format.read(word)
        return list(value) if isinstance(value, tuple) and self.text_format.add and not self.whole else value


def one_of(choices: object, pattern: str = "WORD", **aliases: str) -> ValueParser:
    return ValueParser(formats.one_of(choices, pattern, **aliases))


def each(text_format: TextFormat) -> ValueParser:
    """Return a parser for a list, with commas between or repeated."""
    return ValueParser(formats.each(text_format))


def name_of(kind: str) -> ValueParser:
    return ValueParser(formats.name_of(kind))


number, count, positive = ValueParser(formats.NUMBER), ValueParser(formats.COUNT), ValueParser(formats.POSITIVE)
text, name, file = ValueParser(formats.TEXT), ValueParser(formats.NAME), ValueParser(formats.FILE)
pilot, pilots, target = ValueParser(formats.PILOT), ValueParser(formats.PILOTS), ValueParser(formats.TARGET)
area, areas = ValueParser(formats.AREA), each(formats.AREA)
level, seed, seq = ValueParser(formats.LEVEL), ValueParser(formats.SEED), ValueParser(formats.whole(1, 10**9, "SEQ"))
