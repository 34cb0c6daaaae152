"""Promoting Pilots and GCI Crews (chapter 14)."""

from fulcrum_cli.model.facts import Fact, Term
from fulcrum_cli.model.vocabulary import LEVELS, title
from fulcrum_cli.rules import crew
from fulcrum_cli.rules.books import Books


def raise_level(books: Books, who: str) -> None:
    """Stress stays; Status is read anew from the next side."""
    before, was = books.campaign.crew(who).level, crew.status(books.campaign, who)
    after = LEVELS[LEVELS.index(before) + 1]
    books.set_crew(who, level=after)
    crew.fetch_card(books, who)
    now = crew.status(books.campaign, who)
    note = f"promoted from {title(before)} to {title(after)}" + (f", and now {title(now)}" if now != was else "")
    books.facts.append(Fact("note", books.campaign.called(who), "level", before, after, note=note))


def promote(books: Books, who: str) -> None:
    """As often as the XP allows (ruling P16). An unknown Promotion number is never guessed: the XP waits."""
    while books.campaign.crew(who).level != "legendary":
        number = crew.side(books.campaign, who).promotion
        if number is None or books.campaign.crew(who).xp < number:
            return
        raise_level(books, who)
        crew.add_xp(books, who, Term(-number, "promotion"))
