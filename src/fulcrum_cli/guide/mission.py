"""The prompts of a Mission in the air, apart from the fight on the board: Events, the marks, and CSAR."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from fulcrum_cli.guide import preflight
from fulcrum_cli.guide.clauses import abilities
from fulcrum_cli.guide.moment import Moment
from fulcrum_cli.guide.prompt import Answer, Choice, Note, OddsTable, Prompt
from fulcrum_cli.model.actions import BLANK, mission
from fulcrum_cli.model.actions.board import DealEvent
from fulcrum_cli.model.actions.day import EnterCards
from fulcrum_cli.model.actions.rolls import RollCsar
from fulcrum_cli.model.campaign import Campaign, EventAttack, Mission
from fulcrum_cli.model.cards.box import EVENTS, TARGETS
from fulcrum_cli.model.cards.missing import MissingValuesError
from fulcrum_cli.model.facts import Term
from fulcrum_cli.model.vocabulary import LEGS, CsarResult, Leg, title
from fulcrum_cli.odds import exact
from fulcrum_cli.odds.results import Chances
from fulcrum_cli.odds.rolls import FURTHER_WP
from fulcrum_cli.rules.core import naming
from fulcrum_cli.rules.core.dice import Check
from fulcrum_cli.rules.mission import csar, order, weapons
from fulcrum_cli.rules.queries import board_sequence, sequence

_SECTIONS: dict[Leg, str] = {
    "target-bound": "Arming and buying end here. Read an Event card's top section.",
    "over-target": "Draw an Event card, and read its middle section.",
    "home-bound": "Draw an Event card, and read its bottom section.",
}
_CSAR_KEYS: dict[CsarResult, str] = {"quick-recovery": "q", "recovered-under-fire": "u", "missing-in-action": "m"}


# Events


def event(moment: Moment, flown: Mission) -> Prompt | None:
    """Return the question of the Event that the board's step calls for, if there is one."""
    leg = board_sequence.event_to_draw(moment.campaign, flown)
    if not leg or not moment.is_due(leg, flown.target):
        return None
    name, known = f"{title(leg)} Event", _known_events(moment, leg)
    nothing = Choice("Nothing to record", moment.passing((leg, flown.target)), words=("none",))
    deal = Choice("Deal one from the box", [DealEvent(leg)], words=("deal",))
    dealt = known and moment.holds_the_deck(EVENTS)
    untitled = moment.with_no_card(lambda effects: mission.Event(effects=effects, phase=leg), flown.airborne)
    offered = [deal, nothing, *known] if dealt else [nothing, untitled, *known]
    return Prompt(
        name,
        offered,
        offered[0],
        reminder="" if dealt else _SECTIONS[leg],
        line=mission.Event(phase=leg),
        hint="its title",
        unfinished="" if leg == "home-bound" else f"The {name} is not recorded. End the step",
        searchable=True,
    )


def _known_events(moment: Moment, leg: Leg | None = None) -> list[Choice]:
    """Return a choice for each known section of an Event card, or for those of one phase."""
    fitting = ((name, card.phase) for name, card in moment.known.events.items() if not leg or card.phase in (None, leg))
    return [
        Choice(name, [mission.Event(name, phase=phase)], details=(f"({title(phase)})",) if phase and not leg else ())
        for name, phase in dict.fromkeys((naming.event_title(name), leg or phase) for name, phase in fitting)
    ]


def event_phase(flown: Mission, name: str) -> Prompt:
    """Return the question of a new Event's phase. The first that is still to come is the usual answer."""
    offered = [
        Choice(title(leg), key=leg[0], words=(leg,)) for leg in dict.fromkeys((*order.events_to_come(flown), *LEGS))
    ]
    return Prompt(f"{name} is new. Its phase", offered, offered[0])


def on_the_table(who: str) -> list[Choice]:
    """Return the ways in which an attack on a Pilot may have ended on the table."""
    return [
        Choice("It missed", [mission.MarkMissed()], "m", words=("missed",)),
        Choice("He is Stressed", [mission.AddStress(((who, 1),))], "s", words=("stressed",)),
        Choice("He is Damaged", [mission.MarkDamaged(who)], "d", words=("damaged",)),
        Choice("He is shot down", [mission.MarkDestroyed(who)], "x", words=("destroyed",)),
        Choice("It was cancelled", [mission.MarkMissed()], "c", words=("cancelled",)),
        Choice("He Evaded, for 1 Stress", [mission.Evade(who)], "v", words=("evaded",)),
    ]


def event_attack(moment: Moment, attack: EventAttack) -> Prompt:
    """Return the question of an Event's attack. It is rolled here, or the player says how it went on the table."""
    campaign, roll, who = moment.campaign, sequence.event_roll(attack), attack.pilot
    offered = on_the_table(who)
    donors = csar.donors(campaign) if attack.cancel else []
    how: list[Note] = []
    for donor in donors:
        carried, his = weapons.carried(campaign, donor), campaign.called(donor)
        fit = {name: carried[name] for name in carried if weapons.weapon_card(campaign, name).kind == attack.cancel}
        how += [f"{his} has {weapons.describe(fit)}. To cancel the attack, type him and one of them."] if fit else []
        offered += [Choice(f"Cancel it with {his}'s {name}", [mission.Expend(donor, ((1, name),))]) for name in fit]
    heading = f"The Event attacks {campaign.called(who)}"
    if not attack.numbers:
        return Prompt(heading, offered, line=mission.Debrief(), names=lambda: donors, deliberate=True)
    take = Choice("Roll it: he takes it, after any ECM", [roll], "t", words=("take",))
    evade = Choice("Roll it: he Evades, for 1 Stress", [replace(roll, evade=True)], "e", words=("evade",))
    offered = [take, evade, *offered]
    return Prompt(f"{heading} on {roll.enemy}", offered, take, line=roll, names=lambda: donors, tables=how)


