"""How each of the guide's questions is answered in a line: what to type, and what it stands for."""

import re
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from fulcrum_cli.app.guide import Guide
from fulcrum_cli.cli import spelling
from fulcrum_cli.cli.play import board_answers
from fulcrum_cli.cli.play.shorthand import Commands, as_flags, expand, titled, whole_callsigns
from fulcrum_cli.cli.words import split
from fulcrum_cli.model import forms
from fulcrum_cli.model.actions import day
from fulcrum_cli.model.errors import BadValue
from fulcrum_cli.model.names import candidates, fold, keyword
from fulcrum_cli.model.question import Question, Subject
from fulcrum_cli.model.vocabulary import LEGS

_ROLLS = ("attack", "suppress", "enemy", "decoy", "identify", "escort", "interfere")
_MARKS = forms.one_of(("evade", "damaged", "destroyed", "abort", "kill", "arm", "expend"), d="damaged", x="destroyed")


class Way(NamedTuple):
    read: Callable[[Guide, Question, str], Commands]
    how: str = ""  # said the first time
    within: tuple[str, ...] = ()  # groups whose subcommands may be typed here without the group's name


def _only_enter(guide: Guide, asked: Question, answer: str) -> Commands:
    raise BadValue(f"{forms.quote(answer)} is no command. Enter moves on.")


def _named(field: str) -> Callable[[Guide, Question, str], Commands]:
    return lambda guide, asked, answer: [replace(asked.action, **{field: forms.NAME.read(answer)})]


def _pilot(guide: Guide, asked: Question, answer: str) -> Commands:
    """A bare number joins the unit of the Pilot before, unless the box knows it."""
    words = split(answer)
    start = next((at for at, word in enumerate(words) if word.startswith("-") or "/" in word), len(words))
    callsign, roster = " ".join(words[:start]), [pilot.callsign for pilot in guide.campaign.pilots.values()]
    if callsign.isdecimal() and roster and len(candidates(callsign, asked.choices)) != 1:
        callsign = roster[-1].rstrip("0123456789") + callsign
    return [["setup", "pilot", callsign, asked.action.level, *words[start:]]]


def _replacement(guide: Guide, asked: Question, answer: str) -> Commands:
    return [["replace", asked.action.lost, *([] if answer == "random" else [answer])]]


def _side(guide: Guide, asked: Question, answer: str) -> Commands:
    return [[*spelling.words_of(asked.action)[:-1], "/".join(answer.replace("/", " ").split())]]


def _zampolit_card(guide: Guide, asked: Question, answer: str) -> Commands:
    return [["day", "zampolit", *titled(answer)]]


def _draw(guide: Guide, asked: Question, answer: str) -> Commands:
    return [day.DownTime() if fold(answer) == "downtime" else ["day", "draw", *as_flags(split(answer.lstrip("#")))]]


def _select(guide: Guide, asked: Question, answer: str) -> Commands:
    targets = [forms.TARGET.read(word) for word in re.findall(r"[0-9]+", answer) or [answer]]
    if len(targets) > 2:
        raise BadValue("a Day has one Primary, and one Secondary at most.")
    return [day.SelectTargets(*targets)]


def _launch(guide: Guide, asked: Question, answer: str) -> Commands:
    named = whole_callsigns(split(answer.replace(",", " ")), list(guide.campaign.pilots))
    words = [word for word in named if word.lower() not in ("-gci", "gci", "--gci")]
    start = next((at for at, word in enumerate(words) if word.startswith("--")), len(words))
    return [[*spelling.words_of(guide.launch(words[:start], gci="-gci" not in named)), *words[start:]]]


def _evade(guide: Guide, asked: Question, answer: str) -> Commands:
    return [replace(asked.action, evade=forms.YES_NO.read(answer))]


