"""A line that takes any `fulcrum` command."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import Footer, Input

from fulcrum_cli.commands import words as wording
from fulcrum_cli.commands.completer import complete
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.ui.screens.dialogs import Dialog, Matches
from fulcrum_cli.ui.text import plain


class CommandLine(Dialog[str]):
    """`earlier` has the newest last, and gains the line that is entered."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", "Run", priority=True),
        Binding("tab", "complete(1)", "Complete"),
        Binding("shift+tab", "complete(-1)", show=False),
        Binding("up", "recall(-1)", "Earlier", key_display="↑↓", priority=True),
        Binding("down", "recall(1)", show=False, priority=True),
    ]

    def __init__(self, shell: Shell, earlier: list[str]) -> None:
        super().__init__()
        self.parser, self.campaign, self.earlier = shell.parser, shell.session.open_path, earlier
        self.lines, self.at = [*earlier, ""], len(earlier)
        self.line = Input(placeholder="Any command", compact=True, select_on_focus=False)
        self.matches = Matches(compact=True)
        self.body = Vertical(self.matches, self.line, classes="dialog")
        self.body.border_title = "Command"
        self.words: list[str] = []  # the completions on offer

    def compose(self) -> ComposeResult:
        yield self.body
        yield Footer(compact=True)

    @property
    def unsaved(self) -> list[str]:
        return [self.line.value]

    def on_mount(self) -> None:
        self._offer()

    def on_input_changed(self) -> None:
        self.body.border_subtitle = ""
        self._offer()

    def _offer(self) -> None:
        head, _, current = self.line.value[: self.line.cursor_position].rpartition(" ")
        self.words = complete(self.parser, wording.split(head), current, str(self.campaign) if self.campaign else None)
        self.matches.set_options(map(plain, self.words))
        self.matches.display = bool(self.words)

    def _put(self, word: str) -> None:
        """In place of the word before the cursor. What is on offer stays."""
        end = self.line.cursor_position
        with self.line.prevent(Input.Changed):
            self.line.replace(word, self.line.value.rfind(" ", 0, end) + 1, end)

    def action_complete(self, step: int) -> None:
        """As far as the completions agree, and then each in turn."""
        if self.matches.highlighted is not None:
            self._try(self.matches.highlighted + step)
            return
        self._offer()
        current = self.line.value[: self.line.cursor_position].rpartition(" ")[2]
        shared = wording.common_prefix(self.words)
        if len(self.words) == 1:
            self._take(shared)
        elif len(shared) > len(current):
            self._put(shared)
        elif self.words:
            self._try(min(step, 0))

    def _try(self, at: int) -> None:
        self.matches.highlighted = at % len(self.words)
        self._put(self.words[at % len(self.words)])

    def _take(self, word: str) -> None:
        self._put(f"{word} ")
        self._offer()

    def on_option_list_option_selected(self, event: Matches.OptionSelected) -> None:
        self._take(self.words[event.option_index])

    def action_recall(self, step: int) -> None:
        self.lines[self.at] = self.line.value
        self.at = max(0, min(self.at + step, len(self.lines) - 1))
        self.line.value = self.lines[self.at]
        self.line.action_end()

    def action_submit(self) -> None:
        typed = self.line.value.strip()
        if quote := wording.unclosed(typed):
            self.body.border_subtitle = plain(f"A {quote} is never closed: close it, or take it out.")
            return
        if typed and self.earlier[-1:] != [typed]:
            self.earlier.append(typed)
        self.dismiss(typed or None)
