"""Clauses in plain words, which `reading` reads back."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import Any

from fulcrum_cli.model.cards.fields import declared
from fulcrum_cli.model.clauses import audience
from fulcrum_cli.model.clauses.effects import ALL_STRESS, Effects
from fulcrum_cli.model.clauses.phrases import Counted, Worded
from fulcrum_cli.model.clauses.structure import ByKey, Single, clauses, singles

COUNTED, WORDED = declared(Effects, Counted), declared(Effects, Worded)
_ENEMY_ROLLS = {"enemy": "an enemy", "site_rolls": "a Site's", "bandit_rolls": "a Bandit's"}


def in_words(effects: Effects | None) -> str:
    """Return a sentence for each clause, such as `If the Mission fails: -1 VP, Loyalty -1`."""
    sentences = [sentence for clause in clauses(effects) for sentence in _sentences(clause)]
    return ". ".join(each[0].upper() + each[1:] if at else each for at, each in enumerate(sentences)) or "no effect"


def _sentences(clause: Effects) -> Iterator[str]:
    """Yield a sentence for each run of effects with the same limits. A Pilot is picked only once."""
    picked = False
    for (limits, _), alike in groupby(_in_order(clause), _sentence_of):
        if any(word in audience.PICKS for word in limits.get("pilots", ())):
            limits, picked = limits | {"pilots": (audience.HE,)} if picked else limits, True
        body = ", ".join(phrase(each.key, each.value) for each in alike)
        lead = _limits(limits)
        yield f"{lead[0].upper()}{lead[1:]}: {body}" if lead else body


def _sentence_of(single: Single) -> tuple[ByKey, str]:
    """Return what the effects of one sentence have in common. Two kinds would be unclear beside any other."""
    return single.limits, single.key if single.key in ("one_of", "override_stress") else ""


def _in_order(clause: Effects) -> list[Single]:
    every = list(singles(clause))
    sentences = [_sentence_of(each) for each in every]
    return sorted(every, key=lambda each: sentences.index(_sentence_of(each)))


def _limits(limits: ByKey) -> str:
    if limits.get("first") and limits.get("when") == "kill":
        others = (phrase(key, value) for key, value in limits.items() if key not in ("first", "when"))
        return ", ".join(("for the Mission's first kill", *others))
    return ", ".join(phrase(key, value) for key, value in limits.items())


def phrase(key: str, value: Any) -> str:
    """Return the words for one key of a clause."""
    if key == "one_of":
        between = "; or " if any(each.limits for option in value for each in singles(option)) else " or "
        return between.join(map(_option, value))
    if key == "die_becomes":
        roll = COUNTED[value[0]].shown.removeprefix("{} ").removeprefix("on ").removeprefix("all ")
        one = _ENEMY_ROLLS.get(value[0]) or f"one {roll.removesuffix('rolls').strip()}".strip()
        return f"{one} roll becomes a {value[1]}"
    if (key, value) == ("stress", ALL_STRESS):
        return "remove all Stress"
    if key in WORDED:
        return WORDED[key].write(value)
    signed = f"{value:+}" if isinstance(value, int) else value if value[0] in "+-" else f"+{value}"
    if "{more}" in COUNTED[key].shown:
        return COUNTED[key].shown.format(abs(value), more="greater" if value > 0 else "less")
    return COUNTED[key].shown.format(signed, s="" if value in (1, -1) else "s")


def _option(option: Effects) -> str:
    parts = (f"{phrase(each.key, each.value)} {_limits(each.limits)}".strip() for each in singles(option))
    return " and ".join(parts)


def label(key: str) -> str:
    """Return an effect's name, for a message."""
    if key in COUNTED:
        return COUNTED[key].shown.format("", s="s", more="").strip().removeprefix("on ").removesuffix(" is")
    return key.replace("_", " ").capitalize()


@cache
def examples() -> dict[str, list[str]]:
    """Return an example of every phrase, under the headings of a list to pick from."""
    found: dict[str, list[str]] = {}
    heading = "At once"
    for key in Effects.__struct_fields__:
        heading = _HEADINGS.get(key, heading)
        values = (1,) if key in COUNTED else WORDED[key].examples if key in WORDED else _OTHERS.get(key, ())
        found.setdefault(heading, []).extend(phrase(key, value) for value in values)
    return found


_HEADINGS = {"ata": "On rolls", "turns": "While it lasts", "optional": "When", "mission": "If", "pilots": "Whom"}
_OTHERS: dict[str, tuple[object, ...]] = {
    "one_of": ((Effects(sites=-1), Effects(bandits=-1)),),
    "die_becomes": (("atg", 10),),
}


@cache
def known_words() -> tuple[str, ...]:
    """Return the words of every example, to complete what is typed."""
    words = (
        word for each in examples().values() for phrase in each for word in re.findall(r"[A-Za-z][\w-]{2,}", phrase)
    )
    return tuple(dict.fromkeys(words))
