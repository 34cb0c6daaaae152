"""What befalls the Aircraft between take-off and landing (chapters 8, 10 and 12), however it was rolled."""

from msgspec.structs import replace

from fulcrum_cli.model.actions.day import Adjust
from fulcrum_cli.model.actions.mission import (
    Abort,
    AddHits,
    AddStress,
    Debrief,
    Evade,
    MarkDamaged,
    MarkDestroyed,
    MarkMissed,
    RecordKill,
)
from fulcrum_cli.model.campaign import GCI, Campaign, EventAttack, Mission
from fulcrum_cli.model.cards.box import ENEMIES
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import Fact, Term
from fulcrum_cli.model.figures import DAMAGE_STRESS, EVASION_STRESS
from fulcrum_cli.model.names import fold
from fulcrum_cli.model.remedies import NEXT_STEP, Omit, Step
from fulcrum_cli.model.vocabulary import Cause, Leg, title
from fulcrum_cli.rules.core import crew, effects, lasting, skills, targets, triggers, uses
from fulcrum_cli.rules.core.cards import adopt_card, ask_for
from fulcrum_cli.rules.core.lasting import Source
from fulcrum_cli.rules.core.naming import card_name
from fulcrum_cli.rules.core.roster import find_pilot, in_flight, on_roster
from fulcrum_cli.rules.core.transaction import Transaction, rule
from fulcrum_cli.rules.core.variant import ops, variant
from fulcrum_cli.rules.mission import order, preflight


def earn(tx: Transaction, who: str, why: Term) -> None:
    """XP earned in the air is held with the Mission: an abort or a failed CSAR forfeits it."""
    mission = tx.mission
    if who == GCI and mission.gci:
        tx.set_mission(gci_xp=(*mission.gci_xp, why))
    elif who in mission.flight:
        tx.set_sortie(who, xp=(*mission.flight[who].xp, why))
    else:
        effects.accrue_xp(tx, who, why)
        return
    tx.report("change", who, "XP", why=(why,))


def require_no_event_attack(tx: Transaction) -> None:
    if tx.mission.event_attack:
        tx.require(False, "The Event's attack is not resolved.", NEXT_STEP)


def event_attack_on(mission: Mission, who: str) -> EventAttack | None:
    return next((each for each in mission.event_attacks if each.pilot == who), None)


def settle_event_attack(tx: Transaction, who: str) -> EventAttack | None:
    """Strike off the first attack that an Event still owes him, if there is one, and return it."""
    if attack := event_attack_on(tx.mission, who):
        left = list(tx.mission.event_attacks)
        left.remove(attack)
        tx.set_mission(event_attacks=tuple(left))
    return attack


def settle_on_the_table(tx: Transaction, who: str) -> bool:
    """Strike off the attack that waits on him, an Event's or a counter's, and return whether there was one."""
    board, attack = tx.mission.board, tx.mission.incoming
    attack_over(tx, who)
    if not board or not attack or attack.pilot != who:
        return settle_event_attack(tx, who) is not None
    enemies = board.enemies | {attack.enemy: replace(board.enemies[attack.enemy], acted=True)}
    aircraft = board.aircraft | {who: replace(board.aircraft[who], interfered_with=_is_interfered_with(tx, who))}
    tx.set_mission(board=replace(board, incoming=None, enemies=enemies, aircraft=aircraft))
    return True


def _is_interfered_with(tx: Transaction, who: str) -> bool:
    attack = tx.mission.incoming
    return bool(attack and attack.pilot == who and tx.campaign.interceptor and ops(tx.campaign).condition == "yellow")


def under_attack(tx: Transaction) -> str:
    """Return the Pilot on whom the first attack waits."""
    if attack := tx.launched.incoming or tx.mission.event_attack:
        return attack.pilot
    raise Refusal("No attack is waiting.", NEXT_STEP)


