"""Correcting a card: the entries that read it are played again with the right figures, in the same undo step."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

import msgspec
from msgspec.structs import replace

from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.board import DealTarget
from fulcrum_cli.model.actions.day import DrawTarget, EnterCards, EnterSheet
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import AREAS, CARD_TYPES, SKILLS, Box, overlay, reading
from fulcrum_cli.model.cards.revisions import replacements, revisions
from fulcrum_cli.model.errors import Damaged, FulcrumError, Refusal
from fulcrum_cli.model.facts import Fact
from fulcrum_cli.model.journal import Die, Document, Entry
from fulcrum_cli.model.remedies import Add
from fulcrum_cli.rules import dispatch
from fulcrum_cli.rules.core import skills
from fulcrum_cli.session import commit, remembering, standalone
from fulcrum_cli.session.history import replay_after, timeline, typed_figures
from fulcrum_cli.session.history.replay import Replayed, ReplayEnvironment, action_of, figures, replay
from fulcrum_cli.session.live import RunOptions
from fulcrum_cli.session.result import Result
from fulcrum_cli.store import changes, journal
from fulcrum_cli.store.campaign_file import State
from fulcrum_cli.store.home import Home

Spell = Callable[[Action], str]


def correct(path: Path, action: EnterCards | EnterSheet, run_options: RunOptions, home: Home | None) -> Result:
    """Record a `card` command. If an entry no longer fits, refuse it; when it is forced, the past is left as it is."""
    with commit.opened(path, run_options, home) as saved:
        before = saved.campaign
        env = commit.environment_for(before, run_options, home)
        done = commit.work_out(before, action, env)
        entry, state = commit.draft(saved, before, action, env, done)
        facts, carried = done.facts, None
        try:
            known = overlay(_skills_it_brings(before, done.campaign), env.typed)
            carried = rescored(timeline.in_effect(saved.entries()), entry, known, run_options.spell)
        except (replay_after.Misfit, Damaged) as error:
            if not run_options.force:
                error.remedies = (*error.remedies, Add("force", "To correct the card only from now on"))
                raise
            saved.notices.append("The card is corrected from now on. Earlier entries keep their scores.")
        if carried:
            campaign = timeline.campaign_of(carried.document, entry.seq)
            state = commit.checked(replace(campaign, dice_rolled=state.campaign.dice_rolled))
            entry = _holding(entry, carried, state, saved.document)
            facts += (*replay_after.facts(carried.news), Fact("result", what="rescore", after=list(entry.targets)))
            saved.notices += _notices(carried, saved.entries())
        seq = commit.record(saved, entry, state, run_options, home)
    result = standalone.finish(facts, env, saved.notices, remembering.step_of(entry, entry))
    books = tuple(change for change in entry.changes if carried and change.path[0] != "cards")
    return result._replace(before=before, after=state.campaign, seq=seq, changes=books)


def _skills_it_brings(before: Campaign, after: Campaign) -> Box:
    """Return the cards of the Skills that had been left off a Pilot's card."""
    new = (name for who in before.pilots for name in skills.held(after, who) if name not in skills.held(before, who))
    return Box(skills={name: SKILLS.get(after.cards, name) for name in new if SKILLS.spelling(after.cards, name)})


def rescored(steps: list[Entry], correction: Entry, typed: Box, spell: Spell | None) -> replay_after.Carried | None:
    """Play `steps` and then `correction` again, as if `typed` had been known. Return None if no score changes."""
    cards = {card_type.id(name) for card_type in CARD_TYPES for name in card_type.of(typed)}
    readers = [at for at, entry in enumerate(steps) if _has_read(entry, cards)]
    if unsaid := [at for at, entry in enumerate(steps) if entry.kind == "action" and entry.read is None]:
        readers += islice(_readers_in_format_1(steps[: unsaid[-1] + 1], cards), 1)
    if not readers:
        return None

    start, later = replay_after.uncounted(journal.fold(steps[: min(readers)])), [*steps[min(readers) :], correction]
    carried = replay_after.carry_on(start, start, later, partial(_with_figures, known=typed, spell=spell))
    if replacements(timeline.campaign_of(journal.fold(steps), steps[-1].seq).cards, typed):
        for entry in carried.stored:
            if entry.read is None or _has_read(entry, cards):
                raise replay_after.Misfit(entry, replay_after.STORED, "It may have been scored with the old figure.")
    news = [entry for entry in carried.news if figures(fact for fact in entry.facts if fact.kind != "heading")]
    carried = carried._replace(news=news)
    rerolled = any(fact.kind == "roll" for entry in carried.news for fact in entry.facts)
    return carried if rerolled or _books(carried.document) != _books(journal.fold([*steps, correction])) else None


