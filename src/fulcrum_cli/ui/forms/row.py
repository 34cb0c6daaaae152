"""One row of a form. It is typed in, or one of its options is picked, or several are ticked."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from fulcrum_cli.model.cards.formats import quote
from fulcrum_cli.model.clauses.text import UnreadWords
from fulcrum_cli.model.clauses.writing import examples

_PHRASES = [phrase for each in examples().values() for phrase in each]
_MOST_LISTED = 12
_ARROWS = ("left", "right")


def _completed(text: str, start: str, names: Sequence[str]) -> str | None:
    found = next((name for name in names if start and name.lower().startswith(start.lower())), None)
    return text.removesuffix(start) + found if found else None


@dataclass(eq=False)
class Row:
    """A row that is typed in. If it has options, what is typed picks one."""

    label: str
    hint: str = ""
    text: str = ""
    options: Sequence[str] = ()
    names: Sequence[str] = ()  # that complete what is typed
    blank: str = ""  # what it stands for while it is left so
    error: str = ""
    folded: bool = False  # few cards have it, so it is out of the way
    passed: bool = False  # Enter has been pressed on it
    understood: str = ""  # what its words are taken to say
    unread: UnreadWords | None = None

    @property
    def shown(self) -> str:
        return self.pointed or self.text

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
        return next(iter(self._matches(self.text)), None) if self.text.strip() else None

    def _beside(self, options: Sequence[str], key: str) -> str:
        """Return the option that a key moves to. From none, that is the first or the last."""
        by = -1 if key == "left" else 1
        return options[(options.index(self.pointed) + by if self.pointed else min(by, 0)) % len(options)]

    def press(self, key: str) -> bool:
        """Act on a key that works the options. Return False for one that is a part of what is being typed."""
        if not self.options or not (key in _ARROWS or (key == "space" and self.text in ("", *self.options))):
            return False
        self.text = self._beside(self.options, key)
        return True

    def settle(self) -> None:
        """Take up what is typed, as the player leaves the row."""

    def completed(self, text: str) -> str | None:
        """Return a text with its last name completed. A count may stand before that."""
        return _completed(text, re.sub(r"^\s*([0-9]+x)?", "", text.rpartition(",")[2]), self.names)

    def listed(self) -> Sequence[str]:
        """Return the options to show."""
        return self.options

    def pick(self, option: str) -> None:
        self.text = option

    def notes(self) -> list[str]:
        known = f"Known: {', '.join(self.names[:_MOST_LISTED])}" if self.names else ""
        return [note for note in (self.hint[:1].upper() + self.hint[1:], known) if note]


@dataclass(eq=False)
class TickRow(Row):
    """A row of toggles. Its text is the start of the next to be ticked."""

    ticked: Sequence[str] = ()
    cursor: str | None = None  # the toggle that the arrows have reached

    @property
    def shown(self) -> str:
        return ", ".join(self.ticked)

    @property
    def pointed(self) -> str | None:
        return super().pointed if self.text.strip() else self.cursor

    def chosen(self) -> Sequence[str]:
        """Return what is ticked. A text that starts no option is the row's error."""
        if self.text.strip() and not self.pointed:
            self.error = f"{quote(self.text)} is not in the list."
            if self.ticked and self.text.strip(" +-").isdecimal():
                self.error = "Only tick here. Any number is asked for in a row of its own."
        return self.ticked

    def press(self, key: str) -> bool:
        ends_a_name = len(self._matches(self.text)) == 1 or not self._matches(f"{self.text} ")
        if key in _ARROWS:
            self.text, self.cursor = "", self._beside(self.options, key)
        elif key in ("comma", "space") and not self.text:
            self.pick(self.cursor)
        elif key == "comma" or (key == "space" and ends_a_name):
            self.settle()
        elif key == "backspace" and not self.text:
            self.ticked = self.ticked[:-1]
        else:
            return False
        return True

    def settle(self) -> None:
        if self.text and self.pointed:
            self.pick(None if self.pointed in self.ticked else self.pointed)
            self.text, self.cursor = "", None

    def pick(self, option: str | None) -> None:
        self.ticked = [each for each in self.options if (each in self.ticked) != (each == option)]

    def notes(self) -> list[str]:
        return ["Type the start of one, or use ← →. Space ticks it, and Enter goes on."]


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

    def press(self, key: str) -> bool:
        if key not in _ARROWS or (self.text and not self.pointed):
            return False
        self.text = self._beside(_PHRASES, key)
        return True

    def pick(self, option: str) -> None:
        before = "" if self.pointed else re.sub(r"[^,.:;]*$", "", self.text)
        self.text = f"{before} {option}".strip()

    def completed(self, text: str) -> str | None:
        return _completed(text, text.rpartition(" ")[2], self.names)

    def notes(self) -> list[str]:
        return [] if self.understood else [f"{self.hint}. Tab completes a word, and ← → go through the phrases."]
