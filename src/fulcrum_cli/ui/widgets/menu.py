"""A prompt of choices, as a list and a line to type in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from rich.console import Console, ConsoleOptions, RenderResult
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.message import Message
from textual.strip import Strip
from textual.widgets import OptionList

from fulcrum_cli.guide.prompt import Choice, Prompt
from fulcrum_cli.ui.guards import Guarded
from fulcrum_cli.ui.in_order import new_question, now
from fulcrum_cli.ui.keys import SIGNS
from fulcrum_cli.ui.results import OVERRIDE, SPELLER
from fulcrum_cli.ui.text import Lines, plain
from fulcrum_cli.ui.widgets.line import SharedLine
from fulcrum_cli.views import drawing
from fulcrum_cli.views.page import Line
from fulcrum_cli.views.prompts import choice_text, note_lines

_CORNERS = 4  # columns of the border that its title cannot use
_STEPS = {"up": -1, "down": 1, "pageup": -8, "pagedown": 8}
_SIDEWAYS = {"left": -1, "right": 1}


@dataclass
class _ChoiceRow:
    """A choice, which hangs from its key. A table would look the same, but takes much longer to lay out."""

    key: str
    lines: list[Line]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        key = self.key
        for line in self.lines:
            for row in drawing.wrap(console, line.text, max(1, options.max_width - 1 - len(key)), fold=True):
                yield from (Segment(" "), Segment(key, Style(bold=True)), Segment(row, Style.parse(line.style)))
                yield Segment.line()
                key = " " * len(key)


class Choices(OptionList, can_focus=False):
    def render_line(self, y: int) -> Strip:
        """A sign marks the cursor, so that it shows without colour. It is drawn over the row's margin."""
        line, at = super().render_line(y), self.scroll_offset.y + y
        if self._line_cache.lines[at : at + 1] != [(self.highlighted, 0)]:
            return line
        return Strip.join([Strip([Segment(">", next(iter(line)).style)]), line.crop(1)])


class Notes(VerticalScroll, can_focus=False):
    pass


