"""The one reader of what a player types at a prompt, for both front ends."""

from collections.abc import Iterator

from fulcrum_cli.commands import asking, spelling, words
from fulcrum_cli.commands.front_end import FrontEnd
from fulcrum_cli.commands.options import Command
from fulcrum_cli.commands.parser import Parser
from fulcrum_cli.commands.reader import (
    answers,
    mission_answers,  # noqa: F401 (it adds its kinds to `answers.read`)
    mission_words,
    shorthand,
)
from fulcrum_cli.guide.moment import Moment
from fulcrum_cli.guide.prompt import Choice, Prompt
from fulcrum_cli.model.actions import Action, board
from fulcrum_cli.model.actions.mission import Arm
from fulcrum_cli.model.names import candidates, slug, whole_names

_FIGHTING = {"attack", "identify", "escort", "decoy", "suppress", "evade", "take"}  # each has its moment on the board

_NEED_A_NAME = ("attack", "suppress", "enemy", "interfere")  # rolls whose only argument is never the Pilot


class LineReader:
    def __init__(self, parser: Parser, front: FrontEnd, moment: Moment) -> None:
        """The front end is asked where a line could mean two things."""
        self.parser, self.front, self.moment = parser, front, moment

    def read(self, prompt: Prompt, line: str) -> Choice | list[Command]:
        """Return what a line stands for: one of the choices, a command, or the prompt's own kind of action."""
        if not prompt.names_a_choice(line) and (command := self.subcommand(line) or self.command(line)):
            return [command]
        return self.answer(prompt, line)

    def answer(self, prompt: Prompt, line: str) -> Choice | list[Command]:
        """Read a line that is no command."""
        if choice := prompt.named(line):
            return choice
        if not line or not prompt.line:
            raise asking.no_such_choice(prompt, line)
        found = answers.read(prompt.line, answers.Typed(line, prompt, self.moment, self.parser))
        return found if isinstance(found, Choice) else [self._parsed(each) for each in found]

    def command(self, line: str) -> Command | None:
        """Read a whole command, or `?term`. Commands are in lower case, so a title with a capital never is one."""
        line = line.removeprefix("fulcrum ")
        typed = [] if line.startswith(('"', "'")) else words.split(line)
        if line.startswith("?"):
            typed = ["lookup", line[1:]]
        elif not typed or typed[0] not in (*self.parser.listings, "--help", "-h"):
            return None
        prose = line.partition("note")[2].strip()
        if typed[0] == "note" and typed[2:] and (prose != " ".join(typed[1:]) or " -" in line):
            typed = ["note", "--", prose]  # so that its quotes and dashes are kept
        return self._parsed(typed)._replace(as_typed=True)

    def subcommand(self, line: str) -> Command | None:
        """Read a command that is typed without its first word: `spend 2`, `kill 102` or `102 kill`."""
        typed, campaign = [] if line.startswith(('"', "'")) else words.split(line), self.moment.campaign
        if typed == ["event"] and campaign.practice and campaign.mission:
            return self._parsed(board.DealEvent())
        if campaign.mission:
            typed = whole_names(typed, campaign.pilots)
        if typed and (group := self.group_of(typed[0])):
            flight = campaign.mission.flight if campaign.mission and group == "roll" else ()
            is_named = typed[1 + (typed[0] in _NEED_A_NAME) :] and len(candidates(typed[1], flight)) == 1
            his = self._by_a_pilot(typed[1], typed[0], typed[2:]) if is_named else None
            return self._parsed(his or [group, *typed])
        if campaign.mission and typed[1:] and (typed[0].isdecimal() or candidates(typed[0], campaign.pilots)):
            his = self._by_a_pilot(typed[0], typed[1], typed[2:])
            return self._parsed(his) if his else None
        return None

    def _by_a_pilot(self, who: str, verb: str, rest: list[str]) -> list[str] | None:
        """Return the words of a command with a Pilot in his place, if it has one for him."""
        group = self.group_of(verb) or ""
        if not (command := self.parser.find([group, verb])[1] if group else None):
            return None
        first = command.params[0]
        if first.param_type_name == "argument" and (first.metavar or "").strip("[").startswith("PILOT"):
            return [group, verb, who, *rest]
        takes_him = group == "roll" and "--pilot" in command.options
        return [group, verb, *rest, "--pilot", who] if takes_him else None

    @property
    def groups(self) -> tuple[str, ...]:
        """The groups whose commands may now be typed without the group's name."""
        campaign = self.moment.campaign
        if campaign.mission:
            return ("board", "mission", "deck", "roll") if self._is_on_the_board else ("mission", "roll")
        return {"setup": ("setup",) if campaign.name else (), "daily-operations": ("day",)}.get(campaign.phase, ())

    @property
    def _is_on_the_board(self) -> bool:
        now = self.moment.campaign.board
        return bool(now and now.step != "home-bound")

    def group_of(self, word: str) -> str | None:
        return next((group for group in self.groups if word in self.parser.subcommands(group)), None)

    def _parsed(self, line: Action | list[str]) -> Command:
        if isinstance(line, Action):
            return self.parser.parse(spelling.words_of(line))
        typed = shorthand.in_full(self.parser, line)
        if self.moment.campaign.mission:
            typed = mission_words.completed(typed, self.moment, self.front)
        return asking.parsed(self.parser, self.front, typed)

    def words_for_tab(self, prompt: Prompt) -> Iterator[str]:
        yield from (word for choice in prompt.choices for word in choice.words[:1])
        if prompt.searchable:
            yield from (slug(each.label) for each in prompt.choices if not each.words and isinstance(each.answer, list))
        yield from map(slug, prompt.names())
        if not isinstance(prompt.line, Arm):  # there, only what he may carry
            closed = _FIGHTING - self._due() if self._is_on_the_board else set()
            yield from (name for group in self.groups for name in self.parser.subcommands(group) if name not in closed)

    def _due(self) -> set[str]:
        """Return the last word of each command that could come next."""
        step = self.moment.overview.next
        actions = (step.action, *step.instead, *step.first) if step else ()
        return {spelling.name_of(action).split()[-1] for action in actions}
