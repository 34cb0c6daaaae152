"""The Campaign Sheet, any part of which can wait, and the text forms of its tracks, zones and cup."""

import re
import shlex
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.fields import Field, fields_of
from fulcrum_cli.model.cards.formats import (
    AFTER_A_NUMBER,
    COUNT,
    MARK,
    NEEDED,
    NUMBER,
    YES_NO,
    TextFormat,
    each,
    one_of,
    pair,
    table,
)
from fulcrum_cli.model.data import Card, Data, Layered, non_default_fields
from fulcrum_cli.model.display import Area
from fulcrum_cli.model.effects import EACH_DAY, WHILE_IN_PLAY, Effects, combined
from fulcrum_cli.model.errors import BadValue
from fulcrum_cli.model.vocabulary import (
    Amount,
    Condition,
    Count,
    Length,
    LossPenalty,
    Name,
    Number,
    Order,
    Positive,
    TargetKey,
    Text,
    Track,
    Year,
    title,
)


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


_CUP = TextFormat(_read_cup, "COUNTER...", lambda cup: ",".join(map(COUNTER.write, cup)))
_ANGLES = TextFormat(
    lambda line: tuple(map(RED_ZONE.read, line.split(";" if ";" in line else None))),
    "AREAS",
    lambda zones: " ".join(map(RED_ZONE.write, zones)),
)


class Space(Data, frozen=True):
    """One space of a Strategic Track."""

    text: Annotated[Text, Field("Its text", formats.TEXT, shown="{}")] = ""
    start: Annotated[bool, Field("start", MARK)] = False
    draws: Annotated[Count | None, Field("Target draws", COUNT, shown="draw {}")] = None
    last_turn: Annotated[bool, Field("Last Turn", MARK)] = False
    sites: Annotated[Number, Field("Sites", NUMBER, shown="{signed} Sites")] = 0
    bandits: Annotated[Number, Field("Bandits", NUMBER, shown="{signed} Bandits")] = 0
    hits: Annotated[Number, Field("Hits", NUMBER, shown="{signed} Hits")] = 0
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


def _named_part(part: str) -> dict[str, Any]:
    """`escort=6`, `last-turn` or `yellow`."""
    keys = {field.word: key for key, field in fields_of(Space).items()}
    marks = {word: {key: True} for word, key in keys.items() if fields_of(Space)[key].text_format is MARK}
    left, sign, right = part.partition("=")
    if sign:
        key = keys[one_of([word for word in keys if word not in marks]).read(left)]
        return {key: fields_of(Space)[key].text_format.read(right)}
    words: dict[str, dict[str, Any]] = {word: {"condition": word} for word in get_args(Condition)}
    words |= {word: {"order": word} for word in get_args(Order)} | marks
    return words[one_of(words).read(part)]


def _plain_part(track: Track, part: str) -> dict[str, Any]:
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


def _with_part(space: Space, part: dict[str, Any]) -> Space:
    """Effects are given one to a part, as in `each-day=so=-1,each-day=vp=-1`."""
    for key, value in part.items():
        old = getattr(space, key)
        space = replace(space, **{key: combined(old, value) if isinstance(old, Effects) else value})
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


def write_space(space: Space) -> str:
    fields = fields_of(Space)
    parts = []
    for key, value in non_default_fields(space).items():
        word, write = fields[key].word, fields[key].text_format.write
        if isinstance(value, Effects):
            parts += [f"{word}={write(Effects(**{name: each}))}" for name, each in non_default_fields(value).items()]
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

    text_format = TextFormat(read, "SPACE...", lambda spaces: shlex.join(map(write_space, spaces)))
    hint = f"the spaces that its counter can point at, so not the leftmost; {_TRACK_HINTS[track]}"
    return Field(f"{title(track)} track", text_format, hint, word=track, wide=True)


SpaceOrEnd = Space | Literal["end"]  # the track ends before it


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
        lambda space: space if space == "end" else write_space(space),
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
        f"{track} {name}: {space_field(track, 0).text_format.write(space)}"
        for track, named in spaces.items()
        for name, space in named.items()
    )


SINGLE_SPACES = TextFormat(_read_single_spaces, "SPACES", _write_single_spaces)


def _read_placed(word: str) -> tuple[str, str | int]:
    target, _, mark = word.partition("=")
    text_format = formats.NAME if mark.strip()[:1].isalpha() else NUMBER
    return str(formats.TARGET.read(target)), text_format.read(mark or "0")


_PLACED = table(TextFormat(_read_placed, "N[=SHAPE]", lambda placed: f"{placed[0]}={placed[1]}"), r"[,\s]")
_RATINGS = table(pair(formats.NAME, NUMBER, "Great=12"), AFTER_A_NUMBER)
_SHAPES = table(pair(formats.name_of("SHAPE"), NUMBER, "square=1"), AFTER_A_NUMBER)
_WEAPON = formats.name_of("WEAPON")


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


_ALLOWANCES = table(TextFormat(_read_allowance, "AIRCRAFT", _write_allowance))


