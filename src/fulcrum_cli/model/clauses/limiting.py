"""The values and phrases of the keys that limit a clause: when, if, how long and how often."""

from typing import Literal, get_args

from fulcrum_cli.model.clauses.phrases import HE, Worded, marked, one_of
from fulcrum_cli.model.limits import NUMBER
from fulcrum_cli.model.vocabulary import Trait, title

# evening and debrief come once, on a card that is played; each-day and each-mission recur there too.
Moment = Literal[
    "morning", "launch", "seen", "kill", "home-bound", "debrief", "each-mission", "evening", "each-day", "demand"
]
RECURRING: tuple[Moment, ...] = ("morning", "each-mission", "each-day")
Duration = Literal["mission", "next-mission", "day", "next-day", "play", "campaign"]
Use = Literal["mission", "once"]
Outcome = Literal["success", "failure", "overkill", "destroyed"]  # destroyed: "it" is, and so must be a Target

_EACH = r"(?:each|every|a|per)"
_ONCE = r"(?:only )?(?:once|1 time|1 use|1 x|1(?= / | per ))"
_FOE = r"(?:site|bandit) (?:or|/) (?:a )?(?:site|bandit)|enemy(?: counter| unit)?"
_KILLS = r"(?:destroy(?:s|ed)?|kill(?:s|ed)?|shoots? down|shot down|downs)"
_OF_THE_MISSION = r"(?: (?:of|in|on|during) (?:a |each |every |this )?mission)?"

