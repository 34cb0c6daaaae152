"""Choices on the board, with their odds."""

from collections.abc import Iterator, Sequence
from typing import Any

from fulcrum_cli.model.actions.tools import OpenCard, Show
from fulcrum_cli.model.board import TARGET, Board
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.display import SHORT, Area, area_name
from fulcrum_cli.model.odds import Chances
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.model.situation import Neighbour, Offers, Place, ShotOdds, Threat
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.views import facts, remedies
from fulcrum_cli.views.odds import fraction, fractions, percent
from fulcrum_cli.views.page import Columns, Item, Line, Page, page
from fulcrum_cli.views.speller import Speller
from fulcrum_cli.views.text import glued

DEEDS = ("identify", "escort")
SUPPRESSIONS_SHOWN = 3


def _shot_data(shot: ShotOdds) -> dict[str, Any]:
    keys = {"pilot": shot.pilot, "at": shot.key, "weapon": shot.weapon, "carried": shot.carried, "range": shot.range}
    modifiers = facts.working_json(shot.modifiers)
    return keys | {"modifiers": modifiers, **{key: fraction(getattr(shot, key)) for key in ("one", "salvo", "hits")}}


def offers_data(offers: Offers) -> dict[str, Any]:
    return {
        "decoy": None if offers.decoy is None else fraction(offers.decoy),
        "suppress": [_shot_data(each) for each in offers.suppress],
        "evade": offers.evade and fractions(offers.evade),
        "take": fractions(offers.take),
    }


def _outcomes(chances: Chances) -> str:
    return ", ".join(glued(f"{title(result)} {percent(share)}") for result, share in chances.items())


def offer_lines(offers: Offers) -> Iterator[Item]:
    rows = []
    if offers.decoy is not None:
        rows.append(("  decoy", f"{percent(offers.decoy)}, free, and tried before any of the rest"))
    if offers.suppress:
        rows.append(("  suppress", _suppressions(offers.suppress)))
    if offers.evade:
        rows.append(("  evade", f"for 1 Stress: {_outcomes(offers.evade)}"))
    rows.append(("  take", _outcomes(offers.take)))
    yield Columns(rows, "<~")


def _suppressions(shots: Sequence[ShotOdds]) -> str:
    best = sorted(shots, key=lambda each: -each.one)
    texts = [f"{each.pilot} {each.weapon} {percent(each.one)}" for each in best[:SUPPRESSIONS_SHOWN]]
    if others := best[SUPPRESSIONS_SHOWN:]:
        texts.append(f"and {len(others)} more among the shots")
    return ", ".join(map(glued, texts))


def shots_page(campaign: Campaign, board: Board, found: dict[str, list[ShotOdds]], *, suppressing: bool) -> Page:
    def lines(_width: int) -> Iterator[Item]:
        for who, shots in found.items():
            if shots:
                at = board.aircraft[who]
                where = f"{campaign.called(who)}, {area_name(at.area)}, {title(at.altitude)}"
                yield Line(f"{where}, to Suppress" if suppressing else where, "bold")
                rows = [("  At", "With", "Range", "One", "All", ""), *(_shot_row(board, each) for each in shots)]
                yield Columns(rows, "~<>>>~", headed=True)
        yield from _without_shots(campaign, found)
        if any(found.values()):
            yield Line("One: that one counter hits. All: that all he carries would finish it.", "dim", 0)
        elif not found:
            yield Line("Nobody can act in this step.")

    return Page(lambda: {"shots": [_shot_data(each) for shots in found.values() for each in shots]}, lines)


def _without_shots(campaign: Campaign, found: dict[str, list[ShotOdds]]) -> Iterator[Line]:
    flight = campaign.mission.flight if campaign.mission else {}
    unrecorded = [who for who, sortie in flight.items() if sortie.weapons is None and who in found]
    idle = [who for who, shots in found.items() if not shots and who not in unrecorded]
    for lead, pilots in (
        ("No legal shot", idle),
        ("Counters on the table only, to be named as they are fired", unrecorded),
    ):
        if pilots:
            yield Line(f"{lead}: {', '.join(glued(campaign.called(who)) for who in pilots)}")


def _shot_row(board: Board, shot: ShotOdds) -> tuple[str, ...]:
    at = "target" if shot.key == TARGET else shot.key
    if shot.key in board.enemies:
        at += f" {board.enemies[shot.key].name}"
    means = title(shot.weapon) if shot.weapon in (*DEEDS, "Cannon") else f"{shot.carried}x{shot.weapon}"
    return f"  {at}", means, str(shot.range), percent(shot.one), percent(shot.salvo), facts.working(shot.modifiers)


def _threat(threat: Threat) -> str:
    if threat.risk is None:
        return f"{threat.key}?"
    return f"{threat.key}+" if threat.closes else threat.key


def _danger(place: Place) -> tuple[str, str]:
    return percent(place.risk) if place.threats else "-", " ".join(map(_threat, place.threats))


def _threats_key(places: Sequence[Place]) -> str:
    threats = [each for place in places for each in place.threats]
    note = "That is if all pick him, and he only Decoys."
    if any(each.closes for each in threats):
        note += " A + can close in first."
    if any(each.risk is None for each in threats):
        note += " A ? is a Bogey that would show itself."
    return note


def threats_page(campaign: Campaign, who: str, places: Sequence[Place]) -> Page:
    def lines(_width: int) -> Iterator[Item]:
        yield Line(f"What could fire at {campaign.called(who)}, and the chance of Damage or worse", "bold")
        pairs = zip(places[::2], places[1::2], strict=True)
        rows = [(SHORT[high.area], *_danger(high), *_danger(low)) for high, low in pairs]
        yield Columns([("Area", "High", "", "Low", ""), *rows], "<>~>~", headed=True)
        yield Line(_threats_key(places), "dim", 0)

    data = [
        {"area": place.area, "altitude": place.altitude, "risk": fraction(place.risk)}
        | {
            "threats": [
                {"enemy": key, "risk": None if risk is None else fraction(risk), "closes": closes}
                for key, risk, closes in place.threats
            ]
        }
        for place in places
    ]
    return Page(lambda: {"pilot": who, "places": data}, lines)


def range_page(one: Area, other: Area, distance: int, *, assumed: bool, speller: Speller) -> Page:
    lines = [Line(f"{area_name(one)} to {area_name(other)}: Range {distance}")]
    if assumed:
        lines.append(Line("! This rests on edges that the rulebook does not state. Check your board.", "yellow"))
        lines += remedies.lines([Step(Show("layout"), "See")], speller, "yellow")
    return page({"range": distance, "assumed": assumed}, lines)


def _neighbour(neighbour: Neighbour) -> str:
    return f"{SHORT[neighbour.area]}?" if neighbour.assumed else SHORT[neighbour.area]


def layout_page(found: dict[Area, list[Neighbour]], speller: Speller) -> Page:
    rows = [(SHORT[area], area, " ".join(map(_neighbour, near))) for area, near in found.items()]
    lines: list[Item] = [
        Columns([("", "Area", "Touches"), *rows], "<<~", headed=True),
        Line("? marks an edge that is assumed.", "dim"),
    ]
    example = next(iter(found))
    lines += remedies.lines([Step(OpenCard(("areas", example)), "To correct an Area, such as")], speller, "dim")
    data = {
        area: {
            "short": SHORT[area],
            "touches": [each.area for each in near],
            "assumed": [each.area for each in near if each.assumed],
        }
        for area, near in found.items()
    }
    return page({"areas": data}, lines)
