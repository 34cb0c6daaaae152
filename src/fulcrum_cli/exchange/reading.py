"""Tables into a box, with every mistake named by its tab, row and column."""

from collections.abc import Collection, Sequence
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from fulcrum_cli.exchange import cells, layouts
from fulcrum_cli.exchange.cells import HiddenRow, Mistakes, Rows, Tabs, Unreadable
from fulcrum_cli.exchange.columns import BadPart, Column, columns_of
from fulcrum_cli.exchange.layouts import ADDRESS, CARD, PART, CellPlace, Layout
from fulcrum_cli.model import limits
from fulcrum_cli.model.cards.box import CARD_TYPES, GCI_CREWS, Box, CardType
from fulcrum_cli.model.cards.missing import NONE
from fulcrum_cli.model.cards.schema import Side
from fulcrum_cli.model.cards.sheet import MORE, Duration, Sheet, Zone
from fulcrum_cli.model.cards.track import Space
from fulcrum_cli.model.data import Card, Data
from fulcrum_cli.model.errors import Ambiguous, BadValue
from fulcrum_cli.model.names import counted, did_you_mean, fold, listed
from fulcrum_cli.model.remedies import Add
from fulcrum_cli.model.vocabulary import LEVELS

SPARE_COLUMNS = 20  # of a tab, that are named


class _Unread(NamedTuple):
    """A cell that could not be read."""

    where: str
    why: Unreadable

    def __str__(self) -> str:
        return f"{self.where}: {self.why.value}"


class _Draft:
    """A card or a part of one, as its rows have given it so far."""

    def __init__(self, kind: type[Data], name: Any, where: str) -> None:
        self.kind, self.name, self.where = kind, name, where
        self.values: dict[str, object] = {}
        self.rows: dict[str, str] = {}  # where each key was given
        self.unread: dict[str, _Unread] = {}  # by key
        self.headed: set[str] = set()  # the keys that its tables have a column for
        self.parts: dict[tuple[object, ...], _Draft] = {}


class _Row:
    """A row's values, by what they are about and by key."""

    def __init__(
        self, where: str, filled: list[tuple[int, object]], places: dict[int, CellPlace], mistakes: list[str]
    ) -> None:
        self.where, self.places, self.mistakes = where, places, mistakes
        self.values: dict[str, dict[str, object]] = {ADDRESS: {}, CARD: {}, PART: {}}
        self.spoiled: set[tuple[str, str]] = set()
        self.unread: dict[tuple[str, str], _Unread] = {}
        texts: dict[tuple[str, str], tuple[Column, dict[str, str]]] = {}
        for at, cell in filled:
            about, column, part = places[at]
            if isinstance(cell, Unreadable):
                self.unread[about, column.key] = _Unread(f"{where}, column {self._column(at)}", cell)
                continue
            try:
                texts.setdefault((about, column.key), (column, {}))[1][part] = cells.text_of(cell)
            except BadValue as error:
                self.blame(about, column.key, error.message, part)
        for (about, key), (column, parts) in texts.items():
            try:
                if (about, key) not in self.spoiled and (about, key) not in self.unread:
                    self.values[about][key] = column.read(parts)
            except BadPart as error:
                self.blame(about, key, error.message, error.part)

    def _column(self, at: int) -> str:
        return f"{cells.letters(at)} ({self.places[at].head})"

    def blame(self, about: str, key: str, message: str, part: str = "") -> None:
        own = {each.part: at for at, each in self.places.items() if (each.about, each.column.key) == (about, key)}
        column = self._column(own.get(part, min(own.values()))) if own else key
        self.mistakes.append(f"{self.where}, column {column}: {message}")
        self.spoiled.add((about, key))

    def address(self, layout: Layout) -> list[Any] | None:
        """The card's name, and which part of it this is. A track whose space is none has no spaces."""
        if any(about == ADDRESS for about, _ in self.spoiled):
            return None
        if unread := [cell for (about, _), cell in self.unread.items() if about == ADDRESS]:
            self.mistakes += [f"{cell}. Give it a value of its own." for cell in unread]
            return None
        given, has_part = self.values[ADDRESS], bool(self.values[PART])
        if layout.card_type is GCI_CREWS and has_part:
            given.setdefault("level", "average")
        for column in layout.address if has_part or layout.of_a_sheet else layout.address[:1]:
            no_spaces = column.key == "space" and column.key in given and not has_part
            if given.get(column.key, NONE) is NONE and not no_spaces:
                self.blame(ADDRESS, column.key, f"this row needs its {column.head}.")
                return None
        return [given.get(column.key, NONE) for column in layout.address]


