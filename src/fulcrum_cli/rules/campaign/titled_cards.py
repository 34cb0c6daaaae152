"""Zampolit cards and Events: they are known by their titles, and their effects are typed once."""

from msgspec.structs import replace

from fulcrum_cli.model.cards.box import EVENTS, Box, C, CardType
from fulcrum_cli.model.cards.fields import fields_of
from fulcrum_cli.model.cards.missing import NONE, MissingValue
from fulcrum_cli.model.clauses import audience
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.structure import aimed, clauses, done_by, together
from fulcrum_cli.model.data import non_default_fields
from fulcrum_cli.model.vocabulary import LEGS, Leg
from fulcrum_cli.rules.core.cards import adopt_card, known_card
from fulcrum_cli.rules.core.naming import card_name, event_title
from fulcrum_cli.rules.core.transaction import Transaction


def printed(effects: Effects | None) -> Effects | None:
    """Effects as the card has them, without today's choices. A Pilot who is named was one of the player's picks."""
    every = (replace(clause, discard=()) for clause in clauses(effects))
    on_the_card = [
        replace(clause, pilots=tuple(audience.RANDOM if audience.is_a_name(word) else word for word in clause.pilots))
        for clause in every
        if done_by(clause) or clause.only
    ]
    return together(on_the_card) if on_the_card else None


def with_choices(effects: Effects | None, typed: Effects) -> Effects | None:
    """The card's effects, on the Pilots and Improvements that the player names today."""
    return effects and together(aimed(together((effects, Effects(pilots=typed.pilots, discard=typed.discard)))))


def in_place_of_the_old(card: C, *keys: str) -> C:
    """Of these keys, the card has just those that were typed."""
    return replace(card, absent=tuple(key for key in keys if getattr(card, key) is None))


def is_known(tx: Transaction, card_type: CardType[C], name: str) -> bool:
    return bool(card_type.spelling(tx.campaign.cards, name) or tx.env.card(card_type, name))


def _without_choices(card: C) -> C:
    return replace(
        card, **{key: printed(value) for key, value in non_default_fields(card).items() if isinstance(value, Effects)}
    )


def as_printed(answers: Box) -> Box:
    """A Pilot whom the player names in an answer is for today, and is not kept on the card."""
    return replace(
        answers,
        zampolit={name: _without_choices(card) for name, card in answers.zampolit.items()},
        events={name: _without_choices(card) for name, card in answers.events.items()},
    )


def recall(tx: Transaction, card_type: CardType[C], name: str) -> C:
    """The known card, as it is played today."""
    card = adopt_card(tx, card_type, name, quietly=True)
    if card_type.spelling(tx.env.answers, name):
        adopt_card(tx, card_type, name, _without_choices(card), quietly=True)
    return card


def ask_about(tx: Transaction, card_type: CardType[C], name: str, start: C, *keys: str) -> None:
    """Ask what a card does. A script puts a new card in its box whole; what a player leaves out, it does not have."""
    phase = getattr(start, "phase", None)
    part = (card_type.key, event_title(name), phase) if phase else (card_type.key, name)

    def want(key: str) -> MissingValue:
        def into_box(value: object) -> Box:
            return card_type.only(
                name, replace(start, absent=(key,)) if value is NONE else replace(start, **{key: value})
            )

        field = fields_of(type(start))[key]
        path = (card_type.key, name, key) if is_known(tx, card_type, name) else (card_type.key, name)
        return MissingValue(field, key=path, into_box=into_box, part=part, instead="no_effect")

    tx.ask("", *map(want, keys))


def is_described(tx: Transaction, card_type: CardType[C], name: str, *keys: str) -> bool:
    """Whether anything is known of what a card does, and not just its title or its text."""
    return not all(map(known_card(tx, card_type, name).unknown, keys))


def section_name(tx: Transaction, title: str, phase: Leg | None) -> str:
    """The first section that is typed in has the card's title, and another is `Title (phase)`."""
    apart = f"{title} ({phase})"
    if phase and is_known(tx, EVENTS, apart):
        return card_name(tx, EVENTS, apart, exact=True)
    if phase and known_card(tx, EVENTS, title).phase not in (None, phase):
        return apart
    return card_name(tx, EVENTS, title, exact=True)


def known_phases(tx: Transaction, title: str) -> list[Leg]:
    """Return the phases for which a section of the card is known."""
    first = known_card(tx, EVENTS, title).phase
    return [leg for leg in LEGS if leg == first or is_known(tx, EVENTS, f"{title} ({leg})")]
