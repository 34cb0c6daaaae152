"""How the enemy appears and behaves in the core game. Chapter 16 overrides this in `bogeys.Bogeys`."""

from collections.abc import Sequence
from itertools import cycle, islice

from fulcrum_cli.model.actions.board import Advance
from fulcrum_cli.model.actions.rolls import RollPlacement
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.track import Space
from fulcrum_cli.model.display import ALL_AREAS, CENTER, STAND_OFF, Area, area_name
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.model.vocabulary import EnemyKind, Order
from fulcrum_cli.rules.board import cup, state
from fulcrum_cli.rules.board.cup import Cup, Drawn
from fulcrum_cli.rules.combat import plain_rolls
from fulcrum_cli.rules.core import dice, tracks
from fulcrum_cli.rules.core.transaction import Transaction


class Defenders:
    has_sites = True

    def check_start(self, tx: Transaction) -> None:
        """Refuse, if the board lacks something that it cannot referee without."""

    def hides(self, kind: EnemyKind) -> bool:
        """Whether such counters come onto the board unseen."""
        return False

    def add(self, tx: Transaction, draws: Cup, kind: EnemyKind, area: Area, count: int, why: str) -> None:
        count, found = min(count, cup.MOST), []
        for place in range(count):
            drawn = draws.draw(kind, f"{kind.title()} {place + 1} of {count} for {area_name(area)}")
            key = cup.place(tx, drawn, kind, area) if drawn else None
            found.append(state.of(tx.campaign).label(key) if key else f"no {kind.title()}")
        if found:
            tx.say(f"{area_name(area)}{f' ({why})' if why else ''}: {', '.join(found)}")

    def add_by_die(self, tx: Transaction, draws: Cup, kind: EnemyKind) -> None:
        if not (drawn := draws.draw(kind, f"{kind.title()} added by Intel")):
            tx.say(f"Intel: no {kind.title()}")
            return
        area = roll_area(tx)
        key = cup.place(tx, drawn, kind, area)
        tx.say(f"{area_name(area)} (Intel): {state.of(tx.campaign).label(key)}")

    def add_for_event(self, tx: Transaction, draws: Cup, kind: EnemyKind, count: int) -> None:
        self.add(tx, draws, kind, CENTER, count, "Event")

    def add_objectives(self, tx: Transaction, draws: Cup, kind: EnemyKind, names: list[str | None]) -> None:
        """A named type comes from the counters set aside, and any other from the cup (ruling M7)."""
        keys = []
        for place, named in enumerate(names):
            drawn = Drawn(named) if named else draws.draw(kind, f"Objective {place + 1} of {len(names)}", redraw=True)
            if drawn:
                keys.append(cup.place(tx, drawn, kind, CENTER, objective=True))
        if keys:
            tx.say(f"Center (Objectives): {', '.join(map(state.of(tx.campaign).label, keys))}")

    def intel(self, campaign: Campaign, space: Space) -> dict[EnemyKind, int]:
        return {"site": space.sites, "bandit": space.bandits + (tracks.space(campaign, "ops") or Space()).bandits}

    def removable(self, campaign: Campaign, kind: EnemyKind) -> list[str]:
        return [key for key, enemy in state.enemies(campaign, kind).items() if not enemy.objective]

    def entry_areas(self, campaign: Campaign, others: set[Area]) -> tuple[Area, ...]:
        """Where an Aircraft may start, given where the `others` are."""
        return STAND_OFF

    def relocate(self, tx: Transaction, who: str, area: Area) -> None:
        """A move during the Extended Range step."""
        raise Refusal("Aircraft do not move until the movement step of Turn 1.", Step(Advance()))

    def check_tactic(self, tx: Transaction) -> None:
        """Before any Extended Range shot, and before Turn 1."""

    def must_close(self, campaign: Campaign) -> bool:
        """Whether every Aircraft moves once before Turn 1."""
        return False

    def engage(self, tx: Transaction, draws: Cup, key: str, *, weapon: bool) -> None:
        """An attack is declared on this counter."""

    def stir(self, tx: Transaction, draws: Cup) -> None:
        """The enemy's step begins."""

    def stance(self, campaign: Campaign) -> str:
        """`attack`, `interfere` or `ignore`. Bandits move only while they attack."""
        return "attack"

    def deeds(self, campaign: Campaign, who: str) -> list[tuple[Order, str]]:
        """What he could do now besides shooting, and to which counter."""
        return []


def objective_line(campaign: Campaign, count: int) -> list[str | None]:
    """The names of the last `count` Objectives; None for one that comes from the cup."""
    printed = campaign.target(campaign.mission.target if campaign.mission else 0).objective_names
    return last_objectives(state.of(campaign).objectives or printed, count)


def last_objectives(names: Sequence[str], count: int) -> list[str | None]:
    """Return the last `count` of a group of Objectives, which is repeated if it has too few."""
    group: Sequence[str | None] = names
    return list(islice(cycle(reversed(group or [None])), count))[::-1]


def roll_area(tx: Transaction) -> Area:
    _, result = dice.make(tx, plain_rolls.placement_check(tx, RollPlacement()))
    return next(area for area in ALL_AREAS if area == result)