def read(
    tabs: Tabs, file: str, card_type: CardType[Card] | None, notices: Sequence[str], other_files: Sequence[str]
) -> tuple[Box, list[str]]:
    """The cards, and the notices so far with its own. Files are named without their endings.

    A CSV file's one tab has no name, and other files of the same import may stand for its other tabs.
    """
    filled = {tab: sum(row.count("") < len(row) for row in rows) for tab, rows in tabs.items()}
    if sum(filled.values()) > limits.ROWS:
        raise Mistakes([f"it has more than the limit of {limits.ROWS:,} rows. Import fewer at a time."])
    reader = _TableReader(notices)
    for tab, rows in tabs.items():
        if not filled[tab]:
            continue
        found = layouts.likeliest(rows, tab, file, card_type)
        hinted = [layout for layout in layouts.named(tab) if card_type in (None, layout.card_type)]
        if len(found) > 1:
            kinds = listed(dict.fromkeys(header.layout.word for header in found), "or")
            subject = f"tab {tab} of {file}" if tab else file
            raise Ambiguous(f"The header of {subject} would suit several kinds: {kinds}.", Add("kind", "Say which"))
        if found:
            reader.table(tab, rows, found[0].layout, found[0].row)
        elif hinted:
            heads = listed(column.head for column in hinted[0].address)
            reader.mistakes.append(f"tab {tab}: no row is a header with {heads}.")
        elif not layouts.named(tab):
            reader.notices.append(f"Tab {tab} was passed over: it has no header of cards.")
    if not reader.tables and not reader.mistakes:
        reader.mistakes.append("no row is a header. One needs name (number, for Targets), and then the cards' keys.")
        reader.mistakes += notices
    reader.tables |= {layout.tab for name in other_files for layout in layouts.named(name)}
    box = reader.box()
    if reader.mistakes:
        raise Mistakes(reader.mistakes)
    return box, reader.all_notices()


