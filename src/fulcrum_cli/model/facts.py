"""What a rule reports. One kind of record feeds every view."""

from typing import Any, Literal

from fulcrum_cli.model.cards import Data
from fulcrum_cli.model.vocabulary import Total


class Term(Data, frozen=True):
    """One named part of a sum."""

    amount: Total
    label: str


def terms(*pairs: tuple[int | None, str]) -> tuple[Term, ...]:
    """The pairs that count for something."""
    return tuple(Term(amount, label) for amount, label in pairs if amount)


def total(parts: tuple[Term, ...]) -> int:
    return sum(part.amount for part in parts)


# change: `before` plus `why` is `after`. roll: the same, starting from the die kept. card: `after` holds the values
# taken from the box. result: `after` is the value of the JSON key `what`.
FactKind = Literal["change", "roll", "note", "heading", "warning", "reminder", "card", "result"]


class Fact(Data, frozen=True):
    kind: FactKind
    who: str = ""
    what: str = ""
    before: Any = None
    after: Any = None
    why: tuple[Term, ...] = ()
    note: str = ""
    dice: tuple[int, ...] = ()
