"""`lookup`, `traits` and `skills`."""

from typing import Annotated

import typer

from fulcrum_cli.commands import values
from fulcrum_cli.commands.options import reading, with_options
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.day import EnterCards
from fulcrum_cli.model.actions.tools import Show
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import SKILLS
from fulcrum_cli.model.cards.schema import SkillCard
from fulcrum_cli.model.errors import Unknown
from fulcrum_cli.model.names import keyword, same
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.reference import entries
from fulcrum_cli.reference.search import Topic, search
from fulcrum_cli.views.page import Page
from fulcrum_cli.views.reference import list_page, lookup_page

app = typer.Typer()


ONE_SKILL = (
    "The rulebook names only Fighter Pilot. Type the rest of your Skills sheet with: fulcrum card skill. "
    "If it agrees with one of the series: fulcrum card skill NAME --confirm"
)


@app.command("lookup")
@with_options(reading)
def lookup(
    shell: Shell,
    term: Annotated[
        list[str],
        typer.Argument(parser=values.text, metavar="TERM...", help="A name, its start, or words in the text."),
    ],
) -> Page:
    """Look up a Trait, Skill, rule, table, ruling, Aircraft or weapon.

    Case and typos are forgiven. With a campaign open, prices are given for its length.

    \b
    Example:
      fulcrum lookup friendly fire
    """
    typed = formats.NAME.read(" ".join(term))
    _, topics, notices = entries.known_topics(shell.session)
    if not (matches := search(typed, topics)):
        raise Unknown(
            f"Nothing is known about '{typed}'.",
            Step(EnterCards(SKILLS.only(typed, SkillCard(does=BLANK))), "If it is a Skill from your sheet"),
            Step(Show("cards"), "For cards and counters"),
        )
    return lookup_page(matches, notices)


@app.command("traits")
@with_options(reading)
def traits(
    shell: Shell,
    today: Annotated[bool, typer.Option("--today", help="Only those of today's Targets.")] = False,
) -> Page:
    """List the Traits.

    \b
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

    \b
    Example:
      fulcrum skills
    """
    campaign, topics, notices = entries.known_topics(shell.session)
    series = [topic for topic in topics if topic.kind == entries.SERIES]
    topics = [topic for topic in topics if topic.kind == "skill"]
    holders: dict[str, list[str]] = {}
    for pilot in shell.session.overview(campaign).pilots if campaign else ():
        for held in pilot.skills:
            name = same(held, [topic.name for topic in topics])
            if not name:
                topics.append(Topic(held, "skill", "What it does is not typed in.", "this campaign"))
            holders.setdefault(name or held, []).append(pilot.name)
    return list_page("skills", topics, holders, [ONE_SKILL, *notices], series)
