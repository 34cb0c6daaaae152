"""Finding entries: by their names, or else by the words of a question. SQLite's FTS5 does the stemming and ranking."""

import re
import sqlite3
import weakref
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import NamedTuple

from fulcrum_cli.model.cards.schema import SkillCard
from fulcrum_cli.model.data import Card
from fulcrum_cli.model.names import fold

MOST = 8
WORDS = Path(__file__).parent.parent / "data" / "words.txt"
_CLOSE_ENOUGH = 0.78
_LONGEST_NAME = 6  # in words
_MOST_WORDS = 30
_LESSER = 0.85  # the weight of an entry that is not one of the game's rules
_WORD, _SLASHED = re.compile(r"[^\W\d_]+|\d+"), re.compile(r"\d+(?:/\d+)+")


class Topic(NamedTuple):
    name: str
    kind: str
    text: str
    source: str  # the rulebook's chapter, or where the player's own card is kept
    aliases: tuple[str, ...] = ()
    related: tuple[str, ...] = ()
    asked_as: tuple[str, ...] = ()  # players' own words for it, which only help the ranking
    card: Card | None = None  # the player's own
    confirmed: bool = True  # False: it is known only from another game

    @property
    def skill(self) -> SkillCard | None:
        return self.card if isinstance(self.card, SkillCard) else None


class Match(NamedTuple):
    topic: Topic
    exact: bool


def called(name: str, topics: Iterable[Topic]) -> list[Topic]:
    """Return the entries of just this name, and then those that have it as another."""
    wanted = _key(name)
    found = [topic for topic in topics if wanted in map(_key, (topic.name, *topic.aliases))] if wanted else []
    return sorted(found, key=lambda topic: _key(topic.name) != wanted)


def _key(name: str) -> str:
    """Return what two spellings of a name share. A leading minus counts, as `-1 Stress` is not `+1 Stress`."""
    return ("-" if name.lstrip().startswith("-") else "") + fold(name) if fold(name) else ""


class Index:
    """Each entry is indexed whole, and each of its names and phrases by itself, so that a near one counts for more."""

    def __init__(self, topics: Sequence[Topic]) -> None:
        self.topics, self.db = topics, sqlite3.connect(":memory:")
        weakref.finalize(self, self.db.close)
        self.db.executescript(
            "CREATE VIRTUAL TABLE entries USING fts5(words, text, content='', tokenize=porter);"
            "CREATE VIRTUAL TABLE phrases USING fts5(words, entry UNINDEXED, tokenize=porter);"
        )
        wordings = [list(map(_plain, (topic.name, *topic.aliases, *topic.asked_as))) for topic in topics]
        entries = ((at, " ".join(phrases), _plain(topics[at].text)) for at, phrases in enumerate(wordings))
        self.db.executemany("INSERT INTO entries(rowid, words, text) VALUES (?, ?, ?)", entries)
        phrases = ((phrase, at) for at, each in enumerate(wordings) for phrase in each)
        self.db.executemany("INSERT INTO phrases VALUES (?, ?)", phrases)

    def __call__(self, typed: str) -> list[Match]:
        """Return the entries that are named, in the order typed; and then the others, the best first."""
        named = called(typed, self.topics) or self._each_named(typed)
        query = self._query(typed, is_a_name=bool(named))
        others = [topic for topic in (self._ranked(query) if query else ()) if topic not in named]
        if any(not _plain(word) for word in typed.split() if word.isalpha()):  # a question is about the rules
            others = [topic for topic in others if topic.skill or not topic.card]
        return [Match(topic, topic in named) for topic in (*named, *others)[: max(MOST, len(named))]]

    def _each_named(self, typed: str) -> list[Topic]:
        """Return the entries for a row of names. If any word is left over, there are none."""
        words = [word for word in re.split(r"[\s,;]+", typed) if word.lower() not in ("", "and", "or", "vs")]
        found: list[Topic] = []
        while 0 < len(words) <= _MOST_WORDS:
            starts = (" ".join(words[:length]) for length in range(min(len(words), _LONGEST_NAME), 0, -1))
            if not (name := next((each for each in starts if each[1:] and called(each, self.topics)), None)):
                return []
            found += [topic for topic in called(name, self.topics)[:1] if topic not in found]
            words = words[len(name.split()) :]
        return found

    def _query(self, typed: str, *, is_a_name: bool) -> str:
        """Return what to ask the index. A question of mostly unknown words is about something else."""
        asked = _plain(typed).split()[:_MOST_WORDS]
        if is_a_name:
            return "" if "".join(asked).isdecimal() else " AND ".join(f'"{word}"' for word in asked)
        if sum(word.isalpha() for word in asked) > 1:  # in a question, a figure is only an example
            asked = [word for word in asked if word.isalpha() or word in ("0", "1")]
        known = [term for term in map(self._known_as, asked) if term]
        names_one = any(fold(topic.name) in asked for topic in self.topics if topic.name[3:])
        if 2 * len(known) + names_one <= len(asked):
            return ""
        return " OR ".join(dict.fromkeys(known))

    def _known_as(self, word: str) -> str | None:
        """Return a word as a search term, if any entry has it."""
        found = "SELECT 1 FROM entries(?) LIMIT 1"
        return next((term for term in self._guesses(word) if self.db.execute(found, (term,)).fetchone()), None)

    def _guesses(self, word: str) -> Iterator[str]:
        """Yield a word as it is; as the start of a name; and with a typo mended."""
        yield f'"{word}"'
        if len(word) > 2:
            yield f'"{word}"*'
        if len(word) > 3:
            phrases = self.db.execute("SELECT words FROM phrases")
            alike = sorted({each for (phrase,) in phrases for each in phrase.split() if each[0] == word[0]})
            yield from (f'"{each}"' for each in get_close_matches(word, alike, 1, _CLOSE_ENOUGH))

    def _ranked(self, query: str) -> list[Topic]:
        """Score an entry as a whole, and by its best phrase. The game's own rules come before all else."""
        scores = dict(self.db.execute("SELECT rowid, -rank FROM entries(?)", (query,)))
        best = dict(self.db.execute("SELECT entry, -rank FROM phrases(?) ORDER BY rank DESC", (query,)))

        def score(at: int) -> float:
            topic = self.topics[at]
            standing = _LESSER if topic.kind in ("ruling", "aircraft", "ordnance") or not topic.confirmed else 1
            return float(standing * (scores[at] + best.get(at, 0) / 2))

        return [self.topics[at] for at in sorted(scores, key=score, reverse=True)]


@cache
def _wording() -> dict[str, str]:
    """Return the rulebook's word for each of a player's. A filler word has none."""
    lines = (line.partition("=") for line in WORDS.read_text(encoding="utf-8").splitlines())
    return {word: meant.strip() for words, sign, meant in lines if sign for word in words.split()}


def _plain(text: str) -> str:
    """Return the words that count, in the rulebook's terms."""
    text = text.lower().replace("'", "").replace("\N{RIGHT SINGLE QUOTATION MARK}", "")
    words = _WORD.findall(_SLASHED.sub("slashes", text) if "/" in text else text)
    return " ".join(map(_wording().get, words, words))
