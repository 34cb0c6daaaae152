"""The clauses that are in force, and the modifiers that they give.

They are kept from cards that were played, or stand on the sheet, a track's space, an Improvement, the Mission's Target
or a crew's own cards.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

from fulcrum_cli.model.campaign import GCI, Campaign, Lasting, blank_campaign
from fulcrum_cli.model.cards.box import AIRCRAFT, GCI_CREWS, PILOTS, SKILLS, Box, once_per_box
from fulcrum_cli.model.cards.schema import AircraftCard, CrewCard, Side, ZampolitDeckCard, said_or_printed
from fulcrum_cli.model.cards.target import TargetCard
from fulcrum_cli.model.cards.track import in_play
from fulcrum_cli.model.clauses import audience
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.structure import MODIFIERS, ON_ROLLS, clauses, done_by, limited, moment
from fulcrum_cli.model.clauses.text import write
from fulcrum_cli.model.facts import Term
from fulcrum_cli.model.names import candidates, distinct, fold
from fulcrum_cli.model.vocabulary import TRACKS, Altitude, Level, Track, Trait, by_length, title
from fulcrum_cli.rules.core import crew, tracks, unknowns
from fulcrum_cli.rules.core.memo import off_the_board

ZAMPOLIT = "Zampolit"  # the source of a Zampolit card's effects
SHEET = "Campaign rules"


class Source(NamedTuple):
    """One clause in force."""

    name: str
    clause: Effects
    kind: Literal["kept", "sheet", "space", "improvement", "target", "own"] = "kept"
    owner: str | None = None  # the crew whose Skill or card it is on

    def called(self, campaign: Campaign) -> str:
        return f"{campaign.called(self.owner)}'s {self.name}" if self.owner else self.name

    @property
    def is_limited(self) -> bool:
        return bool(self.clause.use or self.clause.first)

    @property
    def is_shared(self) -> bool:
        """Whether a crew's own clause touches the others on his Mission."""
        return _is_shared(self.clause)


@lru_cache
def _is_shared(clause: Effects) -> bool:
    personal = all(MODIFIERS[key].each_pilot for key in done_by(clause) if key in MODIFIERS)
    return not personal or any(word != audience.HE for word in clause.pilots)


class Occasion(NamedTuple):
    """What a clause may depend on in one roll. None is not known."""

    keys: tuple[str, ...]  # the modifiers that bear on it
    against: str | None = None
    distance: int | None = None
    altitude: Altitude | None = None


# Which clauses there are


def kept(campaign: Campaign) -> list[Source]:
    """Return the clauses of the cards that were played, and are not over."""
    found = [Source(each.source, each.effects) for each in campaign.effects if not each.waits]
    if (today := campaign.today) and (today.on_success or today.on_failure):
        found += _on_the_outcome(today.on_success, today.on_failure)
    return found


@lru_cache
def _on_the_outcome(on_success: Effects | None, on_failure: Effects | None) -> tuple[Source, ...]:
    card = ZampolitDeckCard(on_success=on_success, on_failure=on_failure)
    return tuple(Source(ZAMPOLIT, clause) for clause in card.clauses)


def standing(campaign: Campaign, target: int | None = None) -> tuple[Source, ...]:
    """Return the clauses of the sheet, the tracks, the Improvements, and `target` or else the Mission's."""
    target = target or (campaign.mission.target if campaign.mission else None)
    return _standing(campaign.cards, campaign.sheet, tuple(campaign.tracks.items()), campaign.improvements, target)


@once_per_box
def _standing(
    box: Box, sheet: str, positions: tuple[tuple[Track, int], ...], improvements: tuple[int, ...], target: int | None
) -> tuple[Source, ...]:
    campaign = replace(blank_campaign(), cards=box, sheet=sheet, tracks=dict(positions))
    card = campaign.sheet_card
    found = [Source(SHEET, each, "sheet") for each in (*clauses(card.does), *said_or_printed(None, card.rules))]
    for track in TRACKS:
        if space := tracks.space(campaign, track):
            every = in_play(space.while_in_play, space.each_day)
            found += [Source(f"{title(track)} track", each, "space") for each in every]
    for number in improvements:
        every = of_improvement(campaign.target(number))
        found += [Source(f"Improvement #{number}", each, "improvement") for each in every]
    if target:
        found += [Source(f"Target #{target}", each, "target") for each in campaign.target(target).on_its_missions]
    return tuple(found)


def of_improvement(card: TargetCard) -> tuple[Effects, ...]:
    """Return an Improvement's clauses, or else its text as a reminder."""
    return card.as_an_improvement or (Effects(remind=card.improvement or "see its card"),)


