"""Text forms: how each type of value is read from a word, and written as one. A refusal says what would do."""

import operator
import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, get_args

from fulcrum_cli.model import limits, names
from fulcrum_cli.model.display import SHORT, Area, area_name, map_names
from fulcrum_cli.model.errors import BadValue
from fulcrum_cli.model.remedies import Add
from fulcrum_cli.model.vocabulary import AMOUNT_PATTERN, Altitude, Leg, Level, add_amounts

AFTER_A_NUMBER = r",|(?<=[0-9])\s+"  # for `each`: Great=12 Good=9


class TextFormat(NamedTuple):
    read: Callable[[str], Any]
    pattern: str = "N"  # what such a word looks like; empty for a mark, which is there or not
    write: Callable[[Any], str] = str
    choices: tuple[str, ...] = ()
    add: Callable[[Any, Any], Any] | None = None  # how two such values combine; None if one replaces the other

    @property
    def argument_pattern(self) -> str:
        """Its pattern where a command takes it by position, and so may take several."""
        return f"{self.pattern}..." if self.add else self.pattern


def _signed(word: str) -> str:
    return word.strip().replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-")


def quote(word: str) -> str:
    return f"'{word.strip()[:40]}'"


def whole(least: int = -limits.NUMBER, most: int = limits.NUMBER, pattern: str = "N") -> TextFormat:
    def read(word: str) -> int:
        if not re.fullmatch(r"[+-]?[0-9]{1,20}", _signed(word)) or not least <= int(_signed(word)) <= most:
            raise BadValue(f"{quote(word)} is not a whole number from {least} to {most}.")
        return int(_signed(word))

    return TextFormat(read, pattern)


def _amount(word: str) -> int | str:
    word = _signed(word)
    if not re.fullmatch(AMOUNT_PATTERN, word):
        raise BadValue(f"{quote(word)} is not an amount. Give a number up to {limits.NUMBER}, such as -2, or 1/2/3.")
    return word if "/" in word else int(word)


def _top_of_range(word: str) -> int:
    """`5`, or the card's own `0-5`."""
    span = re.fullmatch(r"([0-9]{1,3})-([0-9]{1,3})", _signed(word))
    if span and int(span[1]) > int(span[2]):
        raise BadValue(f"{quote(word)} runs backwards. Give the range as printed, such as 0-5.")
    return int(COUNT.read(span[2] if span else word))


def _text(word: str, limit: int = limits.TEXT) -> str:
    if len(word) > limit:
        raise BadValue(f"it has {len(word)} characters, and the limit is {limit}.")
    return word.strip()


def _name(word: str) -> str:
    word = _text(" ".join(word.split()), limits.NAME)
    if not names.fold(word):
        raise BadValue("a name needs a letter or a digit.")
    return word


def _counter_name(word: str) -> str:
    """Read a counter's name, or its numbers. A modifier that is typed among them would be taken for a part of them."""
    if re.search(r"^[0-9/+ ]*[+-] *[0-9]+$|\+ *[0-9]+$", _signed(word)):
        raise BadValue(f"{quote(word)} has a modifier in it.", Add("mod", "Give that apart", 2))
    return _name(word)


def name_of(kind: str) -> TextFormat:
    return TextFormat(_counter_name if kind in ("WEAPON", "ENEMY") else _name, kind)


def one_of(choices: Any, pattern: str = "WORD", **aliases: str) -> TextFormat:
    """One of a Literal's words, in any case; or the start of just one."""
    words: tuple[str, ...] = get_args(choices) or tuple(choices)

    def read(word: str) -> str:
        typed = names.fold(word)
        if found := names.keyword(word, words) or aliases.get(typed):
            return found
        starts = [each for each in words if typed.isalpha() and names.fold(each).startswith(typed)]
        if len(starts) == 1:
            return starts[0]
        hint = names.did_you_mean(word.strip(), words)
        raise BadValue(f"{quote(word)} is not known.{hint} Choose from: {', '.join(words)}.")

    return TextFormat(read, pattern, choices=words)


