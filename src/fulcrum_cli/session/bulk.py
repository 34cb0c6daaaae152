"""One roll made again and again, in constant memory."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import cast

from fulcrum_cli.model.actions import Roll
from fulcrum_cli.model.cards.missing import DICE, MissingValuesError
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.session import standalone
from fulcrum_cli.session.live import LiveEnvironment, RunOptions
from fulcrum_cli.session.result import Result
from fulcrum_cli.store.home import Home

REMEMBERED_DICE = 4  # so at most 10,000 answers are kept

_Tree = dict[int, "_Tree | str"]


def repeat(
    roll: Roll, run_options: RunOptions, home: Home | None, times: int, render: Callable[[Result], str]
) -> Iterator[str]:
    """A roll depends on nothing but its faces, so the rules work out each run of faces once. The answers are kept in
    a tree with a branch for each face."""
    stream = run_options.own_faces()
    if run_options.dice:
        try:
            results = list(_with_physical_dice(roll, run_options, home, stream, times))
        except MissingValuesError as need:
            if need.wants[0].slot != DICE:
                raise
            raise Refusal(
                f"Too few dice: {times} rolls take more than the {len(run_options.dice)} given.", "Give them all."
            ) from None
        yield from map(render, results)
        return
    known: _Tree = {}
    for _ in range(times):
        node: _Tree | str | None = known
        rolled: list[int] = []
        while isinstance(node, dict):
            rolled.append(face := next(stream))
            node = node.get(face)
        if node is None:
            result = standalone.apply_alone(roll, LiveEnvironment(run_options, home, chain(rolled, stream)))
            node = render(result)
            if 0 < len(result.dice) <= REMEMBERED_DICE:
                branch = known
                for face in result.dice[:-1]:
                    branch = cast(_Tree, branch.setdefault(face, {}))
                branch[result.dice[-1]] = node
        yield node


def _with_physical_dice(
    roll: Roll, run_options: RunOptions, home: Home | None, stream: Iterator[int], times: int
) -> Iterator[Result]:
    for left in reversed(range(min(times, len(run_options.dice) + 1))):
        result = standalone.apply_alone(roll, LiveEnvironment(run_options, home, stream))
        run_options = run_options._replace(dice=result.spare_dice)
        yield result._replace(spare_dice=(), notices=()) if left else result
