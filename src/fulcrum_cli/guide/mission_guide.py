"""The questions of a Mission that come with a choice to weigh: an Event's attack, and CSAR."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from fulcrum_cli.guide.question import Question
from fulcrum_cli.model.actions.day import EnterCards
from fulcrum_cli.model.actions.mission import Expend
from fulcrum_cli.model.actions.rolls import RollCsar
from fulcrum_cli.model.campaign import Campaign, EventAttack, Mission
from fulcrum_cli.model.cards.box import TARGETS
from fulcrum_cli.model.cards.missing import MissingValuesError
from fulcrum_cli.model.facts import Term
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.model.vocabulary import Leg, title
from fulcrum_cli.odds import exact
from fulcrum_cli.odds.results import Chances
from fulcrum_cli.odds.rolls import FURTHER_WP
from fulcrum_cli.rules.core.dice import Check
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.mission import csar, order, weapons
from fulcrum_cli.rules.queries import board_sequence, sequence
from fulcrum_cli.session.live import LiveEnvironment, RunOptions
from fulcrum_cli.store.home import Home


def leg(campaign: Campaign, mission: Mission) -> Leg | None:
    """The board's step tells it. Without a board, only the last Event of the three is certain."""
    if mission.board:
        return order.event_due(mission) if board_sequence.next_on_the_board(campaign, mission) else "home-bound"
    return "home-bound" if set(mission.events) == {"target-bound", "over-target"} else None


def event_attack(campaign: Campaign, attack: EventAttack) -> Question:
    roll, numbers = sequence.event_roll(attack), "/".join(map(str, attack.numbers))
    text = f"The Event attacks {campaign.called(attack.pilot)} on {numbers}: evade or take"
    asked = Question("event-attack", text, roll, (roll,), "take", choices=("evade", "take"))
    if not attack.cancel or not (donors := csar.donors(campaign)):
        return asked
    context = [f"To cancel it, type a Pilot and the Air-to-{title(attack.cancel)} weapon that he expends."]
    ways = []
    for who in donors:
        carried = weapons.carried(campaign, who)
        fit = {
            name: count for name, count in carried.items() if weapons.weapon_card(campaign, name).kind == attack.cancel
        }
        if fit:
            context.append(f"{campaign.called(who)} has {weapons.describe(fit)}.")
        ways += [Step(Expend(who, ((1, name),)), f"Cancel it with {campaign.called(who)}'s {name}") for name in fit]
    return asked._replace(context=tuple(context), choices=(*asked.choices, *donors), answers=tuple(ways))


def rescue(campaign: Campaign, mission: Mission, who: str, home: Home | None) -> Question:
    roll = RollCsar(pilot=who)
    tx = Transaction(campaign, LiveEnvironment(RunOptions(dry_run=True), home, iter(()), campaign))
    try:
        check = csar.csar_check(tx, roll)
    except MissingValuesError:
        place = EnterCards(TARGETS.only(str(mission.target), TARGETS.blank))
        return Question("wp-penalty", "For CSAR: the Weight Point penalty of the Target's zone", place)
    rows = list(_odds_by_weight(tx.campaign, roll, check))
    return Question(
        "csar",
        f"CSAR for {campaign.called(who)}: Air-to-Ground WP expended",
        roll,
        (roll,),
        "0",
        odds={step.label: odds for step, odds in rows},
        answers=tuple(step for step, _ in rows),
        reminder="CSAR follows the Home-Bound Event. Weapons are declared before the roll.",
    )


def _odds_by_weight(campaign: Campaign, roll: RollCsar, check: Check) -> Iterator[tuple[Step, Chances]]:
    """A row for each weight that could be expended, up to the first that makes a Quick Recovery certain."""
    ways = csar.ways_to_expend(campaign)
    for weight in range(FURTHER_WP + 1) if ways is None else sorted(ways):
        label = f"{weight} WP"
        if ways and weight:
            label += f": {weapons.describe(Counter(name for _, name in ways[weight]))}"
        odds = exact.check_odds(check._replace(modifiers=(*check.modifiers, Term(weight, "WP"))))
        yield Step(replace(roll, expend=weight), label), odds
        if odds.get("quick-recovery") == 1:
            break
