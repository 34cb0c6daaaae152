"""What a player copies from cards and counters."""

from functools import partial
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.fields import Depth, Field, fields_of
from fulcrum_cli.model.cards.formats import AMOUNT, COUNT, MARK, NEEDED, NUMBER, SPAN, TEXT, TextFormat, each, one_of
from fulcrum_cli.model.clauses.effects import Attacks, Effects
from fulcrum_cli.model.clauses.structure import NOTHING, clauses, limited, together
from fulcrum_cli.model.clauses.text import DOES, FX, understood
from fulcrum_cli.model.data import Card
from fulcrum_cli.model.display import Area
from fulcrum_cli.model.errors import BadValue
from fulcrum_cli.model.vocabulary import (
    Altitude,
    Amount,
    Count,
    EnemyKind,
    Leg,
    Length,
    Level,
    Name,
    Number,
    Positive,
    Role,
    SkillUse,
    Speed,
    Text,
    WeaponKind,
    Year,
)

Draws = Annotated[int, Meta(ge=0, le=20)]
Kilograms = Annotated[int, Meta(ge=0, le=99_999)]
Pair = tuple[Number, Number]  # when Okay, and when Shaken
Attack = tuple[Count, Count, Count]
Cancel = Literal["air", "ground"]

DRAWS = formats.whole(0, 20)
_PAIR = formats.joined(NUMBER, 2, example="2/0: when Okay, then when Shaken")
_SPEEDS = formats.joined(one_of(Speed, "S"), 2, example="fast/slow")
_YEARS = formats.joined(formats.YEAR, 2, by="-", example="1984-1991", pattern="FROM-TO")
_HIT = formats.attack_numbers(1, 2, 3, 4, example="3/5/7/9", pattern="N/N")
_ATTACK = formats.attack_numbers(3, example="3/6/9")
_WEAPON = formats.name_of("WEAPON")
_WEIGHT = formats.whole(1, 99_999, "KG")
_SKILLS = each(formats.name_of("SKILL"))
_TECHNIQUES = formats.table(formats.pair(formats.NAME, COUNT, "sirena=1"))

_PILOTS = ("combat", "support", "aew")
_HELPERS = ("gci", "aew", "support")
_FIRED = ("air", "ground", "nuclear")
_GROUND = ("ground",)
_HOSTILE = ("site", "bandit")  # a Bomber never fires


# What any kind of card may hold. Few have either, so most kinds are not asked for them.
_TEXT = Field("Its text", TEXT, shown='"{}"', kind="rare")
PrintedText = Annotated[Text | None, _TEXT._replace(asked=False)]
_EFFECTS = DOES._replace(word="effects", also_called="does")

# Where a card comes from, as the series' list says. Several have `|` between them.
FromExpansion = Annotated[Text | None, Field("Expansion", TEXT, apart=True)]
OfNation = Annotated[Text | None, Field("Nation", TEXT, apart=True)]


# The groups of fields that most cards lack, each of which is asked for in one question.
_extra = partial(Field, group="extras", depth="dice")
_mark = partial(Field, group="marks", kind="rare", depth="dice")
_term = partial(Field, group="terms", kind="rare")


def _bonus_for_the_others(roll: str) -> Field:
    return _extra(f"{roll} bonus for the others", NUMBER, shown=f"gives {{signed}} {roll}", on=_HELPERS)


def said_or_printed(does: Effects | None, text: str | None) -> tuple[Effects, ...]:
    """Return a card's clauses. A text that has none beside it is the player's to apply."""
    return clauses(does or (Effects(remind=text) if text else None))


