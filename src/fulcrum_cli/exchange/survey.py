"""What python-calamine cannot tell of a workbook: how large each tab is before it is loaded, which of its rows are
hidden, and which of its cells only seem empty."""

import datetime
import re
import zipfile
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from xml.parsers import expat

from fulcrum_cli.exchange import cells

Attributes = dict[str, str]
Position = tuple[int, int]  # a row and a column, from 0


@dataclass
class Tab:
    name: str
    height: int = 0  # from A1 to the last cell that holds anything
    width: int = 0
    characters: int = 0  # of text that the file holds once, and the reader copies into each cell
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    merged: list[tuple[range, range]] = field(default_factory=list)  # rows and columns, as in the next two
    errors: list[tuple[range, range]] = field(default_factory=list)
    formulas: list[tuple[range, range]] = field(default_factory=list)  # that are not known to have a result
    vast: dict[Position, float] = field(default_factory=dict)  # numbers that no date or time could hold
    zero_is_no_result: bool = False

    @property
    def size(self) -> int:
        return self.height * self.width

    def reach(self, rows: range, columns: range) -> None:
        self.height, self.width = max(self.height, rows.stop), max(self.width, columns.stop)


class _Part:
    """Reads one XML file of the archive as a stream. Names come without their prefixes."""

    tag = ""  # of the element that began last

    def parse(self, xml: bytes) -> None:
        def start(name: str, attributes: Attributes) -> None:
            self.tag = name.rpartition(":")[2]
            self.start({key.rpartition(":")[2]: value for key, value in attributes.items()})

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.CharacterDataHandler = start, self.text
        parser.Parse(xml, True)

    def start(self, attributes: Attributes) -> None:
        raise NotImplementedError

    def text(self, text: str) -> None:
        raise NotImplementedError


class _XlsxIndex(_Part):
    """The parts that all tabs share: their list, their files' names, and their texts."""

    def __init__(self) -> None:
        self.ids: dict[str, str] = {}
        self.files: dict[str, str] = {}
        self.lengths: Counter[int] = Counter()
        self.texts = 0
        self.never_calculated = False

    def start(self, attributes: Attributes) -> None:
        if self.tag == "sheet":
            self.ids[attributes["name"]] = attributes["id"]
        elif self.tag == "Relationship":
            self.files[attributes["Id"]] = str(PurePosixPath("/xl", attributes["Target"])).lstrip("/").lower()
        elif self.tag == "calcPr":  # a program that does not calculate asks for this, and saves 0 for every formula
            self.never_calculated = attributes.get("fullCalcOnLoad") in ("1", "true")
        elif self.tag == "si":
            self.texts += 1

    def text(self, text: str) -> None:
        self.lengths[self.texts - 1] += len(text)


class _XlsxTab(_Part):
    def __init__(self, name: str, index: _XlsxIndex) -> None:
        self.tab, self.index = Tab(name, zero_is_no_result=index.never_calculated), index
        self.row = self.column = -1
        self.type = ""

    def start(self, attributes: Attributes) -> None:
        hidden = attributes.get("hidden") in ("1", "true")
        if self.tag == "c":
            self.row, self.column = _position(attributes["r"]) if "r" in attributes else (self.row, self.column + 1)
            self.type = attributes.get("t", "")
        elif self.tag in ("f", "v", "is"):
            self._content(range(self.row, self.row + 1), range(self.column, self.column + 1))
        elif self.tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 2)) - 1, -1
            if hidden:
                self.tab.hidden_rows.append(range(self.row, self.row + 1))
        elif self.tag == "col" and hidden:
            self.tab.hidden_columns.append(range(int(attributes["min"]) - 1, int(attributes["max"])))
        elif self.tag == "mergeCell":
            corners = attributes["ref"].split(":")
            (top, left), (bottom, right) = _position(corners[0]), _position(corners[-1])
            self.tab.merged.append((range(top, bottom + 1), range(left, right + 1)))

    def _content(self, rows: range, columns: range) -> None:
        self.tab.reach(rows, columns)
        if self.type == "e":
            self.tab.errors.append((rows, columns))
        elif self.tag == "f":
            self.tab.formulas.append((rows, columns))
        elif self.type == "str" and self.tab.formulas[-1:] == [(rows, columns)]:
            self.tab.formulas.pop()  # its result is a text, which may be empty

    def text(self, text: str) -> None:
        if self.tag == "v" and self.type == "s" and text.strip():
            self.tab.characters += self.index.lengths[int(text)]
        elif self.tag == "v" and self.type in ("", "n"):
            with suppress(ValueError):  # which the reader takes for a text
                if abs(number := float(text)) > datetime.timedelta.max.days:
                    self.tab.vast[self.row, self.column] = number


