"""Interceptor Missions on the board (chapter 16): Bogeys, the Threat Warning Conditions, Identify and Escort."""

from msgspec.structs import replace

from fulcrum_cli.model.actions.board import Escort, Identify
from fulcrum_cli.model.actions.rolls import RollEscort, RollIdentify
from fulcrum_cli.model.board import Enemy
from fulcrum_cli.model.box import ENEMIES
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards import Space
from fulcrum_cli.model.display import CENTER, SHORT, SIDES, STAND_OFF, Area, area_name, turned
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.figures import PINCER_SO
from fulcrum_cli.model.names import fold, listed, same
from fulcrum_cli.model.vocabulary import EnemyKind, Order
from fulcrum_cli.rules import attacks, dice, flight, interceptor
from fulcrum_cli.rules.board import cup, initiative, layout, state
from fulcrum_cli.rules.board.cup import Cup, Drawn
from fulcrum_cli.rules.board.opposition import Defenders, named_objective, roll_area
from fulcrum_cli.rules.books import Books
from fulcrum_cli.rules.variant import variant

UNNAMED = "Objective"


class Bogeys(Defenders):
    has_sites = False

    def check_start(self, books: Books) -> None:
        if not interceptor.ops(books.campaign).condition or not interceptor.order(books.campaign):
            raise Refusal(
                "The board needs the Threat Warning Condition and the Mission Order of the Ops space.",
                "For example: fulcrum card track ops white,identify,identify=3 red,attack,range=2 defeat",
            )

    def hides(self, kind: EnemyKind) -> bool:
        return kind == "bandit"

    def add(self, books: Books, draws: Cup, kind: EnemyKind, area: Area, count: int, why: str) -> None:
        if kind == "site":
            super().add(books, draws, kind, area, count, why)
        elif keys := [cup.enter(books, Enemy("bogey", "Bogey", area)) for _ in range(min(count, cup.MOST))]:
            books.say(f"{area_name(area)}{f' ({why})' if why else ''}: Bogey{'s' * (len(keys) > 1)} {', '.join(keys)}")

    def add_by_die(self, books: Books, draws: Cup, kind: EnemyKind) -> None:
        self.add(books, draws, kind, roll_area(books), 1, "added")

    def add_for_event(self, books: Books, draws: Cup, kind: EnemyKind, count: int) -> None:
        """Ruling I17."""
        for _ in range(min(count, cup.MOST)):
            self.add_by_die(books, draws, kind)

    def add_objectives(self, books: Books, draws: Cup, kind: EnemyKind, count: int) -> None:
        state.change(books, unseen=count)
        self.add(books, draws, "bandit", CENTER, count, "one more for each Objective, which may be any Bogey")

    def intel(self, campaign: Campaign, space: Space) -> dict[EnemyKind, int]:
        return {"bandit": space.bandits + interceptor.ops(campaign).bandits}

    def removable(self, campaign: Campaign, kind: EnemyKind) -> list[str]:
        bogeys = list(state.enemies(campaign, "bogey")) if kind == "bandit" else []
        return super().removable(campaign, kind) + (bogeys if len(bogeys) > state.of(campaign).unseen else [])

    def entry_areas(self, campaign: Campaign, others: set[Area]) -> tuple[Area, ...]:
        return next((side for side in SIDES if others & set(side)), STAND_OFF)

    def relocate(self, books: Books, who: str, area: Area) -> None:
        """Pincer: to either Area of the far side, paid for here unless `mission tactic --moved` has."""
        mission, board, require = books.mission, state.of(books.campaign), books.table.require
        position = board.aircraft[who]
        far = self.entry_areas(books.campaign, {turned(position.area, 2)})
        require(mission.tactic == "pincer", "Only a Pincer Intercept moves Aircraft before Turn 1.")
        require(not position.moved and not board.declared, "A Pincer move is made once, before any shot is declared.")
        require(area in far, "A Pincer move goes to the far side.", f"Choose {listed((SHORT[a] for a in far), 'or')}.")
        if sum(each.moved for each in board.aircraft.values()) >= mission.moved:
            books.pay(PINCER_SO, "Pincer")
            books.set_mission(moved=mission.moved + 1)
        state.change_position(books, who, moved=True)

    def check_tactic(self, books: Books) -> None:
        remedy = "Choose: fulcrum mission tactic stern, beam, pincer or high-aspect"
        books.table.require(books.mission.tactic, "An intercept tactic comes first.", remedy)

    def must_close(self, campaign: Campaign) -> bool:
        return bool(campaign.mission and campaign.mission.tactic == "high-aspect")

    def engage(self, books: Books, draws: Cup, key: str, *, weapon: bool) -> None:
        if key in state.enemies(books.campaign, "bogey"):
            if weapon:
                flight.note_incident(books, "fired-on-bogey")
            reveal(books, draws, key)

    def stir(self, books: Books, draws: Cup) -> None:
        campaign, reach = books.campaign, interceptor.ops(books.campaign).range
        if self.stance(campaign) == "ignore" or reach is None:
            return
        areas = [position.area for position in state.flying(campaign).values()]
        for key, bogey in state.enemies(campaign, "bogey").items():
            if any(layout.distance(campaign, bogey.area, area) <= reach for area in areas):
                reveal(books, draws, key)

    def stance(self, campaign: Campaign) -> str:
        """At Yellow with no Activation Range, nothing acts (ruling I11)."""
        space = interceptor.ops(campaign)
        if space.condition == "yellow" and space.range is not None:
            return "interfere"
        return "attack" if space.condition == "red" else "ignore"

    def deeds(self, campaign: Campaign, who: str) -> list[tuple[Order, str]]:
        position = state.of(campaign).aircraft[who]
        bogeys = [] if position.identified else list(state.enemies(campaign, "bogey", position.area))
        busy = campaign.mission and campaign.mission.flight[who].escorting
        found: list[tuple[Order, str]] = [("identify", " ".join(bogeys))] if bogeys else []
        found += [("escort", key) for key in ([] if busy else unescorted(campaign, position.area))]
        return [(deed, key) for deed, key in found if getattr(interceptor.ops(campaign), deed)]


