"""How a key of a clause declares its phrases: the one that is written, and the patterns that are read.

A pattern is a regular expression over plain words: in lower case, with one space between them, numbers as digits, `a`
for `an`, and no `the`, hyphen or apostrophe. A text in quotation marks stands as `"0`, `"1` and so on. A named group
gives that other key its words as a value.
"""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct


class Counted(Struct, frozen=True):
    """Declares an effect that is a noun with an amount, in any order: `lose 2 SO`, `SO -2`, `2 fewer SO`."""

    shown: str  # with {} for the signed amount, and {s} for a plural
    nouns: str
    verbs: Mapping[str, int]  # the sign that each kind of verb gives it; 0 if the verb needs one beside it


class Worded(Struct, frozen=True):
    """Declares a key whose whole value stands in one phrase."""

    write: Callable[[Any], str]
    reads: Mapping[str, object]  # for each pattern, the value; or a function from its groups to the value
    examples: tuple[object, ...]  # the values that are offered to pick from


def marked(shown: str, *patterns: str) -> Worded:
    """Declare a key that is there or not."""
    return Worded(lambda _: shown, dict.fromkeys(patterns, True), (True,))


def one_of(values: Mapping[str, tuple[str, ...]]) -> Worded:
    """Declare a key of fixed values. Each has the phrase that is written, and then its patterns."""
    reads = {pattern: value for value, (_, *patterns) in values.items() for pattern in patterns}
    return Worded(lambda value: values[value][0], reads, tuple(values))


def count(word: str | None) -> int:
    """Return the number that a group stands for. An article, or nothing, is one."""
    return int(word) if word and word.isdecimal() else 1


# The kinds of verb, and what each does to each kind of noun. "" is no verb at all, as in `XP 1`.
VERBS = {
    "gain": "gain(?:s|ing)?|collects?|gets?|receives?|earns?|awards?|gives?|grants?"
    "|(?:begins?|starts?)(?: campaign| play| game)? (?:with|w /)",
    "score": "scores?",
    "add": "adds?",
    "put": "puts?|(?:draw and )?places?|assigns?|apply|applies",
    "raise": "increases?|raises?|rises?|boosts?|bumps?|advances?",
    "improve": "improves?",
    "reduce": "reduces?|decreases?|subtracts?|deducts?|drops?|falls?|lowers|lower(?= [a-z])(?! than)",
    "lose": "loses?|forfeits?",
    "remove": "removes?|discards?|sheds?|relieves?|eliminates?|erases?|clears?|takes? (?:away|off)|get rid of"
    r"|(?:kill|destroy)(?= (?:a|\d) (?:site|bandit))",
    "pay": "pays?|spends?|costs?|expends?",
    "take": "takes?",
    "suffer": "suffers?|incurs?|inflicts?|sustains?",
    "recover": "recovers?|regains?|heals?",
    "draw": "draws?",
    "move": "moves?|shifts?|slides?|adjusts?|modify|pushe?s?|goes|go",
    "need": "needs?|requires?",
    "carry": "carry|carries",
    "set": "treats?|changes?|sets?|(?:turn|count|convert)s?(?= (?:a|1|any) )|make(?= (?:a |1 )?at[ag] roll)",
}
_UP_OR_DOWN = {"raise": 1, "reduce": -1, "gain": 1, "lose": -1}
POINTS = {
    **_UP_OR_DOWN,
    "": 1,
    "score": 1,
    "add": 1,
    "remove": -1,
    "pay": -1,
    "recover": 1,
    "suffer": 0,
    "take": 0,
    "move": 0,
}
STRESS = {**POINTS, "pay": 1, "recover": -1, "suffer": 1, "take": 1, "put": 1}
STEPS = {**_UP_OR_DOWN, "": 1, "add": 1, "pay": -1, "move": 0, "suffer": 0, "take": 0}
COUNTERS = {**_UP_OR_DOWN, "add": 1, "remove": -1, "draw": 1, "put": 1}
ROLLS = {**_UP_OR_DOWN, "add": 1, "suffer": 0, "take": 0, "put": 0, "move": 0}
FIGURE = {**_UP_OR_DOWN, "add": 1, "remove": -1, "suffer": 0, "take": 0, "carry": 0}
DRAWS = {"raise": 1, "reduce": -1, "add": 1, "lose": -1, "gain": 0, "draw": 0}
HITS = {"raise": 1, "reduce": -1, "gain": 0, "take": 0, "need": 0}  # to add Hits might be to score them

# Parts of patterns.
A = r"(a|\d\d?)"
CREW = r"(?:pilots?|aircraft|crews?|a / c)"
HE = r"(?:he|it|you|a pilot|(?:this )?(?:pilot|aircraft))"
ROLLED = r"(?:die |dice )?rolls?"


def rolls_of(kind: str) -> str:
    """Return the pattern of one kind of roll, such as `all of his Cannon Attack rolls`."""
    during = r"(?:(?:when|while) (?:attacking|firing) (?:with )?(?:a )?)?"
    which = r"(?:(?P<single>a single|a|any 1|1)(?: of(?: this pilot)?)? |all (?:of )?|(?:each|every|any) )?"
    whose = r"(?:(?:his|its|their|your) )?"
    return rf"{during}{which}{whose}(?:{kind})(?:(?: attacks?| combat)? {ROLLED}| (?P<salvo>attacks?))?"
