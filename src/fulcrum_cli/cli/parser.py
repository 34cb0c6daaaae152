"""One parser for the shell, scripts, guided play and amendments: words in, a request out."""

import inspect
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial, reduce
from itertools import islice
from typing import Annotated, Any, NamedTuple, cast

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption

from fulcrum_cli.cli.catalog import CATALOG, SECTIONS
from fulcrum_cli.cli.declare import (
    DECLARED,
    Arg,
    Flags,
    Opt,
    Options,
    Parameter,
    all_parameters,
    annotated,
    load,
    subcommands,
)
from fulcrum_cli.model.errors import Usage
from fulcrum_cli.model.names import did_you_mean

_SETTINGS = {"help_option_names": ["-h", "--help"]}
_ABOUT = "An unofficial companion and campaign recorder for the board game Fulcrum Leader."


class Request(NamedTuple):
    what: Any  # an action, or a function of the desk
    options: Options


def _arguments(function: Callable[..., Any], given: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """Gather the spread-out values again. What was not typed keeps the function's own default."""
    arguments = {}
    for declared, how in annotated(function):
        key = prefix + declared.name
        if isinstance(how, Flags):
            arguments[declared.name] = how.gather(**_arguments(how.gather, given, f"{key}__"))
        elif isinstance(how, Opt) and how.add and given[key]:
            arguments[declared.name] = reduce(how.add, given[key])
        elif isinstance(value := given[key], list):
            arguments[declared.name] = tuple(
                one for each in value for one in (each if isinstance(each, list) else [each])
            )
        elif value is not None and (value is not False or how.metavar):
            arguments[declared.name] = value
    return arguments


def _for_typer(parameter: Parameter) -> inspect.Parameter:
    how, required = parameter.how, parameter.declared.default is inspect.Parameter.empty
    kind: Any = list[str] if parameter.many or getattr(how, "add", None) else str if how.metavar else bool
    if isinstance(how, Arg):
        info = typer.Argument(metavar=how.metavar, help=how.help, parser=how.parse, show_default=False)
    else:
        parse = how.parse if how.metavar else None
        info = typer.Option(
            *parameter.flags, metavar=how.metavar or None, help=how.help, parser=parse, show_default=False
        )
    default = inspect.Parameter.empty if required else None if how.metavar else False
    return inspect.Parameter(
        parameter.key, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, info]
    )


def _grouped(words: str, args: Sequence[str]) -> Iterator[tuple[Parameter | None, list[str]]]:
    """Each option with its value, and each other word alone."""
    options = {flag: each for each in all_parameters(words) for flag in each.flags}
    rest = iter(args)
    for word in rest:
        option = options.get(word.partition("=")[0])
        if word == "--":
            yield None, [word, *rest]
        elif option and option.how.metavar and "=" not in word:
            yield option, [word, *islice(rest, 1)]
        else:
            yield option, [word]


def _repeated(words: str, args: Sequence[str]) -> Iterator[str]:
    given: dict[str, list[str]] = {}
    for option, typed in _grouped(words, args):
        if option and option.how.metavar and not option.many and not getattr(option.how, "add", None):
            given.setdefault(option.flags[0], []).append(" ".join(typed))
    for flag, times in given.items():
        if len(times) > 1:
            yield f"{flag} is given {len(times)} times, and only the last counts: {times[-1]}"


def without(line: list[str], flags: set[str]) -> list[str]:
    """A command, less some of its options."""
    parse(line)
    words = next((each for each in (" ".join(line[:2]).lower(), line[0].lower()) if each in DECLARED), None)
    words = words or f"{line[0].lower()} {CATALOG[line[0].lower()].default}"
    kept = (typed for option, typed in _grouped(words, line) if not option or not flags & set(option.flags))
    return [word for typed in kept for word in typed]


class Leaf(TyperCommand):
    words = ""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        # A leading space keeps `-1` or `- a note` from being read as an option; every value parser strips it.
        ctx.meta["repeated"] = [] if DECLARED[self.words].passes_on else list(_repeated(self.words, args))
        return super().parse_args(ctx, [f" {word}" if re.match(r"-[0-9]|-[^=]* ", word) else word for word in args])

    def invoke(self, ctx: Any) -> Request:
        what, options = super().invoke(ctx)
        return Request(what, options._replace(notices=tuple(ctx.meta["repeated"])))

    def format_help(self, ctx: Any, formatter: Any) -> None:
        from fulcrum_cli.cli.help import command_help

        formatter.write(command_help(self.words, formatter.width))