def unescorted(campaign: Campaign, area: Area | None) -> list[str]:
    held = {sortie.escorting for sortie in campaign.mission.flight.values()} if campaign.mission else set()
    return [
        key for key, enemy in state.enemies(campaign, "bandit", area).items() if enemy.objective and key not in held
    ]


def _from_the_bogey_cup(books: Books, draws: Cup, key: str) -> tuple[Drawn | None, bool]:
    """The counter, and whether it is an Objective. Each Bogey is as likely as any other to be one."""
    unseen, bogeys = state.of(books.campaign).unseen, len(state.enemies(books.campaign, "bogey"))
    named = named_objective(books)
    if not draws.by_hand():
        if not (unseen >= bogeys or (unseen and dice.deal(books, range(bogeys), "Bogey") < unseen)):
            return draws.reveal(objective=False), False
        return Drawn(named) if named else draws.reveal(objective=True), True
    typed = draws.ask(f"Bogey {key}: a name, none, or objective:NAME", "objective" if unseen >= bogeys else "none")
    mark, _, rest = (typed or "").partition(":")
    marked = fold(mark) in ("obj", "objective")
    name = (rest.strip() or named or UNNAMED) if marked else typed
    card = books.card(ENEMIES, books.card_name(ENEMIES, name)) if name else None
    objective = bool(marked or (card and unseen and (card.bomber or card.very_high or same(name or "", [named or ""]))))
    books.table.require(unseen or not marked, "Every Objective has been revealed already.")
    objective = objective or bool(name and not named and unseen >= bogeys)
    books.table.require(objective or unseen < bogeys, "Only Objectives are left in the Bogey cup.")
    return Drawn(name) if name else None, objective


