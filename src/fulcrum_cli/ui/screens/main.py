"""The one screen. It holds the prompt that is due, and carries out the answer."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Footer

from fulcrum_cli.guide import corrections, guide, mission
from fulcrum_cli.guide.moment import Moment
from fulcrum_cli.guide.prompt import Caution, Choice, Prompt
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.errors import FulcrumError
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.ui import keys
from fulcrum_cli.ui.guards import GuardedScreen
from fulcrum_cli.ui.results import OVERRIDE, error_lines
from fulcrum_cli.ui.runner import Job, Output, Runner
from fulcrum_cli.ui.screens.dialogs import Pager, ResultPage
from fulcrum_cli.ui.widgets.dashboard import Dashboard, OnShow
from fulcrum_cli.ui.widgets.menu import Menu
from fulcrum_cli.ui.widgets.panels import ROOMY
from fulcrum_cli.ui.widgets.roster import RosterPanel
from fulcrum_cli.views.page import Columns, Item, Line

WATCH = 1.0  # seconds between looks at the files
_SHORT_ANSWER = 3  # lines or tables
_CHANGED = "The campaign was changed from elsewhere"


class MainScreen(GuardedScreen[None]):
    AUTO_FOCUS = "SharedLine"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (ROOMY, "-roomy")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = keys.bindings()

    def __init__(self, runner: Runner) -> None:
        super().__init__()
        self.runner, self.sitting = runner, runner.sitting
        self.prompt, self.due = Prompt(""), Prompt("")  # the one on show, and the one that Esc goes back to
        self.pilot: str | None = None  # whom the keys mark
        self.output = Output([])
        self.automatic: list[Item] = []  # what has followed by itself since
        self.page: list[Item] = []  # what of that is yet to be shown on a page
        self.trouble = ""  # with the files
        self.dashboard = Dashboard(runner.session)
        self.menu = self.dashboard.menu

    @property
    def moment(self) -> Moment:
        return self.sitting.moment

    @property
    def is_typing(self) -> bool:
        return self.prompt.searchable

    def compose(self) -> ComposeResult:
        yield self.dashboard
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.set_interval(WATCH, self._watch_the_files)

    # Keeping up with the campaign

    def take_up(self, campaign: Campaign) -> None:
        """Show a state of the campaign, and what is due in it."""
        self.sitting.look(campaign)
        self.ask(None)

    def ask(self, prompt: Prompt | None) -> None:
        """Show a prompt. None is the one that is due."""
        if prompt and prompt.fields:
            self.run(lambda sitting: sitting.fill_in(prompt), self.moment.campaign)
            return
        try:
            self.prompt = prompt or _listed(guide.due(self.moment))
        except FulcrumError as error:
            self.prompt = Prompt("Nothing can be asked")
            self._complain(error)
        if not prompt:
            self.due = self.prompt
        self.redraw()

    def _read(self) -> Campaign:
        """Read the campaign. While that fails, the last state stays in view."""
        try:
            return self.runner.session.campaign()
        except FulcrumError as error:
            self._complain(error)
            return self.moment.campaign

    def _complain(self, error: FulcrumError) -> None:
        """Say what is wrong with the files, once."""
        if error.message != self.trouble:
            self.trouble = error.message
            self.say(*error_lines(error))

    def catch_up(self) -> bool:
        """Take up any change from elsewhere. Return whether there was one."""
        campaign = self._read()
        changed = campaign != self.moment.campaign
        if changed or not (self.due.choices or self.due.line):  # or the files stood in the way of the last prompt
            self.take_up(campaign)
        return changed

    def _watch_the_files(self) -> None:
        """Behind a dialog nothing is said, since the change may be the dialog's own."""
        if self.runner.worker and not self.runner.asking:
            return
        trouble = self.trouble
        if self.catch_up() and self.is_active and self.trouble == trouble:
            self.say(Line(f"{_CHANGED}.", "yellow"))

    def say(self, *items: Item) -> None:
        self.output, self.automatic = Output(list(items)), []
        self.redraw()

    # Answering

    def on_menu_answered(self, event: Menu.Answered) -> None:
        self.answer(event.reply)

    def answer(self, reply: Choice | str) -> None:
        if isinstance(reply, Choice) and callable(reply.answer) and not reply.confirm:
            if (following := reply.answer()) or not guide.follows(self.moment):
                self.ask(following)
            else:  # a question was passed over, and the step had nothing else
                self._go_on(self.moment.campaign, Output([]))
        else:
            prompt = self.prompt
            self.run(lambda sitting: sitting.answer(prompt, reply), self.moment.campaign)

    def perform(self, actions: Iterable[Action], chosen_in: Campaign | None = None) -> None:
        self.run(lambda sitting: sitting.perform(actions), chosen_in or self.moment.campaign)

    def run(self, job: Job, chosen_in: Campaign) -> None:
        """Run a job, unless the campaign is no longer the one that it was chosen in."""
        self.catch_up()
        if self.moment.campaign != chosen_in:
            self.say(Line(f"{_CHANGED}, so that was not done. Look again.", "yellow"))
        else:
            self.runner.run(job, self.conclude)

    def run_aside(self, job: Job) -> None:
        """Run a job that was not chosen from the prompt, at the width of a page."""
        self.runner.run(job, self.conclude, width=min(self.size.width, 130) - 6)

    def conclude(self, output: Output) -> None:
        """Show what a job has done. What changes nothing, and is long, is shown on a page of its own."""
        campaign, self.trouble = self._read(), ""
        changed, went_through = campaign != self.moment.campaign, not (output.failed or output.dropped)
        if went_through and not (changed or output.recorded) and len(output.items) > _SHORT_ANSWER:
            self.app.push_screen(Pager(output.command.partition(" -")[0].capitalize(), output.items))
        elif output.items:
            self.output, self.automatic = output, []
        if isinstance(output.following, str):
            self.app.call_later(self.app.run_action, output.following)
        elif output.following:
            self.ask(output.following)
        elif changed or went_through:
            self._go_on(campaign, output)
        else:
            self.redraw()

    def _go_on(self, campaign: Campaign, output: Output) -> None:
        """Record what follows by itself. A debrief or a Daily Summary then has a page."""
        self.page += output.items if output.paged else []
        if action := guide.follows(self.sitting.look(campaign)):
            self.runner.run(lambda sitting: sitting.follow(action), self._followed, unseen=self.output.items)
            return
        self.ask(None)
        if self.page:
            self.app.push_screen(ResultPage(campaign.name, self.page))
            self.page = []

    def _followed(self, output: Output) -> None:
        self.automatic += output.items
        self._go_on(self._read(), output)

    def on_menu_left(self) -> None:
        self.ask(self.prompt.back() if self.prompt.back else None)

    async def on_menu_pressed(self, event: Menu.Pressed) -> None:
        who = next((who for who, key in self.moment.keys.items() if key == event.key), None)
        mark = next((each for each in self._marks() if each.key == event.key.replace("=", "+")), None)
        if event.key in keys.SIGNS:
            await self.run_action(keys.SIGNS[event.key])
        elif event.key == OVERRIDE and self.output.may_be_overridden:
            self.run(lambda sitting: sitting.override(), self.moment.campaign)
        elif who:
            self._choose(who)
        elif mark:
            self.answer(mark)
        else:
            self.notify(f"The key {event.key} does nothing here.", markup=False)

    def _marks(self) -> list[Choice]:
        if not self.prompt.marking:
            return []
        correct = Choice("correct", partial(corrections.entries, self.moment), "c")
        return [*mission.marks(self.moment, self.pilot), correct]

    def _choose(self, who: str) -> None:
        if self.prompt.for_pilot:
            self.ask(self.prompt.for_pilot(who))
        elif self.prompt.marking and mission.marks(self.moment, who):
            self.pilot = who
            self.redraw()
        elif self.prompt.title == self.due.title:
            self.ask(corrections.pilot(self.moment, who))
        else:
            self.notify("Answer this first, or go back with Esc.")

    def on_roster_panel_clicked(self, event: RosterPanel.Clicked) -> None:
        self._choose(event.pilot)

    def action_roster(self) -> None:
        self.ask(corrections.roster(self.moment))

    def action_advise(self) -> None:
        self.ask(guide.advice(self.moment))

    def action_latest(self) -> None:
        self.app.push_screen(Pager("The latest result", [*self.output.items, *self.automatic]))

    def action_dice(self) -> None:
        self.sitting.own_dice = not self.sitting.shell.own_dice
        self.say(Line("You are asked for each die." if self.sitting.own_dice else "The program rolls the dice."))

    # What is shown

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        prompt, marks = self.prompt, self._marks()
        is_due = (prompt.title, prompt.searchable) == (self.due.title, self.due.searchable)
        marked = self.pilot if marks[1:] else None
        self.dashboard.show(
            OnShow(self.moment, prompt, is_due, marked, marks or prompt.keys, self.output, self.automatic)
        )

    @property
    def help(self) -> list[Item]:
        """What the prompt on show is about."""
        rows = [(each.key, each.label) for each in (*self._marks(), *self.prompt.keys)]
        return [Line(self.prompt.title, "bold"), Line(self.prompt.reminder), *([Columns(rows, "<~")] if rows else [])]

    @property
    def terms(self) -> list[str]:
        """The Traits or Skills under the cursor."""
        moment, choice = self.moment, self.menu.choice
        about = [self.pilot] if self.prompt.marking else choice.pilots if choice else ()
        skills = [name for crew in moment.overview.pilots if crew.id in about for name in crew.skills]
        cards = map(moment.campaign.target, moment.overview.targets)
        traits = [title(trait) for card in cards for trait in card.every_trait]
        return list(dict.fromkeys((*skills, *(choice.terms if choice else ()), *traits)))


def _listed(prompt: Prompt) -> Prompt:
    """Return a prompt with its choices weighed. Odds that need an unknown card leave it to be answered in a line."""
    try:
        return prompt.listed() if prompt.listed else prompt
    except FulcrumError as error:
        return replace(prompt.as_line(), notes=[Caution(error.message)])
