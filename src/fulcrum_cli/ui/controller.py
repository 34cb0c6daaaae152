"""The screen's hold on the campaign: the guide's question, the choice half made, and the way to act."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from textual.app import App

from fulcrum_cli.commands.reader import shorthand
from fulcrum_cli.commands.reader.answers import WAYS
from fulcrum_cli.commands.speller import CommandLine
from fulcrum_cli.guide.guide import Guide
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.errors import FulcrumError
from fulcrum_cli.model.vocabulary import Altitude, Leg
from fulcrum_cli.odds.situation import Situation
from fulcrum_cli.play.loop import REWINDS
from fulcrum_cli.session.queries import display
from fulcrum_cli.session.session import Session
from fulcrum_cli.ui.menu import Effect, Menu
from fulcrum_cli.ui.runner import Command, Outcome, Runner
from fulcrum_cli.views.errors import error_page
from fulcrum_cli.views.page import Item, Line

PILOT_KEYS = "1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ"
CHANGED = "The campaign was changed from elsewhere, so that was not done. Look again."


@dataclass
class Draft:
    """What has been chosen so far. It lasts until the campaign changes."""

    pilots: list[str] = field(default_factory=list)
    staying: tuple[str, ...] = ()
    secondary: int | None = None
    no_gci: bool = False
    altitude: Altitude | None = None  # None: the safer one
    counts: dict[Hashable, int] = field(default_factory=dict)
    submenu: Callable[[], Menu] | None = None


class Moment:
    """One state of the campaign, and what has been worked out from it."""

    def __init__(self, guide: Guide) -> None:
        self.guide, self.campaign, self.overview = guide, guide.campaign, guide.overview
        self.asked, self.draft = guide.question(), Draft()
        self.keys = dict(zip((each.id for each in self.overview.pilots), PILOT_KEYS, strict=False))
        self.kept: dict[Hashable, Any] = {}

    @property
    def likely_leg(self) -> Leg:
        """Of a loss that is marked now."""
        mission = self.campaign.mission
        left = mission and ("home-bound" in mission.events or (mission.board and self.guide.leg == "home-bound"))
        return "home-bound" if left else "over-target"

    @property
    def stage(self) -> Hashable:
        mission = self.campaign.mission
        return self.campaign.day, mission and mission.target, self.likely_leg

    @cached_property
    def situation(self) -> Situation | None:
        return display.situation(self.campaign) if self.campaign.board else None


class Controller:
    moment: Moment

    def __init__(self, app: App[Any], session: Session, redraw: Effect) -> None:
        self.app, self.session, self.redraw = app, session, redraw
        self.runner = Runner(app, session)
        self.own_dice: bool | None = None  # None: in any campaign but a practice one
        self.passed: set[Hashable] = set()
        self.latest = Outcome([])
        self.automatic: list[Item] = []  # what has followed by itself since
        self.pilot: str | None = None  # whom the roster's keys mark
        self.leg: Leg = "over-target"  # of what is marked
        self.picked: list[str] = []  # to fly
        self._last: Moment | None = None  # there is none until a campaign is opened
        self.trouble = ""  # with the files
        self.forecasts: dict[int, str] = {}

    def reload(self, campaign: Campaign | None = None) -> None:
        campaign = campaign or self.session.campaign()
        before, self.moment = self._last, Moment(self.session.guide(campaign, self.passed))
        self._last = self.moment
        if before:
            self._carry_over(before)
        self.runner.own_dice = not campaign.practice if self.own_dice is None else self.own_dice

    def _carry_over(self, before: Moment) -> None:
        """The Pilots who were picked stay so while Sites are placed, and the phase of a mark follows the Mission."""
        now, mission = self.moment, self.moment.campaign.mission
        if before.asked.topic == "launch":
            self.picked = before.draft.pilots
        if not mission or mission.launched:
            self.picked = []
        if now.asked.topic == "launch":
            now.draft.pilots = [who for who in self.picked if who in now.asked.choices]
        if now.stage != before.stage:
            self.leg = now.likely_leg

    def _read(self) -> Campaign:
        """While the files cannot be read, the last state stays in view, and the trouble is said once."""
        try:
            campaign, self.trouble = self.session.campaign(), ""
        except FulcrumError as error:
            if error.message != self.trouble:
                self.trouble = error.message
                self.say(*error_page(error, CommandLine()).lines(76))
            return self.moment.campaign
        return campaign

    def refresh(self) -> bool:
        """True if the campaign has been changed from elsewhere."""
        campaign = self._read()
        if campaign == self.moment.campaign:
            return False
        self.reload(campaign)
        self.redraw()
        return True

    def say(self, *items: Item) -> None:
        self.latest, self.automatic = Outcome(list(items)), []
        self.redraw()

    def run(self, commands: Iterable[Command], prepared_on: Campaign | None = None) -> None:
        """Unless the campaign is no longer the one that they were chosen for."""
        prepared_on = prepared_on or self.moment.campaign
        self.refresh()
        if self.moment.campaign != prepared_on:
            self.say(Line(CHANGED, "yellow"))
        else:
            self.runner.run(self.watched(commands), self.conclude)

    def doing(self, *commands: Command) -> Effect:
        return partial(self.run, commands)

    def watched(self, commands: Iterable[Command]) -> Iterator[Command]:
        """After a step back, the questions that were passed over are due again."""
        for command in commands:
            if isinstance(command, list) and command[0] in REWINDS:
                self.passed.clear()
            yield command

    def conclude(self, outcome: Outcome) -> None:
        if outcome.items:
            self.latest, self.automatic = outcome, []
        campaign = self._read()
        if campaign != self.moment.campaign or not (outcome.failed or outcome.dropped):
            self.reload(campaign)
        self._follow()

    def _follow(self) -> None:
        if step := self.moment.guide.follows():
            self.runner.run([step], self._followed, automatic=True)
        else:
            self.redraw()

    def _followed(self, outcome: Outcome) -> None:
        self.automatic += outcome.items
        self.reload(self._read())
        self._follow()

    def answer(self, text: str) -> None:
        """As it would be typed in `play`."""

        guide, asked = self.moment.guide, self.moment.asked

        def commands() -> Iterator[Command]:
            for each in WAYS[asked.topic].read(guide, asked, text):
                yield shorthand.in_full(each) if isinstance(each, list) else each

        self.run(commands())

    def take_the_usual(self) -> None:
        asked = self.moment.asked
        if asked.usual:
            self.run(asked.usual)
        else:
            self.pass_over()

    def pass_over(self) -> None:
        self.passed.add(self.moment.asked.passes)
        self.reload(self.moment.campaign)
        self.redraw()

    def open(self, submenu: Callable[[], Menu] | None) -> None:
        self.moment.draft.submenu = submenu
        self.redraw()

    def amend_draft(self, **changes: Any) -> None:
        vars(self.moment.draft).update(changes)
        self.redraw()

    def point_at(self, who: str) -> None:
        self.pilot = who
        self.redraw()

    def ask_of_the_app(self, action: str) -> Effect:
        """One of the screen's own actions, such as its keys have."""
        return lambda: self.app.screen.call_later(self.app.run_action, action)

    def toggle(self, who: str) -> None:
        chosen = self.moment.draft.pilots
        self.amend_draft(pilots=[each for each in chosen if each != who] if who in chosen else [*chosen, who])
