"""The outlook of a campaign, from every card that its player has."""

from fulcrum_cli.advice.rehearsal import Rehearsal, informed
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.rules.queries.outlook import outlook
from fulcrum_cli.rules.queries.outlook_result import Outlook
from fulcrum_cli.session import cards
from fulcrum_cli.store.home import Home


def outlook_of(campaign: Campaign, home: Home | None, target: int | None = None) -> Outlook:
    known = cards.merged(home, campaign)
    return outlook(informed(campaign, known), Rehearsal(known), target)
