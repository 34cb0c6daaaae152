"""What is still to be typed in, as the commands that would do it."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.tools import OpenCard
from fulcrum_cli.model.cards.box import CardType
from fulcrum_cli.model.cards.fields import Purpose
from fulcrum_cli.model.cards.missing import MissingValue
from fulcrum_cli.model.data import Card
from fulcrum_cli.model.names import counted
from fulcrum_cli.views import remedies
from fulcrum_cli.views.page import Columns, Item, Line, Page
from fulcrum_cli.views.remedies import Speller

Spell = Callable[[OpenCard], str]
_FOR = {"ledger": "For the ledger", "dice": "For the dice", "board": "For the board", "forecast": "For a forecast"}


def _deck(card_type: CardType[Card]) -> OpenCard:
    return OpenCard((card_type.key, BLANK), ("effects",))


def gaps_page(
    wants: Mapping[Purpose, Sequence[MissingValue]],
    decks: Sequence[CardType[Card]],
    scope: str,
    speller: Speller,
    spell: Spell,
) -> Page:
    """`wants` has all that each purpose lacks, the most demanding last. `scope` says whose cards they are."""
    *_, purpose = wants
    openings = remedies.for_wants(wants[purpose])
    counts = {each: len(wants[each]) for each in wants}
    counts[purpose] += len(decks)

    def data() -> dict[str, object]:
        first = {want.place: each for each in reversed(list(wants)) for want in wants[each]}
        found = [
            {
                "key": list(want.key),
                "question": f"{want.about}: {want.field.question}",
                "flag": speller.want(want, None),
                "kind": want.kind,
                "for": first.get(want.place, purpose),
                "command": spell(opening),
            }
            for opening, together in openings.items()
            for want in together
        ]
        found += [
            {
                "key": [card_type.key],
                "question": f"The {card_type.heading}",
                "flag": speller.field("effects"),
                "kind": "needed",
                "for": purpose,
                "command": spell(_deck(card_type)),
            }
            for card_type in decks
        ]
        return {"for": purpose, "ready": {each: not count for each, count in counts.items()}, "missing": found}

    def lines(_width: int) -> Iterator[Item]:
        card_type = ""
        for opening in (*openings, *map(_deck, decks)):
            if opening.key[0] != card_type:
                card_type = opening.key[0]
                yield Line(CardType.named(card_type).heading, "bold")
            yield Line(f"  {spell(opening)}", hang=None)
        if counts[purpose]:
            yield from _notes(list(openings), speller)
            yield Line()
        yield Line(scope, "bold")
        rows = [[f"  {_FOR[each]}", f"{counted(n, 'value')} to type" if n else "ready"] for each, n in counts.items()]
        yield Columns(rows, "<<")

    return Page(data, lines)


def _notes(openings: list[OpenCard], speller: Speller) -> Iterator[Line]:
    if any(opening.key[2:] == ("zones",) for opening in openings):
        yield Line(f"Once the zones list every Target, say so with card sheet {speller.field('all-targets')}.", "dim")
    yield Line(
        f"Give none for a value that a card does not have, or {speller.field('complete')} for all the rest of it. "
        "In box.toml, complete = true at the top does the same for every card.",
        "dim",
    )
