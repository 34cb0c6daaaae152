"""The one line that a menu or a form is typed in."""

from collections.abc import Callable

from textual import events
from textual.suggester import Suggester
from textual.widgets import Input

from fulcrum_cli.ui.guards import Guarded


class SharedLine(Guarded, Input):
    """It keeps the focus from question to question, so keys that are typed ahead arrive in order."""

    def __init__(self, takes: Callable[[events.Key], bool], suggester: Suggester | None = None) -> None:
        """Each key is first offered to `takes`."""
        super().__init__(compact=True, select_on_focus=False, suggester=suggester)
        self.takes, self.cursor_blink = takes, False

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return False

    def on_key(self, event: events.Key) -> None:
        if self.takes(event):
            event.stop()
            event.prevent_default()
