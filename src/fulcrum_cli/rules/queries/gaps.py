"""What play would ask of the cards, found ahead of time by the rules' own questions.

The transaction's campaign holds every card that is known. Nothing is asked: the wants pile up in `tx.pending`.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from fulcrum_cli.model.campaign import GCI, Campaign
from fulcrum_cli.model.cards.box import AIRCRAFT, ASSETS, ENEMIES, GCI_CREWS, PILOTS, SHEETS, TARGETS, WEAPONS, CardType
from fulcrum_cli.model.cards.fields import fields_of
from fulcrum_cli.model.cards.missing import MissingValue, on_card
from fulcrum_cli.model.cards.schema import BOOKKEEPING, AircraftCard, CrewCard, Side, WeaponCard
from fulcrum_cli.model.names import distinct, same
from fulcrum_cli.model.vocabulary import LEVELS, TRACKS, Level
from fulcrum_cli.rules.campaign import allowances
from fulcrum_cli.rules.core import crew, skills, target_cards
from fulcrum_cli.rules.core.cards import ask_for
from fulcrum_cli.rules.core.targets import infra_hits
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.mission import support, weapons
from fulcrum_cli.rules.queries.purposes import Purpose, covers

_BY_TRAIT = ("objectives", "overkill", "bonus", "penalty", "improvement", "while_in_play", "each_day")
_ON_EVERY_CARD = {
    TARGETS.key: ("hits", "vp", "sites", "bandits"),
    PILOTS.key: ("aircraft", *BOOKKEEPING, "speed", "ata", "atg"),
    AIRCRAFT.key: ("wp", "weapons"),
    WEAPONS.key: ("kind", "wp", "hit", "range"),
    ENEMIES.key: ("attack", "range"),
}


def of_campaign(tx: Transaction, purpose: Purpose) -> None:
    """The cards that this squadron can meet on this sheet."""
    campaign = tx.campaign
    for who in campaign.crews:
        card_type: CardType[Any] = GCI_CREWS if who == GCI else PILOTS
        member = campaign.crew(who)
        _crew(tx, purpose, card_type, campaign.called(who), [member.level], stressed=bool(member.stress))
    for who in campaign.present:
        skills.ask_about(tx, who)
    flown = distinct(filter(None, (crew.aircraft_type(campaign, who) for who in campaign.present)))
    listed = [int(target) for zone in campaign.sheet_card.zones or () for target in zone.targets or ()]
    targets = sorted({*listed, *campaign.targets_in_play} - {*campaign.destroyed})
    _the_rest(tx, purpose, flown, targets, _armament(campaign, flown), _in_the_cup(campaign) or campaign.cards.enemies)


def _in_the_cup(campaign: Campaign) -> list[str]:
    return [name for counter in campaign.sheet_card.cup or () for name in (counter.site, counter.bandit) if name]


def of_box(tx: Transaction, purpose: Purpose) -> None:
    """With no campaign: the box's own cards. Of a crew with no side, the Average one is wanted."""
    box = tx.campaign.cards
    card_types: tuple[CardType[Any], ...] = (PILOTS, GCI_CREWS)
    for card_type in card_types:
        for name, card in card_type.of(box).items():
            _crew(tx, purpose, card_type, name, [level for level in LEVELS if card.side(level)] or ["average"])
    for name in box.skills:
        skills.ask_about_card(tx, name)
    _the_rest(tx, purpose, box.aircraft, sorted(map(int, box.targets)), box.weapons, box.enemies)


def stops_a_forecast(campaign: Campaign, want: MissingValue, *, whole: bool) -> bool:
    """Whether the value cannot be taken as none, for the `whole` campaign or for one Mission."""
    card_type, name, key = *want.key[:2], want.key[-1]
    if card_type == SHEETS.key:
        return _of_the_sheet_stops(campaign, want, whole=whole)
    if card_type == TARGETS.key and key == "hits":
        return not campaign.target(int(name)).objectives
    if card_type == AIRCRAFT.key and AIRCRAFT.get(campaign.cards, name).role == "support":
        return False
    if card_type == ENEMIES.key and not same(name, _in_the_cup(campaign)):
        return key in _ON_EVERY_CARD[card_type] and ENEMIES.get(campaign.cards, name).kind == "site"  # an Objective
    return key in _ON_EVERY_CARD.get(card_type, ()) and (whole or key != "promotion")


