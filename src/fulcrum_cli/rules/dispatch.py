"""The one way into the rules: `apply` finds an action's rule, and works it out."""

from importlib import import_module

from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.errors import Stopped
from fulcrum_cli.model.facts import Fact
from fulcrum_cli.rules.campaign import endings
from fulcrum_cli.rules.core.cards import adopt_answers
from fulcrum_cli.rules.core.environment import Environment
from fulcrum_cli.rules.core.transaction import RULES, Transaction

# The modules that hold a `@rule`, for each group of commands. They are loaded in turn until one has the rule that is
# wanted, since loading them all takes longer than most commands.
_MODULES = {
    "setup": "campaign.setup campaign.squadron campaign.officers campaign.random_draws",
    "day": "campaign.daily_ops campaign.zampolit_cards",
    "deck": "campaign.decks mission.events",
    "mission": "mission.flight mission.preflight mission.csar mission.events mission.expending "
    "mission.arming combat.rec combat.interceptor",
    "roll": "combat.plain_rolls mission.csar combat.attack_roll combat.defense mission.events combat.nuclear "
    "combat.interceptor",
    "board": "board.movement board.deployment board.reactions board.strikes board.intercepts board.turn",
}
_OTHERS = "campaign.corrections campaign.losses campaign.summary mission.debrief"


def modules_for(kind: type[Action]) -> list[str]:
    return _MODULES.get(kind.tag().split()[0], _OTHERS).split()


def load_rule(kind: type[Action]) -> None:
    for module in modules_for(kind):
        if kind not in RULES:
            import_module(f"fulcrum_cli.rules.{module}")


def apply(campaign: Campaign, action: Action, env: Environment) -> tuple[Campaign, tuple[Fact, ...]]:
    tx = work_out(campaign, action, env)
    return tx.campaign, tuple(tx.facts)


def work_out(campaign: Campaign, action: Action, env: Environment) -> Transaction:
    if type(action) not in RULES:
        load_rule(type(action))
    tx = Transaction(campaign, env)
    try:
        adopt_answers(tx)
        RULES[type(action)](tx, action)
    except Stopped as stop:
        stop.facts = tuple(tx.facts)
        raise
    endings.settle(tx)
    tx.ask_pending()
    return tx
