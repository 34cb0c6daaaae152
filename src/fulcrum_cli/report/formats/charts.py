"""The geometry of the HTML report's charts. The template draws it as SVG."""

from collections.abc import Sequence
from typing import NamedTuple

from fulcrum_cli.model.figures import DIE
from fulcrum_cli.model.vocabulary import TRACKS, title
from fulcrum_cli.report.chronicle import Chronicle

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 360, 190, 28, 62, 10, 22
LABEL = 11  # the height of a line of text


class Mark(NamedTuple):
    at: float
    label: str


class Series(NamedTuple):
    points: list[tuple[float, float]]
    label: Mark


class Chart(NamedTuple):
    title: str
    across: list[Mark]
    up: list[Mark]
    bands: list[Mark]
    lines: list[Series]
    bars: list[tuple[float, float, float, float, int]]  # x, y, width, height, and which series


class _Scale:
    def __init__(self, values: Sequence[int]) -> None:
        least, most = min(0, *values), max(1, *values)
        steps = (step * 10**power for power in range(7) for step in (1, 2, 5))
        self.step: int = next(step for step in steps if most - least <= 5 * step)
        self.least: int = least // self.step * self.step
        self.most: int = -(-most // self.step) * self.step

    def y(self, value: float) -> float:
        return round(HEIGHT - BOTTOM - (value - self.least) / (self.most - self.least) * (HEIGHT - TOP - BOTTOM), 1)

    def marks(self) -> list[Mark]:
        return [Mark(self.y(value), str(value)) for value in range(self.least, self.most + 1, self.step)]


def _by_day(chronicle: Chronicle, name: str, series: dict[str, list[int]], bands: dict[str, int]) -> Chart:
    days, last = (
        [day.day for day in chronicle.from_setup],
        max(chronicle.days_planned, *(day.day for day in chronicle.days)),
    )
    scale = _Scale([*(value for values in series.values() for value in values), *bands.values()])

    def x(day: int) -> float:
        return round(LEFT + day / last * (WIDTH - LEFT - RIGHT), 1)

    lines, free = dict[str, Series](), 0.0
    for label, values in sorted(series.items(), key=lambda item: -item[1][-1]):  # labels are spread so none overlap
        lowest = HEIGHT - BOTTOM - LABEL * (len(series) - len(lines) - 1)
        free = max(min(scale.y(values[-1]), lowest), free + LABEL)
        lines[label] = Series(
            [(x(day), scale.y(value)) for day, value in zip(days, values, strict=True)], Mark(free, label)
        )
    across = [Mark(x(day), str(day)) for day in range(0, last + 1, 1 + last // 11)]
    marks = [Mark(scale.y(least), rating[:10]) for rating, least in bands.items()]
    return Chart(name, across, scale.marks(), marks, [lines[label] for label in series], [])


def _dice(counts: dict[str, list[int]]) -> Chart:
    sources = {source: faces for source, faces in counts.items() if any(faces)}
    scale, slot = _Scale([count for faces in sources.values() for count in faces]), (WIDTH - LEFT - RIGHT) / DIE
    width = round(slot * 0.8 / len(sources), 1)
    bars = [
        (
            round(LEFT + slot * (face + 0.1) + width * at, 1),
            scale.y(count),
            width,
            round(scale.y(0) - scale.y(count), 1),
            at,
        )
        for at, faces in enumerate(sources.values())
        for face, count in enumerate(faces)
    ]
    across = [Mark(round(LEFT + slot * (face + 0.5), 1), str(face + 1)) for face in range(DIE)]
    labels = [Series([], Mark(TOP + LABEL * (at + 1), source)) for at, source in enumerate(sources)]
    return Chart("The dice: how often each face fell", across, scale.marks(), [], labels, bars)


def charts(chronicle: Chronicle) -> list[Chart]:
    if not chronicle.days:
        return []
    days = chronicle.from_setup
    return [
        _by_day(chronicle, "VP by Day", {"": [day.vp for day in days]}, chronicle.ratings),
        _by_day(chronicle, "SO by Day", {"": [day.so for day in days]}, {}),
        _by_day(
            chronicle, "Tracks by Day", {title(track): [day.tracks[track] for day in days] for track in TRACKS}, {}
        ),
        *([_dice(chronicle.dice)] if any(map(any, chronicle.dice.values())) else []),
    ]