def _of_the_sheet_stops(campaign: Campaign, want: MissingValue, *, whole: bool) -> bool:
    key, word = want.key[2], want.field.word
    if key == "zones":
        return word not in ("xp", "no-gci", "aircraft")
    if key == "tracks" and not whole:
        return infra_hits(campaign) is None if word == "infra" else word == "ops" and campaign.interceptor
    return key in ("cup", "indicator_stress") or (whole and key in ("tracks", "loss_penalty"))


def _the_rest(
    tx: Transaction,
    purpose: Purpose,
    flown: Iterable[str],
    targets: list[int],
    armament: Iterable[str],
    enemies: Iterable[str],
) -> None:
    for name in flown:
        _aircraft(tx, purpose, name)
    for target in targets:
        _target(tx, purpose, target)
    for name in tx.campaign.cards.assets:
        _asset(tx, name)
    objectives = [name for target in targets for name in tx.campaign.target(target).objective_names]
    for name in distinct((*enemies, *objectives)):
        _enemy(tx, purpose, name)
    if covers(purpose, "dice"):
        for name in armament:
            _weapon(tx, name)


def _crew(
    tx: Transaction,
    purpose: Purpose,
    card_type: CardType[Any],
    name: str,
    levels: list[Level],
    *,
    stressed: bool = False,
) -> None:
    card: CrewCard = card_type.get(tx.campaign.cards, name)
    ask_for(tx, card_type, name, "years" if card_type is GCI_CREWS else "aircraft")
    if purpose == "forecast":
        levels = list(LEVELS[LEVELS.index(levels[0]) :])
    for level in levels:
        if card_type is GCI_CREWS:
            keys = _station_keys(purpose, stressed=stressed)
        else:
            aircraft = AIRCRAFT.get(tx.campaign.cards, PILOTS.get(tx.campaign.cards, name).aircraft or "")
            keys = _pilot_keys(purpose, aircraft)
            side = card.side(level)
            if covers(purpose, "board") and aircraft.role in (None, "combat") and side and not side.speed:
                tx.ask_later(on_card(PILOTS, name, level, "speed", weight="assumed"))  # the board takes no none
        ask_for(tx, card_type, name, *(key for key in keys if (key, level) != ("promotion", "legendary")), level=level)
        for skill in (card.side(level) or Side()).skills or ():
            skills.ask_about_card(tx, skill)


def _station_keys(purpose: Purpose, *, stressed: bool) -> Iterator[str]:
    yield from BOOKKEEPING if stressed else ["promotion"]
    if covers(purpose, "dice"):
        yield from support.ABILITIES
    if covers(purpose, "board"):
        yield "sa"


def _pilot_keys(purpose: Purpose, aircraft: AircraftCard) -> Iterator[str]:
    yield from (*BOOKKEEPING, "skills")
    if covers(purpose, "dice"):
        if aircraft.role == "aew":
            yield from support.ABILITIES
        if aircraft.role == "support":
            yield from ("rec", "gives_ata", "gives_atg", "gives_ecm")
        if _may_be_armed(aircraft):
            yield from ("ata", "atg")
    if covers(purpose, "board"):
        yield from ("sa", "speed")


def _may_be_armed(aircraft: AircraftCard) -> bool:
    if aircraft.role == "support":
        return bool(aircraft.wp or aircraft.cannon)
    return aircraft.role != "aew"


def _aircraft(tx: Transaction, purpose: Purpose, name: str) -> None:
    card = AIRCRAFT.get(tx.campaign.cards, name)
    ask_for(tx, AIRCRAFT, name, "years", "role")
    if allowances.cost(tx.campaign, name, card) is None and not _priced_by_length(tx, card.cost_by_length):
        ask_for(tx, AIRCRAFT, name, "cost")
    if covers(purpose, "dice"):
        ask_for(tx, AIRCRAFT, name, "ecm")
        if card.role != "aew":
            ask_for(tx, AIRCRAFT, name, "wp", "cannon")
        if _may_be_armed(card):
            ask_for(tx, AIRCRAFT, name, "weapons", "unguided_kg")
    if covers(purpose, "board"):
        ask_for(tx, AIRCRAFT, name, "cannon")


