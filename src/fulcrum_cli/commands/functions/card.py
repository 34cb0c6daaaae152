"""The `card` commands that type in, correct and show one card."""

from functools import partial
from typing import Annotated, Any

import typer
from msgspec.structs import replace

from fulcrum_cli.commands import card_entry, values
from fulcrum_cli.commands.card_options import (
    Lacks,
    RewardOption,
    for_the_same_pilots,
    lacks_of,
    marks_of,
    whole_card,
    with_reward,
)
from fulcrum_cli.commands.field_options import options_of
from fulcrum_cli.commands.options import Deferred, correcting, with_options
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.day import EnterCards, ZoneFigures
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import (
    AIRCRAFT,
    AREAS,
    ASSETS,
    ENEMIES,
    EVENTS,
    GCI_CREWS,
    PILOTS,
    SKILLS,
    TARGETS,
    WEAPONS,
    ZAMPOLIT_CARDS,
    C,
    CardType,
    overlay,
)
from fulcrum_cli.model.cards.fields import fields_of
from fulcrum_cli.model.cards.schema import (
    BOOKKEEPING,
    SIDE_NUMBERS,
    AircraftCard,
    AreaCard,
    AssetCard,
    CrewCard,
    EnemyCard,
    EventCard,
    GciCard,
    PilotCard,
    Side,
    SkillCard,
    WeaponCard,
    ZampolitDeckCard,
)
from fulcrum_cli.model.cards.series_skills import SERIES_SKILLS, series_skill
from fulcrum_cli.model.cards.target import TargetCard
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.structure import aimed, clauses, combined, together
from fulcrum_cli.model.display import Area
from fulcrum_cli.model.errors import Usage
from fulcrum_cli.model.names import choose, listed
from fulcrum_cli.model.vocabulary import LEVELS, Level
from fulcrum_cli.rules.campaign import titled_cards

app = typer.Typer()


_GCI_FIELDS = (*BOOKKEEPING, "sa", "ignore_event", "gives_ata", "gives_atg", "gives_ecm")
_MANY = "With none, it asks for card after card."
NoEffectOption = Annotated[bool, typer.Option("--no-effect", help="It has no effects.")]


def _name(metavar: str, about: str = "Its title") -> object:
    return values.argument(formats.NAME, f"{about}. {_MANY}", metavar)


def enter(card_type: CardType[C], name: str | None, typed: C) -> Action | Deferred:
    """With values, record them. With none, show the card, and ask for what it lacks."""
    if name is None and typed != card_type.blank:
        raise typer.BadParameter(f"name the {card_type.word}.")
    if name is None:
        return partial(card_entry.type_many, card_type=card_type)
    if typed == card_type.blank:
        return partial(card_entry.open_card, card_type=card_type, name=name)
    return EnterCards(card_type.only(name, typed))


def _with_side(
    card_type: CardType[CrewCard], name: str | None, card: CrewCard, level: Level | None, side: Side, lacks: Lacks
) -> Action | Deferred:
    """With a Skill Level, it is that side that is complete."""
    card = replace(lacks, complete=lacks.complete and not level).on(card)
    side = replace(lacks, complete=lacks.complete and bool(level)).on(side)
    if name and side == Side() and card == card_type.blank:
        return partial(card_entry.open_card, card_type=card_type, name=name, level=level)
    if side == Side():
        return enter(card_type, name, card)
    if not level:
        raise Usage("Those numbers belong to one side of the card.", "Give its Skill Level after the name.")
    return enter(card_type, name, replace(card, **{level: side}))


@app.command("card pilot")
@with_options(
    correcting, side=options_of(Side), card=options_of(PilotCard), lacks=lacks_of(fields_of(Side), fields_of(PilotCard))
)
def pilot(
    side: Side,
    card: PilotCard,
    lacks: Lacks,
    callsign: Annotated[str | None, _name("CALLSIGN", "As on the card")] = None,
    level: Annotated[Level | None, values.argument(formats.LEVEL, f"The side: {listed(LEVELS, 'or')}.")] = None,
    numbers: Annotated[
        Side | None, values.argument(SIDE_NUMBERS, "Promotion/Cool/Okay/Shaken, such as 9/1/6/10.", "P/C/O/S")
    ] = None,
) -> Action | Deferred:
    """Type in, correct or show one side of a Pilot's card.

    Example:
      fulcrum card pilot "Onyx 103" skilled 9/2/6/10 --ata 2/0 --atg 1/-1
    """
    return _with_side(PILOTS, callsign, card, level, overlay(numbers or Side(), side), lacks)


