"""What a player can ask for besides playing. A remedy may name one of these; none is ever journaled as an action."""

from typing import Literal

from fulcrum_cli.model.actions import Action

View = Literal[
    "play", "status", "log", "history", "campaigns", "problems", "cards", "gaps", "plan", "board", "shots", "layout"
]


class Show(Action, frozen=True):
    view: View


class Undo(Action, frozen=True):
    pass


class Rebuild(Action, frozen=True):
    from_file: bool = False
    file: str | None = None  # if it is not the campaign in hand


class Use(Action, frozen=True):
    file: str


class Amend(Action, frozen=True):
    seq: int
    action: Action | None = None  # None strikes the entry out
    insert: bool = False
    command: str = ""  # the new action, for the journal, in the front end's own words


class Rescore(Action, frozen=True):
    """Play on from that entry with the cards that were corrected after it."""

    seq: int


class ShowOdds(Action, frozen=True):
    roll: Action


class OpenCard(Action, frozen=True):
    """Look at a card, or type it in."""

    key: tuple[str, ...]  # its path in a box: the shelf, the name, and any Skill Level, phase, track, zone or length
    fields: tuple[str, ...] = ()  # those to give
    lacking: tuple[str, ...] = ()  # those of which it likely has none


class ForgetCard(Action, frozen=True):
    card_type: str
    name: str
