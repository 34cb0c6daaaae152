"""For values that a script lacks: which card to open, and which of its fields to give."""

from collections.abc import Iterable, Iterator

from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.day import ZoneFigures
from fulcrum_cli.model.actions.tools import OpenCard
from fulcrum_cli.model.cards.box import EVENTS, SHEETS, TARGETS
from fulcrum_cli.model.cards.fields import fields_of
from fulcrum_cli.model.cards.formats import MARK
from fulcrum_cli.model.cards.missing import NONE, Key, MissingValue
from fulcrum_cli.model.cards.sheet import Sheet, Zone

_ON_THE_MAP = ("zone", "zone-stress", "indicator-stress", "wp-penalty")  # what `card target` takes of a zone
_IN_A_ZONE = {"zone-stress": "stress", "zone-xp": "xp"}  # where a zone's own word is another


def for_wants(wants: Iterable[MissingValue]) -> dict[OpenCard, list[MissingValue]]:
    """Each with its wants, whose fields are as that command names them."""
    places: dict[Key, list[MissingValue]] = {}
    for want in wants:
        of_a_zone = want.key[2:] == ("zones",) and want.into_box
        for place, named in _places_of_zone(want) if of_a_zone else [_place(want)]:
            if named.field not in [each.field for each in places.setdefault(place, [])]:
                places[place].append(named)
    return {_opening(place, together): together for place, together in places.items()}


def _opening(place: Key, wants: list[MissingValue]) -> OpenCard:
    if place[2:3] in (("tracks",), ("cup",), ("angles",)) or place[2:] == ("zones",):
        return OpenCard(place)
    lacking = tuple(dict.fromkeys(want.field.word for want in wants if _is_seldom_there(want)))
    return OpenCard(place, tuple(want.field.word for want in wants if want.field.word not in lacking), lacking)


def _is_seldom_there(want: MissingValue) -> bool:
    if want.field.word in (*_ON_THE_MAP, "use-angles", "naval-angles"):
        return False
    return want.optional and (want.field.text_format is MARK or bool(want.field.group) or want.weight == "unlikely")


def _place(want: MissingValue) -> tuple[Key, MissingValue]:
    key = want.key
    if key[0] == EVENTS.key and want.into_box and (phase := EVENTS.get(want.put(NONE), key[1]).phase):
        return (*key[:2], phase), want
    if key[0] != SHEETS.key:
        return want.card, want
    if key[2] == "indicator_stress":
        return key[:2], want._replace(field=fields_of(Sheet)[key[2]], weight="required")
    if key[2] == "tracks":
        return (*key[:3], want.field.word), want
    if key[2] in ("lengths", "cup", "angles", "zones"):
        return key[:4], want
    return (key[:3] if key[2] in ("angle_of_attack", "naval_angles") else key[:2]), want


def _places_of_zone(want: MissingValue) -> Iterator[tuple[Key, MissingValue]]:
    """A Target is put on the map by its own command. The rest of its zone is the zone's, once that has a name."""
    (zone,) = SHEETS.get(want.put(NONE), want.key[1]).zones or ()
    word, target = want.field.word, (TARGETS.key, *(zone.targets or ()))
    if zone.targets and word in _ON_THE_MAP:
        yield target, want
        return
    if zone.targets:
        yield target, MissingValue(fields_of(ZoneFigures)["zone"])
    field = next(field for field in fields_of(Zone).values() if field.word == _IN_A_ZONE.get(word, word))
    yield (*want.key[:3], BLANK if zone.targets else zone.name), want._replace(field=field)
