"""The entries that bear on the game as it stands."""

from collections.abc import Iterator, Sequence

from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.names import same
from fulcrum_cli.reference.entries import held_skill
from fulcrum_cli.reference.search import Topic, called
from fulcrum_cli.rules.campaign import briefing
from fulcrum_cli.rules.core import lasting, skills
from fulcrum_cli.rules.core.variant import variant


def in_play(campaign: Campaign, known: Sequence[Topic]) -> list[Topic]:
    """Return the Traits, Skills and effects that bear on the Mission in hand; or else on today's Targets."""
    mission = campaign.mission
    targets = [mission.target] if mission else campaign.targets_in_play
    traits = (
        trait for each in targets for trait in (*campaign.target(each).every_trait, *lasting.gained(campaign, each))
    )
    held = (name for who in (mission.flight if mission else ()) for name in skills.held(campaign, who))
    return [
        *(called(trait, known)[0] for trait in dict.fromkeys(traits)),
        *(held_skill(name, known) for name in dict.fromkeys(held)),
        *(Topic(name, "effect", text, "this campaign") for name, text in _effects(campaign, known)),
    ]


def _effects(campaign: Campaign, known: Sequence[Topic]) -> Iterator[tuple[str, str]]:
    """Yield the name and the words of each effect in force, apart from Skills."""
    for who in campaign.mission.flight if campaign.mission else ():
        for each in lasting.own(campaign, who):
            if not same(each.name, (topic.name for topic in known if topic.kind == "skill")):
                yield each.called(campaign), lasting.said(each.clause)
    for target in campaign.improvements:
        yield f"Improvement {campaign.target_name(target)}", briefing.improvement_text(campaign, target)
    yield from ((lasting.called(each), lasting.said(each.effects)) for each in campaign.effects)
    yield from (
        (each.name, lasting.said(each.clause)) for each in lasting.standing(campaign) if each.kind in ("sheet", "space")
    )
    yield from (("Ops track", text) for text in variant(campaign).briefing(campaign))
