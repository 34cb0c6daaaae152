"""The one vocabulary of effects that Zampolit cards, Events, Target cards and adjustments share."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from fulcrum_cli.model.campaign import GCI, Campaign, Lasting, Scope
from fulcrum_cli.model.effects import Effects
from fulcrum_cli.model.facts import Term, terms
from fulcrum_cli.model.names import fold
from fulcrum_cli.model.vocabulary import TRACKS
from fulcrum_cli.rules.core import crew, dice, tracks
from fulcrum_cli.rules.core.roster import on_roster
from fulcrum_cli.rules.core.transaction import Transaction

LASTING = ("remind", "ata", "atg", "enemy", "turns", "draws", "sites", "bandits")


def accrue_xp(tx: Transaction, who: str, *why: Term) -> None:
    """XP is earned now and posted in the Daily Summary (ruling P12)."""
    tx.set_crew(who, xp_due=(*tx.campaign.crew(who).xp_due, *why))
    tx.report("change", who, "XP", why=why)


class Reach(NamedTuple):
    """Whom and how a source of effects touches, unless the effects name their own Pilots."""

    pilots: Sequence[str]  # take Stress and grounding, and are the pool for `random`
    earners: Sequence[str]  # take XP
    scope: Scope
    queued: bool = False  # track moves wait for the Daily Summary
    earn: Callable[[Transaction, str, Term], None] = accrue_xp


def apply(tx: Transaction, effects: Effects | None, source: str, reach: Reach) -> None:
    if not effects:
        return
    tx.book("so", Term(tx.amount(effects.so), source))
    tx.book("vp", Term(tx.amount(effects.vp), source))
    move = tracks.queue if reach.queued else tracks.move
    for track in TRACKS:
        move(tx, track, Term(tx.amount(getattr(effects, track)), source))
    named = _named(tx, effects.pilots, reach.pilots)
    if effects.pilots:
        reach = reach._replace(pilots=named, earners=named)
    _touch_pilots(tx, effects, source, reach)
    _keep_lasting(tx, effects, source, reach.scope, named)
    if effects.end_campaign:
        tx.end("penalty")


def _touch_pilots(tx: Transaction, effects: Effects, source: str, reach: Reach) -> None:
    stress, xp = tx.amount(effects.stress), tx.amount(effects.xp)
    for who in reach.pilots:
        if stress:
            crew.add_stress(tx, who, Term(stress, source))
        if effects.grounded and who != GCI:
            tx.set_crew(who, grounded=True)
            tx.say("is grounded, and misses the next Mission", who)
    if xp:
        for who in reach.earners:
            reach.earn(tx, who, Term(xp, source))


def _keep_lasting(tx: Transaction, effects: Effects, source: str, scope: Scope, named: list[str]) -> None:
    """A bare reminder on a Zampolit card lasts all Day; its modifiers last for the Primary Mission."""
    parts = {key: getattr(effects, key) for key in LASTING if getattr(effects, key)}
    if not parts:
        return
    if scope == "primary" and list(parts) == ["remind"]:
        scope = "day"
    lasting = Lasting(source, scope, replace(Effects(pilots=tuple(named)), **parts))
    tx.set(effects=(*tx.campaign.effects, lasting))
    tx.remind(describe(lasting))


def _named(tx: Transaction, typed: tuple[str, ...], pool: Sequence[str]) -> list[str]:
    named = list(dict.fromkeys(on_roster(tx, name, gci=True) for name in typed if fold(name) != "random"))
    for name in typed:
        left = sorted(set(pool) - set(named))
        if fold(name) == "random" and left:
            named.append(dice.pick(tx, left, "Random Pilot", tx.campaign.called))
    return named


def in_force(campaign: Campaign, key: str, who: str | None = None) -> tuple[Term, ...]:
    """The lasting modifiers of one kind that apply now, to `who`."""
    mine = (each for each in campaign.effects if not each.effects.pilots or who in each.effects.pilots)
    return terms(*((getattr(each.effects, key), each.source) for each in mine))


def lapse(tx: Transaction, *scopes: Scope) -> None:
    tx.set(effects=tuple(each for each in tx.campaign.effects if each.scope not in scopes))


_LABELS = {
    "ata": "Air-to-Air", "atg": "Air-to-Ground", "enemy": "on enemy rolls", "turns": "Turns", "draws": "Target draws",
    "sites": "Sites", "bandits": "Bandits",
}  # fmt: skip
_SCOPES = {"mission": "this Mission", "primary": "Primary Mission", "day": "today", "campaign": "until dropped"}


def describe(lasting: Lasting) -> str:
    effects = lasting.effects
    parts = []
    for key, label in _LABELS.items():
        amount = getattr(effects, key)
        if abs(amount) == 1 and key != "enemy":
            parts.append(f"{amount:+} {label.removesuffix('s')}")
        elif amount:
            parts.append(f"{amount:+} {label}")
    if effects.remind:
        parts.append(effects.remind)
    whose = f" for {', '.join(effects.pilots)}" if effects.pilots else ""
    return f"{lasting.source} ({_SCOPES[lasting.scope]}){whose}: {', '.join(parts)}"
