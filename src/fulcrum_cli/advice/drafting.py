"""Set-up: a squadron from the known cards, its officers, and a Skill."""

from fulcrum_cli.advice.results import Advice
from fulcrum_cli.model.actions.setup import AddGci, AddPilot, BuySkill, ChooseCo, ChooseZampolit, FinishSetup
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import AIRCRAFT
from fulcrum_cli.model.clauses.structure import limits_of
from fulcrum_cli.model.figures import SKILL_COST
from fulcrum_cli.model.names import slug
from fulcrum_cli.model.vocabulary import Level, by_length, title
from fulcrum_cli.rules.campaign import allowances, officers
from fulcrum_cli.rules.core import crew, skills
from fulcrum_cli.rules.queries import choices

FIGHTERS = 4  # one Pilot in this many is chosen for his Air-to-Air figure
BUDGET = 4  # no Aircraft or Skill takes more than one part in this many of the SO in hand


def advise(campaign: Campaign) -> Advice:
    if level := next((level for level, left in reversed(crew.vacancies(campaign).items()) if left > 0), None):
        return _pilot(campaign, level)
    if not campaign.gci:
        stations = choices.stations_in_service(campaign, campaign.cards)
        if not stations:
            return Advice((), "The GCI Crew is yours to choose: the box has none in service.")
        return Advice((AddGci(slug(stations[0])),), "It is in service, and costs nothing.")
    if not campaign.co:
        senior = crew.most_senior(campaign, officers.eligible(campaign, "co"))
        return Advice((ChooseCo(senior[0]),), "He has the highest Skill Level.")
    if not campaign.zampolit:
        return Advice((ChooseZampolit(),), "The Zampolit is drawn at random.")
    return _skill(campaign, campaign.co) or Advice(
        (FinishSetup(),), f"The other {campaign.so} SO are for the Missions."
    )


def _pilot(campaign: Campaign, level: Level) -> Advice:
    for_the_air = campaign.interceptor or len(campaign.pilots) % FIGHTERS == 1
    merits = {}
    for name in choices.may_join(campaign, campaign.cards):
        card = campaign.cards.pilots[name]
        side, aircraft = card.side(level), AIRCRAFT.get(campaign.cards, card.aircraft or "")
        cost = allowances.cost(campaign, card.aircraft or "", aircraft)
        if not side or crew.lacking(side, level) or cost is None or aircraft.role in ("support", "aew"):
            continue
        if (price := by_length(cost, campaign.length)) <= max(0, campaign.so) / BUDGET:
            bonus, _ = (side.ata if for_the_air else side.atg) or (0, 0)
            load = min(aircraft.wp or 0, 4) if for_the_air else aircraft.wp or 0
            merits[name] = load * (5 + bonus) / 5 + (side.cool or 0) + (side.okay or 0) / 3 - price / campaign.days
    if not merits:
        return Advice((), f"The next {title(level)} Pilot is yours to choose: the box has no whole card for one.")
    name = max(merits, key=lambda name: merits[name])
    role = "in the air" if for_the_air else "against the ground"
    return Advice(
        (AddPilot(slug(name), level),), f"Of {len(merits)} known Pilots, {name} does most {role} for his cost."
    )


def _skill(campaign: Campaign, who: str) -> Advice | None:
    """Advise one Skill for the CO, who flies most: the best that always adds to his attacks."""
    key, price = "ata" if campaign.interceptor else "atg", by_length(SKILL_COST, campaign.length)
    cards = {name: skills.skill_card(campaign, name) for name in (*skills.BUILT_IN, *campaign.cards.skills)}
    bonuses = {
        name: getattr(clause, key)
        for name, card in cards.items()
        for clause in card.clauses
        if getattr(clause, key) > 0 and not (limits_of(clause) or card.zampolit or card.cost)
    }
    may_learn = crew.role(campaign, who) == "combat" and not skills.held(campaign, who)
    if not bonuses or not may_learn or price > campaign.so / BUDGET:
        return None
    name = max(bonuses, key=lambda name: bonuses[name])
    return Advice((BuySkill(who, slug(name)),), f"{name} adds {bonuses[name]} to the CO's attacks, for {price} SO.")
