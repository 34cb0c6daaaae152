"""Running commands from the screen, through the same shell as a terminal, so that the journal cannot tell."""

import io
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field, replace
from functools import partial
from threading import Event
from typing import Any, NamedTuple

from textual.app import App

from fulcrum_cli.commands import options, spelling
from fulcrum_cli.commands import words as wording
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.cards.missing import MissingValue
from fulcrum_cli.model.errors import BadValue, FulcrumError, Usage
from fulcrum_cli.model.facts import Fact
from fulcrum_cli.session.result import Result
from fulcrum_cli.session.session import Session
from fulcrum_cli.ui import dialogs
from fulcrum_cli.ui.worker import Ask, CommandWorker, Done, Dropped
from fulcrum_cli.views.errors import error_page
from fulcrum_cli.views.page import Item, Line, Page
from fulcrum_cli.views.result import result_page

Command = Action | list[str]
PATIENCE = 1.0  # seconds for which keys wait for a command, so that each meets the state that the last one left
MOST_PRINTED = 3000  # lines, which the screen can still lay out at once
_OTHER_FRONT_ENDS = ("play", "ui")


class Outcome(NamedTuple):
    items: list[Item]  # each command as it could have been typed, and its answer
    failed: bool = False
    dropped: bool = False
    command: str = ""  # the last one
    rolled: bool = False


class Printed(io.StringIO):
    """What a command writes on a standard stream joins the rest of its answer, in order, at each flush.

    Once it holds all that the screen can show, it is `unheard`, as a closed pipe is. That ends a long run of rolls.
    """

    def __init__(self, items: list[Item]) -> None:
        super().__init__()
        self.items, self.lines, self.unheard = items, 0, False

    def write(self, text: str) -> int:
        self.lines += text.count("\n")
        self.unheard = self.lines > MOST_PRINTED
        return super().write(text)

    def flush(self) -> None:
        lines = self.getvalue().splitlines()
        self.seek(0)
        self.truncate()
        self.items.extend(Line(line, hang=None) for line in lines[:MOST_PRINTED])
        if lines[MOST_PRINTED:]:
            self.items.append(
                Line(f"! Cut short at {MOST_PRINTED} lines. For all, run it outside this screen.", "yellow")
            )


def _folded(item: Item, width: int) -> Item:
    """A terminal folds a line that is too wide, where a widget would cut it off."""
    if isinstance(item, Line) and item.hang is None and len(item.text) > width:
        return dialogs.plain(item.text, item.style)
    return item


def _prepare_for_pools() -> None:
    """The first pool hands the descriptor of `sys.stderr` to a new process, and Textual's gives a false one."""
    if sys.platform != "win32":
        from multiprocessing import resource_tracker

        with redirect_stderr(io.StringIO()):
            resource_tracker.ensure_running()


@dataclass(frozen=True)
class ScreenShell(Shell):
    """It keeps what a terminal would have printed, and asks in dialogs."""

    ask: Ask | None = None
    width: int = 76
    items: list[Item] = field(default_factory=list)
    commands: list[str] = field(default_factory=list)
    answered: list[MissingValue] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    stop: Event = field(default_factory=Event)

    def stop_key(self) -> AbstractContextManager[Event]:
        return nullcontext(self.stop)

    def page(self, result: Result, *, rolled: bool = False) -> Page:
        """Without the answers to an attack, which are in the menu. The board shows its end, so a roll comes last."""
        self.facts.extend(result.facts)
        if self.options.json:
            return super().page(result, rolled=rolled)
        if result.after and result.after.board and any(fact.kind == "roll" for fact in result.facts):
            result = result._replace(facts=tuple(sorted(result.facts, key=lambda fact: fact.kind != "warning")))
        return result_page(result._replace(next=None), None, self.speller, dry_run=self.options.dry_run, rolled=rolled)

    def show(self, answer: Page | None) -> None:
        if self.options.json:
            super().show(answer)
        elif answer and not self.silent:
            self.items.extend(answer.lines(self.width))

    def tell(self, *lines: Line) -> None:
        self.items.extend(lines)

    def run(self, command: options.Command, words: Sequence[str]) -> None:
        """The keyboard is the screen's."""
        if command.name in _OTHER_FRONT_ENDS:
            raise Usage(f"Leave this screen before you run {command.name}.")
        if command.name == "run" and "-" in words:
            raise Usage("This screen has no standard input for a script.", "Name the script's file.")
        super().run(command, words)

    def interview(self, wants: Sequence[MissingValue], typed: str = "") -> list[tuple[MissingValue, Any]]:
        from fulcrum_cli.ui.need_form import NeedForm

        assert self.ask
        answers = list(self.ask(partial(NeedForm, wants, self.cards_for(wants), self.items, typed)))
        self.answered.extend(want for want, value in answers if value is not None)
        if self.items and isinstance(why := self.items[-1], Line) and why.style == "bold":
            self.items.pop()  # it says what was lacking, which no longer holds
        return answers

    def carry_out(self, command: Command, *, automatic: bool = False) -> None:
        words = spelling.words_of(command) if isinstance(command, Action) else command
        self.commands.append(wording.join(words))
        self.items.append(Line(f"> {self.commands[-1]}" + ("  (by itself)" if automatic else ""), "dim"))
        if automatic:
            shell = replace(self, words=tuple(words))
            shell.show(shell.page(shell.asking(command, partial(self.session.perform, automatic=True))))
        else:
            self.execute(command)


