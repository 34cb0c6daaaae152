"""One line of the journal."""

from typing import Any, Literal, NamedTuple

from msgspec import Struct

from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.facts import Fact

Document = dict[str, Any]  # a campaign as its TOML parses, less the stamp

# start: the first entry of a journal begun from an existing file. edit: a change made by hand in the file.
# comment: comments lifted out of the file. restore: a change that `rebuild` worked out, where lines were lost.
EntryKind = Literal["action", "undo", "redo", "amend", "edit", "comment", "start", "restore"]


def seq_of(stamp: str) -> int:
    """0 if the stamp is not in its usual form."""
    number = stamp.partition(":")[0]
    return int(number) if number.isdecimal() and len(number) < 12 else 0


class Played(NamedTuple):
    """What the last entry did, if it was made at this sitting."""

    action: Action
    automatic: bool


class Record(Struct, frozen=True, omit_defaults=True):
    pass


class Change(Record, frozen=True):
    """TOML has no null, so None means that the key is absent."""

    path: tuple[str, ...]
    before: Any = None
    after: Any = None


class Die(Record, frozen=True):
    face: int
    purpose: str
    source: Literal["typed", "generated", "named"]  # named: it stands for a pick that the player made on the table


class ReplayInputs(Record, frozen=True):
    """What the table handed to the rules: enough to replay the action without the box."""

    dice: tuple[Die, ...] = ()
    cards: Document = {}
    names: dict[str, tuple[str, ...]] = {}
    overrides: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()  # what the player chose, where a clause left it to him
    answers: Document = {}  # what the player said of his cards when he was asked
    asks: bool = False  # whether he was there to be asked, or the script was strict


NOTHING_SERVED = ReplayInputs()


class Entry(Record, frozen=True, kw_only=True):
    format: int
    campaign: str
    seq: int
    time: str
    day: int
    kind: EntryKind
    command: str
    action: Document = {}
    served: ReplayInputs = NOTHING_SERVED
    read: tuple[str, ...] | None = None  # the ids of the cards that the rules looked up; format 1 does not say
    automatic: bool = False  # it followed by itself from the entry before, and is undone and redone with it
    targets: tuple[int, ...] = ()  # the entries undone, redone, amended or rescored; or what a hand edit was made on
    rewritten: "tuple[Entry, ...]" = ()  # amended or rescored, as they now read. Other targets are struck out
    facts: tuple[Fact, ...] = ()
    # lost: it stands in for one entry. gap: for several. estimated, in format 1 only: no hash vouches for it.
    salvage: Literal["", "lost", "gap", "estimated"] = ""
    source: str = ""  # the stamp of the campaign file that it was taken from, if that stamp has a higher number
    changes: tuple[Change, ...]
    state: str

    @property
    def stamp(self) -> str:
        return f"{self.seq}:{self.state}"
