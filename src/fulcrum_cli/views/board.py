"""The Tactical Display in plain characters, with its counters listed below it."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from fulcrum_cli.model.board import STEP_NAMES, Board, Enemy
from fulcrum_cli.model.box import ENEMIES
from fulcrum_cli.model.campaign import Campaign, Mission
from fulcrum_cli.model.display import SHORT
from fulcrum_cli.model.names import commas
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.model.situation import Situation
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.views import board_odds
from fulcrum_cli.views.page import Line, Page, cells, glued, harmless, listing, pad, page
from fulcrum_cli.views.result import PRACTICE, next_line
from fulcrum_cli.views.speller import Speller

_GRID = """
 .   nnw  .   nne  .
wnw  pnw  pn  pne ene
 .    .   an   .   .
pw    aw  c   ae   pe
 .    .   as   .   .
wsw  psw  ps  pse ese
 .   ssw  .   sse  .
"""
KEY = "H High, L Low, s Site, b Bandit, * Objective, ? Bogey. North is up."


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
    def lines(width: int) -> Iterator[Line]:
        yield Line(_heading(campaign, mission, board, situation), "bold")
        yield from _map(campaign, board, mission.airborne, width)
        yield from [] if brief else [Line(KEY, "dim", 0)]
        yield from _aircraft(campaign, mission, board, situation)
        yield from () if brief else _enemies(campaign, board, situation)
        for each in board.declared:
            yield Line(f"Declared: {campaign.called(each.pilot)}, {', '.join(each.weapons)} at {each.at}")
        for each in board.falling:
            yield Line(f"! {each.weapons[0]} is falling on the Center, and is rolled as this Turn ends.", "yellow")
        if board.emp == board.turn > 0:
            yield Line("! EMP: the two middle rings fire at Range 0 only, and nothing marked R fires there.", "yellow")
        if mission.incoming and situation.offers:
            attack = mission.incoming
            yield Line(f"{board.label(attack.enemy)} is firing at {campaign.called(attack.pilot)}", "bold")
            yield from board_odds.offer_lines(situation.offers)
        yield from [Line(PRACTICE, "yellow")] if campaign.practice and step else []
        yield from next_line(step, speller)

    return Page(lambda: board_data(mission, board, situation) | {"next": step and speller.name(step.action)}, lines)


def result_extra(mission: Mission, board: Board, situation: Situation) -> Page:
    """What a command adds to its answer while the board is in use: its state, and the answers to an attack."""
    offers = board_odds.offer_lines(situation.offers) if situation.offers else ()
    return page({"board": board_data(mission, board, situation)}, offers)


def board_data(mission: Mission, board: Board, situation: Situation) -> dict[str, Any]:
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
        "incoming": attack
        and situation.offers
        and {"enemy": attack.enemy, "pilot": attack.pilot, "range": attack.range}
        | board_odds.offers_data(situation.offers),
    }


def _heading(campaign: Campaign, mission: Mission, board: Board, situation: Situation) -> str:
    fighting = board.turn and board.step != "home-bound"
    parts = (
        campaign.target_name(mission.target),
        f"Turn {board.turn} of {situation.turns}: " * bool(fighting) + STEP_NAMES[board.step],
        "Destroyed" if mission.detonated else situation.hits_needed and f"Hits {mission.hits}/{situation.hits_needed}",
        situation.objectives_needed and f"Objectives {mission.objectives}/{situation.objectives_needed}",
    )
    return "  ".join(glued(str(part)) for part in parts if part)


def tag(campaign: Campaign, who: str) -> str:
    """The callsign's number, if nobody else on the roster has it."""
    number = who.rpartition("-")[2]
    return number if sum(other.rpartition("-")[2] == number for other in campaign.pilots) == 1 else who


def _token(key: str, enemy: Enemy) -> str:
    return key + ("?" if enemy.kind == "bogey" else "*" if enemy.objective else "")


def _map(campaign: Campaign, board: Board, airborne: Sequence[str], width: int) -> Iterator[Line]:
    tokens: dict[str, list[str]] = {short: [] for short in SHORT.values()}
    for who, position in sorted(board.aircraft.items()):
        tokens[SHORT[position.area]] += [tag(campaign, who) + position.altitude[0].upper()] * (who in airborne)
    for key, enemy in board.in_order.items():
        tokens[SHORT[enemy.area]].append(_token(key, enemy))
    inner = min(width, 80) // 5 - 2
    for row in _GRID.strip().splitlines():
        columns = [[] if short == "." else _cell(short, tokens[short], inner) for short in row.split()]
        for pieces in zip_longest(*columns):
            yield Line("".join(f"[{piece}]" if piece else " " * (inner + 2) for piece in pieces), hang=None)


def _cell(short: str, tokens: list[str], inner: int) -> list[str]:
    rows = [f"{short}:" if tokens else short]
    for token in map(harmless, tokens):
        if cells(f"{rows[-1]} {token}") > inner:
            rows.append("")
        rows[-1] += f" {token[: inner - 1]}"
    return [pad(row, inner) for row in rows]


def _aircraft(campaign: Campaign, mission: Mission, board: Board, situation: Situation) -> Iterator[Line]:
    rows = []
    for who, flier in situation.fliers.items():
        sortie, position = mission.flight[who], board.aircraft.get(who)
        notes = (
            sortie.state == "damaged" and "Damaged",
            who == mission.leader and "leads",
            flier.sa and glued(f"{flier.sa} SA"),
            sortie.escorting and glued(f"Escorts {sortie.escorting}"),
            *(each.technique for each in sortie.rec),
            *(glued(f"{count}x{name}") for name, count in (sortie.weapons or {}).items()),
        )
        where = f"{SHORT[position.area]} {title(position.altitude)}" if position else "-"
        stress = f"{title(flier.status)} {campaign.pilots[who].stress}"
        rows.append((campaign.called(who), where, title(flier.speed), stress, commas(notes)))
    yield from listing(rows, "<<<<")
    if situation.gci_sa and campaign.gci:
        yield Line(f"{campaign.gci.name} (GCI): {situation.gci_sa} SA")


def _enemies(campaign: Campaign, board: Board, situation: Situation) -> Iterator[Line]:
    rows = []
    for key, enemy in board.in_order.items():
        if enemy.kind == "bogey":
            continue
        card = ENEMIES.get(campaign.cards, enemy.name)
        armed = card.attack and not card.bomber and (enemy.kind == "site" or not enemy.objective)
        notes = (
            armed and card.range is not None and glued(f"Range {card.range}"),
            enemy.kind == "site" and card.altitude and len(set(card.altitude)) == 1 and title(card.altitude[0]),
            card.radar and "Radar",
            card.bomber and "Bomber",
            card.very_high and "V",
            card.defense and glued(f"{card.defense:+} to hit"),
            enemy.red and "red: " + " ".join(SHORT[area] for area in enemy.red),
            key in situation.lacking_angles and "Angle not given",
        )
        attack = "/".join(map(str, card.attack or ())) if armed else "-"
        rows.append((_token(key, enemy), enemy.name, SHORT[enemy.area], attack, commas(notes)))
    yield from listing(rows, "<<<<")
