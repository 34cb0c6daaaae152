"""The rules' read-only answers, for the layers that may not import the rules."""

from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.overview import Overview
from fulcrum_cli.rules.sequence import next_step
from fulcrum_cli.rules.todo import todo

__all__ = ["next_step", "overview", "todo"]


def overview(campaign: Campaign) -> Overview:
    from fulcrum_cli.rules import overview as whole  # which most commands never need

    return whole.overview(campaign)
