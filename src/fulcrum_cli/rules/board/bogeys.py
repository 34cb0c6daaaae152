"""Interceptor Missions on the board (chapter 16): Bogeys, and the Threat Warning Conditions."""

from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.board import Move
from fulcrum_cli.model.actions.mission import ChooseTactic
from fulcrum_cli.model.actions.tools import OpenCard
from fulcrum_cli.model.board import Enemy
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import ENEMIES
from fulcrum_cli.model.cards.track import Space
from fulcrum_cli.model.display import CENTER, SIDES, STAND_OFF, Area, area_name, area_to_type, turned
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.figures import PINCER_SO
from fulcrum_cli.model.names import fold, same
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.model.vocabulary import EnemyKind, Order
from fulcrum_cli.rules.board import cup, layout, state
from fulcrum_cli.rules.board.cup import Cup, Drawn
from fulcrum_cli.rules.board.defenders import Defenders, objective_line, roll_area
from fulcrum_cli.rules.core import dice
from fulcrum_cli.rules.core.cards import adopt_card
from fulcrum_cli.rules.core.naming import card_name
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.core.variant import escalates, ops, order_in_force, variant
from fulcrum_cli.rules.mission import flight, weapons

UNNAMED = "Objective"


class Bogeys(Defenders):
    has_sites = False

    def check_start(self, tx: Transaction) -> None:
        if not ops(tx.campaign).condition or not order_in_force(tx.campaign):
            raise Refusal(
                "The board needs the Threat Warning Condition and the Mission Order of the Ops space.",
                Step(OpenCard(("sheets", tx.campaign.sheet, "tracks", "ops")), "Type in the track"),
                "For example, its spaces may be: white,identify,identify=3 red,attack,range=2 defeat",
            )

    def hides(self, kind: EnemyKind) -> bool:
        return kind == "bandit"

    def add(self, tx: Transaction, draws: Cup, kind: EnemyKind, area: Area, count: int, why: str) -> None:
        if kind == "site":
            super().add(tx, draws, kind, area, count, why)
            return
        keys = [cup.enter(tx, Enemy("bogey", "Bogey", area)) for _ in range(min(count, cup.MOST))]
        if keys:
            noun = "Bogeys" if len(keys) > 1 else "Bogey"
            reason = f" ({why})" if why else ""
            tx.say(f"{area_name(area)}{reason}: {noun} {', '.join(keys)}")

    def add_by_die(self, tx: Transaction, draws: Cup, kind: EnemyKind) -> None:
        self.add(tx, draws, kind, roll_area(tx), 1, "added")

    def add_for_event(self, tx: Transaction, draws: Cup, kind: EnemyKind, count: int) -> None:
        """Ruling I17."""
        for _ in range(min(count, cup.MOST)):
            self.add_by_die(tx, draws, kind)

    def add_objectives(self, tx: Transaction, draws: Cup, kind: EnemyKind, names: list[str | None]) -> None:
        state.change(tx, unseen=len(names))
        self.add(tx, draws, "bandit", CENTER, len(names), "one more for each Objective, which may be any Bogey")

    def intel(self, campaign: Campaign, space: Space) -> dict[EnemyKind, int]:
        return {"bandit": super().intel(campaign, space)["bandit"]}

    def removable(self, campaign: Campaign, kind: EnemyKind) -> list[str]:
        bogeys = list(state.enemies(campaign, "bogey")) if kind == "bandit" else []
        return super().removable(campaign, kind) + (bogeys if len(bogeys) > state.of(campaign).unseen else [])

    def entry_areas(self, campaign: Campaign, others: set[Area]) -> tuple[Area, ...]:
        return next((side for side in SIDES if others & set(side)), STAND_OFF)

    def relocate(self, tx: Transaction, who: str, area: Area) -> None:
        """Pincer: to the opposite Area, paid for here unless it was with the tactic."""
        mission, board, require = tx.mission, state.of(tx.campaign), tx.require
        position = board.aircraft[who]
        opposite = turned(position.area, 2)
        require(mission.tactic == "pincer", "Only a Pincer Intercept moves Aircraft before Turn 1.")
        require(not position.moved and not board.declared, "A Pincer move is made once, before any shot is declared.")
        require(area == opposite, "A Pincer move goes to the opposite Area.", Step(Move((who,), opposite), "Use"))
        if sum(each.moved for each in board.aircraft.values()) >= mission.moved:
            tx.pay(PINCER_SO, "Pincer")
            tx.set_mission(moved=mission.moved + 1)
        state.change_position(tx, who, moved=True)

    def check_tactic(self, tx: Transaction) -> None:
        remedy = Step(ChooseTactic(BLANK), "Choose stern, beam, pincer or high-aspect")
        tx.require(tx.mission.tactic, "An intercept tactic comes first.", remedy)

    def must_close(self, campaign: Campaign) -> bool:
        return bool(campaign.mission and campaign.mission.tactic == "high-aspect")

    def engage(self, tx: Transaction, draws: Cup, key: str, *, weapon: bool) -> None:
        if key in state.enemies(tx.campaign, "bogey"):
            er = state.of(tx.campaign).step == "extended-range"
            if weapon and escalates(tx.campaign, er=er):
                tx.note_incident("fired-on-bogey")
            reveal(tx, draws, key, identified=False)

    def stir(self, tx: Transaction, draws: Cup) -> None:
        campaign, reach = tx.campaign, ops(tx.campaign).range
        if self.stance(campaign) == "ignore" or reach is None:
            return
        areas = [position.area for position in state.flying(campaign).values()]
        for key, bogey in state.enemies(campaign, "bogey").items():
            if any(layout.distance(campaign, bogey.area, area) <= reach for area in areas):
                reveal(tx, draws, key)

    def stance(self, campaign: Campaign) -> str:
        """At Yellow with no Activation Range, nothing acts (ruling I11)."""
        space = ops(campaign)
        if space.condition == "yellow" and space.range is not None:
            return "interfere"
        return "attack" if space.condition == "red" else "ignore"

    def deeds(self, campaign: Campaign, who: str) -> list[tuple[Order, str]]:
        position = state.of(campaign).aircraft[who]
        space = ops(campaign)
        bogeys = state.enemies(campaign, "bogey", position.area)
        busy = campaign.mission is not None and bool(campaign.mission.flight[who].escorting)
        found: list[tuple[Order, str]] = []
        if space.identify and bogeys and not position.identified:
            found.append(("identify", " ".join(bogeys)))
        if space.escort and not busy:
            found += [("escort", key) for key in unescorted(campaign, position.area)]
        return found


