"""The Mission Debriefing Phase (chapter 13)."""

from msgspec.structs import replace

from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.board import Advance, Leave
from fulcrum_cli.model.actions.mission import Abort, Debrief, Launch, RecordCsar
from fulcrum_cli.model.actions.rolls import RollCsar
from fulcrum_cli.model.campaign import GCI, Damage, Mission
from fulcrum_cli.model.cards.box import TARGETS
from fulcrum_cli.model.cards.target import TargetCard
from fulcrum_cli.model.clauses.limiting import Moment
from fulcrum_cli.model.clauses.structure import clauses
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import Fact, Term, terms, total
from fulcrum_cli.model.names import counted, listed
from fulcrum_cli.model.remedies import Omit, Step
from fulcrum_cli.model.vocabulary import TRACKS
from fulcrum_cli.rules.campaign import briefing, daily_ops, endings
from fulcrum_cli.rules.core import crew, effects, lasting, targets, tracks, triggers, zones
from fulcrum_cli.rules.core.cards import adopt_card
from fulcrum_cli.rules.core.crew import csar_owed
from fulcrum_cli.rules.core.transaction import Transaction, rule
from fulcrum_cli.rules.core.variant import variant
from fulcrum_cli.rules.mission import csar, flight, order, preflight
from fulcrum_cli.rules.mission.assessment import Assessment, assess


@rule
def debrief(tx: Transaction, action: Debrief) -> None:
    _check_mission_over(tx)
    mission = tx.mission
    if action.fired_on_bogey:
        if not tx.campaign.interceptor:
            raise Refusal("Firing on a Bogey belongs to Interceptor campaigns.", Omit("fired_on_bogey"))
        tx.note_incident("fired-on-bogey")
    adopt_card(tx, TARGETS, str(mission.target), _as_meant(action.typed))
    zones.learn(tx, mission.target, action.zone)
    result, vp_before = assess(tx, action), tx.campaign.vp
    _on_the_way_home(tx, action)
    _announce(tx, result)
    briefing.remind_of_text(tx)
    now = _happening(tx, result)
    waiting = triggers.waiting(tx.campaign, _crews(tx), *now.moments)
    _settle_target(tx, result)
    _card_effects(tx, action, now, [each for each in waiting if not each.owner])
    tracks.queue(tx, "ops", *variant(tx.campaign).incident_moves(tx, tx.mission))
    take_mission_stress(tx)
    triggers.fire(tx, (each for each in waiting if each.owner), now, _reach(tx, action))
    earn_xp(tx, destroyed=result.status == "X")
    tx.report("result", what="target_status", after=result.status, code="target-status")
    tx.result(vp=tx.campaign.vp - vp_before)
    effects.lapse(tx, "mission", "primary", "next-mission")
    secondary = tx.campaign.daybook.secondary
    tx.set_today(secondary=None, on_success=None, on_failure=None)
    tx.set(mission=None, phase="daily-summary")
    if secondary and not endings.defeated(tx):
        daily_ops.begin_mission(tx, Mission(secondary, secondary=True))


def _as_meant(typed: TargetCard) -> TargetCard:
    """A debrief takes the card's track moves as one list, so a track that it leaves out does not move."""
    unnamed = tuple(track for track in TRACKS if getattr(typed, track) is None)
    return typed if unnamed == TRACKS else replace(typed, absent=(*typed.absent, *unnamed))


def _check_mission_over(tx: Transaction) -> None:
    """A Mission that nobody is fit to fly goes straight to its debrief."""
    if not tx.mission.launched:
        if crew.fit_to_fly(tx.campaign):
            give_up = Step(Abort(), "To fail it without flying")
            raise Refusal("The Mission has not been launched.", Step(Launch(BLANK)), give_up)
        preflight.take_off(tx, [])
    board = tx.mission.board
    if not board or board.step != "move":  # there, all may leave
        order.require_fight_over(tx, "The debrief")
    if owed := csar_owed(tx.campaign):
        raise Refusal(
            f"A CSAR result is still owed for {listed(map(tx.campaign.called, owed))}.",
            Step(RollCsar(pilot=owed[0]), "Roll it"),
            Step(RecordCsar(owed[0], BLANK), "Or record it"),
        )
    if board and board.falling:
        way_out = Step(Leave(), "To be gone before it is rolled") if board.step == "move" else Step(Advance(), "Use")
        tx.require(False, "A nuclear weapon is still falling.", way_out)