@app.command("card gci")
@with_options(
    correcting,
    side=options_of(Side, *_GCI_FIELDS),
    card=options_of(GciCard),
    lacks=lacks_of(fields_of(Side), fields_of(GciCard)),
)
def gci(
    side: Side,
    card: GciCard,
    lacks: Lacks,
    station: Annotated[str | None, _name("STATION", "The radar station")] = None,
    level: Annotated[Level | None, values.argument(formats.LEVEL, "The side; average if not given.")] = None,
) -> Action | Deferred:
    """Type in, correct or show one side of a GCI Crew's card.

    Example:
      fulcrum card gci North skilled --promotion 14 --sa 1 --gives-ata 1
    """
    if not level and Lacks(lacks.keys).on(side) != Side():
        level = "average"
    return _with_side(GCI_CREWS, station, card, level, side, lacks)


@app.command("card aircraft")
@with_options(correcting, card=whole_card(AircraftCard))
def aircraft(
    card: AircraftCard, name: Annotated[str | None, _name("AIRCRAFT", "The type")] = None
) -> Action | Deferred:
    """Type in, correct or show what all Pilots of an Aircraft type share.

    Example:
      fulcrum card aircraft MiG-27 --wp 6 --weapons R-60,Kh-25 --unguided-kg 500
    """
    return enter(AIRCRAFT, name, card)


@with_options(card=options_of(TargetCard))
def _target_options(card: TargetCard, on_overkill: RewardOption = []) -> TargetCard:
    return with_reward(card, on_overkill)


@app.command("card target")
@with_options(correcting, card=whole_card(TargetCard, given=_target_options), zone=options_of(ZoneFigures))
def target(
    card: TargetCard,
    zone: ZoneFigures,
    number: Annotated[int | None, values.argument(formats.TARGET, f"The Target card's number. {_MANY}")] = None,
) -> Action | Deferred:
    """Type in, correct or show a Target card, and its zone in the open campaign.

    Example:
      fulcrum card target 7 --hits 6 --trait hard,fixed
    """
    if zone == ZoneFigures():
        return enter(TARGETS, str(number) if number else None, card)
    if not number:
        raise typer.BadParameter("name the target.")
    return EnterCards(TARGETS.only(str(number), card), zone)


@app.command("card weapon")
@with_options(correcting, card=whole_card(WeaponCard))
def weapon(
    card: WeaponCard,
    name: Annotated[str | None, _name("WEAPON", "Its name on the counter")] = None,
    unmark: Annotated[list[str], values.option(marks_of(WeaponCard), "Clear a mark.")] = [],
) -> Action | Deferred:
    """Type in, correct or show a weapon counter.

    Example:
      fulcrum card weapon KAB-500L --kind ground --hit 3/5/7/9 --altitude high
    """
    return enter(WEAPONS, name, replace(card, **dict.fromkeys(unmark, False)))


@app.command("card enemy")
@with_options(correcting, card=whole_card(EnemyCard))
def enemy(
    card: EnemyCard,
    name: Annotated[str | None, _name("ENEMY", "Its name on the counter")] = None,
    mark: Annotated[list[str], values.option(marks_of(EnemyCard), "Any of those four marks.")] = [],
    unmark: Annotated[list[str], values.option(marks_of(EnemyCard), "Clear a mark.")] = [],
) -> Action | Deferred:
    """Type in, correct or show a Site or Bandit counter.

    Example:
      fulcrum card enemy F-4 --kind bandit --attack 3/6/9 --defense 1
    """
    marks = dict.fromkeys(mark, True) | dict.fromkeys(unmark, False)
    return enter(ENEMIES, name, replace(card, **marks))


