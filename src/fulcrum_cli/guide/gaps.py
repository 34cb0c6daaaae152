"""The gaps in the player's cards: the cards that a campaign can meet, and what their declared fields still lack."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from fulcrum_cli.guide import card_questions
from fulcrum_cli.model.campaign import GCI, Campaign, Today, blank_campaign
from fulcrum_cli.model.cards.box import (
    AIRCRAFT,
    ASSETS,
    CARD_TYPES,
    ENEMIES,
    EVENTS,
    GCI_CREWS,
    PILOTS,
    SHEETS,
    SKILLS,
    TARGETS,
    WEAPONS,
    ZAMPOLIT_CARDS,
    Box,
    CardType,
)
from fulcrum_cli.model.cards.fields import PURPOSES, Purpose, fields_of
from fulcrum_cli.model.cards.missing import MissingValue
from fulcrum_cli.model.cards.schema import AircraftCard, CrewCard, Side
from fulcrum_cli.model.cards.sheet import Sheet
from fulcrum_cli.model.data import Card
from fulcrum_cli.model.names import counted, distinct, listed
from fulcrum_cli.model.vocabulary import LEVELS, Length, Level, Track
from fulcrum_cli.rules.campaign import allowances
from fulcrum_cli.rules.core import crew, skills, targets, tracks, unknowns, zones
from fulcrum_cli.rules.mission import arming
from fulcrum_cli.session import cards
from fulcrum_cli.store.home import Home

_DECKS: tuple[CardType[Card], ...] = (ZAMPOLIT_CARDS, EVENTS)
_CREWS: tuple[CardType[CrewCard], ...] = (PILOTS, GCI_CREWS)
_OTHERS: tuple[CardType[Card], ...] = (TARGETS, AIRCRAFT, WEAPONS, ENEMIES, SKILLS, ASSETS)
_TO_ARM = ((AIRCRAFT.key, "wp"), (AIRCRAFT.key, "weapons"))  # only checks in play, but no load is chosen without them
_CALLED = {
    SHEETS.key: "Campaign Sheet",
    TARGETS.key: "Target",
    AIRCRAFT.key: "Aircraft type",
    PILOTS.key: "Pilot card",
    GCI_CREWS.key: "GCI card",
    WEAPONS.key: "weapon",
    ENEMIES.key: "enemy counter",
    SKILLS.key: "Skill",
    ASSETS.key: "Squadron Asset",
    ZAMPOLIT_CARDS.key: "Zampolit card",
    EVENTS.key: "Event",
}


class Gaps(NamedTuple):
    wants: dict[Purpose, list[MissingValue]]  # all that each purpose lacks
    empty_decks: list[CardType[Card]]  # which only a forecast needs


class Met(NamedTuple):
    """A card, or one side of it, that play may come to."""

    card_type: CardType[Card]
    name: str
    level: Level | None = None


def find(home: Home | None, campaign: Campaign | None, purpose: Purpose) -> Gaps:
    """Return the needed and check values that are unknown, for that purpose and each lesser one."""
    box = cards.merged(home, campaign)
    wants = {
        each: [want for want in wants_for(box, campaign, each) if want.kind != "rare"]
        for each in PURPOSES[: PURPOSES.index(purpose) + 1]
    }
    return Gaps(wants, empty_decks(box, campaign, purpose))


def wants_for(box: Box, campaign: Campaign | None, purpose: Purpose) -> list[MissingValue]:
    """Return every unknown value that a purpose uses, card by card: in a campaign, or else in the box itself."""
    if campaign and campaign.practice:
        return []
    known = replace(campaign or blank_campaign(), cards=box)
    wants: list[MissingValue] = []
    for name in [campaign.sheet] if campaign else box.sheets:
        wants += _of_sheet(replace(known, sheet=name), campaign.length if campaign else None)
    met = _met_in(known, purpose) if campaign else _all_of(box)
    for each in sorted(dict.fromkeys(met), key=lambda each: CARD_TYPES.index(each.card_type)):
        wants += (want for want in unknowns.of_card(known, *each) if not _needless(known, want))
    return [want._replace(skippable=True) for want in wants if want.field.used_at(purpose)]


def empty_decks(box: Box, campaign: Campaign | None, purpose: Purpose) -> list[CardType[Card]]:
    if not campaign or purpose != "forecast":
        return []
    return [card_type for card_type in _DECKS if not card_type.of(box)]


def _of_sheet(campaign: Campaign, length: Length | None) -> Iterator[MissingValue]:
    """`length` is that of the open campaign. With none, every length that the sheet has counts."""
    sheet = campaign.sheet_card
    lengths: list[Length] = [length] if length else list(sheet.lengths or ["short"])
    shapes = any(zones.indicator(campaign, target) is None for target in _placed(sheet))
    for want in card_questions.of_sheet(campaign.sheet, sheet, lengths):
        if want.key[2] != "indicator_stress" or shapes:
            yield want


def _placed(sheet: Sheet) -> list[int]:
    return [int(target) for zone in sheet.zones or () for target in zone.targets or ()]


def _all_of(box: Box) -> Iterator[Met]:
    """Yield the box's own cards. Of a crew with no side, the Average one is wanted."""
    for card_type in _CREWS:
        for name, card in card_type.of(box).items():
            yield Met(card_type, name)
            levels: list[Level] = [level for level in LEVELS if card.side(level)] or ["average"]
            yield from (Met(card_type, name, level) for level in levels)
    yield from (Met(card_type, name) for card_type in _OTHERS for name in card_type.of(box))


