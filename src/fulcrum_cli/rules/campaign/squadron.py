"""Selecting the squadron (chapter 5): Pilots, the GCI Crew, Skills and bought promotions."""

from msgspec.structs import replace

from fulcrum_cli.model import limits
from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.setup import AddGci, AddPilot, BuyPromotion, BuySkill, Remove
from fulcrum_cli.model.actions.tools import ConfirmSkill, OpenCard
from fulcrum_cli.model.campaign import GCI, Campaign, Gci, Pilot
from fulcrum_cli.model.cards import collection
from fulcrum_cli.model.cards.box import AIRCRAFT, EXPANSIONS, GCI_CREWS, PILOTS, SKILLS, Box, CardType
from fulcrum_cli.model.cards.missing import MissingValue, on_card
from fulcrum_cli.model.cards.schema import AircraftCard, CrewCard, GciCard, PilotCard, Side, SkillCard
from fulcrum_cli.model.cards.series_skills import SERIES_SKILLS, UNCONFIRMED, series_skill
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import Term
from fulcrum_cli.model.figures import BOUGHT_SKILLS, PROMOTION_COST, SKILL_COST
from fulcrum_cli.model.names import candidates, find, fold, listed, namesakes, same, slug
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.model.vocabulary import Level, title
from fulcrum_cli.rules.campaign import allowances, officers
from fulcrum_cli.rules.core import crew, lasting, skills
from fulcrum_cli.rules.core.cards import adopt_card, adopt_sheet, ask_for, ask_of_sheet, known_card
from fulcrum_cli.rules.core.crew import vacancies
from fulcrum_cli.rules.core.naming import card_name
from fulcrum_cli.rules.core.roster import find_pilot
from fulcrum_cli.rules.core.transaction import Transaction, rule


def check_callsign(tx: Transaction, callsign: str, instead_of: str = "") -> None:
    others = [pilot.callsign for who, pilot in tx.campaign.pilots.items() if who != instead_of]
    if same(callsign, (*others, tx.campaign.gci.name) if tx.campaign.gci else others):
        raise Refusal(f"{callsign} is already on the roster.", "Choose another callsign.")
    if fold(callsign) in (GCI, "co", "zampolit", "random") or len(others) >= limits.PILOTS:
        raise Refusal(f"The roster cannot take a Pilot called '{callsign}'.", "Use the callsign on the card.")


def is_owned(tx: Transaction, card: CrewCard) -> bool | None:
    """Whether the player has the expansion that a card comes from. None if he has not said."""
    said = filter(None, (tx.env.card(EXPANSIONS, name) for name in collection.each_of(card.expansion)))
    return collection.owns(Box(expansions=dict(said)), card.expansion)


def is_allowed(tx: Transaction, card: PilotCard | GciCard) -> bool:
    years = card.years if isinstance(card, GciCard) else known_card(tx, AIRCRAFT, card.aircraft or "").years
    return allowances.admits(tx.campaign, card, years)


def crew_name(
    tx: Transaction, card_type: CardType[PilotCard | GciCard], typed: str, *, exact: bool = False, flies: str = ""
) -> str:
    """Return the name that `typed` means. Of several, it is the only one who may join, or who `flies` that type."""

    def fits(card: PilotCard | GciCard) -> bool:
        if flies and isinstance(card, PilotCard) and not same(card.aircraft or flies, [flies]):
            return False
        return is_owned(tx, card) is not False and is_allowed(tx, card)

    if not card_type.spelling(tx.campaign.cards, typed) and not tx.env.card(card_type, typed):
        known = tx.env.names(card_type)
        meant = namesakes(typed, known) or ([] if exact else candidates(typed, known))
        if len(meant) > 1 and len(fit := [name for name in meant if fits(known_card(tx, card_type, name))]) == 1:
            return fit[0]
    return card_name(tx, card_type, typed, exact=exact)


def check_nation(tx: Transaction, name: str, card: CrewCard) -> None:
    sheet = listed(collection.each_of(tx.campaign.sheet_card.nation)) or "the Warsaw Pact"
    refusal = f"{name} serves {listed(collection.each_of(card.nation))}, and this campaign is for {sheet}."
    tx.require(not allowances.foreign(tx.campaign, card), refusal, "Choose a crew of that nation.")


def read_pilot_card(
    tx: Transaction, typed_name: str, level: Level, side: Side, aircraft: str | None, *, new_type: bool = False
) -> tuple[str, list[MissingValue]]:
    """Settle a newcomer's callsign and card. Returns the callsign, and the numbers that are still unknown."""
    callsign = crew_name(tx, PILOTS, typed_name, exact=side != Side() and not typed_name.isdecimal())
    check_callsign(tx, callsign)
    if aircraft:
        aircraft = _type_name(tx, aircraft, exact=new_type)
    typed = PilotCard(aircraft=aircraft)
    if side != Side():
        typed = replace(typed, **{level: side})
    card = adopt_card(tx, PILOTS, callsign, typed, level)
    check_nation(tx, callsign, card)
    return callsign, [
        on_card(PILOTS, callsign, level, key, slot=("side", key)) for key in crew.lacking(card.side(level), level)
    ]


