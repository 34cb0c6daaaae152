"""How the enemy appears and behaves in the core game. Chapter 16 overrides this in `bogeys.Bogeys`."""

from fulcrum_cli.model.actions.rolls import RollPlacement
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards import Space
from fulcrum_cli.model.display import ALL_AREAS, CENTER, STAND_OFF, Area, area_name
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.names import fold
from fulcrum_cli.model.vocabulary import EnemyKind, Order
from fulcrum_cli.rules import dice, plain_rolls
from fulcrum_cli.rules.board import cup, state
from fulcrum_cli.rules.board.cup import Cup, Drawn
from fulcrum_cli.rules.books import Books


class Defenders:
    has_sites = True

    def check_start(self, books: Books) -> None:
        """Refuse, if the board lacks something that it cannot referee without."""

    def hides(self, kind: EnemyKind) -> bool:
        """Whether such counters come onto the board unseen."""
        return False

    def add(self, books: Books, draws: Cup, kind: EnemyKind, area: Area, count: int, why: str) -> None:
        count, found = min(count, cup.MOST), []
        for place in range(count):
            drawn = draws.draw(kind, f"{kind.title()} {place + 1} of {count} for {area_name(area)}")
            key = drawn and cup.place(books, drawn, kind, area)
            found.append(state.of(books.campaign).label(key) if key else f"no {kind.title()}")
        if found:
            books.say(f"{area_name(area)}{f' ({why})' if why else ''}: {', '.join(found)}")

    def add_by_die(self, books: Books, draws: Cup, kind: EnemyKind) -> None:
        if not (drawn := draws.draw(kind, f"{kind.title()} added by Intel")):
            books.say(f"Intel: no {kind.title()}")
            return
        area = roll_area(books)
        key = cup.place(books, drawn, kind, area)
        books.say(f"{area_name(area)} (Intel): {state.of(books.campaign).label(key)}")

    def add_for_event(self, books: Books, draws: Cup, kind: EnemyKind, count: int) -> None:
        self.add(books, draws, kind, CENTER, count, "Event")

    def add_objectives(self, books: Books, draws: Cup, kind: EnemyKind, count: int) -> None:
        """A named type comes from the counters set aside, and any other from the cup (ruling M7)."""
        keys = []
        for place in range(count):
            named = named_objective(books)
            drawn = Drawn(named) if named else draws.draw(kind, f"Objective {place + 1} of {count}", redraw=True)
            keys += [cup.place(books, drawn, kind, CENTER, objective=True)] if drawn else []
        if keys:
            books.say(f"Center (Objectives): {', '.join(map(state.of(books.campaign).label, keys))}")

    def intel(self, campaign: Campaign, space: Space) -> dict[EnemyKind, int]:
        return {"site": space.sites, "bandit": space.bandits}

    def removable(self, campaign: Campaign, kind: EnemyKind) -> list[str]:
        return [key for key, enemy in state.enemies(campaign, kind).items() if not enemy.objective]

    def entry_areas(self, campaign: Campaign, others: set[Area]) -> tuple[Area, ...]:
        """Where an Aircraft may start, given where the `others` are."""
        return STAND_OFF

    def relocate(self, books: Books, who: str, area: Area) -> None:
        """A move during the Extended Range step."""
        raise Refusal("Aircraft do not move until the movement step of Turn 1.", "Next: fulcrum board next")

    def check_tactic(self, books: Books) -> None:
        """Before any Extended Range shot, and before Turn 1."""

    def must_close(self, campaign: Campaign) -> bool:
        """Whether every Aircraft moves once before Turn 1."""
        return False

    def engage(self, books: Books, draws: Cup, key: str, *, weapon: bool) -> None:
        """An attack is declared on this counter."""

    def stir(self, books: Books, draws: Cup) -> None:
        """The enemy's step begins."""

    def stance(self, campaign: Campaign) -> str:
        """`attack`, `interfere` or `ignore`. Bandits move only while they attack."""
        return "attack"

    def deeds(self, campaign: Campaign, who: str) -> list[tuple[Order, str]]:
        """What he could do now besides shooting, and to which counter."""
        return []


def named_objective(books: Books) -> str | None:
    named = books.campaign.target(books.mission.target).objective
    return named if named and fold(named) not in ("site", "bandit") else None


def roll_area(books: Books) -> Area:
    _, result = dice.make(books, plain_rolls.placement_check(books, RollPlacement()))
    return next(area for area in ALL_AREAS if area == result)


def opposition(campaign: Campaign) -> Defenders:
    if not campaign.interceptor:
        return Defenders()
    from fulcrum_cli.rules.board.bogeys import Bogeys

    return Bogeys()
