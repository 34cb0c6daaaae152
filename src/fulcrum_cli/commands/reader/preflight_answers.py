"""Short answers at arming, and at the Events of a Mission on the board."""

from fulcrum_cli.commands.reader import flight_answers
from fulcrum_cli.commands.reader.shorthand import Commands, is_known, whole_names
from fulcrum_cli.commands.words import split
from fulcrum_cli.guide.guide import Guide
from fulcrum_cli.guide.question import Question
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import WEAPONS
from fulcrum_cli.model.display import SHORT
from fulcrum_cli.model.errors import BadValue
from fulcrum_cli.model.names import candidates


def load(guide: Guide, asked: Question, answer: str) -> Commands:
    """It is for the Pilot in question, unless it begins with another."""
    if answer in ("same", "="):
        if not asked.again:
            raise BadValue("there is no earlier load that he can take too.")
        return [asked.again.action]
    if answer == "done":
        guide.pass_arming()
    if answer in ("done", "none"):
        guide.passed.add(asked.passes)
        return []
    words = whole_names(split(answer), guide.campaign.pilots)
    _refuse_a_place(words, "Aircraft are placed after arming and the Target-Bound Event. To arm no more, type: done")
    who = asked.action.pilot
    if words[1:] and candidates(words[0], guide.campaign.pilots) and not is_known(words[0], asked.choices):
        who, *words = words
    if words == ["abort"]:
        return [["mission", "abort", who]]
    if answer.isalpha() and answer.islower() and not is_known(answer, [*asked.choices, *guide.titles(WEAPONS)]):
        raise BadValue(f"{formats.quote(answer)} is no command or known weapon. For a new one, type: 1x{answer}")
    return [["mission", "arm", who, *(word for word in words if word != "arm")]]


def event(guide: Guide, asked: Question, answer: str) -> Commands:
    if answer == "none":
        guide.passed.add(asked.passes)
        return []
    if answer == "deal":
        return [asked.action]
    if candidates(answer.split()[0], guide.campaign.pilots) or answer.islower():
        _refuse_a_place(split(answer), "the Event comes first. Type its title, or: none")
    return flight_answers.in_flight(guide, asked, answer)


def _refuse_a_place(words: list[str], message: str) -> None:
    if set(words) & set(SHORT.values()):
        raise BadValue(message)
