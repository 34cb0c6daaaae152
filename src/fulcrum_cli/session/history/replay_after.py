"""Playing the entries that follow a correction again, on top of it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from msgspec import to_builtins
from msgspec.structs import replace

from fulcrum_cli.model.actions.day import Adjust
from fulcrum_cli.model.campaign import Campaign, blank_campaign
from fulcrum_cli.model.cards.box import Box, overlay
from fulcrum_cli.model.errors import FulcrumError, Refusal
from fulcrum_cli.model.facts import Fact, for_the_record
from fulcrum_cli.model.journal import Change, Document, Entry
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.rules import dispatch
from fulcrum_cli.session.history import timeline
from fulcrum_cli.session.history.replay import Replayed, ReplayEnvironment, action_of, replay
from fulcrum_cli.store import campaign_file, changes, schema

INSTEAD = (
    "Nothing was changed. Amend or strike out that entry first.",
    Step(Adjust(), "Or put today's numbers right with"),
)
SHOWN = 8
NOT_NEWS = ("result", "card", "reminder")

# From the corrected campaign, an entry, the cards that it was played with and how it then went: how both now read.
Again = Callable[[Campaign, Entry, Box, Replayed], tuple[Entry, Replayed]]


class Misfit(Refusal):
    """An entry that cannot be played again."""

    def __init__(self, entry: Entry, why: str, cause: str) -> None:
        super().__init__(f"Entry {entry.seq} ({entry.command}) {why}\n  {cause}", *INSTEAD)
        self.entry, self.cause = entry, cause


@contextmanager
def _blaming(entry: Entry, why: str) -> Iterator[None]:
    try:
        yield
    except FulcrumError as error:
        raise Misfit(entry, why, error.message) from None


def document_of(campaign: Campaign) -> Document:
    """Replays leave the dice counter aside: it is set once, at the end, and never lowered."""
    return campaign_file.document_of(replace(campaign, dice_rolled=0))


def uncounted(document: Document) -> Document:
    return {key: value for key, value in document.items() if key != "dice_rolled"}


def campaign_of(document: Document, seq: int) -> Campaign:
    return timeline.campaign_of(document, seq) if document else blank_campaign()


def unaltered(campaign: Campaign, entry: Entry, held: Box, same: Replayed) -> tuple[Entry, Replayed]:
    env = ReplayEnvironment(entry, held)
    again = Replayed(*dispatch.apply(campaign, action_of(entry), env), env.purposes, env.typed)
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


def carry_on(
    was: Document, now: Document, later: list[Entry], play_again: Again = unaltered
) -> tuple[list[Entry], list[Entry], Document]:
    """Replay each later entry twice: as it was, which must give what the journal records; and after the correction.

    Returns the entries that change; those again, with only the facts that are new; and the last state.
    """
    news: list[Entry] = []
    rewritten: list[Entry] = []
    was = uncounted(was)
    old, new = campaign_of(was, 0), campaign_of(now, 0)
    for entry in later:
        recorded = uncounted(changes.patch(was, entry.changes))
        if entry.kind != "action":
            with _blaming(entry, "masks the correction."):
                edit = changes.diff(was, recorded)
                if masked := [change for change in edit if changes.at(now, change.path) != change.before]:
                    raise Refusal(f"It set {schema.place(masked[0].path)} by hand, which the correction also changes.")
                now = changes.patch(now, edit)
                old, new = campaign_of(recorded, entry.seq), campaign_of(now, entry.seq)
        else:
            with _blaming(entry, "does not replay as it was recorded, perhaps because a rule has since been fixed."):
                same = replay(old, entry, old.cards)
                if document_of(same.campaign) != recorded:
                    raise Refusal("Its result differs.")
            with _blaming(entry, "no longer fits."):
                revised, again = play_again(new, entry, old.cards, same)
            before, now = now, document_of(again.campaign)
            made, had = changes.diff(before, now), changes.diff(was, recorded)
            if revised != entry or again.facts != same.facts or _by_path(made) != _by_path(had):
                rewritten.append(replace(revised, facts=for_the_record(again.facts), changes=made, day=new.day))
                news.append(replace(revised, facts=tuple(fact for fact in again.facts if fact not in same.facts)))
            old, new = same.campaign, again.campaign
        was = recorded
    return rewritten, news, now


def _by_path(made: tuple[Change, ...]) -> dict[tuple[str, ...], Change]:
    return {change.path: change for change in made}


def facts(changed: list[Entry]) -> Iterator[Fact]:
    news = [entry for entry in changed if any(fact.kind not in NOT_NEWS for fact in entry.facts)]
    for entry in news[:SHOWN]:
        yield Fact("heading", note=f"Entry {entry.seq} ({entry.command}) now gives:")
        yield from entry.facts
    if len(news) > SHOWN:
        yield Fact("note", note=f"... and {len(news) - SHOWN} more entries change.")
