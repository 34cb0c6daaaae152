"""The state of a campaign: all that its TOML file holds."""

from typing import Annotated, Literal

from msgspec import Meta

from fulcrum_cli.model import limits
from fulcrum_cli.model.board import Board, Incoming
from fulcrum_cli.model.cards.box import SHEETS, TARGETS, Box
from fulcrum_cli.model.cards.sheet import Sheet
from fulcrum_cli.model.cards.target import TargetCard
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.data import Data
from fulcrum_cli.model.facts import Term
from fulcrum_cli.model.vocabulary import (
    RULINGS,
    TRACKS,
    Count,
    CsarResult,
    Leg,
    Length,
    Level,
    Name,
    OptionalRule,
    Phase,
    Positive,
    Ruling,
    Tactic,
    Tally,
    TargetKey,
    Total,
    Track,
)

FORMAT = 2
GCI = "gci"  # stands for the GCI Crew wherever a Pilot's id may

Scope = Literal["mission", "primary", "next-mission", "day", "campaign"]
Ending = Literal["completed", "so", "ops", "penalty"]
Incident = Literal["fired-on-bogey", "accident", "interference"]


class Crew(Data, frozen=True, kw_only=True):
    level: Level
    stress: Tally
    xp: Tally
    xp_due: tuple[Term, ...] = ()  # earned today, posted in the Daily Summary
    flew: bool = False
    drafted: Level | None = None  # during set-up: the level before bought promotions
    paid: Total = 0  # during set-up: the SO that `setup remove` gives back


class Gci(Crew, frozen=True):
    name: Name


class Pilot(Crew, frozen=True):
    callsign: Name
    skills: dict[Name, Total] = {}  # bought, with the SO paid for each
    spent_skills: tuple[Name, ...] = ()
    flew_yesterday: bool = False  # kept only for a Pilot with a clause that depends on it
    grounded: bool = False
    absent: Literal["missing", "dismissed"] | None = None
    shot_down: CsarResult | None = None  # today
    rescued: bool = False  # today, by the Event
    refund: Tally = 0  # the Moderate loss charge, returned on rescue
    replacement: Level | None = None  # owed for him


class Jamming(Data, frozen=True):
    """An active REC Technique."""

    technique: Name
    event: bool = False
    faced: Leg | None = None  # the phase of the Event that it has been used against
    enemy: Total = 0  # the roll modifier of a Technique that the rulebook does not define


class Sortie(Data, frozen=True):
    """One Aircraft on a Mission."""

    state: Literal["flying", "damaged", "destroyed", "aborted"]
    lost_in: Leg | None = None
    no_csar: bool = False  # a clause denies him the roll
    weapons: dict[Name, Positive] | None = None  # None until armed: the counters are then on the table only
    fired: dict[Name, Positive] = {}  # by an Aircraft that was never armed here
    xp: tuple[Term, ...] = ()
    rec: tuple[Jamming, ...] = ()
    spent_skills: tuple[Name, ...] = ()
    evading: bool = False  # declared and paid for, against the next enemy roll
    decoy_failed: bool = False
    escorting: Name | None = None  # an Objective: on the board, its id

    @property
    def airborne(self) -> bool:
        return self.state in ("flying", "damaged")


class EventAttack(Data, frozen=True):
    """An attack by an Event, still to be rolled or settled on the table."""

    pilot: Name
    numbers: tuple[Count, Count, Count] | None = None  # None: they are on the table only
    phase: Leg | None = None  # None: not known yet
    cancel: Literal["air", "ground"] | None = None

    @property
    def may_be_cancelled(self) -> bool:
        """Whether a weapon cancels it, or may, since its card is not known."""
        return bool(self.cancel or not self.numbers)


class Mission(Data, frozen=True):
    target: Positive
    secondary: bool = False
    launched: bool = False
    flight: dict[Name, Sortie] = {}
    leader: Name | None = None
    gci: bool = False
    gci_xp: tuple[Term, ...] = ()
    assets: tuple[Name, ...] = ()
    assets_used: tuple[Name, ...] = ()
    spent: tuple[str, ...] = ()  # the cards, being no Pilot's, whose use for this Mission is gone
    killed: bool = False  # the first kill is made. It is kept only if a clause depends on it
    hits: Tally = 0
    objectives: Tally = 0
    pressed_on: bool = False  # someone was lost after the others had Aborted
    detonated: bool = False
    tactic: Tactic | None = None
    moved: Count = 0  # Aircraft whose Pincer move is paid for
    incidents: tuple[Incident, ...] = ()
    events: tuple[Leg, ...] = ()  # the phases whose Event is recorded
    event_attacks: tuple[EventAttack, ...] = ()
    engaged: bool = False  # something is recorded that happens only over the Target
    board: Board | None = None
    put_away: Board | None = None  # as it stood when play went on without it

    @property
    def event_attack(self) -> EventAttack | None:
        return next((each for each in self.event_attacks if each.pilot in self.airborne), None)

    @property
    def incoming(self) -> Incoming | None:
        """The attack on the board. It lapses if either party has since been removed."""
        if not self.board or not (attack := self.board.incoming):
            return None
        return attack if attack.pilot in self.airborne and attack.enemy in self.board.enemies else None

    @property
    def airborne(self) -> list[str]:
        return [pilot for pilot, sortie in self.flight.items() if sortie.airborne]

    @property
    def aborted(self) -> bool:
        """Nobody went on to the Target."""
        turned_back = not self.flight or any(sortie.state == "aborted" for sortie in self.flight.values())
        return turned_back and not self.pressed_on and not self.arrived

    @property
    def arrived(self) -> list[str]:
        """Those who reached the Target, or still may."""
        return [who for who, each in self.flight.items() if each.state != "aborted" and each.lost_in != "target-bound"]


