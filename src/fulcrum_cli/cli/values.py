"""From a typed word to a value. A word that will not do is bad usage, and the message says what would."""

import re
from collections.abc import Callable
from typing import Any, get_args

from typer import BadParameter

from fulcrum_cli.model import limits, names
from fulcrum_cli.model.vocabulary import AMOUNT_PATTERN

Parser = Callable[[str], Any]
AFTER_A_NUMBER = r",|(?<=[0-9])\s+"  # for `each`: Great=12 Good=9


def _signed(word: str) -> str:
    return word.strip().replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-")


def whole(least: int = -limits.NUMBER, most: int = limits.NUMBER) -> Callable[[str], int]:
    def parse(word: str) -> int:
        if not re.fullmatch(r"[+-]?[0-9]{1,20}", _signed(word)) or not least <= int(_signed(word)) <= most:
            raise BadParameter(f"'{word.strip()[:40]}' is not a whole number from {least} to {most}.")
        return int(_signed(word))

    return parse


number, count, positive = whole(), whole(0), whole(1)
year, seed = whole(1900, 2100), whole(-limits.SEED, limits.SEED)


def target(word: str) -> int:
    return positive(word.strip().removeprefix("#"))


def needed(word: str) -> int:
    """A number to match or beat, as cards print it: `6` or `6+`."""
    return positive(word.strip().removesuffix("+"))


def amount(word: str) -> int | str:
    if not re.fullmatch(AMOUNT_PATTERN, word := _signed(word)):
        raise BadParameter(
            f"'{word[:40]}' is not an amount. Give a number up to {limits.NUMBER}, such as -2, or 1/2/3."
        )
    return word if "/" in word else int(word)


def top_of_range(word: str) -> int:
    """`5`, or the card's own `0-5`."""
    span = re.fullmatch(r"([0-9]{1,3})-([0-9]{1,3})", _signed(word))
    if span and int(span[1]) > int(span[2]):
        raise BadParameter(f"'{word}' runs backwards. Give the range as printed, such as 0-5.")
    return count(span[2] if span else word)


def text(word: str, limit: int = limits.TEXT) -> str:
    if len(word) > limit:
        raise BadParameter(f"it has {len(word)} characters, and the limit is {limit}.")
    return word.strip()


def name(word: str) -> str:
    if not names.fold(word := text(" ".join(word.split()), limits.NAME)):
        raise BadParameter("a name needs a letter or a digit.")
    return word


def one_of(choices: Any, **aliases: str) -> Parser:
    """One of a Literal's words, in any case; or the start of just one."""
    words: tuple[str, ...] = get_args(choices) or tuple(choices)

    def parse(word: str) -> str:
        typed = names.fold(word)
        starts = [each for each in words if typed.isalpha() and names.fold(each).startswith(typed)]
        if found := names.keyword(word, words) or aliases.get(typed) or (starts[0] if len(starts) == 1 else None):
            return found
        hint = names.did_you_mean(word.strip(), words)
        raise BadParameter(f"'{word.strip()[:40]}' is not known.{hint} Choose from: {', '.join(words)}.")

    parse.choices = words  # type: ignore[attr-defined]
    return parse


def each(parse: Parser, between: str = ",") -> Parser:
    """Values with commas between, or whatever the pattern `between` matches."""

    def split(word: str) -> list[Any]:
        return [parse(part) for part in re.split(between, word) if part.strip()] or [parse(word)]

    split.choices = getattr(parse, "choices", ())  # type: ignore[attr-defined]
    return split


def joined(parse: Parser, *sizes: int, by: str = "/", example: str) -> Parser:
    """Several values in one word, such as `3/6/9`."""

    def split(word: str) -> tuple[Any, ...]:
        if len(parts := _signed(word).split(by)) not in sizes:
            raise BadParameter(f"'{word.strip()[:40]}' should look like {example}.")
        return tuple(map(parse, parts))

    return split


def pair(value: Parser, example: str, key: Parser = name) -> Parser:
    """`KEY=VALUE`."""

    def split(word: str) -> tuple[Any, Any]:
        left, sign, right = word.rpartition("=")
        if not sign:
            raise BadParameter(f"'{word.strip()[:40]}' should look like {example}.")
        return key(left), value(right)

    return split


def face(word: str) -> int | None:
    """None stands for `auto`: the program rolls from here on."""
    if word.strip().lower() == "auto":
        return None
    if not re.fullmatch(r"[0-9]|10", word.strip()):
        raise BadParameter(f"a ten-sided die has no face '{word.strip()[:40]}'. Give 1 to 10; 0 counts as 10.")
    return int(word) or 10


def yes(word: str) -> bool:
    return bool(one_of(("yes", "no"), true="yes", false="no", **{"1": "yes", "0": "no"})(word) == "yes")


def weapon(word: str) -> tuple[int, str]:
    """`2xR-60`, or `R-60`."""
    if re.fullmatch(r"[xX][0-9]+|[0-9]+[xX]", word.strip()):
        raise BadParameter(f"'{word.strip()[:40]}' is no weapon. Join the count to the name, as in 2xR-60.")
    counted = re.fullmatch(r"([0-9]+)\s*[xX*\N{MULTIPLICATION SIGN}]\s*(.+)", word.strip())
    if counted and not 0 < float(counted[1]) <= limits.SALVO:
        raise BadParameter(f"{counted[1][:20]} counters will not do: the limit is 1 to {limits.SALVO}.")
    return (int(float(counted[1])), name(counted[2])) if counted else (1, name(word))


def salvo(load: tuple[tuple[int, str], ...]) -> tuple[tuple[int, str], ...]:
    if (size := sum(count for count, _ in load)) > limits.SALVO:
        raise BadParameter(f"that is {size} counters, and the limit is {limits.SALVO}.")
    return load
