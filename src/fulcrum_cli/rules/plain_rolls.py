"""Rolls that consult no card."""

from fulcrum_cli.model.actions.rolls import RollD10
from fulcrum_cli.model.facts import terms
from fulcrum_cli.rules.books import Books
from fulcrum_cli.rules.dice import Check, make


def d10_check(books: Books, action: RollD10) -> Check:
    who = books.campaign.called(books.who(action.pilot, gci=True)) if action.pilot else ""
    return Check("d10", who, terms((action.mod, "modifier")), lambda _, modified: str(modified), lower=action.lower)


def roll_d10(books: Books, action: RollD10) -> None:
    modified, _ = make(books, d10_check(books, action), describe=lambda _: "")
    books.result(total=modified)
