"""Remedies in words. A command stands last on a line that is never wrapped, so that it can be pasted."""

from collections.abc import Iterable, Iterator
from typing import Protocol

from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.tools import OpenCard
from fulcrum_cli.model.cards.box import EXPANSIONS, SHEETS
from fulcrum_cli.model.cards.missing import Key, MissingValue
from fulcrum_cli.model.names import slug
from fulcrum_cli.model.remedies import Add, Omit, Remedy, Step
from fulcrum_cli.views.page import Line


class Speller(Protocol):
    def name(self, action: Action) -> str:
        """Its command's name alone."""

    def command(self, action: Action) -> str:
        """Its whole command, for a script to read."""

    def line(self, action: Action) -> str:
        """A line to paste into a shell, which reaches the same campaign."""

    def field(self, name: str) -> str:
        """The option for one of an action's fields."""

    def want(self, want: MissingValue, action: object) -> str:
        """The option that takes a missing value."""


def lines(remedies: Iterable[Remedy], speller: Speller, style: str = "") -> Iterator[Line]:
    for remedy in remedies:
        if isinstance(remedy, Step):
            yield from _step(remedy, speller, style)
        elif isinstance(remedy, Add):
            option = speller.field(remedy.field) + ("" if remedy.value is None else f" {slug(str(remedy.value))}")
            yield Line(f"{remedy.label}, add {option}." if remedy.label else f"Add {option}.", style, 4)
        elif isinstance(remedy, Omit):
            yield Line(f"Leave out {speller.field(remedy.field)}.", style)
        elif isinstance(remedy, str):
            yield from (Line(text, style, 4) for text in remedy.splitlines())


def _step(step: Step, speller: Speller, style: str) -> Iterator[Line]:
    command = speller.line(step.action)
    if len(step.label) < 8:
        yield Line(f"{step.label}: {command}", style, None)
    elif len(step.label) + len(command) < 78:
        yield Line(f"{step.label}: {command}", style, None, f"{step.label}:")
    else:
        yield from (Line(f"{step.label}:", style, 0), Line(f"  {command}", style, None))
    if step.instead:
        yield Line(f"  or: {', '.join(map(speller.command, step.instead))}", style, 6)
    if step.first:
        yield Line(f"  or first: {', '.join(map(speller.name, step.first))}", style, 6)


def text(remedies: Iterable[Remedy], speller: Speller) -> str:
    return "\n".join(line.text for line in lines(remedies, speller))


def for_wants(wants: Iterable[MissingValue]) -> dict[OpenCard, list[MissingValue]]:
    """Return the `card` commands that would take these values, each with its own."""
    places: dict[Key, list[MissingValue]] = {}
    for want in wants:
        if want.field not in [each.field for each in places.setdefault(want.entered_at, [])]:
            places[want.entered_at].append(want)
    return {_opening(place, together): together for place, together in places.items()}


def _opening(place: Key, wants: list[MissingValue]) -> OpenCard:
    """A track, the cup, the zones and the expansions are given as arguments, and so have no options to name."""
    whole = place[2:3] in (("tracks",), ("spaces",), ("cup",), ("angles",)) or place[2:] == ("zones",)
    if place[0] == EXPANSIONS.key or (place[0] == SHEETS.key and whole):
        return OpenCard(place)
    return OpenCard(place, tuple(want.field.word for want in wants))
