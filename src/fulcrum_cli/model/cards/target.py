"""A Target card, and the text forms of its Traits, defenses and Objectives."""

import re
from typing import Annotated, ClassVar

from msgspec.structs import force_setattr

from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.fields import Field
from fulcrum_cli.model.cards.formats import COUNT, NUMBER, POSITIVE, TEXT, TextFormat, each, one_of
from fulcrum_cli.model.cards.schema import DRAWS, Draws, PrintedText, said_or_printed
from fulcrum_cli.model.cards.track import EACH_DAY, WHILE_IN_PLAY, in_play
from fulcrum_cli.model.clauses.effects import Effects, Overkill
from fulcrum_cli.model.clauses.limiting import RECURRING
from fulcrum_cli.model.clauses.structure import at_once, clauses, moment, together
from fulcrum_cli.model.clauses.text import DOES, FX, OVERKILL, understood
from fulcrum_cli.model.data import Card, Layered, non_default_fields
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


def _outlasts_a_mission(clause: Effects) -> bool:
    """Whether a Target's clause must be an Improvement's."""
    if moment(clause) == "debrief":
        return clause.lasts == "play"
    return bool(clause.lasts in ("play", "campaign") or clause.only or clause.titled or clause.when in RECURRING)


class TargetCard(Card, frozen=True):
    short_ways: ClassVar[tuple[str, ...]] = ("while_in_play", "each_day")

    name: Annotated[Name | None, Field("Title", formats.name_of("TEXT"), shown="{}", kind="rare")] = None
    hits: Annotated[Count | None, Field("Hits", COUNT, "to Destroy it; 0 if it has only Objectives", "{} Hit{s}")] = (
        None
    )
    objectives: Annotated[
        Draws | None, Field("Objectives", DRAWS, "how many counters", "{} Objective{s}", traits=OBJECTIVE_TRAITS)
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
        Overkill | None, Field("Overkill", OVERKILL, "its Hits and reward, such as 10: gain 1 VP", traits=("overkill",))
    ] = None
    bonus: Annotated[Effects | None, Field("Bonus", FX, "such as gain 2 SO", "Bonus: {}", traits=("bonus",))] = None
    penalty: Annotated[
        Effects | None, Field("Penalty", FX, "such as lose 1/2/3 SO", "Penalty: {}", traits=("penalty",))
    ] = None
    does: Annotated[Effects | None, DOES._replace(label="Improvement", traits=("improvement",))] = None
    text: PrintedText = None
    improvement: Annotated[
        Text | None, Field("Improvement", TEXT, "its text", "Improvement: {}", traits=("improvement",), asked=False)
    ] = None
    while_in_play: Annotated[Effects | None, WHILE_IN_PLAY._replace(traits=("improvement",), asked=False)] = None
    each_day: Annotated[Effects | None, EACH_DAY._replace(traits=("improvement",), asked=False)] = None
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
        if trait == "improvement" and self.does and any(map(_outlasts_a_mission, clauses(self.does))):
            return True
        return trait in (self.traits or ())

    @property
    def as_an_improvement(self) -> tuple[Effects, ...]:
        """The clauses that hold while it is in play. Its text counts if all of it is understood, and is in force."""
        if not self.has("improvement"):
            return ()
        read = None if self.while_in_play or self.does or not self.improvement else understood(self.improvement)
        if read and any(at_once(clause) and not moment(clause) for clause in clauses(read)):
            read = None
        if read and self.each_day:
            read = together(clause for clause in clauses(read) if not moment(clause))
        short = in_play(self.while_in_play or read, self.each_day)
        return (*short, *(each for each in clauses(self.does) if each not in self.on_its_missions))

    @property
    def on_its_missions(self) -> tuple[Effects, ...]:
        """The clauses that hold only on a Mission against it."""
        if not self.has("improvement"):
            return said_or_printed(self.does, self.text)
        return tuple(each for each in clauses(self.does) if moment(each) == "debrief" and not _outlasts_a_mission(each))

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
