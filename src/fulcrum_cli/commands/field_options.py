"""Typer parameters that follow from the declared fields of an action or a card."""

import inspect
from collections.abc import Callable, Collection
from functools import reduce
from typing import Annotated

import typer

from fulcrum_cli.commands import values
from fulcrum_cli.commands.options import Function, call_with, takes
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import overlay
from fulcrum_cli.model.cards.fields import Field, Nested, declared, fields_of
from fulcrum_cli.model.cards.missing import NONE
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.structure import combined
from fulcrum_cli.model.data import Card, Data, defaults_of, non_default_fields


def options_of(
    kind: type[Data],
    *keys: str,
    prefix: str = "",
    optional: Collection[str] = (),
    into: Callable[..., object] | None = None,
) -> Function:
    """Return a function that has a parameter for each of these fields, or for all, and builds a `kind` of them.

    A field with no default must be typed, unless it is named as `optional`: then it is None if it is left out.
    """
    keys = keys or kind.__struct_fields__
    fields = {key: field for key, field in fields_of(kind).items() if key in keys}
    parts = {
        key: options_of(part.kind, *part.keys, prefix=part.prefix)
        for key, part in declared(kind, Nested).items()
        if key in keys
    }
    if issubclass(kind, Card):
        fields = {key: _or_none(field) for key, field in fields.items()}
    names = {key: f"{kind.__name__.lower()}_{key}" for key in fields}

    def build(**given: object) -> object:
        typed = {key: _combined(fields[key], given[name]) for key, name in names.items() if given[name] is not None}
        found = dict.fromkeys(optional) | {key: value for key, value in typed.items() if value is not NONE}
        if absent := tuple(key for key, value in typed.items() if value is NONE):
            found["absent"] = absent
        for key, part in parts.items():
            if non_default_fields(value := call_with(part, given)):
                whole = found.get(key)
                found[key] = combined(whole, value) if isinstance(whole, Effects) else overlay(whole, value)
        return (into or kind)(**found)

    parameters, topic = [], "effects" if kind is Effects else None
    for key in sorted((*fields, *(key for key in parts if key not in fields)), key=_order(fields, keys)):
        if key in fields:
            needed = key not in defaults_of(kind) and key not in optional
            parameters.append(parameter_of(fields[key], names[key], prefix, required=needed, topic=topic))
        if key in parts:
            parameters += inspect.signature(parts[key]).parameters.values()
    return takes(parameters, build)


def _order(fields: dict[str, Field], keys: tuple[str, ...]) -> Callable[[str], tuple[bool, int]]:
    """Arguments come as they are declared, a base class's first. Options come in the order of the keys."""
    arguments = [key for key, field in fields.items() if field.argument]
    return lambda key: (False, arguments.index(key)) if key in arguments else (True, keys.index(key))


def parameter_of(
    field: Field, name: str, prefix: str = "", *, required: bool = False, topic: str | None = None
) -> inspect.Parameter:
    text_format, about = field.text_format, f"{field.question}."
    holds: object = list[object] | None if text_format.add else object
    whole = text_format._replace(add=None)  # each repeat is kept as it is read, for `_combined`
    if field.argument:
        declaration = values.argument(whole, about, text_format.argument_pattern)
    elif text_format is formats.MARK:
        holds, declaration = bool | None, typer.Option(f"--{prefix}{field.word}", help=about, rich_help_panel=topic)
    else:
        flags = (f"--{prefix}{word}" for word in (field.word, field.also_called) if word)
        declaration = values.option(whole, about, *flags, topic=topic)
    default = inspect.Parameter.empty if required else None
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[holds, declaration]
    )


def _or_none(field: Field) -> Field:
    """Let `none` say that the card has no such thing. No Traits are an empty list."""
    text_format = field.text_format

    def read(word: str) -> object:
        if word.strip().lower() != "none":
            return text_format.read(word)
        return text_format.read(word) if field.word == "trait" else NONE

    return field if text_format is formats.MARK else field._replace(text_format=text_format._replace(read=read))


def _combined(field: Field, repeats: object) -> object:
    """Return the one value that an option's repeats come to."""
    if not (field.text_format.add and isinstance(repeats, list)):
        return repeats
    if NONE in repeats and len(repeats) > 1:
        raise typer.BadParameter(f"--{field.word} is given both as none and with a value.")
    with values.as_bad_parameter():
        return reduce(field.text_format.add, repeats)
