"""The panel of what is due now: a menu, and a line to type in."""

from collections.abc import Callable, Sequence

from rich.console import Group
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.widgets import Input, OptionList, Static

from fulcrum_cli.ui.controller import Controller
from fulcrum_cli.ui.dialogs import plain
from fulcrum_cli.ui.guards import Guarded
from fulcrum_cli.ui.in_order import InOrderApp, now
from fulcrum_cli.ui.menu import Choice, Menu
from fulcrum_cli.views.page import Line

_CORNERS = 4  # columns of the border that its title cannot use
_STEPS = {"up": -1, "down": 1, "pageup": -8, "pagedown": 8}
_SIDEWAYS = {"left": -1, "right": 1}


class Choices(OptionList, can_focus=False):
    pass


class Notes(VerticalScroll, can_focus=False):
    pass


class AnswerLine(Guarded, Input):
    """It keeps the focus from question to question, so keys that are typed ahead arrive in order."""

    def __init__(self, takes: Callable[[events.Key], bool]) -> None:
        super().__init__(compact=True, select_on_focus=False)
        self.takes, self.cursor_blink = takes, False

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return False

    def on_key(self, event: events.Key) -> None:
        if self.takes(event):
            event.stop()
            event.prevent_default()


class Due(Guarded, Vertical):
    DEFAULT_CSS = """
    Due { border: round $foreground 30%; border-title-style: bold; border-title-color: $text; }
    Due:focus-within { border: round $accent; }
    Due Notes { height: auto; max-height: 40%; scrollbar-size-vertical: 1; }
    Due Choices {
        height: 1fr; max-height: 100%; border: none; padding: 0; background: transparent; scrollbar-size-vertical: 1;
        scrollbar-gutter: stable;
    }
    Due Choices > .option-list--option-highlighted { text-style: bold reverse; }
    Due.-choosing AnswerLine { height: 0; }
    """

    def __init__(self, control: Controller, moved: Callable[[], object]) -> None:
        """`moved` is called when another choice comes under the cursor."""
        super().__init__()
        self.control, self.moved = control, moved
        self.notes, self.list, self.line = Static(), Choices(compact=True), AnswerLine(self._takes)
        self.menu = Menu("", [])
        self.shown: Sequence[Choice] = []
        self.question: object = None
        self.typed = ""  # what `shown` is narrowed by
        self.titled_at = 0.0  # a menu keeps its keys for as long as it keeps its title

    def compose(self) -> ComposeResult:
        yield Notes(self.notes)
        yield self.line
        yield self.list

    @property
    def choice(self) -> Choice | None:
        return self.shown[self.list.highlighted] if self.list.highlighted is not None else None

    @property
    def unsaved(self) -> str:
        """What is typed in the line, unless Enter has handed it in."""
        return "" if self.line.selected_text == self.line.value else self.line.value

    def show(self, menu: Menu) -> None:
        """The cursor, and what is typed, stay while the question does."""
        question = (self.control.moment, self.control.moment.draft.submenu)
        before = self.choice if question == self.question else None
        place = self.list.highlighted if before else None
        if question != self.question:
            self.line.value = ""
            assert isinstance(self.app, InOrderApp)
            self.app.new_question()
            if menu.title != self.menu.title:
                self.titled_at = now()
        if 0 < self.size.width - _CORNERS < len(menu.title):  # the border would cut it short
            menu = menu._replace(notes=[Line(menu.title, "bold"), *menu.notes])
        if menu.notes != self.menu.notes:
            self.notes.update(Group(*menu.notes))
        self.menu, self.question, self.border_title = menu, question, plain(menu.title)
        self.line.placeholder = "Type to narrow, or a new answer" if menu.choices else "Type it"
        self.set_class(not menu.typed, "-choosing")
        self._list(place, before)

    def _list(self, place: int | None = None, before: Choice | None = None) -> None:
        self.typed, self.shown = self.line.value, self.menu.narrowed(self.line.value)
        keyed = not self.menu.typed and any(choice.key for choice in self.shown)
        self.list.set_options([_row(choice, keyed=keyed) for choice in self.shown])
        if before and before.area:
            place = next((at for at, each in enumerate(self.shown) if each.area == before.area), None)
        if place is None and (self.menu.has_usual or self.line.value.strip()):
            place = 0
        self.list.highlighted = place if self.shown else None
        self.moved()

    def may_type_ahead(self, key: events.Key) -> bool:
        """Text says what it means, but Enter alone or a choice's key needs its menu to have been on screen."""
        if key.key == "enter":
            return bool(self.line.value)
        if not key.is_printable or key.character in (":", "?") or (self.menu.typed and self.line.has_focus):
            return True
        return key.time >= self.titled_at

    def _takes(self, event: events.Key) -> bool:
        """True for every key that is not for the line."""
        menu, choice, typing = self.menu, self.choice, bool(self.menu.typed)
        if event.key == "enter":
            self.on_input_changed()
            if self.choice:
                self.line.select_all()  # if the answer is refused, it can be mended or typed over
                self.choice.does()
        elif event.key in _STEPS and self.shown:
            at = -1 if self.list.highlighted is None else self.list.highlighted
            self.list.highlighted = (at + _STEPS[event.key]) % len(self.shown)
            self.moved()
        elif event.key in _SIDEWAYS and not typing:
            if choice and choice.adjust:
                choice.adjust(_SIDEWAYS[event.key])
        elif event.key == "escape":
            self.line.value = ""
            self.control.amend_draft(submenu=None, pilots=[], staying=())
        elif event.character in (":", "?") and not self.line.value:
            self.control.ask_of_the_app("command" if event.character == ":" else "look_up")()
        elif event.is_printable and not typing:
            self._single_key(menu, event.character or "")
        else:
            return False
        return True

    def _single_key(self, menu: Menu, key: str) -> None:
        does = {choice.key: choice.does for choice in self.shown if choice.key} | {
            each: action.does for each, action in menu.keys.items()
        }
        who = next((who for who, his in self.control.moment.keys.items() if his == key), None)
        if key in does:
            does[key]()
        elif who and menu.on_pilot:
            menu.on_pilot(who)

    def on_input_changed(self) -> None:
        if not self.menu.typed:  # the line is hidden, but a paste still reaches it
            self.line.value = ""
        if self.typed != self.line.value:
            self._list()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.line.focus()
        self.shown[event.option_index].does()


def _row(choice: Choice, *, keyed: bool) -> Text:
    indent = "  " if keyed else ""
    first, *more = choice.label.split("\n")
    row = Text.assemble((f"{choice.key or ' '} " if keyed else "", "bold yellow"), plain(first, choice.style))
    return Text("\n").join([row, *(plain(f"{indent}{line}", "italic") for line in more)])
