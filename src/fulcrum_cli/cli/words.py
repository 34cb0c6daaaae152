"""A typed line as words, and back. Unlike a shell's, these rules leave apostrophes and backslashes alone."""

import re
from collections.abc import Sequence

# Double quotes always group. Single quotes group only around a whole word, or the value after `=`.
_QUOTED = r""""([^"]*)"|(?<![^\s=])'(.*?)'(?=\s|$)"""


def split(line: str) -> list[str]:
    """A leading `fulcrum` is dropped. `#` starts a comment at the start of the line, or as a word of its own."""
    words: list[str] = []
    for found in re.finditer(rf"(?:{_QUOTED}|\S)+", line):
        if found[0] == "#" or (found[0].startswith("#") and not words):
            break
        words.append(re.sub(_QUOTED, lambda quoted: quoted[1] or quoted[2] or "", found[0]))
    return words[1:] if words[:1] == ["fulcrum"] else words


def join(words: Sequence[str]) -> str:
    def quoted(word: str) -> str:
        if re.fullmatch(r"""[^\s"'#]+""", word):
            return word
        return f"'{word}'" if '"' in word else f'"{word}"'

    return " ".join(map(quoted, words))
