"""Choices on the board, with their odds."""

from collections.abc import Iterator, Sequence
from typing import Any

from fulcrum_cli.model.board import TARGET, Board
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.display import SHORT, Area, area_name
from fulcrum_cli.model.odds import Chances
from fulcrum_cli.model.situation import Neighbour, Offers, Place, ShotOdds
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.views import facts
from fulcrum_cli.views.odds import fraction, fractions, percent
from fulcrum_cli.views.page import Line, Page, glued, page, table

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


def offer_lines(offers: Offers) -> Iterator[Line]:
    best = sorted(offers.suppress, key=lambda each: -each.one)
    shots = [glued(f"{each.pilot} {each.weapon} {percent(each.one)}") for each in best[:SUPPRESSIONS_SHOWN]]
    shots += [glued("more in: board shots")] * (len(best) > SUPPRESSIONS_SHOWN)
    for word, text in (
        ("decoy", offers.decoy is not None and f"{percent(offers.decoy)}, free, and tried before any of the rest"),
        ("suppress", ", ".join(shots)),
        ("evade", offers.evade and f"for 1 Stress: {_outcomes(offers.evade)}"),
        ("take", _outcomes(offers.take)),
    ):
        if text:
            yield Line(f"{glued(f'  {word:<9}')} {text}", hang=12)


def shots_page(campaign: Campaign, board: Board, found: dict[str, list[ShotOdds]], *, suppressing: bool) -> Page:
    def lines(_width: int) -> Iterator[Line]:
        flight = campaign.mission.flight if campaign.mission else {}
        idle = [who for who, shots in found.items() if not shots]
        unarmed = [who for who, sortie in flight.items() if sortie.weapons is None]
        for who, shots in found.items():
            if who in idle:
                continue
            at = board.aircraft[who]
            where = f"{campaign.called(who)}, {area_name(at.area)}, {title(at.altitude)}"
            yield Line(where + ", to Suppress" * suppressing, "bold")
            rows = [("  At", "With", "Range", "One", "All"), *(_shot_row(board, each) for each in shots)]
            texts = table(rows, "<<>>>")
            yield Line(texts[0], "dim", None)
            for text, shot in zip(texts[1:], shots, strict=True):
                yield Line(f"{glued(f'{text:<{len(texts[0])}}')}  {facts.working(shot.modifiers)}", hang=6)
        for lead, pilots in (
            ("No legal shot", [who for who in idle if who not in unarmed]),
            ("Counters on the table only, to be named as they are fired", [who for who in unarmed if who in found]),
        ):
            yield from [Line(f"{lead}: {', '.join(glued(campaign.called(who)) for who in pilots)}")] * bool(pilots)
        if any(found.values()):
            yield Line("One: that one counter hits. All: that all he carries would finish it.", "dim", 0)
        elif not found:
            yield Line("Nobody can act in this step.")

    return Page(lambda: {"shots": [_shot_data(each) for shots in found.values() for each in shots]}, lines)


def _shot_row(board: Board, shot: ShotOdds) -> tuple[str, ...]:
    at = (
        "target"
        if shot.key == TARGET
        else f"{shot.key} {board.enemies[shot.key].name}"
        if shot.key in board.enemies
        else shot.key
    )
    means = (
        title(shot.weapon)
        if shot.weapon in DEEDS
        else shot.weapon
        if shot.weapon == "Cannon"
        else f"{shot.carried}x{shot.weapon}"
    )
    return f"  {at}", means, str(shot.range), percent(shot.one), percent(shot.salvo)


def threats_page(campaign: Campaign, who: str, places: Sequence[Place]) -> Page:
    def cell(place: Place) -> str:
        keys = (each.key + ("?" if each.risk is None else "+" if each.closes else "") for each in place.threats)
        return f"{percent(place.risk):>5}  {' '.join(keys)}" if place.threats else "    -"

    def lines(width: int) -> Iterator[Line]:
        yield Line(f"What could fire at {campaign.called(who)}, and the chance of Damage or worse", "bold")
        rows = [(SHORT[high.area], cell(high), cell(low)) for high, low in zip(places[::2], places[1::2], strict=True)]
        texts = table([("Area", " High", "  Low"), *rows], "<<<")
        if max(map(len, texts)) > width:
            texts = table([(SHORT[place.area], title(place.altitude), cell(place)) for place in places], "<<<")
        yield from (Line(text, hang=17) for text in texts)
        threats = [each for place in places for each in place.threats]
        note = "That is if all pick him, and he only Decoys."
        note += " A + can close in first." * any(each.closes for each in threats)
        note += " A ? is a Bogey that would show itself." * any(each.risk is None for each in threats)
        yield Line(note, "dim", 0)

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


def range_page(one: Area, other: Area, distance: int, *, assumed: bool) -> Page:
    lines = [Line(f"{area_name(one)} to {area_name(other)}: Range {distance}")]
    doubt = "! This rests on edges that the rulebook does not state. Check your board; see: fulcrum board layout"
    return page({"range": distance, "assumed": assumed}, [*lines, *[Line(doubt, "yellow")] * assumed])


def layout_page(found: dict[Area, list[Neighbour]]) -> Page:
    rows = [
        (SHORT[area], area, " ".join(SHORT[each.area] + "?" * each.assumed for each in near))
        for area, near in found.items()
    ]
    note = "? marks an edge that is assumed. If your board differs: fulcrum card area AREA NEIGHBOUR..."
    data = {
        area: {
            "short": SHORT[area],
            "touches": [each.area for each in near],
            "assumed": [e.area for e in near if e.assumed],
        }
        for area, near in found.items()
    }
    return page({"areas": data}, [*map(Line, table([("", "Area", "Touches"), *rows], "<<<")), Line(note, "dim", 0)])
