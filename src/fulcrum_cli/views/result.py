"""What a command that changes the campaign shows: its arithmetic, anything newly owed, and the next step."""

from collections.abc import Iterable, Iterator, Sequence

from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.journal import Change
from fulcrum_cli.model.remedies import Step, Todo
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.session.result import Result
from fulcrum_cli.views import facts, remedies
from fulcrum_cli.views.page import Item, Line, Page
from fulcrum_cli.views.remedies import Speller

PRACTICE = "Practice set: every figure is invented, and none is the game's."
_WORTH_SHOWING = {"so", "vp", "day", "phase", "co", "zampolit", "stress", "xp", "level", "absent", "hits", "objectives"}


def todo_lines(todo: Iterable[Todo], speller: Speller) -> Iterator[Line]:
    return remedies.lines((Step(item.action, f"To do: {item.text.rstrip('.')}") for item in todo), speller, "yellow")


def todo_data(todo: Iterable[Todo], speller: Speller) -> list[dict[str, str]]:
    return [
        {"kind": item.kind, "subject": item.subject, "text": item.text, "command": speller.command(item.action)}
        for item in todo
    ]


def notice_lines(notices: Iterable[str]) -> Iterator[Line]:
    return (Line(f"! {notice}", "yellow") for notice in notices)


def next_line(step: Step | None, speller: Speller) -> Iterator[Line]:
    return remedies.lines([step] if step else [], speller, "dim")


def change_lines(changes: Iterable[Change], campaign: Campaign | None = None) -> Iterator[Line]:
    """Yield a line for each change to the game's own numbers, and none for the program's bookkeeping."""
    for change in changes:
        path = change.path
        if path[0] == "tracks" or (path[-1] in _WORTH_SHOWING and path[0] != "cards"):
            values = [_summed(change.before), _summed(change.after)]
            empty = "0" if any(isinstance(value, int) for value in values) else "none"
            before, after = (empty if value is None else value for value in values)
            yield Line(f"  {_subject(path, campaign)}: {before} -> {after}", hang=4)


def _summed(value: object) -> object:
    """Sum the XP that is earned in the air, which is kept as its terms."""
    return sum(term["amount"] for term in value) if isinstance(value, list | tuple) else value


def _subject(path: Sequence[str], campaign: Campaign | None) -> str:
    *owners, key = path[1:] if path[0] in ("pilots", "tracks") else path
    if owners[:2] == ["mission", "flight"]:
        del owners[:2]
    if campaign:
        owners = [campaign.called(each) if each in (*campaign.pilots, *campaign.crews) else each for each in owners]
    return " ".join((*owners, "CO" if key == "co" else title(key)))


def result_page(result: Result, extra: Page | None, speller: Speller, *, dry_run: bool, rolled: bool) -> Page:
    return Page(
        lambda: _data(result, speller, dry_run=dry_run, rolled=rolled) | (extra.data() if extra else {}),
        lambda width: _lines(result, extra.lines(width) if extra else (), speller, dry_run=dry_run),
        None if dry_run else result,
    )


def _data(result: Result, speller: Speller, *, dry_run: bool, rolled: bool) -> dict[str, object]:
    keys: dict[str, object] = {"dice": result.dice} if rolled or result.dice else {}
    keys |= {fact.what: fact.after for fact in result.facts if fact.kind == "result"}
    keys["facts"] = [facts.as_json(fact, speller) for fact in result.facts if fact.kind != "result"]
    extras = {
        "spare_dice": result.spare_dice,
        "notices": result.notices,
        "changes": [{"path": each.path, "before": each.before, "after": each.after} for each in result.changes],
        "dry_run": dry_run,
        "stopped_at": result.stopped_at,
        "file": result.created and str(result.created),
    }
    keys |= {key: value for key, value in extras.items() if value}
    if result.after:
        keys |= {
            "seq": result.seq,
            "todo": todo_data(result.todo, speller),
            "next": result.next and speller.name(result.next.action),
        }
    return keys


def _lines(result: Result, extra: Iterable[Item], speller: Speller, *, dry_run: bool) -> Iterator[Item]:
    practice = result.after and result.after.practice
    # A practice campaign's cards are not the player's, so there is nothing to check them against.
    yield from facts.lines((fact for fact in result.facts if not (practice and fact.kind == "card")), speller)
    if changed := list(change_lines(result.changes, result.after)):
        yield Line("What changes now:", "bold")
        yield from changed
    yield from extra
    if result.created and not dry_run:
        yield Line(f"Saved as {result.created}", hang=None)
        if practice:
            yield Line(PRACTICE, "yellow")
    yield from notice_lines(result.notices)
    yield from todo_lines(result.new_todo, speller)
    if dry_run:
        yield Line(_dry_run(result, speller), "bold")
    else:
        yield from next_line(result.next, speller)


def _dry_run(result: Result, speller: Speller) -> str:
    text = "Dry run: nothing was written."
    if result.stopped_at:
        text += f" It stops at the die for {result.stopped_at}: give it with {speller.field('dice')}."
    return text
