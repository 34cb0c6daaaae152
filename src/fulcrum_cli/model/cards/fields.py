"""A field of a card, declared once beside its type. Flags, questions and display all follow from it."""

from functools import cache
from inspect import get_annotations
from typing import Any, NamedTuple

from fulcrum_cli.model.cards.formats import MARK, TextFormat, each, one_of
from fulcrum_cli.model.data import non_default_fields


class Field(NamedTuple):
    label: str  # in the game's words
    text_format: TextFormat
    hint: str = ""  # what else a player needs to know to type it
    shown: str = ""  # a value on display, with {} for it; else the label and the value
    word: str = ""  # what a player calls it when he types it; else its key
    group: str = ""  # most cards lack it, so it is asked for in one question with the rest of this group
    traits: tuple[str, ...] = ()  # only a Target with one of these has it
    always: bool = False  # no card lacks it
    wide: bool = False  # its value is a row of words, which may be dashes and pairs

    @property
    def question(self) -> str:
        return f"{self.label} ({self.hint})" if self.hint else self.label

    def show(self, value: Any) -> str:
        if value is True:
            return self.shown or self.label
        if value is False:
            return f"not {self.shown or self.label}"
        signed = f"{value:+}" if isinstance(value, int) else value
        return (self.shown or f"{self.label} {{}}").format(self.text_format.write(value), signed=signed)


def fields_of(kind: type) -> dict[str, Field]:
    """The declared fields, by key, in the order of the card."""
    return _declared(kind)


@cache
def _declared(kind: type) -> dict[str, Field]:
    found = {}
    for base in reversed(kind.__mro__):
        for key, annotation in get_annotations(base).items():
            for field in getattr(annotation, "__metadata__", ()):
                if isinstance(field, Field):
                    found[key] = field._replace(word=field.word or key.replace("_", "-"))
    return found


def marks_of(kind: type) -> Field:
    """A card's marks as one field, whose value is a card with just those marks."""
    keys = {field.word: key for key, field in fields_of(kind).items() if field.text_format is MARK}
    words = each(one_of(keys, "MARK"), r"[,\s]")
    text_format = words._replace(
        read=lambda word: kind(**{keys[mark]: True for mark in words.read(word)}),
        write=lambda card: words.write([word for word, key in keys.items() if getattr(card, key)]),
        add=None,
    )
    return Field("Its marks", text_format, word="mark")


def describe(values: Any) -> list[str]:
    """What a card says, a phrase for each field that is filled in."""
    fields = fields_of(type(values))
    return [fields[key].show(value) for key, value in non_default_fields(values).items() if key in fields]
