"""The journal, with each entry's arithmetic, from which one may be chosen to be corrected."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace
from rich.console import Group
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.widgets import Footer, OptionList, Static

from fulcrum_cli.model.journal import Entry
from fulcrum_cli.session.history import timeline
from fulcrum_cli.ui.results import SPELLER, in_words
from fulcrum_cli.ui.screens.dialogs import Dialog
from fulcrum_cli.ui.text import plain
from fulcrum_cli.views.history import detail_lines, entry_line
from fulcrum_cli.views.page import Line


class History(Dialog[Entry]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "choose", "Correct it", priority=True)]

    def __init__(self, entries: list[Entry]) -> None:
        super().__init__()
        self.entries = entries
        self.in_effect = {entry.seq: entry for entry in timeline.in_effect(entries)}  # as they now read
        self.journal, self.details = OptionList(compact=True), Static()

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog full") as body:
            body.border_title = "History"
            yield self.journal
            yield VerticalScroll(self.details)
        yield Footer(compact=True)

    def on_mount(self) -> None:
        marks, digits = timeline.marks(self.entries), len(str(self.entries[-1].seq))
        worded = (replace(entry, command=in_words(entry)) for entry in self.entries)
        lines = ((entry.day, entry_line(entry, marks[entry.seq], digits)) for entry in worded)
        self.journal.set_options(plain(f"Day {day:<2} {line.text}", line.style) for day, line in lines)
        self.journal.action_last()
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

    def action_choose(self) -> None:
        seq = self.entries[self.journal.highlighted or 0].seq
        if seq in self.in_effect:
            self.dismiss(self.in_effect[seq])
        else:
            self._show([Line(f"Entry {seq} is not an action that is still in effect. Choose another.", "yellow")])
