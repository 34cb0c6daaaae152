"""Entries of the look-up."""

from typing import Any, NamedTuple


class Topic(NamedTuple):
    name: str
    kind: str
    text: str
    source: str  # the rulebook's chapter, or where the player's own text is kept
    aliases: tuple[str, ...] = ()
    related: tuple[str, ...] = ()
    effects: dict[str, Any] | None = None  # of a Skill: what the rules apply


class Match(NamedTuple):
    topic: Topic
    exact: bool
