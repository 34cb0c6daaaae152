"""A dialog in which typing narrows a list."""

from typing import ClassVar, TypeVar

from textual.binding import Binding, BindingType
from textual.widgets import OptionList

from fulcrum_cli.ui.dialogs import Dialog

T = TypeVar("T")


class Matches(OptionList, can_focus=False):
    DEFAULT_CSS = """
    Matches, Matches.-textual-compact { background: $surface; }
    Matches > .option-list--option-highlighted { color: $text; background: $primary; text-style: bold reverse; }
    """


class SearchDialog(Dialog[T]):
    """The keys stay with its `Input`, while Up and Down move in its `Matches`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "in_list('cursor_up')", "Choose", key_display="↑↓", priority=True),
        Binding("down", "in_list('cursor_down')", show=False, priority=True),
        Binding("pageup", "in_list('page_up')", show=False, priority=True),
        Binding("pagedown", "in_list('page_down')", show=False, priority=True),
    ]

    async def action_in_list(self, action: str) -> None:
        await self.query_one(Matches).run_action(action)
