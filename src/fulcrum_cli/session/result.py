"""What a session hands back."""

from pathlib import Path
from typing import NamedTuple

from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.facts import Fact
from fulcrum_cli.model.journal import Change, Entry
from fulcrum_cli.model.remedies import Step, Todo


class Result(NamedTuple):
    facts: tuple[Fact, ...]
    before: Campaign | None = None
    after: Campaign | None = None  # None: no campaign was involved
    seq: int | None = None  # None: nothing was journaled
    dice: tuple[int, ...] = ()
    spare_dice: tuple[int, ...] = ()
    notices: tuple[str, ...] = ()
    changes: tuple[Change, ...] = ()  # worth showing: an undo or an amendment has no arithmetic of its own
    stepped: tuple[Entry, ...] = ()  # those undone or redone, each of which has one of the first facts
    stopped_at: str | None = None  # the die that a dry run lacks
    created: Path | None = None
    next: Step | None = None
    todo: tuple[Todo, ...] = ()
    new_todo: tuple[Todo, ...] = ()  # what the action has left owing
