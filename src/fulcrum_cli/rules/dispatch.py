"""The one way into the rules: each action's rule, and `apply`."""

from collections.abc import Callable
from functools import cache
from pkgutil import resolve_name
from typing import Any

from fulcrum_cli.model.actions import Action, board, day, mission, rolls, setup
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.errors import Stopped
from fulcrum_cli.model.facts import Fact
from fulcrum_cli.rules.campaign import endings
from fulcrum_cli.rules.core.cards import adopt_answers
from fulcrum_cli.rules.core.environment import Environment
from fulcrum_cli.rules.core.transaction import Transaction

# By name, so that a command loads only the rules that it plays.
RULE_OF: dict[type[Action], str] = {
    setup.NewCampaign: "campaign.setup:new_campaign",
    setup.ChooseOption: "campaign.setup:choose_option",
    setup.ChooseRuling: "campaign.setup:choose_ruling",
    setup.FinishSetup: "campaign.setup:finish",
    setup.AddPilot: "campaign.squadron:add_pilot",
    setup.AddGci: "campaign.squadron:add_gci",
    setup.Remove: "campaign.squadron:remove",
    setup.RandomSquadron: "campaign.random_draws:draw_squadron",
    setup.BuyPromotion: "campaign.squadron:buy_promotion",
    setup.BuySkill: "campaign.squadron:buy_skill",
    setup.ChooseCo: "campaign.officers:choose_co",
    setup.ChooseZampolit: "campaign.officers:choose_zampolit",
    day.ZampolitCard: "campaign.zampolit_cards:record",
    day.DrawTarget: "campaign.daily_ops:draw_target",
    day.SelectTargets: "campaign.daily_ops:select_targets",
    day.DownTime: "campaign.daily_ops:down_time",
    mission.Launch: "mission.preflight:launch",
    mission.BuyAsset: "mission.purchases:buy_asset",
    mission.Spend: "mission.purchases:spend",
    mission.Event: "mission.events:record",
    mission.Abort: "mission.flight:abort",
    mission.AddStress: "mission.flight:mark_stress",
    mission.Evade: "mission.flight:declare_evasion",
    mission.MarkDamaged: "mission.flight:mark_damaged",
    mission.MarkDestroyed: "mission.flight:mark_destroyed",
    mission.AddHits: "mission.flight:add_hits",
    mission.RecordKill: "mission.flight:record_kill",
    mission.RecordCsar: "mission.csar:record",
    rolls.RollCsar: "mission.csar:roll",
    rolls.RollD10: "combat.plain_rolls:roll_d10",
    rolls.RollPlacement: "combat.plain_rolls:roll_placement",
    rolls.RollPick: "combat.plain_rolls:roll_pick",
    rolls.RollIgnore: "mission.events:roll_ignore",
    rolls.RollAttack: "combat.attack_roll:roll",
    rolls.RollDecoy: "combat.defense:roll_decoy",
    rolls.RollEnemy: "combat.defense:roll_enemy",
    rolls.RollNuclear: "combat.nuclear:roll",
    mission.Arm: "mission.arming:arm",
    mission.Expend: "mission.arming:expend",
    mission.Jam: "combat.rec:jam",
    mission.ChooseTactic: "combat.interceptor:choose_tactic",
    mission.ReleaseEscort: "combat.interceptor:release",
    rolls.RollIdentify: "combat.interceptor:roll_identify",
    rolls.RollEscort: "combat.interceptor:roll_escort",
    board.StartBoard: "board.turn:start",
    board.StopBoard: "board.turn:stop",
    board.Advance: "board.turn:advance",
    board.Leave: "board.turn:leave",
    board.Move: "board.movement:move",
    board.AddEnemy: "board.deployment:add",
    board.RemoveEnemy: "board.deployment:remove",
    board.ShiftEnemy: "board.deployment:shift",
    board.SetAngle: "board.deployment:set_angle",
    board.Attack: "board.strikes:attack",
    board.Identify: "board.intercepts:identify",
    board.Escort: "board.intercepts:escort",
    board.AimEnemy: "board.reactions:aim",
    board.Decoy: "board.reactions:decoy",
    board.Suppress: "board.reactions:suppress",
    board.TakeFire: "board.reactions:take_fire",
    board.DealZampolit: "campaign.decks:deal_zampolit",
    board.DealTarget: "campaign.decks:deal_target",
    board.DealEvent: "mission.events:deal_event",
    mission.Debrief: "mission.debrief:debrief",
    day.DailySummary: "campaign.summary:daily_summary",
    day.Replace: "campaign.losses:replace_pilot",
    day.Note: "campaign.corrections:note",
    day.Rename: "campaign.corrections:rename",
    day.Adjust: "campaign.corrections:adjust",
    day.EnterSheet: "campaign.corrections:enter_sheet",
    day.EnterCards: "campaign.corrections:enter_cards",
}


@cache
def rule_for(kind: type[Action]) -> Callable[[Transaction, Any], None]:
    rule: Callable[[Transaction, Any], None] = resolve_name(f"fulcrum_cli.rules.{RULE_OF[kind]}")
    return rule


def apply(campaign: Campaign, action: Action, env: Environment) -> tuple[Campaign, tuple[Fact, ...]]:
    tx = Transaction(campaign, env)
    try:
        adopt_answers(tx)
        rule_for(type(action))(tx, action)
    except Stopped as stop:
        stop.facts = tuple(tx.facts)
        raise
    endings.settle(tx)
    tx.ask_pending()
    return tx.campaign, tuple(tx.facts)
