"""The loop of guided play. At any prompt, a command, `?term` or `undo` is taken as such."""

import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import count

from typer import BadParameter

from fulcrum_cli.cli import streams
from fulcrum_cli.cli import words as wording
from fulcrum_cli.cli.catalog import CATALOG
from fulcrum_cli.cli.declare import subcommands
from fulcrum_cli.cli.desk import Desk, question
from fulcrum_cli.cli.play import guide, shorthand
from fulcrum_cli.cli.play.question import Commands, Question
from fulcrum_cli.gate import cards, derived, places
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.errors import FulcrumError, Usage, Want
from fulcrum_cli.model.names import counted, slug
from fulcrum_cli.model.vocabulary import TRACKS, title
from fulcrum_cli.odds import autopilot
from fulcrum_cli.views.page import Line, harmless

Reader = Callable[[str, Iterable[str], str], str]  # from a prompt, the words for Tab, and the status line

KEYS = (
    "Enter takes the answer in [brackets]. Any command works here too: "
    "status, undo, note TEXT, ?term to look something up, help, quit. "
    "Within a card's questions, back goes back one, and Ctrl-C drops them."
)
_REWINDS = ("undo", "redo", "amend", "use", "rebuild")


class Superseded(Exception):
    """A command typed at a question has moved the game on, so the question no longer stands."""


