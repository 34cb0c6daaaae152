"""Pilot and Zampolit Skills (chapter 5). The rulebook names one; the rest come from the player's own sheet."""

from fulcrum_cli.model.campaign import GCI, Campaign
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import SKILLS, Box, once_per_box, overlay
from fulcrum_cli.model.cards.missing import in_action
from fulcrum_cli.model.cards.schema import SkillCard
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import Term, terms
from fulcrum_cli.model.names import choose, distinct, fold
from fulcrum_cli.model.remedies import Omit
from fulcrum_cli.model.vocabulary import Altitude
from fulcrum_cli.rules.core import crew, unknowns
from fulcrum_cli.rules.core.cards import ask_for, known_card
from fulcrum_cli.rules.core.transaction import Transaction

BUILT_IN = unknowns.BUILT_IN[SKILLS]


def skill_card(campaign: Campaign, name: str) -> SkillCard:
    return _skill_card(campaign.cards, name)


@once_per_box
def _skill_card(box: Box, name: str) -> SkillCard:
    return unknowns.with_built_in(SKILLS, name, SKILLS.get(box, name))


def held(campaign: Campaign, who: str) -> list[str]:
    """Bought and printed Skills. A second copy does not stack (ruling S7)."""
    if who == GCI:
        return []
    names = (*(crew.side(campaign, who).skills or ()), *campaign.pilots[who].skills)
    return list({fold(name): name for name in names}.values())


def usable(campaign: Campaign, who: str) -> dict[str, SkillCard]:
    """Those not used up. Zampolit Skills lie dormant while their owner is not the Zampolit (ruling P21)."""
    if who == GCI:
        return {}
    spent = campaign.pilots[who].spent_skills
    if campaign.mission and who in campaign.mission.flight:
        spent += campaign.mission.flight[who].spent_skills
    cards = {name: skill_card(campaign, name) for name in held(campaign, who) if name not in spent}
    return {name: card for name, card in cards.items() if not card.zampolit or who == campaign.zampolit}


def ask_about_card(tx: Transaction, name: str) -> None:
    """Ask what a Skill does to the books."""
    ask_for(tx, SKILLS, name, "cool", "xp")


def ask_about(tx: Transaction, who: str) -> None:
    for name in held(tx.campaign, who):
        ask_about_card(tx, name)


def cool(campaign: Campaign, who: str) -> tuple[Term, ...]:
    from_skills = ((card.cool, name) for name, card in usable(campaign, who).items())
    return terms((crew.side(campaign, who).cool, "Cool"), *from_skills)


def call_on(tx: Transaction, who: str, typed: tuple[str, ...]) -> dict[str, SkillCard]:
    """The Skills at work for one roll: the permanent ones, and the limited ones named, which are used up."""
    ask_about(tx, who)
    cards = usable(tx.campaign, who)
    active = {name: card for name, card in cards.items() if card.use in (None, "always")}
    for each in typed:
        name = choose(each, held(tx.campaign, who), f"Skill of {tx.campaign.called(who)}")
        if name not in cards:
            raise Refusal(f"{tx.campaign.called(who)} cannot use {name} now: it is used up.", Omit("skills"))
        if name not in active and cards[name].use == "once":
            tx.set_crew(who, spent_skills=(*tx.campaign.pilots[who].spent_skills, name))
            tx.say(f"uses {name}, for the only time", who)
        elif name not in active:
            tx.set_sortie(who, spent_skills=(*tx.mission.flight[who].spent_skills, name))
            tx.say(f"uses {name}, once this Mission", who)
        active[name] = cards[name]
    return active


def for_anyone(tx: Transaction, typed: tuple[str, ...], keys: tuple[str, ...]) -> dict[str, SkillCard]:
    """Return the Skills named for a roll that is no Pilot's. Each must add something under `keys`."""
    active = {}
    for each in typed:
        name = choose(each, distinct((*BUILT_IN, *tx.env.names(SKILLS))), "Skill")
        active[name] = overlay(BUILT_IN.get(name, SKILLS.blank), known_card(tx, SKILLS, name))
        if not any(getattr(active[name], key) for key in keys):
            raise Refusal(f"{name} adds nothing to this roll.", Omit("skills"))
    return active


def ask_conditions(
    tx: Transaction, active: dict[str, SkillCard], keys: tuple[str, ...], *, has_range: bool, has_altitude: bool
) -> None:
    """Ask for the Range or the altitude, if a Skill that bears on this roll depends on it."""
    for name, card in active.items():
        ask_for(tx, SKILLS, name, *keys)
        if not any(getattr(card, key) for key in keys):
            continue
        if card.range and not has_range:
            tx.ask(f"{name} depends on the Range.", in_action("range", "Range", formats.COUNT))
        if card.altitude and not has_altitude:
            tx.ask(f"{name} depends on his altitude.", in_action("altitude", "Altitude", formats.ALTITUDE))


def bonuses(
    tx: Transaction,
    active: dict[str, SkillCard],
    keys: tuple[str, ...],
    distance: int | None,
    altitude: Altitude | None,
) -> tuple[Term, ...]:
    """What the Skills add under `keys`, where their conditions are met."""
    found = []
    for name, card in active.items():
        amount = sum(getattr(card, key) or 0 for key in keys)
        if not amount:
            continue
        judged = not (card.range and distance is None)  # a roll has asked for the Range, in `ask_conditions`
        if judged and _conditions_met(card, distance or 0, altitude):
            found.append((amount, name))
    return terms(*found)


def _conditions_met(card: SkillCard, distance: int, altitude: Altitude | None) -> bool:
    in_range = not card.range or card.range[0] <= distance <= card.range[1]
    return in_range and card.altitude in (None, altitude)
