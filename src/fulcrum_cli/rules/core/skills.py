"""Pilot and Zampolit Skills (chapter 5). The rulebook names one; the rest come from the player's own sheet."""

from fulcrum_cli.model.campaign import GCI, Campaign
from fulcrum_cli.model.cards.box import SKILLS, overlay
from fulcrum_cli.model.cards.missing import MissingValue
from fulcrum_cli.model.cards.schema import SkillCard
from fulcrum_cli.model.clauses.structure import moment
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import Term, terms
from fulcrum_cli.model.names import choose, distinct
from fulcrum_cli.model.remedies import Omit
from fulcrum_cli.rules.core import crew, lasting, unknowns, uses
from fulcrum_cli.rules.core.cards import ask_for, known_card
from fulcrum_cli.rules.core.lasting import Source
from fulcrum_cli.rules.core.transaction import Transaction

BUILT_IN = unknowns.BUILT_IN[SKILLS]


def skill_card(campaign: Campaign, name: str) -> SkillCard:
    return unknowns.with_built_in(SKILLS, name, SKILLS.get(campaign.cards, name))


def held(campaign: Campaign, who: str) -> list[str]:
    """Bought and printed Skills. A second copy does not stack (ruling S7)."""
    if who == GCI:
        return []
    return distinct((*(crew.side(campaign, who).skills or ()), *campaign.pilots[who].skills))


def unknown(campaign: Campaign, who: str, *keys: str) -> list[MissingValue]:
    """Return the want of what each of his Skills does, where it could be one of these things."""
    unsaid = (name for name in held(campaign, who) if any(map(skill_card(campaign, name).unknown, keys)))
    return [want for name in unsaid for want in unknowns.of_card(campaign, SKILLS, name, keys=["does"])]


def ask_about(tx: Transaction, who: str, *keys: str) -> None:
    """Ask what his Skills do, unless it is known that they do nothing to the books, or to these kinds of roll."""
    for want in unknown(tx.campaign, who, "cool", "xp", *keys) if tx.inquiring else ():
        ask_for(tx, SKILLS, want.key[1], "does")


def cool(campaign: Campaign, who: str) -> tuple[Term, ...]:
    return (*terms((crew.side(campaign, who).cool, "Cool")), *lasting.in_force(campaign, "cool", who))


def call_on(tx: Transaction, who: str, typed: tuple[str, ...]) -> tuple[Source, ...]:
    """Return the limited uses that the player names for one roll. Those that come before the die are used up."""
    ask_about(tx, who, "ata", "atg", "cannon", "enemy")
    if not typed:
        return ()
    campaign, called = tx.campaign, list[Source]()
    limited = [each for each in lasting.bearing_on(campaign, who) if each.clause.use and not moment(each.clause)]
    names = distinct((*held(campaign, who), *(each.name for each in limited)))
    for name in dict.fromkeys(choose(each, names, f"Skill of {campaign.called(who)}") for each in typed):
        called += (its := [each for each in limited if each.name == name])
        is_dormant = skill_card(campaign, name).zampolit and who != campaign.zampolit
        if is_dormant or any(lasting.is_spent(campaign, each, who) for each in its):
            raise Refusal(f"{campaign.called(who)} cannot use {name} now: it is used up.", Omit("skills"))
    for each in called:
        if each.clause.when != "seen":
            uses.spend(tx, each, who)
    return tuple(called)


def for_anyone(tx: Transaction, typed: tuple[str, ...], keys: tuple[str, ...]) -> tuple[Source, ...]:
    """Return the clauses of the Skills named for a roll that is no Pilot's. Each must add something under `keys`."""
    called: list[Source] = []
    for each in typed:
        name = choose(each, distinct((*BUILT_IN, *tx.env.names(SKILLS))), "Skill")
        card = overlay(BUILT_IN.get(name, SKILLS.blank), known_card(tx, SKILLS, name))
        its = [Source(name, clause, "own") for clause in card.clauses if uses.is_on(clause, keys)]
        if not its:
            raise Refusal(f"{name} adds nothing to this roll.", Omit("skills"))
        called += its
    return tuple(called)
