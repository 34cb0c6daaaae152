"""The gaps in the player's cards: what is still to be typed in, and what only looks as if it were."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from fulcrum_cli.guide import sheet_gaps
from fulcrum_cli.model.campaign import Campaign, Today, blank_campaign
from fulcrum_cli.model.cards.box import (
    CARD_TYPES,
    ENEMIES,
    EVENTS,
    SHEETS,
    SKILLS,
    TARGETS,
    WEAPONS,
    ZAMPOLIT_CARDS,
    Box,
    CardType,
)
from fulcrum_cli.model.cards.fields import fields_of
from fulcrum_cli.model.cards.missing import MissingValue, in_order
from fulcrum_cli.model.data import Card
from fulcrum_cli.rules.core import crew, skills, target_cards, zones
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.mission import weapons
from fulcrum_cli.rules.queries import gaps
from fulcrum_cli.rules.queries.purposes import PURPOSES, Purpose, covers
from fulcrum_cli.session import cards
from fulcrum_cli.session.live import LiveEnvironment, RunOptions, faces
from fulcrum_cli.store.home import Home

_DECKS: tuple[CardType[Any], ...] = (ZAMPOLIT_CARDS, EVENTS)


class Gaps(NamedTuple):
    wants: dict[Purpose, list[MissingValue]]  # all that each purpose lacks
    empty_decks: list[CardType[Any]]  # which only a forecast needs


class ForecastGaps(NamedTuple):
    vital: list[MissingValue]  # without which it cannot be played on the board
    minor: list[MissingValue]  # which it takes as none


def _inquiry(campaign: Campaign) -> Transaction:
    """With no box behind it, as the campaign holds every card already."""
    return Transaction(campaign, LiveEnvironment(RunOptions(), None, faces(0)))


def is_due(want: MissingValue) -> bool:
    return want.weight in ("required", "assumed")


def wants_for(box: Box, campaign: Campaign | None, purpose: Purpose) -> list[MissingValue]:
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
    by_card: dict[tuple[str, ...], list[MissingValue]] = {}
    for want in tx.pending:
        if is_due(want) or (want.weight == "offered" and want.key[0] == TARGETS.key):
            by_card.setdefault(want.key[:2], []).append(want)
    card_types = [card_type.key for card_type in CARD_TYPES]
    return [
        want for card in sorted(by_card, key=lambda key: card_types.index(key[0])) for want in in_order(by_card[card])
    ]


def empty_decks(box: Box, campaign: Campaign | None, purpose: Purpose) -> list[CardType[Any]]:
    if not campaign or purpose != "forecast":
        return []
    return [card_type for card_type in _DECKS if not card_type.of(box)]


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


def _of_a_mission(campaign: Campaign, targets: list[int]) -> list[MissingValue]:
    """What the board needs, less the other Targets, their zones, and the Pilots who stay behind."""
    mission, pilots = campaign.mission, campaign.present
    if mission:
        pilots = list(mission.flight) if mission.launched and targets == [mission.target] else crew.fit_to_fly(campaign)
    flying = replace(campaign, pilots={who: campaign.pilots[who] for who in pilots}, today=Today(drawn=tuple(targets)))
    tx = _inquiry(flying)
    for target in targets:
        zones.ask_about(tx, target, "stress", "wp_penalty", "indicator")

    def elsewhere(want: MissingValue) -> bool:
        if want.key[0] == SHEETS.key:
            return want.key[2] in ("zones", "indicator_stress", "lengths")
        return want.key[0] == TARGETS.key and int(want.key[1]) not in targets

    return [*(want for want in wants_for(campaign.cards, flying, "board") if not elsewhere(want)), *tx.pending]


def to_proofread(home: Home | None, campaign: Campaign | None) -> Box:
    """The cards, with what the rest of each rules out marked as absent. The practice set is whole."""
    box = cards.merged(home, campaign)
    if campaign and campaign.practice:
        whole = {
            card_type.key: {name: replace(card, complete=True) for name, card in card_type.of(box).items()}
            for card_type in CARD_TYPES
        }
        return replace(box, **whole)
    tx = _inquiry(replace(blank_campaign(), cards=box))
    card_types: tuple[CardType[Any], ...] = (TARGETS, WEAPONS, ENEMIES, SKILLS)
    return replace(
        box,
        **{
            card_type.key: {name: _settled(tx, card_type, name) for name in card_type.of(box)}
            for card_type in card_types
        },
    )


def _settled(tx: Transaction, card_type: CardType[Any], name: str) -> Card:
    card: Card = card_type.get(tx.campaign.cards, name)
    keys = list(fields_of(type(card)))
    tx.pending = []
    if card_type is TARGETS:
        if not tx.campaign.target(int(name)).objectives:
            keys.remove("objective")
        target_cards.ask_about(tx, int(name), *keys)
    elif card_type is WEAPONS:
        card = weapons.weapon_card(tx.campaign, name)
        weapons.ask_about(tx, name, *keys)
    elif card_type is ENEMIES:
        if ENEMIES.get(tx.campaign.cards, name).bomber:  # it never fires
            keys = [key for key in keys if key not in ("attack", "range")]
        weapons.ask_about_enemy(tx, name, *keys)
    else:
        card = skills.skill_card(tx.campaign, name)
        skills.ask_about_card(tx, name)
    still_open = {want.key[-1] for want in tx.pending if is_due(want)} | {"text"}
    ruled_out = [key for key in fields_of(type(card)) if card.unknown(key) and key not in still_open]
    return replace(card, absent=(*card.absent, *ruled_out))
