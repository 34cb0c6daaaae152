"""The points at which a kind of campaign may depart from the core rules."""

from fulcrum_cli.model.campaign import Campaign, Mission
from fulcrum_cli.model.facts import Term
from fulcrum_cli.model.vocabulary import OptionalRule
from fulcrum_cli.rules.books import Books


class Standard:
    """The core game. Chapter 16 overrides these in `interceptor.Interceptor`."""

    scrambles = 1  # how many Scramble Targets end the draw

    def check_option(self, option: OptionalRule) -> None:
        """Refuse an optional rule that this kind of campaign cannot use."""

    def check_nuclear(self) -> None:
        """Refuse nuclear weapons, if this kind of campaign has none."""

    def er_modifiers(self, books: Books) -> tuple[Term, ...]:
        return ()

    def objectives(self, campaign: Campaign, printed: int) -> int:
        return printed

    def incident_moves(self, books: Books, mission: Mission) -> tuple[Term, ...]:
        """Ops steps owed for what happened on a Mission, whatever its result."""
        return ()

    def briefing(self, campaign: Campaign) -> list[str]:
        return []


def variant(campaign: Campaign) -> Standard:
    return Standard()