class Today(Data, frozen=True):
    zampolit_card: str | None = None
    on_success: Effects | None = None
    on_failure: Effects | None = None
    grounded: tuple[Name, ...] = ()  # by the Zampolit card, so that Down Time ends it
    drawn: tuple[Positive, ...] = ()
    secondary: Positive | None = None
    assets: tuple[Name, ...] = ()
    queued: dict[Track, tuple[Term, ...]] = {}
    down_time: bool = False


class Lasting(Data, frozen=True):
    """A clause that stays in force until its scope ends."""

    source: str
    scope: Scope
    effects: Effects
    waits: bool = False  # it is for the next Mission or Day, which has not come


class Damage(Data, frozen=True):
    """What a Target keeps between Missions under Persistent Damage."""

    damaged: bool = False
    hits: Tally = 0
    objectives: Tally = 0
    hits_met: bool = False  # only Objectives were still wanted
    full_strength: bool = False  # some Mission against it was not flown short-handed


class Outcome(Data, frozen=True):
    cause: Ending
    rating: Name | None = None


class Campaign(Data, frozen=True, kw_only=True):
    name: Name
    sheet: Name
    length: Length
    day: Positive
    days: Positive
    phase: Phase
    so: Total
    vp: Total
    co: Name | None = None
    zampolit: Name | None = None
    co_chosen_on: Count = 0  # the Day whose Summary filled the post; a replacement may still outrank him
    interceptor: bool = False
    practice: bool = False
    options: tuple[OptionalRule, ...] = ()
    rulings: dict[Ruling, Name] = {}
    improvements: tuple[Positive, ...] = ()
    destroyed: tuple[Positive, ...] = ()
    seed: Annotated[int, Meta(ge=-limits.SEED, le=limits.SEED)]
    dice_rolled: Annotated[int, Meta(ge=0, le=limits.SEED)] = 0
    outcome: Outcome | None = None
    tracks: dict[Track, Total]  # steps right of the start
    pilots: Annotated[dict[Name, Pilot], Meta(max_length=limits.PILOTS)] = {}
    gci: Gci | None = None
    today: Today | None = None
    mission: Mission | None = None
    effects: tuple[Lasting, ...] = ()
    spent: tuple[str, ...] = ()  # the cards, being no Pilot's, whose only use is gone
    failures: Tally = 0  # the Missions that have failed, counted only while a clause depends on it
    damage: dict[TargetKey, Damage] = {}
    discards: dict[Name, tuple[Name, ...]] = {}  # of the decks that the program deals
    cards: Box

    @property
    def board(self) -> Board | None:
        return self.mission.board if self.mission else None

    @property
    def sheet_card(self) -> Sheet:
        return SHEETS.get(self.cards, self.sheet)

    @property
    def daybook(self) -> Today:
        return self.today or Today()

    def target(self, number: int) -> TargetCard:
        return TARGETS.get(self.cards, str(number))

    @property
    def targets_in_play(self) -> list[int]:
        flown = self.mission.target if self.mission else None
        every = (flown, self.daybook.secondary, *self.daybook.drawn, *self.improvements)
        return [target for target in dict.fromkeys(every) if target]

    def target_name(self, number: int) -> str:
        return f"#{number} {self.target(number).name or ''}".rstrip()

    def ruling(self, name: Ruling) -> str:
        return self.rulings.get(name, self.default_ruling(name))

    def default_ruling(self, name: Ruling) -> str:
        """Return a switch's value until it is set. Where there are no Bogeys, no shot at one is free."""
        return "escalates" if name == "er-at-bogeys" and not self.interceptor else RULINGS[name][0]

    @property
    def switched(self) -> dict[Ruling, str]:
        """The switches that are set and bear on this campaign."""
        return {name: value for name, value in self.rulings.items() if self.interceptor or name != "er-at-bogeys"}

    def crew(self, who: str) -> Gci | Pilot:
        return self.gci if who == GCI and self.gci else self.pilots[who]

    def called(self, who: str) -> str:
        return self.gci.name if who == GCI and self.gci else self.pilots[who].callsign

    @property
    def present(self) -> list[str]:
        """The Pilots who are neither missing nor dismissed, in roster order."""
        return sorted(who for who, pilot in self.pilots.items() if not pilot.absent)

    @property
    def crews(self) -> list[str]:
        return [*self.present, GCI] if self.gci else self.present


def blank_campaign() -> Campaign:
    """What a rule starts from when there is no campaign: before `setup new`, and for a standalone roll."""
    tracks = dict.fromkeys(TRACKS, 0)
    return Campaign(
        name="-",
        sheet="-",
        length="short",
        day=1,
        days=1,
        phase="setup",
        so=0,
        vp=0,
        seed=0,
        tracks=tracks,
        cards=Box(),
    )
