"""A space of a Strategic Track, and how a space or a whole track is typed."""

import re
import shlex
from typing import Annotated, Literal, get_args

from msgspec.structs import replace

from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.fields import Field, fields_of
from fulcrum_cli.model.cards.formats import (
    COUNT,
    MARK,
    NEEDED,
    NUMBER,
    TextFormat,
    one_of,
)
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.structure import clauses, combined, limited
from fulcrum_cli.model.clauses.text import FX, without_commas
from fulcrum_cli.model.data import Data, non_default_fields
from fulcrum_cli.model.errors import BadValue
from fulcrum_cli.model.vocabulary import (
    Condition,
    Count,
    Number,
    Order,
    Positive,
    Text,
    Track,
    title,
)

WHILE_IN_PLAY = Field("While in play", FX, "such as +1 on enemy rolls", "while in play: {}")
EACH_DAY = Field("Each Day", FX, "such as lose 1 SO", "each Day: {}")


def in_play(while_in_play: Effects | None, each_day: Effects | None) -> tuple[Effects, ...]:
    """Return the clauses that these two keys, of a space or an Improvement, are short for."""
    return (*clauses(while_in_play), *limited(each_day, when="each-day"))


class Space(Data, frozen=True):
    """One space of a Strategic Track."""

    text: Annotated[Text, Field("Its text", formats.TEXT, shown="{}")] = ""
    start: Annotated[bool, Field("start", MARK)] = False
    draws: Annotated[Count | None, Field("Target draws", COUNT, shown="draw {}")] = None
    last_turn: Annotated[bool, Field("Last Turn", MARK)] = False
    sites: Annotated[Number, Field("Sites", NUMBER, shown="{signed} Site{s}")] = 0
    bandits: Annotated[Number, Field("Bandits", NUMBER, shown="{signed} Bandit{s}")] = 0
    hits: Annotated[Number, Field("Hits", NUMBER, shown="{signed} Hit{s}")] = 0
    objectives: Annotated[Number, Field("Objectives", NUMBER, shown="{signed} Obj")] = 0
    nuclear: Annotated[bool, Field("nuclear", MARK)] = False
    defeat: Annotated[bool, Field("defeat", MARK)] = False
    condition: Annotated[Condition | None, Field("Condition", one_of(Condition), shown="{}")] = None
    order: Annotated[Order | None, Field("Order", one_of(Order), shown="order {}")] = None
    identify: Annotated[Positive | None, Field("Identify", NEEDED, shown="Identify {}+")] = None
    escort: Annotated[Positive | None, Field("Escort", NEEDED, shown="Escort {}+")] = None
    range: Annotated[Count | None, Field("Activation Range", COUNT, shown="Range {}")] = None
    while_in_play: Annotated[Effects | None, WHILE_IN_PLAY] = None
    each_day: Annotated[Effects | None, EACH_DAY] = None


SpaceOrEnd = Space | Literal["end"]  # the track ends before it

_READ_ON: dict[Track, tuple[str, ...]] = {  # the values that the rules read on some tracks only
    "loyalty": ("draws", "last_turn"),
    "intel": ("sites", "bandits"),
    "infra": ("hits", "objectives"),
    "ops": ("nuclear", "defeat", "condition", "order", "identify", "escort", "range", "bandits"),
}
_ON_ANY_TRACK = {
    "draws": "while-in-play=draws=1",
    "sites": "while-in-play=sites=1",
    "bandits": "while-in-play=bandits=1",
    "hits": "while-in-play=extra-hits=-1",
    "defeat": "each-day=end-campaign",
}


_FOR_INTERCEPTORS = ("objectives", "condition", "order", "identify", "escort", "range")


def misplaced(track: Track, space: Space, *, standard: bool = False) -> str:
    """Return why this space cannot stand on that track; empty if it can. `standard`: on no Interceptor sheet."""
    for key in non_default_fields(space):
        word = fields_of(Space)[key].word
        if standard and key in _FOR_INTERCEPTORS:
            return f"'{word}' on the {title(track)} track would do nothing, as this is no Interceptor campaign."
        home = next((each for each, keys in _READ_ON.items() if key in keys), None)
        if home and key not in _READ_ON[track]:
            instead = f"For a like effect there, write {_ON_ANY_TRACK[key]}." if key in _ON_ANY_TRACK else "Move it."
            return f"'{word}' belongs to the {title(home)} track, and would do nothing on {title(track)}. {instead}"
    return ""


def _named_part(part: str) -> dict[str, object]:
    """`escort=6`, `last-turn` or `yellow`."""
    keys = {field.word: key for key, field in fields_of(Space).items()}
    marks: dict[str, dict[str, object]] = {
        word: {key: True} for word, key in keys.items() if fields_of(Space)[key].text_format is MARK
    }
    left, sign, right = part.partition("=")
    if sign:
        key = keys[one_of([word for word in keys if word not in marks]).read(left)]
        return {key: fields_of(Space)[key].text_format.read(right)}
    words: dict[str, dict[str, object]] = {word: {"condition": word} for word in get_args(Condition)}
    words |= {word: {"order": word} for word in get_args(Order)} | marks
    return words[one_of(words).read(part)]


