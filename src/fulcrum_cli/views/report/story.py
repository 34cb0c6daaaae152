"""The Day-by-Day story, in sentences."""

from collections.abc import Iterator
from typing import NamedTuple

from fulcrum_cli.model.chronicle import Chronicle, DayRecord, MissionRecord, Moment
from fulcrum_cli.model.names import counted, listed
from fulcrum_cli.model.vocabulary import title

_SENTENCES = {
    "zampolit-card": "Zampolit card: {detail}.",
    "override": "{who} overrides it.",
    "fizkultura": "The squadron holds a Fizkultura.",
    "adjustment": "An adjustment: {detail}.",
    "down-time": "The squadron takes Down Time.",
    "event": "Event: {detail}.",
    "asset": "{detail} joins the Mission.",
    "detonation": "A nuclear weapon detonates over the Target.",
    "kill": "{who} destroys {detail}.",
    "damaged": "{who} is Damaged.",
    "destroyed": "{who} is shot down.",
    "csar": "CSAR for {who}: {word}.",
    "aborted": "{who} turns back.",
    "rescued": "{who} is rescued.",
    "dismissed": "{who} is dismissed.",
    "level": "{who} is promoted to {word}.",
    "joins": "{who} joins the squadron.",
    "co": "{who} becomes the CO.",
    "zampolit": "{who} becomes the Zampolit.",
    "note": "{detail}",
}
_VOICES = {"note": "note", "launch": "mission", "debrief": "mission"}
_RESULTS = {"X": "is Destroyed", "D": "is Damaged", "U": "is Undamaged"}


class Passage(NamedTuple):
    text: str
    voice: str  # `note` is the player's own; `mission` opens or closes one; else `plain`


class Chapter(NamedTuple):
    title: str
    passages: list[Passage]


def sentence(chronicle: Chronicle, day: DayRecord, moment: Moment) -> str:
    mission = next((each for each in day.missions if each.target == moment.target), None)
    if moment.kind == "launch":
        return _launch(chronicle, mission) if mission else ""
    if moment.kind == "debrief":
        return _debrief(mission) if mission else ""
    detail = moment.detail or ""
    return _SENTENCES[moment.kind].format(who=_called(chronicle, moment.who or ""), detail=detail, word=title(detail))


def _called(chronicle: Chronicle, who: str) -> str:
    return chronicle.crews[who].callsign if who in chronicle.crews else who


def _launch(chronicle: Chronicle, mission: MissionRecord) -> str:
    pilots = []
    for who, sortie in mission.sorties.items():
        leading = "leader" in sortie.roles and len(mission.sorties) > 1
        pilots.append(f"{_called(chronicle, who)} (leading)" if leading else _called(chronicle, who))
    guided = f", guided by {_called(chronicle, 'gci')}" if mission.gci else ""
    return f"{'Secondary' if mission.secondary else 'Primary'}: {listed(pilots)} against {mission.title}{guided}."


def _debrief(mission: MissionRecord) -> str:
    scored = [
        counted(count, noun) for count, noun in ((mission.hits, "Hit"), (mission.objectives, "Objective")) if count
    ]
    result = _RESULTS.get(mission.target_status or "", "is left") + (f" ({listed(scored)})" if scored else "")
    return f"{mission.title} {result}" + (f": {mission.vp:+} VP." if mission.vp else ".")


def chapters(chronicle: Chronicle) -> Iterator[Chapter]:
    for day in (chronicle.setup, *chronicle.days):
        passages = [
            Passage(text, _VOICES.get(moment.kind, "plain"))
            for moment in day.story
            if (text := sentence(chronicle, day, moment))
        ]
        if passages:
            yield Chapter(f"Day {day.day}" if day.day else "Before Day 1", passages)
