"""A progress bar for a command that may take a while."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.odds.results import Progress

PATIENCE = 0.5  # seconds before progress is shown


@contextmanager
def progress_bar(shell: Shell) -> Iterator[Progress]:
    """A bar on a terminal, wiped at the end. A quick answer shows none, and does not wait for rich to load."""
    if shell.options.json or shell.silent or not (sys.stdout.isatty() and sys.stderr.isatty()):
        yield lambda doing, done, steps: None
        return
    due, bar = time.monotonic() + PATIENCE, None

    def show(doing: str, done: int, steps: int) -> None:
        nonlocal bar
        if bar:
            bar.update(bar.task_ids[0], description=doing, completed=done, total=steps)
        elif time.monotonic() >= due:
            from rich import console, progress

            screen = console.Console(stderr=True)
            bar = progress.Progress(
                console=screen, transient=True, redirect_stdout=False, disable=not screen.is_interactive
            )
            bar.add_task(doing, completed=done, total=steps)
            stack.enter_context(bar)

    with ExitStack() as stack:
        yield show
