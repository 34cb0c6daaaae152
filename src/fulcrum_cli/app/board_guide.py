"""The board's steps as questions."""

from typing import get_args

from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.board import Advance, RemoveEnemy, SetAngle, TakeFire
from fulcrum_cli.model.actions.mission import ChooseTactic
from fulcrum_cli.model.board import STEP_NAMES, Board
from fulcrum_cli.model.campaign import Campaign, Mission
from fulcrum_cli.model.display import CENTER, MIDDLE_RINGS, SHORT
from fulcrum_cli.model.names import listed
from fulcrum_cli.model.question import Question
from fulcrum_cli.model.vocabulary import Tactic
from fulcrum_cli.rules.board import state


def angle(board: Board, site: str) -> Question:
    return Question(
        "angle",
        f"Red Zone of {board.label(site)} in {SHORT[board.enemies[site].area]}",
        SetAngle(site, BLANK),
        (SetAngle(site, MIDDLE_RINGS),),
        "all",
        reminder="Draw its Angle of Attack counter, and point it outward.",
    )


def question(campaign: Campaign, mission: Mission, board: Board) -> Question:
    pilots = tuple(mission.airborne)
    if attack := mission.incoming:
        text = f"{attack.enemy} at {campaign.called(attack.pilot)}: suppress, evade or take"
        reminder = "A Decoy is tried first, by itself."
        return Question("incoming", text, usual=(TakeFire(),), default="take", choices=pilots, reminder=reminder)
    if board.step in ("placement", "closing", "move"):
        return _movement(campaign, pilots, board)
    if board.step == "extended-range" and board.removals:
        text = f"Remove which {listed(map(str.title, board.removals), 'or')}"
        return Question("remove", text, RemoveEnemy(BLANK), choices=tuple(board.enemies))
    if board.step == "extended-range" and campaign.interceptor and not mission.tactic:
        tactics = get_args(Tactic)
        text = f"Intercept tactic ({listed(tactics, 'or')})"
        return Question("tactic", text, ChooseTactic(BLANK), (ChooseTactic("beam"),), "beam", choices=tactics)
    choices = (*pilots, *board.enemies)
    asked = Question("attack", STEP_NAMES[board.step], usual=(Advance(),), enter="done", choices=choices)
    if board.step == "extended-range" and "over-target" not in mission.events:
        return asked._replace(context=("The Over-Target Event is not recorded yet.",))
    return asked


def _movement(campaign: Campaign, pilots: tuple[str, ...], board: Board) -> Question:
    asked = Question("move", f"{STEP_NAMES[board.step]}: who, where", choices=(*pilots, *SHORT.values()))
    if board.step == "placement":
        asked = asked._replace(
            topic="placement", reminder="Arm them, draw the Target-Bound Event, and decide on Aborts."
        )
    if waiting := [who for who in pilots if who not in board.aircraft]:
        return asked._replace(text=f"Place {listed(waiting)}")
    if board.falling and (under := state.aircraft_in(campaign, CENTER)):
        asked = asked._replace(context=(f"! Still under the nuclear weapon: {listed(map(campaign.called, under))}",))
    return asked._replace(usual=(Advance(),), enter="done")
