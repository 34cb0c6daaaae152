"""The Typer app: words in, a `Command` out. It builds only the command that is typed."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from inspect import getdoc, signature
from itertools import islice
from operator import methodcaller
from typing import Annotated, Any, cast, get_args

import typer
from msgspec import Struct
from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption
from typer.models import CommandInfo

from fulcrum_cli.commands.options import (
    CampaignOption,
    Command,
    DryRunOption,
    ForceOption,
    Function,
    JsonOption,
    Options,
    StrictOption,
)
from fulcrum_cli.model.cards.formats import TextFormat
from fulcrum_cli.model.clauses.text import FX, is_pairs, said_back, understood
from fulcrum_cli.model.errors import Usage
from fulcrum_cli.model.names import did_you_mean

_HELP = ("-h", "--help")
_SECTIONS_DESCRIBED = 3
_SUMMARY = 120  # characters, of a command's first sentence in a list


class Listing(Struct, frozen=True):
    """A top-level name."""

    modules: str = ""  # that hold its hand-written functions
    about: str = ""  # of a group; a single command has its docstring
    default: str | None = None  # the subcommand that a bare group stands for


class HelpWanted(Exception):
    """Carries a help page out of Typer, which would print it."""


class _Context(typer.Context):
    def get_help(self) -> str:
        raise HelpWanted(super().get_help())


def _shared_options(command: TyperCommand | TyperGroup) -> Iterator[str]:
    """Yield a paragraph for each `help` topic that describes some of a command's options."""
    for topic, heading in (("effects", "Effects"), ("options", "Common options")):
        if flags := [each.opts[0] for each in command.params if topic_of(each) == topic]:
            named = " ".join(flags if topic == "options" else (*flags[:8], "and more"))
            yield f"{heading}: {named}. See: fulcrum help {topic}"


def topic_of(parameter: object) -> str | None:
    """Return the `help` topic that describes a shared option. Typer's own use for this field is with rich's help."""
    return parameter.rich_help_panel if isinstance(parameter, TyperOption) else None


class Leaf(TyperCommand):
    """A command with none within it."""

    context_class = _Context

    @cached_property
    def arguments(self) -> list[TyperArgument]:
        return [each for each in self.params if isinstance(each, TyperArgument)]

    @cached_property
    def options(self) -> dict[str, TyperOption]:
        """Its options, by each of their flags."""
        return {flag: each for each in self.params if isinstance(each, TyperOption) for flag in each.opts}

    @cached_property
    def text_formats(self) -> dict[str | None, TextFormat]:
        """The format of each parameter that takes a value, by its name."""
        assert self.callback
        parameters = signature(self.callback).parameters
        parsers = {name: get_args(each.annotation)[1].parser for name, each in parameters.items()}
        return {name: parser.text_format for name, parser in parsers.items() if parser}

    def format_options(self, ctx: Any, formatter: Any) -> None:
        """List its own parameters. The options that many commands share are only named."""
        arguments = [
            (each.metavar, f"{each.help}  [required]" if each.required else each.help) for each in self.arguments
        ]
        options = [
            each.get_help_record(ctx) for each in self.params if isinstance(each, TyperOption) and not topic_of(each)
        ]
        for heading, rows in (("Arguments", arguments), ("Options", options)):
            if rows:
                with formatter.section(heading):
                    formatter.write_dl(rows, col_max=22)
        for text in _shared_options(self):
            formatter.write_paragraph()
            formatter.write_text(text)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.meta["own words"] = args if ctx.allow_interspersed_args else []  # `amend` holds another command's
        # A leading space keeps `-1` or `- a note` from being read as an option; every value parser strips it.
        return super().parse_args(ctx, [f" {word}" if re.match(r"-[0-9/]|-[^=]* ", word) else word for word in args])

    def grouped(self, words: Sequence[str]) -> Iterator[tuple[TyperOption | None, list[str]]]:
        """Yield each option with its value; and each other word alone, with None."""
        rest = iter(words)
        for word in rest:
            option = self.options.get(word.partition("=")[0])
            if word == "--":
                yield None, [word, *rest]
            elif option and not option.is_flag and "=" not in word:
                yield option, [word, *islice(rest, 1)]
            else:
                yield option, [word]

    def _repeated(self, args: list[str]) -> Iterator[str]:
        given: dict[str, list[str]] = {}
        for option, typed in self.grouped(args):
            if option and not option.is_flag and not option.multiple:
                given.setdefault(option.opts[0], []).append(" ".join(typed))
        for flag, times in given.items():
            if len(times) > 1:
                yield f"{flag} is given {len(times)} times, and only the last counts: {times[-1]}"

    def _understood(self, args: list[str]) -> Iterator[str]:
        """Say back each text that is read from plain words."""
        for option, typed in self.grouped(args):
            text = typed[-1] if typed[1:] else typed[0].partition("=")[2]
            takes_words = option and not option.is_flag and self.text_formats[option.name].pattern == FX.pattern
            if takes_words and not is_pairs(text) and (effects := understood(text)):
                yield said_back(effects)

    def invoke(self, ctx: Any) -> Command:
        command: Command = super().invoke(ctx)
        words = ctx.meta["own words"]
        options = command.options._replace(
            notices=tuple(self._repeated(words)), readings=tuple(self._understood(words))
        )
        return Command(command.what, options, ctx.command_path.removeprefix("fulcrum ").lower())