class Side(Card, frozen=True):
    """One Skill Level of a Pilot or a GCI Crew."""

    promotion: Annotated[
        Positive | None, Field("Promotion number", formats.POSITIVE, shown="Promotion {}", always=True)
    ] = None
    cool: Annotated[Number | None, Field("Cool", NUMBER, always=True)] = None
    okay: Annotated[
        Count | None, Field("Top of the Okay range", formats.TOP_OF_RANGE, shown="Okay to {}", always=True)
    ] = None
    shaken: Annotated[
        Count | None, Field("Top of the Shaken range", formats.TOP_OF_RANGE, shown="Shaken to {}", always=True)
    ] = None
    sa: Annotated[Count | None, Field("Situational Awareness", COUNT, shown="{} SA", depth="board")] = None
    speed: Annotated[
        tuple[Speed, Speed] | None, Field("Speed", _SPEEDS, "Okay/Shaken, such as fast/slow", on=_PILOTS, depth="board")
    ] = None
    ata: Annotated[Pair | None, Field("AtA", _PAIR, "Okay/Shaken, such as 2/0", on=("combat",), depth="dice")] = None
    atg: Annotated[Pair | None, Field("AtG", _PAIR, "Okay/Shaken, such as 1/-1", on=("combat",), depth="dice")] = None
    skills: Annotated[
        tuple[Name, ...] | None,
        Field("Skills", _SKILLS, "those printed on it", "Skills: {}", "skill", group="extras", on=_PILOTS, kind="rare"),
    ] = None
    rec: Annotated[
        dict[Name, Count] | None,
        _extra("REC Techniques", _TECHNIQUES, "each with its Stress", "REC: {}", on=("support",)),
    ] = None
    ignore_event: Annotated[
        Positive | None, _extra("Roll to ignore an Event", NEEDED, shown="ignores an Event on {}+", on=("gci", "aew"))
    ] = None
    gives_ata: Annotated[Number | None, _bonus_for_the_others("AtA")] = None
    gives_atg: Annotated[Number | None, _bonus_for_the_others("AtG")] = None
    gives_ecm: Annotated[Number | None, _bonus_for_the_others("ECM")] = None

    def __post_init__(self) -> None:
        if self.okay is not None and self.shaken is not None and self.shaken < self.okay:
            raise ValueError(f"Shaken cannot end at {self.shaken}, below the top of Okay at {self.okay}")


def _read_numbers(word: str) -> Side:
    """A Legendary side has a dash for the first."""
    four = formats.joined(TEXT, 4, example="9/1/6/10: Promotion/Cool/Okay/Shaken").read(word)
    typed = {key: part for key, part in zip(BOOKKEEPING, four, strict=True) if key != "promotion" or part.strip("-")}
    try:
        return Side(**{key: fields_of(Side)[key].text_format.read(part) for key, part in typed.items()})
    except ValueError as error:
        raise BadValue(f"{error}.") from None


BOOKKEEPING = ("promotion", "cool", "okay", "shaken")
SIDE_NUMBERS = TextFormat(
    _read_numbers,
    "PROMOTION/COOL/OKAY/SHAKEN",
    lambda side: f"{side.promotion or '-'}/{side.cool}/{side.okay}/{side.shaken}",
)


class CrewCard(Card, frozen=True):
    newbie: Side | None = None
    green: Side | None = None
    average: Side | None = None
    skilled: Side | None = None
    veteran: Side | None = None
    legendary: Side | None = None
    text: PrintedText = None
    does: Annotated[Effects | None, DOES._replace(kind="rare", asked=False)] = None
    expansion: FromExpansion = None
    nation: OfNation = None

    def side(self, level: Level) -> Side | None:
        side: Side | None = getattr(self, level)
        return side


Years = Annotated[tuple[Year, Year] | None, Field("Service years", _YEARS, shown="in service {}", kind="check")]


# A price that was typed as one number, and so is known for that length of campaign alone.
ByLength = dict[Length, Number] | None


class PilotCard(CrewCard, frozen=True):
    aircraft: Annotated[
        Name | None, Field("Aircraft type", formats.name_of("AIRCRAFT"), shown="flies the {}", always=True)
    ] = None


class GciCard(CrewCard, frozen=True):
    years: Years = None


