"""Drawing Pilots at random from the callsigns in the box: a whole squadron (chapter 15), or a replacement."""

from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.day import Replace
from fulcrum_cli.model.actions.setup import AddPilot, ChooseCo, ChooseOption, RandomSquadron
from fulcrum_cli.model.actions.tools import Undo
from fulcrum_cli.model.cards import collection
from fulcrum_cli.model.cards.box import AIRCRAFT, GCI_CREWS, PILOTS, SHEETS, CardType
from fulcrum_cli.model.cards.missing import MissingValue, MissingValuesError
from fulcrum_cli.model.cards.schema import CrewCard, PilotCard
from fulcrum_cli.model.cards.sheet import Sheet
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.names import choose, fold, listed, same
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.model.vocabulary import Level, title
from fulcrum_cli.rules.campaign import allowances, officers, setup, squadron
from fulcrum_cli.rules.core import crew, dice
from fulcrum_cli.rules.core.cards import ask_of_sheet
from fulcrum_cli.rules.core.crew import vacancies
from fulcrum_cli.rules.core.transaction import Transaction, rule

_FROM_EXPANSIONS: tuple[CardType[CrewCard | Sheet], ...] = (PILOTS, GCI_CREWS, SHEETS)


def _unused_pilots(tx: Transaction) -> dict[str, PilotCard]:
    used = [pilot.callsign for pilot in tx.campaign.pilots.values()]
    return dict(
        filter(None, (tx.env.card(PILOTS, name) for name in sorted(tx.env.names(PILOTS)) if not same(name, used)))
    )


def _cup(tx: Transaction, pilots: dict[str, PilotCard], level: Level) -> list[str]:
    """Return those of these Pilots whom the player owns. A side that is not typed in is asked for once it is drawn."""
    owned = {name: squadron.is_owned(tx, card) for name, card in pilots.items() if _has_side(tx, card, level)}
    if None in owned.values():
        cards = filter(None, (tx.env.card(kind, name) for kind in _FROM_EXPANSIONS for name in tx.env.names(kind)))
        every = collection.expansions_of(card for _, card in cards)
        tx.ask("The draw keeps to the expansions that you own.", collection.question(every))
    return [name for name in owned if owned[name]]


def _has_side(tx: Transaction, card: PilotCard, level: Level) -> bool:
    if tx.inquiring:
        return bool(card.side(level)) or card.unknown(level)
    return not crew.lacking(card.side(level), level)


@rule
def draw_squadron(tx: Transaction, action: RandomSquadron) -> None:
    tx.during("setup")
    if "random-squadron" not in tx.campaign.options:
        tx.require(not tx.campaign.pilots, "A random squadron starts from an empty roster.")
        setup.choose_option(tx, ChooseOption("random-squadron"))
    places = [level for level, left in vacancies(tx.campaign).items() for _ in range(left)]
    if not places:
        raise Refusal("The squadron is full.", Step(Undo(), "To draw again"))
    types = _types(tx, action.aircraft)
    ask_of_sheet(tx, "aircraft")
    _fill(tx, places, types)
    fit = [who for who in tx.campaign.present if officers.experienced(tx.campaign, who)]
    if len(fit) == 1 and not tx.campaign.co:
        officers.choose_co(tx, ChooseCo(fit[0]))


def _types(tx: Transaction, typed: tuple[str, ...]) -> list[str]:
    if not typed:
        return []
    flown = (card.aircraft for card in _unused_pilots(tx).values() if card.aircraft)
    known = {fold(name): name for name in (*flown, *tx.env.names(AIRCRAFT))}
    return [choose(each, sorted(known.values()), "Aircraft") for each in typed]


def _fill(tx: Transaction, places: list[Level], types: list[str]) -> None:
    """Draw a Pilot for each place. A player is asked for each card as it comes up, and a script for all at once."""
    wants: dict[str, list[MissingValue]] = {}
    for level in places:
        callsign = _draw_one(tx, level, types)
        try:
            squadron.add_pilot(tx, AddPilot(callsign, level))
        except MissingValuesError as need:
            wants[callsign] = [want._replace(slot=(), instead="") if want.key else want for want in need.wants]
            if tx.env.asks or not PILOTS.get(tx.campaign.cards, callsign).aircraft:  # his type bears on the next draw
                break
            squadron.enlist(tx, callsign, level)
    if wants:
        repeat = "" if tx.env.asks else " Give what is not known, and the same command draws them again."
        every = (want for each in wants.values() for want in each)
        raise MissingValuesError(f"The draw brings {listed(wants)}.{repeat}", tuple(every))


def _draw_one(tx: Transaction, level: Level, types: list[str]) -> str:
    legal = {
        name: card
        for name, card in _unused_pilots(tx).items()
        if (not types or same(card.aircraft or "", types)) and squadron.is_allowed(tx, card)
    }
    if not (cup := _cup(tx, legal, level)):
        raise Refusal(
            "The box names no Pilot who is left to draw.",
            Step(ChooseOption("random-squadron"), "Draw from the real cup instead"),
            Step(AddPilot(BLANK, BLANK), "Then, for each"),
        )
    return dice.pick(tx, cup, f"{title(level)} Pilot", str)


def draw_replacement(tx: Transaction, lost: str, level: Level) -> str:
    flew = crew.aircraft_type(tx.campaign, lost)
    legal = {
        name: card
        for name, card in _unused_pilots(tx).items()
        if fold(card.aircraft or "") == fold(flew) and not allowances.foreign(tx.campaign, card)
    }
    if not (cup := _cup(tx, legal, level)):
        raise Refusal(
            f"The box has no unused {flew} Pilot to draw.",
            Step(Replace(lost, BLANK), "Draw a real card, then"),
            Step(Replace(lost, decline=True), "Or go without"),
        )
    return dice.pick(tx, cup, "Replacement", str)
