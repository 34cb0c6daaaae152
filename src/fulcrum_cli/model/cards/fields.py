"""A field of a card or an action, declared once beside its type. Flags, questions and display follow from it."""

from collections.abc import Callable
from functools import cache
from inspect import get_annotations
from typing import Any, Literal, NamedTuple, TypeVar

from msgspec import Struct

from fulcrum_cli.model.cards.formats import IN_PARTS, TextFormat
from fulcrum_cli.model.data import Data, non_default_fields

# What becomes of a card's value while it is unknown.
#   needed: the command whose result it could change asks for it, and a script stops.
#   rare: it is on its card's form beside a needed value, and is none if it is left out.
#   check: it only lets the rules refuse a move, so only a strict script stops for it.
Kind = Literal["needed", "rare", "check"]
KINDS: tuple[Kind, ...] = ("needed", "check", "rare")  # the most pressing first

# How deeply the program is used. Each depth uses all the values that the one before it does.
Depth = Literal["ledger", "dice", "board"]

# What cards are typed in for, ahead of play. A forecast plays on the board, and meets the cards that are yet to come.
Purpose = Literal["ledger", "dice", "board", "forecast"]
PURPOSES: tuple[Purpose, ...] = ("ledger", "dice", "board", "forecast")


class Field(NamedTuple):
    label: str  # in the game's words
    text_format: TextFormat
    hint: str = ""  # what else a player needs to know to type it
    shown: str = ""  # a value on display, with {} or {signed} for it and {s} for a plural; else the label and the value
    word: str = ""  # what a player calls it when he types it; else its key
    group: str = ""  # most cards lack it, so it is asked for in one question with the rest of this group
    traits: tuple[str, ...] = ()  # a Target with none of these seldom has it
    on: tuple[str, ...] = ()  # the sorts of counter or crew that can have it, if not all
    kind: Kind = "needed"
    depth: Depth = "ledger"  # the first that uses it
    always: bool = False  # no card lacks it
    wide: bool = False  # its value is a row of words, which may be dashes and pairs
    argument: bool = False  # a command takes it by its position, with no flag
    asked: bool = True  # False: it has a flag, but no form has a row for it while it is unknown
    also_called: str = ""  # another word for its flag, its key in a box and its column
    apart: bool = False  # it has no flag or question, since a command or a rule of its own fills it in
    write_entry: Callable[[Any], str] = str  # of a table, one value by itself

    @property
    def question(self) -> str:
        return f"{self.label} ({self.hint})" if self.hint else self.label

    def used_at(self, purpose: Purpose) -> bool:
        return PURPOSES.index(self.depth) <= PURPOSES.index(purpose)

    def show(self, value: object, text: str = "") -> str:
        """Return a value with its label. `text` words the value, if it is not to be shown as it is typed."""
        if value is True:
            return self.shown or self.label
        if value is False:
            return f"not {self.shown or self.label}"
        signed = f"{value:+}" if isinstance(value, int) else value
        plural = "" if value in (1, -1) else "s"
        phrase = self.shown or f"{self.label} {{}}"
        return phrase.format(text or self.text_format.write(value), signed=signed, s=plural)


def argument(label: str, text_format: TextFormat) -> Field:
    """Declare a field that a command takes by its position."""
    return Field(label, text_format, argument=True)


class Nested(Struct, frozen=True):
    """Declares that a field is itself a set of values, each of which a command takes as an option of its own."""

    kind: type[Data]
    keys: tuple[str, ...] = ()  # none: all that it declares
    prefix: str = ""  # of each flag


Declaration = TypeVar("Declaration")
_with_flags: dict[type, dict[str, Field]] = {}


@cache
def _declarations(kind: type) -> list[tuple[str, object]]:
    """Return all that is written beside the types of its fields, with their keys. A base class's come first."""
    return [
        (key, each._replace(word=each.word or key.replace("_", "-")) if isinstance(each, Field) else each)
        for base in reversed(kind.__mro__)
        for key, annotation in get_annotations(base, eval_str=True).items()
        for each in getattr(annotation, "__metadata__", ())
    ]


def declared(kind: type, what: type[Declaration]) -> dict[str, Declaration]:
    """Return a type's declarations of one sort, by key, in the order in which they are written."""
    return {key: each for key, each in _declarations(kind) if isinstance(each, what)}


def fields_of(kind: type) -> dict[str, Field]:
    """Return the fields that have a flag and a question, by key, in the order of the card."""
    if kind not in _with_flags:
        _with_flags[kind] = {key: field for key, field in declared(kind, Field).items() if not field.apart}
    return _with_flags[kind]


def field_of(kind: type, key: str) -> Field:
    """Return the field of any key. A side of a card has none of its own, and goes by its Skill Level."""
    return fields_of(kind).get(key) or declared(kind, Field).get(key) or Field(key.title(), IN_PARTS)


def describe(values: Data) -> list[str]:
    """What a card says, a phrase for each field that is filled in."""
    fields = fields_of(type(values))
    return [fields[key].show(value) for key, value in non_default_fields(values).items() if key in fields]
