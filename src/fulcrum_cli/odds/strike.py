"""The chance that an armed Mission Destroys its Target."""

from collections import Counter
from fractions import Fraction

from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.mission import Arm
from fulcrum_cli.model.actions.rolls import RollAttack
from fulcrum_cli.model.actions.tools import Show, ShowOdds
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import TARGETS
from fulcrum_cli.model.cards.missing import on_card
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.names import counted
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.odds import exact
from fulcrum_cli.odds.results import Odds, StrikeQuery
from fulcrum_cli.rules.combat import attacks, nuclear, shots
from fulcrum_cli.rules.combat.shots import Aim, Shot
from fulcrum_cli.rules.core import skills, targets, uses
from fulcrum_cli.rules.core.cards import adopt_card, adopt_sheet
from fulcrum_cli.rules.core.environment import Environment
from fulcrum_cli.rules.core.targets import Goal
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.mission import weapons

ASSUMES = "This assumes that every weapon is delivered, with each Pilot's Status as it is now."


def goal_of(tx: Transaction, infra: int | None) -> Goal:
    """The Mission's thresholds, asking for what is unknown."""
    target = tx.mission.target
    card = adopt_card(tx, TARGETS, str(target))
    adopt_sheet(tx)
    infra = targets.infra_hits(tx.campaign) if infra is None else infra
    if not card.hits and card.objectives:
        raise Refusal(
            f"{tx.campaign.target_name(target)} has no Hits rating.",
            Step(ShowOdds(RollAttack(BLANK)), "For its Objectives"),
        )
    wants = [] if card.hits else [on_card(TARGETS, str(target), "hits")]
    if infra is None:
        wants.append(targets.infra_want(tx.campaign, "Hit modifier that the Infra counter points at"))
    tx.ask("The Hits needed are not known" + (", for want of the Infra track." if card.hits else "."), *wants)
    goal = targets.goal(tx.campaign, target, infra or 0)
    if left := max(0, goal.objectives_left - tx.mission.objectives):
        tx.warn(f"These are the odds of the Hits alone: {counted(left, 'Objective')} must also be Destroyed.")
    return goal


def bombing(tx: Transaction, who: str, name: str) -> Shot | None:
    """His roll with this weapon against the Target; None if it cannot attack the Target."""
    card = weapons.weapon_card(tx.campaign, name)
    aim = Aim(shots.target_foe(tx.campaign, tx.mission.target), who, called=skills.call_on(tx, who, ()))
    if card.kind in ("air", "pod", "nuclear") or shots.objection(aim, name, card):
        return None
    if not card.hit:
        tx.warn(f"{name} is left out: its Attack numbers are not known.")
        return None
    return shots.shot(tx, aim, name, card)


def carried_shots(tx: Transaction) -> list[Shot]:
    found = []
    for who in attacks.fit_pilots(tx):
        his: list[Shot] = []
        for name, count in weapons.carried(tx.campaign, who).items():
            if weapons.weapon_card(tx.campaign, name).kind not in ("air", "pod"):
                weapons.require_numbers(tx, name)
            if shot := bombing(tx, who, name):
                his += [shot] * count
        found += uses.in_turn(his)
    return found


def _no_detonation(tx: Transaction) -> Fraction:
    """The chance that every nuclear weapon aboard fails."""
    chance = Fraction(0 if tx.mission.detonated else 1)
    for who in attacks.fit_pilots(tx):
        for name, count in weapons.carried(tx.campaign, who).items():
            card = weapons.weapon_card(tx.campaign, name)
            if card.kind == "nuclear" and card.hit:
                chance *= exact.chance_of(nuclear.detonation(tx, who, name), "failed") ** count
    return chance


def strike(campaign: Campaign, env: Environment, query: StrikeQuery) -> Odds:
    tx, need = Transaction(campaign, env), query.need
    mission, goal, carried = tx.launched, goal_of(tx, query.infra_hits), carried_shots(tx)
    if all(sortie.weapons is None for sortie in mission.flight.values()):
        raise Refusal("No Aircraft is armed.", Step(Arm(BLANK, BLANK), "Arm them with"), Step(Show("plan"), "Or see"))
    tx.ask_pending()
    hits = exact.total_hits(carried)
    duds = _no_detonation(tx)
    if 0 < duds < 1:
        tx.warn(f"The chances to Destroy count the nuclear weapon, which alone has {1 - duds}. The Hits do not.")
    wanted = {"destroy": goal.hits_left, "overkill": goal.overkill_left}
    goals = {key: 1 - duds * (1 - exact.at_least(hits, n - mission.hits)) for key, n in wanted.items() if n is not None}
    return Odds(
        {str(count): share for count, share in hits.items()},
        tuple((f"{count}x{shot.weapon}", shot.modifiers, False) for shot, count in Counter(carried).items()),
        tuple(fact for fact in tx.facts if fact.kind == "warning"),
        need=max(0, goal.hits_left - mission.hits) if need is None else need,
        chance=goals["destroy"] if need is None else exact.at_least(hits, need),
        counts_hits=True,
        goals=goals,
        assumes=ASSUMES,
    )
