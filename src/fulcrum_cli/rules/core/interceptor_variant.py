"""Where Interceptor campaigns (chapter 16) depart from the core rules."""

from fulcrum_cli.model.actions.rolls import RollEnemy
from fulcrum_cli.model.campaign import Campaign, Mission
from fulcrum_cli.model.cards import EventCard
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import Term, terms
from fulcrum_cli.model.figures import INCIDENT_OPS, TACTIC_ER
from fulcrum_cli.model.names import commas
from fulcrum_cli.model.sheet import Space
from fulcrum_cli.model.vocabulary import OptionalRule, Order, title
from fulcrum_cli.rules.core import tracks
from fulcrum_cli.rules.core.standard import Standard
from fulcrum_cli.rules.core.transaction import Transaction

_INCIDENTS = {"fired-on-bogey": "fired on a Bogey", "accident": "accident", "interference": "Interference"}


def ops(campaign: Campaign) -> Space:
    return tracks.space(campaign, "ops") or Space()


def order(campaign: Campaign) -> Order | None:
    """Attack is the default at Red. Otherwise a space that prints one number orders that roll."""
    space = ops(campaign)
    if space.order or space.condition == "red":
        return space.order or "attack"
    return "escort" if space.escort else "identify" if space.identify else None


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
        condition = ops(tx.campaign).condition
        if condition and not action.event and action.phase == "over-target":
            allowed = {"white": "do nothing", "yellow": "only Interfere", "red": "attack, and do not Interfere"}
            remedy = {"yellow": "Use: fulcrum roll interfere", "red": "Use: fulcrum roll enemy"}
            tx.require(
                condition == ("yellow" if action.interfere else "red"),
                f"At Condition {title(condition)}, Bandits {allowed[condition]}.",
                remedy.get(condition, "If an Event attacks, add --event."),
            )

    def check_suppression(self, tx: Transaction) -> None:
        below_red = ops(tx.campaign).condition in ("white", "yellow")
        tx.require(not below_red, "Below Red no Bandit attacks, and Interference cannot be Suppressed.")

    def er_objection(self, campaign: Campaign) -> str:
        stern = campaign.mission and campaign.mission.tactic == "stern"
        return "A Stern Conversion allows no Extended Range shot." if stern else ""

    def er_modifiers(self, tx: Transaction) -> tuple[Term, ...]:
        if not (tactic := tx.mission.tactic):
            tx.warn("No intercept tactic is chosen, so none is applied: fulcrum mission tactic")
            return ()
        return terms((TACTIC_ER.get(tactic), title(tactic)))

    def aimed(self, tx: Transaction, *, at_bogey: bool, er: bool) -> None:
        """Nothing is revealed before the Extended Range step, so every such shot is at a Bogey (ruling I5)."""
        if at_bogey or er:
            tx.note_incident("fired-on-bogey")

    def turns(self, campaign: Campaign) -> int:
        return -bool(campaign.mission and campaign.mission.tactic == "stern")

    def fulfils(self, campaign: Campaign, deed: Order) -> bool:
        return order(campaign) in (deed, None)

    def incident_moves(self, tx: Transaction, mission: Mission) -> tuple[Term, ...]:
        """Each once a Mission (ruling I4)."""
        return tuple(Term(steps, _INCIDENTS[each]) for each, steps in INCIDENT_OPS.items() if each in mission.incidents)

    def redraws(self, campaign: Campaign, event: EventCard) -> bool:
        peace = ops(campaign).condition != "red"
        ground = event.ground or event.cancel == "ground" or bool(event.effects and event.effects.sites)
        return bool(ground or (peace and event.cancel == "air"))

    def briefing(self, campaign: Campaign) -> list[str]:
        space, ordered = ops(campaign), order(campaign)
        parts = (
            space.condition and f"Condition {title(space.condition)}",
            ordered and f"Order: {title(ordered)} every Objective",
            space.identify and f"Identify {space.identify}+",
            space.escort and f"Escort {space.escort}+",
            space.range is not None and f"Activation Range {space.range}",
        )
        known = commas(parts)
        return [f"{known}." if known else "Read the Condition and the Order off the Ops track, or type it: card track"]

    def event_reminders(self, campaign: Campaign) -> list[str]:
        air = {"red": "", None: " (or Air-to-Air ones, below Red)"}.get(ops(campaign).condition, " or Air-to-Air ones")
        return [f"Redraw an Event about Sites or Target Traits, or whose attack Air-to-Ground weapons{air} cancel."]
