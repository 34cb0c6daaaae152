"""`amend`."""

from typing import Annotated

import typer

from fulcrum_cli.commands import values, words
from fulcrum_cli.commands.options import Command, with_options, writing
from fulcrum_cli.commands.parser import Parser
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.tools import Amend, Show
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.errors import Usage
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.session.history import amend as amending

app = typer.Typer()


@app.command("amend", context_settings={"allow_interspersed_args": False})
@with_options(writing)
def amend(
    shell: Shell,
    seq: Annotated[int | None, values.argument(formats.SEQ, "The entry's number in `history`.")] = None,
    typed: Annotated[list[str], values.argument(formats.TEXT, "What it should have been.", "COMMAND...")] = [],
    strike: Annotated[bool, typer.Option("--strike", help="Strike the entry out instead.")] = False,
    insert: Annotated[
        bool, typer.Option("--insert", help="Put COMMAND before the entry, as something forgotten.")
    ] = False,
) -> None:
    """Correct one old entry, and work everything since out again.

    It shows the knock-on effects, and is one entry, which undo takes back; add --dry-run to see them first. A corrected
    entry keeps its dice and its draws unless you give other dice. If a later entry would no longer fit, nothing changes
    and that entry is named. Options given with no command join the entry's own, or replace them.

    Examples:
      fulcrum amend 17 mission stress 246=3
      fulcrum amend 21 --zone-stress 2
      fulcrum amend 18 --insert mission damaged 102
      fulcrum amend 17 --strike
    """
    if seq is None:
        example = "Then, for example: fulcrum amend 17 mission stress 102=2"
        raise Usage("Say which entry to amend, by its number.", Step(Show("history"), "To find it"), example)
    strike, insert = strike or "--strike" in typed, insert or "--insert" in typed
    own, line = words.sorted_out([word for word in typed if word not in ("--strike", "--insert")])
    if line and line[0].startswith("--") and line[0] != "--help" and not strike and not insert:
        with shell.session.naming(shell.parser.parse(own).options.campaign):
            line = _with_options(shell.parser, words.split(amending.as_typed(shell.session.path, seq)), line)
    command = shell.parser.parse([*own, *line])
    if command.name == "help":
        shell.run(command)
        return
    action = command.what if isinstance(command.what, Action) else None
    recorded = action is not None and not isinstance(action, Amend) and not command.options.no_campaign
    if (line or insert) if strike else not recorded:
        remedies = (f"For example: fulcrum amend {seq} mission stress 102=2", Step(Amend(seq), "Or"))
        raise Usage("Give one command that records something in the game, or --strike.", *remedies)
    shell.run(Command(Amend(seq, action, insert, words.join(line)), command.options, words=shell.words))


def _with_options(parser: Parser, old: list[str], added: list[str]) -> list[str]:
    """An added option replaces the entry's own. Its dice are left out, as it keeps them anyway."""
    old = words.sorted_out(old)[1]
    replaced = {"--dice", *(word.partition("=")[0] for word in added)}
    command = parser.find([word for word in old if word != "--force"])[1]
    if not command:
        raise Usage("That entry holds no command to add options to.", "Give the whole command.")
    kept = [typed for option, typed in command.grouped(old) if not option or replaced.isdisjoint(option.opts)]
    return [*(word for typed in kept for word in typed), *added]
