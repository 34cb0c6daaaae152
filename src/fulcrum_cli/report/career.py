"""`career`: the sum of all the player's campaigns, each counted once. The records' fields are the keys of its JSON."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import msgspec
from msgspec import Struct

from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.errors import Damaged
from fulcrum_cli.model.names import counted, fold, same
from fulcrum_cli.model.vocabulary import LENGTHS, LEVELS, Length, Level, title
from fulcrum_cli.report import chronicle
from fulcrum_cli.report.chronicle import Chronicle
from fulcrum_cli.session import commit, files
from fulcrum_cli.session.session import Session
from fulcrum_cli.store import paths
from fulcrum_cli.views.page import Columns, Item, Line, Page
from fulcrum_cli.views.result import notice_lines
from fulcrum_cli.views.text import glued

_SHEET_HEADS = ("Sheet", "Length", "Played", "Best VP", "Mean VP", "Results")
_PILOT_HEADS = ("Pilot", "Campaigns", "Sorties", "Kills", "Shot down", "Left missing", "Best level")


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


class _Game(NamedTuple):
    path: Path
    campaign: Campaign
    past: Chronicle
    id: str  # in its journal
    recency: tuple[float, int]


def read_career(session: Session) -> PlayerCareer:
    games, skipped = [], []
    for path in paths.known(session.home):
        try:
            games.append(_read(path))
        except Damaged as error:
            skipped.append(Skipped(str(path), error.message))
    counted: list[_Game] = []
    copies = []
    for game in sorted(games, key=lambda each: each.recency, reverse=True):
        if original := next((each for each in counted if _one_campaign(each, game)), None):
            copies.append(Copy(str(game.path), str(original.path)))
        else:
            counted.append(game)
    own = _totals([game for game in counted if not game.campaign.practice])
    practice = _totals([game for game in counted if game.campaign.practice])
    incomplete = [str(game.path) for game in counted if not game.past.complete]
    return PlayerCareer(own.campaigns, own.results, own.pilots, practice, skipped, copies, incomplete)


def _read(path: Path) -> _Game:
    saved, (_, last_played) = commit.read(path), files.dates(path)
    assert saved.last  # a missing journal is started in memory
    when = datetime.fromisoformat(last_played).timestamp() if last_played else 0
    return _Game(path, saved.campaign, chronicle.read(saved), saved.last.campaign, (when, saved.last.seq))


def _one_campaign(one: _Game, other: _Game) -> bool:
    """Whether two files hold one campaign. A copy that has lost its journal is known by its name and seed."""
    if one.id == other.id:
        return True
    if one.past.complete and other.past.complete:
        return False
    return (one.campaign.name, one.campaign.seed) == (other.campaign.name, other.campaign.seed)


def _totals(games: list[_Game]) -> Totals:
    by_sheet, by_pilot = defaultdict(list), defaultdict(list)
    for game in games:
        by_sheet[fold(game.campaign.sheet), LENGTHS.index(game.campaign.length)].append(game.campaign)
        for who in game.past.pilots:
            by_pilot[fold(who)].append((game.past, who))
    pilots = [_record(by_pilot[key]) for key in sorted(by_pilot)]
    pilots.sort(key=lambda pilot: (pilot.sorties, pilot.kills), reverse=True)
    return Totals(len(games), [_results(by_sheet[key]) for key in sorted(by_sheet)], pilots)


def _results(campaigns: list[Campaign]) -> Results:
    ended = [(each.vp, each.outcome) for each in sorted(campaigns, key=lambda each: -each.vp) if each.outcome]
    earned = [outcome.rating for _, outcome in ended if outcome.rating]
    without_rating = [outcome.cause for _, outcome in ended if not outcome.rating]
    scores = [vp for vp, _ in ended]
    return Results(
        sheet=campaigns[0].sheet,
        length=campaigns[0].length,
        played=len(campaigns),
        unfinished=len(campaigns) - len(ended),
        ratings=dict(Counter(same(rating, earned) or rating for rating in earned)),
        unrated=without_rating.count("completed"),
        defeats=sum(cause != "completed" for cause in without_rating),
        best_vp=max(scores, default=None),
        mean_vp=round(fmean(scores), 1) if scores else None,
    )


def _record(tours: list[tuple[Chronicle, str]]) -> PilotRecord:
    """Sum up a Pilot's record from each campaign that he served in, with his id there."""
    careers = [past.pilots[who] for past, who in tours]
    levels: list[Level] = [each.level for each in careers]
    levels += [day.crews[who].level for past, who in tours for day in past.days if who in day.crews]
    return PilotRecord(
        callsign=careers[0].callsign,
        campaigns=len(careers),
        sorties=sum(each.sorties for each in careers),
        kills=sum(len(each.kills) for each in careers),
        shot_down=sum(each.shot_down for each in careers),
        missing=sum(each.status == "missing" for each in careers),
        best_level=max(levels, key=LEVELS.index),
    )


def career_page(career: PlayerCareer) -> Page:
    def lines(_width: int) -> Iterator[Item]:
        yield from _section(counted(career.campaigns, "campaign"), career)
        if career.practice.campaigns:
            yield Line()
            yield from _section(counted(career.practice.campaigns, "practice campaign"), career.practice)
        if notices := list(_notices(career)):
            yield Line()
            yield from notice_lines(notices)

    return Page(lambda: msgspec.to_builtins(career), lines)


def _section(heading: str, totals: Totals) -> Iterator[Item]:
    yield Line(heading, "bold")
    if totals.results:
        yield Columns([_SHEET_HEADS, *map(_sheet_row, totals.results)], "~<>>>~", headed=True)
    if totals.pilots:
        rows = [
            (
                pilot.callsign,
                *map(str, (pilot.campaigns, pilot.sorties, pilot.kills, pilot.shot_down, pilot.missing)),
                title(pilot.best_level),
            )
            for pilot in totals.pilots
        ]
        yield Line()
        yield Columns([_PILOT_HEADS, *rows], "~>>>>><", headed=True)


def _sheet_row(results: Results) -> tuple[str, ...]:
    outcomes = [f"{times} {rating}" for rating, times in results.ratings.items()]
    if results.unrated:
        outcomes.append(f"{results.unrated} unrated")
    if results.defeats:
        outcomes.append(counted(results.defeats, "defeat"))
    if results.unfinished:
        outcomes.append(f"{results.unfinished} unfinished")
    scores = ("-", "-") if results.best_vp is None else (str(results.best_vp), f"{results.mean_vp:.1f}")
    return (results.sheet, title(results.length), str(results.played), *scores, ", ".join(map(glued, outcomes)))


def _notices(career: PlayerCareer) -> Iterator[str]:
    for file in career.incomplete:
        yield (
            f"{file} has no journal, or only part of one. Its result and its Pilots' levels count, "
            "but sorties, kills and shoot-downs may be lacking."
        )
    for copy in career.copies:
        yield f"{copy.file} is the same campaign as {copy.of}, which is counted instead."
    for skipped in career.skipped:
        yield f"{skipped.file} is skipped, as it cannot be read. {' '.join(skipped.error.split())}"