class Menu(Guarded, Vertical):
    @dataclass
    class Answered(Message):
        reply: Choice | str

    @dataclass
    class Pressed(Message):
        """A key that is no choice's own."""

        key: str

    class Moved(Message):
        """Another choice has come under the cursor."""

    class Left(Message):
        """The player has pressed Esc."""

    def __init__(self) -> None:
        super().__init__()
        self.notes, self.list, self.line = Lines(), Choices(compact=True), SharedLine(self.takes)
        self.prompt, self.state = Prompt(""), object()
        self.forecasts: Mapping[int, str] = {}
        self.shown: Sequence[Choice | str] = []
        self.typed = ""  # what `shown` is narrowed by
        self.titled_at = 0.0  # a prompt keeps its keys for as long as it keeps its title

    def compose(self) -> ComposeResult:
        yield Notes(self.notes)
        yield self.line
        yield self.list

    @property
    def choice(self) -> Choice | None:
        under = self.shown[self.list.highlighted] if self.list.highlighted is not None else None
        return under if isinstance(under, Choice) else None

    @property
    def unsaved(self) -> str:
        """What is typed in the line, unless Enter has handed it in."""
        return "" if self.line.selected_text == self.line.value else self.line.value

    def show(self, prompt: Prompt, state: object = None, above: Sequence[Line] = (), *, remind: bool = True) -> None:
        """Draw a prompt. The cursor, and what is typed, stay for as long as its title and the `state` do."""
        is_same = (prompt.title, prompt.searchable) == (self.prompt.title, self.prompt.searchable)
        before, place = (self.choice, self.list.highlighted) if is_same and state is self.state else (None, None)
        if not is_same or state is not self.state:
            self.line.value = ""
            new_question(self.app)
            self.titled_at = self.titled_at if is_same else now()
        width = self.size.width
        cut_short = [Line(prompt.title, "bold")] if 0 < width - _CORNERS < len(prompt.title) else []
        reminder = [prompt.reminder] if remind and prompt.reminder else []
        dim = note_lines((*reminder, *prompt.legend), width, "dim")
        self.notes.show([*cut_short, *above, *note_lines(prompt.notes, width), *dim])
        self.prompt, self.state, self.border_title = prompt, state, plain(prompt.title)
        self.line.placeholder = plain(f"Type {prompt.hint or 'an answer'}").plain
        self.set_class(not prompt.searchable, "-choosing")
        self._list(place, before)

    def _list(self, place: int | None = None, before: Choice | None = None) -> None:
        self.typed, self.shown = self.line.value, self._narrowed(self.line.value.strip())
        self.list.set_options(map(self._row, self.shown))
        if before and before.area:
            place = self.place_of(before.area)
        preselected = self.prompt.usual or not (self.prompt.searchable or self.prompt.deliberate) or self.typed.strip()
        if place is None and preselected:
            place = 0
        self.point_at(place if self.shown else None)

    def _narrowed(self, text: str) -> Sequence[Choice | str]:
        """Whole names come first, then those with a word that starts so. A number is never taken for a longer one."""
        if not self.prompt.searchable or not text:
            return self.prompt.choices
        whole, begun = self.prompt.matching(text)
        as_typed = [] if whole else [text]
        return [*whole, *as_typed, *begun] if text.isdecimal() else [*whole, *begun, *as_typed]

    def _row(self, choice: Choice | str) -> _ChoiceRow:
        if isinstance(choice, str):
            return _ChoiceRow("", [Line(f"{self.prompt.as_typed}: {self.prompt.meant(choice)}", "italic")])
        has_keys = not self.prompt.searchable and any(each.key for each in self.prompt.choices)
        lines = [Line(text) for text in choice_text(choice, SPELLER).split("\n")]
        if choice.target and choice.target in self.forecasts:
            lines.append(Line(self.forecasts[choice.target], "italic"))
        return _ChoiceRow(f"{choice.key or ' '} " if has_keys else "", lines)

    def place_of(self, area: str) -> int | None:
        return next((at for at, each in enumerate(self.shown) if isinstance(each, Choice) and each.area == area), None)

    def point_at(self, place: int | None) -> None:
        self.list.highlighted = place
        self.post_message(self.Moved())

    def may_type_ahead(self, key: events.Key) -> bool:
        """Text says what it means, but Enter alone or a choice's key needs its prompt to have been on screen."""
        if key.key == "enter":
            return bool(self.line.value)
        if not key.is_printable or key.character in SIGNS or (self.prompt.searchable and self.line.has_focus):
            return True
        return key.time >= self.titled_at

    def takes(self, event: events.Key) -> bool:
        """Act on a key, unless it is for the line. Return whether it did."""
        typing = self.prompt.searchable
        if event.key == "enter":
            self.on_input_changed()
            if self.list.highlighted is not None:
                self.line.select_all()  # if the answer is refused, it can be mended or typed over
                self.post_message(self.Answered(self.shown[self.list.highlighted]))
        elif event.key in _STEPS and self.shown:
            at = -1 if self.list.highlighted is None else self.list.highlighted
            self.point_at((at + _STEPS[event.key]) % len(self.shown))
        elif event.key in _SIDEWAYS and not typing:
            if self.choice and self.choice.adjust:
                self.post_message(self.Answered(Choice("", partial(self.choice.adjust, _SIDEWAYS[event.key]))))
        elif event.key == "escape":
            self.line.value = ""
            self.post_message(self.Left())
        elif event.is_printable and (not typing or (event.character in (*SIGNS, OVERRIDE) and not self.line.value)):
            keyed = (each for each in (*self.prompt.keys, *self.prompt.choices) if each.key == event.character)
            choice = next(keyed, None)
            self.post_message(self.Answered(choice) if choice else self.Pressed(event.character or ""))
        else:
            return False
        return True

    def on_input_changed(self) -> None:
        if not self.prompt.searchable:  # the line is hidden, but a paste still reaches it
            self.line.value = ""
        if self.typed != self.line.value:
            self._list()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.line.focus()
        self.post_message(self.Answered(self.shown[event.option_index]))
