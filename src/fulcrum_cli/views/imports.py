"""What an export or an import has done."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from msgspec import to_builtins

from fulcrum_cli.exchange.notices import some
from fulcrum_cli.exchange.transfer import Conflict, Imported
from fulcrum_cli.model.cards.box import Named
from fulcrum_cli.model.cards.missing import NONE
from fulcrum_cli.model.names import counted
from fulcrum_cli.views.page import Columns, Item, Line, Page, page
from fulcrum_cli.views.result import notice_lines


def _data(cards: Sequence[Named]) -> list[dict[str, str]]:
    return [card._asdict() for card in cards]


def _plain(value: object) -> object:
    """Return a value as a box file has it."""
    return "none" if value is NONE else to_builtins(value)


def _by_kind(cards: Sequence[Named]) -> Iterator[str]:
    for kind, group in groupby(cards, lambda card: card.kind):
        yield f"{kind}: {some([card.name for card in group])}"


def _listing(verb: str, cards: Sequence[Named]) -> Iterator[Line]:
    if cards:
        yield Line(f"{verb} {counted(len(cards), 'card')}", "bold")
        yield from (Line(f"  {text}", hang=4) for text in _by_kind(cards))


def export_page(path: Path, cards: list[Named]) -> Page:
    lead = f"Saved {counted(len(cards), 'card')} as" if cards else "There is no card to export. Saved a template as"
    return page({"file": str(path), "cards": _data(cards)}, [Line(f"{lead} {path}", "", None, lead)])


def _notices(done: Imported, *, replaced: bool) -> list[str]:
    notices = list(done.notices)
    if overruled := list(dict.fromkeys(each.card for each in done.conflicts if each.by_hand)):
        verb = "overrules" if replaced else "would overrule"
        notices.append(
            f"box.toml is never rewritten, and {verb} the import ({'; '.join(_by_kind(overruled))}). "
            "To take their values, remove yours there, in an editor."
        )
    if done.held:
        notices.append(
            f"The open campaign keeps its own figures ({'; '.join(_by_kind(done.held))}). "
            "To change one there too, type it in on its card."
        )
    return notices


def _stands(conflict: Conflict, *, replaced: bool) -> str:
    return "theirs" if replaced and not conflict.by_hand else "mine"


def import_page(done: Imported, *, replaced: bool, dry_run: bool, to_replace: str, to_undo: str) -> Page:
    notices = _notices(done, replaced=replaced)
    data = {
        "added": _data(done.added),
        "updated": _data(done.updated),
        "unchanged": _data(done.unchanged),
        "conflicts": [
            each.card._asdict()
            | {
                "key": ".".join(each.revision.key),
                "mine": _plain(each.revision.old),
                "theirs": _plain(each.revision.new),
            }
            | {"stands": _stands(each, replaced=replaced), "in_box_toml": each.by_hand}
            for each in done.conflicts
        ],
        "dry_run": dry_run,
        "notices": notices,
    }

    def lines(_width: int) -> Iterator[Item]:
        yield from _listing("Would add" if dry_run else "Added", done.added)
        yield from _listing("Would update" if dry_run else "Updated", done.updated)
        if done.unchanged:
            yield Line(f"{counted(len(done.unchanged), 'card')} unchanged")
        if done.conflicts:
            yield Line(counted(len(done.conflicts), "conflict"), "bold")
            yield Columns([("Card", "Key", "Mine", "Theirs", "Stands"), *map(row, done.conflicts)], "~~~~<", True)
        if not (done.added or done.updated or done.unchanged or done.conflicts):
            yield Line("There is no card in it.")
        yield from notice_lines(notices)
        if not replaced and not all(each.by_hand for each in done.conflicts):
            yield Line(f"To take their values, repeat the command with {to_replace}", "dim")
        if dry_run:
            yield Line("Dry run: nothing was written.", "bold")
        elif done.added or done.updated:
            yield Line(f"To take it back: {to_undo}", "dim")

    def row(each: Conflict) -> tuple[str, ...]:
        stands = "box.toml" if each.by_hand else _stands(each, replaced=replaced)
        return (" ".join(each.card), " ".join(each.revision.key), *each.revision.written, stands)

    return Page(lambda: data, lines)


def taken_back_page(restored: list[Named], kept: list[Named], *, dry_run: bool) -> Page:
    lines = [*_listing("Would take back the changes to" if dry_run else "Took back the changes to", restored)]
    lines += _listing("Kept the values that you have given since to", kept)
    lines = lines or [Line("Your box has nothing of it left to take back.")]
    return page({"restored": _data(restored), "kept": _data(kept), "dry_run": dry_run}, lines)
