"""Taking clauses apart into single effects, and putting them together again."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple, get_args

from msgspec.structs import replace

from fulcrum_cli.model.cards.fields import declared, fields_of
from fulcrum_cli.model.clauses import audience
from fulcrum_cli.model.clauses.effects import Effects, Lasts, Limits, Overkill, RollKey
from fulcrum_cli.model.clauses.limiting import Moment
from fulcrum_cli.model.data import non_default_fields

ByKey = dict[str, Any]  # some keys of a clause, each with a value of that key's own type

NOTHING = Effects()
LIMITS, MODIFIERS = declared(Effects, Limits), declared(Effects, Lasts)
ON_ROLLS = (*get_args(RollKey), "die_becomes")
PERSONAL = (
    *("stress", "xp", "grounded", "damaged", "attacks", "remind"),
    *(key for key, lasts in MODIFIERS.items() if lasts.each_pilot),
)
_BEARS_ON = {"personal": PERSONAL, "modifiers": (*MODIFIERS, "remind"), "rolls": ON_ROLLS}
WAITING = {"when", "outcome", "survivors", "failures"}  # the limits that put off an effect
_KEPT = 1024


def clauses(effects: Effects | None) -> tuple[Effects, ...]:
    """Return each clause by itself."""
    if not effects:
        return ()
    if not effects.also and not isinstance(effects, Overkill):
        return (effects,) if effects != NOTHING else ()
    own = {key: value for key, value in non_default_fields(effects).items() if key not in ("also", "hits")}
    return (*clauses(Effects(**own)), *(clause for each in effects.also for clause in clauses(each)))


def together(every: Iterable[Effects]) -> Effects:
    """Return clauses as one value. It is the inverse of `clauses`."""
    first, *rest = [clause for each in every for clause in clauses(each)] or [NOTHING]
    return replace(first, also=tuple(rest))


def limited(effects: Effects | None, **limits: object) -> tuple[Effects, ...]:
    """Return each clause with these limits, where it has none of its own."""
    return tuple(
        replace(clause, **{key: value for key, value in limits.items() if value and not getattr(clause, key)})
        for clause in clauses(effects)
    )


@lru_cache(_KEPT)
def done_by(clause: Effects) -> ByKey:
    """Return what one clause does, without its limits."""
    return {key: value for key, value in non_default_fields(clause).items() if key not in (*LIMITS, "also", "hits")}


def limits_of(clause: Effects) -> ByKey:
    return {key: value for key, value in non_default_fields(clause).items() if key in LIMITS}


def at_once(clause: Effects) -> list[str]:
    """Return the keys of its effects that happen once, and do not last."""
    return [key for key in done_by(clause) if key not in _BEARS_ON["modifiers"]]


@lru_cache(_KEPT)
def moment(clause: Effects) -> Moment | None:
    """Return what a clause waits for. None if it happens at once, or is a modifier that simply holds."""
    if clause.when and clause.when != "seen":
        return clause.when
    if clause.outcome or clause.survivors or clause.failures:
        return "debrief"
    return "demand" if clause.use and at_once(clause) else None


def bears_on(limit: str, key: str) -> bool:
    only = LIMITS[limit].only
    return not only or key in _BEARS_ON[only]


class Single(NamedTuple):
    """One effect, with just the limits that bear on it."""

    key: str
    value: Any
    limits: ByKey
    pick: object = None  # the same for those that fall on one Pilot who is yet to be picked


def singles(clause: Effects) -> Iterator[Single]:
    limits = limits_of(clause)
    for key, value in done_by(clause).items():
        yield Single(key, value, _bearing(limits, key))


def _bearing(limits: ByKey, key: str) -> ByKey:
    """Return the limits that bear on an effect. What happens at once has no duration."""
    found = {limit: value for limit, value in limits.items() if bears_on(limit, key)}
    if key not in (*_BEARS_ON["modifiers"], "one_of") and not found.keys() & WAITING:
        found.pop("lasts", None)
    return found


def single(key: str, value: object, limits: ByKey, pick: object = None) -> Single:
    limits = _bearing(limits, key)
    is_picked = any(word in audience.PICKS for word in limits.get("pilots", ()))
    return Single(key, value, limits, pick if is_picked else None)


def joined(every: Iterable[Single]) -> list[list[Single]]:
    """Return single effects in groups, each of which one clause can hold. Only neighbours are joined."""
    groups: list[list[Single]] = []
    for each in every:
        if groups and _may_join(groups[-1], each):
            groups[-1].append(each)
        else:
            groups.append([each])
    return groups


def _may_join(group: list[Single], new: Single) -> bool:
    every = (*group, new)
    limits = {limit: value for each in every for limit, value in each.limits.items()}
    return (
        all(each.key != new.key for each in group)
        and all(_bearing(limits, each.key) == each.limits for each in every)
        and len({each.pick for each in every} - {None}) < 2
    )


def clause_of(group: list[Single]) -> Effects:
    limits = {limit: value for each in group for limit, value in each.limits.items()}
    return Effects(**{each.key: each.value for each in group}, **limits)


def combined(one: Effects, other: Effects) -> Effects:
    """Return both. Flags and pairs add up to one clause, as their repeats do."""
    flags = fields_of(Effects)
    if NOTHING in (one, other):
        return one if other == NOTHING else other
    if not {*non_default_fields(one), *non_default_fields(other)} <= flags.keys():
        return together((one, other))
    sums = {}
    for key, value in non_default_fields(other).items():
        add = flags[key].text_format.add
        sums[key] = add(getattr(one, key), value) if add and getattr(one, key) else value
    return replace(one, **sums)


def aimed(effects: Effects | None) -> tuple[Effects, ...]:
    """Return the clauses, with what was typed beside a card's words in its place.

    Pilots who are named so stand for those that the card leaves to be picked, or else for everyone.
    """
    every = clauses(effects)
    typed = next((each for each in every[1:] if done_by(each).keys() <= {"discard"} and not moment(each)), None)
    if not typed:
        return every
    every = limited(together(each for each in every if each is not typed), only=typed.only)
    picked = [each for each in every if each.attacks or set(each.pilots) & {*audience.PICKS, audience.HE}]
    first, *rest = (
        replace(each, pilots=typed.pilots) if typed.pilots and each in (picked or every) else each for each in every
    )
    discards = next((each for each in (first, *rest) if each.discard_improvements), first)
    return tuple(
        replace(each, discard=each.discard + typed.discard) if each is discards else each for each in (first, *rest)
    )
