"""Promoting Pilots and GCI Crews (chapter 14)."""

from fulcrum_cli.model.facts import Term
from fulcrum_cli.model.vocabulary import LEVELS, title
from fulcrum_cli.rules.core import crew
from fulcrum_cli.rules.core.transaction import Transaction


def raise_level(tx: Transaction, who: str) -> None:
    """Stress stays; Status is read anew from the next side."""
    before, was = tx.campaign.crew(who).level, crew.status(tx.campaign, who)
    after = LEVELS[LEVELS.index(before) + 1]
    tx.set_crew(who, level=after)
    crew.fetch_card(tx, who)
    now = crew.status(tx.campaign, who)
    changed = now != was and crew.status_known(tx.campaign, who)
    note = f"promoted from {title(before)} to {title(after)}" + (f", and now {title(now)}" if changed else "")
    tx.say(note, who, "level", before=before, after=after)


def promote(tx: Transaction, who: str) -> None:
    """Promote as often as the XP allows (ruling P16). A side that is reached on the last Day is never asked for."""
    first = tx.campaign.crew(who).level
    while tx.campaign.crew(who).level != "legendary":
        member = tx.campaign.crew(who)
        if member.xp and (member.level == first or tx.campaign.day < tx.campaign.days):
            crew.ask_about_books(tx, who)
        number = crew.side(tx.campaign, who).promotion
        if number is None or tx.campaign.crew(who).xp < number:
            return
        raise_level(tx, who)
        crew.add_xp(tx, who, Term(-number, "promotion"), earned=False)
