"""Which kind of enemy is on the board."""

from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.rules.board.bogeys import Bogeys
from fulcrum_cli.rules.board.defenders import Defenders


def opposition(campaign: Campaign) -> Defenders:
    return Bogeys() if campaign.interceptor else Defenders()
