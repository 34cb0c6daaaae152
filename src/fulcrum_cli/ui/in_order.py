"""Keys take effect in the order in which they were typed, however fast."""

import asyncio
from contextlib import suppress

from textual import events
from textual.app import App
from textual.message_pump import MessagePump

PATIENCE = 1.0  # seconds, since a widget that is being closed never answers


class InOrderApp(App[None]):
    """In Textual, a priority binding such as Enter overtakes the letters that a widget has not yet taken."""

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._catch_up(), PATIENCE)
        await super().on_event(event)

    async def _catch_up(self) -> None:
        """An earlier key may open a dialog, which must then be ready for this one."""
        screen = None
        while screen is not self.screen:
            screen = self.screen
            await _idle(screen)
            for widget in screen.focused.ancestors_with_self if screen.focused else ():
                if widget is not self:
                    await _idle(widget)


async def _idle(widget: MessagePump) -> None:
    done = asyncio.Event()
    if widget.call_later(done.set):
        await done.wait()
