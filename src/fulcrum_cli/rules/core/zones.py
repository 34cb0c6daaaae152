"""Mission Zones and Target indicators (chapters 3 and 13). They belong to the Campaign Sheet, not to the Target."""

from typing import Any

from msgspec.structs import replace

from fulcrum_cli.model.actions.day import ZoneFigures
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import SHEETS, TARGETS, Box, once_per_box, overlay
from fulcrum_cli.model.cards.fields import Kind, fields_of
from fulcrum_cli.model.cards.missing import NONE, Key, MissingValue
from fulcrum_cli.model.cards.sheet import UNSAID, Sheet, Zone, unnamed_zone
from fulcrum_cli.model.facts import Term, terms, total
from fulcrum_cli.model.figures import TRAIT_STRESS
from fulcrum_cli.model.names import same
from fulcrum_cli.rules.core import lasting
from fulcrum_cli.rules.core.cards import adopt_sheet
from fulcrum_cli.rules.core.transaction import Transaction


def zone_of(campaign: Campaign, target: int) -> Zone:
    """A Target that nobody has placed has a zone of its own, with nothing known."""
    return _zone_of(campaign.cards, campaign.sheet, target)


@once_per_box
def _zone_of(box: Box, sheet: str, target: int) -> Zone:
    zones = SHEETS.get(box, sheet).zones or ()
    return next((zone for zone in zones if str(target) in (zone.targets or ())), Zone(unnamed_zone(target)))


def listed_targets(campaign: Campaign) -> set[int] | None:
    """The Target deck, if the sheet lists all of it."""
    sheet = campaign.sheet_card
    numbers = {int(target) for zone in sheet.zones or () for target in zone.targets or ()}
    return numbers if numbers and not sheet.more_targets else None


def mark_of(campaign: Campaign, target: int) -> str | int:
    return (zone_of(campaign, target).targets or {}).get(str(target), UNSAID)


def indicator(campaign: Campaign, target: int) -> int | None:
    """The indicator's Stress. None if its shape is known but not what that shape costs."""
    mark = mark_of(campaign, target)
    sheet = campaign.sheet_card
    shapes = {UNSAID: 0, "none": 0} | (sheet.indicator_stress or {})
    unlisted = 0 if sheet.complete or "indicator_stress" in sheet.absent else None
    return mark if isinstance(mark, int) else shapes.get(same(mark, shapes) or "", unlisted)


def _figure(campaign: Campaign, target: int, key: str) -> int | None:
    """Every zone prints its Stress and its penalty, so only the player's word makes an omitted one 0."""
    zone = zone_of(campaign, target)
    figure: int | None = getattr(zone, key)
    if figure is None and zone.targets and (key in zone.absent or campaign.sheet_card.complete):
        return 0
    return figure


def stress(campaign: Campaign, target: int) -> int | None:
    return _figure(campaign, target, "stress")


def wp_penalty(campaign: Campaign, target: int) -> int | None:
    """As a size, however the sheet prints it (ruling S10), and as the clauses in force change it."""
    penalty, more = _figure(campaign, target, "wp_penalty"), lasting.in_force(campaign, "wp_penalty", target=target)
    return None if penalty is None else max(0, abs(penalty) + total(more))


def trait_stress(campaign: Campaign, target: int) -> tuple[Term, ...]:
    return terms(*((amount, "Trait") for trait, amount in TRAIT_STRESS.items() if campaign.target(target).has(trait)))


def mission_stress(campaign: Campaign, target: int) -> tuple[Term, ...] | None:
    zone, shape = stress(campaign, target), indicator(campaign, target)
    if zone is None or shape is None or mark_of(campaign, target) == UNSAID:
        return None
    return (*terms((zone, "zone"), (shape, "indicator")), *trait_stress(campaign, target))


