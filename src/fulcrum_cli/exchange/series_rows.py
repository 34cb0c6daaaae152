"""The rows of the series' list that belong to this game, and the names of their cards."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from fulcrum_cli.exchange.cells import HiddenRow, Tabs, Unreadable, text_of, without_decimals
from fulcrum_cli.exchange.notices import Notices
from fulcrum_cli.model import limits
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.collection import each_of
from fulcrum_cli.model.errors import BadValue
from fulcrum_cli.model.names import counted, fold, listed

GAME = ("fl", "fulcrumleader")
HEADER_WITHIN = 10  # rows, as a title may stand above it
_NEEDED = {
    "aircrafts": ("aircraft",),
    "pilots": ("pilot",),
    "campaigns": ("name",),
    "allowed": ("campaign", "aircraft"),
    "campaign costs": ("campaign", "aircraft", "cost"),
    "forbidden": ("campaign", "aircraft"),
}


class SeriesRow(NamedTuple):
    place: str
    cells: dict[str, str]  # by folded heading
    notices: Notices

    def has(self, column: str) -> bool:
        return fold(column) in self.cells

    def text(self, column: str) -> str:
        return self.cells.get(fold(column), "")

    def number(self, column: str, text_format: formats.TextFormat) -> int | None:
        """Read a number, or return None if the cell is empty or wrong."""
        text = self.text(column)
        if not fold(text):
            return None
        try:
            return int(text_format.read(without_decimals(text)))
        except BadValue as error:
            self.notices.say(f"{self.place}, {column}: {error.message} The cell is left out.")
            return None

    def mistake(self, what: str) -> None:
        self.notices.say(f"{self.place}: {what}")

    @property
    def nations(self) -> set[str]:
        """The nations that it names. None at all stands for any."""
        return set(map(fold, each_of(self.text("service"))))


def _text(cell: object) -> str:
    text = text_of(cell)
    return "" if isinstance(text, Unreadable) else " ".join(text.split())


def header(tabs: Tabs, tab: str) -> tuple[str, int] | None:
    """The workbook's spelling of that tab, and the index of its row of headings."""
    for name, rows in tabs.items():
        if fold(name).removesuffix("s") == fold(tab).removesuffix("s"):
            for at, row in enumerate(rows[:HEADER_WITHIN]):
                if "boardgame" in (fold(_text(cell)) for cell in row):
                    return name, at
    return None


def rows_of(tabs: Tabs, tab: str, notices: Notices) -> list[SeriesRow] | None:
    """This game's rows, each once. None if the tab cannot be read."""
    found = header(tabs, tab)
    if not found:
        notices.odd("Tabs that are missing, or have no boardgame column", tab)
        return None
    name, top = found
    headings = [fold(_text(cell)) for cell in tabs[name][top]]
    if lacking := [column for column in _NEEDED[tab] if column not in headings]:
        notices.say(f"{name}: no column is headed {listed(lacking, 'or')}, so the tab is left out.")
        return None
    rows: dict[tuple[str, ...], SeriesRow] = {}
    repeats = 0
    for number, line in enumerate(tabs[name][top + 1 :], top + 2):
        cells = dict.fromkeys(headings, "")
        for heading, cell in zip(headings, line, strict=False):
            cells[heading] = cells[heading] or _text(cell)
        if fold(cells["boardgame"]) in (*GAME, ""):
            _note_unseen(line, f"{name}, row {number}", notices)
        if fold(cells["boardgame"]) not in GAME:
            continue
        row, whole = SeriesRow(f"{name}, row {number}", cells, notices), tuple(map(str.casefold, cells.values()))
        if empty := [column for column in _NEEDED[tab] if not fold(cells[column])]:
            row.mistake(f"it has no {listed(empty, 'or')}, and is left out.")
        elif whole in rows:
            repeats += 1
        else:
            rows[whole] = row
    if repeats:
        notices.odd("Repeated, and read once", f"{counted(repeats, 'row')} of {name}")
    return list(rows.values())


def _note_unseen(line: list[object], place: str, notices: Notices) -> None:
    """Note a row that is hidden or unreadable. It is still read, since a filter may hide this whole game."""
    if isinstance(line, HiddenRow) and any(map(_text, line)):
        notices.odd("Hidden, and read like the others", place)
    if any(isinstance(text_of(cell), Unreadable) for cell in line):
        notices.odd("A merged cell, or a formula with no result, is left out", place)


def designation(aircraft: str) -> str:
    """An Aircraft's name without its nickname."""
    return re.split(r"""\s+["'\u2018-\u201e«(]""", aircraft)[0]


def card_names(cards: Sequence[tuple[str, Sequence[str]]], notices: Notices) -> list[str]:
    """A name of its own for each card, from its title and the marks that may tell it from its namesakes."""
    namesakes: dict[str, list[Sequence[str]]] = {}
    for title, marks in cards:
        namesakes.setdefault(fold(title), []).append(marks)
    names: list[str] = []
    taken: Counter[str] = Counter()
    for title, marks in cards:
        telling = _telling(marks, namesakes[fold(title)])
        name = first = _fitted(title, telling)
        while taken[fold(name)]:
            taken[fold(first)] += 1
            name = _fitted(title, [*telling, str(taken[fold(first)])])
        taken[fold(name)] += 1
        names.append(name)
        if not name.startswith(title):
            notices.odd(f"Names cut to {limits.NAME} characters", name)
        elif name != title:
            notices.odd("Cards that share a name are told apart", name)
    return names


def _telling(marks: Sequence[str], namesakes: list[Sequence[str]]) -> list[str]:
    telling = []
    for at, mark in enumerate(marks):
        alike = [other for other in namesakes if fold(other[at]) == fold(mark)]
        if len(alike) < len(namesakes) and fold(mark):
            telling.append(mark)
        namesakes = alike
    return telling


def _fitted(title: str, marks: Sequence[str]) -> str:
    ending = f" ({', '.join(mark[: limits.NAME // 5].strip() for mark in marks)})" if marks else ""
    return title.lstrip()[: limits.NAME - len(ending)].rstrip() + ending