def _plain_part(track: Track, part: str) -> dict[str, object]:
    """A bare number is Loyalty's draws, Infra's Hits, or Intel's Sites and Bandits."""
    if track == "loyalty":
        return {"draws": COUNT.read(part)}
    if part == "0":
        return {}
    if track == "infra":
        return {"hits": NUMBER.read(part)}
    if track == "intel":
        sites, bandits = formats.joined(NUMBER, 2, example="1/0: Sites, then Bandits").read(part)
        return {"sites": sites, "bandits": bandits}
    raise BadValue(f"an Ops space has no plain number such as {formats.quote(part)}; use - for a blank one.")


def _with_part(space: Space, part: dict[str, object]) -> Space:
    """Effects are given one to a part, as in `each-day=so=-1,each-day=vp=-1`."""
    for key, value in part.items():
        old = getattr(space, key)
        space = replace(
            space, **{key: combined(old, value) if isinstance(old, Effects) and isinstance(value, Effects) else value}
        )
    return space


def _read_space(track: Track, word: str, *, standard: bool = False) -> Space:
    space = Space()
    for part in map(str.strip, word.split(",")):
        if "=" in part or part[:1].isalpha():
            space = _with_part(space, _named_part(part))
        elif part not in ("-", ""):
            space = replace(space, **_plain_part(track, part))
    if reason := misplaced(track, space, standard=standard):
        raise BadValue(reason)
    return space


def write_space(space: SpaceOrEnd) -> str:
    if space == "end":
        return space
    fields = fields_of(Space)
    parts = []
    for key, value in non_default_fields(space).items():
        word, write = fields[key].word, fields[key].text_format.write
        if isinstance(value, Effects):
            parts += [f"{word}={each}" for each in without_commas(value)]
        else:
            parts.append(word if value is True else f"{word}={write(value)}")
    return ",".join(parts) or "-"


def read_track(track: Track, words: list[str]) -> tuple[Space, ...]:
    """A word for each space, such as `3,start`, `1/1` or `yellow,escort,escort=6`; a dash is a blank."""
    if [word.lower() for word in words] == ["none"]:
        return ()
    spaces = tuple(_read_space(track, word) for word in words)
    if track == "loyalty" and sum(space.start for space in spaces) != 1:
        raise BadValue("mark one Loyalty space as the start, such as 3,start.")
    return spaces


def write_track(spaces: tuple[Space, ...]) -> str:
    return shlex.join(map(write_space, spaces))


_TRACK_HINTS = {
    "loyalty": "draws on each, such as 1,last-turn 2 3,start 4",
    "intel": "Sites/Bandits on each, such as 1/1 0 -1/0",
    "infra": "Hits on each, such as 0 -1 -2",
    "ops": "such as - - nuclear defeat",
}


def track_field(track: Track) -> Field:
    """A whole track in one answer."""

    def read(answer: str) -> tuple[Space, ...]:
        try:
            return read_track(track, shlex.split(answer))
        except ValueError:
            raise BadValue("a quotation mark is not closed.") from None

    hint = f"the spaces that its counter can point at, so not the leftmost; {_TRACK_HINTS[track]}"
    return Field(f"{title(track)} track", TextFormat(read, "SPACE...", write_track), hint, word=track, wide=True)


def space_name(steps: int) -> str:
    """Return the name of the space that lies so many steps right of the start."""
    return f"{abs(steps)} {'right' if steps > 0 else 'left'}" if steps else "start"


def steps_to(name: str) -> int:
    """Return how many steps right of the start the space of that name lies."""
    count, _, way = name.partition(" ")
    return {"right": 1, "left": -1}[way] * int(count) if way else 0


_SPACE_HINTS = {
    "loyalty": "its draws, such as 3",
    "intel": "its Sites/Bandits, such as -1/0",
    "infra": "its Hits, such as -1",
    "ops": "nuclear or defeat",
}


def space_field(track: Track, steps: int, *, standard: bool = False) -> Field:
    """Return the field for one space of a track."""
    text_format = TextFormat(
        lambda word: "end" if word.strip().lower() == "end" else _read_space(track, word, standard=standard),
        "SPACE",
        write_space,
    )
    label = f"{title(track)} space {space_name(steps)} of the start" if steps else f"{title(track)}'s starting space"
    ends = "; end if the track stops short of it" if steps else ""
    return Field(label, text_format, f"{_SPACE_HINTS[track]}; - if it is blank{ends}", word=track)


def _read_single_spaces(text: str) -> dict[Track, dict[str, SpaceOrEnd]]:
    """Read a line for each space, such as `infra 2 right: hits=-1`."""
    found: dict[Track, dict[str, SpaceOrEnd]] = {}
    for line in text.splitlines():
        if not (parts := re.fullmatch(r"\s*(\w+) (start|[0-9]+ (?:left|right)):(.*)", line)):
            raise BadValue(f"{formats.quote(line)} should look like infra 2 right: hits=-1.")
        track = one_of(Track).read(parts[1])
        found.setdefault(track, {})[parts[2]] = space_field(track, 0).text_format.read(parts[3])
    return found


def _write_single_spaces(spaces: dict[Track, dict[str, SpaceOrEnd]]) -> str:
    return "\n".join(
        f"{track} {name}: {write_space(space)}" for track, named in spaces.items() for name, space in named.items()
    )


SINGLE_SPACES = TextFormat(_read_single_spaces, "SPACES", _write_single_spaces)
