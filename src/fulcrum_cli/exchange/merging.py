"""Comparing another's card with the player's, key by key: what is new in it, and where the two disagree."""

import operator
from typing import Any, NamedTuple

from msgspec import to_builtins
from msgspec.structs import replace

from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import Named, disagree, overlay
from fulcrum_cli.model.cards.fields import Field, fields_of
from fulcrum_cli.model.cards.missing import NONE, Key
from fulcrum_cli.model.cards.prices import by_length_key
from fulcrum_cli.model.cards.revisions import value_of
from fulcrum_cli.model.cards.sheet import COUNTER, MORE, CupCounter, Sheet, Zone
from fulcrum_cli.model.cards.track import Space, write_space
from fulcrum_cli.model.data import ABOUT_THE_CARD, Card, Layered
from fulcrum_cli.model.names import fold, same
from fulcrum_cli.model.vocabulary import LENGTHS, Length, by_length
from fulcrum_cli.rules.core.zones import UNSAID


class Conflict(NamedTuple):
    card: Named
    key: tuple[str, ...]  # within the card
    mine: object  # as a box file has it
    theirs: object
    shown: tuple[str, str]  # both, as a player would type them
    by_hand: bool = False  # mine is in box.toml, which no import changes


class Comparison:
    def __init__(self, card: Named, *, theirs_wins: bool, implied: bool = True) -> None:
        self.card, self.theirs_wins = card, theirs_wins
        self.implied = implied  # whether an empty key of a complete card counts as none
        self.conflicts: list[Conflict] = []

    def news(self, mine: Any, theirs: Any, key: Key = (), field: Field | None = None) -> Any:
        """What of theirs is to be laid over mine. None if nothing is."""
        if theirs is None or mine == theirs:
            return None
        if mine is None or mine == UNSAID:
            return theirs
        if theirs == UNSAID or _alike(mine, theirs, field):
            return None
        if isinstance(mine, Layered) and isinstance(theirs, Layered):
            return self._of_keys(mine, theirs, key)
        if isinstance(mine, dict) and isinstance(theirs, dict):
            known = {name: name if name in mine else same(name, mine) or name for name in theirs}
            found = {at: self.news(mine.get(at), theirs[name], (*key, at)) for name, at in known.items()}
            return {name: value for name, value in found.items() if value is not None} or None
        if key == ("zones",) and NONE not in (mine, theirs):
            return self._of_zones(mine, theirs)
        if disagree(mine, theirs):
            return self._conflict(mine, theirs, key, field)
        both = overlay(mine, theirs)  # such as an Overkill's Hits and its reward
        return None if both == mine else both

    def _conflict(self, mine: object, theirs: object, key: Key, field: Field | None = None) -> object:
        plain = ["none" if value is NONE else to_builtins(value) for value in (mine, theirs)]
        self.conflicts.append(
            Conflict(self.card, key, plain[0], plain[1], (_shown(mine, field), _shown(theirs, field)))
        )
        return theirs if self.theirs_wins else None

    def _of_keys(self, mine: Any, theirs: Any, key: Key) -> Any:
        fields, keys = fields_of(type(mine)), mine.__struct_fields__
        found: dict[str, Any] = {}
        for part in keys:
            if part in MORE.values():
                found[part] = _more(mine, theirs, part)
            elif by_length_key(part) in keys and any(getattr(card, by_length_key(part)) for card in (mine, theirs)):
                found |= self._of_prices(mine, theirs, part)
            elif part not in ABOUT_THE_CARD and part not in found and not (isinstance(mine, Zone) and part == "name"):
                found[part] = self.news(self._value(mine, part), value_of(theirs, part), (*key, part), fields.get(part))
        values = {part: value for part, value in found.items() if value is not None and value is not NONE}
        if absent := tuple(part for part, value in found.items() if value is NONE):
            values["absent"] = absent
        if isinstance(theirs, Card) and theirs.complete and not mine.complete:
            values["complete"] = True
        if not values:
            return None
        if "objective" in values and "objectives" not in values:  # else a mixed group would set it
            values["objectives"] = mine.objectives
        return Zone(mine.name, **values) if isinstance(mine, Zone) else type(mine)(**values)

    def _value(self, mine: Layered, key: str) -> object:
        value = value_of(mine, key)
        if value is None and self.implied and isinstance(mine, Card) and mine.complete and key in fields_of(type(mine)):
            return NONE
        return value

    def _of_prices(self, mine: Card, theirs: Card, key: str) -> dict[str, object]:
        """Compare prices a length at a time, since a price for one length counts for more than one for all."""
        pinned = {}
        for length in LENGTHS:
            own, other = (_price(card, key, length) for card in (mine, theirs))
            given = length in (getattr(theirs, by_length_key(key)) or {})
            price = self.news(own, other, (key, length))
            if price is not None and (given or own is not None):
                pinned[length] = 0 if price is NONE else price
        general = value_of(theirs, key) if value_of(mine, key) is None else None
        return {key: general, by_length_key(key): pinned or None}

    def _of_zones(self, mine: tuple[Zone, ...], theirs: tuple[Zone, ...]) -> tuple[Zone, ...] | None:
        """Compare zones by name, keeping each Target in just one of them."""
        known = {zone.name: zone for zone in mine}
        lies_in = {target: zone for zone in mine for target in zone.targets or ()}
        found = []
        for zone in theirs:
            name = same(zone.name, known) or zone.name
            targets = {
                target: mark
                for target, mark in (zone.targets or {}).items()
                if target not in lies_in or lies_in[target].name == name or self._moves(target, lies_in[target], zone)
            }
            offered = replace(zone, name=name, targets=targets or None) if zone.targets else replace(zone, name=name)
            found.append(self.news(known.get(name), offered, ("zones", name)))
        return tuple(zone for zone in found if zone) or None

    def _moves(self, target: str, mine: Zone, theirs: Zone) -> bool:
        if mine.name == f"Target {target}":
            trial = Comparison(self.card, theirs_wins=self.theirs_wins)
            trial.news(mine, replace(theirs, name=mine.name), ("zones", mine.name))
            self.conflicts += trial.conflicts
            return self.theirs_wins or not trial.conflicts
        return self._conflict(mine.name, theirs.name, ("zones", "targets", target)) is not None