def learn(tx: Transaction, target: int, figures: ZoneFigures) -> None:
    """Bring the sheet up to date from the box, and add what was typed of this Target's zone."""
    adopt_sheet(tx)
    if figures == ZoneFigures():
        return
    typed = _as_sheet(tx.campaign, target, figures)
    if figures.zone:
        typed = _with_unnamed_figures(tx.campaign, target, typed)
    adopt_sheet(tx, typed)


def _with_unnamed_figures(campaign: Campaign, target: int, typed: Sheet) -> Sheet:
    """What was typed of a zone before it had a name goes with it, unless the named zone has its own figures."""
    unnamed = zone_of(campaign, target)
    if unnamed.name != unnamed_zone(target) or not typed.zones:
        return typed
    (named,) = typed.zones
    known = next((zone for zone in campaign.sheet_card.zones or () if same(named.name, [zone.name])), Zone(named.name))
    new = {key: getattr(unnamed, key) for key in _ZONES_OWN if known.unknown(key)}
    carried = Zone(named.name, **new, absent=tuple(key for key in unnamed.absent if key in new))
    return replace(typed, zones=(overlay(carried, named),))


def _as_sheet(campaign: Campaign, target: int, figures: ZoneFigures, **more: Any) -> Sheet:
    present = zone_of(campaign, target)
    moves = not present.targets or figures.zone is not None or figures.indicator is not None
    placed = {str(target): mark_of(campaign, target) if figures.indicator is None else figures.indicator}
    zone = Zone(
        figures.zone or present.name,
        figures.stress,
        figures.wp_penalty,
        figures.xp,
        figures.no_gci,
        placed if moves else None,
        **more,
    )
    first_placed = not any(each.targets for each in campaign.sheet_card.zones or ())
    return Sheet(zones=(zone,), more_targets=True if first_placed else None)


_ZONES_OWN = ("stress", "wp_penalty", "xp", "no_gci", "aircraft")


def lacks(campaign: Campaign, target: int, key: str) -> bool:
    if key == "indicator":
        return mark_of(campaign, target) == UNSAID or indicator(campaign, target) is None
    if key in ("stress", "wp_penalty"):
        return _figure(campaign, target, key) is None
    return zone_of(campaign, target).unknown(key) and not campaign.sheet_card.complete


def want(campaign: Campaign, target: int, key: str, slot: Key = ()) -> MissingValue:
    """Return the want of one figure of a Target's zone. A script may put all the sheet's zones in its box instead."""
    if key == "aircraft" and not zone_of(campaign, target).targets:  # only a zone with a name can be told them
        return want(campaign, target, "zone").being("check")

    def into_box(value: Any) -> Box:
        if value is NONE and key in ("xp", "no_gci", "aircraft"):
            sheet = _as_sheet(campaign, target, ZoneFigures(), absent=(key,))
        elif key == "aircraft":
            sheet = _as_sheet(campaign, target, ZoneFigures(), aircraft=value)
        else:
            figures: dict[str, Any] = {key: {"zone": unnamed_zone(target)}.get(key, 0) if value is NONE else value}
            sheet = _as_sheet(campaign, target, ZoneFigures(**figures))
        return SHEETS.only(campaign.sheet, sheet)

    shape_unpriced = key == "indicator" and indicator(campaign, target) is None
    path = (SHEETS.key, campaign.sheet, "indicator_stress" if shape_unpriced else "zones")
    part: Key = (TARGETS.key, str(target))
    if key == "aircraft":
        part = (SHEETS.key, campaign.sheet, "zones", zone_of(campaign, target).name)
    field, subject = fields_of(Zone if key == "aircraft" else ZoneFigures)[key], f"the zone of Target {target}"
    return MissingValue(field, slot, path, into_box=into_box, part=part, subject=subject)


def ask_about(tx: Transaction, target: int, *keys: str, kind: Kind | None = None) -> None:
    """Say that a rule depends on these figures of a Target's zone."""
    if tx.inquiring and any(lacks(tx.campaign, target, key) for key in keys):
        adopt_sheet(tx)
        tx.ask_later(*(want(tx.campaign, target, key).being(kind) for key in keys if lacks(tx.campaign, target, key)))