def each(item: TextFormat, between: str = ",") -> TextFormat:
    """A list, with commas between, or whatever the pattern `between` matches."""

    def read(word: str) -> tuple[object, ...]:
        parts = [part for part in re.split(between, word) if part.strip()]
        return tuple(map(item.read, parts or [word]))

    return TextFormat(read, item.pattern, lambda values: ",".join(map(item.write, values)), item.choices, operator.add)


def or_none(listing: TextFormat) -> TextFormat:
    """A list that `none` leaves empty."""
    return listing._replace(
        read=lambda word: () if word.strip().lower() == "none" else listing.read(word),
        write=lambda values: listing.write(values) or "none",
    )


def joined(item: TextFormat, *sizes: int, by: str = "/", example: str, pattern: str = "") -> TextFormat:
    """Several values in one word, such as `3/6/9`."""

    def read(word: str) -> tuple[object, ...]:
        parts = _signed(word).split(by)
        if len(parts) not in sizes:
            raise BadValue(f"{quote(word)} should look like {example}.")
        return tuple(map(item.read, parts))

    return TextFormat(
        read, pattern or by.join([item.pattern] * sizes[0]), lambda values: by.join(map(item.write, values))
    )


def attack_numbers(*sizes: int, example: str, pattern: str = "") -> TextFormat:
    """A counter's Attack numbers, with slashes or commas between. The first may be 0."""
    number = TextFormat(lambda word: COUNT.read(word.strip().removesuffix("+")))
    slashed = joined(number, *sizes, example=example, pattern=pattern)
    return slashed._replace(read=lambda word: slashed.read(word.replace(",", "/")))


def pair(key: TextFormat, value: TextFormat, example: str) -> TextFormat:
    """`KEY=VALUE`, or `KEY VALUE`."""

    def read(word: str) -> tuple[object, object]:
        left, sign, right = word.strip().rpartition("=" if "=" in word else " ")
        if not sign:
            raise BadValue(f"{quote(word)} should look like {example}.")
        return key.read(left), value.read(right)

    return TextFormat(
        read, f"{key.pattern}={value.pattern}", lambda both: f"{key.write(both[0])}={value.write(both[1])}"
    )


def table(entry: TextFormat, between: str = ",") -> TextFormat:
    """A list of pairs, as a table."""
    entries = each(entry, between)
    return TextFormat(
        lambda word: dict(entries.read(word)),
        entry.pattern,
        lambda values: entries.write(values.items()),
        add=operator.or_,
    )


def adding(text_format: TextFormat) -> TextFormat:
    """A modifier or an amount, of which two add up."""
    return text_format._replace(add=add_amounts)


def _span(word: str) -> tuple[int, int]:
    """`1-3`; or `2`, which is 0 to 2."""
    *least, most = joined(COUNT, 1, 2, by="-", example="1-3").read(word)
    return least[0] if least else 0, most


def _write_span(span: Iterable[int]) -> str:
    least, most = span
    return f"{least}-{most}" if most else "0"


def _face(word: str) -> int | None:
    """None stands for `auto`: the program rolls from here on."""
    if word.strip().lower() == "auto":
        return None
    if not re.fullmatch(r"[0-9]|10", word.strip()):
        raise BadValue(f"a ten-sided die has no face {quote(word)}. Give 1 to 10; 0 counts as 10.")
    return int(word) or 10


def _dice(word: str) -> tuple[int | str | None, ...]:
    """Read faces, and among them the names of any that were picked at random on the table: `Onyx 102,7`."""
    found: list[int | str | None] = []
    for part in re.split(r"\s*,\s*", word.strip(", ")):
        try:
            found += map(_face, part.split() or [part])
        except BadValue:
            if not part[:1].isalnum():
                raise
            found.append(part)
    return tuple(found)


def _counters(word: str) -> tuple[int, str]:
    """`2xR-60`, or `R-60`."""
    if re.fullmatch(r"[xX][0-9]+|[0-9]+[xX]", word.strip()):
        raise BadValue(f"{quote(word)} is no weapon. Join the count to the name, as in 2xR-60.")
    counted = re.fullmatch(r"([0-9]+)\s*[xX*\N{MULTIPLICATION SIGN}]\s*(.+)", word.strip())
    if not counted:
        return 1, _counter_name(word)
    if not 0 < float(counted[1]) <= limits.SALVO:
        raise BadValue(f"{counted[1][:20]} counters will not do: the limit is 1 to {limits.SALVO}.")
    return int(float(counted[1])), _counter_name(counted[2])