def unescorted(campaign: Campaign, area: Area | None) -> list[str]:
    held = {sortie.escorting for sortie in campaign.mission.flight.values()} if campaign.mission else set()
    return [
        key for key, enemy in state.enemies(campaign, "bandit", area).items() if enemy.objective and key not in held
    ]


def _next_objective(tx: Transaction, unseen: int) -> str | None:
    return objective_line(tx.campaign, max(1, unseen))[0]


def _from_the_bogey_cup(tx: Transaction, draws: Cup, key: str) -> tuple[Drawn | None, bool]:
    """The counter, and whether it is an Objective. Each Bogey is as likely as any other to be one."""
    unseen, bogeys = state.of(tx.campaign).unseen, len(state.enemies(tx.campaign, "bogey"))
    if draws.by_hand():
        return _drawn_by_hand(tx, draws, key, unseen, bogeys)
    objective = unseen >= bogeys
    if 0 < unseen < bogeys:
        objective = dice.deal(tx, range(bogeys), "Bogey") < unseen
    named = _next_objective(tx, unseen)
    if objective and named:
        return Drawn(named), True
    return draws.reveal(objective=objective), objective


def _drawn_by_hand(tx: Transaction, draws: Cup, key: str, unseen: int, bogeys: int) -> tuple[Drawn | None, bool]:
    """It is an Objective if the player says so, if nothing else is left, or if it is what the Target card names.

    Where the card names nothing, it is one if it is a Bomber or V.
    """
    named, only_objectives = _next_objective(tx, unseen), unseen >= bogeys
    name = draws.ask(f"Bogey {key}: a name, none, or objective:NAME", "objective" if only_objectives else "none")
    mark, _, rest = (name or "").partition(":")
    marked = fold(mark) in ("obj", "objective")
    if marked:
        name = rest.strip() or named or UNNAMED
    objective = marked
    if name:
        counter = card_name(tx, ENEMIES, name)
        card, group = adopt_card(tx, ENEMIES, counter), tx.campaign.target(tx.mission.target).objective_names
        weapons.ask_about_enemy(tx, counter, "defense")  # its marks come with it
        if group:
            looks_like_one = bool(same(counter, group) or (card.bomber and same("Bomber", group)))
        else:
            looks_like_one = bool(card.bomber or card.very_high)
        if (unseen and looks_like_one) or (only_objectives and not named):
            objective = True
    tx.require(unseen or not marked, "Every Objective has been revealed already.")
    tx.require(objective or not only_objectives, "Only Objectives are left in the Bogey cup.")
    return Drawn(name) if name else None, objective


