"""Options that follow from the fields of a card, and the other parameters that several commands share."""

import inspect
from functools import reduce
from typing import Annotated, Any, NamedTuple

import typer
from msgspec.structs import replace

from fulcrum_cli.commands import values
from fulcrum_cli.commands.options import Function, takes, with_options
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import C
from fulcrum_cli.model.cards.fields import Field, fields_of
from fulcrum_cli.model.cards.missing import NONE
from fulcrum_cli.model.cards.schema import SIDE_NUMBERS
from fulcrum_cli.model.cards.target import TargetCard
from fulcrum_cli.model.data import Card, non_default_fields
from fulcrum_cli.model.effects import FX, Overkill, combined


def options_of(kind: type, *keys: str, prefix: str = "", into: type | None = None) -> Function:
    """A function with an option for each of these fields, or for all, which builds a `kind` of the values given."""
    declared = fields_of(kind)
    fields = {key: declared[key] for key in keys or declared}
    names = {key: f"{kind.__name__.lower()}_{key}" for key in fields}

    def build(**given: Any) -> Any:
        typed = {key: _value(fields[key], given[name]) for key, name in names.items() if given[name] is not None}
        card = {key: value for key, value in typed.items() if value is not NONE}
        if absent := tuple(key for key, value in typed.items() if value is NONE):
            card["absent"] = absent
        return (into or kind)(**card)

    if issubclass(kind, Card):
        fields = {key: _or_none(field) for key, field in fields.items()}
    return takes([_parameter(names[key], field, prefix) for key, field in fields.items()], build)


def _or_none(field: Field) -> Field:
    """`none` says that the card has no such thing. No Traits are an empty list."""
    text_format = field.text_format

    def read(word: str) -> Any:
        if word.strip().lower() != "none":
            return text_format.read(word)
        return text_format.read(word) if field.word == "trait" else NONE

    return field if text_format is formats.MARK else field._replace(text_format=text_format._replace(read=read))


class Lacks(NamedTuple):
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
    parser = values.each(formats.one_of(keys, "KEY")._replace(choices=()))

    def lacks(
        none: Annotated[
            list[str], typer.Option("--none", parser=parser, help="Options of which the card has none, marks too.")
        ] = [],
        complete: Annotated[
            bool, typer.Option("--complete", help="It has nothing but what is typed in, so ask no more.")
        ] = False,
    ) -> Lacks:
        return Lacks(tuple(keys[word] for word in none), complete)

    return lacks


def whole_card(kind: type[Card], *keys: str, given: Function | None = None) -> Function:
    """The options of a `card` command: one for each field, and those that say what the card lacks."""

    @with_options(card=given or options_of(kind, *keys), lacks=lacks_of(fields_of(kind)))
    def build(card: Card, lacks: Lacks) -> Card:
        return lacks.on(card)

    return build


def _parameter(name: str, field: Field, prefix: str) -> inspect.Parameter:
    flag, about = f"--{prefix}{field.word}", f"{field.question}."
    annotation: Any
    if field.text_format is formats.MARK:
        annotation = Annotated[bool | None, typer.Option(flag, help=about)]
    elif field.text_format.add:
        annotation = Annotated[list[Any] | None, typer.Option(flag, parser=_Part(field.text_format), help=about)]
    else:
        annotation = Annotated[Any, typer.Option(flag, parser=values.Parser(field.text_format), help=about)]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


class _Part(values.Parser):
    """Each repeat stays whole, to be combined as its form says."""

    def __call__(self, word: Any) -> Any:
        value = super().__call__(word)
        return tuple(value) if isinstance(value, list) else value


def _value(field: Field, value: Any) -> Any:
    if not field.text_format.add:
        return value
    if NONE in value and len(value) > 1:
        raise typer.BadParameter(f"--{field.word} is given both as none and with a value.")
    return reduce(field.text_format.add, value)


PilotArgument = Annotated[
    str, typer.Argument(parser=values.pilot, metavar="PILOT", help="A callsign, or any unique part of it.")
]
TargetArgument = Annotated[
    int, typer.Argument(parser=values.target, metavar="TARGET", help="The Target card's number.")
]
NumbersArgument = Annotated[
    Any,
    typer.Argument(
        parser=values.Parser(SIDE_NUMBERS), metavar="[P/C/O/S]", help="Promotion/Cool/Okay/Shaken, such as 9/1/6/10."
    ),
]
NoEffectOption = Annotated[bool, typer.Option("--no-effect", help="Record the title alone.")]
PhaseOption = Annotated[Any, typer.Option(parser=values.phase, help="When it happened.")]
ModOption = Annotated[list[int], typer.Option(parser=values.number, help="Any other modifier; repeats add up.")]
RangeOption = Annotated[int | None, typer.Option("--range", parser=values.count, help="The Range, to have it checked.")]
DrawnOption = Annotated[
    list[str],
    typer.Option(
        parser=values.each(formats.name_of("ENEMY")), help="Counters from the physical cup, in order; none is a blank."
    ),
]
SkillsOption = Annotated[
    list[str], typer.Option("--skill", parser=values.each(formats.name_of("SKILL")), help="Use a once-only Skill.")
]


@with_options(card=options_of(TargetCard))
def target_options(
    card: TargetCard,
    on_overkill: Annotated[
        list[Any], typer.Option(parser=values.Parser(FX), help="Overkill's reward, such as vp=1.")
    ] = [],
) -> TargetCard:
    if not on_overkill:
        return card
    reward = reduce(combined, on_overkill)
    return replace(card, overkill=replace(card.overkill or Overkill(), **non_default_fields(reward)))
