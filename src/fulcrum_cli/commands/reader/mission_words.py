"""What a command typed during a Mission leaves open: an Event's phase, the aim, and where a counter's name ends."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from fulcrum_cli.commands import asking
from fulcrum_cli.commands.front_end import FrontEnd
from fulcrum_cli.commands.reader.shorthand import is_known
from fulcrum_cli.guide.mission import event_phase
from fulcrum_cli.guide.moment import Moment
from fulcrum_cli.guide.prompt import YES
from fulcrum_cli.model.board import TARGET
from fulcrum_cli.model.cards.box import ENEMIES, EVENTS, WEAPONS, CardType
from fulcrum_cli.model.cards.known_names import known_names
from fulcrum_cli.model.data import Card
from fulcrum_cli.model.errors import BadValue
from fulcrum_cli.model.names import candidates, same, whole_names
from fulcrum_cli.rules.mission import order

_LISTS: dict[str, tuple[CardType[Card], int]] = {  # a command's counters, and how many words come before them
    "mission arm": (WEAPONS, 3),
    "mission expend": (WEAPONS, 3),
    "roll attack": (WEAPONS, 2),
    "roll suppress": (WEAPONS, 2),
    "odds attack": (WEAPONS, 2),
    "odds suppress": (WEAPONS, 2),
    "board attack": (WEAPONS, 3),
    "board suppress": (WEAPONS, 3),
    "board add": (ENEMIES, 3),
}
_PLAIN_WORD = re.compile(r"(?P<count>[0-9]+[xX])?(?P<name>[^\W\d_]+)(?P<aim>@\w+)?")


def completed(words: list[str], moment: Moment, front: FrontEnd) -> list[str]:
    if words[:2] == ["mission", "event"]:
        return _with_phase(words, moment, front)
    if words[:2] == ["mission", "kill"] and words[3:] and words[3].isdecimal():
        raise BadValue(f"a kill is of one enemy, by its name if you like. For each of them, type: {words[2]} kill")
    if words[:2] in (["roll", "attack"], ["odds", "attack"]):
        words = _with_aim(words, moment, front)
    return _with_whole_counters(words, moment, front)


def _with_aim(words: list[str], moment: Moment, front: FrontEnd) -> list[str]:
    """A known enemy's name after the weapons is what they are fired at. Of a new name, only the player can say."""
    listed = list(takewhile(lambda word: not word.startswith("-"), words[2:]))
    enemies, weapons = moment.titles(ENEMIES), known_names(moment.known, WEAPONS)
    for size in range(1, len(listed)):
        name = " ".join(listed[size:])
        if same(name, enemies) and not same(name, weapons):
            return [*words[: 2 + size], "--at", name, *words[2 + len(listed) :]]
    is_aimed = any(word.partition("=")[0] == "--at" for word in words)
    may_be_one = not is_aimed and _ends_in_a_new_name(listed, weapons)
    if may_be_one and asking.confirm(front, f"Is {listed[-1]} the enemy, and not a weapon"):
        return [*words[: 1 + len(listed)], "--at", *words[1 + len(listed) :]]
    return words


def _ends_in_a_new_name(listed: list[str], weapons: Sequence[str]) -> bool:
    """Whether the last word is nothing known, and is neither counted nor the second word of a weapon's name."""
    *others, last = whole_names(listed, weapons) or [""]
    if not others or candidates(last, [*weapons, "Cannon"]) or re.match(r"[0-9]+[xX]", last):
        return False
    return not (others[-1].endswith(",") or (_PLAIN_WORD.fullmatch(others[-1]) and _PLAIN_WORD.fullmatch(last)))


def _with_phase(words: list[str], moment: Moment, front: FrontEnd) -> list[str]:
    """Where the step does not tell it, a new card's phase is asked for."""
    flags = {word.partition("=")[0] for word in words if word.startswith("-")}
    mission = moment.campaign.mission
    if flags & {"--phase", "--help", "-h"} or not mission or not mission.launched:
        return words
    is_new = words[2:] and not words[2].startswith("-") and not is_known(words[2], moment.titles(EVENTS))
    if not is_new or order.certain_event(mission):
        return words
    return [*words, f"--phase={asking.choose(front, event_phase(mission, words[2])).words[0]}"]


def _with_whole_counters(words: list[str], moment: Moment, front: FrontEnd) -> list[str]:
    """`2xIron Bomb`. A known name is joined up. Of two words that may be a new one, only the player can say."""
    card_type, start = _LISTS.get(" ".join(words[:2]), (None, 0))
    listed = list(takewhile(lambda word: not word.startswith("-"), words[start:]))
    if not card_type or len(listed) < 2:
        return words
    known = [*known_names(moment.known, card_type), "Cannon"]
    on_the_board = moment.campaign.board if words[:2] == ["board", "attack"] else None
    runs = _runs(listed, (*on_the_board.enemies, TARGET) if on_the_board else ())
    counters = [name + aim for run, aim in runs for name in _joined(run, known, front)]
    return [*words[:start], *counters, *words[start + len(listed) :]]


def _runs(words: list[str], ids: Sequence[str]) -> Iterator[tuple[list[str], str]]:
    """Yield the words between one comma or id and the next, with their aim. An id aims all since the last."""
    run = []
    for at, word in enumerate(words):
        if (bare := word.removesuffix(",")) and bare not in ids:
            run.append(bare)
        if bare != word or bare in ids or not words[at + 1 :]:
            aims = (later.removesuffix(",") for later in words[at:])
            yield run, next((f"@{aim}" for aim in aims if aim in ids), "")
            run = []


def _joined(words: list[str], known: list[str], front: FrontEnd) -> list[str]:
    counters: list[str] = []
    for word in whole_names(words, known):
        first, second = _PLAIN_WORD.fullmatch(counters[-1] if counters else ""), _PLAIN_WORD.fullmatch(word)
        if first and second and not second["count"] and not first["aim"]:
            is_new = not (candidates(first["name"], known) and candidates(second["name"], known))
            if is_new and asking.confirm(front, f"Is {first['name']} {second['name']} one name", usual=YES):
                counters[-1] = f"{first['count'] or ''}{first['name']} {word}"
                continue
        counters.append(word)
    return counters
