"""The legal Air-to-Ground load with the best chance against a Target, for each outlay of SO."""

from collections import Counter
from collections.abc import Iterable
from math import lcm

from fulcrum_cli.model import limits
from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.tools import OpenCard
from fulcrum_cli.model.campaign import Campaign, Mission, Sortie
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import AIRCRAFT, SHEETS, WEAPONS
from fulcrum_cli.model.cards.missing import in_action, on_card
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.names import listed
from fulcrum_cli.model.remedies import Omit, Step
from fulcrum_cli.odds import exact, strike
from fulcrum_cli.odds.results import Plan, PlannedLoad, PlanQuery, Progress
from fulcrum_cli.odds.search import Search
from fulcrum_cli.odds.shortlist import Bay, Candidate
from fulcrum_cli.rules.combat import attacks
from fulcrum_cli.rules.combat.shots import Shot
from fulcrum_cli.rules.core import crew, zones
from fulcrum_cli.rules.core.cards import adopt_card, adopt_sheet
from fulcrum_cli.rules.core.environment import Environment
from fulcrum_cli.rules.core.roster import find_pilot, on_roster
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.mission import arming, weapons
from fulcrum_cli.rules.queries import choices

MOST_HITS = 60


def plan(campaign: Campaign, env: Environment, question: PlanQuery, progress: Progress) -> Plan:
    tx = Transaction(campaign, env)
    pilots = _muster(tx, question)
    goal, scored = strike.goal_of(tx, question.infra_hits), tx.mission.hits
    _mind_limit(tx, campaign.mission)
    if question.overkill and goal.overkill_left is None:
        raise Refusal("This Target has no Overkill.", Omit("overkill"))
    need = ((goal.overkill_left or 0) if question.overkill else goal.hits_left) - scored
    budget = max(0, campaign.so if question.budget is None else question.budget)
    names = _arsenal(tx)
    options = [_usable_shots(tx, who, names) for who in pilots]
    bays = [_bay(tx, who, question, shots) for who, shots in zip(pilots, options, strict=True)]
    if not 0 < need <= MOST_HITS or sum(bay.wp for bay in bays) > limits.SALVO:
        raise Refusal(
            f"The limit for a plan is 1 to {MOST_HITS} Hits and {limits.SALVO} Weight Points.",
            f"This one wants {max(0, need)} Hits.",
        )
    supply = _supply(tx.campaign, names)
    loaded = strike.carried_shots(tx)
    unpriced = arming.unpriced(tx.campaign, names)
    if unpriced and env.asks:
        tx.ask_later(on_card(SHEETS, campaign.sheet, "special_weapons"))
    tx.ask_pending()
    start = exact.total_hits(loaded)
    whole = lcm(*(share.denominator for share in start.values()))
    search = Search(bays, supply, need, budget, [int(start.get(hits, 0) * whole) for hits in range(max(start) + 1)])
    loadouts: list[PlannedLoad] = []
    best = search.best(progress)
    for so, load in best.items():
        progress("Working out the chances", len(loadouts), len(best))
        hits = exact.total_hits([*loaded, *(options[place][name] for place, name in load)])
        overkill = None
        if goal.overkill_left is not None and not question.overkill:
            overkill = exact.at_least(hits, goal.overkill_left - scored)
        loadouts.append(PlannedLoad(so, exact.at_least(hits, need), overkill, _by_pilot(pilots, load)))
    warnings = tuple(fact for fact in tx.facts if fact.kind == "warning")
    target = tx.campaign.target_name(tx.mission.target)
    return Plan(target, need, budget, tuple(loadouts), search.exact, warnings, strike.ASSUMES, tuple(unpriced))


def _muster(tx: Transaction, question: PlanQuery) -> list[str]:
    """Put the Pilots on a Mission, in the scratch transaction only, so that the rules give their modifiers."""
    mission = tx.campaign.mission
    if question.target and (not mission or mission.target != question.target):
        mission = Mission(question.target)
    if not mission:
        tx.ask("No Mission is selected.", in_action("target", "Target number", formats.TARGET))
    tx.set(mission=mission)
    pilots = list(dict.fromkeys(on_roster(tx, typed) for typed in question.pilots)) or attacks.fit_pilots(tx)
    if not pilots:
        raise Refusal("A plan needs Pilots.", f"Name them, such as: {' '.join(crew.fit_to_fly(tx.campaign)[:3])}")
    flight = dict.fromkeys(pilots, Sortie("flying")) | tx.mission.flight
    tx.set_mission(launched=True, flight=flight, gci=tx.mission.gci or (question.gci and bool(tx.campaign.gci)))
    if idle := [tx.campaign.called(who) for who in pilots if who not in attacks.fit_pilots(tx)]:
        raise Refusal(f"{listed(idle)} cannot attack.", "Name Pilots who are neither Unfit nor Damaged.")
    return [who for who in pilots if crew.role(tx.campaign, who) == "combat"]