class Group(TyperGroup):
    """A name with commands within it, such as `setup`."""

    context_class = _Context
    parser: "Parser"
    name: str

    def get_command(self, ctx: object, cmd_name: str) -> Leaf:
        if command := self.parser.leaf(f"{self.name} {cmd_name.lower()}"):
            return command
        hint = did_you_mean(cmd_name, self.parser.subcommands(self.name))
        raise Usage(f"No such command: {self.name} {cmd_name[:60]}.{hint}", f"See: fulcrum {self.name} --help")

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if args and (args[0] in _HELP or not args[0].startswith("-")):
            return super().parse_args(ctx, args)
        if default := self.parser.listings[self.name].default:
            return super().parse_args(ctx, [default, *args])
        choices = ", ".join(self.parser.subcommands(self.name))
        raise Usage(f"{self.name} needs one of: {choices}.", f"See: fulcrum {self.name} --help")

    def format_options(self, ctx: object, formatter: Any) -> None:
        """Describe its commands. Typer would cut each description to fit one line."""
        with formatter.section("Commands"):
            names = self.parser.subcommands(self.name)
            formatter.write_dl([(name, self.get_command(ctx, name).get_short_help_str(_SUMMARY)) for name in names])


class Root(TyperGroup):
    context_class = _Context
    parser: "Parser"

    def get_command(self, ctx: object, cmd_name: str) -> Group | Leaf:
        parser, name = self.parser, cmd_name.lower()
        if command := name in parser.listings and (parser.group(name) or parser.leaf(name)):
            return command
        homes = [f"'{top} {name}'" for top in parser.listings if name in parser.subcommands(top)]
        hint = f" Did you mean {' or '.join(homes)}?" if homes else did_you_mean(name, parser.listings)
        raise Usage(f"No such command: {name[:60]}.{hint}", "See: fulcrum --help")

    def format_options(self, ctx: object, formatter: Any) -> None:
        """Describe the commands of play, and name the rest."""
        for place, (heading, names) in enumerate(self.parser.sections.items()):
            with formatter.section(heading):
                if place < _SECTIONS_DESCRIBED:
                    formatter.write_dl(
                        [(name, self.get_command(ctx, name).get_short_help_str(_SUMMARY)) for name in names]
                    )
                else:
                    formatter.write_text(", ".join(names))
        formatter.write_paragraph()
        formatter.write_text(*_shared_options(self))


def _app(name: str = "fulcrum") -> typer.Typer:
    context = {"help_option_names": list(_HELP), "max_content_width": 100}
    return typer.Typer(name=name, add_completion=False, rich_markup_mode=None, context_settings=context)


