"""What a rule reports. One kind of record feeds every view."""

from typing import Any, Literal

from msgspec.structs import replace

from fulcrum_cli.model.data import Data
from fulcrum_cli.model.vocabulary import Status, Total


class Term(Data, frozen=True):
    """One named part of a sum."""

    amount: Total
    label: str


def terms(*pairs: tuple[int | None, str]) -> tuple[Term, ...]:
    """The pairs that count for something."""
    return tuple([Term(amount, label) for amount, label in pairs if amount])


def total(parts: tuple[Term, ...]) -> int:
    amount = 0
    for part in parts:
        amount += part.amount
    return amount


# change: `before` plus `why` is `after`. roll: the same, starting from the die kept. card: `after` holds the values
# taken from the box. result: `after` is the value of the JSON key `what`.
FactKind = Literal["change", "roll", "note", "heading", "warning", "reminder", "card", "result"]


# What happened, for code that must tell. `who`, `what` and `note` are for people, and may be the player's own words.
Code = Literal[
    "note", "event", "debrief", "kill", "hits", "target-status", "damaged", "destroyed", "csar", "aborted", "rescued",
    "dismissed", "joins", "level", "co", "zampolit", "renamed", "xp", "override", "fizkultura", "peril",
]  # fmt: skip


class Fact(Data, frozen=True):
    kind: FactKind
    who: str = ""
    what: str = ""
    before: Any = None
    after: Any = None
    why: tuple[Term, ...] = ()
    note: str = ""
    dice: tuple[int, ...] = ()
    code: Code | None = None
    pilot: str = ""  # the id of the Pilot, or the GCI Crew, that it is about
    becomes: Status | None = None  # the new Status that it brings him
    remedy: Any = None  # a `Remedy` for a warning or a reminder. It is for the moment, and is not journaled


def for_the_record(facts: tuple[Fact, ...]) -> tuple[Fact, ...]:
    return tuple(replace(fact, remedy=None) for fact in facts)
