"""One weapon against one enemy (chapter 10): whether it may be fired, its modifiers, and its Hits."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import TARGETS
from fulcrum_cli.model.cards.schema import EnemyCard, WeaponCard
from fulcrum_cli.model.facts import Term, terms, total
from fulcrum_cli.model.figures import ER_RANGE, FREE_LOAD, TRAIT_ATTACK, VERY_HIGH_RANGE, WORST_LOAD_PENALTY
from fulcrum_cli.model.names import counted, listed
from fulcrum_cli.model.vocabulary import Altitude, Trait, title
from fulcrum_cli.rules.core import crew, lasting, uses
from fulcrum_cli.rules.core.lasting import Occasion, Source
from fulcrum_cli.rules.core.memo import off_the_board
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.core.uses import LimitedUse
from fulcrum_cli.rules.core.variant import variant
from fulcrum_cli.rules.mission import support, weapons


class Foe(NamedTuple):
    """What is shot at."""

    name: str
    kind: Literal["target", "site", "bandit"]
    traits: tuple[Trait, ...] = ()
    counter: EnemyCard = EnemyCard()
    known: bool = True  # whether a mark that it lacks is really absent


class Aim(NamedTuple):
    """All that the weapons of one attack have in common. None is "not said", and is not checked."""

    foe: Foe
    who: str | None = None
    distance: int | None = None
    altitude: Altitude | None = None
    er: bool = False
    suppress: bool = False
    called: tuple[Source, ...] | None = None  # the limited uses that are named. None for a Squadron Asset
    extra: tuple[Term, ...] = ()


class Shot(NamedTuple):
    weapon: str
    numbers: tuple[int, ...]
    modifiers: tuple[Term, ...]
    lower: bool = False  # two dice, and the lower counts
    hard: bool = False
    dispersed: bool = False
    uses: tuple[LimitedUse, ...] = ()  # not among the modifiers until `uses.in_turn` has placed them

    @property
    def dice(self) -> int:
        return 2 if self.lower else 1

    def total(self, faces: Sequence[int]) -> int:
        return min(faces) + total(self.modifiers)

    def rolled_hits(self, faces: Sequence[int]) -> int:
        """One for each Attack number met (ruling C1)."""
        modified = self.total(faces)
        return sum(modified >= number for number in self.numbers)

    def hits(self, faces: Sequence[int]) -> int:
        """Hard subtracts first, and Dispersed caps after (ruling C3)."""
        hits = self.rolled_hits(faces)
        if self.hard:
            hits = max(0, hits - 1)
        return min(hits, 1) if self.dispersed else hits

    def worth(self, faces: Sequence[int]) -> int:
        return self.hits(faces)

    def plus(self, *more: Term) -> "Shot":
        return self._replace(modifiers=(*self.modifiers, *more))

    def outcome(self, faces: Sequence[int]) -> str:
        return counted(self.hits(faces), "Hit")


def cannon(number: int, foe: Foe) -> WeaponCard:
    return WeaponCard(hit=(number,), range=(0, 0), altitude=None if foe.kind == "bandit" else ("low",))


def too_short(foe: Foe, card: WeaponCard) -> bool:
    """It is the weapon's rating that counts, not the distance (ruling I15)."""
    return bool(foe.counter.very_high and card.range and card.range[1] < VERY_HIGH_RANGE)


def objection(aim: Aim, name: str, card: WeaponCard) -> str:
    """Why this weapon may not be fired so; empty if it may."""
    foe = aim.foe
    if card.kind and (card.kind == "air") != (foe.kind == "bandit"):
        return f"{name} is an Air-to-{'Air' if card.kind == 'air' else 'Ground'} weapon, and cannot attack {foe.name}."
    return _out_of_reach(aim, name, card) or _wrong_mark(foe, name, card)


def _out_of_reach(aim: Aim, name: str, card: WeaponCard) -> str:
    foe = aim.foe
    if aim.er and foe.kind == "target" and (aim.who or card.kind):
        return "Extended Range shots go at Sites and Bandits, not at the Target."
    if aim.er and card.range and card.range[1] < ER_RANGE:
        return f"{name} has a Range of {card.range[1]}, and Extended Range takes {ER_RANGE}."
    if not aim.er and card.range and aim.distance is not None and not card.range[0] <= aim.distance <= card.range[1]:
        reaches = " to ".join(map(str, dict.fromkeys(card.range)))
        return f"{name} fires at Range {reaches}, and {foe.name} is at Range {aim.distance}."
    if card.altitude and aim.altitude and aim.altitude not in card.altitude:
        return f"{name} can be used against {foe.name} only from {listed(map(title, card.altitude))} Altitude."
    if too_short(foe, card):
        return f"A V Objective takes a weapon with a Range of {VERY_HIGH_RANGE} or more, which {name} lacks."
    return ""


def _wrong_mark(foe: Foe, name: str, card: WeaponCard) -> str:
    """Some weapons attack only what has a certain mark or Trait."""
    if card.radar and (foe.kind != "site" or foe.known) and not foe.counter.radar:
        return f"{name} attacks only Radar Sites."
    if card.fixed and (foe.kind != "target" or foe.known) and "fixed" not in foe.traits:
        return f"{name} attacks only Targets with the Fixed Trait."
    if card.naval and foe.known and not ("naval" in foe.traits or foe.counter.naval):
        return f"{name} attacks only Naval Targets and Sites."
    return ""


