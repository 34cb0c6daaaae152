"""Selecting the squadron (chapter 5): Pilots, the GCI Crew, Skills and bought promotions."""

from msgspec.structs import replace

from fulcrum_cli.model import limits
from fulcrum_cli.model.actions.setup import (
    AddGci,
    AddPilot,
    BuyPromotion,
    BuySkill,
    ChooseCo,
    ChooseOption,
    RandomSquadron,
    Remove,
)
from fulcrum_cli.model.box import AIRCRAFT, GCI_CREWS, PILOTS, SKILLS
from fulcrum_cli.model.campaign import GCI, Gci, Pilot
from fulcrum_cli.model.cards import AircraftCard, GciCard, PilotCard, Side, SkillCard
from fulcrum_cli.model.errors import Refusal, Want
from fulcrum_cli.model.facts import Term
from fulcrum_cli.model.figures import BOUGHT_SKILLS, PROMOTION_COST, SKILL_COST
from fulcrum_cli.model.names import find, fold, listed, same, slug
from fulcrum_cli.model.vocabulary import Level, title
from fulcrum_cli.rules import crew, dice, officers, promotion, setup, skills
from fulcrum_cli.rules.books import Books
from fulcrum_cli.rules.sequence import vacancies

_QUESTIONS = {
    "promotion": "Promotion number",
    "cool": "Cool",
    "okay": "Top of the Okay range",
    "shaken": "Top of the Shaken range",
}


def check_callsign(books: Books, callsign: str, instead_of: str = "") -> None:
    others = [pilot.callsign for who, pilot in books.campaign.pilots.items() if who != instead_of]
    if same(callsign, (*others, books.campaign.gci.name) if books.campaign.gci else others):
        raise Refusal(f"{callsign} is already on the roster.", "Choose another callsign.")
    if fold(callsign) in (GCI, "co", "zampolit", "random") or len(others) >= limits.PILOTS:
        raise Refusal(f"The roster cannot take a Pilot called '{callsign}'.", "Use the callsign on the card.")


def read_pilot_card(
    books: Books, typed_name: str, level: Level, side: Side, aircraft: str | None
) -> tuple[str, list[Want]]:
    """Settle a newcomer's callsign and card. Returns the callsign, and the numbers that are still unknown."""
    callsign = books.card_name(PILOTS, typed_name, exact=side != Side() and not typed_name.isdecimal())
    check_callsign(books, callsign)
    typed = PilotCard(aircraft=aircraft and books.card_name(AIRCRAFT, aircraft, exact=True))
    card = books.card(PILOTS, callsign, replace(typed, **{level: side}) if side != Side() else typed, level)
    return callsign, [Want(f"--{key}", _QUESTIONS[key]) for key in crew.lacking(card.side(level), level)]


def enlist(books: Books, callsign: str, level: Level) -> str:
    who = slug(callsign)
    books.set(pilots={**books.campaign.pilots, who: Pilot(callsign, level=level, stress=0, xp=0)})
    flies = crew.aircraft_type(books.campaign, who)
    books.say(f"joins as {title(level)}" + (f", flying the {flies}" if flies else ""), who, "joins")
    return who


def add_pilot(books: Books, action: AddPilot) -> None:
    books.during("setup")
    callsign, wants = read_pilot_card(books, action.callsign, action.level, action.side, action.aircraft)
    flies = PILOTS.get(books.campaign.cards, callsign).aircraft
    card = books.card(AIRCRAFT, flies, action.typed) if flies else action.typed
    if not flies:
        last = [crew.aircraft_type(books.campaign, who) for who in books.campaign.pilots][-1:]
        wants.append(Want("--aircraft", "Aircraft type", default="".join(last), optional=action.typed.role is None))
    elif card.cost is None:
        wants.append(Want("--cost", f"SO paid for each {flies} (negative if it gives SO)", default="0"))
    books.table.ask(f"{callsign}'s {title(action.level)} card is not fully known.", *wants)
    _check_years(books, flies or callsign, card.years)
    who = enlist(books, callsign, action.level)
    books.set_crew(who, paid=books.amount(card.cost or 0))
    books.pay(books.amount(card.cost or 0), flies or callsign)
    if card.cost is None:
        books.warn(f"{callsign} has no Aircraft type, so no SO was paid or gained for him.")
    if (over := -vacancies(books.campaign).get(action.level, 0)) > 0:
        books.warn(f"That is {over} {title(action.level)} too many. Take one out with: fulcrum setup remove PILOT")


def reprice(books: Books, who: str, old: AircraftCard) -> None:
    """His Aircraft's card has been corrected during set-up."""
    card, flies = crew.aircraft(books.campaign, who), crew.aircraft_type(books.campaign, who)
    more = books.amount(card.cost or 0) - books.amount(old.cost or 0)
    books.set_crew(who, paid=books.campaign.pilots[who].paid + more)
    books.book("so", Term(-more, f"corrected price of {books.campaign.called(who)}"))
    if card.years != old.years and not _in_service(books, card.years):
        books.warn(f"The {flies} is not in service in {books.campaign.sheet_card.year}. Use: fulcrum setup remove")


def _in_service(books: Books, years: tuple[int, int] | None) -> bool:
    year = books.campaign.sheet_card.year
    return not years or not year or years[0] <= year <= years[1]


def _check_years(books: Books, name: str, years: tuple[int, int] | None) -> None:
    if years:
        refusal = (
            f"{name} is in service from {years[0]} to {years[1]}, and the campaign's year is {books.sheet().year}."
        )
        books.table.require(_in_service(books, years), refusal)