# `Optional:` is read too, but is a heading over all that follows it.
OPTIONAL = marked(
    "if you choose",
    r"if you (?:choose|wish|like|want)(?= [.,:;])",
    r"optional|(?:you )?may(?: choose to)?|(?:he|you) can(?: choose to)?|can(?= pay| spend)",
)
USE = one_of(
    {
        "mission": (
            "once a Mission",
            rf"{_ONCE} (?:/|(?:in |during )?(?:{_EACH}|this)) mission",
        ),
        "once": (
            "once ever",
            rf"{_ONCE} (?:/|(?:in |during )?(?:a|per|each|this)|in|during) (?:campaign|game)",
            r"1 x ever|once(?: ever| only|(?= [.,:;]))|only once|(?:1|single) (?:time|use)(?: only)?(?= [.,:;])",
            r"(?:discard|expend)(?: this(?: skill| card)?(?: counter)?)?(?= to | at any| after )",
        ),
    }
)
DURATION = one_of(
    {
        "mission": (
            "this Mission",
            r"(?:(?:for|during) (?:(?:rest|remainder|duration) of )?|on )(?:this )?mission|this mission",
        ),
        "next-mission": ("on the next Mission", r"(?:(?:for|on|during|in) )?(?:his |your )?next mission"),
        "day": (
            "today",
            r"(?:for )?today|(?:for|during) (?:(?:rest|remainder) of )?(?:this )?day|this day|all day|until end of day",
            r"(?:on|for) (?:all|both) missions today",
        ),
        "next-day": ("tomorrow", r"(?:for )?tomorrow|(?:(?:for|on|during) )?(?:next|following) day"),
        "play": (
            "while in play",
            r"(?:while|as long as) (?:(?:it|this|this (?:card|target|improvement)) (?:is|remains) )?(?:in play|active)"
            r"|improvement(?= :)",
            r"until (?:(?:it|this target) is )?destroyed",
        ),
        "campaign": (
            "for the rest of the campaign",
            r"for (?:rest|remainder|duration) of (?:this )?(?:campaign|game)|permanently|from now on",
            r"(?:for|during|in) (?:this |whole |entire )?campaign|this campaign"
            r"|until (?:end of campaign|campaign ends)",
        ),
    }
)
MOMENT = one_of(
    {
        "morning": (
            "as each Day begins",
            r"at (?:start|beginning) of (?:each|every) day|as each day begins|(?:each|every) morning",
        ),
        "launch": (
            "at take-off",
            r"at take ?off|at (?:start|beginning) of (?:each |every |a |this )?mission|before (?:each|every) mission",
        ),
        "seen": (
            "after seeing the die",
            r"(?:even )?after (?:seeing|(?:he|you) (?:sees?|(?:has|have) seen)) (?:it|(?:die )?(?:roll|result)|die)",
            r"(?:after (?:seeing|rolling|making)|see)(?= (?:a|his|1) )"
            r"|after(?= a (?:bandit|site|enemy) (?:attack )?rolls? )",
            r"(?:even )?after (?:(?:it|die|roll) (?:is|has been) (?:seen|rolled|made)|rolling|(?:die )?roll"
            r"|(?:he|you) rolls?)",
        ),
        "kill": (
            "for each kill",
            r"(?:for|on|with|after) (?:each|every|a) kill|per kill",
            rf"(?:for each|for every|per) (?:{_FOE})(?: that)?(?: {HE})? {_KILLS}",
            rf"(?:for each|for every|per) (?P<against>site|bandit)(?: that)?(?: {HE})? {_KILLS}",
            rf"(?:when|whenever|each time|every time) {HE} (?:{_KILLS} (?:a )?(?:{_FOE})|(?:scores|makes|gets) a kill)",
            rf"(?:when|whenever|each time|every time) {HE} {_KILLS} a (?P<against>site|bandit)",
            rf"(?:if|when) {HE} (?:makes|scores|gets) (?:mission )?(?P<first>first) "
            rf"(?:(?:{_FOE}) )?kill{_OF_THE_MISSION}",
            rf"if (?:mission )?(?P<first>first) kill(?: of a (?:{_FOE}))?{_OF_THE_MISSION} is his",
            rf"(?:if|when) {HE} (?:is (?P<first>first)(?: pilot)? to {_KILLS} a) (?:{_FOE}){_OF_THE_MISSION}",
            rf"(?:if|when) {HE} {_KILLS} (?:mission )?(?P<first>first) (?:{_FOE}){_OF_THE_MISSION}",
            rf"(?:(?:for|on) )?(?:mission )?(?P<first>first) (?:(?:{_FOE}) )?kill{_OF_THE_MISSION}",
        ),
        "home-bound": (
            "after the Home-Bound Event",
            r"(?:after|following) (?:resolving )?(?:each )?home ?bound(?: event)?(?: card| step)?|on way home",
        ),
        "debrief": (
            "at the debrief",
            r"(?:at|in|during) (?:mission )?debrief(?:ing)?(?: phase)?|(?:at end of|after) (?:this )?mission"
            r"|at mission end",
            r"(?:when|as) (?:this )?mission ends|end of mission|mission end(?= [:,])",
        ),
        "each-mission": (
            "after each Mission",
            rf"(?:(?:at )?end of|after|of|in|on|for|during) {_EACH} mission(?: (?:that )?(?:he flies|flown))?",
            r"(?:for|on) all missions|(?:each|every|per|/) mission(?: flown)?"
            r"|(?:as|when) (?:each|every|a) mission ends|(?<=roll )of mission",
        ),
        "evening": (
            "at the end of the Day",
            r"at end of (?:this )?day|tonight|(?:in|at|during) daily summary(?: phase)?",
        ),
        "each-day": (
            "each Day",
            r"(?:at end of |after |for )?(?:each|every|per|/) (?:day|night)(?: of campaign)?|daily|a day(?= [.,;])",
            r"(?:in|at|during) (?:each|every) daily summary(?: phase)?",
        ),
        "demand": (
            "at any time",
            r"(?:at )?any ?time|at any point|on demand|when(?:ever)? you (?:like|choose|wish|want)|whenever(?= [.,])",
        ),
    }
)
MISSION = one_of(
    {
        each: (f"on the {title(each)}", rf"(?:on|for|during|in) (?:today )?{each}(?: mission| target)?")
        for each in ("primary", "secondary")
    }
)

