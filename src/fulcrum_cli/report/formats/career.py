"""`career`: results by Campaign Sheet, and the Pilots' records."""

from collections.abc import Iterator

import msgspec

from fulcrum_cli.model.names import counted
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.report.career import PlayerCareer, Results, Totals
from fulcrum_cli.views.page import Columns, Item, Line, Page
from fulcrum_cli.views.result import notice_lines
from fulcrum_cli.views.text import glued

_SHEET_HEADS = ("Sheet", "Length", "Played", "Best VP", "Mean VP", "Results")
_PILOT_HEADS = ("Pilot", "Campaigns", "Sorties", "Kills", "Shot down", "Left missing", "Best level")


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
