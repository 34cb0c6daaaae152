"""A table as a CSV file's bytes."""

import csv
import io
from itertools import islice

from fulcrum_cli.exchange import cells, layouts, writing
from fulcrum_cli.exchange.cells import Rows
from fulcrum_cli.exchange.notices import Mistakes, Notices
from fulcrum_cli.model import limits

_ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Windows-1252"}


def read(data: bytes, notices: Notices) -> Rows:
    """Return the rows, with a notice if the file is not UTF-8. The separator is the one that makes the best header."""
    from charset_normalizer import from_bytes

    # No encoding is ruled out for looking odd, as a table is mostly punctuation. The strictest that fits is taken:
    # the library's own ranking puts Windows-1252 first for some short files that are UTF-8.
    matches = from_bytes(data, cp_isolation=list(_ENCODINGS), threshold=10, preemptive_behaviour=False)
    match = min(matches, key=lambda each: list(_ENCODINGS).index(each.encoding), default=None)
    if match is None or "\0" in (text := str(match)):
        raise Mistakes("it is not text in UTF-8, UTF-16 or Windows-1252. Save it again as CSV UTF-8.")
    top = list(islice(io.StringIO(text, newline=""), layouts.TITLE_ROWS + 1))

    def heads_known(separator: str) -> int:
        rows: Rows = [list(line.split(separator, limits.COLUMNS)[: limits.COLUMNS]) for line in top]
        return max((header.known for header in layouts.likeliest(rows, "", "")), default=0)

    if match.encoding != "utf_8":
        notices.say(f"The file was read as {_ENCODINGS[match.encoding]}.")
    others = [separator for separator in ";\t" if any(separator in line for line in top)]
    return _rows(text, max(",", *others, key=heads_known) if others else ",")


def _rows(text: str, separator: str) -> Rows:
    rows: Rows = []
    width = 1
    try:
        for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True):
            rows.append(list(row))
            width = max(width, len(row))
            cells.check_size("it", len(rows), width)
    except csv.Error as error:
        raise Mistakes(f"row {len(rows) + 1}: {error}. Check its quotation marks.") from None
    return rows


def write(table: writing.Table) -> bytes:
    """Write a table, with the BOM that Excel needs for accents. A table with no rows explains its columns."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(table.heads)
    writer.writerows([cells.guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in table.rows)
    if not table.rows:
        notes = [f"{head}: {writing.explanation(place)}" for head, place in zip(table.heads, table.places, strict=True)]
        writer.writerows([f"# {note}"] for note in (*writing.ADVICE, *notes))
    return text.getvalue().encode("utf-8-sig")
