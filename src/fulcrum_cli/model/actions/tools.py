"""What a player can ask for besides playing. A remedy may name one of these; none is ever journaled as an action."""

from __future__ import annotations

from typing import Annotated, Literal

from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.cards.fields import Field, argument
from fulcrum_cli.model.cards.formats import FILE, MARK, NAME, each

View = Literal[
    "ui", "play", "status", "log", "history", "campaigns", "problems", "cards", "plan", "board", "map", "shots",
    "layout", "phrases",
]  # fmt: skip


class Tool(Action, frozen=True):
    """Stands for a command that is written by hand."""


class Show(Tool, frozen=True):
    view: View


class Undo(Tool, frozen=True, tag="undo"):
    turn: Annotated[bool, Field("Go back to the start of the Turn", MARK)] = False


class Redo(Tool, frozen=True, tag="redo"):
    pass


class Rebuild(Tool, frozen=True, tag="rebuild"):
    from_file: Annotated[bool, Field("Trust the campaign file", MARK)] = False
    file: Annotated[str | None, Field("If it is not the campaign in hand", FILE, word="campaign")] = None


class Use(Tool, frozen=True, tag="use"):
    file: Annotated[str, argument("The campaign's file", FILE)]


class Amend(Tool, frozen=True, tag="amend"):
    seq: int
    action: Action | None = None  # None strikes the entry out
    insert: bool = False
    command: str = ""  # the new action, for the journal, in the front end's own words


class ShowOdds(Tool, frozen=True):
    roll: Action


class OpenCard(Tool, frozen=True, tag="card"):
    """Look at a card, or type it in."""

    key: tuple[str, ...]  # its path in a box: the shelf, the name, and any Skill Level, phase, track, zone or length
    fields: tuple[str, ...] = ()  # those to give


class ConfirmSkill(Tool, frozen=True, tag="card skill"):
    name: str


class OwnExpansions(Tool, frozen=True, tag="card expansions"):
    names: Annotated[tuple[str, ...], argument("Those that he owns", each(NAME))]


class ForgetCard(Tool, frozen=True, tag="card forget"):
    card_type: str
    name: str
