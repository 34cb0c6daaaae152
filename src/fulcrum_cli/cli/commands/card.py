"""`card`: typing in, correcting and showing one card."""

from functools import partial, reduce
from typing import Annotated, Any

import typer
from msgspec.structs import replace

from fulcrum_cli.cli import card_entry, values
from fulcrum_cli.cli.card_options import NumbersArgument, TargetArgument, options_of, target_options
from fulcrum_cli.cli.options import Deferred, with_options, writing
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.day import EnterCards, ZoneFigures
from fulcrum_cli.model.box import AIRCRAFT, ENEMIES, GCI_CREWS, PILOTS, SKILLS, TARGETS, WEAPONS, C, Shelf, overlay
from fulcrum_cli.model.cards import (
    BOOKKEEPING,
    AircraftCard,
    EnemyCard,
    GciCard,
    PilotCard,
    Side,
    SkillCard,
    TargetCard,
    WeaponCard,
)
from fulcrum_cli.model.data import said
from fulcrum_cli.model.errors import Usage
from fulcrum_cli.model.fields import marks_of
from fulcrum_cli.model.names import listed
from fulcrum_cli.model.vocabulary import LEVELS, Level

app = typer.Typer()


_GCI_FIELDS = (*BOOKKEEPING, "sa", "ignore_event", "gives_ata", "gives_atg", "gives_ecm")
_weapon_marks, _enemy_marks = (values.Parser(marks_of(kind).form) for kind in (WeaponCard, EnemyCard))


def enter(shelf: Shelf[C], name: str, typed: C) -> Action | Deferred:
    """With values, record them. With none, show the card, or ask for it."""
    if typed == shelf.blank:
        return partial(card_entry.open_card, shelf=shelf, name=name)
    return EnterCards(shelf.only(name, typed))


def _with_side(shelf: Shelf[Any], name: str, card: Any, level: Level | None, side: Side) -> Action | Deferred:
    if side == Side() and card == shelf.blank:
        return partial(card_entry.open_card, shelf=shelf, name=name, level=level)
    if side == Side():
        return enter(shelf, name, card)
    if not level:
        raise Usage("Those numbers belong to one side of the card.", "Give its Skill Level after the name.")
    return enter(shelf, name, replace(card, **{level: side}))


def _unmarked(card: C, marks: list[C]) -> C:
    return replace(card, **{key: False for each in marks for key in said(each)})


@app.command("pilot")
@with_options(writing, side=options_of(Side), card=options_of(PilotCard))
def pilot(
    callsign: Annotated[str, typer.Argument(parser=values.name, metavar="CALLSIGN", help="As on the card.")],
    side: Side,
    card: PilotCard,
    level: Annotated[
        Any,
        typer.Argument(
            parser=values.level, metavar="[LEVEL]", help=f"The side: {listed(LEVELS, 'or')}.", show_default=False
        ),
    ] = None,
    numbers: NumbersArgument = None,
) -> Action | Deferred:
    """Type in, correct or show one side of a Pilot's card.

    \b
    Example:
      fulcrum card pilot "Onyx 103" skilled 9/2/6/10 --ata 2/0 --atg 1/-1
    """
    return _with_side(PILOTS, callsign, card, level, overlay(numbers, side))


@app.command("gci")
@with_options(writing, side=options_of(Side, *_GCI_FIELDS), card=options_of(GciCard))
def gci(
    station: Annotated[str, typer.Argument(parser=values.name, metavar="STATION", help="The radar station.")],
    side: Side,
    card: GciCard,
    level: Annotated[
        Any, typer.Argument(parser=values.level, metavar="[LEVEL]", help="The side; average if not given.")
    ] = None,
) -> Action | Deferred:
    """Type in, correct or show one side of a GCI Crew's card.

    \b
    Example:
      fulcrum card gci North skilled --promotion 14 --sa 1 --gives-ata 1
    """
    if not level and side != Side():
        level = "average"
    return _with_side(GCI_CREWS, station, card, level, side)


@app.command("aircraft")
@with_options(writing, card=options_of(AircraftCard))
def aircraft(
    name: Annotated[str, typer.Argument(parser=values.name, metavar="AIRCRAFT", help="The type.")],
    card: AircraftCard,
) -> Action | Deferred:
    """Type in, correct or show what all Pilots of an Aircraft type share.

    \b
    Example:
      fulcrum card aircraft MiG-27 --wp 6 --weapons R-60,Kh-25 --unguided-kg 500
    """
    return enter(AIRCRAFT, name, card)


@app.command("target")
@with_options(writing, card=target_options, zone=options_of(ZoneFigures))
def target(number: TargetArgument, card: TargetCard, zone: ZoneFigures) -> Action | Deferred:
    """Type in, correct or show a Target card, and its zone in the open campaign.

    \b
    Example:
      fulcrum card target 7 --hits 6 --trait hard,fixed
    """
    if zone == ZoneFigures():
        return enter(TARGETS, str(number), card)
    return EnterCards(TARGETS.only(str(number), card), zone)


@app.command("weapon")
@with_options(writing, card=options_of(WeaponCard))
def weapon(
    name: Annotated[str, typer.Argument(parser=values.name, metavar="WEAPON", help="Its name on the counter.")],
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
@with_options(writing, card=options_of(EnemyCard))
def enemy(
    name: Annotated[str, typer.Argument(parser=values.name, metavar="ENEMY", help="Its name on the counter.")],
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
@with_options(writing, card=options_of(SkillCard))
def skill(
    card: SkillCard,
    name: Annotated[
        str | None,
        typer.Argument(parser=values.name, metavar="[SKILL]", help="Its name. With none, it asks for the whole sheet."),
    ] = None,
) -> Action | Deferred:
    """Type in, correct or show a Skill from your Skills sheet.

    The rulebook names only Fighter Pilot, so the rest are yours to type. The rules apply the effects given here.

    \b
    Example:
      fulcrum card skill "My Skill" --text "One more Cool." --cool 1
    """
    if name:
        return enter(SKILLS, name, card)
    if card != SkillCard():
        raise typer.BadParameter("name the Skill.")
    return card_entry.skills_sheet
