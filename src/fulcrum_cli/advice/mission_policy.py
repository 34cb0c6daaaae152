"""A Mission from Pre-Flight to the debrief."""

from collections.abc import Iterator

from fulcrum_cli.advice import ledger
from fulcrum_cli.advice.planning import abilities, chances, flight_plan, worth
from fulcrum_cli.advice.planning.flight_plan import FlightPlan
from fulcrum_cli.advice.planning.job import at_peace, job_of
from fulcrum_cli.advice.results import Advice, Alternative
from fulcrum_cli.advice.tactics import assets, firing, interception, moving, reacting
from fulcrum_cli.advice.tactics.fight import Fight
from fulcrum_cli.model.actions.board import Advance, DealEvent, RemoveEnemy, StartBoard
from fulcrum_cli.model.actions.mission import Abort, Debrief, Jam
from fulcrum_cli.model.actions.rolls import RollCsar
from fulcrum_cli.model.campaign import Campaign, Mission
from fulcrum_cli.model.cards.missing import MissingValuesError
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.figures import CSAR_PHASE, CSAR_UNDER_FIRE, REC_TECHNIQUES
from fulcrum_cli.model.names import listed, same, slug
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.rules.board import deployment, state
from fulcrum_cli.rules.combat import attacks, rec
from fulcrum_cli.rules.core import crew, targets, zones
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.core.variant import ops, order_in_force
from fulcrum_cli.rules.mission import csar, debrief, order, support
from fulcrum_cli.rules.queries import board_sequence


def advise(tx: Transaction) -> Advice:
    campaign, mission = tx.campaign, tx.mission
    if mission.event_attack:
        return reacting.event_attack(tx, mission.event_attack)
    if not mission.launched:
        return _launch(campaign, mission)
    if order.in_preflight(mission) and mission.airborne:
        if not mission.board and _board_allows(campaign, mission):
            return Advice((StartBoard(),), "The Sites are placed before the Aircraft are armed.")
        if preparation := _prepare(tx):
            return preparation
    if event := _event(campaign, mission):
        return event
    if not order.fight_over(mission):
        return _on_the_board(Fight(tx))
    if not mission.board and mission.airborne and not _done(campaign, mission):
        return Advice((), "The fight is yours to fly on the table, and then to debrief.")
    if owed := crew.csar_owed(campaign):
        return _rescue(campaign, mission, owed)
    return abilities.advise(campaign, "home") or Advice((_debrief(tx, Debrief()),), "The Mission is over.")


def _done(campaign: Campaign, mission: Mission) -> bool:
    return targets.known_goal(campaign, mission.target) is not None and job_of(campaign, mission.target).done


def _board_allows(campaign: Campaign, mission: Mission) -> bool:
    """Whether the program can draw every counter. A board that the player has put away stays so."""
    card = campaign.target(mission.target)
    known = campaign.sheet_card.cup and targets.known_goal(campaign, mission.target) and not card.unknown("bandits")
    if mission.put_away or not known:
        return False
    if campaign.interceptor:
        return bool(ops(campaign).condition and order_in_force(campaign))
    return not card.unknown("sites")


def _launch(campaign: Campaign, mission: Mission) -> Advice:
    if worth.stake(campaign, mission.target, worth.prices(campaign)) < -worth.DEFEAT / 2:
        return Advice((Abort(),), "Destroying this Target would lose the campaign.")
    if not mission.board and crew.fit_to_fly(campaign) and _board_allows(campaign, mission):
        return Advice((StartBoard(),), "The Sites are placed before the Pilots are assigned.")
    launch, plan = flight_plan.launch(campaign, mission)
    if not launch:
        return Advice((Abort(),), "No Pilot who could attack this Target is fit to fly.")
    if ledger.work_is_unknown(campaign):
        return Advice((launch,), "These can best bear the Stress. What they would do to the Target is not known.")
    chance = f", with about {plan.chance:.0%} to succeed" if plan.chance and _board_allows(campaign, mission) else ""
    why = f"These do most against this Target for the Stress that it costs them{chance}."
    return Advice((launch,), why, _other_crews(campaign, mission, plan), rough=bool(chance))


def _other_crews(campaign: Campaign, mission: Mission, plan: FlightPlan) -> Iterator[Alternative]:
    """Yield the best flight without each of those who were chosen."""
    planner, fit = flight_plan.before_the_sites(campaign, mission), crew.fit_to_fly(campaign)
    for who in plan.pilots:
        if (other := planner.best([each for each in fit if each != who])).pilots:
            yield Alternative(f"to fly without {campaign.called(who)}", plan.worth - other.worth)


def _prepare(tx: Transaction) -> Advice | None:
    """Advise abilities and Squadron Assets, and then the loads, which they may change."""
    campaign, mission = tx.campaign, tx.mission
    placed = bool(mission.board and mission.board.aircraft)
    if not placed and (ability := abilities.advise(campaign, "preflight")):
        return ability
    may_buy = mission.board and not placed and assets.offers(campaign)
    armed = all(mission.flight[who].weapons is not None or crew.unarmed(campaign, who) for who in mission.airborne)
    if armed and not may_buy:
        return None
    arming, chance = flight_plan.arms(campaign, mission)
    if may_buy and (purchase := assets.purchase(Fight(tx), chance)):
        return purchase
    why = f"With these loads, the chance of success is about {chance:.0%}."
    return Advice(tuple(arming), why, rough=True) if arming else None


