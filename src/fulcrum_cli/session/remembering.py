"""Keeping what was typed for later campaigns, saying what it replaces, and taking it back."""

from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from typing import Literal

import msgspec

from fulcrum_cli.model.actions.day import EnterCards, EnterSheet
from fulcrum_cli.model.actions.tools import OpenCard
from fulcrum_cli.model.cards import prices
from fulcrum_cli.model.cards.box import CARD_TYPES, TARGETS, Box, CardType, overlay
from fulcrum_cli.model.cards.formats import IN_PARTS
from fulcrum_cli.model.cards.revisions import ZONE_OF_TARGET, Revision, conflicts, replacements
from fulcrum_cli.model.data import Card
from fulcrum_cli.model.errors import Damaged
from fulcrum_cli.model.facts import Fact
from fulcrum_cli.model.journal import Entry
from fulcrum_cli.model.names import fold, listed
from fulcrum_cli.model.remedies import Add, Step
from fulcrum_cli.model.vocabulary import LENGTHS, LEVELS, Length, title
from fulcrum_cli.store import box_file, box_history
from fulcrum_cli.store.box_history import BoxStep, Reversal
from fulcrum_cli.store.home import Home

MOST_REMINDED = 2  # cards
_CARD_COMMANDS = [kind.tag() for kind in (EnterCards, EnterSheet)]
_BOOKKEEPING = ("infra_hits", "spaces")


def remember(home: Home, typed: Box, length: Length | None, step: BoxStep | None = None) -> None:
    """Put values in the box. `length` is that of the open campaign, if there is one; `step` ties them to its entry."""
    kept = prices.pinned_to(typed, length) if length else typed
    with box_history.opened(home) as history:
        history.revise(step or BoxStep("typed"), lambda box: overlay(prices.superseded(box, kept), kept), [kept])


def is_card_command(entry: Entry) -> bool:
    return entry.action.get("type") in _CARD_COMMANDS


def step_of(entry: Entry, command: Entry) -> BoxStep:
    """The box's step for a `card` command. `entry` recorded it: that command itself, or an amendment of it."""
    return BoxStep("typed", _name_of(entry), _name_of(command))


def _name_of(entry: Entry) -> str:
    return f"{entry.campaign}:{entry.stamp}"


def follow(home: Home | None, kind: Literal["undo", "redo"], entries: list[Entry]) -> Reversal:
    """Undo or redo in the box what these entries did there with `card`."""
    names = {_name_of(entry) for entry in entries}
    return box_history.follow(home, kind, names) if home else Reversal([], [])


def followed(outcome: Reversal, verb: str) -> Iterator[Fact]:
    """What `follow` did, in words. `verb` is Undone or Redone."""
    changed, kept = (
        listed(f"Target {name}" if kind == TARGETS.word else name for kind, name in cards) for cards in outcome
    )
    if changed:
        yield Fact("note", note=f"{verb} in your box too: {changed}.")
    if kept:
        yield Fact("reminder", note=f"Your box keeps what you have typed since of {kept}.")


def outranked(home: Home, typed: Box, length: Length | None) -> list[str]:
    """The cards on which `box.toml` disagrees, and will win in the next campaign."""
    by_hand = box_file.read(home.box)
    by_hand = prices.at_length(by_hand, length) if length else by_hand
    pairs = (
        (name, card_type.get(by_hand, name), card)
        for card_type in CARD_TYPES
        for name, card in card_type.of(typed).items()
    )
    return [name for name, written, card in pairs if conflicts(written, card)]


def replaced(home: Home, typed: Box, length: Length | None) -> list[Fact]:
    """A warning of the remembered figures that `typed` is about to replace."""
    known = box_file.read(home.remembered)
    lengths = (length,) if length else LENGTHS
    found = (each for at in lengths for each in replacements(prices.at_length(known, at), typed))
    phrases = dict.fromkeys(_phrase(each) for each in found if _is_a_figure(each))
    if not phrases:
        return []
    remedy = Add("this_campaign", "To change a figure for one campaign alone") if length else None
    return [Fact("warning", note=f"Replaced for later campaigns too: {'; '.join(phrases)}.", remedy=remedy)]


def _is_a_figure(revision: Revision) -> bool:
    """Return whether it is a printed figure: not a sheet's bookkeeping, nor a Target's leaving one zone for another."""
    return revision.key[2] not in _BOOKKEEPING and revision.field is not ZONE_OF_TARGET


def _called(card_type: CardType[Card], name: str) -> str:
    return f"Target {name}" if card_type is TARGETS else name


def _phrase(revision: Revision) -> str:
    """Word a revision, as in `Cool of Onyx 101 (Skilled) was 1, and is now 3`."""
    key, field = revision.key, revision.field
    within = listed(_within(revision))
    subject = f"{field.label} of {_called(CardType.named(key[0]), key[1])}" + (f" ({within})" if within else "")
    if field.text_format is IN_PARTS:
        return subject
    old, new = revision.written
    return f"{subject} was {old}, and is now {new}"


def _within(revision: Revision) -> Iterator[str]:
    """The side, length, zone or entry of a table that holds it."""
    first, *rest = revision.key[2:]
    if first in LEVELS:
        yield title(first)
        rest = rest[1:]
    elif first in ("lengths", "zones") and rest:
        yield title(rest[0]) if first == "lengths" else rest[0]
        rest = rest[2:]
    yield from (title(part) if part.islower() else part for part in rest)


def still_remembered(home: Home, undone: list[Entry], before: Box, after: Box, done: Reversal) -> list[Fact]:
    """A reminder of the cards that were first typed with these moves, since undoing them forgets no mistake."""
    told = {(card.kind, fold(card.name)) for card in (*done.changed, *done.kept)}
    served = reduce(overlay, (msgspec.convert(entry.served.cards, Box) for entry in reversed(undone)), Box())
    answered = reduce(overlay, (msgspec.convert(entry.served.answers, Box) for entry in undone), Box())
    reminders = []
    with suppress(Damaged):
        for card_type in CARD_TYPES:
            for name, card in card_type.of(before).items():
                if (card_type.word, fold(name)) in told:
                    continue
                was_typed = card != card_type.get(served, name) or name in card_type.of(answered)
                gone = name not in card_type.of(after)
                if was_typed and gone and card_type.spelling(box_file.read(home.remembered), name):
                    note = f"What you typed of {_called(card_type, name)} stays in your box."
                    correct = Step(OpenCard((card_type.key, name)), "To correct it")
                    reminders.append(Fact("reminder", note=note, remedy=correct))
    return reminders[:MOST_REMINDED]
