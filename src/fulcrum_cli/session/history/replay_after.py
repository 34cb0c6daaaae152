"""Playing the entries that follow a correction again, on top of it.

An entry's stored changes are the authority. Today's rules only tell what difference the correction makes to them.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from msgspec import to_builtins
from msgspec.structs import replace

from fulcrum_cli.model.actions.day import Adjust
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import Box, overlay
from fulcrum_cli.model.cards.missing import MissingValuesError
from fulcrum_cli.model.errors import FulcrumError, Refusal
from fulcrum_cli.model.facts import Fact, for_the_record
from fulcrum_cli.model.journal import Change, Document, Entry
from fulcrum_cli.model.names import listed
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.session.history import timeline
from fulcrum_cli.session.history.replay import (
    Replayed,
    ReplayEnvironment,
    action_of,
    as_played,
    as_recorded,
    figures,
    replay,
)
from fulcrum_cli.store import campaign_file, changes, schema

INSTEAD = (
    "Nothing was changed. Amend or strike out that entry first.",
    Step(Adjust(), "Or put today's numbers right with"),
)
STORED = "stands as it was recorded, since today's rules would not play it that way."
SHOWN = 8
NOT_NEWS = ("result", "card", "reminder")

# From the corrected campaign, an entry, the cards that it was played with and how it then went: how both now read.
Again = Callable[[Campaign, Entry, Box, Replayed], tuple[Entry, Replayed]]


class Misfit(Refusal):
    """An entry that cannot be played again."""

    def __init__(self, entry: Entry, why: str, cause: str) -> None:
        super().__init__(f"Entry {entry.seq} ({entry.command}) {why}\n  {cause}", *INSTEAD)


@contextmanager
def _blaming(entry: Entry, why: str) -> Iterator[None]:
    try:
        yield
    except MissingValuesError as need:
        cards = listed(dict.fromkeys(want.about for want in need.wants if want.about))
        raise Misfit(entry, why, need.message or f"More must first be known of {cards or 'what happened'}.") from None
    except FulcrumError as error:
        raise Misfit(entry, why, error.message) from None


def document_of(campaign: Campaign) -> Document:
    """Return a campaign's document without the dice counter, which is set once, at the end, and never lowered."""
    return campaign_file.document_of(replace(campaign, dice_rolled=0))


def uncounted(document: Document) -> Document:
    return {key: value for key, value in document.items() if key != "dice_rolled"}


def unaltered(campaign: Campaign, entry: Entry, held: Box, same: Replayed) -> tuple[Entry, Replayed]:
    env = ReplayEnvironment(entry, held, most_overrides=max(len(same.overrides), len(entry.served.overrides)))
    again = replay(campaign, action_of(entry), env)
    if again.dice != same.dice:
        raise Refusal("It now needs other dice.")
    return _with_lost_cards(entry, campaign, env), again


def _with_lost_cards(entry: Entry, campaign: Campaign, env: ReplayEnvironment) -> Entry:
    """If the correction took away the entry that brought a card, the next one to use it now brings it."""
    _, served = env.boxes
    cards = served
    for (card_type, name), card in env.read.items():
        at_hand = overlay(card_type.get(served, name), card_type.get(campaign.cards, name))
        if overlay(card, at_hand) != at_hand:
            cards = overlay(cards, card_type.only(name, card))
    return entry if cards is served else replace(entry, served=replace(entry.served, cards=to_builtins(cards)))


class Carried(NamedTuple):
    rewritten: list[Entry]  # the entries that change
    news: list[Entry]  # those again, with only the facts that are new
    document: Document  # the last state
    stored: list[Entry]  # the actions that today's rules could not play at all


