"""Playing on in memory: the real rules and the policy, with dice that are not the campaign's."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import Box, C, CardType
from fulcrum_cli.model.cards.missing import MissingValue, MissingValuesError
from fulcrum_cli.model.data import Card
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.figures import DIE
from fulcrum_cli.model.remedies import Remedy
from fulcrum_cli.rules.core.dice import fair


def informed(campaign: Campaign, known: Box) -> Campaign:
    """The campaign as its player knows it: with every card that he has, and without its seed."""
    return replace(campaign, cards=known, seed=0, dice_rolled=0)


class Rehearsal:
    """The environment for an `informed` campaign. Nobody is asked, and no rule is overridden.

    The rolls, and each kind of draw, have a stream of their own, so two plans on one seed meet much the same luck.
    """

    asks, answers = False, Box()

    def __init__(self, known: Box, seed: str = "") -> None:
        self.known, self.seed = known, seed
        self.streams: dict[str, Random] = {}

    def roll(self, purpose: str) -> int:
        return self.deal("roll")

    def deal(self, purpose: str) -> int:
        if purpose not in self.streams:
            self.streams[purpose] = Random(f"{purpose} {self.seed}")
        return int(self.streams[purpose].random() * DIE) + 1

    def pick(self, purpose: str, names: list[str]) -> tuple[int, list[int]]:
        return fair(len(names), lambda: self.deal(purpose))

    def chosen(self, options: Sequence[str], advised: str) -> str:
        return advised

    def card(self, card_type: CardType[C], name: str) -> tuple[str, C] | None:
        spelled = card_type.spelling(self.known, name)
        return (spelled, card_type.of(self.known)[spelled]) if spelled else None

    def names(self, card_type: CardType[Card]) -> tuple[str, ...]:
        return tuple(card_type.of(self.known))

    def remember(self, typed: Box) -> None:
        """Keep nothing, since this is only a rehearsal."""

    def refuse(self, refusal: str, *remedies: Remedy) -> None:
        raise Refusal(refusal, *remedies)

    def ask(self, message: str, *wants: MissingValue) -> None:
        if due := tuple(want for want in wants if not want.optional):
            raise MissingValuesError(message, due)
