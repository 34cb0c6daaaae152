"""What a line stands for during a Mission, on the table or on the board."""

from msgspec.structs import replace

from fulcrum_cli.commands import spelling
from fulcrum_cli.commands.reader.answers import Lines, Typed, read
from fulcrum_cli.commands.reader.shorthand import in_full, is_known
from fulcrum_cli.commands.words import split
from fulcrum_cli.guide.preflight import launching
from fulcrum_cli.guide.prompt import Choice
from fulcrum_cli.model.actions import BLANK, board, day, mission, rolls
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import EVENTS, WEAPONS
from fulcrum_cli.model.clauses.text import understood
from fulcrum_cli.model.errors import BadValue
from fulcrum_cli.model.names import candidates, did_you_mean, fold

_MARKS = formats.one_of(("evade", "damaged", "destroyed", "abort", "kill", "arm", "expend"), d="damaged", x="destroyed")
_EVADE_OR_NOT = formats.one_of(("evade", "take"), y="evade", yes="evade", n="take", no="take", roll="take")


@read.register
def _launch(action: mission.Launch, typed: Typed) -> Lines:
    named = typed._replace(text=typed.text.replace(",", " ")).words
    crew = (word for word in named if word.lower() not in ("-gci", "gci", "--gci"))
    words = in_full(typed.parser, ["mission", "launch", *crew])[2:]
    start = next((at for at, word in enumerate(words) if word.startswith("--")), len(words))
    launch = launching(typed.moment.campaign, words[:start], gci="-gci" not in named)
    return [[*spelling.words_of(launch), *words[start:]]]


@read.register
def _load(action: mission.Arm, typed: Typed) -> Lines:
    """It is for the Pilot in question, unless it begins with another."""
    if typed.text in ("same", "="):
        raise BadValue("there is no earlier load that he can take too.")
    who, words, legal = action.pilot, typed.words, list(typed.prompt.names())
    _refuse_a_place(words, "Aircraft are placed after arming and the Target-Bound Event. To arm no more, type: done")
    if words[1:] and typed.is_a_pilot(words[0]) and not is_known(words[0], legal):
        who, *words = words
    text = typed.text
    if text.isalpha() and text.islower() and not is_known(text, [*legal, *typed.moment.titles(WEAPONS)]):
        raise BadValue(f"{formats.quote(text)} is no command or known weapon. For a new one, type: 1x{text}")
    return [["mission", "arm", who, *words]]


def _refuse_a_place(words: list[str], message: str) -> None:
    if any(fold(word) in formats.AREA_SPELLINGS for word in words):
        raise BadValue(message)


@read.register
def _event(action: mission.Event, typed: Typed) -> Lines:
    if action.title is BLANK:
        return [["mission", "event", *split(typed.text)]]
    if typed.is_a_pilot(typed.words[0]) or typed.text.islower():
        _refuse_a_place(typed.words, "the Event comes first. Type its title, or: none")
    return _in_flight(mission.Debrief(), typed)


@read.register
def _in_flight(action: mission.Debrief, typed: Typed) -> Lines:
    words, flown = typed.words, typed.moment.campaign.mission
    if words[0].startswith(("hits=", "objectives=")):
        return [["debrief", *words]]
    if all("=" in word for word in words):
        return [["mission", "stress", *words]]
    if flown and len(words) == 1 and words[0].isdecimal() and not typed.is_a_pilot(words[0]):
        card = typed.moment.campaign.target(flown.target)
        only_objectives = card.objectives and not card.hits and not card.unknown("hits")
        return [["debrief", "--objectives" if only_objectives else "--hits", words[0]]]
    titles, event = typed.moment.titles(EVENTS), ["mission", "event", *split(typed.text)]
    is_a_known_event = any(is_known(each, titles) for each in in_full(typed.parser, event)[2:3])
    if words[0].isdecimal() or (typed.is_a_pilot(words[0]) and not is_a_known_event):
        return [_about_a_pilot(words)]
    # A new title begins with a capital or a quote, so that a mistyped command never becomes a card.
    is_a_title = is_a_known_event or typed.text[0].isupper() or typed.text[0] in "\"'"
    if not (is_a_title or (words[1:] and understood(typed.text))):
        raise BadValue(
            f"{formats.quote(typed.text)} is no command, Pilot or known Event.{did_you_mean(typed.text, titles)} "
            f"For a new Event, type: event {typed.text}"
        )
    return [event]


def _about_a_pilot(words: list[str]) -> list[str]:
    if len(words) == 1 and words[0].isdecimal():
        raise BadValue(f"that is a Pilot. Say what happened to him, or for that many Hits, type: hits={words[0]}")
    if len(words) < 2:
        raise BadValue("say what happened to him, such as 102=2 or 102 damaged. For a command, type help.")
    who, what, *rest = words
    if what.lstrip("+-").isdecimal():
        return ["mission", "stress", f"{who}={what}", *rest]
    return ["mission", _MARKS.read(what), who, *rest]


@read.register
def _event_attack(action: rolls.RollEnemy, typed: Typed) -> Lines:
    first, *rest = typed.words
    if rest and typed.is_a_pilot(first):
        return [["mission", "expend", first, *rest]]
    return [[*spelling.words_of(replace(action, evade=_EVADE_OR_NOT.read(first) == "evade")), *rest]]


@read.register
def _suppression(action: rolls.RollAttack, typed: Typed) -> Lines | Choice:
    """The victim fires, unless another Pilot is named."""
    words = [word for word in typed.words if word != "suppress"]
    who = words.pop(0) if words[1:] and candidates(words[0], list(typed.prompt.names())) else None
    if not who and not typed.words[1:]:
        if begun := [each for each in typed.prompt.choices if each.words[0].startswith(typed.text.lower())]:
            return begun[0]
        raise BadValue("to Suppress, type a Pilot and his weapon; or, for the one attacked: suppress R-60")
    who = who or action.pilot
    return [["roll", "suppress", *(["--pilot", who] if who else []), *words]]


@read.register
def _wp_penalty(action: day.EnterCards, typed: Typed) -> Lines:
    return [replace(action, zone=day.ZoneFigures(wp_penalty=abs(formats.NUMBER.read(typed.text))))]


@read.register
def _csar(action: rolls.RollCsar, typed: Typed) -> Lines:
    spent, *options = typed.words
    assert action.pilot
    if not spent.isdecimal():
        return [["mission", "csar", action.pilot, typed.text]]
    return [["roll", "csar", "--pilot", action.pilot, "--expend", spent, *options]]


# The board

_REACTION = formats.one_of(("take", "evade", "decoy"))


@read.register
def _reaction(action: board.TakeFire, typed: Typed) -> Lines:
    return [["board", "suppress", *typed.words] if typed.words[1:] else ["board", _REACTION.read(typed.text)]]


@read.register
def _moves(action: board.Move, typed: Typed) -> Lines:
    """Several groups may move in one answer, with semicolons between."""
    return [["board", "move", *typed._replace(text=part).words] for part in typed.text.split(";") if part.strip()]


@read.register
def _attack(action: board.Attack, typed: Typed) -> Lines:
    words = typed.words
    if words[-1] in ("high", "low") or fold(words[-1]) in formats.AREA_SPELLINGS:
        raise BadValue("Aircraft move after the attacks. To end this step, type: next")
    if len(words) < 2:
        raise BadValue("give the Pilot, then his weapons, such as: 102 2xR-60 b4. To move on, type: next")
    return [["board", "attack", *words]]
