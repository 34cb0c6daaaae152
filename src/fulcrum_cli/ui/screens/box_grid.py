"""The box as a grid for each kind of card. An edit is recorded as its `card` command."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from string import ascii_letters, digits
from typing import ClassVar

from rich.console import Group
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import DataTable, Footer, Input, Static, Tab, Tabs

from fulcrum_cli.commands.sitting import Sitting
from fulcrum_cli.guide import card_questions, gaps
from fulcrum_cli.guide.prompt import Prompt, WentBack
from fulcrum_cli.model.cards.fields import Field
from fulcrum_cli.model.cards.missing import NONE, Answers
from fulcrum_cli.model.names import fold
from fulcrum_cli.ui.forms.form import Form
from fulcrum_cli.ui.runner import Output, Runner
from fulcrum_cli.ui.screens.box_rows import KINDS, GridRow, Kind
from fulcrum_cli.ui.screens.dialogs import Dialog
from fulcrum_cli.ui.text import plain
from fulcrum_cli.views.card_list import UNKNOWN
from fulcrum_cli.views.page import Item, Line

_BATCH = 50  # rows added at a time, so that the first are on the screen at once
_WIDEST = 24  # columns for a cell
_LEGEND = "? is not typed in yet; - is not on the card. Type or Enter edits a cell."
_PRACTICE = "These are a practice campaign's invented cards. They cannot be changed."


class BoxGrid(Dialog[None]):
    AUTO_FOCUS = "DataTable"
    BINDINGS: ClassVar[list[BindingType]] = [  # with priority, each key waits for the last, however fast they come
        Binding("enter", "select", "Edit", priority=True),
        Binding("tab", "turn(1)", "Kind", priority=True),
        Binding("shift+tab", "turn(-1)", show=False, priority=True),
        Binding("ctrl+e", "edit_card", "Whole card", priority=True),
        Binding("ctrl+n", "add", "New card", priority=True),
        Binding("ctrl+f", "find", "Find", priority=True),
        *(Binding(way, f"move('{way}')", show=False, priority=True) for way in ("up", "down", "left", "right")),
        *(Binding(key, f"type('{key}')", show=False, priority=True) for key in f"{ascii_letters}{digits}-+="),
    ]

    is_typing = True

    def __init__(self, runner: Runner) -> None:
        super().__init__()
        self.runner, self.kind = runner, KINDS[0]
        campaign = runner.session.open_campaign()
        self.practice = bool(campaign and campaign.practice)
        self.box = gaps.to_proofread(runner.session.home, campaign)
        self.rows: list[GridRow] = []
        self.fields: list[Field] = []
        self.table: DataTable[Text] = DataTable(fixed_columns=1, zebra_stripes=True)
        self.finder = Input(compact=True, placeholder="Ctrl-F narrows the rows by name", select_on_focus=False)

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog full") as body:
            body.border_title = plain("Practice cards (read only)" if self.practice else "Your box")
            tabs = Tabs(*(Tab(Content(kind.heading), id=f"kind-{at}") for at, kind in enumerate(KINDS)))
            tabs.can_focus = False
            yield tabs
            yield self.finder
            yield self.table
            yield Static(id="cell")
            with VerticalScroll(can_focus=False):
                yield Static(Line(_PRACTICE, "yellow") if self.practice else Line(_LEGEND, "dim"), id="said")
        yield Footer(compact=True)

    # Drawing

    def on_mount(self) -> None:
        self._open(self.kind)
        self.set_interval(0.2, self._add_rows)

    def on_tabs_tab_activated(self, event: Tabs.TabActivated) -> None:
        kind = KINDS[int(event.tabs.active.removeprefix("kind-"))]
        if kind != self.kind:
            self._open(kind)

    def _open(self, kind: Kind) -> None:
        self.kind, self.fields = kind, kind.columns()
        self.set_focus(self.table)
        with self.finder.prevent(Input.Changed):
            self.finder.clear()
        self._list()

    def on_input_changed(self) -> None:
        self._list()

    def _matching(self) -> list[GridRow]:
        wanted = fold(self.finder.value)
        return [row for row in self.kind.rows(self.box) if wanted in fold(row.label)]

    def _list(self, start_at: GridRow | None = None) -> None:
        self.rows = self._matching()
        self.table.clear(columns=True)
        self.table.add_columns(plain(f"{len(self.rows)} listed"), *(plain(field.word) for field in self.fields))
        labels = [fold(row.label) for row in self.rows]
        start = labels.index(fold(start_at.label)) if start_at and fold(start_at.label) in labels else 0
        self._add_rows(start + _BATCH)
        self.table.move_cursor(row=start)
        self._describe()

    def _add_rows(self, count: int = _BATCH) -> None:
        for row in self.rows[self.table.row_count :][:count]:
            self.table.add_row(*self._cells(row))

    def _cells(self, row: GridRow) -> list[Text]:
        values = row.values(self.box)
        cells = [plain(row.label), *(_cell(field, values) for field in self.fields)]
        for cell in cells:
            cell.truncate(_WIDEST, overflow="ellipsis")
        return cells

    def on_data_table_cell_highlighted(self) -> None:
        self._describe()

    def _describe(self) -> None:
        """The cell under the cursor, in full."""
        text = plain("No card matches." if self.finder.value else "None yet. Ctrl-N adds one.")
        if row := self.row:
            text = plain(row.label)
            if field := self.field:
                text += plain(f": {field.label} ") + _cell(field, row.values(self.box))
        self.query_one("#cell", Static).update(text)

    def _say(self, *items: Item) -> None:
        self.query_one("#said", Static).update(Group(*items))

    @property
    def row(self) -> GridRow | None:
        return self.rows[self.table.cursor_row] if self.rows else None

    @property
    def field(self) -> Field | None:
        """None in the column of names."""
        return self.fields[self.table.cursor_column - 1] if self.table.cursor_column else None

    # Moving

    def action_turn(self, step: int) -> None:
        at = (KINDS.index(self.kind) + step) % len(KINDS)
        self.query_one(Tabs).active = f"kind-{at}"
        self._open(KINDS[at])

    async def action_move(self, way: str) -> None:
        self.set_focus(self.table)
        await self.table.run_action(f"cursor_{way}")

    def action_find(self) -> None:
        self.set_focus(self.finder)

    # Editing

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "type":
            return self.focused is self.table
        return not (self.practice and action in ("edit_card", "add"))

    def action_type(self, character: str) -> None:
        """Typing in a cell replaces it, and typing among the names looks for one."""
        if self.field and self.row:
            self._edit(self.row, self.field, character)
        else:
            self.finder.insert_text_at_cursor(character)
            self.action_find()

    def action_select(self) -> None:
        if self.focused is self.finder:
            self.set_focus(self.table)
        elif self.row:
            self._edit(self.row, self.field)

    def on_data_table_cell_selected(self) -> None:
        self.action_select()

    def action_edit_card(self) -> None:
        if self.row:
            self._edit(self.row)

    def _edit(self, row: GridRow, field: Field | None = None, typed: str = "") -> None:
        """Edit one cell, or else the whole row."""
        wants = [want for want in row.wants() if not field or want.field.word == field.word]
        if self.practice:
            self._say(Line(_PRACTICE, "bold yellow"))
        elif not wants:
            self._say(Line("That side has no such figure.", "yellow"))
        else:
            form = replace(card_questions.correction(self.box, wants), known=self.box, typed=typed)
            self.runner.run(
                partial(Sitting.fill_in, form=form), partial(self._recorded, row), width=self.size.width - 5
            )

    def action_add(self) -> None:
        def named(answers: Answers | WentBack) -> None:
            assert isinstance(answers, list)  # it has only one page
            name, *part = (str(value) for _, value in answers)
            self.app.pop_screen()
            self._edit(GridRow(self.kind, self.kind.card_type.spelling(self.box, name) or name, *part))

        naming = Prompt(f"Add to the {self.kind.heading}.", fields=self.kind.naming(), known=self.box)
        self.app.push_screen(Form(naming, (), named))

    def _recorded(self, row: GridRow, output: Output) -> None:
        self._say(*output.items or [Line("Nothing was changed.", "dim")])
        self.box = gaps.to_proofread(self.runner.session.home, self.runner.session.open_campaign())
        if self.rows != self._matching():
            self._list(row)
            return
        for at, each in enumerate(self.rows[: self.table.row_count]):
            if each.name == row.name:
                self._redraw(at, self._cells(each))
        self._describe()

    def _redraw(self, at: int, cells: Sequence[Text]) -> None:
        for column, cell in zip(self.table.ordered_columns, cells, strict=True):
            wider = cell.cell_len > column.content_width
            self.table.update_cell(self.table.ordered_rows[at].key, column.key, cell, update_width=wider)


def _cell(field: Field, values: dict[str, object]) -> Text:
    if (value := values.get(field.word, NONE)) is None:
        return plain(UNKNOWN, "yellow")
    return plain("-" if value is NONE else field.text_format.write(value))
