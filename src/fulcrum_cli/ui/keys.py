"""What can be done at any time. This one table gives the keys, the footer, the palette and the help."""

from typing import NamedTuple

from textual import events
from textual.binding import Binding, BindingType


class Shortcut(NamedTuple):
    label: str
    action: str
    keys: str = ""
    footer: str = ""  # its label there, if it is shown


SHORTCUTS = (
    Shortcut("Everything that can be done", "app.palette", "slash,ctrl+p", "Menu"),
    Shortcut("Help, and look up a term", "app.help", "question_mark,f1", "Help"),
    Shortcut("Undo", "app.undo", "ctrl+z", "Undo"),
    Shortcut("Redo", "app.redo", "ctrl+y"),
    Shortcut("Undo the whole Turn", "app.undo(True)", "ctrl+t"),
    Shortcut("The Pilots", "screen.roster", "tab", "Pilots"),
    Shortcut("Advice", "screen.advise", "f2"),
    Shortcut("The Player Log", "app.read('log')", "f3"),
    Shortcut("The history, with its arithmetic", "app.history", "f4"),
    Shortcut("The box of cards", "app.box", "f5"),
    Shortcut("The outlook: whom to rest", "app.read('outlook')", "f6"),
    Shortcut("The campaign on one page", "app.read('status')"),
    Shortcut("The latest result, in full", "screen.latest", "f7"),
    Shortcut("Write a note", "app.note", "ctrl+n"),
    Shortcut("Roll your own dice, or let the program", "screen.dice", "ctrl+r"),
    Shortcut("Type a command, or an answer in words", "app.command", "colon"),
    Shortcut("Light or dark theme", "app.light_or_dark"),
    Shortcut("Another campaign", "app.campaigns", "f8"),
    Shortcut("Quit", "app.quit", "ctrl+c,ctrl+q", "Quit"),
)
SIGNS = {"/": "app.palette", "?": "app.help", ":": "app.command"}  # in a line, they count only as its first character


def bindings() -> list[BindingType]:
    return [
        Binding(
            each.keys,
            each.action,
            each.footer or each.label,
            bool(each.footer),
            priority=each.action not in SIGNS.values(),
        )
        for each in SHORTCUTS
        if each.keys
    ]


_LATIN = str.maketrans("йцукенгшщзхъфывапролджэячсмитьбюії", "qwertyuiop[]asdfghjkl;'zxcvbnm,.s]")
_KEYPAD = {"add": "+", "subtract": "-", "divide": "/"}


def as_a_plain_key(event: events.Key, *, typing: bool) -> events.Key:
    """Return a key as it is meant, whatever Caps Lock, a Cyrillic layout or the keypad has made of it."""
    character = _KEYPAD.get(event.key) or event.character
    if event.key not in _KEYPAD and (typing or not event.is_printable or not character):
        return event
    meant = (character or "").lower().translate(_LATIN)
    names = {"+": "plus", "-": "minus", "/": "slash"}
    return event if meant == event.character else events.Key(names.get(meant, meant), meant)
