"""How a campaign ends: three defeats and the evaluation (rulings T2, T5, T13 to T15)."""

from fulcrum_cli.model.campaign import Campaign, Ending, Outcome
from fulcrum_cli.model.cards.sheet import Duration
from fulcrum_cli.model.cards.target import TargetCard
from fulcrum_cli.model.facts import total
from fulcrum_cli.rules.core import lasting, tracks
from fulcrum_cli.rules.core.transaction import Transaction

LOWEST_RATING = "Dismal"


def bands(campaign: Campaign) -> dict[str, int] | None:
    return (campaign.sheet_card.lengths or {}).get(campaign.length, Duration()).ratings


def rating(campaign: Campaign, cause: Ending) -> str | None:
    if cause == "penalty":
        return LOWEST_RATING
    least_vp = bands(campaign)
    if cause != "completed" or not least_vp:
        return None
    reached = [(vp, name) for name, vp in least_vp.items() if campaign.vp >= vp]
    _, best = max(reached, default=(0, LOWEST_RATING))
    return best


def defeated(tx: Transaction) -> bool:
    """Check the two defeats that depend on a number alone. True if the campaign is over, for any cause."""
    if tx.campaign.phase != "setup":
        if tx.campaign.so < 0:
            tx.end("so")
        if any(space.defeat for space in tracks.passed(tx.campaign, "ops")):
            tx.end("ops")
    return tx.campaign.outcome is not None


def settle(tx: Transaction) -> None:
    """Runs after every action. The rating follows the VP and the sheet, which may be corrected after the end."""
    defeated(tx)
    campaign = tx.campaign
    if not campaign.outcome:
        return
    outcome = Outcome(campaign.outcome.cause, rating(campaign, campaign.outcome.cause))
    if campaign.phase != "ended" or outcome != campaign.outcome:
        tx.set(phase="ended", outcome=outcome, mission=None, today=None)
        tx.heading(verdict(tx.campaign))


def verdict(campaign: Campaign) -> str:
    match campaign.outcome:
        case Outcome(cause="so"):
            return f"Defeat: SO fell below 0, with {campaign.vp} VP earned."
        case Outcome(cause="ops"):
            text = next((space.text for space in tracks.passed(campaign, "ops") if space.defeat and space.text), "")
            return f"Defeat: Ops reached {text or 'its last space'}, with {campaign.vp} VP earned."
        case Outcome(cause="penalty"):
            return f"A Penalty ends the campaign, with {campaign.vp} VP earned: {LOWEST_RATING}."
        case Outcome(rating=rated):
            return f"Campaign complete with {campaign.vp} VP: {rated or 'read the rating off the Campaign Sheet'}."
    return ""


def ops_steps(card: TargetCard) -> int:
    """Return the steps that Ops moves when this Target is Destroyed."""
    return (card.ops or 0) + int(card.has("nuclear"))


def ops_due_tonight(campaign: Campaign) -> int:
    """The Ops moves that are queued, and those that come each Day."""
    daily = lasting.each_day(campaign, "ops")
    return total(campaign.daybook.queued.get("ops", ())) + daily


def lost_after(campaign: Campaign, steps: int) -> bool:
    reached = max(0, len(tracks.passed(campaign, "ops")) + steps)
    return any(space.defeat for space in (tracks.spaces(campaign, "ops") or ())[:reached])


def fatal(campaign: Campaign, target: int) -> bool:
    """Whether Destroying it would lose the campaign, as things stand."""
    steps = ops_steps(campaign.target(target))
    return steps > 0 and lost_after(campaign, steps + ops_due_tonight(campaign))
