"""One card, or any part of a Campaign Sheet, in words that can be checked against the cardboard."""

from collections.abc import Iterator

from msgspec import to_builtins

from fulcrum_cli.model.cards.fields import Field, declared
from fulcrum_cli.model.cards.schema import CrewCard
from fulcrum_cli.model.cards.sheet import Duration, Sheet, Zone, unnamed_zone
from fulcrum_cli.model.cards.sheet_notation import COUNTER
from fulcrum_cli.model.cards.track import Space
from fulcrum_cli.model.data import Card
from fulcrum_cli.model.display import ALL_AREAS, area_name
from fulcrum_cli.model.names import listed, slug
from fulcrum_cli.model.vocabulary import LEVELS, title
from fulcrum_cli.views.page import Line, Page, page
from fulcrum_cli.views.phrases import joined, phrases
from fulcrum_cli.views.text import glued

_SELDOM_NEEDED = ("start", "order", "identify", "escort", "range")
_LONGEST_TRACK = 140  # in characters; a longer one has a line for each space
_SHOWN_APART = (
    *(key for key, field in declared(Sheet, Field).items() if field.apart),
    *("indicator_stress", "standard_weapons", "special_weapons", "cup", "angles"),
)


def card_page(word: str, name: str, card: Card, sources: list[str]) -> Page:
    lines = [Line(f"{card_name(word, name)}, from {listed(reversed(sources))}", "bold")]
    lines += [Line(f"  {text}", hang=4) for text in paragraphs(card)]
    return page({"kind": word, "id": slug(name), "name": name, "card": to_builtins(card), "sources": sources}, lines)


def card_name(word: str, name: str) -> str:
    """Return a card's name as it is said. A Target is kept by its number, and an Area by its id."""
    if name in ALL_AREAS and word == "area":
        return area_name(name)
    return f"Target {name}" if word == "target" else name


def paragraphs(card: Card, *, brief: bool = False) -> Iterator[str]:
    """Yield a card's own values, and then each of its sides or parts."""
    if own := phrases(card, without=_SHOWN_APART if isinstance(card, Sheet) else LEVELS, brief=brief):
        yield joined(own)
    if isinstance(card, Sheet):
        yield from _parts(card, brief=brief)
    for level in LEVELS:
        if isinstance(card, CrewCard) and (side := card.side(level)):
            yield f"{title(level)}: {joined(phrases(side, brief=brief)) or 'nothing known'}"


def space_text(space: Space) -> str:
    """What a track's space does, in a few words."""
    return ", ".join(phrases(space, without=_SELDOM_NEEDED))


def _parts(sheet: Sheet, *, brief: bool) -> Iterator[str]:
    for length, duration in (sheet.lengths or {}).items():
        yield f"{title(length)}: {_duration(duration)}"
    for track, spaces in (sheet.tracks or {}).items():
        row = " | ".join(map(_space, spaces))
        if len(row) > _LONGEST_TRACK and not brief:
            yield from (f"{title(track)}, space {at}: {_space(space)}" for at, space in enumerate(spaces, 1))
        else:
            yield f"{title(track)}: {row or 'no such track'}"
    for track, named in (sheet.spaces or {}).items():
        if track not in (sheet.tracks or ()):
            row = " | ".join(f"{name}: {space if space == 'end' else _space(space)}" for name, space in named.items())
            yield f"{title(track)}, so far: {row}"
    yield from (f"{_zone_name(zone)}: {joined(phrases(zone)) or 'nothing known'}" for zone in sheet.zones or ())
    if sheet.more_targets is False:
        yield "The zones list every Target"
    for label, items in _lists(sheet).items():
        if items:
            yield f"{label}: {joined(items)}"


def _zone_name(zone: Zone) -> str:
    """A zone whose name was never given goes by its one Target."""
    is_unnamed = [zone.name] == [unnamed_zone(target) for target in zone.targets or ()]
    return f"{zone.name}'s zone" if is_unnamed else f"Zone {zone.name}"


def _space(space: Space) -> str:
    effects = phrases(space, without=["start"])
    return joined([*effects, "start"] if space.start else effects) or "-"


def _duration(duration: Duration) -> str:
    ratings = [f"{rating} from {least} VP" for rating, least in (duration.ratings or {}).items()]
    return joined((*phrases(duration, without=["ratings"]), *ratings))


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
