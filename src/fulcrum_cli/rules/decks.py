"""Drawing from decks that are written in a box, as the practice set's are."""

from collections.abc import Callable

from msgspec.structs import replace

from fulcrum_cli.model.actions.board import DealEvent, DealTarget, DealZampolit
from fulcrum_cli.model.actions.day import DrawTarget, ZampolitCard
from fulcrum_cli.model.actions.mission import Event
from fulcrum_cli.model.actions.rolls import RollIgnore
from fulcrum_cli.model.box import EVENTS, ZAMPOLIT_CARDS, C, Shelf
from fulcrum_cli.model.campaign import Campaign, EventAttack
from fulcrum_cli.model.cards import Effects, EventCard
from fulcrum_cli.model.errors import Refusal, Want
from fulcrum_cli.model.vocabulary import LEGS, title
from fulcrum_cli.rules import crew, daily_ops, dice, flight, plain_rolls, support, zones
from fulcrum_cli.rules.books import Books
from fulcrum_cli.rules.variant import variant


def _deal(books: Books, shelf: Shelf[C], fits: Callable[[C], bool], by_hand: str) -> tuple[str, C]:
    """No card comes twice until its deck has run out."""
    boxed = (books.table.card(shelf, name) for name in sorted(books.table.names(shelf)))
    if not (deck := [name for name, card in filter(None, boxed) if fits(card)]):
        raise Refusal("The box has no such deck.", f"Draw a real card, and record it with: fulcrum {by_hand}")
    discards = books.campaign.discards.get(shelf.key, ())
    if not set(deck) - set(discards):
        discards = tuple(name for name in discards if name not in deck)
    name = dice.deal(books, [name for name in deck if name not in discards], "Card")
    books.set(discards={**books.campaign.discards, shelf.key: (*discards, name)})
    return name, books.card(shelf, name)


def _decide(books: Books, answer: bool | None, card: str, flag: str, question: str) -> bool:
    if answer is None:
        books.table.ask(card, Want(flag, question, ("yes", "no"), "no", optional=True))
    return bool(answer)


def deal_zampolit(books: Books, action: DealZampolit) -> None:
    books.during("daily-operations")
    name, card = _deal(books, ZAMPOLIT_CARDS, lambda _: True, "day zampolit")
    may = bool(card.optional and books.campaign.co)
    override = may and _decide(books, action.override, f"{name} (Optional): {card.text}", "--override", "Override it")
    played = ZampolitCard(name, card.effects or Effects(), card.on_success, card.on_failure, may, override)
    daily_ops.zampolit_card(books, played, card.text)


def targets_left(campaign: Campaign) -> list[int]:
    return sorted((zones.listed_targets(campaign) or set()) - {*daily_ops.in_play(campaign), *campaign.destroyed})


def deal_target(books: Books, action: DealTarget) -> None:
    books.during("daily-operations")
    books.sheet()
    if not zones.listed_targets(books.campaign):
        raise Refusal(
            "The Campaign Sheet's zones do not list its Targets.", "Draw a real card: fulcrum day draw TARGET"
        )
    if not (deck := targets_left(books.campaign)):
        raise Refusal("The Target deck is empty.", "Next: fulcrum day select TARGET, or day rest")
    daily_ops.draw_target(books, DrawTarget(dice.deal(books, deck, "Target")))


def deal_event(books: Books, action: DealEvent) -> None:
    mission = books.launched
    flight.require_no_event_attack(books)
    phase = action.phase or next((leg for leg in LEGS if leg not in mission.events), LEGS[-1])
    books.table.require(phase not in mission.events, f"The {title(phase)} Event has been drawn.")
    campaign = books.campaign

    def deal() -> tuple[str, EventCard]:
        return _deal(books, EVENTS, lambda card: card.phase in (None, phase), "mission event")

    name, card = deal()
    for _ in range(2 * len(books.table.names(EVENTS))):
        if not variant(campaign).redraws(campaign, card):
            break
        books.say(f"{name} does not apply to this Mission, and is redrawn.")
        name, card = deal()
    else:
        name, card = "No Event applies", EventCard()
    if _ignored(books, action, f"{name}: {card.text}"):
        books.set_mission(events=(*mission.events, phase))
        books.say(f"The {title(phase)} Event, {name}, is ignored.")
        return
    missing = [who for who, each in campaign.pilots.items() if each.absent == "missing" and who not in mission.flight]
    rescue = (dice.deal(books, sorted(missing), "Rescue"),) if card.rescue and missing else ()
    flight.event(books, Event(name, card.effects or Effects(), rescue, phase), card.text)
    for _ in range((card.attacks or 1) if card.attack and books.mission.airborne else 0):
        who = dice.deal(books, sorted(books.mission.airborne), "Victim")
        attack = EventAttack(who, card.attack or (1, 1, 1), phase, card.cancel)
        books.set_mission(event_attacks=(*books.mission.event_attacks, attack))
        books.say(
            "is attacked" + (f"; expending an Air-to-{title(card.cancel)} weapon cancels it" if card.cancel else ""),
            who,
        )


def _ignored(books: Books, action: DealEvent, card: str) -> bool:
    campaign = books.campaign
    able = [who for who in support.radar_crews(campaign) if crew.side(campaign, who).ignore_event]
    if not able or not _decide(books, action.ignore, card, "--ignore", "Try to ignore it"):
        return False
    return dice.make(books, plain_rolls.ignore_check(books, replace(RollIgnore(), pilot=able[0])))[1] == "ignored"
