"""From a card's values to its options, and from an action on cards to its `card` command."""

from collections.abc import Iterator

from msgspec.structs import replace

from fulcrum_cli.model.actions import BLANK, day, tools
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import CARD_TYPES, EXPANSIONS, CardType
from fulcrum_cli.model.cards.fields import Field, fields_of
from fulcrum_cli.model.cards.schema import BOOKKEEPING, SIDE_NUMBERS, AreaCard, CrewCard, EnemyCard, Side, WeaponCard
from fulcrum_cli.model.cards.sheet import Duration, Sheet, Zone
from fulcrum_cli.model.cards.sheet_notation import COUNTER, RED_ZONE
from fulcrum_cli.model.cards.track import steps_to, write_space
from fulcrum_cli.model.clauses.effects import Overkill
from fulcrum_cli.model.clauses.text import FX, reward_of
from fulcrum_cli.model.data import Card, Data, non_default_fields
from fulcrum_cli.model.names import slug
from fulcrum_cli.model.vocabulary import LEVELS


class Placeholder(str):
    """A word that stands for what the player has yet to choose, and so is never quoted."""


# The shelves whose cards are often new, and keep their titles.
_BY_TITLE = ("sheets", "zampolit", "events", "assets", "enemies")
_ALSO_TAKEN: dict[str, tuple[type, ...]] = {"sheets": (Duration,), "targets": (day.ZoneFigures,)}
_FLAGS = {"skills": "skill", "traits": "trait"}  # the fields whose flags are in the singular


def flag(field: str) -> str:
    return f"--{_FLAGS.get(field, field).replace('_', '-')}"


def option(field: Field, value: object, prefix: str = "") -> list[str]:
    """Return the words that give one value."""
    name = f"--{prefix}{field.word}"
    if value is BLANK:
        return [name, Placeholder(field.text_format.pattern)]
    if field.text_format is formats.MARK:
        return [name] if value else ["--unmark", field.word]
    if isinstance(value, Overkill) and not value.hits:
        return ["--on-overkill", FX.write(reward_of(value))]
    return [name, field.text_format.write(value)]


def options(card: Data, prefix: str = "") -> list[str]:
    """Return the options that give a card's values."""
    fields = fields_of(type(card))
    words = [
        word
        for key, value in non_default_fields(card).items()
        if key in fields
        for word in option(fields[key], value, prefix)
    ]
    for key in getattr(card, "absent", ()):
        words += [f"--{prefix}{fields[key].word}", "none"]
    return words


def _whole_card(card: Card) -> list[str]:
    """As a `card` command takes it, with what it lacks in one option. Only two commands can clear a mark."""
    fields = fields_of(type(card))
    cleared = [key for key in fields if getattr(card, key) is False and fields[key].text_format is formats.MARK]
    if isinstance(card, WeaponCard | EnemyCard):
        cleared = []
    words = options(replace(card, absent=(), **dict.fromkeys(cleared)))
    if lacking := [fields[key].word for key in (*card.absent, *cleared) if key in fields]:
        words += ["--none", ",".join(lacking)]
    return [*words, "--complete"] if card.complete else words


def open_card(action: tools.OpenCard) -> list[str]:
    card_type, name, part = CardType.named(action.key[0]), action.key[1:2], action.key[2:]
    if card_type is EXPANSIONS:
        return ["card", "expansions", Placeholder("NAME...")]
    if card_type.key == "sheets" and part:
        return _open_sheet_part(action)
    spell = str if card_type.key in _BY_TITLE else slug
    blank = Placeholder(card_type.word.upper() if card_type.key in ("targets", "areas") else "NAME")
    words = ["card", card_type.word, *(blank if each is BLANK else spell(each) for each in name)]
    if card_type.key == "areas":
        return [*words, Placeholder("AREA...")]
    if card_type.key == "events":
        return [*words, *(["--phase", *part] if part else []), *_to_fill_in(action, type(card_type.blank))]
    if part and not action.fields:
        return [*words, *part, Placeholder(SIDE_NUMBERS.pattern)]
    kinds = _ALSO_TAKEN.get(card_type.key, ())
    return [*words, *part, *_to_fill_in(action, Side if part else type(card_type.blank), *kinds)]