def _fulcrum(
    ctx: typer.Context,
    campaign: CampaignOption = None,
    json: JsonOption = False,
    dry_run: DryRunOption = False,
    force: ForceOption = False,
    strict: StrictOption = False,
    version: Annotated[bool, typer.Option("--version", help="Print the version.", rich_help_panel="options")] = False,
) -> None:
    """An unofficial companion and recorder for the board game Fulcrum Leader.

    Each command has its own --help, with examples. To begin: fulcrum ui
    """
    ctx.meta.update(options=Options(campaign, json, dry_run, force, strict), version=version)


def examples(command: object) -> list[str]:
    return re.findall(r"(?m)^ +(fulcrum .*)", getattr(command, "help", None) or "")


class Parser:
    """Reads command lines. It is handed the commands, some of which read lines themselves."""

    def __init__(
        self,
        sections: dict[str, dict[str, Listing]],
        subcommands: Callable[[str], list[str]],
        load: Callable[[str], CommandInfo | None],
        bare: Function,
    ) -> None:
        """`bare` answers a line that has no command in it."""
        self._bare = bare
        self.sections, self._subcommands, self._load = sections, subcommands, load
        self.listings = {name: listing for section in sections.values() for name, listing in section.items()}
        self._leaves: dict[str, Leaf] = {}
        self._groups: dict[str, Group] = {}

    def subcommands(self, name: str) -> list[str]:
        return self._subcommands(name) if self.listings[name].about else []

    def leaf(self, name: str) -> Leaf | None:
        """Return the command of this whole name, built by Typer, if there is one."""
        if name not in self._leaves and (info := self._load(name)) and info.callback:
            # Typer would wrap the examples, unless they are marked.
            about = re.sub(r"(?m)^Examples?:", "\b\n\\g<0>", getdoc(info.callback) or "")
            app = _app()
            app.command(name.split()[-1], cls=Leaf, help=about, context_settings=info.context_settings)(info.callback)
            self._leaves[name] = cast(Leaf, typer.main.get_command(app))
        return self._leaves.get(name)

    def find(self, words: Sequence[str]) -> tuple[str, Leaf | None]:
        """Return the name that a line begins with, and its command if it has one."""
        top, sub = [*map(str.lower, words), "", ""][:2]
        if not (listing := self.listings.get(top)):
            return top, None
        if not listing.about:
            return top, self.leaf(top)
        if not sub or sub.startswith("-"):
            return top, self.leaf(f"{top} {listing.default}")
        return f"{top} {sub}", self.leaf(f"{top} {sub}")

    def group(self, name: str) -> Group | None:
        """Return the group of this top-level name, built by Typer, if it is one."""
        if name not in self._groups and (about := self.listings[name].about):
            app = _app(name)
            app.callback(cls=Group, help=about)(lambda: None)
            self._groups[name] = cast(Group, typer.main.get_command(app))
            self._groups[name].parser = self
        return self._groups.get(name)

    @cached_property
    def _root(self) -> Root:
        app = _app()
        app.callback(cls=Root, invoke_without_command=True)(_fulcrum)
        root = cast(Root, typer.main.get_command(app))
        root.parser = self
        return root

    def parse(self, words: Sequence[str]) -> Command:
        """Return what a line stands for, without running it."""
        if any(re.search(r"[\0\ud800-\udfff]", word) for word in words):
            raise Usage("The command holds bytes that are not text.", "Set the terminal to UTF-8, and type it again.")
        try:
            with self._root.make_context("fulcrum", list(words)) as root:
                command: Command | None = self._root.invoke(root)
        except HelpWanted as page:
            return Command(methodcaller("write", f"{page}\n"), Options(), "help")
        except typer.TyperException as error:
            context = getattr(error, "ctx", None)
            example = [f"For example: {line}" for line in examples(context and context.command)[:1]]
            path = context.command_path if context else "fulcrum"
            raise Usage(error.format_message(), *example, f"See: {path} --help") from None
        except ValueError as error:  # a card whose numbers contradict each other
            raise Usage(f"{str(error)[0].upper()}{str(error)[1:]}.", "Check the numbers against the card.") from None
        if root.meta["version"] or not command:
            command = Command(partial(self._bare, version=root.meta["version"]), Options())
        return command._replace(options=command.options.within(root.meta["options"]), words=tuple(words))