class Session:
    def __init__(self, desk: Desk, read: Reader, *, own_dice: bool) -> None:
        self.desk, self.read, self.own_dice = desk, read, own_dice
        self.campaign: Campaign | None = None
        self.passed: set[object] = set()
        self.reminded: set[str] = set()
        self.last: Question | None = None
        self.pasted: list[str] = []  # the later lines of a paste, each the answer to a question to come
        desk.seat.prompt, desk.seat.guided = self.want, True

    def run(self, *, new: bool, practice: bool, interceptor: bool) -> None:
        self.desk.say(Line(KEYS, "dim", 0))
        with suppress(EOFError, KeyboardInterrupt):
            if practice:
                self.carry_out(_practice(interceptor=interceptor))
            elif new:
                self._begin(interceptor=interceptor)
            elif self.desk.open_path:
                self.desk.execute(["status"])
            while self._turn():
                pass
        self.desk.say(Line("Everything is saved. To go on: fulcrum play"))

    def _begin(self, *, interceptor: bool = False) -> None:
        before = self.desk.open_path

        def begin(answer: str) -> Commands:
            if answer.lower() == "practice":
                return _practice(interceptor=interceptor)
            return [["setup", "new", answer, *["--interceptor"] * interceptor]]

        reminder = (
            "Name it as its Campaign Sheet does, and that sheet is remembered. With no game at hand, type: practice"
        )
        while self.desk.open_path == before:
            self._put(Question("new", "New campaign", begin, reminder=reminder))

    def _turn(self) -> bool:
        if not self.desk.open_path:
            self._begin()
        campaign, table = self.desk.consult()
        self._show_board(campaign)
        self.campaign = campaign
        self.desk.seat.own_dice = self.own_dice or not campaign.practice
        if campaign.phase == "ended":
            self._put(
                Question("ended", "The campaign is over: log, report, undo or setup new", self._leave, enter="quit")
            )
        elif campaign.practice and (advice := autopilot.next_commands(campaign, table)):
            self._put(self._advised(self._guide(campaign).question(), advice))
        else:
            self._put(self._guide(campaign).question())
        return True

    def _show_board(self, campaign: Campaign) -> None:
        """Once for each step: the display where Aircraft move, and the legal shots where they attack."""
        board, before = campaign.board, self.campaign and self.campaign.board
        if board and not (before and (before.turn, before.step) == (board.turn, board.step)):
            shots, brief = [["board", "shots"]], [["board", "show", "--brief"]]
            shown = {"enemy": [], "home-bound": [], "fast": shots, "slow": shots, "move": brief}
            self.carry_out(shown.get(board.step, [["board"]]), echo=False)

    def _guide(self, campaign: Campaign) -> guide.Guide:
        boxed = cards.shelf_only(self.desk.seat.home, campaign, "pilots").pilots if campaign.phase == "setup" else {}
        return guide.Guide(campaign, derived.overview(campaign), self.passed, list(boxed))

    @staticmethod
    def _advised(asked: Question, advice: list[str]) -> Question:
        """In a practice campaign, Enter does what the demo would."""

        def answer(typed: str) -> Commands:
            return asked.answer(typed) if typed else [wording.split(line) for line in advice]

        return asked._replace(answer=answer, default="", enter=advice[0] + " ..." * (len(advice) > 1))

    def _leave(self, answer: str) -> Commands:
        if answer:
            raise BadParameter("that is no command. Enter leaves.")
        raise EOFError

    def _put(self, asked: Question) -> None:
        """Ask one question, and do what the answer says."""
        self.last = asked
        *context, text = asked.text.split("\n")
        fresh = [Line(f"* {asked.reminder}", "cyan")] if asked.reminder and asked.key not in self.reminded else []
        self.reminded.add(asked.key)
        self.desk.say(Line(), *fresh, *map(Line, context))
        want = Want("", text, default=f"Enter: {asked.enter}" if asked.enter else asked.default)
        answer = self._read(
            want, (*map(slug, asked.choices), *(sub for group in asked.within for sub in subcommands(group)))
        )
        if not self._command(answer, asked.within) and (answer or asked.default or asked.enter):
            try:
                self.carry_out(asked.answer(_unquoted(answer) or asked.default))
                if asked.key == "attack" and derived.overview(self.desk.campaign()).attacks_over:
                    self.carry_out([["board", "next"]])
            except BadParameter as error:
                self._complain(Usage(error.message[0].upper() + error.message[1:]))

    def want(self, want: Want) -> str:
        """A value that a command lacks."""
        while True:
            answer, before = self._read(want, want.choices), self._where()
            if answer in want.choices or not self._command(answer, ()):
                return _unquoted(answer)
            if self._where() != before or wording.split(answer)[:1] in ([each] for each in _REWINDS):
                raise Superseded

    def _where(self) -> object:
        campaign = self.desk.open_campaign()
        return campaign and (campaign.day, derived.next_step(campaign))

    def _read(self, want: Want, choices: Iterable[str]) -> str:
        campaign, status = self.campaign, ""
        if campaign:
            tracks = "  ".join(f"{title(track)} {campaign.tracks[track]}" for track in TRACKS)
            status = f"Day {campaign.day}/{campaign.days}  SO {campaign.so}  VP {campaign.vp}  {tracks}"
        if self.pasted:
            self.desk.say(Line(question(want) + self.pasted[0]))
            return self.pasted.pop(0).strip()
        answer, *self.pasted = (line for _, line in wording.lines(self.read(question(want), choices, status).rstrip()))
        return answer.strip()

    def _complain(self, error: FulcrumError) -> None:
        self.desk.complain(error)
        if self.pasted:
            self.desk.say(Line(f"The rest of the paste is dropped: {counted(len(self.pasted), 'line')}.", "yellow"))
            self.pasted.clear()

    def _command(self, answer: str, within: tuple[str, ...]) -> bool:
        """Run the answer if it is a command. Commands are in lower case, so a title with a capital never is one."""
        words = [] if answer.startswith(('"', "'")) else wording.split(answer)
        if answer in ("quit", "exit"):
            raise EOFError
        if answer in ("?", "help"):
            self.desk.say(
                *(
                    Line(text, "cyan", 0)
                    for text in (self.last and self.last.reminder, KEYS, "Every command: --help")
                    if text
                )
            )
        elif answer.startswith("?"):
            self.carry_out([["lookup", answer[1:]]], echo=False)
        elif words and words[0] in ("play", "demo"):
            self.desk.complain(Usage(f"Leave with quit before you run {words[0]}."))
        elif words == ["setup", "new"]:
            self._begin()
        elif words == ["event"] and self.campaign and self.campaign.practice:
            self.carry_out([["deck", "event"]])
        elif group := next((each for each in within if words and words[0] in subcommands(each)), None):
            flight = self.campaign.mission.flight if self.campaign and self.campaign.mission else ()
            self.carry_out([shorthand.expand([group, *words], list(flight))])
        elif words and (words[0] in CATALOG or words[0] in ("--help", "-h")):
            as_typed = words[0] == "note" and len(words) > 2
            self.carry_out([["note", "--", answer.partition("note")[2].strip()] if as_typed else words], echo=False)
        else:
            return False
        return True

    def carry_out(self, commands: Iterable[list[str]], *, echo: bool = True) -> None:
        """Each command is shown as it could have been typed. An error, or Ctrl-C at a question, drops the rest."""
        try:
            for words in commands:
                if echo:
                    self.desk.say(Line(f"> {wording.join(words)}", "dim"))
                if words[0] in _REWINDS:
                    self.passed.clear()
                self.desk.execute(words)
        except FulcrumError as error:
            self._complain(error)
        except KeyboardInterrupt:
            self.desk.say(Line("Dropped. Ctrl-C again leaves."))
        except Superseded:
            pass


def _practice(*, interceptor: bool) -> Commands:
    names = (f"Practice {number}" for number in count(1))
    name = next(each for each in names if not places.exists(places.default(each)))
    return [wording.split(autopilot.opening(name, interceptor=interceptor))]


def _unquoted(answer: str) -> str:
    words = wording.split(answer)
    return words[0] if len(words) == 1 and answer[0] in "\"'" else answer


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