_Salvo = tuple[tuple[int, *tuple[str | None, ...]], ...]  # how many of which, and perhaps at what


def salvo(counters: TextFormat) -> TextFormat:
    """A list of counters, of which there may be only so many in all."""
    listing = each(counters)

    def add(one: _Salvo, other: _Salvo) -> _Salvo:
        if (size := sum(count for count, *_ in (*one, *other))) > limits.SALVO:
            raise BadValue(f"that is {size} counters, and the limit is {limits.SALVO}.")
        return (*one, *other)

    return listing._replace(read=lambda word: add((), listing.read(word)), add=add)


def _write_counters(counters: tuple[int, str]) -> str:
    count, name = counters
    return name if count == 1 else f"{count}x{name}"


def _spellings(area: Area) -> set[str]:
    ring, short = area.partition("-")[0], SHORT[area]
    side = short if ring == "standoff" else short[1:]
    ways = (
        area,
        short,
        area_name(area),
        *map_names(area),
        ring + side,
        ring[0] + side,
        area.replace("pre", "preapproach"),
    )
    return {way.lower().replace("-", "").replace(" ", "") for way in ways}


AREA_SPELLINGS: dict[str, Area] = {way: area for area in SHORT for way in _spellings(area)} | {"centre": "center"}
AREA_SPELLINGS |= {short: area for area, short in SHORT.items()}


def _area(word: str) -> Area:
    if found := AREA_SPELLINGS.get(names.fold(word)):
        return found
    hint = names.did_you_mean(word.strip(), SHORT)
    raise BadValue(f"{quote(word)} is no Area.{hint} The short names are: {' '.join(SHORT.values())}.")


def _only_none(word: str) -> None:
    raise BadValue(f"{quote(word)} has rows of its own. This cell can only say none.")


_YES_OR_NO = one_of(("yes", "no"), true="yes", false="no", **{"1": "yes", "0": "no"})

IN_PARTS = TextFormat(_only_none, "none", lambda _parts: "given")  # of a value that is typed a part at a time
NUMBER = whole()
COUNT = whole(0)
POSITIVE = whole(1)
YEAR = whole(1900, 2100, "YEAR")
AMOUNT = TextFormat(_amount)
NEEDED = TextFormat(lambda word: POSITIVE.read(word.strip().removesuffix("+")))  # to match or beat: `6` or `6+`
TOP_OF_RANGE = TextFormat(_top_of_range)
SPAN = TextFormat(_span, "N-N", _write_span)
TARGET = TextFormat(lambda word: POSITIVE.read(word.strip().removeprefix("#")), "TARGET")
TEXT = TextFormat(_text, "TEXT")
NAME = name_of("NAME")
PILOT = name_of("PILOT")
AREA = TextFormat(_area, "AREA", SHORT.__getitem__, tuple(SHORT))
COUNTERS = TextFormat(_counters, "WEAPON", _write_counters)
PILOTS = each(PILOT)
ENEMY_ID = name_of("ID")
MODIFIER = adding(NUMBER)
LEVEL, PHASE, ALTITUDE = one_of(Level, "LEVEL"), one_of(Leg, "PHASE"), one_of(Altitude, "ALT")
SEED = whole(-limits.SEED, limits.SEED)
SEQ = whole(1, 10**9, "SEQ")  # of a journal entry
FILE = TEXT._replace(pattern="FILE")
FACES = each(TextFormat(_face, "D", lambda face: str(face or "auto")), r"[,\s]")
FACES_AND_PICKS = FACES._replace(read=_dice)
YES_NO = TextFormat(
    lambda word: _YES_OR_NO.read(word) == "yes", "YES|NO", lambda yes: "yes" if yes else "no", ("yes", "no")
)
MARK = YES_NO._replace(pattern="")
