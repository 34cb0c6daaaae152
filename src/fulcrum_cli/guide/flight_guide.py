"""What a Mission on the board asks before and after the fight: each Pilot's load, and the three Events."""

from fulcrum_cli.guide.question import Question
from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.board import DealEvent
from fulcrum_cli.model.actions.mission import Arm
from fulcrum_cli.model.campaign import Campaign, Mission
from fulcrum_cli.model.cards.box import EVENTS, Box
from fulcrum_cli.model.errors import FulcrumError
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.model.vocabulary import Leg, title
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.mission import arming, weapons
from fulcrum_cli.rules.queries.loadout import loadout
from fulcrum_cli.session import cards
from fulcrum_cli.session.live import LiveEnvironment, RunOptions
from fulcrum_cli.store.home import Home

_SECTIONS: dict[Leg, str] = {
    "target-bound": "Draw an Event card, and read its top section. Nothing is armed or bought after it.",
    "over-target": "Draw an Event card, and read its middle section.",
    "home-bound": "Draw an Event card, and read its bottom section.",
}


def load(campaign: Campaign, mission: Mission, who: str, known: Box, home: Home | None) -> Question:
    offered, again = loadout(campaign, mission, known, who), _last_load(campaign, mission, who, home)
    return Question(
        "arm",
        f"Load for {campaign.called(who)}",
        Arm(who, BLANK),
        enter="leave on the table",
        choices=tuple(offer.name for offer in offered.legal),
        loadout=offered,
        again=again,
        reminder="Arm each Aircraft, and buy any Squadron Assets. Only counters named here are counted.",
    )


def _last_load(campaign: Campaign, mission: Mission, who: str, home: Home | None) -> Step | None:
    """That of the last Pilot to be armed, if the rules would let this one have it too."""
    last = next((each.weapons for each in reversed(mission.flight.values()) if each.weapons), None)
    if not last:
        return None
    action = Arm(who, tuple((count, name) for name, count in last.items()))
    try:
        arming.arm(Transaction(campaign, LiveEnvironment(RunOptions(dry_run=True), home, iter(()), campaign)), action)
    except FulcrumError:
        return None
    return Step(action, weapons.describe(last))


def event(campaign: Campaign, leg: Leg, home: Home | None) -> Question:
    name, deal = f"{title(leg)} Event", DealEvent(leg)
    asked = Question("event", name, deal, unfinished="" if leg == "home-bound" else f"The {name} is not recorded.")
    known = cards.of_one_type(home, campaign, EVENTS.key).events
    has_sections = any(card.phase in (None, leg) for card in known.values())
    if has_sections and _holds_the_deck(campaign, home):
        text = f"{name}: deal, none, or a title"
        return asked._replace(text=text, usual=(deal,), default="deal", choices=("deal", "none"))
    if has_sections:
        asked = asked._replace(text=f"{name}: its title, or deal", choices=("deal",))
    return asked._replace(enter="nothing to record", reminder=_SECTIONS[leg])


def _holds_the_deck(campaign: Campaign, home: Home | None) -> bool:
    """Events that are only remembered from play are no deck, unless the player has had one dealt."""
    if campaign.practice or EVENTS.key in campaign.discards:
        return True
    return bool(campaign.discards and cards.sources(home, campaign).get("box.toml", Box()).events)