@cache
def _leaf(words: str) -> Leaf:
    function, options, passes_on = DECLARED[words]

    def request(**given: Any) -> Request:
        arguments = _arguments(function, given)
        deferred = "desk" in function.__annotations__
        return Request(
            partial(function, **arguments) if deferred else function(**arguments),
            options(**_arguments(options, given, "options__")),
        )

    request.__signature__ = inspect.Signature([_for_typer(each) for each in all_parameters(words)])  # type: ignore[attr-defined]
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(words.split()[-1], cls=Leaf, context_settings={"allow_interspersed_args": not passes_on})(request)
    leaf = cast(Leaf, typer.main.get_command(app))
    leaf.words = words
    return leaf


class Branch(TyperGroup):
    """The root (whose `words` are empty), or a group such as `setup`. Its commands are built when they are typed."""

    def __init__(self, words: str = "", **settings: Any) -> None:
        super().__init__(name=words or "fulcrum", rich_markup_mode=None, context_settings=_SETTINGS, **settings)
        self.words = words

    def list_commands(self, ctx: Any) -> list[str]:
        return subcommands(self.words) if self.words else list(CATALOG)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        words = f"{self.words} {cmd_name.lower()}".strip()
        if (self.words or words) in CATALOG:
            load(self.words or words, words if self.words else None)
            if words in DECLARED:
                return _leaf(words)
            if not self.words:
                return Branch(words)
        homes = [] if self.words else [f"'{name} {words}'" for name in CATALOG if words in subcommands(name)]
        hint = f" Did you mean {' or '.join(homes)}?" if homes else did_you_mean(cmd_name, self.list_commands(ctx))
        raise Usage(f"No such command: {words[:60]}.{hint}", f"See: {ctx.command_path} --help")

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if not self.words:
            return super().parse_args(ctx, args)
        if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help")):
            if not (default := CATALOG[self.words].default):
                choices = ", ".join(self.list_commands(ctx))
                raise Usage(f"{self.words} needs one of: {choices}.", f"See: {ctx.command_path} --help")
            args = [default, *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        request = super().invoke(ctx)
        if self.words:
            return request
        if ctx.params["version"] or request is None:
            load("status")
            request = Request(DECLARED["(version)" if ctx.params["version"] else "(bare)"].function, Options())
        before = Options(ctx.params["campaign"], ctx.params["json"], ctx.params["dry_run"], ctx.params["force"])
        return Request(request.what, request.options.within(before))

    def format_help(self, ctx: Any, formatter: Any) -> None:
        from fulcrum_cli.cli.help import group_help, root_help

        formatter.write(
            group_help(self.words, formatter.width) if self.words else root_help(_ABOUT, SECTIONS, formatter.width)
        )


@cache
def _root() -> Branch:
    switches = [
        TyperOption(param_decls=[flag], is_flag=True) for flag in ("--json", "--dry-run", "--force", "--version")
    ]
    return Branch(params=[TyperOption(param_decls=["--campaign", "-c"]), *switches], invoke_without_command=True)


def parse(words: Sequence[str]) -> Request | None:
    """None if the words asked for help, which has then been printed."""
    if any(re.search(r"[\0\ud800-\udfff]", word) for word in words):
        raise Usage("The command holds bytes that are not text.", "Set the terminal to UTF-8, and type it again.")
    try:
        request = _root().main(words, "fulcrum", standalone_mode=False, windows_expand_args=False)
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        path = context.command_path if context else "fulcrum"
        from fulcrum_cli.cli.help import examples

        example = "".join(
            f"For example: {line}\n" for line in examples(getattr(context and context.command, "words", ""))[:1]
        )
        raise Usage(error.format_message(), f"{example}See: {path} --help") from None
    except ValueError as error:  # a card whose numbers contradict each other
        raise Usage(f"{str(error)[0].upper()}{str(error)[1:]}.", "Check the numbers against the card.") from None
    return request if isinstance(request, Request) else None
