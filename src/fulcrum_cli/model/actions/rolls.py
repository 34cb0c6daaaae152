"""Actions that roll dice."""

from fulcrum_cli.model.actions import Roll
from fulcrum_cli.model.vocabulary import Leg


class RollD10(Roll, frozen=True, tag="roll d10"):
    lower: bool = False


class RollCsar(Roll, frozen=True, tag="roll csar"):
    phase: Leg | None = None
    expend: int = 0
    wp_penalty: int | None = None
