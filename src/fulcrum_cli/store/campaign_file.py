"""`NAME.toml`: the present state, readable and editable."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec

from fulcrum_cli.model.actions.tools import Rebuild
from fulcrum_cli.model.board import Board
from fulcrum_cli.model.campaign import FORMAT, GCI, Campaign, Mission
from fulcrum_cli.model.cards.box import PILOTS, Box
from fulcrum_cli.model.errors import Damaged
from fulcrum_cli.model.journal import Document
from fulcrum_cli.model.names import slug
from fulcrum_cli.model.remedies import Remedy, Step
from fulcrum_cli.model.vocabulary import LEVELS, RULINGS, TRACKS
from fulcrum_cli.store import box_cache, changes, migrations, schema, toml_text

HEADER = "A fulcrum campaign. Edit any value but format and entry: the next command journals the change."
REBUILD = Step(Rebuild(), "Correct the file, or restore it from its journal with")


class State(NamedTuple):
    campaign: Campaign
    document: Document
    hash: str


class Contents(NamedTuple):
    state: State
    stamp: str
    comments: list[str]


def document_of(campaign: Campaign) -> Document:
    return {"format": FORMAT, **msgspec.json.decode(msgspec.json.encode(campaign))}


def state_of(campaign: Campaign) -> State:
    document = document_of(campaign)
    return State(campaign, document, changes.state_hash(document))


def validate(document: Document) -> Campaign:
    """Return the campaign in a document, or raise `schema.Invalid`."""
    campaign = schema.convert({key: value for key, value in document.items() if key != "format"}, Campaign)
    if problems := list(_contradictions(campaign)):
        raise schema.Invalid(problems)
    return campaign


def restore(document: Document, what: str, *remedies: Remedy) -> State:
    try:
        return state_of(validate(document))
    except schema.Invalid as invalid:
        raise Damaged("\n  ".join((f"{what}:", *invalid.problems[:20])), *remedies) from None


# The file last read or written. A run of commands in one process then parses nothing twice.
_recent: dict[bytes, Contents] = {}
_written: list[tuple[Box, bytes]] = []  # its cards, which seldom change, and their text


def _keep(data: bytes, contents: Contents) -> None:
    _recent.clear()
    _recent[data] = contents


def _parse(data: bytes, path: Path, cache: Path | None) -> Document:
    """Parse a campaign file. Its cards, which come last and are most of it, are taken from the cache if they can be."""
    head, mark, rest = data.partition(b"\n[cards")
    if cache and (cards := box_cache.find(cache, text := mark[1:] + rest)):
        document = toml_text.parse(head, path, REBUILD)
        if "cards" not in document:
            _written[:] = [(cards, text)]
            return document | {"cards": msgspec.json.decode(msgspec.json.encode(cards))}
    return toml_text.parse(data, path, REBUILD)


def decode(data: bytes, path: Path, cache: Path | None = None) -> Contents:
    if data not in _recent:
        document = _parse(data, path, cache)
        stamp = str(document.pop(next((key for key in document if key.lower() == "entry"), ""), ""))
        if document["format"] == 1:
            document = migrations.migrated_campaign(document)
        state = restore(document, f"{path} has mistakes", REBUILD)
        only_header = data.count(b"#") == 1 and HEADER.encode() in data
        comments = [] if only_header else [each for each in toml_text.comments(data) if each != HEADER]
        _keep(data, Contents(state, stamp, comments))
    return _recent[data]


def encode(state: State, stamp: str, cache: Path | None = None) -> bytes:
    document, cards = {"format": FORMAT, "entry": stamp} | state.document, state.campaign.cards
    table = {"cards": document.pop("cards")}
    if not _written or _written[0][0] != cards:
        _written[:] = [(cards, toml_text.dump(table).encode())]
        if cache:
            box_cache.offer(cache, _written[0][1], cards)
    data = f"# {HEADER}\n{toml_text.dump(document)}\n".encode() + _written[0][1]
    _keep(data, Contents(state, stamp, []))
    return data


def _contradictions(campaign: Campaign) -> Iterator[str]:
    """Yield the breaches of what the rules rely on, and the types cannot say."""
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
