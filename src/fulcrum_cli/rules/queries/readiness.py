"""Each crew as he stands, and tomorrow if he flies or rests. The rules play out each case, and nothing is kept."""

from collections.abc import Iterator

from msgspec.structs import replace

from fulcrum_cli.model.campaign import GCI, Campaign, Mission
from fulcrum_cli.model.cards.box import GCI_CREWS, PILOTS, CardType
from fulcrum_cli.model.cards.missing import MissingValue, on_card
from fulcrum_cli.model.cards.schema import Side
from fulcrum_cli.model.data import Card
from fulcrum_cli.model.facts import total
from fulcrum_cli.model.names import covering
from fulcrum_cli.model.vocabulary import Status
from fulcrum_cli.rules.board import initiative
from fulcrum_cli.rules.campaign.summary import post_xp, recover
from fulcrum_cli.rules.combat import shots
from fulcrum_cli.rules.core import cards, crew, effects, skills, zones
from fulcrum_cli.rules.core.environment import Environment
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.mission import preflight
from fulcrum_cli.rules.mission.debrief import earn_xp, take_mission_stress
from fulcrum_cli.rules.queries.results import CrewOutlook, Modifiers, Roster, Tomorrow


def traits_unknown(campaign: Campaign, target: int) -> bool:
    return campaign.target(target).unknown("traits") and not campaign.practice


def mission_stress(campaign: Campaign, target: int) -> int | None:
    parts = zones.mission_stress(campaign, target)
    return None if parts is None or traits_unknown(campaign, target) else max(0, total(parts))


def _unknown_skills(campaign: Campaign, who: str, key: str) -> list[MissingValue]:
    """Return what each of his Skills does, where that is unknown and could be this."""
    return [] if campaign.practice else skills.unknown(campaign, who, key)


def roster(campaign: Campaign, env: Environment, target: int | None, *, flying_over: bool = False) -> Roster:
    """Whoever is free is sent against `target`, which is None until one is chosen. `flying_over`: nobody is sent."""
    mission, tx = campaign.mission, Transaction(campaign, env)
    in_the_air = mission.target if mission and mission.launched else None
    if mission and not mission.launched and target and target == campaign.daybook.secondary:
        preflight.take_off(tx, [])  # whoever is grounded misses only the Primary
    if tx.campaign.mission and tx.campaign.mission.launched:
        _land(tx)
    tx.set(mission=Mission(target) if target else None)
    everyone = [*sorted(campaign.pilots), GCI] if campaign.gci else sorted(campaign.pilots)
    return Roster(
        tuple(_crew(campaign, tx.campaign, env, who, flying_over=flying_over) for who in everyone),
        {each: mission_stress(campaign, each) for each in (in_the_air, target) if each},
    )


def _land(tx: Transaction) -> None:
    """What a debrief gives, whatever becomes of the Target."""
    take_mission_stress(tx)
    earn_xp(tx, destroyed=False)
    effects.lapse(tx, "mission", "primary", "next-mission")


def _crew(now: Campaign, landed: Campaign, env: Environment, who: str, *, flying_over: bool) -> CrewOutlook:
    """`landed` has any flight back home, and the next Mission waiting."""
    member, on_mission = now.crew(who), _on_mission(now, who)
    barred = _barred(landed, who)
    known = not on_mission or _landing_known(now, who)
    at_home = _tomorrow(landed, env, who, known=known)
    flown: Tomorrow | None
    rested: Tomorrow | None
    if now.outcome:
        flown, rested = None, None
    elif not barred and not flying_over:
        flown, rested = _sent(landed, env, who, known=known), at_home
    elif member.flew:
        flown, rested = at_home, None
    else:
        flown, rested = None, at_home
    worked_out = (flown, rested) if landed.mission or member.flew else (rested,)
    number = crew.side(now, who).promotion
    return CrewOutlook(
        id=who,
        name=now.called(who),
        aircraft="GCI" if who == GCI else crew.aircraft_type(now, who),
        level=member.level,
        stress=member.stress,
        status=_status(now, who),
        modifiers=_modifiers(now if on_mission else replace(now, mission=landed.mission), who),
        xp_needed=max(0, number - member.xp - total(member.xp_due)) if number and member.level != "legendary" else None,
        barred="awaiting CSAR" if who in crew.csar_owed(now) else barred,
        flown=flown,
        rested=rested,
        unknown=tuple(_unknown(now, who, [each for each in worked_out if each])),
    )


def _on_mission(campaign: Campaign, who: str) -> bool:
    mission = campaign.mission
    return mission is not None and (mission.gci if who == GCI else who in mission.flight)


