"""`history`: the journal, an entry a line."""

from collections.abc import Iterator, Sequence
from typing import Any

from fulcrum_cli.model.journal import Entry
from fulcrum_cli.views import facts
from fulcrum_cli.views.page import Line, Page
from fulcrum_cli.views.result import change_lines, notice_lines
from fulcrum_cli.views.speller import Speller


def history_page(
    entries: Sequence[Entry], marks: dict[int, list[str]], notices: Sequence[str], speller: Speller, *, full: bool
) -> Page:
    def data() -> dict[str, Any]:
        return {
            "entries": [_as_json(entry, marks[entry.seq], speller, full=full) for entry in entries],
            "notices": notices,
        }

    def lines(_width: int) -> Iterator[Line]:
        digits, heading = len(str(entries[-1].seq)) if entries else 1, None
        for entry in entries:
            if heading != (heading := f"Day {entry.day}, {entry.time[:10]}"):
                yield Line(heading, "bold")
            rolled = [str(die.face) for die in entry.served.dice if die.source == "generated"]
            notes = [f"rolled {','.join(rolled[:12])}{'...' * (len(rolled) > 12)}"] if rolled else []
            notes += [f"entry {', '.join(map(str, entry.targets))}"] if entry.kind in ("undo", "redo") else []
            tail = "".join(f" ({note})" for note in notes) + "".join(f" [{mark}]" for mark in marks[entry.seq])
            gone = {"undone", "struck"} & set(marks[entry.seq])
            yield Line(
                f"{entry.seq:>{digits}}  {entry.time[11:16]}  {entry.command}{tail}", "dim" if gone else "", digits + 11
            )
            details = list(change_lines(entry.changes)) if entry.kind == "edit" else []
            for line in (*(facts.lines(entry.facts, speller) if full else ()), *details):
                yield Line(" " * (digits + 4) + line.text, "dim", digits + 8)
        if not entries:
            yield Line("No entry matches.")
        yield from notice_lines(notices)

    return Page(data, lines)


def _as_json(entry: Entry, marks: list[str], speller: Speller, *, full: bool) -> dict[str, Any]:
    keys = {key: getattr(entry, key) for key in ("seq", "time", "command", "day", "kind", "targets")}
    keys |= {"marks": marks, "dice": [die.face for die in entry.served.dice], "overrides": entry.served.overrides}
    return keys | (
        {"facts": [facts.as_json(fact, speller) for fact in entry.facts if fact.kind != "result"]} if full else {}
    )
