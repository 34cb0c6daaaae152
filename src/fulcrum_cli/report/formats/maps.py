"""The geometry of the HTML report's maps: the Tactical Display as three rings around the Center."""

import math
from collections import Counter, defaultdict
from typing import NamedTuple

from fulcrum_cli.model.display import ALL_AREAS, APPROACH, CENTER, PRE_APPROACH, STAND_OFF, Area, area_name
from fulcrum_cli.model.names import listed
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.report.after_action import TurnMap
from fulcrum_cli.report.chronicle import Chronicle

MIDDLE, RING, LINE = 102, 25, 12  # the middle of the picture, the width of a ring, and the height of a line of text
_RINGS = ((APPROACH, 0.0), (PRE_APPROACH, 0.0), (STAND_OFF, 0.5))  # with how far past north each one's first Area lies
SIGNS = {"high": "▲", "low": "▼", "site": "■", "bandit": "◆", "bogey": "?"}


class AreaCounters(NamedTuple):
    """The counters of one kind in one Area."""

    x: int
    y: int
    kind: str
    label: str


def _point(rings_out: float, turn: float) -> tuple[int, int]:
    radius, angle = RING * rings_out, math.tau * turn
    return round(MIDDLE + radius * math.sin(angle)), round(MIDDLE - radius * math.cos(angle))


_PLACES: dict[Area, tuple[int, int]] = {CENTER: (MIDDLE, MIDDLE)} | {
    area: _point(ring + 0.5, (at + past) / len(areas))
    for ring, (areas, past) in enumerate(_RINGS, 1)
    for at, area in enumerate(areas)
}
BORDERS = "".join(
    "M{} {}L{} {}".format(*_point(ring, turn), *_point(ring + 1, turn))
    for ring, (areas, past) in enumerate(_RINGS, 1)
    for turn in ((at + past + 0.5) / len(areas) for at in range(len(areas)))
)


def stacks(shown: TurnMap) -> list[AreaCounters]:
    kinds: dict[Area, Counter[str]] = defaultdict(Counter)
    for position in shown.aircraft.values():
        kinds[position.area][position.altitude] += 1
    for enemy in shown.enemies.values():
        kinds[enemy.area][enemy.kind] += 1
    found = []
    for area, counts in kinds.items():
        x, y = _PLACES[area]
        top = y - LINE * (len(counts) - 1) // 2
        found += [
            AreaCounters(x, top + LINE * at, kind, f"{SIGNS[kind]}{counts[kind]}") for at, kind in enumerate(counts)
        ]
    return found


def in_words(chronicle: Chronicle, shown: TurnMap) -> str:
    counters = defaultdict(list)
    for who, position in shown.aircraft.items():
        counters[position.area].append(f"{chronicle.called(who)} ({title(position.altitude)})")
    for enemy in shown.enemies.values():
        counters[enemy.area].append(enemy.name)
    return " ".join(f"{area_name(area)}: {listed(counters[area])}." for area in ALL_AREAS if area in counters)
