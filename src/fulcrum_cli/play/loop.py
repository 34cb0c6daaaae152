"""The loop of guided play. At any question, a command, `?term` or `undo` is taken as such."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

from msgspec.structs import replace

from fulcrum_cli.commands import streams
from fulcrum_cli.commands import words as wording
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.commands.sitting import Sitting, rewinds
from fulcrum_cli.guide import beginning, board, guide
from fulcrum_cli.guide.prompt import Prompt, Wish
from fulcrum_cli.model.actions.tools import Show
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.errors import FulcrumError, Interrupted
from fulcrum_cli.model.names import counted
from fulcrum_cli.model.vocabulary import TRACKS, title
from fulcrum_cli.play import questions
from fulcrum_cli.play.teaching import how_to_type
from fulcrum_cli.play.terminal import Terminal
from fulcrum_cli.views.page import Line, page
from fulcrum_cli.views.text import harmless

Keys = Callable[[str, Iterable[str], str], str]  # reads a line, from a question, the words for Tab, and the status line
KEYS = (
    "Enter takes the answer in [brackets]. Any command works here too: "
    "status, undo, note TEXT, ?term to look something up, help, quit. "
    "Within a card's questions, back goes back one, and Ctrl-C drops them."
)


class Superseded(Exception):
    """A command typed at a question has moved the game on, so the question no longer stands."""


class Play(Terminal):
    def __init__(self, shell: Shell, keys: Keys, *, own_dice: bool) -> None:
        super().__init__()
        self.sitting = Sitting(replace(shell, front=self), own_dice=own_dice or None)
        self.session, self.keys = shell.session, keys
        self.asked: object = None  # the question last put, whose tables need not be shown again
        self.unfinished = ""  # what needs a yes before a command ends the board's step
        self.step: object = None  # of the board, when it was last shown
        self.reminder = ""  # of the question in hand
        self.pasted: list[str] = []  # the later lines of a paste, each the answer to a question to come

    def run(self, *, new: bool, practice: bool, interceptor: bool, hard: bool) -> None:
        self._say(Line(KEYS, "dim", 0))
        leaving = (EOFError, KeyboardInterrupt) if streams.is_terminal(sys.stdin) else (EOFError,)
        with suppress(*leaving):
            if practice:
                self.sitting.perform([beginning.practice(interceptor=interceptor, hard=hard)])
            elif new:
                self._begin(interceptor=interceptor)
            elif self.session.begun:
                self.sitting.shell.execute(Show("status"))
            while True:
                self._turn()
        again = self.sitting.shell.speller.line(Show("play"))
        self._say(Line(f"Everything is saved. To go on: {again}", hang=None))

    def _begin(self, *, interceptor: bool = False) -> None:
        before = self.session.begun and self.session.path
        while (self.session.begun and self.session.path) == before:
            self._put(beginning.new_campaign(self.session, interceptor=interceptor))

    def _turn(self) -> None:
        if not self.session.begun:
            self._begin()
        moment = self.sitting.look()
        if action := guide.follows(moment):
            with self._recovering():
                self.sitting.follow(action)
            return
        now = moment.campaign.board
        if now and (now.turn, now.step) != self.step:
            with self._recovering():
                for view in board.VIEWS.get(now.step, ()):
                    self.sitting.shell.execute(view)
        self.step = now and (now.turn, now.step)
        prompt = guide.due(moment)
        self._put(guide.advised(moment, prompt) if moment.campaign.practice else prompt)

    def _put(self, prompt: Prompt) -> None:
        """Ask one question, and do what the answer says."""
        self._remind(" ".join(filter(None, (prompt.reminder, how_to_type(prompt, self.sitting.moment)))))
        question = questions.text_of(prompt)
        self.show(page({}, questions.notes(prompt, with_tables=(question, prompt.tables) != self.asked)))
        self.asked, self.unfinished = (question, prompt.tables), prompt.unfinished
        line = self._next_line(question, self.sitting.reader.words_for_tab(prompt))
        if self._is_for_play_itself(line) or not (line or prompt.usual):
            return
        following: Prompt | Wish | None = "campaigns" if line == "setup new" else None
        with self._recovering():
            following = following or self.sitting.answer(prompt, line)
        if following == "quit":
            raise EOFError
        if following == "campaigns":
            self._begin()
        elif isinstance(following, Prompt) and following.fields:
            with self._recovering():
                self.sitting.fill_in(following)
        elif isinstance(following, Prompt) and following is not prompt:
            self._put(following)

    def _remind(self, reminder: str) -> None:
        """Each is shown the first time only, and after that by `help`."""
        self.reminder = reminder
        self._say(Line())
        if reminder and reminder not in self.taught:
            self._say(Line(f"* {reminder}", "cyan"))
        self.taught.add(reminder)

    def _is_for_play_itself(self, line: str) -> bool:
        if line in ("quit", "exit"):
            raise EOFError
        if line in ("?", "help"):
            self._say(*(Line(text, "cyan", 0) for text in (self.reminder, KEYS, "Every command: --help") if text))
        return line in ("?", "help")

    def read(self, question: str, words: Iterable[str]) -> str:
        """Ask a question that comes up within a command. Another command may be typed at it, too."""
        words = list(words)
        while True:
            line, before = self._next_line(question, words), self._where()
            if self._is_for_play_itself(line):
                continue
            command = None
            with self._recovering():
                if line in words or not (command := self.sitting.reader.command(line)):
                    return wording.unquoted(line)
                self.sitting.run([command], self.unfinished)
            if self._where() != before or (command and rewinds(command)):
                raise Superseded

    def _where(self) -> object:
        campaign = self.session.campaign() if self.session.begun else None
        return campaign and (campaign.day, self.session.overview(campaign).next)

    def _next_line(self, question: str, words: Iterable[str]) -> str:
        if self.pasted:
            self._say(Line(question.replace("\n", " ") + self.pasted[0]))
            return self.pasted.pop(0).strip()
        typed = self.keys(question, words, _status_line(self.sitting.moment.campaign))
        first, *self.pasted = (line for _, line in wording.lines(typed.rstrip()))
        return first.strip()

    def _say(self, *lines: Line) -> None:
        self.show(page({}, lines))

    @contextmanager
    def _recovering(self) -> Iterator[None]:
        """An error, or Ctrl-C at a question, drops the rest of the answer, and of a paste."""
        try:
            yield
        except (Interrupted, KeyboardInterrupt):
            if not streams.is_terminal(sys.stdin):  # the answers that follow in the pipe would meet other questions
                raise
            self._say(Line("Dropped. Ctrl-C again leaves."))
            self.pasted.clear()
        except FulcrumError as error:
            self.sitting.shell.complain(error)
            if self.pasted:
                self._say(Line(f"The rest of the paste is dropped: {counted(len(self.pasted), 'line')}.", "yellow"))
            self.pasted.clear()
        except Superseded:
            pass


def _status_line(campaign: Campaign) -> str:
    if not campaign.name:
        return ""
    tracks = "  ".join(f"{title(track)} {campaign.tracks[track]}" for track in TRACKS)
    return f"Day {campaign.day}/{campaign.days}  SO {campaign.so}  VP {campaign.vp}  {tracks}"


def piped_answers() -> Keys:
    typed = streams.piped_lines()

    def read(question: str, _words: Iterable[str], _status: str) -> str:
        print(question, end="", flush=True)
        if (line := next(typed, None)) is None:
            raise EOFError
        answer = line.rstrip("\r\n").replace("\ufeff", "\n").lstrip("\n")
        print("" if streams.is_terminal(sys.stdin) else harmless(answer))
        return answer

    return read
