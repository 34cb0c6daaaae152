"""Which values of a card are unknown, and of what kind each is. It all follows from the card's declared fields."""

from collections.abc import Iterable, Iterator
from typing import Any

from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import AIRCRAFT, GCI_CREWS, PILOTS, SHEETS, SKILLS, WEAPONS, C, CardType, overlay
from fulcrum_cli.model.cards.fields import Field, Kind, fields_of
from fulcrum_cli.model.cards.missing import MissingValue, on_card
from fulcrum_cli.model.cards.schema import AircraftCard, EnemyCard, Side, SkillCard, WeaponCard
from fulcrum_cli.model.cards.target import TargetCard
from fulcrum_cli.model.data import Card
from fulcrum_cli.model.figures import FIGHTER_PILOT_ATA, NUCLEAR_WEAPONS, WEAPON_PARENTS
from fulcrum_cli.model.names import same
from fulcrum_cli.model.vocabulary import LEVELS, Level

# All that the rulebook says of particular cards.
BUILT_IN: dict[CardType[Any], dict[str, Any]] = {
    SKILLS: {"Fighter Pilot": SkillCard(text=f"{FIGHTER_PILOT_ATA:+} on Air-to-Air rolls.", ata=FIGHTER_PILOT_ATA)},
    WEAPONS: {
        "ECM Pod": WeaponCard(kind="pod"),
        **{name: WeaponCard(kind="nuclear") for name in NUCLEAR_WEAPONS},
        **{name: WeaponCard(parent=parent) for name, parent in WEAPON_PARENTS.items()},
    },
}


def with_built_in(card_type: CardType[C], name: str, card: C) -> C:
    """Return a card laid over what the rulebook says of it."""
    known = BUILT_IN.get(card_type, {})
    return overlay(known[built_in], card) if (built_in := same(name, known)) else card


def of_card(
    campaign: Campaign, card_type: CardType[Any], name: str, level: Level | None = None, keys: Iterable[str] = ()
) -> Iterator[MissingValue]:
    """Yield the unknown values that a card, or one side of it, can have: those of `keys`, or else all."""
    whole = with_built_in(card_type, name, card_type.get(campaign.cards, name))
    if whole.complete or level in whole.absent:
        return
    card: Card = whole.side(level) or Side() if level else whole
    fields, sorts = fields_of(type(card)), _sorts(campaign, card_type, name, whole)
    for key in keys or fields:
        if not card.unknown(key) or not fields[key].asked or (key, level) == ("promotion", "legendary"):
            continue
        if sorts and fields[key].on and not sorts & set(fields[key].on):
            continue
        if kind := _kind(campaign, card, key, fields[key]):
            yield on_card(card_type, name, *([level] if level else []), key).being(kind)


def beside(campaign: Campaign, needed: MissingValue) -> Iterator[MissingValue]:
    """Yield what rides on the form of a needed value: its card's rare values, and the rest of its own group."""
    if needed.into_box or len(needed.key) < 3 or needed.key[0] == SHEETS.key:  # these name their own
        return
    level = next((each for each in LEVELS if each == needed.key[2]), None)
    for other in of_card(campaign, CardType.named(needed.key[0]), needed.key[1], level):
        grouped = other.field.group and other.field.group == needed.field.group
        if other.kind == "rare" and other.field.used_at(needed.field.depth):
            yield other
        elif grouped and other.kind != "check":
            yield other._replace(skippable=True)


def _sorts(campaign: Campaign, card_type: CardType[C], name: str, card: Card) -> set[str]:
    """Return the sorts of counter or crew that a card is, as `Field.on` names them. None, if that is unknown."""
    if card_type is GCI_CREWS:
        return {"gci"}
    if card_type is PILOTS:
        card = AIRCRAFT.get(campaign.cards, PILOTS.get(campaign.cards, name).aircraft or "")
    if isinstance(card, AircraftCard):
        armed = card.role == "support" and (card.wp or card.cannon)
        return {"support", "combat"} if armed else {card.role or "combat"}
    if isinstance(card, EnemyCard) and card.bomber:
        return {"bomber"}
    return {card.kind} if isinstance(card, WeaponCard | EnemyCard) and card.kind else set()


def _kind(campaign: Campaign, card: Card, key: str, field: Field) -> Kind | None:
    """Return a value's kind on this card. None if the rest of the card leaves no room for it."""
    if isinstance(card, TargetCard):
        return _kind_on_a_target(campaign, card, key, field)
    if isinstance(card, SkillCard) and key == "does":
        return field.kind if not card.clauses and any(map(card.unknown, card.short_ways)) else None
    return field.kind


def _kind_on_a_target(campaign: Campaign, card: TargetCard, key: str, field: Field) -> Kind | None:
    """A figure that goes with a Trait is needed if the card shows that Trait, and is otherwise rare."""
    if key == "hits" and campaign.interceptor and card.objectives:
        return "rare"
    if key == "objective":
        return field.kind if card.objectives else None
    if not field.traits:
        return field.kind
    if "improvement" in field.traits:
        is_unknown = not card.as_an_improvement and any(map(card.unknown, card.short_ways))
        return field.kind if card.has("improvement") and is_unknown else None
    if any(trait in field.traits for trait in card.traits or ()):
        return field.kind
    if key == "objectives" and not card.hits and not card.unknown("hits"):
        return field.kind
    return None if card.unknown("traits") else "rare"
