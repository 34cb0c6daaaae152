"""For values that a script lacks: which card to open, and which of its fields to give."""

from collections.abc import Iterable

from fulcrum_cli.model.actions.tools import OpenCard
from fulcrum_cli.model.cards.box import SHEETS
from fulcrum_cli.model.cards.missing import Key, MissingValue


def for_wants(wants: Iterable[MissingValue]) -> dict[OpenCard, list[MissingValue]]:
    """Return the `card` commands that would take these values, each with its own."""
    places: dict[Key, list[MissingValue]] = {}
    for want in wants:
        if want.field not in [each.field for each in places.setdefault(want.entered_at, [])]:
            places[want.entered_at].append(want)
    return {_opening(place, together): together for place, together in places.items()}


def _opening(place: Key, wants: list[MissingValue]) -> OpenCard:
    """A track, the cup and the list of zones are given as arguments, and so have no options to name."""
    whole = place[2:3] in (("tracks",), ("spaces",), ("cup",), ("angles",)) or place[2:] == ("zones",)
    if place[0] == SHEETS.key and whole:
        return OpenCard(place)
    return OpenCard(place, tuple(want.field.word for want in wants))
