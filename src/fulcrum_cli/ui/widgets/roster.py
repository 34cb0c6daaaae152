"""The roster, with a bar for each Pilot's Stress."""

from dataclasses import dataclass

from rich.text import Text
from textual import events
from textual.message import Message
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from fulcrum_cli.guide.moment import Moment
from fulcrum_cli.model.campaign import GCI
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.rules.queries.results import CrewLine
from fulcrum_cli.ui.guards import Guarded
from fulcrum_cli.ui.text import plain
from fulcrum_cli.ui.widgets.panels import ROOMY
from fulcrum_cli.views import board as board_view
from fulcrum_cli.views import status
from fulcrum_cli.views.page import STATUS_STYLES

BAR = 9  # cells, where room is short
NAME = 11


def _bar(crew: CrewLine, cells: int) -> Text:
    """A cell for each point up to Unfit, with a stroke where Shaken begins. A long range is scaled down."""
    okay, top = crew.side.okay, crew.side.shaken
    if okay is None or not top:
        return Text(" " * (cells + 1))
    scale = min(1.0, cells / top)
    stroke, size = round(okay * scale), round(top * scale)
    full = min(size, round(crew.stress * scale))
    full = max(full, stroke + 1) if crew.stress > okay else min(full, stroke)
    drawn = "■" * full + "·" * (size - full)
    return Text(f"{drawn[:stroke]}│{drawn[stroke:]}".ljust(cells + 1), STATUS_STYLES[crew.status])


def _state(moment: Moment, crew: CrewLine) -> str:
    """The one word that matters most."""
    flown = moment.campaign.mission
    sortie = flown.flight.get(crew.id) if flown else None
    if sortie and sortie.state != "flying" and crew.status != "missing":
        return "Down" if sortie.state == "destroyed" else title(sortie.state)
    if crew.status != "okay":
        return title(crew.status)
    if sortie:
        return title(moment.situation.fliers[crew.id].speed) if moment.situation else "flying"
    if crew.id == GCI:
        return "GCI"
    notes = list(status.crew_notes(moment.campaign, crew.id))
    return notes[-1] if notes else ""


def _row(moment: Moment, crew: CrewLine, *, pointed: bool, width: int, roomy: bool) -> Text:
    name = plain(crew.name, "bold" if pointed else "")
    name.truncate(width, overflow="ellipsis", pad=True)
    row = Text.assemble((moment.keys.get(crew.id, " "), "bold yellow"), ">" if pointed else " ", name, " ")
    row.append_text(_bar(crew, 13 if roomy else BAR))
    row.append(f"{crew.stress:2} {_state(moment, crew):8}", STATUS_STYLES[crew.status] if crew.status != "okay" else "")
    if roomy:
        row.append_text(plain(f" {_details(moment, crew)}", "dim"))
    row.rstrip()
    return row


def _details(moment: Moment, crew: CrewLine) -> str:
    flown, situation = moment.campaign.mission, moment.situation
    if flown and situation and crew.id in situation.fliers:
        return ", ".join(board_view.aircraft_notes(flown, crew.id, situation.fliers[crew.id].sa))
    kind = "GCI" if crew.id == GCI else crew.aircraft
    return ", ".join(
        filter(None, (title(crew.level), kind, f"XP {status.experience(moment.campaign, crew)}", *crew.skills))
    )


class RosterPanel(Guarded, OptionList):
    @dataclass
    class Pointed(Message):
        pilot: str

    @dataclass
    class Chosen(Message):
        pilot: str

    @dataclass
    class Pressed(Message):
        key: str

    def __init__(self) -> None:
        super().__init__(compact=True)
        self.rows: list[tuple[str, Text]] = []

    def show(self, moment: Moment, width: int, pointed: set[str], cursor: str | None) -> None:
        """On the board, the flight comes first."""
        crews = [*moment.overview.pilots, *filter(None, [moment.overview.gci])]
        if moment.campaign.mission and moment.campaign.board:
            flight = moment.campaign.mission.flight
            crews.sort(key=lambda crew: crew.id not in flight)
        roomy = width >= ROOMY
        name = min(20 if roomy else NAME, max((len(crew.name) for crew in crews), default=0))
        rows = [(crew.id, _row(moment, crew, pointed=crew.id in pointed, width=name, roomy=roomy)) for crew in crews]
        if rows != self.rows:
            self.rows = rows
            with self.prevent(OptionList.OptionHighlighted):
                self.set_options([Option(row, who) for who, row in rows])
                self.highlighted = next((at for at, crew in enumerate(crews) if crew.id == cursor), None)

    def on_focus(self) -> None:
        if self.highlighted is None and self.rows:
            self.highlighted = 0

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self.post_message(self.Pointed(event.option.id or ""))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.post_message(self.Chosen(event.option.id or ""))

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and event.character not in (":", "?"):
            event.stop()
            self.post_message(self.Pressed(event.character or ""))