def spare(tx: Transaction, who: str) -> None:
    whose = "the attack" if tx.mission.incoming else "the Event's attack"
    if not settle_on_the_table(tx, who):
        raise Refusal(f"No attack is waiting on {tx.campaign.called(who)}.", NEXT_STEP)
    tx.say(f"is spared {whose}", who)


@rule
def mark_missed(tx: Transaction, action: MarkMissed) -> None:
    spare(tx, in_flight(tx, action.pilot) if action.pilot else under_attack(tx))


def _take_the_hit(tx: Transaction, who: str, said: Leg | None) -> Leg | None:
    """Settle the attack that has hit him on the table, and return its phase; None if that cannot be known.

    The table may have chosen another victim for an Event's attack than the program did.
    """
    mission, now = tx.mission, order.phase_now(tx.campaign, tx.mission)
    attack = event_attack_on(mission, who) or mission.event_attack
    if not attack or (mission.incoming and mission.incoming.pilot == who):
        settle_on_the_table(tx, who)
        return said or now
    phase = order.of_event_loss(attack.phase)
    if attack.phase and not mission.board and order.is_too_late(mission, attack.phase):
        phase = None  # the fight went on with the attack left unsettled, so either may have hit him
    if attack.pilot == who or (phase and said in (None, phase)):
        settle_on_the_table(tx, attack.pilot)
    return said or phase


@rule
def abort(tx: Transaction, action: Abort) -> None:
    if not tx.mission.launched and not action.pilots:  # a declared Mission that is never flown fails (ruling D6)
        preflight.take_off(tx, [])
        tx.say("Nobody takes off, and the Mission fails.")
        return
    mission = tx.launched
    pilots = list(dict.fromkeys(in_flight(tx, typed) for typed in action.pilots)) or mission.airborne
    if not pilots:
        raise tx.out_of_order("Nobody is left in the air to Abort")
    engaged = mission.hits or mission.objectives or any(s.lost_in == "home-bound" for s in mission.flight.values())
    tx.require(
        not engaged and (not mission.board or mission.board.step == "placement"),
        "Aircraft can Abort only on the way to the Target.",
        Step(Debrief(), "Leaving the fight early needs no command; go on to"),
    )
    order.require_may_abort(tx)
    for who in pilots:
        tx.set_sortie(who, state="aborted", rec=())
        tx.say("Aborts: Mission Stress, but no XP", who, "aborted")


@rule
def mark_stress(tx: Transaction, action: AddStress) -> None:
    mission = tx.launched
    for typed, amount in action.marks:
        who = on_roster(tx, typed, gci=True)
        tx.require(
            who in mission.flight or (who == GCI and mission.gci),
            f"{tx.campaign.called(who)} is not on this Mission.",
            Step(Adjust(Effects(stress=amount, pilots=(who,))), "For anyone else"),
        )
        crew.add_stress(tx, who, Term(tx.amount(amount), "combat"))
        if who in mission.flight and tx.amount(amount) >= 0:
            settle_on_the_table(tx, who)


def attack_over(tx: Transaction, who: str) -> None:
    """A Decoy or an Evasion answers one attack only."""
    tx.set_sortie(who, evading=False, decoy_failed=False)


def free_evasions(campaign: Campaign, who: str) -> list[Source]:
    """Return the clauses that could spare him the Stress of an Evasion, the unlimited ones first."""
    every = lasting.holding(campaign, lasting.bearing_on(campaign, who), "free_evasion", who)
    left = lasting.not_spent(campaign, every, who)
    return sorted(left, key=lambda each: each.is_limited)


def evade(tx: Transaction, who: str, called: tuple[Source, ...]) -> int:
    """Charge an Evasion, and return the Stress that it cost."""
    tx.set_sortie(who, evading=True)
    for free in (*(each for each in called if each.clause.free_evasion), *free_evasions(tx.campaign, who)):
        if free in called or not free.is_limited or uses.agreed(tx, free, "This Evasion would cost no Stress"):
            if free.is_limited:
                uses.spend(tx, free, who)
            tx.say(f"Evades for no Stress ({free.name})", who)
            return 0
    crew.add_stress(tx, who, Term(EVASION_STRESS, "Evasion"))
    return EVASION_STRESS


