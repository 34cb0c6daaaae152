"""The two shapes that nearly every roll takes: a check against a table, and a fair pick."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.missing import DICE, MissingValuesError
from fulcrum_cli.model.facts import Fact, Term, total
from fulcrum_cli.model.figures import DIE
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.rules.core import uses
from fulcrum_cli.rules.core.lasting import Occasion, Source
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.core.uses import LimitedUse

T = TypeVar("T")


class Check(NamedTuple):
    """One roll, ready to be made. The odds are worked out from the same record."""

    what: str
    who: str
    modifiers: tuple[Term, ...]
    judge: Callable[[int, int], str]  # from the natural and the modified roll
    results: tuple[str, ...] = ()  # the best for the player first
    lower: bool = False  # two dice, and the lower counts
    enemy: str = ""  # whose roll it is, if it is an attack on `who`
    uses: tuple[LimitedUse, ...] = ()

    @property
    def dice(self) -> int:
        return 2 if self.lower else 1

    def total(self, faces: Sequence[int]) -> int:
        return min(faces) + total(self.modifiers)

    def result(self, faces: Sequence[int]) -> str:
        return self.judge(min(faces), self.total(faces))

    def plus(self, *more: Term) -> "Check":
        return self._replace(modifiers=(*self.modifiers, *more))

    def worth(self, faces: Sequence[int]) -> int:
        return 1 - self.results.index(self.result(faces))

    def outcome(self, faces: Sequence[int]) -> str:
        return title(self.result(faces))


def with_clauses(
    campaign: Campaign, check: Check, who: str | None, roll: Occasion, called: tuple[Source, ...] = ()
) -> Check:
    """Return a check with all that the clauses in force do to it."""
    steady, limited = uses.on_a_roll(campaign, who, roll, called)
    return uses.in_turn([check._replace(modifiers=(*steady, *check.modifiers), uses=limited)])[0]


class Made(NamedTuple):
    check: Check
    faces: tuple[int, ...]
    result: str


def at_least(number: int, success: str, failure: str) -> Callable[[int, int], str]:
    return lambda _natural, modified: success if modified >= number else failure


def roll(tx: Transaction, count: int, to_come: Sequence[str]) -> tuple[int, ...]:
    """Roll the first `count` dice of one attack. A player who rolls his own is asked for all that are to come.

    `to_come` has the purpose of each die, in order.
    """
    faces: list[int] = []
    try:
        for purpose in to_come[:count]:
            faces.append(tx.roll(purpose))
    except MissingValuesError as error:
        want, lacking = error.wants[0], Counter(to_come[len(faces) :])
        if want.slot == DICE and lacking.total() > 1:
            each = (f"{dice} for {purpose}" for purpose, dice in lacking.items())
            label = f"{lacking.total()} dice, for {', then '.join(lacking)}"
            hint = f"on one line: {', '.join(each)}" if len(lacking) > 1 else "on one line, such as 3 8"
            error.wants = (want._replace(field=want.field._replace(label=label, hint=hint, wide=True)),)
        raise
    return tuple(faces)


def make(
    tx: Transaction, check: Check, describe: Callable[[str], str] = title, then: Sequence[str] = ()
) -> tuple[int, str]:
    """Roll a check, show its working, and return the modified roll and the result. `then` are the dice that follow."""
    (check,) = uses.offered(tx, [check])
    faces = roll(tx, check.dice, [*[check.what] * check.dice, *then])
    check = uses.after_the_die(tx, check, faces)
    modified, result = check.total(faces), check.result(faces)
    fact = Fact("roll", check.who, check.what, min(faces), modified, check.modifiers, describe(result), faces)
    tx.facts.append(fact)
    tx.rolls.append(Made(check, faces, result))
    return modified, result


def pick_dice(count: int) -> int:
    return len(str(count - 1)) if count > 1 else 0


def picked(count: int, faces: Sequence[int]) -> int | None:
    """Which of `count` things the dice choose, counting round and round. None if a fair share needs a reroll."""
    number = 0
    for face in faces:
        number = number * DIE + face - 1
    span: int = DIE ** len(faces)
    return number % count if number < span - span % count else None


def faces_for(count: int, at: int) -> list[int]:
    """Return faces that choose the thing at that place."""
    return [int(digit) + 1 for digit in str(at).zfill(pick_dice(count))]


def fair(count: int, die: Callable[[], int]) -> tuple[int, list[int]]:
    """Roll until one of `count` things is chosen, and return its place and the faces."""
    if count == 1:
        return 0, []
    rolled: list[int] = []
    while True:
        faces = [die() for _ in range(pick_dice(count))]
        rolled += faces
        at = picked(count, faces)
        if at is not None:
            return at, rolled


def _pick(tx: Transaction, names: list[str], purpose: str) -> tuple[int, list[int]]:
    if len(set(names)) == 1:
        return 0, []
    tx.ask_pending()
    return tx.env.pick(purpose, names)


def choose(tx: Transaction, things: Sequence[T], purpose: str, name: Callable[[T], str]) -> T:
    """Choose at random. A player who rolls his own dice gives one, or says which it was."""
    return things[_pick(tx, list(map(name, things)), purpose)[0]]


def pick(tx: Transaction, things: Sequence[T], purpose: str, name: Callable[[T], str]) -> T:
    """Choose at random, and show the choice with its dice."""
    at, rolled = _pick(tx, list(map(name, things)), purpose)
    note = f"{name(things[at])}, {at + 1} of {len(things)}"
    tx.facts.append(Fact("roll", what=purpose, note=note, dice=tuple(rolled)))
    return things[at]


def deal(tx: Transaction, things: Sequence[T], purpose: str) -> T:
    """Draw from a cup or a deck that the player has left to the program."""
    tx.ask_pending()
    return things[fair(len(things), lambda: tx.env.deal(purpose))[0]]
