"""Names that are known with no card of their own, and the question that keeps a slip from becoming a new card."""

from typing import Any, NamedTuple

from fulcrum_cli.model.box import AIRCRAFT, WEAPONS, Box, Shelf, once_per_box
from fulcrum_cli.model.fields import Field
from fulcrum_cli.model.forms import YES_NO
from fulcrum_cli.model.wants import Want

# No box has these shelves. Asked for their names, an environment gives those that other cards mention.
MENTIONED: dict[Shelf[Any], Shelf[Any]] = {
    shelf: Shelf(f"mentioned {shelf.key}", shelf.word, type(shelf.blank)) for shelf in (WEAPONS, AIRCRAFT)
}
_TWIN = "twin"


@once_per_box
def mentioned(box: Box, shelf: Shelf[Any]) -> tuple[str, ...]:
    """The weapons in a list or named as a family, or the Aircraft that Pilots fly."""
    names: list[str | None] = []
    if shelf is MENTIONED[AIRCRAFT]:
        names += [pilot.aircraft for pilot in box.pilots.values()]
    elif shelf is MENTIONED[WEAPONS]:
        names += [weapon.parent for weapon in box.weapons.values()]
        for aircraft in box.aircraft.values():
            names += aircraft.weapons or ()
        for sheet in box.sheets.values():
            names += [*(sheet.standard_weapons or ()), *(sheet.special_weapons or ())]
    return tuple(dict.fromkeys(filter(None, names)))


class Twin(NamedTuple):
    """A new name that is much like a known one."""

    typed: str
    known: str

    @property
    def want(self) -> Want:
        field = Field(f"'{self.typed}' is new. Did you mean {self.known}", YES_NO, word="did-you-mean")
        return Want(field, (_TWIN, *self), weight="offered")


def twin_in(want: Want) -> Twin | None:
    return Twin(*want.slot[1:]) if want.slot[:1] == (_TWIN,) else None