def _has_read(entry: Entry, cards: set[str]) -> bool:
    """Return whether an entry read one of those cards. The board reads its Areas all at once, and by no name."""
    on_the_board = entry.action.get("type", "").startswith("board")
    return any(card in (entry.read or ()) or (on_the_board and card.startswith(f"{AREAS.key}.")) for card in cards)


def _readers_in_format_1(steps: list[Entry], cards: set[str]) -> Iterator[int]:
    """Yield the places of the entries that read one of those cards, where the journal does not say."""
    document: Document = {}
    for at, entry in enumerate(steps):
        if entry.kind == "action" and entry.read is None:
            campaign = timeline.campaign_of(document, entry.seq)
            with reading(campaign.cards) as (held, read), suppress(FulcrumError):
                dispatch.apply(replace(campaign, cards=held), action_of(entry), ReplayEnvironment(entry, held))
            if _has_read(replace(entry, read=tuple(read)), cards):
                yield at
        document = changes.patch(document, entry.changes)


def _books(document: Document) -> Document:
    return {key: value for key, value in replay_after.uncounted(document).items() if key != "cards"}


def _holding(correction: Entry, carried: replay_after.Carried, state: State, before: Document) -> Entry:
    """Return the one entry that holds a correction and all that it rescores. Among those is itself, as it now reads."""
    earlier = [entry for entry in carried.rewritten if entry.seq != correction.seq]
    itself = next((entry for entry in carried.rewritten if entry.seq == correction.seq), correction)
    return replace(
        correction,
        targets=tuple(entry.seq for entry in replay_after.newsworthy(carried.news) if entry.seq != correction.seq),
        rewritten=(*earlier, replace(itself, state=state.hash)),
        changes=changes.diff(before, state.document),
        state=state.hash,
    )


def _notices(carried: replay_after.Carried, entries: list[Entry]) -> list[str]:
    forced = {entry.seq: len(entry.served.overrides) for entry in timeline.in_effect(entries)}
    return [
        f"Entry {entry.seq} stands as it was played, though: {' '.join(entry.served.overrides)}"
        for entry in carried.rewritten
        if entry.seq in forced and len(entry.served.overrides) > forced[entry.seq]
    ]


class _Rescoring(ReplayEnvironment):
    """What was played on the table stands, even if the right figures would have forbidden it.

    A die goes only to the kind of roll that it was rolled for, and one that is no longer needed is kept.
    """

    def __init__(self, entry: Entry, held: Box, rolled_for: list[str]) -> None:
        super().__init__(entry, held)
        self.unused = list(zip(rolled_for, entry.served.dice, strict=False))
        self.surplus = entry.served.dice[len(rolled_for) :]
        self.used: list[Die] = []

    def roll(self, purpose: str) -> int:
        kind = self.kind_of(purpose)
        found = next((each for each in self.unused if each[0] == kind), None)
        if not found:
            raise Refusal(f"It now needs a die that was never rolled, for {purpose}.")
        self.unused.remove(found)
        self.used.append(found[1])
        self.purposes.append(kind)
        return found[1].face

    @property
    def dice(self) -> tuple[Die, ...]:
        return (*self.used, *(die for _, die in self.unused), *self.surplus)


def _with_figures(
    campaign: Campaign, entry: Entry, held: Box, same: Replayed, known: Box, spell: Spell | None
) -> tuple[Entry, Replayed]:
    """Return the entry as it would read had those figures been `known`, and how it then goes.

    They become its answers, and replace what was typed in it, so that it replays like any other entry.
    """
    answers, held = msgspec.convert(entry.served.answers, Box), overlay(held, known)
    if replacements(answers, known) or all(any(revisions(cards, known)) for cards in (campaign.cards, answers)):
        entry = replace(entry, served=replace(entry.served, answers=msgspec.to_builtins(overlay(answers, known))))

    was = action_of(entry)
    action = typed_figures.corrected(was, replacements(same.typed, known))
    if isinstance(action, DealTarget) and not _deals_the_same(campaign, action, entry, held, same):
        action = DrawTarget(same.campaign.daybook.drawn[-1])
    env = _Rescoring(entry, held, same.dice)
    again = replay(campaign, action, env)
    if env.dealt and again.campaign.discards != same.campaign.discards:
        raise Refusal("The same dice would now deal another card.")
    if action != was:
        entry = replace(entry, action=msgspec.to_builtins(action), command=spell(action) if spell else entry.command)
    served = replace(entry.served, dice=env.dice, overrides=tuple(env.overrides))
    return replace(entry, served=served), again


def _deals_the_same(campaign: Campaign, action: DealTarget, entry: Entry, held: Box, same: Replayed) -> bool:
    """Return whether the same Target is dealt again. Once another Target is Destroyed, the deck differs."""
    env = _Rescoring(entry, held, same.dice)
    try:
        return dispatch.apply(campaign, action, env)[0].daybook.drawn[-1:] == same.campaign.daybook.drawn[-1:]
    except FulcrumError:
        return False
