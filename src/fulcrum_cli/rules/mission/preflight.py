"""The Pre-Flight Phase (chapter 7): who flies, who leads, and what is bought for the Mission."""

from functools import partial
from itertools import groupby
from typing import NamedTuple

from fulcrum_cli.model.actions.day import Adjust
from fulcrum_cli.model.actions.mission import BuyAsset, Debrief, Launch, Spend
from fulcrum_cli.model.actions.rolls import RollAttack
from fulcrum_cli.model.actions.tools import Undo
from fulcrum_cli.model.campaign import GCI, Campaign, Lasting, Mission, Sortie
from fulcrum_cli.model.cards.box import ASSETS, SKILLS, TARGETS
from fulcrum_cli.model.cards.missing import on_card
from fulcrum_cli.model.cards.schema import AssetCard
from fulcrum_cli.model.cards.target import TargetCard
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.structure import moment
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import Term
from fulcrum_cli.model.names import commas, covering, listed, same, slug
from fulcrum_cli.model.remedies import Add, Omit, Step
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.rules.core import crew, effects, idle_effects, lasting, skills, targets, triggers, zones
from fulcrum_cli.rules.core.cards import adopt_card, adopt_sheet
from fulcrum_cli.rules.core.naming import card_name
from fulcrum_cli.rules.core.roster import find_pilot, on_roster
from fulcrum_cli.rules.core.transaction import Transaction, rule
from fulcrum_cli.rules.mission import order


def strength(campaign: Campaign, pilots: list[str]) -> int:
    """Support and AEW Aircraft do not count against a Target's limit."""
    return sum(crew.role(campaign, who) == "combat" for who in pilots)


def short_handed(campaign: Campaign, mission: Mission) -> bool:
    """Judged at assignment, so an abort does not help (ruling O2)."""
    return strength(campaign, list(mission.flight)) < (targets.max_aircraft(campaign, mission.target) or 0)


@rule
def launch(tx: Transaction, action: Launch) -> None:
    mission = tx.mission
    if mission.launched:
        raise Refusal("This Mission is already in the air.", Step(Undo(), "To send other Pilots"))
    pilots = [on_roster(tx, typed) for typed in action.pilots]
    twice = [who for who in pilots if pilots.count(who) > 1]
    if twice:
        raise Refusal(f"{tx.campaign.called(twice[0])} is named twice.", "Name each Pilot once.")
    for who in pilots:
        crew.fetch_card(tx, who)
        crew.ask_about_books(tx, who)
        crew.ask_about_aircraft(tx, who, "role")
        reason, fit = crew.barred(tx.campaign, who), crew.fit_to_fly(tx.campaign)
        remedy = f"Fit to fly: {', '.join(fit)}." if fit else Step(Debrief(), "Nobody can fly, so the Mission fails")
        tx.require(not reason, f"{tx.campaign.called(who)} cannot fly: {reason}.", remedy)
    _check_limit(tx, pilots, action.max_aircraft)
    _check_radar(tx, pilots, gci=action.gci)
    _check_zone(tx, pilots)
    leader = _flight_leader(tx, pilots, action.leader)
    take_off(tx, pilots)
    tx.set_mission(leader=leader, gci=action.gci)
    tx.heading(f"{len(pilots)} Aircraft against {tx.campaign.target_name(mission.target)}")
    for who in pilots:
        _show(tx, who, leads=who == leader)
    if action.gci:
        tx.set_crew(GCI, flew=True)
        tx.say("GCI Crew", GCI)
    crews = [*pilots, GCI] if action.gci else pilots
    triggers.at(tx, crews, effects.Reach(pilots, crews, "mission"), "launch")


def take_off(tx: Transaction, pilots: list[str]) -> None:
    """Whoever was grounded, and could otherwise have flown, has now missed his Mission."""
    for who, pilot in tx.campaign.pilots.items():
        tx.set_crew(who, grounded=pilot.grounded and pilot.flew, flew=pilot.flew or who in pilots)
    tx.set_mission(launched=True, flight={who: Sortie("flying") for who in pilots})


