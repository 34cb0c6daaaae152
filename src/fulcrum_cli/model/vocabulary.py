"""The game's fixed words, and the bounded numbers and texts that cards and campaigns are made of."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from fulcrum_cli.model import limits

Length = Literal["short", "medium", "long"]
Level = Literal["newbie", "green", "average", "skilled", "veteran", "legendary"]
Track = Literal["loyalty", "intel", "infra", "ops"]
Role = Literal["combat", "support", "aew"]
Speed = Literal["fast", "slow"]
Altitude = Literal["high", "low"]
Status = Literal["okay", "shaken", "unfit", "missing", "dismissed"]
LossPenalty = Literal["negligible", "nominal", "moderate", "severe"]
Phase = Literal["setup", "daily-operations", "mission", "daily-summary", "ended"]
Leg = Literal["target-bound", "over-target", "home-bound"]
CsarResult = Literal["quick-recovery", "recovered-under-fire", "missing-in-action"]
WeaponKind = Literal["air", "ground", "pod", "nuclear"]
EnemyKind = Literal["site", "bandit"]
SkillUse = Literal["always", "mission", "once"]
Condition = Literal["white", "yellow", "red"]
Order = Literal["identify", "escort", "attack"]
Tactic = Literal["stern", "beam", "pincer", "high-aspect"]
Cause = Literal["identify", "escort", "interfere"]
OptionalRule = Literal[
    "one-more-or-less", "random-squadron", "high-stress", "gunfighting", "persistent-damage", "irreplaceable"
]
Ruling = Literal["abort-stress", "fizkultura", "severe-loss", "center-bandit", "persistent-vp", "er-at-bogeys"]
Trait = Literal[
    "1 bandit", "2 bandits", "air objs", "big", "bonus", "dispersed", "fixed", "friendly fire", "ground objs", "hard",
    "improvement", "naval", "nuclear", "objective", "overkill", "penalty", "scramble", "secondary", "small", "soft",
    "-1 stress", "+1 stress", "+2 stress", "-1 turn", "+1 turn", "vehicle",
]  # fmt: skip

LENGTHS: tuple[Length, ...] = get_args(Length)
LEVELS: tuple[Level, ...] = get_args(Level)
TRACKS: tuple[Track, ...] = get_args(Track)
LEGS: tuple[Leg, ...] = get_args(Leg)

# The values of each switch. The first holds in a campaign that names neither.
RULINGS: dict[Ruling, tuple[str, str]] = {
    "abort-stress": ("full", "zone"),
    "fizkultura": ("plus-2", "plus-2-and-cool"),
    "severe-loss": ("missing", "destroyed"),
    "center-bandit": ("each-turn", "once"),
    "persistent-vp": ("remainder", "half-remainder"),
    "er-at-bogeys": ("free", "escalates"),
}

AMOUNT_PATTERN = r"^[+-]?[0-9]{1,3}(/[+-]?[0-9]{1,3}/[+-]?[0-9]{1,3})?$"

Number = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Count = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=limits.NUMBER)]
Total = Annotated[int, Meta(ge=-limits.TOTAL, le=limits.TOTAL)]
Tally = Annotated[int, Meta(ge=0, le=limits.TOTAL)]
Year = Annotated[int, Meta(ge=1900, le=2100)]
Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME)]
Text = Annotated[str, Meta(max_length=limits.TEXT)]
TargetKey = Annotated[str, Meta(pattern=r"^[1-9][0-9]{0,2}$")]
Amount = Number | Annotated[str, Meta(pattern=AMOUNT_PATTERN)]

_TITLES = {
    "so": "SO", "vp": "VP", "xp": "XP", "aew": "AEW", "gci": "GCI", "missing-in-action": "Missing in Action",
    "target-bound": "Target-Bound", "over-target": "Over-Target", "home-bound": "Home-Bound", "setup": "Set-up",
    "one-more-or-less": "One More or Less", "irreplaceable": "Nobody is Irreplaceable",
    "approach-north": "North Approach", "approach-east": "East Approach", "approach-south": "South Approach",
    "approach-west": "West Approach", "-1 stress": "-1 Stress", "-1 turn": "-1 Turn",
    "stern": "Stern Conversion", "beam": "Beam Entry",
}  # fmt: skip


def title(word: str) -> str:
    """One of the fixed words, as the game prints it."""
    return _TITLES.get(word) or word.replace("-", " ").title()


def add_amounts(one: int | str, other: int | str) -> int | str:
    if isinstance(one, int) and isinstance(other, int):
        return one + other
    return "/".join(f"{by_length(one, length) + by_length(other, length):+}" for length in LENGTHS)


def by_length(amount: int | str, length: Length) -> int:
    """Resolve a card's `1/2/3` form. A leading minus covers all three figures."""
    if isinstance(amount, int):
        return amount
    figures = amount.split("/")
    figure = figures[LENGTHS.index(length) if len(figures) > 1 else 0]
    return -int(figure) if amount[0] == "-" and figure[0] not in "+-" else int(figure)
