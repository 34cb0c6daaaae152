"""When a step on the board ends by itself, and when the player is asked before he ends it."""

from fulcrum_cli.guide.question import Question
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.board import Advance, Deed, Move
from fulcrum_cli.model.board import Board
from fulcrum_cli.model.journal import Played
from fulcrum_cli.model.names import listed
from fulcrum_cli.rules.queries.overview_result import StepLeft


def follows(board: Board, left: StepLeft, last: Played) -> Action | None:
    """The last move or attack ends its step. What an Event adds to the board is drawn at once."""
    if board.step == "extended-range" and left.event_pending:
        return None if last.automatic else Advance()
    its_deed = Move if board.step in ("placement", "closing", "move") else Deed
    return Advance() if isinstance(last.action, its_deed) and not left.who else None


def guarded(asked: Question, board: Board, left: StepLeft, last: Played | None) -> Question:
    """Enter needs no yes if he has just moved; or has just acted or ended a step, and likely wants no more."""
    if Advance() not in asked.usual or not left.who or left.event_pending or board.step == "closing":
        return asked
    acted = last is not None and (isinstance(last.action, Move) or (isinstance(last.action, Deed) and not left.likely))
    stepping = last == Played(Advance(), automatic=False) and not left.likely
    verb = "move" if board.step == "move" else "act"
    return asked._replace(unfinished=f"{listed(left.who)} can still {verb}.", confirm=not (acted or stepping))
