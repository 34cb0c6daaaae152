"""All that a command lacks, as one form that is laid out like the cards."""

from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar

from rich.console import Group
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.widgets import Footer, Static

from fulcrum_cli.guide.prompt import Prompt
from fulcrum_cli.guide.questionnaire import answers_of, by_card
from fulcrum_cli.model.cards.box import Box
from fulcrum_cli.model.cards.missing import Answers
from fulcrum_cli.ui.screens.dialogs import Dialog
from fulcrum_cli.ui.text import plain
from fulcrum_cli.ui.widgets.form_field import FormField
from fulcrum_cli.ui.widgets.form_reading import CardReading, written
from fulcrum_cli.views import question_text
from fulcrum_cli.views.page import Item, Line

_LAST_SAID = 4  # lines
_NARROW, _BROAD, _FRAME = 80, 124, 6  # columns


class Form(Dialog[Answers]):
    """A prompt of fields. It gives the answers that a terminal would for the same typing."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "next", "Next", priority=True),
        Binding("ctrl+s", "submit", "Done", priority=True),
        Binding("up", "step(-1)", "Field", key_display="↑↓", priority=True),
        Binding("down", "step(1)", show=False, priority=True),
    ]

    def __init__(self, form: Prompt, above: Iterable[Item] = ()) -> None:
        super().__init__(classes="lone" if len(form.fields) == 1 else "")
        said = (*above, Line(form.title, "bold"))
        self.said = [item for item in said if isinstance(item, Line) and item.text][-_LAST_SAID:]
        self.readings = []
        for card in by_card(form.fields, form.known or Box()):
            values = {at: form.held[want.place] for at, want in enumerate(card.wants) if want.place in form.held}
            self.readings.append(CardReading(card, values))
        self.fields = [FormField(reading, at) for reading in self.readings for at in reading.order]
        self.typed = form.typed.strip()
        self.insisted: FormField | None = None  # the last at which it would not go on

    def compose(self) -> ComposeResult:
        width = min(self.app.size.width, _BROAD if len(self.fields) > 8 else _NARROW)
        with VerticalScroll(classes="dialog", can_focus=False) as body:
            body.styles.width = width
            if self.said:
                yield Static(Group(*self.said), id="said")
            for reading in self.readings:
                if subject := question_text.subject(reading.card):
                    yield Static(plain(subject), classes="subject")
                yield from _rows([field for field in self.fields if field.reading is reading], width - _FRAME)
            yield Static(id="notes")
        yield Footer(compact=True)

    def on_mount(self) -> None:
        first = self.fields[0].input
        self.set_focus(first)
        if self.typed:
            first.select_on_focus = False
            first.value = self.typed
            first.action_end()
        for reading in self.readings:
            reading.read()
        for field in self.fields:
            field.redraw()

    @property
    def unsaved(self) -> list[str]:
        return [
            f"{field.want.field.label}: {field.input.value}"
            for field in self.fields
            if field.input.value != written(field.want.field, field.reading.held.get(field.at))
        ]

    @property
    def current(self) -> FormField:
        return next((field for field in self.fields if field.input is self.focused), self.fields[0])

    def on_input_changed(self) -> None:
        self._read()

    def on_descendant_focus(self) -> None:
        self.current.scroll_visible(animate=False)
        self._explain()

    def _read(self) -> None:
        changed = [field for field in self.fields if field.input.value.strip() != field.reading.texts[field.at]]
        for field in changed:
            field.reading.texts[field.at] = field.input.value.strip()
            field.reading.read()
        if changed:
            for field in self.fields:
                field.redraw()
            self._explain()

    def _stop_at(self, field: FormField) -> None:
        self.insisted = field
        self.set_focus(field.input)
        self._explain()

    def _explain(self) -> None:
        current = self.current
        fault = current.reading.fault(current.at)
        lines = [Line(fault, "bold red")] if fault and (current.input.value or current is self.insisted) else []
        lines += [Line(doubt, "yellow") for at, doubt in current.reading.doubts.items() if doubt and at != current.at]
        self.query_one("#notes", Static).update(Group(*lines, *current.notes()))

    def action_step(self, by: int) -> None:
        """It stops at each end, where coming round would look like another page."""
        at = self.fields.index(self.current) + by
        if 0 <= at < len(self.fields):
            self.set_focus(self.fields[at].input)

    def action_next(self) -> None:
        """It passes over the fields that are answered already."""
        current = self.current
        later = self.fields[self.fields.index(current) + 1 :]
        following = next((field for field in later if field.at not in field.reading.implied), None)
        if current.reading.fault(current.at):
            self._stop_at(current)
        elif following:
            self.set_focus(following.input)
        else:
            self.action_submit()

    def action_submit(self) -> None:
        for field in self.fields:
            if field.reading.fault(field.at):
                self._stop_at(field)
                return
        self.dismiss(answers_of([reading.card for reading in self.readings]))


def _rows(fields: Sequence[FormField], width: int) -> Iterator[HorizontalGroup]:
    """As many side by side as fit. They share the row in proportion, so it follows the window."""
    row: list[FormField] = []
    for field in fields:
        if row and sum(each.columns for each in (*row, field)) > width:
            yield HorizontalGroup(*row)
            row = []
        field.styles.width = f"{field.columns}fr"
        row.append(field)
    yield HorizontalGroup(*row)
