"""What the after-action report has besides the Player Log: the story in full, the maps, and luck."""

from typing import Literal, NamedTuple

from msgspec import Struct

from fulcrum_cli.model.board import Enemy, Position
from fulcrum_cli.model.chronicle import Chronicle, DayRecord, Happening
from fulcrum_cli.model.effects import Effects
from fulcrum_cli.odds.luck import Measure, Tally


class Consequence(NamedTuple):
    """Something that a card or an adjustment did, or will do if the Primary goes one way."""

    effects: Effects
    when: Literal["", "success", "failure"] = ""


class Beat(Happening):
    """One sentence of the story."""

    text: str = ""  # of a card
    attacks: int = 0  # that an Event brings
    enemy: str = ""
    weapons: dict[str, int] = {}
    count: int = 0
    evading: bool = False
    changes: list[Consequence] = []

    @classmethod
    def of(cls, moment: Happening) -> "Beat":
        return cls(moment.kind, moment.who, moment.detail, moment.target)


class TurnMap(Struct):
    """Every counter that stood on the board while one Turn was fought."""

    target: int
    turn: int
    aircraft: dict[str, Position] = {}
    enemies: dict[str, Enemy] = {}


class Episode(NamedTuple):
    day: DayRecord
    beats: list[Beat]
    maps: list[TurnMap]


class Fluke(Struct):
    day: int
    who: str | None
    what: str
    enemy: str
    dice: tuple[int, ...]
    result: str | int  # a check's result, or a weapon's Hits
    chance: float  # of a result at least so good, or so bad


class MissionLuck(Struct):
    day: int
    target: int
    name: str | None
    tallies: dict[Measure, Tally]


class Luck(Struct):
    tallies: dict[Measure, Tally]
    missions: list[MissionLuck]
    luckiest: Fluke | None
    unluckiest: Fluke | None
    left_out: list[int]  # entries whose rolls no longer replay as they were recorded


class Report(NamedTuple):
    """It ends with its last Day, and knows nothing of later ones."""

    so_far: Chronicle  # from the campaign's start
    chronicle: Chronicle  # the same, with only the Days that are told
    episodes: list[Episode]
    luck: Luck

    @property
    def from_the_start(self) -> bool:
        return self.chronicle.days[:1] == self.so_far.days[:1]
