"""What a rule lacks: a typed field, where the action takes it, and where it belongs on a card."""

from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from fulcrum_cli.model import forms
from fulcrum_cli.model.actions.day import ZoneFigures
from fulcrum_cli.model.box import Box, Shelf, overlay
from fulcrum_cli.model.cards import Side
from fulcrum_cli.model.data import Card
from fulcrum_cli.model.errors import FulcrumError
from fulcrum_cli.model.fields import Field, fields_of, marks_of
from fulcrum_cli.model.vocabulary import LEVELS

T = TypeVar("T")
Key = tuple[str, ...]
DICE: Key = ("dice",)  # the one slot that is in the orders, not the action


class Want(NamedTuple):
    """One value or choice. It has a slot, a key, or both."""

    field: Field
    slot: Key = ()  # its path in the action
    key: Key = ()  # its path in a box
    choices: tuple[str, ...] = ()  # if narrower than its form's
    default: Any = None
    optional: bool = False  # worth asking a player at a terminal, but never a reason to refuse

    @property
    def place(self) -> tuple[Key, Key]:
        return self.slot, self.key


class Need(FulcrumError):
    """Everything that a rule lacks, at once."""

    code = "missing"

    def __init__(self, message: str, wants: tuple[Want, ...]) -> None:
        super().__init__(message)
        self.wants = wants
        self.action: object = None  # whose slots they are


def on_card(shelf: Shelf[Any], name: str, *path: str, question: str = "", **how: Any) -> Want:
    """A declared field of a card, or of one side of it."""
    field = fields_of(Side if path[0] in LEVELS else type(shelf.blank))[path[-1]]
    if question:
        field = field._replace(label=question, hint="")
    return Want(field, key=(shelf.key, name, *path), **how)


def marks_on(shelf: Shelf[Any], name: str, **how: Any) -> Want:
    """All of a counter's marks, in one answer."""
    return Want(marks_of(type(shelf.blank)), key=(shelf.key, name), **how)


def zone_figure(key: str, **how: Any) -> Want:
    return Want(fields_of(ZoneFigures)[key], ("zone", key), **how)


def in_action(slot: str, question: str, form: forms.Form = forms.NAME, **how: Any) -> Want:
    """What is on no card, such as a result on the table or a choice. A dot leads into a part of the action."""
    return Want(Field(question, form), tuple(slot.split(".")), **how)


def filled(action: T, slot: Key, value: Any) -> T:
    """The action with a value put in. A list grows, and a card keeps what it had."""
    struct: Any = action
    old = getattr(struct, slot[0])
    if len(slot) > 1:
        value = filled(old, slot[1:], value)
    elif isinstance(old, tuple):
        value = old + value
    elif isinstance(old, Card):
        value = overlay(old, value)
    done: T = replace(struct, **{slot[0]: value})
    return done


def boxed(key: Key, value: Any) -> Box:
    """A box that holds just this value."""
    shelf, (name, *path) = Shelf.named(key[0]), key[1:]
    if not path:
        return shelf.only(name, value)
    if path[0] in LEVELS:
        value = replace(Side(), **{path[1]: value})
    return shelf.only(name, replace(shelf.blank, **{path[0]: value}))
