"""The kills marked on the table that were Objectives, as the usual answer at the debrief."""

from collections import Counter
from pathlib import Path

from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.missing import MissingValue
from fulcrum_cli.model.names import fold
from fulcrum_cli.session.history import chronicle


def offered(wants: tuple[MissingValue, ...], campaign: Campaign, path: Path) -> tuple[MissingValue, ...]:
    """Only the player can say that they count, since an ordinary enemy may have an Objective's name."""
    if not campaign.mission or not any(want.slot == ("objectives",) for want in wants):
        return wants
    card = campaign.target(campaign.mission.target)
    flown = [mission for day in chronicle.read(path).days for mission in day.missions]
    kills = Counter(
        fold(kill) for mission in flown[-1:] for sortie in mission.sorties.values() for kill in sortie.kills
    )
    count = sum(kills[name] for name in set(map(fold, card.objective_names)))
    usual = min(count, card.objectives or count) or None
    return tuple(want._replace(default=usual) if want.slot == ("objectives",) else want for want in wants)
