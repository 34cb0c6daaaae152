"""What the cards are typed in for."""

from typing import Literal, get_args

Purpose = Literal["ledger", "dice", "board", "forecast"]
PURPOSES: tuple[Purpose, ...] = get_args(Purpose)  # each needs all that the one before it does


def covers(purpose: Purpose, other: Purpose) -> bool:
    return PURPOSES.index(purpose) >= PURPOSES.index(other)
