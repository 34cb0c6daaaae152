"""The Typer app: words in, a `Command` out. Only the module of the command that is typed gets loaded."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module
from itertools import islice
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup
from typer.models import CommandInfo

from fulcrum_cli.commands.catalog import CATALOG, SECTIONS
from fulcrum_cli.commands.options import (
    CampaignOption,
    Command,
    DryRunOption,
    ForceOption,
    JsonOption,
    Options,
    StrictOption,
)
from fulcrum_cli.model.errors import Usage
from fulcrum_cli.model.names import did_you_mean

_HELP = ("-h", "--help")


def declared(name: str, wanted: str | None = None) -> dict[str, CommandInfo]:
    """The commands in a top-level name's modules. With `wanted`, it stops at the module that has that one."""
    found: dict[str, CommandInfo] = {}
    for module in CATALOG[name].modules.split():
        if wanted not in found:
            app = import_module(f"fulcrum_cli.commands.functions.{module}").app
            found |= {info.name or info.callback.__name__: info for info in app.registered_commands}
    return found


def subcommands(name: str) -> list[str]:
    return list(declared(name)) if CATALOG[name].about else []


def _app(**settings: Any) -> typer.Typer:
    context = {"help_option_names": list(_HELP), "max_content_width": 100}
    return typer.Typer(add_completion=False, rich_markup_mode=None, context_settings=context, **settings)


@cache
def leaf(top: str, name: str) -> Any:
    """One command, built by Typer. None if there is no such command."""
    info = declared(top, name).get(name)
    if not info or not info.callback:
        return None
    app = _app()
    app.command(name, cls=Leaf, context_settings=info.context_settings)(info.callback)
    return typer.main.get_command(app)


def find(words: Sequence[str]) -> tuple[str, Any]:
    """The name of the command that a line begins with, and the command; None if there is none."""
    top, sub = [*map(str.lower, words), "", ""][:2]
    if top not in CATALOG:
        return top, None
    if not CATALOG[top].about:
        return top, leaf(top, top)
    if not sub or sub.startswith("-"):
        return top, leaf(top, CATALOG[top].default or "")
    return f"{top} {sub}", leaf(top, sub)


def grouped(command: Any, words: Sequence[str]) -> Iterator[tuple[Any, list[str]]]:
    """Each option with its value; and each other word alone, with None."""
    options = {flag: each for each in command.params for flag in each.opts if flag.startswith("-")}
    rest = iter(words)
    for word in rest:
        option = options.get(word.partition("=")[0])
        if word == "--":
            yield None, [word, *rest]
        elif option and not option.is_flag and "=" not in word:
            yield option, [word, *islice(rest, 1)]
        else:
            yield option, [word]


class Leaf(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.meta["repeated"] = tuple(self._repeated(args)) if ctx.allow_interspersed_args else ()
        # A leading space keeps `-1` or `- a note` from being read as an option; every value parser strips it.
        return super().parse_args(ctx, [f" {word}" if re.match(r"-[0-9/]|-[^=]* ", word) else word for word in args])

    def _repeated(self, args: list[str]) -> Iterator[str]:
        given: dict[str, list[str]] = {}
        for option, typed in grouped(self, args):
            if option and not option.is_flag and not option.multiple:
                given.setdefault(option.opts[0], []).append(" ".join(typed))
        for flag, times in given.items():
            if len(times) > 1:
                yield f"{flag} is given {len(times)} times, and only the last counts: {times[-1]}"

    def invoke(self, ctx: Any) -> Command:
        what, options = super().invoke(ctx)
        return Command(what, options._replace(notices=ctx.meta["repeated"]))


class Group(TyperGroup):
    """Such as `setup`."""

    def list_commands(self, ctx: Any) -> list[str]:
        return subcommands(str(self.name))

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if command := leaf(str(self.name), cmd_name.lower()):
            return command
        hint = did_you_mean(cmd_name, self.list_commands(ctx))
        raise Usage(f"No such command: {self.name} {cmd_name[:60]}.{hint}", f"See: {ctx.command_path} --help")

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if args and (args[0] in _HELP or not args[0].startswith("-")):
            return super().parse_args(ctx, args)
        if default := CATALOG[str(self.name)].default:
            return super().parse_args(ctx, [default, *args])
        choices = ", ".join(self.list_commands(ctx))
        raise Usage(f"{self.name} needs one of: {choices}.", f"See: {ctx.command_path} --help")


@cache
def _group(name: str) -> Any:
    app = _app(name=name, cls=Group, help=CATALOG[name].about)
    app.callback()(lambda: None)
    return typer.main.get_command(app)


class Root(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(CATALOG)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        name = cmd_name.lower()
        if name in CATALOG:
            return _group(name) if CATALOG[name].about else leaf(name, name)
        homes = [f"'{top} {name}'" for top in CATALOG if name in subcommands(top)]
        hint = f" Did you mean {' or '.join(homes)}?" if homes else did_you_mean(name, CATALOG)
        raise Usage(f"No such command: {name[:60]}.{hint}", "See: fulcrum --help")

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for heading, names in SECTIONS.items():
            with formatter.section(heading):
                formatter.write_dl([(name, self.get_command(ctx, name).get_short_help_str(100)) for name in names])


def _fulcrum(
    ctx: typer.Context,
    campaign: CampaignOption = None,
    json: JsonOption = False,
    dry_run: DryRunOption = False,
    force: ForceOption = False,
    strict: StrictOption = False,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """An unofficial companion and campaign recorder for the board game Fulcrum Leader.

    Each command has its own --help, with examples. To begin: fulcrum play
    """
    ctx.obj.update(options=Options(campaign, json, dry_run, force, strict), version=version)


@cache
def _root() -> Any:
    app = _app(name="fulcrum", cls=Root, invoke_without_command=True)
    app.callback()(_fulcrum)
    return typer.main.get_command(app)


def examples(command: Any) -> list[str]:
    return re.findall(r"(?m)^ +(fulcrum .*)", getattr(command, "help", None) or "")


def parse(words: Sequence[str]) -> Command | None:
    """None if the words asked for help, which has then been printed."""
    if any(re.search(r"[\0\ud800-\udfff]", word) for word in words):
        raise Usage("The command holds bytes that are not text.", "Set the terminal to UTF-8, and type it again.")
    root: dict[str, Any] = {}
    try:
        with _root().make_context("fulcrum", list(words), obj=root) as context:
            command = _root().invoke(context)
    except typer.Exit:
        return None
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        example = [f"For example: {line}" for line in examples(context and context.command)[:1]]
        path = context.command_path if context else "fulcrum"
        raise Usage(error.format_message(), *example, f"See: {path} --help") from None
    except ValueError as error:  # a card whose numbers contradict each other
        raise Usage(f"{str(error)[0].upper()}{str(error)[1:]}.", "Check the numbers against the card.") from None
    if root["version"] or command is None:
        status = import_module("fulcrum_cli.commands.functions.status")
        command = Command(status.version if root["version"] else status.bare, Options())
    return Command(command.what, command.options.within(root["options"]))
