"""The loop of guided play. At any prompt, a command, `?term` or `undo` is taken as such."""

import sys
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial

from fulcrum_cli.commands import spelling
from fulcrum_cli.commands import words as wording
from fulcrum_cli.commands.catalog import CATALOG
from fulcrum_cli.commands.parser import subcommands
from fulcrum_cli.commands.reader import beginning, mission_words, shorthand
from fulcrum_cli.commands.reader.answers import FOR_INTERCEPTORS, WAYS, for_tab
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.guide.guide import Guide
from fulcrum_cli.guide.question import Question
from fulcrum_cli.model.actions import Action, board
from fulcrum_cli.model.actions.tools import Show
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import EVENTS, ZAMPOLIT_CARDS
from fulcrum_cli.model.cards.missing import in_action
from fulcrum_cli.model.errors import BadValue, FulcrumError, Interrupted, Usage
from fulcrum_cli.model.names import counted, slug
from fulcrum_cli.model.vocabulary import TRACKS, title
from fulcrum_cli.play import interview, streams
from fulcrum_cli.views import remedies
from fulcrum_cli.views.loadout import loadout_lines
from fulcrum_cli.views.odds import compared
from fulcrum_cli.views.outlook import roster_lines
from fulcrum_cli.views.page import Line, Page, page
from fulcrum_cli.views.text import harmless

Reader = Callable[[str, Iterable[str], str], str]  # from a prompt, the words for Tab, and the status line
KEYS = (
    "Enter takes the answer in [brackets]. Any command works here too: "
    "status, undo, note TEXT, ?term to look something up, help, quit. "
    "Within a card's questions, back goes back one, and Ctrl-C drops them."
)
_NEW = "Name it as its Campaign Sheet does, and that sheet is remembered. With no game at hand, type: practice, or hard"
_MOST_LISTED = 12
REWINDS = ("undo", "redo", "amend", "use", "rebuild")
_NO_EFFECT = {"--help", "-h", "--dry-run"}
_SHOWN_AT = {  # once for each step: the display where Aircraft move, and the legal shots where they attack
    "placement": ["board"],
    "extended-range": ["board"],
    "closing": ["board"],
    "fast": ["board", "shots"],
    "slow": ["board", "shots"],
    "move": ["board", "show", "--brief"],
}


class Superseded(Exception):
    """A command typed at a question has moved the game on, so the question no longer stands."""


