"""The shell: run a command through the session, ask for what it lacks, and show the answer."""

import sys
from collections.abc import Callable, Hashable, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, TypeVar

import typer

from fulcrum_cli.commands import retyping, spelling
from fulcrum_cli.commands import words as wording
from fulcrum_cli.commands.options import Command, Options
from fulcrum_cli.commands.parser import parse
from fulcrum_cli.commands.speller import CommandLine
from fulcrum_cli.model.actions import Action, Roll
from fulcrum_cli.model.actions.board import Attack
from fulcrum_cli.model.actions.mission import Arm
from fulcrum_cli.model.actions.rolls import RollEnemy
from fulcrum_cli.model.actions.setup import NewCampaign
from fulcrum_cli.model.cards.box import Box
from fulcrum_cli.model.cards.missing import DICE, MissingValue, MissingValuesError
from fulcrum_cli.model.errors import FulcrumError, Refusal, Usage
from fulcrum_cli.model.remedies import NEXT_STEP
from fulcrum_cli.play.streams import Prompt, is_terminal, on_terminal
from fulcrum_cli.session.live import RunOptions
from fulcrum_cli.session.result import Result
from fulcrum_cli.session.session import Request, Session
from fulcrum_cli.views import terminal
from fulcrum_cli.views.page import Line, Page, page
from fulcrum_cli.views.result import notice_lines, result_page

if TYPE_CHECKING:
    from threading import Event

T = TypeVar("T")


