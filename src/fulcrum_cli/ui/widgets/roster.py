"""The roster: a row of the Player Log for each Pilot."""

from dataclasses import dataclass
from itertools import starmap

from rich.cells import cell_len, set_cell_size
from rich.text import Text
from textual import events
from textual.message import Message
from textual.widgets import Static

from fulcrum_cli.guide.moment import Moment
from fulcrum_cli.model.campaign import GCI
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.rules.queries.results import CrewLine
from fulcrum_cli.ui.guards import Guarded
from fulcrum_cli.views import board as board_view
from fulcrum_cli.views import status
from fulcrum_cli.views.page import STATUS_STYLES
from fulcrum_cli.views.text import harmless, unglued

_HEADS = {
    "name": "Pilot",
    "level": "Level",
    "xp": "XP",
    "stress": "Stress",
    "cool": "Cool",
    "state": "",
    "altitude": "",
    "more": "",
}
_FIGURES = ("xp", "stress", "cool")
_ROOM_FOR_MORE = 60
_MARGIN = 2  # for a Pilot's key, and the sign that points at him


def _state(moment: Moment, crew: CrewLine) -> str:
    """The one word that matters most."""
    flown = moment.campaign.mission
    sortie = flown.flight.get(crew.id) if flown else None
    if sortie and sortie.state != "flying" and crew.status != "missing":
        return "Down" if sortie.state == "destroyed" else title(sortie.state)
    if not crew.status_known:
        return "?"
    if crew.status != "okay":
        return title(crew.status)
    if sortie:
        return title(moment.situation.fliers[crew.id].speed) if moment.situation and crew.side.speed else "flying"
    if crew.id == GCI:
        return "GCI"
    notes = list(status.crew_notes(moment.campaign, crew.id))
    return notes[-1] if notes else ""


def _more(moment: Moment, crew: CrewLine) -> str:
    flown, situation = moment.campaign.mission, moment.situation
    if flown and situation and crew.id in situation.fliers:
        return ", ".join(board_view.aircraft_notes(flown, crew.id, situation.fliers[crew.id].sa))
    return ", ".join(filter(None, (crew.aircraft, *crew.skills)))


def _cells(moment: Moment, crew: CrewLine) -> dict[str, str]:
    flown = moment.campaign.mission
    position = flown.board.aircraft.get(crew.id) if flown and flown.board and crew.id in flown.airborne else None
    return {
        "name": crew.name,
        "level": title(crew.level),
        "xp": status.experience(moment.campaign, crew),
        "stress": status.stress(crew),
        "cool": status.cool(crew),
        "state": _state(moment, crew),
        "altitude": title(position.altitude) if position else "",
        "more": _more(moment, crew),
    }


def _widths(rows: list[dict[str, str]], room: int) -> dict[str, int]:
    """Where room is short, the columns give way in the order of their use, and the callsign last of all."""
    widths = {key: max(cell_len(row[key]) for row in rows) for key in _HEADS}
    if room < _ROOM_FOR_MORE:
        widths["more"] = 0
    for key, least in (("more", 0), ("level", 3), ("cool", 0), ("level", 0), ("xp", 0), ("name", 8)):
        if (over := _MARGIN + sum(width + 1 for width in widths.values() if width) - 1 - room) > 0:
            widths[key] = max(least, widths[key] - over) if key == "name" else least
    return {key: width for key, width in widths.items() if width}


def _line(cells: dict[str, str], widths: dict[str, int]) -> str:
    def fitted(key: str, width: int) -> str:
        if key == "name" and cell_len(cells[key]) > width:
            return set_cell_size(cells[key], width - 1) + "…"
        return set_cell_size(cells[key].rjust(width) if key in _FIGURES else cells[key], width)

    return " ".join(starmap(fitted, widths.items()))


class RosterPanel(Guarded, Static):
    @dataclass
    class Clicked(Message):
        pilot: str

    def __init__(self) -> None:
        super().__init__()
        self.pilots: list[str] = []

    def show(self, moment: Moment, room: int, pointed: set[str]) -> int:
        """Draw it, and return its width. On the board, the flight comes first."""
        crews = [*moment.overview.pilots, *filter(None, [moment.overview.gci])]
        if moment.campaign.mission and moment.campaign.board:
            flight = {*moment.campaign.mission.flight, *([GCI] if moment.campaign.mission.gci else [])}
            crews.sort(key=lambda crew: crew.id not in flight)
        rows = [{key: unglued(harmless(text)) for key, text in _cells(moment, crew).items()} for crew in crews]
        widths = _widths([_HEADS, *rows], room)
        lines = [Text.assemble(" " * _MARGIN, _line(_HEADS, widths), style="dim")]
        for crew, cells in zip(crews, rows, strict=True):
            margin = (moment.keys.get(crew.id, " "), "bold"), ">" if crew.id in pointed else " "
            style = STATUS_STYLES[crew.status] if crew.status != "okay" else "bold" if crew.id in pointed else ""
            lines.append(Text.assemble(*margin, _line(cells, widths), style=style))
        self.pilots = [crew.id for crew in crews]
        if (drawn := Text("\n").join(lines if crews else [])) != self.content:
            self.update(drawn, layout=len(lines) != self.size.height or not crews)
        return lines[0].cell_len

    def on_click(self, event: events.Click) -> None:
        if 0 < event.y <= len(self.pilots):
            self.post_message(self.Clicked(self.pilots[event.y - 1]))
