"""The chance that an armed Mission Destroys its Target."""

from collections import Counter
from fractions import Fraction
from math import prod

from fulcrum_cli.model.box import TARGETS
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.errors import Refusal, Want
from fulcrum_cli.model.names import counted
from fulcrum_cli.model.odds import Odds
from fulcrum_cli.odds import exact
from fulcrum_cli.rules import crew, nuclear, shots, skills, targets, weapons
from fulcrum_cli.rules.books import Books
from fulcrum_cli.rules.shots import Aim, Shot
from fulcrum_cli.rules.table import Table
from fulcrum_cli.rules.targets import Goal

ASSUMES = "This assumes that every weapon is delivered, with each Pilot's Status as it is now."


def goal_of(books: Books, infra: int | None) -> Goal:
    """The Mission's thresholds, asking for what is unknown."""
    target = books.mission.target
    card = books.card(TARGETS, str(target))
    books.sheet()
    infra = targets.infra_hits(books.campaign) if infra is None else infra
    if not card.hits and card.objectives:
        raise Refusal(
            f"{books.campaign.target_name(target)} has no Hits rating.", "For its Objectives: fulcrum odds attack"
        )
    wants = [] if card.hits else [Want("--hits", "Hits on the Target card", via=("card", "target", str(target)))]
    wants += [Want("--infra-hits", "Hit modifier that the Infra counter points at", default="0")] * (infra is None)
    books.table.ask("The Hits needed are not known.", *wants)
    goal = targets.goal(books.campaign, target, infra or 0)
    if left := max(0, goal.objectives_left - books.mission.objectives):
        books.warn(f"These are the odds of the Hits alone: {counted(left, 'Objective')} must also be Destroyed.")
    return goal


def bombing(books: Books, who: str, name: str) -> Shot | None:
    """His roll with this weapon against the Target; None if it cannot attack the Target."""
    card = weapons.weapon_card(books.campaign, name)
    aim = Aim(shots.target_foe(books.campaign, books.mission.target), who, skills=skills.call_on(books, who, ()))
    if card.kind in ("air", "pod", "nuclear") or shots.objection(aim, name, card):
        return None
    if not card.hit:
        books.warn(f"{name} is left out: its Attack numbers are not known.")
        return None
    return shots.shot(books, aim, name, card)


def able(books: Books) -> list[str]:
    flight, campaign = books.mission.flight, books.campaign
    return [who for who, sortie in flight.items() if sortie.state == "flying" and crew.status(campaign, who) != "unfit"]


def carried_shots(books: Books) -> list[Shot]:
    loads = ((who, name, count) for who in able(books) for name, count in weapons.carried(books.campaign, who).items())
    return [shot for who, name, count in loads if (shot := bombing(books, who, name)) for _ in range(count)]


def strike(campaign: Campaign, table: Table, need: int | None, infra: int | None) -> Odds:
    books = Books(campaign, table)
    mission, goal, carried = books.launched, goal_of(books, infra), carried_shots(books)
    if all(sortie.weapons is None for sortie in mission.flight.values()):
        raise Refusal(
            "No Aircraft is armed.", "Arm them with: fulcrum mission arm PILOT WEAPON...\nOr see: fulcrum plan"
        )
    hits = exact.total_hits(carried)
    duds = prod(
        (
            exact.check_odds(nuclear.detonation(books, who, name)).get("failed", Fraction(0)) ** count
            for who in able(books)
            for name, count in weapons.carried(campaign, who).items()
            if (card := weapons.weapon_card(campaign, name)).kind == "nuclear" and card.hit
        ),
        start=Fraction(not mission.detonated),
    )
    if 0 < duds < 1:
        books.warn(f"The chances to Destroy count the nuclear weapon, which alone has {1 - duds}. The Hits do not.")
    wanted = {"destroy": goal.hits_left, "overkill": goal.overkill_left}
    goals = {key: 1 - duds * (1 - exact.at_least(hits, n - mission.hits)) for key, n in wanted.items() if n is not None}
    return Odds(
        {str(count): share for count, share in hits.items()},
        tuple((f"{count}x{shot.weapon}", shot.modifiers, False) for shot, count in Counter(carried).items()),
        tuple(fact for fact in books.facts if fact.kind == "warning"),
        need=max(0, goal.hits_left - mission.hits) if need is None else need,
        chance=goals["destroy"] if need is None else exact.at_least(hits, need),
        counts_hits=True,
        goals=goals,
        assumes=ASSUMES,
    )