_IT = r"(?:this |your |today )?(?:(?P<mission>primary|secondary)(?: mission)?(?: target)?|mission(?: target)?|target)"
_IS = r"(?:is|was|has been)"
OUTCOME = one_of(
    {
        "success": (
            "if the Mission succeeds",
            rf"(?:if|when) {_IT} (?:(?:{_IS} )?(?:a )?(?:successful|success|destroyed|won|killed)|succeeds)",
            rf"should {_IT} (?:succeed|be (?:successful|destroyed))",
            rf"{_IT} (?:destroyed|killed|success|succeeds|successful)(?= [:=,]| - >)",
            rf"(?:(?:if|when) you (?:destroy|win)|for destroying|on (?:a )?success of) {_IT}",
            rf"(?:on|upon) {_IT} success",
            r"(?:on|upon|if) (?:a )?(?:success|successful|win)|if (?:you succeed|you win|it succeeds|it is successful)",
            r"(?:for|after|on) (?:each|every|a) (?:successful mission|target destroyed|destroyed target)",
            r"(?:mission )?(?:success|bonus)(?= :)|(?:destroy|kill) target (?:and|to)(?= you | gain | get )",
        ),
        "failure": (
            "if the Mission fails",
            rf"(?:if|when) {_IT} (?:(?:{_IS} )?"
            r"(?:not (?:a )?(?:successful|success|destroyed)|unsuccessful|a failure|failed)"
            r"|fails|does not succeed|survives)",
            rf"(?:if|when) you (?:fail|(?:fail to|do not) destroy) {_IT}",
            rf"unless {_IT} (?:{_IS} (?:successful|destroyed)|succeeds)",
            rf"(?:on|upon) {_IT} (?:failure|fail)",
            rf"should {_IT} (?:fail|survive)",
            rf"{_IT} (?:fails|failed|failure|not destroyed|survives)(?= [:=,]| - >)",
            r"(?:on|upon|if) (?:a )?(?:failure|fail|failed|unsuccessful)|if (?:you fail|it fails|not successful)",
            r"if (?:it is )?not destroyed|(?:for|after|on) (?:each|every|a) failed mission",
            r"(?:mission )?(?:failure|fail|penalty)(?= :)",
        ),
        "overkill": ("on an Overkill", r"(?:on|with|if) (?:a )?overkill|overkill(?= :)"),
        "destroyed": ("if it is Destroyed", r"(?:if|when) (?:it is |this is )?destroyed"),
    }
)

_SURVIVE = (
    r"objectives? (?:counters? )?"
    r"(?:survives?|remains?|escapes?|(?:(?:is|are) )?(?:still )?(?:left|alive|not destroyed))"
)
_SURVIVE += r"(?: mission| in play| on (?:board|tactical display)| alive| standing| undestroyed)?"
SURVIVORS = Worded(
    "if {} or more Objectives survive".format,
    {
        rf"if ([1-9]\d?)(?:\+| or more) {_SURVIVE}": int,
        rf"([1-9]\d?)(?:\+| or more) {_SURVIVE}(?= [:=,])": int,
        rf"(?:if|should) (?:at least|> =) ([1-9]\d?) {_SURVIVE}": int,
        rf"if more than (\d\d?) {_SURVIVE}": lambda most: int(most) + 1,
        rf"if (?:any|a) {_SURVIVE}": 1,
    },
    (2,),
)

