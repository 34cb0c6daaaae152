"""The columns that hold one key of a card. They follow from its `Field` and its type."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from types import UnionType
from typing import Annotated, Union, get_args, get_origin

import msgspec
from msgspec import Meta

from fulcrum_cli.exchange import cells
from fulcrum_cli.exchange.cells import Cell
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.fields import Field, field_of
from fulcrum_cli.model.cards.missing import NONE
from fulcrum_cli.model.cards.target import Defenses
from fulcrum_cli.model.errors import BadValue
from fulcrum_cli.model.vocabulary import LENGTHS, Name

EXACT = "json:"  # begins a value that its text form would change, such as a list in which a name has a comma
_COMPLETE = Field("Complete", formats.MARK, "yes if every empty cell of the row means none")


class BadPart(BadValue):
    def __init__(self, message: str, part: str) -> None:
        super().__init__(message)
        self.part = part


@dataclass(frozen=True, eq=False)
class Column:
    """A key's whole value may stand under `head`. One of several numbers may stand under the head and its part."""

    key: str
    head: str
    field: Field
    kind: object  # its type
    parts: tuple[str, ...] = ()
    least: int = 0  # of numbered parts; named ones may each be left out

    def head_of(self, part: str) -> str:
        return f"{self.head.removesuffix(' by length')} {part}" if part else self.head

    @property
    def usual(self) -> tuple[str, ...]:
        """The parts that an export always has, where "" is the whole."""
        if self.parts:
            return self.parts
        return () if self.field.text_format is formats.IN_PARTS else ("",)

    def read(self, texts: dict[str, str]) -> object:
        """Read the value from the cells that are filled in, by part. It is NONE if the card has no such thing."""
        if "" in texts:
            value = self._whole(texts[""])
            if len(texts) > 1 and value != self._joined({part: texts[part] for part in texts if part}):
                raise BadPart(f"it disagrees with {self.head_of(self.parts[0])}. Give one or the other.", "")
            return value
        return self._joined(texts)

    def write(self, value: object) -> dict[str, Cell]:
        """The plainest cells that read back as that very value."""
        if value is NONE:
            first = self.parts[0] if self.parts else ""
            return {first: "none" if self.read({first: "none"}) is NONE else "-"}
        written = self._plainly(value)
        with suppress(BadValue):
            texts = {part: str(cell) for part, cell in written.items()}
            if texts and all(map(_survives, texts.values())) and self.read(texts) == value:
                return written
        return {"": EXACT + msgspec.json.encode(value).decode()}

    def _plainly(self, value: object) -> dict[str, Cell]:
        if self.least and isinstance(value, tuple):
            return dict(zip(self.parts, value, strict=False))
        if self.parts:
            return dict(msgspec.to_builtins(value))
        return {"": value if type(value) is int else self.field.text_format.write(value)}

    def _whole(self, text: str) -> object:
        if text.startswith(EXACT):
            try:
                return msgspec.json.decode(text.removeprefix(EXACT), type=self.kind)
            except (msgspec.DecodeError, RecursionError) as error:
                raise BadPart(f"what follows {EXACT} will not do: {error}.", "") from None
        if _says_none(text) and self.kind is not Name:
            return () if self.key == "traits" and text != "-" else NONE
        try:
            return self._checked(_read(self.field.text_format, text))
        except BadValue as error:
            raise BadPart(error.message, "") from None

    def _checked(self, value: object) -> object:
        """Check a value against its type, which may take less than its text format does."""
        if self.key == "difficulty" and re.fullmatch(r"0|[1-9][0-9]{0,2}", str(value)):
            return int(str(value))
        if isinstance(value, int):
            return value
        try:
            msgspec.convert(msgspec.to_builtins(value), self.kind)
        except msgspec.ValidationError as error:
            raise BadValue(f"it will not do: {error}.") from None
        return value

    def _joined(self, texts: dict[str, str]) -> object:
        given = {part: text for part, text in texts.items() if not _says_none(text)}
        if not given:
            return NONE
        if not self.least:
            try:
                return msgspec.convert({part: _part(formats.NUMBER, given, part) for part in given}, self.kind)
            except msgspec.ValidationError as error:
                raise BadPart(f"it will not do: {error}.", next(iter(given))) from None
        needed = self.parts[: max(self.least, len(given))]
        if gap := next((part for part in needed if part not in given), None):
            raise BadPart(f"it is empty, but {self.head_of(next(iter(given)))} is not. Fill in both, or neither.", gap)
        text_format = self.field.text_format
        between = "-" if "-" in text_format.pattern else "/"
        one = formats.TextFormat(lambda text: text_format.read(between.join([text] * self.least))[0])
        return tuple(_part(one, given, part) for part in needed)


