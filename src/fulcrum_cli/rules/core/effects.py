"""Doing what a clause says, whichever card it is on. What is not due yet is kept in force."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from fulcrum_cli.model.campaign import GCI, Campaign, Lasting, Scope
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.missing import in_action
from fulcrum_cli.model.clauses import audience
from fulcrum_cli.model.clauses.effects import ALL_STRESS, Effects
from fulcrum_cli.model.clauses.limiting import RECURRING, Moment
from fulcrum_cli.model.clauses.structure import (
    MODIFIERS,
    PERSONAL,
    aimed,
    at_once,
    done_by,
    limited,
    limits_of,
    moment,
    together,
)
from fulcrum_cli.model.clauses.text import write
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import Term
from fulcrum_cli.model.names import listed
from fulcrum_cli.model.vocabulary import TRACKS
from fulcrum_cli.rules.core import crew, dice, idle_effects, lasting, tracks
from fulcrum_cli.rules.core.roster import on_roster
from fulcrum_cli.rules.core.transaction import Transaction


def accrue_xp(tx: Transaction, who: str, *why: Term) -> None:
    """XP is earned now and posted in the Daily Summary (ruling P12)."""
    tx.set_crew(who, xp_due=(*tx.campaign.crew(who).xp_due, *why))
    tx.report("change", who, "XP", why=why)


class Reach(NamedTuple):
    """Whom and how a source of effects touches, unless a clause says otherwise."""

    pilots: Sequence[str]  # take Stress and grounding, and are those among whom one is picked
    earners: Sequence[str]  # take XP
    scope: Scope
    queued: bool = False  # track moves wait for the Daily Summary
    earn: Callable[[Transaction, str, Term], None] = accrue_xp
    discard: tuple[int, ...] | None = ()  # the Improvements that the player gives up; None: the oldest, unasked
    owner: str | None = None  # the one crew that a clause touches, if it names no other
    exempt: str | None = None
    in_the_air: Callable[[Transaction, Effects, list[str]], None] | None = None  # does what only a Mission can


def zampolit_reach(campaign: Campaign) -> Reach:
    """The CO is exempt, unless the card names him (ruling D2)."""
    others = [who for who in campaign.present if who != campaign.co]
    return Reach(others, others, "primary", exempt=campaign.co)


def apply(tx: Transaction, effects: Effects | None, source: str, reach: Reach) -> None:
    """Do each clause, or keep it for its moment. One choice, and one die, serve them all."""
    every = aimed(effects)
    for clause in every:
        idle_effects.check(tx, clause, in_the_air=bool(reach.in_the_air))
    due = [clause for clause in every if not _waits_for(tx, clause)]
    chosen = _without_the_declined(tx, due, source)
    face = _roll(tx, chosen, source, reach)
    for clause in every:
        if when := _waits_for(tx, clause):
            _keep(tx, replace(clause, when=clause.when or (when if when == "launch" else None)), source, reach.scope)
        elif clause in chosen and (not clause.die or clause.die[0] <= face <= clause.die[1]):
            _do(tx, replace(clause, die=None, optional=False), source, reach)


def _waits_for(tx: Transaction, clause: Effects) -> Moment | None:
    """What falls on the Pilots of a Mission waits until it is known who they are."""
    mission = tx.campaign.mission
    yet_to_fly = not mission.launched if mission else tx.campaign.phase == "daily-operations"
    if not moment(clause) and yet_to_fly and audience.FLIGHT in clause.pilots:
        return "launch" if set(at_once(clause)) & set(PERSONAL) or set(clause.pilots) & set(audience.PICKS) else None
    return moment(clause)


def _without_the_declined(tx: Transaction, due: list[Effects], source: str) -> list[Effects]:
    if not (optional := [replace(clause, optional=False) for clause in due if clause.optional]):
        return due
    advised = "yes" if all(_only_gains(tx, clause) for clause in optional) else "no"
    if tx.choose(f"{source}, if you wish: {write(together(optional))}.", "Do it", ("yes", "no"), advised) == "yes":
        return due
    tx.say(f"{source} is declined.")
    return [clause for clause in due if not clause.optional]


_GAINS = {"so": 1, "vp": 1, "xp": 1, "loyalty": 1, "intel": 1, "infra": 1, "stress": -1, "ops": -1}  # the good way


def _only_gains(tx: Transaction, clause: Effects) -> bool:
    return all(key in _GAINS and _GAINS[key] * tx.amount(amount) >= 0 for key, amount in done_by(clause).items())


def _roll(tx: Transaction, due: list[Effects], source: str, reach: Reach) -> int:
    """Return the die that some clauses depend on. None is rolled only to take away Stress that is not there."""
    owner = reach.owner
    spans = [
        clause.die
        for clause in due
        if clause.die and not (owner and _only_calms(tx, clause) and not tx.campaign.crew(owner).stress)
    ]
    if not spans:
        return 0
    face = tx.roll(source)
    note = "" if any(least <= face <= most for least, most in spans) else "no effect"
    tx.report("roll", owner or "", source, before=face, after=face, note=note, dice=(face,))
    return face


def _only_calms(tx: Transaction, clause: Effects) -> bool:
    is_his = clause.pilots in ((), (audience.HE,))
    return is_his and list(done_by(clause)) == ["stress"] and tx.amount(clause.stress) < 0


def _do(tx: Transaction, clause: Effects, source: str, reach: Reach) -> None:
    tx.book("so", Term(tx.amount(clause.so), source))
    tx.book("vp", Term(tx.amount(clause.vp), source))
    move = tracks.queue if reach.queued else tracks.move
    for track in TRACKS:
        move(tx, track, Term(tx.amount(getattr(clause, track)), source))
    named = _named(tx, clause, source, reach)
    _touch_pilots(tx, clause, source, reach, named)
    _keep_modifiers(tx, clause, source, reach, named)
    _discard_improvements(tx, clause, reach)
    if reach.in_the_air and (clause.attacks or clause.damaged or clause.rescue):
        reach.in_the_air(tx, clause, list(reach.pilots) if named is None else named)
    if clause.one_of:
        options = {write(each): each for each in clause.one_of}
        chosen = tx.choose(f"{source} leaves the choice to you.", "Which", list(options), next(iter(options)))
        apply(tx, together(limited(options[chosen], lasts=clause.lasts)), source, reach)
    if clause.end_campaign:
        tx.end("penalty")


# Whom it touches


def _named(tx: Transaction, clause: Effects, source: str, reach: Reach) -> list[str] | None:
    """Return the crews that a clause touches; None for all that its source does."""
    words = [audience.keyword(word) for word in clause.pilots]
    if reach.owner:
        words = [reach.owner if word == audience.HE else word for word in words] or [reach.owner]
    if not words:
        return None
    picks = [word for word in words if word in (*audience.PICKS, audience.HE)]
    groups = [word for word in words if word in audience.GROUPS]
    pool = _group(tx.campaign, groups[0] if groups else audience.ALL, reach)
    names = (word for word in words if word not in (*picks, *groups))
    named = list(dict.fromkeys(_by_name(tx, word, reach) for word in names))
    for pick in picks:
        left = sorted(set(pool) - {*named, reach.owner if pick == audience.ANOTHER else None})
        if left and pick == audience.RANDOM:
            named.append(dice.pick(tx, left, "Random Pilot", tx.campaign.called))
        elif left:
            named += _chosen(tx, clause, source, left)
    return named if picks or not groups else list(dict.fromkeys((*named, *pool)))


def _by_name(tx: Transaction, word: str, reach: Reach) -> str:
    if word == audience.LEADER and (leader := tx.launched.leader):
        return leader
    return word if word == reach.owner else on_roster(tx, word, gci=True)


def _group(campaign: Campaign, group: str, reach: Reach) -> list[str]:
    pool = campaign.present if group == audience.SQUADRON else reach.pilots
    if group == audience.FLIGHT:
        flight = campaign.mission.flight if campaign.mission else [who for who in pool if campaign.pilots[who].flew]
        pool = [who for who in pool if who in flight]
    spared = {audience.OTHERS: reach.owner, audience.BUT_THE_CO: campaign.co}.get(group)
    return [who for who in pool if who not in (spared, reach.exempt)]


def _chosen(tx: Transaction, clause: Effects, source: str, among: list[str]) -> list[str]:
    """Return the Pilot whom the player chooses. To shed Stress, he chooses among those who have some."""
    campaign, calms = tx.campaign, tx.amount(clause.stress) < 0
    if calms and list(done_by(clause)) == ["stress"]:
        among = [who for who in among if campaign.pilots[who].stress]
    if not among:
        return []
    advised = (max if calms else min)(among, key=lambda who: campaign.pilots[who].stress)
    ids = {campaign.called(who): who for who in among}
    return [ids[tx.choose(f"{source}: {write(clause)}.", "Which Pilot", list(ids), campaign.called(advised))]]


def touches_pilots(effects: Effects) -> bool:
    """Whether any of the effects can fall on one Pilot and not on another."""
    return bool(done_by(effects).keys() & PERSONAL)


def _touch_pilots(tx: Transaction, clause: Effects, source: str, reach: Reach, named: list[str] | None) -> None:
    stress, xp = tx.amount(clause.stress), tx.amount(clause.xp)
    for who in reach.pilots if named is None else named:
        if change := -tx.campaign.crew(who).stress if stress == ALL_STRESS else stress:
            crew.add_stress(tx, who, Term(change, source))
        if clause.grounded and who != GCI:
            tx.set_crew(who, grounded=True)
            tx.say("is grounded, and misses the next Mission", who)
    earners = reach.earners if named is None else named
    if clause.pilots in ((audience.ALL,), (audience.FLIGHT,)):  # those who are shot down earn too, and Aborters do not
        pilots = [who for who in reach.earners if who != GCI]
        earners = _group(tx.campaign, clause.pilots[0], reach._replace(pilots=pilots))
    for who in earners if xp else ():
        if who != reach.owner or who in reach.earners:
            reach.earn(tx, who, Term(xp, source))


# What lasts


def _keep_modifiers(tx: Transaction, clause: Effects, source: str, reach: Reach, named: list[str] | None) -> None:
    """A bare reminder on a Zampolit card lasts all Day; its modifiers last for the Primary Mission."""
    parts = {key: value for key, value in done_by(clause).items() if key in (*MODIFIERS, "remind")}
    everyone = named is None or clause.pilots in ((audience.ALL,), (audience.FLIGHT,), (audience.SQUADRON,))
    if parts and (everyone or named):
        kept = replace(Effects(**parts, **limits_of(clause)), pilots=() if everyone else tuple(named or ()))
        is_a_reminder = reach.scope == "primary" and list(parts) == ["remind"]
        _keep(tx, kept, source, "day" if is_a_reminder else reach.scope)


def _keep(tx: Transaction, clause: Effects, source: str, usual: Scope) -> None:
    """Keep a clause in force. If it waits to give a modifier, its duration is that modifier's."""
    for_later = moment(clause) and done_by(clause).keys() & MODIFIERS
    lasts = None if for_later else clause.lasts
    launched = bool(tx.campaign.mission and tx.campaign.mission.launched)
    waits = lasts == "next-day" or (lasts == "next-mission" and launched)
    scope = _SCOPES.get(lasts or "") or _usual_scope(clause, usual)
    kept = Lasting(source, scope, clause if for_later else replace(clause, lasts=None), waits)
    tx.set(effects=(*tx.campaign.effects, kept))
    tx.remind(lasting.describe(kept))


_SCOPES: dict[str, Scope] = {
    "mission": "mission", "next-mission": "next-mission", "day": "day", "next-day": "day", "campaign": "campaign"
}  # fmt: skip


def _usual_scope(clause: Effects, usual: Scope) -> Scope:
    """Return the scope of a clause that names none. One that waits for a Mission's end does not wait for every one."""
    if clause.when in RECURRING or clause.failures:
        return "campaign"
    if clause.mission or clause.when == "evening":
        return "day"
    return "next-mission" if usual == "campaign" and moment(clause) not in (None, "demand") else usual


def lapse(tx: Transaction, *scopes: Scope) -> None:
    """End the clauses of these scopes, and begin those that waited for that."""
    left = (
        replace(each, waits=False) if each.scope in scopes else each
        for each in tx.campaign.effects
        if each.waits or each.scope not in scopes
    )
    tx.set(effects=tuple(left))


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