class AircraftCard(Card, frozen=True):
    years: Years = None
    cost: Annotated[Amount | None, Field("SO paid for each", AMOUNT, "negative if it gives SO", "costs {} SO")] = None
    cost_by_length: ByLength = None
    role: Annotated[Role | None, Field("Role", one_of(Role, "ROLE"), shown="{} role", group="extras", kind="rare")] = (
        None
    )
    wp: Annotated[
        Annotated[int, Meta(ge=0, le=40)] | None,
        Field(
            "Weight Points", formats.whole(0, 40), shown="{} WP", on=("combat", "support"), kind="check", depth="dice"
        ),
    ] = None
    cannon: Annotated[
        Positive | None, Field("Cannon number", NEEDED, shown="Cannon {}+", on=("combat", "support"), depth="dice")
    ] = None
    ecm: Annotated[Positive | None, Field("Internal ECM", NEEDED, shown="ECM {}+", depth="dice")] = None
    weapons: Annotated[
        tuple[Name, ...] | None,
        Field("Weapon list", each(_WEAPON), shown="carries {}", on=("combat",), kind="check", depth="dice"),
    ] = None
    unguided_kg: Annotated[
        Kilograms | None,
        Field(
            "Heaviest Unguided weapon",
            formats.whole(0, 99_999, "KG"),
            "kg",
            "Unguided up to {} kg",
            on=("combat",),
            kind="check",
            depth="dice",
        ),
    ] = None
    text: PrintedText = None
    does: Annotated[Effects | None, DOES._replace(label="Special abilities", group="extras", kind="rare")] = None


_ALTITUDES = Field("Altitudes", each(formats.ALTITUDE, r"[,/\s]"), "its H and L marks", "{}", kind="rare", depth="dice")


class WeaponCard(Card, frozen=True):
    kind: Annotated[
        WeaponKind | None,
        Field("Kind", one_of(WeaponKind, "KIND", ata="air", atg="ground"), shown="{}", always=True, depth="dice"),
    ] = None
    wp: Annotated[Count | None, Field("Weight Points", COUNT, shown="{} WP", depth="dice")] = None
    hit: Annotated[
        Annotated[tuple[Count, ...], Meta(min_length=1, max_length=4)] | None,
        Field("Attack numbers", _HIT, "such as 7/10", "hits on {}", on=_FIRED, depth="dice"),
    ] = None
    range: Annotated[tuple[Count, Count] | None, Field("Range", SPAN, "such as 1-3", on=_FIRED, depth="board")] = None
    altitude: Annotated[tuple[Altitude, ...] | None, _ALTITUDES._replace(on=_FIRED)] = None
    parent: Annotated[
        Name | None, _mark("Family", _WEAPON, "the name that Aircraft cards list", "a kind of {}", kind="check")
    ] = None
    unguided_kg: Annotated[
        Annotated[int, Meta(ge=1, le=99_999)] | None,
        _mark("Unguided weight", _WEIGHT, "U, in kg", "Unguided {} kg", on=("ground", "nuclear"), kind="check"),
    ] = None
    supply: Annotated[
        Count | None, Field("Supply", COUNT, "how many counters you own", "{} counter{s}", kind="check", depth="dice")
    ] = None
    soft: Annotated[Number | None, _mark("Soft", NUMBER, "black S, against Sites too", "Soft {signed}", on=_GROUND)] = (
        None
    )
    vehicle: Annotated[Number | None, _mark("Vehicle", NUMBER, "its bonus", "Vehicle {signed}", on=_GROUND)] = None
    suppress: Annotated[
        Number | None, _mark("Suppression", NUMBER, "yellow S", "Suppression {signed}", on=("air", "ground"))
    ] = None
    radar: Annotated[bool | None, _mark("Anti-Radar", MARK, "R, only against Radar Sites", on=_GROUND)] = None
    dispersed: Annotated[bool | None, _mark("Dispersed", MARK, "D, it ignores that Trait", on=_GROUND)] = None
    fixed: Annotated[bool | None, _mark("Fixed", MARK, "F, only against Fixed Targets", on=_GROUND)] = None
    naval: Annotated[bool | None, _mark("Naval", MARK, "only against Naval Targets and Sites", on=_GROUND)] = None
    independent: Annotated[
        bool | None, _mark("Independent", MARK, "I, each counter picks its own enemy", on=("air", "ground"))
    ] = None

    def __post_init__(self) -> None:
        _rising(self.hit, "hit")
        _rising(self.range, "range")


