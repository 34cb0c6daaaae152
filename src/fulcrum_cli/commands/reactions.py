"""The two moments in a roll at which a player at hand is asked: before a perilous shot, and after a failed Decoy."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from msgspec.structs import replace

from fulcrum_cli.commands import asking, spelling
from fulcrum_cli.commands.front_end import FrontEnd
from fulcrum_cli.commands.parser import Parser
from fulcrum_cli.commands.reader.line import LineReader
from fulcrum_cli.commands.words import join
from fulcrum_cli.guide.moment import Moment
from fulcrum_cli.guide.prompt import Caution, Choice
from fulcrum_cli.guide.reactions import EVADE, Reactions, after_decoy
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.board import Attack
from fulcrum_cli.model.actions.rolls import RollAttack, RollDecoy, RollEnemy, RollPick
from fulcrum_cli.model.campaign import blank_campaign
from fulcrum_cli.model.errors import Ambiguous, BadValue, FulcrumError, Refusal, Unknown, Usage
from fulcrum_cli.model.names import candidates, fold
from fulcrum_cli.session.live import RunOptions, fresh_seed
from fulcrum_cli.session.queries import analysis
from fulcrum_cli.session.result import Result
from fulcrum_cli.session.session import Request, Session
from fulcrum_cli.views import facts
from fulcrum_cli.views.page import Line, Page
from fulcrum_cli.views.remedies import Speller

Q = TypeVar("Q")
T = TypeVar("T")
_REFUSALS = (Refusal, Unknown, Ambiguous, Usage)


class Trigger:
    """Asks before a shot that could lose the campaign or the Order. However often it is tried, it asks once."""

    def __init__(self, session: Session, front: FrontEnd) -> None:
        self.session, self.front, self.confirmed = session, front, False

    def pull(self, request: Request[Attack]) -> Result:
        session = self.session
        if not self.confirmed and (
            perils := analysis.perils(session, request.action, session.run_options_for(request))
        ):
            if not asking.confirm(self.front, "Fire all the same", *map(Caution, perils)):
                raise Refusal("Nothing was fired.")
            self.confirmed = True
        return session.perform(request)


class Asker(Protocol):
    """What is needed of the shell."""

    @property
    def session(self) -> Session: ...
    @property
    def parser(self) -> Parser: ...
    @property
    def front(self) -> FrontEnd: ...
    @property
    def speller(self) -> Speller: ...
    @property
    def run_options(self) -> RunOptions: ...
    def pursue(self, request: Request[Q], attempt: Callable[[Request[Q]], T]) -> T: ...
    def page(self, result: Result, *, rolled: bool = False) -> Page: ...
    def show(self, answer: Page | None) -> None: ...
    def say(self, *lines: Line) -> None: ...
    def complain(self, error: FulcrumError) -> None: ...


class EnemyFire:
    """After a failed Decoy he may Suppress, and then Evade, before the attack's die.

    It is one entry, as in a script. Only a Suppression makes more: the Decoy, the Suppression, and any attack.
    """

    def __init__(self, shell: Asker, action: RollEnemy) -> None:
        self.shell, self.session, self.action = shell, shell.session, action
        seed = shell.run_options.seed
        self.run_options = shell.run_options._replace(seed=fresh_seed() if seed is None else seed)
        self.decoy_recorded = False

    def roll(self) -> Result:
        request, open_to_him = self.shell.pursue(Request(self.action, self.run_options), self._look_ahead)
        self.action, self.run_options = request
        if open_to_him:
            self.shell.say(*facts.lines(open_to_him.rolled, self.shell.speller))
        while open_to_him and (open_to_him.may_suppress or open_to_him.may_evade):
            try:
                if not (suppression := self._ask(open_to_him)):
                    break
                result = self._suppress(suppression, open_to_him)
            except _REFUSALS as error:
                self.shell.complain(error)
                continue
            if any(fact.what == "result" and fact.after == "suppressed" for fact in result.facts):
                return result
            self.shell.show(self.shell.page(result._replace(next=None), rolled=True))
            open_to_him = open_to_him._replace(may_suppress=False)
        return self.shell.pursue(Request(self.action, self.run_options), self.session.perform)

    def _look_ahead(self, request: Request[RollEnemy]) -> tuple[Request[RollEnemy], Reactions | None]:
        try:
            return request, after_decoy(self.session, request)
        except _REFUSALS:  # the roll itself will say so, and what is due instead
            return request, None

    def _ask(self, open_to_him: Reactions) -> Request[RollAttack] | None:
        """Return the Suppression that he declares, if any. An Evasion goes into the attack."""
        shell, prompt = self.shell, open_to_him.prompt()
        reply = shell.front.ask(prompt)
        moment = Moment(self.session, self.session.open_campaign() or blank_campaign())
        answer = (
            reply if isinstance(reply, Choice) else LineReader(shell.parser, shell.front, moment).answer(prompt, reply)
        )
        if isinstance(answer, Choice):
            if answer is EVADE:
                self.action = replace(self.action, evade=True)
                self.run_options = self.run_options._replace(command=f"{self.run_options.command} --evade")
            return None
        if not isinstance(shot := answer[0].what, RollAttack):
            raise BadValue("Name the weapon, such as: suppress R-60")
        shot = replace(shot, at=shot.at or self.action.enemy)
        if not shot.pilot or candidates(shot.pilot, open_to_him.flight) == [open_to_him.victim]:
            distance = self.action.range if shot.range is None else shot.range  # he fires from where he was attacked
            shot = replace(shot, range=distance, altitude=shot.altitude or self.action.altitude)
        run_options = self._options_for(shot).with_dice(answer[0].options.dice)
        return Request(shot, run_options._replace(force=run_options.force or answer[0].options.force))

    def _suppress(self, suppression: Request[RollAttack], open_to_him: Reactions) -> Result:
        if not self.decoy_recorded:
            self._record_the_decoy(open_to_him.victim)
        self.shell.front.echo(suppression.run_options.command, typed=False)
        return self.shell.pursue(suppression, self.session.perform)

    def _record_the_decoy(self, victim: str | None) -> None:
        """Record it with the dice that he has seen. The attack then starts afresh, at the same victim."""
        typed = self.run_options.dice
        if fold(self.action.pilot or "") == "random":
            picking = self._options_for(RollPick())._replace(dice=typed)
            typed = self.session.perform(Request(RollPick(), picking)).spare_dice
        decoy = RollDecoy(self.action.ecm, pilot=victim)
        words = [*spelling.words_of(decoy), *(word for face in typed for word in ("--dice", str(face)))]
        self.session.perform(Request(decoy, self.run_options._replace(command=join(words), dice=typed)))
        self.action = replace(self.action, pilot=victim, no_decoy=True)
        self.run_options, self.decoy_recorded = self._options_for(self.action), True

    def _options_for(self, action: Action) -> RunOptions:
        """A roll with no campaign takes a seed of its own, or it would repeat the Decoy's face."""
        seed = (self.run_options.seed or 0) + (2 if isinstance(action, RollEnemy) else 1)
        return self.run_options._replace(command=join(spelling.words_of(action)), dice=(), seed=seed)
