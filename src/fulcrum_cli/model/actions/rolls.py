"""Actions that roll dice."""

from fulcrum_cli.model.actions import Roll
from fulcrum_cli.model.vocabulary import Altitude, Leg, Trait

Load = tuple[tuple[int, str], ...]  # how many of which weapon: a name, or a counter's numbers


class RollD10(Roll, frozen=True, tag="roll d10"):
    lower: bool = False


class RollCsar(Roll, frozen=True, tag="roll csar"):
    phase: Leg | None = None
    expend: int = 0
    wp_penalty: int | None = None


class RollPlacement(Roll, frozen=True, tag="roll placement"):
    pass


class RollPick(Roll, frozen=True, tag="roll pick"):
    among: tuple[str, ...] = ()


class RollIgnore(Roll, frozen=True, tag="roll ignore"):
    number: int | None = None


class RollAttack(Roll, frozen=True, tag="roll attack"):
    weapons: Load
    suppress: bool = False
    at: str | None = None
    range: int | None = None
    altitude: Altitude | None = None
    traits: tuple[Trait, ...] = ()
    er: bool = False
    very_high: bool = False
    high_stress: bool = False
    same_turn: bool = False
    cannon: int | None = None
    asset: str | None = None
    objective: bool = False
    ordinary: bool = False  # no Objective, though it has that name
    bogey: bool = False
    skills: tuple[str, ...] = ()

    @property
    def applied(self) -> bool:
        return bool(self.pilot or self.asset)


class RollNuclear(Roll, frozen=True, tag="roll nuclear"):
    weapon: str | None = None
    caught: tuple[str, ...] = ()


class RollDecoy(Roll, frozen=True, tag="roll decoy"):
    ecm: int | None = None


class RollEnemy(Roll, frozen=True, tag="roll enemy"):
    enemy: str
    interfere: bool = False
    ecm: int | None = None
    no_decoy: bool = False
    evade: bool = False
    phase: Leg = "over-target"
    event: bool = False
    range: int | None = None
    altitude: Altitude | None = None
    no_rec: bool = False
    skills: tuple[str, ...] = ()


class RollIdentify(Roll, frozen=True, tag="roll identify"):
    number: int | None = None
    bogeys: int = 0
    skills: tuple[str, ...] = ()


class RollEscort(Roll, frozen=True, tag="roll escort"):
    number: int | None = None
    bandits: int = 0
    very_high: bool = False
    skills: tuple[str, ...] = ()
