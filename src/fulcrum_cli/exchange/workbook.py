"""Tables as a workbook's bytes. Each library loads only when it is used."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product
from typing import TYPE_CHECKING
from xml.parsers.expat import ExpatError

from fulcrum_cli.exchange import cells, layouts, survey, writing
from fulcrum_cli.exchange.cells import HiddenRow, Rows, Tabs, Unreadable
from fulcrum_cli.exchange.layouts import ADDRESS, GUIDE
from fulcrum_cli.exchange.notices import Mistakes, Notices, some
from fulcrum_cli.model import limits
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.names import fold

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook
    from xlsxwriter.format import Format
    from xlsxwriter.worksheet import Worksheet

_PANICS_BELOW = -1e11  # days. The reader's panic cannot be caught quietly, so it is never given such a number
SPARE_ROWS = 500  # below the last card, that have drop-down lists too
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ExpatError, LookupError, ValueError, OverflowError)


def read(data: bytes, notices: Notices) -> Tabs:
    """Return the tabs that may hold cards, with notices of what is left out.

    The reader makes room for every cell up to a tab's farthest, so no tab is loaded before its size is known.
    """
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_unpacked(sum(member.file_size for member in archive.infolist()))
            tabs = survey.tabs_of(archive)
            if survey.is_ods(archive):  # which the reader loads whole
                _check_size(tabs)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = {each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible}
        used = _chosen([tab for tab in tabs if tab.name in shown and fold(tab.name) != GUIDE], notices)
        _check_size(used)
        found = {tab.name: _marked(_values(book, tab), tab) for tab in used if tab.size}
    except (CalamineError, *_BROKEN) as error:
        raise Mistakes(f"it is no workbook ({error}). Save it as .xlsx or .ods, with no password.") from None
    for name in (name for name in book.sheet_names if name not in shown):
        notices.odd("Hidden tabs were passed over", name)
    for tab in used:
        if any(columns.start < tab.width for columns in tab.hidden_columns):
            notices.odd("Hidden columns were read like the others, in these tabs", tab.name)
    return found


def _chosen(tabs: list[survey.Tab], notices: Notices) -> list[survey.Tab]:
    """Return the tabs to load.

    Where some tabs are named for a kind of card, the largest of the rest give way until the workbook is within limits.
    """
    spare = sorted((tab for tab in tabs if not layouts.named(tab.name)), key=lambda tab: tab.size, reverse=True)
    excess, left_out = sum(tab.size for tab in tabs) - limits.CELLS, set()
    for tab in spare if len(spare) < len(tabs) else ():
        if excess > 0 or tab.width > limits.COLUMNS:
            notices.odd("Tabs that are too large to search for cards were passed over", tab.name)
            left_out.add(tab.name)
            excess -= tab.size
    return [tab for tab in tabs if tab.name not in left_out]


def _check_unpacked(size: int) -> None:
    if size > limits.UNPACKED_BYTES:
        limit = limits.UNPACKED_BYTES // 2**20
        raise Mistakes(f"unpacked, it is larger than the limit of {limit} MB. Copy the cards to a new workbook.")


def _check_size(tabs: list[survey.Tab]) -> None:
    if len(tabs) > limits.TABS:
        raise Mistakes(f"it has more than the limit of {limits.TABS} tabs. Copy the cards to a new workbook.")
    others = 0
    for tab in sorted(tabs, key=lambda tab: tab.size):
        cells.check_size(f"tab {tab.name}", tab.height, tab.width, others)
        others += tab.size
    _check_unpacked(sum(tab.characters for tab in tabs))


def _values(book: "CalamineWorkbook", tab: survey.Tab) -> Rows:
    """Load a tab, or refuse it if a vast number in it could be formatted as a date or a time."""
    if all(number > _PANICS_BELOW for number in tab.vast.values()):
        with suppress(OverflowError):
            sheet = book.get_sheet_by_name(tab.name, load_merged_cells=False)
            return [list(row) for row in sheet.to_python(skip_empty_area=False)]
    where = some([f"{cells.letters(x)}{y + 1}" for y, x in tab.vast]) or "one of its cells"
    raise Mistakes(f"tab {tab.name}: a number is too large to read, in {where}. Correct it, or delete it.")


def _marked(values: Rows, tab: survey.Tab) -> Rows:
    """The reader's rows, with what it gave as empty but could not read, and with the hidden rows told apart."""
    rows: Rows = [*values, *([] for _ in range(tab.height - len(values)))]
    for row in rows:
        row += [""] * (tab.width - len(row))

    def within(area: tuple[range, range]) -> Iterator[survey.Position]:
        down, across = area
        return product(range(tab.height)[down.start : down.stop], range(tab.width)[across.start : across.stop])

    for y, x in (position for area in tab.formulas for position in within(area)):
        if rows[y][x] == "" or (tab.zero_is_no_result and rows[y][x] == 0 and rows[y][x] is not False):
            rows[y][x] = Unreadable.NO_RESULT
    for y, x in (position for area in tab.errors for position in within(area)):
        rows[y][x] = Unreadable.ERROR
    for area in tab.merged:
        for y, x in islice(within(area), 1, None):
            if rows[y][x] is Unreadable.MERGED:
                raise ValueError(f"merged cells overlap in tab {tab.name}")
            rows[y][x] = Unreadable.MERGED
    for y in (y for run in tab.hidden_rows for y in range(tab.height)[run.start : run.stop]):
        rows[y] = HiddenRow(rows[y])
    return rows