def add_gci(books: Books, action: AddGci) -> None:
    books.during("setup")
    if gci := books.campaign.gci:
        raise Refusal(
            f"The squadron has its one GCI Crew, {gci.name}.", "To change it, first: fulcrum setup remove gci"
        )
    name = books.card_name(GCI_CREWS, action.name, exact=action.side != Side())
    typed = replace(GciCard(), **{action.level: action.side}) if action.side != Side() else None
    card = books.card(GCI_CREWS, name, typed, action.level)
    if crew.lacking(card.side(action.level), action.level, gci=True):
        books.table.ask(f"{name}'s card is not known.", Want("--promotion", _QUESTIONS["promotion"], optional=True))
    _check_years(books, name, card.years)
    books.set(gci=Gci(name, level=action.level, stress=0, xp=0))
    books.say(f"is the GCI Crew, at {title(action.level)}", GCI, "joins")


def remove(books: Books, action: Remove) -> None:
    books.during("setup")
    who, campaign = books.who(action.name, gci=True), books.campaign
    books.say("leaves the squadron", who)
    skill_costs = 0 if who == GCI else sum(campaign.pilots[who].skills.values())
    books.book("so", Term(campaign.crew(who).paid + skill_costs, f"{campaign.called(who)} taken back"))
    officers.vacate(books, who)
    books.set(pilots={key: pilot for key, pilot in campaign.pilots.items() if key != who})
    if who == GCI:
        books.set(gci=None)


def unused_pilots(books: Books, level: Level) -> dict[str, PilotCard]:
    """The box's Pilots who are not on the roster and whose side at `level` is known."""
    used = [pilot.callsign for pilot in books.campaign.pilots.values()]
    boxed = (books.table.card(PILOTS, name) for name in sorted(books.table.names(PILOTS)) if not same(name, used))
    return {name: card for name, card in filter(None, boxed) if not crew.lacking(card.side(level), level)}


def draw_at_random(books: Books, action: RandomSquadron) -> None:
    books.during("setup")
    if "random-squadron" not in books.campaign.options:
        books.table.require(not books.campaign.pilots, "A random squadron starts from an empty roster.")
        setup.choose_option(books, ChooseOption("random-squadron"))
    places = [level for level, left in vacancies(books.campaign).items() for _ in range(left)]
    if not places:
        raise Refusal("The squadron is full.", "To draw again: fulcrum undo")
    for level in places:
        pool = [name for name, card in unused_pilots(books, level).items() if _in_the_cup(books, card, action.aircraft)]
        if not pool:
            raise Refusal(
                f"The box has no Pilot left to draw with a known {title(level)} side and Aircraft cost.",
                "Draw from the real cup instead: fulcrum setup option random-squadron, then setup pilot for each.",
            )
        add_pilot(books, AddPilot(dice.pick(books, pool, f"{title(level)} Pilot", str), level))
    fit = [who for who in books.campaign.present if officers.experienced(books.campaign, who)]
    if len(fit) == 1 and not books.campaign.co:
        officers.choose_co(books, ChooseCo(fit[0]))


def _in_the_cup(books: Books, pilot: PilotCard, types: tuple[str, ...]) -> bool:
    if not pilot.aircraft or (types and not same(pilot.aircraft, types)):
        return False
    _, card = books.table.card(AIRCRAFT, pilot.aircraft) or ("", AircraftCard())
    return card.cost is not None and _in_service(books, card.years)


def buy_promotion(books: Books, action: BuyPromotion) -> None:
    books.during("setup")
    who = books.who(action.name, gci=True)
    member, cost = books.campaign.crew(who), books.amount(PROMOTION_COST)
    if member.level == "legendary":
        raise Refusal(f"{books.campaign.called(who)} is Legendary, the highest Skill Level.", "Promote someone else.")
    books.set_crew(who, drafted=member.drafted or member.level, paid=member.paid + cost)
    promotion.raise_level(books, who)
    books.pay(cost, "promotion")


def buy_skill(books: Books, action: BuySkill) -> None:
    books.during("setup")
    if books.who(action.pilot, gci=True) == GCI:
        raise Refusal("A GCI Crew cannot have Skills.", "Name a Pilot.")
    who = books.who(action.pilot)
    pilot = books.campaign.pilots[who]
    name = books.card_name(SKILLS, action.skill)
    if not books.table.card(SKILLS, name):
        name = find(name, skills.BUILT_IN) or name
    if action.off:
        officers.refund_skill(books, who, name)
        return
    books.card(SKILLS, name, SkillCard(cost=action.cost))
    card, require = skills.skill_card(books.campaign, name), books.table.require
    if same(name, pilot.skills):
        raise Refusal(f"{pilot.callsign} already has {name}.", "Choose another Skill, or another Pilot.")
    require(
        len(pilot.skills) < BOUGHT_SKILLS,
        f"{pilot.callsign} has bought {listed(pilot.skills)}, and the limit is {BOUGHT_SKILLS} Skills.",
        f"Take one back with: fulcrum setup skill {who} SKILL --off",
    )
    if card.zampolit:
        require(
            who == books.campaign.zampolit, f"{name} is a Zampolit Skill, and {pilot.callsign} is not the Zampolit."
        )
    else:
        require(crew.role(books.campaign, who) == "combat", f"{pilot.callsign} is a Support crew: no Pilot Skills.")
    if same(name, skills.held(books.campaign, who)):
        books.warn(f"{name} is printed on {pilot.callsign}'s card already, and does not stack.")
    cost = books.amount(SKILL_COST if card.cost is None else card.cost)
    books.set_crew(who, skills={**pilot.skills, name: cost})
    books.say(f"learns {name}" + (f": {card.text}" if card.text else ""), who, "skill")
    books.pay(cost, name)
