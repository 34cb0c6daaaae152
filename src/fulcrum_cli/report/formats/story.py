"""The Day-by-Day story, in sentences. The arithmetic is left to the Player Log."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from fulcrum_cli.model.clauses.structure import done_by, moment
from fulcrum_cli.model.names import counted, listed
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.report.after_action import Report, TurnMap
from fulcrum_cli.report.beats import Beat
from fulcrum_cli.report.chronicle import Chronicle, DayRecord, MissionRecord

# A beat of any other kind has only figures, which are in the Player Log.
_SENTENCES = {
    "zampolit-card": "The Zampolit has his say{card}.",
    "override": "{who} overrules him.",
    "improvement": "{detail} is an Improvement, and stays in play.",
    "down-time": "The squadron takes Down Time.",
    "asset": "{detail} joins the Mission.",
    "spend": "The squadron sends for {purchase}.",
    "event": "{leg}: {event}.",
    "ignored": "{leg}, {who} steers the flight clear of an Event.",
    "spared": "{who} beats off the attack, at the cost of a weapon.",
    "tactic": "The tactic is {word}.",
    "strike": "{who} scores {hits} on {enemy}{weapons}.",
    "hits": "{who} scores {hits}.",
    "miss": "{who} misses {enemy}{weapons}.",
    "kill": "{who} destroys {enemy}{detail}{weapons}.",
    "objectives": "That makes {objectives}.",
    "suppressed": "{who} Suppresses {enemy}{weapons}.",
    "unsuppressed": "{who} fails to Suppress {enemy}{weapons}.",
    "decoyed": "{who} Decoys {attacker}.",
    "missed": "{who} {escapes} {attacker}.",
    "stressed": "{who}{evading} is Stressed{by}.",
    "more-stressed": "{who}{evading} is badly Stressed{by}.",
    "damaged": "{who}{evading} is Damaged{by}.",
    "destroyed": "{who}{evading} is shot down{by}.",
    "stress": "{who} feels the strain.",
    "identify": "{who} {attempt} Identify.",
    "escort": "{who} {attempt} Escort.",
    "detonation": "A nuclear weapon detonates over the Target.",
    "dud": "The nuclear weapon of {who} fails to detonate.",
    "aborted": "{who} turns back.",
    "quick-recovery": "The rescue crews soon bring {who} back.",
    "recovered-under-fire": "{who} is picked up under fire.",
    "missing-in-action": "The search for {who} fails, and he is Missing in Action.",
    "rescued": "{who} is rescued.",
    "discarded": "The Improvement {detail} is discarded.",
    "fizkultura": "The squadron holds a Fizkultura.",
    "level": "{who} is promoted to {word}.",
    "dismissed": "{who} is dismissed.",
    "joins": "{who} joins the squadron.",
    "co": "{who} becomes the CO.",
    "zampolit": "{who} becomes the Zampolit.",
    "adjustment": "{reason}",
    "missing": "{who} is Missing in Action.",
    "written-off": "{detail} counts as Destroyed.",
}
# What a card's effect means to the squadron, if its amount is above zero and if it is below.
_MEANINGS = {
    "stress": ("It tells on {}.", "It steadies {}."),
    "so": ("Supplies come in.", "It costs the squadron supplies."),
    "turns": ("There is more time over the Target.", "Time over the Target is cut short."),
    "sites": ("More Sites lie in wait.", "Fewer Sites lie in wait."),
    "bandits": ("More Bandits come up.", "Fewer Bandits come up."),
    "extra_hits": ("The Target will be harder to destroy.", "The Target will be easier to destroy."),
    "ata": ("It helps against Bandits.", "It hinders against Bandits."),
    "atg": ("It helps the bombing.", "It hinders the bombing."),
    "enemy": ("It helps the enemy's aim.", "It spoils the enemy's aim."),
}
_LEGS = {"target-bound": "On the way in", "over-target": "Over the Target", "home-bound": "On the way home"}
_ATTEMPTS = {"success": "closes in and manages to", "failure": "fails to", "incident": "has an Incident as he tries to"}
_ENDINGS = {"X": "is Destroyed", "D": "is Damaged, but still stands", "U": "is left Undamaged"}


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


def _template(beat: Beat) -> str:
    return _SENTENCES.get(beat.detail or "" if beat.kind == "csar" else beat.kind, "")


def sentence(beat: Beat, who: str) -> str:
    detail = beat.detail or ""
    return _template(beat).format(
        who=who,
        detail=detail,
        word=title(detail),
        reason=detail and f"For the record: {detail.removesuffix('.')}.",
        purchase=detail or "extra supplies",
        card=f": {detail}" if detail else "",
        leg=_LEGS.get(beat.stage, "In the air"),
        event=detail or "an Event",
        attempt=_ATTEMPTS.get(detail),
        enemy=beat.enemy,
        attacker=beat.enemy or "the attack",
        by=f" by {beat.enemy}" if beat.enemy else "",
        escapes="Evades" if beat.evading else "is missed by",
        evading=" tries to Evade, but" if beat.evading else "",
        weapons=f" with {_weapons(beat.weapons)}" if beat.weapons else "",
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


def _debrief(chronicle: Chronicle, mission: MissionRecord) -> str:
    if chronicle.interceptor:
        return f"The Mission against {mission.title} {'succeeds' if mission.target_status == 'X' else 'fails'}."
    return f"{mission.title} {_ENDINGS.get(mission.target_status or '', 'is left')}."


def _loads(chronicle: Chronicle, beats: list[Beat]) -> str:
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


def _meanings(chronicle: Chronicle, card: Beat) -> Iterator[str]:
    """Say what a card did at once, without its figures."""
    for effects, condition in card.changes:
        whom = listed(map(chronicle.called, effects.pilots))
        for key, amount in () if condition or moment(effects) else done_by(effects).items():
            if key in _MEANINGS and isinstance(amount, int):
                yield _MEANINGS[key][amount < 0].format(whom)


def _with_net_stress(beats: list[Beat]) -> Iterator[Beat]:
    """Join the Stress that was marked a point at a time into one beat for each Pilot who is the worse for it."""
    for is_stress, run in groupby(beats, lambda beat: beat.kind == "stress"):
        if not is_stress:
            yield from run
            continue
        net: Counter[str] = Counter()
        for effects, _ in (change for beat in run for change in beat.changes):
            net.update(dict.fromkeys(effects.pilots, int(effects.stress)))
        yield from (Beat("stress", who) for who in +net)


def _runs(beats: list[Beat]) -> Iterator[tuple[Beat, int, list[str]]]:
    """Yield each beat with how many times in a row it comes, and with the others who then do the same."""
    repeats = [(beat, len(list(same))) for beat, same in groupby(_with_net_stress(beats))]

    def deed(repeat: tuple[Beat, int]) -> tuple[Beat, int]:
        beat, times = repeat
        return replace(beat, who=None) if beat.who and _template(beat).startswith("{who}") else beat, times

    for _, alike in groupby(repeats, deed):
        (beat, times), *others = alike
        yield beat, times, [other.who or "" for other, _ in others]


def _paragraph(chronicle: Chronicle, beats: list[Beat]) -> str:
    """Tell the beats of one stage. A Pilot whose deeds follow one another is named once."""
    sentences, subject = [], None
    for beat, times, others in _runs(beats):
        is_the_subject = _template(beat).startswith("{who}") and beat.who in chronicle.pilots
        name = chronicle.called(beat.who) if beat.who else "The flight"
        if not (text := sentence(beat, "He" if is_the_subject and beat.who == subject else name)):
            continue
        subject = beat.who if is_the_subject and not others else None
        if times > 1:
            text = f"{text.removesuffix('.')} ({'twice' if times == 2 else f'{times} times'})."
        if others:
            one, several = ("is", "are") if " is " in sentence(replace(beat, enemy=""), "") else ("does", "do")
            text = f"{text[:-1]}, as {several if others[1:] else one} {listed(map(chronicle.called, others))}."
        sentences.append(text)
        if beat.kind in ("event", "zampolit-card"):
            sentences += _meanings(chronicle, beat)
    text, stage = " ".join(sentences), beats[0].stage
    return f"{stage}: {text}" if text and stage and stage not in _LEGS else text


def _passages(chronicle: Chronicle, day: DayRecord, maps: list[TurnMap]) -> Iterator[Passage]:
    missions: dict[int | None, MissionRecord] = {each.target: each for each in day.missions}
    apart = ("note", "launch", "load", "debrief")
    for part, run in groupby(day.story, lambda beat: beat.kind if beat.kind in apart else beat.stage):
        beats = list(run)
        flown = [missions[beat.target] for beat in beats if beat.target in missions]
        if part == "note":
            yield from (Passage(beat.detail, "note") for beat in beats if beat.detail)
        elif part == "load":
            yield Passage(_loads(chronicle, beats), "plain")
        elif part == "launch":
            yield from (Passage(_launch(chronicle, mission), "mission") for mission in flown)
        elif part == "debrief":
            for mission in flown:
                its_maps = [each for each in maps if each.target == mission.target]
                maps = [each for each in maps if each not in its_maps]
                yield Passage(_debrief(chronicle, mission), "mission", its_maps)
        elif text := _paragraph(chronicle, beats):
            yield Passage(text, "plain")
    if maps:
        yield Passage("The Mission has not been debriefed.", "plain", maps)


def chapters(report: Report) -> Iterator[Chapter]:
    chronicle = report.chronicle
    for day in (chronicle.setup, *chronicle.days) if report.from_the_start else chronicle.days:
        if passages := list(_passages(chronicle, day, report.maps.get(day.day, []))):
            yield Chapter(f"Day {day.day}" if day.day else "Before Day 1", passages)
