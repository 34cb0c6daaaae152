"""Cards, one at a time or as tables to proofread, where `?` is not typed in yet and a dash is not on the card."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from msgspec import to_builtins
from msgspec.structs import replace

from fulcrum_cli.model.cards.box import GCI_CREWS, PILOTS, SHEETS, TARGETS, Box, CardType
from fulcrum_cli.model.cards.fields import field_of, fields_of
from fulcrum_cli.model.cards.missing import card_at
from fulcrum_cli.model.cards.schema import CrewCard
from fulcrum_cli.model.cards.sheet import Sheet, Zone
from fulcrum_cli.model.cards.target import Defenses
from fulcrum_cli.model.data import ABOUT_THE_CARD, Card
from fulcrum_cli.model.names import slug
from fulcrum_cli.model.vocabulary import LEVELS, TRACKS, title
from fulcrum_cli.views import sheet as sheet_view
from fulcrum_cli.views.page import Columns, Item, Line, Page, page
from fulcrum_cli.views.phrases import joined, paragraphs, phrases
from fulcrum_cli.views.result import PRACTICE
from fulcrum_cli.views.text import glued

UNKNOWN, NONE = "?", "-"
HEADINGS = {
    "sheets": "Campaign Sheets",
    "targets": "Targets",
    "aircraft": "Aircraft",
    "pilots": "Pilots",
    "gci": "GCI Crews",
    "weapons": "Weapons",
    "enemies": "Enemies",
    "skills": "Skills",
    "areas": "Areas",
    "zampolit": "Zampolit cards",
    "events": "Events",
    "assets": "Squadron Assets",
}
# The keys that have a column, with their heads. All the rest of a card shares the last column.
_COLUMNS = {
    "targets": {
        "name": "Title", "hits": "Hits", "vp": "VP", "max_aircraft": "Max", "sites": "Sites", "bandits": "Bandits",
    },
    "aircraft": {"years": "Years", "cost": "SO", "wp": "WP", "cannon": "Cannon", "ecm": "ECM"},
    "pilots": {
        "promotion": "Promotion", "cool": "Cool", "okay": "Okay", "shaken": "Shaken", "sa": "SA", "speed": "Speed",
        "ata": "AtA", "atg": "AtG",
    },
    "gci": {"promotion": "Promotion", "sa": "SA"},
    "weapons": {"kind": "Kind", "wp": "WP", "hit": "Attack", "range": "Range", "altitude": "Alt", "supply": "Supply"},
    "enemies": {"kind": "Kind", "attack": "Attack", "range": "Range", "defense": "To hit", "altitude": "Alt"},
    "skills": {"text": "Text"},
    "zampolit": {"text": "Text"},
    "events": {"phase": "Phase", "text": "Text"},
    "assets": {"text": "Text"},
    "lengths": {"days": "Days", "so": "SO", "ratings": "Least VP for each rating"},
    "zones": {"stress": "Stress", "wp_penalty": "WP penalty"},
}  # fmt: skip
_IN_WORDS = ("name", "text", "ratings")
_BY_INITIALS = ("speed", "altitude")
_NOT_ON_A_STATION = ("cool", "okay", "shaken", "speed", "ata", "atg", "skills", "rec")


def parts_of(card: Card) -> Iterable[str]:
    return sheet_view.parts(card) if isinstance(card, Sheet) else paragraphs(card)


def card_page(word: str, name: str, card: Card, sources: list[str]) -> Page:
    lines = [Line(f"{name} ({word}; from {', '.join(reversed(sources))})", "bold")]
    lines += [Line(f"  {part}", hang=4) for part in parts_of(card)]
    return page({"kind": word, "id": slug(name), "name": name, "card": to_builtins(card), "sources": sources}, lines)


def list_page(box: Box, card_types: Sequence[CardType[Card]], box_file: Path | None, *, practice: bool) -> Page:
    def data() -> dict[str, object]:
        return {
            card_type.key: [{"id": slug(name), "name": name} for name in card_type.of(box)] for card_type in card_types
        }

    def lines(_width: int) -> Iterator[Item]:
        filled = [card_type for card_type in card_types if card_type.of(box)]
        for card_type in filled:
            yield from tables(card_type, box)
            yield Line()
        if not filled:
            yield Line("No card is typed in yet.")
        elif not practice:
            yield Line(f"{UNKNOWN} is not typed in yet, and {NONE} is not on the card.", "dim")
        if practice:
            yield Line(PRACTICE, "yellow")
        elif box_file:
            lead = "Cards written by hand go in"
            yield Line(f"{lead} {box_file}", "dim", None, lead)

    return Page(data, lines)


def tables(card_type: CardType[Card], box: Box) -> Iterator[Item]:
    cards = card_type.of(box)
    yield Line(f"{HEADINGS[card_type.key]} ({len(cards)})", "bold")
    if card_type is SHEETS:
        for name in cards:
            yield from _sheet(box, name)
    elif card_type in (PILOTS, GCI_CREWS):
        for name, crew in (box.pilots if card_type is PILOTS else box.gci).items():
            yield from _crew(card_type, name, crew)
    elif card_type is TARGETS:
        yield _table(card_type.key, "#", {number: cards[number] for number in sorted(cards, key=int)})
    elif card_type.key in ("zampolit", "events"):  # one that is known by its title is played as it stands
        yield _table(card_type.key, "Title", {name: replace(card, complete=True) for name, card in cards.items()})
    else:
        yield _table(card_type.key, "Name", cards)


def _table(kind: str, head: str, cards: Mapping[str, Card]) -> Columns:
    columns = _COLUMNS.get(kind, {})
    rests = [_rest(card, columns) for card in cards.values()]
    last = "Targets, with their indicators" if kind == "zones" else "Also" if columns and any(rests) else ""
    rows: list[list[str | Line]] = [[head, *columns.values(), last]]
    for (name, card), rest in zip(cards.items(), rests, strict=True):
        rows.append([name, *(_cell(card, key) for key in columns), rest])
    first = "~" if max(map(len, cards)) > 14 else "<"
    align = "".join("~" if key in _IN_WORDS else "<" for key in columns)
    return Columns(rows, f"{first}{align}~", headed=True, gap=1 if len(columns) > 5 else None)


def _cell(card: Card, key: str) -> str | Line:
    value, text_format = getattr(card, key), fields_of(type(card))[key].text_format
    if card.unknown(key):
        return Line(UNKNOWN, "yellow")
    if value is None or value == ():
        return NONE
    if key in _BY_INITIALS:
        return "/".join(word[0].upper() for word in value)
    if isinstance(value, Defenses):
        return f"{value.approach or 0}/{value.center or 0}"
    if isinstance(value, dict):
        return joined(f"{name} {number}" for name, number in value.items())
    if key == "defense" and value:
        return f"{value:+}"
    return title(value) if value in text_format.choices else text_format.write(value)


def _rest(card: Card, shown: Collection[str]) -> str:
    """What has no column, and then what is unknown of it."""
    if isinstance(card, Zone) and "targets" not in shown:
        targets = " ".join(map(glued, sheet_view.targets(card))) or f"Targets {UNKNOWN}"
        return "; ".join(filter(None, (targets, _rest(card, (*shown, "name", "targets")))))
    return joined((*phrases(card, without=(*shown, *ABOUT_THE_CARD)), *_unknown(card, shown)))


def _unknown(card: Card, shown: Iterable[str]) -> list[str]:
    """Name what is unknown of a card: a group just once, and what hangs on a Trait only once the Traits are known."""
    labels = []
    for key, field in fields_of(type(card)).items():
        if key in shown or not card.unknown(key) or (field.traits and card.unknown("traits")):
            continue
        labels.append(field.group or field.label)
    return [glued(f"{label} {UNKNOWN}") for label in dict.fromkeys(labels)]


def _crew(card_type: CardType[Card], name: str, card: CrewCard) -> Iterator[Item]:
    sides = {}
    for level in LEVELS:
        if side := card.side(level):
            absent = [*side.absent, *(_NOT_ON_A_STATION if card_type is GCI_CREWS else ())]
            if level == "legendary":
                absent.append("promotion")
            sides[title(level)] = replace(side, absent=tuple(absent), complete=side.complete or card.complete)
    own = [*phrases(card, without=(*LEVELS, *ABOUT_THE_CARD)), *_unknown(card, ())]
    if lacking := [title(level) for level in LEVELS if card.unknown(level)]:
        own.append(glued(f"{'/'.join(lacking) if sides else 'every side'} {UNKNOWN}"))
    yield Line(f"{name}: {joined(own)}" if own else name, "cyan")
    if sides:
        yield _table(card_type.key, "Side", sides)


def _sheet(box: Box, name: str) -> Iterator[Item]:
    sheet = box.sheets[name]
    yield Line(name, "cyan")
    for part in sheet_view.parts(replace(sheet, lengths=None, zones=None)):
        yield Line(f"  {part}", hang=4)
    unknown = [field_of(Sheet, key).label for key in ("lengths", "zones") if sheet.unknown(key)]
    if sheet.unknown("tracks") or (sheet.more_tracks and not sheet.complete):
        unknown += [f"{title(track)} track" for track in TRACKS if track not in (sheet.tracks or {})]
    if sheet.more_targets:
        unknown.append("further Targets")
    if marked := [*_unknown(sheet, ()), *(glued(f"{label} {UNKNOWN}") for label in unknown)]:
        yield Line(f"  {joined(marked)}", "yellow", 4)
    if sheet.lengths:
        lengths = {title(length): card_at(box, (SHEETS.key, name, "lengths", length)) for length in sheet.lengths}
        yield _table("lengths", "Length", lengths)
    if sheet.zones:
        zones = {zone.name: card_at(box, (SHEETS.key, name, "zones", zone.name)) for zone in sheet.zones}
        yield _table("zones", "Zone", zones)
