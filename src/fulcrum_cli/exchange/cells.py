"""One cell: what a spreadsheet may have made of it, and how a text is kept from being taken for something else."""

import datetime
import re
from enum import Enum
from functools import lru_cache

from fulcrum_cli.exchange.notices import Mistakes
from fulcrum_cli.model import limits

Cell = str | int
Rows = list[list[object]]
Tabs = dict[str, Rows]

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_FORMULA_OR_VALUE = re.compile(
    rf"'*(\s*[=+@-]|([\s(.$]*\d[\d\s/.,:%()e+-]*|true|false|(\d+[ -])?{_MONTH}[ -]\d+|\d+[ -]{_MONTH})\Z)", re.I
)
_WRITTEN_DATE = re.compile(rf"(?=.*\b(0\d|\d{{4}})\b)\d+([/.-])\d+\2\d+( .*)?|\d+[ -]{_MONTH}.*|{_MONTH}[ -]\d+", re.I)
DATE = (
    "the spreadsheet has made a date of this. Format the cell as text and type it again, "
    "or give each number its own column, as an export does."
)
_ERROR = re.compile(r"\s*(#[A-Z][A-Z/0_]+[!?]|#N/?[ADV]|Err:\d{3})\s*")


class Unreadable(Enum):
    """Stands for a cell that is not empty, but gives no value."""

    ERROR = "it holds a formula's error"
    NO_RESULT = "its formula has no saved result"
    MERGED = "it is merged with another cell"
    MISSPELT = "its column's head is misspelt"


class DateText(str):
    """Stands for a cell that a workbook holds as a date or a time."""


CellText = str | Unreadable


class HiddenRow(list[object]):
    """A row that the spreadsheet does not show."""


def check_size(subject: str, height: int, width: int, others: int = 0) -> None:
    """Refuse a table that is too large, alone or with the cells of the other tabs."""
    if height * width + others > limits.CELLS:
        limit = f"{limits.CELLS:,} cells{' in all tabs' if others else ''}"
    elif width > limits.COLUMNS:
        limit = f"{limits.COLUMNS:,} columns"
    else:
        return
    reach = f"{subject} reaches row {height} and column {letters(width - 1)}"
    raise Mistakes(f"{reach}, past the limit of {limit}. Delete what lies far from the cards.")


def guarded(text: str) -> str:
    """Put an apostrophe before a text that a spreadsheet would read as a formula, a number or a date."""
    return f"'{text}" if _FORMULA_OR_VALUE.match(text) else text


@lru_cache(maxsize=4096, typed=True)
def text_of(cell: object) -> CellText:
    """Return what a cell says. It is cached, since most cells repeat a few values."""
    match cell:
        case Unreadable():
            return cell
        case str() if is_error(cell):
            return Unreadable.ERROR
        case str():
            text = cell.strip().replace("\r\n", "\n")
            return text[1:] if text.startswith("'") and _FORMULA_OR_VALUE.match(text) else text
        case bool():
            return "yes" if cell else "no"
        case datetime.date() | datetime.time() | datetime.timedelta():
            return DateText(cell)
        case float() if cell.is_integer():
            return str(int(cell))
    return str(cell)


def is_error(text: str) -> bool:
    """Whether it is a formula's error, which a CSV file holds as a text such as #REF!."""
    return bool(_ERROR.fullmatch(text))


@lru_cache(maxsize=4096)
def is_unticked(text: CellText) -> bool:
    """Whether it is an empty checkbox."""
    return isinstance(text, str) and text.lower() in ("false", "no", "\N{BALLOT BOX}")


def is_written_date(text: str) -> bool:
    """Whether it is a date, as a spreadsheet saves 3/6/9 in a CSV file: 03/06/09, 3/6/2009 or 6-Mar."""
    return bool(_WRITTEN_DATE.fullmatch(text))


def is_comment(cell: object) -> bool:
    """Whether it begins a comment. `#16` does not, since it is a Target."""
    return isinstance(cell, str) and bool(re.match(r"\s*#(?!\d)", cell))


def is_total(cell: object) -> bool:
    return isinstance(cell, str) and bool(re.fullmatch(r"\s*((grand |sub)?totals?|sum):?\s*", cell, re.I))


def without_decimals(text: str) -> str:
    return re.sub(r"^([^.,]*\d)[.,]0+$", r"\1", text)


def letters(column: int) -> str:
    """A spreadsheet's name for a column, from 0."""
    before, last = divmod(column, 26)
    return (letters(before - 1) if before else "") + chr(ord("A") + last)


def column_number(name: str) -> int:
    """The inverse of `letters`."""
    return sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(name))) - 1
