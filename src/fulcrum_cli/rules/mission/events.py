"""Events (chapters 8 and 12): recording one, dealing one, and trying to ignore one."""

from functools import partial
from typing import cast

from msgspec.structs import replace

from fulcrum_cli.model import vocabulary
from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.board import DealEvent
from fulcrum_cli.model.actions.mission import Event
from fulcrum_cli.model.actions.rolls import RollIgnore
from fulcrum_cli.model.campaign import EventAttack
from fulcrum_cli.model.cards.box import EVENTS
from fulcrum_cli.model.cards.schema import EventCard
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.structure import clauses
from fulcrum_cli.model.errors import Refusal, Usage
from fulcrum_cli.model.facts import Fact, terms
from fulcrum_cli.model.names import fold, listed
from fulcrum_cli.model.remedies import Omit, Step
from fulcrum_cli.model.vocabulary import Leg, title
from fulcrum_cli.rules.campaign import decks, losses, titled_cards
from fulcrum_cli.rules.core import crew, dice, effects, idle_effects, tracks
from fulcrum_cli.rules.core.cards import adopt_card
from fulcrum_cli.rules.core.dice import Check
from fulcrum_cli.rules.core.naming import card_name
from fulcrum_cli.rules.core.roster import find_pilot, in_flight
from fulcrum_cli.rules.core.transaction import Transaction, rule
from fulcrum_cli.rules.core.variant import variant
from fulcrum_cli.rules.mission import expending, flight, order, support

_PARTS = ("effects", "attack", "attacks", "cancel", "rescue")


@rule
def record(tx: Transaction, action: Event) -> None:
    """A real card, by its title or by its effects."""
    _check_not_aborted(tx)
    if action.no_effect and action != Event(action.title, phase=action.phase, no_effect=True):
        raise Usage("Effects are given for an Event that is to have none.", Omit("no_effect"))
    action = replace(
        action, phase=action.phase or order.certain_event(tx.mission) if action.title else _in_hand(tx, action)
    )
    named, card = action.effects.pilots, replace(action.typed, rescue=bool(action.rescue) or None)
    if _attacks(card):
        action = replace(action, effects=replace(action.effects, pilots=_for_the_effects(named)))
    card = replace(card, effects=titled_cards.printed(action.effects))
    if action.title and not action.no_effect:
        action, card = _read_card(tx, action.title, action, card)
    if action.phase:
        order.require_event_step(tx, action.phase)
        if action.title:
            order.require_first_event(tx, action.phase)
    idle_effects.check_event(tx, action.effects, action.phase)
    if tx.campaign.interceptor and card.its_attacks and card.its_attacks.cancel == "air":
        tracks.ask_about(tx, "ops")
    redraw = variant(tx.campaign).redraws(tx.campaign, card)
    tx.require(not redraw, f"An Interceptor Mission does not play an Event {redraw}.", "Discard it, and draw another.")
    if card.rescue and not action.rescue:
        action = replace(action, rescue=_rescued(tx))
    _play(tx, action, card, victims=named)


def _in_hand(tx: Transaction, action: Event) -> Leg | None:
    """Return the phase of an Event with no title. In the ledger it may add to the last card, and so tells nothing."""
    certain = tx.mission.board or "home-bound" in tx.mission.events
    return action.phase or (order.certain_event(tx.mission) if certain else None)


def _attacks(card: EventCard) -> bool:
    """Whether it has an attack that is typed as figures, apart from its other effects."""
    return bool(card.attack or card.attacks or card.cancel)


def _for_the_effects(named: tuple[str, ...]) -> tuple[str, ...]:
    """Return what is left of the names on an Event that attacks, since a Pilot who is named is its victim."""
    return tuple(each for each in named if fold(each) == "random")


def _read_card(tx: Transaction, typed_title: str, action: Event, typed: EventCard) -> tuple[Event, EventCard]:
    """Return the action as the known card completes it, and that card. Effects that are typed replace its own."""
    described = replace(typed, rescue=None) != EventCard()
    title = card_name(tx, EVENTS, typed_title, exact=described)
    phase = action.phase or _phase_of(tx, title)
    name = titled_cards.section_name(tx, title, phase)
    action, known = replace(action, title=title, phase=phase), titled_cards.is_described(tx, EVENTS, name, *_PARTS)
    if described or (typed.rescue and not known):
        typed = titled_cards.in_place_of_the_old(replace(typed, phase=phase), *_PARTS)
        return action, replace(adopt_card(tx, EVENTS, name, typed, quietly=True), text=None)
    if not known:
        titled_cards.ask_about(tx, EVENTS, name, EventCard(phase), *_PARTS)
        return action, typed
    card, choices = titled_cards.recall(tx, EVENTS, name), action.effects
    if _attacks(card) and not (card.effects and card.effects.pilots):
        choices = replace(choices, pilots=())
    return replace(action, effects=titled_cards.with_choices(card.effects, choices) or choices), card


def _phase_of(tx: Transaction, title: str) -> Leg | None:
    """Return the phase of a known title, if only one is left. Otherwise the player must say.

    A card of the practice set has no other section.
    """
    if not (known := titled_cards.known_phases(tx, title)):
        return None
    to_come = [leg for leg in order.events_to_come(tx.mission) if not order.is_too_late(tx.mission, leg)]
    if tx.campaign.practice and len(known) == 1:
        return known[0]
    if len(to_come) != 1:
        sections = listed(map(vocabulary.title, known))
        likely = next((leg for leg in to_come[:1] if leg in known), None)
        order.ask_phase(tx, f"{title} is known for {sections}, and each section of an Event card differs.", likely)
    return to_come[0]


