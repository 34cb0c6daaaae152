"""What is still to be typed in of a card: everything that its kind can hold, and that is unknown."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from fulcrum_cli.guide.prompt import Prompt
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.day import EnterCards, EnterSheet
from fulcrum_cli.model.campaign import blank_campaign
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import EVENTS, GCI_CREWS, SHEETS, Box, CardType, overlay
from fulcrum_cli.model.cards.fields import Field, fields_of
from fulcrum_cli.model.cards.missing import NONE, Answers, Key, MissingValue, on_card
from fulcrum_cli.model.cards.schema import BOOKKEEPING, CrewCard, EventCard, Side, SkillCard
from fulcrum_cli.model.cards.sheet import UNSAID, Duration, Sheet, Zone
from fulcrum_cli.model.cards.target import TargetCard
from fulcrum_cli.model.clauses.structure import together
from fulcrum_cli.model.data import Card
from fulcrum_cli.model.names import listed
from fulcrum_cli.model.vocabulary import TRACKS, Leg, Length, Level
from fulcrum_cli.rules.core import tracks, zones

_ZONES = Field("The Mission Zones, with every Target", formats.TEXT, word="zones")
GCI_FIELDS = ("promotion", "sa", "ignore_event", "gives_ata", "gives_atg", "gives_ecm")


def of_card(card_type: CardType[Card], name: str, card: Card, length: Length | None = None) -> list[MissingValue]:
    """Apart from its sides. `length` is that of the open campaign."""
    asked = (key for key, field in fields_of(type(card)).items() if field.asked and card.unknown(key))
    keys = [key for key in asked if not _priced(card, key, length) and not (key == "does" and _is_said_in_short(card))]
    return [on_card(card_type, name, key, skippable=True) for key in keys]


def _is_said_in_short(card: Card) -> bool:
    return any(getattr(card, key) for key in card.short_ways)


def _priced(card: Card, key: str, length: Length | None) -> bool:
    prices = getattr(card, f"{key}_by_length", None) or {}
    return length in prices if length else bool(prices)


def of_side(card_type: CardType[Card], name: str, card: Card, level: Level) -> list[MissingValue]:
    assert isinstance(card, CrewCard)
    if card.complete or level in card.absent:
        return []
    side = card.side(level) or Side()
    keys = GCI_FIELDS if card_type is GCI_CREWS else fields_of(Side)
    return [
        on_card(card_type, name, level, key, skippable=True)
        for key in keys
        if side.unknown(key) and (key, level) != ("promotion", "legendary")
    ]


def for_the_books(card_type: CardType[Card], name: str, level: Level) -> list[MissingValue]:
    """The least that makes a side known."""
    if card_type is GCI_CREWS:
        return [on_card(card_type, name, level, "promotion")]
    return [on_card(card_type, name, level, key) for key in BOOKKEEPING if (key, level) != ("promotion", "legendary")]


def of_sheet(name: str, sheet: Sheet, lengths: Iterable[Length]) -> list[MissingValue]:
    """Return what is unknown of a Campaign Sheet: its own values, and those of its lengths, tracks and zones."""
    holder = replace(blank_campaign(), sheet=name, cards=SHEETS.only(name, sheet))
    own = of_card(SHEETS, name, sheet)
    if not sheet.cup or sheet.interceptor or sheet.angle_of_attack is False:  # only a Site that is dealt takes an Angle
        own = [want for want in own if want.field.depth != "board" or want.key[-1] == "cup"]
    wants = [want for want in own if want.field.depth != "board"]
    wants += [want for length in lengths for want in of_length(name, sheet, length)]
    wants += [tracks.whole_track(holder, track) for track in TRACKS if tracks.spaces(holder, track) is None]
    for zone in sheet.zones or ():
        wants += of_zone(name, replace(zone, complete=zone.complete or sheet.complete))
        if unmarked := [target for target, mark in (zone.targets or {}).items() if mark == UNSAID]:
            again = next(want for want in of_zone(name, Zone(zone.name)) if want.field.word == "targets")
            wants.append(
                again._replace(field=again.field._replace(label=f"Targets {listed(unmarked)} again", always=True))
            )
    if not zones.listed_targets(holder):
        wants.append(MissingValue(_ZONES, key=(SHEETS.key, name, "zones")))
    wants += [want for want in own if want.field.depth == "board"]
    return [want._replace(skippable=True) for want in wants]


def forms(wants: Iterable[MissingValue]) -> Iterator[Prompt]:
    """Yield a form for each card, side or part of a sheet: what one command would record."""
    together: dict[Key, list[MissingValue]] = {}
    for want in wants:
        together.setdefault(want.entered_at, []).append(want)
    return (Prompt("", fields=fields) for fields in together.values())


def recording(box: Box, answers: Answers, phase: Leg | None = None) -> list[Action]:
    """Return the `card` commands that record these answers. `phase` is that of an Event's section."""
    together: dict[tuple[str, Key], Box] = {}
    for want, value in answers:
        if value is not None:
            at = want.key[0], want.entered_at if want.key[0] == SHEETS.key else want.key[:2]
            together[at] = overlay(together.get(at, Box()), want.put(value))
    return [_command(box, told, phase) for told in together.values()]


