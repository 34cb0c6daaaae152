"""Whether tonight's moves would take Ops to the space that loses the campaign."""

from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.target import TargetCard
from fulcrum_cli.model.facts import total
from fulcrum_cli.model.vocabulary import by_length
from fulcrum_cli.rules.core import lasting, tracks


def ops_steps(card: TargetCard) -> int:
    """For Destroying it."""
    return (card.ops or 0) + int(card.has("nuclear"))


def due_tonight(campaign: Campaign) -> int:
    """The Ops moves that are queued, and those that come each Day."""
    daily = sum(by_length(source.effects.ops, campaign.length) for source in lasting.each_day(campaign))
    return total(campaign.daybook.queued.get("ops", ())) + daily


def lost(campaign: Campaign, steps: int) -> bool:
    reached = max(0, len(tracks.passed(campaign, "ops")) + steps)
    return any(space.defeat for space in (tracks.spaces(campaign, "ops") or ())[:reached])


def fatal(campaign: Campaign, target: int) -> bool:
    """Whether Destroying it would lose the campaign, as things stand."""
    steps = ops_steps(campaign.target(target))
    return steps > 0 and lost(campaign, steps + due_tonight(campaign))
