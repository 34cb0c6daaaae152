"""The campaign's past, read in one pass over the entries still in effect. The records' fields are the keys of JSON.

Days and Missions are found by watching the state change, not by the commands typed, so hand edits count too.
"""

from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct

from fulcrum_cli.model.actions.board import DealEvent
from fulcrum_cli.model.actions.mission import Debrief, Event
from fulcrum_cli.model.campaign import GCI, Campaign
from fulcrum_cli.model.facts import Fact, total
from fulcrum_cli.model.figures import DIE
from fulcrum_cli.model.journal import Document, Entry
from fulcrum_cli.model.vocabulary import CsarResult, Level, Status, Track
from fulcrum_cli.report import beats
from fulcrum_cli.report.beats import Beat, mission_key
from fulcrum_cli.rules.campaign import endings
from fulcrum_cli.rules.core import crew, skills
from fulcrum_cli.rules.queries.overview import overview
from fulcrum_cli.rules.queries.results import CrewLine
from fulcrum_cli.session.history import timeline
from fulcrum_cli.store.saved import Saved

T = TypeVar("T")
_NOT_PURCHASES = [kind.tag() for kind in (Event, DealEvent, Debrief)]


class Standing(Struct):
    """A crew as a Day ends."""

    level: Level
    stress: int
    status: Status
    xp: int
    xp_gained: int
    promoted: bool


class SortieRecord(Struct):
    level: Level
    cool: int
    roles: list[str]
    stress_before: int
    stress: int = 0
    xp_gained: int = 0
    fate: str = "flying"  # or returned, damaged, destroyed, aborted
    reached_target: bool = True
    csar: CsarResult | None = None
    hits: int = 0  # that the program rolled for him
    kills: list[str] = []


class MissionRecord(Struct):
    target: int
    name: str | None
    secondary: bool
    target_status: str | None = None  # None: not debriefed
    hits: int = 0
    objectives: int = 0
    vp: int = 0
    so_spent: int = 0  # on purchases, and not what an Event or the debrief takes or gives
    so_left: int = 0
    gci: bool = False
    sorties: dict[str, SortieRecord] = {}

    @property
    def title(self) -> str:
        return f"#{self.target} {self.name or ''}".rstrip()


class DayRecord(Struct):
    """One Day, with the figures at its end, or now if it is not over. Day 0 is set-up."""

    day: int
    so: int = 0
    vp: int = 0
    tracks: dict[Track, int] = {}
    down_time: bool = False
    missions: list[MissionRecord] = []
    crews: dict[str, Standing] = {}
    story: list[Beat] = []
    over: bool = False

    def flown_by(self, who: str) -> list[MissionRecord]:
        return [each for each in self.missions if who in each.sorties or (who == GCI and each.gci)]


class Career(Struct):
    callsign: str
    aircraft: str | None
    first_level: Level
    level: Level
    xp: int
    promotion: int | None  # None if it is not known, or he can rise no further
    cool: int
    stress: int
    status: Status
    skills: list[str]
    roles: list[str]
    sorties: int
    targets_destroyed: int
    kills: list[str]
    shot_down: int


class Chronicle(Struct):
    name: str
    sheet: str
    length: str
    practice: bool
    interceptor: bool
    days_planned: int
    so: int
    vp: int
    verdict: str
    ratings: dict[str, int]
    options: list[str]
    rulings: dict[str, str]  # those switched from their default
    pilots: dict[str, Career]
    gci: Career | None
    setup: DayRecord
    days: list[DayRecord]
    dice: dict[str, list[int]]  # by source, how often each face fell
    complete: bool  # False if the journal was restarted or salvaged

    @property
    def from_setup(self) -> list[DayRecord]:
        """The Days, led by set-up unless a gap in the journal has made its figures doubtful."""
        return [self.setup, *self.days] if self.complete or not self.days else self.days

    @property
    def crews(self) -> dict[str, Career]:
        return self.pilots | ({GCI: self.gci} if self.gci else {})

    def called(self, who: str) -> str:
        return self.crews[who].callsign if who in self.crews else who


def dice(steps: Iterable[Entry]) -> dict[str, list[int]]:
    """Count how often each face fell, by source."""
    counts = {"typed": [0] * DIE, "generated": [0] * DIE}
    for entry in steps:
        for die in entry.served.dice:
            if die.source in counts:
                counts[die.source][die.face - 1] += 1
    return counts