def _type_name(tx: Transaction, typed: str, *, exact: bool) -> str:
    """The Gull may be a type of its own beside the Gull M, so whoever can be asked is."""
    name = card_name(tx, AIRCRAFT, typed, exact=exact)
    if tx.env.asks and slug(name).startswith(f"{slug(typed)}-"):
        return card_name(tx, AIRCRAFT, typed, exact=True)
    return name


def enlist(tx: Transaction, callsign: str, level: Level) -> str:
    who = slug(callsign)
    tx.set(pilots={**tx.campaign.pilots, who: Pilot(callsign, level=level, stress=0, xp=0)})
    flies = crew.aircraft_type(tx.campaign, who)
    tx.say(f"joins as {title(level)}" + (f", flying the {flies}" if flies else ""), who, "joins")
    return who


@rule
def add_pilot(tx: Transaction, action: AddPilot) -> None:
    tx.during("setup")
    described = action.typed != AircraftCard()
    callsign, wants = read_pilot_card(
        tx, action.callsign, action.level, action.side, action.aircraft, new_type=described
    )
    flies = PILOTS.get(tx.campaign.cards, callsign).aircraft or ""
    if flies:
        wants += _read_aircraft(tx, flies, action.typed)
    elif action.typed.role or action.typed.cost is None:
        wants.append(on_card(PILOTS, callsign, "aircraft", slot=("aircraft",), instead="cost"))
    card = AIRCRAFT.get(tx.campaign.cards, flies) if flies else action.typed
    _check_years(tx, flies or callsign, card.years)
    check_allowed(tx, flies)
    price = "" if flies or tx.env.asks or card.cost is not None else " A new Aircraft type needs its price too."
    tx.ask(f"{callsign}'s {title(action.level)} card is not fully known.{price}", *wants)
    who, cost = enlist(tx, callsign, action.level), allowances.cost(tx.campaign, flies, card)
    tx.set_crew(who, paid=tx.amount(cost or 0))
    tx.pay(tx.amount(cost or 0), flies or callsign)
    over = -vacancies(tx.campaign).get(action.level, 0)
    if over > 0:
        tx.warn(f"That is {over} {title(action.level)} too many.", Step(Remove(BLANK), "Take one out with"))


def _read_aircraft(tx: Transaction, flies: str, typed: AircraftCard) -> list[MissingValue]:
    """The sheet comes first: it may bar the type, or give it a price. Returns what cannot be done without."""
    card = adopt_card(tx, AIRCRAFT, flies, typed)
    ask_of_sheet(tx, "aircraft")
    ask_for(tx, AIRCRAFT, flies, "years")
    if allowances.cost(tx.campaign, flies, card) is not None or allowances.objection(tx.campaign, flies):
        return []
    question = f"SO paid for each {flies} (one number, or 1/2/3 by length; negative if it gives SO)"
    return [on_card(AIRCRAFT, flies, "cost", question=question, slot=("typed", "cost"))]


def check_allowed(tx: Transaction, flies: str) -> None:
    if flies:
        ask_of_sheet(tx, "aircraft")
        objection = allowances.objection(tx.campaign, flies)
        tx.require(not objection, objection, "Choose a Pilot who flies another type.")


def reprice(tx: Transaction, who: str, before: Campaign) -> None:
    """His Aircraft's card, or the sheet, has been corrected during set-up."""

    def price(campaign: Campaign) -> int:
        cost = allowances.cost(campaign, crew.aircraft_type(campaign, who), crew.aircraft(campaign, who))
        return tx.amount(cost or 0)

    card, flies = crew.aircraft(tx.campaign, who), crew.aircraft_type(tx.campaign, who)
    more = price(tx.campaign) - price(before)
    tx.set_crew(who, paid=tx.campaign.pilots[who].paid + more)
    tx.book("so", Term(-more, f"corrected price of {tx.campaign.called(who)}"))
    if card.years != crew.aircraft(before, who).years and not allowances.in_service(tx.campaign, card.years):
        tx.warn(f"The {flies} is not in service in {tx.campaign.sheet_card.year}.", Step(Remove(who), "Use"))
    others = replace(tx.campaign, pilots={key: each for key, each in tx.campaign.pilots.items() if key != who})
    objection = allowances.objection(others, flies)
    if flies and objection and tx.campaign.sheet_card.aircraft != before.sheet_card.aircraft:
        tx.warn(objection, Step(Remove(who), "Use"))


def _check_years(tx: Transaction, name: str, years: tuple[int, int] | None) -> None:
    if years:
        ask_of_sheet(tx, "year")
        refusal = (
            f"{name} is in service from {years[0]} to {years[1]}, and the campaign's year is {adopt_sheet(tx).year}."
        )
        tx.require(allowances.in_service(tx.campaign, years), refusal)


