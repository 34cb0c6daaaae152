"""What a campaign still needs, and what it has left: VP, SO, Ops and crews."""

from collections.abc import Iterator

from msgspec.structs import replace

from fulcrum_cli.model.campaign import GCI, Campaign, Damage, Mission
from fulcrum_cli.model.cards.box import SHEETS, TARGETS
from fulcrum_cli.model.cards.missing import MissingValue, on_card, once_each
from fulcrum_cli.model.clauses.structure import clauses
from fulcrum_cli.model.errors import Unknown
from fulcrum_cli.model.facts import total
from fulcrum_cli.model.figures import FIZKULTURA_COST
from fulcrum_cli.model.names import listed
from fulcrum_cli.model.vocabulary import TRACKS, by_length
from fulcrum_cli.rules.campaign import daily_ops, endings, losses
from fulcrum_cli.rules.core import lasting, tracks, unknowns, zones
from fulcrum_cli.rules.core.environment import Environment
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.core.variant import variant
from fulcrum_cli.rules.mission.debrief import score_destroyed
from fulcrum_cli.rules.queries import readiness
from fulcrum_cli.rules.queries.overview import days_left, vp_needed
from fulcrum_cli.rules.queries.results import Ops, Outlook, Rating, Roster, TargetOutlook


def outlook(campaign: Campaign, env: Environment, named: int | None = None) -> Outlook:
    """The campaign must hold every card that is known, as none is looked for in the box."""
    if named:
        _check_target(campaign, named)
    mission, target = campaign.mission, named or _next_target(campaign)
    flying_over = not target and campaign.phase not in ("setup", "daily-operations")
    roster = readiness.roster(campaign, env, target, flying_over=flying_over)
    choices = () if target else targets_to_choose(campaign, env)
    days = days_left(campaign)
    days_to_fly = days - 1 if campaign.phase == "daily-summary" else days
    worth = _worth(campaign, env)
    most = _most_vp(campaign, worth, days_to_fly)
    so_tonight, vp_tonight = due_tonight(campaign, env)
    needs = vp_needed(campaign)
    return Outlook(
        days_left=days,
        days_to_fly=days_to_fly,
        ratings=tuple(_rating(name, vp, days_to_fly, most) for name, vp in needs.items()) if needs else None,
        standing_vp=None if worth is None else sum(worth.values()),
        most_vp=most,
        so_per_day=campaign.so / days if days else None,
        so_tonight=so_tonight,
        vp_tonight=vp_tonight,
        fizkultura=by_length(FIZKULTURA_COST, campaign.length),
        ops=_ops(campaign, env),
        target=named or (mission.target if mission else target),
        choices=choices,
        roster=roster,
        verdict=endings.verdict(campaign),
        unknown=once_each((*(want for each in choices for want in each.unknown), *_unknown(campaign, roster))),
    )


def targets_to_choose(campaign: Campaign, env: Environment) -> tuple[TargetOutlook, ...]:
    """Return the Targets in play, while the choice of a Primary is open."""
    if campaign.phase != "daily-operations" or _next_target(campaign):
        return ()
    return tuple(target_outlook(campaign, env, each) for each in daily_ops.in_play(campaign))


def target_outlook(campaign: Campaign, env: Environment, target: int) -> TargetOutlook:
    card, crews = campaign.target(target), readiness.roster(campaign, env, target).crews
    tomorrow = {each.id: each.flown.status for each in crews if each.flown and each.id != GCI}
    wants = [] if campaign.practice else list(unknowns.of_card(campaign, TARGETS, str(target), keys=("vp", *TRACKS)))
    steps = {track: endings.ops_steps(card) if track == "ops" else getattr(card, track) for track in TRACKS}
    moves = {track: each for track, each in steps.items() if each}
    return TargetOutlook(
        target=target,
        vp=card.vp if card.unknown("vp") else card.vp or 0,
        moves=moves if moves or not any(want.key[-1] in TRACKS for want in wants) else None,
        stress=readiness.mission_stress(campaign, target),
        can_fly=tuple(tomorrow),
        stay_okay=None if None in tomorrow.values() else tuple(who for who in tomorrow if tomorrow[who] == "okay"),
        fatal=endings.fatal(campaign, target),
        unknown=(*wants, *_unknown_stress(campaign, target)),
    )


def _check_target(campaign: Campaign, target: int) -> None:
    """While the sheet does not list the whole deck, any number may be a Target."""
    deck = zones.listed_targets(campaign)
    if deck and target not in (*deck, *campaign.targets_in_play) and campaign.target(target) == TARGETS.blank:
        raise Unknown(f"Target {target} is not known.", f"The Campaign Sheet has {listed(sorted(deck))}.")


def _next_target(campaign: Campaign) -> int | None:
    """The one that a crew can still be sent against, if no choice is open."""
    if mission := campaign.mission:
        return campaign.daybook.secondary if mission.launched else mission.target
    if campaign.phase != "daily-operations":
        return None
    left = daily_ops.scrambles(campaign)[:1] or daily_ops.in_play(campaign)
    return left[0] if len(left) == 1 else None


