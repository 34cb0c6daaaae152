"""The clauses that bear on a roll, and those among them whose use is limited: each is offered at its moment."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple, Protocol, Self, TypeVar

from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.missing import in_action
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.structure import done_by
from fulcrum_cli.model.facts import Term, terms
from fulcrum_cli.model.figures import DIE
from fulcrum_cli.model.remedies import Add
from fulcrum_cli.rules.core import lasting
from fulcrum_cli.rules.core.lasting import Occasion, Source
from fulcrum_cli.rules.core.transaction import Transaction

WORTH_THE_ONLY_USE = 0.15  # a once-ever use is advised, before the last Day, if it adds more than this to a chance


class LimitedUse(NamedTuple):
    """A limited use that could go on one die."""

    source: Source
    who: str | None  # whose roll it is, or whom it is against
    amount: int
    called: bool  # the player has named it

    @property
    def is_after(self) -> bool:
        return self.source.clause.when == "seen"

    @property
    def is_sure(self) -> bool:
        """Whether it goes on the next die, with no question."""
        return not self.is_after and (self.called or not self.source.clause.use)


class Rolled(Protocol):
    """A `Check` or a `Shot`."""

    @property
    def dice(self) -> int: ...
    @property
    def uses(self) -> tuple[LimitedUse, ...]: ...
    def plus(self, *more: Term) -> Self: ...
    def worth(self, faces: Sequence[int]) -> int:
        """How good these dice are for the player. Above 0 is what he hopes for."""

    def outcome(self, faces: Sequence[int]) -> str: ...


R = TypeVar("R", bound=Rolled)


def on_a_roll(
    campaign: Campaign, who: str | None, roll: Occasion, called: tuple[Source, ...] = ()
) -> tuple[tuple[Term, ...], tuple[LimitedUse, ...]]:
    """Return the modifiers that clauses give to every die of a roll, and the limited uses that could go on one."""
    steady, limited = [], []
    for source in _bearing(campaign, who, roll, called):
        if not lasting.fits(source.clause, roll):
            continue
        amount, is_called = sum(getattr(source.clause, key) for key in roll.keys), source in called
        if not source.is_limited:
            steady.append((amount, source.name))
        elif is_called or (who and not lasting.is_spent(campaign, source, who)):  # nobody's roll has what is named
            limited.append(LimitedUse(source, who, amount, is_called))
    return terms(*steady), tuple(limited)


def _bearing(campaign: Campaign, who: str | None, roll: Occasion, called: tuple[Source, ...]) -> list[Source]:
    """Return the clauses on this kind of roll that hold for him, whatever its Range and altitude."""
    every = lasting.bearing_on(campaign, who) if campaign.mission else ()
    if not every and not called:
        return []
    keys = [key for key in (*roll.keys, "die_becomes") for each in every if getattr(each.clause, key)]
    found = [each for key in keys for each in lasting.holding(campaign, every, key, who)]
    found += [each for each in called if each not in every]
    return [each for each in dict.fromkeys(found) if is_on(each.clause, roll.keys)]


def is_on(clause: Effects, keys: Iterable[str]) -> bool:
    """Whether a clause does anything to a roll of these kinds."""
    return any(key in done_by(clause) or (clause.die_becomes and clause.die_becomes[0] == key) for key in keys)


def ask_conditions(
    tx: Transaction, who: str | None, roll: Occasion, called: tuple[Source, ...], *, er: bool = False
) -> None:
    """Ask for the Range or the altitude, if a clause that counts for this roll depends on it."""
    for source in _bearing(tx.campaign, who, roll, called):
        if source.clause.use and source not in called:
            continue
        if source.clause.range and roll.distance is None and not er:
            tx.ask(f"{source.name} depends on the Range.", in_action("range", "Range", formats.COUNT))
        if source.clause.altitude and not roll.altitude:
            tx.ask(f"{source.name} depends on his altitude.", in_action("altitude", "Altitude", formats.ALTITUDE))


def in_turn(rolls: Iterable[R]) -> list[R]:
    """Return one crew's rolls with each use that is sure on the first that it fits, or on the whole attack."""
    found, used = [], set[Source]()
    for roll in rolls:
        new = [use for use in roll.uses if use.is_sure and use.source not in used]
        used |= {use.source for use in new if not use.source.clause.salvo}
        found.append(roll.plus(*terms(*((use.amount, use.source.name) for use in new))) if new else roll)
    return found


