"""A prompt's notes and its choices' details, in words."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import ceil

from fulcrum_cli.guide.prompt import Caution, Choice, Detail, Harm, MeanHits, Note, OddsTable
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.facts import Fact
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.odds.results import Place, Strain
from fulcrum_cli.rules.board.escalation import Escalation
from fulcrum_cli.rules.queries.results import CrewOutlook, Loadout, Roster
from fulcrum_cli.views import board_odds, facts
from fulcrum_cli.views.odds import compared, percent
from fulcrum_cli.views.outlook import loadout_lines, roster_lines
from fulcrum_cli.views.page import Item, Line
from fulcrum_cli.views.remedies import Speller
from fulcrum_cli.views.text import unglued

_WORST = {"damaged": "Damaged", "destroyed": "down"}


def note_lines(notes: Iterable[Note], width: int, style: str = "") -> Iterator[Item]:
    for note in notes:
        match note:
            case Caution(text):
                yield Line(f"! {text}", "yellow")
            case Strain():
                yield Line(board_odds.strain_line(note), hang=0)
            case OddsTable(ways):
                yield compared(dict(ways))
            case Loadout():
                yield from loadout_lines(note)
            case Roster():
                yield from roster_lines(note, width)
            case Fact():
                yield Line(facts.headline(note), hang=0)
            case str():
                yield Line(note, style, 0)


def choice_text(choice: Choice, speller: Speller) -> str:
    """Return a choice's label, and then its details."""
    tick = {None: "", True: "[x]", False: "[ ]"}[choice.ticked]
    return " ".join(filter(None, (tick, choice.label, *(_detail(each, speller) for each in choice.details))))


def risk(place: Place) -> str:
    """Return a risk rounded up to a whole percent, to fit the map. A plus says that there is more, which is unknown."""
    known = f"{ceil(100 * place.risk)}%"
    if not place.unknown:
        return known
    return f"{known}+" if place.risk else "?"


def _detail(detail: Detail, speller: Speller) -> str:
    match detail:
        case Fraction():
            return percent(detail)
        case MeanHits(hits):
            return f"{float(hits):.1f} Hits"
        case Harm(chances):
            worst = (f"{word} {percent(chances[result])}" for result, word in _WORST.items() if result in chances)
            return ", ".join(worst) or "safe"
        case Escalation():
            return " ".join(board_odds.price_marks(detail))
        case Place():
            return f"{title(detail.altitude):4} {risk(detail):>4}"
        case CrewOutlook():
            return _tomorrow(detail)
        case Fact():
            return unglued(facts.headline(detail))
        case Action():
            return speller.command(detail)
    return detail


def _tomorrow(crew: CrewOutlook) -> str:
    """Return his AtA and AtG, if they are known, and his Stress if he rests and if he flies."""
    known = [f"{each:+}" for each in (crew.modifiers.ata, crew.modifiers.atg) if each is not None]
    flown, rested = (
        str(each.stress) if each and each.stress is not None else "?" for each in (crew.flown, crew.rested)
    )
    if crew.flown and crew.flown.status in ("shaken", "unfit"):
        flown += f" {title(crew.flown.status)}"
    return " ".join((*(known if len(known) == 2 else ()), f"{rested}/{flown}"))
