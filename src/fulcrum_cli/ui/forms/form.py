"""The keys of a form. It stays open once it is handed in, and grows by a page if the answers call for more."""

from collections.abc import Callable, Iterable
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.suggester import Suggester
from textual.widgets import Footer

from fulcrum_cli.guide.prompt import Prompt, WentBack
from fulcrum_cli.model.cards.missing import Answers
from fulcrum_cli.ui.forms.body import FormBody
from fulcrum_cli.ui.forms.pages import Pages
from fulcrum_cli.ui.forms.row import Row, TickRow
from fulcrum_cli.ui.in_order import new_question
from fulcrum_cli.ui.screens.dialogs import Dialog
from fulcrum_cli.ui.widgets.line import SharedLine
from fulcrum_cli.views.page import Columns, Item, Line

_UNSAVED = "Esc again closes the form, and drops what you have typed in it."
_KEYS = [
    ("Enter", "The next row. On the last, it hands the form in."),
    ("↑ ↓", "Any row: those answered before, and those that few cards have."),
    ("← → Space", "Pick from a list, or tick in it. Typing the start of a word does so too."),
    ("Tab", "Take the name that is offered."),
    ("Esc", "Close the form, and record nothing."),
]


class _Completer(Suggester):
    def __init__(self, form: "Form") -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self.form = form

    async def get_suggestion(self, value: str) -> str | None:
        return self.form.row.completed(value)


class Form(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close", "Close"),
        Binding("enter", "next", "Next", priority=True),
        Binding("up,shift+tab", "step(-1)", "Back", priority=True),
        Binding("down", "step(1)", show=False, priority=True),
        Binding("tab", "complete", show=False, priority=True),
        Binding("ctrl+s", "submit", "Done", priority=True),
        Binding("f1", "app.help", "Help", key_display="?"),
    ]

    def __init__(self, form: Prompt, above: Iterable[Item], hand_in: Callable[[Answers | WentBack], object]) -> None:
        super().__init__()
        self.first, self.hand_in, self.pages = form, hand_in, Pages()
        self.line = SharedLine(self.takes, _Completer(self))
        self.body = FormBody(self.line, above)
        self.row, self.complaint = self.pages.turn_to(form), ""
        self.start = self.pages.entered()
        self.waiting = False  # for the next page

    def leads_to(self, form: Prompt) -> bool:
        """Whether another form is a page of this one."""
        return bool(form.page) or form.fields == self.first.fields

    def turn_to(self, form: Prompt) -> None:
        self.waiting = False
        self._go_to(self.pages.turn_to(form))
        new_question(self.app)

    def compose(self) -> ComposeResult:
        yield self.body
        yield Footer(compact=True)

    def on_mount(self) -> None:
        if typed := self.first.typed.strip():
            self.row.text = typed
            self.pages.read()
        self._go_to(self.row, self.row.error if self.row.unread else "")  # that is why it is asked for
        if typed:
            self.line.action_end()

    @property
    def unsaved(self) -> list[str]:
        return [text for text in self.pages.entered() if text not in self.start]

    def _go_to(self, row: Row, complaint: str = "") -> None:
        """Put a row in hand. Its text is selected, so that typing replaces it."""
        self.row, self.complaint, self.line.value = row, complaint, row.text
        self.pages.unfolded |= row.folded
        self.line.select_all()
        self.body.show(self.pages, row, complaint)
        self.call_after_refresh(self.line.scroll_visible, animate=False)

    def _read(self) -> None:
        self.pages.read()
        self.pages.unfolded |= self.row.folded  # a rare value that is cleared stays in view

    def on_input_changed(self) -> None:
        if self.row.text != self.line.value:
            self.row.text, self.complaint = self.line.value, ""
            self._read()
            self.body.show(self.pages, self.row, "")

    def _changed(self) -> None:
        """Take up a change that was made to the row in hand, and not in the line."""
        self.pages.read()
        self._go_to(self.row, self.row.error if self.row.text else "")

    def takes(self, event: events.Key) -> bool:
        """Act on a key, unless it is for the line. Return whether it did."""
        self.on_input_changed()
        if event.character == "?" and not self.row.text:
            self.call_later(self.app.run_action, "help")
        elif self.row.press(event.key):
            self._changed()
        else:
            return False
        return True

    def action_close(self) -> None:
        if self.unsaved and self.complaint != _UNSAVED:
            self._go_to(self.row, _UNSAVED)
        else:
            self.dismiss(None)

    def action_pick(self, at: int) -> None:
        self.row.pick(self.row.listed()[at])
        self._changed()

    def action_point(self, at: int) -> None:
        self._go_to(self.pages.rows[at])

    def action_complete(self) -> None:
        if (whole := self.row.completed(self.line.value)) and whole != self.line.value:
            self.line.value = whole
            self.line.action_end()
        else:
            self.action_step(1)

    def _leave_the_row(self) -> bool:
        """Take up what is typed in it. Return False while the form waits for its next page."""
        self.on_input_changed()
        self.row.settle()
        self.line.value = self.row.text
        self._read()
        return not self.waiting

    def action_step(self, by: int) -> None:
        if isinstance(self.row, TickRow) and not self.row.pointed:
            self.line.value = ""
        if not self._leave_the_row():
            return
        rows = self.pages.in_view
        at, folded = rows.index(self.row) + by, [row for row in self.pages.rows if row not in rows]
        if at < 0 and self.pages.form.page:
            self._hand_in(WentBack())
        else:
            self._go_to([*rows, *folded, self.row][at])

    def action_next(self) -> None:
        self.row.passed = True
        if not self._leave_the_row():
            return
        rows = self.pages.in_view
        if self.row.unread and self.complaint == self.row.error:
            self.row.text = self.row.unread.kept
            self._changed()
        elif self.row.error:
            self._go_to(self.row, self.row.error)
        elif later := rows[rows.index(self.row) + 1 :]:
            self._go_to(later[0])
        else:
            self.action_submit()

    def action_submit(self) -> None:
        if not self._leave_the_row():
            return
        if wrong := next((row for row in self.pages.rows if row.error), None):
            self._go_to(wrong, wrong.error)
        else:
            self._hand_in(self.pages.answers())

    def _hand_in(self, answers: Answers | WentBack) -> None:
        self.waiting = True
        self.hand_in(answers)

    @property
    def help(self) -> list[Item]:
        return [Line(self.row.label, "bold"), Line(self.row.hint), Columns(_KEYS, "<~")]
