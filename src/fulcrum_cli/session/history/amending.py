"""The table for a corrected entry: it keeps what was rolled, dealt and answered for the old one."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import CARD_TYPES, Box, CardType, overlay
from fulcrum_cli.model.errors import FulcrumError
from fulcrum_cli.model.journal import Die, Entry
from fulcrum_cli.rules import dispatch
from fulcrum_cli.rules.core.dice import fair
from fulcrum_cli.session.history.replay import ReplayEnvironment, action_of
from fulcrum_cli.session.live import LiveEnvironment, RunOptions
from fulcrum_cli.store.home import Home


def gives_new_dice(run_options: RunOptions, old: Entry) -> bool:
    typed = tuple(die.face for die in old.served.dice if die.source == "typed")
    return run_options.dice not in ((), typed)


class AmendEnvironment(LiveEnvironment):
    """Rolls take the old rolls' dice in order, and a pick takes the dice of the old pick of its kind."""

    def __init__(
        self, run_options: RunOptions, home: Home | None, generated: Iterator[int], old: Entry, before: Campaign
    ) -> None:
        self.new_dice = gives_new_dice(run_options, old)
        if run_options.dice and not self.new_dice:
            run_options = run_options._replace(dice=())
        as_it_was = ReplayEnvironment(old, before.cards)
        super().__init__(
            run_options._replace(answers=overlay(as_it_was.answers, run_options.answers)), home, generated, before
        )
        with suppress(FulcrumError):
            dispatch.apply(before, action_of(old), as_it_was)
        self.picks = [die for place, die in enumerate(old.served.dice) if place in as_it_was.dealt]
        self.rolls = [die for place, die in enumerate(old.served.dice) if place not in as_it_was.dealt]
        self.decks = old.served.names if self.picks else {}

    def remember(self, typed: Box) -> None:
        """An answer was remembered when it was given, and the box may have been corrected since."""
        if any(
            card != card_type.get(self.answers, name)
            for card_type in CARD_TYPES
            for name, card in card_type.of(typed).items()
        ):
            super().remember(typed)

    def _keep(self, die: Die, purpose: str) -> int:
        self.dice.append(replace(die, purpose=purpose))
        return die.face

    def roll(self, purpose: str) -> int:
        if self.rolls and not self.new_dice:
            return self._keep(self.rolls.pop(0), purpose)
        return super().roll(purpose)

    def _old_pick(self, purpose: str) -> Die | None:
        return next((die for die in self.picks if die.purpose == purpose), None)

    def pick(self, purpose: str, names: list[str]) -> tuple[int, list[int]]:
        if self._old_pick(purpose) and not self.spare:
            return fair(len(names), lambda: self.deal(purpose))
        return super().pick(purpose, names)

    def deal(self, purpose: str) -> int:
        if die := self._old_pick(purpose):
            self.picks.remove(die)
            return self._keep(die, purpose)
        return super().deal(purpose)

    def names(self, card_type: CardType[Any]) -> tuple[str, ...]:
        """The same dice deal the same card only from the deck as it then was."""
        if card_type.key in self.decks:
            self.listed[card_type.key] = self.decks[card_type.key]
            return self.decks[card_type.key]
        return super().names(card_type)
