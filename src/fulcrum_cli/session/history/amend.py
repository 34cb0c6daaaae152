"""`amend`: correct, strike out or insert one old entry, and play the rest of the campaign again on top of it."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from fulcrum_cli.model.actions import BLANK, Action
from fulcrum_cli.model.actions.setup import NewCampaign
from fulcrum_cli.model.actions.tools import Amend, Show
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import CARD_TYPES, Box, CardType, overlay
from fulcrum_cli.model.data import Card
from fulcrum_cli.model.errors import FulcrumError, Refusal, Stopped
from fulcrum_cli.model.facts import Fact, for_the_record
from fulcrum_cli.model.journal import Die, Document, Entry, ReplayInputs
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.rules import dispatch
from fulcrum_cli.rules.core.dice import fair
from fulcrum_cli.session import commit, remembering, standalone
from fulcrum_cli.session.history import replay_after, rescore, timeline
from fulcrum_cli.session.history.replay import ReplayEnvironment, action_of
from fulcrum_cli.session.live import LiveEnvironment, RunOptions, faces
from fulcrum_cli.session.result import Result
from fulcrum_cli.store import changes, journal
from fulcrum_cli.store.home import Home


class AmendEnvironment(LiveEnvironment):
    """Rolls take the old rolls' dice in order, and a pick takes the dice of the old pick of its kind."""

    def __init__(
        self, run_options: RunOptions, home: Home | None, generated: Iterator[int], old: Entry, before: Campaign
    ) -> None:
        typed = tuple(die.face for die in old.served.dice if die.source == "typed")
        self.new_dice = run_options.dice not in ((), typed)
        if run_options.dice and not self.new_dice:
            run_options = run_options._replace(dice=())
        as_it_was = ReplayEnvironment(old, before.cards)
        super().__init__(
            run_options._replace(answers=overlay(as_it_was.answers, run_options.answers)), home, generated, before
        )
        with suppress(FulcrumError):
            dispatch.apply(before, action_of(old), as_it_was)
        self.picks = [die for place, die in enumerate(old.served.dice) if place in as_it_was.dealt]
        self.rolls = [die for place, die in enumerate(old.served.dice) if place not in as_it_was.dealt]
        self.decks = old.served.names if self.picks else {}

    def remember(self, typed: Box) -> None:
        """An answer was remembered when it was given, and the box may have been corrected since."""
        if any(
            card != card_type.get(self.answers, name)
            for card_type in CARD_TYPES
            for name, card in card_type.of(typed).items()
        ):
            super().remember(typed)

    def _keep(self, die: Die, purpose: str) -> int:
        self.dice.append(replace(die, purpose=purpose))
        return die.face

    def roll(self, purpose: str) -> int:
        if self.rolls and not self.new_dice:
            return self._keep(self.rolls.pop(0), purpose)
        return super().roll(purpose)

    def _old_pick(self, purpose: str) -> Die | None:
        return next((die for die in self.picks if die.purpose == purpose), None)

    def pick(self, purpose: str, names: list[str]) -> tuple[int, list[int]]:
        if self._old_pick(purpose) and not self.spare:
            return fair(len(names), lambda: self.deal(purpose))
        return super().pick(purpose, names)

    def deal(self, purpose: str) -> int:
        if die := self._old_pick(purpose):
            self.picks.remove(die)
            return self._keep(die, purpose)
        return super().deal(purpose)

    def names(self, card_type: CardType[Card]) -> tuple[str, ...]:
        """The same dice deal the same card only from the deck as it then was."""
        if card_type.key in self.decks:
            self.listed[card_type.key] = self.decks[card_type.key]
            return self.decks[card_type.key]
        return super().names(card_type)


