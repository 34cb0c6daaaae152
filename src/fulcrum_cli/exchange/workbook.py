"""Tables as a workbook's bytes. Each library loads only when it is used."""

import io
import re
import zipfile
import zlib
from typing import Any

from fulcrum_cli.exchange import cells, writing
from fulcrum_cli.exchange.cells import Tabs
from fulcrum_cli.exchange.layouts import ADDRESS, GUIDE
from fulcrum_cli.exchange.reading import Mistakes
from fulcrum_cli.model import forms, limits
from fulcrum_cli.model.names import counted

SPARE_ROWS = 500  # below the last card, that have drop-down lists too
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,9})"[^>/]*>')
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(?![\w-])([^<>]*)>")
_REPEATED = re.compile(rb'-repeated="(\d{1,12})"')
_ERROR_CELL = re.compile(rb'<c [^<>]*\bt="e"|calcext:value-type="error"')


def read(data: bytes) -> Tabs:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        _check_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        tabs: Tabs = {}
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name)
            last_row, last_column = sheet.end or (0, 0)
            _check_extent(last_row + 1, last_column + 1)
            tabs[name] = [list(row) for row in sheet.to_python(skip_empty_area=False)]
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise Mistakes([f"it is no workbook ({error}). Save it as .xlsx or .ods, with no password."]) from None
    return tabs


def error_notices(data: bytes) -> list[str]:
    """The reader gives a cell such as #REF! as an empty one."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        count = sum(len(_ERROR_CELL.findall(archive.read(member))) for member in archive.infolist())
    if not count:
        return []
    return [f"A formula's error, such as #REF!, was taken as unknown in {counted(count, 'cell')}."]


def _check_size(data: bytes) -> None:
    """Before the reader is given it, which makes room for every cell up to the farthest."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
            limit = limits.UNPACKED_BYTES // 2**20
            raise Mistakes([f"unpacked, it is larger than the limit of {limit} MB. Copy the cards to a new workbook."])
        for member in archive.infolist():
            with archive.open(member) as packed:
                xml = packed.read(member.file_size + 1)
            if member.filename == "content.xml":
                _check_ods(xml)
            elif filled := _FILLED_CELL.findall(xml):
                columns = max(map(_column_number, {column for column, _ in filled}))
                _check_extent(max(int(row) for _, row in filled), columns)


def _check_ods(xml: bytes) -> None:
    """An .ods file gives no cell's place: a run of empty rows or cells is one, with a count."""
    row = column = widest = 0
    for tag in _ODS_TAG.finditer(xml):
        name, attributes = tag.groups()
        repeated = _REPEATED.search(attributes)
        count = int(repeated[1]) if repeated else 1
        if name == b"table":
            row = widest = 0
        elif name == b"table-row":
            row, column = row + count, 0
        else:
            column += count
            if b"value-type" in attributes:
                widest = max(widest, column)
                _check_extent(row, widest)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters)))


def _check_extent(rows: int, columns: int) -> None:
    if rows * columns > limits.CELLS:
        reach = f"a tab reaches row {rows} and column {cells.letters(columns - 1)}"
        raise Mistakes([f"{reach}, past the limit of {limits.CELLS:,} cells. Delete what lies far from the cards."])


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
    """Tabs of plain values under a row of heads. No text is taken for a formula, a number or a link."""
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


def _write_table(sheet: Any, table: writing.Table, bold: Any, text: Any) -> None:
    sheet.freeze_panes(1, 1)
    for at, (head, place) in enumerate(zip(table.heads, table.places, strict=True)):
        width = max((len(str(row[at])) for row in table.rows), default=16 if place.about == ADDRESS else 0)
        style = None if _holds_numbers(place) else text
        sheet.set_column(at, at, min(max(width, len(head), 6), 40) + 2, style)
        sheet.write_string(0, at, head, bold)
        rule: dict[str, Any] = {"validate": "any", "input_message": writing.explanation(place)[:255]}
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


def _holds_numbers(place: Any) -> bool:
    """Any other column is formatted as text, so that 1/2/3 typed into it stays as it is."""
    form = place.column.field.form
    return bool(place.part) or (
        form.pattern == "N"
        and form.write is str
        and form.read is not forms.AMOUNT.read
        and form is not forms.TOP_OF_RANGE
    )


def _write_guide(sheet: Any, tables: list[writing.Table], bold: Any) -> None:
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
