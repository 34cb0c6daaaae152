"""TOML in and out."""

import re
import tomllib
import unicodedata
from pathlib import Path

from fulcrum_cli.model import limits
from fulcrum_cli.model.campaign import FORMAT
from fulcrum_cli.model.errors import Damaged
from fulcrum_cli.model.journal import Document
from fulcrum_cli.model.remedies import Remedy

_STRING_OR_COMMENT = r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\\n])*"|\'[^\'\n]*\'|#([^\r\n]*)'''
_DEEP_KEY = rf"""(?:\.[ \t]*(?:[\w-]+|"[^"\n]*"|'[^'\n]*')[ \t]*){{{limits.NESTING}}}"""


class Newer(Damaged):
    code = "newer-format"

    def __init__(self, path: Path, version: int) -> None:
        super().__init__(
            f"{path} is in format {version}, and this fulcrum reads up to format {FORMAT}.",
            "Upgrade fulcrum. Nothing was written.",
        )


def parse(data: bytes, path: Path, remedy: Remedy) -> Document:
    """Return the document, with its `format` checked. One that names none is in today's."""
    try:
        text = data.decode("utf-8-sig")
        # tomllib takes quadratic time over a long dotted key.
        dotted = any(line.count(".") >= limits.NESTING for line in text.split("\n") if "." in line)
        if dotted and re.search(_DEEP_KEY, re.sub(_STRING_OR_COMMENT, "_", text, flags=re.DOTALL)):
            raise RecursionError
        document = tomllib.loads(text)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Damaged(f"{path} is not saved as UTF-8 (line {line}).", "Save it again as UTF-8.", remedy) from None
    except RecursionError:
        raise Damaged(f"{path} is nested deeper than the limit of {limits.NESTING} levels.", remedy) from None
    except ValueError as error:
        raise Damaged(f"{path} is not valid TOML: {error}.{_excerpt(text, str(error))}", remedy) from None
    version = document.pop(next((key for key in document if key.lower() == "format"), ""), FORMAT)
    if type(version) is not int or version < 1:
        raise Damaged(f"{path}: format must be {FORMAT}.", remedy)
    if version > FORMAT:
        raise Newer(path, version)
    return document | {"format": version}


def _excerpt(text: str, error: str) -> str:
    """The line at fault, and the character there by name if it is not what it looks like."""
    if not (at := re.search(r"line (\d+), column (\d+)", error)):
        return ""
    line, column = text.split("\n")[int(at[1]) - 1].rstrip("\r"), int(at[2]) - 1
    odd = "" if line[column : column + 1].isascii() else unicodedata.name(line[column], "").lower()
    excerpt = f"\nIt reads: {line[max(0, column - 40) : column + 25]}"
    return f"{excerpt}\nThat character is a {odd}." if odd else excerpt


def comments(data: bytes) -> list[str]:
    found = re.findall(_STRING_OR_COMMENT, data.decode("utf-8-sig"), flags=re.DOTALL)
    return [comment.strip() for comment in found if comment.strip()]


def dump(document: Document) -> str:
    import tomli_w

    return tomli_w.dumps(document)
