"""The full screen as a front end. Commands run on a thread of their own, and stop to ask in dialogs."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import TYPE_CHECKING, NamedTuple, cast

from msgspec.structs import replace
from textual.app import App
from textual.widgets import ProgressBar

from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.commands.sitting import Sitting
from fulcrum_cli.guide.prompt import Choice, Prompt, WentBack, Wish
from fulcrum_cli.model.cards.missing import Answers
from fulcrum_cli.model.errors import FulcrumError
from fulcrum_cli.odds.results import Progress
from fulcrum_cli.ui import results
from fulcrum_cli.ui.screens.dialogs import Choosing
from fulcrum_cli.ui.text import plain
from fulcrum_cli.views.page import Item, Line, Page
from fulcrum_cli.views.remedies import Speller

if TYPE_CHECKING:
    from fulcrum_cli.ui.forms.form import Form

Job = Callable[[Sitting], Prompt | Wish | None]

PATIENCE = 1.0  # seconds for which keys wait for a command, so that each meets the state that the last one left
MOST_WRITTEN = 3000  # lines, which the screen can still lay out at once
_ABOVE_A_QUESTION = 6  # lines


class Output(NamedTuple):
    """What a job showed, and how it ended."""

    items: list[Item]  # the answer of each command
    failed: bool = False
    dropped: bool = False
    command: str = ""  # the last one
    rolled: bool = False
    paged: bool = False  # it is a debrief or a Daily Summary
    recorded: bool = False
    may_be_overridden: bool = False
    following: Prompt | Wish | None = None


class Dropped(Exception):
    """The player has closed a question without answering it."""


class CommandWorker:
    """One job on its thread, and the front end of its commands."""

    has_input = False

    def __init__(self, width: int, unseen: Sequence[Item]) -> None:
        self.width, self.unseen, self.stop = width, unseen, Event()
        self.news: SimpleQueue[Prompt | Output | BaseException] = SimpleQueue()
        self.answers: SimpleQueue[object] = SimpleQueue()
        self.share: float | None = None  # of long work that is done
        self.items: list[Item] = []
        self.output, self.written, self.cards_typed = Output(self.items), 0, False

    def work(self, job: Job, sitting: Sitting) -> None:
        try:
            self.news.put(self._output(job, sitting))
        except BaseException as crash:
            self.news.put(crash)

    def _output(self, job: Job, sitting: Sitting) -> Output:
        try:
            following = job(sitting)
        except FulcrumError as error:
            sitting.shell.complain(error)
            return self.output._replace(failed=True, may_be_overridden=results.may_be_overridden(error))
        except Dropped:
            kept = " What you typed of cards on earlier pages stays in your box." if self.cards_typed else ""
            self.items.append(Line(f"That was not recorded.{kept}", "yellow"))
            return self.output._replace(dropped=True)
        return self.output._replace(following=following)

    def show(self, page: Page) -> None:
        if not page.result:
            self.tell(page.lines(self.width))
            return
        self.tell(results.result_lines(page.result))
        rolled = any(fact.kind == "roll" for fact in page.result.facts)
        self.output = self.output._replace(rolled=rolled, paged=results.closes_a_phase(page.result), recorded=True)

    def tell(self, items: Iterable[Item]) -> None:
        """A terminal folds a line that is too wide, where a widget would cut it off."""
        for item in items:
            if isinstance(item, Line) and item.hang is None and len(item.text) > self.width:
                item = plain(item.text, item.style)
            self.items.append(item)

    def write(self, text: str) -> bool:
        lines = text.splitlines()
        self.tell(Line(line, hang=None) for line in lines[: max(0, MOST_WRITTEN - self.written)])
        self.written += len(lines)
        if self.written > MOST_WRITTEN:
            self.tell([Line(f"! Cut short at {MOST_WRITTEN} lines. For all, run it outside this screen.", "yellow")])
        return self.written <= MOST_WRITTEN

    def echo(self, command: str, *, typed: bool) -> None:
        self.output = self.output._replace(command=command)

    def complain(self, error: FulcrumError, speller: Speller, *, json: bool = False) -> None:
        self.tell(results.error_lines(error))

    def ask(self, prompt: Prompt) -> Choice | str:
        return cast(Choice | str, self._await(prompt))

    def fill(self, form: Prompt) -> Answers:
        answers = cast(Answers, self._await(form))
        self.cards_typed |= any(want.key and not want.slot and value is not None for want, value in answers)
        return answers

    def _await(self, question: Prompt) -> object:
        self.news.put(question)
        if (answer := self.answers.get()) is None:
            raise Dropped
        if isinstance(answer, WentBack):
            raise answer
        return answer

    def stop_key(self) -> AbstractContextManager[Event]:
        return nullcontext(self.stop)

    def progress(self) -> AbstractContextManager[Progress]:
        return nullcontext(self._report)

    def _report(self, _doing: str, done: int, steps: int) -> None:
        self.share = min(1.0, done / steps) if steps else None


class Runner:
    """Starts one job at a time, and puts its questions on the screen."""

    def __init__(self, app: App[None], shell: Shell, *, own_dice: bool = False) -> None:
        self.app, self.session = app, shell.session
        self.sitting = Sitting(replace(shell, own_speller=results.SPELLER), own_dice=own_dice or None)
        self.worker: CommandWorker | None = None
        self.asking = False  # the worker waits for a dialog
        self.form: Form | None = None  # it stays open from one page to the next
        self.bar: ProgressBar | None = None

    def refuses(self) -> bool:
        """Whether a command is still at work, so that no other can begin. If so, the player is told."""
        if self.worker:
            self.app.notify("The last command is still at work.")
        return self.worker is not None

    def cut_short(self) -> bool:
        """Ask any long work to stop. Return whether there is some."""
        if not self.worker or self.asking or self.worker.stop.is_set():
            return False
        self.worker.stop.set()
        return True

    def run(self, job: Job, then: Callable[[Output], object], *, width: int = 76, unseen: Sequence[Item] = ()) -> None:
        """Start a job, and hand its output to `then`. An error, or a question that is closed, drops the rest of it.

        `unseen` is a result that the screen has not shown yet. It stands above any question that the job asks.
        """
        if self.refuses():
            return
        self.worker = self.sitting.front = CommandWorker(width, unseen)
        Thread(target=self.worker.work, args=(job, self.sitting), daemon=True).start()
        self._await(self.worker, then, PATIENCE)

    def _await(self, worker: CommandWorker, then: Callable[[Output], object], patience: float) -> None:
        try:
            news = worker.news.get(timeout=patience)
        except Empty:
            if patience:
                self.app.notify("At work. Esc cuts a forecast or a script short.")
            self._show_progress(worker.share)
            self.app.set_timer(0.1, partial(self._await, worker, then, 0))
            return
        self._show_progress(None)
        resume = partial(self._resume, worker, then)
        if self.form and not (isinstance(news, Prompt) and news.fields and self.form.leads_to(news)):
            self._close_the_form()
        if isinstance(news, Prompt):
            self.asking = True
            self._put(news, [*worker.unseen, *worker.items], resume)
            return
        self.worker = None
        self.app.clear_notifications()
        if isinstance(news, BaseException):
            raise news
        then(news)

    def _show_progress(self, share: float | None) -> None:
        """Keep a bar over the foot of the screen while there is a share to show."""
        if share is not None:
            if not self.bar:
                self.bar = ProgressBar(1, show_eta=False, id="progress")
                self.app.screen.mount(self.bar)
            self.bar.update(progress=share)
        elif self.bar:
            self.bar.remove()
            self.bar = None

    def _put(self, prompt: Prompt, above: list[Item], resume: Callable[[object], None]) -> None:
        from fulcrum_cli.ui.forms.form import Form

        def closed(_: object) -> None:
            self.form = None
            if self.asking:
                resume(None)

        if not prompt.fields:
            self.app.push_screen(Choosing(prompt, above[-_ABOVE_A_QUESTION:]), resume)
        elif self.form:
            self.form.turn_to(prompt)
        else:
            self.form = Form(prompt, above, resume)
            self.app.push_screen(self.form, closed)

    def _close_the_form(self) -> None:
        while self.form in self.app.screen_stack:
            self.app.pop_screen()
        self.form = None

    def _resume(self, worker: CommandWorker, then: Callable[[Output], object], answer: object) -> None:
        self.asking = False
        worker.answers.put(answer)
        self._await(worker, then, PATIENCE)
