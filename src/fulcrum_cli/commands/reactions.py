"""`roll enemy` with a player at hand: after a failed Decoy he may Suppress, and then Evade, before the attack's die."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from msgspec.structs import replace

from fulcrum_cli.commands import spelling
from fulcrum_cli.commands.parser import parse
from fulcrum_cli.commands.reader.shorthand import in_full, whole_names
from fulcrum_cli.commands.words import join, split
from fulcrum_cli.guide.reactions import Reactions, after_decoy
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.rolls import RollAttack, RollDecoy, RollEnemy, RollPick
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import WEAPONS
from fulcrum_cli.model.errors import Ambiguous, BadValue, FulcrumError, Refusal, Unknown, Usage
from fulcrum_cli.model.names import candidates, fold, listed
from fulcrum_cli.play import interview
from fulcrum_cli.play.streams import Prompt
from fulcrum_cli.session import cards
from fulcrum_cli.session.live import RunOptions, fresh_seed
from fulcrum_cli.session.result import Result
from fulcrum_cli.session.session import Request, Session
from fulcrum_cli.views import facts
from fulcrum_cli.views.odds import compared
from fulcrum_cli.views.page import Line, Page, page
from fulcrum_cli.views.speller import Speller

T = TypeVar("T")
_REFUSALS = (Refusal, Unknown, Ambiguous, Usage)


class Asker(Protocol):
    """What is needed of the shell."""

    @property
    def session(self) -> Session: ...
    @property
    def speller(self) -> Speller: ...
    def pursue(self, request: Request, attempt: Callable[[Request], T]) -> T: ...
    def page(self, result: Result, *, rolled: bool = False) -> Page: ...
    def show(self, answer: Page | None) -> None: ...
    def say(self, *lines: Line) -> None: ...
    def complain(self, error: FulcrumError) -> None: ...


class EnemyFire:
    """It is one entry, as in a script. Only a Suppression makes more: the Decoy, the Suppression, and any attack."""

    def __init__(self, shell: Asker, prompt: Prompt, action: RollEnemy, run_options: RunOptions) -> None:
        self.shell, self.session, self.prompt = shell, shell.session, prompt
        self.action, self.run_options = (
            action,
            run_options._replace(seed=fresh_seed() if run_options.seed is None else run_options.seed),
        )
        self.decoy_recorded = False

    def roll(self) -> Result:
        request, choice = self.shell.pursue(Request(self.action, self.run_options), self._look_ahead)
        self.action, self.run_options = request
        if choice:
            self.shell.say(*facts.lines(choice.rolled, self.shell.speller))
            self.shell.show(page({}, [compared(choice.odds)]))
        while choice and (choice.may_suppress or choice.may_evade):
            try:
                if not (suppression := self._ask(choice)):
                    break
                result = self._suppress(suppression, choice)
            except _REFUSALS as error:
                self.shell.complain(error)
                continue
            if any(fact.what == "result" and fact.after == "suppressed" for fact in result.facts):
                return result
            self.shell.show(self.shell.page(result._replace(next=None), rolled=True))
            choice = choice._replace(may_suppress=False)
        return self.shell.pursue(Request(self.action, self.run_options), self.session.perform)

    def _look_ahead(self, request: Request) -> tuple[Request, Reactions | None]:
        try:
            return request, after_decoy(self.session, request)
        except _REFUSALS:  # the roll itself will say so, and what is due instead
            return request, None

    def _ask(self, choice: Reactions) -> Request | None:
        """The Suppression that he declares, if any. An Evasion goes into the attack."""
        allowed = {"suppress": choice.may_suppress, "evade": choice.may_evade, "take": True}
        ways = [way for way in allowed if allowed[way]]
        text = listed(ways, "or").capitalize()
        if choice.may_suppress:
            text += f" (to Suppress, type {'PILOT' if choice.victim else 'suppress'} WEAPON)"
        words = whole_names(split(self.prompt(interview.worded(text, "take"), ways)), choice.flight) or ["take"]
        if choice.may_suppress and words[1:] and candidates(words[0], choice.flight):
            return self._suppression([word for word in words if word != "suppress"], choice)
        way = formats.one_of(ways).read(words[0])
        if way == "suppress":
            return self._suppression(words[1:], choice)
        if words[1:]:
            raise BadValue(f"Type {way} alone.")
        if way == "evade":
            self.action = replace(self.action, evade=True)
            self.run_options = self.run_options._replace(command=f"{self.run_options.command} {spelling.flag('evade')}")
        return None

    def _suppression(self, words: list[str], choice: Reactions) -> Request:
        """Unless another Pilot is named the victim fires, from where he was attacked."""
        who = words.pop(0) if words[1:] and candidates(words[0], choice.flight) else choice.victim
        if not words:
            raise BadValue("Name the weapon too, such as: suppress R-60")
        known = cards.of_one_type(self.session.home, self.session.open_campaign(), WEAPONS.key).weapons
        command = parse(in_full(["roll", "suppress", *whole_names(words, known)]))
        if not command or not isinstance(shot := command.what, RollAttack):
            raise BadValue("Name the weapon, such as: suppress R-60")
        shot = replace(shot, pilot=shot.pilot or who, at=shot.at or self.action.enemy)
        if not shot.pilot or candidates(shot.pilot, choice.flight) == [choice.victim]:
            distance = self.action.range if shot.range is None else shot.range
            shot = replace(shot, range=distance, altitude=shot.altitude or self.action.altitude)
        run_options = self._orders_for(shot).with_dice(command.options.dice)
        return Request(shot, run_options._replace(force=run_options.force or command.options.force))

    def _suppress(self, suppression: Request, choice: Reactions) -> Result:
        if not self.decoy_recorded:
            self._record_the_decoy(choice)
        self.shell.say(Line(f"> {suppression.run_options.command}", "dim"))
        return self.shell.pursue(suppression, self.session.perform)

    def _record_the_decoy(self, choice: Reactions) -> None:
        """With the dice that he has seen. The attack then starts afresh, at the same victim."""
        typed = self.run_options.dice
        if fold(self.action.pilot or "") == "random":
            picking = self._orders_for(RollPick())._replace(dice=typed)
            typed = self.session.perform(Request(RollPick(), picking)).spare_dice
        decoy = RollDecoy(self.action.ecm, pilot=choice.victim)
        words = [*spelling.words_of(decoy), *(word for face in typed for word in (spelling.flag("dice"), str(face)))]
        self.session.perform(Request(decoy, self.run_options._replace(command=join(words), dice=typed)))
        self.action = replace(self.action, pilot=choice.victim, no_decoy=True)
        self.run_options, self.decoy_recorded = self._orders_for(self.action), True

    def _orders_for(self, action: Action) -> RunOptions:
        """A roll with no campaign takes a seed of its own, or it would repeat the Decoy's face."""
        seed = (self.run_options.seed or 0) + (2 if isinstance(action, RollEnemy) else 1)
        return self.run_options._replace(command=join(spelling.words_of(action)), dice=(), seed=seed)
