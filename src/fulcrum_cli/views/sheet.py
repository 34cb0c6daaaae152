"""A Campaign Sheet, or any part of one, in words that can be checked against the card."""

from collections.abc import Iterator

from fulcrum_cli.model.data import said
from fulcrum_cli.model.display import SHORT
from fulcrum_cli.model.names import commas
from fulcrum_cli.model.sheet import Sheet, Space, Zone
from fulcrum_cli.model.vocabulary import title

_SPACE = {
    "draws": "draw {}", "last_turn": "Last Turn", "sites": "{:+} Site", "bandits": "{:+} Bandit", "hits": "{:+} Hit",
    "objectives": "{:+} Obj", "nuclear": "nuclear", "defeat": "defeat", "condition": "{}", "text": "{}",
}  # fmt: skip
_IN_FULL = {
    "start": "start",
    "order": "order {}",
    "identify": "Identify {}+",
    "escort": "Escort {}+",
    "range": "Range {}",
}


def space_text(space: Space, *, in_full: bool = False) -> str:
    """What a track's space does, in a few words."""
    known, forms = said(space), _SPACE | (_IN_FULL if in_full else {})
    return ", ".join(form.format(known[key]) for key, form in forms.items() if key in known)


def _zone(zone: Zone) -> str:
    targets = (f"#{target}" + (f" ({mark})" if mark else "") for target, mark in (zone.targets or {}).items())
    figures = (
        zone.stress is not None and f"{zone.stress} Stress",
        zone.wp_penalty is not None and f"{-abs(zone.wp_penalty)} WP",
        zone.xp and f"+{zone.xp} XP",
        zone.no_gci and "No GCI",
        *targets,
    )
    return f"Zone {zone.name}: {commas(figures) or 'nothing known'}"


def parts(sheet: Sheet) -> Iterator[str]:
    general = (
        sheet.year and f"Year {sheet.year}",
        sheet.interceptor and "Interceptor",
        sheet.loss_penalty and f"{title(sheet.loss_penalty)} Pilot Loss Penalty",
        sheet.angle_of_attack is not None and f"Angles of Attack {'' if sheet.angle_of_attack else 'not '}used",
        sheet.naval_angles and "Angles for Naval Sites",
    )
    yield from [commas(general)] * any(general)
    for length, duration in (sheet.lengths or {}).items():
        figures = [f"{duration.days} Days"] * bool(duration.days) + [f"{duration.so} SO"] * (duration.so is not None)
        ratings = (f"{rating} from {least} VP" for rating, least in (duration.ratings or {}).items())
        yield f"{title(length)}: {', '.join((*figures, *ratings))}"
    for track, spaces in (sheet.tracks or {}).items():
        row = " | ".join(space_text(each, in_full=True) or "-" for each in spaces)
        yield f"{title(track)}: {row or 'no such track'}"
    yield from map(_zone, sheet.zones or ())
    for label, items in (
        ("Infra, so far", [f"{hits:+} at step {steps}" for steps, hits in (sheet.infra_hits or {}).items()]),
        ("Indicators", [f"{shape} {stress} Stress" for shape, stress in (sheet.indicator_stress or {}).items()]),
        ("Standard Weapons", sheet.standard_weapons),
        ("Special Weapons", [f"{name} {price} SO" for name, price in (sheet.special_weapons or {}).items()]),
        ("Cup", [f"{each.count}x{each.site or 'none'}/{each.bandit or 'none'}" for each in sheet.cup or ()]),
        ("Red Zones", [" ".join(SHORT[area] for area in red) for red in sheet.angles or ()]),
    ):
        yield from [f"{label}: {', '.join(items or ())}"] * bool(items)
