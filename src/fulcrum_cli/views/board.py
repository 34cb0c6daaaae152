"""`board`: the Tactical Display, with its counters listed below it."""

from collections.abc import Iterable, Iterator, Sequence

from fulcrum_cli.model.board import STEP_NAMES, Board, Enemy
from fulcrum_cli.model.campaign import Campaign, Mission
from fulcrum_cli.model.cards.box import ENEMIES
from fulcrum_cli.model.cards.schema import EnemyCard
from fulcrum_cli.model.display import ALL_AREAS, Area, map_names
from fulcrum_cli.model.names import listed
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.odds.results import Situation
from fulcrum_cli.views import board_counters, board_odds
from fulcrum_cli.views.page import STATUS_STYLES, Columns, Item, Line, Page, page
from fulcrum_cli.views.remedies import Speller
from fulcrum_cli.views.result import PRACTICE, next_line
from fulcrum_cli.views.text import glued


def board_page(
    campaign: Campaign,
    mission: Mission,
    board: Board,
    situation: Situation,
    step: Step | None,
    speller: Speller,
    *,
    brief: bool,
) -> Page:
    def lines(_width: int) -> Iterator[Item]:
        from fulcrum_cli.views.board_map import Map

        yield Line("  ".join(map(glued, _heading(campaign, mission, board, situation))), "bold")
        yield from in_force(campaign, situation)
        yield Map({area: list(_counters(campaign, board, area, mission.airborne)) for area in ALL_AREAS})
        yield from _aircraft(campaign, mission, board, situation)
        if not brief:
            yield from enemy_lines(campaign, board, situation)
        yield from _under_way(campaign, mission, board, situation)
        yield from _choices(campaign, board, situation)
        if campaign.practice and step:
            yield Line(PRACTICE, "yellow")
        yield from next_line(step, speller)

    return Page(lambda: board_data(mission, board, situation) | {"next": step and speller.name(step.action)}, lines)


def result_extra(campaign: Campaign, mission: Mission, board: Board, situation: Situation, *, new: bool) -> Page:
    """What a command adds to its answer while the board is in use: its state, and the answers to an attack.

    The command's own facts tell of an attack that is `new`.
    """
    lines = _incoming(campaign, mission, board, situation, headed=not new)
    return page({"board": board_data(mission, board, situation)}, lines)


def board_data(mission: Mission, board: Board, situation: Situation) -> dict[str, object]:
    aircraft = {
        who: {"area": at and at.area, "altitude": at and at.altitude, **flier._asdict()}
        | {"state": mission.flight[who].state, "weapons": mission.flight[who].weapons}
        | {"escorting": mission.flight[who].escorting}
        for who, flier in situation.fliers.items()
        for at in [board.aircraft.get(who)]
    }
    enemies = {
        key: {field: getattr(enemy, field) for field in ("kind", "name", "area", "objective", "red")}
        for key, enemy in board.in_order.items()
    }
    attack = mission.incoming
    return {
        "step": board.step,
        "turn": board.turn,
        "turns": situation.turns,
        "hits": mission.hits,
        "objectives": mission.objectives,
        "aircraft": aircraft,
        "enemies": enemies,
        "gci_sa": situation.gci_sa,
        "emp": board.emp == board.turn > 0,
        "condition": situation.condition,
        "order": situation.order,
        "activation_range": situation.activation_range,
        "modifiers": [each._asdict() for each in situation.modifiers],
        "moves": situation.moves,
        "tactics": situation.tactics,
        "incoming": attack
        and situation.offers
        and {"enemy": attack.enemy, "pilot": attack.pilot, "range": attack.range}
        | board_odds.offers_data(situation.offers),
    }


def _heading(campaign: Campaign, mission: Mission, board: Board, situation: Situation) -> Iterator[str]:
    yield campaign.target_name(mission.target)
    if board.turn and board.step != "home-bound":
        yield f"Turn {board.turn} of {situation.turns}: {STEP_NAMES[board.step]}"
    else:
        yield STEP_NAMES[board.step]
    yield from score(mission, situation)


def score(mission: Mission, situation: Situation) -> Iterator[str]:
    if mission.detonated:
        yield "Destroyed"
    elif situation.hits_needed:
        yield f"Hits {mission.hits}/{situation.hits_needed}"
    if situation.objectives_needed:
        yield f"Objectives {mission.objectives}/{situation.objectives_needed}"


def in_force(campaign: Campaign, situation: Situation) -> Iterator[Line]:
    if situation.condition and situation.order:
        reach = "none" if situation.activation_range is None else situation.activation_range
        yield Line(
            f"Condition {title(situation.condition)}  Order: {title(situation.order)}  Activation Range: {reach}"
        )
    for source, text, pilots in situation.modifiers:
        whose = f" for {listed(pilots)}" if pilots else ""
        yield Line(f"{source}{whose}: {text}")


def _as_on_the_map(areas: Iterable[Area]) -> str:
    return ", ".join(glued(map_names(area)[1]) for area in areas)


