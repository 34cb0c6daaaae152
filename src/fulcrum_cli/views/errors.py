"""One layout for every error: what and why, then what to type."""

from collections.abc import Iterator
from itertools import groupby

from fulcrum_cli.model.actions.tools import OpenCard
from fulcrum_cli.model.errors import FulcrumError
from fulcrum_cli.model.wants import Need, Want
from fulcrum_cli.views import remedies
from fulcrum_cli.views.page import Line, Page, page
from fulcrum_cli.views.speller import Speller


def _card_of(want: Want) -> tuple[str, ...]:
    """The card, or its side, that must be typed in first. Nothing if the command itself takes the value."""
    if want.slot:
        return ()
    if want.key[2:3] in (("tracks",), ("zones",)):
        return want.key[:3]
    return want.key[:2] if want.subject else want.card


def _wanted(need: Need, speller: Speller) -> Iterator[Line]:
    for card, group in groupby(sorted(_due(need), key=lambda want: bool(want.slot)), key=_card_of):
        wants = list(group)
        if card:
            fields = tuple(want.field.word for want in wants if want.weight == "required")
            yield Line(f"First: {speller.line(OpenCard(card, fields or (wants[0].field.word,)))}", hang=None)
        else:
            yield Line("Repeat the command with:")
        options = [speller.want(want, need.action) for want in wants]
        longest = max(map(len, options))
        for option, want in zip(options, wants, strict=True):
            yield Line(f"  {option:<{longest}}  {_question(want)}", hang=longest + 4)


def _due(need: Need) -> list[Want]:
    return [want for want in need.wants if want.weight != "offered"]


def _wants_data(need: Need, speller: Speller) -> list[dict[str, object]]:
    """One for each key: a script gives all that lies there at once."""
    once: dict[object, Want] = {}
    for want in _due(need):
        once.setdefault(want.key or want.place, want)
    return [
        {"question": _question(want), "flag": speller.want(want, need.action), "key": list(want.key) or None}
        for want in once.values()
    ]


def _question(want: Want) -> str:
    choices = want.choices or want.field.form.choices
    return f"{want.field.question}: {', '.join(choices)}" if 0 < len(choices) <= 14 else want.field.question


def _remedy(error: FulcrumError, speller: Speller) -> Iterator[Line]:
    return _wanted(error, speller) if isinstance(error, Need) else remedies.lines(error.remedies, speller)


def error_lines(error: FulcrumError, speller: Speller) -> list[Line]:
    """Lines alone, with no table, as they are written beside JSON too."""
    head, *details = error.message.split("\n")
    return [Line(head, "bold red"), *(Line(text, hang=4) for text in details), *_remedy(error, speller)]


def error_page(error: FulcrumError, speller: Speller) -> Page:
    data: dict[str, object] = {
        "code": error.code,
        "message": error.message,
        "remedy": "\n".join(line.text for line in _remedy(error, speller)),
    }
    if isinstance(error, Need):
        data["flags"] = [speller.want(want, error.action) for want in _due(error)]
        data["wants"] = _wants_data(error, speller)
    return page({"error": data}, error_lines(error, speller))
