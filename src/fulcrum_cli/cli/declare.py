"""How a command is declared: a plain function whose annotations say how each argument is typed."""

import inspect
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from typing import Annotated, Any, NamedTuple, TypeVar, get_args

from typer import BadParameter

from fulcrum_cli.cli import values
from fulcrum_cli.cli.catalog import CATALOG
from fulcrum_cli.cli.values import Parser
from fulcrum_cli.model import limits

F = TypeVar("F", bound=Callable[..., Any])


class Arg(NamedTuple):
    """A positional argument. One annotated as a tuple takes all that are left."""

    metavar: str
    help: str
    parse: Parser = values.name


class Opt(NamedTuple):
    """An option, named for its parameter unless `flag` says otherwise. With no metavar it is a switch."""

    help: str
    metavar: str = ""
    parse: Parser = values.number
    flag: str = ""
    add: Callable[[Any, Any], Any] | None = None  # how repeats add up; otherwise the last counts


class Flags(NamedTuple):
    """A shared group of options: the parameters of `gather`, whose result the command receives."""

    gather: Callable[..., Any]


class Options(NamedTuple):
    """The options that belong to the dispatcher, not to any one command."""

    campaign: str | None = None
    json: bool = False
    dry_run: bool = False
    force: bool = False
    dice: tuple[int | None, ...] = ()
    no_campaign: bool = False
    seed: int | None = None
    times: int | None = None
    notices: tuple[str, ...] = ()

    def within(self, outer: "Options") -> "Options":
        """Options given before the command, or to the script that it is in, hold for it too."""
        return self._replace(
            campaign=self.campaign or outer.campaign,
            json=self.json or outer.json,
            dry_run=self.dry_run or outer.dry_run,
            force=self.force or outer.force,
        )


def reading(
    campaign: Annotated[str | None, Opt("The campaign file.", "FILE", values.text, "--campaign -c")] = None,
    json: Annotated[bool, Opt("Print one JSON object, and never prompt.")] = False,
) -> Options:
    return Options(campaign, json)


def writing(
    base: Annotated[Options, Flags(reading)],
    dry_run: Annotated[bool, Opt("Show what would happen, and write nothing.")] = False,
) -> Options:
    return base._replace(dry_run=dry_run)


def acting(
    base: Annotated[Options, Flags(writing)],
    force: Annotated[bool, Opt("Override a rule; the journal records it.")] = False,
    dice: Annotated[tuple[int | None, ...], Opt("Physical dice, in order: 5,8.", "D", values.each(values.face))] = (),
) -> Options:
    if None in dice[:-1]:
        raise BadParameter("auto has all the remaining dice rolled, so it comes last in --dice.")
    return base._replace(force=force, dice=dice)


def rolling(
    base: Annotated[Options, Flags(acting)],
    no_campaign: Annotated[bool, Opt("Leave the open campaign alone.")] = False,
    seed: Annotated[int | None, Opt("Repeatable dice; implies --no-campaign.", "N", values.seed)] = None,
    times: Annotated[
        int | None, Opt("Roll N times; implies --no-campaign.", "N", values.whole(1, limits.TIMES))
    ] = None,
) -> Options:
    return base._replace(no_campaign=no_campaign or seed is not None or times is not None, seed=seed, times=times)


class Declared(NamedTuple):
    function: Callable[..., Any]
    options: Callable[..., Options]
    passes_on: bool


DECLARED: dict[str, Declared] = {}


def command(words: str, options: Callable[..., Options] = acting, *, passes_on: bool = False) -> Callable[[F], F]:
    """Declare `fulcrum WORDS`. Its docstring is its help, and ends with examples.

    A function returns the action that it stands for. One whose first parameter is `desk` is run by the dispatcher
    instead, and returns a page. With `passes_on`, options after the arguments are left for another command.
    """

    def register(function: F) -> F:
        DECLARED[words] = Declared(function, options, passes_on)
        return function

    return register


class Parameter(NamedTuple):
    key: str
    declared: inspect.Parameter
    how: Arg | Opt

    @property
    def many(self) -> bool:
        kind = get_args(self.declared.annotation)[0]
        return any(get_args(each)[1:] == (...,) for each in (kind, *get_args(kind)))

    @property
    def flags(self) -> list[str]:
        return (
            (self.how.flag or f"--{self.declared.name.replace('_', '-')}").split() if isinstance(self.how, Opt) else []
        )


@cache
def annotated(function: Callable[..., Any]) -> list[tuple[inspect.Parameter, Arg | Opt | Flags]]:
    found = inspect.signature(function).parameters.values()
    return [(each, get_args(each.annotation)[1]) for each in found if each.name != "desk"]


def parameters(function: Callable[..., Any], prefix: str = "") -> Iterator[Parameter]:
    """A function's parameters, with its shared groups spread out."""
    for declared, how in annotated(function):
        if isinstance(how, Flags):
            yield from parameters(how.gather, f"{prefix}{declared.name}__")
        else:
            yield Parameter(prefix + declared.name, declared, how)


def all_parameters(words: str) -> list[Parameter]:
    return [*parameters(DECLARED[words].function), *parameters(DECLARED[words].options, "options__")]


def load(name: str, wanted: str | None = "") -> None:
    """Import a top-level command's modules, stopping at the one that declares `wanted`; with None, at the first."""
    for module in CATALOG[name].modules.split()[: 1 if wanted is None else None]:
        if wanted not in DECLARED:
            import_module(f"fulcrum_cli.cli.commands.{module}")


def subcommands(name: str) -> list[str]:
    load(name)
    return [words.split()[1] for words in DECLARED if words.startswith(f"{name} ")]
