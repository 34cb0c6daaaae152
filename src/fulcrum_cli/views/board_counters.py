"""The counters in one Area, sorted as both maps name them."""

from collections.abc import Iterable

from fulcrum_cli.model.board import Board, Enemy
from fulcrum_cli.model.display import Area

STYLES = {"Objective": "bold red", "Site": "red", "Bandit": "red", "Bogey": "yellow"}


def aircraft(board: Board, area: Area, airborne: Iterable[str]) -> dict[str, list[str]]:
    """Return the Pilots in an Area, by their altitude."""
    found: dict[str, list[str]] = {}
    for who in airborne:
        if (position := board.aircraft.get(who)) and position.area == area:
            found.setdefault(position.altitude.title(), []).append(who)
    return found


def enemies(board: Board, area: Area) -> dict[str, list[str]]:
    """Return the ids of the enemies in an Area, by their kind."""
    found: dict[str, list[str]] = {}
    for key, enemy in board.in_order.items():
        if enemy.area == area:
            found.setdefault(kind_of(enemy), []).append(key)
    return found


def kind_of(enemy: Enemy) -> str:
    return "Objective" if enemy.objective and enemy.kind != "bogey" else enemy.kind.title()
