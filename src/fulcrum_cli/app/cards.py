"""The player's cards as they would be served: the campaign's copy over `box.toml` over `remembered.toml`."""

from functools import reduce
from typing import Any

from msgspec.structs import replace

from fulcrum_cli.model import names
from fulcrum_cli.model.box import GCI_CREWS, PILOTS, Box, C, Shelf, disagree, overlay
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards import BOOKKEEPING
from fulcrum_cli.model.errors import Ambiguous
from fulcrum_cli.model.vocabulary import Level
from fulcrum_cli.model.wants import Want, marks_on, on_card
from fulcrum_cli.store import box_file
from fulcrum_cli.store.home import Home


def sources(home: Home | None, campaign: Campaign | None) -> dict[str, Box]:
    """By where they are kept, the weakest first."""
    if campaign and campaign.practice:
        return {"practice set (invented)": overlay(box_file.read(box_file.PRACTICE), campaign.cards)}
    found = dict(zip(("remembered.toml", "box.toml"), box_file.layers(home), strict=False))
    return found | ({"this campaign": campaign.cards} if campaign else {})


def merged(home: Home | None, campaign: Campaign | None) -> Box:
    return reduce(overlay, sources(home, campaign).values(), Box())


def find(home: Home | None, campaign: Campaign | None, shelf: Shelf[C], typed: str) -> tuple[str, C, list[str]] | None:
    """A card's name, the card, and where it is kept."""
    cards = shelf.of(merged(home, campaign))
    if not (name := names.same(typed, cards) if "-" in names.slug(typed) else names.find(typed, cards)):
        return None
    return (
        name,
        cards[name],
        [where for where, box in sources(home, campaign).items() if names.same(name, shelf.of(box))],
    )


def forget(home: Home, shelf: Shelf[Any], name: str) -> None:
    def without(box: Box) -> Box:
        return replace(
            box, **{shelf.key: {key: card for key, card in shelf.of(box).items() if not names.same(name, [key])}}
        )

    box_file.revise(home, without)


def shelf_only(home: Home | None, campaign: Campaign | None, key: str) -> Box:
    """Like `merged`, but quicker, for one kind of card."""
    return reduce(
        overlay, (replace(Box(), **{key: getattr(box, key)}) for box in sources(home, campaign).values()), Box()
    )


def refuse_to_overwrite_another(home: Home | None, campaign: Campaign | None, typed: Box) -> None:
    """A callsign's number names a Pilot, but its word is a whole unit's, and may be the start of a new one."""
    shelves: tuple[Shelf[Any], ...] = (PILOTS, GCI_CREWS)
    for shelf in shelves:
        for part, card in shelf.of(typed).items():
            name, known, _ = find(home, campaign, shelf, part) or (part, card, [])
            if not part.isdecimal() and not names.same(part, [name]) and disagree(known, card):
                raise Ambiguous(
                    f"'{part}' is only part of {name}, whose figures this would replace.",
                    f"To correct that card, name it in full: {names.slug(name)}. For another, give its whole name.",
                )


def questions(shelf: Shelf[Any], name: str, level: Level | None) -> list[Want]:
    """For a card, or a side of one, that is new."""
    if level and shelf is GCI_CREWS:
        return [on_card(shelf, name, level, "promotion")]
    if level:
        return [on_card(shelf, name, level, key) for key in BOOKKEEPING if (key, level) != ("promotion", "legendary")]
    required, optional = _ASKED.get(shelf.key, ("", ""))
    wants = [on_card(shelf, name, key) for key in required.split()]
    wants += [on_card(shelf, name, key, weight="offered") for key in optional.split()]
    return [*wants, marks_on(shelf, name, weight="offered")] if shelf.key == "enemies" else wants


_ASKED = {
    "aircraft": ("", "cost wp cannon ecm weapons unguided_kg"),
    "targets": ("", "name hits objectives vp max_aircraft traits loyalty intel infra"),
    "weapons": ("kind", "wp hit range altitude"),
    "enemies": ("kind", "attack range defense altitude"),
    "skills": ("text", ""),
}
