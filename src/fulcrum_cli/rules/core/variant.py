"""The two kinds of campaign: the core rules, and where Interceptor campaigns (chapter 16) depart from them."""

from msgspec.structs import replace

from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.mission import ChooseTactic
from fulcrum_cli.model.actions.rolls import RollEnemy
from fulcrum_cli.model.campaign import Campaign, Mission
from fulcrum_cli.model.cards.schema import EventCard
from fulcrum_cli.model.cards.track import Space
from fulcrum_cli.model.clauses.structure import clauses
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import Term, terms
from fulcrum_cli.model.figures import INCIDENT_OPS, TACTIC_ER
from fulcrum_cli.model.names import commas
from fulcrum_cli.model.remedies import Add, Omit, Step
from fulcrum_cli.model.vocabulary import OptionalRule, Order, title
from fulcrum_cli.rules.core import tracks
from fulcrum_cli.rules.core.transaction import Transaction


class Standard:
    """The core game. Chapter 16 overrides these in `Interceptor`."""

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


ORDER_UNKNOWN = "Read the Condition and the Order off the Ops track, or type that track in."
_INCIDENTS = {"fired-on-bogey": "fired on a Bogey", "accident": "accident", "interference": "Interference"}


def ops(campaign: Campaign) -> Space:
    return tracks.space(campaign, "ops") or Space()


def order_in_force(campaign: Campaign) -> Order | None:
    """Attack is the default at Red. Otherwise a space that prints one number orders that roll."""
    space = ops(campaign)
    if space.order or space.condition == "red":
        return space.order or "attack"
    if space.escort:
        return "escort"
    return "identify" if space.identify else None


def escalates(campaign: Campaign, *, er: bool) -> bool:
    """Whether a weapon counter fired at a Bogey moves Ops (ruling I5)."""
    return not er or campaign.ruling("er-at-bogeys") == "escalates"


def _from_astern(campaign: Campaign) -> bool:
    return campaign.mission is not None and campaign.mission.tactic == "stern"


class Interceptor(Standard):
    scrambles = 2
    infra_moves_objectives = True

    def check_option(self, option: OptionalRule) -> None:
        if option == "persistent-damage":
            raise Refusal(
                "Interceptor campaigns do not use Persistent Damage: each Mission starts afresh.", "Leave it."
            )

    def check_nuclear(self) -> None:
        raise Refusal("Interceptor Missions have no nuclear weapons.", "Use Air-to-Air weapons.")

    def check_enemy_roll(self, tx: Transaction, action: RollEnemy) -> None:
        if action.by_event:
            return
        condition = ops(tx.campaign).condition
        if condition == "white":
            tx.require(False, "At Condition White, Bandits do nothing.", Add("event", "If an Event attacks"))
        elif condition == "yellow":
            interfere = Step(replace(action, interfere=True), "Use")
            tx.require(action.interfere, "At Condition Yellow, Bandits only Interfere.", interfere)
        elif condition == "red":
            attack = Step(replace(action, interfere=False), "Use")
            tx.require(not action.interfere, "At Condition Red, Bandits attack, and do not Interfere.", attack)

    def check_suppression(self, tx: Transaction) -> None:
        below_red = ops(tx.campaign).condition in ("white", "yellow")
        tx.require(not below_red, "Below Red no Bandit attacks, and Interference cannot be Suppressed.")

    def require_tactic(self, tx: Transaction) -> None:
        choose = Step(ChooseTactic(BLANK), "Choose it with")
        tx.require(tx.mission.tactic, "The intercept tactic modifies this roll, and none is chosen yet.", choose)

    def er_objection(self, campaign: Campaign) -> str:
        return "A Stern Conversion allows no Extended Range shot." if _from_astern(campaign) else ""

    def er_modifiers(self, tx: Transaction) -> tuple[Term, ...]:
        self.require_tactic(tx)
        tactic = tx.mission.tactic
        return terms((TACTIC_ER.get(tactic), title(tactic))) if tactic else ()

    def aimed(self, tx: Transaction, *, at_bogey: bool, er: bool) -> None:
        """Nothing is revealed before the Extended Range step, so every such shot is at a Bogey."""
        if (at_bogey or er) and escalates(tx.campaign, er=er):
            tx.note_incident("fired-on-bogey")

    def turns(self, campaign: Campaign) -> int:
        return -1 if _from_astern(campaign) else 0

    def fulfils(self, campaign: Campaign, deed: Order) -> bool:
        return order_in_force(campaign) in (deed, None)

    def incident_moves(self, tx: Transaction, mission: Mission) -> tuple[Term, ...]:
        """Each once a Mission (ruling I4)."""
        return tuple(Term(steps, _INCIDENTS[each]) for each, steps in INCIDENT_OPS.items() if each in mission.incidents)

    def redraws(self, campaign: Campaign, event: EventCard) -> str:
        about_sites = ("sites", "approach_sites", "site_rolls", "move_sites", "only", "trait")
        cancel = event.its_attacks and event.its_attacks.cancel
        if event.ground or any(getattr(clause, key) for clause in clauses(event.effects) for key in about_sites):
            return "about Sites or Target Traits"
        if cancel == "ground":
            return "whose attack Air-to-Ground weapons cancel"
        if cancel == "air" and ops(campaign).condition in ("white", "yellow"):
            return "whose attack Air-to-Air weapons cancel, below Condition Red"
        return ""

    def briefing(self, campaign: Campaign) -> list[str]:
        space, ordered = ops(campaign), order_in_force(campaign)
        parts = []
        if space.condition:
            parts.append(f"Condition {title(space.condition)}")
        if ordered:
            parts.append(f"Order: {title(ordered)} every Objective")
        if space.identify:
            parts.append(f"Identify {space.identify}+")
        if space.escort:
            parts.append(f"Escort {space.escort}+")
        if space.range is not None:
            parts.append(f"Activation Range {space.range}")
        return [f"{commas(parts)}." if parts else ORDER_UNKNOWN]

    def event_reminders(self, campaign: Campaign) -> list[str]:
        air = {"red": "", None: " (or Air-to-Air ones, below Red)"}.get(ops(campaign).condition, " or Air-to-Air ones")
        return [f"Redraw an Event about Sites or Target Traits, or whose attack Air-to-Ground weapons{air} cancel."]


def variant(campaign: Campaign) -> Standard:
    return Interceptor() if campaign.interceptor else Standard()