def load_penalty(campaign: Campaign, who: str) -> int:
    """At Range 0 against a Bandit, by the Air-to-Ground weight still carried (ruling C7)."""
    heavy = weapons.weight(campaign, weapons.carried(campaign, who), "ground", "nuclear")
    return -min(max(0, heavy - FREE_LOAD), WORST_LOAD_PENALTY)


@off_the_board
def lacks_modifiers(campaign: Campaign, who: str) -> bool:
    """Whether a figure that `pilot_modifiers` could ask for is unknown."""
    return crew.lacks(campaign, who, "ata", "atg") or any(support.unread(campaign, key, who) for key in ("ata", "atg"))


def pilot_modifiers(tx: Transaction, who: str, key: Literal["ata", "atg"]) -> tuple[Term, ...]:
    """His own figure for his present Status, and help from the GCI Crew or AEW."""
    crew.ask_about(tx, who, key)
    support.ask_about(tx, key, who)
    return _figures(tx.campaign, who, key)


def _figures(campaign: Campaign, who: str, key: Literal["ata", "atg"]) -> tuple[Term, ...]:
    side, label = crew.side(campaign, who), "AtA" if key == "ata" else "AtG"
    pair = side.ata if key == "ata" else side.atg
    own: tuple[Term, ...] = ()
    if pair and crew.status(campaign, who) == "okay":
        own = terms((pair[0], label))
    elif pair:
        own = terms((pair[1], f"{label} (Shaken)"))
    return (*own, *support.bonus(campaign, key, who))


@off_the_board
def modifier(campaign: Campaign, who: str, key: Literal["ata", "atg"], target: int | None = None) -> int:
    """Sum his modifiers that count at any Range and altitude, against a Target or else the Mission's."""
    every, found = lasting.bearing_on(campaign, who, target), _figures(campaign, who, key)
    for each in (key, "attack_rolls", "rolls"):
        found += lasting.modifiers(campaign, every, each, who, target)
    return total(found)


def shot(tx: Transaction, aim: Aim, name: str, card: WeaponCard) -> Shot:
    own, limited = _attacker_modifiers(tx, aim, name, card)
    return shot_with(own, aim, name, card, limited)


def shot_with(
    own: tuple[Term, ...], aim: Aim, name: str, card: WeaponCard, limited: tuple[LimitedUse, ...] = ()
) -> Shot:
    """`own` are the attacker's modifiers."""
    foe = aim.foe
    modifiers = (*own, *_foe_modifiers(aim, card), *aim.extra)
    lower = aim.er or bool(foe.counter.very_high)
    dispersed = "dispersed" in foe.traits and not card.dispersed
    return Shot(name, card.hit or (), modifiers, lower, "hard" in foe.traits, dispersed, limited)


def as_a_roll(aim: Aim, name: str, card: WeaponCard) -> Occasion:
    """Return what the clauses in force judge a shot by.

    Where the player has not said, a weapon with only one Range or altitude tells where he is.
    """
    keys = ["ata" if aim.foe.kind == "bandit" else "atg", "attack_rolls", "rolls"]
    distance, altitude = None if aim.er else aim.distance, aim.altitude
    if name == weapons.CANNON:
        keys, distance = [*keys, "cannon"], 0
    if distance is None and card.range and card.range[0] == card.range[1]:
        distance = card.range[0]
    if not altitude and card.altitude and len(card.altitude) == 1:
        altitude = card.altitude[0]
    return Occasion((*keys, "suppression") if aim.suppress else (*keys,), aim.foe.kind, distance, altitude)


def _attacker_modifiers(
    tx: Transaction, aim: Aim, name: str, card: WeaponCard
) -> tuple[tuple[Term, ...], tuple[LimitedUse, ...]]:
    who = aim.who
    if not who and aim.called is None:
        return (), ()
    key: Literal["ata", "atg"] = "ata" if aim.foe.kind == "bandit" else "atg"
    modifiers = pilot_modifiers(tx, who, key) if who else ()
    steady, limited = uses.on_a_roll(tx.campaign, who, as_a_roll(aim, name, card), aim.called or ())
    modifiers += steady
    if who and key == "ata" and (name == weapons.CANNON or (aim.distance == 0 and not aim.er)):
        modifiers += terms((load_penalty(tx.campaign, who), "load"))
    if who and aim.er:
        modifiers += variant(tx.campaign).er_modifiers(tx)
    return modifiers, limited


def _foe_modifiers(aim: Aim, card: WeaponCard) -> tuple[Term, ...]:
    foe = aim.foe
    return terms(
        (foe.counter.defense, "defense"),
        *((amount, title(trait)) for trait, amount in TRAIT_ATTACK.items() if trait in foe.traits),
        (card.soft if foe.kind == "site" or "soft" in foe.traits else 0, "Soft"),
        (card.vehicle if "vehicle" in foe.traits else 0, "Vehicle"),
        (card.suppress if aim.suppress else 0, "Suppression"),
    )


@off_the_board
def target_foe(campaign: Campaign, target: int, more: tuple[Trait, ...] = ()) -> Foe:
    card = campaign.target(target)
    traits = (*(card.traits or ()), *lasting.gained(campaign, target), *more)
    return Foe(campaign.target_name(target), "target", traits, known=card != TARGETS.blank)
