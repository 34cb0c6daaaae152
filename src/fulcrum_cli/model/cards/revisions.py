"""Comparing two copies of a card, key by key: what is new in the second, and where the two disagree."""

import operator
from typing import Any, NamedTuple

from msgspec.structs import replace

from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import CARD_TYPES, Box, overlay
from fulcrum_cli.model.cards.fields import Field, field_of, fields_of
from fulcrum_cli.model.cards.missing import NONE, Key
from fulcrum_cli.model.cards.prices import by_length_key
from fulcrum_cli.model.cards.sheet import MORE, UNSAID, Sheet, Zone, unnamed_zone
from fulcrum_cli.model.cards.target import TargetCard
from fulcrum_cli.model.data import ABOUT_THE_CARD, Card, Layered
from fulcrum_cli.model.names import fold, same
from fulcrum_cli.model.vocabulary import LENGTHS, Length, by_length


class Revision(NamedTuple):
    """A value that the second copy changes or fills in."""

    key: Key  # its path, in which a zone goes by its name
    field: Field
    old: Any  # None if it was unknown, and NONE if the card had no such thing
    new: Any

    @property
    def written(self) -> tuple[str, str]:
        """Both values, as a player would type them."""
        write = self.field.text_format.write
        old, new = ("none" if value is NONE or value == () else write(value) for value in (self.old, self.new))
        return old, new


def revisions(known: Box, typed: Box) -> list[Revision]:
    """Return each value that `typed` changes or fills in, by its path in a box."""
    comparison = Comparison()
    for card_type in CARD_TYPES:
        for name, card in card_type.of(typed).items():
            old = card_type.get(known, name)
            comparison.news(old, overlay(old, card), (card_type.key, card_type.spelling(known, name) or name))
    return comparison.revisions


def replacements(known: Box, typed: Box) -> list[Revision]:
    """Return each known value that `typed` changes."""
    return [each for each in revisions(known, typed) if each.old is not None]


def conflicts(mine: Layered, theirs: Layered) -> list[Revision]:
    """Return the values on which two copies of a card, or two boxes, disagree."""
    comparison = Comparison()
    comparison.news(mine, theirs)
    return comparison.conflicts


_WHOLE = Field("Card", formats.IN_PARTS)
_ZONES = field_of(Sheet, "zones")
ZONE_OF_TARGET = Field("Zone", formats.NAME)


