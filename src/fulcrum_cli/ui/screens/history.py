"""The journal, with each entry's arithmetic, and the three ways to amend it."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace
from rich.console import Group
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.widgets import Footer, OptionList, Static

from fulcrum_cli.commands.words import as_recorded
from fulcrum_cli.guide.prompt import YES, Choice, yes_or_no
from fulcrum_cli.model.actions.tools import Amend
from fulcrum_cli.model.errors import FulcrumError
from fulcrum_cli.model.journal import Entry
from fulcrum_cli.session.history import timeline
from fulcrum_cli.ui.results import SPELLER, error_lines, in_words
from fulcrum_cli.ui.runner import Output, Runner
from fulcrum_cli.ui.screens.command_line import CommandLine
from fulcrum_cli.ui.screens.dialogs import Choosing, Dialog, Pager
from fulcrum_cli.ui.text import plain
from fulcrum_cli.views.history import detail_lines, entry_line
from fulcrum_cli.views.page import Line


class History(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "amend", "Amend", priority=True),
        Binding("s,delete", "strike", "Strike out"),
        Binding("i,insert", "insert", "Insert before"),
    ]

    def __init__(self, runner: Runner) -> None:
        super().__init__()
        self.runner = runner
        self.entries: list[Entry] = []
        self.in_effect: dict[int, Entry] = {}  # as they now read
        self.tried: list[str] = []  # so that a refused amendment need not be typed again
        self.journal, self.details = OptionList(compact=True), Static()

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog full") as body:
            body.border_title = "History"
            yield self.journal
            yield VerticalScroll(self.details)
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self._read()

    def _read(self) -> None:
        try:
            self.entries = self.runner.session.read().entries()
        except FulcrumError as error:
            self._show(error_lines(error))
            return
        self.in_effect = {entry.seq: entry for entry in timeline.in_effect(self.entries)}
        marks, last, at = timeline.marks(self.entries), self.entries[-1], self.journal.highlighted
        worded = (replace(entry, command=in_words(entry)) for entry in self.entries)
        lines = ((entry.day, entry_line(entry, marks[entry.seq], len(str(last.seq)))) for entry in worded)
        self.journal.set_options(plain(f"Day {day:<2} {line.text}", line.style) for day, line in lines)
        self.journal.highlighted = len(self.entries) - 1 if at is None else at
        self.call_after_refresh(self.journal.scroll_to_highlight)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        written = self.entries[event.option_index]
        entry = self.in_effect.get(written.seq, written)
        heading = Line(f"Entry {entry.seq}{'' if entry.action == written.action else ', as amended'}", "bold")
        if entry.kind in ("undo", "redo"):
            self._show([heading, *(Line(f"{seq}: {in_words(self.entries[seq - 1])}") for seq in entry.targets)])
        else:
            self._show([heading, *detail_lines(entry, SPELLER, full=True)])

    def _show(self, lines: Iterable[Line]) -> None:
        self.details.update(Group(*lines))

    def _chosen(self) -> Entry | None:
        if self.journal.highlighted is None:
            return None
        seq = self.entries[self.journal.highlighted].seq
        if seq not in self.in_effect:
            self._show([Line(f"Entry {seq} is not an action that is still in effect. Choose another.", "yellow")])
        return self.in_effect.get(seq)

    def action_amend(self) -> None:
        if entry := self._chosen():
            self._ask_for_a_command(entry.seq, as_recorded(entry.command), insert=False)

    def action_insert(self) -> None:
        if entry := self._chosen():
            self._ask_for_a_command(entry.seq, "", insert=True)

    def _ask_for_a_command(self, seq: int, typed: str, *, insert: bool) -> None:
        def entered(text: str | None) -> None:
            if text:
                self.runner.run(lambda sitting: sitting.amend(seq, text, insert=insert), self._amended)

        line = CommandLine(self.runner.sitting.shell, self.tried, typed)
        line.body.border_title = f"Insert before entry {seq}" if insert else f"Amend entry {seq}"
        self.app.push_screen(line, entered)

    def action_strike(self) -> None:
        def answered(reply: Choice | str | None) -> None:
            if entry and reply is YES:
                self.runner.perform([Amend(entry.seq)], self._amended)

        if entry := self._chosen():
            self.app.push_screen(Choosing(yes_or_no(f"Strike out entry {entry.seq}", in_words(entry))), answered)

    def _amended(self, output: Output) -> None:
        self._read()
        self.app.push_screen(Pager("Not amended" if output.failed or output.dropped else "Amendment", output.items))
