"""A typed line as words, and back. Unlike a shell's, these rules leave apostrophes and backslashes alone."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

# Double quotes group anywhere, but after a digit they are inches. Inside quotes that holds if a later one closes them.
_DOUBLE = r"""(?<![0-9])"((?:[^"]++|(?<=[0-9])"(?=[^"]*[^\s0-9"=,x]"(?:\s|$)))*+)\""""
# Single quotes group only around a whole word, or the value after `=`. No search runs past the next opening one.
_SINGLE = r"""(?<![^\s=])'((?:[^']++|(?<![\s=])'(?=\S))*+)'(?=\s|$)"""
# What a word processor makes of those, in English and German.
_CURLY_DOUBLE = r'\u201c([^"\u201c-\u201e]*+)["\u201d]|\u201e([^"\u201c-\u201e]*+)["\u201c\u201d]'
_CURLY_SINGLE = r"(?<![^\s=])\u2018((?:[^\u2018\u2019]++|\u2019(?=\S))*+)\u2019(?=\s|$)"
_QUOTED = "|".join((_DOUBLE, _SINGLE, _CURLY_DOUBLE, _CURLY_SINGLE))


def lines(text: str) -> Iterator[tuple[int, str]]:
    """Numbered, whatever ends them. Where two files were joined, the second one's BOM begins a line too."""
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        first, *joined = line.strip("\ufeff\x1a").split("\ufeff")
        for part in (first, *joined):
            yield number, part


def one_line(pasted: str) -> str:
    """Pasted text as one line, with a space for each run of line ends, tabs and other control characters."""
    return re.sub(r"[\0-\x1f\x7f-\x9f\u2028\u2029\ufeff]+", " ", pasted)


def split(line: str) -> list[str]:
    """A leading `fulcrum` is dropped. `#` starts a comment at the start of the line, or as a word of its own."""
    words = _split(line, _QUOTED)
    if words[:1] == ["note"] and len(words) > 2 and not words[2].startswith("-"):
        return _split(line, _DOUBLE)  # prose, whose apostrophes and curly quotes are part of it
    return words


def _split(line: str, quoted: str) -> list[str]:
    words: list[str] = []
    for found in re.finditer(rf"(?:{quoted}|\S)++", line):
        if found[0] == "#" or (found[0].startswith("#") and not words):
            break
        words.append(re.sub(quoted, lambda inside: "".join(inside.groups("")), found[0]))
    return words[1:] if words[:1] == ["fulcrum"] else words


def unquoted(answer: str) -> str:
    words = split(answer)
    return words[0] if len(words) == 1 and answer[0] in "\"'" else answer


def unclosed(line: str) -> str:
    """A quote that opens a word and is never closed, if there is one. A note may begin a word with an apostrophe."""
    quotes = '"' if split(line)[:1] == ["note"] else "\"'\u2018\u201c\u201e"
    found = re.search(rf"(?<![^\s=])[{quotes}]", re.sub(_QUOTED, "_", line))
    return found[0] if found else ""


def join(words: Sequence[str]) -> str:
    return " ".join(map(_quoted, words))


def _quoted(word: str) -> str:
    if re.fullmatch(r"""[^\s"'#\u2018-\u201e]+|[0-9]+\"""", word):
        return word
    return f"'{word}'" if '"' in word else f'"{word}"'


def common_prefix(words: Iterable[str]) -> str:
    """The letters with which all the words begin. Python 3.15 deprecates `os.path.commonprefix`."""
    shared = takewhile(lambda letters: len(set(letters)) == 1, zip(*words, strict=False))
    return "".join(letters[0] for letters in shared)


_OWN = ("-c", "--campaign", "--json", "--dry-run")  # these say how to run a command, and not what it records


def sorted_out(line: list[str]) -> tuple[list[str], list[str]]:
    """Return the options that say how to run a command, and the rest of it."""
    own, rest = list[str](), list[str]()
    for before, word in zip(["", *line], line, strict=False):
        (own if before in _OWN[:2] or word.partition("=")[0] in _OWN else rest).append(word)
    return own, rest
