"""What comes next on the Tactical Display."""

from fulcrum_cli.model.actions import BLANK, Action, board, mission
from fulcrum_cli.model.actions.tools import Show
from fulcrum_cli.model.campaign import Campaign, Mission
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.model.vocabulary import Leg
from fulcrum_cli.rules.board import incoming
from fulcrum_cli.rules.mission import order
from fulcrum_cli.rules.queries import board_choices


def next_on_the_board(campaign: Campaign, flown: Mission) -> Step | None:
    display = flown.board
    if not display or display.step == "home-bound" or not (flown.airborne or display.falling):
        return None
    if flown.incoming:
        return incoming.ways(campaign, flown, flown.incoming)
    if display.step == "placement" and set(flown.airborne) - set(display.aircraft):
        return Step(board.Move(BLANK, BLANK))
    if display.step == "extended-range" and display.removals:
        return Step(board.RemoveEnemy(BLANK))
    if display.step == "extended-range" and campaign.interceptor and not flown.tactic:
        return Step(mission.ChooseTactic(BLANK))
    return Step(board.Advance(), first=_choices(campaign, flown, display.step))


def _choices(campaign: Campaign, flown: Mission, step: str) -> tuple[Action, ...]:
    if step in ("placement", "enemy"):
        return ()
    if step == "closing":
        return (board.Move(BLANK, BLANK),)
    if step == "move":
        return board.Move(BLANK, BLANK), board.Leave()
    found: list[Action] = []
    if board_choices.shooters(campaign, flown) or board_choices.assets(campaign, flown):
        found += [Show("shots"), board.Attack(BLANK, pilot=BLANK)]
    deeds = board_choices.deeds(campaign).values()
    if any("identify" in each for each in deeds):
        found.append(board.Identify(pilot=BLANK))
    if any("escort" in each for each in deeds):
        found.append(board.Escort(pilot=BLANK))
    return tuple(found)


def event_to_draw(campaign: Campaign, flown: Mission) -> Leg | None:
    """On the board: the step's Event, if it is not recorded and still may be."""
    leg = order.event_due(flown)
    if not flown.board or not leg or leg in flown.events or flown.aborted:
        return None
    barred = {
        "target-bound": not order.in_preflight(flown),
        "over-target": bool(flown.board.removals),  # Intel's removals come first
        "home-bound": order.csar_begun(campaign, flown),
    }
    return None if barred[leg] else leg