class Play:
    def __init__(self, shell: Shell, read: Reader, *, own_dice: bool) -> None:
        self.shell = replace(shell, prompt=self._ask_for_a_value, guided=True)
        self.session, self.read, self.own_dice = shell.session, read, own_dice
        self.campaign: Campaign | None = None
        self.asked: Question | None = None
        self.passed: set[Hashable] = set()
        self.reminder = ""  # of the question in hand
        self.reminded: set[str] = set()
        self.pasted: list[str] = []  # the later lines of a paste, each the answer to a question to come

    def run(self, *, new: bool, practice: bool, interceptor: bool, hard: bool) -> None:
        self.shell.say(Line(KEYS, "dim", 0))
        leaving = (EOFError, KeyboardInterrupt) if streams.is_terminal(sys.stdin) else (EOFError,)
        with suppress(*leaving):
            if practice:
                self._carry_out([beginning.practice(interceptor=interceptor, hard=hard)])
            elif new:
                self._begin(interceptor=interceptor)
            elif self.session.open_path:
                self.shell.execute(["status"])
            while True:
                self._turn()
        again = self.shell.speller.line(Show("play"))
        self.shell.say(Line(f"Everything is saved. To go on: {again}", hang=None))

    def _begin(self, *, interceptor: bool = False) -> None:
        before = self.session.open_path, self.session.begun
        while (self.session.open_path, self.session.begun) == before:
            sheets = beginning.known_sheets(self.session)
            usual = sheets[0] if len(sheets) == 1 else ""
            self._remind(_NEW)
            if len(sheets) > _MOST_LISTED:
                self.shell.say(Line(f"{len(sheets)} sheets are known. Tab lists them, or completes a name."))
            elif len(sheets) > 1:
                self.shell.say(Line(f"Known sheets: {', '.join(sheets)}"))
            answer = self._read(interview.worded("New campaign", usual), map(slug, sheets)) or usual
            hard = answer.lower() == "hard" and not interceptor and not any("hard" in slug(each) for each in sheets)
            if hard or answer.lower() == "practice":
                self._carry_out([beginning.practice(interceptor=interceptor, hard=hard)])
            elif answer and not self._command(answer, ()):
                self._carry_out(beginning.new_campaign(answer, sheets, interceptor=interceptor))

    def _turn(self) -> None:
        if not self.session.open_path:
            self._begin()
        campaign = self.session.campaign()
        self.shell = replace(self.shell, own_dice=self.own_dice or not campaign.practice)
        guide = self.session.guide(campaign, self.passed)
        if step := guide.follows():
            self._follow(step)
            return
        self._show_board(campaign)
        self.campaign = campaign
        asked = guide.question()
        if (
            campaign.practice and asked.topic != "event" and (advice := self.session.advice().actions)
        ):  # as the demo would
            enter = self.shell.speller.command(advice[0]) + (" ..." if len(advice) > 1 else "")
            asked = asked._replace(usual=tuple(advice), default="", enter=enter, confirm=False)
        self._put(guide, asked)

    def _follow(self, step: Action) -> None:
        words = spelling.words_of(step)
        shell = replace(self.shell, words=tuple(words))
        with self._recovering():
            shell.say(Line(f"> {wording.join(words)}  (by itself)", "dim"))
            shell.show(shell.page(shell.asking(step, partial(self.session.perform, automatic=True))))

    def _show_board(self, campaign: Campaign) -> None:
        now, before = campaign.board, self.campaign.board if self.campaign else None
        if now and now.step in _SHOWN_AT and not (before and (before.turn, before.step) == (now.turn, now.step)):
            self._carry_out([_SHOWN_AT[now.step]], echo=False)

    def _remind(self, reminder: str) -> None:
        """Each is shown the first time only, and after that by `help`."""
        self.reminder = reminder
        self.shell.say(Line())
        if reminder and reminder not in self.reminded:
            self.shell.say(Line(f"* {reminder}", "cyan"))
        self.reminded.add(reminder)

    def _put(self, guide: Guide, asked: Question) -> None:
        """Ask one question, and do what the answer says."""
        way = WAYS[asked.topic]
        more = FOR_INTERCEPTORS.get(asked.topic) if guide.campaign.interceptor else None
        self._remind(" ".join(filter(None, (asked.reminder, f"{way.how}. {more}" if more else way.how))))
        self.shell.say(*map(Line, asked.context), *remedies.lines(asked.others, self.shell.speller))
        if asked.odds:
            self.shell.show(page({}, [compared(asked.odds)]))
        if asked.loadout and asked != self.asked:
            self.shell.show(page({}, loadout_lines(asked.loadout)))
        if asked.roster and asked != self.asked:
            self.shell.show(Page(dict, partial(roster_lines, asked.roster)))
        if asked.again:
            self.shell.say(Line(f"Type = for the same again: {asked.again.label}"))
        self.asked = asked
        prompt = interview.worded(asked.text, f"Enter: {asked.enter}" if asked.enter else asked.default)
        answer = self._read(prompt, for_tab(guide, asked, way))
        if answer.partition(" ")[0] not in asked.choices and self._command(answer, way.within):
            return
        if not answer and asked.topic == "ended":
            raise EOFError
        if not answer and asked.passes and not asked.usual:
            self.passed.add(asked.passes)
        if way.card_type not in (ZAMPOLIT_CARDS, EVENTS):  # there, quotes keep a word of the title from being a mark
            answer = wording.unquoted(answer)
        try:
            commands = way.read(guide, asked, answer) if answer else asked.usual
            self._carry_out(commands, confirm=asked.confirm and not answer)
        except BadValue as error:
            self._complain(error)

    def _may_end_the_step(self) -> bool:
        """Enter says no, so that no habit throws a step away."""
        if not self.asked or not self.asked.unfinished:
            return True
        want = in_action("end", f"{self.asked.unfinished} End the step", formats.YES_NO, default=False)
        ((_, yes),) = interview.ask_all(self._ask_for_a_value, [want])
        return bool(yes)

    def _ask_for_a_value(self, question: str, choices: Sequence[str]) -> str:
        while True:
            answer, before = self._read(question, choices), self._where()
            if answer in choices or not self._command(answer, ()):
                return wording.unquoted(answer)
            if self._where() != before or answer.partition(" ")[0] in REWINDS:
                raise Superseded

    def _where(self) -> object:
        campaign = self.session.open_campaign()
        return campaign and (campaign.day, self.session.overview(campaign).next)

    def _read(self, question: str, choices: Iterable[str]) -> str:
        if self.pasted:
            self.shell.say(Line(question.replace("\n", " ") + self.pasted[0]))
            return self.pasted.pop(0).strip()
        typed = self.read(question, choices, _status_line(self.campaign) if self.campaign else "")
        answer, *self.pasted = (line for _, line in wording.lines(typed.rstrip()))
        return answer.strip()

    def _complain(self, error: FulcrumError) -> None:
        if isinstance(error, BadValue):
            error = Usage(error.message[0].upper() + error.message[1:], *error.remedies)
        self.shell.complain(error)
        if self.pasted:
            self.shell.say(Line(f"The rest of the paste is dropped: {counted(len(self.pasted), 'line')}.", "yellow"))
            self.pasted.clear()

    def _command(self, answer: str, within: tuple[str, ...]) -> bool:
        """Run the answer if it is a command. Commands are in lower case, so a title with a capital never is one."""
        if answer in ("quit", "exit"):
            raise EOFError
        if answer in ("?", "help"):
            self.shell.say(*(Line(text, "cyan", 0) for text in (self.reminder, KEYS, "Every command: --help") if text))
            return True
        if answer.startswith("?"):
            self._carry_out([["lookup", answer[1:]]], echo=False)
            return True
        words = [] if answer.startswith(('"', "'")) else wording.split(answer)
        return bool(words) and (self._subcommand(words, within) or self._whole_command(words, answer))

    def _subcommand(self, words: list[str], within: tuple[str, ...]) -> bool:
        if words == ["event"] and self.campaign and self.campaign.practice:
            self._carry_out([board.DealEvent(self.session.guide(self.campaign, self.passed).leg)])
            return True
        group = next((each for each in within if words[0] in subcommands(each)), None)
        if group:
            flight = self.campaign.mission.flight if self.campaign and self.campaign.mission else ()
            self._carry_out([shorthand.pilot_first([group, *shorthand.whole_names(words, flight)], list(flight))])
        return group is not None

    def _whole_command(self, words: list[str], answer: str) -> bool:
        if words[0] in ("play", "demo", "ui"):
            self._complain(Usage(f"Leave with quit before you run {words[0]}."))
        elif words == ["setup", "new"]:
            self._begin()
        elif words[0] == "note" and len(words) > 2:
            self._carry_out([["note", "--", answer.partition("note")[2].strip()]], echo=False)
        elif words[0] in (*CATALOG, "--help", "-h"):
            self._carry_out([words], echo=False)
        else:
            return False
        return True

    def _completed(self, words: list[str]) -> list[str]:
        words = shorthand.in_full(words)
        if not self.campaign or not self.campaign.mission:
            return words
        return mission_words.completed(words, self.session.guide(self.campaign, self.passed), self._ask_for_a_value)

    def _carry_out(self, commands: Iterable[Action | list[str]], *, echo: bool = True, confirm: bool = False) -> None:
        """Each command is shown as it could have been typed. `confirm` has any of them wait for a yes."""
        with self._recovering():
            for given in commands:
                command = given if isinstance(given, Action) else self._completed(given)
                typed = self.shell.speller.command(command) if isinstance(command, Action) else wording.join(command)
                if (confirm or _is_next(command)) and not self._may_end_the_step():
                    return
                if echo:
                    self.shell.say(Line(f"> {typed}", "dim"))
                if isinstance(command, list) and command[0] in REWINDS:
                    self.passed.clear()
                self.shell.execute(command)

    @contextmanager
    def _recovering(self) -> Iterator[None]:
        """An error, or Ctrl-C at a question, drops the rest of the answer."""
        try:
            yield
        except FulcrumError as error:
            if isinstance(error, Interrupted) and not streams.is_terminal(sys.stdin):
                raise
            self._complain(error)
        except KeyboardInterrupt:
            if not streams.is_terminal(sys.stdin):  # the answers that follow in the pipe would meet other questions
                raise
            self.pasted.clear()
            self.shell.say(Line("Dropped. Ctrl-C again leaves."))
        except Superseded:
            pass


def _is_next(command: Action | list[str]) -> bool:
    return isinstance(command, list) and command[:2] == ["board", "next"] and not _NO_EFFECT & set(command)


def _status_line(campaign: Campaign) -> str:
    tracks = "  ".join(f"{title(track)} {campaign.tracks[track]}" for track in TRACKS)
    return f"Day {campaign.day}/{campaign.days}  SO {campaign.so}  VP {campaign.vp}  {tracks}"


def piped_answers() -> Reader:
    typed = streams.piped_lines()

    def read(prompt: str, _choices: Iterable[str], _status: str) -> str:
        print(prompt, end="", flush=True)
        if (line := next(typed, None)) is None:
            raise EOFError
        answer = line.rstrip("\r\n").replace("\ufeff", "\n").lstrip("\n")
        print("" if streams.is_terminal(sys.stdin) else harmless(answer))
        return answer

    return read