def reveal(books: Books, draws: Cup, key: str) -> None:
    if key not in state.enemies(books.campaign, "bogey"):  # a double Bomber has just taken its place
        return
    area = state.area_of(books.campaign, key)
    drawn, objective = _from_the_bogey_cup(books, draws, key)
    if not drawn:
        state.take_off_board(books, key)
        books.say(f"Bogey {key} is no Bandit.")
        return
    name = cup.read_counter(books, drawn.name, "bandit", harmless=objective)
    state.change_enemy(books, key, kind="bandit", name=name, objective=objective)
    books.say(f"Bogey {key} is {name}{', an Objective' * objective}.")
    if not objective:
        return
    board, found = state.of(books.campaign), 1
    others = list(state.enemies(books.campaign, "bogey"))
    if state.card(books.campaign, board.enemies[key]).bomber and board.unseen > 1 and others:  # ruling I10
        gone, found = dice.deal(books, others, "Bogey"), 2
        state.take_off_board(books, gone)
        twin = cup.enter(books, Enemy("bandit", name, area, objective=True))
        books.say(f"It is a pair: {name} {twin} joins it, and Bogey {gone} is removed.")
    state.change(books, unseen=max(0, board.unseen - found))
    if variant(books.campaign).fulfils(books.campaign, "identify"):
        flight.score(books, 0, found, "Identified")


def identify_roll(campaign: Campaign, who: str) -> RollIdentify:
    return RollIdentify(bogeys=len(state.enemies(campaign, "bogey", state.of(campaign).aircraft[who].area)), pilot=who)


def escort_roll(campaign: Campaign, who: str, key: str) -> RollEscort:
    """Only ordinary Bandits get in the way (ruling I13)."""
    enemy = state.of(campaign).enemies[key]
    bandits = sum(not each.objective for each in state.enemies(campaign, "bandit", enemy.area).values())
    return RollEscort(bandits=bandits, very_high=bool(state.card(campaign, enemy).very_high), pilot=who)


def _actor(books: Books, action: Identify | Escort) -> str:
    interceptor.require_campaign(books, "That")
    state.during(books, "Identify and Escort belong to the attack steps", "fast", "slow")
    who = state.pilot(books, action.pilot)
    attacks.require_able(books, who)
    initiative.spend(books, who, action)
    return who


def identify(books: Books, action: Identify) -> None:
    who, draws = _actor(books, action), Cup(books, action.drawn)
    position, called = state.of(books.campaign).aircraft[who], books.campaign.called(who)
    if not (bogeys := list(state.enemies(books.campaign, "bogey", position.area))):
        areas = dict.fromkeys(SHORT[each.area] for each in state.enemies(books.campaign, "bogey").values())
        raise Refusal(f"No Bogey is in {called}'s Area.", f"Bogeys are in: {' '.join(areas)}." if areas else "")
    books.table.require(not position.identified, f"{called} has tried this Turn, and SA gives no second try.")
    state.change_position(books, who, identified=True)
    roll = replace(identify_roll(books.campaign, who), mod=action.mod, skills=action.skills)
    if interceptor.attempt(books, roll):
        for key in bogeys:
            reveal(books, draws, key)
    draws.close()


def escort(books: Books, action: Escort) -> None:
    who = _actor(books, action)
    free = unescorted(books.campaign, state.of(books.campaign).aircraft[who].area)
    key = state.find_enemy(books.campaign, action.at) if action.at else next(iter(free), "")
    if key not in free:
        remedy = f"He can Escort {listed(free, 'or')}." if free else "A Bogey must be Identified first."
        raise Refusal("Only an Air Objective in his own Area, not yet Escorted, can be Escorted.", remedy)
    if interceptor.attempt(books, replace(escort_roll(books.campaign, who, key), mod=action.mod, skills=action.skills)):
        interceptor.hold(books, who, key)