def _barred(campaign: Campaign, who: str) -> str:
    if (reason := crew.barred(campaign, who)) or not campaign.mission:
        return reason
    zone = zones.zone_of(campaign, campaign.mission.target)
    if who == GCI:
        return "the zone is marked No GCI" if zone.no_gci else ""
    flies = crew.aircraft_type(campaign, who)
    return "the zone bars his Aircraft" if zone.aircraft and flies and not covering(flies, zone.aircraft) else ""


def _landing_known(campaign: Campaign, who: str) -> bool:
    """Whether it is known how much Stress he brings home from the Mission that he is on."""
    mission = campaign.mission
    if not mission or who == GCI or campaign.pilots[who].absent:
        return True
    if who in crew.csar_owed(campaign):
        return False
    if mission.flight[who].state == "aborted" and campaign.ruling("abort-stress") == "zone":
        return zones.stress(campaign, mission.target) is not None
    return mission_stress(campaign, mission.target) is not None


def _sent(campaign: Campaign, env: Environment, who: str, *, known: bool) -> Tomorrow:
    if not campaign.mission:
        return Tomorrow()
    tx = Transaction(campaign, env)
    if who == GCI:
        preflight.take_off(tx, campaign.present[:1])  # it earns nothing unless somebody flies
        tx.set_mission(gci=True)
        tx.set_crew(GCI, flew=True)
    else:
        preflight.take_off(tx, [who])
    _land(tx)
    return _tomorrow(tx.campaign, env, who, known=known and _landing_known(tx.campaign, who))


def _tomorrow(evening: Campaign, env: Environment, who: str, *, known: bool) -> Tomorrow:
    """He recovers with today's Cool; his Status is then read from the side that tonight's XP brings."""
    if who not in evening.crews:
        return Tomorrow(evening.crew(who).stress, crew.status(evening, who))
    cool_unknown = _lacking(evening, who, "cool") or _unknown_skills(evening, who, "cool")
    if not known or (evening.crew(who).stress and cool_unknown):
        return Tomorrow()
    tx = Transaction(replace(evening, mission=None), env)
    recover(tx, fizkultura=False)
    post_xp(tx)
    after = tx.campaign.crew(who)
    promoted = None if after.level == evening.crew(who).level else after.level
    return Tomorrow(after.stress, _status(tx.campaign, who), promoted)


def _status(campaign: Campaign, who: str) -> Status | None:
    if who in campaign.crews and campaign.crew(who).stress and _lacking(campaign, who, "okay", "shaken"):
        return None
    return crew.status(campaign, who)


def _lacking(campaign: Campaign, who: str, *keys: str) -> list[str]:
    """Which of these are not known of the side in use. An older side's do not stand in."""
    card, level = crew.crew_card(campaign, who), campaign.crew(who).level
    needed = crew.lacking(card.side(level), level, gci=who == GCI)
    return [key for key in keys if key in needed or (not campaign.practice and cards.unknown(card, level, key))]


def _modifiers(campaign: Campaign, who: str) -> Modifiers:
    if who not in campaign.crews:
        return Modifiers()
    side = crew.crew_card(campaign, who).side(campaign.crew(who).level) or Side()
    sa = None if _lacking(campaign, who, "sa") else side.sa or 0
    if sa and campaign.board:
        sa = initiative.sa_left(campaign, who)
    if who == GCI:
        return Modifiers(sa=sa)
    return Modifiers(
        shots.modifier(campaign, who, "ata") if side.ata and not _unknown_skills(campaign, who, "ata") else None,
        shots.modifier(campaign, who, "atg") if side.atg and not _unknown_skills(campaign, who, "atg") else None,
        initiative.speed(campaign, who) if side.speed else None,
        sa,
    )


def _unknown(campaign: Campaign, who: str, cases: list[Tomorrow]) -> Iterator[MissingValue]:
    if who not in campaign.crews:
        return
    member, name = campaign.crew(who), campaign.called(who)
    card_type: CardType[Card] = GCI_CREWS if who == GCI else PILOTS
    keys = ["sa"] if member.level == "legendary" else ["promotion", "sa"]
    if who != GCI or member.stress or any(each.stress is None for each in cases):
        keys += ["cool", "okay", "shaken"]
    if who != GCI and not crew.unarmed(campaign, who):
        keys += ["ata", "atg", "speed"]
    if who != GCI and not crew.aircraft_type(campaign, who):
        yield on_card(PILOTS, name, "aircraft")
    yield from (on_card(card_type, name, member.level, key) for key in _lacking(campaign, who, *keys))
    for key in ("cool", "ata", "atg"):
        yield from _unknown_skills(campaign, who, key)
    for each in cases:
        if each.promoted and not each.status:
            yield from (on_card(card_type, name, each.promoted, key) for key in ("okay", "shaken"))
