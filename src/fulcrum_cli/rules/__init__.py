"""The shared rules module: pure functions from a campaign and an action to a campaign and facts."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.errors import Stopped
from fulcrum_cli.model.facts import Fact
from fulcrum_cli.rules import endings
from fulcrum_cli.rules.books import Books
from fulcrum_cli.rules.table import Table

# Where each action's rule lives. Named, not imported, so that a command loads only its own chapter.
RULES = {
    "setup new": "setup.new_campaign",
    "setup option": "setup.choose_option",
    "setup ruling": "setup.choose_ruling",
    "setup done": "setup.finish",
    "setup pilot": "squadron.add_pilot",
    "setup gci": "squadron.add_gci",
    "setup remove": "squadron.remove",
    "setup random": "squadron.draw_at_random",
    "setup promote": "squadron.buy_promotion",
    "setup skill": "squadron.buy_skill",
    "setup co": "officers.choose_co",
    "setup zampolit": "officers.choose_zampolit",
    "day zampolit": "daily_ops.zampolit_card",
    "day draw": "daily_ops.draw_target",
    "day select": "daily_ops.select_targets",
    "day rest": "daily_ops.down_time",
    "mission launch": "preflight.launch",
    "mission asset": "preflight.buy_asset",
    "mission spend": "preflight.spend",
    "mission event": "flight.event",
    "mission abort": "flight.abort",
    "mission stress": "flight.mark_stress",
    "mission evade": "flight.declare_evasion",
    "mission damaged": "flight.mark_damaged",
    "mission destroyed": "flight.mark_destroyed",
    "mission hits": "flight.add_hits",
    "mission kill": "flight.record_kill",
    "mission csar": "csar.record",
    "roll csar": "csar.roll",
    "roll d10": "plain_rolls.roll_d10",
    "roll placement": "plain_rolls.roll_placement",
    "roll pick": "plain_rolls.roll_pick",
    "roll ignore": "plain_rolls.roll_ignore",
    "roll attack": "attacks.roll",
    "roll decoy": "defense.roll_decoy",
    "roll enemy": "defense.roll_enemy",
    "roll nuclear": "nuclear.roll",
    "mission arm": "arming.arm",
    "mission expend": "arming.expend",
    "mission rec": "support.jam",
    "mission tactic": "interceptor.choose_tactic",
    "mission release": "interceptor.release",
    "roll identify": "interceptor.roll_identify",
    "roll escort": "interceptor.roll_escort",
    "board start": "board.turn.start",
    "board stop": "board.turn.stop",
    "board next": "board.turn.advance",
    "board leave": "board.turn.leave",
    "board move": "board.movement.move",
    "board add": "board.defenses.add",
    "board remove": "board.defenses.remove",
    "board shift": "board.defenses.shift",
    "board angle": "board.defenses.set_angle",
    "board attack": "board.strikes.attack",
    "board identify": "board.bogeys.identify",
    "board escort": "board.bogeys.escort",
    "board aim": "board.reactions.aim",
    "board decoy": "board.reactions.decoy",
    "board suppress": "board.reactions.suppress",
    "board take": "board.reactions.take_fire",
    "deck zampolit": "decks.deal_zampolit",
    "deck target": "decks.deal_target",
    "deck event": "decks.deal_event",
    "debrief": "debrief.debrief",
    "summary": "summary.daily_summary",
    "replace": "losses.replace_pilot",
    "note": "corrections.note",
    "rename": "corrections.rename",
    "adjust": "corrections.adjust",
    "card": "corrections.enter_cards",
}


def rule_for(tag: object) -> Callable[[Books, Any], None]:
    module, function = RULES[str(tag)].rsplit(".", 1)
    rule: Callable[[Books, Any], None] = getattr(import_module(f"{__name__}.{module}"), function)
    return rule


def apply(campaign: Campaign, action: Action, table: Table) -> tuple[Campaign, tuple[Fact, ...]]:
    books = Books(campaign, table)
    try:
        rule_for(action.__struct_config__.tag)(books, action)
    except Stopped as stop:
        stop.facts = tuple(books.facts)
        raise
    endings.settle(books)
    return books.campaign, tuple(books.facts)
