"""A player is asked before a shot that could lose the campaign or the Order."""

import sys

from fulcrum_cli.model.actions.board import Attack
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.missing import in_action
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.play import interview
from fulcrum_cli.play.streams import Prompt
from fulcrum_cli.session.queries import display
from fulcrum_cli.session.result import Result
from fulcrum_cli.session.session import Request, Session
from fulcrum_cli.views import terminal
from fulcrum_cli.views.result import notice_lines

_FIRE = in_action("fire", "Fire all the same", formats.YES_NO, default=False)


class Trigger:
    """Lasts for one attack, which is tried again after each question, and confirmed only once."""

    def __init__(self, session: Session, prompt: Prompt) -> None:
        self.session, self.prompt, self.confirmed = session, prompt, False

    def pull(self, request: Request) -> Result:
        action, session = request.action, self.session
        assert isinstance(action, Attack)
        if not self.confirmed and (perils := display.perils(session, action, session.run_options_for(request))):
            terminal.write(sys.stderr, notice_lines(perils))
            if interview.ask(self.prompt, _FIRE) is not True:
                raise Refusal("Nothing was fired.")
            self.confirmed = True
        return session.perform(request)
