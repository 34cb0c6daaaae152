"""The player's cards as they would be served: the campaign's copy over `box.toml` over `remembered.toml`."""

from functools import reduce
from typing import Literal

from msgspec.structs import replace

from fulcrum_cli.model import names
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import GCI_CREWS, PILOTS, Box, C, CardType, overlay
from fulcrum_cli.model.cards.known_names import MENTIONED, mentioned
from fulcrum_cli.model.cards.prices import at_length, on_sheet
from fulcrum_cli.model.cards.revisions import conflicts
from fulcrum_cli.model.data import Card
from fulcrum_cli.model.errors import Ambiguous, Refusal
from fulcrum_cli.store import box_file, box_history
from fulcrum_cli.store.home import Home

PRACTICE = "practice set (invented)"


def sources(home: Home | None, campaign: Campaign | None) -> dict[str, Box]:
    """Return the boxes in use, by where they are kept, the weakest first."""
    if campaign and campaign.practice:
        return {PRACTICE: reduce(overlay, (*box_file.practice_layers(campaign.sheet), campaign.cards))}
    layers = (
        on_sheet(at_length(box, campaign.length), campaign.sheet) if campaign else box for box in box_file.layers(home)
    )
    found = dict(zip(("remembered.toml", "box.toml"), layers, strict=False))
    return found | ({"this campaign": campaign.cards} if campaign else {})


def merged(home: Home | None, campaign: Campaign | None) -> Box:
    return reduce(overlay, sources(home, campaign).values(), Box())


def find(
    home: Home | None, campaign: Campaign | None, card_type: CardType[C], typed: str
) -> tuple[str, C, list[str]] | None:
    """A card's name, the card, and where it is kept."""
    box = merged(home, campaign)
    cards, cardless = card_type.of(box), mentioned(box, MENTIONED[card_type]) if card_type in MENTIONED else ()
    name = names.find_card(typed, names.distinct((*cardless, *cards)))
    if not name or name not in cards:
        return None
    kept_in = [where for where, box in sources(home, campaign).items() if names.same(name, card_type.of(box))]
    return name, cards[name], kept_in


def forget(home: Home, card_type: CardType[Card], name: str) -> None:
    def without(box: Box) -> Box:
        kept = {key: card for key, card in card_type.of(box).items() if not names.same(name, [key])}
        return replace(box, **{card_type.key: kept})

    with box_history.opened(home) as history:
        history.revise(box_history.BoxStep("forget"), without)


def take_back(home: Home, kind: Literal["import", "forget"], *, dry_run: bool) -> box_history.Reversal:
    """Undo the last `card import`, or the last `card forget`."""
    with box_history.opened(home, dry_run=dry_run) as history:
        if not (last := history.last(kind)):
            raise Refusal(f"There is no {kind} to take back.", "Only the last one can be, and only once.")
        return history.turn("undo", last)


def of_one_type(home: Home | None, campaign: Campaign | None, key: str) -> Box:
    """Like `merged`, but quicker, for one kind of card."""
    return reduce(
        overlay, (replace(Box(), **{key: getattr(box, key)}) for box in sources(home, campaign).values()), Box()
    )


def refuse_to_overwrite_another(home: Home | None, campaign: Campaign | None, typed: Box) -> None:
    """Refuse to change a crew by its callsign's word alone, which is a whole unit's and may begin a new callsign."""
    card_types: tuple[CardType[Card], ...] = (PILOTS, GCI_CREWS)
    for card_type in card_types:
        for part, card in card_type.of(typed).items():
            if "-" in names.slug(part):
                continue
            name, known, _ = find(home, campaign, card_type, part) or (part, card, [])
            if not part.isdecimal() and not names.same(part, [name]) and conflicts(known, card):
                raise Ambiguous(
                    f"'{part}' is only part of {name}, whose figures this would replace.",
                    f"To correct that card, name it in full: {names.slug(name)}. For another, give its whole name.",
                )