def write(tables: list[writing.Table]) -> bytes:
    import xlsxwriter

    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        bold, text = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
        for table in tables:
            _write_table(book.add_worksheet(table.layout.tab), table, bold, text)
        guide = book.add_worksheet(GUIDE)
        _write_guide(guide, tables, bold)
        if not any(table.rows for table in tables):
            guide.activate()
    return data.getvalue()


def write_values(tabs: Tabs) -> bytes:
    """Write tabs of plain values under a row of heads. No text is taken for a formula, a number or a link."""
    import xlsxwriter

    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        for name, rows in tabs.items():
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            for number, row in enumerate(rows):
                for at, cell in enumerate(row):
                    if isinstance(cell, int | float):
                        sheet.write_number(number, at, cell)
                    elif cell:
                        sheet.write_string(number, at, cell, None if number else bold)
            sheet.autofit()
    return data.getvalue()


def _write_table(sheet: "Worksheet", table: writing.Table, bold: "Format", text: "Format") -> None:
    sheet.freeze_panes(1, 1)
    for at, (head, place) in enumerate(zip(table.heads, table.places, strict=True)):
        width = max((len(str(row[at])) for row in table.rows), default=16 if place.about == ADDRESS else 0)
        style = None if _holds_numbers(place) else text
        sheet.set_column(at, at, min(max(width, len(head), 6), 40) + 2, style)
        sheet.write_string(0, at, head, bold)
        rule: dict[str, object] = {"validate": "any", "input_message": writing.explanation(place)[:255]}
        if choices := writing.choices(place):
            words = list(choices) if place.about == ADDRESS else [*choices, "none"]
            rule |= {"validate": "list", "source": words, "error_type": "warning"}
        sheet.data_validation(1, at, len(table.rows) + SPARE_ROWS, at, rule)
    for number, row in enumerate(table.rows, 1):
        for at, cell in enumerate(row):
            if isinstance(cell, int):
                sheet.write_number(number, at, cell)
            elif cell:
                sheet.write_string(number, at, cells.guarded(cell) if cell.startswith("'") else cell, text)


def _holds_numbers(place: layouts.CellPlace) -> bool:
    """Whether a column holds numbers. Any other is formatted as text, so that 1/2/3 stays as it is."""
    text_format = place.column.field.text_format
    return bool(place.part) or (
        text_format.pattern == "N"
        and text_format.write is str
        and text_format.read is not formats.AMOUNT.read
        and text_format is not formats.TOP_OF_RANGE
    )


def _write_guide(sheet: "Worksheet", tables: list[writing.Table], bold: "Format") -> None:
    sheet.set_column(0, 1, 20)
    sheet.set_column(2, 2, 100)
    for number, line in enumerate(writing.ADVICE):
        sheet.write_string(number, 0, line)
    number = len(writing.ADVICE) + 1
    sheet.write_row(number, 0, ("Tab", "Column", "What it holds"), bold)
    for table in tables:
        for head, place in zip(table.heads, table.places, strict=True):
            number += 1
            for at, cell in enumerate((table.layout.tab, head, writing.explanation(place))):
                sheet.write_string(number, at, cell)
