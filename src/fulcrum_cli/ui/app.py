"""The application: it opens a campaign, watches its files, and has the actions that are open at any time."""

import logging
import os
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Thread

from rich.console import Group
from textual import events
from textual.binding import Binding
from textual.worker import WorkerFailed

from fulcrum_cli.commands import spelling
from fulcrum_cli.commands.speller import CommandLine as Speller
from fulcrum_cli.model.actions.day import Note
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.errors import FulcrumError
from fulcrum_cli.session.session import Session
from fulcrum_cli.ui.background import Forecaster
from fulcrum_cli.ui.controller import Controller
from fulcrum_cli.ui.dialogs import Dialog, Leaving, NoteDialog, Pager, plain
from fulcrum_cli.ui.guards import Guarded
from fulcrum_cli.ui.in_order import InOrderApp
from fulcrum_cli.ui.main_screen import MainScreen
from fulcrum_cli.ui.menu import Choice, Menu
from fulcrum_cli.ui.runner import Command, Outcome, ScreenShell
from fulcrum_cli.views.errors import error_page
from fulcrum_cli.views.page import Columns, Item, Line

WATCH = 1.0  # seconds between looks at the files
_SHORT_ANSWER = 3  # lines or tables
_GRACE = 5.0  # seconds for putting the terminal in order, after a signal
_TROUBLE = "That could not be done"
_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())