@rule
def declare_evasion(tx: Transaction, action: Evade) -> None:
    who = in_flight(tx, action.pilot)
    evade(tx, who, skills.call_on(tx, who, action.skills))


def objectives_done(tx: Transaction) -> bool:
    goal = targets.known_goal(tx.campaign, tx.mission.target)
    return bool(goal and goal.objectives and tx.mission.objectives >= goal.objectives_left)


def release_escort(tx: Transaction, who: str) -> None:
    """An escort must be kept up until all are held at once; then the Order is fulfilled for good (ruling I14)."""
    if tx.mission.flight[who].escorting:
        tx.set_sortie(who, escorting=None)
        tx.say("is no longer Escorting", who)
        if variant(tx.campaign).fulfils(tx.campaign, "escort") and not objectives_done(tx):
            score(tx, 0, -1, "released")


def damage(tx: Transaction, who: str, phase: Leg | None, cause: Cause | None = None) -> bool:
    """Returns True if this was the second Damaged result, which Destroys and adds no Stress (ruling C19)."""
    if cause:
        tx.note_incident("interference" if cause == "interfere" else "accident")
    attack_over(tx, who)
    release_escort(tx, who)
    if tx.mission.flight[who].state == "damaged":
        destroy(tx, who, phase, "is Damaged a second time, and so Destroyed")
        return True
    tx.set_sortie(who, state="damaged", weapons={})
    tx.say("is Damaged: no weapons, ECM or SA, but he may still Evade", who, "damaged")
    crew.add_stress(tx, who, Term(DAMAGE_STRESS, "Damage"))
    return False


def destroy(tx: Transaction, who: str, phase: Leg | None, how: str = "is shot down") -> None:
    if not phase:
        order.ask_phase(tx, f"The CSAR roll for {tx.campaign.called(who)} depends on when he was shot down.")
        return
    release_escort(tx, who)
    tx.set_mission(pressed_on=any(sortie.state == "aborted" for sortie in tx.mission.flight.values()))
    no_csar = bool(lasting.in_force(tx.campaign, "no_csar", who))
    tx.set_sortie(who, state="destroyed", lost_in=phase, no_csar=no_csar, weapons={}, rec=())
    tx.say(f"{how} ({title(phase)}): {'no CSAR roll is made' if no_csar else 'a CSAR roll is owed'}", who, "destroyed")


@rule
def mark_damaged(tx: Transaction, action: MarkDamaged) -> None:
    who = in_flight(tx, action.pilot)
    if action.cause and not tx.campaign.interceptor:
        raise Refusal("A cause of Damage belongs to Interceptor campaigns.", Omit("cause"))
    cause = action.cause or ("interfere" if _is_interfered_with(tx, who) else None)
    damage(tx, who, _take_the_hit(tx, who, action.phase), cause)


@rule
def mark_destroyed(tx: Transaction, action: MarkDestroyed) -> None:
    who = in_flight(tx, action.pilot)
    destroy(tx, who, _take_the_hit(tx, who, action.phase))


def score(tx: Transaction, hits: int, objectives: int, why: str, by: str = "") -> None:
    """`by` is the Pilot whose roll it was."""
    mission = tx.mission
    tx.set_mission(hits=max(0, mission.hits + hits), objectives=max(0, mission.objectives + objectives))
    now, goal = tx.mission, targets.known_goal(tx.campaign, mission.target)
    done = "; the Mission is accomplished" if goal and goal.destroyed(now.hits, now.objectives) else ""
    if hits:
        overkill = f", Overkill at {goal.overkill_left}" if goal and goal.overkill else ""
        note = f"of {goal.hits_left}{overkill}{done}" if goal and goal.hits else ""
        tx.facts.append(
            Fact("change", "", "Hits", mission.hits, now.hits, (Term(hits, why),), note, code="hits", pilot=by)
        )
    if objectives:
        note = f"of {goal.objectives_left}{done}" if goal and goal.objectives else ""
        tx.facts.append(
            Fact("change", "", "Objectives", mission.objectives, now.objectives, (Term(objectives, why),), note)
        )


