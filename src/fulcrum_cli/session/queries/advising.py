"""The policy's advice for the open campaign, tried out first so that none of it is refused."""

from fulcrum_cli.advice import policy
from fulcrum_cli.advice.rehearsal import informed
from fulcrum_cli.advice.results import Advice
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.errors import FulcrumError
from fulcrum_cli.rules.dispatch import apply
from fulcrum_cli.session import cards
from fulcrum_cli.session.live import LiveEnvironment, RunOptions, faces
from fulcrum_cli.store.home import Home


def advise(campaign: Campaign, home: Home | None) -> Advice:
    """Return the policy's advice, tried with dice of its own. A step that needs a card is left to the player."""
    try:
        advice = policy.advise(informed(campaign, cards.merged(home, campaign)))
        for action in advice.actions:
            campaign, _ = apply(campaign, action, LiveEnvironment(RunOptions(), home, faces(0), campaign))
    except FulcrumError as error:
        return Advice((), f"Only you can go on. {error.message}")
    return advice
