"""Who may act in an attack step (chapter 9): Fast and Slow, Situational Awareness and High Stress."""

from fulcrum_cli.model.actions.board import Advance, Deed
from fulcrum_cli.model.actions.tools import OpenCard
from fulcrum_cli.model.campaign import GCI, Campaign
from fulcrum_cli.model.cards.box import PILOTS
from fulcrum_cli.model.cards.missing import on_card
from fulcrum_cli.model.facts import Term, terms, total
from fulcrum_cli.model.names import listed
from fulcrum_cli.model.remedies import Add, Step
from fulcrum_cli.model.vocabulary import Speed, title
from fulcrum_cli.rules.board import sighting, state
from fulcrum_cli.rules.board.bogeys import opposition
from fulcrum_cli.rules.combat import attacks
from fulcrum_cli.rules.core import crew, lasting
from fulcrum_cli.rules.core.cards import adopt_card
from fulcrum_cli.rules.core.roster import find_pilot
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.mission import support, weapons


def require_speeds(tx: Transaction) -> None:
    for who in tx.mission.airborne:
        if crew.role(tx.campaign, who) == "combat" and not crew.side(tx.campaign, who).speed:
            adopt_card(tx, PILOTS, tx.campaign.called(who), level=tx.campaign.pilots[who].level)
    _ask_about_the_flight(tx)
    campaign = tx.campaign
    unknown = [
        who
        for who in tx.mission.airborne
        if crew.role(campaign, who) == "combat" and not crew.side(campaign, who).speed
    ]
    wants = []
    for who in unknown:
        called, level = campaign.called(who), campaign.pilots[who].level
        wants.append(
            on_card(PILOTS, called, level, "speed", question=f"Speed of {called}, Okay/Shaken, such as fast/slow")
        )
    tx.ask("The order of attacks depends on each Pilot's Speed.", *wants)


def _ask_about_the_flight(tx: Transaction) -> None:
    """The board passes over a step in which nobody has a shot, so it must know what each could fire."""
    for who in tx.mission.airborne:
        if crew.role(tx.campaign, who) == "combat":
            crew.ask_about(tx, who, "sa")
        else:
            crew.ask_about(tx, who, "sa", "speed")
        crew.ask_about_aircraft(tx, who, "cannon", "ecm")
        for name in weapons.carried(tx.campaign, who):
            weapons.ask_about(tx, name, *weapons.FOR_FIRING)
    if tx.mission.gci:
        crew.ask_about(tx, GCI, "sa")


def speed(campaign: Campaign, who: str) -> Speed:
    side, status = crew.side(campaign, who), crew.status(campaign, who)
    if not side.speed or status == "unfit":
        return "slow"
    okay, shaken = side.speed
    return shaken if status == "shaken" else okay


def sa_left(campaign: Campaign, who: str) -> int:
    """Damage takes the counters away, and an Unfit crew cannot use them (ruling C21)."""
    mission = campaign.mission
    if not mission or not support.able_to_help(campaign, who) or (who != GCI and mission.flight[who].state != "flying"):
        return 0
    more = lasting.in_force(campaign, "sa", who) if who != GCI else ()
    return max(0, (crew.side(campaign, who).sa or 0) + total(more) - state.of(campaign).sa_spent.get(who, 0))


def donors(campaign: Campaign, who: str) -> list[str]:
    """Whose SA he could use, the one least useful to others first."""
    radar = support.radar_crews(campaign)
    leader = campaign.mission.leader if campaign.mission else None
    return [each for each in dict.fromkeys((who, *radar, leader)) if each and sa_left(campaign, each)]


def needs_sa(campaign: Campaign, who: str) -> bool:
    board = state.of(campaign)
    return board.step in ("fast", "slow") and board.aircraft[who].speed != board.step


def may_act(campaign: Campaign, who: str) -> bool:
    board = state.of(campaign)
    if board.step in board.aircraft[who].acted or not attacks.able(campaign, who):
        return False
    return not needs_sa(campaign, who) or bool(sa_left(campaign, who) or donors(campaign, who))


def _with_a_choice(campaign: Campaign) -> list[str]:
    """Who has something to do in this attack step. One whose counters are on the table only always may."""
    flight = campaign.mission.flight if campaign.mission else {}
    return [
        who
        for who in state.flying(campaign)
        if may_act(campaign, who)
        and (
            sighting.has_a_shot(campaign, who)
            or opposition(campaign).deeds(campaign, who)
            or (flight[who].weapons is None and crew.role(campaign, who) == "combat")
        )
    ]


def attackers(campaign: Campaign) -> list[str]:
    """Those Pilots by name, and the Squadron Assets that have not attacked."""
    mission = campaign.mission
    assets = [name for name in mission.assets if name not in mission.assets_used] if mission else []
    names = []
    for who in _with_a_choice(campaign):
        called = campaign.called(who)
        names.append(f"{called} (for SA)" if needs_sa(campaign, who) else called)
    return names + assets


def spend(tx: Transaction, who: str, action: Deed) -> None:
    """One action a step, and SA for the step that is not his own (ruling C20)."""
    campaign, board, require = tx.campaign, state.of(tx.campaign), tx.require
    position, called = board.aircraft[who], campaign.called(who)
    require(board.step not in position.acted, f"{called} has acted in this step.", Step(Advance()))
    state.change_position(tx, who, acted=tuple(dict.fromkeys((*position.acted, board.step))))
    if not needs_sa(campaign, who):
        if action.sa or action.sa_from:
            tx.warn(f"This is {called}'s own step, so no SA is spent.")
    else:
        _spend_sa(tx, who, action)


def _spend_sa(tx: Transaction, who: str, action: Deed) -> None:
    campaign, board, require = tx.campaign, state.of(tx.campaign), tx.require
    position, called = board.aircraft[who], campaign.called(who)
    able, donor = donors(campaign, who), None
    if action.sa_from:
        donor = find_pilot(tx, action.sa_from, gci=True)
    elif action.sa and able:
        donor = able[0]
    card = OpenCard(("pilots", who, campaign.pilots[who].level), ("sa",))
    remedies: tuple[Step | Add, ...] = (Step(card, "Nobody has SA for him. If a card does"),)
    if able:
        remedies = (Add("sa"), Add("sa_from", f"Or, to choose {listed(able, 'or')}"))
    reason = f"{called} is {title(position.speed)} this Turn, so acting in the {title(board.step)} step takes SA."
    if donor and donor not in able:
        reason = f"{campaign.called(donor)} has no SA for {called}: only the Flight Leader, GCI and AEW share theirs."
    require(donor in able, reason, *remedies)
    if donor and donor in able:
        state.change(tx, sa_spent={**board.sa_spent, donor: board.sa_spent.get(donor, 0) + 1})
        whose = "his own SA" if donor == who else f"SA from {campaign.called(donor)}"
        tx.say(f"uses {whose} ({sa_left(tx.campaign, donor)} left)", who)


def push(tx: Transaction, who: str, *, wanted: bool) -> bool:
    """High Stress is paid once, and lasts the Turn (ruling O6). False if it leaves him Unfit to fire."""
    if not wanted or state.of(tx.campaign).aircraft[who].high_stress:
        return True
    state.change_position(tx, who, high_stress=True)
    return attacks.push_hard(tx, who)


def extras(campaign: Campaign, who: str, mod: int = 0) -> tuple[Term, ...]:
    return terms((int(state.of(campaign).aircraft[who].high_stress), "High Stress"), (mod, "modifier"))