class Comparison:
    def __init__(self, *, theirs_wins: bool = False, implied: bool = False) -> None:
        self.theirs_wins = theirs_wins
        self.implied = implied  # whether an empty key of a complete card counts as none
        self.revisions: list[Revision] = []

    @property
    def conflicts(self) -> list[Revision]:
        return [each for each in self.revisions if each.old is not None]

    def news(self, mine: object, theirs: object, key: Key = (), field: Field = _WHOLE) -> Any:
        """Return what of theirs is to be laid over mine, or None if nothing is."""
        if theirs is None or mine == theirs:
            return None
        if mine is None or mine == UNSAID:
            return self._revise(Revision(key, field, None, theirs))
        if theirs == UNSAID or _alike(mine, theirs, field):
            return None
        if isinstance(mine, Layered) and isinstance(theirs, Layered):
            return self._of_keys(mine, theirs, key)
        if isinstance(mine, dict) and isinstance(theirs, dict):
            entry = field._replace(text_format=formats.TextFormat(str, write=field.write_entry))
            known = {name: name if name in mine else same(name, mine) or name for name in theirs}
            found = {at: self.news(mine.get(at), theirs[name], (*key, at), entry) for name, at in known.items()}
            return {name: value for name, value in found.items() if value is not None} or None
        if isinstance(mine, tuple) and isinstance(theirs, tuple) and field is _ZONES:
            return self._of_zones(mine, theirs, key)
        both = overlay(mine, theirs)
        if overlay(both, mine) != both:
            return self._revise(Revision(key, field, mine, theirs))
        # Each gives a part of the value, such as an Overkill's Hits and its reward.
        return None if both == mine else self._revise(Revision(key, field, None, both))

    def _revise(self, revision: Revision) -> object:
        self.revisions.append(revision)
        return revision.new if self.theirs_wins or revision.old is None else None

    def _of_keys(self, mine: Layered, theirs: Layered, key: Key) -> Layered | None:
        keys = mine.__struct_fields__
        found: dict[str, object] = {}
        for part in keys:
            if part in MORE.values() and isinstance(mine, Sheet) and isinstance(theirs, Sheet):
                found[part] = _more(mine, theirs, part)
            elif by_length_key(part) in keys and any(getattr(card, by_length_key(part)) for card in (mine, theirs)):
                found |= self._of_prices(mine, theirs, key, part)
            elif part not in ABOUT_THE_CARD and part not in found and not (isinstance(mine, Zone) and part == "name"):
                field = field_of(type(mine), part)
                found[part] = self.news(self._value(mine, part), value_of(theirs, part), (*key, part), field)
        values = {part: value for part, value in found.items() if value is not None and value is not NONE}
        if absent := tuple(part for part, value in found.items() if value is NONE):
            values["absent"] = absent
        if isinstance(mine, Card) and isinstance(theirs, Card) and theirs.complete and not mine.complete:
            values["complete"] = True
        if not values:
            return None
        if isinstance(mine, TargetCard) and "objective" in values:
            values.setdefault("objectives", mine.objectives)  # else a mixed group would set it
        if isinstance(mine, Zone):
            values["name"] = mine.name
        return type(mine)(**values)

    def _value(self, mine: Layered, key: str) -> object:
        value = value_of(mine, key)
        if value is None and self.implied and isinstance(mine, Card) and mine.complete and key in fields_of(type(mine)):
            return NONE
        return value

    def _of_prices(self, mine: Layered, theirs: Layered, card_key: Key, key: str) -> dict[str, object]:
        """Compare prices a length at a time, since a price for one length counts for more than one for all."""
        pinned = {}
        for length in LENGTHS:
            own, other = (_price(card, key, length) for card in (mine, theirs))
            given = length in (getattr(theirs, by_length_key(key)) or {})
            price = self.news(own, other, (*card_key, key, length), field_of(type(mine), key))
            if price is not None and (given or own is not None):
                pinned[length] = 0 if price is NONE else price
        general = value_of(theirs, key) if value_of(mine, key) is None else None
        return {key: general, by_length_key(key): pinned or None}

    def _of_zones(self, mine: tuple[Zone, ...], theirs: tuple[Zone, ...], key: Key) -> tuple[Zone, ...] | None:
        """Compare zones by name, keeping each Target in just one of them."""
        known = {zone.name: zone for zone in mine}
        lies_in = {target: zone for zone in mine for target in zone.targets or ()}
        found = []
        for zone in theirs:
            name = same(zone.name, known) or zone.name
            targets = {
                target: mark
                for target, mark in (zone.targets or {}).items()
                if target not in lies_in
                or lies_in[target].name == name
                or self._moves(target, lies_in[target], zone, key)
            }
            offered = replace(zone, name=name, targets=targets or None) if zone.targets else replace(zone, name=name)
            found.append(self.news(known.get(name), offered, (*key, name)))
        return tuple(zone for zone in found if zone) or None

    def _moves(self, target: str, mine: Zone, theirs: Zone, key: Key) -> bool:
        """Return whether a Target goes to their zone. It leaves one that only stood in for it, if the figures agree."""
        if mine.name != unnamed_zone(target):
            return bool(self._revise(Revision((*key, "targets", target), ZONE_OF_TARGET, mine.name, theirs.name)))
        before = len(self.conflicts)
        self.news(mine, replace(theirs, name=mine.name), (*key, mine.name))
        return self.theirs_wins or len(self.conflicts) == before


def value_of(card: Layered, key: str) -> object:
    """Return a value as it is compared: None if it is unknown, and NONE if the card has no such thing."""
    value = getattr(card, key)
    return NONE if value is None and isinstance(card, Card) and key in card.absent else value


def _price(card: Layered, key: str, length: Length) -> object:
    general = value_of(card, key)
    usual = by_length(general, length) if isinstance(general, int | str) else general
    return (getattr(card, by_length_key(key)) or {}).get(length, usual)


def _more(mine: Sheet, theirs: Sheet, key: str) -> bool | None:
    """Return a sheet's new mark that more is to be typed in, which holds only if neither sheet has it all."""
    own, other = getattr(mine, key), getattr(theirs, key)
    if own is None and not _lists_some(mine, key):
        return None if other is None else bool(other)
    return False if own and not other and _lists_some(theirs, key) else None


def _lists_some(sheet: Sheet, key: str) -> bool:
    if key == "more_targets":
        return any(zone.targets for zone in sheet.zones or ())
    return bool(getattr(sheet, key.removeprefix("more_")))


def _alike(mine: object, theirs: object, field: Field) -> bool:
    """Return whether two values are the same thing, said another way."""
    if mine is NONE or theirs is NONE:
        other = theirs if mine is NONE else mine
        return other is False or other in ((), {})
    if field.text_format is formats.AMOUNT and isinstance(mine, int | str) and isinstance(theirs, int | str):
        return all(by_length(mine, length) == by_length(theirs, length) for length in LENGTHS)
    if field.text_format.add is operator.add and isinstance(mine, tuple) and isinstance(theirs, tuple):
        return set(map(_spelling, mine)) == set(map(_spelling, theirs))
    if isinstance(mine, str) and isinstance(theirs, str) and field.text_format is not formats.TEXT:
        return _spelling(mine) == _spelling(theirs)
    return False


def _spelling(name: str) -> tuple[bool, str]:
    """Fold a name but keep its sign, since -1 Stress is not +1 Stress."""
    return name.startswith("-"), fold(name)
