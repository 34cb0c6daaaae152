"""The panels of the main screen, laid out around the prompt."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.widgets import Static

from fulcrum_cli.guide.moment import Moment
from fulcrum_cli.guide.prompt import Choice, Prompt
from fulcrum_cli.session.session import Session
from fulcrum_cli.ui.background import Forecaster
from fulcrum_cli.ui.guards import Guarded
from fulcrum_cli.ui.runner import Output
from fulcrum_cli.ui.text import plain
from fulcrum_cli.ui.widgets.board_map import TacticalDisplay
from fulcrum_cli.ui.widgets.board_scene import scene_of
from fulcrum_cli.ui.widgets.menu import Menu
from fulcrum_cli.ui.widgets.panels import ROOMY, Latest, StatusBar, Targets, TextPanel
from fulcrum_cli.ui.widgets.roster import RosterPanel
from fulcrum_cli.views.page import Item, Line

_USUAL_ROSTER, _WIDEST_ROSTER = 48, 53  # columns, on a narrow screen; the stylesheet adds one to each


class OnShow(NamedTuple):
    moment: Moment
    prompt: Prompt
    is_due: bool  # otherwise Esc goes back from it
    marked: str | None  # the Pilot whom the keys mark
    keys: Sequence[Choice]  # the choices that have no row
    latest: Output
    automatic: list[Item]  # what has followed by itself since


class Dashboard(Guarded, Vertical):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.shown: OnShow | None = None
        self.forecaster = Forecaster(self, session)
        self.reminded: dict[str, int] = {}  # the Day on which each reminder was first shown
        self.status_bar, self.targets, self.latest, self.map = StatusBar(), Targets(), Latest(), TacticalDisplay()
        self.roster, self.menu, self.hints = RosterPanel(), Menu(), Static(id="keys")

    def compose(self) -> ComposeResult:
        yield self.status_bar
        with Container(id="body"):
            with Container(id="upper"):
                yield self.map
                with Container(id="panels"):
                    yield Vertical(self.roster, self.targets, id="side")
                    yield self.menu
            yield self.latest
        yield self.hints

    def on_unmount(self) -> None:
        self.forecaster.follow(None)

    def show(self, shown: OnShow) -> None:
        self.shown, moment = shown, shown.moment
        choosing = moment.campaign.phase == "daily-operations" and moment.overview.targets
        self.forecaster.follow(moment.campaign if choosing else None)
        self._redraw()

    @on(TextPanel.Resized)
    @on(Forecaster.Delivered)
    def _redraw(self) -> None:
        if not (self.is_mounted and self.shown):
            return
        moment, prompt, width = self.shown.moment, self.shown.prompt, self.app.size.width
        campaign, marked = moment.campaign, self.shown.marked
        self.set_class(campaign.board is not None, "-board")
        self.status_bar.show(moment, width)
        self.targets.show(moment, self.forecaster.found, width)
        self.latest.show(self.shown.latest, self.shown.automatic, on_the_board=bool(campaign.board))
        self.menu.forecasts = self.forecaster.found
        is_new = self.reminded.setdefault(prompt.reminder, campaign.day) == campaign.day
        whom = Line(f"The keys mark {campaign.called(marked)}." if marked else "A Pilot's number picks him.")
        self.menu.show(prompt, moment, [whom] if prompt.marking else [], remind=is_new)
        self._show_keys(self.shown)
        self.on_menu_moved()  # at once, so that all is drawn in one frame

    def on_menu_moved(self) -> None:
        """Point out what the choice under the cursor is about."""
        assert self.shown
        moment, prompt, choice = self.shown.moment, self.shown.prompt, self.menu.choice
        pointed = {who for each in prompt.choices if each.ticked or each is choice for who in each.pilots}
        pointed = {self.shown.marked} if self.shown.marked else pointed
        may_widen = self.app.size.width < ROOMY and not moment.campaign.board
        width = self.roster.show(moment, _WIDEST_ROSTER if may_widen else self.targets.outer_size.width - 1, pointed)
        self.set_class(may_widen and width > _USUAL_ROSTER, "-crowded")
        if moment.campaign.board:
            self.map.show(scene_of(moment, prompt, choice, pointed))

    def on_tactical_display_clicked(self, event: TacticalDisplay.Clicked) -> None:
        """The first click points at a move, and the second makes it."""
        place = self.menu.place_of(event.area)
        if place is not None and place == self.menu.list.highlighted:
            self.post_message(Menu.Answered(self.menu.shown[place]))
        elif place is not None:
            self.menu.point_at(place)

    def _show_keys(self, shown: OnShow) -> None:
        prompt, hints = shown.prompt, []
        if len(shown.keys) < 4:
            hints += ["↑↓ Enter choose"]
            hints += ["←→ change"] if any(each.adjust for each in prompt.choices) else []
            hints += ["1-9 Pilot"] if prompt.for_pilot or prompt.marking else []
        hints += [] if shown.is_due else ["Esc back"]
        parts = [Text.assemble((each.key, "bold"), f" {each.label}") for each in shown.keys]
        if (drawn := Text("  ").join([*map(plain, hints), *parts])) != self.hints.content:
            self.hints.update(drawn, layout=False)
