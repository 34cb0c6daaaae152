"""Typer arguments and options whose values are read in a text format."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer

from fulcrum_cli.model.actions.tools import Show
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
    """Reads one word. Values that can be added together come as a list, which is joined to those of its repeats."""

    def __init__(self, text_format: TextFormat) -> None:
        self.text_format = text_format
        choices = "|".join(text_format.choices)
        self.__name__ = choices if 0 < len(choices) <= 40 else text_format.pattern  # what the help shows

    def __call__(self, word: object) -> object:
        if not isinstance(word, str):  # Typer passes a default through here too
            return word
        with as_bad_parameter():
            value = self.text_format.read(word)
        return list(value) if isinstance(value, tuple) and self.text_format.add else value


def argument(text_format: TextFormat, about: str, metavar: str = "") -> object:
    """Declare a Typer argument that is read in this format."""
    metavar = metavar or text_format.argument_pattern
    return typer.Argument(parser=ValueParser(text_format), metavar=metavar, help=about, show_default=False)


def option(text_format: TextFormat, about: str, *flags: str, topic: str | None = None) -> object:
    """Declare a Typer option that is read in this format. One with a `topic` is described by `help`."""
    parser = ValueParser(text_format)
    return typer.Option(*flags, parser=parser, metavar=f"<{parser.__name__}>", help=about, rich_help_panel=topic)
