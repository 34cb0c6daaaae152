"""One row of a form. It is typed in, or one of its options is picked, or several are ticked."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from fulcrum_cli.model.cards.formats import quote
from fulcrum_cli.model.clauses.text import UnreadWords
from fulcrum_cli.model.clauses.writing import examples

_PHRASES = [phrase for each in examples().values() for phrase in each]
_MOST_LISTED = 12


def _completed(text: str, start: str, names: Sequence[str]) -> str | None:
    found = next((name for name in names if start and name.lower().startswith(start.lower())), None)
    return text.removesuffix(start) + found if found else None


@dataclass(eq=False)
class Row:
    label: str
    hint: str = ""
    text: str = ""  # on a row of toggles, the start of the next to be ticked
    options: Sequence[str] = ()
    ticked: list[str] | None = None  # None, unless the options are toggles
    names: Sequence[str] = ()  # that complete what is typed
    blank: str = ""  # what it stands for while it is left so
    error: str = ""
    folded: bool = False  # few cards have it, so it is out of the way
    passed: bool = False  # Enter has been pressed on it
    understood: str = ""  # what its words are taken to say
    unread: UnreadWords | None = None
    cursor: str | None = None  # the toggle that the arrows have reached

    @property
    def shown(self) -> str:
        return ", ".join(self.ticked) if self.ticked is not None else self.pointed or self.text

    @property
    def usual(self) -> str:
        return f"({self.blank})" if self.blank else ""

    def _matches(self, text: str) -> list[str]:
        """A whole option comes first, then those that start so. A number is never taken for a longer one."""
        typed = text.lower().lstrip()
        whole = [each for each in self.options if each.lower() == typed.strip()]
        if whole or (typed.isdecimal() and all(each.isdecimal() for each in self.options)):
            return whole
        begun = [each for each in self.options if each.lower().startswith(typed)]
        return begun or [each for each in self.options if f" {typed}" in each.lower().replace("-", " ")]

    @property
    def pointed(self) -> str | None:
        return next(iter(self._matches(self.text)), None) if self.text.strip() else self.cursor

    def step(self, by: int) -> None:
        at = self.options.index(self.pointed) + by if self.pointed else min(by, 0)
        option = self.options[at % len(self.options)]
        if self.ticked is None:
            self.text = option
        else:
            self.text, self.cursor = "", option

    def takes_an_arrow(self) -> bool:
        return bool(self.options)

    def completed(self, text: str) -> str | None:
        """Return a text with its last name completed. A count may stand before that."""
        return _completed(text, re.sub(r"^\s*([0-9]+x)?", "", text.rpartition(",")[2]), self.names)

    def listed(self) -> Sequence[str]:
        """Return the options to show."""
        return self.options

    def pick(self, option: str) -> None:
        if self.ticked is None:
            self.text = option
        else:
            self.toggle(option)

    def notes(self) -> list[str]:
        hint = "; ".join(filter(None, (self.hint[:1].upper() + self.hint[1:], ", ".join(self.names[:12]))))
        how = "Type the start of one, or use ← →. Space ticks it, and Enter goes on." if self.ticked is not None else ""
        return [note for note in (how, hint) if note]

    def takes_a_space(self) -> bool:
        """Whether the space bar works the options now, and is not a part of what is being typed."""
        if self.ticked is None:
            return bool(self.options) and self.text in ("", *self.options)
        return len(self._matches(self.text)) == 1 or not self._matches(f"{self.text} ") or not self.text

    def toggle(self, option: str) -> None:
        assert self.ticked is not None
        chosen = set(self.ticked) ^ {option}
        self.ticked[:] = [each for each in self.options if each in chosen]

    def tick(self) -> str:
        """Tick the toggle that is typed, or flip the one at the cursor. Return what is wrong, if there is none."""
        if self.text.strip() and not self.pointed:
            return f"{quote(self.text)} is not in the list."
        if self.pointed and not (self.text and self.pointed in (self.ticked or ())):
            self.toggle(self.pointed)
        if self.text:
            self.text, self.cursor = "", None
        return ""


class WordsRow(Row):
    """A row for effects. It lists the phrases that hold the word being typed, so that one can be picked."""

    @property
    def pointed(self) -> str | None:
        return self.text if self.text in _PHRASES else None

    def _last_word(self) -> str:
        return re.split(r"[^A-Za-z-]", self.text)[-1].lstrip("-")

    def listed(self) -> Sequence[str]:
        if self.pointed:
            start = _PHRASES.index(self.pointed) // _MOST_LISTED * _MOST_LISTED
            return _PHRASES[start : start + _MOST_LISTED]
        word = self._last_word().lower()
        return [] if self.understood else [each for each in _PHRASES if f" {word}" in f" {each.lower()}"][:_MOST_LISTED]

    def takes_an_arrow(self) -> bool:
        return not self.text or bool(self.pointed)

    def step(self, by: int) -> None:
        self.text = _PHRASES[(_PHRASES.index(self.text) + by if self.text else min(by, 0)) % len(_PHRASES)]

    def pick(self, option: str) -> None:
        before = "" if self.pointed else re.sub(r"[^,.:;]*$", "", self.text)
        self.text = f"{before} {option}".strip()

    def completed(self, text: str) -> str | None:
        return _completed(text, text.rpartition(" ")[2], self.names)

    def notes(self) -> list[str]:
        return [] if self.understood else [f"{self.hint}. Tab completes a word, and ← → go through the phrases."]