class EnemyCard(Card, frozen=True):
    kind: Annotated[
        EnemyKind | None, Field("Kind", one_of(EnemyKind, "KIND"), shown="{}", always=True, depth="dice")
    ] = None
    attack: Annotated[
        Attack | None, Field("Attack numbers", _ATTACK, "such as 3/6/9", "attacks on {}", on=_HOSTILE, depth="dice")
    ] = None
    range: Annotated[Count | None, Field("Range", COUNT, on=_HOSTILE, depth="board")] = None
    defense: Annotated[
        Number | None, Field("Modifier on your rolls against it", NUMBER, "", "{signed} to hit", depth="dice")
    ] = None
    altitude: Annotated[tuple[Altitude, ...] | None, _ALTITUDES._replace(on=("site",))] = None
    radar: Annotated[bool | None, _mark("Radar", MARK, "a Site marked R", on=("site",))] = None
    naval: Annotated[bool | None, _mark("Naval", MARK, "a Site", on=("site",))] = None
    bomber: Annotated[bool | None, _mark("Bomber", MARK, on=("bandit", "bomber"))] = None
    very_high: Annotated[bool | None, _mark("Very high and fast", MARK, "V", "V", on=("bandit", "bomber"))] = None

    def __post_init__(self) -> None:
        _rising(self.attack, "attack")


def _short(label: str, text_format: TextFormat, shown: str = "", depth: Depth = "ledger") -> Field:
    return Field(label, text_format, shown=shown, kind="rare", depth=depth, asked=False)


class SkillCard(Card, frozen=True):
    short_ways: ClassVar[tuple[str, ...]] = ("cool", "xp", "ata", "atg", "cannon", "enemy", "free_evasion")

    text: PrintedText = None
    does: Annotated[Effects | None, DOES] = None
    zampolit: Annotated[bool | None, _term("A Zampolit Skill", MARK, shown="for the Zampolit")] = None
    cost: Annotated[Amount | None, _term("Price", AMOUNT, "if not the usual one", "costs {} SO")] = None
    cost_by_length: ByLength = None
    cool: Annotated[Number | None, _short("Extra Cool", NUMBER, "{signed} Cool")] = None
    xp: Annotated[Count | None, _short("Starting XP", COUNT)] = None
    ata: Annotated[Number | None, _short("On Air-to-Air rolls", NUMBER, "{signed} AtA", "dice")] = None
    atg: Annotated[Number | None, _short("On Air-to-Ground rolls", NUMBER, "{signed} AtG", "dice")] = None
    cannon: Annotated[Number | None, _short("On Cannon rolls", NUMBER, "{signed} Cannon", "dice")] = None
    enemy: Annotated[Number | None, _short("On enemy rolls at him", NUMBER, "{signed} on enemy rolls", "dice")] = None
    free_evasion: Annotated[bool | None, _short("Evading costs no Stress", MARK, "free Evasion")] = None
    range: Annotated[tuple[Count, Count] | None, _short("Only at these Ranges", SPAN, "at Range {}", "dice")] = None
    altitude: Annotated[Altitude | None, _short("Only at this altitude", formats.ALTITUDE, "only {}", "dice")] = None
    use: Annotated[SkillUse | None, _short("How often it is used", one_of(SkillUse, "USE"), "use: {}")] = None

    @property
    def clauses(self) -> tuple[Effects, ...]:
        """What it does. With nothing else said of that, its text counts if all of it is understood."""
        short = {key: value for key in self.short_ways if (value := getattr(self, key))}
        books = Effects(**{key: short.pop(key) for key in ("cool", "xp") if key in short})
        does = together(filter(None, (self.does, Effects(**short))))
        if (books, does) == (NOTHING, NOTHING) and self.text and not self.does:
            is_all_that_is_known = all(map(self.unknown, ("does", *self.short_ways)))
            does = (is_all_that_is_known and understood(self.text)) or Effects(remind=self.text)
        use = None if self.use == "always" else self.use
        on_rolls = limited(does, range=self.range, altitude=self.altitude, use=use, salvo=bool(use and short))
        return (*clauses(books), *on_rolls)


