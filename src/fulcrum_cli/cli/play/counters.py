"""Counters whose names have a space in them, such as `2xIron Bomb`, typed without quotes in a list of others."""

import re
from collections.abc import Callable
from itertools import takewhile
from typing import Any

from fulcrum_cli.cli.play.shorthand import whole_names
from fulcrum_cli.model.box import ENEMIES, WEAPONS, Shelf
from fulcrum_cli.model.names import candidates

_LISTS: dict[str, tuple[Shelf[Any], int]] = {  # a command's counters, and how many words come before them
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


def joined(words: list[str], titles: Callable[[Shelf[Any]], list[str]], is_one: Callable[[str], bool]) -> list[str]:
    """A known name is joined up. Of two words that may be a new one, only the player can say."""
    shelf, start = _LISTS.get(" ".join(words[:2]), (None, 0))
    listed = list(takewhile(lambda word: not word.startswith("-"), words[start:]))
    if not shelf or len(listed) < 2:
        return words
    known, counters = [*titles(shelf), "Cannon"], list[str]()
    for word in whole_names(listed, known):
        first, second = _PLAIN_WORD.fullmatch(counters[-1] if counters else ""), _PLAIN_WORD.fullmatch(word)
        if first and second and not second["count"] and first["aim"] == second["aim"]:
            is_new = not (candidates(first["name"], known) and candidates(second["name"], known))
            if is_new and is_one(f"{first['name']} {second['name']}"):
                counters[-1] = f"{first['count'] or ''}{first['name']} {word}"
                continue
        counters.append(word)
    return [*words[:start], *counters, *words[start + len(listed) :]]
