"""The demo's player: a simple policy for a practice campaign.

It has no dice of its own, and sees nothing that a player could not.
"""

from msgspec.structs import replace

from fulcrum_cli.advice import board_policy
from fulcrum_cli.advice.rehearsal import Rehearsal
from fulcrum_cli.model.actions import Action, board, day, setup
from fulcrum_cli.model.actions.mission import Abort, Arm, Debrief, Launch
from fulcrum_cli.model.actions.rolls import RollCsar
from fulcrum_cli.model.advice import Advice
from fulcrum_cli.model.board import Board
from fulcrum_cli.model.campaign import Campaign, Mission
from fulcrum_cli.model.names import slug
from fulcrum_cli.model.vocabulary import Level
from fulcrum_cli.rules.campaign import daily_ops, decks, officers
from fulcrum_cli.rules.core import crew, interceptor_variant
from fulcrum_cli.rules.core.environment import Environment
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.dispatch import apply
from fulcrum_cli.rules.mission import arming, weapons
from fulcrum_cli.rules.queries import choices, sequence

FEWEST = 2  # fit Pilots, for the Day not to be Down Time
SO_KEPT = 6  # never spent on Special Weapons

_SQUADRONS: dict[bool, dict[Level, tuple[int, ...]]] = {
    False: {"skilled": (21,), "average": (11, 22, 23, 24), "green": (12, 32), "newbie": (33,)},
    True: {"skilled": (11,), "average": (12, 13, 14, 15), "green": (21, 22), "newbie": (23,)},
}


def next_actions(campaign: Campaign, env: Environment) -> list[Action]:
    """Nothing, once the campaign is over or the policy has no answer."""
    if campaign.phase == "setup":
        return _set_up(campaign)
    if campaign.phase == "ended":
        return []
    for who, pilot in campaign.pilots.items():
        if pilot.replacement:
            return [day.Replace(who, decline=True)]
    if campaign.mission:
        return _fly(Transaction(campaign, env), campaign.mission)
    if campaign.phase == "daily-operations":
        return [_plan_day(campaign)]
    co = () if campaign.co else tuple(crew.most_senior(campaign, officers.eligible(campaign, "co"))[:1])
    return [day.DailySummary(co=co, zampolit=None if campaign.zampolit else "random")]


def _set_up(campaign: Campaign) -> list[Action]:
    vacancies = {level: left for level, left in crew.vacancies(campaign).items() if left > 0}
    if vacancies:
        return _draft(campaign, vacancies)
    if not campaign.gci:
        return [setup.AddGci("Hilltop")]
    if not campaign.co:
        return [setup.ChooseCo(crew.most_senior(campaign, officers.eligible(campaign, "co"))[0])]
    if not campaign.zampolit:
        return [setup.ChooseZampolit()]
    if campaign.pilots[campaign.co].skills:
        return [setup.FinishSetup()]
    skill = "fighter-pilot" if campaign.interceptor else "practice-bombardier"
    return [setup.BuySkill(campaign.co, skill), setup.FinishSetup()]


def _draft(campaign: Campaign, vacancies: dict[Level, int]) -> list[Action]:
    taken = {who.rpartition("-")[2] for who in campaign.pilots}
    drafted: list[Action] = []
    for level in reversed(vacancies):
        free = [str(each) for each in _SQUADRONS[campaign.interceptor].get(level, ()) if str(each) not in taken]
        drafted += [setup.AddPilot(number, level) for number in free[: vacancies[level]]]
    return drafted


def _plan_day(campaign: Campaign) -> Action:
    if campaign.daybook.zampolit_card is None and not campaign.daybook.drawn:
        return board.DealZampolit()
    if forced := daily_ops.scrambles(campaign):
        return day.SelectTargets(*forced[:2])
    if len(crew.fit_to_fly(campaign)) < FEWEST:
        return day.DownTime()
    if daily_ops.draws_left(campaign) and decks.targets_left(campaign):
        return board.DealTarget()
    ranked = sorted(daily_ops.in_play(campaign), key=lambda target: _worth(campaign, target))
    return day.SelectTargets(ranked[-1]) if ranked else day.DownTime()


def _worth(campaign: Campaign, target: int) -> float:
    card = campaign.target(target)
    effort_a_hit = 2 if card.has("hard") else 1
    return (card.vp or 0) / (2 + effort_a_hit * (card.hits or 0) + 2 * (card.objectives or 0))


