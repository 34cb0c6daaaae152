"""The Tactical Display, drawn with its borders and its counters."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from fulcrum_cli.model.board import Board
from fulcrum_cli.model.campaign import Campaign, blank_campaign
from fulcrum_cli.model.display import Area, map_names
from fulcrum_cli.ui.text import plain
from fulcrum_cli.ui.widgets.board_frame import frame
from fulcrum_cli.ui.widgets.board_packing import Rows, Stack, pack, pack_most
from fulcrum_cli.views.board import enemy_token
from fulcrum_cli.views.page import Line

ALTITUDES = {"high": "▲", "low": "▼"}
SELECTED, CURSOR, ANY_RED, HIS_RED = "»", "►", "·", "░"
LEGENDS = (
    " ▲High ▼Low »selected s Site b Bandit *Objective ?Bogey ·Red Zone ░this Site's ",
    " ▲High ▼Low »selected *Obj ?Bogey ·░Red ",
)
BORDER = "dim"
Wording = Literal["callsigns", "keys", "arrows", "count"]  # of the Aircraft, from the roomiest


class Marks(NamedTuple):
    keys: dict[str, str]  # by Pilot, his key on the roster
    selected: frozenset[str] = frozenset()
    danger: dict[Area, str] = {}  # noqa: RUF012 - each legal move, and a word on its risk
    cursor: Area | None = None  # the move under the cursor
    enemy: str | None = None  # the counter under the cursor
    title: str = ""


class TacticalDisplay(Widget):
    ALLOW_SELECT = False

    class Clicked(Message):
        def __init__(self, area: Area) -> None:
            super().__init__()
            self.area = area

    _shown = blank_campaign(), Marks({})
    _drawn: list[Strip] | None = None

    def show(self, campaign: Campaign, marks: Marks) -> None:
        if (campaign, marks) != self._shown:
            self._shown, self._drawn = (campaign, marks), None
            self.refresh()

    def on_resize(self) -> None:
        self._drawn = None
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        if at and (area := frame(*self.size).owners[at.y][at.x]):
            self.post_message(self.Clicked(area))

    def render_line(self, y: int) -> Strip:
        if self._drawn is None:
            self._drawn = [
                Strip(Segment(line.text, Style.parse(line.style)) for line in row)
                for row in draw(*self._shown, *self.size)
            ]
        strip = self._drawn[y] if y < len(self._drawn) else Strip.blank(self.size.width)
        return strip.apply_style(self.rich_style)


def draw(campaign: Campaign, marks: Marks, width: int, height: int) -> Rows:
    outline, board = frame(width, height), campaign.board or Board("placement")
    insides = {area: _inside(campaign, board, marks, area, widths) for area, widths in outline.widths.items()}
    rows: Rows = []
    for runs in outline.rows:
        rows.append([])
        for area, text in runs:
            rows[-1] += next(insides[area]) if area else [Line(text, BORDER)]
    if marks.title:
        rows[0] = _captioned(rows[0][0].text, f" {plain(marks.title).plain} ", "bold")
    legend = LEGENDS[0] if len(LEGENDS[0]) + 4 <= width else LEGENDS[1]
    rows[-1] = _captioned(rows[-1][0].text, legend, "")
    return rows


def _captioned(border: str, caption: str, style: str) -> list[Line]:
    room = min(cell_len(caption), len(border) - 4)
    return [Line(border[:2], BORDER), Line(set_cell_size(caption, room), style), Line(border[2 + room :], BORDER)]


def _inside(campaign: Campaign, board: Board, marks: Marks, area: Area, widths: list[int]) -> Iterator[list[Line]]:
    """Each row of the Area, with its blanks hatched if it lies in a Red Zone."""
    sites = [key for key, enemy in board.enemies.items() if area in (enemy.red or ())]
    hatching = Line(" ")
    if marks.enemy in sites:
        hatching = Line(HIS_RED, "red")
    elif sites:
        hatching = Line(f" {ANY_RED}", "red")
    for row, width in zip(_packed(campaign, board, marks, area, widths), widths, strict=True):
        blanks = width - sum(cell_len(line.text) for line in row)
        yield [*row, Line((hatching.text * blanks)[:blanks], hatching.style)]


def _packed(campaign: Campaign, board: Board, marks: Marks, area: Area, widths: list[int]) -> Rows:
    """As an Area fills, its own name is shortened; then it gives up the counters' names, the gaps, and its own."""
    style = "bold bright_white" if area in marks.danger else "dim"
    pointer = ""
    if area == marks.cursor:
        style, pointer = "bold bright_white reverse", CURSOR
    full, brief = (Stack(tuple(name.split()), style, between=" ") for name in map_names(area))
    risk = [Stack((pointer + marks.danger.get(area, ""),), style)] if pointer or marks.danger.get(area) else []
    called, numbered, marked, counted = (
        list(_aircraft(campaign, board, marks, area, how)) for how in get_args(Wording)
    )
    named, enemies = (list(_enemies(board, marks, area, named=each)) for each in (True, False))
    for counters in ([*called, *named], [*numbered, *named], [*numbered, *enemies], [*marked, *enemies]):
        for name in (full, brief):
            if rows := pack([name, *risk, *counters], widths, " "):
                return rows
    return (
        pack([*risk, *marked, *enemies], widths, " ")
        or pack([*risk, *marked, *enemies], widths, "")
        or pack([*risk, *counted, *enemies], widths, "")
        or pack_most(risk, [*marked, *enemies], widths)
    )


def _aircraft(campaign: Campaign, board: Board, marks: Marks, area: Area, wording: Wording) -> Iterator[Stack]:
    """Yield the Aircraft in an Area, as `Amber 11 Low`, as `1,3 Low`, as `1,3▼` or as `2 AC▼`."""
    airborne = campaign.mission.airborne if campaign.mission else []
    stacks: dict[tuple[bool, str], list[str]] = {}
    for who, position in board.aircraft.items():
        if position.area == area and who in airborne:
            is_named = wording == "callsigns" and who in campaign.pilots
            name = plain(campaign.called(who)).plain if is_named else marks.keys.get(who, "@")
            stacks.setdefault((who in marks.selected, position.altitude), []).append(name)
    for (selected, altitude), names in sorted(stacks.items(), reverse=True):
        height = ALTITUDES[altitude] if wording in ("arrows", "count") else f" {altitude.title()}"
        parts = (f"{len(names)} AC",) if wording == "count" else tuple(sorted(names))
        stack = Stack(parts, "bold cyan", after=height, between=", " if wording == "callsigns" else ",")
        yield stack._replace(before=SELECTED, style="bold cyan reverse") if selected else stack


def _enemies(board: Board, marks: Marks, area: Area, *, named: bool) -> Iterator[Stack]:
    """The one under the cursor comes first, so that it is never among those left out."""
    here = [key for key, enemy in board.in_order.items() if enemy.area == area]
    for key in sorted(here, key=lambda key: key != marks.enemy):
        enemy = board.enemies[key]
        token = enemy_token(key, enemy)
        name = f" {plain(enemy.name).plain}" if named and enemy.kind != "bogey" else ""
        yield Stack((token.text,), f"{token.style} reverse" if key == marks.enemy else token.style, after=name)
