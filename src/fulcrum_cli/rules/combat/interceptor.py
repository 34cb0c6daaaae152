"""Interceptor campaigns (chapter 16): the tactics, and the Identify and Escort rolls."""

from msgspec.structs import replace

from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.mission import AddHits, ChooseTactic, ReleaseEscort
from fulcrum_cli.model.actions.rolls import RollEscort, RollIdentify
from fulcrum_cli.model.actions.setup import NewCampaign
from fulcrum_cli.model.actions.tools import OpenCard, Show, Undo
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.missing import in_action
from fulcrum_cli.model.cards.sheet import Sheet
from fulcrum_cli.model.errors import Refusal, Usage
from fulcrum_cli.model.facts import Term, terms
from fulcrum_cli.model.figures import FAILED_INTERCEPT_STRESS, PINCER_SO, TACTIC_ER, TACTIC_INTERCEPT
from fulcrum_cli.model.names import commas
from fulcrum_cli.model.remedies import Omit, Step
from fulcrum_cli.model.vocabulary import Order, Tactic, title
from fulcrum_cli.rules.combat import attacks, shots
from fulcrum_cli.rules.core import crew, dice, lasting, skills, targets, tracks, uses
from fulcrum_cli.rules.core.cards import adopt_sheet
from fulcrum_cli.rules.core.dice import Check
from fulcrum_cli.rules.core.roster import find_pilot, in_flight
from fulcrum_cli.rules.core.transaction import Transaction, rule
from fulcrum_cli.rules.core.variant import Interceptor, ops, variant
from fulcrum_cli.rules.mission import flight, order

_LIKE_AN_ATTACK = ("ata", "rolls")  # it is modified as an Air-to-Air attack at Range 0 is
RESULTS = ("success", "failure", "incident")


def require_campaign(tx: Transaction, what: str) -> None:
    if not tx.campaign.interceptor:
        raise Refusal(
            f"{what} belongs to Interceptor campaigns.",
            Step(NewCampaign(BLANK, None, 0, typed=Sheet(interceptor=True)), "Begin one with"),
        )


@rule
def choose_tactic(tx: Transaction, action: ChooseTactic) -> None:
    require_campaign(tx, "An intercept tactic")
    mission, tactic, require = tx.launched, action.tactic, tx.require
    require(not mission.tactic, f"The tactic is already {title(mission.tactic or '')}.", Step(Undo(), "To change it"))
    if action.moved and tactic != "pincer":
        raise Refusal("Only a Pincer Intercept moves Aircraft to the far side.", Omit("moved"))
    require(action.moved <= len(mission.airborne), f"Only {len(mission.airborne)} Aircraft are in the air to move.")
    tx.set_mission(tactic=tactic, moved=action.moved)
    tx.report("note", what="tactic", note=f"{title(tactic)}: {commas(tactic_effects(tactic))}.")
    if action.moved:
        tx.pay(PINCER_SO * action.moved, "Pincer")


def tactic_effects(tactic: Tactic) -> list[str]:
    effects = []
    if tactic in TACTIC_INTERCEPT:
        effects.append(f"{TACTIC_INTERCEPT[tactic]:+} to Identify and Escort")
    if tactic in TACTIC_ER:
        effects.append(f"{TACTIC_ER[tactic]:+} on Extended Range shots")
    if tactic == "stern":
        effects.append("no Extended Range shots, one Turn fewer")
    if tactic == "pincer":
        effects.append(f"{PINCER_SO} SO for each Aircraft sent to the far side")
    if tactic == "high-aspect":
        effects.append("every Aircraft moves once the Extended Range shots are rolled")
    return effects


