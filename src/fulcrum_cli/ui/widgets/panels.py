"""What is always in view: the campaign's figures and tracks, today's Targets and effects, and the latest arithmetic."""

from collections.abc import Iterator, Mapping

from rich.console import Group
from rich.text import Text
from textual import events
from textual.message import Message
from textual.widgets import RichLog, Static

from fulcrum_cli.guide.moment import Moment
from fulcrum_cli.model.board import STEP_NAMES
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.rules.queries.results import Overview, TrackLine
from fulcrum_cli.ui.runner import Output
from fulcrum_cli.ui.text import plain
from fulcrum_cli.views import board as board_view
from fulcrum_cli.views.cards import space_text
from fulcrum_cli.views.page import Item, Line

ROOMY = 120  # columns
_PHASES = {
    "setup": "Set-up",
    "daily-operations": "Daily Operations",
    "daily-summary": "Daily Summary",
    "ended": "Ended",
}


def _step(campaign: Campaign) -> str:
    mission = campaign.mission
    if not mission:
        return _PHASES[campaign.phase]
    if mission.board:
        return STEP_NAMES[mission.board.step]
    return ("Secondary" if mission.secondary else "Primary") + ("" if mission.launched else ", Pre-Flight")


def _bands(campaign: Campaign, overview: Overview, *, roomy: bool) -> Text:
    """The VP stand among the bands that they lie between."""
    bands = sorted(overview.bands.items(), key=lambda band: band[1])
    below = [f"{name} {vp}" for name, vp in bands if vp <= campaign.vp]
    above = [f"{name} {vp}" for name, vp in bands if vp > campaign.vp]
    if not roomy:
        below, above = below[-1:], above[:1]
    parts = [*(plain(each, "green") for each in below), Text(f"VP {campaign.vp}", "bold"), *map(plain, above)]
    return Text(" < ").join(parts)


def _track(line: TrackLine) -> Text:
    """How far its counter has moved, and what the space that it points at does."""
    text = Text.assemble((title(line.track), "bold"), f" {line.steps:+}" if line.steps else "" if line.space else " 0")
    if line.queued:
        text.append(f" ({line.queued:+} due)", "yellow")
    if line.space:
        text.append_text(plain(f": {space_text(line.space) or 'no effect'}"))
    return text


class StatusBar(Static):
    def show(self, moment: Moment, width: int) -> None:
        campaign = moment.campaign
        when = Text(f"Day {campaign.day}/{campaign.days}  {_step(campaign)}", "bold")
        first = [when, Text(f"SO {campaign.so}", "bold"), _bands(campaign, moment.overview, roomy=width >= ROOMY)]
        name = plain(f"{campaign.name} (invented)" if campaign.practice else campaign.name, "dim")
        lines = [Text("   ").join([*first, name]), Text()]
        for track in (_track(line) for line in moment.overview.tracks if not line.absent):
            if lines[-1] and len(lines[-1]) + 3 + len(track) > width and not campaign.board:
                lines.append(Text())
            lines[-1].append_text(Text("   " if lines[-1] else "") + track)
        if (drawn := Text("\n").join(lines)) != self.content:
            self.update(drawn, layout=len(lines) != self.size.height)


class TextPanel(RichLog, can_focus=False):
    """Text to scroll through. It is laid out once, so a change to it moves no other panel."""

    def __init__(self) -> None:
        super().__init__(min_width=0, wrap=True, auto_scroll=False)
        self.parts: list[list[Item]] = []

    def fill(self, *parts: list[Item]) -> list[int] | None:
        """The row at which each part ends; None if nothing has changed."""
        if list(parts) == self.parts or not self.size.width:
            return None
        self.parts, ends = [list(part) for part in parts], []
        self.clear()
        for part in parts:
            if part:
                self.write(Group(*part), width=self.scrollable_content_region.width)
            ends.append(len(self.lines))
        return ends

    def on_resize(self, event: events.Resize) -> None:
        self.parts = []
        self.post_message(self.Resized())

    class Resized(Message):
        pass


class Targets(TextPanel):
    def show(self, moment: Moment, forecasts: Mapping[int, str], width: int) -> None:
        self.fill(list(self._items(moment, forecasts, roomy=width >= ROOMY)))

    def _items(self, moment: Moment, forecasts: Mapping[int, str], *, roomy: bool) -> Iterator[Item]:
        campaign, overview, situation = moment.campaign, moment.overview, moment.situation
        brief = campaign.board and not roomy
        for target, figures in overview.targets.items():
            if not roomy and campaign.mission and target != campaign.mission.target:
                continue
            yield Line(campaign.target_name(target) + ("" if brief else f": {figures}"))
            if roomy and target in forecasts:
                yield Line(f"  {forecasts[target]}", "italic", 4)
        yield from (Line(text, "cyan") for text in overview.standing)
        if campaign.board and situation:
            yield from board_view.enemy_lines(campaign, campaign.board, situation)
        yield from (Line(item.text, "yellow") for item in overview.todo if item.kind != "sheet")


class Latest(TextPanel):
    """Where room is short, it shows the start of the player's action, or on the board its end. If he rolled nothing
    there, it shows what followed.
    """

    def show(self, latest: Output, automatic: list[Item], *, on_the_board: bool) -> None:
        if not (ends := self.fill(latest.items, automatic)):
            return
        top = ends[0] - self.size.height
        if latest.failed or not (automatic or on_the_board):
            top = 0
        elif automatic and not latest.rolled:
            top = ends[0]
        self.scroll_to(y=top, animate=False, immediate=True)
