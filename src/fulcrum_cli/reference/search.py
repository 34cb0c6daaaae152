"""Finding entries: by name, by the start of a name, through a typo, or by words in the text."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import NamedTuple

from fulcrum_cli.model.cards.schema import SkillCard
from fulcrum_cli.model.names import slug

MOST = 8
CLOSE_ENOUGH = 0.75
_NAME, _ALIAS, _START, _WORD, _TYPO, _TEXT = range(6)


class Topic(NamedTuple):
    name: str
    kind: str
    text: str
    source: str  # the rulebook's chapter, or where the player's own text is kept
    aliases: tuple[str, ...] = ()
    related: tuple[str, ...] = ()
    skill: SkillCard | None = None  # what the rules apply of a Skill


class Match(NamedTuple):
    topic: Topic
    exact: bool


def _words(text: str) -> list[str]:
    """Split a text into words, keeping a leading minus, as `-1 Stress` is not `+1 Stress`."""
    plain = re.findall(r"[a-z0-9]+", text.lower()) if text.isascii() else slug(text).split("-")
    return ["-", *plain] if text.lstrip().startswith("-") else plain


def _rank(typed: list[str], topic: Topic, typos: SequenceMatcher[str] | None) -> tuple[int, float] | None:
    spellings = [_words(name) for name in (topic.name, *topic.aliases)]
    joined, wanted = ["".join(words) for words in spellings], "".join(typed)
    if wanted in joined:
        return _NAME if wanted == joined[0] else _ALIAS, 0
    if starts := [len(name) for name in joined if name.startswith(wanted)]:
        return _START, min(starts)
    if len(wanted) > 2 and any(
        all(any(word.startswith(each) for word in words) for each in typed) for words in spellings
    ):
        return _WORD, len(joined[0])
    for name in joined if typos else ():
        if typos and abs(len(name) - len(wanted)) <= 3:
            typos.set_seq1(name)
            if typos.quick_ratio() >= CLOSE_ENOUGH and (ratio := typos.ratio()) >= CLOSE_ENOUGH:
                return _TYPO, -ratio
    text = topic.text.casefold()
    if len(wanted) > 2 and all(each in text and re.search(rf"\b{re.escape(each)}", text) for each in typed):
        return _TEXT, 0
    return None


def search(term: str, topics: Iterable[Topic]) -> list[Match]:
    """Return the entries that match a term, the best first."""
    if not "".join(typed := _words(term)).strip("-"):
        return []
    typos = SequenceMatcher(None, "", "".join(typed)) if len("".join(typed)) > 3 else None
    ranked = [(rank, topic) for topic in topics if (rank := _rank(typed, topic, typos))]
    ranked.sort(key=lambda pair: pair[0])
    return [Match(topic, rank[0] <= _ALIAS) for rank, topic in ranked[:MOST]]