def _choices(campaign: Campaign, board: Board, situation: Situation) -> Iterator[Item]:
    for areas, pilots in board_odds.grouped(situation.moves).items():
        who = listed(tag(campaign, each) for each in pilots)
        if board.step == "placement":
            yield Line(f"{who} may start in: {_as_on_the_map(areas)}")
        elif areas[1:] and board.step == "closing":
            yield Line(f"{who} must move to one of: {_as_on_the_map(areas)}")
        elif areas[1:]:
            yield Line(f"{who} may stay in {_as_on_the_map(areas[:1])}, or move to: {_as_on_the_map(areas[1:])}")
    if situation.tactics:
        yield Line("Intercept tactics:")
        yield Columns([(f"  {tactic}", text) for tactic, text in situation.tactics.items()], "<~")


def _under_way(campaign: Campaign, mission: Mission, board: Board, situation: Situation) -> Iterator[Item]:
    for each in board.declared:
        yield Line(f"Declared: {campaign.called(each.pilot)}, {', '.join(each.weapons)} at {each.at}")
    for each in board.falling:
        yield Line(f"! {each.weapons[0]} is falling on the Center, and is rolled as this Turn ends.", "yellow")
    if board.emp == board.turn > 0:
        yield Line("! EMP: the two middle rings fire at Range 0 only, and nothing marked R fires there.", "yellow")
    yield from _incoming(campaign, mission, board, situation, headed=True)


def _incoming(
    campaign: Campaign, mission: Mission, board: Board, situation: Situation, *, headed: bool
) -> Iterator[Item]:
    if (attack := mission.incoming) and situation.offers:
        if headed:
            yield Line(f"{board.label(attack.enemy)} is firing at {campaign.called(attack.pilot)}", "bold")
        yield from board_odds.offer_lines(situation.offers)


def tag(campaign: Campaign, who: str) -> str:
    """The callsign's number, if nobody else on the roster has it."""
    number = who.rpartition("-")[2]
    return number if sum(other.rpartition("-")[2] == number for other in campaign.pilots) == 1 else who


def _counters(campaign: Campaign, board: Board, area: Area, airborne: Sequence[str]) -> Iterator[Line]:
    for altitude, pilots in board_counters.aircraft(board, area, sorted(airborne)).items():
        yield Line(f"{', '.join(tag(campaign, who) for who in pilots)} {altitude}", "bold cyan")
    for kind, keys in board_counters.enemies(board, area).items():
        yield Line(f"{kind}{'s' if keys[1:] else ''} {' '.join(keys)}", board_counters.STYLES[kind])


def _aircraft(campaign: Campaign, mission: Mission, board: Board, situation: Situation) -> Iterator[Item]:
    rows = []
    for who, flier in situation.fliers.items():
        position = board.aircraft.get(who)
        where = f"{map_names(position.area)[1]} {title(position.altitude)}" if position else "-"
        stress = Line(f"{title(flier.status)} {campaign.pilots[who].stress}", STATUS_STYLES[flier.status])
        notes = ", ".join(map(glued, aircraft_notes(mission, who, flier.sa)))
        rows.append((campaign.called(who), where, title(flier.speed), stress, notes))
    if rows:
        yield Columns(rows, "~<<<~")
    if situation.gci_sa and campaign.gci:
        yield Line(f"{campaign.gci.name} (GCI): {situation.gci_sa} SA")


def aircraft_notes(mission: Mission, who: str, sa: int) -> Iterator[str]:
    sortie = mission.flight[who]
    if sortie.state == "damaged":
        yield "Damaged"
    if who == mission.leader:
        yield "leads"
    if sa:
        yield f"{sa} SA"
    if sortie.escorting:
        yield f"Escorts {sortie.escorting}"
    yield from (each.technique for each in sortie.rec)
    yield from (f"{count}x{name}" for name, count in (sortie.weapons or {}).items())


def enemy_lines(campaign: Campaign, board: Board, situation: Situation) -> Iterator[Item]:
    rows = []
    for key, enemy in board.in_order.items():
        if enemy.kind == "bogey":
            continue
        card = ENEMIES.get(campaign.cards, enemy.name)
        armed = key in situation.armed
        notes = list(map(glued, _enemy_notes(enemy, card, armed=armed)))
        if enemy.red:
            notes.append(f"{glued('Red Zone:')} {_as_on_the_map(enemy.red)}")
        if key in situation.lacking_angles:
            notes.append(glued("Angle not given"))
        attack = "/".join(map(str, card.attack)) if armed and card.attack else "?" if armed else "-"
        style = board_counters.STYLES[board_counters.kind_of(enemy)]
        rows.append((Line(key, style), enemy.name, map_names(enemy.area)[1], attack, ", ".join(notes)))
    if rows:
        yield Columns(rows, "<~<<~")


def _enemy_notes(enemy: Enemy, card: EnemyCard, *, armed: bool) -> Iterator[str]:
    if enemy.objective:
        yield "Objective"
    if armed and card.range is not None:
        yield f"Range {card.range}"
    if enemy.kind == "site" and card.altitude and len(set(card.altitude)) == 1:
        yield title(card.altitude[0])
    for mark, printed in (("Radar", card.radar), ("Bomber", card.bomber), ("V", card.very_high)):
        if printed:
            yield mark
    if card.defense:
        yield f"{card.defense:+} to hit"