def _announce(tx: Transaction, result: Assessment) -> None:
    goal, scored = result.goal, []
    if result.hits or (goal.hits and result.status != "X"):
        scored.append(
            f"{result.hits} of {counted(goal.hits_left, 'Hit')}" if goal.hits else counted(result.hits, "Hit")
        )
    if result.objectives or (goal.objectives and result.status != "X"):
        scored.append(f"{result.objectives} of {counted(goal.objectives_left, 'Objective')}")
    card = tx.campaign.target(tx.mission.target)
    if result.overkill and (card.overkill or card.has("overkill")):
        scored.append("Overkill")
    word = {"X": "Destroyed (X)", "D": "Damaged (D)", "U": "Undamaged (U)"}[result.status]
    note = ", ".join((f"{tx.campaign.target_name(tx.mission.target)}: {word}", *scored))
    tx.facts.append(Fact("heading", what="debrief", after=[result.hits, result.objectives], note=note, code="debrief"))


def _settle_target(tx: Transaction, result: Assessment) -> None:
    earlier = result.goal.earlier
    full_strength = earlier.full_strength or not preflight.short_handed(tx.campaign, tx.mission)
    if result.status == "X":
        score_destroyed(tx, earlier, full_strength=full_strength)
        _remove_target(tx)
    elif "persistent-damage" in tx.campaign.options:
        _keep_damage(tx, result, full_strength=full_strength)


def score_destroyed(tx: Transaction, earlier: Damage, *, full_strength: bool) -> None:
    """Its VP, less the half scored when it was Damaged, and its track moves."""
    campaign, target = tx.campaign, tx.mission.target
    card = campaign.target(target)
    vp = card.vp or 0
    if earlier.damaged:
        vp -= vp // 2
        if campaign.ruling("persistent-vp") == "half-remainder":
            vp = targets.half(vp)
    earned = [Term(vp, "rest of the Target" if earlier.damaged else "Target")]
    if "one-more-or-less" in campaign.options and not full_strength:
        earned.append(Term(1, "one Aircraft less"))
    tx.book("vp", *earned)
    for track in TRACKS:
        moves = [Term(getattr(card, track) or 0, f"#{target}")]
        if track == "ops" and card.has("nuclear"):
            moves.append(Term(1, "Nuclear"))
        tracks.queue(tx, track, *moves)


def _remove_target(tx: Transaction) -> None:
    campaign, target = tx.campaign, tx.mission.target
    tx.set(
        destroyed=tuple(dict.fromkeys((*campaign.destroyed, target))),
        improvements=tuple(each for each in campaign.improvements if each != target),
        damage={key: value for key, value in campaign.damage.items() if key != str(target)},
    )


