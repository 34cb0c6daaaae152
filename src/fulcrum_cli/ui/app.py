"""The application: it opens a campaign, outlives any error, and has the dialogs that are open at any time."""

import logging
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Thread, Timer
from typing import ClassVar

from msgspec.structs import replace
from rich.console import Group
from rich.terminal_theme import TerminalTheme
from textual import events
from textual.binding import Binding, BindingType
from textual.widgets import Input
from textual.worker import WorkerFailed

from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.guide import beginning, corrections
from fulcrum_cli.guide.prompt import Choice, Prompt
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.day import Note
from fulcrum_cli.model.actions.mission import Arm
from fulcrum_cli.model.actions.tools import Redo, Show, Undo, View
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.errors import FulcrumError
from fulcrum_cli.model.journal import Entry
from fulcrum_cli.ui import keys
from fulcrum_cli.ui.guards import Guarded
from fulcrum_cli.ui.in_order import InOrderApp
from fulcrum_cli.ui.results import error_lines
from fulcrum_cli.ui.runner import Output, Runner
from fulcrum_cli.ui.screens.dialogs import Choosing, Dialog, Leaving, NoteDialog, Pager, ResultPage
from fulcrum_cli.ui.screens.main import MainScreen
from fulcrum_cli.ui.text import plain
from fulcrum_cli.views.page import Columns, Item, Line

_GRACE = 5.0  # seconds for putting the terminal in order, after a signal
_LIGHT, _DARK = "textual-light", "textual-dark"
# Black, red, green, yellow, blue, magenta, cyan and white, each dark enough to read on the light theme's ground.
_INKS = [(0, 0, 0), (160, 30, 30), (30, 100, 20), (125, 75, 0), (30, 70, 170), (115, 45, 150), (0, 95, 130), (0, 0, 0)]
_ON_PAPER = TerminalTheme((247, 247, 247), (0, 0, 0), _INKS)
_TROUBLE = "That could not be done"
_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())


def prepare_for_pools() -> None:
    """Start the helper of a process pool now. It is handed the descriptor of `sys.stderr`, and Textual's is false."""
    if sys.platform != "win32":
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()


