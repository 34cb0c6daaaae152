"""Any box that the types allow, with the texts that spreadsheets like to change."""

import msgspec
from msgspec import inspect

from fulcrum_cli.model.cards.box import Box
from fulcrum_cli.model.cards.sheet import Zone
from fulcrum_cli.model.data import ABOUT_THE_CARD, Card
from fulcrum_cli.model.names import fold

TEXTS = (
    "Gull", "Köthen 2", "=1+1", "+1 Center Site", "-2", "@SUM(A1)", "'=x", "'tis", "3/6/9", "1-3", "007", "3.0", "1e5",
    "TRUE", "May 1", 'say "no"', "a, b; c", "two\nlines", " padded ", "tab\there", "# hash", "json:1", "A/B", "k=v",
    "http://example.invalid", "{=A1}", "it\N{RIGHT SINGLE QUOTATION MARK}s", "x_x000D_y", "cr\r\nlf", "50%", "Total",
)  # fmt: skip


def random_box(rng):
    cards = (field for field in inspect.type_info(Box).fields if field.name != "expansions")
    return Box(**{field.name: _value(field.type, rng) for field in cards})


def _value(kind, rng):
    if isinstance(kind, inspect.UnionType):
        return _value(rng.choice([each for each in kind.types if not isinstance(each, inspect.NoneType)]), rng)
    if isinstance(kind, inspect.StructType):
        return _struct(kind, rng)
    if isinstance(kind, inspect.DictType):
        keys = {(fold(key)): key for key in (_value(kind.key_type, rng) for _ in range(rng.randint(0, 3)))}
        return {key: _value(kind.value_type, rng) for key in keys.values()}
    if isinstance(kind, inspect.TupleType):
        items = [_value(each, rng) for each in kind.item_types]
        return tuple(sorted(items) if len(set(map(type, items))) == 1 else items)
    if isinstance(kind, inspect.VarTupleType):
        items = [_value(kind.item_type, rng) for _ in range(rng.randint(kind.min_length or 0, 3))]
        if items and isinstance(items[0], Zone):
            items = {fold(zone.name): zone for zone in items}.values()
        return tuple(sorted(items) if kind.max_length else items)
    return _plain(kind, rng)


def _plain(kind, rng):
    if isinstance(kind, inspect.LiteralType):
        return rng.choice(kind.values)
    if isinstance(kind, inspect.BoolType):
        return rng.random() < 0.7
    if isinstance(kind, inspect.IntType):
        return rng.randint(max(kind.ge, -3), min(kind.le, max(kind.ge, 0) + 12))
    if kind.pattern:
        return rng.choice(("1/2/3", "-1/2/3", "+1/+1/+2")) if "/" in kind.pattern else str(rng.randint(1, 60))
    return rng.choice(TEXTS)


def _struct(kind, rng):
    fields = [field for field in kind.fields if field.name not in ABOUT_THE_CARD]
    share = 0.5 if issubclass(kind.cls, Card) else 0.15
    while True:
        values = {each.name: _value(each.type, rng) for each in fields if each.required or rng.random() < share}
        try:
            made = kind.cls(**values)
        except ValueError:
            continue
        if isinstance(made, Card):
            absent = tuple(each.name for each in fields if getattr(made, each.name) is None and rng.random() < 0.3)
            return msgspec.structs.replace(made, absent=absent, complete=rng.random() < 0.3)
        return made
