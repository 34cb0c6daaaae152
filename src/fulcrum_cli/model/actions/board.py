"""Actions on the Tactical Display, and draws from the decks of a box."""

from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.display import Area
from fulcrum_cli.model.vocabulary import Altitude, EnemyKind, Leg

Aimed = tuple[tuple[int, str, str | None], ...]  # how many of which weapon, and at what


class Drawing(Action, frozen=True, kw_only=True):
    drawn: tuple[str, ...] = ()  # counters from the physical cup, in the order that the rules call for them


class StartBoard(Drawing, frozen=True, tag="board start"):
    by_hand: bool = False


class StopBoard(Action, frozen=True, tag="board stop"):
    pass


class Advance(Drawing, frozen=True, tag="board next"):
    pass


class Leave(Action, frozen=True, tag="board leave"):
    pass


class Move(Action, frozen=True, tag="board move"):
    pilots: tuple[str, ...] = ()  # none: all
    area: Area | None = None
    altitude: Altitude | None = None


class AddEnemy(Action, frozen=True, tag="board add"):
    area: Area
    names: tuple[str, ...]
    kind: EnemyKind | None = None
    objective: bool = False


class RemoveEnemy(Action, frozen=True, tag="board remove"):
    enemies: tuple[str, ...]
    destroyed: bool = False


class ShiftEnemy(Action, frozen=True, tag="board shift"):
    enemy: str
    area: Area


class SetAngle(Action, frozen=True, tag="board angle"):
    site: str
    red: tuple[Area, ...]


class Deed(Drawing, frozen=True, kw_only=True):
    """What an Aircraft does in an attack step."""

    pilot: str
    at: str | None = None
    sa: bool = False
    sa_from: str | None = None
    high_stress: bool = False
    skills: tuple[str, ...] = ()
    mod: int = 0


class Attack(Deed, frozen=True, tag="board attack"):
    weapons: Aimed
    range: int | None = None


class Identify(Deed, frozen=True, tag="board identify"):
    pass


class Escort(Deed, frozen=True, tag="board escort"):
    pass


class AimEnemy(Action, frozen=True, tag="board aim"):
    enemy: str
    pilot: str | None = None
    range: int | None = None


class Decoy(Action, frozen=True, tag="board decoy"):
    pass


class Suppress(Action, frozen=True, tag="board suppress"):
    pilot: str
    weapons: tuple[tuple[int, str], ...]
    range: int | None = None
    high_stress: bool = False
    skills: tuple[str, ...] = ()
    mod: int = 0


class TakeFire(Action, frozen=True, tag="board take"):
    evade: bool = False
    skills: tuple[str, ...] = ()
    mod: int = 0


class DealZampolit(Action, frozen=True, tag="deck zampolit"):
    override: bool | None = None
    override_if: tuple[str, ...] = ()  # the titles of the cards to override, should one of them come


class DealTarget(Action, frozen=True, tag="deck target"):
    pass


class DealEvent(Action, frozen=True, tag="deck event"):
    phase: Leg | None = None
    ignore: bool | None = None
    ignore_if: tuple[str, ...] = ()
