"""Names that are known with no card of their own, and the question that keeps a slip from becoming a new card."""

from typing import NamedTuple

from fulcrum_cli.model.cards.box import AIRCRAFT, WEAPONS, Box, C, CardType, once_per_box
from fulcrum_cli.model.cards.fields import Field
from fulcrum_cli.model.cards.formats import YES_NO
from fulcrum_cli.model.cards.missing import MissingValue
from fulcrum_cli.model.data import Card

# No box has these shelves. Asked for their names, an environment gives those that other cards mention.
MENTIONED: dict[CardType[Card], CardType[Card]] = {
    card_type: CardType(f"mentioned {card_type.key}", card_type.word, type(card_type.blank))
    for card_type in (WEAPONS, AIRCRAFT)
}
_TYPO = "twin"


@once_per_box
def mentioned(box: Box, card_type: CardType[C]) -> tuple[str, ...]:
    """The weapons in a list or named as a family, or the Aircraft that Pilots fly."""
    names: list[str | None] = []
    if card_type is MENTIONED[AIRCRAFT]:
        names += [pilot.aircraft for pilot in box.pilots.values()]
    elif card_type is MENTIONED[WEAPONS]:
        names += [weapon.parent for weapon in box.weapons.values()]
        for aircraft in box.aircraft.values():
            names += aircraft.weapons or ()
        for sheet in box.sheets.values():
            names += [*(sheet.standard_weapons or ()), *(sheet.special_weapons or ())]
    return tuple(dict.fromkeys(filter(None, names)))


def known_names(box: Box, card_type: CardType[Card]) -> list[str]:
    """Return the names of one kind that have cards, and then those that other cards mention."""
    others = mentioned(box, MENTIONED[card_type]) if card_type in MENTIONED else ()
    return list(dict.fromkeys((*card_type.of(box), *others)))


class PossibleTypo(NamedTuple):
    """A new name that is much like a known one."""

    typed: str
    known: str

    @property
    def want(self) -> MissingValue:
        field = Field(f"'{self.typed}' is new. Did you mean {self.known}", YES_NO, word="did-you-mean")
        return MissingValue(field, (_TYPO, *self), skippable=True)


def typo_in(want: MissingValue) -> PossibleTypo | None:
    return PossibleTypo(*want.slot[1:]) if want.slot[:1] == (_TYPO,) else None
