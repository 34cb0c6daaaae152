"""A card's worth of wants as questions, in the card's order, and the answers given so far."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce
from string import digits
from typing import NamedTuple

from fulcrum_cli.model.cards.box import Box, CardType, overlay
from fulcrum_cli.model.cards.fields import fields_of
from fulcrum_cli.model.cards.missing import NONE, Answers, Key, MissingValue, card_at
from fulcrum_cli.model.cards.schema import CrewCard
from fulcrum_cli.model.cards.target import TargetCard
from fulcrum_cli.model.clauses.text import FX, OVERKILL
from fulcrum_cli.model.errors import BadValue, Refusal
from fulcrum_cli.model.names import fold
from fulcrum_cli.model.vocabulary import LEVELS, title

OTHER_TRAITS = "other Traits"  # the group of the figures whose Trait the card does not show
_FIGURES = re.compile(r"(N|S|D|KG|YEAR|TARGET|FROM|TO|APP|CEN|[/-])+")


def word_of(want: MissingValue) -> str:
    """What a player calls it, in `key=value`."""
    return want.field.word or (want.key or want.slot or ("",))[-1].replace("_", "-")


def is_wide(want: MissingValue) -> bool:
    """Whether its value may hold spaces."""
    text_format = want.field.text_format
    if want.field.wide or text_format is OVERKILL:
        return True
    if text_format.choices:
        return any(" " in choice for choice in text_format.choices)
    return not _FIGURES.fullmatch(text_format.pattern)


def holds_effects(want: MissingValue) -> bool:
    return want.field.text_format.read in (FX.read, OVERKILL.read)


class Question(NamedTuple):
    """One want; or a group of those that most cards lack, of which the player names only what is there."""

    places: tuple[int, ...]  # among the wants
    group: str = ""
    usually_none: bool = False  # the card's Traits say so, and Enter agrees


class Similar(NamedTuple):
    """The last card like the one in hand."""

    about: str
    values: dict[int, object]  # by place among the wants


class Questionnaire:
    def __init__(self, wants: Sequence[MissingValue], known: Box) -> None:
        self.wants, self.known = wants, known
        self.answers: dict[int, object] = {}  # by place among the wants; None is skipped
        self.similar = _similar(wants, known)

    def questions(self) -> list[Question]:
        """A group stands where its last member does. What a Trait implies comes last, so the rest never shift."""
        traits = self._traits()
        order = sorted(range(len(self.wants)), key=lambda at: bool(self.wants[at].field.traits))
        order.sort(key=lambda at: self.wants[at].key[2:3] != ("lengths",))  # a length's figures stay together
        groups: dict[str | int, tuple[int, ...]] = {}
        for at in order:
            name = _group(self.wants[at], traits or ()) or at
            groups[name] = (*groups.pop(name, ()), at)
        if OTHER_TRAITS in groups:
            groups[OTHER_TRAITS] = groups.pop(OTHER_TRAITS)
        return [
            Question(
                places,
                name if isinstance(name, str) and len(places) > 1 else "",
                usually_none=name == OTHER_TRAITS and traits is not None,
            )
            for name, places in groups.items()
        ]

    def open_questions(self) -> list[Question]:
        """Each with just its unanswered wants."""
        left = (each._replace(places=tuple(self.unanswered(each.places))) for each in self.questions())
        return [each for each in left if each.places]

    def unanswered(self, places: Sequence[int]) -> list[int]:
        return [at for at in places if at not in self.answers]

    def _traits(self) -> Sequence[str] | None:
        """None while they are not known."""
        for at, want in enumerate(self.wants):
            if want.key[2:] == ("traits",):
                answer = self.answers.get(at)
                return answer if isinstance(answer, tuple) or answer is None else ()
        if any(want.field.traits and want.kind == "rare" for want in self.wants):  # the rules have seen them
            return ()
        card = card_at(self.known, self.wants[0].key[:2]) if self.wants[0].key else None
        return card.every_trait if isinstance(card, TargetCard) and not card.unknown("traits") else None

    def put(self, at: int, value: object) -> None:
        """Refuses a value that cannot stand on one card with the others."""
        answers = self.answers | {at: value}
        on_the_card = (
            self.wants[place].put(each)
            for place, each in answers.items()
            if each is not None and _stands_alone(self.wants[place])
        )
        try:
            reduce(overlay, on_the_card, Box())
        except Refusal as refusal:
            raise BadValue(refusal.message) from None
        except ValueError as error:
            raise BadValue(f"{error}.") from None
        self.answers = answers

    def put_none(self, at: int) -> None:
        """What the rules cannot do without is never absent, though it may be 0."""
        want = self.wants[at]
        with suppress(BadValue):
            if want.field.text_format.read("none") == ():
                return self.put(at, ())
        if want.key and not want.slot and not want.field.always:
            return self.put(at, NONE)
        for nothing in ("0", "0/0"):
            with suppress(BadValue):
                if not is_wide(want):
                    return self.put(at, want.field.text_format.read(nothing))
        if (want.optional or holds_effects(want)) and not want.key:
            return self.put(at, None)
        if want.slot or not want.key or want.field.always:
            raise BadValue(f"{want.field.label} cannot be none.")
        return self.put(at, NONE)

    def put_usual(self, question: Question) -> None:
        """What an empty answer stands for."""
        for at in question.places:
            if question.usually_none:
                self.put_none(at)
            else:
                self.answers = self.answers | {at: self.wants[at].default}


def answers_of(cards: Sequence[Questionnaire]) -> Answers:
    answers = [(want, card.answers[at]) for card in cards for at, want in enumerate(card.wants)]
    return sorted(answers, key=lambda answer: bool(answer[0].field.traits))  # these overrule what Traits imply


def by_card(wants: Sequence[MissingValue], known: Box) -> Iterator[Questionnaire]:
    """What is printed on both sides of a card goes with the side that is asked for."""
    together: list[MissingValue] = []
    for want in (_as_his_unit_flies(each, known) for each in wants):
        if together and not _same_card(together[0].card, want.card):
            yield Questionnaire(together, known)
            together = []
        together.append(want)
    if together:
        yield Questionnaire(together, known)


def _as_his_unit_flies(want: MissingValue, known: Box) -> MissingValue:
    """Offer a new Pilot the Aircraft of the others in his unit, if they all fly the same."""
    if want.key[::2] != ("pilots", "aircraft") or want.skippable:
        return want
    flown = {card.aircraft for name, card in known.pilots.items() if _unit(name) == _unit(want.key[1])} - {None}
    return want._replace(default=flown.pop()) if len(flown) == 1 else want


def _unit(callsign: str) -> str:
    """Return the word before a callsign's number. Callsigns that lack either count as one unit."""
    return fold(callsign.rstrip(digits)) if callsign[-1:].isdigit() else ""


