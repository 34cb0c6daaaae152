"""What the types cannot say of a campaign, and the rules rely on."""

from collections.abc import Iterator

from fulcrum_cli.model.board import Board
from fulcrum_cli.model.campaign import GCI, Campaign, Mission
from fulcrum_cli.model.cards.box import PILOTS
from fulcrum_cli.model.names import slug
from fulcrum_cli.model.vocabulary import LEVELS, RULINGS, TRACKS


def contradictions(campaign: Campaign) -> Iterator[str]:
    yield from _in_the_roster(campaign)
    yield from _in_the_calendar(campaign)
    if campaign.mission:
        yield from _in_the_mission(campaign, campaign.mission)


def _in_the_roster(campaign: Campaign) -> Iterator[str]:
    for who, pilot in campaign.pilots.items():
        card = PILOTS.get(campaign.cards, pilot.callsign)
        if who != slug(pilot.callsign) or who == GCI:
            yield f"pilots.{who}: '{pilot.callsign}' has another id. A callsign is changed by renaming him, not here."
        elif not any(map(card.side, LEVELS)):
            yield f"pilots.{who}: cards.pilots has no side for '{pilot.callsign}'."
    for post, holder in (("co", campaign.co), ("zampolit", campaign.zampolit)):
        if holder and holder not in campaign.present:
            yield f"{post}: '{holder}' is not the id of a Pilot with the squadron."
    if campaign.co and campaign.co == campaign.zampolit:
        yield "zampolit: the CO cannot also be the Zampolit."


def _in_the_calendar(campaign: Campaign) -> Iterator[str]:
    if campaign.day > campaign.days:
        yield f"day: {campaign.day} is beyond days, which is {campaign.days}."
    yield from (f"tracks: lacks the key {track}." for track in TRACKS if track not in campaign.tracks)
    for name, value in campaign.rulings.items():
        if value not in RULINGS[name]:
            yield f"rulings.{name}: choose {' or '.join(RULINGS[name])}."
    if (campaign.phase == "mission") != bool(campaign.mission):
        yield 'phase: it is "mission" exactly when there is a [mission] table.'
    if (campaign.phase == "ended") != bool(campaign.outcome):
        yield 'phase: it is "ended" exactly when there is an [outcome] table.'


def _in_the_mission(campaign: Campaign, mission: Mission) -> Iterator[str]:
    yield from (f"mission.flight.{who}: no Pilot has this id." for who in mission.flight if who not in campaign.pilots)
    if mission.leader and mission.leader not in mission.flight:
        yield f"mission.leader: '{mission.leader}' is not in mission.flight."
    if mission.board:
        yield from _on_the_board(mission, mission.board)
    if mission.gci and not campaign.gci:
        yield "mission.gci: the squadron has no GCI Crew."


def _on_the_board(mission: Mission, board: Board) -> Iterator[str]:
    named = (*board.aircraft, *(each.pilot for each in (*board.declared, *board.falling)))
    yield from (f"mission.board: '{who}' is not in mission.flight." for who in named if who not in mission.flight)
    if board.incoming and board.incoming.pilot not in board.aircraft:
        yield f"mission.board.incoming: '{board.incoming.pilot}' is not in mission.board.aircraft."
    if any(int(key[1:]) > board.serial for key in board.enemies):
        yield "mission.board.serial: it must be at least the number in every enemy's id."
