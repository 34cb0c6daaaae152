"""The Campaign Sheet, any part of which can wait."""

from typing import Annotated

from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.fields import Field
from fulcrum_cli.model.cards.formats import (
    AFTER_A_NUMBER,
    COUNT,
    IN_PARTS,
    MARK,
    NUMBER,
    YES_NO,
    each,
    one_of,
    pair,
    table,
)
from fulcrum_cli.model.cards.schema import FromExpansion, OfNation
from fulcrum_cli.model.cards.sheet_notation import ALLOWANCES, ANGLES, CUP, PLACED, Allowance, CupCounter
from fulcrum_cli.model.cards.track import SINGLE_SPACES, Space, SpaceOrEnd, write_space, write_track
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.text import FX
from fulcrum_cli.model.data import Card
from fulcrum_cli.model.display import Area
from fulcrum_cli.model.vocabulary import (
    Amount,
    Count,
    Length,
    LossPenalty,
    Name,
    Number,
    Positive,
    TargetKey,
    Text,
    Track,
    Year,
)

_RATINGS = table(pair(formats.NAME, NUMBER, "Great=12"), AFTER_A_NUMBER)
_ALL_RATINGS = "all of them, such as Great 12, Good 9, Adequate 6, Poor 3"
_SHAPES = table(pair(formats.name_of("SHAPE"), NUMBER, "square=1"), AFTER_A_NUMBER)
_OBJECTIVES = table(pair(formats.name_of("TARGET"), formats.NAME, "37=Bomber"), ";")._replace(
    write=lambda named: "; ".join(f"{target}={name}" for target, name in named.items())
)
_WEAPON = formats.name_of("WEAPON")

UNSAID = "indicator unknown"  # of a Target placed in its zone before anyone said


class Zone(Card, frozen=True):
    name: Name
    stress: Annotated[Number | None, Field("Stress", NUMBER, shown="{} Stress")] = None
    wp_penalty: Annotated[Number | None, Field("WP penalty", NUMBER, shown="WP penalty of {}", depth="dice")] = None
    xp: Annotated[Count | None, Field("Long-Range XP", COUNT, shown="{signed} XP", group="extras", kind="rare")] = None
    no_gci: Annotated[bool | None, Field("No GCI", MARK, group="extras", kind="check")] = None
    targets: Annotated[  # each Target's indicator: a shape, or its Stress
        dict[TargetKey, Name | Number] | None, Field("Targets", PLACED, "with any indicator, such as 2,12=square")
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


def unnamed_zone(target: int | str) -> str:
    """Return what a Target's zone goes by until its name is given."""
    return f"Target {target}"


class Duration(Card, frozen=True):
    days: Annotated[Positive | None, Field("Days", formats.POSITIVE, shown="{} Day{s}")] = None
    so: Annotated[Count | None, Field("Starting SO", COUNT, shown="{} SO")] = None
    ratings: Annotated[
        dict[Name, Number] | None, Field("Least VP for each rating", _RATINGS, _ALL_RATINGS, "least VP: {}")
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
    does: Annotated[
        Effects | None, Field("Special rules", FX, "in the sheet's own words", "Special rules: {}", kind="rare")
    ] = None
    rules: Annotated[
        Text | None, Field("Special rules", formats.TEXT, "as text", "Special rules: {}", kind="rare", asked=False)
    ] = None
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
            ALLOWANCES,
            "if it limits or prices them, such as Gull,Heron:max=2:cost=0",
            "Aircraft: {}",
            kind="rare",
        ),
    ] = None
    lengths: Annotated[dict[Length, Duration] | None, Field("Lengths", IN_PARTS, apart=True)] = None
    more_lengths: Annotated[  # unsaid on a sheet that was copied whole
        bool | None, Field("More lengths", MARK, "yes if some are not typed in yet", apart=True)
    ] = None
    tracks: Annotated[
        dict[Track, tuple[Space, ...]] | None, Field("Tracks", IN_PARTS, apart=True, write_entry=write_track)
    ] = None
    more_tracks: Annotated[bool | None, Field("More tracks", MARK, "yes if some are not typed in yet", apart=True)] = (
        None
    )
    spaces: Annotated[  # by `space_name`
        dict[Track, dict[Name, SpaceOrEnd]] | None,
        Field(
            "Single spaces", SINGLE_SPACES, "of tracks that are not typed in whole", apart=True, write_entry=write_space
        ),
    ] = None
    infra_hits: Annotated[  # by steps right of the start, while the Infra track is unknown
        dict[Name, Number] | None,
        Field("Hits by steps of Infra", table(pair(formats.NAME, NUMBER, "1=-1")), apart=True),
    ] = None
    objectives: Annotated[  # the type of each Target's Objectives, on this sheet
        dict[TargetKey, Name] | None, Field("Objectives by Target", _OBJECTIVES, "with ; between", apart=True)
    ] = None
    zones: Annotated[tuple[Zone, ...] | None, Field("Zones", IN_PARTS, apart=True)] = None
    more_targets: Annotated[
        bool | None, Field("More Targets", MARK, "yes if the zones do not list them all yet", apart=True)
    ] = None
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
        Field("Air Defense counters", CUP, "such as 2xGun/Wasp, Big Gun/none", wide=True, depth="board"),
    ] = None
    angles: Annotated[
        tuple[tuple[Area, ...], ...] | None,
        Field(
            "Angle of Attack counters",
            ANGLES,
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
    expansion: FromExpansion = None
    nation: OfNation = None