def _in_flight(guide: Guide, asked: Question, answer: str) -> Commands:
    words = whole_callsigns(split(answer), list(guide.campaign.pilots))
    if len(words) == 1 and words[0].isdecimal() and not candidates(words[0], guide.campaign.pilots):
        return [["debrief", "--hits", words[0]]]
    if words and all("=" in word for word in words):
        return [["mission", "stress", *words]]
    if len(words) < 2:
        raise BadValue("say what happened to him, such as 102=2 or 102 damaged. For a command, type help.")
    who, what, *rest = words
    if what.lstrip("+-").isdecimal():
        return [["mission", "stress", f"{who}={what}"]]
    if what in _ROLLS:
        return [["roll", what, *as_flags(rest), "--pilot", who]]
    rest = [f"phase={word}" if keyword(word, LEGS) else word for word in rest]
    return [expand(["mission", _MARKS.read(what), who, *rest], ())]


def _csar(guide: Guide, asked: Question, answer: str) -> Commands:
    spent, *phase = split(answer) or [answer]
    if not spent.isdecimal():
        return [["mission", "csar", asked.action.pilot, answer]]
    return [["roll", "csar", "--pilot", asked.action.pilot, "--expend", spent, *(f"--phase={each}" for each in phase)]]


def _fizkultura(guide: Guide, asked: Question, answer: str) -> Commands:
    return [day.DailySummary(fizkultura=forms.YES_NO.read(answer))]


_BOARD = ("board", "mission", "deck")
WAYS: dict[Subject, Way] = {
    "pilot": Way(_pilot, "Type each callsign. Or type: random", ("setup",)),
    "gci": Way(_named("name")),
    "co": Way(_named("pilot")),
    "zampolit": Way(_named("pilot")),
    "extras": Way(
        _only_enter,
        "Last chance to buy: skill PILOT SKILL, promote PILOT, option RULE. To see the options: ?optional rules",
        ("setup",),
    ),
    "replacement": Way(_replacement),
    "side": Way(_side),
    "zampolit-card": Way(
        _zampolit_card,
        "Type any title and effects, such as: Lecture so=-1 loyalty=1 stress=1 pilot=random on-success=vp=1. "
        "To set it aside: optional override",
        ("day",),
    ),
    "draw": Way(_draw, "For Down Time, type: rest", ("day",)),
    "select": Way(_select, within=("day",)),
    "nobody": Way(_only_enter),
    "launch": Way(_launch, "To leave it out, add -gci. To have the fight refereed, type: board start", ("mission",)),
    "event-attack": Way(_evade, "If a weapon can cancel the attack, type: expend PILOT WEAPON", ("mission",)),
    "flight": Way(
        _in_flight,
        "Type 102=2 for Stress; 102 evade, damaged, abort, kill, or destroyed (add target-bound or home-bound); "
        "event TITLE so=-1 xp=1; 102 arm, attack or enemy ...; spend; asset; board start",
        ("mission", "roll"),
    ),
    "csar": Way(
        _csar,
        "If he was lost in another phase, add it: 0 home-bound. If you have rolled it: quick, fire or mia",
        ("mission",),
    ),
    "summary": Way(_only_enter),
    "fizkultura": Way(_fizkultura),
    "ended": Way(_only_enter, "You can still type log, report, undo or setup new."),
    "angle": Way(board_answers.angle, "Type the red Areas, such as: pn pne ae", _BOARD),
    "incoming": Way(board_answers.reaction, "To Suppress, type the Pilot and his weapon: 109 R-73", _BOARD),
    "placement": Way(
        board_answers.moves,
        "Type arm 101 2xR-60 for each. Then type who starts where: 101 102 nne low; 103 ene",
        _BOARD,
    ),
    "move": Way(
        board_answers.moves,
        "Type who goes where: 101 102 pn low; 103 high. With no Pilot named, all do. Also: threats 101, leave",
        _BOARD,
    ),
    "remove": Way(board_answers.removal, within=_BOARD),
    "tactic": Way(board_answers.tactic, within=_BOARD),
    "attack": Way(
        board_answers.attack,
        "Type the Pilot, his weapons and what they go at: 102 2xR-60 b4, or 245 FAB-250 target. "
        "For the odds, type shots. To act in the step that is not his own, add --sa",
        _BOARD,
    ),
}
FOR_INTERCEPTORS: dict[Subject, str] = {
    "flight": "Interceptors: tactic beam; 601 identify bogeys=2, escort or interfere",
    "attack": "Or: 601 identify, 601 escort",
}
