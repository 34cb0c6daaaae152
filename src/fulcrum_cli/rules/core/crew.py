"""Pilots and GCI Crews (chapters 2, 3 and 14): card sides, Stress, Status and promotion."""

from collections import Counter
from typing import Any, TypeVar

from fulcrum_cli.model.campaign import GCI, Campaign, Pilot
from fulcrum_cli.model.cards.box import AIRCRAFT, GCI_CREWS, PILOTS, Box, CardType, once_per_box
from fulcrum_cli.model.cards.fields import fields_of
from fulcrum_cli.model.cards.schema import BOOKKEEPING, AircraftCard, CrewCard, Side
from fulcrum_cli.model.facts import Code, Term, total
from fulcrum_cli.model.figures import QUOTAS
from fulcrum_cli.model.vocabulary import LEVELS, Level, Role, Status, title
from fulcrum_cli.rules.core.cards import adopt_card, ask_for, is_lacking
from fulcrum_cli.rules.core.transaction import Transaction

Crew = TypeVar("Crew", bound=CrewCard)


def crew_card(campaign: Campaign, who: str) -> CrewCard:
    card: CrewCard = _shelf(who).get(campaign.cards, campaign.called(who))
    return card


def _shelf(who: str) -> CardType[Any]:
    return GCI_CREWS if who == GCI else PILOTS


def lacking(side: Side | None, level: Level, *, gci: bool = False) -> list[str]:
    """Which of a side's bookkeeping numbers are unknown.

    A GCI Crew needs only its Promotion number, and a Legendary side has none.
    """
    wanted = ["promotion"] if gci else list(BOOKKEEPING)
    if level == "legendary":
        wanted.remove("promotion")
    return [key for key in wanted if side is None or getattr(side, key) is None]


def side_known(campaign: Campaign, who: str) -> bool:
    return _side_known(campaign.cards, _shelf(who), campaign.called(who), campaign.crew(who).level)


@once_per_box
def _side_known(box: Box, card_type: CardType[Crew], name: str, level: Level) -> bool:
    return not lacking(card_type.get(box, name).side(level), level, gci=card_type is GCI_CREWS)


def side(campaign: Campaign, who: str) -> Side:
    """Return the card side in use. It is blank until it is typed in."""
    if who == GCI and campaign.gci:
        return _side_in_use(campaign.cards, GCI_CREWS, campaign.gci.name, campaign.gci.level)
    pilot = campaign.pilots[who]
    return _side_in_use(campaign.cards, PILOTS, pilot.callsign, pilot.level)


@once_per_box
def _side_in_use(box: Box, card_type: CardType[Crew], name: str, level: Level) -> Side:
    return card_type.get(box, name).side(level) or Side()


def fetch_card(tx: Transaction, who: str) -> None:
    """Look in the box for a side that the campaign lacks."""
    if not side_known(tx.campaign, who):
        adopt_card(tx, _shelf(who), tx.campaign.called(who), level=tx.campaign.crew(who).level)


def ask_about_books(tx: Transaction, who: str) -> None:
    """Ask for what the ledger needs of the side in use. A GCI Crew's figures wait until it has Stress, or XP."""
    member = tx.campaign.crew(who)
    keys = ["promotion"] if who != GCI or member.xp else []
    if who != GCI or member.stress:
        keys += ["cool", "okay", "shaken"]
    ask_about(tx, who, *keys)


def lacks(campaign: Campaign, who: str, *keys: str) -> bool:
    """Whether any of these values of the side in use is still to be typed in."""
    return is_lacking(campaign.cards, _shelf(who), campaign.called(who), keys, campaign.crew(who).level)


def ask_about(tx: Transaction, who: str, *keys: str) -> None:
    """Say that a rule depends on these values of the side in use."""
    ask_for(tx, _shelf(who), tx.campaign.called(who), *keys, level=tx.campaign.crew(who).level)


def ask_about_aircraft(tx: Transaction, who: str, *keys: str) -> None:
    """Say that a rule depends on these values of his Aircraft. Its type is needed only if one of them is."""
    if not tx.inquiring:
        return
    needed = any(fields_of(AircraftCard)[key].kind == "needed" for key in keys)
    ask_for(tx, PILOTS, tx.campaign.called(who), "aircraft", kind=None if needed else "check")
    if flies := aircraft_type(tx.campaign, who):
        ask_for(tx, AIRCRAFT, flies, *keys)


def aircraft_type(campaign: Campaign, who: str) -> str:
    return PILOTS.get(campaign.cards, campaign.called(who)).aircraft or ""


def aircraft(campaign: Campaign, who: str) -> AircraftCard:
    return _aircraft_of(campaign.cards, campaign.called(who))


@once_per_box
def _aircraft_of(box: Box, callsign: str) -> AircraftCard:
    return AIRCRAFT.get(box, PILOTS.get(box, callsign).aircraft or "")


def role(campaign: Campaign, who: str) -> Role:
    return aircraft(campaign, who).role or "combat"


