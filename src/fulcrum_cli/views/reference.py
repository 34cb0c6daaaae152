"""Look-up results."""

from collections.abc import Iterator, Sequence

from msgspec import to_builtins
from msgspec.structs import replace

from fulcrum_cli.model.cards.schema import SkillCard
from fulcrum_cli.model.names import slug
from fulcrum_cli.reference.search import Match, Topic
from fulcrum_cli.rules.core import lasting
from fulcrum_cli.views.page import Columns, Item, Line, Page, page
from fulcrum_cli.views.phrases import joined, phrases
from fulcrum_cli.views.result import notice_lines

SHOWN_IN_FULL = 3
LONGEST_NAME = 18
_ANOTHER_GAMES = "Skills of another Leader game. None is confirmed for Fulcrum Leader:"


def _as_json(topic: Topic) -> dict[str, object]:
    keys = {"id": slug(topic.name), "name": topic.name, "kind": topic.kind, "text": topic.text, "source": topic.source}
    effects = to_builtins(replace(topic.skill, text=None)) if topic.skill else {}
    return keys | {"related": topic.related} | ({"effects": effects} if effects else {})


def _effects(topic: Topic) -> str:
    """Return what the rules apply of a Skill, if its text does not say just that."""
    if not (skill := topic.skill):
        return ""
    applied = [lasting.said(each) for each in skill.clauses if not each.remind]
    said = joined((*applied, *phrases(SkillCard(zampolit=skill.zampolit, cost=skill.cost))))
    return "" if said == topic.text else said


def entry_lines(match: Match) -> Iterator[Line]:
    topic = match.topic
    kind = "this program's ruling" if topic.kind == "ruling" else topic.kind
    yield Line(f"{topic.name} ({kind}, {topic.source}){'' if match.exact else '  [near match]'}", "bold")
    yield Line(f"  {topic.text}")
    if _effects(topic):
        yield Line(f"  Applied by the rules: {_effects(topic)}")
    if topic.kind in ("aircraft", "ordnance"):
        yield Line(f"  Also called: {', '.join(topic.aliases)}", "dim")
    if topic.related:
        yield Line(f"  See: {', '.join(topic.related)}", "dim")


def lookup_page(matches: Sequence[Match], notices: Sequence[str]) -> Page:
    full = [match for match in matches if match.exact] or matches[:SHOWN_IN_FULL]
    lines = [line for match in full for line in entry_lines(match)]
    if others := [match.topic.name for match in matches[len(full) :]]:
        lines.append(Line(f"Also mentioned: {', '.join(others)}", "dim"))
    data = {"matches": [_as_json(match.topic) | {"exact": match.exact} for match in matches], "notices": notices}
    return page(data, [*lines, *notice_lines(notices)])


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
