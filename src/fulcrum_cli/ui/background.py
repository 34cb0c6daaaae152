"""Forecasts of the drawn Targets, made while the player thinks."""

from contextlib import suppress
from functools import partial
from threading import Event

from textual.message import Message
from textual.widget import Widget

from fulcrum_cli.advice.results import Effort, TargetForecast
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.errors import FulcrumError
from fulcrum_cli.session.session import Session

PAUSE = 0.4  # seconds in which a player who knows what he wants moves on, and none is begun


def _summary(found: TargetForecast) -> str:
    destroyed, vp, down = (found.estimates[key] for key in ("destroyed", "vp", "shot_down"))
    error = max(destroyed.high - destroyed.mean, destroyed.mean - destroyed.low)
    return f"Forecast {destroyed.mean:.0%} ±{100 * error:.0f}, {vp.mean:.1f} VP, {down.mean:.2f} shot down"


class Forecaster:
    class Delivered(Message):
        """`found` has new forecasts."""

    def __init__(self, screen: Widget, session: Session) -> None:
        self.screen, self.session = screen, session
        self.campaign: Campaign | None = None
        self.found: dict[int, str] = {}  # by Target
        self.cancel = Event()

    def follow(self, campaign: Campaign | None) -> None:
        """Give up the forecast in hand, if it is not of this state, and begin one that is."""
        if campaign == self.campaign:
            return
        self.cancel.set()
        self.campaign, self.cancel, self.found = campaign, Event(), {}
        if campaign:
            session = Session(self.session.home, str(self.session.path))
            self.screen.run_worker(partial(self._work, session, self.cancel), thread=True)

    def _work(self, session: Session, cancel: Event) -> None:
        if cancel.wait(PAUSE):
            return
        from fulcrum_cli.guide import forecasting

        with suppress(FulcrumError):  # where the cards allow none, there is none
            watch = forecasting.Watch(lambda *_: None, cancel)
            found = forecasting.of_mission(session, (), (), Effort(), watch, strict=False)
            if not cancel.is_set():
                self.found = {each.plan.target: _summary(each) for each in found.targets}
                self.screen.post_message(self.Delivered())
