"""The Tactical Display's outline at any size: two Areas share a stretch of border just when they are adjacent."""

from collections.abc import Callable, Sequence
from itertools import groupby
from string import ascii_lowercase
from typing import NamedTuple, TypeVar

from fulcrum_cli.model.display import ALL_AREAS, Area

T = TypeVar("T")

# Each letter is an Area, in the order of `ALL_AREAS`. Every second column and row stretches.
_PLAN = """
╭───┬─────┬─────┬───╮
│ttt│uuuuu│nnnnn│ooo│
│t╭─┴───┬─┴─┬───┴─╮o│
│t│mmmmm│fff│ggggg│o│
│t├─┬─┬─┴───┴─┬─┬─┤o│
│t│l│e│bbbbbbb│c│h│o│
│t│l│e├───────┤c│h│o│
│t│l│e│aaaaaaa│c│h│o│
├─┤l│e│aaaaaaa│c│h├─┤
│s│l│e│aaaaaaa│c│h│p│
│s│l│e├───────┤c│h│p│
│s│l│e│ddddddd│c│h│p│
│s├─┴─┴─┬───┬─┴─┴─┤p│
│s│kkkkk│jjj│iiiii│p│
│s╰─┬───┴─┬─┴───┬─╯p│
│sss│rrrrr│qqqqq│ppp│
╰───┴─────┴─────┴───╯
""".split()  # noqa: SIM905
_AREAS = dict(zip(ascii_lowercase, ALL_AREAS, strict=False))


class Axis(NamedTuple):
    """The columns, or the rows, that stretch."""

    least: tuple[int, ...]
    shares: tuple[int, ...]  # of the room, while no Area needs more
    areas: tuple[str, ...]  # the letters of those that each gives its room to


_ACROSS = Axis(
    (3, 3, 3, 1, 3, 3, 1, 3, 3, 3), (5, 7, 8, 2, 8, 8, 2, 8, 7, 5), ("ts", "l", "e", "", "", "", "", "c", "h", "op")
)
_DOWN = Axis((1, 1, 1, 0, 0, 1, 1, 1), (1, 1, 1, 1, 1, 1, 1, 1), ("un", "mfg", "b", "a", "", "d", "kji", "rq"))


class Frame(NamedTuple):
    columns: Sequence[int]
    rows: Sequence[int] = _DOWN.least

    def runs(self) -> list[list[tuple[Area | None, str]]]:
        """Return each row as its stretches: of border, which is in no Area, and of one Area's inside."""
        rows = ["".join(_stretched(row, self.columns)) for row in _PLAN]
        runs = [[(area, "".join(cells)) for area, cells in groupby(row, _AREAS.get)] for row in rows]
        return _stretched(runs, self.rows)

    def widths(self, area: Area) -> list[int]:
        """Return the width of each of an Area's rows, from the top."""
        letter = ascii_lowercase[ALL_AREAS.index(area)]
        widths = [_stretched(row, self.columns).count(letter) if letter in row else 0 for row in _PLAN]
        return [width for width in _stretched(widths, self.rows) if width]

    def area_at(self, x: int, y: int) -> Area | None:
        rows = _stretched(_PLAN, self.rows)
        return _AREAS.get(_stretched(rows[y], self.columns)[x])


Need = tuple[Area, Callable[[list[int]], object]]  # an Area, and whether rows of these widths will do for it


def frame(width: int, height: int, needs: Sequence[Need] = ()) -> Frame:
    """Return the outline for a size of at least 45 by 17. The Areas in `needs` get their room first, in that order."""
    columns = _sizes(_ACROSS, width, needs, Frame)
    return Frame(columns, _sizes(_DOWN, height, needs, lambda sizes: Frame(columns, sizes)))


def _sizes(axis: Axis, room: int, needs: Sequence[Need], outline: Callable[[list[int]], Frame]) -> list[int]:
    sizes = list(axis.least)
    room -= len(sizes) + 1  # for the borders
    for area, fits in needs:
        for at, letters in enumerate(axis.areas):
            while area in map(_AREAS.get, letters) and sum(sizes) < room and not fits(outline(sizes).widths(area)):
                sizes[at] += 1
    while sum(sizes) < room:
        sizes[min(range(len(sizes)), key=lambda at: (sizes[at] + 0.5) / axis.shares[at])] += 1
    return sizes


def _stretched(cells: Sequence[T], sizes: Sequence[int]) -> list[T]:
    return [cell for at, cell in enumerate(cells) for _ in range(sizes[at // 2] if at % 2 else 1)]
