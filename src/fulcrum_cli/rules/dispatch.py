"""The one way into the rules: each action's rule, and `apply`."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from fulcrum_cli.model.actions import Action, board, day, mission, rolls
from fulcrum_cli.model.actions import setup as setup_actions
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.errors import Stopped
from fulcrum_cli.model.facts import Fact
from fulcrum_cli.rules.campaign import endings
from fulcrum_cli.rules.core.cards import adopt_answers
from fulcrum_cli.rules.core.environment import Environment
from fulcrum_cli.rules.core.transaction import Transaction

A = TypeVar("A", bound=Action)
Rule = Callable[[Transaction, Any], None]
Table = dict[type[Action], Rule]


def _rule(kind: type[A], rule: Callable[[Transaction, A], None]) -> tuple[type[Action], Rule]:
    """It is here so that mypy checks each rule against its action."""
    return kind, rule


@cache
def _plain_rolls() -> Table:
    from fulcrum_cli.rules.combat import plain_rolls

    return dict(
        [
            _rule(rolls.RollD10, plain_rolls.roll_d10),
            _rule(rolls.RollPlacement, plain_rolls.roll_placement),
            _rule(rolls.RollPick, plain_rolls.roll_pick),
        ]
    )


@cache
def _campaign() -> Table:
    from fulcrum_cli.rules.campaign import (
        corrections,
        daily_ops,
        decks,
        losses,
        officers,
        random_draws,
        setup,
        squadron,
        summary,
        zampolit_cards,
    )

    return dict(
        [
            _rule(setup_actions.NewCampaign, setup.new_campaign),
            _rule(setup_actions.ChooseOption, setup.choose_option),
            _rule(setup_actions.ChooseRuling, setup.choose_ruling),
            _rule(setup_actions.FinishSetup, setup.finish),
            _rule(setup_actions.AddPilot, squadron.add_pilot),
            _rule(setup_actions.AddGci, squadron.add_gci),
            _rule(setup_actions.Remove, squadron.remove),
            _rule(setup_actions.RandomSquadron, random_draws.draw_squadron),
            _rule(setup_actions.BuyPromotion, squadron.buy_promotion),
            _rule(setup_actions.BuySkill, squadron.buy_skill),
            _rule(setup_actions.ChooseCo, officers.choose_co),
            _rule(setup_actions.ChooseZampolit, officers.choose_zampolit),
            _rule(day.ZampolitCard, zampolit_cards.record),
            _rule(day.DrawTarget, daily_ops.draw_target),
            _rule(day.SelectTargets, daily_ops.select_targets),
            _rule(day.DownTime, daily_ops.down_time),
            _rule(board.DealZampolit, decks.deal_zampolit),
            _rule(board.DealTarget, decks.deal_target),
            _rule(day.DailySummary, summary.daily_summary),
            _rule(day.Replace, losses.replace_pilot),
            _rule(day.Note, corrections.note),
            _rule(day.Rename, corrections.rename),
            _rule(day.Adjust, corrections.adjust),
            _rule(day.EnterSheet, corrections.enter_sheet),
            _rule(day.EnterCards, corrections.enter_cards),
        ]
    )


@cache
def _mission() -> Table:
    from fulcrum_cli.rules.mission import arming, csar, debrief, events, expending, flight, preflight, purchases

    return dict(
        [
            _rule(mission.Launch, preflight.launch),
            _rule(mission.BuyAsset, purchases.buy_asset),
            _rule(mission.Spend, purchases.spend),
            _rule(mission.Event, events.record),
            _rule(mission.Abort, flight.abort),
            _rule(mission.AddStress, flight.mark_stress),
            _rule(mission.Evade, flight.declare_evasion),
            _rule(mission.MarkDamaged, flight.mark_damaged),
            _rule(mission.MarkDestroyed, flight.mark_destroyed),
            _rule(mission.AddHits, flight.add_hits),
            _rule(mission.RecordKill, flight.record_kill),
            _rule(mission.RecordCsar, csar.record),
            _rule(rolls.RollCsar, csar.roll),
            _rule(rolls.RollIgnore, events.roll_ignore),
            _rule(mission.Arm, arming.arm),
            _rule(mission.Expend, expending.expend),
            _rule(board.DealEvent, events.deal_event),
            _rule(mission.Debrief, debrief.debrief),
        ]
    )


@cache
def _combat() -> Table:
    from fulcrum_cli.rules.combat import attack_roll, defense, interceptor, nuclear, rec

    return dict(
        [
            _rule(rolls.RollAttack, attack_roll.roll),
            _rule(rolls.RollDecoy, defense.roll_decoy),
            _rule(rolls.RollEnemy, defense.roll_enemy),
            _rule(rolls.RollNuclear, nuclear.roll),
            _rule(mission.Jam, rec.jam),
            _rule(mission.ChooseTactic, interceptor.choose_tactic),
            _rule(mission.ReleaseEscort, interceptor.release),
            _rule(rolls.RollIdentify, interceptor.roll_identify),
            _rule(rolls.RollEscort, interceptor.roll_escort),
        ]
    )


@cache
def _board() -> Table:
    from fulcrum_cli.rules.board import deployment, intercepts, movement, reactions, strikes, turn

    return dict(
        [
            _rule(board.StartBoard, turn.start),
            _rule(board.StopBoard, turn.stop),
            _rule(board.Advance, turn.advance),
            _rule(board.Leave, turn.leave),
            _rule(board.Move, movement.move),
            _rule(board.AddEnemy, deployment.add),
            _rule(board.RemoveEnemy, deployment.remove),
            _rule(board.ShiftEnemy, deployment.shift),
            _rule(board.SetAngle, deployment.set_angle),
            _rule(board.Attack, strikes.attack),
            _rule(board.Identify, intercepts.identify),
            _rule(board.Escort, intercepts.escort),
            _rule(board.AimEnemy, reactions.aim),
            _rule(board.Decoy, reactions.decoy),
            _rule(board.Suppress, reactions.suppress),
            _rule(board.TakeFire, reactions.take_fire),
        ]
    )


# Searched in order, so that a plain roll loads no chapter, and only the board loads them all.
_TABLES = (_plain_rolls, _campaign, _mission, _combat, _board)


def kinds_of_action() -> list[type[Action]]:
    return [kind for table in _TABLES for kind in table()]


@cache
def _rule_for(kind: type[Action]) -> Rule:
    return next(table()[kind] for table in _TABLES if kind in table())


def apply(campaign: Campaign, action: Action, env: Environment) -> tuple[Campaign, tuple[Fact, ...]]:
    tx = work_out(campaign, action, env)
    return tx.campaign, tuple(tx.facts)


def work_out(campaign: Campaign, action: Action, env: Environment) -> Transaction:
    tx = Transaction(campaign, env)
    try:
        adopt_answers(tx)
        _rule_for(type(action))(tx, action)
    except Stopped as stop:
        stop.facts = tuple(tx.facts)
        raise
    endings.settle(tx)
    tx.ask_pending()
    return tx