class _TableReader:
    def __init__(self, notices: Sequence[str]) -> None:
        self.mistakes: list[str] = []
        self.notices = list(notices)
        self.drafts: dict[str, dict[str, _Draft]] = {card_type.key: {} for card_type in CARD_TYPES}
        self.tables: set[str] = set()  # the tab of each layout that was found
        self.hidden_parts: list[tuple[CardType[Card], str, str]] = []  # each one's card, and where it is
        self.unread: list[_Unread] = []
        self.unheaded: dict[tuple[str, ...], list[str]] = {}  # complete cards, by the columns that they lack

    def table(self, tab: str, rows: Rows, layout: Layout, top: int) -> None:
        lead, header = f"tab {tab}, " if tab else "", rows[top]
        places, misspelt = self._places(lead, rows, layout, top)
        headed, every_place = _headed(places.values()), places | misspelt
        name_at = next(at for at, place in places.items() if place.column is layout.address[0])
        self.tables.add(layout.tab)
        passed_over: dict[str, list[int]] = {}
        for number, row in enumerate(rows[top + 1 :], top + 2):
            filled = _filled(row, misspelt)
            telling = [(at, cell) for at, cell in filled if at == name_at or not cells.is_unticked(cell)]
            if not telling or cells.is_comment(telling[0][1]) or row == header:
                continue
            where = f"{lead}row {number}"
            if cells.is_total(telling[0][1]):
                self.notices.append(f"Row {number} of {layout.tab} is a total. It was passed over.")
            elif filled[-1][0] >= len(header):
                self.mistakes.append(
                    f"{where}, column {cells.letters(filled[-1][0])}: the row is longer than the header. "
                    "Put quotation marks around a cell that holds a comma."
                )
            elif not any(at in places for at, _ in telling):
                continue
            elif reason := _why_no_card(row, [(at, cell) for at, cell in telling if at in places]):
                passed_over.setdefault(reason, []).append(number)
                if isinstance(row, HiddenRow) and layout.part:
                    self.hidden_parts.append((layout.card_type, str(row[name_at]), where))
            else:
                known = [(at, cell) for at, cell in filled if at in every_place]
                self._enter(_Row(where, known, every_place, self.mistakes), layout, headed)
        for reason, numbers in passed_over.items():
            self.notices.append(f"Rows of {layout.tab} that {reason} were passed over: {cells.some(numbers)}.")

    def _places(
        self, lead: str, rows: Rows, layout: Layout, top: int
    ) -> tuple[dict[int, CellPlace], dict[int, CellPlace]]:
        """Return, by column, what stands under each known head, and what was likely meant by each misspelt one."""
        places: dict[int, CellPlace] = {}
        spare: dict[int, str] = {}
        for at, cell in enumerate(rows[top]):
            head = "" if cells.is_blank(cell) or isinstance(cell, Unreadable) else str(cell).strip()[:40]
            place, where = layout.places.get(fold(head)), f"{lead}row {top + 1}, column {cells.letters(at)}"
            if place and place in places.values():
                self.mistakes.append(f"{where}: {head} is there twice.")
            elif place:
                places[at] = place
            elif head or any(
                row[at] is not Unreadable.MERGED and not cells.is_blank(row[at])
                for row in rows[top + 1 :]
                if at < len(row)
            ):
                spare[at] = head
                if cell is Unreadable.MERGED and at - 1 in places:
                    self.mistakes.append(f"{where}: {cell.value}. Give each column a head of its own.")
        return places, self._spare(spare, layout, layout.lacking(places.values()))

    def _spare(self, spare: dict[int, str], layout: Layout, lacking: list[CellPlace]) -> dict[int, CellPlace]:
        """Name the columns that are passed over, and return those whose head is nearly one that the header lacks."""
        misspelt, wanted = {}, {place.head: place for place in lacking}
        for at, head in list(spare.items())[:SPARE_COLUMNS]:
            if not head:
                self.notices.append(f"Column {cells.letters(at)} of {layout.tab} has no head. It was passed over.")
                continue
            if near := get_close_matches(head.lower(), wanted, n=1, cutoff=0.75):
                misspelt[at] = wanted[near[0]]
            hint = did_you_mean(head, near or [place.head for place in layout.places.values()])
            self.notices.append(
                f"Column {cells.letters(at)}, '{head}', is no key of {layout.tab}. It was passed over.{hint}"
            )
        if len(spare) > SPARE_COLUMNS:
            self.notices.append(f"So were {counted(len(spare) - SPARE_COLUMNS, 'more column')} of {layout.tab}.")
        return misspelt

    def _enter(self, row: _Row, layout: Layout, headed: dict[str, set[str]]) -> None:
        if not (address := row.address(layout)):
            return
        name, *within = address
        drafts = {CARD: self._card(layout.card_type, name, row.where)}
        if layout.part and within[0] is not NONE:
            key = (layout.part, fold(within[0]), *within[1:])
            drafts[PART] = drafts[CARD].parts.setdefault(key, _Draft(layout.part, within, row.where))
        for (about, key_name), cell in row.unread.items():
            drafts.get(about, drafts[CARD]).unread.setdefault(key_name, cell)
        for about, draft in drafts.items():
            draft.headed |= headed[about]
            for key_name, value in row.values[about].items():
                if draft.values.setdefault(key_name, value) != value:
                    row.blame(about, key_name, f"{draft.rows[key_name]} gives {name} another value. Keep one.")
                draft.rows.setdefault(key_name, row.where)

    def _card(self, card_type: CardType[Card], name: str, where: str) -> _Draft:
        return self.drafts[card_type.key].setdefault(fold(name), _Draft(type(card_type.blank), name, where))

    def box(self) -> Box:
        for card_type, name, where in self.hidden_parts:
            if card := self.drafts[card_type.key].get(fold(name)):
                self.mistakes.append(
                    f"{where}: it is hidden, but the rest of {card.name} is not. Show it, or delete it."
                )
        card_types = {
            key: {each.name: self._whole(each) for each in drafts.values()} for key, drafts in self.drafts.items()
        }
        return replace(Box(), **card_types)

    def all_notices(self) -> list[str]:
        notices = list(self.notices)
        if self.unread:
            notices.append(
                f"The value stays unknown in {counted(len(self.unread), 'cell')}: {cells.some(self.unread, 5, '; ')}."
            )
        for heads, rows in self.unheaded.items():
            notices.append(
                f"Complete does not cover what has no column. These stay unknown in {counted(len(rows), 'row')} "
                f"(first, {rows[0]}): {', '.join(heads)}."
            )
        return notices

    def _whole(self, card: _Draft) -> object:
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

    def _limit_complete(self, draft: _Draft, in_other_rows: Collection[str]) -> None:
        """Let only a cell that is there, and empty, mean that the card has no such thing."""
        complete = draft.values.get("complete") is True
        for key, cell in draft.unread.items():
            if key in draft.values:
                continue
            if complete or draft.kind is Space or key in MORE.values():
                self.mistakes.append(f"{cell}. Correct it, since in this row an empty cell means none.")
            elif cell.why is not Unreadable.MISSPELT:  # which has its own notice
                self.unread.append(cell)
        if not complete:
            return
        headed = draft.headed | (self.tables.intersection(MORE) if draft.kind is Sheet else set())
        keys = [key for key in _printed_keys(draft.kind) if key not in in_other_rows]
        if lacking := tuple(key.replace("_", " ") for key in keys if key not in headed):
            del draft.values["complete"]
            draft.values = {key: NONE for key in keys if key in headed} | draft.values
            self.unheaded.setdefault(lacking, []).append(draft.rows["complete"])

    def _made(self, draft: _Draft, **more: object) -> Any:
        self._limit_complete(draft, more.keys())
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


