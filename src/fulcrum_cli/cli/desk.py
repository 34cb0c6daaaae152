"""The one dispatcher: parse a command, take it to the gate, ask for what it lacks, and show the answer."""

import copy
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import typer

from fulcrum_cli.cli import words as wording
from fulcrum_cli.cli.declare import Options
from fulcrum_cli.cli.parser import Request, parse
from fulcrum_cli.cli.streams import is_terminal
from fulcrum_cli.gate import places, standalone
from fulcrum_cli.gate.places import Home, NoCampaign
from fulcrum_cli.gate.tables import LiveTable, Orders
from fulcrum_cli.model.actions import Action, Roll
from fulcrum_cli.model.campaign import Campaign, blank_campaign
from fulcrum_cli.model.errors import FulcrumError, Need, Usage, Want
from fulcrum_cli.model.result import Result
from fulcrum_cli.views import terminal
from fulcrum_cli.views.page import Line, Page, page
from fulcrum_cli.views.result import notice_lines, result_page

T = TypeVar("T")
Prompt = Callable[[Want], str]
BACK = "back"  # typed at one of a command's questions, it asks the one before again


class Seat:
    """What lasts from one command to the next within a process."""

    def __init__(self, home: Home | None, prompt: Prompt | None = None) -> None:
        self.home = home  # None: no box is read, and nothing is remembered
        self.prompt = prompt
        self.campaign: Path | None = None  # pinned, so that `use` in another terminal cannot redirect a script
        self.guided = False  # something else says what comes next
        self.silent = False
        self.own_dice = False  # ask for each die, instead of rolling it


