"""Look-up results."""

from collections.abc import Iterator, Sequence
from textwrap import shorten

from msgspec import to_builtins
from msgspec.structs import replace

from fulcrum_cli.model.cards.schema import SkillCard
from fulcrum_cli.model.cards.target import TargetCard
from fulcrum_cli.model.names import slug
from fulcrum_cli.reference.search import Match, Topic
from fulcrum_cli.rules.core import lasting
from fulcrum_cli.views.cards import paragraphs
from fulcrum_cli.views.page import Columns, Item, Line, Page, page
from fulcrum_cli.views.phrases import joined, phrases
from fulcrum_cli.views.result import notice_lines

OTHERS = 4
LONGEST_NAME = 18
_ANOTHER_GAMES = "Skills of another Leader game. None is confirmed for Fulcrum Leader:"


def _paragraphs(topic: Topic) -> list[str]:
    """Return an entry's text, or what one of the player's cards says."""
    if not topic.card or topic.skill:
        return [topic.text]
    card = replace(topic.card, name=None) if isinstance(topic.card, TargetCard) else topic.card
    if text := getattr(card, "text", None):
        return [text, *paragraphs(replace(card, text=None))]
    return list(paragraphs(card)) or ["Only its name is known."]


def _as_json(topic: Topic) -> dict[str, object]:
    keys: dict[str, object] = {"id": slug(topic.name), "name": topic.name, "kind": topic.kind}
    keys |= {"text": "\n".join(_paragraphs(topic)), "source": topic.source, "related": topic.related}
    if topic.kind == "skill":
        keys["confirmed"] = topic.confirmed
    if topic.skill and (effects := to_builtins(replace(topic.skill, text=None))):
        keys["effects"] = effects
    elif topic.card and not topic.skill:
        keys["card"] = to_builtins(topic.card)
    return keys


def _effects(topic: Topic) -> str:
    """Return what the rules apply of a Skill, if its text does not say just that."""
    if not (skill := topic.skill):
        return ""
    applied = [lasting.said(each) for each in skill.clauses if not each.remind]
    said = joined((*applied, *phrases(SkillCard(zampolit=skill.zampolit, cost=skill.cost))))
    return "" if said == topic.text else said


def _kind(topic: Topic) -> str:
    if not topic.confirmed:
        return "another game's Skill, unconfirmed"
    return "this program's ruling" if topic.kind == "ruling" else topic.kind


def entry_lines(match: Match) -> Iterator[Line]:
    topic = match.topic
    number = f"#{topic.aliases[0]} " if topic.kind == "target" else ""
    about = f"{_kind(topic)}, {topic.source.partition(', ruling ')[0]}" if topic.confirmed else _kind(topic)
    yield Line(f"{number}{topic.name} ({about}){'' if match.exact else '  [best match]'}", "bold")
    yield from (Line(f"  {text}") for text in _paragraphs(topic))
    if _effects(topic):
        yield Line(f"  Applied by the rules: {_effects(topic)}")
    if not topic.confirmed:
        yield Line(f"  From {topic.source}", "dim")
    if topic.kind in ("aircraft", "ordnance") and topic.aliases:
        yield Line(f"  Also called: {', '.join(topic.aliases)}", "dim")
    if topic.related:
        yield Line(f"  See: {', '.join(topic.related)}", "dim")


def lookup_page(matches: Sequence[Match], notices: Sequence[str]) -> Page:
    """Show in full the entries that were named, or else the best one. Each of the others gets a line."""
    full = [match for match in matches if match.exact] or matches[:1]

    def data() -> dict[str, object]:
        return {"matches": [_as_json(match.topic) | {"exact": match.exact} for match in matches], "notices": notices}

    def lines(width: int) -> Iterator[Line]:
        yield from (line for match in full for line in entry_lines(match))
        if others := matches[len(full) :][:OTHERS]:
            yield from (Line(), Line("Also:", "dim"))
        for topic, _ in others:
            name = topic.name if topic.confirmed and topic.kind != "ruling" else f"{topic.name} ({_kind(topic)})"
            yield Line("  " + shorten(f"{name}: {_paragraphs(topic)[0]}", max(width - 2, 20), placeholder="..."))
        if not matches:
            yield Line("No Trait, Skill or effect is in play.")
        yield from notice_lines(notices)

    return Page(data, lines)


def list_page(
    key: str, topics: Sequence[Topic], who: dict[str, list[str]], closing: Sequence[str], series: Sequence[Topic] = ()
) -> Page:
    """List entries. `who` gives, for an entry's name, the Targets or Pilots that have it."""
    rows: list[tuple[str, str | Line]] = []
    for topic in topics:
        rows.append((topic.name, topic.text))
        details = (_effects(topic), ", ".join(who.get(topic.name, ())))
        rows += [("", Line(f"({detail})", "dim")) for detail in details if detail]
    long_names = any(len(topic.name) > LONGEST_NAME for topic in topics)
    table: list[Item] = [Columns(rows, "~~" if long_names else "<~")] if rows else []
    data = {key: [_as_json(topic) | {"held_by": [slug(each) for each in who.get(topic.name, ())]} for topic in topics]}
    if series:
        data["series"] = [_as_json(topic) for topic in series]
        table += [Line(""), Line(_ANOTHER_GAMES, "bold", 0), Columns([(each.name, each.text) for each in series], "<~")]
    return page(data, [*table, *(Line(text, hang=0) for text in closing)])
