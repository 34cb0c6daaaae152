"""Keys, clicks and pastes take effect one at a time, in order, and only on the question that they were made for."""

import asyncio
from contextlib import suppress

from textual import events
from textual.app import App
from textual.message_pump import MessagePump

from fulcrum_cli.commands.words import one_line

PATIENCE = 1.0  # seconds, since a widget that is being closed never answers
_QUEUED = (events.Key, events.Paste, events.MouseDown, events.MouseUp)


def now() -> float:
    """The time, on the clock that stamps each input as it is read from the terminal."""
    return events.Event().time


class InOrderApp(App[None]):
    """Textual hands on each input at once, so a later one can overtake it. Here each waits for the last to finish."""

    def __init__(self) -> None:
        super().__init__()
        self.inputs: asyncio.Queue[events.Event] = asyncio.Queue()
        self.asked_at = 0.0  # when the question on screen appeared
        self.answer_begun = False
        self._dropped_until = 0.0

    def may_type_ahead(self, key: events.Key) -> bool:
        """Whether this key stands, though it was pressed before the question appeared."""
        return self.answer_begun or key.key not in ("enter", "ctrl+s")

    def on_load(self) -> None:
        self._feeder = asyncio.create_task(self._feed())

    def on_unmount(self) -> None:
        self._feeder.cancel()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, _QUEUED) and not event.is_forwarded:
            self.inputs.put_nowait(event)
        else:
            await super().on_event(event)

    async def _feed(self) -> None:
        while True:
            event = await self.inputs.get()
            if self._stands(event):
                self.call_later(self.hand_on, event)
                await self._catch_up()
            self.inputs.task_done()

    def _stands(self, event: events.Event) -> bool:
        """Once an input is dropped, so are those that wait behind it: they would answer the wrong question."""
        if event.time < self._dropped_until:
            return False
        if event.time >= self.asked_at or isinstance(event, events.Paste):
            return True
        if isinstance(event, events.Key) and self.may_type_ahead(event):
            return True
        self._dropped_until = self.asked_at
        return False

    async def hand_on(self, event: events.Event) -> None:
        if isinstance(event, events.Paste):
            event.text = one_line(event.text)  # a field would keep the first line only
        if isinstance(event, events.Paste) or (isinstance(event, events.Key) and event.key != "escape"):
            self.answer_begun = True
        await super().on_event(event)

    async def _catch_up(self) -> None:
        """Wait until the input has bubbled up, and any dialog that it opens or closes is ready for the next."""
        await _idle(self)
        quiet = 0
        while quiet < 2 and self.screen_stack:  # a key's binding runs at the top, and its message then bubbles too
            screen = self.screen
            under_mouse = [self.mouse_over] if self.mouse_over else []
            for start in (*under_mouse, screen.focused or screen):
                for node in start.ancestors_with_self:
                    await _idle(node)
            quiet = quiet + 1 if self.screen_stack[-1:] == [screen] else 0


def new_question(app: App[object]) -> None:
    """Note that another menu or dialog is on screen from now on."""
    if isinstance(app, InOrderApp):
        app.asked_at, app.answer_begun = now(), False


async def _idle(node: MessagePump) -> None:
    done = asyncio.Event()
    if node.call_later(done.set):
        with suppress(TimeoutError):
            await asyncio.wait_for(done.wait(), PATIENCE)
