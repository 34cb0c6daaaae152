"""How each of the guide's questions is answered in a line: what to type, and what it stands for."""

import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from msgspec.structs import replace

from fulcrum_cli.commands import spelling
from fulcrum_cli.commands.parser import subcommands
from fulcrum_cli.commands.reader import board_answers, flight_answers, preflight_answers
from fulcrum_cli.commands.reader.shorthand import Commands
from fulcrum_cli.commands.words import split
from fulcrum_cli.guide.guide import Guide
from fulcrum_cli.guide.question import Question, Subject
from fulcrum_cli.model.actions import day
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import EVENTS, PILOTS, ZAMPOLIT_CARDS, CardType
from fulcrum_cli.model.errors import BadValue
from fulcrum_cli.model.names import candidates, fold, listed, namesakes, same, slug, unmarked

_FIGHTING = {"attack", "identify", "escort", "decoy", "suppress", "evade", "take"}  # each has its moment


class Way(NamedTuple):
    read: Callable[[Guide, Question, str], Commands]
    how: str = ""  # said the first time
    within: tuple[str, ...] = ()  # groups whose subcommands may be typed here without the group's name
    card_type: CardType[Any] | None = None  # whose titles are answers, for Tab


def for_tab(guide: Guide, asked: Question, way: Way) -> Iterator[str]:
    """The box is read only if Tab is pressed."""
    yield from map(
        slug, chain(asked.choices, guide.newcomers(asked), guide.titles(way.card_type) if way.card_type else ())
    )
    if not asked.loadout:  # there, only what he may carry
        closed = _FIGHTING - _due(guide) if "board" in way.within else set()
        for group in way.within:
            yield from (name for name in subcommands(group) if name not in closed)


def _due(guide: Guide) -> set[str]:
    """The last word of each command that could come next."""
    step = guide.overview.next
    actions = (step.action, *step.instead, *step.first) if step else ()
    return {spelling.name_of(action).split()[-1] for action in actions}


def _only_enter(guide: Guide, asked: Question, answer: str) -> Commands:
    raise BadValue(f"{formats.quote(answer)} is no command. Enter moves on.")


def _named(field: str) -> Callable[[Guide, Question, str], Commands]:
    return lambda guide, asked, answer: [replace(asked.action, **{field: formats.NAME.read(answer)})]


def _pilot(guide: Guide, asked: Question, answer: str) -> Commands:
    """A bare number joins the unit of the Pilot before, unless the box knows it. A known name may have a slash."""
    words = split(answer)
    known = guide.titles(PILOTS)
    start = next((at for at, word in enumerate(words) if re.search(r"^-|[/=]", word)), len(words))
    start = next((end for end in range(len(words), start, -1) if same(" ".join(words[:end]), known)), start)
    callsign, roster = " ".join(words[:start]), [pilot.callsign for pilot in guide.campaign.pilots.values()]
    if callsign.isdecimal() and len(candidates(callsign, known)) != 1:
        in_unit = unmarked(roster[-1]).rstrip("0123456789") + callsign if roster else callsign
        allowed = candidates(callsign, guide.newcomers(asked))
        callsign = allowed[0] if len(allowed) == 1 and not same(in_unit, map(unmarked, known)) else in_unit
    if not same(callsign, known) and (marked := namesakes(callsign, known)):
        marked = namesakes(callsign, guide.newcomers(asked)) or marked
        if len(marked) > 1:
            raise BadValue(f"{formats.quote(callsign)} could be {listed(marked, 'or')}.", "Tab completes the name.")
        callsign = marked[0]
    return [["setup", "pilot", callsign, asked.action.level, *words[start:]]]


def _replacement(guide: Guide, asked: Question, answer: str) -> Commands:
    return [["replace", asked.action.lost, *([] if answer == "random" else [answer])]]


def _side(guide: Guide, asked: Question, answer: str) -> Commands:
    return [[*spelling.words_of(asked.action)[:-1], "/".join(answer.replace("/", " ").split())]]


def _zampolit_card(guide: Guide, asked: Question, answer: str) -> Commands:
    return [["day", "zampolit", *split(answer)]]


def _draw(guide: Guide, asked: Question, answer: str) -> Commands:
    if fold(answer) == "downtime":
        return [day.DownTime()]
    if re.fullmatch(r"[0-9#,\s]+", answer) and (numbers := re.findall(r"[0-9]+", answer)):
        return [day.DrawTarget(formats.TARGET.read(number)) for number in numbers]
    return [["day", "draw", *split(answer.lstrip("#"))]]


def _select(guide: Guide, asked: Question, answer: str) -> Commands:
    targets = [formats.TARGET.read(word) for word in re.findall(r"[0-9]+", answer) or [answer]]
    if len(targets) > 2:
        raise BadValue("a Day has one Primary, and one Secondary at most.")
    return [day.SelectTargets(*targets)]


def _fizkultura(guide: Guide, asked: Question, answer: str) -> Commands:
    return [day.DailySummary(fizkultura=formats.YES_NO.read(answer))]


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
        "Type its title; once it is known, the first letters will do. "
        "Effects may follow, such as: Lecture so=-1 stress=1 pilot=random. To set it aside, add: override",
        ("day",),
        ZAMPOLIT_CARDS,
    ),
    "draw": Way(_draw, "Several may go on one line. For Down Time, type: rest", ("day",)),
    "select": Way(_select, within=("day",)),
    "nobody": Way(_only_enter),
    "launch": Way(
        flight_answers.launch, "To leave it out, add -gci. To have the fight refereed, type: board start", ("mission",)
    ),
    "event-attack": Way(flight_answers.event_attack, within=("mission",)),
    "flight": Way(
        flight_answers.in_flight,
        "Type an Event's title; 102=2 for Stress; 102 evade, damaged, abort, kill or destroyed. "
        "Add target-bound or home-bound, if it was then. For dice: 102 arm 2xR-60, 102 attack R-60, 102 enemy F-4. "
        "Also: spend, asset, board start",
        ("mission", "roll"),
        EVENTS,
    ),
    "wp-penalty": Way(flight_answers.wp_penalty, within=("mission",)),
    "csar": Way(
        flight_answers.csar,
        "If he was lost in another phase, add it: 0 home-bound. If you have rolled it: quick, fire or mia",
        ("mission",),
    ),
    "summary": Way(_only_enter),
    "fizkultura": Way(_fizkultura),
    "ended": Way(_only_enter, "You can still type log, report, undo or setup new."),
    "arm": Way(
        preflight_answers.load,
        "Type his weapons, such as: 2xR-60 FAB-250. Also: asset NAME, spend 2, or done to arm no more",
        _BOARD,
    ),
    "event": Way(
        preflight_answers.event,
        "Effects may follow a title, such as: Fog stress=1",
        (*_BOARD, "roll"),
        EVENTS,
    ),
    "debrief": Way(flight_answers.in_flight, within=("mission", "roll")),
    "angle": Way(board_answers.angle, "Type the red Areas, such as: pn pne ae", _BOARD),
    "incoming": Way(
        board_answers.reaction, "Where Suppress is offered, type the Pilot and his weapon: 109 R-73", _BOARD
    ),
    "placement": Way(
        board_answers.moves,
        "To turn one back: 103 abort. Then type who starts where: 101 102 nne low; 103 ene",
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
