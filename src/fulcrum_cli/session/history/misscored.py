"""After a card is corrected: which entries were scored with its old figures, and what will put them right."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import dropwhile

import msgspec
from msgspec.structs import replace

from fulcrum_cli.model.actions.day import Adjust
from fulcrum_cli.model.actions.tools import Rescore
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import Box
from fulcrum_cli.model.cards.revisions import revisions
from fulcrum_cli.model.errors import Damaged, FulcrumError
from fulcrum_cli.model.facts import Fact
from fulcrum_cli.model.journal import Document, Entry
from fulcrum_cli.model.names import listed
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.session.history import replay_after, rescore, timeline
from fulcrum_cli.session.history.replay import Replayed, as_played
from fulcrum_cli.store import changes, journal
from fulcrum_cli.store.saved import Saved

MOST_NAMED = 5


def warnings(saved: Saved, correction: Entry, typed: Box) -> list[Fact]:
    """`saved` does not have the correction yet. A damaged journal is no reason to refuse a card."""
    cards = {each.key[:2] for each in revisions(saved.campaign.cards, typed)}
    if not cards:
        return []
    with suppress(Damaged):
        steps = timeline.in_effect(saved.entries())
        mention = re.compile("|".join(_pattern(*card) for card in cards), re.IGNORECASE)
        since = list(dropwhile(lambda entry: not mention.search(msgspec.json.encode(entry).decode()), steps))
        start = journal.fold(steps[: len(steps) - len(since)])
        if wrong := dict(_scored_otherwise(start, since, typed)):
            return list(_advice([*steps, correction], wrong))
    return []


def _pattern(card_type: str, name: str) -> str:
    """No entry can have used a card before one has named it."""
    if card_type == "targets":
        return rf'("target":|#){name}\b'
    if card_type == "areas":
        return '"board"'
    return r"[ -]?".join(filter(str.isalnum, name.partition(" (")[0]))


def _scored_otherwise(document: Document, steps: list[Entry], typed: Box) -> Iterator[tuple[int, bool]]:
    """Each entry that goes otherwise with those figures, from the same state; and whether a roll of it does."""
    campaign: Campaign | None = None
    for entry in steps:
        before, campaign = campaign or replay_after.campaign_of(document, entry.seq), None
        document = changes.patch(document, entry.changes)
        if entry.kind != "action":
            continue
        if not (same := as_played(before, entry)):
            continue
        campaign = same.campaign
        try:
            _, again = rescore.with_figures(before, entry, before.cards, same, typed)
        except FulcrumError:
            yield entry.seq, True
            continue
        if _rolls(again) != _rolls(same) or replace(again.campaign, cards=campaign.cards) != campaign:
            yield entry.seq, _rolls(again) != _rolls(same)


def _rolls(played: Replayed) -> list[object]:
    return [(fact.dice, fact.after, fact.note) for fact in played.facts if fact.kind == "roll"]


def _advice(steps: list[Entry], wrong: dict[int, bool]) -> Iterator[Fact]:
    """The rescoring is tried before it is offered. It starts after any entry that it could not get past."""
    stuck: list[Entry] = []
    misfit = None
    left = [entry for entry in steps if entry.seq in wrong]
    while left:
        at = steps.index(left[0])
        try:
            _, _, document = rescore.played_again(journal.fold(steps[:at]), steps[at:])
        except replay_after.Misfit as error:
            misfit, beyond = error, steps[steps.index(error.entry) + 1 :]
            stuck += [entry for entry in left if entry not in beyond]
            left = [entry for entry in left if entry in beyond]
            continue
        if any(wrong[entry.seq] for entry in left) or _books(document) != _books(journal.fold(steps)):
            remedy = Step(Rescore(left[0].seq), "To work the books out again, with the same dice")
            yield Fact("warning", note=f"Scored before this was known: {_named(left)}.", remedy=remedy)
            yield Fact("result", what="rescore", after=[entry.seq for entry in left])
        break
    if misfit:
        note = f"Scored before this was known, and cannot be worked out again as it stands: {_named(stuck)}."
        remedy = Step(Adjust(), f"Amend entry {misfit.entry.seq} first, or put today's numbers right with")
        yield Fact("warning", note=f"{note} Entry {misfit.entry.seq}: {misfit.cause}", remedy=remedy)


def _books(document: Document) -> Document:
    return {key: value for key, value in replay_after.uncounted(document).items() if key != "cards"}


def _named(entries: list[Entry]) -> str:
    named = [f"entry {entry.seq} ({entry.command})" for entry in entries[:MOST_NAMED]]
    return listed([*named, f"{len(entries) - MOST_NAMED} more"] if len(entries) > MOST_NAMED else named)
