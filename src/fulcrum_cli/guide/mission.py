"""The prompts of a Mission, apart from the fight on the board: the crew, arming, Events, the marks, and CSAR."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace as changed
from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from fulcrum_cli.guide.moment import Moment
from fulcrum_cli.guide.prompt import Choice, Note, OddsTable, Prompt
from fulcrum_cli.model.actions import BLANK, mission
from fulcrum_cli.model.actions.board import DealEvent, StartBoard
from fulcrum_cli.model.actions.day import EnterCards
from fulcrum_cli.model.actions.rolls import RollCsar
from fulcrum_cli.model.board import Board
from fulcrum_cli.model.campaign import Campaign, EventAttack, Mission
from fulcrum_cli.model.cards.box import ASSETS, EVENTS, TARGETS, Box
from fulcrum_cli.model.cards.missing import MissingValuesError
from fulcrum_cli.model.errors import FulcrumError
from fulcrum_cli.model.facts import Term
from fulcrum_cli.model.names import candidates
from fulcrum_cli.model.vocabulary import LEGS, CsarResult, Leg, title
from fulcrum_cli.odds import exact
from fulcrum_cli.odds.results import Chances
from fulcrum_cli.odds.rolls import FURTHER_WP
from fulcrum_cli.rules.core.dice import Check
from fulcrum_cli.rules.mission import arming, csar, weapons
from fulcrum_cli.rules.queries import board_sequence, choices, loadout, sequence
from fulcrum_cli.rules.queries.results import Roster
from fulcrum_cli.session import cards
from fulcrum_cli.session.queries.analysis import outlook_of

_REFEREE = Choice("Referee it on the board", [StartBoard()], "b")
_SECTIONS: dict[Leg, str] = {
    "target-bound": "Draw an Event card, and read its top section. Nothing is armed or bought after it.",
    "over-target": "Draw an Event card, and read its middle section.",
    "home-bound": "Draw an Event card, and read its bottom section.",
}
_CSAR_KEYS: dict[CsarResult, str] = {"quick-recovery": "q", "recovered-under-fire": "u", "missing-in-action": "m"}


# Pre-Flight


def launch(moment: Moment) -> Prompt:
    fit = [pilot.id for pilot in moment.overview.pilots if not pilot.barred]
    if not fit:
        fails = Choice("The Mission fails", [mission.Debrief()])
        return Prompt("Nobody can fly", [fails], fails)
    return _crew(moment, fit, outlook_of(moment.campaign, moment.session.home).roster, gci=True)


def launching(campaign: Campaign, typed: Sequence[str], *, gci: bool) -> mission.Launch:
    """Return the launch of these Pilots. The GCI Crew goes whenever it may, unless the player says not."""
    pilots = [who for word in typed for who in candidates(word, campaign.pilots)]
    return mission.Launch(tuple(typed), gci=gci and choices.gci_may_go(campaign, pilots))


def _crew(moment: Moment, fit: list[str], roster: Roster | None, *, gci: bool) -> Prompt:
    """Those who are picked stay so while the Sites are placed."""
    campaign, memory = moment.campaign, moment.memory
    picked = [who for who in memory.picked.get(moment.stage, ()) if who in fit]

    def pick(*pilots: str) -> Prompt:
        memory.picked[moment.stage] = pilots
        return _crew(moment, fit, roster, gci=gci)

    def toggle(who: str) -> Prompt:
        return pick(*(each for each in picked if each != who)) if who in picked else pick(*picked, who)

    action = launching(campaign, picked, gci=gci)
    go = Choice(f"Launch {len(picked)} Aircraft" + (", with GCI" if action.gci else ""), [action])
    offered = [go if picked else Choice("First choose who flies, by their keys", pick)]
    if not campaign.board:
        offered.insert(0 if campaign.practice and not picked else 1, _REFEREE)
    width = max(len(campaign.called(who)) for who in fit)
    for crew in (each for each in (roster.crews if roster else ()) if each.id in fit):
        choice = moment.pilot(crew.id, partial(toggle, crew.id))
        offered.append(changed(choice, label=f"{crew.name:{width}}", ticked=crew.id in picked, details=(crew,)))
    return Prompt(
        "Pilots",
        offered,
        reminder="Place the Sites first. The GCI Crew goes whenever it may, and earns XP.",
        line=mission.Launch(BLANK),
        names=lambda: fit,
        tables=[roster] if roster else (),
        legend=["AtA, AtG, Stress if rested/flown"],
        keys=[Choice("GCI", partial(_crew, moment, fit, roster, gci=not gci), "g")] if campaign.gci else (),
        for_pilot=toggle,
        back=pick,
    )


def load(moment: Moment, flown: Mission, board: Board) -> Prompt | None:
    """Return the question of the next Pilot's load. Once anyone is placed, arming is taken to be over."""
    if board.aircraft:
        return None
    unarmed = (
        who for who in loadout.armable(moment.campaign, flown, moment.known) if flown.flight[who].weapons is None
    )
    if not (who := next((who for who in unarmed if moment.is_due("arm", flown.target, who)), None)):
        return None
    offers = loadout.loadout(moment.campaign, flown, moment.known, who)
    everyone = moment.passing(*(("arm", flown.target, each) for each in flown.flight))
    on_the_table = Choice(
        "Leave his counters on the table", moment.passing(("arm", flown.target, who)), words=("none",)
    )
    again = _last_load(moment, flown, who)
    return Prompt(
        f"Load for {moment.campaign.called(who)}",
        [
            Choice("Arm the Aircraft", "arming"),
            *again,
            Choice("Buy a Squadron Asset", partial(_assets, moment), "s"),
            on_the_table,
            Choice("Arm no more: keep all counters on the table", everyone, "n", words=("done",)),
        ],
        on_the_table,
        reminder="Arm each Aircraft, and buy any Squadron Assets. Only counters named here are counted.",
        line=mission.Arm(who, BLANK),
        names=lambda: (offer.name for offer in offers.legal),
        tables=[offers, *(f"Type = for the same again: {each.details[0]}" for each in again)],
    )


