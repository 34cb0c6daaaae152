"""Actions that touch no campaign: a roll for its own sake, or a card for the box."""

from collections.abc import Iterable

from fulcrum_cli import rules
from fulcrum_cli.gate.tables import LiveTable, Orders, faces, fresh_seed
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.box import Box
from fulcrum_cli.model.campaign import blank_campaign
from fulcrum_cli.model.errors import FulcrumError, Stopped
from fulcrum_cli.model.facts import Fact
from fulcrum_cli.model.names import listed
from fulcrum_cli.model.result import Result
from fulcrum_cli.store.home import Home


def perform(action: Action, orders: Orders, home: Home | None, seed: int | None = None) -> Result:
    return at_table(action, LiveTable(orders, home, faces(fresh_seed() if seed is None else seed)))


def at_table(action: Action, table: LiveTable) -> Result:
    try:
        _, facts = rules.apply(blank_campaign(), action, table)
    except Stopped as stop:
        return stopped(stop, table)
    return finish(facts, table, (), only_copy=True)


def stopped(stop: Stopped, table: LiveTable) -> Result:
    return Result(stop.facts, dice=tuple(die.face for die in table.dice), stopped_at=str(stop))


def finish(facts: tuple[Fact, ...], table: LiveTable, notices: Iterable[str], *, only_copy: bool = False) -> Result:
    """Remember what was typed. If a campaign has it already, a box that cannot be written is no failure."""
    notices = [*notices, *table.notices()]
    if table.typed != Box() and table.home and not table.practice and not table.orders.dry_run:
        from fulcrum_cli.store import box_file

        try:
            if outranked := box_file.remember(table.home, table.typed):
                notices.append(f"{table.home.box} says otherwise for {listed(outranked)}, and wins in a new campaign.")
        except FulcrumError as error:
            if only_copy:
                raise
            notices.append(f"The campaign has the new values, but the box could not keep them: {error.message}")
    used = tuple(die.face for die in table.dice)
    return Result(facts, dice=used, spare_dice=table.spare, notices=tuple(notices))