def unarmed(campaign: Campaign, who: str) -> bool:
    """An AEW Aircraft; and a Support Aircraft, unless its card gives it Weight Points or a Cannon."""
    card = aircraft(campaign, who)
    return card.role == "aew" or (card.role == "support" and not card.wp and not card.cannon)


def rank(campaign: Campaign, who: str) -> int:
    return LEVELS.index(campaign.crew(who).level)


def most_senior(campaign: Campaign, among: list[str]) -> list[str]:
    top = max((rank(campaign, who) for who in among), default=0)
    return [who for who in among if rank(campaign, who) == top]


def status(campaign: Campaign, who: str) -> Status:
    member = campaign.crew(who)
    if isinstance(member, Pilot) and member.absent:
        return member.absent
    bands, stress = side(campaign, who), member.stress
    if bands.okay is None or stress <= bands.okay:
        return "okay"
    return "shaken" if bands.shaken is None or stress <= bands.shaken else "unfit"


def status_known(campaign: Campaign, who: str) -> bool:
    """Whether his Status rests on no unknown Stress range. Every rule that uses it asks for the side first."""
    return who not in campaign.present or not campaign.pilots[who].stress or side(campaign, who).okay is not None


def barred(campaign: Campaign, who: str) -> str:
    """Why he cannot be assigned to a Mission now; empty if he can."""
    state, crew = status(campaign, who), campaign.crew(who)
    if state == "unfit":
        return f"Unfit at {crew.stress} Stress (Shaken ends at {side(campaign, who).shaken})"
    if who == GCI:
        return ""
    pilot = campaign.pilots[who]
    reasons = (
        (state == "missing", "Missing in Action"),
        (state == "dismissed", "dismissed"),
        (pilot.flew, "he has flown today, and a Pilot flies one Mission a Day"),
        (pilot.rescued, "he was rescued today, and is back tomorrow"),
        (pilot.grounded, "grounded for this Mission"),
    )
    return next((reason for applies, reason in reasons if applies), "")


def fit_to_fly(campaign: Campaign) -> list[str]:
    return [who for who in campaign.present if not barred(campaign, who)]


def add_stress(tx: Transaction, who: str, *why: Term, code: Code | None = None) -> None:
    """Stress counts at once, and so does the Status that it brings. It never falls below 0."""
    before, was = tx.campaign.crew(who).stress, status(tx.campaign, who)
    after = max(0, before + total(why))
    tx.set_crew(who, stress=after)
    now = status(tx.campaign, who)
    note = title(now) if now == was else f"now {title(now)}"
    if side(tx.campaign, who).okay is None:
        note = ""
    becomes = None if now == was else now
    tx.report("change", who, "Stress", before=before, after=after, why=why, note=note, code=code, becomes=becomes)


def add_xp(tx: Transaction, who: str, *why: Term, earned: bool = True) -> None:
    before = tx.campaign.crew(who).xp
    after = max(0, before + total(why))
    tx.set_crew(who, xp=after)
    tx.report("change", who, "XP", before=before, after=after, why=why, code="xp" if earned else None)


def vacancies(campaign: Campaign) -> dict[Level, int]:
    """Places left at each level, judged before bought promotions (ruling S1). Negative is one too many."""
    drafted = Counter(pilot.drafted or pilot.level for pilot in campaign.pilots.values())
    places = {level: QUOTAS[campaign.length].get(level, 0) - drafted[level] for level in LEVELS}
    return {level: left for level, left in places.items() if left}


def csar_owed(campaign: Campaign) -> list[str]:
    flight = campaign.mission.flight if campaign.mission else {}
    down = (who for who, sortie in flight.items() if sortie.state == "destroyed" and not sortie.no_csar)
    return [who for who in down if not campaign.pilots[who].shot_down]


def raise_level(tx: Transaction, who: str) -> None:
    """Stress stays; Status is read anew from the next side."""
    before, was = tx.campaign.crew(who).level, status(tx.campaign, who)
    after = LEVELS[LEVELS.index(before) + 1]
    tx.set_crew(who, level=after)
    fetch_card(tx, who)
    now = status(tx.campaign, who)
    changed = now != was and status_known(tx.campaign, who)
    note = f"promoted from {title(before)} to {title(after)}" + (f", and now {title(now)}" if changed else "")
    tx.say(note, who, "level", before=before, after=after)


def promote(tx: Transaction, who: str) -> None:
    """Promote as often as the XP allows (ruling P16). A side that is reached on the last Day is never asked for."""
    first = tx.campaign.crew(who).level
    while tx.campaign.crew(who).level != "legendary":
        member = tx.campaign.crew(who)
        if member.xp and (member.level == first or tx.campaign.day < tx.campaign.days):
            ask_about_books(tx, who)
        number = side(tx.campaign, who).promotion
        if number is None or tx.campaign.crew(who).xp < number:
            return
        raise_level(tx, who)
        add_xp(tx, who, Term(-number, "promotion"), earned=False)
