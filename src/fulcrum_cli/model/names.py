"""How a typed name finds its owner: in any letter case, with or without accents, spaces and hyphens."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import lru_cache

from fulcrum_cli.model.errors import Ambiguous, Unknown

SHORTEST_PART = 3  # letters, of a part that is neither a whole word nor the start of the name
ALIKE = 0.75  # one wrong letter in four

_MOST_WORDS = 4  # of a name


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    """The id of a name: `Köthen 2` is `kothen-2`."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    return "-".join(re.findall(r"[^\W_]+", plain))


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """What two spellings of one name have in common."""
    return slug(name).replace("-", "")


def same(name: str, names: Iterable[str]) -> str | None:
    """The one of `names` that is `name`, however it is spelled."""
    wanted = fold(name)
    return next((each for each in names if fold(each) == wanted), None)


def whole_names(words: Sequence[str], names: Iterable[str]) -> list[str]:
    """Join the words that together are one of the names, as `onyx 103` and `2xIron Bomb` may be."""
    names, found, at = list(names), list[str](), 0
    while at < len(words):
        size = 1
        for end in range(at + 2, min(at + _MOST_WORDS, len(words)) + 1):
            joined = " ".join(words[at:end])
            if " -" not in joined and same(re.sub(r"^[0-9]+[xX]|@.*", "", joined), names):
                size = end - at
        found.append("-".join(words[at : at + size]))
        at += size
    return found


def covering(aircraft: str, names: Iterable[str]) -> str | None:
    """A name also covers the variants that begin with it. The longest is the one that counts."""
    return max((name for name in names if fold(aircraft).startswith(fold(name))), key=len, default=None)


def unmarked(name: str) -> str:
    """Without the ending in brackets that tells a card from its namesakes."""
    return re.sub(r" \([^()]*\)$", "", name)


def keyword(word: str, choices: Iterable[str]) -> str | None:
    """Like `same`, for fixed words whose sign matters: `-1 Stress` is not `+1 Stress`."""
    minus = word.strip().startswith(("-", "\N{MINUS SIGN}", "\N{EN DASH}"))
    return same(word, (choice for choice in choices if choice.startswith("-") == minus))


def candidates(typed: str, names: Iterable[str]) -> list[str]:
    """The names that `typed` may mean: the name itself, else those with that word in them, else that start so."""
    names, word = list(names), slug(typed)
    if exact := same(typed, names):
        return [exact]
    whole = [name for name in names if word in (*slug(name).split("-"), *slug(name).rsplit("-", 1))]
    return whole or [name for name in names if word.isalpha() and fold(name).startswith(word)]


def find(typed: str, names: Iterable[str]) -> str | None:
    """The only name that `typed` may mean, if there is one."""
    return _only(typed, candidates(typed, names))


def find_card(typed: str, names: Sequence[str]) -> str | None:
    """Like `find`, but by any part. Several words with a digit are a whole name: KAB-500L is not KAB-500L-KE."""
    if exact := same(typed, names):
        return exact
    word = slug(typed)
    if _digits(word):
        return None if "-" in word else find(typed, names)
    whole = [name for name in names if f"-{word}-" in f"-{slug(name)}-"]
    starts = [name for name in names if fold(name).startswith(fold(typed))]
    return _only(typed, whole or starts or _with_a_word_starting(word, names))


def namesakes(typed: str, names: Iterable[str]) -> list[str]:
    """The names that are `typed` with an ending in brackets."""
    return [name for name in names if name.endswith(")") and fold(unmarked(name)) == fold(typed)]


def _with_a_word_starting(word: str, names: Iterable[str]) -> list[str]:
    return [name for name in names if len(word) >= SHORTEST_PART and f"-{word}" in f"-{slug(name)}"]


def look_alike(typed: str, names: Iterable[str]) -> str | None:
    """The name that a new one may be a slip for: it is a part of it, or spelled much like it, with the same digits."""
    digits, names = _digits(typed), list(names)
    if marked := namesakes(typed, names):
        return marked[0]
    alike = {_letters(name): name for name in names if _digits(name) == digits}
    holders = [name for name in (alike.values() if digits else names) if fold(typed) in fold(name)]
    near = get_close_matches(_letters(typed), alike, n=1, cutoff=ALIKE)
    if near:
        return alike[near[0]]
    return min(holders, key=len) if holders and len(fold(typed)) >= SHORTEST_PART else None


def _digits(name: str) -> str:
    return "".join(filter(str.isdecimal, name))


def _letters(name: str) -> str:
    return "".join(filter(str.isalpha, fold(name)))


def distinct(names: Iterable[str]) -> list[str]:
    """Each once, in its last spelling."""
    return list({fold(name): name for name in names}.values())


def _only(typed: str, found: list[str]) -> str | None:
    if len(found) > 1:
        raise Ambiguous(f"'{typed}' could be {listed(found, 'or')}.", f"Type more of it, such as {slug(found[0])}.")
    return found[0] if found else None


def choose(typed: str, names: Sequence[str], what: str) -> str:
    if found := find(typed, names):
        return found
    known = f"Choose from: {', '.join(map(slug, names))}." if names else "There is none yet."
    raise Unknown(f"No {what} is called '{typed}'.{did_you_mean(typed, names)}", known)


def did_you_mean(typed: str, names: Iterable[str]) -> str:
    spellings = {name.casefold(): name for name in names}
    near = get_close_matches(typed.casefold(), spellings, n=1)
    return f" Did you mean {spellings[near[0]]}?" if near else ""


def listed(words: Iterable[object], last: str = "and") -> str:
    *most, final = [str(word) for word in words] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def commas(parts: Iterable[object]) -> str:
    """The parts that apply, with commas between. One that does not is written `condition and "text"`."""
    return ", ".join(str(part) for part in parts if part)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
