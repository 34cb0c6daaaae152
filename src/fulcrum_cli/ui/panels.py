"""What is always in view: the campaign's figures and tracks, today's Targets and effects, and the latest arithmetic."""

from collections.abc import Iterator

from rich.console import Group
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from fulcrum_cli.model.board import STEP_NAMES
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.overview import Overview, TrackLine
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.ui.controller import Controller, Moment
from fulcrum_cli.ui.dialogs import plain
from fulcrum_cli.ui.runner import Outcome
from fulcrum_cli.views import board as board_view
from fulcrum_cli.views.page import Item, Line
from fulcrum_cli.views.sheet import space_text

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


def _track(line: TrackLine, *, roomy: bool) -> Text:
    """A diamond is the space that the counter points at, and a cross is defeat."""
    text = Text(f"{title(line.track)} ", "bold")
    spaces = ("◆" if at == line.at else "x" if space.defeat else "·" for at, space in enumerate(line.spaces))
    text.append("".join(spaces) or str(line.steps), "not bold cyan")
    if line.queued:
        text.append(f"{line.queued:+}", "not bold yellow")
    if roomy and line.space and (says := space_text(line.space)):
        text.append_text(plain(f" {says}", "not bold dim"))
    return text


class Standing(Static):
    DEFAULT_CSS = "Standing { height: 2; background: $panel; text-wrap: nowrap; text-overflow: ellipsis; }"

    def show(self, moment: Moment, command: str, width: int) -> None:
        campaign, roomy = moment.campaign, width >= ROOMY
        when = Text(f"Day {campaign.day}/{campaign.days}  {_step(campaign)}", "bold")
        first = [when, Text(f"SO {campaign.so}", "bold"), _bands(campaign, moment.overview, roomy=roomy)]
        second = [_track(line, roomy=roomy) for line in moment.overview.tracks if not line.absent]
        if command and not roomy:
            second.append(plain(f"> {command}", "dim"))
        name = plain(f"{campaign.name} (invented)" if campaign.practice else campaign.name, "dim")
        self.update(Text("\n").join([Text("   ").join([*first, name]), Text("  ").join(second)]))


class Today(VerticalScroll):
    DEFAULT_CSS = """
    Today { height: 1fr; scrollbar-size-vertical: 1; border-top: solid $border-blurred; }
    Today:focus { border-top: solid $accent; }
    """
    BORDER_TITLE = "Today"

    def __init__(self) -> None:
        self.text = Static()
        super().__init__(self.text)

    def show(self, control: Controller, width: int) -> None:
        self.text.update(Group(*self._items(control, roomy=width >= ROOMY)))

    def _items(self, control: Controller, *, roomy: bool) -> Iterator[Item]:
        campaign, overview, situation = control.moment.campaign, control.moment.overview, control.moment.situation
        brief = not roomy and (campaign.board or len(overview.targets) > 1)
        for target, figures in overview.targets.items():
            name, vp = campaign.target_name(target), campaign.target(target).vp
            yield Line(f"{name}, {'?' if vp is None else vp} VP" if brief else f"{name}: {figures}")
            if roomy and target in control.forecasts:
                yield Line(f"  {control.forecasts[target]}", "italic", 4)
        yield from (Line(text, "cyan") for text in overview.standing)
        if campaign.board and situation:
            yield from board_view.enemy_lines(campaign, campaign.board, situation)
        if brief:
            yield from (Line(f"#{target}: {figures}", "dim") for target, figures in overview.targets.items())
        yield from (Line(item.text, "yellow") for item in overview.todo if item.kind != "sheet")


class Latest(VerticalScroll):
    """Where room is short, it shows the end of the player's own action; or what followed, if he rolled nothing."""

    DEFAULT_CSS = """
    Latest { dock: bottom; height: 26%; scrollbar-size-vertical: 1; background: $surface; }
    Latest:focus { background: $boost; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.own, self.automatic = Static(), Static()
        self.outcome, self.followed = Outcome([]), 0

    def compose(self) -> ComposeResult:
        yield self.own
        yield self.automatic

    def show(self, control: Controller) -> None:
        if self.outcome is not control.latest or self.followed != len(control.automatic):
            self.outcome, self.followed = control.latest, len(control.automatic)
            self.own.update(Group(*control.latest.items))
            self.automatic.update(Group(*control.automatic))
            self.automatic.display = bool(control.automatic)
            self.call_after_refresh(self._scroll)

    def _scroll(self) -> None:
        own = self.own.size.height
        if self.outcome.failed:
            self.scroll_to(y=1, animate=False)
        elif self.followed and not self.outcome.rolled:
            self.scroll_to(y=own + 1, animate=False)
        else:
            self.scroll_to(y=own - self.size.height, animate=False)
