"""What is owed, but does not block."""

from collections.abc import Iterator

from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.day import Replace
from fulcrum_cli.model.actions.rolls import RollCsar
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.rules.core.crew import csar_owed
from fulcrum_cli.rules.queries.results import Todo


def todo(campaign: Campaign) -> Iterator[Todo]:
    if campaign.phase == "ended":
        return
    for who in csar_owed(campaign):
        yield Todo("csar", who, f"A CSAR result is owed for {campaign.called(who)}.", RollCsar(pilot=who))
    for who, pilot in campaign.pilots.items():
        if pilot.replacement:
            text = f"{pilot.callsign} may be replaced by a Pilot at {title(pilot.replacement)}."
            yield Todo("replacement", who, text, Replace(who, BLANK))