class FulcrumApp(Guarded, InOrderApp):
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    TITLE = "fulcrum"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", "Quit", show=False, priority=True)]

    def __init__(
        self, shell: Shell, first: Sequence[Action] = (), *, interceptor: bool = False, own_dice: bool = False
    ) -> None:
        """Unless `first` begins a campaign or one is named, the player picks one."""
        super().__init__()
        prepare_for_pools()
        self.ansi_theme_light = _ON_PAPER
        self.shell, self.session, self.first, self.interceptor = shell, shell.session, first, interceptor
        self.runner = Runner(self, shell, own_dice=own_dice)
        self.main = MainScreen(self.runner)
        self.typed: list[str] = []  # on the command line

    @property
    def is_open(self) -> bool:
        """Whether a campaign is on screen."""
        return self.main in self.screen_stack

    def on_mount(self) -> None:
        if self.session.home and self.session.home.likes_light():
            self.theme = _LIGHT
        if self.first:
            self.runner.run(lambda sitting: sitting.perform(self.first), self._open)
        elif self.session.named_path and self.session.open_path and not self.interceptor:
            self._open(Output([Line("Each choice is saved at once.", "dim")]))
        else:
            self.action_campaigns()

    def on_unmount(self) -> None:
        self.runner.cut_short()

    async def hand_on(self, event: events.Event) -> None:
        """Esc and Ctrl-C cut long work short, wherever the cursor is."""
        if isinstance(event, events.Key):
            if event.key in ("escape", "ctrl+c") and self.runner.cut_short():
                return
            if event.is_printable and isinstance(self.screen, ResultPage) and self.main.prompt.searchable:
                self.screen.dismiss()  # he has read it, and goes on to the next answer
            event = keys.as_a_plain_key(
                event, typing=getattr(self.screen, "is_typing", isinstance(self.focused, Input))
            )
        await super().hand_on(event)

    def may_type_ahead(self, key: events.Key) -> bool:
        if isinstance(self.screen, MainScreen | Choosing):
            return self.screen.menu.may_type_ahead(key)
        return super().may_type_ahead(key)

    def _handle_exception(self, error: Exception) -> None:
        """Show the error on a page. Textual calls this for any that nothing caught, and would end the program."""
        cause = error.error if isinstance(error, WorkerFailed) else error
        if isinstance(cause, FulcrumError):
            items = error_lines(cause)
        else:
            _log.error("A fault in the program", exc_info=cause)
            items = [
                Line(f"A fault in the program: {cause!r}"),
                Line("Go on with the game. The history shows what is recorded."),
            ]
        if len(self.screen_stack) <= 1:  # there is nothing to go back to
            self.exit(return_code=getattr(cause, "status", 1), message=Group(*items))
        elif self.is_running and not any(
            isinstance(each, Pager) and each.heading == _TROUBLE for each in self.screen_stack
        ):
            with self._context():
                self.push_screen(Pager(_TROUBLE, items))

    # Leaving

    def _unsaved(self) -> list[str]:
        entered = [text for each in self.screen_stack if isinstance(each, Dialog) for text in each.unsaved]
        return [text for text in (*entered, self.main.menu.unsaved) if text.strip()]

    async def action_quit(self) -> None:
        if (unsaved := self._unsaved()) and not isinstance(self.screen, Leaving):
            self.push_screen(Leaving(unsaved))
        else:
            self.exit()

    def terminate(self, status: int) -> None:
        """Leave at a signal, when nobody can be asked. A note is recorded as it stands, and the rest is printed."""
        Thread(target=self._terminate, args=(status,), daemon=True).start()
        last_resort = Timer(_GRACE, os._exit, (status,))
        last_resort.daemon = True
        last_resort.start()

    def _terminate(self, status: int) -> None:
        """It has a thread of its own, since Textual may wait for ever to write to a terminal that has been closed."""
        unsaved = self._unsaved()
        for each in self.screen_stack:
            if isinstance(each, NoteDialog) and (text := each.line.value) in unsaved:
                with suppress(FulcrumError):
                    replace(self.shell, silent=True).execute(Note(formats.TEXT.read(text)))
                    unsaved.remove(text)
        message = plain(f"Not recorded: {'; '.join(unsaved)}") if unsaved else None
        self.call_later(self.exit, return_code=status, message=message)

    # Opening a campaign

    def action_campaigns(self) -> None:
        prompt = beginning.campaigns(self.session, interceptor=self.interceptor)
        self.push_screen(Choosing(prompt), partial(self._begin, prompt))

    def _begin(self, prompt: Prompt, reply: Choice | str | None) -> None:
        if reply:
            self.session.file = None
            opened = partial(self._open, before=self.session.pinned)
            self.runner.run(lambda sitting: sitting.answer(prompt, reply, commands=False), opened)
        elif not self.is_open:
            self.exit()

    def _open(self, output: Output, before: Path | None = None) -> None:
        items = output.items
        try:
            if not (output.failed or output.dropped):
                campaign = self.session.campaign()
                # From here on the screen says which campaign is meant, however the first one was named.
                self.session.pinned, self.session.file = self.session.path, None
                self.main.output, self.main.automatic = output, []
                if not self.is_open:
                    self.push_screen(self.main)
                self.main.take_up(campaign)
                return
        except FulcrumError as error:
            items = [*error_lines(error)]
        if self.is_open:
            self.session.pinned = before
            items.append(Line(f"You are still in {self.main.moment.campaign.name}.", "bold"))
        self.push_screen(Pager("No campaign was opened", items), lambda _: self.action_campaigns())

    # At any time

    def action_undo(self, turn: bool = False) -> None:
        self.main.perform([Undo(turn)])

    def action_redo(self) -> None:
        self.main.perform([Redo()])

    def action_read(self, view: View) -> None:
        self.main.run_aside(lambda sitting: sitting.perform([Show(view)]))

    def action_command(self) -> None:
        from fulcrum_cli.ui.screens.command_line import CommandLine

        def entered(line: str | None) -> None:
            if line:
                self.main.run_aside(lambda sitting: sitting.command(self.main.due, line))

        self.push_screen(CommandLine(self.shell, self.typed), entered)

    def action_help(self) -> None:
        from fulcrum_cli.ui.screens.look_up import LookUp

        self.push_screen(LookUp(self.session, offered=self.main.terms, first=self._help()))

    def _help(self) -> list[Item]:
        """Return what bears on the screen in hand, and then every key."""
        own = self.screen.help if isinstance(self.screen, Dialog) else self.main.help
        rows = [(self._key_of(each), each.label) for each in keys.SHORTCUTS if each.keys]
        return [*own, Line(), Columns([*rows, ("esc", "Back")], "<~")]

    def _key_of(self, shortcut: keys.Shortcut) -> str:
        return self.get_key_display(Binding(shortcut.keys.split(",")[0], shortcut.action))

    def action_palette(self) -> None:
        shortcuts = {
            Choice(each.label, details=(f"({self._key_of(each)})",) if each.keys else ()): each.action
            for each in keys.SHORTCUTS[1:]
        }
        choices = [*corrections.at_any_time(self.main.moment), *shortcuts]

        async def chosen(reply: Choice | str | None) -> None:
            if isinstance(reply, str):
                self.main.run_aside(lambda sitting: sitting.command(self.main.due, f"?{reply}"))
            elif reply and reply.answer:
                self.main.answer(reply)
            elif reply:
                await self.run_action(shortcuts[reply].replace("screen.", ""), self.main)

        self.push_screen(
            Choosing(Prompt("Menu", choices, choices[0], hint="a word", searchable=True, as_typed="Look up")), chosen
        )

    def action_light_or_dark(self) -> None:
        self.theme = _DARK if self.theme == _LIGHT else _LIGHT
        if self.session.home:
            self.session.home.choose_theme(light=self.theme == _LIGHT)

    def action_history(self) -> None:
        from fulcrum_cli.ui.screens.history import History

        def chosen(entry: Entry | None) -> None:
            if entry:
                self.main.ask(corrections.of_entry(self.main.moment, entry))

        self.push_screen(History(self.session.read().entries()), chosen)

    def action_box(self) -> None:
        from fulcrum_cli.ui.screens.box_grid import BoxGrid

        self.push_screen(BoxGrid(self.runner), lambda _: self.main.conclude(Output([])))

    def action_arming(self) -> None:
        from fulcrum_cli.ui.screens.arming import Arming

        chosen_in = self.main.moment.campaign

        def armed(loads: list[Arm] | None) -> None:
            if loads:
                self.main.perform(loads, chosen_in)

        self.push_screen(Arming(self.session), armed)

    def action_note(self, typed: str = "", above: Sequence[Item] = ()) -> None:
        if not self.runner.refuses():
            self.push_screen(NoteDialog("Note", above=above, typed=typed), self._write_note)

    def _write_note(self, text: str | None) -> None:
        """A note that cannot be recorded comes back as it was typed, under the reason."""

        def then(output: Output) -> None:
            if output.failed:
                self.action_note(text or "", output.items)
            else:
                self.main.conclude(output)

        if text:
            self.runner.run(lambda sitting: sitting.perform([Note(formats.TEXT.read(text))]), then, width=72)
