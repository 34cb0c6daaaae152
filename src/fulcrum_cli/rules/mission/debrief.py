"""The Mission Debriefing Phase (chapter 13)."""

from typing import NamedTuple

from fulcrum_cli.model import forms
from fulcrum_cli.model.actions.mission import Debrief
from fulcrum_cli.model.box import TARGETS
from fulcrum_cli.model.campaign import GCI, Damage, Mission
from fulcrum_cli.model.cards import TRACK_MOVES
from fulcrum_cli.model.data import said
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import Fact, Term, terms, total
from fulcrum_cli.model.names import counted, listed
from fulcrum_cli.model.sheet import Sheet
from fulcrum_cli.model.vocabulary import TRACKS
from fulcrum_cli.model.wants import Want, in_action, on_card, zone_figure
from fulcrum_cli.rules.campaign import daily_ops, endings
from fulcrum_cli.rules.core import crew, effects, targets, tracks, zones
from fulcrum_cli.rules.core.cards import adopt_card, adopt_sheet
from fulcrum_cli.rules.core.crew import csar_owed
from fulcrum_cli.rules.core.targets import Goal, TargetStatus
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.core.variant import variant
from fulcrum_cli.rules.mission import preflight


class Result(NamedTuple):
    status: TargetStatus
    overkill: bool
    hits: int
    objectives: int
    goal: Goal


def debrief(tx: Transaction, action: Debrief) -> None:
    if not tx.mission.launched:
        if crew.fit_to_fly(tx.campaign):
            remedy = "Next: fulcrum mission launch PILOT...\nTo fail it without flying: fulcrum mission abort --all"
            raise Refusal("The Mission has not been launched.", remedy)
        preflight.take_off(tx, [])
    mission = tx.launched
    if owed := csar_owed(tx.campaign):
        raise Refusal(
            f"A CSAR result is still owed for {listed(map(tx.campaign.called, owed))}.",
            f"Roll it: fulcrum roll csar --pilot {owed[0]}\nOr record it: fulcrum mission csar {owed[0]} RESULT",
        )
    tx.require(
        not (mission.board and mission.board.falling), "A nuclear weapon is still falling.", "Use: fulcrum board next"
    )
    if action.fired_on_bogey:
        if not tx.campaign.interceptor:
            raise Refusal("--fired-on-bogey belongs to Interceptor campaigns.", "Leave it out.")
        tx.note_incident("fired-on-bogey")
    adopt_card(tx, TARGETS, str(mission.target), action.typed)
    zones.learn(tx, mission.target, action.zone)
    result, vp_before = _judge(tx, action), tx.campaign.vp
    _announce(tx, result)
    _settle_target(tx, result)
    _card_effects(tx, action, result)
    tracks.queue(tx, "ops", *variant(tx.campaign).incident_moves(tx, tx.mission))
    _mission_stress(tx)
    _earn_xp(tx, destroyed=result.status == "X")
    tx.report("result", what="target_status", after=result.status, code="target-status")
    tx.result(vp=tx.campaign.vp - vp_before)
    effects.lapse(tx, "mission", "primary")
    secondary = tx.campaign.daybook.secondary
    tx.set_today(secondary=None, on_success=None, on_failure=None)
    tx.set(mission=None, phase="daily-summary")
    if secondary and not endings.defeated(tx):
        daily_ops.begin_mission(tx, Mission(secondary, secondary=True))


