"""A Target card, and the text forms of its Traits, defenses and Objectives."""

import re
from typing import Annotated

from msgspec.structs import force_setattr

from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.fields import Field
from fulcrum_cli.model.cards.formats import COUNT, NUMBER, POSITIVE, TEXT, TextFormat, each, one_of
from fulcrum_cli.model.cards.schema import DRAWS, Draws
from fulcrum_cli.model.data import Card, Layered, non_default_fields
from fulcrum_cli.model.effects import EACH_DAY, FX, OVERKILL, WHILE_IN_PLAY, Effects, Overkill
from fulcrum_cli.model.names import fold
from fulcrum_cli.model.vocabulary import Count, Name, Number, Positive, Text, Track, Trait


class Defenses(Layered, frozen=True):
    approach: Draws | None = None
    center: Draws | None = None


_TWO_DRAWS = formats.joined(DRAWS, 2, example="2/3: in each Approach Area, then in the Center")
_DEFENSES = TextFormat(
    lambda word: Defenses(*_TWO_DRAWS.read(word)),
    "APP/CEN",
    lambda draws: f"{draws.approach or 0}/{draws.center or 0}",
)
_BETWEEN_TRAITS = r"(?i),|(?<=[a-z])\s+(?!\s|fire\b|objs\b)"  # a space will do, outside a Trait of two words
_TRAITS = formats.or_none(each(one_of(Trait, "TRAIT"), _BETWEEN_TRAITS))
OBJECTIVE_TRAITS: tuple[Trait, ...] = ("objective", "air objs", "ground objs")


def objective_group(objective: str) -> list[str]:
    """A name for each counter of a mixed group, such as `2xHawk,3xF-4`. Nothing for a plain name."""
    parts = [re.fullmatch(r"\s*(?:([1-9][0-9]?)\s*[xX]\s*)?(\S.*?)\s*", part) for part in objective.split(",")]
    if not any(part and part[1] for part in parts):
        return []
    return [part[2] for part in parts if part for _ in range(int(part[1] or 1))]


OBJECTIVE = formats.name_of("ENEMY")._replace(add="{},{}".format)


class TargetCard(Card, frozen=True):
    name: Annotated[Name | None, Field("Title", formats.name_of("TEXT"), shown="{}", kind="rare")] = None
    hits: Annotated[Count | None, Field("Hits", COUNT, "to Destroy it; 0 if it has only Objectives", "{} Hits")] = None
    objectives: Annotated[
        Draws | None, Field("Objectives", DRAWS, "how many counters", "{} Objectives", traits=OBJECTIVE_TRAITS)
    ] = None
    objective: Annotated[
        Name | None,
        Field(
            "Objective",
            OBJECTIVE,
            "its counter's name, or 2xHawk,3xF-4; or site, or bandit",
            traits=OBJECTIVE_TRAITS,
            depth="dice",
        ),
    ] = None
    vp: Annotated[Count | None, Field("VP", COUNT, shown="{} VP")] = None
    max_aircraft: Annotated[
        Positive | None, Field("Maximum Aircraft", POSITIVE, shown="up to {} Aircraft", kind="check")
    ] = None
    loyalty: Annotated[
        Number | None, Field("Loyalty", NUMBER, "steps when Destroyed", "Loyalty {signed}", group="track moves")
    ] = None
    intel: Annotated[Number | None, Field("Intel", NUMBER, "steps", "Intel {signed}", group="track moves")] = None
    infra: Annotated[Number | None, Field("Infra", NUMBER, "steps", "Infra {signed}", group="track moves")] = None
    ops: Annotated[
        Number | None,
        Field("Ops", NUMBER, "steps, apart from the Nuclear Trait's", "Ops {signed}", group="track moves"),
    ] = None
    traits: Annotated[tuple[Trait, ...] | None, Field("Traits", _TRAITS, "all of them", "Traits: {}", "trait")] = None
    overkill: Annotated[
        Overkill | None, Field("Overkill", OVERKILL, "its Hits and reward, such as 10,vp=1", traits=("overkill",))
    ] = None
    bonus: Annotated[Effects | None, Field("Bonus", FX, "such as so=2", "Bonus: {}", traits=("bonus",))] = None
    penalty: Annotated[
        Effects | None, Field("Penalty", FX, "such as so=-1/2/3", "Penalty: {}", traits=("penalty",))
    ] = None
    improvement: Annotated[
        Text | None, Field("Improvement", TEXT, "its text", "Improvement: {}", traits=("improvement",))
    ] = None
    while_in_play: Annotated[Effects | None, WHILE_IN_PLAY._replace(traits=("improvement",))] = None
    each_day: Annotated[Effects | None, EACH_DAY._replace(traits=("improvement",))] = None
    sites: Annotated[Defenses | None, Field("Sites", _DEFENSES, "App/Cen, such as 1/2", depth="board")] = None
    bandits: Annotated[Defenses | None, Field("Bandits", _DEFENSES, "App/Cen, such as 1/2", depth="board")] = None

    @property
    def every_trait(self) -> list[str]:
        """Those typed in, and those that its figures imply."""
        implied = [key for key in ("overkill", "bonus", "penalty") if getattr(self, key)]
        if self.has("improvement"):
            implied.append("improvement")
        if self.objectives:
            implied.append("objective")
        return list(dict.fromkeys((*(self.traits or ()), *implied)))

    def has(self, trait: Trait) -> bool:
        if trait == "improvement" and (self.improvement or self.while_in_play or self.each_day):
            return True
        return trait in (self.traits or ())

    @property
    def objective_names(self) -> list[str]:
        """One for each counter of a mixed group; the one name of any other; none if they come from the cup."""
        if not self.objective or fold(self.objective) in ("site", "bandit"):
            return []
        return objective_group(self.objective) or [self.objective]

    def __post_init__(self) -> None:
        """A mixed group says how many Objectives there are."""
        group = objective_group(self.objective or "")
        if group and self.objectives is None:
            force_setattr(self, "objectives", len(group))


_MOVES = formats.table(formats.pair(one_of(Track, "TRACK"), NUMBER, "intel=1,infra=2"), formats.AFTER_A_NUMBER)
TRACK_MOVES = Field(
    "Track moves",
    TextFormat(
        lambda word: TargetCard(**_MOVES.read(word)),
        _MOVES.pattern,
        lambda card: _MOVES.write(non_default_fields(card)),
    ),
    "such as intel=1,infra=2",
    word="tracks",
)