_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6}
_FAILED = r"(?:failed|unsuccessful|lost) missions?|mission (?:failures?|fails?)|failures?"
FAILURES = Worded(
    "after {} failed Missions".format,
    {
        rf"(?:(?:on|upon|after|with|at) )?(?:a |your )?({'|'.join(_ORDINALS)}) (?:{_FAILED})": _ORDINALS.get,
        r"(?:(?:if|when) you (?:fail|lose)|(?:on|upon|after) failing) (?:a |your )?"
        rf"({'|'.join(_ORDINALS)}) mission": _ORDINALS.get,
        rf"(?:(?:on|upon|after|with|at) )?(?:a |your )?([1-9]\d?)(?: (?:st|nd|rd|th))? (?:{_FAILED})": int,
        r"(?:if|when) you (?:fail|lose) (?:a |your )?([1-9]\d?) (?:st|nd|rd|th) mission": int,
        r"(?:(?:if|when|once) you )?fail ([1-9]\d?)(?: or more)? missions": int,
        r"(?:if|when|once) ([1-9]\d?)(?: or more)? missions (?:fail|(?:have|are) failed|are unsuccessful)": int,
    },
    (3,),
)

_YESTERDAY = r"(?:on |during )?(?:yesterday|day before|(?:previous|prior|preceding|last) day)"
RESTED = marked(
    "if he did not fly the Day before",
    rf"(?:if|when)(?: {HE})? (?:did not fly(?: a mission)?|rested|sat out|was not flown|not flown) {_YESTERDAY}",
    rf"(?:did not fly|rested) {_YESTERDAY}(?= :)",
    r"(?:if|when)(?: he is| he)? rested|after a day (?:of rest|off|rest)",
)
FIRST = marked(
    "the first time in a Mission", r"(?:(?:his|its|their|your) )?(?:first|1 st)(?: time in (?:a|each) mission)?"
)

_AT = r"(?:against|vs(?: \.)?|versus|(?:when|while) (?:attacking|firing at)|(?<=roll )at|(?<=rolls )at)"
AGAINST = one_of(
    {
        "site": ("against Sites", rf"{_AT} (?:a |all )?(?:enemy )?(?:sites?|sams?)"),
        "bandit": ("against Bandits", rf"{_AT} (?:a |all )?(?:enemy )?bandits?(?! at (?:high|low))"),  # whose altitude?
        "target": ("against the Target", rf"{_AT} target(?: itself)?"),
    }
)

_TRAIT = f"({'|'.join(trait for trait in get_args(Trait) if trait[0].isalpha())})"
_OTHER_TRAITS = {trait.lstrip("+"): trait for trait in get_args(Trait) if not trait[0].isalpha()}
ONLY = Worded(
    lambda trait: f"for {title(trait)} Targets" if trait[0].isalpha() else f'for Targets with the "{trait}" Trait',
    {
        rf"(?:all |each |every )?{_TRAIT} targets?": str,
        rf"(?:all )?targets with {_TRAIT} trait": str,
        rf"if (?:this )?target (?:has {_TRAIT} trait)": str,
        rf"if (?:this )?target is {_TRAIT}": str,
        rf"(?P<aimed>{_AT}) (?:a |all )?{_TRAIT} targets?": str,
        r'targets with ("\d+) trait': lambda quoted: _OTHER_TRAITS.get(quoted.lstrip("+")),
    },
    ("hard",),
)

_TITLE_WORD = r"(?!(?:or|and|no|not|in) )[a-z]+"
_TITLE = rf'("\d+|{_TITLE_WORD}(?: {_TITLE_WORD})?)'
TITLED = Worded(
    lambda words: 'for Targets with "{}" in their title'.format(words.replace('"', '""')),
    {
        rf"(?:all |any |a |each |every )?targets? (?:with|w /|that have|that has) (?:word )?{_TITLE} in "
        r"(?:their |its )?(?:titles?|names?)": str,
        rf"(?:all |any |a )?targets? whose (?:titles?|names?) (?:contains?|includes?|has) {_TITLE}"
        r"(?= (?:needs?|requires?|takes?|gets?|gains?|[+:-]))": str,
        rf'(?:all )?targets? (?:titled|named|called) ("\d+|{_TITLE_WORD}(?= (?:need|require|take|get|gain)s? ))': str,
        rf"anything with {_TITLE} in (?:its )?(?:title|name)": str,
        r'("\d+) in (?:title|name)': str,
        r'(?:all )?("\d+|airfield|bridge|depot|radar|factory|base|bunker|convoy) targets': str,
    },
    ("Airfield",),
)

