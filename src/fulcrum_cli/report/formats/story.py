"""The Day-by-Day story, in sentences. The arithmetic is left to the Player Log."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from fulcrum_cli.model.names import counted, listed
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.report.after_action import Report, TurnMap
from fulcrum_cli.report.beats import Beat
from fulcrum_cli.report.chronicle import Chronicle, DayRecord, MissionRecord

# What happens in the fight. These run on in one paragraph.
_FIGHT = {
    "turn": "Turn {count}:",
    "strike": "{who} scores {hits} on {enemy}{weapons}.",
    "miss": "{who} misses {enemy}{weapons}.",
    "kill": "{who} destroys {enemy}{detail}{weapons}.",
    "suppressed": "{who} Suppresses {enemy}{weapons}.",
    "unsuppressed": "{who} fails to Suppress {enemy}{weapons}.",
    "hits": "{who} scores {hits}.",
    "objectives": "That makes {objectives}.",
    "decoyed": "{who} Decoys {attacker}.",
    "missed": "{who}{evading} is missed{by}.",
    "stressed": "{who}{evading} is Stressed{by}.",
    "more-stressed": "{who}{evading} is badly Stressed{by}.",
    "damaged": "{who}{evading} is Damaged{by}.",
    "destroyed": "{who}{evading} is shot down{by}.",
    "stress": "{detail}",
    "spared": "{who} beats off the attack, at the cost of a weapon.",
    "identify": "{who} {attempt} Identify.",
    "escort": "{who} {attempt} Escort.",
    "detonation": "A nuclear weapon detonates over the Target.",
    "dud": "The nuclear weapon of {who} fails to detonate.",
}
_SENTENCES = _FIGHT | {
    "zampolit-card": "The Zampolit has his say{card}.",
    "event": "An Event meets the flight{card}.",
    "override": "{who} overrules him.",
    "ignored": "{who} steers the flight clear of an Event.",
    "fizkultura": "The squadron holds a Fizkultura.",
    "books": "",
    "improvement": "{detail} is an Improvement, and stays in play.",
    "discarded": "The Improvement {detail} is discarded.",
    "adjustment": "{reason}",
    "edit": "",
    "missing": "{who} is Missing in Action.",
    "written-off": "{detail} counts as Destroyed.",
    "down-time": "The squadron takes Down Time.",
    "asset": "{detail} joins the Mission.",
    "spend": "The squadron sends for {purchase}.",
    "tactic": "The tactic is {word}.",
    "quick-recovery": "The rescue crews soon bring {who} back.",
    "recovered-under-fire": "{who} is picked up under fire.",
    "missing-in-action": "The search for {who} fails, and he is Missing in Action.",
    "aborted": "{who} turns back.",
    "rescued": "{who} is rescued.",
    "dismissed": "{who} is dismissed.",
    "level": "{who} is promoted to {word}.",
    "joins": "{who} joins the squadron.",
    "co": "{who} becomes the CO.",
    "zampolit": "{who} becomes the Zampolit.",
    "note": "{detail}",
}
_ATTEMPTS = {"success": "closes in and manages to", "failure": "fails to", "incident": "has an Incident as he tries to"}
_ENDINGS = {"X": "is Destroyed", "D": "is Damaged, but still stands", "U": "is left Undamaged"}
_VOICES = {"note": "note", "launch": "mission", "debrief": "mission"}


class Passage(NamedTuple):
    text: str
    voice: str  # `note` is the player's own; `mission` opens or closes one; else `plain`
    maps: Sequence[TurnMap] = ()  # that follow it

    @property
    def lines(self) -> list[str]:
        return re.split(r"\r\n|\r|\n", self.text) if self.voice == "note" else [self.text]


class Chapter(NamedTuple):
    title: str
    passages: list[Passage]


def sentence(chronicle: Chronicle, day: DayRecord, beat: Beat) -> str:
    mission = next((each for each in day.missions if each.target == beat.target), None)
    if beat.kind == "launch":
        return _launch(chronicle, mission) if mission else ""
    if beat.kind == "debrief":
        return _debrief(mission) if mission else ""
    detail = beat.detail or ""
    return _SENTENCES[detail if beat.kind == "csar" else beat.kind].format(
        who=chronicle.called(beat.who) if beat.who else "The flight",
        detail=detail,
        word=title(detail),
        reason=detail and f"For the record: {detail.removesuffix('.')}.",
        purchase=detail or "extra supplies",
        card=f": {detail}" if detail else "",
        attempt=_ATTEMPTS.get(detail),
        enemy=beat.enemy,
        attacker=beat.enemy or "an attack",
        by=f" by {beat.enemy}" if beat.enemy else "",
        evading=" Evades, and" if beat.evading else "",
        weapons=f" with {_weapons(beat.weapons)}" if beat.weapons else "",
        count=beat.count,
        hits=counted(beat.count, "Hit"),
        objectives=counted(beat.count, "Objective"),
    )


def _weapons(load: dict[str, int]) -> str:
    return listed(name if count == 1 else f"{count}x {name}" for name, count in load.items())


def _launch(chronicle: Chronicle, mission: MissionRecord) -> str:
    leaders = [who for who, sortie in mission.sorties.items() if "leader" in sortie.roles]
    others = listed(chronicle.called(who) for who in mission.sorties if who not in leaders)
    if leaders and others:
        flight = f"{chronicle.called(leaders[0])} leads {others}"
    else:
        flight = listed(map(chronicle.called, mission.sorties)) + (" flies" if len(mission.sorties) == 1 else " fly")
    guided = f", guided by {chronicle.called('gci')}" if mission.gci else ""
    return f"{'On a second Mission, ' * mission.secondary}{flight} against {mission.title}{guided}."


def _debrief(mission: MissionRecord) -> str:
    return f"{mission.title} {_ENDINGS.get(mission.target_status or '', 'is left')}."


def _loads(chronicle: Chronicle, beats: Iterator[Beat]) -> str:
    """Say what the flight carries, naming together those who are armed alike."""
    loads: dict[str, Counter[str]] = defaultdict(Counter)
    for beat in beats:
        loads[beat.who or ""].update(beat.weapons)
    alike = defaultdict(list)
    for who, load in loads.items():
        alike[_weapons(dict(sorted(load.items())))].append(chronicle.called(who))
    return " ".join(
        f"{listed(pilots)} {'carries' if len(pilots) == 1 else 'each carry'} {load}." for load, pilots in alike.items()
    )


def _fight(chronicle: Chronicle, day: DayRecord, beats: Iterator[Beat]) -> Iterator[str]:
    """Yield a paragraph for each Turn in which something happened."""
    turns: list[list[Beat]] = [[]]
    for beat in beats:
        if beat.kind == "turn":
            turns.append([])
        turns[-1].append(beat)
    for turn in turns:
        if any(beat.kind != "turn" for beat in turn):
            sentences = (sentence(chronicle, day, beat) for beat in _with_net_stress(chronicle, turn))
            yield " ".join(_repeated(text, len(list(same))) for text, same in groupby(sentences))


def _repeated(text: str, times: int) -> str:
    return text if times == 1 else f"{text.removesuffix('.')} ({'twice' if times == 2 else f'{times} times'})."


def _with_net_stress(chronicle: Chronicle, beats: list[Beat]) -> Iterator[Beat]:
    """Join the Stress that was marked a point at a time into one beat."""
    for is_stress, run in groupby(beats, lambda beat: beat.kind == "stress"):
        if not is_stress:
            yield from run
            continue
        net: Counter[str] = Counter()
        for effects, _ in (change for beat in run for change in beat.changes):
            net.update(dict.fromkeys(effects.pilots, int(effects.stress)))
        if strained := [chronicle.called(who) for who in +net]:
            yield Beat("stress", detail=f"{listed(strained)} feel{'s' * (len(strained) == 1)} the strain.")


def _passages(chronicle: Chronicle, day: DayRecord, maps: list[TurnMap]) -> Iterator[Passage]:
    for kind, beats in groupby(day.story, lambda beat: "fight" if beat.kind in _FIGHT else beat.kind):
        if kind == "load":
            yield Passage(_loads(chronicle, beats), "plain")
        elif kind == "fight":
            yield from (Passage(text, "plain") for text in _fight(chronicle, day, beats) if text)
        else:
            for beat in beats:
                flown = [each for each in maps if kind == "debrief" and each.target == beat.target]
                maps = [each for each in maps if each not in flown]
                if text := sentence(chronicle, day, beat):
                    yield Passage(text, _VOICES.get(kind, "plain"), flown)
    if maps:
        yield Passage("The Mission has not been debriefed.", "plain", maps)


def chapters(report: Report) -> Iterator[Chapter]:
    chronicle = report.chronicle
    for day in (chronicle.setup, *chronicle.days) if report.from_the_start else chronicle.days:
        if passages := list(_passages(chronicle, day, report.maps.get(day.day, []))):
            yield Chapter(f"Day {day.day}" if day.day else "Before Day 1", passages)
