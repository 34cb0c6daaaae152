"""`card`: typing in, correcting and showing one card."""

from functools import partial, reduce
from typing import Annotated, Any

import typer
from msgspec.structs import replace

from fulcrum_cli.commands import card_entry, values
from fulcrum_cli.commands.card_options import Lacks, RewardOption, lacks_of, whole_card, with_reward
from fulcrum_cli.commands.field_options import options_of
from fulcrum_cli.commands.options import Deferred, correcting, with_options
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.day import EnterCards, ZoneFigures
from fulcrum_cli.model.cards.box import (
    AIRCRAFT,
    AREAS,
    ENEMIES,
    GCI_CREWS,
    PILOTS,
    SKILLS,
    TARGETS,
    WEAPONS,
    C,
    CardType,
    overlay,
)
from fulcrum_cli.model.cards.fields import fields_of, marks_of
from fulcrum_cli.model.cards.schema import (
    BOOKKEEPING,
    SIDE_NUMBERS,
    AircraftCard,
    AreaCard,
    EnemyCard,
    GciCard,
    PilotCard,
    Side,
    SkillCard,
    WeaponCard,
)
from fulcrum_cli.model.cards.series_skills import SERIES_SKILLS, series_skill
from fulcrum_cli.model.cards.target import TargetCard
from fulcrum_cli.model.data import Card, non_default_fields
from fulcrum_cli.model.errors import Usage
from fulcrum_cli.model.names import choose, listed
from fulcrum_cli.model.vocabulary import LEVELS, Level

app = typer.Typer()


_GCI_FIELDS = (*BOOKKEEPING, "sa", "ignore_event", "gives_ata", "gives_atg", "gives_ecm")
_weapon_marks, _enemy_marks = (values.ValueParser(marks_of(kind).text_format) for kind in (WeaponCard, EnemyCard))
_MANY = "With none, it asks for card after card."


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
    card_type: CardType[Card], name: str | None, card: Any, level: Level | None, side: Side, lacks: Lacks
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


def _unmarked(card: C, marks: list[C]) -> C:
    return replace(card, **{key: False for each in marks for key in non_default_fields(each)})


@app.command("pilot")
@with_options(
    correcting, side=options_of(Side), card=options_of(PilotCard), lacks=lacks_of(fields_of(Side), fields_of(PilotCard))
)
def pilot(
    callsign: Annotated[
        str | None, typer.Argument(parser=values.name, metavar="[CALLSIGN]", help=f"As on the card. {_MANY}")
    ] = None,
    *,
    side: Side,
    card: PilotCard,
    lacks: Lacks,
    level: Annotated[
        Any,
        typer.Argument(
            parser=values.level, metavar="[LEVEL]", help=f"The side: {listed(LEVELS, 'or')}.", show_default=False
        ),
    ] = None,
    numbers: Annotated[
        Any,
        typer.Argument(
            parser=values.ValueParser(SIDE_NUMBERS),
            metavar="[P/C/O/S]",
            help="Promotion/Cool/Okay/Shaken, such as 9/1/6/10.",
        ),
    ] = None,
) -> Action | Deferred:
    """Type in, correct or show one side of a Pilot's card.

    \b
    Example:
      fulcrum card pilot "Onyx 103" skilled 9/2/6/10 --ata 2/0 --atg 1/-1
    """
    return _with_side(PILOTS, callsign, card, level, overlay(numbers, side), lacks)


@app.command("gci")
@with_options(
    correcting,
    side=options_of(Side, *_GCI_FIELDS),
    card=options_of(GciCard),
    lacks=lacks_of(fields_of(Side), fields_of(GciCard)),
)
def gci(
    station: Annotated[
        str | None, typer.Argument(parser=values.name, metavar="[STATION]", help=f"The radar station. {_MANY}")
    ] = None,
    *,
    side: Side,
    card: GciCard,
    lacks: Lacks,
    level: Annotated[
        Any, typer.Argument(parser=values.level, metavar="[LEVEL]", help="The side; average if not given.")
    ] = None,
) -> Action | Deferred:
    """Type in, correct or show one side of a GCI Crew's card.

    \b
    Example:
      fulcrum card gci North skilled --promotion 14 --sa 1 --gives-ata 1
    """
    if not level and Lacks(lacks.keys).on(side) != Side():
        level = "average"
    return _with_side(GCI_CREWS, station, card, level, side, lacks)


