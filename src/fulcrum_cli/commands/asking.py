"""Putting a prompt to the player until he gives an answer that will do."""

from collections.abc import Sequence

from fulcrum_cli.commands.front_end import FrontEnd
from fulcrum_cli.commands.options import Command
from fulcrum_cli.commands.parser import Parser
from fulcrum_cli.guide.prompt import NO, YES, Choice, Note, Prompt, yes_or_no
from fulcrum_cli.model.cards.formats import quote
from fulcrum_cli.model.cards.missing import MissingValue
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.text import DOES, FX, UnreadWords
from fulcrum_cli.model.errors import BadValue
from fulcrum_cli.model.names import listed
from fulcrum_cli.views.page import Line


def no_such_choice(prompt: Prompt, line: str) -> BadValue:
    words = [choice.words[0] for choice in prompt.choices if choice.words]
    ways = f"Type {listed(words, 'or')}." if words else "Enter moves on."
    return BadValue(f"{quote(line)} is no command, and no answer to this. {ways}" if line else ways)


def choose(front: FrontEnd, prompt: Prompt) -> Choice:
    while True:
        reply = front.ask(prompt)
        if choice := reply if isinstance(reply, Choice) else prompt.named(reply):
            return choice
        front.tell([Line(no_such_choice(prompt, str(reply)).message, "red")])


def confirm(front: FrontEnd, question: str, *notes: Note, usual: Choice = NO) -> bool:
    return choose(front, yes_or_no(question, *notes, usual=usual)) is YES


def reworded(front: FrontEnd, words: Sequence[str], unread: UnreadWords) -> list[str]:
    """Return a command once the player has reworded a card's words in it, or has chosen to keep them as text."""
    ((_, effects),) = front.fill(Prompt("", fields=[MissingValue(DOES, ("effects",))], typed=unread.text))
    return [word.replace(unread.text, FX.write(effects or Effects())) for word in words]


def parsed(parser: Parser, front: FrontEnd, words: Sequence[str]) -> Command:
    """Read a command, with the player's help if a card's words in it are not understood."""
    try:
        return parser.parse(words)
    except UnreadWords as unread:
        return parsed(parser, front, reworded(front, words, unread))
