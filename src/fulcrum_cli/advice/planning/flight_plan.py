"""Who flies against a Target, with what and by which tactic, and what that is worth."""

from typing import NamedTuple

from msgspec.structs import replace

from fulcrum_cli.advice.planning import arsenal, defenses, intercepts, worth
from fulcrum_cli.advice.planning.arsenal import Kit
from fulcrum_cli.advice.planning.job import at_peace, job_of
from fulcrum_cli.advice.planning.loads import Load, Prospect, arm
from fulcrum_cli.model.actions.mission import Arm, Launch
from fulcrum_cli.model.campaign import Campaign, Mission
from fulcrum_cli.model.facts import total
from fulcrum_cli.model.figures import REST_BONUS
from fulcrum_cli.model.names import covering, slug
from fulcrum_cli.rules.board import turn
from fulcrum_cli.rules.core import crew, skills, targets, zones
from fulcrum_cli.rules.queries import choices

USUAL_FLIGHT = 4  # while the Target's limit is not known
COMBAT_STRESS = 1.2  # that a Pilot takes on a Mission, on average
EXPERIENCE = 1.0  # what a Mission's XP is worth, in points of Stress
SURE = 0.97  # from this chance, one Pilot fewer is tried


class FlightPlan(NamedTuple):
    pilots: tuple[str, ...]
    loads: list[Load]
    chance: float
    worth: float  # in VP, beside leaving them all to rest


class Planner:
    def __init__(self, campaign: Campaign, target: int) -> None:
        self.campaign, self.target, self.price = campaign, target, worth.prices(campaign)
        self.job, self.threat = job_of(campaign, target), defenses.expected(campaign, target)
        self.stake = worth.stake(campaign, target, self.price)
        self.turns = turn.turns(campaign, target) + campaign.interceptor  # High Aspect gains a move
        self.mission_stress = max(0, total(zones.mission_stress(campaign, target) or ()))

    def kit(self, who: str) -> Kit:
        return arsenal.kit(self.campaign, who, self.target, self.job, self.threat, self.turns)

    def fatigue(self, who: str) -> float:
        """What it costs that he flies today, and does not rest."""
        campaign = self.campaign
        rested = campaign.pilots[who].stress - total(skills.cool(campaign, who))
        flown, rested = rested + self.mission_stress + COMBAT_STRESS, rested - REST_BONUS
        return self.price.stress * (
            worth.strain(campaign, who, flown) - worth.strain(campaign, who, rested) - EXPERIENCE
        )

    def best(self, among: list[str]) -> FlightPlan:
        """The Pilots who do most for their Stress, and no more of them than the Target needs."""
        campaign = self.campaign
        kits = {who: self.kit(who) for who in may_fly(campaign, self.target, among, "combat")}
        costs = {who: self.fatigue(who) for who in kits}
        a_hit = 0.6 * abs(self.stake) / max(3.0, self.job.work)
        ranked = sorted(kits, key=lambda who: costs[who] - a_hit * _strength(kits[who]))
        pilots = ranked[: targets.max_aircraft(campaign, self.target) or USUAL_FLIGHT]
        best = None
        while pilots:
            loads, prospect = self.armed(pilots, [kits[who] for who in pilots])
            plan = FlightPlan(tuple(pilots), loads, prospect.chance, prospect.worth - sum(costs[who] for who in pilots))
            if best and plan.worth <= best.worth:
                break
            best, pilots = plan, pilots[:-1] if plan.chance > SURE else []
        return best or FlightPlan((), [], 0.0, 0.0)

    def armed(self, pilots: list[str], kits: list[Kit]) -> tuple[list[Load], Prospect]:
        loads, prospect = arm(tuple(kits), self.job, self.threat, self.stake, self.price)
        if at_peace(self.campaign):
            _, chance = intercepts.best_tactic(self.campaign, self.target, pilots, self.threat.lost_turn)
            return loads, Prospect(chance * self.stake, chance)
        return loads, prospect


def _strength(kit: Kit) -> float:
    """The work of a full load of his best weapon, with something for his guns, his speed and his ECM."""
    best = max((each.work / each.wp for each in kit.filling), default=0.0)
    special = max((each.work / each.wp for each in kit.weapons if each.wp and each.kind != "nuclear"), default=0.0)
    escort = max((each.kills for each in (*kit.weapons, kit.cannon) if each), default=0.0)
    return kit.payload * (0.75 * best + 0.25 * special) * (1.1 if kit.first else 1) + 1.5 * escort + 1 - kit.exposed


def may_fly(campaign: Campaign, target: int, among: list[str], role: str) -> list[str]:
    only = zones.zone_of(campaign, target).aircraft
    pilots = [who for who in among if crew.role(campaign, who) == role]
    return [who for who in pilots if not only or covering(crew.aircraft_type(campaign, who), only)]


def before_the_sites(campaign: Campaign, mission: Mission) -> Planner:
    return Planner(replace(campaign, mission=replace(mission, board=None)), mission.target)


def launch(campaign: Campaign, mission: Mission) -> tuple[Launch | None, FlightPlan]:
    """Choose the crew as if the Sites were not placed yet, so that it is the one that was forecast."""
    fit = crew.fit_to_fly(campaign)
    plan = before_the_sites(campaign, mission).best(fit)
    if not plan.pilots:
        return None, plan
    rested = [who for who in fit if crew.status(campaign, who) == "okay"]
    jammers = [who for who in may_fly(campaign, mission.target, rested, "support") if crew.side(campaign, who).rec]
    pilots = (*plan.pilots, *([] if at_peace(campaign) else jammers[:1]))
    if choices.gci_may_go(campaign, pilots):
        return Launch(pilots, gci=True), plan
    return Launch((*pilots, *may_fly(campaign, mission.target, rested, "aew")[:1])), plan


def arms(campaign: Campaign, mission: Mission) -> tuple[list[Arm], float]:
    """Return loads for those who are not armed yet, and the chance that the flight then has."""
    planner = Planner(campaign, mission.target)
    pilots = [
        who for who in mission.airborne if mission.flight[who].state == "flying" and not crew.unarmed(campaign, who)
    ]
    if not pilots:
        return [], 0.0
    kits = [_as_armed(planner.kit(who), mission.flight[who].weapons) for who in pilots]
    loads, prospect = planner.armed(pilots, kits)
    arming = [
        Arm(who, tuple((count, slug(name)) for name, count in load.counters.items()))
        for who, load in zip(pilots, loads, strict=True)
        if load.counters and mission.flight[who].weapons is None
    ]
    return arming, prospect.chance


def _as_armed(kit: Kit, carried: dict[str, int] | None) -> Kit:
    """Fix a kit to the load that the player has chosen, which is already paid for."""
    if carried is None:
        return kit
    aboard = tuple(replace(each, price=0) for each in kit.weapons for _ in range(carried.get(each.name, 0)))
    return replace(kit, weapons=(), filling=(), aboard=aboard)