@app.command("aircraft")
@with_options(correcting, card=whole_card(AircraftCard))
def aircraft(
    name: Annotated[
        str | None, typer.Argument(parser=values.name, metavar="[AIRCRAFT]", help=f"The type. {_MANY}")
    ] = None,
    *,
    card: AircraftCard,
) -> Action | Deferred:
    """Type in, correct or show what all Pilots of an Aircraft type share.

    \b
    Example:
      fulcrum card aircraft MiG-27 --wp 6 --weapons R-60,Kh-25 --unguided-kg 500
    """
    return enter(AIRCRAFT, name, card)


@with_options(card=options_of(TargetCard))
def _target_options(card: TargetCard, on_overkill: RewardOption = []) -> TargetCard:
    return with_reward(card, on_overkill)


@app.command("target")
@with_options(correcting, card=whole_card(TargetCard, given=_target_options), zone=options_of(ZoneFigures))
def target(
    card: TargetCard,
    zone: ZoneFigures,
    number: Annotated[
        int | None, typer.Argument(parser=values.target, metavar="[TARGET]", help=f"The Target card's number. {_MANY}")
    ] = None,
) -> Action | Deferred:
    """Type in, correct or show a Target card, and its zone in the open campaign.

    \b
    Example:
      fulcrum card target 7 --hits 6 --trait hard,fixed
    """
    if zone == ZoneFigures():
        return enter(TARGETS, str(number) if number else None, card)
    if not number:
        raise typer.BadParameter("name the target.")
    return EnterCards(TARGETS.only(str(number), card), zone)


@app.command("weapon")
@with_options(correcting, card=whole_card(WeaponCard))
def weapon(
    name: Annotated[
        str | None, typer.Argument(parser=values.name, metavar="[WEAPON]", help=f"Its name on the counter. {_MANY}")
    ] = None,
    *,
    card: WeaponCard,
    unmark: Annotated[list[Any], typer.Option(parser=_weapon_marks, help="Clear a mark.")] = [],
) -> Action | Deferred:
    """Type in, correct or show a weapon counter.

    \b
    Example:
      fulcrum card weapon KAB-500L --kind ground --hit 3/5/7/9 --altitude high
    """
    return enter(WEAPONS, name, _unmarked(card, unmark))


@app.command("enemy")
@with_options(correcting, card=whole_card(EnemyCard))
def enemy(
    name: Annotated[
        str | None, typer.Argument(parser=values.name, metavar="[ENEMY]", help=f"Its name on the counter. {_MANY}")
    ] = None,
    *,
    card: EnemyCard,
    mark: Annotated[list[Any], typer.Option(parser=_enemy_marks, help="Any of those four marks.")] = [],
    unmark: Annotated[list[Any], typer.Option(parser=_enemy_marks, help="Clear a mark.")] = [],
) -> Action | Deferred:
    """Type in, correct or show a Site or Bandit counter.

    \b
    Example:
      fulcrum card enemy F-4 --kind bandit --attack 3/6/9 --defense 1
    """
    return enter(ENEMIES, name, _unmarked(reduce(overlay, mark, card), unmark))


@app.command("skill")
@with_options(correcting, card=whole_card(SkillCard))
def skill(
    card: SkillCard,
    name: Annotated[
        str | None,
        typer.Argument(parser=values.name, metavar="[SKILL]", help="Its name. With none, it asks for the whole sheet."),
    ] = None,
    confirm: Annotated[
        bool, typer.Option("--confirm", help="Your sheet agrees with the series' Skill of this name.")
    ] = False,
) -> Action | Deferred:
    """Type in, correct or show a Skill from your Skills sheet.

    The rulebook names only Fighter Pilot, so the rest are yours to type: a name and a sentence for each.

    \b
    Examples:
      fulcrum card skill "My Skill" --does "+1 on Cannon rolls"
      fulcrum card skill Agile --confirm
    """
    if confirm:
        name = choose(name or "", list(SERIES_SKILLS), "Skill of the series")
        card = overlay(series_skill(name), card)
    return enter(SKILLS, name, card)


@app.command("area")
@with_options(correcting)
def area(
    which: Annotated[Any, typer.Argument(parser=values.area, metavar="AREA", help="The Area.")],
    touches: Annotated[
        list[Any],
        typer.Argument(parser=values.areas, metavar="AREA...", help="Every Area that shares an edge with it."),
    ],
) -> EnterCards:
    """Correct the assumed layout of the Tactical Display.

    \b
    Example:
      fulcrum card area nne nnw pn pne
    """
    return EnterCards(AREAS.only(which, AreaCard(tuple(touches))))
