"""The text form of effects: plain words, or pairs such as `so=-1/2/3,loyalty=1`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise

from msgspec.structs import replace

from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.fields import Field, fields_of
from fulcrum_cli.model.cards.formats import MARK, TextFormat
from fulcrum_cli.model.clauses.effects import Effects, Overkill
from fulcrum_cli.model.clauses.structure import NOTHING, combined, together
from fulcrum_cli.model.data import non_default_fields
from fulcrum_cli.model.errors import BadValue
from fulcrum_cli.model.names import listed

_KEYS = {field.word: key for key, field in fields_of(Effects).items()}
_MOST_NAMED = 3


class UnreadWords(BadValue):
    """A text of which some words are not understood. `kept` is the same with those sentences as a reminder."""

    def __init__(self, text: str, spans: tuple[tuple[int, int], ...]) -> None:
        self.text = text
        unread = list(_stretches(text, spans))
        named = listed(map(formats.quote, unread[:_MOST_NAMED]))
        subject = f"the words {named} are" if " ".join(unread).split()[1:] else f"the word {named} is"
        super().__init__(f"{subject} not understood, so none of the text is taken.")

    @property
    def kept(self) -> str:
        sentences = re.split(r"(?<=[.!])\s+", self.text.strip())
        unread = [sentence for sentence in sentences if understood(sentence) is None]
        reminder = write(Effects(remind=" ".join(unread)))
        kept = " ".join((*(f"{each.rstrip('.')}." for each in sentences if each not in unread), reminder))
        return kept if unread and understood(kept) else write(Effects(remind=self.text.strip()))


def _stretches(text: str, spans: tuple[tuple[int, int], ...]) -> Iterator[str]:
    """Yield the words of the spans, with neighbours as one."""
    start = spans[0][0]
    for (_, end), (following, _) in pairwise((*spans, (len(text) + len("the  ") + 1, 0))):
        if following > len(text) or text[end:following].strip(" -").lower() not in ("", "the"):
            yield text[start:end]
            start = following


def is_pairs(text: str) -> bool:
    first = re.match(r"\s*([\w-]+)\s*(=|,|$)", text)
    key = first[1].lower().replace("_", "-") if first else ""
    if first and first[2] == "=":
        return key in _KEYS or " =" not in first[0]
    return key in ("grounded", "end-campaign")


@lru_cache(maxsize=256)
def read(text: str) -> Effects:
    text = formats.TEXT.read(text)
    if is_pairs(text):
        return _read_pairs(text)
    from fulcrum_cli.model.clauses import reading, scanning  # few commands have words to read

    try:
        return reading.read(text)
    except scanning.NotUnderstood as error:
        raise UnreadWords(text, error.spans) from None


def understood(text: str) -> Effects | None:
    with suppress(BadValue):
        return read(text)
    return None


def _read_pairs(text: str) -> Effects:
    """A reminder may hold commas."""
    starts = "|".join(each.replace("-", "[-_ ]?") for each in _KEYS)
    values: dict[str, object] = {}
    for part in re.split(rf"(?i),\s*(?=[\w-]+\s*=|(?:{starts})\s*(?:,|$))", text):
        left, sign, right = part.partition("=")
        key = _KEYS[formats.one_of(_KEYS, pilots="pilot").read(left)]
        text_format = fields_of(Effects)[key].text_format
        if not sign and text_format is not MARK:
            raise BadValue(f"{formats.quote(left)} needs a value, as in so=-1/2/3,loyalty=1.")
        value = text_format.read(right) if sign else True
        values[key] = text_format.add(values[key], value) if key in values and text_format.add else value
    return replace(NOTHING, **values)


def write(effects: Effects) -> str:
    from fulcrum_cli.model.clauses.writing import in_words

    return in_words(effects)


def said_back(effects: Effects) -> str:
    return f"Understood as: {write(effects)}."


def without_commas(effects: Effects) -> list[str]:
    """Return effects for a place where commas part other things: as a pair for each, if they can be, or as words."""
    values, fields = non_default_fields(effects), fields_of(Effects)
    if not values.keys() <= fields.keys():
        return [write(effects).replace(",", ":")]
    written = {fields[key].word: value is True or fields[key].text_format.write(value) for key, value in values.items()}
    return [word if value is True else f"{word}={value}" for word, value in written.items()]


def _read_overkill(word: str) -> Overkill:
    """`10`; or, with its reward, `10: +1 VP`."""
    hits, *reward = re.split(r"(?i)(?:\s+hits\b)?[,:\s]+|\s+hits$", word.strip(), maxsplit=1)
    return with_reward(Overkill(hits=formats.NEEDED.read(hits)), read(reward[0]) if any(reward) else NOTHING)


def with_reward(overkill: Overkill, reward: Effects) -> Overkill:
    return replace(overkill, **non_default_fields(reward))


def reward_of(overkill: Overkill) -> Effects:
    return together([overkill])


def _write_overkill(overkill: Overkill) -> str:
    reward = reward_of(overkill)
    return ": ".join(filter(None, (str(overkill.hits or ""), write(reward) if reward != NOTHING else "")))


FX = TextFormat(read, "WORDS", write, add=combined)
OVERKILL = TextFormat(_read_overkill, "N", _write_overkill)
DOES = Field("What it does", FX, "in the card's own words", "{}", "does")
