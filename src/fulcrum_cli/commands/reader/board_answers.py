"""Short answers on the board."""

from itertools import pairwise

from fulcrum_cli.commands.reader.shorthand import Commands, whole_names
from fulcrum_cli.commands.words import split
from fulcrum_cli.guide.guide import Guide
from fulcrum_cli.guide.question import Question
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import WEAPONS
from fulcrum_cli.model.display import SHORT
from fulcrum_cli.model.errors import BadValue

_ANY_STEP = ("rec", "arm", "expend")  # what a Pilot may be said to do, whatever the question
_REACTION = formats.one_of(("take", "evade", "decoy"))


def angle(guide: Guide, asked: Question, answer: str) -> Commands:
    return [["board", "angle", asked.action.site, *split(answer)]]


def removal(guide: Guide, asked: Question, answer: str) -> Commands:
    return [["board", "remove", *split(answer)]]


def tactic(guide: Guide, asked: Question, answer: str) -> Commands:
    return [["mission", "tactic", answer]]


def reaction(guide: Guide, asked: Question, answer: str) -> Commands:
    words = whole_names([word for word in split(answer) if word != "suppress"], guide.campaign.pilots)
    return [["board", "suppress", *words] if len(words) > 1 else ["board", _REACTION.read(answer)]]


def moves(guide: Guide, asked: Question, answer: str) -> Commands:
    """Several groups may move in one answer, with semicolons between."""
    if {"identify", "escort"} & set(split(answer)):
        raise BadValue("that belongs to the attack steps, after the move.")
    words = whole_names(split(answer), guide.campaign.pilots)
    if words[1:] and words[1] in (*_ANY_STEP, "abort"):
        return [["mission", words[1], words[0], *words[2:]]]
    return [
        ["board", "move", *whole_names(split(part), guide.campaign.pilots)]
        for part in answer.split(";")
        if part.strip()
    ]


def attack(guide: Guide, asked: Question, answer: str) -> Commands:
    words = whole_names(split(answer), (*guide.campaign.pilots, *guide.titles(WEAPONS)))
    if words and words[-1] in (*SHORT.values(), "high", "low"):
        raise BadValue("Aircraft move after the attacks. To end this step, type: next")
    if len(words) < 2:
        raise BadValue("give the Pilot, then his weapons, such as: 102 2xR-60 b4. To move on, type: next")
    who, what, *rest = words
    if what in ("identify", "escort"):
        return [["board", what, who, *rest]]
    if what in _ANY_STEP:
        return [["mission", what, who, *rest]]
    board = guide.campaign.board
    return [["board", "attack", who, *_aimed(words, [*(board.enemies if board else ()), "target"])]]


def _aimed(words: list[str], ids: list[str]) -> list[str]:
    """An id aims the weapons typed since the last."""
    aimed, loose, options = list[str](), list[str](), list[str]()
    for before, word in pairwise(words):
        if word in ids and before != "--at":
            aimed += [f"{each}@{word}" for each in loose]
            loose = []
        elif options or word.startswith("-"):
            options.append(word)
        else:
            loose.append(word)
    return [*aimed, *loose, *options]
