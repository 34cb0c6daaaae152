"""One `Session` serves every front end. Actions go in and results come out; it never prints or prompts."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Generic, Literal, NamedTuple, TypeVar

from fulcrum_cli.model.actions import Action, Roll
from fulcrum_cli.model.actions.day import EnterCards, EnterSheet, ZoneFigures
from fulcrum_cli.model.actions.mission import Debrief
from fulcrum_cli.model.actions.setup import NewCampaign
from fulcrum_cli.model.actions.tools import Amend
from fulcrum_cli.model.campaign import Campaign, blank_campaign
from fulcrum_cli.model.cards.box import overlay
from fulcrum_cli.model.cards.known_names import typo_in
from fulcrum_cli.model.cards.missing import CHOICES, DICE, NONE, Answers, MissingValue, MissingValuesError, filled
from fulcrum_cli.model.cards.prices import pinned_to_sheet
from fulcrum_cli.model.errors import Damaged, FulcrumError, Refusal, Usage
from fulcrum_cli.model.journal import Played
from fulcrum_cli.model.names import candidates, listed
from fulcrum_cli.model.remedies import NEXT_STEP, Omit
from fulcrum_cli.rules.dispatch import apply
from fulcrum_cli.rules.queries.sequence import next_step, todo
from fulcrum_cli.session import rewriting, standalone
from fulcrum_cli.session.live import LiveEnvironment, RunOptions, faces
from fulcrum_cli.session.result import Result
from fulcrum_cli.store import paths
from fulcrum_cli.store.home import Home
from fulcrum_cli.store.paths import NoCampaign

if TYPE_CHECKING:
    from fulcrum_cli.advice.results import Advice
    from fulcrum_cli.rules.queries.results import Loadout, Overview
    from fulcrum_cli.store.saved import Saved

T = TypeVar("T")
Q = TypeVar("Q", covariant=True)


class Request(NamedTuple, Generic[Q]):
    """An action, or a question to be worked out; and how."""

    action: Q
    run_options: RunOptions


class Session:
    """A player's box and his open campaign. What touches files is imported late, so a plain roll starts quickly."""

    def __init__(self, home: Home | None, file: str | None = None) -> None:
        self.home = home  # None: no box is read, and nothing is remembered
        self.file = file  # the campaign that the player has named, if he has
        self.pinned: Path | None = None  # the current one, so that another terminal cannot redirect a script
        self.skipped: set[object] = set()  # the names that he has said are new
        self._played: Played | None = None
        self._played_at: tuple[Path, int] | None = None

    @classmethod
    def at_home(cls) -> "Session":
        return cls(paths.home())

    # Which campaign

    @contextmanager
    def naming(self, file: str | None) -> Iterator[None]:
        before = self.file
        self.file = file or before
        try:
            yield
        finally:
            self.file = before

    @property
    def named_path(self) -> Path | None:
        typed = self.file or (os.environ.get("FULCRUM_CAMPAIGN") if self.home else None)
        return paths.named(typed) if typed else None

    @property
    def path(self) -> Path:
        if self.file:
            return paths.named(self.file)
        self.pinned = self.pinned or self.named_path or paths.current(self.home)
        if not self.pinned:
            raise NoCampaign
        return self.pinned

    @property
    def open_path(self) -> Path | None:
        """The campaign's path, for what also works without one. A missing file counts as none, unless `-c` names it."""
        try:
            return self.path if self.file or paths.exists(self.path) else None
        except NoCampaign:
            return None

    @property
    def begun(self) -> bool:
        """False also for a file that is named, but not made yet."""
        return self.open_path is not None and paths.exists(self.path)

    # Reading

    def read(self) -> "Saved":
        from fulcrum_cli.session import commit

        return commit.read(self.path, self.home)

    def campaign(self) -> Campaign:
        return self.read().campaign

    def open_campaign(self) -> Campaign | None:
        return self.campaign() if self.open_path else None

    def own_campaign(self) -> Campaign | None:
        """The open campaign, unless it is for practice: the player's cards never mix with that set."""
        campaign = self.open_campaign()
        return None if campaign and campaign.practice else campaign

    def overview(self, campaign: Campaign | None = None) -> "Overview":
        """Of the open campaign, unless another state is given."""
        from fulcrum_cli.rules.queries.overview import overview

        return overview(campaign or self.campaign())

    def work_out(self, question: Callable[[Campaign, LiveEnvironment], T], run_options: RunOptions | None = None) -> T:
        """Ask the rules something. Nothing that they do on the way is kept."""
        run_options = (run_options or RunOptions())._replace(dry_run=True)
        campaign = blank_campaign() if run_options.alone else self.campaign()
        with self._explaining(run_options):
            return question(campaign, LiveEnvironment(run_options, self.home, iter(()), campaign))

    def last_played(self) -> Played | None:
        """Return what the player has just done. After an undo, or a change from elsewhere, that is nothing."""
        last = self.read().last
        return self._played if last and self._played_at == (self.path, last.seq) else None

    def loadout(self, typed: str) -> "Loadout | None":
        """What that Pilot may carry. None if he is not one who can be armed now."""
        from fulcrum_cli.rules.queries import loadout
        from fulcrum_cli.session import cards

        campaign = self.open_campaign()
        if not campaign or not campaign.mission:
            return None
        known, named = cards.merged(self.home, campaign), candidates(typed, campaign.mission.flight)
        if len(named) != 1 or named[0] not in loadout.armable(campaign, campaign.mission, known):
            return None
        return loadout.loadout(campaign, campaign.mission, known, named[0])

    def advice(self) -> "Advice":
        """Return the policy's advice, tried with dice of its own. A step that needs a card is left to the player."""
        from fulcrum_cli.advice import policy
        from fulcrum_cli.advice.rehearsal import informed
        from fulcrum_cli.advice.results import Advice
        from fulcrum_cli.rules.board import cup
        from fulcrum_cli.session import cards

        campaign = self.campaign()
        known = informed(campaign, cards.merged(self.home, campaign))
        if campaign.board and (unread := cup.unread(known)):
            return Advice((), f"Advice needs the numbers of {listed(unread)}. Type them in with: card enemy NAME")
        try:
            advice = policy.with_next_best(policy.advise(known))
            for action in advice.actions:
                campaign, _ = apply(campaign, action, LiveEnvironment(RunOptions(), self.home, faces(0), campaign))
        except FulcrumError as error:
            return Advice((), f"Only you can go on. {error.message}")
        return advice

    def rolls_alone(self, roll: Roll, run_options: RunOptions) -> bool:
        if run_options.alone and roll.applied:
            raise Usage(
                "A Pilot's roll needs the campaign, which a seeded or repeated roll leaves alone.", Omit("pilot")
            )
        return not roll.applied and (run_options.alone or self.open_path is None)

    # Acting

    def perform(self, request: Request[Action], *, automatic: bool = False) -> Result:
        """One action is one journal entry. Raises `MissingValuesError` for what it lacks: `answer` that, and try again.

        An `automatic` one is what the guide says follows by itself. It is undone with the action before it.
        """
        run_options = self.run_options_for(request)
        if automatic:  # if it is refused or dropped, it does not follow a second time
            self._played = None
        with self._explaining(run_options):
            try:
                return self._with_prospects(self._perform(request.action, run_options, automatic=automatic))
            except MissingValuesError as need:
                if isinstance(request.action, Debrief) and run_options.asked is not None:
                    need.wants = tuple(map(self._with_kills_offered, need.wants))
                raise

    def _with_kills_offered(self, want: MissingValue) -> MissingValue:
        """Make the kills that were marked on the table the usual answer, if a debrief asks for the Objectives."""
        from fulcrum_cli.session.history import timeline

        if want.slot != ("objectives",):
            return want
        saved = self.read()
        return want._replace(default=timeline.objective_kills(saved.entries(), saved.campaign))

    def run_options_for(self, request: Request[object]) -> RunOptions:
        """Return the run options, with the names that a player at hand may have mistyped."""
        action, run_options = request
        if run_options.asked is None:
            return run_options
        return run_options._replace(asked=run_options.asked | self.skipped, typed_names=rewriting.names_in(action))

    def _perform(self, action: Action, run_options: RunOptions, *, automatic: bool) -> Result:
        if isinstance(action, Roll) and self.rolls_alone(action, run_options):
            return standalone.perform(action, run_options, self.home)
        if isinstance(action, EnterCards | EnterSheet):
            from fulcrum_cli.session import cards

            campaign = self.own_campaign()
            if isinstance(action, EnterCards):
                cards.refuse_to_overwrite_another(self.home, campaign, action.cards)
            if not campaign:
                return self._enter_in_the_box(action, run_options)
            from fulcrum_cli.session.history import rescore

            return rescore.correct(self.path, action, run_options, self.home)
        if isinstance(action, Amend):
            from fulcrum_cli.session.history import amend

            return amend.amend(self.path, action, run_options, self.home)
        from fulcrum_cli.session import commit

        if isinstance(action, NewCampaign):
            action = self.named(action, run_options)
            path = self.named_path or paths.default(action.name)
            result = commit.create(path, action, run_options, self.home)
            self.pinned = path if result.seq else self.pinned
            return result
        result = commit.perform(self.path, action, run_options, self.home, automatic=automatic)
        if result.seq:
            self._played, self._played_at = Played(action, automatic), (self.path, result.seq)
        return result

    def named(self, action: NewCampaign, run_options: RunOptions) -> NewCampaign:
        """Give a new campaign a name of its own, if it has none or if a player has given one that is taken."""
        from fulcrum_cli.session import new_campaign

        if not action.name:
            return new_campaign.named_for_its_sheet(action, self.home)
        if run_options.asked is not None and not self.named_path and paths.exists(paths.default(action.name)):
            return new_campaign.named_as_the_next(action, self.home)
        return action

    def _enter_in_the_box(self, action: EnterCards | EnterSheet, run_options: RunOptions) -> Result:
        if run_options.this_campaign and self.open_path:
            raise Refusal("A practice campaign's cards are never changed.", Omit("this_campaign"))
        if run_options.this_campaign:
            raise NoCampaign
        if isinstance(action, EnterCards) and action.zone != ZoneFigures():
            raise NoCampaign
        result = standalone.perform(action, run_options, self.home)
        if not self.open_path:
            return result
        apart = "That went into your own box. The open practice campaign keeps its own cards."
        return result._replace(notices=(*result.notices, apart))

    def answer(self, request: Request[T], answers: Answers) -> Request[T]:
        """The request with these answers in it; None leaves a rare value none. Cards are remembered at once."""
        action, run_options = request
        for want, value in answers:
            run_options = run_options._replace(asked=(run_options.asked or frozenset()) | {want.place})
            typo = typo_in(want)
            if typo and value is True:
                action = rewriting.renamed(action, *typo)
            elif typo:
                self.skipped.add(want.place)
            elif value is None:
                if want.kind == "rare" and want.key and not want.skippable:
                    run_options = run_options._replace(answers=overlay(want.put(NONE), run_options.answers))
            elif want.slot in (DICE, CHOICES):
                run_options = run_options.with_dice(value) if want.slot == DICE else run_options.with_choice(value)
            elif want.slot and value is not NONE:
                action = filled(action, ("action", *want.slot) if isinstance(action, Amend) else want.slot, value)
            elif want.key:
                run_options = run_options._replace(answers=overlay(run_options.answers, want.put(value)))
        if (
            run_options.answers != request.run_options.answers
            and not run_options.dry_run
            and not run_options.this_campaign
        ):
            self._remember(run_options)
        return Request(action, run_options)

    def _remember(self, run_options: RunOptions) -> None:
        from fulcrum_cli.rules.campaign.titled_cards import as_printed
        from fulcrum_cli.session import remembering

        campaign = self.campaign() if self.begun and not run_options.alone else None
        if self.home and not (campaign and campaign.practice):
            told = as_printed(run_options.answers)
            told = pinned_to_sheet(told, campaign.sheet) if campaign else told
            with suppress(Damaged):  # the campaign keeps its own copy
                remembering.remember(self.home, told, campaign.length if campaign else None)

    def step(self, way: Literal["undo", "redo"], count: int, run_options: RunOptions, *, turns: bool = False) -> Result:
        from fulcrum_cli.session.history import undo

        return self._with_prospects(undo.step(self.path, self.home, way, count, run_options, turns=turns))

    def rebuild(self, run_options: RunOptions, *, from_file: bool) -> Result:
        from fulcrum_cli.session.history import rebuild

        return self._with_prospects(rebuild.rebuild(self.path, run_options, from_file=from_file))

    @staticmethod
    def _with_prospects(result: Result) -> Result:
        if not result.after:
            return result
        owed = tuple(todo(result.after))
        known = list(todo(result.before)) if owed and result.before else []
        new = tuple(item for item in owed if item not in known and item.kind != "csar")
        return result._replace(next=next_step(result.after), todo=owed, new_todo=new)

    @contextmanager
    def _explaining(self, run_options: RunOptions) -> Iterator[None]:
        """Fill in the next step among a refusal's remedies, so that a rule need not know what is due instead."""
        try:
            yield
        except FulcrumError as error:
            if NEXT_STEP in error.remedies:
                step = None if run_options.alone else next_step(self.campaign())
                remedies = (step if remedy is NEXT_STEP else remedy for remedy in error.remedies)
                error.remedies = tuple(remedy for remedy in remedies if remedy)
            raise
