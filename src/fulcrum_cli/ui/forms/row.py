"""One row of a form. It is typed in, or one of its options is picked, or several are ticked."""

from collections.abc import Sequence
from dataclasses import dataclass

from fulcrum_cli.model.cards.formats import quote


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
