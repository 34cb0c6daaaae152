"""What stands on the Tactical Display, while the program referees a Mission."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta

from fulcrum_cli.model.data import Data
from fulcrum_cli.model.display import Area
from fulcrum_cli.model.vocabulary import Altitude, Count, EnemyKind, Name, Number, Positive, Speed, Tally, Total

# closing: the move that a High Aspect Intercept forces before Turn 1.
BoardStep = Literal["placement", "extended-range", "closing", "fast", "enemy", "slow", "move", "home-bound"]
EnemyId = Annotated[str, Meta(pattern=r"^[sb][0-9]{1,5}$")]
TARGET = "target"  # stands for the Target card wherever an enemy's id may

STEP_NAMES: dict[BoardStep, str] = {
    "placement": "Placing Aircraft",
    "extended-range": "Extended Range",
    "closing": "High Aspect move",
    "fast": "Fast Aircraft Attack",
    "enemy": "Sites and Bandits Attack",
    "slow": "Slow Aircraft Attack",
    "move": "Aircraft Move",
    "home-bound": "Home-Bound",
}


class Enemy(Data, frozen=True):
    """One Site, or one aircraft: a double Bomber counter is two of these."""

    kind: Literal["site", "bandit", "bogey"]
    name: Name
    area: Area
    objective: bool = False
    red: tuple[Area, ...] | None = None  # the Red Zone of its Angle of Attack counter
    counter: Count | None = None  # its place in the sheet's cup, which lacks it meanwhile
    angle: Count | None = None  # likewise, of its Angle of Attack counter
    acted: bool = False  # this Turn


class Position(Data, frozen=True):
    """One Aircraft. All but its Area and altitude start afresh each Turn."""

    area: Area
    altitude: Altitude
    speed: Speed = "slow"  # fixed as the Turn starts (ruling C20)
    acted: tuple[Speed, ...] = ()
    moved: bool = False
    identified: bool = False
    interfered_with: bool = False
    high_stress: bool = False


class Incoming(Data, frozen=True):
    """An enemy's attack, waiting for the player's reaction."""

    enemy: EnemyId
    pilot: Name
    range: Count
    suppression_failed: bool = False


class Release(Data, frozen=True):
    """Weapons that have left an Aircraft and are rolled later: at Extended Range, or nuclear."""

    pilot: Name
    weapons: Annotated[tuple[Name, ...], Meta(min_length=1)]
    at: EnemyId | None = None
    mod: Number = 0
    skills: tuple[Name, ...] = ()


class Board(Data, frozen=True, dict=True):
    step: BoardStep
    turn: Count = 0
    by_hand: bool = False  # counters come from the physical cup
    serial: Tally = 0  # the number in the newest enemy's id
    enemies: dict[EnemyId, Enemy] = {}
    aircraft: dict[Name, Position] = {}
    sa_spent: dict[Name, Positive] = {}
    incoming: Incoming | None = None
    declared: tuple[Release, ...] = ()
    falling: tuple[Release, ...] = ()
    emp: Count = 0  # the Turn in which an EMP holds
    removals: dict[EnemyKind, Positive] = {}  # that the player has yet to choose
    removals_from: dict[EnemyKind, tuple[Area, ...]] = {}  # the Area of each of those that is held to one
    extra: dict[EnemyKind, Total] = {}  # the changes by Events and cards that are already in the Center
    extra_approach: dict[EnemyKind, Total] = {}  # likewise, in each Approach Area
    sites_moved: Count = 0  # of those that cards have the player move
    objectives: tuple[Name, ...] = ()  # those of a mixed group that Infra has left; empty if it removed none
    # Objectives not yet revealed. Which Bogey is which is decided only as each is revealed, so no file can tell.
    unseen: Count = 0
    revealed: tuple[Count, ...] = ()  # counters that were in the Bogey cup, and so are in the main one no more

    @cached_property
    def in_order(self) -> dict[str, Enemy]:
        return dict(sorted(self.enemies.items(), key=lambda item: int(item[0][1:])))

    def label(self, key: str) -> str:
        if key in self.enemies:
            return f"{self.enemies[key].name} {key}"
        return "the Target" if key == TARGET else key
