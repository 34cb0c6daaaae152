"""Putting a prompt to the player until he gives an answer that will do."""

from collections.abc import Sequence

from fulcrum_cli.commands.front_end import FrontEnd
from fulcrum_cli.commands.options import Command
from fulcrum_cli.commands.parser import Parser
from fulcrum_cli.guide.prompt import NO, YES, Choice, Note, Prompt, yes_or_no
from fulcrum_cli.model.cards.formats import quote
from fulcrum_cli.model.cards.missing import MissingValue
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.text import DOES, FX, UnreadWords, said_back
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


def parsed(parser: Parser, front: FrontEnd, words: Sequence[str]) -> Command:
    """Read a command, with the player's help if a card's words in it are not understood."""
    try:
        return parser.parse(words)
    except UnreadWords as unread:
        return reworded(parser, front, words, unread)


def reworded(parser: Parser, front: FrontEnd, words: Sequence[str], unread: UnreadWords) -> Command:
    """Have the player reword what was not understood, or keep it as text. The form says his answer back."""
    ((_, answer),) = front.fill(Prompt("", fields=[MissingValue(DOES, ("effects",))], typed=unread.text))
    effects = answer or Effects()
    command = parsed(parser, front, [word.replace(unread.text, FX.write(effects)) for word in words])
    readings = tuple(each for each in command.options.readings if each != said_back(effects))
    return command._replace(options=command.options._replace(readings=readings))