class Zone(Card, frozen=True):
    name: Name
    stress: Annotated[Number | None, Field("Stress", NUMBER, shown="{} Stress")] = None
    wp_penalty: Annotated[Number | None, Field("WP penalty", NUMBER, shown="WP penalty of {}", depth="dice")] = None
    xp: Annotated[Count | None, Field("Long-Range XP", COUNT, shown="{signed} XP", group="extras", kind="rare")] = None
    no_gci: Annotated[bool | None, Field("No GCI", MARK, group="extras", kind="check")] = None
    targets: Annotated[  # each Target's indicator: a shape, or its Stress
        dict[TargetKey, Name | Number] | None, Field("Targets", _PLACED, "with any indicator, such as 2,12=square")
    ] = None
    aircraft: Annotated[
        tuple[Name, ...] | None,
        Field(
            "Aircraft allowed",
            each(formats.name_of("AIRCRAFT")),
            "if the zone limits them",
            "only {}",
            group="extras",
            kind="check",
        ),
    ] = None


class Duration(Card, frozen=True):
    days: Annotated[Positive | None, Field("Days", formats.POSITIVE, shown="{} Days")] = None
    so: Annotated[Count | None, Field("Starting SO", COUNT, shown="{} SO")] = None
    ratings: Annotated[
        dict[Name, Number] | None,
        Field("Least VP for each rating", _RATINGS, "all of them, such as Great 12, Good 9, Adequate 6, Poor 3"),
    ] = None


# For each part of a sheet that is typed in piecemeal, the key which says that more of it is to come.
MORE = {"lengths": "more_lengths", "tracks": "more_tracks", "zones": "more_targets"}


class Sheet(Card, frozen=True):
    year: Annotated[Year | None, Field("Year", formats.YEAR, kind="check")] = None
    interceptor: Annotated[bool | None, Field("Interceptor", MARK, "a campaign under chapter 16", kind="rare")] = None
    loss_penalty: Annotated[
        LossPenalty | None, Field("Pilot Loss Penalty", one_of(LossPenalty, "LEVEL"), shown="{} Pilot Loss Penalty")
    ] = None
    difficulty: Annotated[Name | Count | None, Field("Difficulty", formats.name_of("TEXT"), kind="rare")] = None
    rules: Annotated[Text | None, Field("Special rules", formats.TEXT, "as text", "Special rules: {}", kind="rare")] = (
        None
    )
    start_effects: Annotated[
        tuple[Track, ...] | None,
        Field(
            "Tracks that start on an effect",
            each(one_of(Track, "TRACK")),
            "one that holds or recurs from Day 1",
            kind="rare",
        ),
    ] = None
    aircraft: Annotated[
        dict[Name, Allowance] | None,
        Field(
            "Aircraft allowed",
            _ALLOWANCES,
            "if it limits or prices them, such as Gull,Heron:max=2:cost=0",
            "Aircraft: {}",
            kind="rare",
        ),
    ] = None
    lengths: dict[Length, Duration] | None = None
    more_lengths: bool | None = None  # whether it may have others; unsaid on a sheet that was copied whole
    tracks: dict[Track, tuple[Space, ...]] | None = None
    more_tracks: bool | None = None  # the sheet has tracks that are not typed in yet
    spaces: dict[Track, dict[Name, SpaceOrEnd]] | None = None  # by `space_name`, while their track is unknown
    infra_hits: dict[Name, Number] | None = None  # by steps right of the start, while the Infra track is unknown
    objectives: dict[TargetKey, Name] | None = None  # the type of each Target's Objectives, on this sheet
    zones: tuple[Zone, ...] | None = None
    more_targets: bool | None = None  # the zones do not list every Target yet
    indicator_stress: Annotated[
        dict[Name, Number] | None,
        Field("Stress for each indicator shape", _SHAPES, "such as circle=0,square=1", "Indicators: {}", "indicator"),
    ] = None
    standard_weapons: Annotated[
        tuple[Name, ...] | None,
        Field("Standard Weapons", each(_WEAPON), "all of them", word="standard", kind="check", depth="dice"),
    ] = None
    special_weapons: Annotated[
        dict[Name, Amount] | None,
        Field(
            "Special Weapons",
            table(pair(_WEAPON, formats.AMOUNT, "R-27E=2")),
            "each with its SO",
            word="special",
            depth="dice",
        ),
    ] = None
    cup: Annotated[
        tuple[CupCounter, ...] | None,
        Field("Air Defense counters", _CUP, "such as 2xGun/Wasp, Big Gun/none", wide=True, depth="board"),
    ] = None
    angles: Annotated[
        tuple[tuple[Area, ...], ...] | None,
        Field(
            "Angle of Attack counters",
            _ANGLES,
            "each one's Red Zone for a Site in the North Approach, such as pn,pne,ae pn,pnw,aw",
            wide=True,
            depth="board",
        ),
    ] = None
    angle_of_attack: Annotated[  # used, unless this is false
        bool | None,
        Field("Angles of Attack", YES_NO, "whether the sheet uses them", word="use-angles", kind="rare", depth="board"),
    ] = None
    naval_angles: Annotated[
        bool | None, Field("Angles for Naval Sites", YES_NO, "whether they have them", kind="rare", depth="board")
    ] = None
