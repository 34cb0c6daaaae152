"""Cards, as the box holds them."""

from pathlib import Path

from msgspec import to_builtins

from fulcrum_cli.model.data import Card
from fulcrum_cli.model.names import slug
from fulcrum_cli.model.sheet import Sheet
from fulcrum_cli.views import phrases, sheet
from fulcrum_cli.views.page import Line, Page, page
from fulcrum_cli.views.result import PRACTICE
from fulcrum_cli.views.text import glued


def card_page(word: str, name: str, card: Card, sources: list[str]) -> Page:
    parts = sheet.parts(card) if isinstance(card, Sheet) else phrases.paragraphs(card)
    lines = [Line(f"{name} ({word}; from {', '.join(reversed(sources))})", "bold")]
    lines += [Line(f"  {part}", hang=4) for part in parts]
    return page({"kind": word, "id": slug(name), "name": name, "card": to_builtins(card), "sources": sources}, lines)


def list_page(names: dict[str, list[str]], box_file: Path | None, *, practice: bool) -> Page:
    lines = [Line(f"{key} ({len(each)}): {', '.join(map(glued, each))}") for key, each in names.items() if each]
    lines = lines or [Line("No card is typed in yet.")]
    if practice:
        lines.append(Line(PRACTICE, "yellow"))
    elif box_file:
        lead = "Cards written by hand go in"
        lines.append(Line(f"{lead} {box_file}", "dim", None, lead))
    return page({key: [{"id": slug(name), "name": name} for name in each] for key, each in names.items()}, lines)
