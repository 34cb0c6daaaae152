"""Help from others on the Mission: GCI and AEW bonuses (chapter 2)."""

from fulcrum_cli.model.campaign import GCI, Campaign
from fulcrum_cli.model.facts import Term
from fulcrum_cli.rules.core import crew
from fulcrum_cli.rules.core.memo import off_the_board
from fulcrum_cli.rules.core.transaction import Transaction


def able_to_help(campaign: Campaign, who: str) -> bool:
    """Whether his special abilities work now. An Unfit crew loses them."""
    mission = campaign.mission
    if not mission:
        return False
    present = mission.gci if who == GCI else who in mission.flight and mission.flight[who].airborne
    return present and crew.status(campaign, who) != "unfit"


def _crews(campaign: Campaign) -> list[str]:
    mission = campaign.mission
    if not mission:
        return []
    return [*mission.airborne, GCI] if mission.gci else mission.airborne


@off_the_board
def _apart(campaign: Campaign) -> tuple[str, ...]:
    """Return the crews that do not fight, and are able to help."""
    apart = (who for who in _crews(campaign) if who == GCI or crew.role(campaign, who) != "combat")
    return tuple(who for who in apart if able_to_help(campaign, who))


def radar_crews(campaign: Campaign) -> list[str]:
    return [who for who in _apart(campaign) if who == GCI or crew.role(campaign, who) == "aew"]


def bonus(campaign: Campaign, key: str, who: str) -> tuple[Term, ...]:
    """What the GCI Crew or an AEW Aircraft gives to `who`: `ata`, `atg` or `ecm`."""
    return tuple([term for helper, term in _given(campaign, key) if helper != who])


@off_the_board
def _given(campaign: Campaign, key: str) -> tuple[tuple[str, Term], ...]:
    amounts = {who: getattr(crew.side(campaign, who), f"gives_{key}") for who in _crews(campaign)}
    helping = (who for who, amount in amounts.items() if amount and able_to_help(campaign, who))
    return tuple((who, Term(amounts[who], "GCI" if who == GCI else "AEW")) for who in helping)


def unread(campaign: Campaign, key: str, who: str) -> list[str]:
    """Return the crews of which it is not known what they give to `who`."""
    return [each for each in _apart(campaign) if each != who and crew.lacks(campaign, each, f"gives_{key}")]


def ask_about(tx: Transaction, key: str, who: str) -> None:
    for helper in unread(tx.campaign, key, who):
        crew.ask_about(tx, helper, f"gives_{key}")
