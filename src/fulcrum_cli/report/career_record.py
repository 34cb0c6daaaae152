"""A player's record across campaigns. The field names are the keys of its JSON."""

from msgspec import Struct

from fulcrum_cli.model.vocabulary import Length, Level


class Results(Struct):
    """Of one Campaign Sheet at one length. Each campaign played is unfinished, rated, unrated or a defeat."""

    sheet: str
    length: Length
    played: int
    unfinished: int
    ratings: dict[str, int]  # how often each was earned, the best first
    unrated: int  # completed, on a sheet whose ratings are not known
    defeats: int
    best_vp: int | None  # this and the mean are of those that have ended
    mean_vp: float | None


class PilotRecord(Struct):
    callsign: str
    campaigns: int
    sorties: int
    kills: int
    shot_down: int
    missing: int  # the campaigns in which he was never recovered
    best_level: Level


class Totals(Struct):
    campaigns: int
    results: list[Results]
    pilots: list[PilotRecord]


class Skipped(Struct):
    file: str
    error: str


class Copy(Struct):
    file: str
    of: str  # the file that is counted instead


class PlayerCareer(Totals):
    practice: Totals
    skipped: list[Skipped]
    copies: list[Copy]
    incomplete: list[str]  # the files whose journal is missing, or does not tell the whole campaign
