"""The bases of all that is stored."""

from collections.abc import Mapping
from functools import cache
from typing import Any, ClassVar

from msgspec import NODEFAULT, Struct


class Data(Struct, frozen=True, cache_hash=True, omit_defaults=True, forbid_unknown_fields=True):
    """Anything that is stored in a player's file."""


class Variant(Struct, frozen=True):
    """Declares a mark that is given by a command of its own, in place of a flag."""

    command: str
    help: str
    without: tuple[str, ...] = ()  # the fields that this command does not take


class Action(Data, frozen=True, tag_field="type"):
    """One thing that a player does. They are all declared in `actions`."""

    clerical: ClassVar[bool] = False  # it rolls no die, and no rule of the game bears on it
    without: ClassVar[tuple[str, ...]] = ()  # the fields of its base class that its command does not take
    variants: ClassVar[Mapping[str, Variant]] = {}  # by the field that each one sets

    @classmethod
    def tag(cls) -> str:
        return str(cls.__struct_config__.tag)


class Layered(Data, frozen=True):
    """Data that is laid over other data key by key, so that any part of it can wait."""


class Card(Layered, frozen=True, kw_only=True):
    """A key that holds None is not typed in yet, unless the player has said that the card has no such thing."""

    absent: tuple[str, ...] = ()  # the keys of which he has said so
    complete: bool = False  # he has said so of every key that it omits

    short_ways: ClassVar[tuple[str, ...]] = ()  # the keys that say in short what `does` says, and so exclude it

    def unknown(self, key: str) -> bool:
        return getattr(self, key) is None and key not in self.absent and not self.complete


ABOUT_THE_CARD = ("absent", "complete")  # the keys that are not printed on it


def non_default_fields(data: Data) -> dict[str, Any]:
    """The fields that differ from their defaults."""
    defaults = defaults_of(type(data))
    values = ((key, getattr(data, key)) for key in data.__struct_fields__)
    return {key: value for key, value in values if key not in defaults or value != defaults[key]}


@cache
def defaults_of(kind: type[Data]) -> Mapping[str, object]:
    """Return the default of each field that has one."""
    # msgspec lists them from the last field back, and lists an empty table as its factory.
    pairs = zip(reversed(kind.__struct_fields__), reversed(kind.__struct_defaults__), strict=False)
    return {
        key: value.factory() if hasattr(value, "factory") else value for key, value in pairs if value is not NODEFAULT
    }
