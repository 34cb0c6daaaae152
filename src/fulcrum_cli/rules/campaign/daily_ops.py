"""The Daily Operations Phase (chapter 6)."""

from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.day import DownTime, DrawTarget, EnterCards, SelectTargets
from fulcrum_cli.model.actions.tools import OpenCard
from fulcrum_cli.model.campaign import Campaign, Mission
from fulcrum_cli.model.cards.box import SHEETS, TARGETS
from fulcrum_cli.model.cards.target import TargetCard
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import Term, total
from fulcrum_cli.model.figures import DOWN_TIME
from fulcrum_cli.model.names import counted, listed
from fulcrum_cli.model.remedies import Omit, Step
from fulcrum_cli.rules.campaign import briefing
from fulcrum_cli.rules.core import idle_effects, lasting, targets, tracks, zones
from fulcrum_cli.rules.core.cards import adopt_card, adopt_sheet
from fulcrum_cli.rules.core.transaction import Transaction, rule
from fulcrum_cli.rules.core.variant import ORDER_UNKNOWN, variant


def scrambles(campaign: Campaign) -> list[int]:
    return [target for target in campaign.daybook.drawn if campaign.target(target).has("scramble")]


def in_play(campaign: Campaign) -> list[int]:
    return list(dict.fromkeys((*campaign.daybook.drawn, *campaign.improvements)))


def draw_limit(campaign: Campaign) -> int | None:
    space = tracks.space(campaign, "loyalty")
    if not space or space.draws is None:
        return None
    return max(0, space.draws + total(lasting.in_force(campaign, "draws")))


def draws_left(campaign: Campaign) -> int | None:
    if len(scrambles(campaign)) >= variant(campaign).scrambles:
        return 0
    limit = draw_limit(campaign)
    return None if limit is None else max(0, limit - len(campaign.daybook.drawn))


def _select_scrambles(campaign: Campaign) -> Step:
    forced = scrambles(campaign)[:2]
    return Step(SelectTargets(*forced) if forced else SelectTargets(BLANK))


def _check_draw(tx: Transaction, target: int) -> None:
    campaign = tx.campaign
    name, limit = campaign.target_name(target), draw_limit(campaign)
    if target in in_play(campaign):
        correct = Step(OpenCard((TARGETS.key, str(target))), "To correct its card")
        raise Refusal(f"{name} is already in play.", Step(SelectTargets(target), "To fly it"), correct)
    tx.require(target not in campaign.destroyed, f"{name} was Destroyed, and does not come back.")
    stopped = len(scrambles(campaign)) >= variant(campaign).scrambles
    tx.require(not stopped, "A Scramble Target ends the draw.", _select_scrambles(campaign))
    if limit is not None:
        refusal = f"Loyalty allows {counted(limit, 'draw')} today, and the limit is reached."
        tx.require(len(campaign.daybook.drawn) < limit, refusal, Step(SelectTargets(BLANK)))


@rule
def draw_target(tx: Transaction, action: DrawTarget) -> None:
    tx.during("daily-operations")
    target = action.target
    adopt_card(tx, TARGETS, str(target), action.typed)
    zones.learn(tx, target, action.zone)
    tracks.ask_about(tx, "loyalty", kind="check")
    _check_draw(tx, target)
    targets.read_when_drawn(tx, target, ("typed", "traits"))
    campaign, card = tx.campaign, tx.campaign.target(target)
    name, drawn, limit = campaign.target_name(target), campaign.daybook.drawn, draw_limit(campaign)
    deck = zones.listed_targets(campaign)
    if deck and target not in deck:
        tx.warn(f"The Campaign Sheet does not list Target {target}.")
    tx.set_today(drawn=(*drawn, target))
    out_of = "" if limit is None else f" of {limit}"
    tx.heading(f"Draw {len(drawn) + 1}{out_of}: {name}")
    if card.has("improvement"):
        tx.set(improvements=(*campaign.improvements, target))
    tx.say(briefing.target_line(tx.campaign, target))
    if card.has("improvement"):
        tx.remind(briefing.improvement(campaign, target))
        idle_effects.check_card(tx, card)
    if card.has("scramble"):
        tx.remind(f"Scramble: this must be today's {'Secondary' if scrambles(campaign) else 'Primary'} Mission.")


@rule
def select_targets(tx: Transaction, action: SelectTargets) -> None:
    tx.during("daily-operations")
    campaign, require = tx.campaign, tx.require
    available, forced = in_play(campaign), scrambles(campaign)[:2]
    chosen = [action.target] if action.secondary is None else [action.target, action.secondary]
    for target in chosen:
        if target not in available:
            others = f"In play: {listed(available)}." if available else ""
            raise Refusal(f"Target {target} has not been drawn.", others, Step(DrawTarget(target), "To draw it"))
    if action.secondary == action.target:
        raise Refusal("The two Missions need two different Targets.", Omit("secondary"), "Or name another.")
    refusal = f"A Scramble Target must be flown: {listed(map(campaign.target_name, forced))}."
    require(chosen[: len(forced)] == forced, refusal, _select_scrambles(campaign))
    if action.secondary is not None and len(forced) < 2:
        _check_secondary(tx, action.secondary)
    tx.set_today(drawn=(), secondary=action.secondary)
    back = [target for target in available if target not in (*chosen, *campaign.improvements)]
    if back:
        tx.say(f"Back into the deck: {listed(f'#{target}' for target in back)}.")
    if action.secondary:
        tx.say(f"{campaign.target_name(action.secondary)} will be the Secondary.")
    begin_mission(tx, Mission(action.target))


def _check_secondary(tx: Transaction, target: int) -> None:
    name = tx.campaign.target_name(target)
    card = adopt_card(tx, TARGETS, str(target))
    targets.ask_about(tx, target, "traits")
    corrected = TARGETS.only(str(target), TargetCard(traits=(*(card.traits or ()), "secondary")))
    remedy = Step(EnterCards(corrected), "If its card has it")
    tx.require(card.has("secondary"), f"{name} lacks the Secondary Trait.", remedy)


def begin_mission(tx: Transaction, mission: Mission) -> None:
    tx.set(phase="mission", mission=mission)
    adopt_card(tx, TARGETS, str(mission.target))
    targets.ask_title(tx, mission.target)
    tx.heading(f"{'Secondary' if mission.secondary else 'Primary'}: {tx.campaign.target_name(mission.target)}")
    tx.say(briefing.target_line(tx.campaign, mission.target))
    type_ops = Step(OpenCard((SHEETS.key, tx.campaign.sheet, "tracks", "ops")), "Use")
    for reminder in briefing.reminders(tx.campaign, mission.target):
        tx.remind(reminder, type_ops if reminder == ORDER_UNKNOWN else None)


@rule
def down_time(tx: Transaction, action: DownTime) -> None:
    tx.during("daily-operations")
    adopt_sheet(tx)
    campaign = tx.campaign
    tx.require(not scrambles(campaign), "A Scramble Target rules out Down Time.", _select_scrambles(campaign))
    tx.heading("Down Time")
    deck = zones.listed_targets(campaign)
    standing = sorted((deck or set()) - set(campaign.destroyed))
    tx.require(not (action.no_targets_left and standing), f"The sheet still has Targets {listed(standing)}.")
    if action.no_targets_left or (deck and not standing):
        tx.say("No Target is left to attack, so the tracks stay where they are (ruling D10).")
    else:
        for track, steps in DOWN_TIME.items():
            tracks.move(tx, track, Term(steps, "Down Time"))
    tx.set_today(drawn=(), down_time=True, on_success=None, on_failure=None)
    tx.set(phase="daily-summary")
