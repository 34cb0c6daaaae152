"""The Daily Operations Phase (chapter 6)."""

from fulcrum_cli.model.actions.day import DownTime, DrawTarget, SelectTargets, ZampolitCard
from fulcrum_cli.model.box import TARGETS
from fulcrum_cli.model.campaign import Campaign, Mission
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import Term, total
from fulcrum_cli.model.figures import DOWN_TIME, OVERRIDE_STRESS
from fulcrum_cli.model.names import counted, listed
from fulcrum_cli.model.wants import on_card
from fulcrum_cli.rules.campaign import briefing
from fulcrum_cli.rules.core import crew, effects, tracks, zones
from fulcrum_cli.rules.core.cards import adopt_card, adopt_sheet
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.core.variant import variant


def zampolit_reach(campaign: Campaign) -> effects.Reach:
    """The CO is exempt, unless the card names him (ruling D2)."""
    others = [who for who in campaign.present if who != campaign.co]
    return effects.Reach(others, others, "primary")


def zampolit_card(tx: Transaction, action: ZampolitCard, text: str | None = None) -> None:
    tx.during("daily-operations")
    drawn = tx.campaign.daybook.zampolit_card
    tx.require(drawn is None, "Today's Zampolit card is already recorded.", "To change it: fulcrum undo")
    tx.set_today(zampolit_card=action.title or "")
    tx.heading(f"Zampolit card: {action.title}" if action.title else "Zampolit card")
    if text:
        tx.say(text)
    if action.override:
        tx.require(action.optional, "Only an Optional card can be overridden.", "If it is, add --optional.")
        if not tx.campaign.co:
            raise Refusal("With no CO, nobody can override the Zampolit.", "Play the card: leave out --override.")
        cost = OVERRIDE_STRESS if action.override_stress is None else action.override_stress
        crew.add_stress(tx, tx.campaign.co, Term(cost, "override"), code="override")
        return
    free = [who for who, pilot in tx.campaign.pilots.items() if not pilot.grounded]
    effects.apply(tx, action.effects, "Zampolit", zampolit_reach(tx.campaign))
    tx.set_today(grounded=tuple(who for who in free if tx.campaign.pilots[who].grounded))
    if action.on_success or action.on_failure:
        tx.set_today(on_success=action.on_success, on_failure=action.on_failure)
        tx.remind("The rest depends on the Primary Mission, and is settled at its debrief.")


def scrambles(campaign: Campaign) -> list[int]:
    return [target for target in campaign.daybook.drawn if campaign.target(target).has("scramble")]


def in_play(campaign: Campaign) -> list[int]:
    return list(dict.fromkeys((*campaign.daybook.drawn, *campaign.improvements)))


def draw_limit(campaign: Campaign) -> int | None:
    space = tracks.space(campaign, "loyalty")
    return (
        None if not space or space.draws is None else max(0, space.draws + total(effects.in_force(campaign, "draws")))
    )


def draws_left(campaign: Campaign) -> int | None:
    if len(scrambles(campaign)) >= variant(campaign).scrambles:
        return 0
    limit = draw_limit(campaign)
    return None if limit is None else max(0, limit - len(campaign.daybook.drawn))


def _select_scrambles(campaign: Campaign) -> str:
    return "Next: fulcrum day select " + " --secondary ".join(map(str, scrambles(campaign)[:2]))


def draw_target(tx: Transaction, action: DrawTarget) -> None:
    tx.during("daily-operations")
    target, require = action.target, tx.require
    card = adopt_card(tx, TARGETS, str(target), action.typed)
    zones.learn(tx, target, action.zone)
    campaign = tx.campaign
    name, drawn, limit = campaign.target_name(target), campaign.daybook.drawn, draw_limit(campaign)
    if target in in_play(campaign):
        remedy = f"To fly it: fulcrum day select {target}\nTo correct its card: fulcrum card target {target} ..."
        raise Refusal(f"{name} is already in play.", remedy)
    require(target not in campaign.destroyed, f"{name} was Destroyed, and does not come back.")
    stopped = len(scrambles(campaign)) >= variant(campaign).scrambles
    require(not stopped, "A Scramble Target ends the draw.", _select_scrambles(campaign))
    require(
        limit is None or len(drawn) < limit,
        f"Loyalty allows {counted(limit or 0, 'draw')} today, and the limit is reached.",
        "Next: fulcrum day select TARGET",
    )
    if card == TARGETS.blank:
        traits = on_card(TARGETS, str(target), "traits", slot=("typed", "traits"), optional=True)
        tx.ask(
            f"Target {target} is new.",
            traits,
            on_card(TARGETS, str(target), "name", slot=("typed", "name"), optional=True),
        )
    if (deck := zones.listed_targets(campaign)) and target not in deck:
        tx.warn(f"The Campaign Sheet does not list Target {target}.")
    tx.set_today(drawn=(*drawn, target))
    tx.heading(f"Draw {len(drawn) + 1}{'' if limit is None else f' of {limit}'}: {name}")
    tx.say(briefing.target_line(campaign, target))
    if card.has("improvement"):
        tx.set(improvements=(*campaign.improvements, target))
        tx.remind(briefing.improvement(campaign, target))
    if card.has("scramble"):
        tx.remind(f"Scramble: this must be today's {'Secondary' if scrambles(campaign) else 'Primary'} Mission.")


def select_targets(tx: Transaction, action: SelectTargets) -> None:
    tx.during("daily-operations")
    campaign, require = tx.campaign, tx.require
    available, forced = in_play(campaign), scrambles(campaign)[:2]
    chosen = [action.target] if action.secondary is None else [action.target, action.secondary]
    for target in chosen:
        if target not in available:
            others = f"In play: {listed(available)}.\n" if available else ""
            raise Refusal(f"Target {target} has not been drawn.", f"{others}To draw it: fulcrum day draw {target}")
    if action.secondary == action.target:
        raise Refusal("The two Missions need two different Targets.", "Leave out --secondary, or name another.")
    refusal = f"A Scramble Target must be flown: {listed(map(campaign.target_name, forced))}."
    require(chosen[: len(forced)] == forced, refusal, _select_scrambles(campaign))
    if action.secondary is not None and len(forced) < 2:
        card, name = adopt_card(tx, TARGETS, str(action.secondary)), campaign.target_name(action.secondary)
        traits = ",".join((*(card.traits or ()), "secondary"))
        remedy = f'If its card has it: fulcrum card target {action.secondary} --trait "{traits}"'
        require(card.has("secondary"), f"{name} lacks the Secondary Trait.", remedy)
    tx.set_today(drawn=(), secondary=action.secondary)
    if back := [target for target in available if target not in (*chosen, *campaign.improvements)]:
        tx.say(f"Back into the deck: {listed(f'#{target}' for target in back)}.")
    if action.secondary:
        tx.say(f"{campaign.target_name(action.secondary)} will be the Secondary.")
    begin_mission(tx, Mission(action.target))


def begin_mission(tx: Transaction, mission: Mission) -> None:
    tx.set(phase="mission", mission=mission)
    adopt_card(tx, TARGETS, str(mission.target))
    tx.heading(f"{'Secondary' if mission.secondary else 'Primary'}: {tx.campaign.target_name(mission.target)}")
    tx.say(briefing.target_line(tx.campaign, mission.target))
    for reminder in briefing.reminders(tx.campaign, mission.target):
        tx.remind(reminder)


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