def _mind_limit(tx: Transaction, real: Mission | None) -> None:
    """Warn of a flight that the launch would refuse or charge for. One in the air has been judged already."""
    campaign, mission = tx.campaign, tx.mission
    if real and real.target == mission.target and real.flight.keys() == mission.flight.keys():
        return
    if warning := choices.over_the_limit(campaign, mission):
        tx.warn(warning)


def _arsenal(tx: Transaction) -> list[str]:
    sheet = adopt_sheet(tx)
    zones.ask_about(tx, tx.mission.target, "wp_penalty")
    listed_names = (*(sheet.standard_weapons or ()), *(sheet.special_weapons or ()))
    typed = listed_names if sheet.standard_weapons is not None else tx.env.names(WEAPONS)
    cards = {name: weapons.weapon_card(tx.campaign, name) for name in (weapons.weapon_name(tx, each) for each in typed)}
    maybe_ground = {name: card for name, card in cards.items() if card.kind in ("ground", None)}
    usable = [name for name, card in maybe_ground.items() if card.kind and card.wp and card.hit]
    vague = [name for name in maybe_ground if name not in usable]
    if vague:
        tx.warn(f"Left out, for want of kind, weight or Attack numbers: {listed(vague)}.")
    if not usable:
        raise Refusal(
            "The box has no Air-to-Ground weapon to plan with.",
            Step(OpenCard(("weapons", BLANK), ("kind", "wp", "hit")), "Add one"),
        )
    return usable


def _supply(campaign: Campaign, names: list[str]) -> dict[str, int]:
    """The counters left of each weapon that has a limit."""
    left = {}
    for name in names:
        stock = weapons.weapon_card(campaign, name).supply
        if stock is not None:
            left[name] = max(0, stock - arming.in_use(campaign, name))
    return left


def _by_pilot(pilots: list[str], load: Iterable[tuple[int, str]]) -> dict[str, dict[str, int]]:
    """Count a load's counters by Pilot, whom the search knows only by his place in the list."""
    counters: dict[str, Counter[str]] = {}
    for place, name in sorted(load):
        counters.setdefault(pilots[place], Counter())[name] += 1
    return {who: dict(each) for who, each in counters.items()}


def _usable_shots(tx: Transaction, who: str, names: list[str]) -> dict[str, Shot]:
    """His roll with each weapon that he may carry, and use against the Target."""
    found = {}
    for name in names:
        if any(arming.objections(tx.campaign, who, name)):
            continue
        if shot := strike.bombing(tx, who, name):
            found[name] = shot
    return found


def _bay(tx: Transaction, who: str, question: PlanQuery, shots: dict[str, Shot]) -> Bay:
    if flies := crew.aircraft_type(tx.campaign, who):
        adopt_card(tx, AIRCRAFT, flies)
    campaign = tx.campaign
    if (room := arming.payload(campaign, who, tx.mission.target)) is None:
        want = on_card(AIRCRAFT, flies or "TYPE", "wp", question=f"Weight Points of the {flies}")
        tx.ask(f"What {campaign.called(who)} can carry is not known.", want.being("needed"))
    if crew.aircraft(campaign, who).weapons is None:
        tx.warn(f"The {flies}'s weapon list is not known, so every weapon is taken to fit.")
    kept = {(find_pilot(tx, name) if name else None): wp for name, wp in question.keep}
    room = (room or 0) - weapons.weight(campaign, weapons.carried(campaign, who)) - kept.get(who, kept.get(None, 0))
    offered = [
        Candidate(
            name,
            weapons.weapon_card(campaign, name).wp or 1,
            max(0, tx.amount(arming.price(campaign, name))),
            exact.shot_weights(shot),
        )
        for name, shot in shots.items()
    ]
    return Bay(max(0, room), offered)
