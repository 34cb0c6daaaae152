"""Who can fire at whom (chapter 10): Range, altitude, Angle of Attack, Stand-Off exclusions, jamming and EMP."""

from collections.abc import Iterable, Iterator
from math import inf
from typing import NamedTuple

from fulcrum_cli.model.board import TARGET, Enemy
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.schema import EnemyCard, WeaponCard
from fulcrum_cli.model.display import MIDDLE_RINGS, STAND_OFF, Area, area_name, as_on_the_map
from fulcrum_cli.model.names import listed
from fulcrum_cli.model.vocabulary import Altitude
from fulcrum_cli.rules.board import layout, state
from fulcrum_cli.rules.board.bogeys import opposition
from fulcrum_cli.rules.combat import attacks, rec, shots
from fulcrum_cli.rules.combat.shots import Aim, Foe
from fulcrum_cli.rules.core import crew
from fulcrum_cli.rules.core.variant import variant
from fulcrum_cli.rules.mission import weapons


class LegalShot(NamedTuple):
    """A legal shot."""

    key: str
    weapon: str
    carried: int
    card: WeaponCard
    aim: Aim


def in_black_zone(enemy: Enemy, area: Area) -> bool:
    """Angle of Attack binds only the two middle rings, and a Site always sees its own Area (ruling C14)."""
    return enemy.red is not None and area in MIDDLE_RINGS and area not in (enemy.area, *enemy.red)


def under_emp(campaign: Campaign, area: Area) -> bool:
    board = state.of(campaign)
    return board.emp == board.turn > 0 and area in MIDDLE_RINGS


# Aircraft against the enemy


def foe(campaign: Campaign, key: str) -> Foe:
    if key == TARGET and campaign.mission:
        return shots.target_foe(campaign, campaign.mission.target)
    enemy = state.of(campaign).enemies[key]
    return Foe(enemy.name, "site" if enemy.kind == "site" else "bandit", (), state.card(campaign, enemy))


def aim(campaign: Campaign, who: str, key: str, distance: int | None = None, *, suppress: bool = False) -> Aim:
    board = state.of(campaign)
    position = board.aircraft[who]
    distance = layout.distance(campaign, position.area, state.area_of(campaign, key)) if distance is None else distance
    return Aim(foe(campaign, key), who, distance, position.altitude, board.step == "extended-range", suppress)


def objection(campaign: Campaign, at: Aim, key: str, name: str, card: WeaponCard) -> str:
    """Why this weapon may not be fired so; empty if it may."""
    board = state.of(campaign)
    enemy, area = board.enemies.get(key), board.aircraft[at.who or ""].area
    if card.kind == "nuclear" and (enemy or at.suppress):
        return f"{name} is nuclear, and can be dropped only on the Target."
    if reason := shots.objection(at, name, card):
        return reason
    if key == TARGET and card.kind != "nuclear":
        reason = attacks.target_objection(campaign)
        if reason:
            return reason
    if at.er:
        return variant(campaign).er_objection(campaign) or _screen(campaign, key)
    return _blocked(campaign, at, key, card, area)


def _blocked(campaign: Campaign, at: Aim, key: str, card: WeaponCard, area: Area) -> str:
    """What stops a shot from this Area: a Black Zone, or the EMP."""
    board = state.of(campaign)
    enemy = board.enemies.get(key)
    if enemy and in_black_zone(enemy, area):
        red = as_on_the_map(enemy.red or ())
        return f"{area_name(area)} is in the Black Zone of {board.label(key)}, whose Red Zone is {red}."
    if under_emp(campaign, area) and (at.distance or card.radar):
        return f"The EMP allows {area_name(area)} only Range 0 attacks this Turn, and no R weapon."
    return ""


def _screen(campaign: Campaign, key: str) -> str:
    """What counts is that each Bandit has been declared against, not that it dies (ruling C10)."""
    board = state.of(campaign)
    if not state.card(campaign, board.enemies[key]).bomber:
        return ""
    targeted = {each.at for each in board.declared}
    screen = [
        board.label(other)
        for other, enemy in state.enemies(campaign, "bandit", board.enemies[key].area).items()
        if other not in targeted and not state.card(campaign, enemy).bomber
    ]
    return f"{board.label(key)} is screened: first aim an ER weapon at {listed(screen)}." if screen else ""