def carry_on(was: Document, now: Document, later: list[Entry], play_again: Again = unaltered) -> Carried:
    """Carry the `later` entries over from the state that `was` to the corrected one."""
    carried = Carried([], [], now, [])
    was = uncounted(was)
    old, new = timeline.campaign_of(was, 0), timeline.campaign_of(now, 0)
    for entry in later:
        recorded = uncounted(changes.patch(was, entry.changes))
        before, day, revised, fresh = now, new.day, entry, []
        unexplained = had = changes.diff(was, recorded)
        if played := _play_both(old, new, entry, recorded, play_again):
            same, revised, again = played
            old, new, now = same.campaign, again.campaign, document_of(again.campaign)
            unexplained = changes.diff(document_of(old), recorded)  # what the rules of its day did otherwise
            fresh = [fact for fact in again.facts if fact not in same.facts]
            if unexplained and figures(again.facts) != figures(same.facts) != figures(entry.facts):
                raise Misfit(entry, STORED, "The correction bears on its figures.")
            if again.facts != same.facts and (not unexplained or figures(same.facts) == figures(entry.facts)):
                revised = replace(revised, facts=for_the_record(again.facts))
            if again.read != same.read:
                revised = replace(revised, read=again.read)
        elif entry.kind == "action":
            carried.stored.append(entry)
        if unexplained:
            with _blaming(entry, STORED if entry.kind == "action" else "masks the correction."):
                now = _with_stored(now, unexplained, by_hand=entry.kind == "edit")
                old, new = timeline.campaign_of(recorded, entry.seq), timeline.campaign_of(now, entry.seq)
        made = changes.diff(before, now)
        if revised != entry or _by_path(made) != _by_path(had):
            carried.rewritten.append(replace(revised, changes=made, day=day))
            carried.news.append(replace(revised, facts=tuple(fresh)))
        was = recorded
    return carried._replace(document=now)


def _play_both(
    old: Campaign, new: Campaign, entry: Entry, recorded: Document, play_again: Again
) -> tuple[Replayed, Entry, Replayed] | None:
    """Return how an entry went, how it now reads and how it now goes; or None if today's rules cannot tell."""
    if entry.kind != "action":
        return None
    if same := as_played(old, entry):
        with _blaming(entry, "no longer fits."):
            return same, *play_again(new, entry, old.cards, same)
    same = as_recorded(entry, timeline.campaign_of(recorded, entry.seq))
    with suppress(FulcrumError):  # the correction may be the very value that it was played without
        return same, *play_again(new, entry, old.cards, same)
    return None


def _with_stored(document: Document, stored: tuple[Change, ...], *, by_hand: bool) -> Document:
    """Apply stored changes to a corrected state. Refuse if one of them did not start from what is there now."""
    for change in stored:
        if change.path[0] == "cards" and (not by_hand or changes.at(document, change.path) == change.after):
            # A card's values as corrected outrank those that it brought.
            fitting = [each for each in changes.by_value(change) if changes.at(document, each.path) == each.before]
            document = changes.patch(document, fitting)
        elif changes.at(document, change.path) == change.before and changes.at(document, change.path[:-1]) is not None:
            document = changes.patch(document, [change])
        else:
            how = " by hand" if by_hand else ""
            raise Refusal(f"It set {schema.place(change.path)}{how}, which the correction also changes.")
    return document


def _by_path(made: tuple[Change, ...]) -> dict[tuple[str, ...], Change]:
    return {change.path: change for change in made}


def newsworthy(changed: list[Entry]) -> list[Entry]:
    return [entry for entry in changed if any(fact.kind not in NOT_NEWS for fact in entry.facts)]


def facts(changed: list[Entry]) -> Iterator[Fact]:
    """Yield what the first few changed entries now give."""
    news = newsworthy(changed)
    for entry in news[:SHOWN]:
        yield Fact("heading", note=f"Entry {entry.seq} ({entry.command}) now gives:")
        yield from (fact for fact in entry.facts if fact.kind not in NOT_NEWS)
    if len(news) > SHOWN:
        yield Fact("note", note=f"... and {len(news) - SHOWN} more entries change.")