def read(saved: Saved) -> Chronicle:
    return Reader().read(timeline.in_effect(saved.entries()), saved.campaign)


def _chronicle(steps: list[Entry], campaign: Campaign, records: list[DayRecord]) -> Chronicle:
    setup, *days = records
    lines = overview(campaign)
    return Chronicle(
        name=campaign.name,
        sheet=campaign.sheet,
        length=campaign.length,
        practice=campaign.practice,
        interceptor=campaign.interceptor,
        days_planned=campaign.days,
        so=campaign.so,
        vp=campaign.vp,
        verdict=lines.verdict,
        ratings=endings.bands(campaign) or {},
        options=list(campaign.options),
        rulings={str(name): value for name, value in campaign.switched.items()},
        pilots={line.id: _career(campaign, line, records) for line in lines.pilots},
        gci=_career(campaign, lines.gci, records) if lines.gci else None,
        setup=setup,
        days=days,
        dice=dice(steps),
        complete=not any(entry.kind in ("start", "restore") or entry.salvage for entry in steps),
    )


def _roles(campaign: Campaign, who: str) -> list[str]:
    posts = {"co": campaign.co, "zampolit": campaign.zampolit, "leader": campaign.mission and campaign.mission.leader}
    return [post for post, holder in posts.items() if holder == who]


def _career(campaign: Campaign, line: CrewLine, days: list[DayRecord]) -> Career:
    who = line.id
    missions = [each for day in days for each in day.flown_by(who)]
    sorties = [each.sorties[who] for each in missions if who != GCI]
    arrived = [each for each in missions if who == GCI or each.sorties[who].reached_target]
    return Career(
        callsign=line.name,
        aircraft=line.aircraft or None,
        first_level=next((day.crews[who].level for day in days if who in day.crews), line.level),
        level=line.level,
        xp=line.xp,
        promotion=crew.side(campaign, who).promotion,
        cool=line.cool,
        stress=line.stress,
        status=line.status,
        skills=list(line.skills),
        roles=[role for role in _roles(campaign, who) if role != "leader"],
        sorties=len(missions),
        targets_destroyed=sum(each.target_status == "X" for each in arrived),
        kills=[kill for each in sorties for kill in each.kills],
        shot_down=sum(each.fate == "destroyed" for each in sorties),
    )


def day_of(document: Document) -> int:
    return 0 if document.get("phase", "setup") == "setup" else int(document["day"])


def leaps(entry: Entry) -> bool:
    """Whether it stands for several entries that were lost."""
    return entry.kind == "restore" and entry.salvage != "lost"


def rekey(table: dict[str, T], old: str, new: str) -> None:
    """Rename a key, keeping its place."""
    for key in list(table):
        table[new if key == old else key] = table.pop(key)


