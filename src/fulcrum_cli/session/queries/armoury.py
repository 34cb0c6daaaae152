"""Loads tried out for the whole flight, by the rules that arm it. Nothing is recorded."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from fulcrum_cli.advice import policy
from fulcrum_cli.advice.rehearsal import informed
from fulcrum_cli.model.actions.mission import Arm
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.schema import WeaponCard
from fulcrum_cli.model.errors import FulcrumError, Refusal
from fulcrum_cli.model.names import distinct, same
from fulcrum_cli.odds import planner, strike
from fulcrum_cli.odds.results import PlanQuery, Progress, StrikeQuery
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.mission import arming, weapons
from fulcrum_cli.rules.queries import loadout
from fulcrum_cli.session import cards
from fulcrum_cli.session.live import LiveEnvironment, RunOptions
from fulcrum_cli.session.session import Session

Draft = dict[str, Counter[str]]  # by Pilot, the counters to be added


class Trial(NamedTuple):
    """What would follow from a draft."""

    weights: dict[str, int]  # by Pilot, of the counters whose weight is known
    so: int
    left: dict[str, int]  # of each weapon with a known supply; below 0 if too many are loaded
    refusals: list[str]
    chances: dict[str, Fraction]  # `destroy`, and perhaps `overkill`; empty if they cannot be worked out
    notes: list[str]  # what is not known, or not counted


def arming_actions(draft: Draft) -> list[Arm]:
    return [Arm(who, tuple((count, name) for name, count in (+load).items())) for who, load in draft.items() if +load]


class Armoury:
    def __init__(self, session: Session) -> None:
        campaign = session.campaign()
        self.home, self.campaign = session.home, informed(campaign, cards.merged(session.home, campaign))
        mission, known = Transaction(campaign, self._environment()).launched, self.campaign.cards
        self.target = self.campaign.target_name(mission.target)
        self.pilots = {
            who: loadout.loadout(campaign, mission, known, who) for who in loadout.armable(campaign, mission, known)
        }
        self.aboard = {who: Counter(weapons.carried(campaign, who)) for who in self.pilots}
        offers = [offer for each in self.pilots.values() for offer in each.offers]
        offers.sort(key=lambda offer: (offer.kind != "ground", offer.kind or "unknown", offer.name))
        self.prices = {offer.name: offer.price for offer in offers}
        self.weapons = distinct((*self.prices, *(name for load in self.aboard.values() for name in load)))

    def card(self, name: str) -> WeaponCard:
        return weapons.weapon_card(self.campaign, name)

    def objection(self, who: str, name: str) -> str:
        """Why he may not carry that weapon at all; empty if he may."""
        try:
            return next(arming.objections(self.campaign, who, name), "")
        except Refusal as refusal:
            return refusal.message

    def include(self, typed: str) -> str:
        """Add the weapon to those on offer, and give its name in full."""
        name = weapons.weapon_name(Transaction(self.campaign, self._environment()), formats.NAME.read(typed))
        if known := same(name, self.weapons):
            return known
        self.weapons.append(name)
        return name

    def trial(self, draft: Draft) -> Trial:
        tx, refusals = self._armed(draft)
        campaign, chances = tx.campaign, dict[str, Fraction]()
        notes = [fact.note for fact in tx.facts if fact.kind == "warning" and fact.note not in refusals]
        try:
            odds = strike.strike(campaign, tx.env, StrikeQuery())
            chances, notes = odds.goals or {}, [*(fact.note for fact in odds.facts), *notes]
        except FulcrumError as error:
            notes.insert(0, error.message)
        supplies = {name: self.card(name).supply for name in self.weapons}
        return Trial(
            weights={who: weapons.weight(campaign, weapons.carried(campaign, who)) for who in self.pilots},
            so=self.campaign.so - campaign.so,
            left={name: stock - arming.in_use(campaign, name) for name, stock in supplies.items() if stock is not None},
            refusals=refusals,
            chances=chances,
            notes=list(dict.fromkeys(notes)),
        )

    def planned(self, draft: Draft, progress: Progress) -> list[Draft]:
        """The best Air-to-Ground load for each outlay of SO, the cheapest first, beside the draft's other counters."""
        kept = {
            who: Counter({name: count for name, count in load.items() if self.card(name).kind != "ground"})
            for who, load in draft.items()
        }
        tx, _ = self._armed(kept)
        plan = planner.plan(tx.campaign, tx.env, PlanQuery(), progress)
        return [{who: kept[who] + Counter(each.weapons.get(who)) for who in kept} for each in plan.loadouts]

    def advised(self) -> Draft:
        """The policy's loads. It adds nothing to an Aircraft that is armed already."""
        draft: Draft = {who: Counter() for who in self.pilots}
        for action in policy.flight_plan(self.campaign):
            if isinstance(action, Arm):
                draft[action.pilot] = Counter({self.include(name): count for count, name in action.weapons})
        return draft

    def _armed(self, draft: Draft) -> tuple[Transaction, list[str]]:
        """Arm a scratch copy of the flight, listing any refusals, so that an illegal draft still has figures."""
        env = self._environment()
        tx, refusals = Transaction(self.campaign, env), []
        for action in arming_actions(draft):
            try:
                arming.arm(tx, action)
            except FulcrumError as error:
                refusals.append(error.message)
        return tx, [*refusals, *env.overrides]

    def _environment(self) -> LiveEnvironment:
        return LiveEnvironment(RunOptions(dry_run=True, force=True), self.home, iter(()), self.campaign)