class AreaCard(Card, frozen=True):
    """One Area of the Tactical Display, where the physical board differs from the assumed layout."""

    touches: Annotated[tuple[Area, ...] | None, Field("Touches", each(formats.AREA), kind="rare", depth="board")] = None


class ZampolitDeckCard(Card, frozen=True):
    text: Annotated[Text | None, _TEXT] = None
    effects: Annotated[Effects | None, _EFFECTS] = None
    on_success: Annotated[Effects | None, _term("Success of the Primary", FX, "", "on success {}")] = None
    on_failure: Annotated[Effects | None, _term("Failure of the Primary", FX, shown="on failure {}")] = None
    optional: Annotated[bool | None, _term("Optional", MARK, "the CO may override it")] = None

    @property
    def is_optional(self) -> bool:
        """Whether it is marked so, or its words begin so."""
        return bool(self.optional or (self.effects and self.effects.optional))

    @property
    def clauses(self) -> tuple[Effects, ...]:
        later = (*limited(self.on_success, outcome="success"), *limited(self.on_failure, outcome="failure"))
        return (*clauses(self.effects), *later)


class EventCard(Card, frozen=True):
    """One section of an Event card."""

    phase: Annotated[Leg | None, Field("Phase", formats.PHASE, shown="{}", kind="rare")] = None  # None: any
    text: Annotated[Text | None, _TEXT] = None
    effects: Annotated[Effects | None, _EFFECTS] = None
    attack: Annotated[
        Attack | None, Field("Attack numbers", _ATTACK, "such as 3/6/9", "attacks on {}", kind="rare")
    ] = None
    attacks: Annotated[Draws | None, _term("Attacks", DRAWS, "how many, if not one", "{} time{s}")] = None
    cancel: Annotated[
        Cancel | None, _term("The weapon that cancels an attack", one_of(Cancel, "KIND"), shown="cancelled by {}")
    ] = None
    rescue: Annotated[bool | None, _term("Rescue", MARK, "it brings back a missing Pilot")] = None
    ground: Annotated[bool | None, _term("About Sites or Target Traits", MARK)] = None

    @property
    def its_attacks(self) -> Attacks | None:
        """Its attacks, whether they are typed as figures or in words."""
        if self.attack or self.attacks or self.cancel:
            return Attacks(self.attack or (), self.attacks or 1, self.cancel)
        return next((clause.attacks for clause in clauses(self.effects) if clause.attacks), None)

    def __post_init__(self) -> None:
        _rising(self.attack, "attack")


class AssetCard(Card, frozen=True):
    """A Squadron Asset."""

    text: Annotated[Text | None, _TEXT] = None
    cost: Annotated[Amount | None, Field("SO for the Average side", AMOUNT, shown="Average {} SO")] = None
    cost_by_length: ByLength = None
    veteran_cost: Annotated[Amount | None, Field("SO for the Veteran side", AMOUNT, shown="Veteran {} SO")] = None
    veteran_cost_by_length: ByLength = None
    effects: Annotated[Effects | None, _EFFECTS._replace(kind="rare")] = None
    veteran_effects: Annotated[
        Effects | None, Field("Veteran effects", FX, "if they differ", "Veteran: {}", kind="rare")
    ] = None


class Expansion(Card, frozen=True):
    """What the player has said of one expansion."""

    owned: bool | None = None


def _rising(numbers: tuple[int, ...] | None, key: str) -> None:
    if numbers and list(numbers) != sorted(numbers):
        raise ValueError(f"the {key} numbers must run from lowest to highest")
