"""The after-action report, or one instalment of it. Unlike the Player Log, it replays each Mission's rolls."""

from collections import defaultdict
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from fulcrum_cli.model.board import Board, Enemy, Position
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.journal import Document, Entry
from fulcrum_cli.model.remedies import Omit
from fulcrum_cli.odds import luck
from fulcrum_cli.odds.luck import Measure, Tally, Weighed
from fulcrum_cli.report import beats, chronicle
from fulcrum_cli.report.chronicle import Chronicle, MissionRecord
from fulcrum_cli.session.history import timeline
from fulcrum_cli.store.saved import Saved


class TurnMap(Struct):
    """Every counter that stood on the board while one Turn was fought."""

    target: int
    turn: int
    aircraft: dict[str, Position] = {}
    enemies: dict[str, Enemy] = {}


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
    """A report, which ends with its last Day and knows nothing of later ones."""

    so_far: Chronicle  # from the campaign's start
    chronicle: Chronicle  # the same, with only the Days that are told
    maps: dict[int, list[TurnMap]]  # by Day
    luck: Luck

    @property
    def from_the_start(self) -> bool:
        return self.chronicle.days[:1] == self.so_far.days[:1]


class _Roll(NamedTuple):
    day: int
    mission: MissionRecord
    who: str | None
    weighed: Weighed

    def fluke(self, chance: Fraction) -> Fluke:
        roll = self.weighed
        return Fluke(self.day, self.who, roll.what, roll.enemy, roll.faces, roll.result, float(chance))


def read(saved: Saved, days: range | None = None, *, in_full: bool = True) -> Report:
    """Return the report of those Days, or of all. Unless `in_full`, its story is the Player Log's headlines."""
    steps, campaign = timeline.in_effect(saved.entries()), saved.campaign
    if days:
        steps, document = _through(steps, days)
        campaign = timeline.campaign_of(document, steps[-1].seq)
    narrator = _Narrator(days, in_full=in_full)
    so_far = narrator.read(steps, campaign, days[-1] if days else None)
    told = replace(so_far, days=[day for day in so_far.days if not days or day.day in days])
    return Report(so_far, told, narrator.maps, narrator.luck())


def _through(steps: list[Entry], days: range) -> tuple[list[Entry], Document]:
    """Return the entries up to the end of those Days, and the state that they leave."""
    states = [document for _, document in timeline.states(steps)]
    reached = [chronicle.day_of(document) for document in states]
    played = sorted(set(reached) - {0})
    if not played:
        raise Refusal("No Day has begun yet.", Omit("day"))
    for day in (days[0], days[-1]):
        if day not in played:
            span = f"only Day {played[0]}" if len(played) == 1 else f"Days {played[0]} to {played[-1]}"
            raise Refusal(f"The journal has no Day {day}.", f"It has {span}.")
    last = max(at for at, day in enumerate(reached) if day == days[-1])
    if last + 1 < len(steps) and not chronicle.leaps(steps[last + 1]):
        last += 1  # the entry that ends the Day
    return steps[: last + 1], states[last]


class _Narrator(chronicle.Reader):
    """Reads the journal as the Player Log does, and adds the story in full, the maps and luck of the Days told."""

    def __init__(self, told: range | None, *, in_full: bool) -> None:
        super().__init__()
        self.told, self.in_full, self.states = told, in_full, beats.States()
        self.maps: dict[int, list[TurnMap]] = defaultdict(list)
        self.rolls: list[_Roll] = []
        self.left_out: list[int] = []

    def take(self, entry: Entry, after: Document) -> None:
        scene = beats.Scene(entry, self.before, after, self.states)
        day, mission = self.days[-1], self.mission
        start = len(day.story)
        super().take(entry, after)
        if self.told and day.day and day.day not in self.told:
            return
        if self.in_full:
            day.story[start:] = beats.in_full(scene, day.story[start:])
        if mission:
            if scene.rolls is None:
                self.left_out.append(entry.seq)
            weighed = (each for roll in scene.rolls or () for each in luck.weigh(roll))
            self.rolls += (_Roll(day.day, mission, scene.crew(each.who), each) for each in weighed)
            self._map(after, self.maps[day.day])

    def rename(self, old: str, new: str) -> None:
        super().rename(old, new)
        self.rolls = [roll._replace(who=new) if roll.who == old else roll for roll in self.rolls]
        for shown in chain(*self.maps.values()):
            chronicle.rekey(shown.aircraft, old, new)

    def _map(self, after: Document, maps: list[TurnMap]) -> None:
        mission = after.get("mission", {})
        if not mission.get("board", {}).get("turn"):
            return
        board = msgspec.convert(mission["board"], Board)
        if not maps or (maps[-1].target, maps[-1].turn) != (mission["target"], board.turn):
            maps.append(TurnMap(mission["target"], board.turn))
        elif board.step in ("move", "home-bound"):
            return
        maps[-1].enemies |= board.enemies
        for who, sortie in mission["flight"].items():
            if who in board.aircraft and sortie["state"] in ("flying", "damaged"):
                maps[-1].aircraft[who] = board.aircraft[who]

    def luck(self) -> Luck:
        missions = [
            MissionLuck(day.day, mission.target, mission.name, tallies)
            for day in self.days
            for mission in day.missions
            if (tallies := luck.tallies(roll.weighed for roll in self.rolls if roll.mission is mission))
        ]
        good = [roll for roll in self.rolls if roll.weighed.so_good < roll.weighed.so_bad]
        bad = [roll for roll in self.rolls if roll.weighed.so_bad < roll.weighed.so_good]
        best = min(good, key=lambda roll: (roll.weighed.so_good, -roll.weighed.swing), default=None)
        worst = min(bad, key=lambda roll: (roll.weighed.so_bad, -roll.weighed.swing), default=None)
        return Luck(
            luck.tallies(roll.weighed for roll in self.rolls),
            missions,
            best.fluke(best.weighed.so_good) if best else None,
            worst.fluke(worst.weighed.so_bad) if worst else None,
            self.left_out,
        )