def _priced_by_length(tx: Transaction, prices: object) -> bool:
    """A campaign's cards have the price for its own length already."""
    return bool(prices) and not tx.campaign.pilots


def _asset(tx: Transaction, name: str) -> None:
    card = ASSETS.get(tx.campaign.cards, name)
    ask_for(tx, ASSETS, name, "effects", "veteran_effects")
    for key in ("cost", "veteran_cost"):
        if not _priced_by_length(tx, getattr(card, f"{key}_by_length")):
            ask_for(tx, ASSETS, name, key)


def _target(tx: Transaction, purpose: Purpose, target: int) -> None:
    """What hangs on a Trait is no gap until the Traits are known, though a player is offered it with them."""
    card, number = tx.campaign.target(target), str(target)
    target_cards.ask_about(tx, target, "traits", "hits", "vp", "max_aircraft", *TRACKS)
    if card.unknown("traits"):
        ask_for(tx, TARGETS, number, offer=["name", *_BY_TRAIT])
    else:
        target_cards.ask_about(tx, target, *_BY_TRAIT)
    if covers(purpose, "dice") and card.objectives:
        target_cards.ask_about(tx, target, "objective")
    if covers(purpose, "board"):
        ask_for(tx, TARGETS, number, "bandits")
        if not _flown_by_interceptors(tx.campaign, number):
            ask_for(tx, TARGETS, number, "sites")


def _flown_by_interceptors(campaign: Campaign, target: str) -> bool:
    """They meet no Sites. With no campaign, the sheets that list the Target tell."""
    if campaign.sheet_card.zones or campaign.pilots:
        return campaign.interceptor
    sheets = campaign.cards.sheets.values()
    listing = [sheet for sheet in sheets if any(target in (zone.targets or ()) for zone in sheet.zones or ())]
    return bool(listing) and all(sheet.interceptor for sheet in listing)


def _armament(campaign: Campaign, flown: list[str]) -> list[str]:
    """The weapons on the sheet's lists that some Aircraft of the squadron may carry."""
    sheet, box = campaign.sheet_card, campaign.cards
    armed = [card for name in flown if _may_be_armed(card := AIRCRAFT.get(box, name))]
    names = [*(sheet.standard_weapons or ()), *(sheet.special_weapons or ())]
    if sheet.standard_weapons is None:
        names += [*(name for card in armed for name in card.weapons or ()), *box.weapons]
    return [
        WEAPONS.spelling(box, name) or name
        for name in distinct(names)
        if any(_may_carry(card, name, weapons.weapon_card(campaign, name)) for card in armed)
    ]


def _may_carry(aircraft: AircraftCard, name: str, weapon: WeaponCard) -> bool:
    """As far as is known: a counter whose family or weight is not typed in may yet fit."""
    if aircraft.weapons is None or weapon.unknown("parent"):
        return True
    if any(same(each, aircraft.weapons) for each in (name, weapon.parent) if each):
        return True
    if weapon.unknown("unguided_kg"):
        return weapon.kind not in ("air", "pod")
    if weapon.unguided_kg and aircraft.unknown("unguided_kg"):
        return True
    return bool(weapon.unguided_kg and weapon.unguided_kg <= (aircraft.unguided_kg or 0))


def _weapon(tx: Transaction, name: str) -> None:
    weapons.ask_about(tx, name, *fields_of(WeaponCard))
    card = weapons.weapon_card(tx.campaign, name)
    if card.kind not in ("pod", None) and not card.hit:
        tx.ask_later(on_card(WEAPONS, name, "hit", weight="assumed"))  # an Attack takes no none


def _enemy(tx: Transaction, purpose: Purpose, typed: str) -> None:
    box = tx.campaign.cards
    name = ENEMIES.spelling(box, typed) or typed
    if "gunfighting" in tx.campaign.options:
        ask_for(tx, ENEMIES, name, "kind")
    if covers(purpose, "dice"):
        keys = ["kind", "defense", "altitude", "radar", "naval", "bomber", "very_high"]
        if not ENEMIES.get(box, name).bomber:
            keys += ["attack", "range"]
        weapons.ask_about_enemy(tx, name, *keys)
