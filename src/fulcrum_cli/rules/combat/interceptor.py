"""Interceptor campaigns (chapter 16): the tactics, and the Identify and Escort rolls."""

from fulcrum_cli.model.actions.mission import ChooseTactic, ReleaseEscort
from fulcrum_cli.model.actions.rolls import RollEscort, RollIdentify
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import Term, terms
from fulcrum_cli.model.figures import FAILED_INTERCEPT_STRESS, PINCER_SO, TACTIC_ER, TACTIC_INTERCEPT
from fulcrum_cli.model.names import commas
from fulcrum_cli.model.vocabulary import Order, title
from fulcrum_cli.rules.combat import attacks, shots
from fulcrum_cli.rules.core import crew, dice, skills
from fulcrum_cli.rules.core.cards import adopt_sheet
from fulcrum_cli.rules.core.dice import Check
from fulcrum_cli.rules.core.interceptor_variant import Interceptor, ops
from fulcrum_cli.rules.core.roster import find_pilot, in_flight
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.mission import flight

RESULTS = ("success", "failure", "incident")


def require_campaign(tx: Transaction, what: str) -> None:
    if not tx.campaign.interceptor:
        raise Refusal(f"{what} belongs to Interceptor campaigns.", "Begin one with: fulcrum setup new --interceptor")


def choose_tactic(tx: Transaction, action: ChooseTactic) -> None:
    require_campaign(tx, "An intercept tactic")
    mission, tactic, require = tx.launched, action.tactic, tx.require
    require(not mission.tactic, f"The tactic is already {title(mission.tactic or '')}.", "To change it: fulcrum undo")
    if action.moved and tactic != "pincer":
        raise Refusal("Only a Pincer Intercept moves Aircraft to the far side.", "Leave out --moved.")
    require(action.moved <= len(mission.airborne), f"Only {len(mission.airborne)} Aircraft are in the air to move.")
    tx.set_mission(tactic=tactic, moved=action.moved)
    effects = (
        tactic in TACTIC_INTERCEPT and f"{TACTIC_INTERCEPT[tactic]:+} to Identify and Escort",
        tactic in TACTIC_ER and f"{TACTIC_ER[tactic]:+} on Extended Range shots",
        tactic == "stern" and "no Extended Range shots, one Turn fewer",
        tactic == "pincer" and f"{PINCER_SO} SO for each Aircraft sent to the far side",
        tactic == "high-aspect" and "every Aircraft moves once the Extended Range shots are rolled",
    )
    tx.report("note", what="tactic", note=f"{title(tactic)}: {commas(effects)}.")
    if action.moved:
        tx.pay(PINCER_SO * action.moved, "Pincer")


def intercept_check(tx: Transaction, action: RollIdentify | RollEscort) -> Check:
    """A natural 1 is an incident, whatever the modifiers; of two dice, the kept one counts (ruling I7)."""
    deed = "identify" if isinstance(action, RollIdentify) else "escort"
    if tx.campaign.interceptor:
        adopt_sheet(tx)
    if not (number := action.number or getattr(ops(tx.campaign), deed)):
        raise Refusal(
            f"No {title(deed)} number is known for the Ops space.",
            f"Give it: fulcrum roll {deed} 4\nOr type in the track: fulcrum card track ops",
        )
    modifiers: tuple[Term, ...] = ()
    called = ""
    if action.pilot:
        require_campaign(tx, f"{title(deed)} with --pilot")
        who, tactic = in_flight(tx, action.pilot), tx.mission.tactic
        attacks.require_able(tx, who)
        called, board = tx.campaign.called(who), tx.campaign.board
        busy = deed == "escort" and tx.mission.flight[who].escorting
        tx.require(not busy, f"{called} is Escorting already, and an Aircraft holds only one Objective.")
        altitude = board.aircraft[who].altitude if board and who in board.aircraft else None
        modifiers += shots.pilot_modifiers(tx, who, "ata")
        modifiers += skills.bonuses(tx, skills.call_on(tx, who, action.skills), ("ata",), 0, altitude)
        modifiers += terms((TACTIC_INTERCEPT.get(tactic), title(tactic))) if tactic else ()
    crowd = (-action.bogeys, "Bogeys") if isinstance(action, RollIdentify) else (-action.bandits, "Bandits")

    def judge(natural: int, modified: int) -> str:
        return "incident" if natural == 1 else "success" if modified >= number else "failure"

    lower = isinstance(action, RollEscort) and action.very_high
    modifiers += terms(crowd, (action.mod, "modifier"))
    return Check(f"{title(deed)} {number}+", called, modifiers, judge, RESULTS, lower)


def attempt(tx: Transaction, action: RollIdentify | RollEscort) -> bool:
    """Make the roll, and apply a failure. True on a success."""
    modified, result = dice.make(tx, intercept_check(tx, action))
    tx.result(total=modified, result=result)
    deed: Order = "identify" if isinstance(action, RollIdentify) else "escort"
    if action.pilot and result == "incident":
        flight.damage(tx, find_pilot(tx, action.pilot), "over-target", "identify" if deed == "identify" else "escort")
    elif action.pilot and result == "failure":
        crew.add_stress(tx, find_pilot(tx, action.pilot), Term(FAILED_INTERCEPT_STRESS, f"failed {title(deed)}"))
    return result == "success"


def hold(tx: Transaction, who: str, objective: str) -> None:
    tx.set_sortie(who, escorting=objective)
    tx.say("Escorts an Objective, for as long as he stays with it undamaged", who)
    if Interceptor().fulfils(tx.campaign, "escort") and not flight.objectives_done(tx):
        flight.score(tx, 0, 1, "Escorted")


def release(tx: Transaction, action: ReleaseEscort) -> None:
    who = in_flight(tx, action.pilot)
    if not tx.mission.flight[who].escorting:
        raise Refusal(f"{tx.campaign.called(who)} is not Escorting.", "See who is: fulcrum status")
    flight.release_escort(tx, who)


def roll_identify(tx: Transaction, action: RollIdentify) -> None:
    if action.pilot and not action.bogeys:
        tx.warn("No Bogey is counted. Each one in his Area is -1: give their number with --bogeys.")
    if attempt(tx, action) and action.pilot:
        counts = Interceptor().fulfils(tx.campaign, "identify")
        record = " Record any Objectives among them: fulcrum mission hits 0 --objectives N" * counts
        tx.remind(f"Replace every Bogey in his Area with a counter from the Bogey cup.{record}")


def roll_escort(tx: Transaction, action: RollEscort) -> None:
    if attempt(tx, action) and action.pilot:
        hold(tx, find_pilot(tx, action.pilot), "objective")
