"""Ctrl-C and other signals as requests to stop soon."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, current_thread, main_thread


class _Handler:
    def __init__(self) -> None:
        self.pressed = Event()

    def __call__(self, *_: object) -> None:
        if self.pressed.is_set():
            raise KeyboardInterrupt
        self.pressed.set()


@contextmanager
def ctrl_c() -> Iterator[Event]:
    """Yield an event that Ctrl-C sets, in place of breaking anything off. A second press does break off.

    Work within other work, such as a forecast in a script, shares the event, so that both stop. Only the main thread
    hears the key.
    """
    before = signal.getsignal(signal.SIGINT)
    handler = before if isinstance(before, _Handler) else _Handler()
    if current_thread() is not main_thread():
        yield Event()
        return
    signal.signal(signal.SIGINT, handler)
    try:
        yield handler.pressed
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def on_termination(leave: Callable[[int], object]) -> Iterator[None]:
    """Call `leave` with the exit status at SIGTERM or SIGHUP, so that the terminal can be put back as it was."""
    numbers = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
    if current_thread() is not main_thread():
        numbers = []
    before = {each: signal.signal(each, lambda number, _: leave(128 + number)) for each in numbers}
    try:
        yield
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)
