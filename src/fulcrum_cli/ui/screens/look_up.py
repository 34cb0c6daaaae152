"""Help on the screen in hand, and looking up a Trait, Skill or rule."""

from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

from rich.console import Group
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Footer, Input, Static

from fulcrum_cli.reference.entries import known_topics
from fulcrum_cli.reference.search import Index, Match, Topic, called
from fulcrum_cli.session.session import Session
from fulcrum_cli.ui.screens.dialogs import Dialog, Matches
from fulcrum_cli.ui.text import plain
from fulcrum_cli.views.page import Item, Line
from fulcrum_cli.views.reference import entry_lines
from fulcrum_cli.views.result import notice_lines

_HELP = Match(Topic("Help", "term", "", ""), True)


class LookUp(Dialog[None]):
    """The keys stay with its line, while Up and Down move in its matches."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "in_list('cursor_up')", "Choose", key_display="↑↓", priority=True),
        Binding("down", "in_list('cursor_down')", show=False, priority=True),
        Binding("pageup", "in_list('page_up')", show=False, priority=True),
        Binding("pagedown", "in_list('page_down')", show=False, priority=True),
        Binding("enter", "dismiss(None)", show=False, priority=True),
    ]

    def __init__(self, session: Session, offered: Sequence[str], first: Sequence[Item]) -> None:
        """It opens at the help, `first`. The `offered` terms come next."""
        super().__init__()
        self.first = first
        _, self.topics, self.notices = known_topics(session)
        near = [self._entry_for(each) for each in dict.fromkeys(offered)]
        rest = sorted(self.topics, key=lambda topic: topic.name.casefold())
        self.everything = [_HELP, *near, *(Match(topic, True) for topic in rest if Match(topic, True) not in near)]
        self.found: list[Match] = []

    @cached_property
    def search(self) -> Index:
        return Index(self.topics)

    def _entry_for(self, term: str) -> Match:
        """A near match would pass another entry off as this card's."""
        if named := called(term, (topic for topic in self.topics if topic.confirmed)):
            return Match(named[0], True)
        return Match(Topic(term, "term", "Nothing is known under this name.", "this campaign"), True)

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog full") as body:
            body.border_title = "Help and look-up"
            yield Input(placeholder="Type a question, a Trait, a Skill or one of your cards", compact=True)
            with Horizontal():
                yield Matches(compact=True)
                with VerticalScroll():
                    yield Static(id="entry")
        yield Footer(compact=True)

    async def action_in_list(self, action: str) -> None:
        await self.query_one(Matches).run_action(action)

    def on_mount(self) -> None:
        self._narrow("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._narrow(event.value.strip())

    def _narrow(self, typed: str) -> None:
        self.found = self.search(typed) if typed else self.everything
        matches = self.query_one(Matches).set_options(plain(match.topic.name) for match in self.found)
        if self.found:
            matches.highlighted = 0
        else:
            remedy = "A Skill from your sheet is known once its card is in your box."
            self._show(Line(f"Nothing is known about '{typed}'."), Line(remedy))

    def on_option_list_option_highlighted(self) -> None:
        if (at := self.query_one(Matches).highlighted) is not None:
            self._show(*(self.first if self.found[at] is _HELP else entry_lines(self.found[at])))

    def _show(self, *lines: Item) -> None:
        self.query_one("#entry", Static).update(Group(*lines, *notice_lines(self.notices)))