@rule
def add_hits(tx: Transaction, action: AddHits) -> None:
    tx.require(not tx.launched.aborted, "The Mission was Aborted, so it scores nothing.")
    order.engage(tx)
    score(tx, action.hits, action.objectives, "scored")


def credit_kill(tx: Transaction, who: str, enemy: str, kind: str | None, *, gun_kill: bool) -> None:
    """`gun_kill` is a Bandit shot down by Cannon, which earns XP under the Gunfighting rule."""
    note = f"destroys {enemy}" + (" with the Cannon" if gun_kill else "")
    tx.say(note, who, "kill", after=enemy)
    if gun_kill and "gunfighting" in tx.campaign.options:
        earn(tx, who, Term(1, "Gunfighting"))
    reward_kill(tx, who, kind)


def reward_kill(tx: Transaction, who: str, kind: str | None) -> None:
    """Do what waits for a kill. `kind` is the enemy's, if that is known."""
    if kind == "target":
        return
    if waiting := triggers.waiting(tx.campaign, [who], "kill"):
        if not kind and any(each.clause.against for each in waiting):
            kind = tx.choose("What the kill brings depends on the enemy.", "It was a", ("site", "bandit"), "bandit")
        now = triggers.Happening(("kill",), killer=who, killed=kind, is_the_first_kill=not tx.mission.killed)
        triggers.fire(tx, waiting, now, reach(tx))
    note_a_kill(tx)


def note_a_kill(tx: Transaction) -> None:
    if any(each.clause.first for each in triggers.waiting(tx.campaign, tx.mission.flight, "kill")):
        tx.set_mission(killed=True)


def reach(tx: Transaction) -> effects.Reach:
    """Return whom a clause touches in the air. Those who are shot down still earn XP, and Aborters do not."""
    mission = tx.mission
    earners = [
        who for who, sortie in mission.flight.items() if sortie.state != "aborted" and who in tx.campaign.present
    ]
    return effects.Reach(mission.airborne, [*earners, GCI] if mission.gci else earners, "mission", earn=earn)


@rule
def record_kill(tx: Transaction, action: RecordKill) -> None:
    """A kill may be written down after its Pilot was shot down."""
    mission, who = tx.launched, find_pilot(tx, action.pilot)
    if who not in mission.arrived:
        raise Refusal(f"{tx.campaign.called(who)} did not reach the Target.", f"Flying: {', '.join(mission.airborne)}.")
    tx.require(not crew.unarmed(tx.campaign, who), f"{tx.campaign.called(who)} is unarmed.")
    order.engage(tx)
    if mission.flight[who].state != "flying" or crew.status(tx.campaign, who) == "unfit":
        now = "unfit" if mission.flight[who].state == "flying" else mission.flight[who].state
        tx.warn(f"{tx.campaign.called(who)} is {title(now)}, so this kill counts only if it came before that.")
    enemy, kind = "a Bandit", None
    if action.enemy:
        enemy = card_name(tx, ENEMIES, action.enemy)
        kind = fold(enemy) if fold(enemy) in ("site", "bandit", "target") else adopt_card(tx, ENEMIES, enemy).kind
        if action.cannon and "gunfighting" in tx.campaign.options and not kind:
            ask_for(tx, ENEMIES, enemy, "kind")
    credit_kill(tx, who, enemy, kind, gun_kill=action.cannon and kind in (None, "bandit"))
