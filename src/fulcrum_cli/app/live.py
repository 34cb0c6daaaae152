"""The live environment: real dice and the player's box, with a record of all that it serves."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from functools import cached_property, reduce
from itertools import chain, count
from typing import Any, NamedTuple

import msgspec

from fulcrum_cli.model.box import SHELVES, Box, C, Shelf, overlay
from fulcrum_cli.model.campaign import Campaign, blank_campaign
from fulcrum_cli.model.errors import Refusal, Stopped
from fulcrum_cli.model.fields import Field
from fulcrum_cli.model.figures import DIE
from fulcrum_cli.model.forms import FACES
from fulcrum_cli.model.journal import EDITION, Die, Served
from fulcrum_cli.model.known_names import MENTIONED, Twin, mentioned, twin_in
from fulcrum_cli.model.names import counted, distinct, listed, same
from fulcrum_cli.model.prices import at_length
from fulcrum_cli.model.remedies import Add, Remedy
from fulcrum_cli.model.wants import DICE, Need, Want, in_order
from fulcrum_cli.store.home import Home


class Orders(NamedTuple):
    """How one action is to be carried out."""

    command: str = ""  # for the journal, in the front end's own words
    dice: tuple[int, ...] = ()
    generate: bool = True  # whether the program rolls the dice that were not given
    shuffles: bool = False  # whether it makes every random pick itself, and leaves the given dice for the rolls
    force: bool = False
    dry_run: bool = False
    asked: frozenset[object] | None = None  # the places of the wants already asked for; None if nobody is there to ask
    strict: bool = False  # a script stops for every unknown value that could change the outcome
    alone: bool = False  # it leaves every campaign alone
    seed: int | None = None  # for the dice of such an action
    answers: Box = Box()  # what the player has said of his cards on the way
    this_campaign: bool = False  # what is typed holds for the open campaign alone, and is not remembered
    typed_names: frozenset[str] = frozenset()  # the words in the action, any of which he may have mistyped

    def with_dice(self, given: Iterable[int | None]) -> "Orders":
        """None among them has the program roll the rest."""
        given = tuple(given)
        if not given:
            return self
        return self._replace(dice=(*self.dice, *(face for face in given if face)), generate=None in given)


def faces(seed: int, start: int = 0) -> Iterator[int]:
    """A hash of the seed and a counter: the same on every Python, and the same again after an undo."""
    for counter in count(start):
        yield int.from_bytes(hashlib.sha256(b"%d:%d" % (seed, counter)).digest()[:8]) % DIE + 1


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(6))


class LiveEnvironment:
    def __init__(
        self, orders: Orders, home: Home | None, generated: Iterator[int], campaign: Campaign | None = None
    ) -> None:
        self.orders, self.home, self.generated = orders, home, generated
        self.practice = bool(campaign and campaign.practice)
        self.sheet = (campaign or blank_campaign()).sheet
        self.length = campaign.length if campaign else None
        self.held = campaign.cards if campaign else Box()
        self.setting_up = bool(campaign and campaign.phase == "setup")
        self.dice: list[Die] = []
        self.cards = self.typed = Box()
        self.listed: dict[str, tuple[str, ...]] = {}
        self.overrides: list[str] = []
        self.spare = orders.dice  # the given dice that are not used yet
        self.rolled = 0  # how many dice the program has made
        self.edition, self.inquires, self.answers = EDITION, True, orders.answers
        self.asks = orders.strict or orders.asked is not None
        self.assumed: list[Want] = []
        self.twins: list[Twin] = []  # those that nobody was asked about

    def roll(self, purpose: str) -> int:
        if self.spare:
            self.dice.append(Die(self.spare[0], purpose, "typed"))
            self.spare = self.spare[1:]
            return self.dice[-1].face
        if not self.orders.generate and not self.orders.dry_run:
            given = len(self.orders.dice)
            want = Want(Field(f"Die {given + 1}, for {purpose}", FACES), DICE, default=(None,))
            raise Need(f"Too few dice: the rules call for more than the {given} given.", (want,))
        return self._generate(purpose)

    def shuffle(self, purpose: str) -> int:
        return self.deal(purpose) if self.orders.shuffles else self.roll(purpose)

    def deal(self, purpose: str) -> int:
        return self._generate(purpose)

    def _generate(self, purpose: str) -> int:
        if self.orders.dry_run:
            raise Stopped(purpose)
        self.rolled += 1
        self.dice.append(Die(next(self.generated), purpose, "generated"))
        return self.dice[-1].face

    @cached_property
    def boxes(self) -> tuple[Box, ...]:
        from fulcrum_cli.store import box_file

        layers = box_file.practice_layers(self.sheet) if self.practice else box_file.layers(self.home)
        return (*(at_length(box, self.length) if self.length else box for box in layers), self.answers)

    def card(self, shelf: Shelf[C], name: str) -> tuple[str, C] | None:
        """A card that is only looked at, as in a deck, also has the campaign's corrections."""
        found = [(key, shelf.of(box)[key]) for box in self.boxes if (key := shelf.spelling(box, name))]
        own = [(key, shelf.of(box)[key]) for box in (self.held, self.answers) if (key := shelf.spelling(box, name))]
        if not found:
            return own[0] if own else None
        spelled, card = found[-1][0], reduce(overlay, (card for _, card in found))
        self.cards = overlay(self.cards, shelf.only(spelled, card))
        return spelled, reduce(overlay, (card for _, card in own), card)

    def names(self, shelf: Shelf[Any]) -> tuple[str, ...]:
        each = (mentioned(box, shelf) if shelf in MENTIONED.values() else shelf.of(box) for box in self.boxes)
        self.listed[shelf.key] = tuple(distinct(chain.from_iterable(each)))
        return self.listed[shelf.key]

    def remember(self, typed: Box) -> None:
        self.typed = overlay(self.typed, typed)

    def refuse(self, refusal: str, *remedies: Remedy) -> None:
        if not self.orders.force:
            raise Refusal(refusal, *remedies, Add("force", "To override the rule"))
        self.overrides.append(refusal)

    def ask(self, message: str, *wants: Want) -> None:
        if due := tuple(filter(self._due, wants)):
            if self.orders.asked is not None:  # a player's questions have their own headings
                raise Need(message, in_order(due))
            cards = listed(dict.fromkeys(want.about for want in due if want.about))
            raise Need(message or f"More must be known of {cards or 'what happened'}.", due)
        self.assumed += [want for want in wants if want.weight == "assumed" and not self._was_told(want)]
        self.twins += [twin for want in wants if (twin := twin_in(want)) and not self._was_asked(want)]

    def _was_asked(self, want: Want) -> bool:
        """Perhaps as part of a whole, as each track is while none is known."""
        asked, (key, word) = self.orders.asked or frozenset(), want.place
        return any(place in asked or (place, want.weight) in asked for place in (want.place, (key[:-1], word)))

    def _was_told(self, want: Want) -> bool:
        """A player who has passed a value over is told once during set-up, and not again with each Pilot."""
        asked = self.orders.asked or frozenset()
        return self.setting_up and want.place not in asked and (want.place, want.weight) in asked

    def _due(self, want: Want) -> bool:
        if want.weight == "required":
            return True
        if (twin := twin_in(want)) and twin.typed not in self.orders.typed_names:  # it is on a card
            return False
        if self.orders.asked is None:
            return self.orders.strict and want.weight != "offered"
        return want.weight != "unlikely" and not self._was_asked(want)

    def served(self, before: Campaign) -> Served:
        """Cards that told the campaign nothing new are left out: a replay finds them in the campaign's own copy."""
        news = {
            shelf.key: cards
            for shelf in SHELVES
            if (
                cards := {
                    name: msgspec.to_builtins(card)
                    for name, card in shelf.of(self.cards).items()
                    if not same(name, shelf.of(before.cards))
                    or overlay(card, held := shelf.get(before.cards, name)) != held
                }
            )
        }
        answers = msgspec.to_builtins(self.answers)
        return Served(tuple(self.dice), news, self.listed, tuple(self.overrides), answers, self.asks, self.edition)

    def notices(self) -> list[str]:
        spare = self.spare
        unused = [f"{counted(len(spare), 'spare face')} not used: {', '.join(map(str, spare))}."] if spare else []
        return [*(f"Rule overridden: {refusal}" for refusal in self.overrides), *unused]
