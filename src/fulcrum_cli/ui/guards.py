"""What every screen and widget with handlers of our own has in common: no error ends it, and no click acts twice."""

from typing import TypeVar

from textual import events
from textual.message import Message
from textual.message_pump import MessagePump
from textual.screen import Screen

from fulcrum_cli.ui.in_order import new_question

T = TypeVar("T")


class Guarded(MessagePump):
    """Textual closes a widget whose handler raises. This one hands the error to the app, and goes on."""

    async def _dispatch_message(self, message: Message) -> None:
        try:
            await super()._dispatch_message(message)
        except Exception as error:
            self.app._handle_exception(error)


class GuardedScreen(Guarded, Screen[T]):
    def on_screen_resume(self) -> None:
        new_question(self.app)

    def _forward_event(self, event: events.Event) -> None:
        """A double click counts as one click."""
        if not (isinstance(event, events.Click) and event.chain > 1):
            super()._forward_event(event)
