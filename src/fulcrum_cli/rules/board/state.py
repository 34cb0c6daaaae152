"""Reading and changing the board."""

from msgspec.structs import replace

from fulcrum_cli.model.actions.board import Move, StartBoard
from fulcrum_cli.model.board import STEP_NAMES, TARGET, Board, BoardStep, Enemy, Incoming, Position
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import ENEMIES, Box, once_per_box
from fulcrum_cli.model.cards.schema import EnemyCard
from fulcrum_cli.model.display import CENTER, Area, area_name
from fulcrum_cli.model.errors import Ambiguous, Refusal, Unknown
from fulcrum_cli.model.names import candidates, fold, listed
from fulcrum_cli.model.remedies import NEXT_STEP, Step
from fulcrum_cli.model.vocabulary import EnemyKind
from fulcrum_cli.rules.core.roster import in_flight
from fulcrum_cli.rules.core.transaction import Transaction


def of(campaign: Campaign) -> Board:
    board = campaign.board
    if not board:
        first = "To use it" if campaign.mission else "Select a Target, and then"
        raise Refusal("The board is not in use.", Step(StartBoard(), first))
    return board


def during(tx: Transaction, what: str, *steps: BoardStep) -> Board:
    board = of(tx.campaign)
    if board.step not in steps:
        raise Refusal(f"{what}, and the step now is {STEP_NAMES[board.step]}.", NEXT_STEP)
    return board


def change(tx: Transaction, **changes: object) -> None:
    tx.set_mission(board=replace(of(tx.campaign), **changes))


def change_enemy(tx: Transaction, key: str, **changes: object) -> None:
    enemies = of(tx.campaign).enemies
    change(tx, enemies={**enemies, key: replace(enemies[key], **changes)})


def change_position(tx: Transaction, who: str, **changes: object) -> None:
    aircraft = of(tx.campaign).aircraft
    change(tx, aircraft={**aircraft, who: replace(aircraft[who], **changes)})


def take_off_board(tx: Transaction, *keys: str) -> None:
    change(tx, enemies={key: enemy for key, enemy in of(tx.campaign).enemies.items() if key not in keys})


def flying(campaign: Campaign) -> dict[str, Position]:
    aircraft, flight = of(campaign).aircraft, campaign.mission.flight if campaign.mission else {}
    return {who: aircraft[who] for who in sorted(aircraft) if who in flight and flight[who].airborne}


def aircraft_in(campaign: Campaign, area: Area) -> list[str]:
    return [who for who, position in flying(campaign).items() if position.area == area]


def enemies(campaign: Campaign, kind: str | None = None, area: Area | None = None) -> dict[str, Enemy]:
    every = of(campaign).in_order.items()
    return {key: enemy for key, enemy in every if kind in (None, enemy.kind) and area in (None, enemy.area)}


def card(campaign: Campaign, enemy: Enemy) -> EnemyCard:
    if enemy.kind == "bogey":
        return EnemyCard(kind="bandit")
    return _card(campaign.cards, enemy.name, enemy.kind)


@once_per_box
def _card(box: Box, name: str, kind: EnemyKind) -> EnemyCard:
    return replace(ENEMIES.get(box, name), kind=kind)


def armed(enemy: Enemy, card: EnemyCard) -> bool:
    """Whether it can fire at all, or may prove to. Bogeys, Bombers and Air Objectives never do."""
    if enemy.kind == "bogey" or card.bomber or (enemy.objective and enemy.kind != "site"):
        return False
    return bool(card.attack) or card.unknown("attack")


def area_of(campaign: Campaign, key: str) -> Area:
    return CENTER if key == TARGET else of(campaign).enemies[key].area


def incoming(campaign: Campaign) -> Incoming | None:
    return campaign.mission.incoming if campaign.mission else None


def pilot(tx: Transaction, typed: str) -> str:
    who = in_flight(tx, typed)
    if who not in of(tx.campaign).aircraft:
        raise Refusal(
            f"{tx.campaign.called(who)} is not on the board.", Step(Move((who,), "standoff-nne"), "Place him")
        )
    return who


def find_enemy(campaign: Campaign, typed: str) -> str:
    """By id, or by a name that only one counter has; of twins in one Area, the first."""
    every = of(campaign).in_order
    if typed in every:
        return typed
    for key in every:
        if fold(typed) in (key, key[1:]):
            return key
    names = candidates(typed, dict.fromkeys(enemy.name for enemy in every.values()))
    found = {key: enemy for key, enemy in every.items() if enemy.name in names}
    shown = listed((f"{key} ({enemy.name}, {area_name(enemy.area)})" for key, enemy in (found or every).items()), "or")
    if not found:
        raise Unknown(f"No counter on the board is called '{typed}'.", f"Choose from: {shown}." if every else "")
    if len({(enemy.name, enemy.area, enemy.objective, enemy.red) for enemy in found.values()}) > 1:
        raise Ambiguous(f"'{typed}' could be {shown}.", "Give its id.")
    return next(iter(found))
