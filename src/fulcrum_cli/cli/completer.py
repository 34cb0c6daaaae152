"""What could come next on a command line, for the shells and for `play`. It never writes, locks or raises."""

from collections.abc import Iterable, Sequence
from typing import Any

from fulcrum_cli.cli.catalog import CATALOG
from fulcrum_cli.cli.declare import DECLARED, Arg, Parameter, all_parameters, load, subcommands
from fulcrum_cli.gate import glance, places
from fulcrum_cli.model.display import ALL_AREAS
from fulcrum_cli.model.names import slug

_SHELVES = {"CALLSIGN": "pilots", "STATION": "gci", "AIRCRAFT": "aircraft", "WEAPON": "weapons", "ENEMY": "enemies",
            "SKILL": "skills", "SHEET": "sheets"}  # fmt: skip
_ALWAYS = {
    "WEAPON": ("cannon",),
    "SKILL": ("fighter-pilot",),
    "TECHNIQUE": ("sirena", "landysh", "buket", "fasol"),
    "AREA": ALL_AREAS,
    "ALT": ("high", "low"),
    "YES": ("yes",),
    "NO": ("no",),
}


def complete(before: Sequence[str], current: str, home: places.Home | None) -> list[str]:
    """`before` is the finished words after `fulcrum`."""
    try:
        stem, rest = _split(current)
        return [
            stem + each
            for each in dict.fromkeys(_candidates(list(before), rest, home))
            if each.startswith(rest.lower())
        ]
    except Exception:  # whatever is wrong, the command itself will say so
        return []


def _split(current: str) -> tuple[str, str]:
    """What is settled in the word (a list so far, or a count such as `2x`), and what is being typed."""
    cut = current.rfind(",") + 1
    count, x, _ = current[cut:].partition("x")
    cut += len(count) + 1 if x and count.isdecimal() else 0
    return current[:cut], current[cut:]


def _candidates(before: list[str], current: str, home: places.Home | None) -> Iterable[str]:
    campaign = next((before[at + 1] for at, word in enumerate(before[:-1]) if word in ("-c", "--campaign")), None)
    while before and before[0].startswith("-"):
        del before[: 2 if before[0] in ("-c", "--campaign") else 1]
    if before[:1] == ["amend"] and len(before) > 1:
        del before[:2]
    if not before:
        return ("--help", "--json", "--campaign", "--version") if current.startswith("-") else CATALOG
    words = " ".join(before[:2])
    load(before[0], words)
    if words not in DECLARED and (words := before[0]) not in DECLARED:
        return subcommands(before[0]) if len(before) == 1 else ()
    parameters = all_parameters(words)
    options = {flag: each for each in parameters for flag in each.flags}
    if (wanted := options.get(before[-1])) and wanted.how.metavar:
        return _values(wanted, words, campaign, home)
    if current.startswith("-"):
        return [*(flag for flag in options if flag.startswith("--")), "--help"]
    typed = before[len(words.split()) :]
    given = sum(
        not word.startswith("--") and not (last in options and options[last].how.metavar)
        for last, word in zip(["", *typed], typed, strict=False)
        if word not in options
    )
    arguments = [each for each in parameters if isinstance(each.how, Arg)]
    wanted = arguments[given] if given < len(arguments) else arguments[-1] if arguments and arguments[-1].many else None
    return _values(wanted, words, campaign, home) if wanted else ()


def _values(parameter: Parameter, words: str, typed_path: str | None, home: places.Home | None) -> Iterable[str]:
    if choices := getattr(parameter.how.parse, "choices", ()):
        return (choice.replace(" ", "-") for choice in choices)
    kinds, campaign = parameter.how.metavar.split("=")[0].split("|"), glance.campaign(typed_path, home)
    return (value for kind in kinds for value in values_of(kind, words, campaign, home))


def values_of(kind: str, words: str, campaign: dict[str, Any], home: places.Home | None) -> Iterable[str]:
    mission = campaign.get("mission", {})
    if kind == "PILOT":
        in_the_air = words.startswith(("mission", "roll", "odds", "board")) and words != "mission event"
        return list((in_the_air and mission.get("flight")) or campaign.get("pilots", ()))
    if kind == "ID":
        return (*mission.get("board", {}).get("enemies", ()), *["target"] * (words == "board attack"))
    if kind == "TARGET":
        in_play = [*campaign.get("today", {}).get("drawn", ()), *campaign.get("improvements", ())]
        known = glance.names(campaign, home, "targets")
        return (
            map(str, in_play)
            if words == "day select"
            else (each for each in known if int(each) not in campaign.get("destroyed", ()))
        )
    if kind == "TERM":
        from fulcrum_cli.reference.entries import built_in

        return map(slug, (*(topic.name for topic in built_in()), *glance.names(campaign, home, "skills")))
    names = glance.names(campaign, home, _SHELVES[kind]) if kind in _SHELVES else ()
    return (*map(slug, names), *_ALWAYS.get(kind, ()))
