"""Undo and redo, by appending to the journal."""

from pathlib import Path
from typing import Literal

from fulcrum_cli.model.actions.day import Adjust
from fulcrum_cli.model.actions.tools import Show, Undo
from fulcrum_cli.model.errors import FulcrumError, Refusal
from fulcrum_cli.model.facts import Fact
from fulcrum_cli.model.journal import Document, Entry
from fulcrum_cli.model.names import counted
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.session import commit, remembering
from fulcrum_cli.session.history import timeline
from fulcrum_cli.session.live import RunOptions
from fulcrum_cli.session.result import Result
from fulcrum_cli.store import campaign_file, changes
from fulcrum_cli.store.home import Home
from fulcrum_cli.store.saved import EITHER


def step(
    path: Path,
    home: Home | None,
    kind: Literal["undo", "redo"],
    count: int,
    run_options: RunOptions,
    *,
    turns: bool = False,
) -> Result:
    """Undo or redo that many of the player's own actions, or undo that many Turns on the board."""
    with commit.opened(path, run_options) as saved:
        before, (done, redoable) = saved.campaign, timeline.stacks(saved.entries())
        document = saved.document
        targets = _back_by_turns(done[1:], document, count) if turns else _steps(kind, done[1:], redoable, count)
        for target in targets:
            if target.salvage == "estimated":
                raise Refusal(
                    f"Entry {target.seq} cannot be undone: the state before it was lost when the journal was damaged.",
                    Step(Adjust(), "Put today's numbers right with"),
                )
            document = changes.patch(document, changes.inverse(target.changes) if kind == "undo" else target.changes)
        state = campaign_file.restore(document, f"The state after that {kind} has mistakes", *EITHER)
        verb = "Undone" if kind == "undo" else "Redone"
        facts = tuple(Fact("heading", note=f"{verb} {target.seq}: {target.command}") for target in targets)
        entry = saved.draft(
            kind, run_options.command, state, targets=tuple(target.seq for target in targets), facts=facts
        )
        # The box goes first, so that repeating a command that was cut short completes it.
        home = None if before.practice else home
        in_the_box = remembering.follow(home, kind, targets)
        try:
            seq = commit.record(saved, entry, state, run_options, home)
        except FulcrumError:
            remembering.follow(home, "redo" if kind == "undo" else "undo", targets)
            raise
    facts += tuple(remembering.followed(in_the_box, verb))
    if kind == "undo" and home:
        facts += tuple(remembering.still_remembered(home, targets, before.cards, state.campaign.cards, in_the_box))
    notices = tuple(saved.notices)
    return Result(facts, before, state.campaign, seq, notices=notices, changes=entry.changes, stepped=tuple(targets))


def _steps(kind: Literal["undo", "redo"], done: list[Entry], redoable: list[Entry], count: int) -> list[Entry]:
    if kind == "undo":
        available = [group[::-1] for group in reversed(timeline.grouped(done))]
        why = "Undo stops at the campaign's creation."
    else:
        available = timeline.grouped(reversed(redoable))
        why = "Only what was just undone can be redone."
    if count > len(available):
        only = f"only {counted(len(available), 'step')}" if available else "nothing"
        raise Refusal(f"The journal has {only} to {kind}.", why, Step(Show("history"), "See"))
    return [entry for group in available[:count] for entry in group]


def _back_by_turns(done: list[Entry], document: Document, count: int) -> list[Entry]:
    """Return the entries of the last few Turns. One in which nothing has been done yet does not count."""
    one_by_one = Step(Undo(), "To take back one command")
    if not _turn(document):
        raise Refusal("No Turn is being played on the board.", one_by_one)
    targets: list[Entry] = []
    starts = 0
    for entry in reversed(done):
        if not (turn := _turn(document)):
            break
        document = changes.patch(document, changes.inverse(entry.changes))
        if targets and _turn(document) != turn:
            starts += 1
        if starts == count:
            return targets
        targets.append(entry)
    only = f"only {counted(starts, 'Turn')}" if starts else "no Turn"
    raise Refusal(f"This Mission has {only} to take back.", one_by_one)


def _turn(document: Document) -> int:
    """Return the Turn, which is 0 before Turn 1 and away from the board."""
    return int(document.get("mission", {}).get("board", {}).get("turn", 0))
