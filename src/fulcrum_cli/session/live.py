"""The live environment: real dice and the player's box, with a record of all that it serves."""

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, reduce
from itertools import chain, count
from typing import NamedTuple

import msgspec

from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.campaign import Campaign, blank_campaign
from fulcrum_cli.model.cards.box import BOX_TABLES, Box, C, CardType, overlay
from fulcrum_cli.model.cards.fields import Field
from fulcrum_cli.model.cards.formats import FACES, FACES_AND_PICKS
from fulcrum_cli.model.cards.known_names import MENTIONED, PossibleTypo, mentioned, typo_in
from fulcrum_cli.model.cards.missing import DICE, Key, MissingValue, MissingValuesError, in_order, once_each
from fulcrum_cli.model.cards.prices import at_length, on_sheet, pinned_to_sheet
from fulcrum_cli.model.data import Card
from fulcrum_cli.model.errors import Ambiguous, BadValue, Refusal, Stopped, Unknown, Usage
from fulcrum_cli.model.figures import DIE
from fulcrum_cli.model.journal import Die, ReplayInputs
from fulcrum_cli.model.names import choose, counted, distinct, find_card, listed, same
from fulcrum_cli.model.remedies import Add, Omit, Remedy
from fulcrum_cli.rules.core.dice import faces_for, pick_dice, picked
from fulcrum_cli.store.home import Home


class RunOptions(NamedTuple):
    """How one action is to be carried out."""

    command: str = ""  # for the journal, in the front end's own words
    dice: tuple[int | str, ...] = ()  # faces, and the names of what was picked on the table
    choices: tuple[str, ...] = ()  # his answers, in order, where clauses leave him a choice
    generate: bool = True  # whether the program rolls the dice that were not given
    force: bool = False
    dry_run: bool = False
    asked: frozenset[object] | None = None  # the places of the wants already asked for; None if nobody is there to ask
    strict: bool = False  # it stops even for a value that only checks a rule
    alone: bool = False  # it leaves every campaign alone
    seed: int | None = None  # for the dice of such an action
    answers: Box = Box()  # what the player has said of his cards on the way
    this_campaign: bool = False  # what is typed holds for the open campaign alone, and is not remembered
    spell: Callable[[Action], str] | None = None  # words the command of an old entry whose typed figure is corrected
    typed_names: frozenset[str] = frozenset()  # the words in the action, any of which he may have mistyped

    def with_dice(self, given: Iterable[int | str | None]) -> "RunOptions":
        """None among them has the program roll the rest."""
        given = tuple(given)
        if not given:
            return self
        return self._replace(dice=(*self.dice, *(face for face in given if face)), generate=None in given)

    def with_choice(self, made: str) -> "RunOptions":
        return self._replace(choices=(*self.choices, made))

    def own_faces(self) -> Iterator[int]:
        """Return the dice of an action that leaves every campaign alone."""
        return faces(fresh_seed() if self.seed is None else self.seed)


def faces(seed: int, start: int = 0) -> Iterator[int]:
    """A hash of the seed and a counter: the same on every Python, and the same again after an undo."""
    for counter in count(start):
        yield int.from_bytes(hashlib.sha256(b"%d:%d" % (seed, counter)).digest()[:8]) % DIE + 1


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(6))


def _as_a_face(given: int | str) -> int:
    if isinstance(given, str):
        raise BadValue(f"A ten-sided die has no face '{given}'.", "Give 1 to 10. Only a random pick takes a name.")
    return given


def _among(typed: str, names: list[str]) -> str:
    return choose(typed, distinct(names), "choice for this pick")


def _pick_question(purpose: str, names: list[str], *, again: bool) -> Field:
    """Return the question that takes a die or a name. It shows which face stands for which, if one die is enough."""

    def read(word: str) -> tuple[int | str | None, ...]:
        try:
            return tuple(_among(each, names) if isinstance(each, str) else each for each in FACES_AND_PICKS.read(word))
        except (Unknown, Ambiguous) as error:
            raise BadValue(error.message, *error.remedies) from None

    key = ", ".join(f"{at}: {name}" for at, name in enumerate(names, 1)) if len(names) <= DIE else ""
    wanted = "that picks none, so roll again" if again else "your die, or which it was"
    return Field(f"{purpose}: {wanted}", FACES._replace(read=read), key, wide=True)


