"""Playing a journal entry again, served from the journal and never from today's box."""

import re
from collections.abc import Iterable, Sequence
from functools import reduce
from typing import NamedTuple

import msgspec

from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.recorded import RECORDED
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import CARD_TYPES, Box, C, CardType, overlay
from fulcrum_cli.model.cards.missing import MissingValue, MissingValuesError
from fulcrum_cli.model.data import Card
from fulcrum_cli.model.errors import FulcrumError, Refusal
from fulcrum_cli.model.facts import Fact
from fulcrum_cli.model.journal import Entry
from fulcrum_cli.model.remedies import Remedy
from fulcrum_cli.rules import dispatch
from fulcrum_cli.rules.combat.attacks import Fired
from fulcrum_cli.rules.core.dice import Made, fair
from fulcrum_cli.session import commit


class ReplayEnvironment:
    """Serves the rules from one entry. A move that was made stands, even if today's rules would refuse it."""

    def __init__(self, entry: Entry, held: Box, *, most_overrides: int | None = None) -> None:
        """`held` is what the campaign held when the entry was made: a correction may have struck out its source."""
        self.most_overrides, self.lax = most_overrides, entry.format == 1
        self.served, self.boxes = entry.served, (held, msgspec.convert(entry.served.cards, Box))
        self.purposes: list[str] = []
        self.dealt: set[int] = set()  # the places of the dice that made a random pick, and no roll
        self.overrides: list[str] = []
        self.typed = Box()
        self.read: dict[tuple[CardType[Card], str], Card] = {}  # the cards that it has served
        self.choices = list(entry.served.choices)
        self.asks = entry.served.asks
        self.answers = msgspec.convert(entry.served.answers, Box)

    def roll(self, purpose: str) -> int:
        if len(self.purposes) >= len(self.served.dice):
            raise Refusal(f"It now needs other dice: one for {purpose}.")
        self.purposes.append(self.kind_of(purpose))
        return self.served.dice[len(self.purposes) - 1].face

    @staticmethod
    def kind_of(purpose: str) -> str:
        """Return a die's purpose without its numbers, since a corrected number makes it no other roll."""
        return re.sub(r"[^A-Za-z]", "", purpose)

    def deal(self, purpose: str) -> int:
        self.dealt.add(len(self.purposes))
        return self.roll(purpose)

    def pick(self, purpose: str, names: list[str]) -> tuple[int, list[int]]:
        return fair(len(names), lambda: self.deal(purpose))

    def chosen(self, options: Sequence[str], advised: str) -> str | None:
        return self.choices.pop(0) if self.choices and self.choices[0] in options else None

    def card(self, card_type: CardType[C], name: str) -> tuple[str, C] | None:
        held, served = self.boxes
        found = [(key, card_type.of(box)[key]) for box in (served, held) if (key := card_type.spelling(box, name))]
        if not found:
            return None
        key, card = found[0][0], reduce(overlay, (card for _, card in found))
        self.read[card_type, key] = card
        return key, overlay(card, card_type.get(self.answers, name)) if card_type.spelling(self.answers, name) else card

    def names(self, card_type: CardType[Card]) -> tuple[str, ...]:
        return self.served.names.get(card_type.key, ())

    def remember(self, typed: Box) -> None:
        """Note what was typed in the action itself. The box was told the first time."""
        answered = [card for card_type in CARD_TYPES for card in card_type.of(self.answers).values()]
        if not any(card is answer for kind in CARD_TYPES for card in kind.of(typed).values() for answer in answered):
            self.typed = overlay(self.typed, typed)

    def refuse(self, refusal: str, *remedies: Remedy) -> None:
        self.overrides.append(refusal)
        if self.most_overrides is not None and len(self.overrides) > self.most_overrides:
            raise Refusal(refusal)

    def ask(self, message: str, *wants: MissingValue) -> None:
        """An entry of format 1 could go on without what a rule only gathered, which comes with no message."""
        if (due := tuple(want for want in wants if not want.optional)) and (message or not self.lax):
            raise MissingValuesError(message, due)


class Replayed(NamedTuple):
    campaign: Campaign
    facts: tuple[Fact, ...]
    read: tuple[str, ...]  # the ids of the cards that it looked up
    dice: list[str]  # what each die was for
    typed: Box  # the values of cards that were typed in its action
    overrides: list[str]  # the rules that it broke


def action_of(entry: Entry) -> Action:
    try:
        return msgspec.convert(entry.action, RECORDED[entry.action["type"]])
    except (KeyError, msgspec.ValidationError):
        raise Refusal("This fulcrum does not know its kind of action.") from None


def replay(campaign: Campaign, action: Action, env: ReplayEnvironment) -> Replayed:
    return Replayed(*commit.work_out(campaign, action, env), env.purposes, env.typed, env.overrides)


def as_played(campaign: Campaign, entry: Entry) -> Replayed | None:
    """Return what today's rules make of an entry in its own place, or None if they cannot play it."""
    try:
        return replay(campaign, action_of(entry), ReplayEnvironment(entry, campaign.cards))
    except FulcrumError:
        return None


def as_recorded(entry: Entry, after: Campaign) -> Replayed:
    """Return what the journal itself says of how an entry went."""
    dice = [ReplayEnvironment.kind_of(die.purpose) for die in entry.served.dice]
    return Replayed(after, entry.facts, entry.read or (), dice, Box(), list(entry.served.overrides))


def rolls(campaign: Campaign, entry: Entry) -> list[Fired | Made] | None:
    """Return the rules' own records of an entry's rolls, or None if it no longer comes out as it was recorded."""
    try:
        tx = dispatch.work_out(campaign, action_of(entry), ReplayEnvironment(entry, campaign.cards))
    except FulcrumError:
        return None
    return tx.rolls if figures(tx.facts) == figures(entry.facts) else None


def figures(facts: Iterable[Fact]) -> list[object]:
    """Return the dice and results in some facts, without their wording."""
    return [(fact.dice, fact.after) for fact in facts if fact.after is not None and fact.kind != "card"]
