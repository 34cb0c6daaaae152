"""The effects that are in force: those kept from cards, and those of Improvements and of the tracks' spaces."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fulcrum_cli.model.campaign import Campaign, Lasting
from fulcrum_cli.model.cards.box import SHEETS, Box, once_per_box
from fulcrum_cli.model.cards.fields import fields_of
from fulcrum_cli.model.cards.target import TargetCard
from fulcrum_cli.model.effects import LASTING, MODIFIERS, Effects
from fulcrum_cli.model.facts import Term
from fulcrum_cli.model.vocabulary import TRACKS, Track, title
from fulcrum_cli.rules.core import improvement_text, tracks

ZAMPOLIT = "Zampolit"  # the source of a Zampolit card's effects


class Source(NamedTuple):
    name: str
    effects: Effects
    exempt: str | None = None  # the Pilot whom it spares, unless it names him


def while_in_play(card: TargetCard) -> Effects | None:
    return card.while_in_play or improvement_text.effects_of(card.improvement or "")


def from_improvements(campaign: Campaign) -> Iterator[Source]:
    for target in campaign.improvements:
        if effects := while_in_play(campaign.target(target)):
            yield Source(f"Improvement #{target}", effects)


@once_per_box
def _tracks_with(box: Box, sheet: str, key: str) -> tuple[Track, ...]:
    """Those on which some space has such effects. Most have none."""
    card = SHEETS.get(box, sheet)
    rows = {track: tuple(singles.values()) for track, singles in (card.spaces or {}).items()} | (card.tracks or {})
    return tuple(track for track in TRACKS if any(getattr(space, key, None) for space in rows.get(track, ())))


def from_spaces(campaign: Campaign, key: str = "while_in_play") -> Iterator[Source]:
    for track in _tracks_with(campaign.cards, campaign.sheet, key):
        if effects := getattr(tracks.space(campaign, track), key, None):
            yield Source(f"{title(track)} track", effects)


def from_cards(campaign: Campaign) -> Iterator[Source]:
    """The effects that were kept from cards. The CO is exempt from a Zampolit card's (ruling D2)."""
    for each in campaign.effects:
        yield Source(each.source, each.effects, campaign.co if each.source == ZAMPOLIT else None)


def each_day(campaign: Campaign) -> list[Source]:
    printed = ((target, campaign.target(target).each_day) for target in campaign.improvements)
    improvements = [Source(f"Improvement #{target}", effects) for target, effects in printed if effects]
    return [*improvements, *from_spaces(campaign, "each_day")]


def in_force(campaign: Campaign, key: str, who: str | None = None, target: int | None = None) -> tuple[Term, ...]:
    """The modifiers of one kind that apply now, to `who`, against `target` or else the Mission's."""
    every = (*from_cards(campaign), *from_spaces(campaign), *from_improvements(campaign))
    return modifiers(campaign, every, key, who, target)


def modifiers(
    campaign: Campaign, sources: Iterable[Source], key: str, who: str | None = None, target: int | None = None
) -> tuple[Term, ...]:
    if not target and campaign.mission:
        target = campaign.mission.target
    found = []
    for name, effects, exempt in sources:
        if not (amount := getattr(effects, key)):
            continue
        touched = who in effects.pilots if effects.pilots else who is None or who != exempt
        if MODIFIERS[key].each_pilot and not touched:
            continue
        if not effects.only or effects.only in campaign.target(target or 0).every_trait:
            found.append(Term(amount, name))
    return tuple(found)


_SCOPES = {"mission": "this Mission", "primary": "Primary Mission", "day": "today", "campaign": "until dropped"}


def in_words(effects: Effects) -> str:
    """Return the effects that last, as they are shown."""
    parts = [fields_of(Effects)[key].show(value) for key in LASTING if (value := getattr(effects, key))]
    only = f", against {title(effects.only)} Targets" if effects.only else ""
    return ", ".join(parts) + only


def for_each_pilot(effects: Effects) -> bool:
    return any(lasts.each_pilot and getattr(effects, key) for key, lasts in MODIFIERS.items())


def describe(lasting: Lasting) -> str:
    whose = f" for {', '.join(lasting.effects.pilots)}" if lasting.effects.pilots else ""
    return f"{lasting.source} ({_SCOPES[lasting.scope]}){whose}: {in_words(lasting.effects)}"
