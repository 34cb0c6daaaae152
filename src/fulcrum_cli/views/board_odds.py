"""Choices on the board with their odds, and the danger to one Aircraft in each Area."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from fulcrum_cli.model.actions.tools import OpenCard, Show
from fulcrum_cli.model.board import Board
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.display import SHORT, Area, area_name
from fulcrum_cli.model.names import counted, listed
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.odds.results import Chances, Neighbour, Offers, Place, ShotOdds, Strain, Threats
from fulcrum_cli.rules.board.escalation import Escalation
from fulcrum_cli.views import facts, remedies
from fulcrum_cli.views.odds import percent
from fulcrum_cli.views.page import Columns, Item, Line, Page, page
from fulcrum_cli.views.remedies import Speller
from fulcrum_cli.views.result import notice_lines
from fulcrum_cli.views.text import glued

K = TypeVar("K")
V = TypeVar("V")
DEEDS = ("identify", "escort")
_ONE_AND_ALL = "One: that one counter hits. All: that all he carries would finish it (or hit, once it is Destroyed)."
SUPPRESSIONS_SHOWN = 3


def grouped(things: Mapping[K, V]) -> dict[V, list[K]]:
    """The keys that share each value, in the order met."""
    groups: dict[V, list[K]] = {}
    for key, value in things.items():
        groups.setdefault(value, []).append(key)
    return groups


def _shot_data(shot: ShotOdds) -> dict[str, object]:
    keys = {"pilot": shot.pilot, "at": shot.key, "weapon": shot.weapon, "carried": shot.carried, "range": shot.range}
    odds = {"one": shot.one, "salvo": shot.salvo, "hits": shot.hits, "overkill": shot.overkill}
    escalation = shot.escalation and shot.escalation._asdict()
    return keys | {"modifiers": facts.working_json(shot.modifiers), **odds, "escalation": escalation}


def offers_data(offers: Offers) -> dict[str, object]:
    return {
        "decoy": offers.decoy,
        "suppress": [_shot_data(each) for each in offers.suppress],
        "evade": offers.evade,
        "take": offers.take,
        **offers.strain._asdict(),
        "yet_to_fire": offers.yet_to_fire,
    }


def _outcomes(chances: Chances) -> str:
    return ", ".join(glued(f"{title(result)} {percent(share)}") for result, share in chances.items())


def offer_lines(offers: Offers) -> Iterator[Item]:
    rows = []
    if offers.decoy is not None:
        rows.append(("  decoy", f"{percent(offers.decoy)}, free, and tried before any of the rest"))
    if useful := [shot for shot in offers.suppress if shot.one]:
        rows.append(("  suppress", _suppressions(useful)))
    if offers.evade:
        rows.append(("  evade", f"for 1 Stress: {_outcomes(offers.evade)}"))
    rows.append(("  take", _outcomes(offers.take)))
    yield Columns(rows, "<~")
    yield Line(f"  {strain_line(offers.strain)}", hang=4)
    yield Line(f"  Yet to fire: {yet_to_fire_line(offers.yet_to_fire)}", hang=4)


def strain_line(strain: Strain) -> str:
    limits = (("Shaken", strain.shaken_at), ("Unfit", strain.unfit_at))
    ahead = ", ".join(f"{at - strain.stress} more to {status}" for status, at in limits if at is not None)
    now = f"He is {title(strain.status)} at {strain.stress} Stress"
    return f"{now}: {ahead}" if ahead else now


def yet_to_fire_line(enemies: dict[str, tuple[str, ...]]) -> str:
    alike = grouped(enemies)
    return "; ".join(f"{' '.join(keys)} at {listed(victims, 'or')}" for victims, keys in alike.items()) or "nobody"


def _suppressions(shots: Sequence[ShotOdds]) -> str:
    best = sorted(shots, key=lambda each: -each.one)
    texts = [f"{each.pilot} {each.weapon} {percent(each.one)}" for each in best[:SUPPRESSIONS_SHOWN]]
    if others := best[SUPPRESSIONS_SHOWN:]:
        texts.append(f"and {len(others)} more among the shots")
    return ", ".join(map(glued, texts))


def shots_page(campaign: Campaign, board: Board, found: dict[str, list[ShotOdds]], *, suppressing: bool) -> Page:
    def lines(_width: int) -> Iterator[Item]:
        tables = {
            who: (board.aircraft[who].area, board.aircraft[who].altitude, tuple(_shot_rows(board, shots)))
            for who, shots in found.items()
            if shots
        }
        for (area, altitude, rows), pilots in grouped(tables).items():
            where = f"{listed(map(campaign.called, pilots))}, {area_name(area)}, {title(altitude)}"
            yield Line(f"{where}, to Suppress" if suppressing else where, "bold")
            yield Columns([("  At", "With", "Range", "One", "All", ""), *rows], "~<>>>~", headed=True)
        yield from _without_shots(campaign, found)
        if tables:
            yield Line(_ONE_AND_ALL, "dim", 0)
            yield from _at_bogeys([each.escalation for shots in found.values() for each in shots if each.escalation])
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


def _at_bogeys(costs: list[Escalation]) -> Iterator[Line]:
    if costs:
        yield Line("A Bogey's odds hold if it proves to be a plain Bandit, with no modifier.", "dim", 0)
    worst_first = sorted(costs, key=lambda each: -each.ops)
    yield from notice_lines(dict.fromkeys(note for each in worst_first for note in each.warnings))


def _shot_rows(board: Board, shots: Sequence[ShotOdds]) -> Iterator[tuple[str, ...]]:
    """The likeliest first, but any that has a price after all that have none. Twin counters share a row."""
    ranked = sorted(shots, key=lambda each: (len(price_marks(each.escalation)), -each.one, -each.salvo))
    alike = grouped({shot: _shot_cells(board, shot) for shot in ranked})
    for (name, *cells), twins in alike.items():
        yield f"  {' '.join(each.key for each in twins)} {name}".rstrip(), *cells


def _shot_cells(board: Board, shot: ShotOdds) -> tuple[str, ...]:
    name = board.enemies[shot.key].name if shot.key in board.enemies else ""
    means = title(shot.weapon) if shot.weapon in (*DEEDS, "Cannon") else f"{shot.carried}x{shot.weapon}"
    marks = [f"Overkill {percent(shot.overkill)}"] if shot.overkill else price_marks(shot.escalation)
    notes = "  ".join(filter(None, (facts.working(shot.modifiers), *map(glued, marks))))
    return name, means, str(shot.range), percent(shot.one), percent(shot.salvo), notes


def price_marks(cost: Escalation | None) -> list[str]:
    marks = []
    if cost and cost.ops:
        marks.append(f"! Ops {cost.ops:+}, DEFEAT" if cost.defeat else f"! Ops {cost.ops:+}")
    if cost and cost.unidentified:
        marks.append("! no ID")
    return marks


def range_page(one: Area, other: Area, distance: int, *, assumed: bool, speller: Speller) -> Page:
    lines = [Line(f"{area_name(one)} to {area_name(other)}: Range {distance}")]
    if assumed:
        lines.append(Line("! This rests on edges that the rulebook does not state. Check your board.", "yellow"))
        lines += remedies.lines([Step(Show("layout"), "See")], speller, "yellow")
    return page({"range": distance, "assumed": assumed}, lines)


def _neighbour(neighbour: Neighbour) -> str:
    return glued(area_name(neighbour.area)) + ("?" if neighbour.assumed else "")


def layout_page(found: dict[Area, list[Neighbour]], speller: Speller) -> Page:
    rows = [(area_name(area), SHORT[area], ", ".join(map(_neighbour, near))) for area, near in found.items()]
    lines: list[Item] = [
        Columns([("Area", "Type", "Touches"), *rows], "<<~", headed=True),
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


def threats_page(campaign: Campaign, board: Board, outlook: Threats) -> Page:
    def lines(_width: int) -> Iterator[Item]:
        called = campaign.called(outlook.pilot)
        if outlook.damaged:
            yield Line(f"{called} is Damaged: the chance that he is shot down", "bold")
        else:
            yield Line(f"{called}: the chance of Damage or worse", "bold")
        if now := outlook.now:
            where = f"{area_name(now.area)}, {title(now.altitude)}"
            yield Line(f"This Turn, in the {where}: {'  '.join(_danger(now))}".rstrip())
        places = [place for place in outlook.places if place.legal]
        yield Line("After this last Turn, no enemy fires." if outlook.last else f"In Turn {board.turn + 1}:")
        if outlook.blast or not outlook.last:
            yield _table(places)
        yield from (Line(note, "dim", 0) for note in _key(board, outlook, [*places, *filter(None, [outlook.now])]))

    def data() -> dict[str, object]:
        return {
            "pilot": outlook.pilot,
            "places": [_place_data(place) for place in outlook.places],
            "now": outlook.now and _place_data(outlook.now),
            "damaged": outlook.damaged,
            "last_turn": outlook.last,
            "arriving": outlook.arriving,
            "blast": outlook.blast,
        }

    return Page(data, lines)


def _table(places: list[Place]) -> Columns:
    heights = dict.fromkeys(place.altitude for place in places)
    rows = {"": ["Area", *(cell for altitude in heights for cell in (title(altitude), ""))]}
    for place in places:
        rows.setdefault(place.area, [area_name(place.area)]).extend(_danger(place))
    return Columns(list(rows.values()), "<" + ">~" * len(heights), headed=True)


def _place_data(place: Place) -> dict[str, object]:
    threats = [{"enemy": key, "risk": risk, "closes": closes} for key, risk, closes in place.threats]
    return place._asdict() | {"threats": threats}


def _danger(place: Place) -> tuple[str, str]:
    causes = [f"{key}+" if closes else key for key, risk, closes in place.threats if risk is not None]
    if bogeys := sum(each.risk is None for each in place.threats):
        causes.append(glued(counted(bogeys, "Bogey")))
    if place.arrivals:
        causes.append(glued(f"{place.arrivals} new"))
    if place.blast:
        causes.insert(0, "blast")
    if place.unknown:
        return f"{percent(place.risk)} + unknown" if place.risk else "unknown", " ".join(causes)
    return percent(place.risk) if causes else "-", " ".join(causes)


def _key(board: Board, outlook: Threats, places: list[Place]) -> Iterator[str]:
    threats = [each for place in places for each in place.threats]
    if threats or any(place.arrivals for place in places):
        yield "That is if all who can pick him do, and he only Decoys."
    if any(each.closes for each in threats):
        yield "+ closes in first."
    if any(each.risk is None for each in threats):
        yield "Those Bogeys would show themselves, as Objectives or as any counter in the cup."
    if any(place.arrivals for place in places):
        yield "new: drawn for the Center as the Turn starts."
    if outlook.blast:
        yield f"The nuclear weapon goes off {percent(outlook.blast)} of the time, and Destroys all in the Center."
        if not outlook.last:
            yield "The figures allow for that, and for its EMP."
    unknown = any(place.unknown for place in places)
    if unknown and board.step == "placement":
        yield "unknown: the Bandits are drawn only after the Aircraft are placed."
    elif unknown:
        yield "unknown: the sheet's cup, or a counter's numbers, are not typed in."
