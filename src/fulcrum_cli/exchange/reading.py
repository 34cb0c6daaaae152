"""Tables into a box, with every mistake named by its tab, row and column."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from fulcrum_cli.exchange import cells, headers
from fulcrum_cli.exchange.cells import Rows, Tabs
from fulcrum_cli.exchange.columns import BadPart, Column
from fulcrum_cli.exchange.layouts import ADDRESS, CARD, GUIDE, PART, Layout, Place
from fulcrum_cli.model.box import GCI_CREWS, SHELVES, Box, Shelf
from fulcrum_cli.model.cards import Side
from fulcrum_cli.model.data import Card
from fulcrum_cli.model.errors import Ambiguous, BadValue
from fulcrum_cli.model.names import did_you_mean, fold, listed
from fulcrum_cli.model.remedies import Add
from fulcrum_cli.model.sheet import Duration, Space, Zone
from fulcrum_cli.model.wants import NONE


class Mistakes(Exception):
    def __init__(self, mistakes: list[str]) -> None:
        self.mistakes = mistakes


class _Draft:
    """A card or a part of one, as its rows have given it so far."""

    def __init__(self, kind: Any, name: Any, where: str) -> None:
        self.kind, self.name, self.where = kind, name, where
        self.values: dict[str, Any] = {}
        self.rows: dict[str, str] = {}  # where each key was given
        self.parts: dict[tuple[Any, ...], _Draft] = {}


class _Row:
    """A row's values, by what they are about and by key."""

    def __init__(
        self, where: str, filled: list[tuple[int, object]], places: dict[int, Place], mistakes: list[str]
    ) -> None:
        self.where, self.places, self.mistakes = where, places, mistakes
        self.values: dict[str, dict[str, Any]] = {ADDRESS: {}, CARD: {}, PART: {}}
        self.spoiled: set[tuple[str, str]] = set()
        texts: dict[tuple[str, str], tuple[Column, dict[str, str]]] = {}
        for at, cell in filled:
            about, column, part = places[at]
            try:
                texts.setdefault((about, column.key), (column, {}))[1][part] = cells.text_of(cell)
            except BadValue as error:
                self.blame(about, column.key, error.message, part)
        for (about, key), (column, parts) in texts.items():
            try:
                if (about, key) not in self.spoiled:
                    self.values[about][key] = column.read(parts)
            except BadPart as error:
                self.blame(about, key, error.message, error.part)

    def blame(self, about: str, key: str, message: str, part: str = "") -> None:
        own = {each.part: at for at, each in self.places.items() if (each.about, each.column.key) == (about, key)}
        column = key
        if own:
            at = own.get(part, min(own.values()))
            column = f"{cells.letters(at)} ({self.places[at].column.head_of(self.places[at].part)})"
        self.mistakes.append(f"{self.where}, column {column}: {message}")
        self.spoiled.add((about, key))

    def address(self, layout: Layout) -> list[Any] | None:
        """The card's name, and which part of it this is. A track whose space is none has no spaces."""
        if any(about == ADDRESS for about, _ in self.spoiled):
            return None
        given, has_part = self.values[ADDRESS], bool(self.values[PART])
        if layout.shelf is GCI_CREWS and has_part:
            given.setdefault("level", "average")
        for column in layout.address if has_part or layout.of_a_sheet else layout.address[:1]:
            no_spaces = column.key == "space" and column.key in given and not has_part
            if given.get(column.key, NONE) is NONE and not no_spaces:
                self.blame(ADDRESS, column.key, f"this row needs its {column.head}.")
                return None
        return [given.get(column.key, NONE) for column in layout.address]


def read(tabs: Tabs, file: str, shelf: Shelf[Any] | None = None) -> tuple[Box, list[str]]:
    """The cards, and notices. `file` is the file's name less its ending; a CSV file's one tab has no name."""
    reader, tables = _Reader(), 0
    for tab, rows in tabs.items():
        if fold(tab) == GUIDE or all(cells.is_blank(cell) for row in rows for cell in row):
            continue
        found = headers.likeliest(rows, tab, file, shelf)
        hinted = [layout for layout in headers.named(tab) if shelf in (None, layout.shelf)]
        if len(found) > 1:
            kinds = listed(dict.fromkeys(header.layout.word for header in found), "or")
            subject = f"tab {tab} of {file}" if tab else file
            raise Ambiguous(f"The header of {subject} would suit several kinds: {kinds}.", Add("kind", "Say which"))
        if found:
            reader.table(tab, rows, found[0].layout, found[0].row)
            tables += 1
        elif hinted:
            heads = listed(column.head for column in hinted[0].address)
            reader.mistakes.append(f"tab {tab}: no row is a header with {heads}.")
        elif not headers.named(tab):
            reader.notices.append(f"Tab {tab} was passed over: it has no header of cards.")
    if not tables and not reader.mistakes:
        reader.mistakes.append("no row is a header. One needs name (number, for Targets), and then the cards' keys.")
    box = reader.box()
    if reader.mistakes:
        raise Mistakes(reader.mistakes)
    return box, reader.notices