def options(
    campaign: Campaign, who: str, keys: Iterable[str] | None = None, *, suppress: bool = False
) -> list[LegalShot]:
    """His legal shots with the weapons that he is known to carry."""
    return list(_options(campaign, who, keys, suppress=suppress))


def has_a_shot(campaign: Campaign, who: str) -> bool:
    return any(_options(campaign, who, None, suppress=False))


def _options(campaign: Campaign, who: str, keys: Iterable[str] | None, *, suppress: bool) -> Iterator[LegalShot]:
    if not attacks.able(campaign, who):
        return
    board, cannon = state.of(campaign), crew.aircraft(campaign, who).cannon
    load = [(name, n, weapons.weapon_card(campaign, name)) for name, n in weapons.carried(campaign, who).items()]
    load = [(name, n, card) for name, n, card in load if card.kind != "pod"]
    farthest = max((card.range[1] if card.range else inf for _, _, card in load), default=0)
    ranges = layout.ranges(campaign, board.aircraft[who].area)
    for key in (TARGET, *board.in_order) if keys is None else keys:
        distance = ranges[state.area_of(campaign, key)]
        if distance > farthest and board.step != "extended-range":
            continue
        at = aim(campaign, who, key, distance, suppress=suppress)
        gun = [(weapons.CANNON, 1, shots.cannon(cannon, at.foe))] if cannon else []
        for name, count, card in load + gun:
            if not objection(campaign, at, key, name, card):
                yield LegalShot(key, name, count, card, at)


def choices(campaign: Campaign, who: str, keys: Iterable[str] | None = None, *, suppress: bool = False) -> str:
    """The legal shots, for a refusal."""
    by_weapon: dict[str, list[str]] = {}
    for each in options(campaign, who, keys, suppress=suppress):
        by_weapon.setdefault(each.weapon, []).append(each.key)
    found = "; ".join(f"{name} at {', '.join(at)}" for name, at in by_weapon.items())
    sortie = campaign.mission.flight.get(who) if campaign.mission else None
    if sortie and sortie.weapons is None and not found:
        return "His load is not recorded, so no shot can be offered."
    return f"He can fire: {found}." if found else "He has no legal shot from there."


# The enemy against Aircraft


def threat(
    campaign: Campaign, key: str, who: str, area: Area, altitude: Altitude, distance: int | None = None
) -> int | None:
    """The Range at which this enemy could fire at him, were he there; None if it could not."""
    enemy = state.of(campaign).enemies[key]
    card = state.card(campaign, enemy)
    distance = layout.distance(campaign, enemy.area, area) if distance is None else distance
    if distance > (card.range or 0) or not state.armed(enemy, card):
        return None
    stance, emp = opposition(campaign).stance(campaign), under_emp(campaign, enemy.area)
    if stance == "ignore" or (stance == "interfere" and enemy.kind == "site"):
        return None
    if distance > 0 and (emp or stance == "interfere"):
        return None
    if enemy.kind == "site" and not site_sees(enemy, card, area, altitude, emp=emp):
        return None
    if rec.in_use(campaign):
        jammers = {who, *state.aircraft_in(campaign, area)}
        if distance > rec.reach(campaign, enemy.name, card, jammers):
            return None
    return distance


def site_sees(site: Enemy, card: EnemyCard, area: Area, altitude: Altitude, *, emp: bool) -> bool:
    if emp and card.radar:
        return False
    if card.altitude and altitude not in card.altitude:
        return False
    if area in STAND_OFF and altitude == "low" and card.range:
        return False
    return not in_black_zone(site, area)


def victims(campaign: Campaign, key: str) -> dict[str, int]:
    """The nearest Aircraft that it can fire at, with the Range (ruling C11). Each is Interfered with once a Turn."""
    enemy = state.of(campaign).enemies[key]
    ranges, printed = layout.ranges(campaign, enemy.area), state.card(campaign, enemy).range or 0
    found = {}
    for who, position in state.flying(campaign).items():
        distance = ranges[position.area]
        if position.interfered_with or distance > printed:
            continue
        if threat(campaign, key, who, position.area, position.altitude, distance) is not None:
            found[who] = distance
    return {who: distance for who, distance in found.items() if distance == min(found.values())}
