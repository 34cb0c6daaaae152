"""A terminal as a front end: answers on standard output, all else on standard error, and questions line by line."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import TYPE_CHECKING

from fulcrum_cli.commands import streams
from fulcrum_cli.model.cards.missing import Answers
from fulcrum_cli.model.errors import FulcrumError
from fulcrum_cli.views import terminal
from fulcrum_cli.views.page import Item, Line, Page
from fulcrum_cli.views.remedies import Speller

if TYPE_CHECKING:
    from threading import Event

    from fulcrum_cli.guide.prompt import Choice, Prompt
    from fulcrum_cli.odds.results import Progress

PATIENCE = 0.5  # seconds before progress is shown


class Terminal:
    has_input = True

    def __init__(self) -> None:
        self.taught: set[str] = set()  # what the questions have explained already

    def read(self, question: str, words: Iterable[str]) -> str:
        """Ask for one line. `words` are for Tab, where there is line editing."""
        print(question, end="", file=sys.stderr, flush=True)
        return input()

    def show(self, page: Page) -> None:
        terminal.write(sys.stdout, page.lines(terminal.width()))

    def tell(self, items: Iterable[Item]) -> None:
        terminal.write(sys.stderr, items)

    def write(self, text: str) -> bool:
        streams.write_utf_8(text)
        return not streams.unheard()

    def echo(self, command: str, *, typed: bool) -> None:
        if not typed:
            terminal.write(sys.stdout, [Line(f"> {command}", "dim")])

    def complain(self, error: FulcrumError, speller: Speller, *, json: bool = False) -> None:
        from fulcrum_cli.views.errors import error_lines, error_page

        if json:
            terminal.write_unwrapped(sys.stderr, error_lines(error, speller))
            self.write(terminal.json_line(error_page(error, speller).data()))
        else:
            self.tell(error_lines(error, speller))

    def ask(self, prompt: "Prompt") -> "Choice | str":
        from fulcrum_cli.play import questions

        terminal.write(sys.stdout, questions.notes(prompt))
        words = [*(word for choice in prompt.choices for word in choice.words[:1]), *prompt.names()]
        return self.read(questions.text_of(prompt), words).strip()

    def fill(self, form: "Prompt") -> Answers:
        from fulcrum_cli.play.interview import Interview

        return Interview(form, self.read, self.taught).run()

    def stop_key(self) -> AbstractContextManager["Event"]:
        from fulcrum_cli.commands.interrupt import ctrl_c

        return ctrl_c()

    @contextmanager
    def progress(self) -> Iterator["Progress"]:
        """Draw a bar, wiped at the end. A quick answer shows none, and does not wait for rich to load."""
        due, bar = time.monotonic() + PATIENCE, None

        def show(doing: str, done: int, steps: int) -> None:
            nonlocal bar
            if bar:
                bar.update(bar.task_ids[0], description=doing, completed=done, total=steps)
            elif time.monotonic() >= due and sys.stdout.isatty() and sys.stderr.isatty():
                from rich import console, progress

                screen = console.Console(stderr=True)
                bar = progress.Progress(
                    console=screen, transient=True, redirect_stdout=False, disable=not screen.is_interactive
                )
                bar.add_task(doing, completed=done, total=steps)
                stack.enter_context(bar)

        with ExitStack() as stack:
            yield show
