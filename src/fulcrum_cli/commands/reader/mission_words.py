"""What a command typed during a Mission leaves open: an Event's phase, the aim, and where a counter's name ends."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from fulcrum_cli.commands.reader.shorthand import is_known, whole_names
from fulcrum_cli.guide.guide import Guide
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import ENEMIES, EVENTS, WEAPONS, CardType
from fulcrum_cli.model.cards.missing import in_action
from fulcrum_cli.model.names import candidates, same
from fulcrum_cli.model.vocabulary import LEGS
from fulcrum_cli.play import interview
from fulcrum_cli.play.streams import Prompt

_LISTS: dict[str, tuple[CardType[Any], int]] = {  # a command's counters, and how many words come before them
    "mission arm": (WEAPONS, 3),
    "mission expend": (WEAPONS, 3),
    "roll attack": (WEAPONS, 2),
    "roll suppress": (WEAPONS, 2),
    "odds attack": (WEAPONS, 2),
    "odds suppress": (WEAPONS, 2),
    "board attack": (WEAPONS, 3),
    "board suppress": (WEAPONS, 3),
    "board add": (ENEMIES, 3),
}
_PLAIN_WORD = re.compile(r"(?P<count>[0-9]+[xX])?(?P<name>[^\W\d_]+)(?P<aim>@\w+)?")


def completed(words: list[str], guide: Guide, prompt: Prompt) -> list[str]:
    if words[:2] == ["mission", "event"]:
        return _with_phase(words, guide, prompt)
    if words[:2] in (["roll", "attack"], ["odds", "attack"]):
        words = _with_aim(words, guide)
    return _with_whole_counters(words, guide, prompt)


def _with_aim(words: list[str], guide: Guide) -> list[str]:
    """A known enemy's name after the weapons is what they are fired at."""
    listed = list(takewhile(lambda word: not word.startswith("-"), words[2:]))
    enemies, weapons = guide.titles(ENEMIES), guide.counters(WEAPONS)
    for size in range(1, len(listed)):
        name = " ".join(listed[size:])
        if same(name, enemies) and not same(name, weapons):
            return [*words[: 2 + size], "--at", name, *words[2 + len(listed) :]]
    return words


def _with_phase(words: list[str], guide: Guide, prompt: Prompt) -> list[str]:
    """Where the guide cannot tell, a new card's phase is asked for: if its other parts will be, or if it attacks."""
    flags = {word.partition("=")[0] for word in words if word.startswith("-")}
    mission = guide.campaign.mission
    if flags & {"--phase", "--help", "-h"} or not mission or not mission.launched:
        return words
    if guide.leg:
        return [*words, f"--phase={guide.leg}"]
    is_new = words[2:] and not words[2].startswith("-") and not is_known(words[2], guide.titles(EVENTS))
    if not is_new or (flags and "--attack" not in flags):
        return words
    usual = next((leg for leg in LEGS if leg not in mission.events), LEGS[-1])
    want = in_action("phase", f"{words[2]} is new. Its phase", formats.one_of(LEGS), default=usual)
    ((_, phase),) = interview.ask_all(prompt, [want])
    return [*words, f"--phase={phase}"]


def _is_one_name(name: str, prompt: Prompt) -> bool:
    ((_, yes),) = interview.ask_all(prompt, [in_action("name", f"Is {name} one name", formats.YES_NO, default=True)])
    return bool(yes)


def _with_whole_counters(words: list[str], guide: Guide, prompt: Prompt) -> list[str]:
    """`2xIron Bomb`. A known name is joined up. Of two words that may be a new one, only the player can say."""
    card_type, start = _LISTS.get(" ".join(words[:2]), (None, 0))
    listed = list(takewhile(lambda word: not word.startswith("-"), words[start:]))
    if not card_type or len(listed) < 2:
        return words
    known = [*guide.counters(card_type), "Cannon"]
    counters = [name for run in _between_commas(listed) for name in _joined(run, known, prompt)]
    return [*words[:start], *counters, *words[start + len(listed) :]]


def _between_commas(words: list[str]) -> Iterator[list[str]]:
    run = []
    for word in words:
        if bare := word.removesuffix(","):
            run.append(bare)
        if word.endswith(","):
            yield run
            run = []
    yield run


def _joined(words: list[str], known: list[str], prompt: Prompt) -> list[str]:
    counters: list[str] = []
    for word in whole_names(words, known):
        first, second = _PLAIN_WORD.fullmatch(counters[-1] if counters else ""), _PLAIN_WORD.fullmatch(word)
        if first and second and not second["count"] and first["aim"] == second["aim"]:
            is_new = not (candidates(first["name"], known) and candidates(second["name"], known))
            if is_new and _is_one_name(f"{first['name']} {second['name']}", prompt):
                counters[-1] = f"{first['count'] or ''}{first['name']} {word}"
                continue
        counters.append(word)
    return counters
