"""Arming the whole flight in one grid, with its weights, its cost and its chance kept up to date."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar, TypeVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.coordinate import Coordinate
from textual.widgets import DataTable, Footer, Static
from textual.worker import get_current_worker

from fulcrum_cli.model.actions.mission import Arm
from fulcrum_cli.model.cards.fields import describe
from fulcrum_cli.model.errors import FulcrumError, Refusal
from fulcrum_cli.session.queries.armoury import Armoury, Draft, arming_actions
from fulcrum_cli.session.session import Session
from fulcrum_cli.ui.screens.dialogs import Ask, Dialog
from fulcrum_cli.ui.text import plain
from fulcrum_cli.views.odds import percent

T = TypeVar("T")

FIXED = 2  # columns before the weapons: the Pilot, and his Weight Points
NAME_WIDTH = 22


class Arming(Dialog[list[Arm]]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "arm", "Arm", priority=True),
        Binding("plus,equals_sign,space", "add(1)", "More", key_display="0-9 +"),
        Binding("minus,backspace", "add(-1)", "Less"),
        Binding("c", "copy", "Copy above"),
        Binding("p", "plan", "Plan"),
        Binding("a", "advise", "Advise"),
        Binding("n", "name_weapon", "New"),
        *(Binding(str(digit), f"count({digit})", show=False) for digit in range(10)),
    ]

    def __init__(self, session: Session) -> None:
        """Raises a refusal if no Mission is launched."""
        super().__init__()
        self.armoury = Armoury(session)
        self.draft: Draft = {who: Counter() for who in self.armoury.pilots}
        self.plans: list[Draft] = []
        self.grid = DataTable[Text](header_height=2, fixed_columns=FIXED, zebra_stripes=True)

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog full") as body:
            body.border_title = plain(f"Arm the flight against {self.armoury.target}")
            yield self.grid
            yield Static(id="weapon")
            with VerticalScroll():
                yield Static(id="totals")
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.grid.add_columns("Pilot", "WP".ljust(len("10+?/10")))
        for pilot in self.armoury.pilots.values():
            name = plain(pilot.name, "bold") + plain(f" {pilot.aircraft}", "not bold dim")
            name.truncate(NAME_WIDTH, overflow="ellipsis")
            self.grid.add_row(name, Text())
        self._redraw()
        self.grid.move_cursor(column=FIXED)

    @property
    def unsaved(self) -> list[str]:
        return [f"The load of {self.armoury.pilots[who].name}" for who, load in self.draft.items() if load]

    # Drawing

    def _redraw(self, notice: str = "") -> None:
        self.trial = self.armoury.trial(self.draft)
        for name in self.armoury.weapons[len(self.grid.columns) - FIXED :]:
            self.grid.add_column(self._heading(name), default=Text())
        for row, who in enumerate(self.draft):
            for column, cell in enumerate(
                (self._weight(who), *(self._cell(who, name) for name in self.armoury.weapons))
            ):
                self.grid.update_cell_at(Coordinate(row, column + 1), cell)
        self._describe()
        self._tell(notice)

    def _heading(self, name: str) -> Text:
        wp, price = self.armoury.card(name).wp, self.armoury.prices.get(name)
        figures = f"{'?' if wp is None else wp}WP"
        if price:
            figures += f" {price}SO"
        return Text("\n").join((plain(name), Text(figures.ljust(len("10 (2)")), "not bold dim")))

    def _weight(self, who: str) -> Text:
        weight, payload = self.trial.weights[who], self.armoury.pilots[who].payload
        unweighed = any(self.armoury.card(name).wp is None for name in self._load(who))
        text = f"{weight}{'+?' if unweighed else ''}/{'?' if payload is None else payload}"
        return Text(f"{text} !", "bold red") if payload is not None and weight > payload else Text(text)

    def _cell(self, who: str, name: str) -> Text:
        aboard, added = self.armoury.aboard[who][name], self.draft[who][name]
        if aboard:
            return Text(f"{aboard + added} ({aboard})", "bold")
        if added:
            return Text(str(added), "bold")
        return Text("\N{MULTIPLICATION SIGN}" if self.armoury.objection(who, name) else "·", "dim")

    def _describe(self) -> None:
        if cell := self._chosen():
            who, name = cell
            text = Text().append(plain(f"{name}: ", "bold"))
            if objection := self.armoury.objection(who, name):
                text += plain(f"{objection} ", "yellow")
            text += plain(", ".join(describe(self.armoury.card(name))) or "its figures are not known")
            load = ", ".join(f"{count}x{each}" for each, count in self._load(who).items())
            text += Text("\n") + plain(f"{self.armoury.pilots[who].name}: ", "bold") + plain(load or "nothing")
        elif self.draft:
            text = plain("No weapon is known yet. Press n to name one.")
        else:
            text = plain("No Aircraft can be armed now.")
        self.query_one("#weapon", Static).update(text)

    def _tell(self, notice: str) -> None:
        self.query_one("#totals", Static).update(Text("\n").join(self._totals(notice)))

    def _totals(self, notice: str) -> Iterator[Text]:
        trial = self.trial
        chances = [f"{goal.title()} {percent(chance)}" for goal, chance in trial.chances.items()] or ["Destroy ?"]
        yield plain("   ".join((*chances, f"Pay {trial.so} of {self.armoury.campaign.so} SO")), "bold")
        if trial.left:
            yield plain("Counters left: " + ", ".join(f"{name} {count}" for name, count in trial.left.items()))
        if notice:
            yield plain(notice, "bold yellow")
        yield from (plain(f"! {refusal}", "bold red") for refusal in trial.refusals)
        yield from (plain(note, "dim") for note in trial.notes if note != notice)
        if trial.chances:
            yield plain("The chance assumes that every weapon is delivered.", "dim")
        if any(self.armoury.aboard.values()):
            yield plain("A count in brackets is loaded already.", "dim")

    # The cursor

    def _load(self, who: str) -> Counter[str]:
        return self.armoury.aboard[who] + self.draft[who]

    def _chosen(self) -> tuple[str, str] | None:
        row, column = self.grid.cursor_coordinate
        return (list(self.draft)[row], self.armoury.weapons[column - FIXED]) if column >= FIXED else None

    def on_data_table_cell_highlighted(self) -> None:
        if self.grid.cursor_column < FIXED:
            self.grid.move_cursor(column=FIXED)
        self._describe()

    def on_data_table_cell_selected(self) -> None:
        self.action_add(1)

    # Changing the draft

    def _change(self, draft: Draft, notice: str = "") -> None:
        """A plan that is still being worked out must not overwrite it."""
        self.workers.cancel_node(self)
        self.draft = draft
        self._redraw(notice)

    def action_count(self, count: int) -> None:
        if not (cell := self._chosen()):
            return
        who, name = cell
        load, aboard = self.draft[who].copy(), self.armoury.aboard[who][name]
        if count > aboard and (objection := self.armoury.objection(who, name)):
            self._tell(objection)
            return
        load[name] = max(0, count - aboard)
        self._change(self.draft | {who: +load}, "What is loaded already stays on." if count < aboard else "")

    def action_add(self, more: int) -> None:
        if cell := self._chosen():
            who, name = cell
            self.action_count(max(0, self._load(who)[name] + more))

    def action_copy(self) -> None:
        """The cursor moves down, so that each press arms one more Aircraft."""
        if not (row := self.grid.cursor_row):
            self._tell("There is no row above this one.")
            return
        above, who = list(self.draft)[row - 1 : row + 1]
        wanted = self._load(above) - self.armoury.aboard[who]
        objections = {name: self.armoury.objection(who, name) for name in wanted}
        load = Counter({name: count for name, count in wanted.items() if not objections[name]})
        self._change(self.draft | {who: load}, " ".join(filter(None, objections.values())))
        self.grid.move_cursor(row=row + 1)

    def action_name_weapon(self) -> None:
        self.app.push_screen(Ask("Name of the weapon, as on its counter"), self._include)

    def _include(self, typed: str | None) -> None:
        if not typed:
            return
        try:
            name = self.armoury.include(typed)
        except FulcrumError as error:
            self._tell(error.message)
            return
        self._redraw()
        self.grid.move_cursor(column=FIXED + self.armoury.weapons.index(name))

    def action_plan(self) -> None:
        """Pressed again, it gives the plan for the next outlay of SO."""
        if self.draft in self.plans:
            self._show_plan(self.plans, (self.plans.index(self.draft) + 1) % len(self.plans))
            return
        self._tell("Planning...")
        self._work_out(lambda: self.armoury.planned(self.draft, _unless_cancelled), self._show_plan)

    def _show_plan(self, plans: list[Draft], at: int = 0) -> None:
        self.plans = plans
        notice = f"Plan {at + 1} of {len(plans)}. Missiles and Pods are kept."
        self._change(plans[at], f"{notice} Press p for another outlay." if plans[1:] else notice)

    def action_advise(self) -> None:
        self._tell("Thinking...")
        self._work_out(self.armoury.advised, self._show_advice)

    def _show_advice(self, draft: Draft) -> None:
        if arming_actions(draft):
            self._change(draft, "The advised load, which also allows for the defenses.")
        else:
            self._tell("The advice adds nothing: no known weapon would help, or all are armed.")

    @work(thread=True, exclusive=True)
    def _work_out(self, question: Callable[[], T], then: Callable[[T], None]) -> None:
        worker = get_current_worker()
        try:
            answer = partial(then, question())
        except FulcrumError as error:
            answer = partial(self._tell, error.message)
        self.call_later(lambda: None if worker.is_cancelled else answer())

    def action_arm(self) -> None:
        if self.trial.refusals:
            self._tell("Not armed: the rules refuse this load.")
        elif not arming_actions(self.draft):
            self._tell("Nothing is chosen. Press a for the advised load; or Esc, then n, for none.")
        else:
            self.dismiss(arming_actions(self.draft))


def _unless_cancelled(_doing: str, _done: int, _steps: int) -> None:
    if get_current_worker().is_cancelled:
        raise Refusal("The plan is no longer wanted.")
