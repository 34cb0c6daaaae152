"""Playing old entries again with the figures of cards that were corrected after them."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.board import DealTarget
from fulcrum_cli.model.actions.day import DrawTarget, EnterCards, EnterSheet
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import Box, overlay
from fulcrum_cli.model.cards.missing import NONE
from fulcrum_cli.model.cards.revisions import Revision, replacements, revisions
from fulcrum_cli.model.effects import Effects
from fulcrum_cli.model.errors import FulcrumError, Refusal
from fulcrum_cli.model.journal import Die, Document, Entry
from fulcrum_cli.model.remedies import Remedy
from fulcrum_cli.rules import dispatch
from fulcrum_cli.session import rewriting
from fulcrum_cli.session.history import replay_after
from fulcrum_cli.session.history.replay import Replayed, ReplayEnvironment, action_of
from fulcrum_cli.store import changes

Spell = Callable[[Action], str]
_CORRECTIONS = (EnterCards.__struct_config__.tag, EnterSheet.__struct_config__.tag)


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

    def refuse(self, refusal: str, *remedies: Remedy) -> None:
        self.overrides.append(refusal)

    @property
    def dice(self) -> tuple[Die, ...]:
        return (*self.used, *(die for _, die in self.unused), *self.surplus)


def with_figures(
    campaign: Campaign, entry: Entry, held: Box, same: Replayed, figures: Box, spell: Spell | None = None
) -> tuple[Entry, Replayed]:
    """The entry as it would read had the player known `figures`, and how it then goes.

    They become its answers, and replace what was typed in it, so that it replays like any other entry.
    """
    answers, held = msgspec.convert(entry.served.answers, Box), overlay(held, figures)
    if replacements(answers, figures) or (_lacks(campaign.cards, figures) and _lacks(answers, figures)):
        entry = replace(entry, served=replace(entry.served, answers=msgspec.to_builtins(overlay(answers, figures))))

    def typed_by(action: Action) -> Box:
        env = _Rescoring(entry, held, same.dice)
        with suppress(FulcrumError):  # a later figure may be what it stumbles on
            dispatch.apply(campaign, action, env)
        return env.typed

    action = was = action_of(entry)
    for wrong in replacements(same.typed, figures):
        action = _corrected(action, wrong, figures, typed_by)
    env = _Rescoring(entry, held, same.dice)
    if isinstance(action, DealTarget) and not _deals_the_same(campaign, action, env, same):
        action = DrawTarget(same.campaign.daybook.drawn[-1])
    env = _Rescoring(entry, held, same.dice)
    after, facts = dispatch.apply(campaign, action, env)
    if env.dealt and after.discards != same.campaign.discards:
        raise Refusal("The same dice would now deal another card.")
    if action != was:
        entry = replace(entry, action=msgspec.to_builtins(action), command=spell(action) if spell else entry.command)
    served = replace(entry.served, dice=env.dice, overrides=tuple(env.overrides))
    return replace(entry, served=served), Replayed(after, facts, env.purposes, env.typed, env.overrides)


def _deals_the_same(campaign: Campaign, action: DealTarget, env: _Rescoring, same: Replayed) -> bool:
    """Once another Target is Destroyed the deck differs, but the card that was dealt stays dealt."""
    try:
        return dispatch.apply(campaign, action, env)[0].daybook.drawn[-1:] == same.campaign.daybook.drawn[-1:]
    except FulcrumError:
        return False


def _lacks(cards: Box, figures: Box) -> bool:
    return any(revisions(cards, figures))


def _corrected(action: Action, wrong: Revision, figures: Box, typed_by: Callable[[Action], Box]) -> Action:
    """Only its rule knows which part of an action holds a card's value, so each likely part is tried."""

    def mistakes(each: Action) -> set[tuple[str, ...]]:
        return {mistake.key for mistake in replacements(typed_by(each), figures)}

    before = mistakes(action)
    if wrong.key not in before:
        return action
    return next((each for each in _attempts(action, wrong) if wrong.key not in mistakes(each)), action)


def _attempts(action: Action, wrong: Revision) -> Iterator[Action]:
    """Parts with its name and value come first, and of those the deepest: a card's Hits before the Hits scored."""
    name, new = wrong.key[-1], None if wrong.new is NONE else wrong.new
    ranked: list[tuple[tuple[bool, bool, int], rewriting.Path, Any]] = []
    for path, part in rewriting.places(action):
        if path[-1] == "absent" and name in part:
            ranked.append(((False, False, -len(path)), path, tuple(key for key in part if key != name)))
        elif path[-1] == name or (part == wrong.old and type(part) is type(wrong.old)):
            rank = (part != wrong.old, path[-1] != name, -len(path))
            ranked += [(rank, path, value) for value in _in_place_of(part, new)]
    for _, path, value in sorted(ranked, key=lambda each: each[0]):
        with suppress(msgspec.ValidationError, ValueError):
            yield msgspec.convert(msgspec.to_builtins(rewriting.put(action, path, value)), type(action))


def _in_place_of(part: Any, new: Any) -> list[Any]:
    """Typed effects also hold the player's own choices, which are on no card."""
    if not isinstance(part, Effects):
        return [new]
    if not isinstance(new, Effects):
        return [new, Effects()]
    return [replace(new, pilots=part.pilots, discard=part.discard), new]


def _figures_to_come(start: Document, steps: list[Entry]) -> dict[int, Box]:
    """For each entry, all that `card` commands say after it."""
    typed: dict[int, Box] = {}
    document = start
    for entry in steps:
        if entry.kind == "action" and entry.action.get("type") in _CORRECTIONS:
            before = replay_after.campaign_of(document, entry.seq)
            env = ReplayEnvironment(entry, before.cards)
            with suppress(FulcrumError):  # it is named when its turn comes
                dispatch.apply(before, action_of(entry), env)
            typed[entry.seq] = env.typed
        document = changes.patch(document, entry.changes)
    to_come, figures = {}, Box()
    for entry in reversed(steps):
        to_come[entry.seq] = figures
        if entry.seq in typed:
            figures = overlay(typed[entry.seq], figures)
    return to_come


def played_again(
    start: Document, steps: list[Entry], spell: Spell | None = None
) -> tuple[list[Entry], list[Entry], Document]:
    """As `replay_after.carry_on`, from the state before the first of `steps`."""
    to_come = _figures_to_come(start, steps)

    def again(campaign: Campaign, entry: Entry, held: Box, same: Replayed) -> tuple[Entry, Replayed]:
        return with_figures(campaign, entry, held, same, to_come[entry.seq], spell)

    return replay_after.carry_on(start, replay_after.uncounted(start), steps, again)
