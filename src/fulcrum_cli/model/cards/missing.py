"""What a rule lacks: a typed field, where the action takes it, and where it belongs on a card."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import GCI_CREWS, SHEETS, Box, CardType, overlay
from fulcrum_cli.model.cards.fields import KINDS, Field, Kind, fields_of
from fulcrum_cli.model.cards.schema import CrewCard, Side
from fulcrum_cli.model.cards.sheet import Duration, Sheet, Zone
from fulcrum_cli.model.data import Card, Layered
from fulcrum_cli.model.errors import BadValue, FulcrumError
from fulcrum_cli.model.vocabulary import LENGTHS, LEVELS, title

T = TypeVar("T")
Key = tuple[str, ...]
DICE: Key = ("dice",)  # this slot and the next are in the run options, not the action
CHOICES: Key = ("choose",)


class NoSuchThing:
    """The answer that the card has no such thing."""


NONE = NoSuchThing()


class MissingValue(NamedTuple):
    """One value or choice. It has a slot, a key, or both."""

    field: Field
    slot: Key = ()  # its path in the action
    key: Key = ()  # its path in a box
    choices: tuple[str, ...] = ()  # if narrower than its form's
    default: object = None
    into_box: Callable[[Any], Box] | None = None  # where an answer is only a part of what lies at `key`
    part: Key = ()  # the path of that part, as a `card` command names it
    subject: str = ""  # what that part is, in the game's words
    skippable: bool = False  # nothing waits for it, as when a card is typed in ahead of play
    instead: str = ""  # the field of the action that gives the outcome, and so makes the value needless

    @property
    def kind(self) -> Kind:
        return self.field.kind

    @property
    def optional(self) -> bool:
        return self.skippable or self.kind != "needed"

    @property
    def place(self) -> tuple[Key, str]:
        return self.part or self.key or self.slot, self.subject + self.field.word

    def being(self, kind: Kind | None) -> "MissingValue":
        """Return it as another kind than its field declares, for a rule that uses it in another way."""
        return self._replace(field=self.field._replace(kind=kind)) if kind else self

    @property
    def card(self) -> Key:
        """The card that it is on, or the side of one."""
        if self.subject:
            return (*self.key[:2], self.subject)
        return self.key[:3] if self.key[2:3] and self.key[2] in LEVELS else self.key[:2]

    @property
    def entered_at(self) -> Key:
        """The card, the side or the part of a sheet that one `card` command records it with."""
        if self.part or self.key[0] != SHEETS.key:
            return self.part or self.card
        if self.key[2] == "lengths":
            return self.key[:4]
        return self.key[:3] if self.field.depth == "board" or self.key[2] == "zones" else self.key[:2]

    @property
    def about(self) -> str:
        """That card, in the game's words."""
        if self.subject or not self.key:
            return self.subject
        card_type, name, *side = self.card
        if side:
            return f"{name} ({title(side[0])})"
        return f"Target {name}" if card_type == "targets" else name

    def value_in(self, box: Box) -> object:
        """Return what a box says of a declared field: None if it is unknown, and `NONE` if the card lacks it."""
        card = card_at(box, self.part or self.key[:-1])
        key = next(key for key, field in fields_of(type(card)).items() if field.word == self.field.word)
        value = getattr(card, key)
        return NONE if value is None and not card.unknown(key) else value

    def put(self, value: object) -> Box:
        """A box that holds just this answer, which may be `NONE`."""
        return self.into_box(value) if self.into_box else boxed(self.key, value)


Answers = list[tuple[MissingValue, Any]]  # each with its value: `NONE`, or None if it is passed over


def once_each(wants: Iterable[MissingValue]) -> tuple[MissingValue, ...]:
    """Return each value once, as the most pressing kind that it is wanted as."""
    once: dict[tuple[Key, str], MissingValue] = {}
    for want in wants:
        once[want.place] = min(
            once.get(want.place, want), want, key=lambda each: (KINDS.index(each.kind), each.skippable)
        )
    return tuple(once.values())


def in_order(wants: Iterable[MissingValue]) -> tuple[MissingValue, ...]:
    """As a player reads them: a card's together, in the order of the card; and what is on no card last."""
    wants = once_each(wants)
    cards = list(dict.fromkeys(want.key[:2] for want in wants))
    parts = list(dict.fromkeys(want.card for want in wants))

    def position(want: MissingValue) -> tuple[int, ...]:
        on_a_side = want.card[2:3] and want.card[2] in LEVELS
        return not want.key, cards.index(want.key[:2]), not on_a_side, parts.index(want.card), _rank(want)

    return tuple(sorted(wants, key=position))