def _same_card(one: Key, other: Key) -> bool:
    shorter, longer = sorted((one, other), key=len)
    return one == other or (longer[:2] == shorter and longer[2] in LEVELS)


def _group(want: MissingValue, traits: Sequence[str]) -> str:
    if want.slot:
        return ""
    if want.field.traits:
        return "" if not want.optional or set(want.field.traits) & set(traits) else OTHER_TRAITS
    return want.field.group


def _is_declared(want: MissingValue) -> bool:
    """Whether it is a whole field of a card, or of a side."""
    return len(want.key) == len(want.card) + 1


def _stands_alone(want: MissingValue) -> bool:
    """Whether its answer can be put in a box as it is."""
    return _is_declared(want) or bool(want.into_box and not want.slot)


def _similar(wants: Sequence[MissingValue], known: Box) -> Similar | None:
    if all(want.key[2:] in (("name",), ("traits",)) for want in wants):  # no two Targets are alike in these
        return None
    for key in _like(max((want.card for want in wants), key=len), known):
        values = {}
        for at, want in enumerate(wants):
            card = card_at(known, key[: len(want.card)]) if _is_declared(want) else None
            if card and want.key[-1] in fields_of(type(card)) and not card.unknown(want.key[-1]):
                value = getattr(card, want.key[-1])
                values[at] = NONE if value is None or value is False else value
        telling = [wants[at] for at, value in values.items() if value is not NONE]
        if any(len(want.card) == len(key) and not want.field.traits for want in telling):
            about = f"Target {key[1]}" if key[0] == "targets" else key[1]
            return Similar(f"{about} ({title(key[2])})" if key[2:] else about, values)
    return None


def _like(key: Key, known: Box) -> Iterator[Key]:
    """Other cards, the likeliest first: a crew's nearest side, then the latest of the same kind, then the latest."""
    if not key or key[0] == "sheets" or (key[2:] and key[2] not in LEVELS):
        return
    card_type = CardType.named(key[0])
    own, kind = card_type.spelling(known, key[1]), getattr(card_type.get(known, key[1]), "kind", None)
    others = [name for name in reversed(card_type.of(known)) if name != own]
    if key[2:] and isinstance(card_type.blank, CrewCard):
        levels = sorted(map(str, LEVELS), key=lambda level: abs(LEVELS.index(level) - LEVELS.index(key[2])))
        yield from ((key[0], own, level) for level in levels[1:] if own)
        yield from ((key[0], name, level) for level in levels for name in others)
    else:
        others.sort(key=lambda name: kind is not None and getattr(card_type.get(known, name), "kind", None) != kind)
        yield from ((key[0], name) for name in others)