def _met_in(campaign: Campaign, purpose: Purpose) -> Iterator[Met]:
    """Yield the cards that this squadron can meet on this sheet."""
    box, sheet = campaign.cards, campaign.sheet_card
    for who in campaign.crews:
        card_type: CardType[CrewCard] = GCI_CREWS if who == GCI else PILOTS
        name, rank = campaign.called(who), crew.rank(campaign, who)
        yield Met(card_type, name)
        for level in LEVELS[rank:] if purpose == "forecast" else [LEVELS[rank]]:
            yield Met(card_type, name, level)
            yield from _named(box, SKILLS, (card_type.get(box, name).side(level) or Side()).skills or ())
    for who in campaign.present:
        yield from _named(box, SKILLS, skills.held(campaign, who))
        yield from _named(box, AIRCRAFT, [crew.aircraft_type(campaign, who)])
    for target in sorted({*_placed(sheet), *campaign.targets_in_play} - {*campaign.destroyed}):
        yield Met(TARGETS, str(target))
        yield from _named(box, ENEMIES, campaign.target(target).objective_names)
    in_the_cup = [name for counter in sheet.cup or () for name in (counter.site, counter.bandit)]
    yield from _named(box, ENEMIES, in_the_cup or box.enemies)
    yield from _named(box, WEAPONS, _armament(campaign))
    yield from _named(box, ASSETS, box.assets)


def _named(box: Box, card_type: CardType[Card], names: Iterable[str | None]) -> Iterator[Met]:
    return (Met(card_type, card_type.spelling(box, name) or name) for name in names if name)


def _armament(campaign: Campaign) -> Iterator[str]:
    """Yield the weapons on the sheet's lists that some Aircraft of the squadron may carry, as far as is known."""
    sheet, armed = campaign.sheet_card, [who for who in campaign.present if not crew.unarmed(campaign, who)]
    names = [*(sheet.standard_weapons or ()), *(sheet.special_weapons or ())]
    if sheet.standard_weapons is None:
        names += [
            *(name for who in armed for name in crew.aircraft(campaign, who).weapons or ()),
            *campaign.cards.weapons,
        ]
    for name in distinct(names):
        may_fit = WEAPONS.get(campaign.cards, name).unknown("parent")
        if any(may_fit or not any(arming.aircraft_objections(campaign, who, name)) for who in armed):
            yield name


def _needless(campaign: Campaign, want: MissingValue) -> bool:
    """Whether something other than its own card makes a value needless."""
    card_type, name, key = CardType.named(want.key[0]), want.key[1], want.key[-1]
    card = card_type.get(campaign.cards, name)
    if card_type is GCI_CREWS and key in ("cool", "okay", "shaken"):
        return not (campaign.gci and campaign.gci.stress)
    if card_type is TARGETS and key == "sites":
        return _flown_by_interceptors(campaign, name)
    if isinstance(card, AircraftCard) and key == "cost" and allowances.cost(campaign, name, card) is not None:
        return True
    return bool(getattr(card, f"{key}_by_length", None)) and not campaign.pilots  # a campaign sees plain prices only


def _flown_by_interceptors(campaign: Campaign, target: str) -> bool:
    """Whether a Target is met by Interceptors alone. With no campaign, the sheets that list it tell."""
    if campaign.sheet_card.zones or campaign.pilots:
        return campaign.interceptor
    sheets = campaign.cards.sheets.values()
    listing = [sheet for sheet in sheets if int(target) in _placed(sheet)]
    return bool(listing) and all(sheet.interceptor for sheet in listing)


