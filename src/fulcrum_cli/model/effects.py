"""The one vocabulary of effects, and its text form: pairs such as `so=-1/2/3,loyalty=1`."""

import re
from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple

from msgspec.structs import replace

from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.fields import Field, declared, fields_of
from fulcrum_cli.model.cards.formats import MARK, MODIFIER, TextFormat
from fulcrum_cli.model.data import Data, non_default_fields
from fulcrum_cli.model.errors import BadValue
from fulcrum_cli.model.vocabulary import Amount, Name, Number, Positive, Text, Trait

_AMOUNT = formats.adding(formats.AMOUNT)
_REMINDER = formats.TEXT._replace(add="{}; {}".format)


Step = Literal["draw", "launch", "flight", "fight"]  # the Target draw; take-off; any phase in the air; Over-Target


class Lasts(NamedTuple):
    """Declares that an effect is a modifier, which stays in force for a rule to read with `lasting.in_force`."""

    step: Step  # the last at which it can change anything
    each_pilot: bool = False  # it can hold for some Pilots and not for others


_FIGHT, _HIS_ROLLS, _HIS_FLIGHT = Lasts("fight"), Lasts("fight", each_pilot=True), Lasts("flight", each_pilot=True)


class Effects(Data, frozen=True):
    """What a card, an Event or an adjustment does."""

    so: Annotated[Amount, Field("SO", _AMOUNT, "gained, or lost: -2, or -1/2/3 by length", "{signed} SO")] = 0
    vp: Annotated[Amount, Field("VP", _AMOUNT, "gained or lost", "{signed} VP")] = 0
    loyalty: Annotated[Amount, Field("Loyalty", _AMOUNT, "steps to the right", "Loyalty {signed}")] = 0
    intel: Annotated[Amount, Field("Intel", _AMOUNT, "steps", "Intel {signed}")] = 0
    infra: Annotated[Amount, Field("Infra", _AMOUNT, "steps", "Infra {signed}")] = 0
    ops: Annotated[Amount, Field("Ops", _AMOUNT, "steps", "Ops {signed}")] = 0
    stress: Annotated[Amount, Field("Stress", _AMOUNT, "for each Pilot touched", "{signed} Stress")] = 0
    xp: Annotated[Amount, Field("XP", _AMOUNT, "for each Pilot touched", "{signed} XP")] = 0
    grounded: Annotated[bool, Field("Grounded", MARK, "they miss the next Mission")] = False
    end_campaign: Annotated[bool, Field("Ends the campaign", MARK, "it is rated Dismal")] = False
    discard_improvements: Annotated[
        Amount, Field("Improvements discarded", _AMOUNT, "they leave play, unscored", "discard {} Improvements")
    ] = 0
    discard: Annotated[
        tuple[Positive, ...], Field("Which Improvements", formats.each(formats.TARGET), shown="discard Target {}")
    ] = ()
    pilots: Annotated[
        tuple[Name, ...],
        Field("Whom it touches", formats.each(formats.PILOT), "names, random, co or zampolit", "for {}", "pilot"),
    ] = ()
    remind: Annotated[Text, Field("Reminder", _REMINDER, "shown while it lasts", "{}")] = ""
    ata: Annotated[Number, Field("Air-to-Air", MODIFIER, "on your rolls", "{signed} Air-to-Air"), _HIS_ROLLS] = 0
    atg: Annotated[Number, Field("Air-to-Ground", MODIFIER, "on your rolls", "{signed} Air-to-Ground"), _HIS_ROLLS] = 0
    enemy: Annotated[Number, Field("Enemy rolls", MODIFIER, "a modifier", "{signed} on enemy rolls"), _HIS_FLIGHT] = 0
    turns: Annotated[Number, Field("Turns", MODIFIER, "more or fewer", "{signed} Turn{s}"), _FIGHT] = 0
    draws: Annotated[
        Number, Field("Target draws", MODIFIER, "more or fewer", "{signed} Target draw{s}"), Lasts("draw")
    ] = 0
    sites: Annotated[Number, Field("Center Sites", MODIFIER, "more or fewer", "{signed} Site{s}"), _FIGHT] = 0
    bandits: Annotated[Number, Field("Center Bandits", MODIFIER, "more or fewer", "{signed} Bandit{s}"), _FIGHT] = 0
    approach_sites: Annotated[
        Number, Field("Approach Sites", MODIFIER, "in each", "{signed} Approach Site{s}"), _FIGHT
    ] = 0
    approach_bandits: Annotated[
        Number, Field("Approach Bandits", MODIFIER, "in each", "{signed} Approach Bandit{s}"), _FIGHT
    ] = 0
    site_rolls: Annotated[
        Number, Field("Sites' rolls", MODIFIER, "a modifier", "{signed} on Sites' rolls"), _HIS_ROLLS
    ] = 0
    bandit_rolls: Annotated[
        Number, Field("Bandits' rolls", MODIFIER, "a modifier", "{signed} on Bandits' rolls"), _HIS_ROLLS
    ] = 0
    extra_hits: Annotated[
        Number, Field("Extra Hits", MODIFIER, "that a Target takes", "{signed} Target Hit{s}"), _FIGHT
    ] = 0
    wp: Annotated[Number, Field("Weight Points", MODIFIER, "for each Aircraft", "{signed} WP"), _HIS_FLIGHT] = 0
    max_aircraft: Annotated[
        Number, Field("Aircraft limit", MODIFIER, "more or fewer", "{signed} Aircraft allowed"), Lasts("launch")
    ] = 0
    only: Annotated[
        Trait | None,
        Field(
            "Only against",
            formats.one_of(Trait, "TRAIT"),
            "the Trait of the Targets that it touches",
            "against {} Targets",
        ),
    ] = None


