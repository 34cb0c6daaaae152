"""The Tactical Display's 21 Areas, and the edges between them that a box may replace."""

from collections.abc import Iterable
from functools import cache
from typing import Literal, get_args

Area = Literal[
    "center",
    "approach-north", "approach-east", "approach-south", "approach-west",
    "pre-north", "pre-northeast", "pre-east", "pre-southeast",
    "pre-south", "pre-southwest", "pre-west", "pre-northwest",
    "standoff-nne", "standoff-ene", "standoff-ese", "standoff-sse",
    "standoff-ssw", "standoff-wsw", "standoff-wnw", "standoff-nnw",
]  # fmt: skip
Edge = frozenset[Area]

ALL_AREAS: tuple[Area, ...] = get_args(Area)
CENTER: Area = "center"
APPROACH, PRE_APPROACH, STAND_OFF = ALL_AREAS[1:5], ALL_AREAS[5:13], ALL_AREAS[13:]  # each runs clockwise
MIDDLE_RINGS = (*APPROACH, *PRE_APPROACH)
SIDES = tuple((STAND_OFF[2 * side - 1], STAND_OFF[2 * side]) for side in range(4))  # north, east, south, west

SHORT: dict[Area, str] = dict(
    zip(ALL_AREAS, "c an ae as aw pn pne pe pse ps psw pw pnw nne ene ese sse ssw wsw wnw nnw".split(), strict=True)  # noqa: SIM905
)


def _ring(areas: tuple[Area, ...]) -> set[Edge]:
    return {frozenset((area, areas[at - 1])) for at, area in enumerate(areas)}


# What the rulebook's text fixes, given that the board looks the same from all four sides.
STATED: set[Edge] = {
    *(frozenset((CENTER, area)) for area in APPROACH),
    *_ring(APPROACH),
    *(frozenset((area, PRE_APPROACH[2 * at + turn])) for at, area in enumerate(APPROACH) for turn in (-1, 0, 1)),
    *map(frozenset, SIDES),
}
# Our guess at the rest: both outer rings are closed, and a Stand-Off Area touches the two that it lies between.
ASSUMED: set[Edge] = {
    *_ring(PRE_APPROACH),
    *_ring(STAND_OFF),
    *(frozenset((area, PRE_APPROACH[(at + turn) % 8])) for at, area in enumerate(STAND_OFF) for turn in (0, 1)),
} - STATED


@cache
def area_name(area: Area) -> str:
    ring, _, side = area.partition("-")
    names = {"approach": f"{side.title()} Approach", "pre": f"{side.title()} Pre-Approach"}
    return names.get(ring, f"{side.upper()} Stand-Off" if side else "Center")


def area_to_type(area: Area) -> str:
    """Return an Area's name with the short way to type it, for a list of choices."""
    return f"{area_name(area)} ({SHORT[area]})"


@cache
def map_names(area: Area) -> tuple[str, str]:
    """Return an Area's name on a map, in full and for a tight place. Either may be typed."""
    ring, side = area.partition("-")[0], SHORT[area].upper()
    if ring == "standoff":
        return f"Stand-Off {side}", side
    if ring == "approach":
        return f"Approach {side[1:]}", f"App {side[1:]}"
    return (f"Pre-Approach {side[1:]}", f"Pre {side[1:]}") if ring == "pre" else ("Center", "Center")


def as_on_the_map(areas: Iterable[Area]) -> str:
    return ", ".join(map_names(area)[1] for area in areas)


def turned(area: Area, quarters: int) -> Area:
    """The Area that `area` becomes when the board is turned clockwise."""
    for ring in (APPROACH, PRE_APPROACH, STAND_OFF):
        if area in ring:
            return ring[(ring.index(area) + quarters * len(ring) // 4) % len(ring)]
    return area
