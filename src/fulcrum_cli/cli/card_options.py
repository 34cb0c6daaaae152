"""Options that follow from the fields of a card, and the other parameters that several commands share."""

import inspect
from functools import reduce
from typing import Annotated, Any

import typer
from msgspec.structs import replace

from fulcrum_cli.cli import values
from fulcrum_cli.cli.options import Function, takes, with_options
from fulcrum_cli.model import forms
from fulcrum_cli.model.cards import SIDE_NUMBERS, TargetCard
from fulcrum_cli.model.data import said
from fulcrum_cli.model.effects import FX, Overkill, combined
from fulcrum_cli.model.fields import Field, fields_of


def options_of(kind: type, *keys: str, prefix: str = "", into: type | None = None) -> Function:
    """A function with an option for each of these fields, or for all, which builds a `kind` of the values given."""
    declared = fields_of(kind)
    fields = {key: declared[key] for key in keys or declared}
    names = {key: f"{kind.__name__.lower()}_{key}" for key in fields}

    def build(**given: Any) -> Any:
        typed = {key: given[name] for key, name in names.items()}
        return (into or kind)(**{key: _value(fields[key], value) for key, value in typed.items() if value is not None})

    return takes([_parameter(names[key], field, prefix) for key, field in fields.items()], build)


def _parameter(name: str, field: Field, prefix: str) -> inspect.Parameter:
    flag, about = f"--{prefix}{field.word}", f"{field.question}."
    annotation: Any
    if field.form is forms.MARK:
        annotation = Annotated[bool | None, typer.Option(flag, help=about)]
    elif field.form.add:
        annotation = Annotated[list[Any] | None, typer.Option(flag, parser=_Part(field.form), help=about)]
    else:
        annotation = Annotated[Any, typer.Option(flag, parser=values.Parser(field.form), help=about)]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


class _Part(values.Parser):
    """Each repeat stays whole, to be combined as its form says."""

    def __call__(self, word: Any) -> Any:
        value = super().__call__(word)
        return tuple(value) if isinstance(value, list) else value


def _value(field: Field, value: Any) -> Any:
    return reduce(field.form.add, value) if field.form.add else value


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
        parser=values.each(forms.name_of("ENEMY")), help="Counters from the physical cup, in order; none is a blank."
    ),
]
SkillsOption = Annotated[
    list[str], typer.Option("--skill", parser=values.each(forms.name_of("SKILL")), help="Use a once-only Skill.")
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
    return replace(card, overkill=replace(card.overkill or Overkill(), **said(reward)))
