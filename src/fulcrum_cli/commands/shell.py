"""The shell: run a command through the session, ask for what it lacks, and show the answer."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar, cast

import typer
from msgspec import Struct
from msgspec.structs import replace

from fulcrum_cli.commands import spelling
from fulcrum_cli.commands import words as wording
from fulcrum_cli.commands.front_end import FrontEnd
from fulcrum_cli.commands.options import Command, Options
from fulcrum_cli.commands.parser import Parser
from fulcrum_cli.commands.speller import CommandSpeller
from fulcrum_cli.model.actions import Action, Roll
from fulcrum_cli.model.actions.board import Attack
from fulcrum_cli.model.actions.day import EnterCards, EnterSheet
from fulcrum_cli.model.actions.mission import Arm
from fulcrum_cli.model.actions.rolls import RollEnemy
from fulcrum_cli.model.actions.setup import NewCampaign
from fulcrum_cli.model.actions.tools import Tool
from fulcrum_cli.model.cards.missing import DICE, Answers, MissingValuesError
from fulcrum_cli.model.clauses.text import UnreadWords
from fulcrum_cli.model.errors import FulcrumError, Refusal, Usage
from fulcrum_cli.model.remedies import NEXT_STEP
from fulcrum_cli.session.live import RunOptions
from fulcrum_cli.session.result import Result
from fulcrum_cli.session.session import Request, Session
from fulcrum_cli.store import paths
from fulcrum_cli.views import terminal
from fulcrum_cli.views.page import Line, Page, page
from fulcrum_cli.views.result import notice_lines, result_page

if TYPE_CHECKING:
    from fulcrum_cli.guide.prompt import Prompt
    from fulcrum_cli.odds.results import Progress

Q = TypeVar("Q")
T = TypeVar("T")


class _Page(Struct, Generic[Q]):
    """A form, and the command as it stood when that was put."""

    form: "Prompt"
    request: Request[Q]
    words: list[str]


class Shell(Struct, frozen=True):
    """What only a player at hand needs is imported late, so that a script starts quickly."""

    session: Session
    parser: Parser
    front: FrontEnd
    asks: bool = False  # a player is there to ask
    options: Options = Options()
    words: tuple[str, ...] = ()  # of the command in hand
    guided: bool = False  # something else says what comes next
    silent: bool = False
    own_dice: bool = False  # ask for each die, instead of rolling it
    own_speller: CommandSpeller | None = None  # of a front end that is no shell
    stand_ins: Callable[[MissingValuesError], Answers] | None = None  # of a rehearsal, which goes on without values

    # Running commands

    def attempt(self, words: Sequence[str]) -> int:
        """Run a command, report any error, and return the exit status."""
        try:
            self.execute(words)
        except FulcrumError as error:
            if error.status == Refusal.status and (path := self._campaign_elsewhere(error.file)):
                error.remedies = (f"The campaign in use is in another folder: {path}", *error.remedies)
            self.complain(error, json="--json" in words)
            return error.status
        return 0

    def _campaign_elsewhere(self, named: str | None) -> Path | None:
        """Return the campaign that a command has used, unless it is where `setup new` would put it, or beside that."""
        with suppress(FulcrumError), self.session.naming(named):
            path = self.session.path if named else self.session.pinned
            if path and self.session.begun and path.parent not in map(paths.real, (Path(), paths.FOLDER)):
                return path
        return None

    def command(self, line: Sequence[str] | Action) -> Command:
        """Read a line of words; or take an action, which is journaled as the words that stand for it."""
        words = spelling.words_of(line) if isinstance(line, Action) else line
        if isinstance(line, Action) and not isinstance(line, Tool):
            return Command(line, Options(), spelling.name_of(line), tuple(words))
        try:
            return self.parser.parse(words)
        except UnreadWords as unread:
            if not self.asks or "--json" in words:
                raise
            from fulcrum_cli.commands.asking import reworded

            return reworded(self.parser, self.front, words, unread)

    def execute(self, line: Sequence[str] | Action) -> None:
        self.run(self.command(line))

    def run(self, command: Command, *, automatic: bool = False) -> None:
        """Carry out a command, and show its answer. An `automatic` one is undone with the one before it."""
        shell = replace(self, options=command.options.within(self.options), words=command.words)
        with self.session.naming(shell.options.campaign):
            try:
                answer = command.what if isinstance(command.what, Action) else command.what(shell)
                if isinstance(answer, EnterCards | EnterSheet) and not shell.options.json:  # the card is said back
                    shell = replace(shell, options=shell.options._replace(readings=()))
                shell.show(shell._perform(answer, automatic=automatic) if isinstance(answer, Action) else answer)
            except typer.BadParameter as error:
                raise Usage(error.format_message()) from None
            except FulcrumError as error:
                error.file = error.file or self.session.file
                raise

    def _perform(self, action: Action, *, automatic: bool) -> Page | None:
        options, perform = self.options, partial(self.session.perform, automatic=automatic)
        if isinstance(action, NewCampaign) and (named := self.session.named(action, self.run_options)) != action:
            return replace(self, words=tuple(spelling.words_of(named)))._perform(named, automatic=automatic)
        if isinstance(action, Roll) and options.times and not options.dry_run:
            from fulcrum_cli.commands import repeats

            if options.tally:
                return repeats.tally(self.session, Request(action, self.run_options), options)
            repeats.roll(self.session, Request(action, self.run_options), options, self.front, self.page)
            return None
        if isinstance(action, RollEnemy) and self.attended and not (options.strict or options.dry_run):
            from fulcrum_cli.commands.reactions import EnemyFire

            return self.page(EnemyFire(self, action).roll(), rolled=True)
        if isinstance(action, Attack) and self.attended and not options.dry_run:
            from fulcrum_cli.commands.reactions import Trigger

            return self.page(self.asking(action, Trigger(self.session, self.front).pull))
        try:
            return self.page(self.asking(action, perform), rolled=isinstance(action, Roll))
        except Refusal:
            if isinstance(action, Arm) and not self.guided:
                self.show_loadout(action.pilot)
            raise

    def show_loadout(self, pilot: str) -> None:
        """Show what a Pilot may carry. It goes beside an error in arming, so it raises none of its own."""
        from fulcrum_cli.views.outlook import loadout_lines

        with suppress(FulcrumError):
            if not self.options.json and (loadout := self.session.loadout(pilot)):
                self.front.tell(loadout_lines(loadout))

    # Asking

    def asking(self, action: Q, attempt: Callable[[Request[Q]], T]) -> T:
        return self.pursue(Request(action, self.run_options), attempt)

    def pursue(self, request: Request[Q], attempt: Callable[[Request[Q]], T]) -> T:
        """While a rule lacks values and a player is there, ask, and try again. The journal gets them as options."""
        words, announced = list[str](), ""
        skipped = set(self.session.skipped)
        pages: list[_Page[Q]] = []
        while True:
            try:
                return attempt(request)
            except MissingValuesError as error:
                error.action = request.action
                if self.stand_ins:
                    request = self.session.answer(request, self.stand_ins(error))
                    request = request._replace(run_options=request.run_options._replace(asked=None))
                    continue
                if not self.attended:
                    raise
                from fulcrum_cli.commands import retyping
                from fulcrum_cli.guide.prompt import Prompt

                words = words or wording.split(request.run_options.command)
                is_news = error.wants[0].slot != DICE and error.message != announced
                announced, stage = error.message, self._stage()
                form = Prompt(error.message if is_news else "", fields=error.wants, page=len(pages))
                pages.append(_Page(form, request, words))
            try:
                answers = self._fill_the_last(pages)
            except BaseException:
                self.session.skipped = skipped  # a command that is dropped starts afresh
                raise
            request, words = pages[-1].request, pages[-1].words
            request, words = retyping.with_answers(self.session.answer(request, answers), words, answers)
            if self._stage() != stage:
                raise Refusal("The campaign has moved on from elsewhere, so that was not done.", NEXT_STEP)

    def _fill_the_last(self, pages: list[_Page[Q]]) -> Answers:
        """The player may go back from it, and then the page before is the last."""
        from fulcrum_cli.guide.prompt import WentBack

        while True:
            try:
                return self.fill(pages[-1].form)
            except WentBack:
                pages.pop()

    def _stage(self) -> Hashable:
        """Return what the answer to a question is about. Any other change is met by trying the rules again."""
        if self.options.no_campaign or not self.session.begun:
            return None
        campaign = self.session.campaign()
        mission, board = campaign.mission, campaign.board
        flying = mission and (mission.target, mission.incoming and mission.incoming.enemy)
        return self.session.path, campaign.day, campaign.phase, flying, board and (board.turn, board.step)

    def fill(self, form: "Prompt") -> Answers:
        """Ask the player for a form's values, with his other cards at hand."""
        import dataclasses

        from fulcrum_cli.session import cards

        if any(want.key for want in form.fields):
            alone = self.options.no_campaign or not self.session.begun  # one that is being begun has no file yet
            form = dataclasses.replace(
                form, known=cards.merged(self.session.home, None if alone else self.session.campaign())
            )
        return self.front.fill(form)

    @property
    def attended(self) -> bool:
        return self.asks and not self.options.json

    @property
    def run_options(self) -> RunOptions:
        options = self.options
        run_options = RunOptions(
            command=wording.join(self.words),
            choices=options.choices,
            generate=not self.own_dice,
            force=options.force,
            dry_run=options.dry_run,
            asked=frozenset() if self.attended else None,
            strict=options.strict,
            alone=options.no_campaign,
            seed=options.seed,
            this_campaign=options.this_campaign,
            spell=CommandSpeller().command,
        )
        return run_options.with_dice(options.dice)

    # Output

    @property
    def speller(self) -> CommandSpeller:
        return self.own_speller or CommandSpeller(self.session.path if self.session.file else None)

    def page(self, result: Result, *, rolled: bool = False) -> Page:
        if self.guided and not self.options.json:
            result = result._replace(next=None)
        after, extra = result.after, None
        if after and (mission := after.mission) and mission.board and (mission.incoming or self.options.json):
            from fulcrum_cli.session.queries.analysis import situation
            from fulcrum_cli.views.board import result_extra

            waited = result.before and result.before.mission and result.before.mission.incoming
            new = not result.changes and waited != mission.incoming
            extra = result_extra(after, mission, mission.board, situation(after), new=new)
        return result_page(result, extra, self.speller, dry_run=self.options.dry_run, rolled=rolled)

    def show(self, answer: Page | None) -> None:
        if self.silent or not answer:
            return
        notices = (*self.options.notices, *self.options.readings)
        if self.options.json:
            data = answer.data()
            if notices:
                data["notices"] = [*cast(Sequence[str], data.get("notices", ())), *notices]
            self.front.write(terminal.json_line(data))
        else:
            self.front.tell(notice_lines(notices))
            self.front.show(answer)

    def progress(self) -> AbstractContextManager["Progress"]:
        return nullcontext(lambda *_: None) if self.options.json or self.silent else self.front.progress()

    def write(self, text: str) -> None:
        if not self.silent:
            self.front.write(text)

    def say(self, *lines: Line) -> None:
        """Show narration, which scripts do not get."""
        if not self.options.json and not self.silent:
            self.front.show(page({}, lines))

    def tell(self, *lines: Line) -> None:
        self.front.tell(lines)

    def complain(self, error: FulcrumError, *, json: bool = False) -> None:
        with self.session.naming(error.file):
            try:
                speller = self.speller
            except FulcrumError:  # the name itself is what is wrong
                speller = CommandSpeller()
        self.front.complain(error, speller, json=json)
