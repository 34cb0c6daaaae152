"""From a text to the phrases in it. Every word must belong to one."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.phrases import CREW, HE, VERBS, A, count
from fulcrum_cli.model.clauses.writing import COUNTED, WORDED


class Token(NamedTuple):
    """What one phrase says. `slot` is a key of a clause, or one of those of `_GRAMMAR`."""

    slot: str
    value: Any
    start: int  # its place in the text
    end: int


class NotUnderstood(Exception):
    """These stretches of the text have no meaning, or more than one."""

    def __init__(self, *spans: tuple[int, int]) -> None:
        self.spans = spans


_WORD = re.compile(
    r"""(?P<quoted>"(?:[^"]|"")*+")
    |(?<=[a-z][ ])(?P<abbreviation>\((?i:at[ag]|co|so|vp|xp|wp|sa|csar)\))
    |(?<![\w/+-])\d++-\d++(?!/)           # a span
    |(?:\+[ ]?|-)?\d++(?:/[+-]?\d++){0,3}+(?:\+(?!\d))?
    |(?i:xp|so|vp|sa|wp)(?=\d)           # as in xp1
    |[^\W\d_][^\W_]*+(?:'[st]?(?![^\W_]))?
    |(?<![^\W_])-|[^\s-]|\n""",
    re.VERBOSE,
)
_SIGNS = str.maketrans("\u2212\u2013\u2014\u2018\u2019\u201c\u201d", "---''\"\"")
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SAME_AS = {
    **{word: str(number) for number, word in enumerate(_NUMBERS)},
    **{f"{verb}n't": f"{verb} not" for verb in ("does", "do", "did", "is", "are", "was", "has")},
    **{f"{verb}nt": f"{verb} not" for verb in ("does", "do", "did")},
    "an": "a", "&": "and", "!": ".", "\n": ".", "can't": "cannot", "cant": "cannot", "won't": "will not",
    "tgt": "target", "tgts": "targets", "obj": "objective", "objs": "objectives", "msn": "mission", "loy": "loyalty",
    "rand": "random", "rnd": "random", "sqn": "squadron", "sqd": "squadron", "squad": "squadron", "ea": "each",
    "ctr": "center", "atk": "attack", "atks": "attacks", "adj": "adjacent", "pt": "point", "pts": "points",
    "i": "you", "we": "you", "us": "you", "our": "your", "my": "your", "guy": "pilot", "guys": "pilots",
    "opt": "optional", "jet": "aircraft", "jets": "aircraft", "plane": "aircraft", "planes": "aircraft",
    "dock": "subtract", "knock": "take", "dead": "destroyed", "imp": "improvement", "it's": "it is",
    "@": "at", "rm": "remove", "hi": "high", "lo": "low", "ac": "aircraft", "hardened": "hard",
    "disregard": "ignore", "disregards": "ignores", "opening": "first", "fliers": "flying",
    "determined": "chosen", "giving": "give", "provided": "if", "paying": "pay", "spending": "spend",
    "homebound": "home bound", "hb": "home bound", "prev": "previous", "dmg": "damage", "she": "he", "her": "his",
}  # fmt: skip

_NUMBERS_ON_A_COUNTER = r"(\d\d?(?:/\d\d?){0,3})\+?"
_WEAPON = r"(?:a |1 )?(air to air|air to ground|ata|atg|a2a|a2g)(?: weapon| missile)?(?: counters?| weapons?)?"
_EACH_ATTACK = r"(?: (?:each|a|1|it|them|this))?(?: attacks?| 1| of them)?"

_A_TRACK = r"(?:campaign |strategic )?track(?: counter| marker)?"
_YOUR_CHOICE = r"(?:of (?:your )?(?:choice|choosing)|your (?:pick|choice|call))"
_DOES = r"(?:lose|gain|get|pay|move|take|suffer|add|remove)s?"
_CANCELS = r"(?:cancel|negate|stop|avoid|prevent)"
_FILLERS = (
    "(?<!up )to|for|from|at|on|of|in|into(?= cen| each| every)|by|with|against|is|are|be|has|have|his|its|their|your",
    "you|it|them|they|this(?= [.,;])|immediately|now|must|will|also|always|either|both(?! [.,;])|instantly"
    "|any(?= \\d)|single",
    "(?:this )?target|(?:this )?(?:squadron )?asset|this (?:card|skill|1)|aircraft|modifiers?|mod|drm"
    "|in (?:exchange|return)",
    rf"use|used|number of|value|(?:campaign )?total|pool|result|{_YOUR_CHOICE}|choose|select|pick",
    r"from (?:play|board|tactical display)|than (?:usual|normal)|before rolling|some(?= random)",
    r"player log|(?<=your )score|(?:when|as) campaign (?:begins|starts)"
    r"|(?:, )?(?:based|depending) on (?:length of campaign|campaign length)|\( short / medium / long \)"
    r"|(?:for|in) a short / medium / long campaign",
    r"(?:discard|expend) this asset to|w /|when arming|(?<=it )from mission|counter(?= on )|(?<=are )rolled",
    r"(?:this applies to )?(?:1|a single|single) roll(?: only|(?: only)? , not a salvo)",
    r"(?:mission|fight|over target(?: phase)?) (?:lasts|has|is)|(?:and )?place (?:it|them)(?= in| on)",
    r"(?:its |their )?(?:counters?|markers?|tracks?)(?= \d| [+-]\d| left| right| to | by )",
    rf"(?:that )?{HE} (?:makes?|performs?)(?! (?:a|\d|no|first|mission) )|(?:can|may)(?= carry)",
    r"made(?= by| against)|(?:(?<=roll )|(?<=rolls )|(?<=attacks )|(?<=are ))made",
)

# The words that are no key's own.
_GRAMMAR: dict[str, dict[str, object]] = {
    "attacked": {
        rf"(?:(?:may|can) )?(?:roll|make|resolve|perform|conduct|fire|launch)s?(?= {A} (?:single )?(?:\S+ )?attack)": 1,
        r"(?:(?:is|are|gets?|comes? under) )?(?:each )?(?:attacked|shot at|fired (?:on|at))(?: once)?"
        r"|(?<=\d )x(?= \d| attack)": 1,
        r"attacks? once(?= at | with )": 1,
        r"(?:(?:is|are) )?(?:each )?attacked twice|attacks? twice(?= at | with )": 2,
    },
    "scattered": {
        rf"(?:, )?(?:each )?(?:against|on|at|vs) (?:random|randomly (?:chosen|selected)) {CREW}": True,
        rf"(?:, )?each (?:against|on|at|vs) a random {CREW}|against a random {CREW} each": True,
    },
    "numbers": {
        rf"(?:, )?(?:each )?(?:at|with|using|needing) (?:(?:attack |hit )?numbers )?(?:of )?"
        rf"{_NUMBERS_ON_A_COUNTER}(?: to hit)?": str,
        r"[.,;] (?:(?:its )?(?:attack |hit )?numbers (?:are |: )?|each (?:attack )?is (?:at )?)"
        r"(\d\d?(?:/\d\d?){1,3})": str,
        r"(?:(?<=attack )|(?<=attacks )|(?<=attacked )|(?<=shot )|(?<=shots )|(?<=\d x ))"
        r"(?:of |on |[:,(] |rated )?(\d\d?(?:/\d\d?){1,3})(?: \))?": str,
        r"(\d\d?(?:/\d\d?){1,3})(?= attack)": str,
    },
    "amount": {
        r"([+-]?\d{1,3}(?:/[+-]?\d{1,3}/[+-]?\d{1,3})?)(?: (?:spaces?|steps?|box(?:es)?|levels?|places?))?": str,
        r"another(?= (?:site|bandit|turn|target card))": "+1",
    },
    "article": {r"a(?: (?:space|step|box))?": "1"},
    "sign": {
        r"more|extra|additional|greater|higher|longer|bonus|plus|up(?! to \d)|larger|further": 1,
        r"fewer|less|lower|shorter|penalty|minus|off|down|smaller": -1,
    },
    "worse": {r"worse": 1},
    "way": {r"(?:to )?right(?:wards?)?|forwards?": 1, r"(?:to )?left(?:wards?)?|back(?:wards?)?": -1},
    "verb": {pattern: verb for verb, pattern in VERBS.items()},
    "done": {
        "added": "add", "gained|earned|awarded": "gain", "lost": "lose", "removed|discarded": "remove",
        "drawn": "draw", "placed": "put", "increased|raised": "raise", "reduced|decreased|lowered": "reduce",
        "moved|shifted|modified": "move", "needed|required": "need",
    },
    "noun": {
        rf"(?:a|any|1|any 1|a single) {_A_TRACK}(?: {_YOUR_CHOICE})?"
        rf"|whichever {_A_TRACK} you (?:like|want|choose)|(?:chosen {_A_TRACK}|{_A_TRACK} {_YOUR_CHOICE})": "a track",
        r"(?:1|any|any 1) of (?:4 )?(?:campaign |strategic )?tracks": "a track",
        r"(?:all )?(?:sites? and bandits?|bandits? and sites?)(?: draws?| counters?)?": "both",
        r"all (?:4 )?(?:campaign )?tracks?(?: counters| markers)?"
        r"|(?:each|every) track(?: counter| marker)?": "each track",
        r"shots?(?= at \d| \d)": "attack_rolls",
        r"(?P<single>)1 (site|bandit)(?= attack| (?:die )?roll)": "{}s".format,
        r"all (?:of )?(?:his |their |its )?stress": "all stress",
        r"(?:each|every) (site|bandit)(?= (?:gets?|gains?|adds?|subtracts?|suffers?|attack|roll))": "{}s".format,
    },
    "ring": {
        r"(?:cen(?:ter|tre)?(?: \.(?= site| bandit))?|central)(?: area)?": "center",
        r"app(?:roach)?(?: \.(?= site| bandit))?(?: area(?= site| bandit))?": "approach",
        r"(?:each|every|per|/|all|all 4|each of 4)(?: of)? app(?:roach(?:es)?)?(?: areas?)?"
        r"|approach areas": "each approach",
    },
    "cancel": {
        rf"(?:you may |you can |may )?(?:expend|spend|discard|use|drop) {_WEAPON}(?: each| per attack)? to"
        rf" {_CANCELS}{_EACH_ATTACK}": str,
        r"(?:(?:each|it|they)(?: attack| 1)? )?(?:you (?:may|can) |(?:is|can be|may be) )?"
        rf"(?:cancell?ed|{_CANCELS}{_EACH_ATTACK})"
        rf" (?:by|with|for)(?: expending| spend| discarding)? {_WEAPON}(?: each)?": str,
        rf"for each {_WEAPON}(?: expended| spent| you (?:expend|spend|discard)) , {_CANCELS}{_EACH_ATTACK}": str,
        rf"(?:you (?:may|can) )?{_CANCELS} (?:a|1)(?: attack)? (?:for each|per) {_WEAPON}"
        r"(?: expended| spent| you (?:expend|spend|discard))": str,
        rf"(?:each |expending )?{_WEAPON}(?: expended| spent| you expend)? {_CANCELS}s{_EACH_ATTACK}(?: each)?": str,
    },
    "face": {
        r"(?:becomes?|counts? as|(?:is )?treated as|as|into|make it|to a|(?<=roll )(?:to|=))(?: a)?"
        r"(?: natural)? (10|[1-9])": count
    },
    "each": {r"each": True},
    "choice": {
        r"(?:(?:choose|select|pick) 1|(?:(?:choose|select|pick) )?1 of(?: following| these)?|choice of) [:,]": True
    },
    "die_roll": {
        r"(?:then )?(?:rolls? (?:a |1 )?(?:die|d10|dice)|make a (?:die )?roll|roll(?= [:.])|d10(?= [:,]| \d))": True
    },
    "otherwise": {r"otherwise|else|or else|if not|if it (?:is|does) not": True},
    "ignoring": {
        r"(?:skip|ignore|refuse) it and": True,
        r"(?:to )?(?:ignor|overrid|refus|declin)(?:e|ing)(?: it| this)?(?: card)?(?: instead)?": True,
        r"if (?:(?:it is |this card is )?(?:ignored|overridden|refused|declined))": True,
        r"if you (?:choose to )?(?:ignore|override|refuse|decline)(?: it| this)?(?: card)?": True,
    },
    "targets": {r"(?:all |all other )?targets|(?:each|every|any) target|all missions": True},
    "nothing": {r"no effects?|nothing(?: happens)?": True},
    "joint": {
        r"\.": ".", r";": ";", r"[()]": "(", r"[,:=]|-(?! \d| >)|(?<=optional )-|- >": ",",
        r"(?:, )?or|/(?= (?:site|bandit)s? [.,;])": "or", r"; or": "; or",
        r"(?:, )?(?:and(?: then| also)?|then|as well as|\+(?= [a-z]))": "and",
        r"(?:, )?but(?= [+-]\d| "
        rf"(?:you |co |(?:all |each |a )?(?:random )?pilots? )?{_DOES} )": "and",  # but never `except`
    },
    "filler": {f"({pattern})": str for pattern in _FILLERS},
}  # fmt: skip

# A callsign is a word and a number, or the number alone. An Aircraft type looks like one.
_NAME = re.compile(
    r"(?!(?:mig|su|tu|yak|il|an|day|turn|not|no|never) )(?:[^\W\d_]{4,} -|[^\W\d_]{2,} )\d{2,3}(?= )"
    r"|\d{2,3}(?= (?:[+-]\d|(?:take|suffer|gain|get|lose|shed|earn|recover)s? |miss|is |and \d\d|(?:stress|xp) [+-]|:))"
    r"|(?:(?<=to )|(?<=from )|(?<=for )|(?<=\d\d and ))\d{2,3}(?= (?:[.,;:]|and ))"
)


@cache
def _phrases() -> list[tuple[str, str, object]]:
    """Return every pattern, with the slot that it fills and the value. Of two as long, the first counts."""
    nouns = [(f"(?:{each.nouns})(?: :(?= [+-]| move))?", "noun", key) for key, each in COUNTED.items() if each.nouns]
    own = [(pattern, key, value) for key, each in WORDED.items() for pattern, value in each.reads.items()]
    others = [(pattern, slot, value) for slot, patterns in _GRAMMAR.items() for pattern, value in patterns.items()]
    return [*(each for each in others if each[1] in ("attacked", "scattered", "numbers")), *nouns, *own, *others]


@cache
def _beginnings() -> list[str]:
    """Return each pattern with every alternative cut off after two letters or a space, to leave how it can begin."""
    sign = r"\?P<\w+>|\\.|\[[^\]]*\]"  # in which a letter or a bracket is not itself
    group = rf"\((?:{sign}|[^()]|\((?:{sign}|[^()])*+\))*+\)"
    rest = re.compile(rf"({sign})|([a-z]{{2}}| (?!\?))(?:{sign}|{group}|[^()|])*+")
    return [rest.sub(lambda found: found[1] or found[2], pattern) for pattern, _, _ in _phrases()]


@cache
def _starting_with(start: str) -> list[tuple[re.Pattern[str], str, object]]:
    """Return the patterns that could match at a word. Compiling them all would take longer than the command."""
    spellings = (start, r"\d", "[1-9]") if start.isdecimal() else (start,)
    return [
        (re.compile(f"(?:{pattern})(?= )"), slot, value)
        for (pattern, slot, value), beginning in zip(_phrases(), _beginnings(), strict=True)
        if any(each in beginning for each in spellings)
    ]


class Scanner:
    """A text as plain words, with the place of each in the text."""

    def __init__(self, text: str) -> None:
        self.text, self.plain = text, ""
        self.places: dict[int, tuple[int, int]] = {}  # by where a word starts in `plain`
        self.quoted: list[str] = []
        for word in _WORD.finditer(text.translate(_SIGNS) + "\n"):
            for plain in self._plainly(word).split():
                self.places[len(self.plain)] = word.span()
                self.plain += f"{plain} "

    def _plainly(self, word: re.Match[str]) -> str:
        if word["quoted"]:
            self.quoted.append(self.text[word.start() + 1 : word.end() - 1].replace('""', '"'))
            return f'"{len(self.quoted) - 1}'
        plain = word[0].lower().replace(" ", "")
        return "" if plain == "the" or word["abbreviation"] else _SAME_AS.get(plain) or re.sub(r"(?<=.)'s?$", "", plain)

    def tokens(self) -> list[Token]:
        """Return the longest phrase at each place. Raises `NotUnderstood` for the words that are in none."""
        found: list[Token] = []
        unknown: list[tuple[int, int]] = []
        at = 0
        while at < len(self.plain):
            tokens, end = self._longest(at)
            found += tokens
            if not tokens:
                unknown.append(self.places[at])
            at = end + 1
        if unknown:
            raise NotUnderstood(*unknown)
        return found

    def _longest(self, at: int) -> tuple[list[Token], int]:
        word_end = self.plain.index(" ", at)
        word = self.plain[at:word_end]
        start = word[:2] if word[:2].isalpha() else word[0]
        matches = ((pattern.match(self.plain, at), slot, value) for pattern, slot, value in _starting_with(start))
        match, slot, value = max(matches, key=lambda each: each[0].end() if each[0] else 0, default=(None, "", None))
        name = _NAME.match(self.plain, at)
        if name and (not match or (slot == "amount" and match.end() == name.end())):
            span = self._span(at, name.end())
            return [Token("pilots", (self.text[slice(*span)],), *span)], name.end()
        if not match:
            return [], word_end
        return list(self._tokens(match, slot, value)), match.end()

    def _tokens(self, match: re.Match[str], slot: str, value: object) -> Iterator[Token]:
        span = self._span(*match.span())
        if callable(value):
            unnamed = (at for at in range(1, match.re.groups + 1) if at not in match.re.groupindex.values())
            value = value(*(self._unquoted(match[at]) for at in unnamed))
        if slot == "titled" and '"' not in match[0]:
            value = str(value).title()
        yield Token(slot, value, *span)
        for other, words in match.groupdict().items():
            if words is not None:
                yield Token(other, words if other in Effects.__struct_fields__ and other != "first" else True, *span)

    def _unquoted(self, group: str | None) -> str | None:
        return self.quoted[int(group[1:])] if group and group[0] == '"' else group

    def _span(self, start: int, end: int) -> tuple[int, int]:
        return self.places[start][0], self.places[self.plain.rfind(" ", 0, end) + 1][1]
