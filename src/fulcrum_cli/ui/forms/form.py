"""All that a command lacks, as one form. It grows by a page whenever the answers call for more."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.suggester import Suggester
from textual.widgets import Footer, Input

from fulcrum_cli.guide.prompt import Prompt, WentBack
from fulcrum_cli.guide.questionnaire import answers_of, by_card, holds_effects
from fulcrum_cli.model.cards.box import Box
from fulcrum_cli.model.cards.missing import Answers
from fulcrum_cli.ui.forms.body import FormBody
from fulcrum_cli.ui.forms.card_rows import CardRows
from fulcrum_cli.ui.forms.row import Row
from fulcrum_cli.ui.guards import Guarded
from fulcrum_cli.ui.in_order import InOrderApp
from fulcrum_cli.ui.screens.dialogs import Dialog
from fulcrum_cli.views import question_text
from fulcrum_cli.views.page import Columns, Item, Line

_UNSAVED = "Esc again closes the form, and drops what you have typed in it."
_KEYS = [
    ("Enter", "The next row. On the last, it hands the form in."),
    ("↑ ↓", "Any row: those answered before, and those that few cards have."),
    ("← → Space", "Pick from a list, or tick in it. Typing the start of a word does so too."),
    ("Tab", "Take the name that is offered."),
    ("Esc", "Close the form, and record nothing."),
]


class RowInput(Guarded, Input):
    """The one line that is typed in. It moves from row to row, so keys that are typed ahead arrive in order."""

    def __init__(self, form: "Form") -> None:
        super().__init__(compact=True, select_on_focus=False, suggester=_Completer(form))
        self.form, self.cursor_blink = form, False

    def on_key(self, event: events.Key) -> None:
        if self.form.takes(event):
            event.stop()
            event.prevent_default()


class _Completer(Suggester):
    def __init__(self, form: "Form") -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self.form = form

    async def get_suggestion(self, value: str) -> str | None:
        return self.form.row.completed(value)


class Form(Dialog[Answers]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close", "Close"),
        Binding("enter", "next", "Next", priority=True),
        Binding("up,shift+tab", "step(-1)", "Back", priority=True),
        Binding("down", "step(1)", show=False, priority=True),
        Binding("tab", "complete", show=False, priority=True),
        Binding("ctrl+s", "submit", "Done", priority=True),
        Binding("f1", "app.help", "Help", key_display="?"),
    ]

    def __init__(
        self, form: Prompt, above: Iterable[Item] = (), hand_in: Callable[[Answers | WentBack], object] | None = None
    ) -> None:
        """With `hand_in` it stays open once it is filled in, in case there is another page."""
        super().__init__()
        self.hand_in, self.line = hand_in, RowInput(self)
        self.body = FormBody(self.line, above)
        self.first_page = form.fields
        self.kept: defaultdict[int, dict[object, Any]] = defaultdict(dict)  # the editors of each page
        self.pages: list[list[Row | str]] = []  # the rows and headings of each, down to the one in hand
        self._open(form)
        self.start = self._entered()

    def _open(self, form: Prompt) -> None:
        went_back = form.page < len(self.pages)
        self.form, self.pages = form, [*self.pages[: form.page], []]
        self.cards = [
            CardRows(card, form.held, self.kept[form.page]) for card in by_card(form.fields, form.known or Box())
        ]
        self.unfolded = self.waiting = False
        self.complaint = ""
        self._read()
        self.row = self._unfolded_rows()[-1 if went_back else 0]

    def leads_to(self, form: Prompt) -> bool:
        """Whether another form is a page of this one."""
        return bool(form.page) or form.fields == self.first_page

    def turn_to(self, form: Prompt) -> None:
        self._open(form)
        self._go_to(self.row)
        if isinstance(self.app, InOrderApp):
            self.app.new_question()

    def compose(self) -> ComposeResult:
        yield self.body
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self._go_to(self.row)
        if typed := self.form.typed.strip():
            self.line.value = typed
            self.line.action_end()
            self.on_input_changed()
            if self.row.unread:  # that is why it is asked for
                self._go_to(self.row, self.row.error)
                self.line.action_end()

    # Reading

    def _read(self) -> None:
        """Make the page's rows and headings anew. A card's own heading takes the place of the form's title."""
        is_to_confirm = any(want.default and holds_effects(want) for want in self.form.fields)  # the title says what
        has_title = self.form.title and (is_to_confirm or not any(want.key for want in self.form.fields))
        page: list[Row | str] = [self.form.title] if has_title else []
        for each in self.cards:
            subject = question_text.subject(each.card) or ("" if each is self.cards[0] else "On the table")
            page += [*filter(None, [subject]), *each.read()]
        self.pages[-1] = page

    @property
    def rows(self) -> list[Row]:
        return [row for row in self.pages[-1] if isinstance(row, Row)]

    def _unfolded_rows(self) -> list[Row]:
        return [row for row in self.rows if self.unfolded or not row.folded] or self.rows

    def _entered(self) -> list[str]:
        return [f"{row.label}: {row.shown}" for row in self.rows if row.shown]

    @property
    def unsaved(self) -> list[str]:
        return [text for text in self._entered() if text not in self.start]

    def on_input_changed(self) -> None:
        if self.row.text != self.line.value:
            self.row.text, self.complaint = self.line.value, ""
            self._changed()

    def _changed(self) -> None:
        self.unfolded |= self.row.folded
        self._read()
        self._draw()

    # Keys

    def takes(self, event: events.Key) -> bool:
        """Act on a key, unless it is for the line. Return whether it did."""
        self.on_input_changed()
        row = self.row
        if event.character == "?" and not row.text:
            self.call_later(self.app.run_action, "help")
            return True
        if event.key in ("left", "right") and row.takes_an_arrow():
            row.step(1 if event.key == "right" else -1)
        elif row.ticked is not None and (event.key == "comma" or (event.key == "space" and row.takes_a_space())):
            self.complaint = row.tick()
        elif event.key == "space" and row.takes_a_space():
            row.step(1)
        elif event.key == "backspace" and row.ticked and not row.text:
            row.ticked.pop()
        else:
            return False
        self._show_text()
        self._changed()
        return True

    def action_close(self) -> None:
        if self.unsaved and self.complaint != _UNSAVED:
            self._go_to(self.row, _UNSAVED)
        else:
            self.dismiss(None)

    def action_pick(self, at: int) -> None:
        self.row.pick(self.row.listed()[at])
        self._show_text()
        self._changed()

    def action_point(self, at: int) -> None:
        self.unfolded |= self.rows[at].folded
        self._go_to(self.rows[at])

    def action_complete(self) -> None:
        if (whole := self.row.completed(self.line.value)) and whole != self.line.value:
            self.line.value = whole
            self.line.action_end()
        else:
            self.action_step(1)

    def _leave_the_row(self) -> bool:
        """Take up what is typed in it. Return whether that could be done."""
        self.on_input_changed()
        if self.row.ticked is not None and self.row.text:
            self.complaint = self.row.tick()
            self._show_text()
        self._changed()
        return not (self.waiting or (self.row.ticked is not None and self.row.text))

    def action_step(self, by: int) -> None:
        if self.row.ticked is not None and not self.row.pointed:
            self.line.value = ""
        if not self._leave_the_row():
            return
        rows, folded = self._unfolded_rows(), [row for row in self.rows if row.folded]
        at = rows.index(self.row) + by
        if 0 <= at < len(rows):
            self._go_to(rows[at])
        elif at > 0 and folded and not self.unfolded:
            self.action_point(self.rows.index(folded[0]))
        elif at < 0 and self.form.page and self.hand_in:
            self.waiting = True
            self.hand_in(WentBack())

    def action_next(self) -> None:
        self.row.passed = True
        if not self._leave_the_row():
            return
        rows = self._unfolded_rows()
        if self.row.unread and self.complaint == self.row.error:
            self.row.text, self.complaint = self.row.unread.kept, ""
            self._show_text()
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
        if wrong := next((row for row in self.rows if row.error), None):
            self.unfolded |= wrong.folded
            self._go_to(wrong, wrong.error)
            return
        self.waiting = True
        (self.hand_in or self.dismiss)(answers_of([each.card for each in self.cards]))

    def _go_to(self, row: Row, complaint: str = "") -> None:
        self.row, self.complaint = row, complaint
        self._show_text()
        self._draw()
        self.call_after_refresh(self.line.scroll_visible, animate=False)

    def _show_text(self) -> None:
        """Put the row's text in the line, selected so that typing replaces it."""
        self.line.value = self.row.text
        self.line.select_all()

    def _draw(self) -> None:
        self.body.show(list(self._down_to_the_end()), self.rows, self.row, self.complaint)

    def _down_to_the_end(self) -> Iterator[Row | str]:
        """Yield the rows of every page, and each heading that differs from the last."""
        heading, in_view = "", self._unfolded_rows()
        for each in chain.from_iterable(self.pages):
            if isinstance(each, str) and each != heading:
                yield (heading := each)
            elif isinstance(each, Row) and (each in in_view or not each.folded):
                yield each

    @property
    def help(self) -> list[Item]:
        return [Line(self.row.label, "bold"), Line(self.row.hint), Columns(_KEYS, "<~")]
