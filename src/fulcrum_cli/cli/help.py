"""Help, made from the commands' own declarations."""

import inspect
from collections.abc import Iterable, Iterator

from fulcrum_cli.cli.catalog import CATALOG, Listing
from fulcrum_cli.cli.declare import DECLARED, Arg, Parameter, all_parameters, subcommands
from fulcrum_cli.views.page import Line, glued
from fulcrum_cli.views.terminal import plain


def _docstring(words: str) -> list[str]:
    return (inspect.getdoc(DECLARED[words].function) or "").splitlines() if words in DECLARED else []


def examples(words: str) -> list[str]:
    return [line for line in _docstring(words) if line.startswith("fulcrum")]


def _two_columns(rows: Iterable[tuple[str, str]], width: int | None = None) -> Iterator[Line]:
    rows = list(rows)
    width = width or min(22, max(len(left) for left, _ in rows))
    return (Line(glued(f"  {left:<{width}} ") + f" {right}", hang=width + 4) for left, right in rows)


def root_help(about: str, sections: dict[str, dict[str, Listing]], width: int) -> str:
    lines = [Line("Usage: fulcrum [-c FILE] [--json] COMMAND ..."), Line(), Line(about, hang=0)]
    for heading, section in sections.items():
        lines += [
            Line(),
            Line(f"{heading}:"),
            *_two_columns(((name, each.summary) for name, each in section.items()), 10),
        ]
    more = "Each command has its own --help, with examples. --version prints the version."
    return plain([*lines, Line(), Line(more, hang=0), Line(), Line("Example:"), Line("  fulcrum demo")], width)


def group_help(name: str, width: int) -> str:
    names = subcommands(name)
    lines = [
        Line(f"Usage: fulcrum {name} COMMAND ..."),
        Line(),
        Line(CATALOG[name].summary, hang=0),
        Line(),
        Line("Commands:"),
    ]
    lines += _two_columns((each, _docstring(f"{name} {each}")[0]) for each in names)
    return plain([*lines, Line(), Line("Example:"), Line(f"  {examples(f'{name} {names[0]}')[0]}", hang=6)], width)


def _describe(parameter: Parameter) -> tuple[str, str]:
    how = parameter.how
    choices = getattr(how.parse, "choices", ())
    listing = f" One of: {', '.join(choices)}." if 0 < len(choices) <= 8 else ""
    return f"{', '.join(reversed(parameter.flags))} {how.metavar}".strip(), how.help + listing


def command_help(words: str, width: int) -> str:
    everything = all_parameters(words)
    arguments = [each for each in everything if isinstance(each.how, Arg)]
    common = [each for each in everything if each.key.startswith("options__")]
    own = [each for each in everything if each not in arguments and each not in common]
    usage = [
        form if each.declared.default is inspect.Parameter.empty else f"[{form}]"
        for each in arguments
        for form in [each.how.metavar + "..." * each.many]
    ]
    lines = [Line(" ".join(("Usage: fulcrum", words, *usage, "[OPTIONS]")), hang=9)]
    prose = "\n".join(line for line in _docstring(words) if not line.startswith("fulcrum"))
    for paragraph in filter(None, prose.strip().split("\n\n")):
        lines += [Line(), Line(" ".join(paragraph.split()), hang=0)]
    for heading, group in (("Arguments", arguments), ("Options", own), ("Common options", common)):
        lines += [Line(), Line(f"{heading}:"), *_two_columns(map(_describe, group))] if group else []
    shown = examples(words)
    lines += [
        Line(),
        Line("Examples:" if len(shown) > 1 else "Example:"),
        *(Line(f"  {each}", hang=6) for each in shown),
    ]
    return plain(lines, width)