MODIFIERS = declared(Effects, Lasts)
LASTING = (*MODIFIERS, "remind")
_QUALIFIERS = ("pilots", "only")  # they say whom the others touch


def labels(effects: Effects, keys: Iterable[str]) -> list[str]:
    """Return the labels of those of `keys` that these effects have."""
    return [fields_of(Effects)[key].label for key in keys if getattr(effects, key)]


def immediate(effects: Effects) -> list[str]:
    """Return the labels of the effects that happen once, at once."""
    return labels(effects, (key for key in fields_of(Effects) if key not in (*LASTING, *_QUALIFIERS)))


def read_at(effects: Effects, *steps: Step) -> list[str]:
    """Return the labels of the modifiers that can change nothing after one of these steps."""
    return labels(effects, (key for key, lasts in MODIFIERS.items() if lasts.step in steps))


class Overkill(Effects, frozen=True):
    hits: Positive | None = None

    @property
    def reward(self) -> Effects:
        return replace(Effects(), **non_default_fields(replace(self, hits=None)))


def combined(one: Effects, other: Effects) -> Effects:
    sums = {}
    for key, value in non_default_fields(other).items():
        add = fields_of(Effects)[key].text_format.add
        sums[key] = add(getattr(one, key), value) if add and getattr(one, key) else value
    return replace(one, **sums)


def _read(word: str) -> Effects:
    """A reminder may hold commas."""
    keys = {field.word: key for key, field in fields_of(Effects).items()}
    starts = "|".join(each.replace("-", "[-_ ]?") for each in keys)
    effects = Effects()
    for part in re.split(rf",\s*(?=[\w-]+\s*=|(?:{starts})\s*(?:,|$))", word, flags=re.IGNORECASE):
        left, sign, right = part.partition("=")
        key = keys[formats.one_of(keys, pilots="pilot").read(left)]
        text_format = fields_of(Effects)[key].text_format
        if not sign and text_format is not MARK:
            raise BadValue(f"{formats.quote(left)} needs a value, as in so=-1/2/3,loyalty=1.")
        value: object = text_format.read(right) if sign else True
        effects = combined(effects, replace(Effects(), **{key: value}))
    return effects


def _write(effects: Effects) -> str:
    fields = fields_of(Effects)
    pairs = [
        fields[key].word if value is True else f"{fields[key].word}={fields[key].text_format.write(value)}"
        for key, value in non_default_fields(effects).items()
    ]
    return ",".join(pairs) or "so=0"


def _read_overkill(word: str) -> Overkill:
    """`10`; or, with its reward, `10,vp=1`."""
    hits, *reward = re.split(r"[,\s]+", word.strip(), maxsplit=1)
    return replace(
        Overkill(hits=formats.NEEDED.read(hits)), **non_default_fields(_read(reward[0]) if reward else Effects())
    )


def _write_overkill(overkill: Overkill) -> str:
    parts = [str(overkill.hits)] if overkill.hits else []
    if overkill.reward != Effects():
        parts.append(_write(overkill.reward))
    return ",".join(parts)


FX = TextFormat(_read, "FX", _write, add=combined)
WHILE_IN_PLAY = Field("While in play", FX, "such as extra-hits=1,only=hard", "while in play: {}")
EACH_DAY = Field("Each Day", FX, "such as so=-1", "each Day: {}")
OVERKILL = TextFormat(_read_overkill, "N", _write_overkill)
