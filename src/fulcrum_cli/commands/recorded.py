"""The commands that record an action. Each follows from the action's declaration; a few have more to them."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Annotated, NoReturn, TypeVar

import typer
from msgspec.structs import replace

from fulcrum_cli.commands import values
from fulcrum_cli.commands.card_options import RewardOption, for_the_same_pilots, with_reward
from fulcrum_cli.commands.field_options import options_of
from fulcrum_cli.commands.options import Deferred, Function, acting, rolling, with_options, writing
from fulcrum_cli.model.actions import BLANK, Action, Roll, board, day, mission, setup
from fulcrum_cli.model.actions.recorded import RECORDED
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import overlay
from fulcrum_cli.model.cards.fields import fields_of
from fulcrum_cli.model.cards.schema import SIDE_NUMBERS, Side
from fulcrum_cli.model.clauses.structure import NOTHING
from fulcrum_cli.model.errors import Usage
from fulcrum_cli.model.names import fold, whole_names
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.model.vocabulary import RULINGS, Altitude

if TYPE_CHECKING:
    from fulcrum_cli.commands.shell import Shell

F = TypeVar("F", bound=Function)
Titled = TypeVar("Titled", day.ZampolitCard, mission.Event)
_IRREGULAR: dict[type[Action], tuple[Function, dict[str, tuple[str, ...]]]] = {}


@cache
def commands() -> dict[str, type[Action]]:
    """Return every command, with the kind of action that it records."""
    return {
        name: kind
        for tag, kind in RECORDED.items()
        if kind.__doc__  # the `card` commands are written by hand, with their own help
        for name in (tag, *(variant.command for variant in kind.variants.values()))
    }


def help_of(name: str) -> str:
    kind = commands()[name]
    texts = {variant.command: variant.help for variant in kind.variants.values()}
    return texts.get(name) or kind.__doc__ or ""


def action_options(name: str, *, without: tuple[str, ...] = (), optional: tuple[str, ...] = ()) -> Function:
    """Return the parameters of a command, as a function that gives its action."""
    kind, marks = commands()[name], {}
    for key, variant in kind.variants.items():
        if variant.command == name:
            marks[key], without = True, (*without, *variant.without)
    keys = [key for key in kind.__struct_fields__ if key not in (*without, *kind.without)]

    def build(**given: object) -> Action:
        action = kind(**marks, **given)
        if isinstance(action, Roll) and not action.applied and (idle := set(given) & set(action.for_a_pilot)):
            raise typer.BadParameter(f"--{fields_of(kind)[min(idle)].word} has a meaning only with --pilot.")
        return action

    return options_of(kind, *keys, optional=optional, into=build)


def function_of(name: str) -> Function:
    """Return a command as a Typer function."""
    kind = commands()[name]
    function, how = _IRREGULAR.get(kind, (lambda action: action, {}))
    common = rolling if issubclass(kind, Roll) else writing if kind.clerical else acting
    command = with_options(common, action=action_options(name, **how))(function)
    command.__doc__ = help_of(name)
    return command


def _irregular(kind: type[Action], **how: tuple[str, ...]) -> Callable[[F], F]:
    """Have a function check or finish the action that is read, with any further parameters that it declares."""

    def register(function: F) -> F:
        _IRREGULAR[kind] = function, how
        return function

    return register


@_irregular(setup.NewCampaign, optional=("name", "length", "seed"))
def _new(action: setup.NewCampaign) -> Action:
    from fulcrum_cli.session.live import fresh_seed
    from fulcrum_cli.session.new_campaign import PRACTICE_SHEETS

    sheet = action.sheet or (PRACTICE_SHEETS[bool(action.typed.interceptor)] if action.practice else None)
    if not action.name and not sheet:
        raise typer.BadParameter("give the campaign a NAME, or name its sheet with --sheet.")
    return replace(
        action, name=action.name or "", sheet=sheet, seed=fresh_seed() if action.seed is None else action.seed
    )


@_irregular(setup.ChooseRuling)
def _ruling(action: setup.ChooseRuling) -> Action:
    return replace(action, value=formats.one_of(RULINGS[action.name]).read(action.value))


@_irregular(mission.Event, optional=("effects",))
def _titled(action: Titled) -> Titled:
    """Words that say that a card does nothing are the same as --no-effect."""
    return replace(action, effects=action.effects or NOTHING, no_effect=action.no_effect or action.effects == NOTHING)


@_irregular(day.ZampolitCard, optional=("effects",))
def _zampolit(action: day.ZampolitCard) -> Action:
    action = _titled(action)
    on_success, on_failure = (
        for_the_same_pilots(each, action.effects) for each in (action.on_success, action.on_failure)
    )
    return replace(action, on_success=on_success, on_failure=on_failure)


@_irregular(day.DrawTarget)
def _draw(action: day.DrawTarget, on_overkill: RewardOption = []) -> Action:
    return replace(action, typed=with_reward(action.typed, on_overkill))


@_irregular(day.SelectTargets)
def _select(
    action: day.SelectTargets,
    second: Annotated[int | None, values.argument(formats.TARGET, "The same as --secondary.", "SECONDARY")] = None,
) -> Action:
    if second and action.secondary:
        raise typer.BadParameter("a Day has one Primary, and one Secondary at most.")
    return replace(action, secondary=action.secondary or second)


@_irregular(day.Note)
def _note(action: day.Note) -> Action:
    with values.as_bad_parameter():
        text = formats.TEXT.read(action.text)
    if not text:
        raise typer.BadParameter("the note is empty.")
    return day.Note(text)


@_irregular(day.Replace, without=("callsign", "level"))
def _replace(
    action: day.Replace,
    new: Annotated[
        list[str],
        values.argument(formats.TEXT, "CALLSIGN [LEVEL] [P/C/O/S]. Drawn from the box if not given.", "NEW..."),
    ] = [],
) -> Action:
    if [word.lower() for word in new] == ["none"]:
        return replace(action, decline=True)
    if (action.decline and new) or len(new) > 3:
        raise typer.BadParameter("give one new Pilot, or --decline.")
    level, numbers = None, Side()
    for word in new[1:]:
        if "/" in word:
            numbers = SIDE_NUMBERS.read(word)
        else:
            level = formats.LEVEL.read(word)
    callsign = formats.NAME.read(new[0]) if new else None
    return replace(action, callsign=callsign, level=level, side=overlay(numbers, action.side))


@_irregular(mission.Abort)
def _abort(
    action: mission.Abort,
    everyone: Annotated[bool, typer.Option("--all", help="Everyone; before launch, the Mission is not flown.")] = False,
) -> Action:
    if bool(action.pilots) == everyone:
        raise typer.BadParameter("name the Pilots who Abort, or give --all.")
    return action


@_irregular(mission.AddHits)
def _hits(action: mission.AddHits) -> Action:
    if action == mission.AddHits():
        raise typer.BadParameter("give the Hits to add, or --objectives.")
    return action


@_irregular(mission.Arm, optional=("weapons",))
def _arm(action: mission.Arm) -> Action | Deferred:
    def offer_weapons(shell: "Shell") -> NoReturn:
        shell.show_loadout(action.pilot)
        raise Usage("Missing argument 'WEAPON...'.", Step(mission.Arm(action.pilot, BLANK), "Name what he loads"))

    return action if action.weapons else offer_weapons


_ALTITUDES: dict[str, Altitude] = {"high": "high", "h": "high", "low": "low", "l": "low"}


@_irregular(board.Move)
def _move(
    typed: Annotated[
        list[str],
        values.argument(
            formats.each(formats.NAME), "Who (everyone, if nobody), where, high or low.", "PILOT|AREA|ALT..."
        ),
    ],
) -> Action:
    typed = whole_names(typed, formats.AREA_SPELLINGS)
    where = [formats.AREA_SPELLINGS[fold(word)] for word in typed if fold(word) in formats.AREA_SPELLINGS]
    heights = [_ALTITUDES[fold(word)] for word in typed if fold(word) in _ALTITUDES]
    pilots = tuple(word for word in typed if fold(word) not in (*formats.AREA_SPELLINGS, *_ALTITUDES, "all"))
    if not where and not heights:
        with values.as_bad_parameter():
            formats.AREA.read(typed[-1])  # which says what an Area looks like
    if len(where) > 1 or len(heights) > 1:
        raise typer.BadParameter("one command takes one Area and one altitude.")
    return board.Move(pilots, where[0] if where else None, heights[0] if heights else None)