def _judge(tx: Transaction, action: Debrief) -> Result:
    """Decide X, D or U, asking at once for every number that this or the books depend on."""
    mission = tx.mission
    if action.infra_hits is not None and tracks.space(tx.campaign, "infra") is None:
        adopt_sheet(tx, Sheet(infra_hits={str(tx.campaign.tracks["infra"]): action.infra_hits}))
    campaign = tx.campaign
    card, persistent = campaign.target(mission.target), "persistent-damage" in campaign.options
    hits = mission.hits if action.hits is None else action.hits
    objectives = mission.objectives if action.objectives is None else action.objectives
    declared = action.destroyed or action.overkill or mission.detonated
    tx.require(not mission.aborted or not (hits or objectives or declared), "An Aborted Mission scores nothing.")
    if (
        not (declared or hits or objectives or mission.aborted or mission.board)
        and action.hits is action.objectives is None
    ):
        wants = (
            [in_action("hits", "Hits scored", forms.COUNT, optional=True)] if card.hits or not card.objectives else []
        )
        wants += [in_action("objectives", "Objectives done", forms.COUNT, optional=True)] if card.objectives else []
        tx.ask("Nothing is recorded against the Target.", *wants)
    infra = targets.infra_hits(campaign) if action.infra_hits is None else action.infra_hits
    goal = targets.goal(campaign, mission.target, infra or 0)

    wants = []
    unrated = hits and card.hits is None and not card.objectives
    if unrated and not declared:
        wants.append(
            on_card(
                TARGETS,
                str(mission.target),
                "hits",
                question="Hits printed on the Target card (0 if none)",
                slot=("typed", "hits"),
            )
        )
    has_objectives = objectives or (hits and {"objective", "air objs", "ground objs"} & set(card.traits or ()))
    if has_objectives and card.objectives is None and not declared:
        wants.append(
            on_card(
                TARGETS,
                str(mission.target),
                "objectives",
                question="Objectives printed on the Target card",
                slot=("typed", "objectives"),
            )
        )
    if declared:
        hits_decide = goal.overkill and not action.overkill and not mission.detonated
    else:
        hits_decide = (goal.hits or unrated) and (persistent or objectives >= goal.objectives_left)
    if hits and hits_decide and infra is None:
        wants.append(in_action("infra_hits", "Hit modifier that the Infra counter points at", forms.NUMBER, default=0))

    if objectives and infra is None and campaign.tracks["infra"] and variant(campaign).infra_moves_objectives:
        wants.append(
            in_action("infra_hits", "Objective modifier that the Infra counter points at", forms.NUMBER, default=0)
        )
    if hits and not goal.hits and not unrated:
        tx.warn(
            "This Target has no Hits rating, so Hits do not count against it. "
            "If its card has one: undo, and add --target-hits."
        )
        hits = 0
    status: TargetStatus = "U"
    if declared or goal.destroyed(hits, objectives):
        status = "X"
    elif goal.half_done(hits, objectives) if persistent else hits or objectives:
        status = "D"
    if status != "U" and not mission.arrived and not mission.assets:
        tx.warn("Nobody is recorded as reaching the Target.")
    may_score = wants or status == "X" or (persistent and status == "D")
    if may_score and card.vp is None:
        wants.append(
            on_card(TARGETS, str(mission.target), "vp", question="VP printed on the Target card", slot=("typed", "vp"))
        )
        wants.append(Want(TRACK_MOVES, ("typed",), optional=True))
    tx.ask(f"The debrief of {campaign.target_name(mission.target)} needs more.", *wants, *_zone_wants(tx))
    by_hits = goal.overkill_left is not None and hits >= goal.overkill_left
    return Result(
        status, status == "X" and bool(action.overkill or mission.detonated or by_hits), hits, objectives, goal
    )


def _zone_wants(tx: Transaction) -> list[Want]:
    campaign, target = tx.campaign, tx.mission.target
    if not tx.mission.flight:
        return []
    zone, shape = zones.zone_of(campaign, target), zones.indicator(campaign, target)
    wants = [zone_figure("stress")] if zone.stress is None else []
    if shape is None or zones.mark_of(campaign, target) == zones.UNSAID:
        wants.append(zone_figure("indicator", default=0, optional=shape == 0))
    return wants


def _announce(tx: Transaction, result: Result) -> None:
    goal, scored = result.goal, []
    if result.hits or (goal.hits and result.status != "X"):
        scored.append(
            f"{result.hits} of {counted(goal.hits_left, 'Hit')}" if goal.hits else counted(result.hits, "Hit")
        )
    if result.objectives or (goal.objectives and result.status != "X"):
        scored.append(f"{result.objectives} of {counted(goal.objectives_left, 'Objective')}")
    card = tx.campaign.target(tx.mission.target)
    scored += ["Overkill"] if result.overkill and (card.overkill or card.has("overkill")) else []
    word = {"X": "Destroyed (X)", "D": "Damaged (D)", "U": "Undamaged (U)"}[result.status]
    note = ", ".join((f"{tx.campaign.target_name(tx.mission.target)}: {word}", *scored))
    tx.facts.append(Fact("heading", what="debrief", after=[result.hits, result.objectives], note=note, code="debrief"))


