"""Lock, load, apply, commit."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.setup import NewCampaign
from fulcrum_cli.model.actions.tools import Rebuild, Use
from fulcrum_cli.model.campaign import Campaign, blank_campaign
from fulcrum_cli.model.cards.box import reading
from fulcrum_cli.model.errors import Damaged, Refusal, Stopped
from fulcrum_cli.model.facts import Fact, for_the_record
from fulcrum_cli.model.journal import Entry
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.rules import dispatch
from fulcrum_cli.rules.core.environment import Environment
from fulcrum_cli.session import standalone
from fulcrum_cli.session.live import LiveEnvironment, RunOptions, faces
from fulcrum_cli.session.result import Result
from fulcrum_cli.store import box_cache, campaign_file, disk, schema
from fulcrum_cli.store.campaign_file import State
from fulcrum_cli.store.home import Home
from fulcrum_cli.store.saved import Saved


class WorkedOut(NamedTuple):
    campaign: Campaign
    facts: tuple[Fact, ...]
    read: tuple[str, ...]  # the ids of cards


def read(path: Path, home: Home | None = None) -> Saved:
    """Open a campaign to be read, with no lock, and recover it in memory only."""
    return Saved(path, home.cards if home else None).open()


@contextmanager
def opened(path: Path, run_options: RunOptions, home: Home | None = None) -> Iterator[Saved]:
    with disk.lock(path, dry_run=run_options.dry_run) if disk.exists(path) else nullcontext():
        yield read(path, home)


def checked(campaign: Campaign) -> State:
    """Return a campaign's state, or refuse one that could not be opened again."""
    state = campaign_file.state_of(campaign)
    try:
        campaign_file.validate(state.document)
    except schema.Invalid as invalid:
        raise Refusal("\n  ".join(("That would put the campaign out of bounds:", *invalid.problems))) from None
    return state


def work_out(campaign: Campaign, action: Action, env: Environment) -> WorkedOut:
    """Apply an action's rule, and note which cards it reads."""
    with reading(campaign.cards) as (cards, read):
        after, facts = dispatch.apply(replace(campaign, cards=cards), action, env)
    return WorkedOut(after, facts, tuple(sorted(read)))


def environment_for(campaign: Campaign, run_options: RunOptions, home: Home | None) -> LiveEnvironment:
    return LiveEnvironment(run_options, home, faces(campaign.seed, campaign.dice_rolled), campaign)


def perform(
    path: Path, action: Action, run_options: RunOptions, home: Home | None, *, automatic: bool = False
) -> Result:
    with opened(path, run_options, home) as saved:
        before = saved.campaign
        env = environment_for(before, run_options, home)
        try:
            done = work_out(before, action, env)
            entry, state = draft(saved, before, action, env, done)
        except Stopped as stop:
            return standalone.stopped(stop, env)
        except Refusal:
            standalone.keep_answers(env)
            raise
        seq = record(saved, replace(entry, automatic=automatic), state, run_options, home)
    return standalone.finish(done.facts, env, saved.notices)._replace(before=before, after=state.campaign, seq=seq)


def create(path: Path, action: NewCampaign, run_options: RunOptions, home: Home | None) -> Result:
    before, env = blank_campaign(), LiveEnvironment(run_options, home, iter(()))
    env.practice = action.practice
    _refuse_to_overwrite(path)
    done = work_out(before, action, env)
    with disk.lock(path, dry_run=run_options.dry_run):
        saved = _refuse_to_overwrite(path)
        entry, state = draft(saved, before, action, env, done)
        seq = record(saved, entry, state, run_options, home)
    if home and seq:
        try:
            home.choose(path)
        except Damaged as error:
            saved.notices.append(f"{error.message} Name this campaign's file in each command.")
    return standalone.finish(done.facts, env, saved.notices)._replace(after=state.campaign, seq=seq, created=path)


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


def draft(saved: Saved, before: Campaign, action: Action, env: LiveEnvironment, done: WorkedOut) -> tuple[Entry, State]:
    """Return the journal entry of an action that has been worked out, and the state that it leaves."""
    generated = sum(die.source == "generated" for die in env.dice)
    state = checked(replace(done.campaign, dice_rolled=done.campaign.dice_rolled + generated))
    entry = saved.draft("action", env.run_options.command, state, facts=for_the_record(done.facts), read=done.read)
    return replace(entry, action=msgspec.to_builtins(action), served=env.served(before)), state


def record(saved: Saved, entry: Entry, state: State, run_options: RunOptions, home: Home | None) -> int | None:
    """Commit an entry, and return its number. A dry run, whose files are kept in memory, has none."""
    saved.commit(entry, state)
    if home:
        box_cache.save(home.box, home.remembered, home.cards)
    return None if run_options.dry_run else entry.seq
