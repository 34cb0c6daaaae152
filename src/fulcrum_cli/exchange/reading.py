"""Tables into a box, with every mistake named by its tab, row and column."""

from collections.abc import Collection, Sequence
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import NamedTuple
from unicodedata import normalize

from msgspec.structs import replace

from fulcrum_cli.exchange import cells, layouts
from fulcrum_cli.exchange.cells import CellText, DateText, HiddenRow, Rows, Tabs, Unreadable
from fulcrum_cli.exchange.columns import BadPart, Column, columns_of
from fulcrum_cli.exchange.layouts import ADDRESS, CARD, PART, CellPlace, Layout
from fulcrum_cli.exchange.notices import Mistakes, Notices
from fulcrum_cli.model import limits
from fulcrum_cli.model.cards.box import CARD_TYPES, GCI_CREWS, Box, CardType
from fulcrum_cli.model.cards.missing import NONE
from fulcrum_cli.model.cards.schema import Side
from fulcrum_cli.model.cards.sheet import MORE, Duration, Sheet, Zone
from fulcrum_cli.model.cards.track import Space
from fulcrum_cli.model.data import Card, Data
from fulcrum_cli.model.errors import Ambiguous
from fulcrum_cli.model.names import counted, did_you_mean, fold, listed
from fulcrum_cli.model.remedies import Add
from fulcrum_cli.model.vocabulary import LEVELS

SPARE_COLUMNS = 20  # of a tab, that are named


class _Unread(NamedTuple):
    """A cell that could not be read."""

    where: str  # its row and column; or, within one key, its part
    why: Unreadable

    def __str__(self) -> str:
        return f"{self.where}: {self.why.value}"


@lru_cache(maxsize=4096, typed=True)
def _value(column: Column, parts: tuple[str, ...], *texts: CellText) -> object:
    """Read one key's cells, or return None if all are empty. It is cached, since most cells repeat a few values."""
    filled = {}
    for part, text in zip(parts, texts, strict=True):
        if isinstance(text, Unreadable):
            return _Unread(part, text)
        if isinstance(text, DateText):
            raise BadPart(cells.DATE, part)
        if text:
            filled[part] = text
    return column.read(filled) if filled else None


class _Draft:
    """A card or a part of one, as its rows have given it so far."""

    def __init__(self, kind: type[Data], name: str, where: str, space: int | None = None) -> None:
        self.kind, self.name, self.where, self.space = kind, name, where, space
        self.values: dict[str, object] = {}
        self.rows: dict[str, str] = {}  # where each key was given
        self.unread: dict[str, _Unread] = {}  # by key
        self.headed: set[str] = set()  # the keys that its tables have a column for
        self.parts: dict[tuple[object, ...], _Draft] = {}


class _Key(NamedTuple):
    """The columns of a table that hold one key."""

    about: str
    column: Column
    parts: tuple[str, ...]
    places: tuple[int, ...]  # of each part

    def named(self, part: str = "") -> str:
        """Return the letter and the head of a part's column, or else of the first."""
        at = self.parts.index(part) if part in self.parts else 0
        return f"{cells.letters(self.places[at])} ({self.column.head_of(self.parts[at])})"


def _keys(places: dict[int, CellPlace]) -> dict[tuple[str, str], _Key]:
    found: dict[tuple[str, Column], dict[str, int]] = {}
    for at, (about, column, part) in sorted(places.items()):
        found.setdefault((about, column), {})[part] = at
    return {
        (about, column.key): _Key(about, column, tuple(parts), tuple(parts.values()))
        for (about, column), parts in found.items()
    }


class _Row:
    """A row's values, by what they are about and by key."""

    def __init__(
        self, where: str, texts: list[CellText], keys: dict[tuple[str, str], _Key], mistakes: list[str]
    ) -> None:
        self.where, self.keys, self.mistakes = where, keys, mistakes
        self.values: dict[str, dict[str, object]] = {ADDRESS: {}, CARD: {}, PART: {}}
        self.spoiled: set[str] = set()  # what the values with a mistake are about
        self.unread: dict[tuple[str, str], _Unread] = {}
        for about, column, parts, places in keys.values():
            try:
                value = _value(column, parts, *map(texts.__getitem__, places))
                if isinstance(value, _Unread):
                    name = keys[about, column.key].named(value.where)
                    self.unread[about, column.key] = _Unread(f"{where}, column {name}", value.why)
                elif value is not None:
                    self.values[about][column.key] = value
            except BadPart as error:
                self.blame(about, column.key, error.message, error.part)

    def blame(self, about: str, key: str, message: str, part: str = "") -> None:
        column = self.keys[about, key].named(part) if (about, key) in self.keys else key
        self.mistakes.append(f"{self.where}, column {column}: {message}")
        self.spoiled.add(about)

    def address(self, layout: Layout) -> list[object] | None:
        """The card's name, and which part of it this is. A track whose space is none has no spaces."""
        if ADDRESS in self.spoiled:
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


