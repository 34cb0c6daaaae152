"""What the policy and the forecasts are asked, and what they answer. It stands apart so that it loads quickly."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from fulcrum_cli.model.actions import Action

MOST_RUNS = 1_000_000
MOST_JOBS = 61  # all that a pool may have on Windows
LEAST_RUNS = 100  # unless a number is given. A seed gets just these, as the clock must not decide its answer
ROUGH = "That chance is a rule of thumb. A forecast plays the Mission out, and is the one to trust."


class Alternative(NamedTuple):
    """A choice that the policy weighed, and did not take."""

    choice: str
    behind: float  # in VP, by the policy's own prices


class Advice(NamedTuple):
    actions: tuple[Action, ...]  # in order; none if only the player can go on
    why: str
    others: Iterable[Alternative] = ()  # may be a generator, so that a forecast never pays for working them out
    next_best: Alternative | None = None  # filled in by `policy.with_next_best`
    rough: bool = False  # it quotes a chance that is not exact, so `ROUGH` goes with it

    @property
    def reasons(self) -> list[str]:
        """The reason, and a sentence on the next best choice if one was weighed."""
        if not self.next_best:
            return [self.why]
        choice, behind = self.next_best
        margin = f"about {behind:.1f} VP worse" if behind >= 0.05 else "about as good"
        return [self.why, f"Next best is {choice}: {margin}."]


class Effort(NamedTuple):
    runs: int | None = None  # None: those that fit in a few seconds, and at least `LEAST_RUNS`
    seed: int | None = None  # None: a fresh one
    jobs: int | None = None  # None: one for each core


class PastDay(NamedTuple):
    """What one Day of the campaign's own record brought."""

    missions: int
    vp: int
    ops: int  # steps
    missing: int
    bought: int = 0  # SO spent by choice, on Missions and Fizkultura
    so: int = 0  # every other change in SO


class Estimate(NamedTuple):
    """A mean, with its 95% interval."""

    mean: float
    low: float
    high: float


class Sampling(NamedTuple):
    """How an answer came about. The same runs and seed give it again."""

    runs: int
    seed: int
    cancelled: bool


class MissionPlan(NamedTuple):
    target: int
    name: str
    crew: tuple[str, ...]
    actions: tuple[Action, ...]  # that carry it out from here
    what_if: bool  # the rules do not allow it now, so it has no actions
    provisional: bool  # its loads will be fitted to Sites that are yet to be placed


class TargetForecast(NamedTuple):
    plan: MissionPlan
    estimates: dict[str, Estimate]  # destroyed, vp, shot_down, missing, stress and so
    behind: Estimate | None  # the VP by which it trails the best Target on the same dice; None for that one

    @property
    def within_error(self) -> bool:
        return self.behind is not None and self.behind.low <= 0


class MissionForecast(NamedTuple):
    sampling: Sampling
    targets: list[TargetForecast]
    assumes: list[str]


class CampaignForecast(NamedTuple):
    sampling: Sampling
    basis: Literal["board", "record", "ended"]
    missions: int  # played in all the runs
    ratings: dict[str, Estimate]  # the best first. With `defeat` they add up to 1
    estimates: dict[str, Estimate]  # vp, defeat and missing
    final_vp: dict[int, float]  # the share of the runs that ended on each
    assumes: list[str]
