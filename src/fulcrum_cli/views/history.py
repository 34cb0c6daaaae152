"""`history`: the journal, an entry a line."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from fulcrum_cli.model.journal import Entry
from fulcrum_cli.views import facts
from fulcrum_cli.views.page import Line, Page
from fulcrum_cli.views.remedies import Speller
from fulcrum_cli.views.result import change_lines, notice_lines
from fulcrum_cli.views.text import glued

DICE_SHOWN = 12


def history_page(
    entries: Sequence[Entry], marks: dict[int, list[str]], notices: Sequence[str], speller: Speller, *, full: bool
) -> Page:
    def data() -> dict[str, object]:
        return {
            "entries": [_as_json(entry, marks[entry.seq], speller, full=full) for entry in entries],
            "notices": notices,
        }

    def lines(_width: int) -> Iterator[Line]:
        digits = len(str(entries[-1].seq)) if entries else 1
        for (day, date), group in groupby(entries, key=lambda entry: (entry.day, entry.time[:10])):
            yield Line(f"Day {day}, {date}", "bold")
            for entry in group:
                yield entry_line(entry, marks[entry.seq], digits)
                for line in detail_lines(entry, speller, full=full):
                    yield Line(" " * (digits + 4) + line.text, "dim", digits + 8)
        if not entries:
            yield Line("No entry matches.")
        yield from notice_lines(notices)

    return Page(data, lines)


def entry_line(entry: Entry, marks: list[str], digits: int) -> Line:
    words = [entry.command]
    if rolled := [str(die.face) for die in entry.served.dice if die.source == "generated"]:
        more = "..." if len(rolled) > DICE_SHOWN else ""
        words.append(glued(f"(rolled {','.join(rolled[:DICE_SHOWN])}{more})"))
    if entry.kind in ("undo", "redo"):
        words.append(f"(entry {', '.join(map(str, entry.targets))})")
    words += [f"[{mark}]" for mark in marks]
    style = "dim" if "undone" in marks or "struck" in marks else ""
    return Line(f"{entry.seq:>{digits}}  {entry.time[11:16]}  {' '.join(words)}", style, digits + 11)


def detail_lines(entry: Entry, speller: Speller, *, full: bool) -> Iterator[Line]:
    if full:
        yield from facts.lines(entry.facts, speller)
    if entry.kind == "edit":
        yield from change_lines(entry.changes)


def _as_json(entry: Entry, marks: list[str], speller: Speller, *, full: bool) -> dict[str, object]:
    keys = {key: getattr(entry, key) for key in ("seq", "time", "command", "day", "kind", "targets")}
    keys |= {"marks": marks, "dice": [die.face for die in entry.served.dice], "overrides": entry.served.overrides}
    if full:
        keys["facts"] = [facts.as_json(fact, speller) for fact in entry.facts if fact.kind != "result"]
    return keys
