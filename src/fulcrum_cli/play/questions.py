"""A prompt of choices, as lines to read and one question."""

from collections.abc import Iterator

from fulcrum_cli.commands.speller import CommandSpeller
from fulcrum_cli.guide.prompt import Choice, Prompt
from fulcrum_cli.model.names import listed
from fulcrum_cli.views import terminal
from fulcrum_cli.views.page import Item
from fulcrum_cli.views.prompts import choice_text, note_lines


def worded(text: str, usual: str = "") -> str:
    return terminal.question(f"{text} [{usual}]:" if usual else f"{text}:")


def notes(prompt: Prompt, *, with_tables: bool = True) -> Iterator[Item]:
    return note_lines((*prompt.notes, *(prompt.tables if with_tables else ())), terminal.width())


def text_of(prompt: Prompt) -> str:
    """Return the title, what may be typed, and what Enter stands for."""
    words = [choice.words[0] for choice in prompt.choices if choice.words]
    others = [word for word in words if not prompt.usual or word not in prompt.usual.words]
    ways = listed(words, "or") if others else ""
    if prompt.hint:
        ways = f"{prompt.hint}; or {', '.join(others)}" if others else prompt.hint
    return worded(f"{prompt.title} ({ways})" if ways else prompt.title, _usual(prompt.usual) if prompt.usual else "")


def _usual(choice: Choice) -> str:
    if choice.words:
        return choice.words[0]
    return f"Enter: {choice.label or choice_text(choice, CommandSpeller())}"
