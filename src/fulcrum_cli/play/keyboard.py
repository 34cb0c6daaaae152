"""Line editing for guided play: Tab, history and the status line."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.shortcuts import CompleteStyle

from fulcrum_cli.commands.completer import begins, complete
from fulcrum_cli.commands.interrupt import on_termination
from fulcrum_cli.commands.parser import Parser
from fulcrum_cli.commands.words import common_prefix, one_line, split
from fulcrum_cli.model.clauses.writing import known_words
from fulcrum_cli.model.names import candidates, fold, slug

_GROUPS = ("mission", "board", "roll", "day", "setup")
_COUNT = re.compile(r"^[0-9]+[xX]")
_ROLLS = ("attack", "suppress", "enemy", "interfere")


def _with_pairs(parser: Parser, before: list[str], current: str) -> list[str]:
    """Here an option may be typed as `key=value`."""
    key, sign, value = current.partition("=")
    if sign:
        return [f"{key}={each}" for each in complete(parser, [*before, f"--{key.lstrip('-')}"], value)]
    found = complete(parser, before, current)
    if found or not before or not current:
        return found
    _, command = parser.find(before)
    valued = (
        [flag for each in command.params if not getattr(each, "is_flag", True) for flag in each.opts] if command else []
    )
    return [f"{flag[2:]}=" if flag in valued else flag[2:] for flag in complete(parser, before, f"--{current}")]


def _starts(title: str, words: str) -> bool:
    return title.startswith(slug(words)) or begins(title, words)


def _in_place_of(typed: str, words: list[str]) -> list[Completion]:
    """A name that is begun as printed first becomes what its completions share, as the editor only ever appends."""
    shared = common_prefix(words)
    if not shared.startswith(typed) and fold(typed) and fold(shared).startswith(fold(typed)):
        words = [shared]
    return [Completion(each, -len(typed)) for each in words]


def _paste(event: KeyPressEvent) -> None:
    """What is pasted into a note is all part of it. Elsewhere, each line answers a question."""
    in_a_note = split(event.current_buffer.text)[:1] == ["note"]
    event.current_buffer.insert_text(one_line(event.data) if in_a_note else re.sub(r"\r\n?", "\n", event.data))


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
    def __init__(self, parser: Parser, history_file: Path | None) -> None:
        self.parser = parser
        self.unread: Iterator[str] = iter(())
        self.choices: list[str] = []
        history = _History(history_file) if history_file else None
        keys = KeyBindings()
        keys.add(Keys.BracketedPaste)(_paste)
        self.session = PromptSession[str](
            history=history,
            key_bindings=keys,
            completer=self,
            complete_while_typing=False,
            complete_style=CompleteStyle.READLINE_LIKE,
        )

    def read(self, prompt: str, choices: Iterable[str], status: str) -> str:
        self.unread, self.choices = iter(choices), []
        with on_termination(self._leave):
            return self.session.prompt(prompt, bottom_toolbar=status or None)

    def _leave(self, status: int) -> None:
        """End the program from within the editor's own loop, so that it lets go of the terminal first."""
        editor = self.session.app
        if not editor.loop:
            sys.exit(status)
        editor.loop.call_soon_threadsafe(lambda: editor.is_done or editor.exit(exception=SystemExit(status)))

    def _lists_answers(self, before: list[str], current: str) -> bool:
        """Several may go on a line, each with a count, as the weapons of a load do."""
        if _COUNT.match([*before, current][0]):
            return True
        commands = {name for group in _GROUPS for name in self.parser.subcommands(group)}
        return bool(before) and all(slug(_COUNT.sub("", word)) in set(self.choices) - commands for word in before)

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        self.choices += self.unread
        text = document.text_before_cursor
        if tuple(self.choices) == known_words():  # effects are being typed
            start = text.rpartition(" ")[2]
            yield from (
                Completion(each, -len(start)) for each in self.choices if each.lower().startswith(start.lower())
            )
            return
        if " " in text.strip() and (titles := [each for each in self.choices if _starts(each, text)]):
            yield from _in_place_of(text, titles)
            return
        if text.startswith("?"):
            text = f"lookup {text[1:]}"
        head, _, current = text.rpartition(" ")
        before = split(head)
        if self._lists_answers(before, current):
            name = _COUNT.sub("", current)
            yield from _in_place_of(name, [each for each in self.choices if begins(each, name)])
            return
        if len(before) > 1 and candidates(before[0], self.choices):  # a Pilot, and then what he does
            before = ["roll", *before[1:]] if before[1] in _ROLLS else [before[1], before[0], *before[2:]]
        if before and before[0] in self.choices:
            groups = [group for group in _GROUPS if before[0] in self.parser.subcommands(group)]
            before = [*groups[:1], *before]
        answers = [each for each in self.choices if begins(each, current) and (not before or "-" in each)]
        found = _with_pairs(self.parser, before, current) if before or (current and not answers) else []
        yield from _in_place_of(current, found or answers)