class Reader:
    """Builds the record of each Day, an entry at a time."""

    def __init__(self) -> None:
        self.days = [DayRecord(0)]
        self.before: Document = {}
        self.mission: MissionRecord | None = None
        self.xp: Counter[str] = Counter()  # posted today
        self.promoted: set[str] = set()

    def take(self, entry: Entry, after: Document) -> None:
        before, self.before = self.before, after
        if leaps(entry) and (mission_key(before), day_of(before)) != (mission_key(after), day_of(after)):
            # What was open ends where the gap begins.
            last = timeline.campaign_of(before, entry.seq)
            self.close_mission(last, last)
            self._next_day(entry, after, ending=before)
            before = {key: value for key, value in after.items() if key != "mission"}
        self._points(entry, before, after)
        for fact in entry.facts:
            self._count(fact)
        for beat in beats.headlines(entry, before, after, self.mission.target if self.mission else None):
            if day_of(before) or beat.kind == "note":
                self.days[-1].story.append(beat)
            if beat.kind == "down-time":
                self.days[-1].down_time = True
        if mission_key(before) != mission_key(after):
            now = timeline.campaign_of(after, entry.seq)
            if self.mission:
                lost = entry.salvage == "lost" and entry.kind == "restore"
                self.close_mission(timeline.campaign_of(before, entry.seq), now, debrief_lost=lost)
            self._next_day(entry, after)
            if now.mission:
                self.mission = MissionRecord(now.mission.target, None, now.mission.secondary)
                self.days[-1].missions.append(self.mission)
        self._next_day(entry, after)
        if self.mission and after["mission"].get("flight", {}).keys() - self.mission.sorties.keys():
            self._launch(self.mission, timeline.campaign_of(after, entry.seq))

    def read(self, steps: list[Entry], campaign: Campaign, last_day: int | None = None) -> Chronicle:
        for entry, document in timeline.states(steps):
            self.take(entry, document)
        self.close_mission(campaign, campaign)
        self.close_day(campaign)
        self.days[-1].over = campaign.phase == "ended"
        return _chronicle(steps, campaign, [day for day in self.days if not last_day or day.day <= last_day])

    def _next_day(self, entry: Entry, after: Document, ending: Document | None = None) -> None:
        if day_of(after) != self.days[-1].day:
            self.close_day(timeline.campaign_of(ending or after, entry.seq))
            self.days[-1].over = True
            self.days.append(DayRecord(day_of(after)))

    def _points(self, entry: Entry, before: Document, after: Document) -> None:
        lost_debrief = entry.kind == "restore" and "mission" not in after
        if self.mission and entry.action.get("type") not in _NOT_PURCHASES and not lost_debrief:
            self.mission.so_spent += before["so"] - after["so"]
        if self.mission and not beats.by_hand(entry):
            self.mission.vp += after["vp"] - before["vp"]

    def _count(self, fact: Fact) -> None:
        mission, who = self.mission, fact.pilot
        sorties = mission.sorties if mission else {}
        if fact.code == "xp":
            self.xp[who] += total(fact.why)
        elif fact.code == "renamed":
            self.rename(fact.before, who)
        elif fact.code == "level" and self.days[-1].day:
            self.promoted.add(who)
        elif fact.code == "kill" and who in sorties:
            sorties[who].kills.append(fact.after)
        elif fact.code == "hits" and who in sorties:
            sorties[who].hits += total(fact.why)
        elif mission and fact.code == "debrief":
            mission.hits, mission.objectives = fact.after
        elif mission and fact.code == "target-status":
            mission.target_status = fact.after

    def rename(self, old: str, new: str) -> None:
        """Give a Pilot his new id in all that has been read so far."""
        rekey(self.xp, old, new)
        for day in self.days:
            rekey(day.crews, old, new)
            for mission in day.missions:
                rekey(mission.sorties, old, new)
            for beat in day.story:
                beat.rename(old, new)

    def _launch(self, record: MissionRecord, campaign: Campaign) -> None:
        if not record.sorties:
            self.days[-1].story.append(Beat("launch", target=record.target))
        for who in campaign.mission.flight if campaign.mission else ():
            pilot, cool = campaign.pilots[who], total(skills.cool(campaign, who))
            record.sorties.setdefault(who, SortieRecord(pilot.level, cool, _roles(campaign, who), pilot.stress))

    def close_mission(self, before: Campaign, after: Campaign, *, debrief_lost: bool = False) -> None:
        record, mission, self.mission = self.mission, before.mission, None
        if not record or not mission:
            return
        record.name, record.so_left, record.gci = after.target(record.target).name, after.so, mission.gci
        if not record.target_status:
            record.hits, record.objectives = mission.hits, mission.objectives
        if debrief_lost and record.target in after.destroyed:  # the state does not tell Damaged from Undamaged
            record.target_status = "X"
        record.sorties = {
            who: each for who, each in record.sorties.items() if who in mission.flight and who in after.pilots
        }
        for who, sortie in record.sorties.items():
            pilot, state = after.pilots[who], mission.flight[who].state
            sortie.fate = "returned" if state == "flying" and (record.target_status or debrief_lost) else state
            sortie.stress, sortie.csar, sortie.reached_target = pilot.stress, pilot.shot_down, who in mission.arrived
            sortie.xp_gained = total(pilot.xp_due) - total(before.pilots[who].xp_due)

    def close_day(self, campaign: Campaign) -> None:
        day = self.days[-1]
        day.so, day.vp, day.tracks = campaign.so, campaign.vp, campaign.tracks
        for who in (*sorted(campaign.pilots), GCI) if campaign.gci else sorted(campaign.pilots):
            member, status = campaign.crew(who), crew.status(campaign, who)
            day.crews[who] = Standing(
                member.level, member.stress, status, member.xp, self.xp[who], who in self.promoted
            )
        self.xp, self.promoted = Counter(), set()
