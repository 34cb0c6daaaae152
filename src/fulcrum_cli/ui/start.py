"""Picking a campaign, or beginning one."""

from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from rich.console import Group
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import Footer, Input, Static

from fulcrum_cli.commands.reader import beginning
from fulcrum_cli.model.errors import Damaged
from fulcrum_cli.model.names import same, slug
from fulcrum_cli.session import files
from fulcrum_cli.session.session import Session
from fulcrum_cli.ui.dialogs import plain
from fulcrum_cli.ui.runner import Command
from fulcrum_cli.ui.search_dialog import Matches, SearchDialog
from fulcrum_cli.views.page import Line

_FIRST_TIME = (
    "With the game at hand, type the title of a Campaign Sheet, then Enter.",
    "With none, choose a practice campaign: it needs no cards.",
)
_AGAIN = ("Choose a campaign, or type a name to find or begin one.",)
_PRACTICE = (
    ("Practice campaign", False, False),
    ("Interceptor practice campaign", True, False),
    ("Hard practice campaign", False, True),
)


class Choice(NamedTuple):
    name: str
    about: str
    commands: list[Command]
    sheet: str = ""

    def matches(self, typed: str) -> bool:
        """From the start of a word, or a campaign called Ice would be taken for Practice."""
        return any(f"-{slug(typed)}" in f"-{slug(text)}" for text in (self.name, self.sheet))


class Start(SearchDialog[list[Command]]):
    DEFAULT_CSS = """
    Start > .dialog { height: 24; }
    Start Input { margin: 1 0; }
    Start Matches { height: 1fr; max-height: 1fr; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "in_list('select')", "Open", priority=True)]

    def __init__(self, session: Session, *, interceptor: bool = False) -> None:
        super().__init__()
        self.interceptor = interceptor
        self.campaigns = list(_campaigns(session))
        self.advice = [Line(text) for text in (_AGAIN if self.campaigns else _FIRST_TIME)]
        try:
            self.sheets = beginning.known_sheets(session)
        except Damaged as error:
            self.sheets = []
            self.advice.append(Line(f"! Your sheets are left out: {error.message.splitlines()[0]}", "yellow"))
        self.known = [*self.campaigns, *(self._new(sheet, "a known sheet") for sheet in self.sheets)]
        self.practice = [
            Choice(name, "every figure is invented", [beginning.practice(interceptor=intercepts, hard=hard)])
            for name, intercepts, hard in _PRACTICE
            if intercepts or not interceptor
        ]
        self.choices: list[Choice] = []

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as body:
            body.border_title = "Campaigns"
            yield Static(Group(*self.advice))
            yield Input(placeholder="Name", compact=True)
            yield Matches(compact=True)
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self._narrow("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._narrow(event.value.strip())

    def _narrow(self, typed: str) -> None:
        """The cursor is on the typed name only if nothing else matches."""
        known = [choice for choice in self.known if choice.matches(typed)]
        practice = [choice for choice in self.practice if choice.matches(typed)]
        named = [self._new(typed, "under this name")] if typed and not same(typed, self.sheets) else []
        self.choices = [*known, *named, *practice]
        matches = self.query_one(Matches)
        matches.set_options(plain(each.name, "bold") + plain(f"  {each.about}", "not bold") for each in self.choices)
        matches.highlighted = len(named) if practice and not known else 0

    def _new(self, name: str, about: str) -> Choice:
        kind = "Interceptor campaign" if self.interceptor else "campaign"
        return Choice(f"New {kind}: {name}", about, [*beginning.new_campaign(name, [], interceptor=self.interceptor)])

    def on_option_list_option_selected(self, event: Matches.OptionSelected) -> None:
        self.dismiss(self.choices[event.option_index].commands)


def _campaigns(session: Session) -> Iterator[Choice]:
    current = session.open_path
    for path, campaign, _ in sorted(files.campaigns(session), key=lambda found: found.path != current):
        use: list[Command] = [["use", str(path)]]
        mark = " (current)" if path == current else ""
        if isinstance(campaign, Damaged):
            yield Choice(path.stem + mark, f"cannot be opened: {campaign.message.splitlines()[0]}", use)
            continue
        sheet = f"{campaign.sheet} (invented)" if campaign.practice else campaign.sheet
        rating = session.overview(campaign).rating
        if rating and not campaign.outcome:
            rating += " so far"
        parts = (sheet, f"Day {campaign.day} of {campaign.days}", f"{campaign.vp} VP", rating)
        yield Choice(campaign.name + mark, ", ".join(filter(None, parts)), use, campaign.sheet)
