"""Daily Operations and the Daily Summary: the Zampolit, the Targets, Down Time, Fizkultura and replacements."""

from collections.abc import Iterator
from itertools import chain
from statistics import fmean

from msgspec.structs import replace

from fulcrum_cli.advice import ledger
from fulcrum_cli.advice.planning import abilities, worth
from fulcrum_cli.advice.planning.flight_plan import Planner
from fulcrum_cli.advice.results import Advice, Alternative
from fulcrum_cli.model.actions.board import DealTarget, DealZampolit
from fulcrum_cli.model.actions.day import DailySummary, DownTime, Replace, SelectTargets
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.missing import MissingValuesError
from fulcrum_cli.model.cards.schema import ZampolitDeckCard
from fulcrum_cli.model.clauses.structure import together
from fulcrum_cli.model.facts import total
from fulcrum_cli.model.figures import DOWN_TIME, FIZKULTURA_COST
from fulcrum_cli.model.names import counted, slug
from fulcrum_cli.model.vocabulary import by_length
from fulcrum_cli.rules.campaign import allowances, daily_ops, decks, endings, summary, zampolit_cards
from fulcrum_cli.rules.core import crew, zones
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.queries import choices

FIZKULTURA = 1.3  # how much dearer an SO is when so many go at once
SECONDARY = 0.8  # the share of a Secondary's worth that the Pilots who are left can gain


def operations(campaign: Campaign) -> Advice:
    today = campaign.daybook
    if today.zampolit_card is None and not today.drawn and campaign.cards.zampolit:
        return _zampolit(campaign)
    in_play, left = daily_ops.in_play(campaign), daily_ops.draws_left(campaign)
    deck = decks.targets_left(campaign)
    if deck and (left or (left is None and not today.drawn)) and (gain := _gain_of_a_draw(campaign, deck, in_play)) > 0:
        worth_it = f"about {gain:.1f} VP" if round(gain, 1) else "a little"
        return Advice((DealTarget(),), f"Another draw is worth {worth_it}." if in_play else "A Target is due.")
    if not today.drawn and left != 0 and not zones.listed_targets(campaign):
        return Advice((), "Draw the Zampolit card if you have not, and a Target: the box does not hold that deck.")
    if not ledger.is_all_there_is(campaign, in_play):
        return abilities.advise(campaign, "morning") or _select(campaign, in_play)
    if len(in_play) > 1 and not daily_ops.scrambles(campaign):
        return ledger.choose_a_target(campaign, in_play)
    return Advice((SelectTargets(*(daily_ops.scrambles(campaign)[:2] or in_play)),), "There is no other to choose.")


def _zampolit(campaign: Campaign) -> Advice:
    price, co = worth.prices(campaign), campaign.co
    optional = {name: card for name, card in campaign.cards.zampolit.items() if card.is_optional}
    if not co or not optional:
        return Advice((DealZampolit(),), "The Zampolit card is due.")

    def is_bad(card: ZampolitDeckCard) -> bool:
        cost = worth.STRESS * worth.more_strain(campaign, co, zampolit_cards.override_stress(card.effects))
        return worth.of_effects(campaign, together(card.clauses), price) < -cost

    bad = tuple(slug(name) for name, card in optional.items() if is_bad(card))
    why = f"The Zampolit card is due. Worth overriding: {len(bad)} of {counted(len(optional), 'Optional card')}."
    return Advice((DealZampolit(override_if=bad) if bad else DealZampolit(override=False),), why)


def _gain_of_a_draw(campaign: Campaign, deck: list[int], in_play: list[int]) -> float:
    """Return what one more draw gains in VP. A Scramble takes the choice away, and an Improvement does harm."""
    if not in_play:
        return 1.0
    price = worth.prices(campaign)
    stakes = {target: worth.stake(campaign, target, price) for target in (*in_play, *deck)}
    forced = daily_ops.scrambles(campaign)[:1]

    def best_day(drawn: list[int], primaries: list[int]) -> float:
        secondaries = [target for target in drawn if campaign.target(target).has("secondary")]
        pairs = (stakes[one] + SECONDARY * stakes[other] for one in primaries for other in secondaries if one != other)
        return max(0.0, *pairs, *(stakes[one] for one in primaries))

    def with_it(target: int) -> float:
        drawn = [*in_play, target]
        primaries = forced or ([target] if campaign.target(target).has("scramble") else drawn)
        return best_day(drawn, primaries) - worth.harm(campaign, target, price)

    return worth.SUCCESS * (fmean(map(with_it, deck)) - best_day(in_play, forced or in_play))