# A fight on the table


def in_flight(moment: Moment, flown: Mission) -> Prompt:
    """Return the question that stands while the fight is on the table, and after a fight on the board."""

    def events() -> Prompt:
        untitled = moment.with_no_card(lambda effects: mission.Event(effects=effects), flown.airborne)
        offered = [untitled, *_known_events(moment), Choice("It did nothing", lambda: None)]
        return Prompt("Event", offered, untitled, line=mission.Event(BLANK), hint="its title", searchable=True)

    usual = Choice("Debrief", [mission.Debrief()])
    if moment.overview.csar_owed:
        usual = Choice("CSAR", moment.passing(("landed", flown.target)))
    offered = [
        usual,
        Choice("An Event", events, "e"),
        Choice("Spend SO", partial(preflight.spending, moment), "s"),
        Choice("Anything else, in words", lambda: prompt.as_line(), "t"),
        *abilities(moment),
    ]
    if not flown.board:
        offered += [Choice("Arm the Aircraft", "arming", "w"), preflight.REFEREE]
    reminder = "Draw three Events. Stress counts at once."
    prompt = Prompt(
        "Anything else" if flown.board else "What happened",
        offered,
        usual,
        reminder="" if flown.board else reminder,
        line=mission.Debrief(),
        names=lambda: (*flown.airborne, *moment.titles(EVENTS)),
        marking=True,
    )
    return prompt


def marks(moment: Moment, who: str | None) -> list[Choice]:
    """Return the single keys that record what has happened to a Pilot in the air."""
    flown = moment.campaign.mission
    if not who or not flown or who not in flown.flight:
        return []
    return [
        Choice("Stress", [mission.AddStress(((who, 1),))], "+"),
        Choice("less", [mission.AddStress(((who, -1),))], "-"),
        Choice("Evade", [mission.Evade(who)], "v"),
        Choice("Damaged", [mission.MarkDamaged(who)], "d"),
        Choice("shot down", _shot_down(moment.campaign, flown, who), "x"),
        Choice("kill", [mission.RecordKill(who)], "k"),
        Choice("Abort", [mission.Abort((who,))], "a"),
    ]


def _shot_down(campaign: Campaign, flown: Mission, who: str) -> Answer:
    """His CSAR roll depends on the phase, so that is asked for wherever the Mission does not tell it."""
    if flown.board or flown.event_attack or order.phase_now(campaign, flown) == "home-bound":
        return [mission.MarkDestroyed(who)]
    offered = [Choice(title(leg), [mission.MarkDestroyed(who, leg)], leg[0]) for leg in LEGS]
    return partial(Prompt, f"{campaign.called(who)} was shot down", offered, deliberate=True)


# CSAR


def rescue(moment: Moment, flown: Mission, who: str) -> Prompt:
    roll, tx = RollCsar(pilot=who), moment.trial()
    try:
        check = csar.csar_check(tx, roll)
    except MissingValuesError:
        place = EnterCards(TARGETS.only(str(flown.target), TARGETS.blank))
        return Prompt("The zone's WP penalty", notes=["CSAR needs it."], line=place, hint="a number", searchable=True)
    rows = list(_odds_by_weight(tx.campaign, check))
    offered = [
        Choice(f"With {label}:", [replace(roll, expend=weight)], details=(_found(odds), "found"))
        for weight, label, odds in rows
    ]
    offered += [
        Choice(f"I rolled it: {title(result)}", [mission.RecordCsar(who, result)], key)
        for result, key in _CSAR_KEYS.items()
    ]
    return Prompt(
        f"CSAR for {moment.campaign.called(who)}",
        offered,
        Choice("0", [roll], words=("0",)),
        reminder="After the Home-Bound Event, declare any weapons, then roll.",
        line=roll,
        hint="Air-to-Ground WP expended",
        tables=[OddsTable({label: odds for _, label, odds in rows})],
    )


def _found(odds: Chances) -> Fraction:
    return 1 - odds.get("missing-in-action", Fraction(0))


def _odds_by_weight(campaign: Campaign, check: Check) -> Iterator[tuple[int, str, Chances]]:
    """Yield a row for each weight that could be expended, up to the first that makes a Quick Recovery certain."""
    ways = csar.ways_to_expend(campaign)
    for weight in range(FURTHER_WP + 1) if ways is None else sorted(ways):
        label = f"{weight} WP"
        if ways and weight:
            label += f": {weapons.describe(Counter(name for _, name in ways[weight]))}"
        odds = exact.check_odds(check._replace(modifiers=(*check.modifiers, Term(weight, "WP"))))
        yield weight, label, odds
        if odds.get("quick-recovery") == 1:
            break