_AT_RANGE = r"(?:(?:when|while|if) )?(?:at|from) (?:a )?ranges?(?: of)?"
RANGE = Worded(
    lambda span: f"at Range {span[0]} or more" if span[1] == NUMBER else f"at Range {span[0]}-{span[1]}",
    {
        rf"{_AT_RANGE} (\d{{1,3}})": lambda at: (int(at), int(at)),
        rf"{_AT_RANGE} (\d{{1,3}})(?:-| to )(\d{{1,3}})": lambda least, most: (int(least), int(most)),
        rf"{_AT_RANGE} (\d{{1,3}})(?:\+| or (?:more|greater|higher|longer))": lambda least: (int(least), NUMBER),
        rf"{_AT_RANGE} (\d{{1,3}}) or (?:less|lower|closer)": lambda most: (0, int(most)),
        r"within (?:a )?range(?: of)? (\d{1,3})": lambda most: (0, int(most)),
    },
    ((1, NUMBER),),
)
ALTITUDE = one_of(
    {
        each: (
            f"at {title(each)} altitude",
            rf"(?:(?:when|while|if)(?: {HE} (?:is|are|flies|attacks))?(?: flying| attacking| made)? )?(?:at|from)"
            rf" {each}(?: altitude| alt)?",
            rf"{each} (?:altitude|alt)|(?:when|while|if)(?: flying)? {each}",
        )
        for each in ("high", "low")
    }
)
SALVO = marked("for a whole attack", r"for a whole (?:attack|salvo)")


def _write_die(span: tuple[int, int]) -> str:
    least, most = span
    if least == most:
        return f"on a die of {least}"
    return f"on a die of {least} or more" if most == 10 else f"on a die of {least}-{most}"


_FACE = r"(10|[1-9])"
_SHOWS = (
    r"(?:(?:on|with) a (?:die )?(?:die|d10|roll|result) of|if (?:you roll|he rolls|(?:die|roll|result) (?:is|shows)))"
)
_ON = rf"(?:{_SHOWS}|(?P<bare>on|if it is|if))(?: a)? "
_OR_MORE = r"(?:\+| or (?:more|higher|better|greater|above|over))"
DIE = Worded(
    _write_die,
    {
        rf"{_ON}{_FACE}{_OR_MORE}": lambda least: (int(least), 10),
        rf"{_ON}{_FACE} or (?:less|lower|under|below|fewer)": lambda most: (1, int(most)),
        rf"{_ON}9 or (?:a )?10": (9, 10),
        rf"{_ON}1 or (?:a )?2": (1, 2),
        rf"{_ON}{_FACE}(?:-| to ){_FACE}": lambda least, most: (int(least), int(most)),
        rf"{_ON}{_FACE}(?= [.,:;]| (?:gain|lose|remove|add|move|pay|all|a|for|or|and) )": lambda face: (
            int(face),
            int(face),
        ),
        rf"(?:a (?:die|roll|d10) of|roll (?:a )?(?=\d)) ?{_FACE}{_OR_MORE}": lambda least: (int(least), 10),
        rf"die (?:roll )?{_FACE}{_OR_MORE}": lambda least: (int(least), 10),
        rf"(?:roll|die|d10) {_FACE}-{_FACE}(?! attack)": lambda least, most: (int(least), int(most)),
        rf"(?P<bare>){_FACE}{_OR_MORE}": lambda least: (int(least), 10),
        rf"(?P<bare>){_FACE} or (?:less|lower|under|below)": lambda most: (1, int(most)),
        rf"(?P<bare>){_FACE}-{_FACE}": lambda least, most: (int(least), int(most)),
    },
    ((7, 10),),
)