def _rating(name: str, needed: int, days: int, most_vp: int | None) -> Rating:
    in_reach = None if needed and most_vp is None else needed <= (most_vp or 0)
    return Rating(name, needed, needed / days if days else None, in_reach)


def _standing(campaign: Campaign) -> list[int] | None:
    deck = zones.listed_targets(campaign)
    return sorted({*deck, *campaign.targets_in_play} - set(campaign.destroyed)) if deck else None


def _worth(campaign: Campaign, env: Environment) -> dict[int, int] | None:
    """The most VP that each Target still standing can give, with its Bonus and its Overkill."""
    standing = _standing(campaign)
    if standing is None or any(_unknown_worth(campaign, target) for target in standing):
        return None
    worth = {}
    for target in standing:
        tx = Transaction(replace(campaign, vp=0, mission=Mission(target)), env)
        card, earlier = campaign.target(target), campaign.damage.get(str(target), Damage())
        score_destroyed(tx, earlier, full_strength=earlier.full_strength)
        rewards = (*clauses(card.bonus), *clauses(card.overkill), *card.on_its_missions)
        worth[target] = tx.campaign.vp + sum(max(0, tx.amount(each.vp)) for each in rewards)
    return worth


def _unknown_worth(campaign: Campaign, target: int) -> list[MissingValue]:
    """Return what must still be known of a Target to tell the most VP that it gives."""
    wants = unknowns.of_card(campaign, TARGETS, str(target), keys=("vp", "traits", "bonus", "overkill"))
    return [want for want in wants if want.kind == "needed" and not campaign.practice]


def _most_vp(campaign: Campaign, worth: dict[int, int] | None, days: int) -> int | None:
    """With a Primary and a Secondary each Day, and every draw the best. Today's may be chosen already."""
    if not days:
        return 0
    if worth is None:
        return None
    chosen = []
    if campaign.mission:
        chosen, days = [campaign.mission.target, campaign.daybook.secondary], days - 1
    rest = sorted((target for target in worth if target not in chosen), key=worth.__getitem__, reverse=True)
    no_day_for = [target for target in rest if not _may_be_secondary(campaign, target)][days:]
    best = [target for target in rest if target not in no_day_for][: 2 * days]
    return sum(vp for target, vp in worth.items() if target in (*chosen, *best))


def _may_be_secondary(campaign: Campaign, target: int) -> bool:
    card = campaign.target(target)
    return card.has("secondary") or (card.has("scramble") and variant(campaign).scrambles > 1)


def _loss_unpriced(campaign: Campaign) -> bool:
    return not campaign.sheet_card.loss_penalty and any(pilot.shot_down for pilot in campaign.pilots.values())


def due_tonight(campaign: Campaign, env: Environment) -> tuple[int | None, int | None]:
    """The SO and the VP that the Daily Summary is already due to book."""
    if campaign.outcome:
        return 0, 0
    if _loss_unpriced(campaign):
        return None, None
    tx = Transaction(replace(campaign, so=lasting.each_day(campaign, "so"), vp=lasting.each_day(campaign, "vp")), env)
    losses.charge_losses(tx)
    return tx.campaign.so, tx.campaign.vp


def _ops(campaign: Campaign, env: Environment) -> Ops:
    due = 0 if campaign.outcome else endings.ops_due_tonight(campaign)
    if campaign.mission:
        due += total(variant(campaign).incident_moves(Transaction(campaign, env), campaign.mission))
    moved = replace(campaign, tracks={**campaign.tracks, "ops": campaign.tracks["ops"] + due})
    return Ops(due, _steps_to_defeat(campaign), _steps_to_defeat(moved))


def _steps_to_defeat(campaign: Campaign) -> int | None:
    defeats = [place for place, space in enumerate(tracks.spaces(campaign, "ops") or (), 1) if space.defeat]
    return max(0, defeats[0] - len(tracks.passed(campaign, "ops"))) if defeats else None


def _unknown(campaign: Campaign, roster: Roster) -> Iterator[MissingValue]:
    if not endings.bands(campaign):
        yield on_card(SHEETS, campaign.sheet, "lengths", campaign.length, "ratings")
    if campaign.outcome:
        return
    if _loss_unpriced(campaign):
        yield on_card(SHEETS, campaign.sheet, "loss_penalty")
    if tracks.spaces(campaign, "ops") is None:
        yield tracks.whole_track(campaign, "ops")
    for target in roster.mission_stress:
        yield from _unknown_stress(campaign, target)
    for target in _standing(campaign) or ():
        yield from _unknown_worth(campaign, target)


def _unknown_stress(campaign: Campaign, target: int) -> Iterator[MissingValue]:
    if zones.mission_stress(campaign, target) is None:
        lacking = (key for key in ("stress", "indicator") if zones.lacks(campaign, target, key))
        yield from (zones.want(campaign, target, key) for key in lacking)
    if readiness.traits_unknown(campaign, target):
        yield on_card(TARGETS, str(target), "traits")
