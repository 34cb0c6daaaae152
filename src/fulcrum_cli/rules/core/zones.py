"""Mission Zones and Target indicators (chapters 3 and 13). They belong to the Campaign Sheet, not to the Target."""

from fulcrum_cli.model.actions.day import ZoneFigures
from fulcrum_cli.model.box import SHEETS, Box, once_per_box
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.facts import Term, terms
from fulcrum_cli.model.figures import TRAIT_STRESS
from fulcrum_cli.model.names import same
from fulcrum_cli.model.sheet import Sheet, Zone
from fulcrum_cli.rules.core.cards import adopt_sheet
from fulcrum_cli.rules.core.transaction import Transaction

UNSAID = "indicator unknown"  # of a Target placed in its zone before anyone said; it counts as 0


def zone_of(campaign: Campaign, target: int) -> Zone:
    """A Target that nobody has placed has a zone of its own, with nothing known."""
    return _zone_of(campaign.cards, campaign.sheet, target)


@once_per_box
def _zone_of(box: Box, sheet: str, target: int) -> Zone:
    zones = SHEETS.get(box, sheet).zones or ()
    return next((zone for zone in zones if str(target) in (zone.targets or ())), Zone(f"Target {target}"))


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
    shapes = {UNSAID: 0} | (campaign.sheet_card.indicator_stress or {})
    return mark if isinstance(mark, int) else shapes.get(same(mark, shapes) or "")


def wp_penalty(campaign: Campaign, target: int) -> int | None:
    """As a size, however the sheet prints it (ruling S10)."""
    penalty = zone_of(campaign, target).wp_penalty
    return None if penalty is None else abs(penalty)


def trait_stress(campaign: Campaign, target: int) -> tuple[Term, ...]:
    return terms(*((stress, "Trait") for trait, stress in TRAIT_STRESS.items() if campaign.target(target).has(trait)))


def mission_stress(campaign: Campaign, target: int) -> tuple[Term, ...] | None:
    zone, shape = zone_of(campaign, target).stress, indicator(campaign, target)
    if zone is None or shape is None:
        return None
    return (*terms((zone, "zone"), (shape, "indicator")), *trait_stress(campaign, target))


def learn(tx: Transaction, target: int, figures: ZoneFigures) -> None:
    """Bring the sheet up to date from the box, and add what was typed of this Target's zone."""
    sheet = adopt_sheet(tx)
    if figures == ZoneFigures():
        return
    present = zone_of(tx.campaign, target)
    moves = not present.targets or figures.zone is not None or figures.indicator is not None
    placed = {str(target): mark_of(tx.campaign, target) if figures.indicator is None else figures.indicator}
    zone = Zone(
        figures.zone or present.name,
        figures.stress,
        figures.wp_penalty,
        figures.xp,
        figures.no_gci,
        placed if moves else None,
    )
    first_placed = not any(each.targets for each in sheet.zones or ())
    adopt_sheet(tx, Sheet(zones=(zone,), more_targets=True if first_placed else None))
