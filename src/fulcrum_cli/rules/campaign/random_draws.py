"""Drawing Pilots at random from the names in the box: a whole squadron (chapter 15), or a replacement."""

from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.day import Replace
from fulcrum_cli.model.actions.setup import AddPilot, ChooseCo, ChooseOption, RandomSquadron
from fulcrum_cli.model.actions.tools import Undo
from fulcrum_cli.model.cards.box import AIRCRAFT, PILOTS
from fulcrum_cli.model.cards.missing import MissingValuesError
from fulcrum_cli.model.cards.schema import PilotCard
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.names import choose, fold, same
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.model.vocabulary import Level, title
from fulcrum_cli.rules.campaign import allowances, officers, setup, squadron
from fulcrum_cli.rules.core import crew, dice
from fulcrum_cli.rules.core.cards import ask_of_sheet, known_card
from fulcrum_cli.rules.core.crew import vacancies
from fulcrum_cli.rules.core.transaction import Transaction, rule


def _unused_pilots(tx: Transaction) -> dict[str, PilotCard]:
    used = [pilot.callsign for pilot in tx.campaign.pilots.values()]
    return dict(
        filter(None, (tx.env.card(PILOTS, name) for name in sorted(tx.env.names(PILOTS)) if not same(name, used)))
    )


def _pool(tx: Transaction, legal: dict[str, PilotCard], ready: list[str]) -> list[str]:
    """Every name, and the numbers are asked for afterwards. A script keeps to the ready."""
    if ready and not (tx.inquiring and tx.env.asks):
        return ready
    return list(legal)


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
    for level in places:
        _add(tx, _draw_one(tx, level, types), level)
    fit = [who for who in tx.campaign.present if officers.experienced(tx.campaign, who)]
    if len(fit) == 1 and not tx.campaign.co:
        officers.choose_co(tx, ChooseCo(fit[0]))


def _types(tx: Transaction, typed: tuple[str, ...]) -> list[str]:
    if not typed:
        return []
    flown = (card.aircraft for card in _unused_pilots(tx).values() if card.aircraft)
    known = {fold(name): name for name in (*flown, *tx.env.names(AIRCRAFT))}
    return [choose(each, sorted(known.values()), "Aircraft") for each in typed]


def _draw_one(tx: Transaction, level: Level, types: list[str]) -> str:
    legal = {name: card for name, card in _unused_pilots(tx).items() if _in_the_cup(tx, card.aircraft, types)}
    if not legal:
        raise Refusal(
            "The box names no Pilot who is left to draw.",
            Step(ChooseOption("random-squadron"), "Draw from the real cup instead"),
            Step(AddPilot(BLANK, BLANK), "Then, for each"),
        )
    ready = [name for name, card in legal.items() if not crew.lacking(card.side(level), level) and _priced(tx, card)]
    return dice.pick(tx, _pool(tx, legal, ready), f"{title(level)} Pilot", str)


def _in_the_cup(tx: Transaction, flies: str | None, types: list[str]) -> bool:
    if not flies:
        return not types
    if types and not same(flies, types):
        return False
    years = known_card(tx, AIRCRAFT, flies).years
    return allowances.in_service(tx.campaign, years) and not allowances.objection(tx.campaign, flies)


def _priced(tx: Transaction, pilot: PilotCard) -> bool:
    flies = pilot.aircraft
    return flies is not None and allowances.cost(tx.campaign, flies, known_card(tx, AIRCRAFT, flies)) is not None


def _add(tx: Transaction, callsign: str, level: Level) -> None:
    """The draw has no flags for a Pilot's numbers, so they are wanted on his card."""
    try:
        squadron.add_pilot(tx, AddPilot(callsign, level))
    except MissingValuesError as need:
        need.wants = tuple(want._replace(slot=()) if want.key else want for want in need.wants)
        raise


def draw_replacement(tx: Transaction, lost: str, level: Level) -> str:
    flew = crew.aircraft_type(tx.campaign, lost)
    legal = {name: card for name, card in _unused_pilots(tx).items() if fold(card.aircraft or "") == fold(flew)}
    if not legal:
        raise Refusal(
            f"The box has no unused {flew} Pilot to draw.",
            Step(Replace(lost, BLANK), "Draw a real card, then"),
            Step(Replace(lost, decline=True), "Or go without"),
        )
    ready = [name for name, card in legal.items() if not crew.lacking(card.side(level), level)]
    return dice.pick(tx, _pool(tx, legal, ready), "Replacement", str)