class Runner:
    def __init__(self, app: App[Any], session: Session) -> None:
        self.app, self.session = app, session
        self.own_dice = False
        self.worker: CommandWorker | None = None
        self.asking = False  # the errand waits for a dialog
        self.stop = Event()  # set by the player, to cut a forecast or a script short
        _prepare_for_pools()

    def refuses(self) -> bool:
        """Whether a command is still at work, so that no other can begin. If so, the player is told."""
        if self.worker:
            self.app.notify("The last command is still at work.")
        return self.worker is not None

    def run(
        self,
        commands: Iterable[Command],
        then: Callable[[Outcome], object],
        *,
        width: int = 76,
        automatic: bool = False,
    ) -> None:
        """An error, or a question that is closed, drops the rest."""
        if self.refuses():
            return
        self.stop.clear()
        self.worker = CommandWorker(partial(self._job, commands, width, automatic))
        self._await(then, PATIENCE)

    def _job(self, commands: Iterable[Command], width: int, automatic: bool, ask: Ask) -> Outcome:
        items: list[Item] = []

        def prompt(question: str, choices: Sequence[str]) -> str:
            return str(ask(partial(dialogs.Ask, question, choices, items[-12:])))

        shell = ScreenShell(
            self.session, prompt, guided=True, own_dice=self.own_dice, ask=ask, width=width, items=items, stop=self.stop
        )
        failed = dropped = False
        try:
            for command in commands:
                with redirect_stdout(Printed(items)) as printed, redirect_stderr(printed):
                    try:
                        shell.carry_out(command, automatic=automatic)
                    finally:
                        printed.flush()
        except FulcrumError as error:
            if isinstance(error, BadValue):
                error = Usage(error.message[0].upper() + error.message[1:], *error.remedies)
            items += error_page(error, shell.speller).lines(width)
            failed = True
        except Dropped:
            items.append(Line("Dropped: that was not recorded.", "yellow"))
            if any(want.key and not want.slot for want in shell.answered):
                items.append(
                    Line("What you typed of cards on earlier pages stays in your box. F5 corrects it.", "yellow")
                )
            dropped = True
        last, rolled = "".join(shell.commands[-1:]), any(fact.kind == "roll" for fact in shell.facts)
        return Outcome([_folded(item, width) for item in items], failed, dropped, last, rolled)

    def _await(self, then: Callable[[Outcome], object], patience: float) -> None:
        assert self.worker
        news = self.worker.news(patience)
        if news is None:
            if patience:
                self.app.notify("At work. Esc cuts a forecast or a script short.")
            self.app.set_timer(0.1, partial(self._await, then, 0))
        elif isinstance(news, Done):
            self.worker = None
            self.app.clear_notifications()
            if news.crash:
                raise news.crash
            then(news.result)
        else:
            self.asking = True
            self.app.push_screen(news(), partial(self._resume, then))

    def _resume(self, then: Callable[[Outcome], object], answer: Any) -> None:
        assert self.worker
        self.asking = False
        self.worker.answer(answer)
        self._await(then, PATIENCE)
