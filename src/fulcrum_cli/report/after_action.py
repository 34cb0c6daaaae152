"""The after-action report, or one instalment of it. Unlike the Player Log, it replays each Mission's rolls."""

from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from fulcrum_cli.model.board import Board
from fulcrum_cli.model.chronicle import MissionRecord
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.journal import Document, Entry
from fulcrum_cli.model.remedies import Omit
from fulcrum_cli.odds import luck
from fulcrum_cli.odds.luck import Weighed
from fulcrum_cli.report.beats import Scene, States, beats
from fulcrum_cli.report.parts import Beat, Episode, Fluke, Luck, MissionLuck, Report, TurnMap
from fulcrum_cli.session import commit
from fulcrum_cli.session.history import chronicle, timeline


class _Roll(NamedTuple):
    day: int
    mission: MissionRecord
    who: str | None
    weighed: Weighed

    def fluke(self, chance: Fraction) -> Fluke:
        roll = self.weighed
        return Fluke(self.day, self.who, roll.what, roll.enemy, roll.faces, roll.result, float(chance))


def read(path: Path, days: range | None = None) -> Report:
    saved = commit.read(path)
    steps, campaign = timeline.in_effect(saved.entries()), saved.campaign
    if days:
        steps, document = _through(steps, days)
        campaign = timeline.campaign_of(document, steps[-1].seq)
    narrator = _Narrator(steps, days)
    for entry, document in timeline.states(steps):
        narrator.take(entry, document)
    so_far = narrator.reader.finish(steps, campaign, days[-1] if days else None)
    told = replace(so_far, days=[day for day in so_far.days if narrator.tells(day.day)])
    report = Report(so_far, told, [], narrator.luck())
    for episode in narrator.episodes:
        if narrator.tells(episode.day.day) or (not episode.day.day and report.from_the_start):
            report.episodes.append(episode)
    return report


def _through(steps: list[Entry], days: range) -> tuple[list[Entry], Document]:
    """The entries up to the end of those Days, and the state that they leave."""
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


class _Narrator:
    """It follows the Player Log's reader, entry by entry."""

    def __init__(self, steps: list[Entry], days: range | None) -> None:
        self.days, self.reader, self.states = days, chronicle.Reader(), States()
        self.episodes = [Episode(self.reader.days[0], [], [])]
        self.rolls: list[_Roll] = []
        self.left_out: list[int] = []
        self.renames = [fact for entry in steps for fact in entry.facts if fact.code == "renamed"]  # still to come

    def tells(self, day: int) -> bool:
        return not self.days or day in self.days

    def last_id(self, who: str) -> str:
        for rename in self.renames:
            if who == rename.before:
                who = rename.pilot
        return who

    def take(self, entry: Entry, after: Document) -> None:
        scene = Scene(entry, self.reader.before, after, self.states)
        mission, episode = self.reader.mission, self.episodes[-1]
        told = len(episode.day.story)
        self.reader.take(entry, after)
        del self.renames[: sum(fact.code == "renamed" for fact in entry.facts)]
        if self.tells(episode.day.day) or not episode.day.day:
            episode.beats.extend(map(self._with_last_ids, beats(scene, episode.day.story[told:])))
            if mission:
                self._weigh(scene, episode.day.day, mission)
                self._map(after, episode.maps)
        for day in self.reader.days[len(self.episodes) :]:
            self.episodes.append(Episode(day, [self._with_last_ids(Beat.of(each)) for each in day.story], []))

    def _with_last_ids(self, beat: Beat) -> Beat:
        changes = [
            each._replace(effects=replace(each.effects, pilots=tuple(map(self.last_id, each.effects.pilots))))
            for each in beat.changes
        ]
        return replace(beat, who=beat.who and self.last_id(beat.who), changes=changes)

    def _weigh(self, scene: Scene, day: int, mission: MissionRecord) -> None:
        if scene.rolls is None:
            self.left_out.append(scene.entry.seq)
        for roll in scene.rolls or ():
            for weighed in luck.weigh(roll):
                who = scene.crew(weighed.who)
                self.rolls.append(_Roll(day, mission, who and self.last_id(who), weighed))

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
                maps[-1].aircraft[self.last_id(who)] = board.aircraft[who]

    def luck(self) -> Luck:
        missions = [
            MissionLuck(day.day, mission.target, mission.name, tallies)
            for day in self.reader.days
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
