"""The Daily Summary Phase (chapter 14), in the order of the rulings' Day."""

from collections import Counter

from fulcrum_cli.model.actions.day import Adjust, DailySummary
from fulcrum_cli.model.campaign import GCI, Campaign
from fulcrum_cli.model.cards.box import SHEETS
from fulcrum_cli.model.cards.missing import on_card
from fulcrum_cli.model.cards.sheet import Duration, Sheet
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import Term, terms, total
from fulcrum_cli.model.figures import DISMISSAL_LOYALTY, FIZKULTURA_BONUS, FIZKULTURA_COST, REST_BONUS
from fulcrum_cli.model.remedies import Omit, Step
from fulcrum_cli.model.vocabulary import TRACKS
from fulcrum_cli.rules.campaign import briefing, endings, losses, officers
from fulcrum_cli.rules.core import crew, effects, lasting, skills, tracks, triggers
from fulcrum_cli.rules.core.cards import adopt_sheet
from fulcrum_cli.rules.core.transaction import Transaction, rule


def recovery(campaign: Campaign, who: str, *, fizkultura: bool) -> tuple[Term, ...]:
    """Stress shed tonight: Cool, 2 more for a Day's rest, and 2 more for a Fizkultura (rulings P2 to P4)."""
    cool = skills.cool(campaign, who)
    cool_again = total(cool) if campaign.ruling("fizkultura") == "plus-2-and-cool" else 0
    rest = 0 if campaign.crew(who).flew else REST_BONUS
    shed = (*cool, *terms((rest, "rest"), (FIZKULTURA_BONUS + cool_again if fizkultura else 0, "Fizkultura")))
    return tuple(Term(-term.amount, term.label) for term in shed)


@rule
def daily_summary(tx: Transaction, action: DailySummary) -> None:
    tx.during("daily-summary")
    adopt_sheet(tx, Sheet(loss_penalty=action.loss_penalty))
    tx.heading(f"Daily Summary, Day {tx.campaign.day}")
    briefing.remind_of_text(tx)
    recover(tx, fizkultura=action.fizkultura)
    _each_day(tx)
    for track in TRACKS:
        tracks.move(tx, track, *tx.campaign.daybook.queued.get(track, ()))
    if endings.defeated(tx):
        return
    post_xp(tx)
    losses.charge_losses(tx)
    if endings.defeated(tx):
        return
    _officers(tx, action)
    _close_day(tx)


def recover(tx: Transaction, *, fizkultura: bool) -> None:
    if fizkultura:
        tx.pay(tx.amount(FIZKULTURA_COST), "Fizkultura", "fizkultura")
    for who in tx.campaign.crews:
        crew.fetch_card(tx, who)
        rescued = who != GCI and tx.campaign.pilots[who].rescued
        if tx.campaign.crew(who).stress and not rescued:
            crew.ask_about_books(tx, who)
            skills.ask_about(tx, who)
        shed = recovery(tx.campaign, who, fizkultura=fizkultura)
        if rescued:
            tx.say("was rescued today, and sheds no Stress until tomorrow", who)
        elif tx.campaign.crew(who).stress and total(shed) < 0:
            crew.add_stress(tx, who, *shed)


def _each_day(tx: Transaction) -> None:
    """Of the clauses in force as the Summary begins. Their track moves join the Day's."""
    everyone = tx.campaign.present
    reach = effects.Reach(everyone, everyone, "day", queued=True, discard=None)
    triggers.at(tx, tx.campaign.crews, reach, "each-day", "evening")


def post_xp(tx: Transaction) -> None:
    everyone = sorted(tx.campaign.pilots)
    if tx.campaign.gci:
        everyone.append(GCI)
    for who in everyone:
        if due := tx.campaign.crew(who).xp_due:
            tx.set_crew(who, xp_due=())
            crew.add_xp(tx, who, *_merged(due))
        if who in tx.campaign.crews:
            crew.promote(tx, who)


def _merged(parts: tuple[Term, ...]) -> list[Term]:
    """One Term for each source of XP."""
    sums: Counter[str] = Counter()
    for part in parts:
        sums[part.label] += part.amount
    return [Term(amount, source) for source, amount in sums.items()]


def _officers(tx: Transaction, action: DailySummary) -> None:
    """No choice is insisted on after the last Day. Each CO that is named fills the next vacancy."""
    campaign, successors = tx.campaign, iter(action.co)
    if campaign.co and action.co and not action.dismiss_co:
        appoint = Step(Adjust(co=action.co[0]), "Or use")
        raise Refusal(f"{campaign.called(campaign.co)} is still the CO.", Omit("co"), appoint)
    if campaign.zampolit and action.zampolit:
        raise Refusal(f"{campaign.called(campaign.zampolit)} is still the Zampolit.", Omit("zampolit"))
    insist = campaign.day < campaign.days
    officers.fill_posts(tx, None if campaign.co else next(successors, None), action.zampolit, insist=insist)
    if action.dismiss_co:
        _dismiss_co(tx)
        officers.fill_posts(tx, next(successors, None), None, insist=insist)


def _dismiss_co(tx: Transaction) -> None:
    """Nobody is Irreplaceable (chapter 15, ruling O7)."""
    campaign, require = tx.campaign, tx.require
    require("irreplaceable" in campaign.options, "Dismissing the CO needs the optional rule 'irreplaceable'.")
    co = campaign.co
    if not co:
        raise Refusal("There is no CO to dismiss.", Omit("dismiss_co"))
    tracks.ask_about(tx, "loyalty", kind="check")
    if space := tracks.space(campaign, "loyalty"):
        require(space.last_turn, "The CO can be dismissed only while Loyalty points at Last Turn.")
    tx.set_crew(co, absent="dismissed")
    officers.vacate(tx, co)
    tx.say("is dismissed", co, "dismissed")
    tracks.move(tx, "loyalty", Term(DISMISSAL_LOYALTY, "CO dismissed"))
    losses.owe_replacement(tx, co)


def _close_day(tx: Transaction) -> None:
    campaign = tx.campaign
    for who, pilot in campaign.pilots.items():
        grounded = pilot.grounded and not (campaign.daybook.down_time and who in campaign.daybook.grounded)
        flew_yesterday = pilot.flew and any(each.clause.rested for each in lasting.own(campaign, who))
        tx.set_crew(who, flew=False, flew_yesterday=flew_yesterday, shot_down=None, rescued=False, grounded=grounded)
    if campaign.gci:
        tx.set_crew(GCI, flew=False)
    effects.lapse(tx, "mission", "primary", "day")
    if campaign.day >= campaign.days:
        _ask_ratings(tx)
        tx.end("completed")
        return
    tx.set(day=campaign.day + 1, phase="daily-operations", today=None)
    tx.heading(f"Day {campaign.day + 1} of {campaign.days} begins, with {campaign.so} SO and {campaign.vp} VP")
    triggers.begin_day(tx)


def _ask_ratings(tx: Transaction) -> None:
    """Ask for the rating bands. Only a script goes on without them, and only if its box says that there are none."""
    campaign, sheet = tx.campaign, tx.campaign.sheet_card
    unknown = (sheet.lengths or {}).get(campaign.length, Duration()).unknown("ratings") and not sheet.complete
    if unknown or (tx.env.asks and not endings.bands(campaign)):
        want = on_card(SHEETS, campaign.sheet, "lengths", campaign.length, "ratings")
        tx.ask_later(want._replace(field=want.field._replace(always=tx.env.asks)))