def _settle_target(tx: Transaction, result: Result) -> None:
    campaign, mission, earlier = tx.campaign, tx.mission, result.goal.earlier
    target, card = mission.target, campaign.target(mission.target)
    vp, full_strength = card.vp or 0, earlier.full_strength or not preflight.short_handed(campaign, mission)
    damage = {key: value for key, value in campaign.damage.items() if key != str(target)}
    if result.status == "X":
        rest = vp - vp // 2 if earlier.damaged else vp
        if earlier.damaged and campaign.ruling("persistent-vp") == "half-remainder":
            rest = targets.half(rest)
        bonus = int("one-more-or-less" in campaign.options and not full_strength)
        tx.book(
            "vp", Term(rest, "rest of the Target" if earlier.damaged else "Target"), Term(bonus, "one Aircraft less")
        )
        for track in TRACKS:
            nuclear = Term(int(track == "ops" and card.has("nuclear")), "Nuclear")
            tracks.queue(tx, track, Term(getattr(card, track) or 0, f"#{target}"), nuclear)
        improvements = tuple(each for each in campaign.improvements if each != target)
        tx.set(destroyed=tuple(dict.fromkeys((*campaign.destroyed, target))), improvements=improvements, damage=damage)
    elif "persistent-damage" in campaign.options:
        kept = Damage(full_strength=full_strength)
        if result.status == "D":
            tx.book("vp", Term(0 if earlier.damaged else vp // 2, "half of the Target"))
            hits, objectives = earlier.hits + result.hits, earlier.objectives + result.objectives
            kept = Damage(True, hits, objectives, result.hits >= result.goal.hits_left, full_strength)
            tx.say(f"It keeps {counted(hits, 'Hit')}" + (f" and {objectives} dead Objectives." if objectives else "."))
        tx.set(damage=damage | ({str(target): kept} if kept != Damage() else {}))


def participants(tx: Transaction) -> list[str]:
    """The Pilots who flew and came back, one way or another."""
    return [who for who in tx.mission.flight if not tx.campaign.pilots[who].absent]


def _earners(tx: Transaction) -> list[str]:
    """Aborters earn nothing, nor does the GCI Crew when they all Abort (rulings M10, M11)."""
    mission = tx.mission
    pilots = [who for who in participants(tx) if mission.flight[who].state != "aborted"]
    return [*pilots, GCI] if mission.gci and not mission.aborted else pilots


def _card_effects(tx: Transaction, action: Debrief, result: Result) -> None:
    card, today, destroyed = tx.campaign.target(tx.mission.target), tx.campaign.daybook, result.status == "X"
    crews = effects.Reach(participants(tx), _earners(tx), "campaign", queued=True)
    for name, printed, applies in (
        ("Bonus", card.bonus, destroyed),
        ("Overkill", card.overkill, result.overkill),
        ("Penalty", card.penalty, not destroyed),
    ):
        if applies:
            effects.apply(tx, printed, name, crews)
        on_card = printed or name.lower() in (card.traits or ())
        if applies and on_card and not (printed and said(printed).keys() - {"hits"}):
            tx.warn(f"The card's {name} applies, but is not typed in. If it is not in this debrief, use adjust.")
    if destroyed and (card.overkill or card.has("overkill")) and not result.overkill:
        why = "its number is not typed in" if not result.goal.overkill else "" if result.hits else "no Hits were given"
        if why:
            tx.remind(f"Overkill was not judged, as {why}. If it was reached: undo, then add --overkill.")
    zampolit = daily_ops.zampolit_reach(tx.campaign)._replace(scope="campaign", queued=True)
    effects.apply(tx, today.on_success if destroyed else today.on_failure, "Zampolit", zampolit)
    effects.apply(tx, action.effects, "debrief", crews)


def _mission_stress(tx: Transaction) -> None:
    """Zone, indicator and Trait, never less than 0 in all (ruling P1). The GCI Crew takes the Trait's only (P5)."""
    campaign, mission = tx.campaign, tx.mission
    full = zones.mission_stress(campaign, mission.target) or ()
    zone_only = terms((zones.zone_of(campaign, mission.target).stress, "zone"))
    for who in participants(tx):
        spared = mission.flight[who].state == "aborted" and campaign.ruling("abort-stress") == "zone"
        if total(parts := zone_only if spared else full) > 0:
            crew.add_stress(tx, who, *parts)
    gci_spared = mission.aborted and campaign.ruling("abort-stress") == "zone"
    if mission.gci and not gci_spared and total(parts := zones.trait_stress(campaign, mission.target)) > 0:
        crew.add_stress(tx, GCI, *parts)


def _earn_xp(tx: Transaction, *, destroyed: bool) -> None:
    mission = tx.mission
    clean = destroyed and not any(sortie.state == "destroyed" for sortie in mission.flight.values())
    long_range = zones.zone_of(tx.campaign, mission.target).xp if destroyed else 0
    for who in _earners(tx):
        in_the_air = mission.gci_xp if who == GCI else mission.flight[who].xp
        effects.accrue_xp(
            tx, who, *terms((1, "Mission"), (int(clean), "clean"), (long_range, "Long-Range")), *in_the_air
        )