def _price(card: Card, key: str, length: Length) -> object:
    general = value_of(card, key)
    usual = general if general is None or general is NONE else by_length(general, length)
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


def _alike(mine: Any, theirs: Any, field: Field | None) -> bool:
    """Return whether two values are the same thing, said another way."""
    if mine is NONE or theirs is NONE:
        other = theirs if mine is NONE else mine
        return other is False or other in ((), {})
    if field and field.text_format is formats.AMOUNT:
        return all(by_length(mine, length) == by_length(theirs, length) for length in LENGTHS)
    if field and field.text_format.add is operator.add:
        return set(map(_spelling, mine)) == set(map(_spelling, theirs))
    if isinstance(mine, str) and isinstance(theirs, str) and field and field.text_format is not formats.TEXT:
        return _spelling(mine) == _spelling(theirs)
    return False


def _spelling(name: str) -> tuple[bool, str]:
    """Fold a name but keep its sign, since -1 Stress is not +1 Stress."""
    return name.startswith("-"), fold(name)


def _shown(value: object, field: Field | None) -> str:
    if value is NONE or value == ():
        return "none"
    if field:
        return field.text_format.write(value)
    if isinstance(value, tuple) and isinstance(value[0], Space):
        return " ".join(map(write_space, value))
    if isinstance(value, tuple) and isinstance(value[0], CupCounter):
        return ",".join(map(COUNTER.write, value))
    return str(value) if isinstance(value, int | str) else "given"