def _check_not_aborted(tx: Transaction) -> None:
    tx.require(not tx.launched.aborted, "The Mission was Aborted, so it draws no more Events.")


def _play(
    tx: Transaction, action: Event, card: EventCard, *, dealt: bool = False, victims: tuple[str, ...] = ()
) -> None:
    mission = tx.launched
    tx.facts.append(
        Fact("heading", what="event", code="event", after=action.title, note=f"Event: {action.title or 'untitled'}")
    )
    if action.phase or action.title or not mission.events:
        leg = action.phase or order.events_to_come(mission)[0]  # whichever it was, that one is past
        tx.set_mission(events=tuple(dict.fromkeys((*mission.events, leg))))
    if card.text:
        tx.say(card.text)
    for who, sortie in mission.flight.items():  # jamming against the last Event ends with it
        tx.set_sortie(who, rec=tuple(each for each in sortie.rec if not each.event))
    source, rest = action.title or "Event", action.effects
    in_the_air = partial(_in_the_air, phase=action.phase, typed=victims)
    reach = flight.reach(tx)._replace(discard=None if dealt else (), in_the_air=in_the_air)
    if _attacks(card) and not rest.also:  # its XP is for everyone, whoever is attacked
        effects.apply(tx, Effects(xp=rest.xp), source, reach)
        rest = replace(rest, xp=0, pilots=rest.pilots if effects.touches_pilots(replace(rest, xp=0)) else ())
    effects.apply(tx, rest, source, reach)
    if action.drop or any(clause.wp or clause.wp_penalty for clause in clauses(rest)):
        expending.drop_overload(tx, None if dealt else action.drop)
    for typed in action.rescue:
        losses.rescue(tx, find_pilot(tx, typed))
    if _attacks(card):
        in_the_air(tx, Effects(attacks=card.its_attacks), [])


@rule
def deal_event(tx: Transaction, action: DealEvent) -> None:
    mission = tx.launched
    flight.require_no_event_attack(tx)
    phase = action.phase or order.events_to_come(mission)[0]
    tx.require(phase not in mission.events, f"The {title(phase)} Event has been drawn.")
    order.require_event_step(tx, phase)
    name, card = _deal_applicable(tx, phase)
    if action.ignore_if:
        action = replace(action, ignore=decks.among(tx, EVENTS, name, action.ignore_if))
    if _ignored(tx, action, f"{name}: {card.text}"):
        tx.set_mission(events=(*mission.events, phase))
        tx.say(f"The {title(phase)} Event, {name}, is ignored.")
        return
    rescue = _rescued(tx) if card.rescue else ()
    _check_not_aborted(tx)
    _play(tx, Event(name, card.effects or Effects(), rescue, phase), card, dealt=True)


def _rescued(tx: Transaction) -> tuple[str, ...]:
    pilots = tx.campaign.pilots
    missing = [who for who, each in pilots.items() if each.absent == "missing" and who not in tx.mission.flight]
    return (dice.choose(tx, sorted(missing), "Rescued Pilot", tx.campaign.called),) if missing else ()


def _in_the_air(tx: Transaction, clause: Effects, named: list[str], phase: Leg | None, typed: tuple[str, ...]) -> None:
    """Do what only an Event can. An attack is aimed at whom its words or the player name, or else at one at random."""
    for who in named if clause.damaged else ():
        flight.damage(tx, in_flight(tx, who), order.of_event_loss(phase or order.certain_event(tx.mission)))
    for who in _rescued(tx) if clause.rescue else ():
        losses.rescue(tx, who)
    if not (attacks := clause.attacks):
        return
    victims = [in_flight(tx, each) for each in typed if fold(each) != "random"]
    if clause.pilots and clause.pilots != typed:
        victims = [in_flight(tx, who) for who in named for _ in range(attacks.times)]
    numbers = cast("tuple[int, int, int]", attacks.numbers) or None
    for at in range(max(attacks.times, len(victims) if clause.pilots else 0) if tx.mission.airborne else 0):
        who = (
            victims[at] if victims[at:] else dice.choose(tx, sorted(tx.mission.airborne), "Victim", tx.campaign.called)
        )
        _queue_attack(tx, EventAttack(who, numbers, phase, attacks.cancel))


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
    for who in support.radar_crews(tx.campaign):
        crew.ask_about(tx, who, "ignore_event")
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
        if not number:
            crew.ask_about(tx, who, "ignore_event")
        number = number or crew.side(tx.campaign, who).ignore_event
    if not number:
        tx.ask_pending()
        remedy = Step(replace(action, number=BLANK), "Give the one on the card")
        raise Refusal("No number for ignoring an Event is known.", remedy)
    judge = dice.at_least(number, "ignored", "failed")
    name = campaign.called(who) if who else ""
    return Check(f"Ignore Event {number}+", name, terms((action.mod, "modifier")), judge, ("ignored", "failed"))


@rule
def roll_ignore(tx: Transaction, action: RollIgnore) -> None:
    modified, result = dice.make(tx, ignore_check(tx, action))
    tx.result(total=modified, result=result)
    if result == "ignored":
        tx.remind("Do not record the Event, draw another, or take its XP.")
