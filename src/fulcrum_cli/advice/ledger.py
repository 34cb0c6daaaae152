"""Choosing a Target from the ledger's values alone, when the cards do not say how a fight would go."""

from fulcrum_cli.advice.planning import worth
from fulcrum_cli.advice.planning.flight_plan import USUAL_FLIGHT
from fulcrum_cli.advice.rehearsal import Rehearsal
from fulcrum_cli.advice.results import Advice
from fulcrum_cli.model.actions.day import DownTime, SelectTargets
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.names import listed
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.rules.core import crew, targets, tracks
from fulcrum_cli.rules.queries.outlook import target_outlook
from fulcrum_cli.rules.queries.results import TargetOutlook

A_STEP = 0.25  # the VP that a step is taken to be worth, on a track that is not typed in


def work_is_unknown(campaign: Campaign) -> bool:
    """Whether a Pilot's modifiers, or every weapon's numbers, are not typed in."""
    sides = (crew.side(campaign, who) for who in crew.fit_to_fly(campaign) if not crew.unarmed(campaign, who))
    no_weapon = not any(card.hit for card in campaign.cards.weapons.values())
    return no_weapon or any(side.unknown("ata") or side.unknown("atg") for side in sides)


def is_all_there_is(campaign: Campaign, in_play: list[int]) -> bool:
    """Whether too little is known to plan a flight against each of these Targets."""
    if any(campaign.target(each).vp is None or not targets.known_goal(campaign, each) for each in in_play):
        return True
    return bool(in_play) and work_is_unknown(campaign)


def choose_a_target(campaign: Campaign, in_play: list[int]) -> Advice:
    """Rank the Targets as if each were as easy to Destroy. While a VP is not known, only set them side by side."""
    drawn = [target_outlook(campaign, Rehearsal(campaign.cards), target) for target in in_play]
    if unknown := [f"#{each.target}" for each in drawn if each.vp is None]:
        return Advice((), f"To rank the Targets, type in the VP of {listed(unknown)}. {_side_by_side(drawn)}")
    drawn.sort(key=lambda each: -_worth(campaign, each))
    best = drawn[0]
    if best.fatal or not best.can_fly:
        return Advice((DownTime(),), f"No Mission is worth flying. {_side_by_side(drawn)}")
    why = f"#{best.target} is worth most once its Stress is allowed for, if each is as easy to Destroy."
    return Advice((SelectTargets(best.target),), f"{why} {_side_by_side(drawn)}")


def _worth(campaign: Campaign, drawn: TargetOutlook) -> float:
    """Return what Destroying it gives, less the strain on the crew. A flight that is short of Pilots gets less."""
    if drawn.fatal or not drawn.can_fly:
        return -worth.DEFEAT
    price, flight = worth.prices(campaign), targets.max_aircraft(campaign, drawn.target) or USUAL_FLIGHT
    stake = worth.stake(campaign, drawn.target, price)
    for track, steps in (drawn.moves or {}).items():
        if tracks.spaces(campaign, track) is None and price.days_after:
            stake += A_STEP * (-steps if track == "ops" else steps)
    stress = worth.USUAL_STRESS if drawn.stress is None else drawn.stress
    strains = sorted(worth.more_strain(campaign, who, stress) for who in drawn.can_fly)[:flight]
    return stake * len(strains) / flight - price.stress * sum(strains)


def _side_by_side(drawn: list[TargetOutlook]) -> str:
    return " ".join(f"#{each.target}: {', '.join(_known_of(each))}." for each in drawn)


def _known_of(drawn: TargetOutlook) -> list[str]:
    parts = [] if drawn.vp is None else [f"{drawn.vp} VP"]
    parts += [f"{title(track)} {steps:+}" for track, steps in (drawn.moves or {}).items()]
    parts += [] if drawn.stress is None else [f"{drawn.stress} Stress"]
    return [*parts, f"{len(drawn.can_fly)} can fly", *(["defeat by Ops if Destroyed"] if drawn.fatal else [])]
