"""The parts of a Campaign Sheet that are typed in a notation of their own: counters, placed Targets and Aircraft."""

import re
from typing import Annotated

from msgspec import Meta

from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.fields import Field, fields_of
from fulcrum_cli.model.cards.formats import COUNT, NUMBER, TextFormat, each, one_of, pair, table
from fulcrum_cli.model.data import Data, Layered, non_default_fields
from fulcrum_cli.model.errors import BadValue
from fulcrum_cli.model.vocabulary import Amount, Count, Name


class CupCounter(Data, frozen=True):
    """An Air Defense counter. A side that is not named is blank."""

    site: Name | None = None
    bandit: Name | None = None
    count: Annotated[int, Meta(ge=1, le=99)] = 1


def _read_counter(word: str) -> CupCounter:
    count, sides = (1, "none/none") if word.strip() == "-/-" else formats.COUNTERS.read(word)
    site, slash, bandit = sides.partition("/")
    if not slash or count > 99:
        raise BadValue(
            f"{formats.quote(word)} should look like 2xHawk/F-4, with none for a blank side. Quote one with a space."
        )
    named = [None if side.strip().lower() in ("", "-", "none") else formats.NAME.read(side) for side in (site, bandit)]
    return CupCounter(named[0], named[1], count)


COUNTER = TextFormat(_read_counter, "COUNTER", lambda one: f"{one.count}x{one.site or 'none'}/{one.bandit or 'none'}")
RED_ZONE = each(formats.AREA, r"[,\s]")._replace(pattern="AREAS", add=None)


def _read_cup(line: str) -> tuple[CupCounter, ...]:
    """Read many counters. A name with a space needs no quotes where commas or counts part them."""
    counters: list[str] = []
    for part in re.split(r",|\s(?=\d+x)", line):
        pieces = [piece.strip('"') for piece in re.findall(r'"[^"]*"|\S+', part)]
        counters += [" ".join(pieces)] if part.count("/") == 1 else pieces
    return tuple(map(COUNTER.read, counters))


CUP = TextFormat(_read_cup, "COUNTER...", lambda cup: ",".join(map(COUNTER.write, cup)))
ANGLES = TextFormat(
    lambda line: tuple(map(RED_ZONE.read, line.split(";" if ";" in line else None))),
    "AREAS",
    lambda zones: " ".join(map(RED_ZONE.write, zones)),
)


def _read_placed(word: str) -> tuple[str, str | int]:
    target, _, mark = word.partition("=")
    text_format = formats.NAME if mark.strip()[:1].isalpha() else NUMBER
    return str(formats.TARGET.read(target)), text_format.read(mark or "0")


PLACED = table(TextFormat(_read_placed, "N[=SHAPE]", lambda placed: f"{placed[0]}={placed[1]}"), r"[,\s]")


class Allowance(Layered, frozen=True):
    """What a sheet says of one type of Aircraft."""

    max: Annotated[Count | None, Field("Most", COUNT, shown="up to {}")] = None
    cost: Annotated[Amount | None, Field("Price", formats.AMOUNT, shown="{} SO")] = None


def _read_allowance(word: str) -> tuple[str, Allowance]:
    """`Gull`, or `Heron:max=2:cost=0`."""
    name, *terms = word.split(":")
    term = pair(one_of(fields_of(Allowance)), formats.TEXT, "Heron:max=2:cost=0")
    given = {key: fields_of(Allowance)[key].text_format.read(value) for key, value in map(term.read, terms)}
    return formats.NAME.read(name), Allowance(**given)


def _write_allowance(entry: tuple[str, Allowance]) -> str:
    return ":".join([entry[0], *(f"{key}={value}" for key, value in non_default_fields(entry[1]).items())])


ALLOWANCES = table(TextFormat(_read_allowance, "AIRCRAFT", _write_allowance))