def _command(box: Box, told: Box, phase: Leg | None) -> Action:
    for name, sheet in told.sheets.items():
        for length, duration in (sheet.lengths or {}).items():
            return EnterSheet(name, length=length, duration=duration)
        return EnterSheet(name, sheet)
    for name in told.events:  # its phase says which section of the card is meant
        told = overlay(EVENTS.only(name, EventCard(phase=phase or EVENTS.get(box, name).phase)), told)
    return EnterCards(told)


def correction(box: Box, wants: Sequence[MissingValue], unknown: object = None) -> Prompt:
    """Return a form of a card's values as they stand, which records whatever is changed in it.

    An answer of `unknown` leaves a value unknown.
    """
    held = {want.place: value for want in wants if (value := _held(box, want)) is not None}

    def correct(answers: Answers) -> list[Action]:
        return recording(box, [(want, value) for want, value in answers if value != held.get(want.place, unknown)])

    return Prompt("", fields=wants, held=held, then=correct)


def _held(box: Box, want: MissingValue) -> object:
    """Return a value as it stands. What a card does is shown in words, however it was typed."""
    card = CardType.named(want.key[0]).get(box, want.key[1])
    if want.key[2:] == ("does",) and not getattr(card, "does", None) and isinstance(card, SkillCard | TargetCard):
        return (
            together(every)
            if (every := card.clauses if isinstance(card, SkillCard) else card.as_an_improvement)
            else None
        )
    return want.value_in(box)


def lists_zones(form: Prompt) -> bool:
    """Whether a form stands for the zones that are not named yet, each of which then has a form of its own."""
    return form.fields[0].field is _ZONES


def of_length(name: str, sheet: Sheet, length: Length) -> list[MissingValue]:
    if sheet.complete:
        return []
    known = (sheet.lengths or {}).get(length, Duration())
    keys = [key for key in fields_of(Duration) if known.unknown(key)]
    return [on_card(SHEETS, name, "lengths", length, key, skippable=True) for key in keys]


def of_zone(name: str, zone: Zone) -> list[MissingValue]:
    def put(key: str, value: object) -> Box:
        told = Zone(zone.name, absent=(key,)) if value is NONE else replace(Zone(zone.name), **{key: value})
        return SHEETS.only(name, Sheet(zones=(told,)))

    return [
        MissingValue(
            field,
            key=(SHEETS.key, name, "zones"),
            skippable=True,
            into_box=partial(put, key),
            part=(SHEETS.key, name, "zones", zone.name),
            subject=f"Zone {zone.name}",
        )
        for key, field in fields_of(Zone).items()
        if zone.unknown(key)
    ]