def _select(campaign: Campaign, in_play: list[int]) -> Advice:
    forced, fit = daily_ops.scrambles(campaign)[:2], crew.fit_to_fly(campaign)
    if len(forced) == 2:
        return Advice((SelectTargets(*forced),), "Both are Scrambles.")
    price = worth.prices(campaign)
    stakes = {target: worth.stake(campaign, target, price) for target in in_play}
    secondaries = [target for target in in_play if campaign.target(target).has("secondary")]
    best, choice, why = -2 * worth.DEFEAT, SelectTargets(0), ""
    for target in forced or sorted(in_play, key=lambda target: -stakes[target]):
        if stakes[target] + max([0.0, *(stakes[other] for other in secondaries if other != target)]) <= best:
            continue
        plan = Planner(campaign, target).best(fit)
        says = f"{campaign.target_name(target)}: about {plan.chance:.0%} for {campaign.target(target).vp} VP"
        if plan.worth > best:
            best, choice, why = plan.worth, SelectTargets(target), f"{says}."
        for other in secondaries:
            if other == target or plan.worth + stakes[other] <= best or _fatal(campaign, target, other):
                continue
            second = Planner(campaign, other).best([who for who in fit if who not in plan.pilots])
            if second.worth > 0 and plan.worth + second.worth > best:
                best, choice = plan.worth + second.worth, SelectTargets(target, other)
                why = f"{says}; and the Secondary, {second.chance:.0%} for {campaign.target(other).vp}."
    rest = sum(worth.of_move(campaign, track, steps) for track, steps in DOWN_TIME.items())
    if not forced and best <= rest:
        why = f"No Mission is worth its risk, with {counted(len(fit), 'Pilot')} fit to fly."
        return Advice((DownTime(),), why, _alone(campaign, in_play, rest))
    others = [target for target in forced or in_play if choice != SelectTargets(target)]
    down_time = [] if forced else [Alternative("Down Time", best - rest)]
    return Advice((choice,), why, chain(_alone(campaign, others, best), down_time), rough=True)


def _alone(campaign: Campaign, others: list[int], best: float) -> Iterator[Alternative]:
    """Yield each of these Targets, flown with no Secondary, beside a choice that is worth `best`."""
    for target in others:
        plan = Planner(campaign, target).best(crew.fit_to_fly(campaign))
        yield Alternative(f"{campaign.target_name(target)} alone", best - plan.worth)


def _fatal(campaign: Campaign, *destroyed: int) -> bool:
    steps = sum(endings.ops_steps(campaign.target(target)) for target in destroyed)
    return worth.of_move(campaign, "ops", steps) < -worth.DEFEAT / 2


def daily_summary(tx: Transaction) -> Advice:
    campaign, price = tx.campaign, worth.prices(tx.campaign)
    cost, relief, shed = by_length(FIZKULTURA_COST, campaign.length), 0.0, 0
    for who in campaign.present:
        stress = campaign.pilots[who].stress
        without = max(0, stress + total(summary.recovery(campaign, who, fizkultura=False)))
        with_it = max(0, stress + total(summary.recovery(campaign, who, fizkultura=True)))
        relief += worth.strain(campaign, who, without) - worth.strain(campaign, who, with_it)
        shed += without - with_it
    gain = price.stress * relief - FIZKULTURA * cost * price.so
    fizkultura = cost <= price.spare_so and gain > 0
    other = Alternative("to do without" if fizkultura else "to hold one", abs(gain))
    why = f"Fizkultura would shed {shed} Stress for {cost} SO, and {'is' if fizkultura else 'is not'} worth it."
    if not shed:
        why = "Nobody has Stress for a Fizkultura to shed."
    action = DailySummary(fizkultura)
    if not campaign.co or not campaign.zampolit:
        action = _with_officers(tx, action)
    if not price.days_after:
        return Advice((action,), "This is the last Day.")
    return Advice((action,), why, [other] if shed and cost <= price.spare_so else [])


def _with_officers(tx: Transaction, action: DailySummary) -> DailySummary:
    """Fill the vacant posts, from those whom the rules offer once tonight's promotions are made."""
    try:
        summary.daily_summary(Transaction(tx.campaign, tx.env), action)
    except MissingValuesError as need:
        wanted = {want.slot[0]: want.choices for want in need.wants if want.slot}
        return replace(action, co=tuple(wanted.get("co", ())[:1]), zampolit="random" if "zampolit" in wanted else None)
    return action


def replacement(campaign: Campaign) -> Advice | None:
    """The coolest known Pilot. One whose card is not typed in is the player's to choose, and can wait."""
    for who, pilot in campaign.pilots.items():
        if not (level := pilot.replacement):
            continue
        known = campaign.cards
        sides = {name: known.pilots[name].side(level) for name in choices.may_replace(campaign, known, who)}
        ready = {name: side for name, side in sides.items() if side and not crew.lacking(side, level)}
        if ready and not allowances.objection(campaign, crew.aircraft_type(campaign, who)):
            name = max(ready, key=lambda name: (ready[name].cool, ready[name].okay))
            return Advice((Replace(who, slug(name)),), f"{name} bears Stress best of {len(ready)} who could come.")
        if campaign.practice:
            return Advice((Replace(who, decline=True),), "No Pilot of his type is left.")
    return None
