"""What to do at each step on the board."""

from fulcrum_cli.advice.planning import intercepts
from fulcrum_cli.advice.results import Advice
from fulcrum_cli.advice.tactics import firing, interception, moving, reacting
from fulcrum_cli.advice.tactics.fight import Fight
from fulcrum_cli.model.actions.board import Advance, RemoveEnemy
from fulcrum_cli.model.actions.mission import Abort, Jam
from fulcrum_cli.model.figures import REC_TECHNIQUES
from fulcrum_cli.model.names import listed, same, slug
from fulcrum_cli.rules.board import deployment, state
from fulcrum_cli.rules.combat import attacks, rec
from fulcrum_cli.rules.core import crew


def advise(fight: Fight) -> Advice:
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
        advice = moving.move(fight)
    elif step != "enemy":
        advice = None if intercepts.at_peace(campaign) else firing.attack(fight)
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
        key = firing.most_dangerous(fight, keys)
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
