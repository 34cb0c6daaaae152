"""Which kind of campaign's rules apply."""

from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.rules.core.interceptor_variant import Interceptor
from fulcrum_cli.rules.core.standard import Standard


def variant(campaign: Campaign) -> Standard:
    return Interceptor() if campaign.interceptor else Standard()