class Limit(NamedTuple):
    """A Target's Aircraft limit, against a flight."""

    allowed: int
    flying: int
    one_more: bool  # under One More or Less, one more may fly for 1 VP

    @property
    def costs_vp(self) -> bool:
        return self.one_more and self.flying == self.allowed + 1

    @property
    def broken(self) -> bool:
        return self.flying > self.allowed and not self.costs_vp

    @property
    def rule(self) -> str:
        extra = ", or one more for 1 VP" if self.one_more else ""
        return f"allows {self.allowed} Aircraft{extra}"


def limit_on(campaign: Campaign, target: int, pilots: list[str]) -> Limit | None:
    allowed = targets.max_aircraft(campaign, target)
    if allowed is None:
        return None
    return Limit(allowed, strength(campaign, pilots), "one-more-or-less" in campaign.options)


def _check_limit(tx: Transaction, pilots: list[str], typed: int | None) -> None:
    target = tx.mission.target
    adopt_card(tx, TARGETS, str(target), TargetCard(max_aircraft=typed))
    campaign = tx.campaign
    limit, name = limit_on(campaign, target, pilots), campaign.target_name(target)
    if limit is None:
        if not campaign.target(target).unknown("max_aircraft"):
            return
        want = on_card(TARGETS, str(target), "max_aircraft", slot=("max_aircraft",))
        earns_vp = "one-more-or-less" in campaign.options
        tx.ask(f"The Aircraft limit of {name} is not known.", want.being("needed" if earns_vp else None))
    elif limit.costs_vp:
        tx.require(campaign.vp >= 1, f"One Aircraft over the limit of {limit.allowed} costs 1 VP, and you have none.")
        tx.book("vp", Term(-1, "extra Aircraft"))
    else:
        remedy = "Leave someone behind. Support and AEW Aircraft do not count."
        tx.require(not limit.broken, f"{name} {limit.rule}, and that is {limit.flying}.", remedy)


def _check_radar(tx: Transaction, pilots: list[str], *, gci: bool) -> None:
    adopt_sheet(tx)
    campaign, require = tx.campaign, tx.require
    aew = [campaign.called(who) for who in pilots if crew.role(campaign, who) == "aew"]
    require(len(aew) <= 1, f"A Mission takes one AEW Aircraft, not {listed(aew)}.")
    if gci:
        if not campaign.gci:
            raise Refusal("The squadron has no GCI Crew.", Omit("gci"))
        zones.ask_about(tx, tx.mission.target, "no_gci")
        if campaign.gci.stress:
            crew.ask_about_books(tx, GCI)
        zone = zones.zone_of(tx.campaign, tx.mission.target)
        require(not aew, "A Mission takes the GCI Crew or an AEW Aircraft, not both.", Omit("gci"))
        require(not zone.no_gci, f"The zone '{zone.name}' is marked No GCI.", Omit("gci"))
        reason = crew.barred(tx.campaign, GCI)
        require(not reason, f"The GCI Crew cannot take part: {reason}.", Omit("gci"))


def _check_zone(tx: Transaction, pilots: list[str]) -> None:
    zones.ask_about(tx, tx.mission.target, "aircraft")
    zone = zones.zone_of(tx.campaign, tx.mission.target)
    for who in pilots:
        flies = crew.aircraft_type(tx.campaign, who)
        if zone.aircraft and flies:
            refusal = (
                f"Only {listed(zone.aircraft)} may fly in '{zone.name}', and {tx.campaign.called(who)} has the {flies}."
            )
            tx.require(covering(flies, zone.aircraft), refusal, "Leave him behind.")


