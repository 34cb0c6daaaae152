"""The order of a Mission's steps (chapters 7 to 9, and 12).

The board knows the step, and refuses what is out of it. The ledger knows only what has been recorded, and warns.
"""

from msgspec.structs import replace

from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.board import Advance, Leave, RemoveEnemy, StopBoard
from fulcrum_cli.model.board import STEP_NAMES, Board
from fulcrum_cli.model.campaign import Campaign, Mission
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.missing import in_action
from fulcrum_cli.model.remedies import NEXT_STEP, Add, Remedy, Step
from fulcrum_cli.model.vocabulary import LEGS, Leg, title
from fulcrum_cli.rules.core.transaction import Transaction

_ON_THE_TABLE = Step(StopBoard(), "To play on without the board")
_EVENT_STEPS: dict[Leg, str] = {
    "target-bound": "before the Bandits",
    "over-target": "after the Bandits and before any Extended Range shot",
    "home-bound": "after the fight",
}


def where(board: Board) -> str:
    return f"Turn {board.turn}, {STEP_NAMES[board.step]}" if board.turn else STEP_NAMES[board.step]


def fight_over(mission: Mission) -> bool:
    """Whether the fight is over, judged from the board alone."""
    board = mission.board
    return not board or board.step == "home-bound" or not (mission.airborne or board.falling)


def event_due(mission: Mission) -> Leg | None:
    """The Event that the board's step has; None in the Turns, and without a board."""
    if not (board := mission.board):
        return None
    if fight_over(mission):
        return "home-bound"
    if board.step == "placement":
        return "target-bound"
    return "over-target" if board.step == "extended-range" and not board.declared else None


def events_to_come(mission: Mission) -> tuple[Leg, ...]:
    """Return the phases that an Event drawn now may belong to. The board tells which, and the ledger what is past."""
    if due := event_due(mission):
        return (due,)
    if mission.board:
        return ("over-target",)
    if mission.put_away and (mission.put_away.turn or mission.put_away.step == "home-bound"):
        return ("home-bound",)
    past = max((LEGS.index(leg) + 1 for leg in mission.events), default=0)
    return LEGS[max(past, int(_past_placement(mission))) :] or LEGS[-1:]


def certain_event(mission: Mission) -> Leg | None:
    """Return the phase of an Event drawn now, if there is only one that it can be."""
    first, *others = events_to_come(mission)
    return None if others else first


def is_too_late(mission: Mission, leg: Leg) -> bool:
    """Whether what is recorded shows that the moment for that Event has passed."""
    fought = bool(mission.hits or mission.objectives or mission.detonated)
    return (fought and leg != "home-bound") or (_engaged(mission) and leg == "target-bound")


def phase_now(campaign: Campaign, mission: Mission) -> Leg:
    """Return the phase in which an Aircraft is hit now, if no Event's attack is waiting.

    Before Turn 1 only an Event can hit it (ruling M2). In the ledger, the fight lasts until the way home is recorded.
    """
    board = mission.board or mission.put_away
    if "home-bound" in mission.events or csar_begun(campaign, mission) or (board and board.step == "home-bound"):
        return "home-bound"
    return "target-bound" if mission.board and not mission.board.turn else "over-target"


def of_event_loss(leg: Leg | None) -> Leg | None:
    """Return the phase of a loss to that Event. The Over-Target one comes before the Aircraft arrive (ruling M2)."""
    return "target-bound" if leg == "over-target" else leg


def ask_phase(tx: Transaction, why: str, likely: Leg | None = None) -> None:
    tx.ask(why, in_action("phase", "In which phase", formats.PHASE, choices=LEGS, default=likely))


def in_preflight(mission: Mission) -> bool:
    return not (mission.events or _some_aborted(mission) or _past_placement(mission) or _engaged(mission))


def csar_begun(campaign: Campaign, mission: Mission) -> bool:
    return any(campaign.pilots[who].shot_down for who in mission.flight)


def _engaged(mission: Mission) -> bool:
    return mission.engaged or bool(mission.hits or mission.objectives) or mission.detonated


def _some_aborted(mission: Mission) -> bool:
    return any(sortie.state == "aborted" for sortie in mission.flight.values())


def _past_placement(mission: Mission) -> bool:
    board = mission.board or mission.put_away
    return board is not None and board.step != "placement"


