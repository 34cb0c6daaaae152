"""One state of a campaign, with all that its prompts are made from."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, partial

from fulcrum_cli.guide.prompt import Answer, Choice, FollowUp, Prompt
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import EVENTS, Box, CardType
from fulcrum_cli.model.cards.missing import in_action
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.text import FX
from fulcrum_cli.model.data import Card
from fulcrum_cli.odds.results import Situation
from fulcrum_cli.rules.core import naming
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.queries.results import Overview
from fulcrum_cli.session import cards
from fulcrum_cli.session.live import LiveEnvironment, RunOptions
from fulcrum_cli.session.queries import analysis
from fulcrum_cli.session.session import Session

PILOT_KEYS = "1234567890[];',.{}<>()"  # no letter, so that Caps Lock changes nothing


@dataclass
class Memory:
    """What the player has said in this sitting that the campaign does not record."""

    passed: set[Hashable] = field(default_factory=set)  # the questions that were answered with nothing to record
    picked: dict[Hashable, tuple[str, ...]] = field(default_factory=dict)  # who is to fly each Mission


class Moment:
    def __init__(self, session: Session, campaign: Campaign, memory: Memory | None = None) -> None:
        self.session, self.campaign, self.memory = session, campaign, memory or Memory()

    @cached_property
    def overview(self) -> Overview:
        return self.session.overview(self.campaign)

    @cached_property
    def situation(self) -> Situation | None:
        return analysis.situation(self.campaign) if self.campaign.board else None

    @cached_property
    def known(self) -> Box:
        return cards.merged(self.session.home, self.campaign)

    @cached_property
    def keys(self) -> dict[str, str]:
        """The key that stands for each Pilot."""
        return dict(zip((each.id for each in self.overview.pilots), PILOT_KEYS, strict=False))

    @property
    def stage(self) -> Hashable:
        """The Day, and its Mission."""
        return self.campaign.day, self.campaign.mission and self.campaign.mission.target

    def trial(self) -> Transaction:
        """Return a transaction in which a rule can be tried. It rolls no die, and nothing of it is kept."""
        env = LiveEnvironment(RunOptions(dry_run=True), self.session.home, iter(()), self.campaign)
        return Transaction(self.campaign, env)

    def titles(self, card_type: CardType[Card]) -> list[str]:
        """Return the names of the known cards of one kind. The sections of an Event card count as one."""
        names = card_type.of(cards.of_one_type(self.session.home, self.campaign, card_type.key))
        return list(dict.fromkeys(map(naming.event_title, names)) if card_type is EVENTS else names)

    def holds_the_deck(self, card_type: CardType[Card]) -> bool:
        """Whether a deck is known to be whole: it is the practice set's, or the player has had a card dealt from it."""
        return self.campaign.practice or card_type.key in self.campaign.discards

    def pilot(self, who: str, answer: Answer) -> Choice:
        return Choice(self.campaign.called(who), answer, self.keys.get(who, ""), pilots=(who,))

    def with_no_card(self, action: Callable[[Effects], Action], pilots: Iterable[str]) -> Choice:
        """Return the choice of saying what a card did, and to whom, with no card typed in."""
        want = in_action("effects", "What it did", FX, choices=tuple(map(self.campaign.called, pilots)))
        form = Prompt(
            "", fields=[want], then=lambda answers: [action(fx) for _, fx in answers if isinstance(fx, Effects)]
        )
        return Choice("Just say what it did", lambda: form)

    def is_due(self, *question: Hashable) -> bool:
        """Whether the player has yet to pass a question over today."""
        return (self.campaign.day, *question) not in self.memory.passed

    def passing(self, *questions: tuple[Hashable, ...]) -> FollowUp:
        """Return the answer that passes these questions over."""
        return partial(self.memory.passed.update, [(self.campaign.day, *question) for question in questions])
