"""The kills marked on the table that were Objectives, as the usual answer at the debrief."""

from collections import Counter
from pathlib import Path

from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.missing import MissingValue
from fulcrum_cli.model.names import fold
from fulcrum_cli.session import commit
from fulcrum_cli.session.history import timeline


def offered(wants: tuple[MissingValue, ...], campaign: Campaign, path: Path) -> tuple[MissingValue, ...]:
    """Only the player can say that they count, since an ordinary enemy may have an Objective's name."""
    if not campaign.mission or not any(want.slot == ("objectives",) for want in wants):
        return wants
    card = campaign.target(campaign.mission.target)
    kills = Counter[str]()
    for entry, document in timeline.states(timeline.in_effect(commit.read(path).entries())):
        mission = document.get("mission", {})
        if mission.get("target") != campaign.mission.target:
            kills.clear()
        flight = mission.get("flight", ())
        kills.update(fold(fact.after) for fact in entry.facts if fact.code == "kill" and fact.pilot in flight)
    count = sum(kills[name] for name in set(map(fold, card.objective_names)))
    usual = min(count, card.objectives or count) or None
    return tuple(want._replace(default=usual) if want.slot == ("objectives",) else want for want in wants)
