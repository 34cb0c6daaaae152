"""One layout for every error: what and why, then what to type."""

from collections.abc import Iterator
from itertools import groupby

from fulcrum_cli.model.errors import FulcrumError, Need
from fulcrum_cli.model.names import slug
from fulcrum_cli.views.page import Line, Page, page, table


def remedy(error: FulcrumError) -> list[str]:
    if not isinstance(error, Need):
        return error.remedy.splitlines()
    lines = []
    for via, wants in groupby((want for want in error.wants if not want.optional), key=lambda want: want.via):
        lines.append(f"First: fulcrum {' '.join(map(slug, via))}, with:" if via else "Repeat the command with:")
        rows = [(f"  {w.flag}", w.question + (f": {', '.join(w.choices)}" if w.choices else "")) for w in wants]
        lines += table(rows, "<<")
    return lines


def error_page(error: FulcrumError) -> Page:
    def lines() -> Iterator[Line]:
        head, *details = error.message.split("\n")
        yield Line(head, "bold red")
        for line in (*details, *remedy(error)):
            yield Line(line, hang=4)

    data: dict[str, object] = {"code": error.code, "message": error.message, "remedy": "\n".join(remedy(error))}
    if isinstance(error, Need):
        data["flags"] = [want.flag for want in error.wants if not want.optional]
    return page({"error": data}, lines())
