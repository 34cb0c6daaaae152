"""Which effects of a sentence each of its conditions, durations and Pilots bears on."""

from itertools import pairwise
from typing import NamedTuple

from fulcrum_cli.model.clauses import audience
from fulcrum_cli.model.clauses.parts import COUNTER_NOUNS, WHOLE, Part, effects_of
from fulcrum_cli.model.clauses.scanning import Token
from fulcrum_cli.model.clauses.sentences import LIMITING, Sentence
from fulcrum_cli.model.clauses.structure import LIMITS, MODIFIERS, bears_on
from fulcrum_cli.model.vocabulary import TRACKS

Limit = dict[str, Token]  # by slot
LOOSE = ("pilots", "lasts", "targets")  # at the head of a sentence, they need not bear on all of it
TRIGGERS = ("optional", "use", "when", "mission", "outcome", "survivors", "failures", "rested", "die")
_BRANCHES = ("outcome", "die", "otherwise")
_WHICH_TARGETS = ("targets", "titled", "only")


def _limits_in(part: Part) -> Limit:
    found: Limit = {}
    for token in part.all(*LIMITING):
        _add(found, token, part)
    for token in part.all("each") if not set(part.nouns) & set(TRACKS) else ():
        part.require(not part.all("noun") or part.tokens.index(token) != part.place("noun") - 1)
        found.setdefault("each", token)
    return found


def _add(limit: Limit, token: Token, part: Part) -> None:
    """Add a limit. `He` is whoever is named already."""
    held = limit.setdefault(token.slot, token)
    if {held.value, token.value} == {"seen", "demand"} or held.value == (audience.HE,):
        limit[token.slot] = token if token.value != "demand" else held
    else:
        part.require(held.value == token.value or token.value == (audience.HE,))


class Limited(NamedTuple):
    """A part that names an effect, with its own limits, and those that it has from the parts before it."""

    part: Part
    own: Limit
    leading: Limit


def limits_of_each(sentence: Sentence) -> list[Limited]:
    found: list[Limited] = []
    leading: Limit = {}
    waiting: Limit = {}  # of the parts since the last effect
    for part in sentence:
        if not part.is_an_effect:
            _take_as_limits(part, waiting)
            continue
        own = _limits_in(part)
        before_it = {slot: token for slot, token in own.items() if _leads(part, token)}
        if found:
            leading = _still_leading(leading, waiting.keys() | own.keys(), part)
            _check_for_a_new_subject(part, found[-1].part, waiting | own)
        for slot in waiting.keys() & own.keys():
            _add(own, waiting[slot], part)
        leading, waiting = leading | waiting, {}
        found.append(Limited(part, own, dict(leading)))
        leading |= before_it
    sentence[-1].require(found)
    _limit_the_whole(found, waiting)
    _carry_back(found)
    return found


def _take_as_limits(part: Part, waiting: Limit) -> None:
    part.require(not part.all("verb", "sign", "way", "article", "face", "attacked", "scattered") and part.joint != "or")
    part.require(not part.all("die_roll") or part.get("pilots") in (None, (audience.HE,)))  # one die, or one each?
    for token in _limits_in(part).values():
        _add(waiting, token, part)


def _still_leading(leading: Limit, new: set[str], part: Part) -> Limit:
    """Return the limits that reach as far as a part. A new condition ends the one before."""
    if "ignoring" in new:
        return {}
    ended = [slot for kind in (_BRANCHES, _WHICH_TARGETS) if new & set(kind) for slot in kind]
    kept = {slot: token for slot, token in leading.items() if slot not in ended}
    return {slot: token for slot, token in kept.items() if slot in TRIGGERS or part.joint != "; or"}


def _check_for_a_new_subject(part: Part, before: Part, own: Limit) -> None:
    """In `a Pilot is Damaged, and CSAR rolls are at -2`, those need not be his rolls."""
    if before.all("pilots") and before.all("verb", *WHOLE) and part.has_subject("noun") and "pilots" not in own:
        part.require(not any(bears_on("pilots", key) for key, _ in effects_of(part)))


def _limit_the_whole(found: list[Limited], trailing: Limit) -> None:
    """Give what follows the last effect, in a part of its own, to the whole sentence."""
    last = found[-1]
    for slot, token in trailing.items():
        _add(last.own, token, last.part)
        for part, own, _ in found[:-1]:
            if slot not in LOOSE or part.shares or last.part.shares:
                own.setdefault(slot, token)


def _leads(part: Part, token: Token) -> bool:
    return part.tokens.index(token) < part.place("verb", "amount", "noun", *WHOLE) and token.slot != "salvo"


def _carry_back(found: list[Limited]) -> None:
    """Give what follows the last of `1 SO and 1 VP if ...` to both. Where each has a verb, it could be for either."""
    for (before, its_own, its_leading), (part, own, leading) in reversed(list(pairwise(found))):
        if part.joint == "; or" or "ignoring" in own | leading:
            continue
        trailing = {slot: token for slot, token in own.items() if token not in part.tokens or not _leads(part, token)}
        has_a_condition = (its_own.keys() | its_leading.keys()) & set(_BRANCHES)
        for slot, token in trailing.items():
            if (
                slot in its_own
                or slot in its_leading
                or slot in ("salvo", "ignoring", "first")
                or not _could_limit(token, before)
            ):
                continue
            if not (has_a_condition and slot in (*_BRANCHES, "mission")):
                part.require(part.shares and part.joint in ("and", "or", ",") and slot != "otherwise")
                part.require(part.joint != "," or len(found) > 2 or not its_own)
                part.require(slot not in ("altitude", "range", "against") or before.all("amount") == part.all("amount"))
                part.require(not any(_is_its_last(before, each) for each in its_own.values()))
                its_own[slot] = token
        if set(before.nouns) & set(COUNTER_NOUNS) and len(before.nouns) == len(part.nouns) == 1:
            _share_the_ring(before, part)


def _is_its_last(part: Part, token: Token) -> bool:
    """Whether a part ends in a condition of its own, as `+2 when High` does."""
    return token.slot not in ("pilots", "salvo") and part.tokens[-1] == token


def _could_limit(token: Token, part: Part) -> bool:
    keys = [key for key, _ in effects_of(part)]
    if token.slot == "lasts":
        return any(key in MODIFIERS for key in keys)
    return token.slot not in LIMITS or any(bears_on(token.slot, key) for key in keys)


def _share_the_ring(before: Part, part: Part) -> None:
    if part.nouns[0] not in COUNTER_NOUNS or bool(before.all("ring")) == bool(part.all("ring")):
        return
    if part.all("ring") and part.shares and part.place("ring") > part.place("noun"):
        before.tokens += part.all("ring")
    else:
        is_its_own = part.all("ring") and (part.place("ring") < part.place("noun") or not part.shares)
        part.require(is_its_own or "center" in (before.get("ring"), part.get("ring")))
