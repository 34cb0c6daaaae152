"""Lock, load, apply, commit."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

import msgspec
from msgspec.structs import replace

from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.day import EnterCards, EnterSheet
from fulcrum_cli.model.actions.tools import Rebuild, Use
from fulcrum_cli.model.campaign import Campaign, blank_campaign
from fulcrum_cli.model.errors import Damaged, Refusal, Stopped
from fulcrum_cli.model.facts import Fact, for_the_record
from fulcrum_cli.model.journal import Entry
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.rules import dispatch
from fulcrum_cli.session import standalone
from fulcrum_cli.session.live import LiveEnvironment, RunOptions, faces
from fulcrum_cli.session.result import Result
from fulcrum_cli.store import box_cache, campaign_file, disk, schema
from fulcrum_cli.store.campaign_file import State
from fulcrum_cli.store.home import Home
from fulcrum_cli.store.saved import Saved


def read(path: Path, home: Home | None = None) -> Saved:
    """Readers take no lock, and recover in memory only."""
    return Saved(path, home.cards if home else None).open()


@contextmanager
def opened(path: Path, run_options: RunOptions, home: Home | None = None) -> Iterator[Saved]:
    with disk.lock(path) if path.exists() and not run_options.dry_run else nullcontext():
        yield read(path, home)


def checked(campaign: Campaign) -> State:
    """Never commit a state that could not be opened again."""
    state = campaign_file.state_of(campaign)
    try:
        campaign_file.validate(state.document)
    except schema.Invalid as invalid:
        raise Refusal("\n  ".join(("That would put the campaign out of bounds:", *invalid.problems))) from None
    return state


def play(campaign: Campaign, action: Action, env: LiveEnvironment) -> tuple[State, tuple[Fact, ...]]:
    after, facts = dispatch.apply(campaign, action, env)
    generated = sum(die.source == "generated" for die in env.dice)
    return checked(replace(after, dice_rolled=after.dice_rolled + generated)), facts


def environment_for(campaign: Campaign, run_options: RunOptions, home: Home | None) -> LiveEnvironment:
    return LiveEnvironment(run_options, home, faces(campaign.seed, campaign.dice_rolled), campaign)


def perform(
    path: Path, action: Action, run_options: RunOptions, home: Home | None, *, automatic: bool = False
) -> Result:
    with opened(path, run_options, home) as saved:
        before = saved.campaign
        env = environment_for(before, run_options, home)
        try:
            state, facts = play(before, action, env)
        except Stopped as stop:
            return standalone.stopped(stop, env)
        except Refusal:
            standalone.keep_answers(env)
            raise
        entry = replace(_draft(saved, before, action, env, state, facts), automatic=automatic)
        step = None
        if isinstance(action, EnterCards | EnterSheet):
            from fulcrum_cli.session import remembering
            from fulcrum_cli.session.history import misscored

            step = remembering.step_of(entry, entry)
            facts += tuple(misscored.warnings(saved, entry, env.typed))
        seq = _commit(saved, entry, env, state)
    return standalone.finish(facts, env, saved.notices, step)._replace(before=before, after=state.campaign, seq=seq)


def create(path: Path, action: Action, run_options: RunOptions, home: Home | None, *, practice: bool) -> Result:
    before, env = blank_campaign(), LiveEnvironment(run_options, home, iter(()))
    env.practice = practice
    _refuse_to_overwrite(path)
    state, facts = play(before, action, env)
    with nullcontext() if run_options.dry_run else disk.lock(path):
        saved = _refuse_to_overwrite(path)
        seq = _commit(saved, _draft(saved, before, action, env, state, facts), env, state)
    if home and seq:
        try:
            home.choose(path)
        except Damaged as error:
            saved.notices.append(f"{error.message} Name this campaign's file in each command.")
    return standalone.finish(facts, env, saved.notices)._replace(after=state.campaign, seq=seq, created=path)


def _refuse_to_overwrite(path: Path) -> Saved:
    saved = Saved(path)
    saved.read_from(saved.journal)
    if saved.seen is not None:
        raise Refusal(f"{path} already exists.", Step(Use(str(path)), "Choose another name, or go on with it"))
    if saved.last:
        raise Refusal(
            f"{saved.journal} already exists.", Step(Rebuild(file=str(path)), "Choose another name, or restore it")
        )
    if saved.tail.torn.strip().splitlines()[1:]:  # more than a creation that was cut short
        raise Refusal(f"{saved.journal} already exists, though it cannot be read.", "Choose another name, or move it.")
    return saved


def _draft(
    saved: Saved, before: Campaign, action: Action, env: LiveEnvironment, state: State, facts: tuple[Fact, ...]
) -> Entry:
    fields = {"action": msgspec.to_builtins(action), "served": env.served(before), "facts": for_the_record(facts)}
    return saved.draft("action", env.run_options.command, state, **fields)


def _commit(saved: Saved, entry: Entry, env: LiveEnvironment, state: State) -> int | None:
    if env.run_options.dry_run:
        return None
    saved.commit(entry, state)
    if env.home:
        box_cache.save(env.home.box, env.home.remembered, env.home.cards)
    return entry.seq
