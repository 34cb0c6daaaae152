"""The player's collection: the expansions and nations that his cards come from, and which expansions he owns."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import partial

from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import EXPANSIONS, Box
from fulcrum_cli.model.cards.fields import Field
from fulcrum_cli.model.cards.missing import MissingValue
from fulcrum_cli.model.cards.schema import CrewCard, Expansion
from fulcrum_cli.model.cards.sheet import Sheet
from fulcrum_cli.model.errors import BadValue
from fulcrum_cli.model.names import candidates, distinct, fold, listed, same

CORE = "core"  # the game itself, which every player has

# The nations whose Aircraft fly together (chapter 5), and the one that is not among them, as `fold` spells them.
WARSAW_PACT = {
    "warsawpact", "wp", "ussr", "soviet", "sovietunion", "vvs", "pvo", "gdr", "ddr", "eastgermany", "poland",
    "czechoslovakia", "hungary", "romania", "bulgaria",
}  # fmt: skip
CHINA = {"china", "chinese", "prc", "plaaf"}
GROUND_RADAR = "spoonrest"  # a GCI Crew's, which the series' list files as an AWACS


def each_of(names: str | None) -> list[str]:
    """Return the expansions or nations that a card names, which have `|` or `+` between them."""
    return [name.strip() for name in re.split(r"[|+]", names or "") if fold(name)]


def expansions_of(cards: Iterable[CrewCard | Sheet]) -> list[str]:
    return sorted(distinct(name for card in cards for name in each_of(card.expansion)), key=fold)


def known(box: Box) -> list[str]:
    """Return every expansion that a card of the box comes from."""
    return expansions_of((*box.pilots.values(), *box.gci.values(), *box.sheets.values()))


def owns(box: Box, expansion: str | None) -> bool | None:
    """Return whether he has a card that comes from there, or None if he has not said."""
    said = [fold(name) == CORE or EXPANSIONS.get(box, name).owned for name in each_of(expansion)]
    if not said or any(said):
        return True
    return None if None in said else False


def read(line: str, every: Sequence[str]) -> tuple[str, ...]:
    """Read the names of expansions, with commas or spaces between; or `all`, or `none`."""
    if fold(line) in ("all", "none") and not same(line, every):
        return tuple(every) if fold(line) == "all" else ()
    owned = []
    for part in filter(fold, line.split(",")):
        for typed in [part] if same(part, every) else part.split():
            if len(found := candidates(typed, every)) != 1 and fold(typed) != CORE:
                choices = listed((*(found or every), "all", "none"), "or")
                raise BadValue(f"{formats.quote(typed)} is not the name of one expansion.", f"Give {choices}.")
            owned += found
    return tuple(owned)


def owning(owned: Collection[str], every: Sequence[str]) -> Box:
    """Return a box that says that he has these expansions, and none of the others."""
    return Box(expansions={name: Expansion(owned=name in owned) for name in every if fold(name) != CORE})


def question(every: Sequence[str]) -> MissingValue:
    """Return the question of which expansions he owns."""
    others = [name for name in every if fold(name) != CORE]
    names = formats.TextFormat(partial(read, every=every), "NAME...", lambda owned: ",".join(owned) or "none")
    field = Field("Expansions that you own", names, f"{', '.join(others)}; all; or none", word="expansions", wide=True)
    key = (EXPANSIONS.key, "owned")
    return MissingValue(
        field._replace(always=True), key=key, into_box=partial(owning, every=every), subject="Your collection"
    )