def _require(tx: Transaction, ok: bool, reason: str, *remedies: Remedy) -> None:
    if ok:
        return
    if tx.mission.board or tx.mission.put_away:
        tx.require(False, reason, *remedies)
    else:
        tx.warn(reason)


def require_preflight(tx: Transaction, what: str) -> None:
    _require(tx, in_preflight(tx.mission), f"{what} in Pre-Flight, before the Target-Bound Event.")


def require_event_settled(tx: Transaction) -> None:
    _require(tx, not tx.mission.event_attack, "The Event's attack is not resolved.", NEXT_STEP)


def require_event_step(tx: Transaction, leg: Leg) -> None:
    """With the board put away, it is known only what is too late."""
    mission, board = tx.mission, tx.mission.board or tx.mission.put_away
    if not board:
        if leg != "target-bound":
            engage(tx)
        return
    require_event_settled(tx)
    due = event_due(replace(mission, board=board))
    to_come = leg == "home-bound" or board.step == "placement"
    now = "shots are declared" if board.declared else f"the board is at {where(board)}"
    reason = f"The {title(leg)} Event is drawn {_EVENT_STEPS[leg]}, and {now}."
    _require(tx, leg == due or (to_come and not mission.board), reason, *_other_ways(mission, leg))
    if leg == "target-bound":
        _require(tx, not _some_aborted(mission), "The Target-Bound Event comes before any Abort.")
    if leg == "over-target" and mission.board and leg not in mission.events:
        remove = Step(RemoveEnemy(BLANK), "Use")
        _require(tx, not board.removals, "Intel's removals are chosen before the Over-Target Event is drawn.", remove)
    if leg == "home-bound":
        _require(tx, not csar_begun(tx.campaign, mission), "The Home-Bound Event comes before CSAR.")


def _other_ways(mission: Mission, leg: Leg) -> list[Remedy]:
    due = event_due(mission)
    ways: list[Remedy] = [Add("phase", f"If this is the card's {title(due)} section", due)] if due else []
    return [*ways, _way_home(mission.board) if mission.board and leg == "home-bound" else NEXT_STEP]


def _way_home(board: Board) -> Remedy:
    return Step(Leave(), "To end the fight now") if board.step == "move" else NEXT_STEP


def engage(tx: Transaction) -> None:
    """Something happens over the Target that the board did not referee."""
    mission = tx.mission
    if mission.board and mission.board.step == "placement":
        _require(tx, False, "The Aircraft have not reached the Target.", Step(Advance()), _ON_THE_TABLE)
    if not mission.board:
        tx.set_mission(engaged=True)


def require_may_fire(tx: Transaction) -> None:
    """For a roll made beside the board, or without it."""
    require_event_settled(tx)
    board = tx.mission.board or tx.mission.put_away
    _require(tx, not (board and board.step == "home-bound"), "The fight is over.", NEXT_STEP)
    engage(tx)


def require_no_shot_pending(tx: Transaction) -> None:
    _require(tx, not tx.mission.incoming, "An enemy's attack is not resolved.", NEXT_STEP)


def require_first_event(tx: Transaction, leg: Leg) -> None:
    _require(tx, leg not in tx.mission.events, f"The {title(leg)} Event has been drawn.", NEXT_STEP)


def require_fight_over(tx: Transaction, what: str) -> None:
    require_event_settled(tx)
    board = tx.mission.board
    if not board or fight_over(tx.mission):
        return
    if tx.mission.incoming:
        _require(tx, False, f"{what} comes after the fight, and an enemy's attack is not resolved.", NEXT_STEP)
    else:
        reason = f"{what} comes after the fight, and the board is at {where(board)}."
        _require(tx, False, reason, _way_home(board), _ON_THE_TABLE)


def require_may_abort(tx: Transaction) -> None:
    require_event_settled(tx)
    lost = any(sortie.lost_in == "over-target" for sortie in tx.mission.flight.values())
    if not tx.mission.board:
        late = _engaged(tx.mission) or lost or _past_placement(tx.mission)
        _require(tx, not late, "Aircraft Abort only on the way to the Target, and this flight has reached it.")


def require_fight_to_come(tx: Transaction) -> None:
    """For a new board."""
    reason = "The fight has begun on the table, and a new board would start it again."
    tx.require(not _engaged(tx.mission), reason, NEXT_STEP)


def require_not_home(tx: Transaction) -> None:
    home = "home-bound" in tx.mission.events or csar_begun(tx.campaign, tx.mission)
    _require(tx, not home, "The flight is on its way home.", NEXT_STEP)
