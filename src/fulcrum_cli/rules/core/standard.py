"""The points at which a kind of campaign may depart from the core rules."""

from msgspec.structs import replace

from fulcrum_cli.model.actions.rolls import RollEnemy
from fulcrum_cli.model.campaign import Campaign, Mission
from fulcrum_cli.model.cards.schema import EventCard
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import Term
from fulcrum_cli.model.remedies import Add, Omit, Step
from fulcrum_cli.model.vocabulary import OptionalRule, Order
from fulcrum_cli.rules.core.transaction import Transaction


class Standard:
    """The core game. Chapter 16 overrides these in `interceptor_variant.Interceptor`."""

    scrambles = 1  # how many Scramble Targets end the draw
    infra_moves_objectives = False  # instead of Hits

    def check_option(self, option: OptionalRule) -> None:
        """Refuse an optional rule that this kind of campaign cannot use."""

    def check_nuclear(self) -> None:
        """Refuse nuclear weapons, if this kind of campaign has none."""

    def check_enemy_roll(self, tx: Transaction, action: RollEnemy) -> None:
        """Refuse an enemy's roll against a Pilot, if it would not make one."""
        if action.interfere:
            attack = Step(replace(action, interfere=False), "Use")
            raise Refusal("Interference belongs to Interceptor campaigns.", attack)

    def check_suppression(self, tx: Transaction) -> None:
        """Refuse a Suppression, if no enemy would make an attack to Suppress."""

    def require_tactic(self, tx: Transaction) -> None:
        """Refuse a roll that the intercept tactic modifies, while none is chosen."""

    def er_objection(self, campaign: Campaign) -> str:
        return ""

    def er_modifiers(self, tx: Transaction) -> tuple[Term, ...]:
        return ()

    def aimed(self, tx: Transaction, *, at_bogey: bool, er: bool) -> None:
        """A weapon counter is fired, away from the board."""
        if at_bogey:
            raise Refusal("Bogeys belong to Interceptor campaigns.", Omit("bogey"), Add("at", "To name the Bandit"))

    def turns(self, campaign: Campaign) -> int:
        return 0

    def fulfils(self, campaign: Campaign, deed: Order) -> bool:
        """Whether doing this to an Objective counts toward the Mission."""
        return deed == "attack"

    def incident_moves(self, tx: Transaction, mission: Mission) -> tuple[Term, ...]:
        """Ops steps owed for what happened on a Mission, whatever its result."""
        return ()

    def redraws(self, campaign: Campaign, event: EventCard) -> str:
        """Return what makes this an Event to discard and redraw; empty if it is played."""
        return ""

    def briefing(self, campaign: Campaign) -> list[str]:
        return []

    def event_reminders(self, campaign: Campaign) -> list[str]:
        return []
