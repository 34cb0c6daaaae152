"""The Daily Summary Phase (chapter 14), in the order of the rulings' Day."""

from fulcrum_cli.model.actions.day import DailySummary
from fulcrum_cli.model.campaign import GCI, Campaign
from fulcrum_cli.model.cards import Sheet
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import Term, terms, total
from fulcrum_cli.model.figures import DISMISSAL_LOYALTY, FIZKULTURA_BONUS, FIZKULTURA_COST, REST_BONUS
from fulcrum_cli.model.vocabulary import TRACKS
from fulcrum_cli.rules import crew, effects, endings, losses, officers, promotion, skills, tracks
from fulcrum_cli.rules.books import Books


def recovery(campaign: Campaign, who: str, *, fizkultura: bool) -> tuple[Term, ...]:
    """Stress shed tonight: Cool, 2 more for a Day's rest, and 2 more for a Fizkultura (rulings P2 to P4)."""
    cool = skills.cool(campaign, who)
    cool_again = total(cool) if campaign.ruling("fizkultura") == "plus-2-and-cool" else 0
    rest = 0 if campaign.crew(who).flew else REST_BONUS
    shed = (*cool, *terms((rest, "rest"), (FIZKULTURA_BONUS + cool_again if fizkultura else 0, "Fizkultura")))
    return tuple(Term(-term.amount, term.label) for term in shed)


def daily_summary(books: Books, action: DailySummary) -> None:
    books.during("daily-summary")
    books.sheet(Sheet(loss_penalty=action.loss_penalty))
    books.heading(f"Daily Summary, Day {books.campaign.day}")
    _recover(books, fizkultura=action.fizkultura)
    for track in TRACKS:
        tracks.move(books, track, *books.campaign.daybook.queued.get(track, ()))
    if endings.defeated(books):
        return
    _post_xp(books)
    losses.charge_losses(books)
    if endings.defeated(books):
        return
    _officers(books, action)
    _close_day(books)


def _recover(books: Books, *, fizkultura: bool) -> None:
    if fizkultura:
        books.pay(books.amount(FIZKULTURA_COST), "Fizkultura")
    for who in books.campaign.crews:
        crew.fetch_card(books, who)
        rescued = who != GCI and books.campaign.pilots[who].rescued
        shed = recovery(books.campaign, who, fizkultura=fizkultura)
        if books.campaign.crew(who).stress and not rescued and total(shed) < 0:
            crew.add_stress(books, who, *shed)


def _post_xp(books: Books) -> None:
    for who in (*sorted(books.campaign.pilots), *[GCI] * bool(books.campaign.gci)):
        if due := books.campaign.crew(who).xp_due:
            books.set_crew(who, xp_due=())
            crew.add_xp(books, who, *_merged(due))
        if who in books.campaign.crews:
            promotion.promote(books, who)


def _merged(parts: tuple[Term, ...]) -> list[Term]:
    labels = dict.fromkeys(part.label for part in parts)
    return [Term(sum(part.amount for part in parts if part.label == label), label) for label in labels]


def _officers(books: Books, action: DailySummary) -> None:
    """No choice is insisted on after the last Day. Each `--co` fills the next vacancy."""
    campaign, successors = books.campaign, iter(action.co)
    if campaign.co and action.co and not action.dismiss_co:
        raise Refusal(f"{campaign.called(campaign.co)} is still the CO.", "Leave out --co, or use: fulcrum adjust --co")
    if campaign.zampolit and action.zampolit:
        raise Refusal(f"{campaign.called(campaign.zampolit)} is still the Zampolit.", "Leave out --zampolit.")
    insist = campaign.day < campaign.days
    officers.fill_posts(books, None if campaign.co else next(successors, None), action.zampolit, insist=insist)
    if action.dismiss_co:
        _dismiss_co(books)
        officers.fill_posts(books, next(successors, None), None, insist=insist)


def _dismiss_co(books: Books) -> None:
    """Nobody is Irreplaceable (chapter 15, ruling O7)."""
    campaign, require = books.campaign, books.table.require
    require("irreplaceable" in campaign.options, "Dismissing the CO needs the optional rule 'irreplaceable'.")
    if not (co := campaign.co):
        raise Refusal("There is no CO to dismiss.", "Leave out --dismiss-co.")
    if space := tracks.space(campaign, "loyalty"):
        require(space.last_turn, "The CO can be dismissed only while Loyalty points at Last Turn.")
    else:
        books.warn("The Loyalty track is not typed in: check that it points at Last Turn.")
    books.set_crew(co, absent="dismissed")
    officers.vacate(books, co)
    books.say("is dismissed", co, "dismissed")
    tracks.move(books, "loyalty", Term(DISMISSAL_LOYALTY, "CO dismissed"))
    losses.owe_replacement(books, co)


def _close_day(books: Books) -> None:
    campaign = books.campaign
    for who, pilot in campaign.pilots.items():
        grounded = pilot.grounded and not (campaign.daybook.down_time and who in campaign.daybook.grounded)
        books.set_crew(who, flew=False, shot_down=None, rescued=False, grounded=grounded)
    if campaign.gci:
        books.set_crew(GCI, flew=False)
    effects.lapse(books, "mission", "primary", "day")
    if campaign.day >= campaign.days:
        endings.end(books, "completed")
        return
    books.set(day=campaign.day + 1, phase="daily-operations", today=None)
    books.heading(f"Day {campaign.day + 1} of {campaign.days} begins, with {campaign.so} SO and {campaign.vp} VP")