@app.command("card skill")
@with_options(correcting, card=whole_card(SkillCard))
def skill(
    card: SkillCard,
    name: Annotated[str | None, _name("SKILL", "Its name")] = None,
    confirm: Annotated[
        bool, typer.Option("--confirm", help="Your sheet agrees with the series' Skill of this name.")
    ] = False,
) -> Action | Deferred:
    """Type in, correct or show a Skill from your Skills sheet.

    The rulebook names only Fighter Pilot, so the rest are yours to type: a name and a sentence for each.

    Examples:
      fulcrum card skill "My Skill" --does "+1 on Cannon rolls"
      fulcrum card skill Agile --confirm
    """
    if confirm:
        name = choose(name or "", list(SERIES_SKILLS), "Skill of the series")
        card = overlay(series_skill(name), card)
    return enter(SKILLS, name, card)


@app.command("card area")
@with_options(correcting)
def area(
    which: Annotated[Area, values.argument(formats.AREA, "The Area.")],
    touches: Annotated[
        list[Any], values.argument(formats.each(formats.AREA), "Every Area that shares an edge with it.")
    ],
) -> EnterCards:
    """Correct the assumed layout of the Tactical Display.

    Example:
      fulcrum card area nne nnw pn pne
    """
    return EnterCards(AREAS.only(which, AreaCard(tuple(touches))))


def _all_effects(pairs: Effects | None, flags: Effects, *, no_effect: bool) -> Effects | None:
    if flags == Effects() and pairs is None and not no_effect:
        return None
    effects = together(aimed(combined(pairs or Effects(), flags)))
    if no_effect and effects != Effects():
        raise typer.BadParameter("--no-effect cannot go with effects.")
    return effects


@app.command("card zampolit")
@with_options(correcting, card=whole_card(ZampolitDeckCard), effects=options_of(Effects))
def zampolit(
    card: ZampolitDeckCard,
    effects: Effects,
    title: Annotated[str | None, _name("CARD")] = None,
    no_effect: NoEffectOption = False,
) -> Action | Deferred:
    """Type in, correct or show a Zampolit card.

    Give what it does in its own words, or by the flags of day zampolit.

    Example:
      fulcrum card zampolit Lecture --does "All Pilots take 1 Stress. Loyalty +1."
    """
    on_success, on_failure = (for_the_same_pilots(each, effects) for each in (card.on_success, card.on_failure))
    at_once = _all_effects(card.effects, effects, no_effect=no_effect)
    card = replace(card, effects=at_once, on_success=on_success, on_failure=on_failure)
    if any(clause.outcome for clause in clauses(at_once)):  # its words then tell all that the Primary brings
        card = titled_cards.in_place_of_the_old(card, *card.absent, "on_success", "on_failure")
    return enter(ZAMPOLIT_CARDS, title, card)


@app.command("card event")
@with_options(correcting, card=whole_card(EventCard), effects=options_of(Effects))
def event(
    card: EventCard,
    effects: Effects,
    title: Annotated[str | None, _name("EVENT")] = None,
    no_effect: NoEffectOption = False,
) -> Action | Deferred:
    """Type in, correct or show one section of an Event card.

    Give what it does in its own words, or by the flags of mission event.

    Examples:
      fulcrum card event Fog --phase target-bound --does "-1 on Attack rolls"
      fulcrum card event "Pursuit" --phase home-bound --attack 5/9/12 --cancel air
    """
    card = replace(card, effects=_all_effects(card.effects, effects, no_effect=no_effect))
    if title and card == EventCard(phase=card.phase):
        return partial(card_entry.open_event, name=title, phase=card.phase)
    return enter(EVENTS, title, card)


@app.command("card asset")
@with_options(correcting, card=whole_card(AssetCard))
def asset(card: AssetCard, title: Annotated[str | None, _name("ASSET")] = None) -> Action | Deferred:
    """Type in, correct or show a Squadron Asset.

    Example:
      fulcrum card asset "My Asset" --cost 1/2/3 --does "One Attack at 4/7/10"
    """
    return enter(ASSETS, title, card)
