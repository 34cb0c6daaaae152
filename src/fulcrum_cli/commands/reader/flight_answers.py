"""Short answers during a Mission that is fought on the table."""

from msgspec.structs import replace

from fulcrum_cli.commands import spelling
from fulcrum_cli.commands.reader.shorthand import Commands, in_full, is_known, whole_names
from fulcrum_cli.commands.words import split
from fulcrum_cli.guide.guide import Guide
from fulcrum_cli.guide.question import Question
from fulcrum_cli.model.actions.day import ZoneFigures
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import EVENTS
from fulcrum_cli.model.errors import BadValue
from fulcrum_cli.model.names import candidates, did_you_mean

_ROLLS = ("attack", "suppress", "enemy", "decoy", "identify", "escort", "interfere")
_MARKS = formats.one_of(("evade", "damaged", "destroyed", "abort", "kill", "arm", "expend"), d="damaged", x="destroyed")
_SCORES = ("hits=", "objectives=")
_EVADE_OR_NOT = formats.one_of(("evade", "take"), y="evade", yes="evade", n="take", no="take", roll="take")


def launch(guide: Guide, asked: Question, answer: str) -> Commands:
    named = whole_names(split(answer.replace(",", " ")), guide.campaign.pilots)
    words = in_full(["mission", "launch", *(word for word in named if word.lower() not in ("-gci", "gci", "--gci"))])[
        2:
    ]
    start = next((at for at, word in enumerate(words) if word.startswith("--")), len(words))
    return [[*spelling.words_of(guide.launch(words[:start], gci="-gci" not in named)), *words[start:]]]


def event_attack(guide: Guide, asked: Question, answer: str) -> Commands:
    words = whole_names(split(answer), guide.campaign.pilots)
    if len(words) > 1 and candidates(words[0], guide.campaign.pilots):
        return [["mission", "expend", *(word for word in words if word != "expend")]]
    first, *options = words or [answer]
    roll = replace(asked.action, evade=_EVADE_OR_NOT.read(first) == "evade")
    return [[*spelling.words_of(roll), *options]]


def in_flight(guide: Guide, asked: Question, answer: str) -> Commands:
    words = whole_names(split(answer), guide.campaign.pilots) or [answer]
    pilots = candidates(words[0], guide.campaign.pilots)
    if words[0].startswith(_SCORES):
        return [["debrief", *words]]
    if all("=" in word for word in words):
        return [["mission", "stress", *words]]
    if not pilots and len(words) == 1 and words[0].isdecimal():
        return [["debrief", "--objectives" if guide.objectives_only else "--hits", words[0]]]
    if words[0].isdecimal() or (pilots and not _known_event(guide, answer)):
        return [_about_a_pilot(words)]
    return [_event(guide, answer)]


def _about_a_pilot(words: list[str]) -> list[str]:
    if len(words) == 1 and words[0].isdecimal():
        raise BadValue(f"that is a Pilot. Say what happened to him, or for that many Hits, type: hits={words[0]}")
    if len(words) < 2:
        raise BadValue("say what happened to him, such as 102=2 or 102 damaged. For a command, type help.")
    who, what, *rest = words
    if what.lstrip("+-").isdecimal():
        return ["mission", "stress", f"{who}={what}", *rest]
    if what in _ROLLS:
        return ["roll", what, *rest, "--pilot", who]
    mark = _MARKS.read(what)
    if mark == "kill" and rest and rest[0].isdecimal():
        raise BadValue(f"a kill is of one enemy, by its name if you like. For each of them, type: {who} kill")
    return ["mission", mark, who, *rest]


def _known_event(guide: Guide, answer: str) -> bool:
    title = in_full(["mission", "event", *split(answer)])[2:3]
    return any(is_known(each, guide.titles(EVENTS)) for each in title)


def _event(guide: Guide, answer: str) -> list[str]:
    """A new title begins with a capital or a quote, so that a mistyped command never becomes a card."""
    is_title = answer[0].isupper() or answer[0] in "\"'"
    if not is_title and not _known_event(guide, answer):
        hint = did_you_mean(answer, guide.titles(EVENTS))
        raise BadValue(
            f"{formats.quote(answer)} is no command, Pilot or known Event.{hint} For a new Event, type: event {answer}"
        )
    return ["mission", "event", *split(answer)]


def wp_penalty(guide: Guide, asked: Question, answer: str) -> Commands:
    return [replace(asked.action, zone=ZoneFigures(wp_penalty=abs(formats.NUMBER.read(answer))))]


def csar(guide: Guide, asked: Question, answer: str) -> Commands:
    spent, *options = split(answer) or [answer]
    if not spent.isdecimal():
        return [["mission", "csar", asked.action.pilot, answer]]
    return [["roll", "csar", "--pilot", asked.action.pilot, "--expend", spent, *options]]
