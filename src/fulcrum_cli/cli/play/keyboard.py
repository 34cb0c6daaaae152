"""Line editing for guided play: Tab, history and the status line."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory
from prompt_toolkit.shortcuts import CompleteStyle

from fulcrum_cli.cli.completer import complete
from fulcrum_cli.cli.parser import subcommands
from fulcrum_cli.cli.words import split


class _History(FileHistory):
    """A home that cannot be read or written must not stop the game."""

    def load_history_strings(self) -> Iterable[str]:
        try:
            return list(super().load_history_strings())
        except OSError:
            return []

    def store_string(self, string: str) -> None:
        with suppress(OSError):
            super().store_string(string)


class Keyboard(Completer):
    def __init__(self, history_file: Path | None) -> None:
        self.choices: list[str] = []
        history = _History(history_file) if history_file else None
        self.session = PromptSession[str](
            history=history, completer=self, complete_while_typing=False, complete_style=CompleteStyle.READLINE_LIKE
        )

    def read(self, prompt: str, choices: Iterable[str], status: str) -> str:
        self.choices = list(choices)
        return self.session.prompt(prompt, bottom_toolbar=status or None)

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        text = document.text_before_cursor
        if text.startswith("?"):
            text = f"lookup {text[1:]}"
        head, _, current = text.rpartition(" ")
        before = split(head)
        if before and before[0] in self.choices:
            before = [
                *(group for group in ("mission", "board", "roll", "day", "setup") if before[0] in subcommands(group))
            ][:1] + before
        answers = [each for each in self.choices if each.startswith(current.lower()) and (not before or "-" in each)]
        found = complete(before, current) if before or (current and not answers) else []
        for each in found or answers:
            yield Completion(each, -len(current))
