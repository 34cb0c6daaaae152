"""A table as a CSV file's bytes."""

import csv
import io

from fulcrum_cli.exchange import cells, headers, writing
from fulcrum_cli.exchange.cells import Rows
from fulcrum_cli.exchange.reading import Mistakes


def read(data: bytes) -> Rows:
    """The separator is the one that makes the best header."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Mistakes([f"line {line}: the file is not saved as UTF-8. Save it again as CSV UTF-8."]) from None
    top = text.splitlines()[: headers.TITLE_ROWS + 1]

    def heads_known(separator: str) -> int:
        rows: Rows = [list(line.split(separator)) for line in top]
        return max((header.known for header in headers.likeliest(rows, "", "")), default=0)

    found: Rows = []
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=max(",;\t", key=heads_known), skipinitialspace=True, strict=True
    )
    try:
        for row in reader:
            found.append(list(row))
    except csv.Error as error:
        raise Mistakes([f"row {len(found) + 1}: {error}. Check its quotation marks."]) from None
    return found


def write(table: writing.Table) -> bytes:
    """With a BOM, without which Excel misreads accents. A table with no rows explains its columns."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(table.heads)
    writer.writerows([cells.guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in table.rows)
    if not table.rows:
        notes = [f"{head}: {writing.explanation(place)}" for head, place in zip(table.heads, table.places, strict=True)]
        writer.writerows([f"# {note}"] for note in (*writing.ADVICE, *notes))
    return text.getvalue().encode("utf-8-sig")
