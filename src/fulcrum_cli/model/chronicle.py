"""A campaign's past, as the Player Log and the report tell it. The field names are the keys of their JSON."""

from msgspec import Struct

from fulcrum_cli.model.campaign import GCI
from fulcrum_cli.model.vocabulary import CsarResult, Level, Status, Track


class Happening(Struct):
    """One line of the story."""

    kind: str
    who: str | None = None
    detail: str | None = None
    target: int | None = None  # of the Mission that it belongs to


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
    so_spent: int = 0
    so_left: int = 0
    gci: bool = False
    sorties: dict[str, SortieRecord] = {}

    @property
    def title(self) -> str:
        return f"#{self.target} {self.name or ''}".rstrip()


class DayRecord(Struct):
    """Day 0 is set-up. The figures are those at the Day's end, or now if it is not over."""

    day: int
    so: int = 0
    vp: int = 0
    tracks: dict[Track, int] = {}
    down_time: bool = False
    missions: list[MissionRecord] = []
    crews: dict[str, Standing] = {}
    story: list[Happening] = []
    over: bool = False

    def flown_by(self, who: str) -> list[MissionRecord]:
        return [each for each in self.missions if who in each.sorties or (who == GCI and each.gci)]


class Career(Struct):
    callsign: str
    aircraft: str | None
    first_level: Level
    level: Level
    xp: int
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
        """With a gap in the journal, the figures of set-up may be those of a later Day."""
        return [self.setup, *self.days] if self.complete or not self.days else self.days

    @property
    def crews(self) -> dict[str, Career]:
        return self.pilots | ({GCI: self.gci} if self.gci else {})
