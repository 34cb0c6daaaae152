"""The Tactical Display's outline at any size: two Areas share a stretch of border just when they are adjacent."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from fulcrum_cli.model.display import SHORT, Area

_PLAN = """
wnw wnw nnw nnw nnw nne nne nne ene ene
wnw pnw pnw pnw pn  pn  pne pne pne ene
wnw pw  aw  an  an  an  an  ae  pe  ene
wnw pw  aw  c   c   c   c   ae  pe  ene
wsw pw  aw  c   c   c   c   ae  pe  ese
wsw pw  aw  as  as  as  as  ae  pe  ese
wsw psw psw psw ps  ps  pse pse pse ese
wsw wsw ssw ssw ssw sse sse sse ese ese
"""
_AREAS = {short: area for area, short in SHORT.items()}
_LATTICE = [[_AREAS[short] for short in row.split()] for row in _PLAN.strip().splitlines()]

# Each column's and row's least size, and its share of any room to spare.
_COLUMNS = ((3, 4), (4, 5), (4, 7), (1, 2), (5, 2), (5, 2), (1, 2), (4, 7), (4, 5), (3, 4))
_ROWS = ((1, 2), (1, 2), (1, 2), (1, 2), (1, 2), (1, 2), (1, 2), (1, 2))
_JOINTS = {"ns": "│", "ew": "─", "se": "╭", "sw": "╮", "ne": "╰", "nw": "╯"}
_JOINTS |= {"nse": "├", "nsw": "┤", "sew": "┬", "new": "┴", "nsew": "┼"}


class Run(NamedTuple):
    """A stretch of one row: of border, or of blanks inside one Area."""

    area: Area | None
    text: str


class Frame(NamedTuple):
    owners: list[list[Area | None]]  # of each cell; None on a border
    rows: list[list[Run]]
    widths: dict[Area, list[int]]  # of each Area's runs, from the top


@lru_cache(maxsize=4)
def frame(width: int, height: int) -> Frame:
    """Never smaller than 45 by 17."""
    across, down = _spans(_COLUMNS, width), _spans(_ROWS, height)
    owners = [[_owner(rows, columns) for columns in across] for rows in down]
    borders = {(x, y) for y, row in enumerate(owners) for x, area in enumerate(row) if not area}
    drawn = Frame(owners, [], {area: [] for area in SHORT})
    for y, row in enumerate(owners):
        drawn.rows.append([])
        for area, cells in groupby(range(len(row)), row.__getitem__):
            text = "".join(" " if area else _joint(borders, x, y) for x in cells)
            drawn.rows[y].append(Run(area, text))
            if area:
                drawn.widths[area].append(len(text))
    return drawn


def _spans(tracks: Sequence[tuple[int, int]], size: int) -> list[tuple[int, int]]:
    """For each cell along one axis, the two tracks that it lies between, or the one that it lies in, twice."""
    least, shares = zip(*tracks, strict=True)
    spare = max(0, size - sum(least) - len(tracks) - 1)
    given = [round(spare * share / sum(shares)) for share in accumulate(shares, initial=0)]
    spans = [(-1, 0)]
    for at, (before, after) in enumerate(pairwise(given)):
        spans += [(at, at)] * (least[at] + after - before)
        spans.append((at, at + 1))
    return spans


def _owner(rows: tuple[int, int], columns: tuple[int, int]) -> Area | None:
    if -1 in (*rows, *columns) or len(_ROWS) in rows or len(_COLUMNS) in columns:
        return None
    around = {_LATTICE[row][column] for row in rows for column in columns}
    return around.pop() if len(around) == 1 else None


def _joint(borders: set[tuple[int, int]], x: int, y: int) -> str:
    ways = {"n": (x, y - 1), "s": (x, y + 1), "e": (x + 1, y), "w": (x - 1, y)}
    return _JOINTS["".join(way for way, cell in ways.items() if cell in borders)]
