"""The one screen: its panels, and how they are laid out at each size."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical
from textual.widgets import Footer, Static

from fulcrum_cli.model.errors import FulcrumError
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.ui.board_map import Marks, TacticalDisplay
from fulcrum_cli.ui.controller import Controller
from fulcrum_cli.ui.dialogs import plain
from fulcrum_cli.ui.due import Due
from fulcrum_cli.ui.guards import GuardedScreen
from fulcrum_cli.ui.menu import Menu
from fulcrum_cli.ui.menus import common, flight
from fulcrum_cli.ui.menus.table import menu_of
from fulcrum_cli.ui.panels import ROOMY, Latest, Standing, Today
from fulcrum_cli.ui.roster import Roster
from fulcrum_cli.views import board as board_view
from fulcrum_cli.views.page import Line


class MainScreen(GuardedScreen[None]):
    AUTO_FOCUS = "AnswerLine"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (ROOMY, "-roomy")]  # noqa: RUF012
    DEFAULT_CSS = """
    #body { height: 1fr; }
    #upper, #panels { layout: horizontal; height: 1fr; }
    #side { width: 35; }
    #panels, Due { width: 1fr; }
    #keys { height: 1; text-wrap: nowrap; text-overflow: ellipsis; }
    MainScreen TacticalDisplay { display: none; }
    MainScreen.-board TacticalDisplay { display: block; width: 45; }
    MainScreen.-roomy #side { width: 50%; }
    MainScreen.-board #panels { layout: vertical; }
    MainScreen.-board #side { width: 100%; height: 8; }
    MainScreen.-board Roster { max-height: 75%; }
    MainScreen.-board.-narrow Today { border-top: none; }
    MainScreen.-board Latest { height: 18%; min-height: 3; }
    MainScreen.-board.-roomy TacticalDisplay { width: 50%; }
    MainScreen.-board.-roomy #side { height: 62%; }
    MainScreen.-board.-roomy Roster { max-height: 40%; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+z", "app.step('undo')", "Undo", priority=True),
        Binding("ctrl+y", "app.step('redo')", "Redo", priority=True),
        Binding("colon", "app.command", "Command"),
        Binding("question_mark", "app.look_up", "Look up"),
        Binding("f2", "app.advise", "Advice"),
        Binding("f1", "app.keys", "All keys"),
        Binding("ctrl+q", "app.quit", "Quit"),
        Binding("f3", "app.read('log')", "Player Log", show=False),
        Binding("f4", "app.history", "History, and amend", show=False),
        Binding("f5", "app.box", "The box of cards", show=False),
        Binding("f6", "app.read('outlook')", "Outlook", show=False),
        Binding("f7", "app.latest", "The latest result, in full", show=False),
        Binding("f8", "app.start", "Another campaign", show=False),
        Binding("ctrl+n", "app.note", "Write a note", show=False),
        Binding("ctrl+t", "app.undo_turn", "Undo the whole Turn", show=False),
        Binding("ctrl+r", "app.dice", "Roll your own dice, or let the program", show=False),
    ]

    def __init__(self, control: Controller) -> None:
        super().__init__()
        self.control = control
        self.standing, self.today, self.latest, self.map = Standing(), Today(), Latest(), TacticalDisplay()
        self.roster, self.due = Roster(control, self._chosen_on_the_roster), Due(control, self._show_the_choice)
        self.keys = Static(id="keys")

    def compose(self) -> ComposeResult:
        yield self.standing
        with Container(id="body"):
            with Container(id="upper"):
                yield self.map
                with Container(id="panels"):
                    yield Vertical(self.roster, self.today, id="side")
                    yield self.due
            yield self.latest
        yield self.keys
        yield Footer(compact=True)

    def on_resize(self) -> None:
        self.redraw()

    def on_passage_resized(self) -> None:
        self.redraw()

    def on_descendant_focus(self) -> None:
        self._show_keys()

    def redraw(self) -> None:
        control, width = self.control, self.app.size.width
        self.set_class(control.moment.campaign.board is not None, "-board")
        self.standing.show(control.moment, control.latest.command, width)
        self.today.show(control, width)
        self.latest.show(control)
        self.due.show(self._menu())

    def _menu(self) -> Menu:
        """Odds that need an unknown card leave a question that can still be answered in a line."""
        try:
            return menu_of(self.control)
        except FulcrumError as error:
            return common.plain_question(self.control)._replace(notes=[Line(error.message, "yellow")])

    def _show_the_choice(self) -> None:
        moment, choice = self.control.moment, self.due.choice
        pointed = {*moment.draft.pilots, *(choice.pilots if choice else ())}
        if flight.marks(self.control) and (self.due.menu.on_pilot == self.control.point_at or self.roster.has_focus):
            pointed = {self.control.pilot or ""}
        self.roster.show(self.app.size.width, pointed)
        self._show_keys()
        campaign = moment.campaign
        if campaign.mission and campaign.board and moment.situation:
            parts = list(board_view.heading_parts(campaign, campaign.mission, campaign.board, moment.situation))[2:]
            turn = [f"Turn {campaign.board.turn}/{moment.situation.turns}"] if campaign.board.turn else []
            area, enemy = (choice.area, choice.enemy) if choice else (None, None)
            marks = Marks(
                moment.keys, frozenset(pointed), dict(self.due.menu.danger), area, enemy, " · ".join(turn + parts)
            )
            self.map.show(campaign, marks)

    def _show_keys(self) -> None:
        menu = self.due.menu
        keys, hint = (flight.marks(self.control), "↑↓ Pilot") if self.roster.has_focus else (menu.keys, menu.hint)
        parts = [Text.assemble((key, "bold yellow"), f" {each.label}") for key, each in keys.items()]
        if not self.roster.has_focus and len(keys) < 4:
            back = "  Esc back" if self.control.moment.draft.submenu else ""
            hint = f"↑↓ Enter choose  {hint}{back}".rstrip()
        self.keys.update(Text("  ").join([plain(hint), *parts, Text("Tab panels", "dim")]), layout=False)

    def _chosen_on_the_roster(self, who: str) -> None:
        if self.due.menu.on_pilot:
            self.due.line.focus()
            self.due.menu.on_pilot(who)

    def on_tactical_display_clicked(self, event: TacticalDisplay.Clicked) -> None:
        """The first click points at a move, and the second makes it."""
        place = next((at for at, choice in enumerate(self.due.shown) if choice.area == event.area), None)
        if place is not None and place == self.due.list.highlighted:
            self.due.shown[place].does()
        elif place is not None:
            self.due.list.highlighted = place
            self._show_the_choice()

    @property
    def terms(self) -> list[str]:
        """The Traits or Skills under the cursor."""
        moment, choice = self.control.moment, self.due.choice
        about = [self.control.pilot] if self.roster.has_focus else choice.pilots if choice else ()
        skills = [name for crew in moment.overview.pilots if crew.id in about for name in crew.skills]
        traits = [
            title(trait) for target in moment.overview.targets for trait in moment.campaign.target(target).every_trait
        ]
        return list(dict.fromkeys((*skills, *(choice.terms if choice else ()), *traits)))
