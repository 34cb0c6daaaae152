"""Ctrl-C as a request to stop soon."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, current_thread, main_thread


@contextmanager
def ctrl_c() -> Iterator[Event]:
    """It sets the event, and breaks nothing off. Only a main thread hears it."""
    pressed = Event()
    if current_thread() is not main_thread():
        yield pressed
        return
    before = signal.signal(signal.SIGINT, lambda *_: pressed.set())
    try:
        yield pressed
    finally:
        signal.signal(signal.SIGINT, before)
