"""What is owed, but does not block."""

from collections.abc import Iterator

from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.day import Replace
from fulcrum_cli.model.actions.rolls import RollCsar
from fulcrum_cli.model.actions.tools import OpenCard
from fulcrum_cli.model.campaign import GCI, Campaign
from fulcrum_cli.model.names import listed, slug
from fulcrum_cli.model.vocabulary import TRACKS, title
from fulcrum_cli.rules.campaign import endings
from fulcrum_cli.rules.core import crew, skills, tracks
from fulcrum_cli.rules.core.crew import csar_owed
from fulcrum_cli.rules.queries.results import Todo


def todo(campaign: Campaign) -> Iterator[Todo]:
    yield from _sheet_todo(campaign)
    if campaign.phase == "ended":
        return
    for who in csar_owed(campaign):
        yield Todo("csar", who, f"A CSAR result is owed for {campaign.called(who)}.", RollCsar(pilot=who))
    for who, pilot in campaign.pilots.items():
        if pilot.replacement:
            text = f"{pilot.callsign} may be replaced by a Pilot at {title(pilot.replacement)}."
            yield Todo("replacement", who, text, Replace(who, BLANK))
    yield from _card_todo(campaign)


def _card_todo(campaign: Campaign) -> Iterator[Todo]:
    for who in campaign.crews:
        if not crew.side_known(campaign, who):
            name, level = campaign.called(who), campaign.crew(who).level
            card = OpenCard(("gci", name, level), ("promotion",)) if who == GCI else OpenCard(("pilots", name, level))
            waits = "no promotion can follow" if who == GCI else "the old one stands in, marked ?"
            text = f"{name}'s {title(level)} side is not typed in, so {waits}."
            yield Todo("card-side", slug(name), text, card)
    for name in dict.fromkeys(name for who in campaign.present for name in skills.held(campaign, who)):
        if skills.skill_card(campaign, name).text is None:
            yield Todo("skill", slug(name), f"What {name} does is not typed in.", OpenCard(("skills", name), ("text",)))


def _sheet_todo(campaign: Campaign) -> Iterator[Todo]:
    unknown = [track for track in TRACKS if tracks.spaces(campaign, track) is None]
    unjudged = []
    if unknown and campaign.phase != "ended":
        unjudged.append("track ends" if len(unknown) > 1 else f"the ends of {title(unknown[0])}")
        if "ops" in unknown:
            unjudged.append("Ops defeat")
    if not endings.bands(campaign) and (not campaign.outcome or campaign.outcome.cause == "completed"):
        unjudged.append("the rating")
    if unjudged:
        text = f"Without the full sheet, {listed(unjudged)} cannot be judged."
        yield Todo("sheet", slug(campaign.sheet), text, OpenCard(("sheets",)))
