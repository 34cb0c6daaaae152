"""The options of a whole card: one for each field, and those that say what it lacks."""

from functools import reduce
from typing import Annotated

import typer
from msgspec import Struct
from msgspec.structs import replace

from fulcrum_cli.commands import values
from fulcrum_cli.commands.field_options import options_of
from fulcrum_cli.commands.options import Function, with_options
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import CARD_TYPES, C, CardType
from fulcrum_cli.model.cards.fields import Field, fields_of
from fulcrum_cli.model.cards.formats import TextFormat
from fulcrum_cli.model.cards.target import TargetCard
from fulcrum_cli.model.clauses.effects import Effects, Overkill
from fulcrum_cli.model.clauses.structure import combined
from fulcrum_cli.model.clauses.text import FX
from fulcrum_cli.model.data import Card, non_default_fields
from fulcrum_cli.model.names import listed


class Lacks(Struct, frozen=True):
    """What a player says that a card does not have."""

    keys: tuple[str, ...] = ()
    complete: bool = False

    def on(self, card: C) -> C:
        """The card, with those of the keys that it can hold."""
        absent = (*card.absent, *self.keys)
        keys = tuple(key for key in card.__struct_fields__ if key in absent and getattr(card, key) is None)
        return replace(card, absent=keys, complete=self.complete)


def lacks_of(*declared: dict[str, Field]) -> Function:
    keys = {field.word: key for fields in declared for key, field in fields.items()}
    words = formats.each(formats.one_of(keys, "KEY")._replace(choices=()))

    def lacks(
        none: Annotated[
            list[str], values.option(words, "Options of which the card has none, marks too.", "--none")
        ] = [],
        complete: Annotated[
            bool, typer.Option("--complete", help="It has nothing but what is typed in, so ask no more.")
        ] = False,
    ) -> Lacks:
        return Lacks(tuple(keys[word] for word in none), complete)

    return lacks


def marks_of(kind: type[Card]) -> TextFormat:
    """Return the format of a list of a card's marks, which are read as their keys."""
    keys = {field.word: key for key, field in fields_of(kind).items() if field.text_format is formats.MARK}
    words = formats.each(formats.one_of(keys, "MARK"), r"[,\s]")
    return words._replace(read=lambda line: tuple(keys[word] for word in words.read(line)))


def whole_card(kind: type[Card], *keys: str, given: Function | None = None) -> Function:
    """The options of a `card` command: one for each field, and those that say what the card lacks."""

    @with_options(card=given or options_of(kind, *keys), lacks=lacks_of(fields_of(kind)))
    def build(card: Card, lacks: Lacks) -> Card:
        return lacks.on(card)

    return build


RewardOption = Annotated[list[Effects], values.option(FX, "Overkill's reward, such as: gain 1 VP.")]


def with_reward(card: TargetCard, rewards: list[Effects]) -> TargetCard:
    if not rewards:
        return card
    return replace(card, overkill=replace(card.overkill or Overkill(), **non_default_fields(reduce(combined, rewards))))


def for_the_same_pilots(later: Effects | None, at_once: Effects) -> Effects | None:
    """Return a Zampolit card's later effects, aimed at the Pilots that it names unless they name their own."""
    is_by_flags = not at_once.also and later and not later.also
    return replace(later, pilots=later.pilots or at_once.pilots) if later and is_by_flags else later


KINDS: dict[str | None, CardType[Card]] = {card_type.word: card_type for card_type in CARD_TYPES}
KIND = formats.one_of(KINDS, "KIND", **{card_type.key: card_type.word for card_type in CARD_TYPES})
OnlyKind = Annotated[str | None, values.argument(KIND, f"Only this kind: {listed(KINDS, 'or')}.")]
