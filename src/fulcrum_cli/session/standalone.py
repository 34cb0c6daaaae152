"""Actions that touch no campaign: a roll for its own sake, or a card for the box."""

from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.campaign import blank_campaign
from fulcrum_cli.model.cards.box import Box
from fulcrum_cli.model.errors import FulcrumError, Stopped
from fulcrum_cli.model.facts import Fact
from fulcrum_cli.model.names import listed
from fulcrum_cli.rules import dispatch
from fulcrum_cli.session.live import LiveEnvironment, RunOptions
from fulcrum_cli.session.result import Result
from fulcrum_cli.store.home import Home

if TYPE_CHECKING:
    from fulcrum_cli.store.box_history import BoxStep


def perform(action: Action, run_options: RunOptions, home: Home | None) -> Result:
    return apply_alone(action, LiveEnvironment(run_options, home, run_options.own_faces()))


def apply_alone(action: Action, env: LiveEnvironment) -> Result:
    try:
        _, facts = dispatch.apply(blank_campaign(), action, env)
    except Stopped as stop:
        return stopped(stop, env)
    return finish(facts, env, (), only_copy=True)


def stopped(stop: Stopped, env: LiveEnvironment) -> Result:
    return Result(stop.facts, dice=env.faces_rolled(), stopped_at=str(stop))


def keep_answers(env: LiveEnvironment) -> None:
    """Remember what a player was asked of his cards, which stays true when the rules then refuse his action."""
    if env.run_options.asked and env.home and env.remembers and env.typed != Box():
        from fulcrum_cli.session import remembering

        with suppress(FulcrumError):  # the refusal is what he must see
            if not remembering.replaced(env.home, env.typed, env.length):
                remembering.remember(env.home, env.typed, env.length)


def finish(
    facts: tuple[Fact, ...],
    env: LiveEnvironment,
    notices: Iterable[str],
    step: "BoxStep | None" = None,
    *,
    only_copy: bool = False,
) -> Result:
    """Remember what was typed. If a campaign has it already, a box that cannot be written is no failure."""
    notices = [*notices, *env.notices()]
    for typed, known in dict.fromkeys(env.typos):
        facts += (Fact("warning", note=f"'{typed}' is taken as a new name. Did you mean {known}?"),)
    if env.assumed:
        facts += (Fact("result", what="assumed", after=[list(key) for key in dict.fromkeys(env.assumed)]),)
    if env.home and env.remembers and env.typed != Box():
        from fulcrum_cli.session import remembering

        try:
            replaced = remembering.replaced(env.home, env.typed, env.length)
            remembering.remember(env.home, env.typed, env.length, step)
            if replaced and not remembering.replaced(env.home, env.typed, env.length):  # a later figure may stand
                facts += tuple(replaced)
            if outranked := remembering.outranked(env.home, env.typed, env.length):
                notices.append(f"{env.home.box} says otherwise for {listed(outranked)}, and wins in a new campaign.")
        except FulcrumError as error:
            if only_copy:
                raise
            notices.append(f"The campaign has the new values, but the box could not keep them: {error.message}")
    used, spare = env.faces_rolled(), env.unused_faces()
    return Result(facts, dice=used, spare_dice=spare, notices=tuple(notices))
