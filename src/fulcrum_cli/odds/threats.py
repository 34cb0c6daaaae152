"""The danger to one Aircraft, wherever he could be for the enemy's next step, from what a player may know."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import perm, prod
from typing import NamedTuple, get_args

from msgspec.structs import replace

from fulcrum_cli.model.board import Enemy, Incoming, Position
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import ENEMIES
from fulcrum_cli.model.display import APPROACH, CENTER, Area
from fulcrum_cli.model.facts import total
from fulcrum_cli.model.vocabulary import Altitude
from fulcrum_cli.odds import exact, rolls
from fulcrum_cli.odds.board import NEVER
from fulcrum_cli.odds.results import Place, Threat, Threats
from fulcrum_cli.rules.board import cup, deployment, incoming, layout, sighting, state, turn
from fulcrum_cli.rules.board.bogeys import opposition
from fulcrum_cli.rules.combat import defense, nuclear
from fulcrum_cli.rules.core.cards import adopt_card
from fulcrum_cli.rules.core.environment import Environment
from fulcrum_cli.rules.core.roster import in_flight
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.core.variant import ops
from fulcrum_cli.rules.queries import board_choices

Draw = tuple[Fraction, ...]  # the chance that he comes through one draw, for each kind of counter in the cup
SURE = Fraction(1)
_SUPPOSED = "b0"  # the id of a counter that might be drawn


class Pool(NamedTuple):
    """What the unseen counters are drawn from. Blanks and Objectives are harmless."""

    counts: tuple[int, ...]  # of each kind of counter in the cup
    bogeys: int = 0
    objectives: int = 0  # among those Bogeys


def comes_through(draws: Sequence[Draw], pool: Pool) -> Fraction:
    """The chance that he comes through every draw. No counter is put back between them."""
    size, bogeys = max(sum(pool.counts), len(draws)), max(pool.bogeys, len(draws))
    alike = Counter(draws)
    # Hand out the counters one by one, summing over every way to do it. A key holds the draws still unfilled.
    ways = {tuple(alike.values()): Fraction(1)}
    for kind, count in enumerate(pool.counts):
        for _ in range(count):
            ways = _hand_out(ways, [draw[kind] for draw in alike])
    for _ in range(size - sum(pool.counts)):  # a cup that runs out gives nothing
        ways = _hand_out(ways, [Fraction(1)] * len(alike))
    chance, objectives = Fraction(0), min(pool.objectives, bogeys)
    for unfilled, weight in ways.items():
        spared, filled = sum(unfilled), len(draws) - sum(unfilled)
        just_those = Fraction(perm(objectives, spared) * perm(bogeys - objectives, filled), perm(bogeys, len(draws)))
        chance += just_those * weight / perm(size, filled)
    return chance


def _hand_out(ways: dict[tuple[int, ...], Fraction], safe: list[Fraction]) -> dict[tuple[int, ...], Fraction]:
    """Hand one more counter to any unfilled draw, or leave it in the cup."""
    after = dict(ways)
    for unfilled, weight in ways.items():
        for at, left in enumerate(unfilled):
            if left:
                key = (*unfilled[:at], left - 1, *unfilled[at + 1 :])
                after[key] = after.get(key, Fraction(0)) + weight * left * safe[at]
    return after


def threats_to(campaign: Campaign, env: Environment, typed: str) -> Threats:
    tx, board = Transaction(campaign, env), state.of(campaign)
    who = in_flight(tx, typed)
    tx.set_sortie(who, evading=False, decoy_failed=False)
    for name in filter(None, (each.bandit for each in campaign.sheet_card.cup or ())):
        adopt_card(tx, ENEMIES, name)
    last = board.turn >= turn.turns(campaign) or board.step == "home-bound"
    arriving = 0 if last else total(deployment.arrivals(campaign))
    bombs = (exact.check_odds(nuclear.detonation(tx, None, each.weapons[0])) for each in board.falling)
    blast = 1 - prod((each.get("failed", NEVER) for each in bombs), start=SURE)
    legal, here = board_choices.areas(campaign, who), board.aircraft.get(who)
    areas = legal
    if here and board.step != "placement" and not here.moved:
        areas = tuple(dict.fromkeys((here.area, *layout.neighbours(campaign, here.area), *legal)))
    heights = (here.altitude,) if here and board.step in ("extended-range", "closing") else get_args(Altitude)
    places = []
    for area in areas:
        for altitude in get_args(Altitude):
            place = Place(area, altitude) if last else _next_turn(tx, who, Position(area, altitude), arriving, blast)
            if area == CENTER:
                place = place._replace(risk=blast + (1 - blast) * place.risk, blast=blast)
            places.append(place._replace(legal=area in legal and altitude in heights))
    now = _EnemyStep(tx, who, here).place() if here and board.step == "fast" else None
    damaged = tx.mission.flight[who].state == "damaged"
    return Threats(who, places, now, damaged, last, arriving, blast)


def _next_turn(tx: Transaction, who: str, at: Position, arriving: int, blast: Fraction) -> Place:
    """Weigh a place for the next Turn, once Bandits have closed and arrived and any bomb has been rolled."""
    calm = _EnemyStep(tx, who, at, arriving, ahead=True).place()
    if not blast or at.area == CENTER:
        return calm
    after = _EnemyStep(tx, who, at, arriving, ahead=True, blast=True).place()
    risks = {each.key: each.risk or NEVER for each in after.threats}
    threats = (
        each._replace(risk=(1 - blast) * (each.risk or NEVER) + blast * risks.get(each.key, NEVER))
        for each in calm.threats
    )
    return calm._replace(threats=tuple(threats), risk=(1 - blast) * calm.risk + blast * after.risk)


class _Unseen(NamedTuple):
    """A Bogey that shows itself, or a Bandit that arrives."""

    risks: tuple[Fraction | None, ...]  # for each kind of counter in the cup; None if that could not fire at him


class _EnemyStep:
    """A scratch board on which he is at one place, and every enemy that can pick him does."""

    def __init__(
        self, tx: Transaction, who: str, at: Position, arriving: int = 0, *, ahead: bool = False, blast: bool = False
    ) -> None:
        self.tx, self.who, self.at, self.blast = Transaction(tx.campaign, tx.env), who, at, blast
        board = state.of(tx.campaign)
        self.stance = opposition(tx.campaign).stance(tx.campaign)
        self.closing = ahead and board.turn > 0 and self.stance == "attack"
        self.before, self.arriving = tx.campaign, arriving
        self.unread = False  # a counter that might fire at him has numbers that are not yet typed in
        state.change(self.tx, aircraft={**board.aircraft, who: at}, turn=board.turn + 1 if ahead else board.turn)
        if blast:
            state.change(self.tx, emp=board.turn + 1)
            state.take_off_board(self.tx, *state.enemies(tx.campaign, area=CENTER))
        counters = tx.campaign.sheet_card.cup or ()
        self.cup = Counter(counters[each].bandit for each in cup.in_the_cup(self.tx.campaign))
        self.bogeys = len(state.enemies(tx.campaign, "bogey")) + arriving

    def place(self) -> Place:
        threats: list[Threat] = []
        attackers: list[Fraction | _Unseen] = []
        for key, enemy in state.enemies(self.before).items():
            if enemy.kind != "bogey":
                if threat := self._threat(key, enemy):
                    threats.append(threat)
                    attackers.append(threat.risk or NEVER)
            elif self._wakes(enemy.area):
                threats.append(Threat(key, None, False))
                attackers += self._unseen(enemy.area)
        arrivals = self._newcomer(CENTER) * self.arriving if self.arriving else []
        attackers += arrivals
        unknown = any(isinstance(each, _Unseen) for each in attackers) and not self._cup_known()
        if state.of(self.tx.campaign).step == "placement":  # the Target's Bandits are yet to be drawn
            unknown = any(self._newcomer(area) for area in (CENTER, *APPROACH))
        risk = self._first_attack(attackers) if self.stance == "interfere" else 1 - self._all_miss(attackers)
        return Place(self.at.area, self.at.altitude, tuple(threats), risk, unknown or self.unread, len(arrivals))

    def _threat(self, key: str, enemy: Enemy) -> Threat | None:
        """Weigh one enemy. A Bandit that closes takes each shortest path as often as any other (ruling C12)."""
        campaign = self.tx.campaign
        away = layout.distance(campaign, enemy.area, self.at.area)
        reach = 0 if sighting.under_emp(self.before, enemy.area) else state.card(campaign, enemy).range or 0
        closes = self.closing and enemy.kind == "bandit" and away > reach
        paths = layout.toward(campaign, enemy.area, self.at.area) if closes else [enemy.area]
        survived = (area for area in paths if not (self.blast and area == CENTER))
        risks = [self._risk(replace(enemy, area=area)) for area in survived]
        if all(risk is None for risk in risks):
            return None
        return Threat(key, sum(filter(None, risks), NEVER) / len(paths), closes)

    def _risk(self, enemy: Enemy) -> Fraction | None:
        """Return its chance of Damage or worse, or None if it cannot fire at him."""
        tx = self.tx
        state.change(tx, enemies={_SUPPOSED: enemy})
        card = state.card(tx.campaign, enemy)
        supposed = 0 if card.unknown("range") else None  # it might reach any distance
        distance = sighting.threat(tx.campaign, _SUPPOSED, self.who, self.at.area, self.at.altitude, supposed)
        if distance is None:
            return None
        if card.unknown("attack") or card.unknown("range"):
            self.unread = True
            return None
        roll = incoming.as_roll(tx.campaign, Incoming(_SUPPOSED, self.who, distance))
        check, _ = defense.attack_check(tx, roll, enemy.name, card)
        outcomes = rolls.after_decoy(defense.first_decoy(tx, roll), check)
        return outcomes.get("damaged", NEVER) + outcomes.get("destroyed", NEVER)

    def _wakes(self, area: Area) -> bool:
        """Whether a Bogey there may wake. Any Aircraft may wake it, wherever the others are now."""
        campaign, reach = self.tx.campaign, ops(self.tx.campaign).range
        if self.stance == "ignore" or reach is None:
            return False
        return any(layout.distance(campaign, area, at.area) <= reach for at in state.flying(campaign).values())

    def _newcomer(self, area: Area) -> list[_Unseen]:
        asleep = opposition(self.tx.campaign).hides("bandit") and not self._wakes(area)
        return [] if asleep else self._unseen(area)

    def _unseen(self, area: Area) -> list[_Unseen]:
        """Return the unseen counters there, or nothing if it is sure that none could fire at him."""
        only_objectives = 0 < self.bogeys <= state.of(self.tx.campaign).unseen
        if only_objectives or (self.stance == "interfere" and area != self.at.area):
            return []
        risks = tuple(self._risk(Enemy("bandit", name, area)) if name else None for name in self.cup)
        harmless = all(risk is None for risk in risks) and self._cup_known()
        return [] if harmless else [_Unseen(risks)]

    def _cup_known(self) -> bool:
        campaign = self.tx.campaign
        cards = (ENEMIES.get(campaign.cards, name) for name in self.cup if name)
        vague = any(not card.bomber and (card.unknown("attack") or card.unknown("range")) for card in cards)
        return bool(campaign.sheet_card.cup) and not vague

    def _through(self, draws: list[Draw]) -> Fraction:
        return comes_through(draws, Pool(tuple(self.cup.values()), self.bogeys, state.of(self.tx.campaign).unseen))

    def _all_miss(self, attackers: list[Fraction | _Unseen]) -> Fraction:
        seen = prod((1 - each for each in attackers if isinstance(each, Fraction)), start=SURE)
        return seen * self._through([_misses(each) for each in attackers if isinstance(each, _Unseen)])

    def _first_attack(self, attackers: list[Fraction | _Unseen]) -> Fraction:
        """Return the risk from the first Bandit that can Interfere with him, as no other does (ruling I11)."""
        chance, idle = NEVER, list[Draw]()
        for each in attackers:
            if isinstance(each, Fraction):
                return chance + self._through(idle) * each
            chance += self._through(idle) - self._through([*idle, _misses(each)])
            idle.append(tuple(SURE if risk is None else NEVER for risk in each.risks))
        return chance


def _misses(unseen: _Unseen) -> Draw:
    return tuple(1 - (risk or NEVER) for risk in unseen.risks)
