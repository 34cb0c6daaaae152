"""The gaps in the player's cards: what is still to be typed in, and what only looks as if it were."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from fulcrum_cli.app import cards, sheet_gaps
from fulcrum_cli.app.live import LiveEnvironment, Orders, faces
from fulcrum_cli.model.box import ENEMIES, EVENTS, SHEETS, SHELVES, SKILLS, TARGETS, WEAPONS, ZAMPOLIT_CARDS, Box, Shelf
from fulcrum_cli.model.campaign import Campaign, Today, blank_campaign
from fulcrum_cli.model.data import Card
from fulcrum_cli.model.fields import fields_of
from fulcrum_cli.model.purposes import PURPOSES, Purpose, covers
from fulcrum_cli.model.wants import Want, in_order
from fulcrum_cli.rules.core import crew, skills, target_cards, zones
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.mission import weapons
from fulcrum_cli.rules.queries import gaps
from fulcrum_cli.store.home import Home

_DECKS: tuple[Shelf[Any], ...] = (ZAMPOLIT_CARDS, EVENTS)


class Gaps(NamedTuple):
    wants: dict[Purpose, list[Want]]  # all that each purpose lacks
    empty_decks: list[Shelf[Any]]  # which only a forecast needs


class ForecastGaps(NamedTuple):
    vital: list[Want]  # without which it cannot be played on the board
    minor: list[Want]  # which it takes as none


def _inquiry(campaign: Campaign) -> Transaction:
    """With no box behind it, as the campaign holds every card already."""
    return Transaction(campaign, LiveEnvironment(Orders(), None, faces(0)))


def is_due(want: Want) -> bool:
    return want.weight in ("required", "assumed")


def wants_for(box: Box, campaign: Campaign | None, purpose: Purpose) -> list[Want]:
    """Card by card. Beside what is due are a Target's offers, which its Traits may bring up."""
    tx = _inquiry(replace(campaign or blank_campaign(), cards=box))
    if campaign:
        sheet_gaps.of_sheet(tx, purpose, campaign.length)
        gaps.of_campaign(tx, purpose)
    else:
        for name in box.sheets:
            tx.set(sheet=name)
            sheet_gaps.of_sheet(tx, purpose, None)
        tx.set(sheet=blank_campaign().sheet)
        gaps.of_box(tx, purpose)
    by_card: dict[tuple[str, ...], list[Want]] = {}
    for want in tx.pending:
        if is_due(want) or (want.weight == "offered" and want.key[0] == TARGETS.key):
            by_card.setdefault(want.key[:2], []).append(want)
    shelves = [shelf.key for shelf in SHELVES]
    return [want for card in sorted(by_card, key=lambda key: shelves.index(key[0])) for want in in_order(by_card[card])]


def empty_decks(box: Box, campaign: Campaign | None, purpose: Purpose) -> list[Shelf[Any]]:
    if not campaign or purpose != "forecast":
        return []
    return [shelf for shelf in _DECKS if not shelf.of(box)]


def find(home: Home | None, campaign: Campaign | None, purpose: Purpose) -> Gaps:
    """For that purpose, and each lesser one."""
    box = cards.merged(home, campaign)
    wants = {each: list(filter(is_due, wants_for(box, campaign, each))) for each in PURPOSES if covers(purpose, each)}
    return Gaps(wants, empty_decks(box, campaign, purpose))


def for_a_forecast(campaign: Campaign, targets: list[int] | None) -> ForecastGaps:
    """Of a Mission against these Targets, or of the whole campaign. It holds every card that is known."""
    found = ForecastGaps([], [])
    wants = _of_a_mission(campaign, targets) if targets else wants_for(campaign.cards, campaign, "forecast")
    for want in filter(is_due, wants):
        stops = gaps.stops_a_forecast(campaign, want, whole=not targets)
        (found.vital if stops else found.minor).append(want)
    return found


def _of_a_mission(campaign: Campaign, targets: list[int]) -> list[Want]:
    """What the board needs, less the other Targets, their zones, and the Pilots who stay behind."""
    mission, pilots = campaign.mission, campaign.present
    if mission:
        pilots = list(mission.flight) if mission.launched and targets == [mission.target] else crew.fit_to_fly(campaign)
    flying = replace(campaign, pilots={who: campaign.pilots[who] for who in pilots}, today=Today(drawn=tuple(targets)))
    tx = _inquiry(flying)
    for target in targets:
        zones.ask_about(tx, target, "stress", "wp_penalty", "indicator")

    def elsewhere(want: Want) -> bool:
        if want.key[0] == SHEETS.key:
            return want.key[2] in ("zones", "indicator_stress", "lengths")
        return want.key[0] == TARGETS.key and int(want.key[1]) not in targets

    return [*(want for want in wants_for(campaign.cards, flying, "board") if not elsewhere(want)), *tx.pending]


def to_proofread(home: Home | None, campaign: Campaign | None) -> Box:
    """The cards, with what the rest of each rules out marked as absent. The practice set is whole."""
    box = cards.merged(home, campaign)
    if campaign and campaign.practice:
        whole = {
            shelf.key: {name: replace(card, complete=True) for name, card in shelf.of(box).items()} for shelf in SHELVES
        }
        return replace(box, **whole)
    tx = _inquiry(replace(blank_campaign(), cards=box))
    shelves: tuple[Shelf[Any], ...] = (TARGETS, WEAPONS, ENEMIES, SKILLS)
    return replace(box, **{shelf.key: {name: _settled(tx, shelf, name) for name in shelf.of(box)} for shelf in shelves})


def _settled(tx: Transaction, shelf: Shelf[Any], name: str) -> Card:
    card: Card = shelf.get(tx.campaign.cards, name)
    keys = list(fields_of(type(card)))
    tx.pending = []
    if shelf is TARGETS:
        if not tx.campaign.target(int(name)).objectives:
            keys.remove("objective")
        target_cards.ask_about(tx, int(name), *keys)
    elif shelf is WEAPONS:
        card = weapons.weapon_card(tx.campaign, name)
        weapons.ask_about(tx, name, *keys)
    elif shelf is ENEMIES:
        if ENEMIES.get(tx.campaign.cards, name).bomber:  # it never fires
            keys = [key for key in keys if key not in ("attack", "range")]
        weapons.ask_about_enemy(tx, name, *keys)
    else:
        card = skills.skill_card(tx.campaign, name)
        skills.ask_about_card(tx, name)
    still_open = {want.key[-1] for want in tx.pending if is_due(want)} | {"text"}
    ruled_out = [key for key in fields_of(type(card)) if card.unknown(key) and key not in still_open]
    return replace(card, absent=(*card.absent, *ruled_out))