def own(campaign: Campaign, who: str) -> tuple[Source, ...]:
    """Return the clauses of his Skills and cards. A Zampolit Skill works only for the Zampolit (ruling P21)."""
    if who == GCI:
        return _of_the_gci_crew(campaign.cards, campaign.called(GCI))
    pilot = campaign.pilots[who]
    return _of_a_pilot(campaign.cards, who, pilot.callsign, pilot.level, tuple(pilot.skills), who == campaign.zampolit)


@once_per_box
def _of_a_pilot(
    box: Box, who: str, callsign: str, level: Level, bought: tuple[str, ...], is_zampolit: bool
) -> tuple[Source, ...]:
    card, found = PILOTS.get(box, callsign), []
    for name in distinct((*((card.side(level) or Side()).skills or ()), *bought)):
        skill = unknowns.with_built_in(SKILLS, name, SKILLS.get(box, name))
        if is_zampolit or not skill.zampolit:
            found += [Source(name, each, "own", who) for each in skill.clauses]
    for name, printed in ((callsign, card), (card.aircraft or "", AIRCRAFT.get(box, card.aircraft or ""))):
        found += [Source(name, each, "own", who) for each in said_or_printed(printed.does, printed.text)]
    return tuple(found)


@once_per_box
def _of_the_gci_crew(box: Box, name: str) -> tuple[Source, ...]:
    """It makes no roll of its own, so what it gives to rolls is for the flight."""
    card = GCI_CREWS.get(box, name)
    every = (
        limited(each, pilots=(audience.ALL,))[0] if done_by(each).keys() & ON_ROLLS else each
        for each in said_or_printed(card.does, card.text)
    )
    return tuple(Source(name, each, "own", GCI) for each in every)


def _shared(campaign: Campaign) -> Iterator[Source]:
    """Yield what the crews on the Mission give to one another. An Unfit crew gives nothing."""
    if (mission := campaign.mission) and _anyone_shares(campaign.cards):
        for who in (*mission.airborne, *([GCI] if mission.gci else [])):
            if crew.status(campaign, who) != "unfit":
                yield from (each for each in own(campaign, who) if each.is_shared)


@once_per_box
def _anyone_shares(box: Box) -> bool:
    cards: list[AircraftCard | CrewCard] = [*box.aircraft.values(), *box.pilots.values()]
    every = [*(each for card in cards for each in clauses(card.does))]
    every += [each for skill in box.skills.values() for each in skill.clauses]
    return any(card.does for card in box.gci.values()) or any(map(_is_shared, every))


@off_the_board
def bearing_on(campaign: Campaign, who: str | None, target: int | None = None) -> tuple[Source, ...]:
    """Return every clause that may bear on one crew, or on the Mission."""
    if who:
        return (*bearing_on(campaign, None, target), *[each for each in own(campaign, who) if not each.is_shared])
    return (*kept(campaign), *standing(campaign, target), *_shared(campaign))


def everywhere(campaign: Campaign, crews: Iterable[str]) -> list[Source]:
    """Return every clause in force, with those of these crews."""
    return [*kept(campaign), *standing(campaign), *(each for who in crews for each in own(campaign, who))]


def each_day(campaign: Campaign, key: str) -> int:
    """Return how much of one amount tonight is sure to bring."""
    every = (each.clause for each in everywhere(campaign, campaign.crews))
    tonight = (each for each in every if each.when in ("each-day", "evening") and not (each.die or each.optional))
    return sum(by_length(getattr(each, key), campaign.length) for each in tonight)


# Whether one holds


def is_spent(campaign: Campaign, source: Source, who: str | None = None) -> bool:
    """Whether a limited use is gone. `who` rolls, since each Pilot has a first roll of his own."""
    mission, holder = campaign.mission, holder_of(source, who)
    if not holder:
        return source.name in (*campaign.spent, *(mission.spent if mission else ()))
    sortie = mission.flight.get(holder) if mission else None
    return source.name in (*campaign.pilots[holder].spent_skills, *(sortie.spent_skills if sortie else ()))


def not_spent(campaign: Campaign, sources: Iterable[Source], who: str | None = None) -> list[Source]:
    """Return the clauses without those whose limited use is gone."""
    return [each for each in sources if not (each.clause.use and is_spent(campaign, each, who))]


def holder_of(source: Source, who: str | None) -> str | None:
    """Return the Pilot with whom a limited use is recorded; None if it is recorded with the campaign."""
    holder = who if source.clause.first and not source.clause.use else source.owner
    return None if holder == GCI else holder


