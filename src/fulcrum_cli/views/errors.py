"""One layout for every error: what and why, then what to type."""

from collections.abc import Iterator

from fulcrum_cli.model.cards.fields import Field
from fulcrum_cli.model.cards.missing import MissingValue, MissingValuesError
from fulcrum_cli.model.errors import BadValue, FulcrumError
from fulcrum_cli.model.names import listed
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.views import remedies
from fulcrum_cli.views.page import Line, Page, page
from fulcrum_cli.views.remedies import Speller


def _wanted(need: MissingValuesError, speller: Speller) -> Iterator[Line]:
    due = need.due
    openings = remedies.for_wants([want for want in due if not want.slot])
    explained: set[Field] = set()  # an option is explained once, however many cards lack it
    for opening, wants in openings.items():
        yield Line(f"First: {speller.line(opening)}", hang=None)
        if not opening.fields:
            yield from (Line(f"  {_question(want)}", hang=4) for want in wants)
        elif new := [want for want in wants if want.field not in explained]:
            yield from _options(new, [speller.field(want.field.word) for want in new])
            explained.update(want.field for want in new)
    if any(not want.field.always for opening, wants in openings.items() if opening.fields for want in wants):
        yield Line("Give none for a value that the card does not have.", "dim")
    if own := {(speller.want(want, need.action), want.field.question): want for want in due if want.slot}:
        yield Line("Repeat the command with:")
        yield from _options(list(own.values()), [option for option, _ in own])
    if outcomes := dict.fromkeys(speller.field(want.instead) for want in due if want.instead):
        yield Line(f"Or give the outcome instead, with {listed(outcomes, 'or')}.")
    for opening in remedies.for_wants(want for want in need.wants if want.kind == "rare"):
        yield from remedies.lines([Step(opening, "Only if the card has any of these")], speller, "dim")


def _options(wants: list[MissingValue], options: list[str]) -> Iterator[Line]:
    longest = max(map(len, options))
    for option, want in zip(options, wants, strict=True):
        yield Line(f"  {option:<{longest}}  {_question(want)}", hang=longest + 4)


def _wants_data(need: MissingValuesError, speller: Speller) -> list[dict[str, object]]:
    """One for each key: a script gives all that lies there at once."""
    once: dict[object, MissingValue] = {}
    for want in need.wants:
        once.setdefault(want.key or want.place, want)
    return [
        {
            "question": _question(want),
            "flag": speller.want(want, need.action),
            "key": list(want.key) or None,
            "kind": want.kind,
        }
        for want in once.values()
    ]


def _question(want: MissingValue) -> str:
    choices = want.choices or want.field.text_format.choices
    return f"{want.field.question}: {', '.join(choices)}" if 0 < len(choices) <= 14 else want.field.question


def _remedy(error: FulcrumError, speller: Speller) -> Iterator[Line]:
    if isinstance(error, MissingValuesError):
        yield from _wanted(error, speller)
    yield from remedies.lines(error.remedies, speller)


def error_lines(error: FulcrumError, speller: Speller) -> list[Line]:
    """Lines alone, with no table, as they are written beside JSON too."""
    head, *details = error.message.split("\n")
    if isinstance(error, BadValue):  # its message is written to follow the name of what was asked for
        head = head[0].upper() + head[1:]
    return [Line(head, "bold red"), *(Line(text, hang=4) for text in details), *_remedy(error, speller)]


def error_page(error: FulcrumError, speller: Speller) -> Page:
    data: dict[str, object] = {
        "code": error.code,
        "message": error.message,
        "remedy": "\n".join(line.text for line in _remedy(error, speller)),
    }
    if isinstance(error, MissingValuesError):
        data["flags"] = [speller.want(want, error.action) for want in error.due]
        data["wants"] = _wants_data(error, speller)
    return page({"error": data}, error_lines(error, speller))
