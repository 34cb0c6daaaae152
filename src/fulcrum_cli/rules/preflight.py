"""The Pre-Flight Phase (chapter 7): who flies, who leads, and what is bought."""

from fulcrum_cli.model.actions.mission import BuyAsset, Launch, Spend
from fulcrum_cli.model.box import SKILLS, TARGETS
from fulcrum_cli.model.campaign import GCI, Campaign, Mission, Sortie
from fulcrum_cli.model.cards import TargetCard
from fulcrum_cli.model.errors import Refusal, Want
from fulcrum_cli.model.facts import Term
from fulcrum_cli.model.names import commas, counted, listed, same
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.rules import crew, skills, zones
from fulcrum_cli.rules.books import Books


def strength(campaign: Campaign, pilots: list[str]) -> int:
    """Support and AEW Aircraft do not count against a Target's limit."""
    return sum(crew.role(campaign, who) == "combat" for who in pilots)


def short_handed(campaign: Campaign, mission: Mission) -> bool:
    """Judged at assignment, so an abort does not help (ruling O2)."""
    return strength(campaign, list(mission.flight)) < (campaign.target(mission.target).max_aircraft or 0)


def launch(books: Books, action: Launch) -> None:
    mission = books.mission
    if mission.launched:
        raise Refusal("This Mission is already in the air.", "To send other Pilots: fulcrum undo")
    pilots = [books.on_roster(typed) for typed in action.pilots]
    if twice := next((who for who in pilots if pilots.count(who) > 1), None):
        raise Refusal(f"{books.campaign.called(twice)} is named twice.", "Name each Pilot once.")
    for who in pilots:
        crew.fetch_card(books, who)
        reason, fit = crew.barred(books.campaign, who), crew.fit_to_fly(books.campaign)
        remedy = f"Fit to fly: {', '.join(fit)}." if fit else "Nobody can fly, so the Mission fails: fulcrum debrief"
        books.table.require(not reason, f"{books.campaign.called(who)} cannot fly: {reason}.", remedy)
    _check_limit(books, pilots, action.max_aircraft)
    _check_radar(books, pilots, gci=action.gci)
    leader = _flight_leader(books, pilots, action.leader)
    take_off(books, pilots)
    books.set_mission(leader=leader, gci=action.gci)
    books.heading(
        f"{counted(len(pilots), 'Aircraft').removesuffix('s')} against {books.campaign.target_name(mission.target)}"
    )
    for who in pilots:
        _show(books, who, leads=who == leader)
    if action.gci:
        books.set_crew(GCI, flew=True)
        books.say("GCI Crew", GCI)


def take_off(books: Books, pilots: list[str]) -> None:
    """Whoever was grounded, and could otherwise have flown, has now missed his Mission."""
    for who, pilot in books.campaign.pilots.items():
        books.set_crew(who, grounded=pilot.grounded and pilot.flew, flew=pilot.flew or who in pilots)
    books.set_mission(launched=True, flight={who: Sortie("flying") for who in pilots})


def _check_limit(books: Books, pilots: list[str], typed: int | None) -> None:
    target = books.mission.target
    limit = books.card(TARGETS, str(target), TargetCard(max_aircraft=typed)).max_aircraft
    campaign = books.campaign
    option, count = "one-more-or-less" in campaign.options, strength(campaign, pilots)
    if limit is None:
        want = Want("--max-aircraft", "Maximum Aircraft", optional=not option)
        books.table.ask(f"The Aircraft limit of {campaign.target_name(target)} is not known.", want)
        books.warn("The Target's Aircraft limit is not known, so it was not checked.")
    elif option and count == limit + 1:
        books.table.require(campaign.vp >= 1, f"One Aircraft over the limit of {limit} costs 1 VP, and you have none.")
        books.book("vp", Term(-1, "extra Aircraft"))
    else:
        extra = ", or one more for 1 VP" if option else ""
        refusal = f"{campaign.target_name(target)} allows {limit} Aircraft{extra}, and that is {count}."
        books.table.require(count <= limit, refusal, "Leave someone behind. Support and AEW Aircraft do not count.")


def _check_radar(books: Books, pilots: list[str], *, gci: bool) -> None:
    books.sheet()
    campaign, require = books.campaign, books.table.require
    aew = [campaign.called(who) for who in pilots if crew.role(campaign, who) == "aew"]
    require(len(aew) <= 1, f"A Mission takes one AEW Aircraft, not {listed(aew)}.")
    if gci:
        if not campaign.gci:
            raise Refusal("The squadron has no GCI Crew.", "Leave out --gci.")
        zone = zones.zone_of(campaign, books.mission.target)
        require(not aew, "A Mission takes the GCI Crew or an AEW Aircraft, not both.", "Leave out --gci.")
        require(not zone.no_gci, f"The zone '{zone.name}' is marked No GCI.", "Leave out --gci.")
        reason = crew.barred(campaign, GCI)
        require(not reason, f"The GCI Crew cannot take part: {reason}.", "Leave out --gci.")


def _flight_leader(books: Books, pilots: list[str], typed: str | None) -> str:
    senior = crew.most_senior(books.campaign, pilots)
    leader = books.who(typed) if typed else senior[0]
    if leader not in pilots:
        raise Refusal(f"{books.campaign.called(leader)} is not on this Mission.", f"Choose {listed(senior, 'or')}.")
    books.table.require(leader in senior, f"The Flight Leader has the highest Skill Level: {listed(senior, 'or')}.")
    return leader


def _show(books: Books, who: str, *, leads: bool) -> None:
    for name in skills.held(books.campaign, who):
        books.card(SKILLS, name)
    campaign = books.campaign
    pilot, side = campaign.pilots[who], crew.side(campaign, who)
    parts = (
        crew.aircraft_type(campaign, who),
        title(pilot.level),
        f"{title(crew.status(campaign, who))} at {pilot.stress} Stress",
        side.sa and f"{side.sa} SA",
        leads and "Flight Leader",
    )
    books.say(commas(parts), who)
    for name, skill in skills.usable(campaign, who).items():
        limited = f" (use it with --skill {name!r})" if skill.use in ("mission", "once") else ""
        books.say(f"{name}: {skill.text or 'see the Skills sheet'}{limited}", who)


def buy_asset(books: Books, action: BuyAsset) -> None:
    """One Mission for each purchase, and one purchase a Day (ruling S8)."""
    mission, bought = books.mission, books.campaign.daybook.assets
    books.table.require(
        not same(action.name, bought), f"{action.name} was bought today already; once a Day is the limit."
    )
    level = "Veteran" if action.veteran else "Average"
    if action.cost is None:
        books.table.ask(f"The price of {action.name} is not known.", Want("--cost", f"SO for the {level} side"))
    books.say(f"Squadron Asset for this Mission: {action.name} ({level}).", what="asset")
    books.pay(_price(books, action.cost or 0), action.name)
    books.set_today(assets=(*bought, action.name))
    books.set_mission(assets=(*mission.assets, action.name))


def spend(books: Books, action: Spend) -> None:
    books.during("mission")
    books.pay(_price(books, action.amount), action.purpose or "Special Weapons")


def _price(books: Books, amount: int | str) -> int:
    if (price := books.amount(amount)) < 0:
        raise Refusal("A price cannot be negative.", f"To get SO back: fulcrum adjust --so {-price}")
    return price