class _Reader:
    def __init__(self) -> None:
        self.mistakes: list[str] = []
        self.notices: list[str] = []
        self.drafts: dict[str, dict[str, _Draft]] = {shelf.key: {} for shelf in SHELVES}

    def table(self, tab: str, rows: Rows, layout: Layout, top: int) -> None:
        lead, header = f"tab {tab}, " if tab else "", rows[top]
        places = self._places(lead, rows, layout, top)
        for number, row in enumerate(rows[top + 1 :], top + 2):
            filled = [(at, cell) for at, cell in enumerate(row) if cell != "" and not cells.is_blank(cell)]
            if not filled or cells.is_comment(filled[0][1]) or row == header:
                continue
            where = f"{lead}row {number}"
            if cells.is_total(filled[0][1]):
                self.notices.append(f"Row {number} of {layout.tab} is a total. It was passed over.")
            elif filled[-1][0] >= len(header):
                self.mistakes.append(
                    f"{where}, column {cells.letters(filled[-1][0])}: the row is longer than the header. "
                    "Put quotation marks around a cell that holds a comma."
                )
            elif known := [(at, cell) for at, cell in filled if at in places]:
                self._enter(_Row(where, known, places, self.mistakes), layout)

    def _places(self, lead: str, rows: Rows, layout: Layout, top: int) -> dict[int, Place]:
        places: dict[int, Place] = {}
        spare, heads = [], [place.column.head_of(place.part) for place in layout.places.values()]
        for at, cell in enumerate(rows[top]):
            head = "" if cells.is_blank(cell) else str(cell).strip()[:40]
            place = layout.places.get(fold(head))
            if place and place in places.values():
                self.mistakes.append(f"{lead}row {top + 1}, column {cells.letters(at)}: {head} is there twice.")
            elif place:
                places[at] = place
            elif head:
                spare.append(f"Column {cells.letters(at)}, '{head}', is no key of {layout.tab}.")
                spare[-1] += f" It was passed over.{did_you_mean(head, heads)}"
            elif any(not cells.is_blank(row[at]) for row in rows[top:] if at < len(row)):
                spare.append(f"Column {cells.letters(at)} of {layout.tab} has no head. It was passed over.")
        self.notices += spare
        return places

    def _enter(self, row: _Row, layout: Layout) -> None:
        if not (address := row.address(layout)):
            return
        name, *within = address
        drafts = {CARD: self._card(layout.shelf, name, row.where)}
        if within and within[0] is not NONE:
            key = (layout.part, fold(within[0]), *within[1:])
            drafts[PART] = drafts[CARD].parts.setdefault(key, _Draft(layout.part, within, row.where))
        for about, draft in drafts.items():
            for key_name, value in row.values[about].items():
                if draft.values.setdefault(key_name, value) != value:
                    row.blame(about, key_name, f"{draft.rows[key_name]} gives {name} another value. Keep one.")
                draft.rows.setdefault(key_name, row.where)

    def _card(self, shelf: Shelf[Any], name: str, where: str) -> _Draft:
        return self.drafts[shelf.key].setdefault(fold(name), _Draft(type(shelf.blank), name, where))

    def box(self) -> Box:
        shelves = {
            key: {each.name: self._whole(each) for each in drafts.values()} for key, drafts in self.drafts.items()
        }
        return replace(Box(), **shelves)

    def _whole(self, card: _Draft) -> Any:
        nested: dict[str, Any] = {}
        tracks: dict[str, list[_Draft]] = {}
        for part in card.parts.values():
            name = part.name[0]
            if part.kind is Side:
                nested[name] = self._made(part)
            elif part.kind is Duration:
                nested.setdefault("lengths", {})[name] = self._made(part)
            elif part.kind is Zone:
                nested["zones"] = (*nested.get("zones", ()), self._made(part, name=name))
            else:
                tracks.setdefault(name, []).append(part)
        if tracks:
            nested["tracks"] = {track: self._track(spaces) for track, spaces in tracks.items()}
        for key in nested.keys() & card.values.keys():
            self.mistakes.append(f"{card.rows[key]}, column {key}: other rows give this too. Empty the cell.")
        return self._made(card, **nested)

    def _track(self, rows: Sequence[_Draft]) -> tuple[Space, ...]:
        spaces = sorted((row for row in rows if row.name[1] is not NONE), key=lambda row: int(row.name[1]))
        for number, space in enumerate(spaces, 1):
            if space.name[1] != number:
                self.mistakes.append(f"{space.where}, column space: this track has no row for space {number}.")
                break
        return tuple(map(self._made, spaces))

    def _made(self, draft: _Draft, **more: Any) -> Any:
        values = {key: value for key, value in draft.values.items() if value is not NONE}
        if len(values) < len(draft.values) and issubclass(draft.kind, Card):
            lacking = draft.values.keys() - values.keys() - {"complete"}
            values["absent"] = tuple(key for key in draft.kind.__struct_fields__ if key in lacking)
        try:
            return draft.kind(**values | more)
        except ValueError as error:
            key = next((word for word in str(error).lower().split() if word in draft.rows), None)
            self.mistakes.append(f"{draft.rows[key]}, column {key}: {error}." if key else f"{draft.where}: {error}.")
            return None