class _Ods(_Part):
    """An .ods file gives no cell's place: a run of like rows or cells is one element, with a count."""

    def __init__(self) -> None:
        self.tabs: list[Tab] = []
        self.rows = self.columns = range(0)

    def start(self, attributes: Attributes) -> None:
        hidden = attributes.get("visibility") in ("collapse", "filter")
        if self.tag == "table":
            self.tabs.append(Tab(attributes.get("name", "")))
            self.rows = self.columns = range(0)
        elif self.tag == "table-row":
            self.rows, self.columns = _after(self.rows, attributes.get("number-rows-repeated")), range(0)
            self.tabs[-1].hidden_rows += [self.rows] if hidden else []
        elif self.tag == "table-column":
            self.columns = _after(self.columns, attributes.get("number-columns-repeated"))
            self.tabs[-1].hidden_columns += [self.columns] if hidden else []
        elif self.tag in ("table-cell", "covered-table-cell"):
            self.columns = _after(self.columns, attributes.get("number-columns-repeated"))
            self._cell(self.tabs[-1], attributes)
        elif self.tag == "s":  # a run of spaces
            self._count(int(attributes.get("c", 1)))
        elif self.tag == "p" and self.tabs and self.tabs[-1].formulas[-1:] == [(self.rows, self.columns)]:
            self.tabs[-1].formulas.pop()  # its result is a text, which may be empty

    def _cell(self, tab: Tab, attributes: Attributes) -> None:
        if any("value" in key or key == "formula" for key in attributes):
            tab.reach(self.rows, self.columns)
            self._count(len(attributes.get("string-value", "")) + len(attributes.get("formula", "")))
        if attributes.get("value-type") == "error":
            tab.errors.append((self.rows, self.columns))
        elif "formula" in attributes and "string-value" not in attributes:
            tab.formulas.append((self.rows, self.columns))
        height, width = (int(attributes.get(f"number-{way}-spanned", 1)) for way in ("rows", "columns"))
        if height * width > 1:
            top, left = self.rows.start, self.columns.start
            tab.merged.append((range(top, top + height), range(left, left + width)))

    def text(self, text: str) -> None:
        if self.tag not in ("table-cell", "covered-table-cell"):
            self._count(len(text))

    def _count(self, characters: int) -> None:
        if self.tabs:
            self.tabs[-1].characters += characters * len(self.rows) * len(self.columns)


def _after(last: range, count: str | None) -> range:
    return range(last.stop, last.stop + max(int(count or 1), 1))


def _position(reference: str) -> Position:
    if not (found := re.fullmatch(r"\$?([A-Z]{1,3})\$?([1-9]\d*)", reference.upper())):
        raise ValueError(f"{reference[:20]} is no cell")
    return int(found[2]) - 1, cells.column_number(found[1])


def is_ods(archive: zipfile.ZipFile) -> bool:
    return "content.xml" in archive.namelist()


def tabs_of(archive: zipfile.ZipFile) -> list[Tab]:
    """Survey every tab of an .xlsx or .ods file."""
    if is_ods(archive):
        ods = _Ods()
        ods.parse(archive.read("content.xml"))
        return ods.tabs
    members = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
    index, tabs = _XlsxIndex(), []
    for name in ("xl/workbook.xml", "xl/_rels/workbook.xml.rels", *members.keys() & {"xl/sharedstrings.xml"}):
        index.parse(archive.read(members[name]))
    for name, link in index.ids.items():
        part = _XlsxTab(name, index)
        part.parse(archive.read(members.pop(index.files[link])))
        tabs.append(part.tab)
    return tabs
