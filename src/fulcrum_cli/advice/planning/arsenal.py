"""What one Pilot could carry against one Target, and what each counter would be good for."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from fulcrum_cli.advice.planning import chances
from fulcrum_cli.advice.planning.defenses import Defender, Kinds
from fulcrum_cli.advice.planning.job import Effort, Job, at_peace, effort_of, most, reach
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.schema import WeaponCard
from fulcrum_cli.model.figures import ER_RANGE, POD_ECM
from fulcrum_cli.model.vocabulary import Altitude, by_length
from fulcrum_cli.rules.board import initiative
from fulcrum_cli.rules.combat import shots
from fulcrum_cli.rules.combat.shots import Foe
from fulcrum_cli.rules.core import crew
from fulcrum_cli.rules.mission import arming, weapons
from fulcrum_cli.rules.queries import loadout

ANY_NUMBER = 99
WAY_IN = 3  # the moves from a Stand-Off Area to the Center
_BANDIT = Foe("", "bandit")


class Weapon(Struct, frozen=True, cache_hash=True):
    name: str
    kind: str
    wp: int
    price: int
    most: int  # for the whole flight
    reach: int
    height: Altitude | None  # the only one that it can be fired from
    turns: int  # in which it is within Range of the Center
    effort: Effort = ()
    work: float = 0.0  # the most that it does toward one task; of a nuclear weapon, its chance
    kills: float = 0.0  # Bandits
    guard: float = 0.0  # the danger from Sites that it takes away
    exposed: float = 1.0


Weapons = tuple[Weapon, ...]


class Kit(Struct, frozen=True):
    payload: int
    weapons: Weapons  # that are good for something
    filling: Weapons  # the free ones among them that do the job, the best first
    cannon: Weapon | None  # one burst
    exposed: float
    first: bool  # he can attack before the enemy does
    sa: int
    aboard: Weapons = ()


def kit(campaign: Campaign, who: str, target: int, job: Job, threat: Defender, turns: int) -> Kit:
    aircraft, sa = crew.aircraft(campaign, who), crew.side(campaign, who).sa or 0
    ata, atg = shots.modifier(campaign, who, "ata", target), shots.modifier(campaign, who, "atg", target)
    every, filling = _rated(_carriable(campaign, who), job, ata, atg, turns, threat.sites)
    if at_peace(campaign):
        every, filling = tuple(each for each in every if each.kind == "pod"), ()
    first = bool(sa) or initiative.speed(campaign, who) == "fast"
    exposed = 1 - chances.of_roll(aircraft.ecm, 0) if aircraft.ecm else 1.0
    cannon = _cannon(aircraft.cannon, job, ata, turns) if aircraft.cannon else None
    return Kit(arming.payload(campaign, who, target) or 0, every, filling, cannon, exposed, first, sa)


Priced = tuple[tuple[str, WeaponCard, int], ...]


def _carriable(campaign: Campaign, who: str) -> Priced:
    """The known counters that he may carry, with their prices. Only authorization changes from Day to Day."""
    key = (_carriable, campaign.sheet, campaign.length, crew.aircraft_type(campaign, who), campaign.tracks["ops"])
    if key not in campaign.cards.memo:
        cards = {name: weapons.weapon_card(campaign, name) for name in loadout.allowed(campaign, who)}
        campaign.cards.memo[key] = tuple(
            (name, card, by_length(arming.price(campaign, name), campaign.length))
            for name, card in cards.items()
            if card.wp is not None and (card.hit or card.kind == "pod")
        )
    priced: Priced = campaign.cards.memo[key]
    return priced


@lru_cache(chances.KEPT)
def _rated(priced: Priced, job: Job, ata: int, atg: int, turns: int, sites: Kinds) -> tuple[Weapons, Weapons]:
    """Return the weapons that are good for something; and the free ones that do the job, the best first."""
    every = []
    for name, card, price in priced:
        weapon = _weapon(name, card, price, job, ata if card.kind == "air" else atg, turns)
        if card.kind == "ground" and sites:
            weapon = _against_sites(weapon, card, atg, sites)
        if weapon.kind == "pod" or weapon.work or weapon.kills or weapon.guard:
            every.append(weapon)
    free = [each for each in every if not each.price and each.work and each.kind != "nuclear" and each.wp]
    return tuple(every), tuple(sorted(free, key=lambda each: -each.work * (1 + 0.15 * min(each.reach, 2)) / each.wp))


@lru_cache(chances.KEPT)
def _weapon(name: str, card: WeaponCard, price: int, job: Job, bonus: int, turns: int) -> Weapon:
    """Rate a weapon for a Mission of that many Turns. One that cannot be brought within Range does no work."""
    height = card.altitude[0] if card.altitude and len(card.altitude) == 1 else None
    supply = ANY_NUMBER if card.supply is None else card.supply
    in_range = max(0, turns - max(0, WAY_IN - reach(card)))
    weapon = Weapon(name, card.kind or "", card.wp or 0, price, supply, reach(card), height, in_range)
    if card.kind == "pod":
        return replace(weapon, exposed=1 - chances.of_roll(POD_ECM, 0))
    if card.kind == "nuclear":
        return replace(weapon, work=chances.of_roll(card.hit[0], 0) if card.hit and in_range else 0.0)
    if in_range:
        effort = effort_of(card, job, bonus)
        weapon = replace(weapon, effort=effort, work=most(effort))
    if odds := chances.of_weapon(card, _BANDIT, bonus):
        return replace(
            weapon, kills=odds.hit * (1.4 if weapon.reach >= ER_RANGE else min(1.0, 0.6 + 0.4 * weapon.reach))
        )
    if job.hits and not chances.of_weapon(card, job.target, bonus) and weapon.work:
        return replace(weapon, most=min(supply, 2 * job.objectives))
    return weapon


def _against_sites(weapon: Weapon, card: WeaponCard, bonus: int, sites: Kinds) -> Weapon:
    """Rate a weapon against Sites: it may kill one before it fires twice, or Suppress a single shot."""
    if weapon.reach < 2 and not card.suppress:
        return weapon
    guard = count = 0.0
    for site, number in sites:
        if odds := chances.of_weapon(card, Foe("", "site", (), site), bonus, suppress=weapon.reach < 2):
            shots_stopped = 0.5 + 0.5 * (site.range or 0) if weapon.reach >= 2 else 0.3
            guard, count = guard + number * odds.hit * chances.menace(site) * shots_stopped, count + number
    if not guard:
        return weapon
    limit = weapon.most if weapon.work else min(weapon.most, round(count + 0.3))
    return replace(weapon, guard=guard / count / (2 if weapon.work else 1), most=limit)


@lru_cache(chances.KEPT)
def _cannon(number: int, job: Job, ata: int, turns: int) -> Weapon:
    """Rate a burst of Cannon at Air Objectives. It is not counted on against a Target."""
    burst = _weapon(weapons.CANNON, replace(shots.cannon(number, _BANDIT), kind="air"), 0, job, ata, turns)
    return replace(burst, kills=burst.kills / 2)