def reveal(tx: Transaction, draws: Cup, key: str, *, identified: bool = True) -> None:
    """An Objective that is revealed by attacking it is not `identified` (ruling I18)."""
    if key not in state.enemies(tx.campaign, "bogey"):  # a double Bomber has just taken its place
        return
    drawn, objective = _from_the_bogey_cup(tx, draws, key)
    if not drawn:
        state.take_off_board(tx, key)
        tx.say(f"Bogey {key} is no Bandit.")
        return
    name = cup.read_counter(tx, drawn.name, "bandit")
    weapons.ask_about_enemy(tx, name, "defense")  # its marks come with that, and a Bomber may be a pair
    state.change_enemy(tx, key, kind="bandit", name=name, objective=objective)
    tx.say(f"Bogey {key} is {name}, an Objective." if objective else f"Bogey {key} is {name}.")
    found = 2 if _double(tx, key) else 1
    if not objective:
        return
    state.change(tx, unseen=max(0, state.of(tx.campaign).unseen - found))
    if variant(tx.campaign).fulfils(tx.campaign, "identify"):
        if identified:
            flight.score(tx, 0, found, "Identified")
        else:
            tx.warn("It was revealed by an attack, and so is not Identified: the Order can no longer be fulfilled.")


def _double(tx: Transaction, key: str) -> bool:
    """A Bomber counter stands for two Bogeys, if the second can be spared (ruling I10)."""
    board = state.of(tx.campaign)
    bomber, others = board.enemies[key], list(state.enemies(tx.campaign, "bogey"))
    if not state.card(tx.campaign, bomber).bomber:
        return False
    if bomber.objective:
        outstanding = board.unseen > 1
        if outstanding:
            outstanding = len(set(objective_line(tx.campaign, board.unseen)[:2])) == 1
    else:
        outstanding = len(others) > board.unseen
    others = [other for other in others if all(shot.at != other for shot in board.declared)]
    if not outstanding or not others:
        return False
    gone = dice.choose(tx, others, "Area of the Bogey removed", lambda other: area_to_type(board.enemies[other].area))
    state.take_off_board(tx, gone)
    typo = cup.enter(tx, Enemy("bandit", bomber.name, bomber.area, objective=bomber.objective))
    tx.say(f"It is a pair: {bomber.name} {typo} joins it, and Bogey {gone} is removed.")
    return True


def opposition(campaign: Campaign) -> Defenders:
    return Bogeys() if campaign.interceptor else Defenders()