class LiveEnvironment:
    def __init__(
        self, run_options: RunOptions, home: Home | None, generated: Iterator[int], campaign: Campaign | None = None
    ) -> None:
        self.run_options, self.home, self.generated = run_options, home, generated
        self.practice = bool(campaign and campaign.practice)
        self.sheet = (campaign or blank_campaign()).sheet
        self.length = campaign.length if campaign else None
        self.held = campaign.cards if campaign else Box()
        self.dice: list[Die] = []
        self.cards = self.typed = Box()
        self.listed: dict[str, tuple[str, ...]] = {}
        self.overrides: list[str] = []
        self.spare = run_options.dice  # the given dice that are not used yet
        self.choices: list[str] = []  # those that are made so far
        self.rolled = 0  # how many dice the program has made
        self.answers = run_options.answers
        self.asks = run_options.strict or run_options.asked is not None
        self.assumed: list[Key] = []  # the check values that were unknown
        self.typos: list[PossibleTypo] = []  # those that nobody was asked about

    def roll(self, purpose: str) -> int:
        return self._die(purpose, Field(f"Die {len(self.run_options.dice) + 1}, for {purpose}", FACES))

    def _die(self, purpose: str, question: Field, lacking: str = "") -> int:
        """Return the next die that was given. If there is none, ask for it, unless the program is to roll."""
        if self.spare:
            self.dice.append(Die(_as_a_face(self.spare[0]), purpose, "typed"))
            self.spare = self.spare[1:]
            return self.dice[-1].face
        if not self.run_options.generate and not self.run_options.dry_run:
            message = f"Too few dice: the rules call for more than the {len(self.run_options.dice)} given.{lacking}"
            raise MissingValuesError(message, (MissingValue(question, DICE, default=(None,)),))
        return self._generate(purpose)

    def pick(self, purpose: str, names: list[str]) -> tuple[int, list[int]]:
        """Take the player's dice, or the name that he gives. The journal keeps a name as the faces that choose it."""
        rolled: list[int] = []
        lacking = " Give a die or a name for the random pick, or end with auto."
        while True:
            attempt: list[int] = []
            while len(attempt) < pick_dice(len(names)):
                question = _pick_question(purpose, names, again=bool(rolled and not attempt))
                if self.spare and isinstance(named := self.spare[0], str):
                    at, self.spare = names.index(_among(named, names)), self.spare[1:]
                    del self.dice[len(self.dice) - len(attempt) :]
                    self.dice += [Die(face, purpose, "named") for face in faces_for(len(names), at)]
                    return at, []
                attempt.append(self._die(purpose, question, lacking))
            rolled += attempt
            if (chosen := picked(len(names), attempt)) is not None:
                return chosen, rolled

    def chosen(self, options: Sequence[str], advised: str) -> str | None:
        """Take his next answer, if it is one of these. A script need not answer what is only offered."""
        typed = self.run_options.choices[len(self.choices) :]
        if made := typed and (typed[0] if typed[0] in options else find_card(typed[0], options)):
            self.choices.append(made)
        return made or None

    def unused_faces(self) -> tuple[int, ...]:
        """Return the given dice that are left over, and refuse a name among them."""
        return tuple(map(_as_a_face, self.spare))

    def faces_rolled(self) -> tuple[int, ...]:
        return tuple(die.face for die in self.dice if die.source != "named")

    def deal(self, purpose: str) -> int:
        return self._generate(purpose)

    def _generate(self, purpose: str) -> int:
        if self.run_options.dry_run:
            raise Stopped(purpose)
        self.rolled += 1
        self.dice.append(Die(next(self.generated), purpose, "generated"))
        return self.dice[-1].face

    @cached_property
    def boxes(self) -> tuple[Box, ...]:
        from fulcrum_cli.store import box_file

        layers = box_file.practice_layers(self.sheet) if self.practice else box_file.layers(self.home)
        return (
            *(on_sheet(at_length(box, self.length), self.sheet) if self.length else box for box in layers),
            self.answers,
        )

    def card(self, card_type: CardType[C], name: str) -> tuple[str, C] | None:
        """A card that is only looked at, as in a deck, also has the campaign's corrections."""
        found = [(key, card_type.of(box)[key]) for box in self.boxes if (key := card_type.spelling(box, name))]
        own = [
            (key, card_type.of(box)[key]) for box in (self.held, self.answers) if (key := card_type.spelling(box, name))
        ]
        if not found:
            return own[0] if own else None
        spelled, card = found[-1][0], reduce(overlay, (card for _, card in found))
        self.cards = overlay(self.cards, card_type.only(spelled, card))
        return spelled, reduce(overlay, (card for _, card in own), card)

    def names(self, card_type: CardType[Card]) -> tuple[str, ...]:
        each = (
            mentioned(box, card_type) if card_type in MENTIONED.values() else card_type.of(box) for box in self.boxes
        )
        self.listed[card_type.key] = tuple(distinct(chain.from_iterable(each)))
        return self.listed[card_type.key]

    @property
    def remembers(self) -> bool:
        """Whether what is typed goes into the player's box."""
        return not (self.practice or self.run_options.dry_run or self.run_options.this_campaign)

    def remember(self, typed: Box) -> None:
        self.typed = overlay(self.typed, pinned_to_sheet(typed, self.sheet) if self.length else typed)

    def refuse(self, refusal: str, *remedies: Remedy) -> None:
        if not self.run_options.force:
            raise Refusal(refusal, *remedies, Add("force", "To override the rule"))
        self.overrides.append(refusal)

    def ask(self, message: str, *wants: MissingValue) -> None:
        """Stop for what is due, with the rare values of the same cards. Note the checks that could not be made."""
        attended = self.run_options.asked is not None
        if due := [want for want in wants if self._due(want)]:
            cards = {want.card for want in due if want.key and not want.optional}
            riders = [want for want in wants if want.kind == "rare" or (attended and want.skippable)]
            form = once_each((*due, *(want for want in riders if want.card in cards)))
            if attended:  # a player's questions have their own headings
                raise MissingValuesError(message, in_order(form))
            named = listed(dict.fromkeys(want.about for want in due if want.about))
            raise MissingValuesError(message or f"More must be known of {named or 'what happened'}.", form)
        self.assumed += [want.key for want in wants if want.kind == "check"]
        self.typos += [typo for want in wants if (typo := typo_in(want)) and not self._was_asked(want)]

    def _was_asked(self, want: MissingValue) -> bool:
        return want.place in (self.run_options.asked or ())

    def _due(self, want: MissingValue) -> bool:
        if not want.optional:
            return True
        if want.kind == "check":
            return self.run_options.strict and not self._was_asked(want)
        if (typo := typo_in(want)) and typo.typed not in self.run_options.typed_names:  # it is on a card
            return False
        is_a_choice = want.skippable and not want.key
        return is_a_choice and self.run_options.asked is not None and not self._was_asked(want)

    def served(self, before: Campaign) -> ReplayInputs:
        """Cards that told the campaign nothing new are left out: a replay finds them in the campaign's own copy."""
        self.unused_faces()
        if idle := self.run_options.choices[len(self.choices) :]:
            raise Usage(f"There is no such choice to make as '{idle[0]}'.", Omit("choose"))
        news = {
            card_type.key: cards
            for card_type in BOX_TABLES
            if (
                cards := {
                    name: msgspec.to_builtins(card)
                    for name, card in card_type.of(self.cards).items()
                    if not same(name, card_type.of(before.cards))
                    or overlay(card, held := card_type.get(before.cards, name)) != held
                }
            )
        }
        answers = msgspec.to_builtins(self.answers)
        overrides, choices = tuple(self.overrides), tuple(self.choices)
        return ReplayInputs(tuple(self.dice), news, self.listed, overrides, choices, answers, self.asks)

    def notices(self) -> list[str]:
        spare = self.spare
        unused = [f"{counted(len(spare), 'spare face')} not used: {', '.join(map(str, spare))}."] if spare else []
        return [*(f"Rule overridden: {refusal}" for refusal in self.overrides), *unused]