def holds_now(campaign: Campaign, source: Source) -> bool:
    """Whether it is the right Mission for a clause, and its Pilot has rested if he must."""
    clause, mission = source.clause, campaign.mission
    if clause.mission and clause.mission != ("secondary" if mission and mission.secondary else "primary"):
        return False
    return not (clause.rested and source.owner in campaign.pilots and campaign.pilots[source.owner].flew_yesterday)


def touches(campaign: Campaign, source: Source, who: str | None) -> bool:
    """The CO is exempt from a Zampolit card, unless it names him (ruling D2)."""
    words = source.clause.pilots
    if not words:
        return who is None or source.name != ZAMPOLIT or who != campaign.co
    posts = {"co": campaign.co, "zampolit": campaign.zampolit, audience.HE: source.owner}
    posts[audience.LEADER] = campaign.mission.leader if campaign.mission else None
    spared = {audience.OTHERS: source.owner, audience.BUT_THE_CO: campaign.co}
    for word in map(audience.keyword, words):
        if word in audience.GROUPS and (who is None or who != spared.get(word)):
            return True
        if who and (
            posts.get(word, word) == who or (source.kind != "kept" and candidates(word, campaign.pilots) == [who])
        ):
            return True
    return False


def _fits_the_target(campaign: Campaign, clause: Effects, target: int | None) -> bool:
    if not (clause.only or clause.titled):
        return True
    number = target or (campaign.mission.target if campaign.mission else 0)
    card = campaign.target(number)
    if clause.titled and fold(clause.titled) not in fold(card.name or ""):
        return False
    return not clause.only or clause.only in (*card.every_trait, *(() if clause.trait else gained(campaign, number)))


def fits(clause: Effects, roll: Occasion | None) -> bool:
    """Whether a roll is one of those that a clause is for. What is not known of it does not fit."""
    roll = roll or Occasion(())
    in_range = not clause.range or (roll.distance is not None and clause.range[0] <= roll.distance <= clause.range[1])
    return in_range and clause.against in (None, roll.against) and clause.altitude in (None, roll.altitude)


def holding(
    campaign: Campaign, sources: Iterable[Source], key: str, who: str | None = None, target: int | None = None
) -> list[Source]:
    """Return those that have one kind of modifier, and that hold now for `who` against `target` or the Mission's."""
    return [each for each in sources if getattr(each.clause, key) and _holds(campaign, each, key, who, target)]


def _holds(campaign: Campaign, source: Source, key: str, who: str | None, target: int | None) -> bool:
    return (
        not moment(source.clause)
        and holds_now(campaign, source)
        and (not MODIFIERS[key].each_pilot or touches(campaign, source, who))
        and _fits_the_target(campaign, source.clause, target)
    )


# Modifiers


def in_force(campaign: Campaign, key: str, who: str | None = None, target: int | None = None) -> tuple[Term, ...]:
    """Return the modifiers of one kind that apply now without a choice, on any roll."""
    return modifiers(campaign, bearing_on(campaign, who, target), key, who, target)


def modifiers(
    campaign: Campaign, sources: Iterable[Source], key: str, who: str | None = None, target: int | None = None
) -> tuple[Term, ...]:
    found: tuple[Term, ...] = ()
    for source in sources:
        amount = getattr(source.clause, key)
        if (
            amount
            and not source.is_limited
            and fits(source.clause, None)
            and _holds(campaign, source, key, who, target)
        ):
            found += (Term(int(amount), source.name),)
    return found


def gained(campaign: Campaign, target: int) -> tuple[Trait, ...]:
    """Return the Traits that clauses give to a Target."""
    every = holding(campaign, bearing_on(campaign, None, target), "trait", target=target)
    return tuple(each.clause.trait for each in every if each.clause.trait)


# In words

_SCOPES = {
    "mission": "this Mission", "primary": "Primary Mission", "next-mission": "next Mission", "day": "today",
    "campaign": "until dropped",
}  # fmt: skip


def describe(lasting: Lasting) -> str:
    return f"{called(lasting)}: {said(lasting.effects)}"


def called(lasting: Lasting) -> str:
    """Return its source, and how long it lasts."""
    scope = "tomorrow" if lasting.waits and lasting.scope == "day" else _SCOPES[lasting.scope]
    return f"{lasting.source} ({scope})"


@lru_cache
def said(*every: Effects) -> str:
    """Return clauses as they are shown among those in force, where a reminder needs no mark."""
    return ". ".join(each.remind if each == Effects(remind=each.remind) else write(each) for each in every)