def _open_sheet_part(action: tools.OpenCard) -> list[str]:
    part, *which = action.key[2:]
    if part == "tracks":
        return ["card", "track", *(which or action.fields[:1]), Placeholder("SPACE...")]
    if part == "spaces":
        return ["card", "track", which[0], "--at", which[1], Placeholder("SPACE")]
    if part == "zones" and which:
        return ["card", "zone", Placeholder("NAME") if which[0] is BLANK else which[0], *_to_fill_in(action, Zone)]
    if part == "zones":
        return ["card", "zone", Placeholder("NAME"), "--targets", Placeholder("N...")]
    if part == "lengths":
        return ["card", "sheet", action.key[1], "--length", *which, *_to_fill_in(action, Duration)]
    if part == "cup":
        return ["card", "cup", Placeholder("COUNTER...")]
    if part == "angles":
        return ["card", "cup", "--angle", Placeholder(RED_ZONE.pattern)]
    return ["card", "cup", *_to_fill_in(action, Sheet)]


def _to_fill_in(action: tools.OpenCard, *kinds: type) -> list[str]:
    words = []
    for kind in kinds:
        for key, field in fields_of(kind).items():
            if key in action.fields or field.word in action.fields:
                words += [flag(field.word), *map(Placeholder, field.text_format.pattern.split())]
    return words


def enter_cards(action: day.EnterCards) -> list[str]:
    """One card, and one side of it."""
    card_type = next(card_type for card_type in CARD_TYPES if card_type.of(action.cards))
    name, card = next(iter(card_type.of(action.cards).items()))
    if isinstance(card, Sheet):
        return enter_sheet(day.EnterSheet(name, card))
    words = ["card", card_type.word, name]
    if isinstance(card, AreaCard):
        return [*words, *map(formats.AREA.write, card.touches or ())]
    if isinstance(card, CrewCard):
        words += next(([level, *_side(side)] for level in LEVELS if (side := card.side(level))), [])
    return [*words, *_whole_card(card), *options(action.zone)]


def _side(side: Side) -> Iterator[str]:
    if None not in (side.cool, side.okay, side.shaken):
        yield SIDE_NUMBERS.write(side)
        side = replace(side, **dict.fromkeys(BOOKKEEPING))
    yield from _whole_card(side)


def enter_sheet(action: day.EnterSheet) -> list[str]:
    """One track, one zone, the cup, or the sheet's other parts."""
    typed, which = action.typed, ["--sheet", action.sheet] if action.sheet else []
    for track, spaces in (typed.tracks or {}).items():
        return ["card", "track", track, *(map(write_space, spaces) if spaces else ["none"]), *which]
    for track, named in (typed.spaces or {}).items():
        for name, space in named.items():
            return ["card", "track", track, "--at", str(steps_to(name)), write_space(space), *which]
    for zone in typed.zones or ():
        words = _whole_card(replace(zone, no_gci=zone.no_gci or None))
        return ["card", "zone", zone.name, *words, *(["--gci"] if zone.no_gci is False else []), *which]
    if typed.cup or typed.angles or typed.angle_of_attack is not None or typed.naval_angles is not None:
        angles = [word for red in typed.angles or () for word in ("--angle", RED_ZONE.write(red))]
        return [
            "card",
            "cup",
            *map(COUNTER.write, typed.cup or ()),
            *angles,
            *options(replace(typed, cup=None, angles=None)),
            *which,
        ]
    words = ["card", "sheet", *which[1:], *_whole_card(typed), *options(action.duration)]
    if action.length:
        words += ["--length", action.length]
    return words if typed.more_targets is None else [*words, "--all-targets"]