def _filled(row: list[object], misspelt: Collection[int]) -> list[tuple[int, object]]:
    """The cells that hold anything, each with its column."""
    held = enumerate(map(_held, row))
    return [(at, Unreadable.MISSPELT if at in misspelt else cell) for at, cell in held if cell is not None]


@lru_cache(maxsize=4096, typed=True)
def _held(cell: object) -> object:
    """Return what a cell holds, or None. It is cached, since most cells repeat a few values."""
    if cells.is_blank(cell):
        return None
    return Unreadable.ERROR if cells.is_error(cell) else cell


def _why_no_card(row: list[object], filled: list[tuple[int, object]]) -> str:
    """Why a row is passed over, if it is."""
    if isinstance(row, HiddenRow):
        return "are hidden"
    readable = [at for at, cell in filled if not isinstance(cell, Unreadable)]
    if not readable:
        return "have no cell that can be read"
    if len(readable) == 1 and row[readable[0] + 1 : readable[0] + 2] == [Unreadable.MERGED]:
        return "are one merged cell"
    return ""


def _headed(places: Collection[CellPlace]) -> dict[str, set[str]]:
    """The keys that have their columns, by what they are about. Named parts need one each; a list may be short."""
    headed: dict[str, set[str]] = {ADDRESS: set(), CARD: set(), PART: set()}
    for about, column, part in places:
        if not part or column.least or all(CellPlace(about, column, each) in places for each in column.parts):
            headed[about].add(column.key)
    return headed


@cache
def _printed_keys(kind: type[Data]) -> list[str]:
    """The keys of which `complete` speaks. A side that has no row is left to the rows."""
    aside = ("complete", *MORE.values(), *LEVELS)
    return [each.key for each in columns_of(kind) if each.key not in aside and not each.key.endswith("_by_length")]
