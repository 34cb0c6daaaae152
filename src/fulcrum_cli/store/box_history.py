"""Every change to `remembered.toml`, key by key, so that one can be taken back while later ones stand.

The box is what the steps in effect say, played in order. A step lists each key that it gave, even with the value that
the key had already, so nothing that was typed since is lost when an earlier step is taken back. Only the cards
that a step touches are looked at, and kept in the history.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from fulcrum_cli.model import limits
from fulcrum_cli.model.cards.box import BOX_TABLES, Box, CardType, Named
from fulcrum_cli.model.cards.sheet import MORE
from fulcrum_cli.model.errors import Damaged, Refusal
from fulcrum_cli.model.journal import Change, Document, Record
from fulcrum_cli.model.names import fold
from fulcrum_cli.store import box_cache, box_file, changes, disk, paths
from fulcrum_cli.store.home import Home

Values = dict[tuple[str, ...], object]  # by path. A table is listed as an empty one, ahead of its keys
Cards = set[tuple[str, ...]]  # each by its type's key and its folded name
KEPT = 200  # the steps that can be taken back
_SPELLING = ""  # the key that holds a card's or a zone's name, as its path has the name folded


class BoxStep(Record, frozen=True):
    kind: Literal["typed", "import", "forget", "edit", "undo", "redo"]  # edit: found in the file, from elsewhere
    entry: str = ""  # the campaign's entry that it is undone with
    command: str = ""  # the entry of the `card` command that it stands for. An amendment takes the earlier step's place
    targets: tuple[int, ...] = ()  # the steps undone or redone, counted from 0
    changes: tuple[Change, ...] = ()
    source: str = ""  # the digest of the file that it replaced, if it replaced one


class Reversal(NamedTuple):
    """The cards that an undo or a redo changed, and those with values that it left because they were given since."""

    changed: list[Named]
    kept: list[Named]


def follow(home: Home, kind: Literal["undo", "redo"], entries: Collection[str]) -> Reversal:
    """Undo or redo the steps of those campaign entries. If they have none, the box is not even opened."""
    data = disk.read(home.box_history, limits.JOURNAL_BYTES) or b""
    if not any(entry.encode() in data for entry in entries):
        return Reversal([], [])
    with opened(home) as history:
        return history.turn(kind, [at for at, step in enumerate(history.steps) if step.entry in entries])


@contextmanager
def opened(home: Home, *, dry_run: bool = False) -> Iterator["BoxHistory"]:
    with disk.lock(paths.real(home.remembered), dry_run=dry_run):
        yield BoxHistory(home)


class BoxHistory:
    """The remembered cards and their steps, opened for one change."""

    def __init__(self, home: Home) -> None:
        self.home = home
        data = disk.read(home.remembered, limits.FILE_BYTES)
        self.box, self.digest = box_file.decode(data, home.remembered), changes.digest(data or b"")
        self.steps = self._read()
        if self.steps and self.steps[-1].source == self.digest:  # it was cut short before the box was written
            self.steps.pop()

    def _take_up(self, cards: Cards) -> Values:
        """Return the present values of some cards. What the steps do not account for becomes a step of its own."""
        values = _values(self.box, cards)
        if edit := _changes(_played(self.steps, cards), values):
            self.steps.append(BoxStep("edit", changes=edit))
        return values

    def _read(self) -> list[BoxStep]:
        data = disk.read(self.home.box_history, limits.JOURNAL_BYTES) or b"[]"
        try:
            return msgspec.json.decode(data, type=list[BoxStep])
        except (ValueError, RecursionError):  # the cards themselves are whole, so a new history starts from them
            disk.keep_copy(self.home.box_history, data, "damaged")
            return []

    def revise(self, step: BoxStep, change: Callable[[Box], Box], given: Iterable[Box] = ()) -> None:
        """Change the box. `given` holds all that the step says, whether the box has it already or not."""
        given = list(given)
        amended = _touched(each for each in self.steps if step.command and each.command == step.command)
        self._take_up(amended)
        before = self._box_after(step, amended)
        after = change(before)
        if step.kind == "import" and after == before:  # the last import can still be taken back
            return
        cards = amended.union(_differing(before, after), *(_differing(Box(), box) for box in given))
        self._take_up(cards)
        old, new = _values(before, cards), _values(after, cards)
        known = {path[:2] for path in old}  # of any other card, every value is a change
        said = {path for box in given for path, value in _values(box, known).items() if new.get(path) == value}
        step = replace(step, changes=_changes(old, new, said))
        self._save(step, self._box_after(step, cards) if amended else after)

    def last(self, kind: str) -> list[int]:
        """The last step of that kind, unless it is undone."""
        found = [at for at, step in enumerate(self.steps) if step.kind == kind]
        return [at for at in found[-1:] if at not in _undone(self.steps)]

    def turn(self, kind: Literal["undo", "redo"], targets: list[int]) -> Reversal:
        """Take those steps back, or put them back."""
        step = BoxStep(kind, targets=tuple(targets))
        cards = _touched(self.steps[at] for at in targets)
        commands = {self.steps[at].command for at in targets} - {""}
        cards |= _touched(each for each in self.steps if each.command in commands)  # those that it amended
        had = self._take_up(cards)
        box = self._box_after(step, cards)
        values = _values(box, cards)
        wanted = {
            change.path: change.before if kind == "undo" else change.after
            for at in (reversed(targets) if kind == "undo" else targets)
            for change in self.steps[at].changes
            if change.before != change.after and _is_a_value(change)
        }
        kept = [path for path, value in wanted.items() if value != values.get(path) == had.get(path)]
        changed = [change.path for change in _changes(had, values)]
        outcome = Reversal(_cards(changed, had | values), _cards(kept, values))
        self._save(step, box)
        return outcome

    def _box_after(self, step: BoxStep, touched: Cards) -> Box:
        """The box with that step played too. A card whose old and new values would clash stays as it is."""
        now, then = _tables(_values(self.box, touched)), _tables(_played([*self.steps, step], touched))
        box = self.box
        for key in now | then:
            card_type, old, new = CardType.named(key), now.get(key, {}), then.get(key, {})
            cards = dict(card_type.of(box))
            for folded in old | new:
                if old.get(folded) == new.get(folded):
                    continue
                try:
                    document = {key: _spelled([new[folded]])} if folded in new else {}
                    card = card_type.of(box_file.from_document(document, self.home.remembered))
                except Damaged:
                    continue
                if folded in old and old[folded][_SPELLING] not in card:
                    del cards[old[folded][_SPELLING]]
                cards |= card
            box = replace(box, **{key: cards})
        return box

    def _save(self, step: BoxStep, box: Box) -> None:
        """Write the history and then the box. Until the box is written, the step does not count."""
        data = box_file.encode(box, path=self.home.remembered) if box != self.box else None
        if data and len(data) > limits.FILE_BYTES:
            limit = limits.FILE_BYTES // 2**20
            raise Refusal(f"With these cards, your box would pass the limit of {limit} MB.", "Add fewer.")
        if data:
            step = replace(step, source=self.digest)
        disk.write(paths.real(self.home.box_history), msgspec.json.encode(_trimmed([*self.steps, step])))
        if data:
            disk.write(paths.real(self.home.remembered), data)
            box_cache.save(self.home.remembered)


def _trimmed(steps: list[BoxStep]) -> list[BoxStep]:
    """Return the latest steps, after one that stands for all that the older ones said of their cards."""
    if (old := len(steps) - KEPT) <= 1:
        return steps
    start = BoxStep("edit", changes=_changes({}, _played(steps, _touched(steps[old:]), old)))
    latest = (replace(step, targets=tuple(at - old + 1 for at in step.targets if at >= old)) for step in steps[old:])
    return [start, *latest]


def _touched(steps: Iterable[BoxStep]) -> Cards:
    return {change.path[:2] for step in steps for change in step.changes}


def _differing(one: Box, other: Box) -> Cards:
    return {
        (card_type.key, fold(name))
        for card_type in BOX_TABLES
        for name in card_type.of(one) | card_type.of(other)
        if card_type.of(one).get(name) != card_type.of(other).get(name)
    }


def _undone(steps: list[BoxStep]) -> set[int]:
    undone: set[int] = set()
    for step in steps:
        if step.targets:
            undone = undone.union(step.targets) if step.kind == "undo" else undone.difference(step.targets)
    return undone


def _played(steps: list[BoxStep], cards: Cards, count: int | None = None) -> Values:
    """Return the values that the steps in effect leave on some cards; or that those among the first `count` do."""
    undone = _undone(steps)
    in_effect = {step.command or at: step for at, step in enumerate(steps[:count]) if at not in undone}
    values: Values = {}
    for change in (change for step in in_effect.values() for change in step.changes if change.path[:2] in cards):
        *card, key = change.path
        if change.before == change.after == {} and key in MORE and len(card) == 2 and values.get(change.path) is None:
            values[*card, MORE[key]] = True  # this step added to a list that is gone, so it is not the whole list
        values[change.path] = change.after
    return {path: value for path, value in values.items() if value is not None}


def _changes(before: Values, after: Values, said: Collection[tuple[str, ...]] = ()) -> tuple[Change, ...]:
    """The keys that differ or were said, with the tables and names that hold them."""
    if not before:
        return tuple(Change(path, None, value) for path, value in after.items())
    given = {path for path in after | before if path in said or before.get(path) != after.get(path)}
    holders = {path[:-1] for path in given if path in after}
    tables = {path[:depth] for path in holders for depth in range(2, len(path) + 1)}
    given |= tables | {(*table, _SPELLING) for table in tables}
    return tuple(Change(path, before.get(path), after.get(path)) for path in after | before if path in given)


def _is_a_value(change: Change) -> bool:
    return change.path[-1] != _SPELLING and {} not in (change.before, change.after)


def _cards(paths: Iterable[tuple[str, ...]], values: Values) -> list[Named]:
    names = ((path[0], values.get((*path[:2], _SPELLING))) for path in paths)
    return [Named(CardType.named(card_type).word, str(name)) for card_type, name in dict.fromkeys(names) if name]


# A box as values, and back


def _values(box: Box, cards: Cards) -> Values:
    chosen = {
        kind.key: {name: card for name, card in kind.of(box).items() if (kind.key, fold(name)) in cards}
        for kind in BOX_TABLES
    }
    card_types = box_file.document_of(replace(Box(), **chosen))
    for sheet in card_types.get("sheets", {}).values():
        if isinstance(sheet.get("zones"), list):
            sheet["zones"] = _folded({zone.pop("name"): zone for zone in sheet["zones"]})
    values: Values = {}
    for key, found in card_types.items():
        _flatten(_folded(found), (key,), values)
    return values


def _folded(tables: Document) -> Document:
    return {fold(name): {_SPELLING: name, **table} for name, table in tables.items()}


def _flatten(table: Document, path: tuple[str, ...], values: Values) -> None:
    for key, value in table.items():
        if isinstance(value, dict):
            values[*path, key] = {}
            _flatten(value, (*path, key), values)
        else:
            values[*path, key] = value


def _tables(values: Values) -> Document:
    """The values as nested tables. A key whose table is gone is left out."""
    document: Document = {path[0]: {} for path in values}
    for path in sorted(values, key=len):
        if isinstance(table := changes.at(document, path[:-1]), dict):
            table[path[-1]] = {} if values[path] == {} else values[path]
    return document


def _spelled(tables: Iterable[Document]) -> Document:
    """Cards or zones by their names, as a box file has them."""
    found = {table[_SPELLING]: {key: table[key] for key in table if key != _SPELLING} for table in tables}
    for table in found.values():
        if isinstance(table.get("zones"), dict):
            table["zones"] = [{"name": name, **zone} for name, zone in _spelled(table["zones"].values()).items()]
    return found