class FulcrumApp(Guarded, InOrderApp):
    ENABLE_COMMAND_PALETTE = False
    TITLE = "fulcrum"

    def __init__(
        self, session: Session, first: Sequence[Command] = (), *, interceptor: bool = False, own_dice: bool = False
    ) -> None:
        """Unless `first` begins a campaign or one is named, the player picks one."""
        super().__init__()
        self.session, self.first, self.interceptor = session, first, interceptor
        self.control = Controller(self, session, self._redraw)
        self.control.own_dice = own_dice or None
        self.forecaster = Forecaster(self, session, self._deliver)
        self.main: MainScreen | None = None
        self.typed: list[str] = []  # on the command line

    def on_mount(self) -> None:
        self.set_interval(WATCH, self._look_at_the_files)
        if self.first:
            self._begin(self.first)
        elif self.session.named_path and self.session.open_path and not self.interceptor:
            self._open(Outcome([Line("Each choice is saved at once. F1 lists every key.", "dim")]))
        else:
            self.action_start()

    def on_unmount(self) -> None:
        self.forecaster.follow(None)
        self.control.runner.stop.set()

    async def hand_on(self, event: events.Event) -> None:
        """Esc and Ctrl-C cut long work short, wherever the cursor is."""
        runner = self.control.runner
        if isinstance(event, events.Key) and event.key in ("escape", "ctrl+c") and not runner.asking:
            runner.stop.set()
        await super().hand_on(event)

    def may_type_ahead(self, key: events.Key) -> bool:
        if self.main and self.screen is self.main:
            return self.main.due.may_type_ahead(key)
        return super().may_type_ahead(key)

    def _handle_exception(self, error: Exception) -> None:
        """Show the error on a page. Textual calls this for any that nothing caught, and would end the program."""
        cause = error.error if isinstance(error, WorkerFailed) else error
        if isinstance(cause, FulcrumError):
            items = list(error_page(cause, Speller()).lines(74))
        else:
            _log.error("A fault in the program", exc_info=cause)
            items = [
                Line(f"A fault in the program: {cause!r}"),
                Line("Go on with the game. F4 shows what is recorded."),
            ]
        if not self.main and len(self.screen_stack) <= 1:  # there is nothing to go back to
            self.exit(return_code=getattr(cause, "status", 1), message=Group(*items))
        elif self.is_running and not any(
            isinstance(each, Pager) and each.heading == _TROUBLE for each in self.screen_stack
        ):
            with self._context():
                self.push_screen(Pager(_TROUBLE, items))

    # Leaving

    def _unsaved(self) -> list[str]:
        entered = [text for each in self.screen_stack if isinstance(each, Dialog) for text in each.unsaved]
        return [text for text in (*entered, self.main.due.unsaved if self.main else "") if text.strip()]

    async def action_quit(self) -> None:
        if (unsaved := self._unsaved()) and not isinstance(self.screen, Leaving):
            self.push_screen(Leaving(unsaved))
        else:
            self.exit()

    def terminate(self, status: int) -> None:
        """Leave at a signal, when nobody can be asked. A note is recorded as it stands, and the rest is printed."""
        Thread(target=self._terminate, args=(status,), daemon=True).start()

    def _terminate(self, status: int) -> None:
        """It has a thread of its own, since Textual may wait for ever to write to a terminal that has been closed."""
        unsaved = self._unsaved()
        for each in self.screen_stack:
            if isinstance(each, NoteDialog) and (text := each.line.value) in unsaved:
                with suppress(FulcrumError):
                    ScreenShell(self.session, silent=True).execute(Note(formats.TEXT.read(text)))
                    unsaved.remove(text)
        message = plain(f"Not recorded: {'; '.join(unsaved)}") if unsaved else None
        self.call_later(self.exit, return_code=status, message=message)
        time.sleep(_GRACE)
        os._exit(status)

    # Opening a campaign

    def action_start(self) -> None:
        from fulcrum_cli.ui.start import Start

        self.push_screen(Start(self.session, interceptor=self.interceptor), self._begin)

    def _begin(self, commands: Sequence[Command] | None) -> None:
        if commands:
            if commands is not self.first:
                self.session.file = None
            self.control.runner.run(commands, partial(self._open, before=self.session.pinned))
        elif not self.main:
            self.exit()

    def _open(self, outcome: Outcome, before: Path | None = None) -> None:
        items = outcome.items
        try:
            if not (outcome.failed or outcome.dropped):
                self.control.passed.clear()
                self.control.reload()
                self._show_the_campaign(outcome)
                return
        except FulcrumError as error:
            items = list(error_page(error, Speller()).lines(76))
        if self.main:
            self.session.pinned = before
            items.append(Line(f"You are still in {self.control.moment.campaign.name}.", "bold"))
        self.push_screen(Pager("No campaign was opened", items), lambda _: self.action_start())

    def _show_the_campaign(self, outcome: Outcome) -> None:
        """From here on the screen says which campaign is meant, however the first one was named."""
        self.session.pinned, self.session.file = self.session.path, None
        self.control.latest, self.control.automatic = outcome, []
        if not self.main:
            self.main = MainScreen(self.control)
            self.push_screen(self.main)
        self._redraw()

    # Keeping it up to date

    def _redraw(self) -> None:
        moment = self.control.moment
        choosing = moment.asked.topic in ("draw", "select") and moment.overview.targets
        if self.forecaster.follow(moment.campaign if choosing else None):
            self.control.forecasts = {}
        if self.main and self.main.is_mounted:
            self.main.redraw()

    def _deliver(self, forecasts: dict[int, str]) -> None:
        self.control.forecasts = forecasts
        self._redraw()

    def _look_at_the_files(self) -> None:
        """Behind a dialog nothing is said, since the change may be the dialog's own."""
        runner = self.control.runner
        if not self.main or (runner.worker and not runner.asking):
            return
        try:
            if self.control.refresh() and self.screen is self.main:
                self.control.say(Line("The campaign was changed from elsewhere.", "yellow"))
        except FulcrumError as error:  # a page about it would come back every second
            self.control.say(*error_page(error, Speller()).lines(76))

    # At any time

    def action_step(self, *words: str) -> None:
        self.control.run([list(words)])

    def action_undo_turn(self) -> None:
        self.action_step("undo", spelling.flag("turn"))

    def action_read(self, *words: str) -> None:
        self._run_aside(list(words), always_paged=True)

    def _run_aside(self, words: list[str] | None, *, always_paged: bool = False) -> None:
        """What changes nothing, and is long, is shown on a page of its own."""
        before = self.control.moment.campaign

        def show(outcome: Outcome) -> None:
            self.control.refresh()
            if self.control.moment.campaign == before and (always_paged or len(outcome.items) > _SHORT_ANSWER):
                self.push_screen(Pager(" ".join(words or ()), outcome.items[1:]))
            else:
                self.control.conclude(outcome)

        if words:
            self.control.runner.run(self.control.watched([words]), show, width=min(self.size.width, 130) - 5)

    def action_command(self) -> None:
        from fulcrum_cli.ui.command_line import CommandLine

        self.push_screen(CommandLine(self.session, self.typed), self._run_aside)

    def action_look_up(self) -> None:
        from fulcrum_cli.ui.look_up import LookUp

        self.push_screen(LookUp(self.session, offered=self.main.terms if self.main else ()))

    def action_history(self) -> None:
        from fulcrum_cli.ui.history import History

        self.push_screen(History(self.control.runner), self._take_up_again)

    def action_box(self) -> None:
        from fulcrum_cli.ui.box_grid import BoxGrid

        self.push_screen(BoxGrid(self.control.runner), self._take_up_again)

    def _take_up_again(self, _: None) -> None:
        self.control.conclude(Outcome([]))

    def action_arm(self) -> None:
        from fulcrum_cli.ui.arming import Arming

        self.push_screen(Arming(self.session), partial(self._carry_out, self.control.moment.campaign))

    def _carry_out(self, prepared_on: Campaign, commands: Sequence[Command] | None) -> None:
        if commands:
            self.control.run(commands, prepared_on)

    def action_note(self, typed: str = "", above: Sequence[Item] = ()) -> None:
        if not self.control.runner.refuses():
            self.push_screen(NoteDialog("Note", above=above, typed=typed), self._write_note)

    def _write_note(self, text: str | None) -> None:
        """A note that cannot be recorded comes back as it was typed, under the reason."""

        def then(outcome: Outcome) -> None:
            if outcome.failed:
                self.action_note(text or "", outcome.items[bool(outcome.command) :])
            else:
                self.control.conclude(outcome)

        if text:
            self.control.runner.run((Note(formats.TEXT.read(each)) for each in [text]), then, width=72)

    def action_advise(self) -> None:
        control, advice = self.control, self.session.advice()
        choices = [Choice("Go back", partial(control.open, None))]
        if advice.actions:
            label = "\n".join(("Do it", *map(Speller().command, advice.actions)))
            choices.insert(0, Choice(label, control.doing(*advice.actions)))
        control.open(partial(Menu, "Advice", choices, [Line(advice.why, hang=0)]))

    def action_latest(self) -> None:
        self.push_screen(Pager("The latest result", [*self.control.latest.items, *self.control.automatic]))

    def action_dice(self) -> None:
        runner = self.control.runner
        runner.own_dice = self.control.own_dice = not runner.own_dice
        self.control.say(Line("You are asked for each die." if runner.own_dice else "The program rolls the dice."))

    def action_keys(self) -> None:
        bindings = [each for each in MainScreen.BINDINGS if isinstance(each, Binding)]
        rows = [(self.get_key_display(each), each.description) for each in bindings]
        rows += [("Tab", "Go to the roster, and the other panels"), ("Esc", "Back, or clear what is chosen")]
        marks = "On the roster, during a Mission: + and - Stress, v Evade, d Damaged, x shot down, k kill, a Abort."
        bars = "A bar's stroke is where Shaken begins. On a track, ◆ is the space that counts, and x is defeat."
        self.push_screen(Pager("Keys", [Columns(rows, "<~"), Line(), Line(marks, hang=0), Line(bars, hang=0)]))
