"""The entries that bear on the game as it stands."""

import re
from collections.abc import Sequence

from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.names import same
from fulcrum_cli.reference.entries import held_skill
from fulcrum_cli.reference.search import Topic, called
from fulcrum_cli.rules.core import lasting
from fulcrum_cli.rules.queries.overview import overview


def in_play(campaign: Campaign, known: Sequence[Topic]) -> list[Topic]:
    """Return the Traits, Skills and effects that bear on the Mission in hand; or else on today's Targets."""
    mission, now = campaign.mission, overview(campaign)
    targets = [mission.target] if mission else campaign.targets_in_play
    traits = (
        trait for each in targets for trait in (*campaign.target(each).every_trait, *lasting.gained(campaign, each))
    )
    flying = (crew for crew in now.pilots if mission and crew.id in mission.flight)
    own = (
        Topic(f"{campaign.called(who)}'s {each.name}", "effect", lasting.said(each.clause), "this campaign")
        for who in (mission.flight if mission else ())
        for each in lasting.own(campaign, who)
        if not same(each.name, (topic.name for topic in known if topic.kind == "skill"))
    )
    effects = (re.sub(r"^\d+\. ", "", line).partition(": ") for line in now.standing)
    return [
        *(called(trait, known)[0] for trait in dict.fromkeys(traits)),
        *(held_skill(name, known) for name in dict.fromkeys(name for crew in flying for name in crew.skills)),
        *own,
        *(Topic(name, "effect", text, "this campaign") for name, _, text in effects),
    ]