def intercept_check(tx: Transaction, action: RollIdentify | RollEscort) -> Check:
    """A natural 1 is an incident, whatever the modifiers; of two dice, the kept one counts (ruling I7)."""
    deed = "identify" if isinstance(action, RollIdentify) else "escort"
    if tx.campaign.interceptor:
        adopt_sheet(tx)
        tracks.ask_about(tx, "ops")
        tx.ask_pending()
    space = ops(tx.campaign)
    number = action.number or (space.identify if deed == "identify" else space.escort)
    if not number:
        raise Refusal(
            f"No {title(deed)} number is known for the Ops space.",
            Step(replace(action, number=BLANK), "Give it"),
            Step(OpenCard(("sheets", tx.campaign.sheet, "tracks", "ops")), "Or type in the track"),
        )
    modifiers: tuple[Term, ...] = ()
    who, named, altitude = None, tuple[lasting.Source, ...](), action.altitude
    if action.pilot:
        require_campaign(tx, f"{title(deed)} by a Pilot")
        who = in_flight(tx, action.pilot)
        attacks.require_able(tx, who)
        called = tx.campaign.called(who)
        busy = deed == "escort" and tx.mission.flight[who].escorting
        tx.require(not busy, f"{called} is Escorting already, and an Aircraft holds only one Objective.")
        if deed == "escort":  # an Escort counts only until the Objectives are all held
            targets.ask_about(tx, tx.mission.target, "objectives")
        board, tactic = tx.campaign.board, tx.mission.tactic
        altitude = board.aircraft[who].altitude if board and who in board.aircraft else altitude
        modifiers, named = shots.pilot_modifiers(tx, who, "ata"), skills.call_on(tx, who, action.skills)
        modifiers += terms((TACTIC_INTERCEPT.get(tactic), title(tactic))) if tactic else ()
    elif action.skills:
        named = skills.for_anyone(tx, action.skills, _LIKE_AN_ATTACK)
    elif action.altitude:
        raise Usage("His altitude matters only to a Skill.", Omit("altitude"))
    crowd = (-action.bogeys, "Bogeys") if isinstance(action, RollIdentify) else (-action.bandits, "Bandits")

    def judge(natural: int, modified: int) -> str:
        if natural == 1:
            return "incident"
        return "success" if modified >= number else "failure"

    lower = isinstance(action, RollEscort) and action.very_high
    modifiers += terms(crowd, (action.mod, "modifier"))
    check = Check(f"{title(deed)} {number}+", tx.campaign.called(who) if who else "", modifiers, judge, RESULTS, lower)
    if not who and not named:
        return check
    roll = lasting.Occasion(_LIKE_AN_ATTACK, None, 0, altitude)
    uses.ask_conditions(tx, who, roll, named)
    return dice.with_clauses(tx.campaign, check, who, roll, named)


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


@rule
def release(tx: Transaction, action: ReleaseEscort) -> None:
    who = in_flight(tx, action.pilot)
    if not tx.mission.flight[who].escorting:
        raise Refusal(f"{tx.campaign.called(who)} is not Escorting.", Step(Show("status"), "See who is"))
    flight.release_escort(tx, who)


def _roll(tx: Transaction, action: RollIdentify | RollEscort) -> bool:
    """Beside the board, or without it."""
    if action.pilot and tx.campaign.mission:
        order.require_may_fire(tx)
        variant(tx.campaign).require_tactic(tx)
    return attempt(tx, action)


@rule
def roll_identify(tx: Transaction, action: RollIdentify) -> None:
    if action.pilot and not action.bogeys:
        tx.ask(
            "An Identify needs at least one Bogey in his Area, and each is -1.",
            in_action("bogeys", "Bogeys in his Area", formats.POSITIVE),
        )
    if _roll(tx, action) and action.pilot:
        record = None
        if Interceptor().fulfils(tx.campaign, "identify"):
            record = Step(AddHits(objectives=BLANK), "Record any Objectives among them")
        tx.remind("Replace every Bogey in his Area with a counter from the Bogey cup.", record)


@rule
def roll_escort(tx: Transaction, action: RollEscort) -> None:
    if _roll(tx, action) and action.pilot:
        hold(tx, find_pilot(tx, action.pilot), "objective")
