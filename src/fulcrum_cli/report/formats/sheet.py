"""The report as CSV: one row for each Pilot on each Mission."""

import csv
import io
from collections.abc import Iterator

from fulcrum_cli.model.chronicle import Chronicle
from fulcrum_cli.views.text import harmless

HEADS = (
    "day", "mission", "target", "target_name", "target_status", "vp", "so_spent", "so_left", "pilot", "callsign",
    "aircraft", "level", "cool", "roles", "stress_before", "stress", "xp_gained", "hits", "kills", "fate", "csar",
)  # fmt: skip


def _cell(value: object) -> object:
    """A leading apostrophe keeps a spreadsheet from reading a text as a formula."""
    if not isinstance(value, str):
        return value
    text = harmless(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def rows(chronicle: Chronicle) -> Iterator[tuple[object, ...]]:
    for day in chronicle.days:
        for mission in day.missions:
            target = (day.day, "secondary" if mission.secondary else "primary", mission.target, mission.name)
            result = (mission.target_status, mission.vp, mission.so_spent, mission.so_left)
            for who, sortie in mission.sorties.items():
                career = chronicle.pilots.get(who)
                pilot = (who, career and career.callsign, career and career.aircraft, sortie.level, sortie.cool)
                flight = (" ".join(sortie.roles), sortie.stress_before, sortie.stress, sortie.xp_gained, sortie.hits)
                yield (*target, *result, *pilot, *flight, len(sortie.kills), sortie.fate, sortie.csar)


def render(chronicle: Chronicle) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(HEADS)
    writer.writerows(map(_cell, row) for row in rows(chronicle))
    return text.getvalue()
