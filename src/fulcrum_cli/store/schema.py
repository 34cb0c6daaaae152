"""From a parsed file to the typed model, forgiving letter case and naming every mistake with its place."""

import re
import types
from contextlib import suppress
from functools import cache
from typing import Annotated, Literal, TypeVar, Union, cast, get_args, get_origin

import msgspec

from fulcrum_cli.model import names
from fulcrum_cli.model.cards.fields import fields_of
from fulcrum_cli.model.cards.formats import TextFormat
from fulcrum_cli.model.cards.sheet_notation import CupCounter
from fulcrum_cli.model.cards.track import Space
from fulcrum_cli.model.clauses.effects import Effects, Overkill
from fulcrum_cli.model.clauses.text import FX, OVERKILL
from fulcrum_cli.model.data import Card, Layered
from fulcrum_cli.model.errors import BadValue
from fulcrum_cli.model.vocabulary import AMOUNT_PATTERN, TargetKey

T = TypeVar("T")
Place = tuple[str | int, ...]


class Invalid(Exception):
    def __init__(self, problems: list[str]) -> None:
        self.problems = problems


def convert(raw: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(raw, kind)
    except msgspec.ValidationError:
        return tidied(raw, kind)


def tidied(raw: object, kind: type[T]) -> T:
    problems: list[str] = []
    value = _tidy(raw, kind, (), problems)
    if problems:
        raise Invalid(problems) from None
    return cast(T, value)


def place(path: Place) -> str:
    parts = (
        f"[{key}]" if isinstance(key, int) else f".{key}" if re.fullmatch(r"[\w-]+", key) else f'."{key}"'
        for key in path
    )
    return "".join(parts).lstrip(".")[:200]


def _bare(kind: object) -> object:
    """A type without its constraints and its `| None`."""
    if get_origin(kind) is Annotated:
        return _bare(get_args(kind)[0])
    others = [each for each in get_args(kind) if each is not types.NoneType]
    return _bare(others[0]) if get_origin(kind) in (Union, types.UnionType) and len(others) == 1 else kind


@cache
def _fields(kind: type[msgspec.Struct]) -> dict[str, object]:
    return {field.name: field.type for field in msgspec.structs.fields(kind)}


@cache
def _bare_fields(kind: type[msgspec.Struct]) -> dict[str, object]:
    return {name: _bare(each) for name, each in _fields(kind).items()}


def _tidy(raw: object, kind: object, path: Place, problems: list[str]) -> object:
    bare, found = _bare(kind), len(problems)
    if card := _well_spelled_card(raw, bare):
        return card
    origin, args = get_origin(bare), get_args(bare)
    raw = _from_words(_blank(raw, bare), bare, path, problems)
    if isinstance(bare, type) and issubclass(bare, msgspec.Struct) and isinstance(raw, dict):
        raw = _tidy_table(raw, bare, path, problems)
    elif origin is dict and isinstance(raw, dict):
        raw = {
            _tidy(key, args[0], (*path, key), problems): _tidy(raw[key], args[1], (*path, key), problems) for key in raw
        }
    elif origin is tuple and (isinstance(raw, list | tuple) or (isinstance(raw, str) and args[-1] is ...)):
        items = [raw] if isinstance(raw, str) else raw
        kinds = [args[0]] * len(items) if args[-1] is ... else args
        if len(kinds) == len(items):
            raw = [_tidy(item, kinds[at], (*path, at + 1), problems) for at, item in enumerate(items)]
    elif origin is Literal:
        if word := names.keyword(str(raw), args):
            return word
        hint = names.did_you_mean(str(raw), args) or f" Choose from: {', '.join(args)}."
        problems.append(f"{place(path)}: '{str(raw)[:40]}' is not known.{hint}")
    if len(problems) > found:
        return None
    try:
        return msgspec.convert(raw, kind, strict=False)
    except msgspec.ValidationError as error:
        reason = "a Target goes by its number" if kind is TargetKey else _plainly(str(error))
        problems.append(f"{place(path) or 'the file'}: {reason}.")
        return None


_IN_WORDS: dict[object, TextFormat] = {Effects: FX, Overkill: OVERKILL}


def _from_words(raw: object, kind: object, path: Place, problems: list[str]) -> object:
    """Effects may be written in plain words, in place of a table."""
    try:
        return msgspec.to_builtins(_IN_WORDS[kind].read(raw)) if isinstance(raw, str) and kind in _IN_WORDS else raw
    except BadValue as error:
        problems.append(f"{place(path)}: {error.message}")
        return None


def _well_spelled_card(raw: object, kind: object) -> Card | None:
    """The quick way, for the usual card: all that msgspec cannot read in it is a key that is "none"."""
    if isinstance(kind, type) and issubclass(kind, Card) and isinstance(raw, dict):
        with suppress(msgspec.ValidationError):
            return msgspec.convert(_with_absent(raw, kind), kind)
    return None


def _with_absent(raw: object, kind: object) -> object:
    """Return a card with its keys that are "none" listed under `absent`, and those of its sides too."""
    if not (isinstance(kind, type) and issubclass(kind, Card) and isinstance(raw, dict)) or "absent" in raw:
        if b'"none"' in msgspec.json.encode(raw).lower():
            raise msgspec.ValidationError("Only the long way can tell what this none means.")
        return raw
    found: dict[str, object] = {}
    absent = []
    for key, value in raw.items():
        if _is_none(value) and key in _optional(kind):
            absent.append(key)
        elif isinstance(value, dict | list) or _is_none(value):
            found[key] = _with_absent(value, _bare_fields(kind).get(key))
        else:
            found[key] = value
    return found | {"absent": absent} if absent else found


def _is_none(raw: object) -> bool:
    return isinstance(raw, str) and raw.strip().lower() == "none"


def _blank(raw: object, kind: object) -> object:
    """In place of a whole card or a whole track, "none" is one with nothing on it."""
    if not _is_none(raw):
        return raw
    if isinstance(kind, type) and issubclass(kind, Layered):
        return {"complete": True} if issubclass(kind, Card) else {}
    return [] if get_origin(kind) is tuple else raw


def _tidy_table(
    raw: dict[str, object], kind: type[msgspec.Struct], path: Place, problems: list[str]
) -> dict[str, object]:
    fields = _fields(kind)
    other_names = {each.also_called: key for key, each in fields_of(kind).items() if each.also_called}
    table: dict[str, object] = {}
    absent = []
    for key, value in raw.items():
        if not (field := names.same(key, fields) or other_names.get(names.fold(key))):
            hint = (
                names.did_you_mean(key, fields)
                or f" Keys here: {', '.join(each for each in fields if each != 'absent')}."
            )
            problems.append(f"{place((*path, key))}: no such key.{hint}")
        elif field in table:
            problems.append(f"{place((*path, key))}: {field} is given twice.")
        elif _is_none(value) and field in _optional(kind):
            absent.append(field)
        else:
            table[field] = _tidy(value, fields[field], (*path, key), problems)
    if absent and issubclass(kind, Card):
        listed = table.get("absent")
        table["absent"] = [*listed, *absent] if isinstance(listed, tuple) else absent
    return table


@cache
def _optional(kind: type[msgspec.Struct]) -> set[str]:
    """The keys that may be "none". In the rest of a campaign, that may be a player's own word."""
    if not issubclass(kind, Layered | Effects | Space | CupCounter):
        return set()
    return {each.name for each in msgspec.structs.fields(kind) if not each.required}


_WORDS = {"int": "a whole number", "str": "text", "bool": "true or false", "array": "a list", "object": "a table",
          "float": "a fraction"}  # fmt: skip


def _plainly(message: str) -> str:
    if repr(AMOUNT_PATTERN) in message:
        return 'expected a number, or three by campaign length, such as "1/2/3"'

    if missing := re.search(r"missing required field `(\w+)`", message):
        return f"lacks the key '{missing[1]}'"

    def words(match: re.Match[str]) -> str:
        return " or ".join(_WORDS.get(each, each) for each in match[1].split(" | ") if each != "null")

    message = re.sub(r"`([^`]*)`", words, message)
    return message.replace("Expected", "expected")
