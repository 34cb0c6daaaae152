"""Pilot losses (chapters 12 and 14): the four penalties, replacements, and the rescue Event."""

from fulcrum_cli.model.actions.day import Replace
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import PILOTS, SHEETS
from fulcrum_cli.model.cards.missing import on_card
from fulcrum_cli.model.cards.schema import Side
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import Term
from fulcrum_cli.model.figures import MODERATE_LOSS_SO, RESCUE_STRESS, SEVERE_LOSS_VP
from fulcrum_cli.model.names import fold
from fulcrum_cli.model.remedies import Omit
from fulcrum_cli.model.vocabulary import LEVELS, Level, LossPenalty, title
from fulcrum_cli.rules.campaign import officers, random_draws, squadron
from fulcrum_cli.rules.core import crew
from fulcrum_cli.rules.core.cards import adopt_sheet
from fulcrum_cli.rules.core.roster import find_pilot
from fulcrum_cli.rules.core.transaction import Transaction, rule


def penalty_level(tx: Transaction) -> LossPenalty | None:
    level = adopt_sheet(tx).loss_penalty
    if not level:
        want = on_card(SHEETS, tx.campaign.sheet, "loss_penalty", slot=("loss_penalty",))
        tx.ask("The squadron has lost a Pilot.", want)
    return level


def replacement_level(campaign: Campaign, who: str, penalty: LossPenalty | None) -> Level | None:
    """A Newbie lost under Negligible brings another Newbie (ruling P18)."""
    if penalty == "negligible":
        return LEVELS[max(0, crew.rank(campaign, who) - 1)]
    return "green" if penalty == "nominal" else None


def owe_replacement(tx: Transaction, who: str) -> None:
    if level := replacement_level(tx.campaign, who, penalty_level(tx)):
        tx.set_crew(who, replacement=level)
        tx.say(f"may be replaced by a Pilot at {title(level)}", who)


def charge_losses(tx: Transaction) -> None:
    """Once, on the Day of the loss (ruling P17)."""
    every_shoot_down = tx.campaign.ruling("severe-loss") == "destroyed"
    for who, pilot in sorted(tx.campaign.pilots.items()):
        if not (pilot.shot_down == "missing-in-action" or (pilot.shot_down and every_shoot_down)):
            continue
        penalty = penalty_level(tx)
        if penalty == "severe":
            tx.book("vp", Term(-tx.amount(SEVERE_LOSS_VP), f"Severe loss of {pilot.callsign}"))
        elif pilot.absent and penalty == "moderate":
            tx.set_crew(who, refund=tx.amount(MODERATE_LOSS_SO))
            tx.book("so", Term(-tx.amount(MODERATE_LOSS_SO), f"Moderate loss of {pilot.callsign}"))
        elif pilot.absent:
            owe_replacement(tx, who)


def rescue(tx: Transaction, who: str) -> None:
    """He returns as an ordinary Pilot, at 3 Stress and with 1 XP, and flies again tomorrow (rulings P8, P11)."""
    pilot = tx.campaign.pilots[who]
    if pilot.absent != "missing":
        missing = [each for each, other in tx.campaign.pilots.items() if other.absent == "missing"]
        raise Refusal(f"{pilot.callsign} is not Missing in Action.", f"Missing: {', '.join(missing) or 'nobody'}.")
    if who in tx.mission.flight:
        raise Refusal("The Event comes before CSAR, so it cannot rescue this Mission's losses.", Omit("rescue"))
    tx.set_crew(who, absent=None, rescued=True, refund=0, replacement=None)
    tx.say("is rescued, and can fly again tomorrow", who, "rescued")
    crew.add_stress(tx, who, Term(RESCUE_STRESS - pilot.stress, "rescue"))
    crew.add_xp(tx, who, Term(1, "last Mission"))
    tx.book("so", Term(pilot.refund, "loss refunded"))


@rule
def replace_pilot(tx: Transaction, action: Replace) -> None:
    """No SO changes hands, and the newcomer starts with nothing (ruling P19)."""
    tx.during("daily-operations", "mission", "daily-summary")
    lost = find_pilot(tx, action.lost)
    pilot, flew = tx.campaign.pilots[lost], crew.aircraft_type(tx.campaign, lost)
    if not pilot.replacement:
        owed = [who for who, each in tx.campaign.pilots.items() if each.replacement]
        remedy = (
            f"Owed for: {', '.join(owed)}." if owed else "Negligible and Nominal losses earn one, in the Daily Summary."
        )
        raise Refusal(f"No replacement is owed for {pilot.callsign}.", remedy)
    tx.set_crew(lost, replacement=None)
    if action.decline:
        tx.say("is not replaced", lost)
        return
    level, require = action.level or pilot.replacement, tx.require
    require(level == pilot.replacement, f"The replacement for {pilot.callsign} must be {title(pilot.replacement)}.")
    typed = action.callsign or random_draws.draw_replacement(tx, lost, level)
    exact = action.side != Side() and not typed.isdecimal()
    typed = squadron.crew_name(tx, PILOTS, typed, exact=exact, flies=flew)
    aircraft = action.aircraft or _type_unless_known(tx, typed, flew)
    callsign, wants = squadron.read_pilot_card(tx, typed, level, action.side, aircraft)
    flies = PILOTS.get(tx.campaign.cards, callsign).aircraft or ""
    require(
        not flew or fold(flies) == fold(flew), f"The replacement must fly the {flew}, and {callsign} flies the {flies}."
    )
    squadron.check_allowed(tx, flies)
    tx.ask(f"{callsign}'s {title(level)} card is not fully known.", *wants)
    _take_post(tx, squadron.enlist(tx, callsign, level), chosen=action.co)


def _type_unless_known(tx: Transaction, callsign: str, flew: str) -> str | None:
    """A newcomer whose Aircraft is not known flies the lost Pilot's, as the rules demand."""
    _, boxed = tx.env.card(PILOTS, callsign) or (callsign, PILOTS.blank)
    if not flew or boxed.aircraft:
        return None
    return flew


def _take_post(tx: Transaction, who: str, *, chosen: bool) -> None:
    """By the book, replacements arrive before the new CO is chosen (ruling P20), so one may take that post."""
    campaign = tx.campaign
    chosen_last_night = campaign.day > 1 and campaign.co_chosen_on == campaign.day - 1
    fresh = campaign.phase == "daily-operations" and chosen_last_night
    lead = crew.rank(campaign, who) - crew.rank(campaign, campaign.co) if campaign.co else 1
    if chosen:
        tx.require(lead >= 0 and (fresh or not campaign.co), f"{campaign.called(who)} has no claim to be CO.")
    if chosen or (fresh and lead > 0):
        officers.appoint(tx, "co", who)
