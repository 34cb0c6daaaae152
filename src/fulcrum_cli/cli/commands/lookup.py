"""`lookup`, `traits` and `skills`."""

from typing import Annotated

from fulcrum_cli.cli import values, words
from fulcrum_cli.cli.declare import Arg, Opt, command, reading
from fulcrum_cli.cli.desk import Desk
from fulcrum_cli.gate import cards
from fulcrum_cli.model.box import Box
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.errors import Damaged, Unknown
from fulcrum_cli.model.names import keyword, same
from fulcrum_cli.model.reference import Topic
from fulcrum_cli.reference import entries
from fulcrum_cli.reference.search import search
from fulcrum_cli.views.page import Page
from fulcrum_cli.views.reference import list_page, lookup_page

ONE_SKILL = (
    "The rulebook names only Fighter Pilot. "
    "The rest are on the Skills sheet in your box; type them in with: fulcrum card skill"
)


def _shelf(desk: Desk) -> tuple[Campaign | None, list[Topic], list[str]]:
    """A damaged campaign or box must not stand between a player and the rules."""
    campaign, box, notices = None, Box(), []
    try:
        campaign = desk.open_campaign()
        box = cards.shelf_only(desk.seat.home, campaign, "skills")
    except Damaged as error:
        notices.append(f"Your own Skills are left out: {error.message.splitlines()[0]}")
    source = "practice set, invented" if campaign and campaign.practice else "your cards"
    return campaign, entries.topics(campaign.length if campaign else None, box, source), notices


@command("lookup", reading)
def lookup(
    desk: Desk, term: Annotated[tuple[str, ...], Arg("TERM", "A name, its start, or words in the text.", values.text)]
) -> Page:
    """Look up a Trait, Skill, notation, rule, table, ruling, Aircraft or weapon.

    Case and typos are forgiven. With a campaign open, prices are given for its length.

    fulcrum lookup friendly fire
    """
    typed = values.name(" ".join(term))
    _, topics, notices = _shelf(desk)
    if not (matches := search(typed, topics)):
        line = words.join(["fulcrum", "card", "skill", typed, "--text", "What it does"])
        raise Unknown(
            f"Nothing is known about '{typed}'.",
            f"If it is a Skill from your Skills sheet, add it with:\n  {line}\nFor cards and counters: "
            "fulcrum card list",
        )
    return lookup_page(matches, notices)


@command("traits", reading)
def traits(desk: Desk, today: Annotated[bool, Opt("Only those of today's Targets.")] = False) -> Page:
    """List the Traits.

    fulcrum traits
    """
    topics = [topic for topic in entries.built_in() if topic.kind == "trait"]
    if not today:
        return list_page("traits", topics, {}, ())
    campaign, who = desk.campaign(), dict[str, list[str]]()
    mission, daybook = campaign.mission, campaign.daybook
    for target in dict.fromkeys(
        filter(None, (mission.target if mission else None, daybook.secondary, *daybook.drawn, *campaign.improvements))
    ):
        card = campaign.target(target)
        implied = [key for key in ("overkill", "bonus", "penalty", "improvement") if getattr(card, key)]
        for trait in dict.fromkeys((*(card.traits or ()), *implied, *["objective"] * bool(card.objectives))):
            who.setdefault(keyword(trait, [topic.name for topic in topics]) or "", []).append(
                campaign.target_name(target)
            )
    return list_page(
        "traits",
        [topic for topic in topics if topic.name in who],
        who,
        [] if who else ["No Target in play has a Trait."],
    )


@command("skills", reading)
def skills(desk: Desk) -> Page:
    """List the Skills that are known, and who holds them.

    fulcrum skills
    """
    from fulcrum_cli.gate import derived

    campaign, topics, notices = _shelf(desk)
    topics, who = [topic for topic in topics if topic.kind == "skill"], dict[str, list[str]]()
    for pilot in derived.overview(campaign).pilots if campaign else ():
        for held in pilot.skills:
            if not (name := same(held, [topic.name for topic in topics])):
                topics.append(Topic(name := held, "skill", "What it does is not typed in.", "this campaign"))
            who.setdefault(name, []).append(pilot.name)
    return list_page("skills", topics, who, [ONE_SKILL, *notices])
