"""The Daily Operations Phase (chapter 6)."""

from fulcrum_cli.model.actions.day import DownTime, DrawTarget, SelectTargets, ZampolitCard
from fulcrum_cli.model.box import TARGETS
from fulcrum_cli.model.campaign import Campaign, Mission
from fulcrum_cli.model.errors import Refusal, Want
from fulcrum_cli.model.facts import Term, total
from fulcrum_cli.model.figures import DOWN_TIME, OVERRIDE_STRESS
from fulcrum_cli.model.names import counted, listed
from fulcrum_cli.rules import briefing, crew, effects, tracks, zones
from fulcrum_cli.rules.books import Books
from fulcrum_cli.rules.variant import variant


def zampolit_reach(campaign: Campaign) -> effects.Reach:
    """The CO is exempt, unless the card names him (ruling D2)."""
    others = [who for who in campaign.present if who != campaign.co]
    return effects.Reach(others, others, "primary")


def zampolit_card(books: Books, action: ZampolitCard, text: str | None = None) -> None:
    books.during("daily-operations")
    drawn = books.campaign.daybook.zampolit_card
    books.table.require(drawn is None, "Today's Zampolit card is already recorded.", "To change it: fulcrum undo")
    books.set_today(zampolit_card=action.title or "")
    books.heading(f"Zampolit card: {action.title}" if action.title else "Zampolit card")
    if text:
        books.say(text)
    if action.override:
        books.table.require(action.optional, "Only an Optional card can be overridden.", "If it is, add --optional.")
        if not books.campaign.co:
            raise Refusal("With no CO, nobody can override the Zampolit.", "Play the card: leave out --override.")
        cost = OVERRIDE_STRESS if action.override_stress is None else action.override_stress
        crew.add_stress(books, books.campaign.co, Term(cost, "override"))
        return
    free = [who for who, pilot in books.campaign.pilots.items() if not pilot.grounded]
    effects.apply(books, action.effects, "Zampolit", zampolit_reach(books.campaign))
    books.set_today(grounded=tuple(who for who in free if books.campaign.pilots[who].grounded))
    if action.on_success or action.on_failure:
        books.set_today(on_success=action.on_success, on_failure=action.on_failure)
        books.remind("The rest depends on the Primary Mission, and is settled at its debrief.")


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


def draw_target(books: Books, action: DrawTarget) -> None:
    books.during("daily-operations")
    target, require = action.target, books.table.require
    card = books.card(TARGETS, str(target), action.typed)
    zones.learn(books, target, action.zone)
    campaign = books.campaign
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
        traits = Want("--trait", "Its Traits, with commas between", optional=True)
        books.table.ask(f"Target {target} is new.", traits, Want("--name", "Its title, for the log", optional=True))
    if (deck := zones.listed_targets(campaign)) and target not in deck:
        books.warn(f"The Campaign Sheet does not list Target {target}.")
    books.set_today(drawn=(*drawn, target))
    books.heading(f"Draw {len(drawn) + 1}{'' if limit is None else f' of {limit}'}: {name}")
    books.say(briefing.target_line(campaign, target))
    if card.has("improvement"):
        books.set(improvements=(*campaign.improvements, target))
        books.remind(briefing.improvement(campaign, target))
    if card.has("scramble"):
        books.remind(f"Scramble: this must be today's {'Secondary' if scrambles(campaign) else 'Primary'} Mission.")


def select_targets(books: Books, action: SelectTargets) -> None:
    books.during("daily-operations")
    campaign, require = books.campaign, books.table.require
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
        card, name = books.card(TARGETS, str(action.secondary)), campaign.target_name(action.secondary)
        traits = ",".join((*(card.traits or ()), "secondary"))
        remedy = f'If its card has it: fulcrum card target {action.secondary} --trait "{traits}"'
        require(card.has("secondary"), f"{name} lacks the Secondary Trait.", remedy)
    books.set_today(drawn=(), secondary=action.secondary)
    if back := [target for target in available if target not in (*chosen, *campaign.improvements)]:
        books.say(f"Back into the deck: {listed(f'#{target}' for target in back)}.")
    if action.secondary:
        books.say(f"{campaign.target_name(action.secondary)} will be the Secondary.")
    begin_mission(books, Mission(action.target))


def begin_mission(books: Books, mission: Mission) -> None:
    books.set(phase="mission", mission=mission)
    books.card(TARGETS, str(mission.target))
    books.heading(f"{'Secondary' if mission.secondary else 'Primary'}: {books.campaign.target_name(mission.target)}")
    books.say(briefing.target_line(books.campaign, mission.target))
    for reminder in briefing.reminders(books.campaign, mission.target):
        books.remind(reminder)


def down_time(books: Books, action: DownTime) -> None:
    books.during("daily-operations")
    books.sheet()
    campaign = books.campaign
    books.table.require(not scrambles(campaign), "A Scramble Target rules out Down Time.", _select_scrambles(campaign))
    books.heading("Down Time")
    deck = zones.listed_targets(campaign)
    standing = sorted((deck or set()) - set(campaign.destroyed))
    books.table.require(not (action.no_targets_left and standing), f"The sheet still has Targets {listed(standing)}.")
    if action.no_targets_left or (deck and not standing):
        books.say("No Target is left to attack, so the tracks stay where they are (ruling D10).")
    else:
        for track, steps in DOWN_TIME.items():
            tracks.move(books, track, Term(steps, "Down Time"))
    books.set_today(drawn=(), down_time=True, on_success=None, on_failure=None)
    books.set(phase="daily-summary")
