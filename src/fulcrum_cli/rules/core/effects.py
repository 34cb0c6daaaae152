"""The one vocabulary of effects that Zampolit cards, Events, Target cards and adjustments share."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from fulcrum_cli.model.campaign import GCI, Lasting, Scope
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.missing import in_action
from fulcrum_cli.model.effects import LASTING, Effects
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import Term
from fulcrum_cli.model.names import fold, listed
from fulcrum_cli.model.vocabulary import TRACKS
from fulcrum_cli.rules.core import crew, dice, idle_effects, lasting, tracks
from fulcrum_cli.rules.core.roster import on_roster
from fulcrum_cli.rules.core.transaction import Transaction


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
    discard: tuple[int, ...] | None = ()  # the Improvements that the player gives up; None: the oldest, unasked


def apply(tx: Transaction, effects: Effects | None, source: str, reach: Reach) -> None:
    if not effects:
        return
    idle_effects.check(tx, effects)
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
    _discard_improvements(tx, effects, reach)
    if effects.end_campaign:
        tx.end("penalty")


def touches_pilots(effects: Effects) -> bool:
    """Whether any of the effects can fall on one Pilot and not on another."""
    return bool(effects.stress or effects.xp or effects.grounded or effects.remind or lasting.for_each_pilot(effects))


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
    kept = Lasting(source, scope, replace(Effects(pilots=tuple(named), only=effects.only), **parts))
    tx.set(effects=(*tx.campaign.effects, kept))
    tx.remind(lasting.describe(kept))


def _discard_improvements(tx: Transaction, effects: Effects, reach: Reach) -> None:
    """They leave play unscored, and can be drawn again."""
    in_play = tx.campaign.improvements
    for target in effects.discard:
        if target not in in_play:
            raise Refusal(f"Target {target} is no Improvement in play.", f"In play: {listed(in_play) or 'none'}.")
    count = tx.amount(effects.discard_improvements) or len(effects.discard)
    if count <= 0:
        return
    chosen = [target for target in dict.fromkeys((*effects.discard, *(reach.discard or ()))) if target in in_play]
    if len(chosen) < count < len(in_play) and reach.discard is not None:
        others = tuple(str(target) for target in in_play if target not in chosen)
        want = in_action("effects.discard", "Which to discard", formats.each(formats.TARGET), choices=others)
        names = listed(tx.campaign.target_name(int(target)) for target in others)
        tx.ask(f"The choice is yours: {count} of the Improvements will leave play. They are {names}.", want)
    gone = list(dict.fromkeys((*chosen, *in_play)))[:count]
    tx.set(improvements=tuple(target for target in in_play if target not in gone))
    for target in gone:
        tx.say(f"Improvement {tx.campaign.target_name(target)} is discarded, and can be drawn again.")
    if not gone:
        tx.say("No Improvement is in play to discard.")


def _named(tx: Transaction, typed: tuple[str, ...], pool: Sequence[str]) -> list[str]:
    named = list(dict.fromkeys(on_roster(tx, name, gci=True) for name in typed if fold(name) != "random"))
    for name in typed:
        left = sorted(set(pool) - set(named))
        if fold(name) == "random" and left:
            named.append(dice.pick(tx, left, "Random Pilot", tx.campaign.called))
    return named


def lapse(tx: Transaction, *scopes: Scope) -> None:
    tx.set(effects=tuple(each for each in tx.campaign.effects if each.scope not in scopes))