def amend(path: Path, amendment: Amend, run_options: RunOptions, home: Home | None) -> Result:
    seq, action, insert, command = amendment.seq, amendment.action, amendment.insert, amendment.command
    with commit.opened(path, run_options) as saved:
        present, entries = saved.campaign, saved.entries()
        steps = timeline.in_effect(entries)
        at = _place(steps, seq, action, insert=insert)
        if not insert and entries[seq - 1].kind == "action" and entries[seq - 1].rewritten:
            raise Refusal(f"Entry {seq} corrected a card, and rescored earlier entries.", "Correct that card again.")
        old, start = steps[at], journal.fold(steps[:at])
        before = timeline.campaign_of(start, seq)
        if insert:
            later, was = steps[at:], start
            heading = f"Inserted before entry {seq}: {command}"
            old = replace(old, seq=entries[-1].seq + 1, targets=(seq,), action={}, served=ReplayInputs())
        else:
            later, was = steps[at + 1 :], changes.patch(start, old.changes)
            heading = f"Entry {seq} now reads: {command}" if action else f"Entry {seq} is struck out: {old.command}"
        env = AmendEnvironment(run_options, home, faces(present.seed, present.dice_rolled), old, before)
        env.practice = present.practice
        if isinstance(action, NewCampaign):
            action = replace(action, name=action.name or present.name, seed=present.seed, practice=present.practice)
        corrected: list[Entry] = []
        document = replay_after.uncounted(start)
        if action:
            try:
                corrected = [replace(_correct(start, before, old, action, env), command=command)]
            except Stopped as stop:
                return standalone.stopped(stop, env)
            document = changes.patch(document, corrected[0].changes)
        is_a_card = any(map(remembering.is_card_command, corrected))
        earlier = None
        if is_a_card:
            earlier = rescore.rescored(steps[:at], corrected[0], env.typed, run_options.spell)
        carried = replay_after.carry_on(was, earlier.document if earlier else document, later)
        rewritten = {
            each.seq: each for each in (*corrected, *(earlier.rewritten if earlier else ()), *carried.rewritten)
        }
        news = [*(earlier.news if earlier else ()), *carried.news]
        rolled = present.dice_rolled + env.rolled
        state = commit.checked(replace(timeline.campaign_of(carried.document, seq), dice_rolled=rolled))
        entry = saved.draft("amend", run_options.command, state, facts=(Fact("heading", note=heading),))
        entry = replace(entry, targets=() if insert else (seq,), rewritten=tuple(rewritten.values()))
        number = commit.record(saved, entry, state, run_options, home)
    shown = _shown(entry, [*(fact for each in corrected for fact in each.facts), *replay_after.facts(news)])
    step = remembering.step_of(entry, old) if is_a_card else None
    if remembering.is_card_command(old) and (not corrected or corrected[0].action != old.action):
        saved.notices += _withdraw(old, entry, env)
    return standalone.finish(shown, env, saved.notices, step)._replace(
        before=present, after=state.campaign, seq=number, changes=entry.changes
    )


def _withdraw(old: Entry, amendment: Entry, env: AmendEnvironment) -> list[str]:
    """Take what an amended `card` command said out of the box. Returns a notice if that cannot be done."""
    try:
        if env.home and env.remembers:
            remembering.remember(env.home, Box(), None, remembering.step_of(amendment, old))
    except FulcrumError as error:
        return [f"The campaign is corrected, but the box keeps the old values: {error.message}"]
    return []


def _shown(entry: Entry, news: list[Fact]) -> tuple[Fact, ...]:
    if not entry.changes:
        news.append(Fact("heading", note="The present state is unchanged."))
    return (*entry.facts, *(fact for fact in news if fact.kind not in replay_after.NOT_NEWS))


def as_typed(path: Path, seq: int) -> str:
    """The command of an entry that is still in effect."""
    steps = timeline.in_effect(commit.read(path).entries())
    return steps[_find(steps, seq)].command


def _find(steps: list[Entry], seq: int) -> int:
    at = next((at for at, step in enumerate(steps) if step.seq == seq), None)
    if at is None:
        raise Refusal(
            f"Entry {seq} is not an action that is still in effect.", Step(Show("history"), "Find its number in")
        )
    return at


def _place(steps: list[Entry], seq: int, action: Action | None, *, insert: bool) -> int:
    at = _find(steps, seq)
    creation = steps[at].action.get("type") == "setup new"
    if isinstance(action, NewCampaign) != creation or steps[at].kind == "start" or (insert and creation):
        remedy = Step(Amend(1, NewCampaign(BLANK, None, 0)), "To correct the campaign's first figures")
        raise Refusal("A journal's first entry makes the campaign, and no other entry can.", remedy)
    return at


def _correct(start: Document, before: Campaign, old: Entry, action: Action, env: AmendEnvironment) -> Entry:
    """Return the entry as it now reads. One that is amended to itself stays as it was recorded."""
    with suppress(FulcrumError):
        if action == action_of(old) and not env.new_dice:
            env.dice += old.served.dice
            return replace(old, changes=tuple(each for each in old.changes if each.path != ("dice_rolled",)))
    after, facts, read = commit.work_out(before, action, env)
    served = env.served(before)
    if isinstance(action, NewCampaign):  # a migrated campaign begins with its own rulings
        after = replace(after, rulings=changes.patch({}, old.changes).get("rulings", {}))
    made = changes.diff(replay_after.uncounted(start), replay_after.document_of(commit.checked(after).campaign))
    targets = old.targets if old.kind != "edit" else ()
    typed, facts = msgspec.to_builtins(action), for_the_record(facts)
    return replace(
        old, kind="action", action=typed, served=served, read=read, facts=facts, targets=targets, changes=made
    )
