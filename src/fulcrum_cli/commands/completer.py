"""What could come next on a command line, for the shells and for `play`. It never writes or locks."""

import re
from collections.abc import Iterable, Sequence

from typer.core import TyperArgument, TyperOption

from fulcrum_cli.commands.parser import Leaf, Parser
from fulcrum_cli.model.cards.box import CARD_TYPES
from fulcrum_cli.model.display import ALL_AREAS
from fulcrum_cli.model.names import fold, slug
from fulcrum_cli.session import completion_data

_CARD_TYPES = {"CALLSIGN": "pilots", "STATION": "gci", "AIRCRAFT": "aircraft", "WEAPON": "weapons", "ENEMY": "enemies",
            "SKILL": "skills", "SHEET": "sheets", "ASSET": "assets", "EVENT": "events", "CARD": "zampolit"}  # fmt: skip
_ALWAYS = {
    "WEAPON": ("cannon",),
    "SKILL": ("fighter-pilot",),
    "TECHNIQUE": ("sirena", "landysh", "buket", "fasol"),
    "AREA": ALL_AREAS,
    "ALT": ("high", "low"),
    "campaign": ("campaign",),
}


def complete(parser: Parser, before: Sequence[str], current: str, campaign: str | None = None) -> list[str]:
    """`before` is the finished words after `fulcrum`. `campaign` is the file to use if they name none."""
    stem, rest = _split(current)
    candidates = dict.fromkeys(_candidates(parser, list(before), rest, campaign))
    return [stem + each for each in candidates if begins(each, rest)]


def begins(word: str, typed: str) -> bool:
    """A name may be begun as its card prints it, with quotes, accents or slashes."""
    if word.startswith(typed.lower()):
        return True
    return bool(re.search(r"[^a-zA-Z0-9=-]", typed) and fold(typed)) and fold(word).startswith(fold(typed))


def _split(current: str) -> tuple[str, str]:
    """What is settled in the word (a list so far, or a count such as `2x`), and what is being typed."""
    cut = current.rfind(",") + 1
    count, x, _ = current[cut:].partition("x")
    cut += len(count) + 1 if x and count.isdecimal() else 0
    return current[:cut], current[cut:]


def _candidates(parser: Parser, before: list[str], current: str, usual: str | None) -> Iterable[str]:
    campaign = next((before[at + 1] for at, word in enumerate(before[:-1]) if word in ("-c", "--campaign")), usual)
    while before and before[0].startswith("-"):
        del before[: 2 if before[0] in ("-c", "--campaign") else 1]
    if before[:1] == ["amend"] and len(before) > 1:
        del before[:2]
    if not before:
        return ("--help", "--json", "--campaign", "--version") if current.startswith("-") else parser.listings
    if len(before) == 1 and before[0] in parser.listings and parser.listings[before[0]].about:
        return parser.subcommands(before[0])
    name, command = parser.find(before)
    if not command:
        return ()
    typed = list(command.grouped(before[len(name.split()) :]))
    option = command.options.get(before[-1])
    if option and not option.is_flag and typed[-1][1] == before[-1:]:
        return _values(command, option, name, campaign)
    if current.startswith("-"):
        return [*(flag for flag in command.options if flag.startswith("--")), "--help"]
    arguments = command.arguments
    given = sum(1 for option, words in typed if not option and not words[0].startswith("--"))
    if name == "card forget" and given == 1:
        card_types = (card_type.key for card_type in CARD_TYPES if before[-1] in (card_type.word, card_type.key))
        return (
            slug(name)
            for card_type in card_types
            for name in completion_data.names(completion_data.CampaignNames(), card_type)
        )
    if given < len(arguments):
        return _values(command, arguments[given], name, campaign)
    return _values(command, arguments[-1], name, campaign) if arguments and arguments[-1].nargs < 0 else ()


def _values(command: Leaf, parameter: TyperArgument | TyperOption, words: str, typed_path: str | None) -> Iterable[str]:
    text_format = command.text_formats[parameter.name]
    if text_format.choices:
        return (choice.replace(" ", "-") for choice in text_format.choices)
    if "--asset" in parameter.opts:
        return map(slug, completion_data.campaign(typed_path).mission.assets)
    kinds = (parameter.metavar or "").strip("<>.").split("=")[0].split("|")
    campaign = completion_data.campaign(typed_path)
    return (value for kind in kinds for value in values_of(kind.strip(), words, campaign))


def values_of(kind: str, words: str, campaign: completion_data.CampaignNames) -> Iterable[str]:
    mission = campaign.mission
    if kind == "PILOT":
        in_the_air = words.startswith(("mission", "roll", "odds", "board")) and words != "mission event"
        return list((in_the_air and mission.flight) or campaign.pilots)
    if kind == "ID":
        return (*mission.board.enemies, *(["target"] if words == "board attack" else []))
    if kind == "TARGET":
        in_play = [*campaign.today.drawn, *campaign.improvements]
        known = completion_data.names(campaign, "targets")
        return (
            map(str, in_play)
            if words == "day select"
            else (each for each in known if int(each) not in campaign.destroyed)
        )
    if kind == "WORDS" and words == "lookup":
        from fulcrum_cli.reference.entries import built_in

        return map(slug, (*(topic.name for topic in built_in()), *completion_data.names(campaign, "skills")))
    card_type = _CARD_TYPES.get(kind)
    names = (
        completion_data.names(completion_data.CampaignNames() if words == "setup new" else campaign, card_type)
        if card_type
        else ()
    )
    return (*map(slug, names), *_ALWAYS.get(kind, ()))
