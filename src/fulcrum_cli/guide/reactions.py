"""An enemy's attack away from the board, worked out as far as a failed Decoy: what the player may still do."""

from typing import NamedTuple

from msgspec.structs import replace

from fulcrum_cli.guide.prompt import Choice, OddsTable, Prompt
from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.rolls import RollAttack, RollEnemy
from fulcrum_cli.model.campaign import blank_campaign
from fulcrum_cli.model.facts import Fact
from fulcrum_cli.odds import exact
from fulcrum_cli.odds.results import Chances
from fulcrum_cli.rules.combat import attacks, defense
from fulcrum_cli.rules.core import dice
from fulcrum_cli.rules.core.cards import adopt_answers
from fulcrum_cli.rules.core.roster import find_pilot
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.session.live import LiveEnvironment, faces
from fulcrum_cli.session.session import Request, Session

EVADE = Choice("Evade, for 1 Stress", key="e", words=("evade",))


class Reactions(NamedTuple):
    rolled: tuple[Fact, ...]  # the Decoy, after any pick of the victim
    victim: str | None
    may_evade: bool
    may_suppress: bool
    flight: tuple[str, ...]
    odds: dict[str, Chances]

    def prompt(self) -> Prompt:
        take = Choice("Take it", key="t", words=("take",))
        suppression = RollAttack(BLANK, suppress=True, pilot=self.victim) if self.may_suppress else None
        hint = "a Pilot and his weapon, to Suppress" if self.victim else "suppress WEAPON"
        return Prompt(
            "The Decoy has failed",
            [take, EVADE] if self.may_evade else [take],
            take,
            [OddsTable(self.odds)],
            line=suppression,
            hint=hint if suppression else "",
            names=lambda: self.flight,
            searchable=bool(suppression),
        )


def after_decoy(session: Session, request: Request[RollEnemy]) -> Reactions | None:
    """None unless a Decoy fails and leaves a choice. Nothing is kept: the same request rolls the same dice."""
    action, run_options = request.action, session.run_options_for(request)
    if session.rolls_alone(action, run_options):
        campaign, generated = blank_campaign(), faces(run_options.seed or 0)
    else:
        campaign = session.campaign()
        generated = faces(campaign.seed, campaign.dice_rolled)
    env = LiveEnvironment(run_options, session.home, generated, campaign)
    tx = Transaction(campaign, env)
    adopt_answers(tx)
    action, name, card = defense.declare(tx, action)
    decoy = defense.first_decoy(tx, action)
    tx.ask_pending()  # he may yet prove to have ECM
    if not decoy or dice.make(tx, decoy)[1] == "decoyed" or env.spare:  # with a die to spare, he has rolled the attack
        return None
    victim = find_pilot(tx, action.pilot) if action.pilot else None
    may_evade, may_suppress = _may_evade(tx, action, victim), _may_suppress(tx, action)
    if not (may_evade or may_suppress):
        return None
    rolled = tuple(fact for fact in tx.facts if fact.kind == "roll")
    attack, _ = defense.attack_check(tx, action, name, card)
    odds = {"take": exact.check_odds(attack)}
    if may_evade:
        odds["evade"] = exact.check_odds(defense.attack_check(tx, replace(action, evade=True), name, card)[0])
    tx.ask_pending()
    return Reactions(rolled, victim, may_evade, may_suppress, tuple(tx.mission.flight) if victim else (), odds)


def _may_evade(tx: Transaction, action: RollEnemy, victim: str | None) -> bool:
    if not victim:
        return not action.evade
    sortie = tx.mission.flight[victim]
    return not (action.evade or sortie.evading or (action.interfere and sortie.escorting))


def _may_suppress(tx: Transaction, action: RollEnemy) -> bool:
    """An Event leaves no counter to shoot at."""
    if action.interfere or action.by_event:
        return False
    return not action.pilot or any(attacks.able(tx.campaign, who) for who in tx.mission.flight)
