"""Making a forecast's runs, and turning their tally into estimates with 95% intervals."""

import os
import pickle
import signal
import sys
import time
from collections import Counter, deque
from collections.abc import Callable, Generator, Hashable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import closing, contextmanager
from math import sqrt
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
from statistics import NormalDist, fmean
from threading import Event, Thread
from types import ModuleType
from typing import NamedTuple

from fulcrum_cli.advice.results import LEAST_RUNS, MOST_JOBS, Effort, Estimate, Sampling
from fulcrum_cli.model.errors import FulcrumError, WorkerLost
from fulcrum_cli.model.remedies import Add
from fulcrum_cli.odds.results import Progress

Tally = Counter[tuple[Hashable, int]]  # how many runs gave each measure each value
Trial = Callable[[str], dict[Hashable, int]]  # from a run's seed to its measures. It must pickle
Batches = Generator[tuple[int, Tally], None, None]  # each with its number of runs

ENOUGH = 10_000  # runs, however many more would fit
WARM_UP = 0.25  # seconds of runs that show what one costs
WORTH_A_POOL = 1.5  # seconds of work left
BATCH = 0.1  # seconds
Z = NormalDist().inv_cdf(0.975)


class Watch(NamedTuple):
    """A front end's hold on a forecast. Once `cancel` is set, the runs so far make the answer."""

    progress: Progress
    cancel: Event


def sample(trial: Trial, effort: Effort, watch: Watch, seconds: float = 4.0) -> tuple[Tally, Sampling]:
    """Make the runs. Each is seeded by its number and counted in order, so the number of jobs changes nothing.

    Where their number is left open, they take that many `seconds`, or as long as `LEAST_RUNS` need.
    """
    timed = effort.runs is None and effort.seed is None
    runs = effort.runs or (ENOUGH if timed else LEAST_RUNS)
    seed = int.from_bytes(os.urandom(3)) if effort.seed is None else effort.seed
    tally, done, began = Tally(), 0, time.monotonic()
    with closing(_batches(trial, seed, runs, effort.jobs or _cores())) as batches:
        for count, batch in batches:
            tally.update(batch)
            done += count
            share = min((time.monotonic() - began) / seconds, done / LEAST_RUNS) if timed else 0
            share = max(share, done / runs)
            watch.progress(f"{done:,} runs", int(share * 100), 100)
            if share >= 1 or watch.cancel.is_set():
                break
    return tally, Sampling(done, seed, watch.cancel.is_set())


def _cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MOST_JOBS)


def _batch(trial: Trial, seed: int, numbers: range) -> Tally:
    return Tally(measure for number in numbers for measure in trial(f"{seed} {number}").items())


def _batches(trial: Trial, seed: int, runs: int, jobs: int) -> Batches:
    began = time.monotonic()
    for done in range(1, runs + 1):
        yield 1, _batch(trial, seed, range(done - 1, done))
        spent = time.monotonic() - began
        if jobs > 1 and runs - done > 1 and spent > WARM_UP and (runs - done) * spent / done > WORTH_A_POOL:
            yield from _pooled(trial, seed, range(done, runs), jobs, size=max(1, int(BATCH * done / spent)))
            return


def _pooled(trial: Trial, seed: int, numbers: range, jobs: int, size: int) -> Batches:
    """Make runs in a pool. A worker has at most two batches, and all end at once when `hold` is closed."""
    context = get_context("spawn")
    lifeline, hold = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, context, _begin_work, (pickle.dumps(trial), lifeline))
    sent: deque[tuple[range, Future[Tally | None]]] = deque()
    try:
        while numbers or sent:
            while numbers and len(sent) < 2 * jobs:
                with _spawning():
                    sent.append((numbers[:size], pool.submit(_work, seed, numbers[:size])))
                numbers = numbers[size:]
            batch, future = sent.popleft()
            yield len(batch), future.result() or _batch(trial, seed, batch)
    except BrokenExecutor:
        raise WorkerLost("A process of the forecast was stopped.", Add("jobs", "To use no other", 1)) from None
    finally:
        hold.close()
        pool.shutdown()
        lifeline.close()


@contextmanager
def _spawning() -> Iterator[None]:
    """Keep a new worker from running the host's main script again, and from hearing Ctrl-C while it loads."""
    main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    if sys.platform != "win32":
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        sys.modules["__main__"] = main
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)


# In a worker

_trial: Trial


def _begin_work(pickled: bytes, lifeline: Connection) -> None:
    """Start a worker. The trial comes as bytes, so that the parent need not wait while the rules load."""
    global _trial
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with, args=(lifeline,), daemon=True).start()
    _trial = pickle.loads(pickled)


def _end_with(lifeline: Connection) -> None:
    """End the worker once the parent lets go of the pipe, as it does when it has enough or is killed."""
    wait([lifeline])
    os._exit(0)


def _work(seed: int, numbers: range) -> Tally | None:
    """Make a batch of runs, or return None if the rules stop one, since their errors do not pickle."""
    try:
        return _batch(_trial, seed, numbers)
    except FulcrumError:
        return None


def shares(tally: Tally, measure: Hashable) -> dict[int, float]:
    counts = {value: count for (each, value), count in tally.items() if each == measure}
    runs = sum(counts.values())
    return {value: counts[value] / runs for value in sorted(counts)}


def exactly(value: float) -> Estimate:
    return Estimate(value, value, value)


def chance(share: float, runs: float) -> Estimate:
    """Estimate a chance, with Wilson's interval."""
    centre = (share * runs + Z**2 / 2) / (runs + Z**2)
    error = Z * sqrt(share * (1 - share) * runs + Z**2 / 4) / (runs + Z**2)
    return Estimate(share, min(share, max(0.0, centre - error)), max(share, min(1.0, centre + error)))


def average(seen: dict[int, float], runs: float, least: int, most: int) -> Estimate:
    """Estimate a count, with Agresti and Coull's interval: about two runs are imagined at each extreme.

    So what is rare still widens the interval when no run has met it.
    """
    mean, least, most = fmean(seen, list(seen.values())), min(least, *seen), max(most, *seen)
    values = [*seen, least, most]
    weights = [*(share * runs for share in seen.values()), Z**2 / 2, Z**2 / 2]
    centre = fmean(values, weights)
    error = Z * sqrt(fmean([(value - centre) ** 2 for value in values], weights) / sum(weights))
    return Estimate(mean, min(mean, max(least, centre - error)), max(mean, min(most, centre + error)))