def in_cards(wants: Iterable[MissingValue]) -> str:
    """Say how many cards these values are on, and of which kinds. A crew's sides count one each."""
    places = {want.entered_at[:2] if want.entered_at[0] == SHEETS.key else want.entered_at for want in wants}
    counts = Counter(place[0] for place in places)
    kinds = [counted(counts[each.key], _CALLED[each.key]) for each in CARD_TYPES if counts[each.key]]
    return f"values from {counted(len(places), 'card')}: {listed(kinds)}"


def for_a_forecast(
    campaign: Campaign, chosen: list[int] | None, named: Sequence[str] = (), *, strict: bool
) -> list[MissingValue]:
    """Return what stops a forecast of a Mission against these Targets, or of the whole campaign.

    The rare values of the same cards go with them, as on any form.
    """
    found = _of_a_mission(campaign, chosen, named) if chosen else _of_a_campaign(campaign)
    wants = [want.being("needed") if want.key[::2] in _TO_ARM else want for want in found]
    kinds = ("needed", "check") if strict else ("needed",)
    due = {want.entered_at for want in wants if want.kind in kinds}
    return [
        want._replace(skippable=False)
        for want in wants
        if want.kind in kinds or (want.kind == "rare" and want.entered_at in due)
    ]


def _of_a_campaign(campaign: Campaign) -> Iterator[MissingValue]:
    """Yield what its cards lack, less the ratings, and the zones whose Targets are all Destroyed."""
    over = [
        ("zones", zone.name)
        for zone in campaign.sheet_card.zones or ()
        if zone.targets and all(int(target) in campaign.destroyed for target in zone.targets)
    ]
    for want in wants_for(campaign.cards, campaign, "forecast"):
        if want.key[-1] != "ratings" and want.part[2:] not in over:
            yield want


def _may_fly(campaign: Campaign, chosen: list[int], named: Sequence[str]) -> Sequence[str]:
    mission = campaign.mission
    if mission and mission.launched and chosen == [mission.target]:
        return list(mission.flight)
    return named or (crew.fit_to_fly(campaign) if mission or campaign.phase == "daily-operations" else campaign.present)


def _of_a_mission(campaign: Campaign, chosen: list[int], named: Sequence[str]) -> Iterator[MissingValue]:
    """Yield what the board needs, less the other Targets, the rest of the sheet, and the Pilots who stay behind."""
    pilots = _may_fly(campaign, chosen, named)
    flying = replace(campaign, pilots={who: campaign.pilots[who] for who in pilots}, today=Today(drawn=tuple(chosen)))
    for want in wants_for(campaign.cards, flying, "board"):
        if want.key[0] == SHEETS.key:
            if want.field.depth != "ledger" and not want.part:
                yield want
        elif want.key[0] != ASSETS.key and (want.key[0] != TARGETS.key or int(want.key[1]) in chosen):
            yield want
    for target in chosen:
        lacking = (key for key in ("stress", "wp_penalty", "indicator") if zones.lacks(campaign, target, key))
        yield from (zones.want(campaign, target, key) for key in lacking)
    used: list[Track] = ["intel", "ops"] if campaign.interceptor else ["intel"]
    if targets.infra_hits(campaign) is None:
        used.append("infra")
    for track in used:
        if tracks.space(campaign, track) is None:
            yield tracks.one_space(campaign, track, campaign.tracks[track])


def to_proofread(home: Home | None, campaign: Campaign | None) -> Box:
    """Return the cards, with all that would never be asked for marked as absent. The practice set is whole."""
    box = cards.merged(home, campaign)
    if campaign and campaign.practice:
        whole = {
            card_type.key: {name: replace(card, complete=True) for name, card in card_type.of(box).items()}
            for card_type in CARD_TYPES
        }
        return replace(box, **whole)
    known = replace(blank_campaign(), cards=box)
    settled = {
        card_type.key: {name: _settled(known, card_type, name) for name in card_type.of(box)}
        for card_type in (TARGETS, WEAPONS, ENEMIES, SKILLS)
    }
    return replace(box, **settled)


def _settled(campaign: Campaign, card_type: CardType[Card], name: str) -> Card:
    """Return a card without what it has no room for; and without its rare values, once no needed one is unknown."""
    card: Card = unknowns.with_built_in(card_type, name, card_type.get(campaign.cards, name))
    wants = list(unknowns.of_card(campaign, card_type, name))
    begun = any(want.kind == "needed" for want in wants)
    still_open = {want.key[-1] for want in wants if want.kind != "rare" or (begun and not want.field.traits)}
    ruled_out = [key for key in fields_of(type(card)) if card.unknown(key) and key not in still_open]
    return replace(card, absent=(*card.absent, *ruled_out))
