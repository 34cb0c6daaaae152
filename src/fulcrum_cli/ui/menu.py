"""What the player can do now, as a list to choose from."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from fulcrum_cli.model.display import Area
from fulcrum_cli.model.names import fold, slug
from fulcrum_cli.views.page import Item

Effect = Callable[[], object]


class Choice(NamedTuple):
    label: str
    does: Effect
    key: str = ""  # that takes it at once
    name: str = ""  # what is typed to find it, if not its label
    adjust: Callable[[int], object] | None = None  # by the Left and Right keys
    style: str = ""
    area: Area | None = None  # what it is about, for the map
    enemy: str | None = None
    pilots: tuple[str, ...] = ()
    terms: tuple[str, ...] = ()  # for the look-up


class Key(NamedTuple):
    label: str
    does: Effect


class Menu(NamedTuple):
    title: str
    choices: Sequence[Choice]
    notes: Sequence[Item] = ()
    keys: Mapping[str, Key] = {}
    hint: str = ""  # for the keys that are not among those
    typed: Callable[[str], object] | None = None  # if so, what is typed narrows the list, or is itself the answer
    on_pilot: Callable[[str], object] | None = None  # what a Pilot's key on the roster does
    has_usual: bool = True  # whether Enter takes the first choice
    danger: Mapping[Area, str] = {}

    def narrowed(self, text: str) -> Sequence[Choice]:
        """Whole names first, then those with a word that starts so. A number is never taken for a longer one."""
        if not self.typed or not text.strip():
            return self.choices
        typed, start = self.typed, f"-{slug(text)}"
        exact = [each for each in self.choices if fold(each.name or each.label) == fold(text)]
        begun = [
            each for each in self.choices if each not in exact and start in f"-{slug(each.label)}" and start != "-"
        ]
        as_typed = [] if exact else [Choice(f"As typed: {text}", lambda: typed(text.strip()), style="italic")]
        return [*exact, *as_typed, *begun] if text.strip().isdecimal() else [*exact, *begun, *as_typed]
