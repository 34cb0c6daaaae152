"""What the policy answers."""

from typing import NamedTuple

from fulcrum_cli.model.actions import Action


class Advice(NamedTuple):
    actions: tuple[Action, ...]  # in order; none if only the player can go on
    why: str
