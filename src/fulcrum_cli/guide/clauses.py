"""The prompts that a card's clauses call for: an ability that the player may use, and a text that he applies."""

from dataclasses import replace

from fulcrum_cli.guide.moment import Moment
from fulcrum_cli.guide.prompt import Choice, Prompt
from fulcrum_cli.model.actions.day import Adjust, UseAbility
from fulcrum_cli.model.clauses.structure import done_by
from fulcrum_cli.rules.campaign import briefing
from fulcrum_cli.rules.core import triggers


def abilities(moment: Moment) -> list[Choice]:
    """Return a choice for each ability that he may use now. One that only sheds Stress waits until there is some."""
    campaign, found = moment.campaign, {}
    for name, clause, _, owner in triggers.on_demand(campaign):
        if not (owner and list(done_by(clause)) == ["stress"] and not campaign.crew(owner).stress):
            label = f"{campaign.called(owner)}: use {name}" if owner else f"Use {name}"
            found[label] = Choice(label, [UseAbility(name, owner)], pilots=(owner,) if owner else ())
    return [replace(choice, key="u", words=("ability",)) if len(found) == 1 else choice for choice in found.values()]


def what_it_did(moment: Moment) -> Prompt | None:
    """Return the question about a text that no rule applies: as its card is played, or else as the Day ends."""
    campaign = moment.campaign
    flown = [who for who in campaign.crews if campaign.crew(who).flew]
    played = {each.source for each in campaign.effects if each.scope != "campaign"}
    for text in briefing.texts(campaign, flown):
        is_now = text.name in played if text.kind == "kept" else campaign.phase == "daily-summary"
        if is_now and moment.is_due(question := ("text", text.name, text.clause.remind)):
            nothing = Choice("Nothing more to record", moment.passing((question,)), words=("nothing",))
            return Prompt(
                f"{text.called(campaign)}: what happened",
                [nothing],
                nothing,
                [f"It is yours to apply: {text.clause.remind}"],
                line=Adjust(why=text.name),
                hint="what it did, in words",
                searchable=True,
            )
    return None