@dataclass(frozen=True)
class Shell:
    session: Session
    prompt: Prompt | None = None  # None: nobody is there to ask
    options: Options = field(default_factory=Options)
    words: tuple[str, ...] = ()  # of the command in hand
    guided: bool = False  # something else says what comes next
    silent: bool = False
    own_dice: bool = False  # ask for each die, instead of rolling it
    taught: set[str] = field(default_factory=set)  # what the questions have explained already

    @classmethod
    def at_home(cls) -> "Shell":
        attended = is_terminal(sys.stdin) and sys.stderr.isatty()
        return cls(Session.at_home(), on_terminal if attended else None)

    # Running commands

    def attempt(self, words: Sequence[str]) -> int:
        """Run a command, report any error, and return the exit status."""
        try:
            self.execute(words)
        except FulcrumError as error:
            self.complain(error, json="--json" in words)
            return error.status
        return 0

    def execute(self, line: Sequence[str] | Action) -> None:
        """A line of words, or an action, which is then journaled as the command that stands for it."""
        if isinstance(line, Action):
            self.run(Command(line, Options()), spelling.words_of(line))
        elif command := parse(line):
            self.run(command, line)

    def run(self, command: Command, words: Sequence[str]) -> None:
        shell = replace(self, options=command.options.within(self.options), words=tuple(words))
        with self.session.naming(shell.options.campaign):
            try:
                answer = command.what if isinstance(command.what, Action) else command.what(shell)
                shell.show(shell.perform(answer) if isinstance(answer, Action) else answer)
            except typer.BadParameter as error:
                raise Usage(error.format_message()) from None
            except FulcrumError as error:
                error.file = error.file or self.session.file
                raise

    def perform(self, action: Action) -> Page | None:
        if isinstance(action, NewCampaign) and (named := self.session.named(action, self.run_options)) != action:
            return replace(self, words=tuple(spelling.words_of(named))).perform(named)
        if isinstance(action, Roll) and self.options.times and not self.options.dry_run:
            from fulcrum_cli.commands import repeats

            repeats.roll(self.session, Request(action, self.run_options), self.options, self._roll_page)
            return None
        if isinstance(action, RollEnemy) and self.prompt and self.attended:
            from fulcrum_cli.commands.reactions import EnemyFire

            if not (self.options.strict or self.options.dry_run):
                return self._roll_page(EnemyFire(self, self.prompt, action, self.run_options).roll())
        if isinstance(action, Attack) and self.prompt and self.attended and not self.options.dry_run:
            from fulcrum_cli.commands.perils import Trigger

            return self.page(self.asking(action, Trigger(self.session, self.prompt).pull))
        try:
            return self.page(self.asking(action, self.session.perform), rolled=isinstance(action, Roll))
        except Refusal:
            if isinstance(action, Arm) and not self.guided:
                self.show_loadout(action.pilot)
            raise

    def show_loadout(self, pilot: str) -> None:
        """Beside an error in arming, so it raises none of its own."""
        from fulcrum_cli.views.loadout import loadout_lines

        with suppress(FulcrumError):
            if not self.options.json and (loadout := self.session.loadout(pilot)):
                terminal.write(sys.stderr, loadout_lines(loadout))

    def asking(self, action: Any, attempt: Callable[[Request], T]) -> T:
        return self.pursue(Request(action, self.run_options), attempt)

    def pursue(self, request: Request, attempt: Callable[[Request], T]) -> T:
        """While a rule lacks values and a player is there, ask, and try again. The journal gets them as options."""
        words, announced = wording.split(request.run_options.command), ""
        skipped = set(self.session.skipped)
        while True:
            try:
                return attempt(request)
            except MissingValuesError as need:
                need.action = request.action
                if not self.prompt or self.options.json:
                    raise
                if need.wants[0].slot != DICE and need.message not in ("", announced):
                    self.tell(Line(need.message, "bold"))
                announced, stage = need.message, self._stage()
                try:
                    answers = self.interview(need.wants)
                except BaseException:
                    self.session.skipped = skipped  # a command that is dropped starts afresh
                    raise
            request, words = retyping.with_answers(self.session.answer(request, answers), words, answers)
            if self._stage() != stage:
                raise Refusal("The campaign has moved on from elsewhere, so that was not done.", NEXT_STEP)

    def _stage(self) -> Hashable:
        """What the answer to a question is about. Any other change is met by trying the rules again."""
        if self.options.no_campaign or not self.session.begun:
            return None
        campaign = self.session.campaign()
        mission, board = campaign.mission, campaign.board
        flying = mission and (mission.target, mission.incoming and mission.incoming.enemy)
        return self.session.path, campaign.day, campaign.phase, flying, board and (board.turn, board.step)

    def interview(self, wants: Sequence[MissingValue], typed: str = "") -> list[tuple[MissingValue, Any]]:
        """Ask the player, with his other cards at hand. `typed` is the start of his answer."""
        from fulcrum_cli.play import interview

        assert self.prompt
        return interview.Interview(self.prompt, wants, self.cards_for(wants), self.taught).run(typed)

    def cards_for(self, wants: Sequence[MissingValue]) -> Box | None:
        """The known cards, if any is asked about. A campaign that is only being begun has no file yet."""
        if not any(want.key for want in wants):
            return None
        from fulcrum_cli.session import cards

        alone = self.options.no_campaign or not self.session.begun
        return cards.merged(self.session.home, None if alone else self.session.campaign())

    def stop_key(self) -> AbstractContextManager["Event"]:
        """For long work that can answer with what it has so far."""
        from fulcrum_cli.play.interrupt import ctrl_c

        return ctrl_c()

    @property
    def attended(self) -> bool:
        return self.prompt is not None and not self.options.json

    @property
    def run_options(self) -> RunOptions:
        options = self.options
        run_options = RunOptions(
            command=wording.join(self.words),
            generate=not self.own_dice,
            shuffles=self.own_dice,
            force=options.force,
            dry_run=options.dry_run,
            asked=frozenset() if self.attended else None,
            strict=options.strict,
            alone=options.no_campaign,
            seed=options.seed,
            this_campaign=options.this_campaign,
        )
        return run_options.with_dice(options.dice)

    # Output

    @property
    def speller(self) -> CommandLine:
        return CommandLine(self.session.path if self.session.file else None)

    def page(self, result: Result, *, rolled: bool = False) -> Page:
        if self.guided and not self.options.json:
            result = result._replace(next=None)
        extra = None
        mission = result.after.mission if result.after else None
        if result.after and mission and mission.board and (mission.incoming or self.options.json):
            from fulcrum_cli.session.queries.display import situation
            from fulcrum_cli.views.board import result_extra

            waited = result.before and result.before.mission and result.before.mission.incoming
            new = not result.changes and waited != mission.incoming
            extra = result_extra(result.after, mission, mission.board, situation(result.after), new=new)
        return result_page(result, extra, self.speller, dry_run=self.options.dry_run, rolled=rolled)

    def _roll_page(self, result: Result) -> Page:
        return self.page(result, rolled=True)

    def show(self, answer: Page | None) -> None:
        if self.silent or not answer:
            return
        notices = self.options.notices
        if self.options.json:
            data = answer.data()
            if notices:
                data["notices"] = [*data.get("notices", ()), *notices]
            sys.stdout.write(terminal.json_line(data))
            sys.stdout.flush()
        else:
            self.tell(*notice_lines(notices))
            terminal.write(sys.stdout, answer.lines(terminal.width()))

    def say(self, *lines: Line) -> None:
        """Narration, which scripts do not get."""
        if not self.options.json:
            replace(self, options=Options()).show(page({}, lines))

    def tell(self, *lines: Line) -> None:
        terminal.write(sys.stderr, lines)

    def complain(self, error: FulcrumError, *, json: bool = False) -> None:
        from fulcrum_cli.views.errors import error_lines, error_page

        with self.session.naming(error.file):
            try:
                speller = self.speller
            except FulcrumError:  # the name itself is what is wrong
                speller = CommandLine()
        answer = error_page(error, speller)
        if json:
            terminal.write_unwrapped(sys.stderr, error_lines(error, speller))
            sys.stdout.write(terminal.json_line(answer.data()))
        else:
            terminal.write(sys.stderr, answer.lines(terminal.width()))
