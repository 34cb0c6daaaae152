"""`NAME.toml`: the present state, readable and editable."""

from pathlib import Path
from typing import NamedTuple

import msgspec

from fulcrum_cli.model.actions.tools import Rebuild
from fulcrum_cli.model.campaign import FORMAT, Campaign
from fulcrum_cli.model.cards.box import Box
from fulcrum_cli.model.errors import Damaged
from fulcrum_cli.model.journal import Document
from fulcrum_cli.model.remedies import Remedy, Step
from fulcrum_cli.store import box_cache, changes, migrations, schema, toml_text
from fulcrum_cli.store.contradictions import contradictions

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
    """Raises `schema.Invalid`."""
    campaign = schema.convert({key: value for key, value in document.items() if key != "format"}, Campaign)
    if problems := list(contradictions(campaign)):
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
    """The cards come last, and are most of the file. If they are as this program wrote them, they may be cached."""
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