def _event(campaign: Campaign, mission: Mission) -> Advice | None:
    leg = board_sequence.event_to_draw(campaign, mission)
    deck = {name: card for name, card in campaign.cards.events.items() if card.phase in (None, leg)} if leg else {}
    if not leg or not deck:
        return None
    why = f"The {title(leg)} Event is due."
    if not any(crew.side(campaign, who).ignore_event for who in support.radar_crews(campaign)):
        return Advice((DealEvent(leg),), why)
    price, missions = worth.prices(campaign), 0 if leg == "home-bound" else 1
    worths = {name: worth.of_effects(campaign, card.effects, price, missions) for name, card in deck.items()}
    bad = tuple(slug(name) for name, card in deck.items() if card.its_attacks or worths[name] < 0)
    return Advice((DealEvent(leg, ignore_if=bad),), f"{why} Worth trying to ignore: {len(bad)} of {len(deck)}.")


def _rescue(campaign: Campaign, mission: Mission, owed: list[str]) -> Advice:
    """Advise a CSAR roll. The weapons left are shared out, the best Pilot first, until each is sure to be found."""
    who = max(owed, key=lambda who: crew.rank(campaign, who))
    bonus = CSAR_PHASE[mission.flight[who].lost_in or "over-target"] - (zones.wp_penalty(campaign, mission.target) or 0)
    weights = sorted(csar.ways_to_expend(campaign) or [0])
    sure = CSAR_UNDER_FIRE - 1 - bonus
    weight = weights[-1] if len(owed) == 1 else next((each for each in weights if each >= sure), weights[-1])
    chance = chances.of_roll(CSAR_UNDER_FIRE, bonus + weight)
    return Advice(
        (RollCsar(pilot=who, expend=weight),),
        f"With {weight} WP expended, {campaign.called(who)} has {chance:.0%} to be found.",
    )


def _debrief(tx: Transaction, action: Debrief) -> Debrief:
    """Fill in the debrief. Where a card discards Improvements, those go that give the fewest VP."""
    if len(tx.campaign.improvements) < 2:
        return action
    try:
        debrief.debrief(Transaction(tx.campaign, tx.env), action)
    except MissingValuesError as need:
        if choices := next((want.choices for want in need.wants if want.slot[-1:] == ("discard",)), None):
            least = min(map(int, choices), key=lambda target: tx.campaign.target(target).vp or 0)
            return _debrief(tx, Debrief(effects=Effects(discard=(*action.effects.discard, least))))
    return action


def _on_the_board(fight: Fight) -> Advice:
    campaign, step = fight.campaign, fight.board.step
    if attack := fight.mission.incoming:
        return reacting.answer(fight, attack)
    advice = None
    if not fight.mission.airborne:
        return Advice((Advance(),), "Nobody is left in the air.")
    if step == "placement":
        advice = _placement(fight)
    elif step == "extended-range":
        advice = _before_turn_1(fight)
    elif step == "closing":
        advice = moving.closing(fight)
    elif step == "move":
        advice = abilities.advise(campaign, "fight") or moving.move(fight)
    elif step != "enemy":
        advice = None if at_peace(campaign) else assets.attack(fight) or firing.attack(fight)
        advice = advice or (interception.deed(fight) if campaign.interceptor else None)
    return advice or Advice((Advance(),), "Nothing more is worth doing in this step.")


def _placement(fight: Fight) -> Advice | None:
    campaign, mission = fight.campaign, fight.mission
    spent = [who for who in mission.airborne if not attacks.fit(campaign, who)]
    if spent and not (mission.hits or mission.objectives):
        return Advice((Abort(tuple(spent)),), f"{listed(map(campaign.called, spent))} can no longer attack.")
    return moving.placement(fight) if set(fight.mission.airborne) - set(fight.flying) else None


def _before_turn_1(fight: Fight) -> Advice | None:
    campaign = fight.campaign
    if keys := next(iter(deployment.removable(campaign).values()), None):
        key = max(keys, key=fight.worth_of_threat)
        return Advice((RemoveEnemy((key,)),), f"{fight.board.label(key)} is the worst threat to the way in.")
    if deployment.changed_by_event(campaign):
        return Advice((Advance(),), "The Event's changes go onto the board.")
    if campaign.interceptor and not fight.mission.tactic:
        return interception.tactic(fight)
    return _jam(fight) or firing.extended_range(fight)


def _jam(fight: Fight) -> Advice | None:
    """Advise each Technique that bears on some enemy, while its Stress leaves him Okay."""
    campaign = fight.campaign
    for who in fight.flying:
        side = crew.side(campaign, who)
        if crew.role(campaign, who) != "support" or not side.rec:
            continue
        on = [each.technique for each in fight.mission.flight[who].rec if not each.event]
        for name, cost in side.rec.items():
            technique = same(name, REC_TECHNIQUES)
            affordable = campaign.pilots[who].stress + cost <= (side.okay or 0)
            if technique and technique not in on and affordable and (count := _jammed(fight, technique)):
                return Advice((Jam(who, slug(name)),), f"{technique} hinders {count} of the enemy, for {cost} Stress.")
    return None


def _jammed(fight: Fight, technique: str) -> int:
    """How many enemies it would hinder."""
    every = [(each.name, state.card(fight.campaign, each)) for each in fight.board.enemies.values()]
    if technique in ("Sirena", "Landysh"):
        return sum(bool(card.attack) for _, card in every)
    return sum(rec.reach_under({technique}, name, card) < (card.range or 0) for name, card in every)
