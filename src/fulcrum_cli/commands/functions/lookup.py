"""`lookup`, `traits` and `skills`."""

from typing import Annotated

import typer

from fulcrum_cli.commands import values
from fulcrum_cli.commands.options import reading, with_options
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.model import limits
from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.day import EnterCards
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import SKILLS
from fulcrum_cli.model.cards.schema import SkillCard
from fulcrum_cli.model.errors import Unknown, Usage
from fulcrum_cli.model.names import keyword
from fulcrum_cli.model.remedies import Remedy, Step
from fulcrum_cli.reference import entries
from fulcrum_cli.reference.search import Index, Match
from fulcrum_cli.views.page import Page
from fulcrum_cli.views.reference import list_page, lookup_page

app = typer.Typer()

_LONGEST_SKILL = 2  # in words
ONE_SKILL = (
    "The rulebook names only Fighter Pilot. Type the rest of your Skills sheet with: fulcrum card skill. "
    "If it agrees with one of the series: fulcrum card skill NAME --confirm"
)


@app.command("lookup")
@with_options(reading)
def lookup(
    shell: Shell,
    words: Annotated[
        list[str], values.argument(formats.TEXT, "A question, names, or a card's number.", "WORDS...")
    ] = [],
) -> Page:
    """Ask a rules question, or look up a Trait, Skill or card.

    With no words, it gives the Traits, Skills and effects that are in play. With a campaign open, prices are given
    for its length.

    Examples:
      fulcrum lookup can a shaken pilot still fly
      fulcrum lookup hard friendly fire
    """
    campaign, topics, notices = entries.known_topics(shell.session)
    if not words:
        if not campaign:
            raise Usage("No campaign is open, so nothing is in play.", "Ask something, as in: fulcrum lookup hard")
        from fulcrum_cli.reference.in_play import in_play

        return lookup_page([Match(topic, True) for topic in in_play(campaign, topics)], notices)
    typed = formats.TEXT.read(" ".join(words))
    if matches := Index(topics)(typed):
        return lookup_page(matches, notices)
    remedies: list[Remedy] = ["Try the word that is printed on the card or in the rulebook."]
    if typed[:1].isalpha() and len(typed.split()) <= _LONGEST_SKILL and len(typed) <= limits.NAME:
        remedies.append(Step(EnterCards(SKILLS.only(typed, SkillCard(does=BLANK))), "If it is a Skill from your sheet"))
    raise Unknown(f"Nothing is known about {formats.quote(typed)}.", *remedies)


@app.command("traits")
@with_options(reading)
def traits(
    shell: Shell, today: Annotated[bool, typer.Option("--today", help="Only those of today's Targets.")] = False
) -> Page:
    """List the Traits.

    Example:
      fulcrum traits
    """
    topics = [topic for topic in entries.built_in() if topic.kind == "trait"]
    if not today:
        return list_page("traits", topics, {}, ())
    campaign, names = shell.session.campaign(), [topic.name for topic in topics]
    holders: dict[str, list[str]] = {}
    for target in campaign.targets_in_play:
        for trait in campaign.target(target).every_trait:
            holders.setdefault(keyword(trait, names) or "", []).append(campaign.target_name(target))
    closing = [] if holders else ["No Target in play has a Trait."]
    return list_page("traits", [topic for topic in topics if topic.name in holders], holders, closing)


@app.command("skills")
@with_options(reading)
def skills(shell: Shell) -> Page:
    """List the Skills that are known, and who holds them.

    Example:
      fulcrum skills
    """
    campaign, topics, notices = entries.known_topics(shell.session)
    series = [topic for topic in topics if not topic.confirmed]
    listed = {topic.name: topic for topic in topics if topic.kind == "skill" and topic.confirmed}
    holders: dict[str, list[str]] = {}
    for pilot in shell.session.overview(campaign).pilots if campaign else ():
        for held in pilot.skills:
            topic = entries.held_skill(held, listed.values())
            listed[topic.name] = topic
            holders.setdefault(topic.name, []).append(pilot.name)
    return list_page("skills", list(listed.values()), holders, [ONE_SKILL, *notices], series)