def _keep_damage(tx: Transaction, result: Assessment, *, full_strength: bool) -> None:
    """Persistent Damage: a Damaged Target keeps what was scored, and gives half its VP the first time."""
    target, earlier = tx.mission.target, result.goal.earlier
    kept = Damage(full_strength=full_strength)
    if result.status == "D":
        if not earlier.damaged:
            tx.book("vp", Term((tx.campaign.target(target).vp or 0) // 2, "half of the Target"))
        hits, objectives = earlier.hits + result.hits, earlier.objectives + result.objectives
        kept = Damage(True, hits, objectives, result.hits >= result.goal.hits_left, full_strength)
        tx.say(f"It keeps {counted(hits, 'Hit')}" + (f" and {objectives} dead Objectives." if objectives else "."))
    damage = {key: value for key, value in tx.campaign.damage.items() if key != str(target)}
    if kept != Damage():
        damage[str(target)] = kept
    tx.set(damage=damage)


def participants(tx: Transaction) -> list[str]:
    """The Pilots who flew and came back, one way or another."""
    return [who for who in tx.mission.flight if not tx.campaign.pilots[who].absent]


def _earners(tx: Transaction) -> list[str]:
    """Aborters earn nothing, nor does the GCI Crew when they all Abort (rulings M10, M11)."""
    mission = tx.mission
    pilots = [who for who in participants(tx) if mission.flight[who].state != "aborted"]
    return [*pilots, GCI] if mission.gci and not mission.aborted else pilots


def _crews(tx: Transaction) -> list[str]:
    return [*participants(tx), GCI] if tx.mission.gci else participants(tx)


def _reach(tx: Transaction, action: Debrief) -> effects.Reach:
    return effects.Reach(participants(tx), _earners(tx), "campaign", queued=True, discard=action.effects.discard)


def _on_the_way_home(tx: Transaction, action: Debrief) -> None:
    """Settle what the Mission has left open. The ledger need not record kills, so it asks who made the first."""
    mission = tx.mission
    unrecorded = not (mission.killed or mission.board or mission.put_away)
    firsts = (each for each in triggers.waiting(tx.campaign, mission.arrived, "kill") if each.clause.first)
    if unrecorded and (claimants := {tx.campaign.called(each.owner): each.owner for each in firsts if each.owner}):
        why, options = "No kill is on record.", [*claimants, "none of them"]
        if who := claimants.get(tx.choose(why, "Who made the first kill", options, options[-1], usual=options[-1])):
            flight.reward_kill(tx, who, None)
    if not mission.aborted:
        triggers.at(tx, mission.airborne, _reach(tx, action)._replace(pilots=mission.airborne), "home-bound")
    csar.give_up_the_rest(tx)


def _happening(tx: Transaction, result: Assessment) -> triggers.Happening:
    """Return all that a clause may depend on as a Mission ends."""
    moments: tuple[Moment, ...] = ("debrief", "each-mission")
    if result.status == "X":
        return triggers.Happening(moments, ("success", "destroyed", *(["overkill"] if result.overkill else [])))
    waiting = [each.clause for each in triggers.waiting(tx.campaign, _crews(tx), *moments)]
    if any(clause.failures for clause in waiting):
        tx.set(failures=tx.campaign.failures + 1)
    if any(clause.survivors for clause in (*waiting, *clauses(tx.campaign.target(tx.mission.target).penalty))):
        targets.ask_about(tx, tx.mission.target, "objectives")
    return triggers.Happening(moments, ("failure",), max(0, result.goal.objectives_left - result.objectives))


def _card_effects(tx: Transaction, action: Debrief, now: triggers.Happening, waiting: list[lasting.Source]) -> None:
    card, crews = tx.campaign.target(tx.mission.target), _reach(tx, action)
    chosen, in_play = action.effects.discard, tx.campaign.improvements
    for outcome, name, printed in (
        ("success", "Bonus", card.bonus),
        ("overkill", "Overkill", card.overkill),
        ("failure", "Penalty", card.penalty),
    ):
        if outcome in now.outcomes:
            triggers.apply_at(tx, printed, name, now, crews)
    for each in waiting:
        if each.kind == "target" and each.clause.mission == "secondary" and not tx.mission.secondary:
            effects.apply(tx, each.clause, each.name, crews)  # it waits for the Day's other Mission
    triggers.fire(tx, waiting, now, crews)
    unused = tuple(target for target in chosen if target in tx.campaign.improvements or target not in in_play)
    triggers.apply_at(tx, replace(action.effects, discard=unused), "debrief", now, crews)


def take_mission_stress(tx: Transaction) -> None:
    """Zone, indicator and Trait, never less than 0 in all (ruling P1). The GCI Crew takes the Trait's only (P5)."""
    campaign, mission = tx.campaign, tx.mission
    full = zones.mission_stress(campaign, mission.target) or ()
    zone_only = terms((zones.stress(campaign, mission.target), "zone"))
    for who in participants(tx):
        spared = mission.flight[who].state == "aborted" and campaign.ruling("abort-stress") == "zone"
        parts = (*(zone_only if spared else full), *lasting.in_force(campaign, "mission_stress", who))
        if immune := lasting.in_force(campaign, "no_mission_stress", who):
            tx.say(f"takes no Mission Stress ({immune[0].label})", who)
        elif total(parts) > 0:
            crew.add_stress(tx, who, *parts)
    gci_spared = mission.aborted and campaign.ruling("abort-stress") == "zone"
    traits = zones.trait_stress(campaign, mission.target)
    if mission.gci and not gci_spared and total(traits) > 0:
        crew.add_stress(tx, GCI, *traits)


def earn_xp(tx: Transaction, *, destroyed: bool) -> None:
    mission = tx.mission
    nobody_lost = not any(sortie.state == "destroyed" for sortie in mission.flight.values())
    earned = [Term(1, "Mission")]
    if destroyed and nobody_lost:
        earned.append(Term(1, "clean"))
    long_range = zones.zone_of(tx.campaign, mission.target).xp
    if destroyed and long_range:
        earned.append(Term(long_range, "Long-Range"))
    for who in _earners(tx):
        in_the_air = mission.gci_xp if who == GCI else mission.flight[who].xp
        effects.accrue_xp(tx, who, *earned, *in_the_air)
