"""What a player types at a question, read as he means it."""

import re
from collections.abc import Sequence

from fulcrum_cli.cli.words import join, split
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.effects import Effects
from fulcrum_cli.model.names import candidates, same

Commands = Sequence[Action | list[str]]  # each an action, or the words of one
_SWITCHES = ("grounded", "optional", "override", "end-campaign", "evade")
_AMOUNTS = "|".join((*Effects.__struct_fields__, "cool", "cannon"))


def paired(answer: str) -> str:
    """`loyalty +1` as `loyalty=+1`."""
    return re.sub(rf"(?i)\b({_AMOUNTS}) +(?=[+-][0-9])", lambda found: f"{found[1].lower()}=", answer)


def as_flags(words: Sequence[str]) -> list[str]:
    """`so=-1 grounded` as `--so=-1 --grounded`."""
    return [f"--{word}" if word in _SWITCHES or re.match(r"[a-z][a-z-]*=", word) else word for word in words]


def titled(answer: str) -> list[str]:
    """A title, which needs no quotes, and then any options."""
    words = as_flags(split(paired(answer)))
    start = next((at for at, word in enumerate(words) if word.startswith("--")), len(words))
    return [" ".join(words[:start]), *words[start:]] if start else words


def whole_callsigns(words: Sequence[str], callsigns: Sequence[str]) -> list[str]:
    """`onyx 103` is one Pilot, not two."""
    found: list[str] = []
    for word in words:
        if found and same(f"{found[-1]} {word}", callsigns):
            found[-1] += f"-{word}"
        else:
            found.append(word)
    return found


def expand(words: list[str], flying: Sequence[str]) -> list[str]:
    """A subcommand typed at a question, in full. A roll may name its Pilot first, as `mission` commands do."""
    command, rest = words[:2], words[2:]
    if command in (["mission", "event"], ["day", "zampolit"]):
        return [*command, *titled(join(rest))]
    if command == ["setup", "skill"]:
        return [*command, *rest[:1], *titled(join(rest[1:]))]
    if command[0] == "roll" and len(rest) > (command[1] in ("attack", "suppress", "enemy", "interfere")):
        rest = [*rest[1:], f"pilot={rest[0]}"] if len(candidates(rest[0], flying)) == 1 else rest
    return words if command == ["mission", "stress"] else [*command, *as_flags(rest)]
