"""The box: `box.toml`, written by hand and never rewritten, over `remembered.toml`, which holds what was typed."""

import json
from functools import lru_cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from fulcrum_cli.model import limits
from fulcrum_cli.model.actions.tools import Show
from fulcrum_cli.model.campaign import FORMAT, blank_campaign
from fulcrum_cli.model.cards.box import CARD_TYPES, Box
from fulcrum_cli.model.errors import Damaged
from fulcrum_cli.model.journal import Document
from fulcrum_cli.model.names import fold
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.store import box_cache, disk, schema, toml_text
from fulcrum_cli.store.home import Home

PRACTICE = Path(__file__).parent.parent / "data" / "practice.toml"
HARD_PRACTICE = PRACTICE.with_name("practice_hard.toml")
HARD_SHEET = "Practice Hard Winter"
HEADER = "# Cards typed into fulcrum. This file is rewritten; cards written by hand belong in box.toml.\n"
REMEDY = Step(Show("problems"), "Correct the file in an editor. To see every mistake")


@lru_cache(maxsize=4)
def decode(data: bytes | None, path: Path) -> Box:
    if data and (cached := box_cache.find(path, data)):
        return cached
    box = from_document(toml_text.parse(data or b"", path, REMEDY), path)
    box_cache.offer(path, data or b"", box)
    return box


def from_document(document: Document, path: Path) -> Box:
    """Read a parsed box file. `complete = true` at its top says that no card has more than is written."""
    marks = {key: value for key, value in document.items() if fold(key) == "complete" and isinstance(value, bool)}
    tables = {key: value for key, value in document.items() if key not in ("format", *marks)}
    try:
        box = schema.tidied(tables, Box)
        if typos := _twins(box):
            raise schema.Invalid(typos)
    except schema.Invalid as invalid:
        raise Damaged("\n  ".join((f"{path} has mistakes:", *invalid.problems)), "Correct them in an editor.") from None
    for card_type in CARD_TYPES if any(marks.values()) else ():
        cards = {name: replace(card, complete=True) for name, card in card_type.of(box).items()}
        box = replace(box, **{card_type.key: cards})
    return box


def encode(box: Box, header: str = HEADER, path: Path | None = None) -> bytes:
    """Return a box as a file. If it is for `path`, a box that could not be read back is refused."""
    document = document_of(box)
    data = (header + toml_text.dump({"format": FORMAT, **document})).encode()
    if path:
        box_cache.offer(path, data, from_document(document, path))
    return data


def _twins(box: Box) -> list[str]:
    problems = []
    for card_type in CARD_TYPES:
        first: dict[str, str] = {}
        for name in card_type.of(box):
            if first.setdefault(fold(name), name) != name:
                problems.append(f"{schema.place((card_type.key, name))}: the same card as '{first[fold(name)]}'.")
    return problems


def read(path: Path) -> Box:
    return decode(disk.read(path, limits.FILE_BYTES), path)


def practice_layers(sheet: str) -> tuple[Box, ...]:
    """Return a sheet's practice cards. Only the hard campaign has its own, which would change the others' deals."""
    if sheet in (HARD_SHEET, blank_campaign().sheet):
        return read(PRACTICE), read(HARD_PRACTICE)
    return (read(PRACTICE),)


def layers(home: Home | None) -> tuple[Box, ...]:
    """The player's boxes, the weakest first. The practice set is never mixed with them."""
    return (read(home.remembered), with_whole_zones(read(home.box))) if home else ()


def with_whole_zones(box: Box) -> Box:
    """A sheet's zones that are written by hand, with all their Targets, say all that there is to say."""
    sheets = {
        name: replace(sheet, zones=tuple(replace(zone, complete=True) for zone in sheet.zones))
        for name, sheet in box.sheets.items()
        if sheet.zones and sheet.more_targets is None
    }
    return replace(box, sheets=box.sheets | sheets)


def document_of(box: Box) -> Document:
    """Return a box's plain values, with "none" for each key that a card does not have."""
    document: Document = json.loads(msgspec.json.encode(box), object_hook=_with_nones)
    return document


def _with_nones(table: Document) -> Document:
    if isinstance(table.get("absent"), list):
        table |= dict.fromkeys(table.pop("absent"), "none")
    return table
