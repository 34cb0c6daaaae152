"""What a player types at a question, read as he means it."""

import re
from collections.abc import Sequence
from itertools import takewhile

from fulcrum_cli.commands.parser import Leaf, Parser
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.fields import fields_of
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.text import understood
from fulcrum_cli.model.errors import Ambiguous, Usage
from fulcrum_cli.model.names import find_card
from fulcrum_cli.model.vocabulary import LEGS

_AMOUNTS = (*(key.replace("_", "-") for key in fields_of(Effects) if key != "pilots"), "cool", "cannon")
_TITLES = (
    "CARD",
    "EVENT",
    "ASSET",
    "NAME",
    "NAME|SHEET",
    "SHEET",
    "SKILL",
    "ENEMY",
    "WEAPON",
    "AIRCRAFT",
    "STATION",
    "CALLSIGN",
)
_PROSE = ("note", "lookup")
_OWN_PAIRS = ("mission stress", "card track", "card cup")  # their arguments are written KEY=VALUE too
_PLAIN_ENGLISH = ("force", "strict", "help", "json")  # as in "Show of force"
_SIGNED = re.compile(r"[+-][0-9]")


def in_full(parser: Parser, words: Sequence[str]) -> list[str]:
    """A command as the parser takes it: `key=value` and bare marks become options, and a title needs no quotes."""
    name, command = parser.find(words)
    if not command or name in _PROSE:
        return list(words)
    head, rest = list(words[: len(name.split())]), words[len(name.split()) :]
    if name == "amend":
        start = next((at for at, word in enumerate(rest) if parser.find(rest[at:])[1] and word.islower()), len(rest))
        return [
            *head,
            *(_as_option(word) or _mark(command, word) or word for word in rest[:start]),
            *in_full(parser, rest[start:]),
        ]
    places = command.arguments
    if "--does" in command.options:
        rest = _with_words(command, rest, has_a_title=bool(places))
    titled = bool(places) and places[-1].nargs == 1 and places[-1].metavar in _TITLES
    needed = sum(place.required for place in places)
    arguments, options = list[str](), list[str]()
    for option, typed in command.grouped(_paired(rest) if titled else rest):
        word = typed[0]
        in_a_title = titled and not options and word in _PLAIN_ENGLISH
        if option or word.startswith("--") or word == "-h":
            options += typed
        elif (pair := _pair(name, command, word)) is not None:
            options += pair
        elif len(arguments) >= needed and not in_a_title and (mark := _mark(command, word)):
            options.append(mark)
        elif titled and _SIGNED.match(word) and arguments and "--does" in command.options:
            raise Usage("It is not clear where the title ends.", "Put a colon after it, as in Lecture: lose 1 SO")
        elif titled and len(arguments) == len(places) and not options:
            arguments[-1] += f" {word}"
        else:
            arguments.append(word)
    return [*head, *arguments, *options]


def _with_words(command: Leaf, words: Sequence[str], *, has_a_title: bool) -> Sequence[str]:
    """Return a line with its plain words as one option: those after `Title:`, or all of them if it has no title."""
    loose = list(takewhile(lambda word: not word.startswith("--") and "=" not in word, words))
    start = next((at + 1 for at, word in enumerate(loose) if word.endswith(":")), len(loose)) if has_a_title else 0
    if start == len(loose) > 1 and understood(" ".join(loose)):  # there is no title, only what it did
        start = 0
    if not loose[start:] or all(_mark(command, word) for word in loose[start:]):
        return words
    title = [*loose[: start - 1], loose[start - 1].removesuffix(":")] if start else []
    return [*title, "--does", " ".join(loose[start:]), *words[len(loose) :]]


def _as_option(word: str) -> str | None:
    found = re.fullmatch(r"([A-Za-z][A-Za-z_-]*)=(.*)", word)
    return f"--{found[1].lower().replace('_', '-')}={found[2]}" if found else None


def _pair(name: str, command: Leaf, word: str) -> list[str] | None:
    """The option that `key=value` stands for. A mistyped key becomes one too, so that it is refused by name."""
    if not (spelled := _as_option(word)):
        return None
    flag, _, value = spelled.partition("=")
    option = command.options.get(flag)
    if option and option.is_flag:
        return [flag] if formats.YES_NO.read(value) else []
    return [spelled] if option or name not in _OWN_PAIRS else None


def _mark(command: Leaf, word: str) -> str | None:
    """Only in lower case, so that a word of a title can be told apart by its capital."""
    if word in LEGS and "--phase" in command.options:
        return f"--phase={word}"
    option = command.options.get(f"--{word}")
    return f"--{word}" if option and option.is_flag else None


def _paired(words: Sequence[str]) -> list[str]:
    """`loyalty +1` as `loyalty=+1`."""
    found: list[str] = []
    for word in words:
        if found and found[-1].lower() in _AMOUNTS and _SIGNED.match(word):
            found[-1] += f"={word}"
        else:
            found.append(word)
    return found


def is_known(typed: str, titles: Sequence[str]) -> bool:
    """Whether the rules would take it for one of these, or ask which."""
    try:
        return find_card(typed, titles) is not None
    except Ambiguous:
        return True
