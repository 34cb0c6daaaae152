"""One action as it is worked out: the campaign so far, and the facts found on the way."""

from collections.abc import Callable, Sequence
from inspect import get_annotations
from typing import Any, TypeVar

from msgspec.structs import replace

from fulcrum_cli.model.actions import BLANK, Action
from fulcrum_cli.model.actions.setup import NewCampaign
from fulcrum_cli.model.actions.tools import Undo
from fulcrum_cli.model.campaign import GCI, Campaign, Ending, Incident, Mission, Outcome
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.fields import Field
from fulcrum_cli.model.cards.missing import CHOICES, MissingValue, once_each
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import Code, Fact, FactKind, Term, total
from fulcrum_cli.model.remedies import NEXT_STEP, Remedy, Step
from fulcrum_cli.model.vocabulary import Phase, by_length, title
from fulcrum_cli.rules.core import unknowns
from fulcrum_cli.rules.core.environment import Environment


class Transaction:
    def __init__(self, campaign: Campaign, env: Environment) -> None:
        self.campaign = campaign
        self.env = env
        self.facts: list[Fact] = []
        self.pending: list[MissingValue] = []
        self.choices = 0  # how many he has been given
        self.rolls: list[Any] = []  # each `dice.Made` and `attacks.Fired`, from which the report works out luck

    # The player's say

    def require(self, ok: object, refusal: str, *remedies: Remedy) -> None:
        """Refuse unless `ok`. The player may overrule it."""
        if not ok:
            self.ask_pending()  # an answer may lift the refusal
            self.env.refuse(refusal, *remedies)

    def ask(self, message: str, *wants: MissingValue) -> None:
        """Ask now, and for whatever is pending too."""
        if wants:
            every, self.pending = (*wants, *self.pending), []
            riders = (rider for want in every if not want.optional for rider in unknowns.beside(self.campaign, want))
            self.env.ask(message, *once_each((*every, *riders)))

    @property
    def inquiring(self) -> bool:
        """Whether a card's unknown values are looked into. The practice set has none."""
        return not self.campaign.practice

    def ask_later(self, *wants: MissingValue) -> None:
        """Gather values, to ask for them together: before the next die, before a refusal, or at the end."""
        self.pending += [want for want in wants if self.inquiring or not want.key]

    def ask_pending(self) -> None:
        if self.pending:
            self.ask("", *self.pending)

    def choose(self, why: str, question: str, options: Sequence[str], advised: str, *, usual: str = "") -> str:
        """Return the player's choice. With a `usual` answer it is only offered, and a script does not stop for it."""
        self.ask_pending()
        self.choices += 1
        if made := options[0] if len(options) == 1 else self.env.chosen(options, advised):
            return made
        field = Field(question, formats.one_of(options, "CHOICE"), word=CHOICES[0])
        want = MissingValue(field, CHOICES, choices=tuple(options), default=usual or None, skippable=bool(usual))
        self.env.ask(why, want._replace(part=(str(self.choices),)))
        return usual

    def agrees(self, why: str, question: str, *, advised: bool) -> bool:
        """Offer the player something that he may do, and return whether he does."""
        return self.choose(why, question, ("yes", "no"), "yes" if advised else "no", usual="no") == "yes"

    def roll(self, purpose: str) -> int:
        self.ask_pending()
        return self.env.roll(purpose)

    # Changing the state

    def end(self, cause: Ending) -> None:
        if not self.campaign.outcome:
            self.set(outcome=Outcome(cause))

    def note_incident(self, incident: Incident) -> None:
        if incident not in self.mission.incidents:
            self.set_mission(incidents=(*self.mission.incidents, incident))

    def set(self, **changes: object) -> None:
        self.campaign = replace(self.campaign, **changes)

    def set_crew(self, who: str, **changes: object) -> None:
        crew = replace(self.campaign.crew(who), **changes)
        if who == GCI:
            self.set(gci=crew)
        else:
            self.set(pilots={**self.campaign.pilots, who: crew})

    def set_today(self, **changes: object) -> None:
        self.set(today=replace(self.campaign.daybook, **changes))

    def set_mission(self, **changes: object) -> None:
        self.campaign = replace(self.campaign, mission=replace(self.mission, **changes))

    def set_sortie(self, who: str, **changes: object) -> None:
        self.set_mission(flight={**self.mission.flight, who: replace(self.mission.flight[who], **changes)})

    def book(self, points: str, *why: Term, code: Code | None = None) -> None:
        """Add to `so` or `vp`."""
        why = tuple(term for term in why if term.amount)
        if why:
            before = getattr(self.campaign, points)
            self.set(**{points: before + total(why)})
            self.report("change", what=title(points), before=before, after=before + total(why), why=why, code=code)

    def pay(self, cost: int, purpose: str, code: Code | None = None) -> None:
        """A purchase. During set-up, costs and gains are netted first, and checked at the end (ruling T13)."""
        so = self.campaign.so
        affordable = cost <= so or self.campaign.phase == "setup"
        self.require(affordable, f"{purpose} costs {cost} SO, and you have {so}.")
        self.book("so", Term(-cost, purpose), code=code)

    def amount(self, amount: int | str) -> int:
        return by_length(amount, self.campaign.length)

    # Reporting

    def report(self, kind: FactKind, who: str = "", what: str = "", **details: Any) -> None:
        """Add a fact. `who` is the id of the Pilot, or the GCI Crew, that it is about."""
        self.facts.append(Fact(kind, self.campaign.called(who) if who else "", what, pilot=who, **details))

    def say(self, note: str, who: str = "", code: Code | None = None, **details: Any) -> None:
        self.report("note", who, code or "", note=note, code=code, **details)

    def heading(self, note: str) -> None:
        self.report("heading", note=note)

    def warn(self, note: str, remedy: Remedy | None = None) -> None:
        fact = Fact("warning", note=note, remedy=remedy)
        if fact not in self.facts:
            self.facts.append(fact)

    def remind(self, note: str, remedy: Remedy | None = None) -> None:
        self.report("reminder", note=note, remedy=remedy)

    def result(self, **keys: object) -> None:
        self.facts += [Fact("result", what=key, after=value) for key, value in keys.items()]

    # When

    def during(self, *phases: Phase) -> None:
        if self.campaign.phase not in phases:
            raise self.out_of_order(f"That belongs to {_PHASES[phases[0]]}")

    def out_of_order(self, what: str) -> Refusal:
        campaign = self.campaign
        if campaign.phase == "ended":
            another = Step(NewCampaign(BLANK, None, 0), "Or begin another")
            return Refusal("The campaign has ended.", Step(Undo(), "Step back with"), another)
        now = f"Day {campaign.day} is in {_PHASES[campaign.phase]}"
        if campaign.phase == "setup":
            now = "set-up is not finished"
        elif campaign.mission:
            state = "debriefed" if campaign.mission.launched else "launched or debriefed"
            now = f"the Mission against {campaign.target_name(campaign.mission.target)} is not yet {state}"
        return Refusal(f"{what}, but {now}.", NEXT_STEP)

    @property
    def mission(self) -> Mission:
        if not self.campaign.mission:
            raise self.out_of_order("That belongs to a Mission")
        return self.campaign.mission

    @property
    def launched(self) -> Mission:
        if not self.mission.launched:
            raise self.out_of_order("That needs Aircraft in the air")
        return self.mission


_PHASES: dict[Phase, str] = {
    "setup": "set-up",
    "daily-operations": "Daily Operations",
    "mission": "a Mission",
    "daily-summary": "the Daily Summary",
}

A = TypeVar("A", bound=Action)
RULES: dict[type[Action], Callable[[Transaction, Any], None]] = {}


def rule(function: Callable[[Transaction, A], None]) -> Callable[[Transaction, A], None]:
    """Make a function the rule for the kind of action that it takes."""
    _, kind, _ = get_annotations(function).values()
    RULES[kind] = function
    return function
