"""Telling a script what an action went on without."""

from collections.abc import Sequence

from fulcrum_cli.model.actions.tools import Show
from fulcrum_cli.model.cards.known_names import PossibleTypo
from fulcrum_cli.model.cards.missing import MissingValue, in_order
from fulcrum_cli.model.facts import Fact
from fulcrum_cli.model.names import listed
from fulcrum_cli.model.remedies import Step

MOST_NAMED = 5  # values of one card


def facts(assumed: Sequence[MissingValue]) -> list[Fact]:
    if not assumed:
        return []
    wants = in_order(assumed)
    labels: dict[str, list[str]] = {}
    for want in wants:
        labels.setdefault(want.about, []).append(want.field.label)
    parts = "; ".join(_part(about, each) for about, each in labels.items())
    keys = [list(key) for key in dict.fromkeys(want.key for want in wants) if key]
    remedy = Step(Show("gaps"), "To add it, or to say that a card has none") if keys else None
    return [
        Fact("warning", note=f"Unknown, and so left out: {parts}.", remedy=remedy),
        Fact("result", what="assumed", after=keys),
    ]


def new_name(typo: PossibleTypo) -> Fact:
    return Fact("warning", note=f"'{typo.typed}' is taken as a new name. Did you mean {typo.known}?")


def _part(about: str, labels: list[str]) -> str:
    if len(labels) > MOST_NAMED:
        labels = [*labels[: MOST_NAMED - 1], f"{len(labels) - MOST_NAMED + 1} more"]
    return f"{listed(labels)} of {about}" if about else listed(labels)