def _flight_leader(tx: Transaction, pilots: list[str], typed: str | None) -> str:
    senior = crew.most_senior(tx.campaign, pilots)
    leader = find_pilot(tx, typed) if typed else senior[0]
    if leader not in pilots:
        raise Refusal(f"{tx.campaign.called(leader)} is not on this Mission.", f"Choose {listed(senior, 'or')}.")
    tx.require(leader in senior, f"The Flight Leader has the highest Skill Level: {listed(senior, 'or')}.")
    return leader


def _show(tx: Transaction, who: str, *, leads: bool) -> None:
    for name in skills.held(tx.campaign, who):
        adopt_card(tx, SKILLS, name)
    campaign = tx.campaign
    pilot, side = campaign.pilots[who], crew.side(campaign, who)
    status = f"{title(crew.status(campaign, who))} at {pilot.stress} Stress"
    parts = [crew.aircraft_type(campaign, who), title(pilot.level), status]
    if side.sa:
        parts.append(f"{side.sa} SA")
    if leads:
        parts.append("Flight Leader")
    tx.say(commas(parts), who)
    for name, its in groupby(lasting.own(campaign, who), lambda each: each.name):
        left = [each.clause for each in lasting.not_spent(campaign, its)]
        on_a_roll = any(clause.use and not moment(clause) for clause in left) and not tx.env.asks  # or it is offered
        if left:
            text = skills.skill_card(campaign, name).text or lasting.said(*left)
            tx.say(f"{name}: {text}", who, remedy=Add("skills", "To use it", name) if on_a_roll else None)


@rule
def buy_asset(tx: Transaction, action: BuyAsset) -> None:
    """One Mission for each purchase, and one purchase a Day (ruling S8)."""
    mission, bought = tx.mission, tx.campaign.daybook.assets
    name = card_name(tx, ASSETS, action.name, exact=action.cost is not None)
    tx.require(not same(name, bought), f"{name} was bought today already; once a Day is the limit.")
    order.require_preflight(tx, "Squadron Assets are bought")
    card = _read_card(tx, name, action)
    level = "Veteran" if action.veteran else "Average"
    tx.report("note", what="asset", note=f"Squadron Asset for this Mission: {name} ({level}).")
    if card.text:
        tx.say(card.text)
    tx.pay(_price(tx, (card.veteran_cost if action.veteran else card.cost) or 0), name)
    tx.set_today(assets=(*bought, name))
    tx.set_mission(assets=(*mission.assets, name))
    printed = card.veteran_effects if action.veteran and card.veteran_effects else card.effects
    idle_effects.check_asset(tx, printed)
    reach = effects.Reach(mission.airborne, mission.airborne, "mission", discard=None)
    effects.apply(tx, printed, name, reach._replace(in_the_air=partial(_hold_attacks, name=name)))


def _hold_attacks(tx: Transaction, clause: Effects, _pilots: list[str], name: str) -> None:
    """A Squadron Asset makes its attacks in the fight, when the player chooses."""
    tx.set(effects=(*tx.campaign.effects, held := Lasting(name, "mission", Effects(attacks=clause.attacks))))
    tx.remind(lasting.describe(held), Step(RollAttack(asset=slug(name)), "To attack with it"))


def _read_card(tx: Transaction, name: str, action: BuyAsset) -> AssetCard:
    price = "veteran_cost" if action.veteran else "cost"
    typed = AssetCard(veteran_cost=action.cost) if action.veteran else AssetCard(cost=action.cost)
    card = adopt_card(tx, ASSETS, name, typed, quietly=True)
    if card.unknown(price):
        want = on_card(ASSETS, name, price, slot=("cost",))
        tx.ask(f"The price of {name} is not known.", want._replace(field=want.field._replace(word="cost")))
    return card


@rule
def spend(tx: Transaction, action: Spend) -> None:
    tx.during("mission")
    tx.pay(_price(tx, action.amount), action.purpose or "Special Weapons")


def _price(tx: Transaction, amount: int | str) -> int:
    price = tx.amount(amount)
    if price < 0:
        raise Refusal("A price cannot be negative.", Step(Adjust(Effects(so=-price)), "To get SO back"))
    return price
