"""A Campaign Sheet, or any part of one, in words that can be checked against the card."""

from collections.abc import Iterator

from fulcrum_cli.model.cards.fields import Field, declared
from fulcrum_cli.model.cards.sheet import COUNTER, Duration, Sheet, Zone
from fulcrum_cli.model.cards.track import Space
from fulcrum_cli.model.display import area_name
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.views.phrases import joined, phrases
from fulcrum_cli.views.text import glued

_SELDOM_NEEDED = ("start", "order", "identify", "escort", "range")
_SHOWN_APART = (
    *(key for key, field in declared(Sheet, Field).items() if field.apart),
    *("indicator_stress", "standard_weapons", "special_weapons", "cup", "angles"),
)


def space_text(space: Space) -> str:
    """What a track's space does, in a few words."""
    return ", ".join(phrases(space, without=_SELDOM_NEEDED))


def parts(sheet: Sheet) -> Iterator[str]:
    if general := phrases(sheet, without=_SHOWN_APART):
        yield joined(general)
    for length, duration in (sheet.lengths or {}).items():
        yield f"{title(length)}: {_duration(duration)}"
    for track, spaces in (sheet.tracks or {}).items():
        row = " | ".join(map(_space, spaces))
        yield f"{title(track)}: {row or 'no such track'}"
    for track, named in (sheet.spaces or {}).items():
        if track not in (sheet.tracks or ()):
            row = " | ".join(f"{name}: {space if space == 'end' else _space(space)}" for name, space in named.items())
            yield f"{title(track)}, so far: {row}"
    yield from map(_zone, sheet.zones or ())
    if sheet.more_targets is False:
        yield "The zones list every Target"
    for label, items in _lists(sheet).items():
        if items:
            yield f"{label}: {joined(items)}"


def _space(space: Space) -> str:
    effects = phrases(space, without=["start"])
    return joined([*effects, "start"] if space.start else effects) or "-"


def _duration(duration: Duration) -> str:
    ratings = [f"{rating} from {least} VP" for rating, least in (duration.ratings or {}).items()]
    return joined((*phrases(duration, without=["ratings"]), *ratings))


def targets(zone: Zone) -> list[str]:
    """Return a zone's Targets, each with its indicator."""
    return [f"#{target} ({mark})" if mark else f"#{target}" for target, mark in (zone.targets or {}).items()]


def _zone(zone: Zone) -> str:
    told = (*phrases(zone, without=["name", "targets"]), *targets(zone))
    return f"Zone {zone.name}: {joined(told) or 'nothing known'}"


def _lists(sheet: Sheet) -> dict[str, list[str]]:
    return {
        "Infra, so far": [f"{hits:+} at step {steps}" for steps, hits in (sheet.infra_hits or {}).items()],
        "Objectives": [f"#{target} {name}" for target, name in (sheet.objectives or {}).items()],
        "Indicators": [f"{shape} {stress} Stress" for shape, stress in (sheet.indicator_stress or {}).items()],
        "Standard Weapons": list(sheet.standard_weapons or ()),
        "Special Weapons": [f"{name} {price} SO" for name, price in (sheet.special_weapons or {}).items()],
        "Cup": [COUNTER.write(each) for each in sheet.cup or ()],
        "Red Zones": [", ".join(glued(area_name(area)) for area in red) for red in sheet.angles or ()],
    }
