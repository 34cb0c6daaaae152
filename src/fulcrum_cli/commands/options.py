"""The options that belong to the shell rather than to one command, and the decorator that shares options out."""

import inspect
from collections.abc import Callable
from functools import partial, wraps
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from fulcrum_cli.commands import values
from fulcrum_cli.model import limits
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.cards import formats

if TYPE_CHECKING:
    from fulcrum_cli.views.page import Page

Function = Callable[..., Any]
Deferred = Callable[[Any], "Action | Page | None"]  # work that needs the shell, which calls it


class Options(NamedTuple):
    campaign: str | None = None
    json: bool = False
    dry_run: bool = False
    force: bool = False
    strict: bool = False
    dice: tuple[int | str | None, ...] = ()
    choices: tuple[str, ...] = ()
    no_campaign: bool = False
    seed: int | None = None
    times: int | None = None
    tally: bool = False
    this_campaign: bool = False
    notices: tuple[str, ...] = ()  # about how the command was typed
    readings: tuple[str, ...] = ()  # what was understood of each text in plain words

    def within(self, outer: "Options") -> "Options":
        """Options given before the command, or to the script that it is in, hold for it too."""
        return self._replace(
            campaign=self.campaign or outer.campaign,
            json=self.json or outer.json,
            dry_run=self.dry_run or outer.dry_run,
            force=self.force or outer.force,
            strict=self.strict or outer.strict,
            this_campaign=self.this_campaign or outer.this_campaign,
        )


class Command(NamedTuple):
    """A line, understood but not yet run."""

    what: Action | Deferred
    options: Options
    name: str = ""  # such as `day draw`
    words: tuple[str, ...] = ()  # as the journal is to have them
    as_typed: bool = False  # the player typed it whole, at a prompt


def with_options(common: Function | None = None, /, **groups: Function) -> Callable[[Function], Function]:
    """Give a Typer function the parameters of other functions, and hand it their results.

    With `common` options it is a command, and yields a `Command`: either the action that it returns or, if it takes
    the `shell`, the function itself, to be called later.
    """

    def decorate(function: Function) -> Function:
        own = inspect.signature(function).parameters
        parameters: list[inspect.Parameter] = []
        for name, parameter in own.items():
            if name in groups:
                parameters += inspect.signature(groups[name]).parameters.values()
            elif name != "shell":
                parameters.append(parameter)
        parameters += inspect.signature(common).parameters.values() if common else ()

        @wraps(function)
        def gather(**given: object) -> object:
            arguments = {name: _joined(given[name]) for name in own if name != "shell" and name not in groups}
            arguments |= {name: call_with(group, given) for name, group in groups.items() if name in own}
            what = partial(function, **arguments) if "shell" in own else function(**arguments)
            return Command(what, call_with(common, given)) if common else what

        return takes(parameters, gather)

    return decorate


def takes(parameters: list[inspect.Parameter], function: Function) -> Function:
    """Show Typer these parameters as the function's own."""
    keywords = [parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY) for parameter in parameters]
    vars(function)["__signature__"] = inspect.Signature(keywords)
    function.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return function


def call_with(group: Function, given: dict[str, object]) -> Any:
    """Call a group of options with its own share of the values that Typer has read."""
    return group(**{name: _joined(given[name]) for name in inspect.signature(group).parameters})


def _joined(value: object) -> object:
    """`--pilot a,b --pilot c` is one list."""
    if not isinstance(value, list):
        return value
    return [item for part in value for item in (part if isinstance(part, list) else [part])]


_common = partial(typer.Option, rich_help_panel="options")
_common_option = partial(values.option, topic="options")
CampaignOption = Annotated[str | None, _common_option(formats.FILE, "The campaign file.", "--campaign", "-c")]
JsonOption = Annotated[bool, _common("--json", help="Print one JSON object, and never prompt.")]
DryRunOption = Annotated[bool, _common("--dry-run", help="Show what would happen, and write nothing.")]
StrictOption = Annotated[bool, _common("--strict", help="Stop even for a value that only checks a rule.")]
ThisCampaignOption = Annotated[
    bool, _common("--this-campaign", help="Typed figures hold for this campaign alone, and are not remembered.")
]
FromNowOnOption = Annotated[bool, _common("--force", help="Keep the old scores, if rescoring is refused.")]
ForceOption = Annotated[bool, _common("--force", help="Override a rule; the journal records it.")]
DiceOption = Annotated[
    list[int],
    _common_option(formats.FACES_AND_PICKS, "Your dice in order, or who was picked: 5,8."),
]
ChooseOption = Annotated[list[str], _common_option(formats.TEXT, "Your answer, where a card leaves a choice.")]


def reading(campaign: CampaignOption = None, json: JsonOption = False, strict: StrictOption = False) -> Options:
    return Options(campaign, json, strict=strict)


@with_options(base=reading)
def writing(base: Options, dry_run: DryRunOption = False, this_campaign: ThisCampaignOption = False) -> Options:
    return base._replace(dry_run=dry_run, this_campaign=this_campaign)


@with_options(base=writing)
def correcting(base: Options, force: FromNowOnOption = False) -> Options:
    return base._replace(force=force)


@with_options(base=writing)
def acting(base: Options, force: ForceOption = False, dice: DiceOption = [], choose: ChooseOption = []) -> Options:
    if None in dice[:-1]:
        raise typer.BadParameter("auto has all the remaining dice rolled, so it comes last in --dice.")
    return base._replace(force=force, dice=tuple(dice), choices=tuple(choose))


@with_options(base=acting)
def rolling(
    base: Options,
    no_campaign: Annotated[bool, _common("--no-campaign", help="Leave the open campaign alone.")] = False,
    seed: Annotated[int | None, _common_option(formats.SEED, "Repeatable dice; implies --no-campaign.")] = None,
    times: Annotated[
        int | None,
        _common_option(formats.whole(1, limits.TIMES), "Roll N times; implies --no-campaign."),
    ] = None,
    tally: Annotated[bool, _common("--tally", help="With --times: totals, beside the exact odds.")] = False,
) -> Options:
    if tally and times is None:
        raise typer.BadParameter("--tally counts the results of many rolls. Add --times N.")
    no_campaign = no_campaign or seed is not None or times is not None
    return base._replace(no_campaign=no_campaign, seed=seed, times=times, tally=tally)
