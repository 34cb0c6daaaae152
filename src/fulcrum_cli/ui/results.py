"""Results and errors as the screen tells them: with no command to type, since its menus hold what can be done."""

from collections.abc import Iterator

from msgspec.structs import replace

from fulcrum_cli.commands.speller import CommandSpeller
from fulcrum_cli.guide.corrections import told_by
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.errors import Damaged, FulcrumError, Refusal, Usage
from fulcrum_cli.model.facts import Fact
from fulcrum_cli.model.journal import Entry
from fulcrum_cli.model.remedies import Add
from fulcrum_cli.session.result import Result
from fulcrum_cli.views import errors, facts
from fulcrum_cli.views.page import Line
from fulcrum_cli.views.result import PRACTICE, change_lines, notice_lines

OVERRIDE = "!"
_BY_KIND = {"undo": "Undo", "redo": "Redo", "amend": "Amendment"}
_NEWS = ("level", "csar", "destroyed", "dismissed", "rescued", "co", "zampolit", "joins")  # told first, on a page


class _AfterAColon(CommandSpeller):
    def line(self, action: Action) -> str:
        return f":{self.command(action)}"


SPELLER = _AfterAColon()


def closes_a_phase(result: Result) -> bool:
    """Whether it is a debrief or a Daily Summary, which has a page of its own."""
    before, after = result.before, result.after
    if not before or not after or result.changes:
        return False
    return any(fact.code == "debrief" for fact in result.facts) or before.phase == "daily-summary" != after.phase


def in_words(entry: Entry) -> str:
    """Return what an entry did, in place of its command: the first thing that it told the player."""
    if entry.kind in _BY_KIND:
        return _BY_KIND[entry.kind]
    told = told_by(entry) or [fact for fact in entry.facts if fact.kind == "card"]
    return facts.headline(told[0]) if told else entry.command


def result_lines(result: Result) -> Iterator[Line]:
    told = [replace(fact, remedy=None) for fact in result.facts if fact.kind not in ("card", "result")]
    for at, entry in enumerate(result.stepped):
        told[at] = replace(told[at], note=told[at].note.removesuffix(entry.command) + in_words(entry))
    if closes_a_phase(result):
        yield from _page(told)
    else:
        if result.after and result.after.board:  # only the end is in view there, so warnings go first
            told.sort(key=lambda fact: fact.kind != "warning")
        yield from facts.lines(told or result.facts, SPELLER)
    yield from change_lines(result.changes, result.after)
    if result.created and result.after and result.after.practice:
        yield Line(PRACTICE, "yellow")
    yield from notice_lines(result.notices)


def _page(told: list[Fact]) -> Iterator[Line]:
    """Yield losses and promotions, then the campaign's own figures, then one line for each crew."""
    news = [fact for fact in told if fact.code in _NEWS or fact.becomes in ("unfit", "missing")]
    rest = [fact for fact in told if fact not in news]
    heading = rest[:1] if rest and rest[0].kind == "heading" else []
    yield from facts.lines(heading, SPELLER)
    yield from (line._replace(style=f"bold {line.style}") for line in facts.lines(news, SPELLER))
    general = [fact for fact in rest[len(heading) :] if not fact.who]
    next_day = next((at for at, fact in enumerate(general) if fact.kind == "heading"), len(general))
    yield from facts.lines(general[:next_day], SPELLER)
    crews: dict[str, list[str]] = {}
    for fact in rest:
        if fact.who:
            crews.setdefault(fact.who, []).append(facts.sentence(fact).removesuffix("  Okay"))
    yield from facts.lines([Fact("note", who, note="; ".join(parts)) for who, parts in sorted(crews.items())], SPELLER)
    yield from facts.lines(general[next_day:], SPELLER)


def may_be_overridden(error: FulcrumError) -> bool:
    return any(isinstance(remedy, Add) and remedy.field == "force" for remedy in error.remedies)


def error_lines(error: FulcrumError) -> list[Line]:
    """Return an error's lines. Only a typed command, or a damaged file, has a command for its remedy."""
    if isinstance(error, Usage | Damaged) or not error.remedies:
        return errors.error_lines(error, SPELLER)
    plain = Refusal(error.message, *(remedy for remedy in error.remedies if isinstance(remedy, str)))
    override = [Line(f"If the table says otherwise, press {OVERRIDE} to override the rule.")]
    return errors.error_lines(plain, SPELLER) + (override if may_be_overridden(error) else [])
