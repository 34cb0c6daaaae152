"""The board's steps as questions."""

from collections.abc import Callable
from itertools import pairwise

from typer import BadParameter

from fulcrum_cli.cli import values
from fulcrum_cli.cli.play.question import Commands, Question
from fulcrum_cli.cli.words import split
from fulcrum_cli.model.board import STEP_NAMES, Board
from fulcrum_cli.model.campaign import Campaign, Mission
from fulcrum_cli.model.display import CENTER, SHORT
from fulcrum_cli.model.names import listed

_WITHIN = ("board", "mission", "deck")
_NEXT = [["board", "next"]]
_TACTICS = ("stern", "beam", "pincer", "high-aspect")
_REACTION = values.one_of(("take", "evade", "decoy"))
_ATTACKS = (
    "Type the Pilot, his weapons and what they go at: 102 2xR-60 b4, or 245 FAB-250 target. "
    "For the odds, type shots. To act in the step that is not his own, add --sa"
)


def _moves(answer: str) -> Commands:
    """Several groups may move in one answer, with semicolons between."""
    if {"identify", "escort"} & set(split(answer)):
        raise BadParameter("that belongs to the attack steps, after the move.")
    return [["board", "move", *split(part)] for part in answer.split(";") if part.strip()] or _NEXT


def _attacks(board: Board) -> Callable[[str], Commands]:
    def answer(typed: str) -> Commands:
        if not (words := split(typed)):
            return _NEXT
        if words[-1] in (*SHORT.values(), "high", "low"):
            raise BadParameter("Aircraft move after the attacks. To end this step, type: next")
        if len(words) < 2:
            raise BadParameter("give the Pilot, then his weapons, such as: 102 2xR-60 b4. To move on, type: next")
        if words[1] in ("identify", "escort"):
            return [["board", words[1], words[0], *words[2:]]]
        if words[1] in ("rec", "arm", "expend"):
            return [["mission", words[1], words[0], *words[2:]]]
        aimed, loose, options = list[str](), list[str](), list[str]()
        for before, word in pairwise(words):  # an id aims the weapons typed since the last
            if word in (*board.enemies, "target") and before != "--at":
                aimed, loose = [*aimed, *(f"{each}@{word}" for each in loose)], []
            else:
                (options if options or word.startswith("-") else loose).append(word)
        return [["board", "attack", words[0], *aimed, *loose, *options]]

    return answer


def _reaction(answer: str) -> Commands:
    words = split(answer)
    return [["board", "suppress", *words]] if len(words) > 1 else [["board", _REACTION(answer)]]


def question(campaign: Campaign, mission: Mission, board: Board, lacking_angles: list[str]) -> Question:
    return _question(campaign, mission, board, lacking_angles)._replace(within=_WITHIN)


def _question(campaign: Campaign, mission: Mission, board: Board, lacking_angles: list[str]) -> Question:
    pilots, step = tuple(mission.airborne), STEP_NAMES[board.step]
    if lacking_angles:
        site = lacking_angles[0]
        return Question(
            "angle",
            f"Red Zone of {board.label(site)} in {SHORT[board.enemies[site].area]}",
            lambda answer: [["board", "angle", site, *split(answer)]],
            "all",
            reminder="Draw its Angle of Attack counter, point it outward, and type the red Areas, such as: pn pne ae",
        )
    if mission.incoming:
        reminder = "A Decoy is tried first, by itself. To Suppress, type the Pilot and his weapon: 109 R-73"
        text = f"{mission.incoming.enemy} at {campaign.called(mission.incoming.pilot)}: suppress, evade or take"
        return Question("incoming", text, _reaction, "take", choices=pilots, reminder=reminder)
    if board.step in ("placement", "closing", "move"):
        waiting = [who for who in pilots if who not in board.aircraft]
        reminder = (
            "Arm them (arm 101 2xR-60), draw the Target-Bound Event, and decide on Aborts. Then type who "
            "starts where: 101 102 nne low; 103 ene"
            if board.step == "placement"
            else "Type who goes where: 101 102 pn low; 103 high. With no Pilot named, all do. Also: threats 101, leave"
        )
        under = [
            who for who in pilots if board.falling and who in board.aircraft and board.aircraft[who].area == CENTER
        ]
        warning = f"! Still under the nuclear weapon: {listed(map(campaign.called, under))}\n" * bool(under)
        return Question(
            board.step,
            f"Place {listed(waiting)}" if waiting else f"{warning}{step}: who, where",
            _moves,
            enter="" if waiting else "done",
            choices=(*pilots, *SHORT.values()),
            reminder=reminder,
        )
    if board.step == "extended-range" and board.removals:
        text = f"Remove which {listed(map(str.title, board.removals), 'or')}"
        return Question(
            "remove", text, lambda answer: [["board", "remove", *split(answer)]], choices=tuple(board.enemies)
        )
    if board.step == "extended-range" and campaign.interceptor and not mission.tactic:
        text = f"Intercept tactic ({listed(_TACTICS, 'or')})"
        return Question("tactic", text, lambda answer: [["mission", "tactic", answer]], "beam", choices=_TACTICS)
    reminder = _ATTACKS + ". Or: 601 identify, 601 escort" * campaign.interceptor
    return Question("attack", step, _attacks(board), enter="done", choices=(*pilots, *board.enemies), reminder=reminder)