def _last_load(moment: Moment, flown: Mission, who: str) -> list[Choice]:
    """Offer the load of the last Pilot to be armed, if the rules would let this one have it too."""
    if not (last := next((each.weapons for each in reversed(flown.flight.values()) if each.weapons), None)):
        return []
    action = mission.Arm(who, tuple((count, name) for name, count in last.items()))
    try:
        arming.arm(moment.trial(), action)
    except FulcrumError:
        return []
    return [Choice("The same again:", [action], "=", words=("=", "same"), details=(weapons.describe(last),))]


def _assets(moment: Moment) -> Prompt:
    known = [Choice(name, [mission.BuyAsset(name)]) for name in moment.titles(ASSETS)]
    return Prompt("Squadron Asset", known, line=mission.BuyAsset(BLANK), searchable=True)


# Events


def event(moment: Moment, flown: Mission) -> Prompt | None:
    """Return the question of the Event that the board's step calls for, if there is one."""
    leg = board_sequence.event_to_draw(moment.campaign, flown)
    if not leg or not moment.is_due(leg, flown.target):
        return None
    name, known = f"{title(leg)} Event", _known_events(moment, leg)
    nothing = Choice("Nothing to record", moment.passing((leg, flown.target)), words=("none",))
    deal = [Choice("Deal one from the box", [DealEvent(leg)], words=("deal",))] if known else []
    dealt = deal and _holds_the_deck(moment)
    offered = [*deal, nothing, *known] if dealt else [nothing, *known, *deal]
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
    """With no phase, a known card tells its own."""
    return [Choice(name, [mission.Event(name, phase=leg)]) for name in moment.titles(EVENTS, leg)]


def _holds_the_deck(moment: Moment) -> bool:
    """Events that are only remembered from play are no deck, unless the player has had one dealt."""
    campaign = moment.campaign
    if campaign.practice or EVENTS.key in campaign.discards:
        return True
    return bool(campaign.discards and cards.sources(moment.session.home, campaign).get("box.toml", Box()).events)


def event_phase(flown: Mission, name: str) -> Prompt:
    """Return the question of a new Event's phase. The first that is still to come is the usual answer."""
    offered = [Choice(title(leg), key=leg[0], words=(leg,)) for leg in sorted(LEGS, key=flown.events.__contains__)]
    return Prompt(f"{name} is new. Its phase", offered, offered[0])


def event_attack(moment: Moment, attack: EventAttack) -> Prompt:
    campaign, roll = moment.campaign, sequence.event_roll(attack)
    take = Choice("Take it (any ECM is tried first)", [roll], "t", words=("take",))
    offered = [take, Choice("Evade, for 1 Stress", [replace(roll, evade=True)], "e", words=("evade",))]
    donors = csar.donors(campaign) if attack.cancel else []
    how: list[Note] = []
    if donors:
        how.append(f"To cancel it, type a Pilot and the Air-to-{title(attack.cancel or '')} weapon that he expends.")
    for who in donors:
        carried, his = weapons.carried(campaign, who), campaign.called(who)
        fit = {name: carried[name] for name in carried if weapons.weapon_card(campaign, name).kind == attack.cancel}
        how += [f"{his} has {weapons.describe(fit)}."] if fit else []
        offered += [Choice(f"Cancel it with {his}'s {name}", [mission.Expend(who, ((1, name),))]) for name in fit]
    heading = f"The Event attacks {campaign.called(attack.pilot)}"
    if not attack.numbers:
        missed = Choice("It missed, or was cancelled", [mission.MarkMissed()], "m", words=("missed",))
        return Prompt(heading, [missed], line=mission.Debrief(), names=lambda: donors, marking=True)
    return Prompt(f"{heading} on {roll.enemy}", offered, take, line=roll, names=lambda: donors, tables=how)


# A fight on the table


def in_flight(moment: Moment, flown: Mission) -> Prompt:
    """Return the question that stands while the fight is on the table, and after a fight on the board."""

    def events() -> Prompt:
        return Prompt("Event", _known_events(moment), line=mission.Event(BLANK), hint="its title", searchable=True)

    usual = Choice("Debrief", [mission.Debrief()])
    if moment.overview.csar_owed:
        usual = Choice("CSAR", moment.passing(("landed", flown.target)))
    offered = [
        usual,
        Choice("An Event", events, "e"),
        Choice("Anything else, in words", lambda: prompt.as_line(), "t"),
    ]
    if not flown.board:
        offered += [Choice("Arm the Aircraft", "arming", "w"), _REFEREE]
    reminder = "Three Events: Target-Bound (then any Aborts), Over-Target, Home-Bound. Stress counts at once."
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
        Choice("shot down", [mission.MarkDestroyed(who)], "x"),
        Choice("kill", [mission.RecordKill(who)], "k"),
        Choice("Abort", [mission.Abort((who,))], "a"),
    ]


# CSAR


def rescue(moment: Moment, flown: Mission, who: str) -> Prompt:
    roll, tx = RollCsar(pilot=who), moment.trial()
    try:
        check = csar.csar_check(tx, roll)
    except MissingValuesError:
        place = EnterCards(TARGETS.only(str(flown.target), TARGETS.blank))
        return Prompt("For CSAR: the Weight Point penalty of the Target's zone", line=place, searchable=True)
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
        reminder="CSAR follows the Home-Bound Event. Weapons are declared before the roll.",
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