def _fly(tx: Transaction, mission: Mission) -> list[Action]:
    if not mission.launched:
        return [_launch(tx.campaign, mission)]
    if mission.event_attack:
        return [replace(sequence.event_roll(mission.event_attack), evade=True)]
    if sequence.next_on_the_board(tx.campaign, mission):
        due = _before_the_fight(tx, mission)
        return [due] if due else board_policy.decide(tx)
    if not mission.board and mission.airborne and not (mission.hits or mission.objectives or mission.events):
        return [board.StartBoard()]
    if "home-bound" not in mission.events and not mission.aborted:
        return [board.DealEvent("home-bound")]
    owed = crew.csar_owed(tx.campaign)
    return [RollCsar(pilot=owed[0]) if owed else Debrief()]


def _before_the_fight(tx: Transaction, mission: Mission) -> Action | None:
    """Arming and the first two Events, each at its step."""
    display = mission.board
    if display and display.step == "placement" and "target-bound" not in mission.events:
        for who in mission.airborne:
            load = _arm(tx, who) if mission.flight[who].weapons is None else None
            if load:
                return load
        return board.DealEvent("target-bound")
    if display and display.step == "extended-range" and not display.removals and "over-target" not in mission.events:
        return board.DealEvent("over-target")
    return None


def _launch(campaign: Campaign, mission: Mission) -> Action:
    card = campaign.target(mission.target)
    fit = [who for who in crew.fit_to_fly(campaign) if crew.role(campaign, who) == "combat"]
    if not fit:
        return Abort()
    if not mission.board:
        return board.StartBoard()

    def unsuited(who: str) -> int:
        side = crew.side(campaign, who)
        okay, _ = (side.atg if card.hits else side.ata) or (0, 0)
        return campaign.pilots[who].stress - 2 * okay

    pilots = tuple(sorted(fit, key=unsuited)[: min(4, card.max_aircraft or 4)])
    return Launch(pilots, gci=choices.gci_may_go(campaign, pilots))


def _wishes(campaign: Campaign, target: int) -> list[tuple[str, int]]:
    """One missile for self-defence, then each weapon that suits the Target, the best first."""
    card = campaign.target(target)
    if campaign.interceptor and interceptor_variant.order(campaign) != "attack":
        return [("Jammer Pod", 1)]
    if card.hits:
        return [("Dart", 1), ("Guided Bomb", 2 if card.has("fixed") else 0), ("Iron Bomb", 8)]
    return [("Jammer Pod", 1), ("Lance", 2), ("Dart", 4)]


def _arm(tx: Transaction, who: str) -> Arm | None:
    load = []
    room, so = arming.payload(tx.campaign, who, tx.mission.target) or 0, tx.campaign.so - SO_KEPT
    for wish, most in _wishes(tx.campaign, tx.mission.target):
        name = weapons.weapon_name(tx, wish)
        weapon, price = weapons.weapon_card(tx.campaign, name), tx.amount(arming.price(tx.campaign, name))
        count = min(most, room // (weapon.wp or 1), (weapon.supply or 99) - arming.in_use(tx.campaign, name))
        if price:
            count = min(count, so // price)
        if count > 0 and not any(arming.objections(tx.campaign, who, name)):
            load.append((count, slug(name)))
            room, so = room - count * (weapon.wp or 1), so - count * price
    return Arm(who, tuple(load)) if load else None


def advise(campaign: Campaign) -> Advice:
    """For an informed campaign."""
    return Advice(tuple(next_actions(campaign, Rehearsal(campaign.cards))), "")


def flight_plan(campaign: Campaign) -> tuple[Action, ...]:
    """The launch and the loads that the selected Mission still lacks, for the Sites as far as they are placed."""
    tx, plan = Transaction(campaign, Rehearsal(campaign.cards)), list[Action]()
    if not tx.mission.launched:
        plan.append(_launch(campaign, replace(tx.mission, board=Board("placement"))))
        tx.campaign, _ = apply(campaign, plan[0], tx.env)
    for who in tx.mission.airborne:
        if tx.mission.flight[who].weapons is None and (load := _arm(tx, who)):
            plan.append(load)
            tx.campaign, _ = apply(tx.campaign, load, tx.env)
    return tuple(plan)