def _part(text_format: formats.TextFormat, texts: dict[str, str], part: str) -> object:
    try:
        if re.search(r"\d[/-]\d", texts[part]) and not cells.is_written_date(texts[part]):
            raise BadValue(f"{formats.quote(texts[part])} is several numbers, and this column takes one.")
        return _read(text_format, cells.without_decimals(texts[part]))
    except BadValue as error:
        raise BadPart(error.message, part) from None


def _read(text_format: formats.TextFormat, text: str) -> object:
    if text_format is formats.MARK and text.lower() == "x":
        return True
    try:
        value = text_format.read(text)
    except BadValue:
        if cells.is_written_date(text):
            raise BadValue(cells.DATE) from None
        return text_format.read(cells.without_decimals(text))
    if (text_format is formats.AMOUNT or isinstance(value, tuple)) and cells.is_written_date(text):
        raise BadValue(cells.DATE)
    return value


def _says_none(text: str) -> bool:
    return text.lower() in ("none", "-", "\N{EN DASH}", "\N{EM DASH}")


def _survives(text: str) -> bool:
    """Whether a text reads back unchanged. A spreadsheet drops control characters, and reads _x000D_ as one."""
    plain = text.replace("\n", "").isprintable() and not re.search(r"_x[0-9A-Fa-f]{4}_", text)
    special = cells.is_comment(text) or cells.is_total(text) or cells.is_error(text)
    return plain and bool(text) and text == text.strip() and not special


def _parts(kind: object) -> tuple[tuple[str, ...], int]:
    """Return the names of a type's parts, and how many it needs if they are numbered."""
    inner = get_args(kind)
    if kind is Defenses:
        return Defenses.__struct_fields__, 0
    if get_origin(kind) is tuple:
        return ((), 0) if ... in inner else (_numbered(len(inner)), len(inner))
    if get_origin(kind) is Annotated and get_origin(inner[0]) is tuple:
        for limit in inner[1:]:
            if isinstance(limit, Meta) and limit.max_length:
                return _numbered(limit.max_length), 1
    return _parts(inner[0]) if get_origin(kind) in (Annotated, Union, UnionType) else ((), 0)


def _numbered(count: int) -> tuple[str, ...]:
    return tuple(str(number + 1) for number in range(count))


@cache
def columns_of(kind: type[msgspec.Struct]) -> tuple[Column, ...]:
    found = []
    for each in msgspec.structs.fields(kind):
        key, head = each.name, each.name.replace("_", " ")
        if key == "absent" or each.required:
            continue
        if key.endswith("_by_length"):
            price = field_of(kind, key.removesuffix("_by_length"))
            field = Field(price.label, formats.table(formats.pair(formats.one_of(LENGTHS), formats.NUMBER, "short=2")))
            found.append(Column(key, head, field._replace(hint="at this length alone"), each.type, LENGTHS))
        else:
            field = _COMPLETE if key == "complete" else field_of(kind, key)
            found.append(Column(key, head, field, each.type, *_parts(each.type)))
    return tuple(found)
