"""Small spreadsheets in each format, from one description."""

import csv
import zipfile
from xml.sax.saxutils import escape

import xlsxwriter

ERROR, NO_RESULT, MERGED, EMPTY_RESULT = "#REF!", "=1+1", "^", '=""'  # a MERGED cell is joined to the one above
_NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text", "style", "calcext")
)


def save(folder, ending, tabs, hidden=()):
    """`hidden` holds the names of tabs, and the numbers of rows."""
    path = folder / f"cards.{ending}"
    {"csv": _csv, "xlsx": _xlsx, "ods": _ods}[ending](path, tabs, hidden)
    return path.name


def _csv(path, tabs, _hidden):
    [rows] = tabs.values()
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows)


def _xlsx(path, tabs, hidden):
    with xlsxwriter.Workbook(path) as book:
        for name, rows in tabs.items():
            sheet = book.add_worksheet(name)
            if name in hidden:
                sheet.hide()
            for y, row in enumerate(rows):
                sheet.set_row(y, None, None, {"hidden": y + 1 in hidden})
                for x, cell in enumerate(row):
                    if cell == MERGED:
                        sheet.merge_range(y - 1, x, y, x, rows[y - 1][x])
                    elif cell == ERROR:
                        sheet.write_formula(y, x, "=A0", None, ERROR)
                    elif cell == EMPTY_RESULT:
                        sheet.write_formula(y, x, cell, None, " ")
                    else:
                        sheet.write(y, x, cell)


def _ods(path, tabs, hidden):
    xml = ""
    for name, rows in tabs.items():
        xml += f'<table:table table:name="{name}" table:style-name="{"hidden" if name in hidden else "shown"}">'
        for y, row in enumerate(rows):
            below = dict(enumerate(rows[y + 1])) if y + 1 < len(rows) else {}
            xml += f'<table:table-row table:visibility="{"collapse" if y + 1 in hidden else "visible"}">'
            xml += "".join(ods_cell(cell, 2 if below.get(x) == MERGED else 1) for x, cell in enumerate(row))
            xml += "</table:table-row>"
        xml += "</table:table>"
    write_ods(path, xml)


def ods_cell(cell, rows=1, repeated=1):
    text = 'office:value-type="string"'
    attributes, shown = {
        "": ("", None),
        ERROR: (f'table:formula="of:=A0" {text} office:string-value="" calcext:value-type="error"', ERROR),
        NO_RESULT: ('table:formula="of:=1+1"', None),
        EMPTY_RESULT: ('table:formula="of:=T(1)"', ""),
    }.get(cell, (text, str(cell)))
    if cell == MERGED:
        return "<table:covered-table-cell/>"
    if isinstance(cell, bool):
        attributes = f'office:value-type="boolean" office:boolean-value="{str(cell).lower()}"'
    sizes = f'table:number-rows-spanned="{rows}" table:number-columns-repeated="{repeated}"'
    content = "" if shown is None else f"<text:p>{escape(shown)}</text:p>"
    return f"<table:table-cell {attributes} {sizes}>{content}</table:table-cell>"


def write_ods(path, tables):
    styles = "".join(
        f'<style:style style:name="{name}" style:family="table"><style:table-properties table:display="{shown}"/>'
        "</style:style>"
        for name, shown in (("shown", "true"), ("hidden", "false"))
    )
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {_NAMESPACES}><office:automatic-styles>{styles}</office:automatic-styles>"
            f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>",
        )
