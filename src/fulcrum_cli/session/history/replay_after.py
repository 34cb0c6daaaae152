"""Playing the entries that follow a correction again, on top of it.

An entry's stored changes are the authority. Today's rules only tell what difference the correction makes to them.
"""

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
from fulcrum_cli.session.history import timeline
from fulcrum_cli.session.history.replay import Replayed, ReplayEnvironment, action_of, as_played, figures, replay
from fulcrum_cli.store import campaign_file, changes, schema

INSTEAD = (
    "Nothing was changed. Amend or strike out that entry first.",
    Step(Adjust(), "Or put today's numbers right with"),
)
_STORED = "stands as it was recorded, since today's rules would not play it that way."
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


def carry_on(
    was: Document, now: Document, later: list[Entry], play_again: Again = unaltered
) -> tuple[list[Entry], list[Entry], Document]:
    """Carry the `later` entries over from the state that `was` to the corrected one.

    Returns the entries that change; those again, with only the facts that are new; and the last state.
    """
    news: list[Entry] = []
    rewritten: list[Entry] = []
    was = uncounted(was)
    old, new = campaign_of(was, 0), campaign_of(now, 0)
    for entry in later:
        recorded = uncounted(changes.patch(was, entry.changes))
        had, before, day = changes.diff(was, recorded), now, new.day
        revised, fresh = entry, []
        if same := as_played(old, entry) if entry.kind == "action" else None:
            with _blaming(entry, "no longer fits."):
                revised, again = play_again(new, entry, old.cards, same)
            old, new, now = same.campaign, again.campaign, document_of(again.campaign)
            drift = changes.diff(document_of(old), recorded)  # what the rules of its day did otherwise
            if again.facts != same.facts:
                revised = replace(revised, facts=for_the_record(again.facts))
                fresh = [fact for fact in again.facts if fact not in same.facts]
            if drift and figures(again.facts) != figures(same.facts) != figures(entry.facts):
                raise Misfit(entry, _STORED, "The correction bears on its figures.")
            if drift and figures(again.facts) == figures(same.facts):
                revised, fresh = replace(revised, facts=entry.facts), []
        else:
            drift = had
        if drift:
            with _blaming(entry, _STORED if entry.kind == "action" else "masks the correction."):
                now = _with_stored(now, drift, by_hand=entry.kind == "edit")
                old, new = campaign_of(recorded, entry.seq), campaign_of(now, entry.seq)
        made = changes.diff(before, now)
        if revised != entry or _by_path(made) != _by_path(had):
            rewritten.append(replace(revised, changes=made, day=day))
            news.append(replace(revised, facts=tuple(fresh)))
        was = recorded
    return rewritten, news, now


def _with_stored(document: Document, stored: tuple[Change, ...], *, by_hand: bool) -> Document:
    """Apply stored changes to a corrected state. Refuse if one of them did not start from what is there now."""
    for change in stored:
        if change.path[0] == "cards" and not by_hand:  # a card's values as corrected outrank those that it brought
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


def facts(changed: list[Entry]) -> Iterator[Fact]:
    news = [entry for entry in changed if any(fact.kind not in NOT_NEWS for fact in entry.facts)]
    for entry in news[:SHOWN]:
        yield Fact("heading", note=f"Entry {entry.seq} ({entry.command}) now gives:")
        yield from entry.facts
    if len(news) > SHOWN:
        yield Fact("note", note=f"... and {len(news) - SHOWN} more entries change.")