class Desk:
    """A seat, with the options of the command in hand."""

    def __init__(self, seat: Seat, options: Options | None = None) -> None:
        self.seat = seat
        self.options = options or Options()
        self.words: list[str] = []
        self.asked: frozenset[str] = frozenset()
        self.announced = ""

    @classmethod
    def at_home(cls) -> "Desk":
        attended = is_terminal(sys.stdin) and sys.stderr.isatty()
        return cls(Seat(places.home(), _ask_on_terminal if attended else None))

    # Running commands

    def attempt(self, words: Sequence[str]) -> int:
        """Run a command, report any error, and return the exit status."""
        try:
            self.execute(words)
        except FulcrumError as error:
            self.complain(error, json=self.options.json or "--json" in words)
            return error.status
        return 0

    def complain(self, error: FulcrumError, *, json: bool = False) -> None:
        from fulcrum_cli.views.errors import error_page

        answer = error_page(error)
        terminal.write(sys.stderr, answer.lines(terminal.width()), terminal.width())
        if json:
            sys.stdout.write(terminal.json_line(answer.data()))

    def execute(self, words: Sequence[str]) -> None:
        """While a rule lacks values and a player is there, ask, add the answers as flags, and try again."""
        desk = copy.copy(self)
        desk.words, desk.asked = list(words), frozenset()
        while True:
            try:
                desk.options = self.options._replace(json=self.options.json or "--json" in words)
                if request := parse(desk.words):
                    desk.options = request.options.within(self.options)
                    desk.show(desk.answer(request))
                return
            except typer.BadParameter as error:  # from a command that the desk runs
                raise Usage(error.format_message()) from None
            except Need as need:
                if not desk.attended or (desk.options.dry_run and any(want.via for want in need.wants)):
                    raise
                desk._supply(need)

    def answer(self, request: Request) -> Page | None:
        if not isinstance(request.what, Action):
            answer: Page | None = request.what(self)
            return answer
        if isinstance(request.what, Roll) and not self.rolls_in_campaign(request.what):
            from fulcrum_cli.cli.standalone import roll

            return roll(self, request.what)
        from fulcrum_cli.gate import commit

        if request.what.__struct_config__.tag == "setup new":
            return self._create(request.what)
        result = commit.perform(self.path, request.what, self.orders, self.seat.home)
        return self.page(result, rolled=isinstance(request.what, Roll))

    def _create(self, action: Any) -> Page:
        from fulcrum_cli.gate import commit

        path = self.explicit_path or places.default(action.name)
        result = commit.create(path, action, self.orders, self.seat.home, practice=action.practice)
        if result.seq:
            self.seat.campaign = path
        return self.page(result)

    def rolls_in_campaign(self, roll: Roll) -> bool:
        if self.options.no_campaign and roll.applied:
            raise Usage("--pilot needs the campaign, which --seed, --times and --no-campaign leave alone.", "Drop one.")
        return roll.applied or (not self.options.no_campaign and self.open_path is not None)

    def perform_alone(self, action: Action) -> Result:
        return standalone.perform(action, self.orders, self.seat.home, self.options.seed)

    @property
    def attended(self) -> bool:
        return self.seat.prompt is not None and not self.options.json

    @property
    def orders(self) -> Orders:
        options = self.options
        given = options.dice[: options.dice.index(None)] if None in options.dice else options.dice
        generate = None in options.dice or not (given or self.seat.own_dice)
        dice = tuple(face for face in given if face)
        asked = self.asked if self.attended else None
        return Orders(
            wording.join(self.words), dice, generate, self.seat.own_dice, options.force, options.dry_run, asked
        )

    # Prompts

    def _supply(self, need: Need) -> None:
        if need.wants[0].flag != "--dice" and need.message != self.announced:
            self.tell(Line(need.message, "bold"))
        self.announced = need.message
        answers: list[list[str]] = []
        while len(answers) < len(need.wants):
            want = need.wants[len(answers)]
            answer = self.ask(want, partial(self._as_flag, want)) or []
            answers = answers[:-1] if answer == [BACK] else [*answers, answer]
        self.asked |= {want.key for want in need.wants}
        cards: dict[tuple[str, ...], list[str]] = {}
        for want, answer in zip(need.wants, answers, strict=True):
            words = cards.setdefault(want.via, list(want.via)) if want.via else self.words
            words[:] = _with(words, answer)
        for words in cards.values():
            self.execute(words)

    def _as_flag(self, want: Want, answer: str) -> list[str]:
        """Raises if the command would not take it."""
        if answer == BACK:
            return [BACK]
        with suppress(Need):
            parse(_with(list(want.via) or self.words, [want.flag, answer]))
        return [want.flag, answer]

    def ask(self, want: Want, accept: Callable[[str], T]) -> T | None:
        """Ask until `accept` takes the answer. None if an optional question is passed over."""
        if not self.seat.prompt or self.options.json:
            raise Need("There is no terminal to ask at.", (want._replace(optional=False),))
        while True:
            if answer := self.seat.prompt(want).strip() or want.default:
                try:
                    return accept(answer)
                except (Usage, typer.BadParameter) as error:
                    self.tell(Line(re.sub(r"^Invalid value[^:]*: ", "", error.message), "red"))
            elif want.optional:
                return None

    @contextmanager
    def guiding(self) -> Iterator[None]:
        """While one command runs others, they do not say what comes next."""
        was, self.seat.guided = self.seat.guided, True
        try:
            yield
        finally:
            self.seat.guided = was

    def tell(self, *lines: Line) -> None:
        terminal.write(sys.stderr, lines, terminal.width())

    # The campaign

    @property
    def explicit_path(self) -> Path | None:
        typed = self.options.campaign or (os.environ.get("FULCRUM_CAMPAIGN") if self.seat.home else None)
        return places.named(typed) if typed else None

    @property
    def path(self) -> Path:
        if self.options.campaign:
            return places.named(self.options.campaign)
        self.seat.campaign = self.seat.campaign or self.explicit_path or places.current(self.seat.home)
        if not self.seat.campaign:
            raise NoCampaign
        return self.seat.campaign

    @property
    def open_path(self) -> Path | None:
        """For commands that also work without a campaign. A pointer to files that are gone counts as none."""
        try:
            return self.path if self.explicit_path or places.exists(self.path) else None
        except NoCampaign:
            return None

    def campaign(self) -> Campaign:
        from fulcrum_cli.gate import commit

        return commit.read(self.path, self.seat.home).campaign

    def open_campaign(self) -> Campaign | None:
        return self.campaign() if self.open_path else None

    def consult(self, *, in_campaign: bool = True) -> tuple[Campaign, LiveTable]:
        """A campaign and a table for working something out. Nothing done with them is kept."""
        campaign = self.campaign() if in_campaign else blank_campaign()
        return campaign, LiveTable(
            self.orders._replace(dry_run=True), self.seat.home, iter(()), practice=campaign.practice
        )

    # Output

    def page(self, result: Result, *, rolled: bool = False) -> Page:
        step, todo, new = None, [], []
        if result.after:
            from fulcrum_cli.gate import derived

            step, todo = derived.next_step(result.after), list(derived.todo(result.after))
            known = set(derived.todo(result.before)) if todo and result.before else set()
            new = [item for item in todo if item not in known and item.kind != "csar"]
        step = None if self.seat.guided and not self.options.json else step
        extra = None
        if result.after and (mission := result.after.mission) and mission.board:
            from fulcrum_cli.cli.board_result import board_extra

            extra = board_extra(result.after, mission, mission.board) if mission.incoming or self.options.json else None
        return result_page(result, step, todo, new, extra, dry_run=self.options.dry_run, rolled=rolled)

    def show(self, answer: Page | None) -> None:
        if self.seat.silent:
            return
        if answer and self.options.notices and not self.options.json:
            self.tell(*notice_lines(self.options.notices))
        if answer and self.options.json:
            data = answer.data()
            if self.options.notices:
                data["notices"] = [*data.get("notices", ()), *self.options.notices]
            sys.stdout.write(terminal.json_line(data))
            sys.stdout.flush()
        elif answer:
            terminal.write(sys.stdout, answer.lines(terminal.width()), terminal.width())

    def say(self, *lines: Line) -> None:
        """Narration, which scripts do not get."""
        if not self.options.json:
            self.show(page({}, lines))


def _with(words: list[str], options: list[str]) -> list[str]:
    at = words.index("--") if "--" in words else len(words)
    return [*words[:at], *options, *words[at:]]


def question(want: Want) -> str:
    choices = f" ({', '.join(want.choices)})" if want.choices else ""
    usual = f" [{want.default}]" if want.default else " [skip]" if want.optional else ""
    *_, last = rows = list(terminal.wrap(Line(f"{want.question}{choices}{usual}:"), terminal.width() - 8))
    return "\n".join((*rows[:-1], f"{last} "))


def _ask_on_terminal(want: Want) -> str:
    print(question(want), end="", file=sys.stderr, flush=True)
    return input()
