"""Events (chapters 8 and 12): recording one, dealing one, and trying to ignore one."""

from msgspec.structs import replace

from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.board import DealEvent
from fulcrum_cli.model.actions.mission import (
    Event,
)
from fulcrum_cli.model.actions.rolls import RollIgnore
from fulcrum_cli.model.box import EVENTS
from fulcrum_cli.model.campaign import GCI, EventAttack
from fulcrum_cli.model.cards import EventCard
from fulcrum_cli.model.effects import Effects
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import Fact, terms
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.model.vocabulary import LEGS, Leg, title
from fulcrum_cli.rules.campaign import decks, losses
from fulcrum_cli.rules.core import crew, dice, effects
from fulcrum_cli.rules.core.dice import Check
from fulcrum_cli.rules.core.roster import find_pilot
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.core.variant import variant
from fulcrum_cli.rules.mission import flight, support


def event(tx: Transaction, action: Event, text: str | None = None) -> None:
    mission = tx.launched
    tx.require(not mission.aborted, "The Mission was Aborted, so it draws no more Events.")
    tx.facts.append(
        Fact("heading", what="event", code="event", after=action.title, note=f"Event: {action.title or 'untitled'}")
    )
    leg = "target-bound" if mission.board and mission.board.step == "placement" else action.phase or "over-target"
    tx.set_mission(events=tuple(dict.fromkeys((*mission.events, leg))))
    if text:
        tx.say(text)
    for who, sortie in mission.flight.items():  # jamming against the last Event ends with it
        tx.set_sortie(who, rec=tuple(each for each in sortie.rec if not each.event))
    taking_part = [who for who, sortie in mission.flight.items() if sortie.state != "aborted"]
    earners = [who for who in taking_part if who in tx.campaign.present]
    if mission.gci:
        earners.append(GCI)
    effects.apply(
        tx,
        action.effects,
        action.title or "Event",
        effects.Reach(mission.airborne, earners, "mission", earn=flight.earn),
    )
    for typed in action.rescue:
        losses.rescue(tx, find_pilot(tx, typed))


def deal_event(tx: Transaction, action: DealEvent) -> None:
    mission = tx.launched
    flight.require_no_event_attack(tx)
    phase = action.phase or next((leg for leg in LEGS if leg not in mission.events), LEGS[-1])
    tx.require(phase not in mission.events, f"The {title(phase)} Event has been drawn.")
    campaign = tx.campaign
    name, card = _deal_applicable(tx, phase)
    if _ignored(tx, action, f"{name}: {card.text}"):
        tx.set_mission(events=(*mission.events, phase))
        tx.say(f"The {title(phase)} Event, {name}, is ignored.")
        return
    missing = [who for who, each in campaign.pilots.items() if each.absent == "missing" and who not in mission.flight]
    rescue = (dice.deal(tx, sorted(missing), "Rescue"),) if card.rescue and missing else ()
    event(tx, Event(name, card.effects or Effects(), rescue, phase), card.text)
    if card.attack and tx.mission.airborne:
        for _ in range(card.attacks or 1):
            who = dice.deal(tx, sorted(tx.mission.airborne), "Victim")
            _queue_attack(tx, EventAttack(who, card.attack, phase, card.cancel))


def _deal_applicable(tx: Transaction, phase: Leg) -> tuple[str, EventCard]:
    """Redraw those that do not apply, going through the deck twice at most."""
    campaign = tx.campaign

    def deal() -> tuple[str, EventCard]:
        return decks.deal(tx, EVENTS, lambda card: card.phase in (None, phase), Event(BLANK, phase=phase))

    name, card = deal()
    for _ in range(2 * len(tx.env.names(EVENTS))):
        if not variant(campaign).redraws(campaign, card):
            return name, card
        tx.say(f"{name} does not apply to this Mission, and is redrawn.")
        name, card = deal()
    return "No Event applies", EventCard()


def _queue_attack(tx: Transaction, attack: EventAttack) -> None:
    tx.set_mission(event_attacks=(*tx.mission.event_attacks, attack))
    way_out = f"; expending an Air-to-{title(attack.cancel)} weapon cancels it" if attack.cancel else ""
    tx.say(f"is attacked{way_out}", attack.pilot)


def _ignored(tx: Transaction, action: DealEvent, card: str) -> bool:
    campaign = tx.campaign
    able = [who for who in support.radar_crews(campaign) if crew.side(campaign, who).ignore_event]
    if not able or not decks.decide(tx, action.ignore, card, "ignore", "Try to ignore it"):
        return False
    _, result = dice.make(tx, ignore_check(tx, RollIgnore(pilot=able[0])))
    return result == "ignored"


def ignore_check(tx: Transaction, action: RollIgnore) -> Check:
    """One roll for each Event, by the GCI Crew or an AEW Aircraft (ruling M4)."""
    campaign = tx.campaign
    able = support.radar_crews(campaign)
    who, number = None, action.number
    if action.pilot:
        who = find_pilot(tx, action.pilot, gci=True)
    elif able and not number:
        who = able[0]
    if who:
        tx.require(who in able, f"{campaign.called(who)} is not a GCI Crew or AEW Aircraft at work on this Mission.")
        number = number or crew.side(campaign, who).ignore_event
    if not number:
        remedy = Step(replace(action, number=BLANK), "Give the one on the card")
        raise Refusal("No number for ignoring an Event is known.", remedy)
    judge = dice.at_least(number, "ignored", "failed")
    name = campaign.called(who) if who else ""
    return Check(f"Ignore Event {number}+", name, terms((action.mod, "modifier")), judge, ("ignored", "failed"))


def roll_ignore(tx: Transaction, action: RollIgnore) -> None:
    modified, result = dice.make(tx, ignore_check(tx, action))
    tx.result(total=modified, result=result)
    if result == "ignored":
        tx.remind("Do not record the Event, draw another, or take its XP.")
