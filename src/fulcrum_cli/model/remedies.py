"""What to do about a refusal, or next. A remedy names actions and their fields; only a front end spells them."""

from typing import NamedTuple

from fulcrum_cli.model.data import Action


class Step(NamedTuple):
    """An action to take. What the player has yet to choose in it is `BLANK`."""

    action: Action
    label: str = "Next"
    instead: tuple[Action, ...] = ()  # other ways to go on
    first: tuple[Action, ...] = ()  # what may come before it


class Add(NamedTuple):
    """The same action, with this field given."""

    field: str
    label: str = ""  # such as "If it is"
    value: object = None


class Omit(NamedTuple):
    """The same action, without this field."""

    field: str


class NextStep:
    """Whatever the Sequence of Play has due."""


NEXT_STEP = NextStep()
Remedy = str | Step | Add | Omit | NextStep


class Todo(NamedTuple):
    """Something that is owed, but does not hold up play."""

    kind: str
    subject: str
    text: str
    action: Action
