"""`amend`."""

from typing import Annotated

from fulcrum_cli.cli import values, words
from fulcrum_cli.cli.declare import Arg, Opt, command, writing
from fulcrum_cli.cli.desk import Desk
from fulcrum_cli.cli.parser import parse, without
from fulcrum_cli.gate import amend as amending
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.errors import Usage
from fulcrum_cli.views.page import Page


@command("amend", writing, passes_on=True)
def amend(
    desk: Desk,
    seq: Annotated[int, Arg("SEQ", "The entry's number in `history`.", values.whole(1, 10**9))],
    typed: Annotated[tuple[str, ...], Arg("COMMAND", "What it should have been.", values.text)] = (),
    strike: Annotated[bool, Opt("Strike the entry out instead.")] = False,
    insert: Annotated[bool, Opt("Put COMMAND before the entry, as something forgotten.")] = False,
) -> Page | None:
    """Correct one old entry, and work everything since out again.

    It shows the knock-on effects, and is one entry, which undo takes back; add --dry-run to see them first. A corrected
    entry keeps its dice and its draws unless you give other dice. If a later entry would no longer fit, nothing changes
    and that entry is named. Options given with no command join the entry's own, or replace them.

    fulcrum amend 17 mission stress 246=3
    fulcrum amend 21 --zone-stress 2
    fulcrum amend 18 --insert mission damaged 102
    fulcrum amend 17 --strike
    """
    strike, insert = strike or "--strike" in typed, insert or "--insert" in typed
    line = [word for word in typed if word not in ("--strike", "--insert")]
    own, added = _sorted_out(line)
    if not strike and not insert and added and added[0].startswith("--") and added[0] != "--help":
        desk.options = request.options.within(desk.options) if (request := parse(own)) else desk.options
        typed_before = _sorted_out(words.split(amending.as_typed(desk.path, seq)))[1]
        line = [*without(typed_before, {"--dice", *(word.partition("=")[0] for word in added)}), *line]
    if not (request := parse(line)):
        return None
    desk.options = request.options.within(desk.options)
    action = request.what if isinstance(request.what, Action) else None
    if (
        strike == bool(action)
        or request.options.no_campaign
        or (strike and (insert or getattr(request.what, "func", None)))
    ):
        remedy = f"For example: fulcrum amend {seq} mission stress 102=2\nOr: fulcrum amend {seq} --strike"
        raise Usage("Give one command that records something in the game, or --strike.", remedy)
    corrected = words.join(_sorted_out(line)[1])
    return desk.page(amending.amend(desk.path, seq, action, corrected, desk.orders, desk.seat.home, insert=insert))


def _sorted_out(line: list[str]) -> tuple[list[str], list[str]]:
    """The options that say how to run a command, and the rest, which say what it records."""
    own, rest = list[str](), list[str]()
    for before, word in zip(["", *line], line, strict=False):
        names_the_file = {before, word.partition("=")[0]} & {"-c", "--campaign"}
        (own if names_the_file or word in ("--json", "--dry-run") else rest).append(word)
    return own, rest
