"""Which Pilot a typed name means."""

from fulcrum_cli.model import names
from fulcrum_cli.model.campaign import GCI
from fulcrum_cli.model.errors import Refusal, Unknown
from fulcrum_cli.rules.core.transaction import Transaction


def find_pilot(tx: Transaction, typed: str, *, gci: bool = False) -> str:
    """The id of the Pilot (or, with `gci`, of the GCI Crew) that the player means."""
    campaign = tx.campaign
    posts = {"co": campaign.co, "zampolit": campaign.zampolit}
    if gci:
        posts[GCI] = GCI if campaign.gci else None
    if names.fold(typed) in posts:
        if holder := posts[names.fold(typed)]:
            return holder
        raise Unknown(f"The squadron has no {typed} at present.", "Name a Pilot instead.")
    if not gci and typed in campaign.pilots and names.slug(campaign.pilots[typed].callsign) == typed:
        return typed
    ids = {pilot.callsign: who for who, pilot in sorted(campaign.pilots.items())}
    if gci and campaign.gci:
        ids[campaign.gci.name] = GCI
    return ids[names.choose(typed, list(ids), "Pilot")]


def on_roster(tx: Transaction, typed: str, *, gci: bool = False) -> str:
    """Like `find_pilot`, but he must be neither missing nor dismissed."""
    who = find_pilot(tx, typed, gci=gci)
    if who not in tx.campaign.crews:
        pilot = tx.campaign.pilots[who]
        raise Refusal(f"{pilot.callsign} is {pilot.absent}.", f"Choose from: {', '.join(tx.campaign.present)}.")
    return who


def in_flight(tx: Transaction, typed: str) -> str:
    """Like `find_pilot`, but his Aircraft must be in the air on this Mission."""
    mission, who = tx.launched, find_pilot(tx, typed)
    sortie = mission.flight.get(who)
    if sortie and sortie.airborne:
        return who
    if not sortie:
        why = "is not on this Mission"
    elif sortie.state == "aborted":
        why = "has Aborted"
    else:
        why = "is shot down"
    others = f"Still flying: {', '.join(mission.airborne)}." if mission.airborne else "Nobody is still flying."
    raise Refusal(f"{tx.campaign.called(who)} {why}.", others)
