"""What follows from a campaign's state, worked out by the rules for the views and for guided play."""

from typing import NamedTuple

from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.cards import Side
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.model.sheet import Space
from fulcrum_cli.model.vocabulary import Level, Role, Status, Track


class Todo(NamedTuple):
    kind: str
    subject: str
    text: str
    action: Action


class CrewLine(NamedTuple):
    id: str
    name: str
    aircraft: str
    role: Role
    level: Level
    stress: int
    xp: int
    cool: int
    status: Status
    side: Side
    side_known: bool
    skills: tuple[str, ...]
    barred: str  # why he cannot be assigned to the next Mission; empty if he can


class TrackLine(NamedTuple):
    track: Track
    steps: int
    queued: int
    space: Space | None
    absent: bool


class Overview(NamedTuple):
    pilots: tuple[CrewLine, ...]
    gci: CrewLine | None
    tracks: tuple[TrackLine, ...]
    targets: dict[int, str]  # today's, each with its figures
    standing: tuple[str, ...]
    draws_left: int | None
    scrambles: tuple[int, ...]
    no_gci: bool
    lacking_angles: tuple[str, ...]
    attacks_over: bool  # an attack step on the board, in which nobody has anything left to do
    csar_owed: tuple[str, ...]
    vacancies: dict[Level, int]
    verdict: str
    todo: tuple[Todo, ...]
    next: Step | None
