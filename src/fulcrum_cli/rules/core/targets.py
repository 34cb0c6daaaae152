"""Targets: asking about a card, and what it takes to Destroy one (chapters 3, 5, 10 and 15)."""

from typing import Literal, NamedTuple

from fulcrum_cli.model.campaign import Campaign, Damage
from fulcrum_cli.model.cards.box import SHEETS, TARGETS
from fulcrum_cli.model.cards.fields import Field
from fulcrum_cli.model.cards.formats import NUMBER
from fulcrum_cli.model.cards.missing import Key, MissingValue, on_card
from fulcrum_cli.model.cards.sheet import Sheet
from fulcrum_cli.model.facts import total
from fulcrum_cli.rules.core import lasting, tracks
from fulcrum_cli.rules.core.cards import adopt_card, ask_for
from fulcrum_cli.rules.core.memo import off_the_board
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.core.variant import variant

TargetStatus = Literal["X", "D", "U"]


def infra_hits(campaign: Campaign) -> int | None:
    """The modifier of the active Infra space, if it is known."""
    if space := tracks.space(campaign, "infra"):
        if variant(campaign).infra_moves_objectives and space.objectives:
            return space.objectives
        return space.hits
    return (campaign.sheet_card.infra_hits or {}).get(str(campaign.tracks["infra"]))


def infra_want(campaign: Campaign, question: str) -> MissingValue:
    """A script may give the whole track instead."""
    nothing = SHEETS.only(campaign.sheet, Sheet(infra_hits={str(campaign.tracks["infra"]): 0}))
    field = Field(question, NUMBER, word="infra-hits")
    return MissingValue(field, ("infra_hits",), tracks.key_of(campaign, "infra"), into_box=lambda _: nothing)


def max_aircraft(campaign: Campaign, target: int) -> int | None:
    printed = campaign.target(target).max_aircraft
    if printed is None:
        return None
    return max(1, printed + total(lasting.in_force(campaign, "max_aircraft", target=target)))


def half(number: int) -> int:
    return (number + 1) // 2


class Goal(NamedTuple):
    """A Target's thresholds today. They count what earlier Missions did under Persistent Damage."""

    hits: int  # 0: it has no Hits rating
    objectives: int
    overkill: int | None
    earlier: Damage

    @property
    def hits_left(self) -> int:
        """If Infra has fallen to the Hits already scored, one new Hit is still needed (ruling O5)."""
        if not self.hits or self.earlier.hits_met:
            return 0
        return max(self.hits - self.earlier.hits, 1)

    @property
    def objectives_left(self) -> int:
        return max(0, self.objectives - self.earlier.objectives)

    @property
    def overkill_left(self) -> int | None:
        return None if self.overkill is None else max(self.overkill - self.earlier.hits, self.hits_left)

    def destroyed(self, hits: int, objectives: int) -> bool:
        known = bool(self.hits or self.objectives)
        return known and hits >= self.hits_left and objectives >= self.objectives_left

    def half_done(self, hits: int, objectives: int) -> bool:
        """Damaged, as Persistent Damage means it: half the Hits and half the Objectives, rounded up."""
        fresh = bool(hits or objectives) and hits >= half(self.hits) and objectives >= half(self.objectives)
        return self.earlier.damaged or fresh


@off_the_board
def goal(campaign: Campaign, target: int, infra: int) -> Goal:
    """Infra and effects shift Hits and Overkill alike, never below 1, and leave a Target with no Hits rating alone."""
    card = campaign.target(target)
    overkill = card.overkill.hits if card.overkill else None
    on_hits, on_objectives = (0, infra) if variant(campaign).infra_moves_objectives else (infra, 0)
    if card.hits or card.unknown("hits"):  # Overkill may be judged with its Hits never typed in
        on_hits += total(lasting.in_force(campaign, "extra_hits", target=target))
    return Goal(
        max(1, card.hits + on_hits) if card.hits else 0,
        max(1, card.objectives + on_objectives) if card.objectives else 0,
        max(1, overkill + on_hits) if overkill else None,
        campaign.damage.get(str(target), Damage()),
    )


def known_goal(campaign: Campaign, target: int) -> Goal | None:
    """The goal, if the card and the Infra space are both known."""
    card, infra = campaign.target(target), infra_hits(campaign)
    if card.hits:
        return None if infra is None else goal(campaign, target, infra)
    return goal(campaign, target, infra or 0) if card.objectives else None


def ask_about(tx: Transaction, target: int, *keys: str) -> None:
    ask_for(tx, TARGETS, str(target), *keys)


def read_when_drawn(tx: Transaction, target: int, slot: Key = ()) -> None:
    """Ask for its Traits, which count at once, as an Improvement does. `slot` is where the action takes them."""
    if adopt_card(tx, TARGETS, str(target)).unknown("traits"):
        tx.ask_later(on_card(TARGETS, str(target), "traits", slot=slot))
    tx.ask_pending()
    ask_about(tx, target, "does")


def ask_title(tx: Transaction, target: int) -> None:
    """Ask for a Target's title, if a clause in force depends on it."""
    every = lasting.everywhere(tx.campaign, tx.campaign.crews)
    if any(each.clause.titled for each in every) and not adopt_card(tx, TARGETS, str(target)).name:
        want = on_card(TARGETS, str(target), "name").being("needed")
        tx.ask_later(want._replace(field=want.field._replace(always=True)))
