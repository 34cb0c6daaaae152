"""A job on a thread of its own, so that it can stop to ask while the screen stays alive."""

from collections.abc import Callable
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, NamedTuple

from textual.screen import Screen

Dialog = Callable[[], Screen[Any]]  # screens are made on the main thread
Ask = Callable[[Dialog], Any]


class Dropped(Exception):
    """The player has closed a question without answering it."""


class Done(NamedTuple):
    result: Any
    crash: BaseException | None = None


class CommandWorker:
    def __init__(self, job: Callable[[Ask], Any]) -> None:
        self._news: SimpleQueue[Dialog | Done] = SimpleQueue()
        self._answers: SimpleQueue[Any] = SimpleQueue()
        Thread(target=self._work, args=(job,), daemon=True).start()

    def _work(self, job: Callable[[Ask], Any]) -> None:
        try:
            self._news.put(Done(job(self._ask)))
        except BaseException as crash:
            self._news.put(Done(None, crash))

    def _ask(self, dialog: Dialog) -> Any:
        self._news.put(dialog)
        if (answer := self._answers.get()) is None:
            raise Dropped
        return answer

    def answer(self, answer: Any) -> None:
        self._answers.put(answer)

    def news(self, patience: float) -> Dialog | Done | None:
        """Its next question, or its end. None if neither has come in that many seconds."""
        try:
            return self._news.get(timeout=patience)
        except Empty:
            return None
