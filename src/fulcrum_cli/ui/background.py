"""Forecasts of the drawn Targets, made while the player thinks."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Event
from typing import Any

from textual.app import App

from fulcrum_cli.advice.forecast import Effort, TargetForecast
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.errors import FulcrumError
from fulcrum_cli.session.session import Session

PAUSE = 0.4  # seconds in which a player who knows what he wants moves on, and none is begun


def _summary(found: TargetForecast) -> str:
    destroyed, vp, down = (found.estimates[key] for key in ("destroyed", "vp", "shot_down"))
    error = max(destroyed.high - destroyed.mean, destroyed.mean - destroyed.low)
    return f"{destroyed.mean:.0%} ±{100 * error:.0f}, {vp.mean:.1f} VP, {down.mean:.2f} shot down"


class Forecaster:
    def __init__(self, app: App[Any], session: Session, deliver: Callable[[dict[int, str]], object]) -> None:
        self.app, self.session, self.deliver = app, session, deliver
        self.campaign: Campaign | None = None
        self.cancel = Event()

    def follow(self, campaign: Campaign | None) -> bool:
        """Give up the forecast in hand if it is not of this state. True if so."""
        if campaign == self.campaign:
            return False
        self.cancel.set()
        self.campaign, self.cancel = campaign, Event()
        if campaign:
            session = Session(self.session.home, str(self.session.path))
            self.app.run_worker(partial(self._work, session, self.cancel), thread=True)
        return True

    def _work(self, session: Session, cancel: Event) -> None:
        if cancel.wait(PAUSE):
            return
        from fulcrum_cli.guide import forecasting

        with suppress(FulcrumError):  # where the cards allow none, there is none
            watch = forecasting.Watch(lambda *_: None, cancel)
            found = forecasting.of_mission(session, (), (), Effort(), watch, strict=False)
            if not cancel.is_set():
                self.app.call_from_thread(self.deliver, {each.plan.target: _summary(each) for each in found.targets})
