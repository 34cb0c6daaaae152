"""Undo and redo, by appending to the journal."""

from pathlib import Path
from typing import Literal

from fulcrum_cli.app import commit, timeline
from fulcrum_cli.app.live import Orders
from fulcrum_cli.model.actions.day import Adjust
from fulcrum_cli.model.actions.tools import Show
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import Fact
from fulcrum_cli.model.names import counted
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.model.result import Result
from fulcrum_cli.store import campaign_file, changes
from fulcrum_cli.store.saved import EITHER


def step(path: Path, kind: Literal["undo", "redo"], count: int, orders: Orders) -> Result:
    with commit.opened(path, orders) as saved:
        before, (done, redoable) = saved.campaign, timeline.stacks(saved.entries())
        available = done[1:] if kind == "undo" else redoable
        if count > len(available):
            why = (
                "Undo stops at the campaign's creation."
                if kind == "undo"
                else "Only what was just undone can be redone."
            )
            only = f"only {counted(len(available), 'step')}" if available else "nothing"
            raise Refusal(f"The journal has {only} to {kind}.", why, Step(Show("history"), "See"))
        targets, document = available[: -count - 1 : -1], saved.document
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
        entry = saved.draft(kind, orders.command, state, targets=tuple(target.seq for target in targets), facts=facts)
        if not orders.dry_run:
            saved.commit(entry, state)
    seq = None if orders.dry_run else entry.seq
    return Result(facts, before, state.campaign, seq, notices=tuple(saved.notices), changes=entry.changes)
