"""Whom a clause touches: Pilots by name, or by these words."""

import re
from collections import Counter

from fulcrum_cli.model.clauses.phrases import CREW, A, Worded, count
from fulcrum_cli.model.names import fold, listed

RANDOM, CHOSEN, ANOTHER = "random", "your choice", "another"  # one Pilot for each time that it stands
ALL, FLIGHT, SQUADRON = "all pilots", "the flight", "the squadron"  # beside a pick, they say whom it is among
OTHERS, BUT_THE_CO = "the others", "all but the CO"
HE, LEADER = "that pilot", "flight leader"  # he is the card's own Pilot, or else one of the player's choice
PICKS, GROUPS = (RANDOM, CHOSEN, ANOTHER), (ALL, FLIGHT, SQUADRON, OTHERS, BUT_THE_CO)

_SHOWN = {
    RANDOM: "a random Pilot", CHOSEN: "a Pilot of your choice", ANOTHER: "another Pilot of your choice",
    ALL: "all Pilots", FLIGHT: "all Pilots on the Mission", SQUADRON: "the whole squadron",
    OTHERS: "all other Pilots", BUT_THE_CO: "all Pilots but the CO", HE: "that Pilot", LEADER: "the Flight Leader",
    "co": "the CO", "zampolit": "the Zampolit", "gci": "the GCI Crew",
}  # fmt: skip
_SEVERAL = {RANDOM: "{} random Pilots", CHOSEN: "{} Pilots of your choice", ANOTHER: "{} other Pilots of your choice"}
_AMONG = {FLIGHT: " on the Mission", SQUADRON: " in the squadron"}


def is_a_name(word: str) -> bool:
    return word not in _SHOWN and fold(word) not in _SHOWN


def keyword(word: str) -> str:
    """Return one of these words in its own letter case, and a name as it is."""
    return word if word in _SHOWN or is_a_name(word) else fold(word)


def _write(pilots: tuple[str, ...]) -> str:
    words = Counter(map(keyword, pilots))
    picked = any(pick in words for pick in PICKS)
    among = next((_AMONG[group] for group in _AMONG if picked and words.pop(group, 0)), "")

    def one(word: str, times: int) -> str:
        if word in PICKS:
            return (_SEVERAL[word].format(times) if times > 1 else _SHOWN[word]) + among
        is_plain = re.fullmatch(r"(?:[A-Za-z]{4,}[ -])?[0-9]{2,3}", word)
        return _SHOWN.get(word) or (word if is_plain else 'Pilot "{}"'.format(word.replace('"', '""')))

    return "for " + listed(one(word, times) for word, times in words.items())


_FLYING = (
    r"(?:(?:on|in|of|from|flying|flying (?:on|in)|assigned to|(?:taking part|participating) in"
    r"|(?:who|that) (?:fly|flew))"
    r" (?:this |today |his |your )?(?:mission|flight)|(?:who|that) (?:fly|flew)|taking part|participating|flying)"
)
_WHERE = rf"(?: ({_FLYING})| ((?:in|of|from) (?:your )?squadron))?"
_EVERY = rf"(?:(?:all|each|every)(?: of)?(?: your)?(?: friendly)? {CREW}|your {CREW}|pilots|everyone|everybody)"
_CHOOSE = r"(?:(?:choose|select|pick) )?"
_YOURS = r"(?: (?:, )?(?:of (?:your )?(?:choice|choosing)|chosen by you|you (?:choose|pick)|your choice))"
_BY_LOT = r"(?: (?:, )?(?:chosen |selected |picked )?(?:at random|randomly))"


def _among(flight: str | None, squadron: str | None) -> tuple[str, ...]:
    return (FLIGHT,) if flight else (SQUADRON,) if squadron else ()


def _picks(pick: str) -> object:
    return lambda times, *where: (pick,) * count(times) + _among(*where)


WORDED = Worded(
    _write,
    {
        _EVERY + _WHERE: lambda *where: _among(*where) or (ALL,),
        r"all(?= (?:[+-]\d|(?:take|suffer|gain|get|earn|lose|shed)s? |[.,;]|if |and ))": (ALL,),
        rf"all {_FLYING}": (FLIGHT,),
        rf"(?:all |each |every )?(?:participating|mission) {CREW}|(?:whole |entire |your )?flight": (FLIGHT,),
        rf"(?:{_EVERY}|aircraft) (?:on|flying|assigned to) (?P<mission>primary|secondary)(?: mission)?": (FLIGHT,),
        r"(?:your )?(?:whole |entire )?squadron": (SQUADRON,),
        rf"(?:(?:all|each|every) )?other {CREW}(?: {_FLYING})?|everyone else": (OTHERS,),
        rf"{_EVERY} (?:, )?(?:but|except|except for|other than) (?:co|commanding officer)": (BUT_THE_CO,),
        rf"{_CHOOSE}(?:{A} )(?:random|randomly (?:chosen|selected|picked)) {CREW}{_WHERE}": _picks(RANDOM),
        rf"{_CHOOSE}{A} (?:of your )?{CREW}{_WHERE}{_BY_LOT}": _picks(RANDOM),
        rf"{_CHOOSE}{A} {CREW}{_BY_LOT}{_WHERE}": _picks(RANDOM),
        rf"randomly (?:choose|select|pick) {A} {CREW}{_WHERE}": _picks(RANDOM),
        rf"()(?P<unnumbered>)random(?: pilot| aircraft| a / c)?{_WHERE}": _picks(RANDOM),
        rf"{_CHOOSE}(?:any )?{A} (?:chosen |of your )?{CREW}{_WHERE}{_YOURS}?": _picks(CHOSEN),
        rf"(?:{A} )?{CREW}{_YOURS}{_WHERE}": _picks(CHOSEN),
        rf"()(?:any|chosen) {CREW}{_WHERE}{_YOURS}?": _picks(CHOSEN),
        rf"{_CHOOSE}(?:another|{A} other) (?:chosen )?{CREW}{_WHERE}{_YOURS}?": _picks(ANOTHER),
        rf"(?:another|{A} other) {CREW}{_YOURS}{_WHERE}": _picks(ANOTHER),
        r"he|him|himself|(?:all of )?(?:that|this) (?:pilot|aircraft)|pilot|it(?= is damaged)": (HE,),
        r"(?:your )?flight leader": (LEADER,),
        r"(?:your )?(?:co|commanding officer|commander)": ("co",),
        r"(?:your )?zampolit": ("zampolit",),
        r"(?:your )?gci(?: crew)?": ("gci",),
        r'pilot ("\d+)': lambda name: (name,),
    },
    ((RANDOM,), (CHOSEN,), (ALL,), (FLIGHT,), (SQUADRON,), ("co",), ("zampolit",)),
)
