"""Combat Search and Rescue (chapter 12)."""

from collections import Counter

from fulcrum_cli.model.actions.day import ZoneFigures
from fulcrum_cli.model.actions.mission import MarkDestroyed, RecordCsar
from fulcrum_cli.model.actions.rolls import RollCsar
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import Term, terms
from fulcrum_cli.model.figures import CSAR_PHASE, CSAR_QUICK, CSAR_STRESS, CSAR_UNDER_FIRE
from fulcrum_cli.model.names import listed
from fulcrum_cli.model.remedies import Add, Omit, Step
from fulcrum_cli.model.vocabulary import CsarResult, title
from fulcrum_cli.rules.campaign import officers
from fulcrum_cli.rules.core import crew, lasting, zones
from fulcrum_cli.rules.core.crew import csar_owed
from fulcrum_cli.rules.core.dice import Check, make, with_clauses
from fulcrum_cli.rules.core.roster import find_pilot
from fulcrum_cli.rules.core.transaction import Transaction, rule
from fulcrum_cli.rules.mission import order, weapons

RESULTS: tuple[CsarResult, ...] = ("quick-recovery", "recovered-under-fire", "missing-in-action")


def csar_result(modified: int) -> CsarResult:
    if modified >= CSAR_QUICK:
        return "quick-recovery"
    return "recovered-under-fire" if modified >= CSAR_UNDER_FIRE else "missing-in-action"


def csar_check(tx: Transaction, action: RollCsar) -> Check:
    phase, penalty, name = action.phase, action.wp_penalty, ""
    owed = csar_owed(tx.campaign)
    if action.pilot:
        owed = [_awaiting(tx, action.pilot)]
        name = tx.campaign.called(owed[0])
        zones.learn(tx, tx.mission.target, ZoneFigures(wp_penalty=penalty))
    elif owed:
        tx.warn("This is nobody's roll.", Add("pilot", "To apply it", owed[0]))
    if tx.campaign.mission and (action.pilot or penalty is None):
        penalty = _zone_penalty(tx)
    lost_in = {tx.mission.flight[who].lost_in for who in owed}
    if not phase and len(lost_in) > 1:
        order.ask_phase(tx, "The Aircraft that await CSAR were lost in different phases.")
    phase = phase or next(iter(lost_in), None) or "over-target"
    if action.pilot and action.expend:
        _expend(tx, action.expend)
    modifiers = terms(
        (CSAR_PHASE[phase], title(phase)),
        (action.expend, "WP expended"),
        (-abs(penalty or 0), "zone"),
        (action.mod, "modifier"),
    )
    check = Check("CSAR", name, modifiers, lambda _, modified: csar_result(modified), RESULTS)
    return with_clauses(tx.campaign, check, owed[0] if action.pilot else None, lasting.Occasion(("csar",)))


def _zone_penalty(tx: Transaction) -> int | None:
    target = tx.mission.target
    zones.learn(tx, target, ZoneFigures())
    if (penalty := zones.wp_penalty(tx.campaign, target)) is None:
        want = zones.want(tx.campaign, target, "wp_penalty", slot=("wp_penalty",))
        tx.ask("CSAR depends on the Mission Zone.", want)
    return penalty


def donors(campaign: Campaign) -> list[str]:
    """The armed, undamaged Aircraft on the Mission."""
    flight = campaign.mission.flight if campaign.mission else {}
    return [who for who, sortie in flight.items() if sortie.state == "flying" and not crew.unarmed(campaign, who)]


def _expend(tx: Transaction, weight: int) -> None:
    """Take Air-to-Ground counters of just that weight, if every possible donor was armed here (ruling P10)."""
    from fulcrum_cli.rules.mission import expending  # which loads the rules of arming and of the flight

    campaign, require = tx.campaign, tx.require
    require(donors(campaign), "No armed, undamaged Aircraft is left on the Mission to expend weapons.", Omit("expend"))
    ways = ways_to_expend(campaign)
    if ways is None:
        most = expending.most_carried(campaign, tx.mission, donors(campaign))
        if most is not None:
            require(weight <= most, f"The Aircraft that are left cannot be carrying more than {most} WP.")
        return
    possible = listed(sorted(ways)[1:], "or")
    require(
        weight in ways,
        f"The Air-to-Ground weapons still carried do not make up {weight} WP.",
        f"They can give {possible or 0}.",
    )
    for who, name in ways.get(weight, ()):
        expending.take(tx, who, [name])
        tx.say(f"expends {name}", who)


def ways_to_expend(campaign: Campaign) -> dict[int, list[tuple[str, str]]] | None:
    """For each weight that the donors' Air-to-Ground counters can make up, the first way found: whose, and which.

    None if only the table knows what they carry.
    """
    flight = campaign.mission.flight if campaign.mission else {}
    ways: dict[int, list[tuple[str, str]]] = {0: []}
    for who in donors(campaign):
        if flight[who].weapons is None:
            return None
        for name in Counter(weapons.carried(campaign, who)).elements():
            card = weapons.weapon_card(campaign, name)
            if card.kind in ("ground", None) and card.wp is None:
                return None
            if card.kind == "ground":
                with_it = {weight + (card.wp or 0): [*way, (who, name)] for weight, way in ways.items()}
                ways = with_it | ways
    return ways


def _awaiting(tx: Transaction, typed: str) -> str:
    tx.during("mission")
    who, owed = find_pilot(tx, typed), csar_owed(tx.campaign)
    if who not in owed:
        remedy = f"Awaiting CSAR: {', '.join(owed)}." if owed else Step(MarkDestroyed(who), "If he was shot down")
        raise Refusal(f"No CSAR result is owed for {tx.campaign.called(who)}.", remedy)
    order.require_fight_over(tx, "CSAR")
    return who


@rule
def roll(tx: Transaction, action: RollCsar) -> None:
    modified, _ = make(tx, csar_check(tx, action))
    tx.result(total=modified, result=csar_result(modified))
    if action.pilot:
        _resolve(tx, find_pilot(tx, action.pilot), csar_result(modified))


@rule
def record(tx: Transaction, action: RecordCsar) -> None:
    _resolve(tx, _awaiting(tx, action.pilot), action.result)
    tx.result(result=action.result)


def give_up_the_rest(tx: Transaction) -> None:
    """Whoever has no CSAR roll is Missing in Action."""
    for who, sortie in tx.mission.flight.items():
        if sortie.no_csar:
            _resolve(tx, who, "missing-in-action")


def _resolve(tx: Transaction, who: str, result: CsarResult) -> None:
    """CSAR Stress lands at once (ruling P6). A missing Pilot holds no post (ruling P9)."""
    tx.set_crew(who, shot_down=result)
    note = (
        "is Missing in Action, until a rescue Event" if result == "missing-in-action" else "is back with the squadron"
    )
    tx.say(note, who, "csar", after=result)
    if result == "missing-in-action":
        tx.set_crew(who, absent="missing", grounded=False)
        officers.vacate(tx, who)
    else:
        crew.add_stress(tx, who, Term(CSAR_STRESS[result], title(result)))