@rule
def add_gci(tx: Transaction, action: AddGci) -> None:
    tx.during("setup")
    if gci := tx.campaign.gci:
        raise Refusal(f"The squadron has its one GCI Crew, {gci.name}.", Step(Remove(GCI), "To change it, first"))
    name = crew_name(tx, GCI_CREWS, action.name, exact=action.side != Side())
    typed = replace(GciCard(), **{action.level: action.side}) if action.side != Side() else None
    card = adopt_card(tx, GCI_CREWS, name, typed, action.level)
    check_nation(tx, name, card)
    ask_for(tx, GCI_CREWS, name, "years")
    _check_years(tx, name, card.years)
    tx.set(gci=Gci(name, level=action.level, stress=0, xp=0))
    tx.say(f"is the GCI Crew, at {title(action.level)}", GCI, "joins")


@rule
def remove(tx: Transaction, action: Remove) -> None:
    tx.during("setup")
    who, campaign = find_pilot(tx, action.name, gci=True), tx.campaign
    tx.say("leaves the squadron", who)
    skill_costs = 0 if who == GCI else sum(campaign.pilots[who].skills.values())
    tx.book("so", Term(campaign.crew(who).paid + skill_costs, f"{campaign.called(who)} taken back"))
    officers.vacate(tx, who)
    tx.set(pilots={key: pilot for key, pilot in campaign.pilots.items() if key != who})
    if who == GCI:
        tx.set(gci=None)


@rule
def buy_promotion(tx: Transaction, action: BuyPromotion) -> None:
    tx.during("setup")
    who = find_pilot(tx, action.name, gci=True)
    member, cost = tx.campaign.crew(who), tx.amount(PROMOTION_COST)
    if member.level == "legendary":
        raise Refusal(f"{tx.campaign.called(who)} is Legendary, the highest Skill Level.", "Promote someone else.")
    tx.set_crew(who, drafted=member.drafted or member.level, paid=member.paid + cost)
    crew.raise_level(tx, who)
    tx.pay(cost, "promotion")


@rule
def buy_skill(tx: Transaction, action: BuySkill) -> None:
    tx.during("setup")
    if find_pilot(tx, action.pilot, gci=True) == GCI:
        raise Refusal("A GCI Crew cannot have Skills.", "Name a Pilot.")
    who = find_pilot(tx, action.pilot)
    pilot = tx.campaign.pilots[who]
    name = card_name(tx, SKILLS, action.skill)
    if not tx.env.card(SKILLS, name):
        name = find(name, skills.BUILT_IN) or same(name, SERIES_SKILLS) or name
    if action.off:
        officers.refund_skill(tx, who, name)
        return
    adopt_card(tx, SKILLS, name, SkillCard(cost=action.cost))
    _ask_what_it_does(tx, name)
    card, require = skills.skill_card(tx.campaign, name), tx.require
    if same(name, pilot.skills):
        raise Refusal(f"{pilot.callsign} already has {name}.", "Choose another Skill, or another Pilot.")
    require(
        len(pilot.skills) < BOUGHT_SKILLS,
        f"{pilot.callsign} has bought {listed(pilot.skills)}, and the limit is {BOUGHT_SKILLS} Skills.",
        Step(BuySkill(who, BLANK, off=True), "Take one back with"),
    )
    if card.zampolit:
        require(who == tx.campaign.zampolit, f"{name} is a Zampolit Skill, and {pilot.callsign} is not the Zampolit.")
    else:
        require(crew.role(tx.campaign, who) == "combat", f"{pilot.callsign} is a Support crew: no Pilot Skills.")
    if same(name, skills.held(tx.campaign, who)):
        tx.warn(f"{name} is printed on {pilot.callsign}'s card already, and does not stack.")
    cost = tx.amount(SKILL_COST if card.cost is None else card.cost)
    tx.set_crew(who, skills={**pilot.skills, name: cost})
    text = card.text or lasting.said(*card.clauses)
    tx.report("note", who, "skill", note=f"learns {name}: {text}" if text else f"learns {name}")
    tx.pay(cost, name)


def _ask_what_it_does(tx: Transaction, name: str) -> None:
    """A Skill of the series is another game's, until the player says that his sheet agrees."""
    card, known_as = skills.skill_card(tx.campaign, name), same(name, SERIES_SKILLS)
    if card.clauses or not (card.unknown("cool") or card.unknown("xp")):
        return
    if not known_as:
        ask_for(tx, SKILLS, name, "does")
        return
    why = f"{name} is {UNCONFIRMED}: {SERIES_SKILLS[known_as]}"
    if not tx.env.asks:
        raise Refusal(
            why,
            Step(ConfirmSkill(known_as), "If your Skills sheet agrees"),
            Step(OpenCard((SKILLS.key, name), ("does",)), "If it does not"),
        )
    want = on_card(SKILLS, name, "does", question="What your Skills sheet says")
    field = want.field._replace(text_format=want.field.text_format._replace(write=lambda _: "the same"))
    tx.env.ask(why, want._replace(field=field, default=series_skill(known_as).does))
