"""A player is asked before a shot that could lose the campaign or the Order."""

import sys

from fulcrum_cli.app import display
from fulcrum_cli.app.session import Request, Session
from fulcrum_cli.cli import prompts
from fulcrum_cli.cli.streams import Prompt
from fulcrum_cli.model import forms
from fulcrum_cli.model.actions.board import Attack
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.result import Result
from fulcrum_cli.model.wants import in_action
from fulcrum_cli.views import terminal
from fulcrum_cli.views.result import notice_lines

_FIRE = in_action("fire", "Fire all the same", forms.YES_NO, default=False)


class Trigger:
    """Lasts for one attack, which is tried again after each question, and confirmed only once."""

    def __init__(self, session: Session, prompt: Prompt) -> None:
        self.session, self.prompt, self.confirmed = session, prompt, False

    def pull(self, request: Request) -> Result:
        action, session = request.action, self.session
        assert isinstance(action, Attack)
        if not self.confirmed and (perils := display.perils(session, action, session.orders_for(request))):
            terminal.write(sys.stderr, notice_lines(perils))
            if prompts.ask(self.prompt, _FIRE) is not True:
                raise Refusal("Nothing was fired.")
            self.confirmed = True
        return session.perform(request)