# Using them up


def spend(tx: Transaction, source: Source, who: str | None = None) -> None:
    holder, name, is_for_ever = lasting.holder_of(source, who), source.name, source.clause.use == "once"
    is_nobodys = source.kind == "own" and not source.owner
    if is_nobodys or lasting.is_spent(tx.campaign, source, who):
        return
    if is_for_ever and source.kind == "kept":
        tx.set(effects=tuple(each for each in tx.campaign.effects if (each.source, each.effects) != source[:2]))
    elif is_for_ever and holder:
        tx.set_crew(holder, spent_skills=(*tx.campaign.pilots[holder].spent_skills, name))
    elif is_for_ever:
        tx.set(spent=(*tx.campaign.spent, name))
    elif holder:
        tx.set_sortie(holder, spent_skills=(*tx.mission.flight[holder].spent_skills, name))
    else:
        tx.set_mission(spent=(*tx.mission.spent, name))
    if source.clause.use:
        how_often = "for the only time" if is_for_ever else "once this Mission"
        tx.say(f"uses {name}, {how_often}" if holder else f"{name} is used, {how_often}.", holder or "")


def agreed(tx: Transaction, source: Source, would: str, *, advised: bool = True) -> bool:
    """Offer a limited use, and return whether the player takes it."""
    whose = f"{tx.campaign.called(source.owner)}'s " if source.owner else ""
    how_often = "only once" if source.clause.use == "once" else "once a Mission"
    return tx.agrees(f"{whose}{source.name} can be used {how_often}. {would}.", f"Use {source.name}", advised=advised)


def offered(tx: Transaction, rolls: list[R]) -> list[R]:
    """Offer each use that must be declared before the first of these rolls, and return them as they then are."""
    for use in rolls[0].uses if rolls else ():
        if use.is_sure or use.is_after or lasting.is_spent(tx.campaign, use.source, use.who):
            continue
        term = Term(use.amount, use.source.name)
        without, better = _chance(rolls[0]), _chance(rolls[0].plus(term))
        would = f"It takes the chance of the best result from {without:.0%} to {better:.0%}"
        can_wait = use.source.clause.use == "once" and tx.campaign.day < tx.campaign.days
        if agreed(tx, use.source, would, advised=better - without > (WORTH_THE_ONLY_USE if can_wait else 0)):
            spend(tx, use.source, use.who)
            helped = [roll for roll in rolls if use in roll.uses] if use.source.clause.salvo else []
            rolls = [roll.plus(term) if at == 0 or roll in helped else roll for at, roll in enumerate(rolls)]
    return rolls


def _chance(roll: Rolled) -> float:
    every = list(product(range(1, DIE + 1), repeat=roll.dice))
    return sum(roll.worth(faces) > 0 for faces in every) / len(every)


def after_the_die(tx: Transaction, roll: R, faces: tuple[int, ...]) -> R:
    """Return a roll with the uses that the player takes once he has seen it. None is spent on changing nothing."""
    for use in roll.uses:
        if not use.source.clause.use:
            spend(tx, use.source, use.who)
        if not use.is_after or (use.who and lasting.is_spent(tx.campaign, use.source, use.who)):
            continue
        becomes = use.source.clause.die_becomes
        better = roll.plus(Term(becomes[1] - min(faces) if becomes else use.amount, use.source.name))
        if better.worth(faces) <= roll.worth(faces):
            continue
        would = f"The die is {min(faces)}: {roll.outcome(faces)}. With it: {better.outcome(faces)}"
        if use.called or agreed(tx, use.source, would):
            spend(tx, use.source, use.who)
            roll = better
        elif not tx.env.asks:
            remedy = Add("skills", "To use it, undo this and repeat it", use.source.name)
            tx.remind(f"{use.source.name} would make the next roll {better.outcome(faces)}.", remedy)
    return roll
