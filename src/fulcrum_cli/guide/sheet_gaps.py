"""What play would ask of a Campaign Sheet."""

from collections.abc import Iterator

from fulcrum_cli.guide import card_questions
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import ENEMIES, SHEETS
from fulcrum_cli.model.cards.fields import Field
from fulcrum_cli.model.cards.missing import MissingValue, on_card
from fulcrum_cli.model.cards.sheet import Zone
from fulcrum_cli.model.names import listed
from fulcrum_cli.model.vocabulary import Length
from fulcrum_cli.rules.core import tracks, zones
from fulcrum_cli.rules.core.cards import ask_of_sheet
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.queries.purposes import Purpose, covers

# The parts that are typed in as a list, and not as the answer to one question.
LISTS = {
    "zones": "The Mission Zones, with every Target",
    "cup": "The counters in the cup",
    "angles": "The Angle of Attack counters",
}


def of_sheet(tx: Transaction, purpose: Purpose, length: Length | None) -> None:
    """`length` is that of the open campaign. With none, every length that the sheet has counts."""
    name, sheet = tx.campaign.sheet, tx.campaign.sheet_card
    ask_of_sheet(tx, "year", "loss_penalty", "aircraft")
    if not length and (not sheet.lengths or sheet.more_lengths):
        ask_of_sheet(tx, "interceptor")
    lengths: list[Length] = [length] if length else list(sheet.lengths or ["short"])
    for each in lengths:
        wants = card_questions.of_length(name, sheet, each)
        tx.ask_later(*(want._replace(weight="assumed") for want in wants if not length or want.key[-1] == "ratings"))
    tracks.ask_about(tx)
    if not zones.listed_targets(tx.campaign):
        tx.ask_later(_list(name, "zones"))
    for zone in sheet.zones or ():
        tx.ask_later(*_of_zone(tx.campaign, zone))
    if covers(purpose, "dice"):
        ask_of_sheet(tx, "standard_weapons", "special_weapons")
        if sheet.unknown("cup") and not tx.campaign.cards.enemies:  # nothing else says who the enemies are
            tx.ask_later(_list(name, "cup"))
    if covers(purpose, "board"):
        _for_the_board(tx)


def _list(sheet: str, key: str) -> MissingValue:
    return MissingValue(Field(LISTS[key], formats.TEXT, word=key), key=(SHEETS.key, sheet, key), weight="assumed")


def is_list(want: MissingValue) -> bool:
    return want.key[0] == SHEETS.key and want.field.word in LISTS


def _of_zone(campaign: Campaign, zone: Zone) -> Iterator[MissingValue]:
    targets = [int(target) for target in zone.targets or ()]
    if not targets:
        return
    every = card_questions.of_zone(campaign.sheet, Zone(zone.name))
    wants = {want.field.word.replace("-", "_"): want._replace(weight="assumed") for want in every}
    yield from (wants[key] for key in zones.FIGURES if key in wants and zones.lacks(campaign, targets[0], key))
    if unmarked := [str(target) for target in targets if zones.mark_of(campaign, target) == zones.UNSAID]:
        field = wants["targets"].field._replace(label=f"Targets {listed(unmarked)} again", always=True)
        yield wants["targets"]._replace(field=field)
    if any(zones.indicator(campaign, target) is None for target in targets):
        yield on_card(SHEETS, campaign.sheet, "indicator_stress", weight="assumed")


def _for_the_board(tx: Transaction) -> None:
    campaign, sheet = tx.campaign, tx.campaign.sheet_card
    if sheet.unknown("cup"):
        tx.ask_later(_list(campaign.sheet, "cup"))
    if campaign.interceptor or sheet.interceptor or sheet.angle_of_attack is False:
        return
    ask_of_sheet(tx, "angle_of_attack")
    if sheet.unknown("angles") and not sheet.unknown("cup"):
        tx.ask_later(_list(campaign.sheet, "angles"))
    sites = [counter.site for counter in sheet.cup or () if counter.site] or campaign.cards.enemies
    if any(ENEMIES.get(campaign.cards, site).naval for site in sites):
        ask_of_sheet(tx, "naval_angles")
