"""Guided play, as both front ends do it: what is due, and what an answer to it sets going."""

from collections.abc import Iterable

from msgspec.structs import replace

from fulcrum_cli.commands import asking
from fulcrum_cli.commands.options import Command
from fulcrum_cli.commands.reader.line import LineReader
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.commands.words import join, split
from fulcrum_cli.guide.moment import Moment
from fulcrum_cli.guide.prompt import Choice, Prompt, Wish
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.board import Advance
from fulcrum_cli.model.campaign import Campaign, blank_campaign
from fulcrum_cli.model.errors import Usage

_REWINDS = ("undo", "redo", "amend", "use", "rebuild", "setup new")


class Sitting:
    def __init__(self, shell: Shell, *, own_dice: bool | None = None) -> None:
        """With `own_dice` None, the player rolls in any campaign but a practice one."""
        self._shell, self.session, self.front, self.own_dice = shell, shell.session, shell.front, own_dice
        self.moment = Moment(self.session, blank_campaign())
        self.last: Command | None = None

    @property
    def shell(self) -> Shell:
        own_dice = not self.moment.campaign.practice if self.own_dice is None else self.own_dice
        return replace(self._shell, front=self.front, asks=True, guided=True, own_dice=own_dice)

    @property
    def reader(self) -> LineReader:
        return LineReader(self._shell.parser, self.front, self.moment)

    def look(self, campaign: Campaign | None = None) -> Moment:
        """Take up the campaign as it now stands."""
        self.moment = Moment(self.session, campaign or self.session.campaign(), self.moment.memory)
        return self.moment

    def follow(self, action: Action) -> None:
        """Carry out a step that needs no question. It is undone with the one before it."""
        command = self.shell.command(action)
        self.front.echo(f"{join(command.words)}  (by itself)", typed=False)
        self.shell.run(command, automatic=True)

    def answer(self, prompt: Prompt, reply: Choice | str, *, commands: bool = True) -> Prompt | Wish | None:
        """Do what a choice or a typed line stands for. Return what follows, if it is not simply what is due.

        Without `commands`, a line is only ever an answer.
        """
        read = self.reader.read if commands else self.reader.answer
        meant = reply if isinstance(reply, Choice) else read(prompt, reply)
        if not isinstance(meant, Choice):
            self.run(meant, prompt.unfinished)
        elif meant.confirm and not asking.confirm(self.front, meant.confirm):
            return prompt
        elif isinstance(meant.answer, str):
            return meant.answer
        elif callable(meant.answer):
            return meant.answer()
        else:
            self.perform(meant.answer)
        return None

    def command(self, prompt: Prompt, line: str) -> Prompt | Wish | None:
        """Do what is typed as a command. It may answer the prompt instead, unless any word could be a name there."""
        if prompt.line and not prompt.searchable:
            return self.answer(prompt, line)
        command = self.reader.subcommand(line) or self.reader.command(line) or self.shell.command(split(line))
        self.run([command], prompt.unfinished)
        return None

    def fill_in(self, form: Prompt) -> Prompt | None:
        """Put a form that no command is waiting for, and record what it stands for. Return any prompt that follows."""
        assert form.then
        self.perform(form.then(self.front.fill(form)))
        if not form.after:
            return None
        self.look()
        return form.after()

    def perform(self, actions: Iterable[Action]) -> None:
        self.run(map(self.shell.command, actions))

    def run(self, commands: Iterable[Command], unfinished: str = "") -> None:
        """Run commands in turn. `unfinished` is asked before any of them ends the board's step."""
        for command in commands:
            if command.name in ("play", "ui"):
                raise Usage(f"Leave this game before you run {command.name}.")
            ends_the_step = isinstance(command.what, Advance) and not command.options.dry_run
            if unfinished and ends_the_step and not asking.confirm(self.front, unfinished):
                return
            self.front.echo(join(command.words), typed=command.as_typed)
            if rewinds(command):  # the questions that were passed over are due again
                self.moment.memory.passed.clear()
            self.last = command
            self.shell.run(command)

    def override(self) -> None:
        """Run the last command again, whatever rule refused it."""
        if last := self.last:
            self.run([last._replace(options=last.options._replace(force=True), words=(*last.words, "--force"))])


def rewinds(command: Command) -> bool:
    """Whether a command may leave another state, or another campaign, in place of this one."""
    return command.name in _REWINDS