def _rank(want: MissingValue) -> int:
    keys = list(_fields_at(want.key)) if want.key[2:] else []
    return keys.index(want.key[-1]) if keys and want.key[-1] in keys else len(keys)


def card_at(box: Box, key: Key) -> Card:
    """Return the card at a path, or its side, length or zone. A part of a complete card is complete."""
    card = CardType.named(key[0]).get(box, key[1])
    part: Card
    match key[2:]:
        case ("lengths", length) if isinstance(card, Sheet) and length in LENGTHS:
            part = (card.lengths or {}).get(length) or Duration()
        case ("zones", name) if isinstance(card, Sheet):
            part = next((zone for zone in card.zones or () if zone.name == name), Zone(name))
        case (level,) if isinstance(card, CrewCard) and level in LEVELS:
            part = card.side(level) or Side()
        case _:
            part = card
    return replace(part, complete=True) if card.complete else part


def _fields_at(key: Key) -> dict[str, Field]:
    """Those of the card, the side or the length that holds this key."""
    if key[2] in LEVELS:
        return fields_of(Side)
    return fields_of(Duration if key[2] == "lengths" else type(CardType.named(key[0]).blank))


class MissingValuesError(FulcrumError):
    """Everything that a rule lacks, at once."""

    code = "missing"

    def __init__(self, message: str, wants: tuple[MissingValue, ...]) -> None:
        super().__init__(message)
        self.wants = wants
        self.action: object = None  # whose slots they are

    @property
    def due(self) -> list[MissingValue]:
        """Those that a script must give. The rare ones only ride on their forms."""
        return [want for want in self.wants if want.kind != "rare"]


def on_card(
    card_type: CardType[Card],
    name: str,
    *path: str,
    question: str = "",
    slot: Key = (),
    choices: tuple[str, ...] = (),
    skippable: bool = False,
    instead: str = "",
) -> MissingValue:
    """A declared field of a card, or of one side of it."""
    field = _fields_at((card_type.key, name, *path))[path[-1]]
    if card_type is GCI_CREWS and path[-1] != "promotion":  # unlike a Pilot, it may have no Stress figures
        field = field._replace(always=False)
    if question:
        field = field._replace(label=question, hint="")
    return MissingValue(field, slot, (card_type.key, name, *path), choices, skippable=skippable, instead=instead)


def in_action(
    slot: str,
    question: str,
    text_format: formats.TextFormat = formats.NAME,
    *,
    key: Key = (),
    choices: tuple[str, ...] = (),
    default: object = None,
    instead: str = "",
) -> MissingValue:
    """What is on no card, such as a result on the table or a choice. A dot leads into a part of the action."""
    return MissingValue(Field(question, text_format), tuple(slot.split(".")), key, choices, default, instead=instead)


def offer(slot: str, question: str, text_format: formats.TextFormat, *, default: object) -> MissingValue:
    """Return a choice that only a player at hand is given. A script makes it by its flags."""
    return in_action(slot, question, text_format, default=default)._replace(skippable=True)


def filled(action: T, slot: Key, value: object) -> T:
    """The action with a value put in. A list grows, and a card keeps what it had."""
    assert isinstance(action, msgspec.Struct)
    old = getattr(action, slot[0])
    if len(slot) > 1:
        value = filled(old, slot[1:], value)
    elif isinstance(old, tuple) and isinstance(value, tuple):
        value = old + value
    elif isinstance(old, Layered):
        value = overlay(old, value)
    return replace(action, **{slot[0]: value})


def boxed(key: Key, value: object) -> Box:
    """A box that holds just this value."""
    if value is NONE:
        key, value = (key, {"complete": True}) if len(key) == 2 else (key[:-1], {"absent": [key[-1]]})
    nested = msgspec.to_builtins(value)
    for part in reversed(key):
        nested = {part: nested}
    try:
        return msgspec.convert(nested, Box)
    except msgspec.ValidationError as error:
        raise BadValue(f"{str(error).partition(' - at ')[0]}.", "Check it against the card.") from None