def read(tabs: Tabs, file: str, card_type: CardType[Card] | None, notices: Notices, other_files: Sequence[str]) -> Box:
    """Return the cards. Files are named without their endings.

    A CSV file's one tab has no name, and other files of the same import may stand for its other tabs.
    """
    filled = {tab: sum(row.count("") < len(row) for row in rows) for tab, rows in tabs.items()}
    if sum(filled.values()) > limits.ROWS:
        raise Mistakes(f"it has more than the limit of {limits.ROWS:,} rows. Import fewer at a time.")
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
            notices.say(f"Tab {tab} was passed over: it has no header of cards.")
    if not reader.tables and not reader.mistakes:
        reader.mistakes.append("no row is a header. One needs name (number, for Targets), and then the cards' keys.")
        reader.mistakes += notices.lines()
    reader.tables |= {layout.tab for name in other_files for layout in layouts.named(name)}
    box = reader.box()
    if reader.mistakes:
        raise Mistakes(*reader.mistakes)
    return box


class _TableReader:
    def __init__(self, notices: Notices) -> None:
        self.mistakes: list[str] = []
        self.notices = notices
        self.drafts: dict[str, dict[str, _Draft]] = {card_type.key: {} for card_type in CARD_TYPES}
        self.tables: set[str] = set()  # the tab of each layout that was found
        self.hidden_parts: list[tuple[CardType[Card], str, str]] = []  # each one's card, and where it is

    def table(self, tab: str, rows: Rows, layout: Layout, top: int) -> None:
        lead, header = f"tab {tab}, " if tab else "", rows[top]
        places, misspelt = self._places(lead, rows, layout, top)
        headed, keys = _headed(places.values()), _keys(places | misspelt)
        name_at = keys[ADDRESS, layout.address[0].key].places[0]
        self.tables.add(layout.tab)
        for number, row in enumerate(rows[top + 1 :], top + 2):
            texts = [*map(cells.text_of, row), *[""] * (len(header) - len(row))]
            for at in misspelt:
                texts[at] = texts[at] and Unreadable.MISSPELT
            telling = [at for at, text in enumerate(texts) if text and (at == name_at or not cells.is_unticked(text))]
            if not telling or cells.is_comment(texts[telling[0]]) or row == header:
                continue
            where = f"{lead}row {number}"
            if cells.is_total(texts[telling[0]]):
                self.notices.say(f"Row {number} of {layout.tab} is a total. It was passed over.")
            elif any(texts[len(header) :]):
                last = max(at for at, text in enumerate(texts) if text)
                self.mistakes.append(
                    f"{where}, column {cells.letters(last)}: the row is longer than the header. "
                    "Put quotation marks around a cell that holds a comma."
                )
            elif not (known := places.keys() & telling):
                continue
            elif reason := _why_no_card(row, texts, known):
                self.notices.odd(f"Rows of {layout.tab} that {reason} were passed over", str(number))
                if isinstance(row, HiddenRow) and layout.part:
                    self.hidden_parts.append((layout.card_type, str(row[name_at]), where))
            else:
                self._enter(_Row(where, texts, keys, self.mistakes), layout, headed)

    def _places(
        self, lead: str, rows: Rows, layout: Layout, top: int
    ) -> tuple[dict[int, CellPlace], dict[int, CellPlace]]:
        """Return, by column, what stands under each known head, and what was likely meant by each misspelt one."""
        places: dict[int, CellPlace] = {}
        spare: dict[int, str] = {}
        for at, cell in enumerate(map(cells.text_of, rows[top])):
            head = "" if isinstance(cell, Unreadable) else cell[:40]
            place, where = layout.places.get(fold(head)), f"{lead}row {top + 1}, column {cells.letters(at)}"
            if place and place in places.values():
                self.mistakes.append(f"{where}: {head} is there twice.")
            elif place:
                places[at] = place
            elif head or any(
                cells.text_of(row[at]) not in ("", Unreadable.MERGED) for row in rows[top + 1 :] if at < len(row)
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
                self.notices.say(f"Column {cells.letters(at)} of {layout.tab} has no head. It was passed over.")
                continue
            if near := get_close_matches(head.lower(), wanted, n=1, cutoff=0.75):
                misspelt[at] = wanted[near[0]]
            hint = did_you_mean(head, near or [place.head for place in layout.places.values()])
            self.notices.say(
                f"Column {cells.letters(at)}, '{head}', is no key of {layout.tab}. It was passed over.{hint}"
            )
        if len(spare) > SPARE_COLUMNS:
            self.notices.say(f"So were {counted(len(spare) - SPARE_COLUMNS, 'more column')} of {layout.tab}.")
        return misspelt

    def _enter(self, row: _Row, layout: Layout, headed: dict[str, set[str]]) -> None:
        if not (address := row.address(layout)):
            return
        name, within = str(address[0]), address[1:]
        cards = self.drafts[layout.card_type.key]
        if not (card := cards.get(fold(name))):
            card = cards[fold(name)] = _Draft(type(layout.card_type.blank), name, row.where)
        drafts = {CARD: card}
        if layout.part and within[0] is not NONE:
            part = _Draft(layout.part, str(within[0]), row.where, within[-1] if isinstance(within[-1], int) else None)
            drafts[PART] = card.parts.setdefault((part.kind, fold(part.name), part.space), part)
        for (about, key_name), cell in row.unread.items():
            drafts.get(about, card).unread.setdefault(key_name, cell)
        for about, draft in drafts.items():
            given = row.values[about]
            for key_name, value in draft.values.items():
                if given.get(key_name, value) != value and not _spelled_alike(given[key_name], value):
                    row.blame(about, key_name, f"{draft.rows[key_name]} gives {name} another value. Keep one.")
            draft.headed |= headed[about]
            draft.values, draft.rows = given | draft.values, dict.fromkeys(given, row.where) | draft.rows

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

    def _whole(self, card: _Draft) -> object:
        parts = {
            kind: [part for part in card.parts.values() if part.kind is kind] for kind in (Side, Duration, Zone, Space)
        }
        tables = {
            "lengths": {part.name: self._made(part) for part in parts[Duration]},
            "zones": tuple(self._made(part, name=part.name) for part in parts[Zone]),
            "tracks": {
                name: self._track(name, parts[Space]) for name in dict.fromkeys(each.name for each in parts[Space])
            },
        }
        nested: dict[str, object] = {part.name: self._made(part) for part in parts[Side]}
        nested |= {key: table for key, table in tables.items() if table}
        for key in nested.keys() & card.values.keys():
            self.mistakes.append(f"{card.rows[key]}, column {key}: other rows give this too. Empty the cell.")
        return self._made(card, **nested)

    def _track(self, name: str, rows: Sequence[_Draft]) -> tuple[Data | None, ...]:
        spaces = sorted((row for row in rows if row.name == name and row.space), key=lambda row: row.space or 0)
        for number, space in enumerate(spaces, 1):
            if space.space != number:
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
                self.notices.odd("The value stays unknown in these cells", str(cell))
        if not complete:
            return
        headed = draft.headed | (self.tables.intersection(MORE) if draft.kind is Sheet else set())
        keys = [key for key in _printed_keys(draft.kind) if key not in in_other_rows]
        if lacking := listed(key.replace("_", " ") for key in keys if key not in headed):
            del draft.values["complete"]
            draft.values = {key: NONE for key in keys if key in headed} | draft.values
            self.notices.odd(
                f"With no column for {lacking}, that stays unknown in a complete row", draft.rows["complete"]
            )

    def _made(self, draft: _Draft, **more: object) -> Data | None:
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


def _spelled_alike(one: object, other: object) -> bool:
    """Whether two values are one text, but for letter case or the way that an accent is encoded."""
    texts = [normalize("NFKC", each).casefold() for each in (one, other) if isinstance(each, str)]
    return len(texts) == 2 and texts[0] == texts[1]


def _why_no_card(row: list[object], texts: list[CellText], filled: set[int]) -> str:
    """Why a row is passed over, if it is."""
    if isinstance(row, HiddenRow):
        return "are hidden"
    readable = [at for at in filled if isinstance(texts[at], str)]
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
