"""The one vocabulary of a clause: what it does, when, if, to whom and for how long. Each key declares its phrases.

A key with a `Field` also has a flag, and can be typed as a pair such as `so=-1`.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from fulcrum_cli.model import limits
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.fields import Field
from fulcrum_cli.model.cards.formats import MARK, MODIFIER
from fulcrum_cli.model.clauses import audience, limiting
from fulcrum_cli.model.clauses.phrases import (
    COUNTERS,
    CREW,
    DRAWS,
    FIGURE,
    HE,
    HITS,
    POINTS,
    ROLLED,
    ROLLS,
    STEPS,
    STRESS,
    A,
    Counted,
    Worded,
    count,
    marked,
    rolls_of,
)
from fulcrum_cli.model.data import Data
from fulcrum_cli.model.names import counted
from fulcrum_cli.model.vocabulary import Altitude, Amount, Count, Name, Number, Positive, Text, Trait, title

Step = Literal["draw", "launch", "flight", "fight"]  # the Target draw; take-off; any phase in the air; Over-Target
RollKey = Literal[
    "ata", "atg", "cannon", "suppression", "attack_rolls", "rolls", "ecm", "csar", "enemy", "site_rolls", "bandit_rolls"
]
Face = Annotated[int, Meta(ge=1, le=10)]
ALL_STRESS = -limits.NUMBER


class Lasts(Struct, frozen=True):
    """Declares that an effect is a modifier, which stays in force for a rule to read with `lasting.in_force`."""

    step: Step  # the last at which it can change anything
    each_pilot: bool = False  # it can hold for some Pilots and not for others


class Limits(Struct, frozen=True):
    """Declares that a key does nothing itself, but limits the effects beside it."""

    only: Literal["", "personal", "modifiers", "rolls"] = ""  # the kind of effect that it bears on, if not all


class Attacks(Data, frozen=True):
    """An Event's attacks on the Aircraft, or a Squadron Asset's on the enemy."""

    numbers: Annotated[tuple[Count, ...], Meta(max_length=4)] = ()  # none: they are on the table only
    times: Annotated[int, Meta(ge=1, le=20)] = 1
    cancel: Literal["air", "ground"] | None = None  # the kind of weapon that cancels one


def _write_attacks(attacks: Attacks) -> str:
    cancelled = f", each cancelled by an Air-to-{title(attacks.cancel)} counter" if attacks.cancel else ""
    return f"{counted(attacks.times, 'Attack')} at {'/'.join(map(str, attacks.numbers)) or '?'}{cancelled}"


def _track(name: str, others: str = "") -> tuple[Field, Counted]:
    nouns = f"(?:{name.lower()}{others})(?: tracks?)?(?: counters?| markers?| level| points?| rating)?"
    verbs = {**STEPS, "improve": 1} if name in ("Loyalty", "Intel") else STEPS
    return Field(name, _AMOUNT, "steps to the right"), Counted(f"{name} {{}}", nouns, verbs)


def _more_or_fewer(label: str) -> Field:
    return Field(label, MODIFIER, "more or fewer")


_AMOUNT = formats.adding(formats.AMOUNT)
_LOYALTY, _INTEL, _INFRA = _track("Loyalty"), _track("Intel", "|intelligence"), _track("Infra", "|infrastructure")
_OPS = _track("Ops", "|operations")
_FIGHT, _HIS_ROLLS, _HIS_FLIGHT = Lasts("fight"), Lasts("fight", each_pilot=True), Lasts("flight", each_pilot=True)
_PENALTY = r"(?:mission )?(?:zone |range |target )?(?:weight points?|wp|weight) (?:range )?penalt(?:y|ies)"
_NO = (
    r"(?:(?:takes?|suffers?|gains?|gets?|incurs?|pays?) no"
    r"|(?:does not|do not|never) (?:takes?|suffers?|gains?|gets?|pays?|incurs?)(?: any)?)"
)
_EVADING = r"(?:evasions?|evading|going evasive|he evades|evasive (?:action|maneuvers?))"
_NEXT_DOOR = (
    r"(?:(?:, )?(?:each )?(?:to |into )?(?:a |any )?(?:adjacent|neighbou?ring|adjoining)(?: areas?)?"
    r"|(?:by )?1 area(?: over)?)"
)
_TO_HIT = rf"(?<=to )hit(?! (?:a |all |your |this )?{CREW}| him| you| it )"
_WITH_THE_CANNON = (
    rf"(?:attacks?|(?:attack )?{ROLLED}) (?:(?:when|while) (?:attacking|firing) )?with "
    r"(?:a |his )?cannon"
)
_IF_IT_IS_DOWN = rf"(?:if|when) (?:{HE} is )?(?:destroyed|shot down)"
_NO_CSAR = (
    r"(?:(?:makes?|gets?|roll) )?no c?sar(?: rolls?| checks?)?(?: (?:is|are) (?:made|rolled|allowed))?",
    r"(?:(?:do|does) not|never) (?:makes?|performs?|rolls?|gets?)(?: a| for)? c?sar(?: rolls?| checks?)?",
    r"skips? c?sar(?: rolls?| checks?)?",
)
_GAINED_TRAIT = r"(small|big|hard|soft|dispersed|fixed|vehicle|naval|friendly fire)"


class Effects(Data, frozen=True):
    """One clause of a card, an Event or an adjustment; and under `also`, any further clauses."""

    # What happens once.
    so: Annotated[
        Amount,
        Field("SO", _AMOUNT, "gained, or lost: -2, or -1/2/3 by length"),
        Counted("{} SO", r"(?:sos?|special options?)(?: points?| pts?)?", POINTS),
    ] = 0
    vp: Annotated[
        Amount,
        Field("VP", _AMOUNT, "gained or lost"),
        Counted("{} VP", r"vps?(?: points?)?|victory (?:points?|pts?)", POINTS),
    ] = 0
    loyalty: Annotated[Amount, *_LOYALTY] = 0
    intel: Annotated[Amount, *_INTEL] = 0
    infra: Annotated[Amount, *_INFRA] = 0
    ops: Annotated[Amount, *_OPS] = 0
    stress: Annotated[
        Amount,
        Field("Stress", _AMOUNT, "for each Pilot touched"),
        Counted("{} Stress", r"(?:points? of )?stress(?: points?| counters?)?", STRESS),
    ] = 0
    xp: Annotated[
        Amount,
        Field("XP", _AMOUNT, "for each Pilot touched"),
        Counted("{} XP", r"(?:starting |start )?(?:xps?|exp|experience)(?: points?)?", POINTS),
    ] = 0
    grounded: Annotated[
        bool,
        Field("Grounded", MARK, "they miss the next Mission"),
        marked(
            "misses the next Mission",
            r"(?:must |will )?(?:miss(?:es)?|sits? out|skips?"
            r"|(?:cannot|may not|does not|is unable to) (?:fly|be assigned to))"
            r"(?: on| in)?"
            r" (?:his |your )?next mission",
            r"(?:is |are )?(?:grounded|ground(?= a | \d | random))(?: (?:for|on|during) next mission)?",
            r"(?:is|are) (?:unavailable|not available|out|benched) (?:for )?next mission",
        ),
    ] = False
    end_campaign: Annotated[
        bool,
        Field("Ends the campaign", MARK, "it is rated Dismal"),
        marked(
            "the campaign is lost",
            r"(?:(?:loses?|ends?) (?:campaign|game)|(?:campaign|game) (?:immediately )?(?:ends|(?:is )?(?:lost|over)))"
            r"(?: immediately)?(?: (?:in|with|as) (?:a )?(?:defeat|loss|dismal(?: rating| result| evaluation)?))?",
        ),
    ] = False
    discard_improvements: Annotated[
        Amount,
        Field("Improvements discarded", _AMOUNT, "they leave play, unscored"),
        Worded(
            lambda how_many: f"discard {how_many} Improvement{'s' * (how_many != 1)}",
            {
                r"(?:discard|remove) (?:any )?(a|\d\d?(?:/\d\d?/\d\d?)?) (?:enemy )?improvements?"
                r"(?: targets?)?(?: cards?)?"
                r"(?: of your choice)?(?: (?:in|from) play)?": lambda word: word if "/" in word else count(word)
            },
            (1,),
        ),
    ] = 0
    discard: Annotated[
        tuple[Positive, ...],
        Field("Which Improvements", formats.each(formats.TARGET)),
        Worded(
            lambda targets: ", ".join(f"discard Target {target}" for target in targets),
            {r"discard (?:target|improvement) (?:# )?([1-9]\d{0,2})": lambda number: (int(number),)},
            (),
        ),
    ] = ()
    damaged: Annotated[
        bool,
        marked(
            "is Damaged", r"(?:is|are|becomes?|gets?) damaged|(?:takes?|suffers?) (?:a )?damaged?(?: result)?|damaged?"
        ),
    ] = False
    attacks: Annotated[Attacks | None, Worded(_write_attacks, {}, (Attacks((5, 8, 11), 2, "ground"),))] = None
    rescue: Annotated[
        bool,
        marked(
            "rescue a missing Pilot",
            r"(?:rescue|recover|return) (?:a|1) (?:random )?(?:mia|missing|missing in action) (?:pilot|crew)",
            r"(?:a|1) (?:random )?(?:mia|missing|missing in action) pilot (?:is rescued|is recovered|returns)",
        ),
    ] = False
    one_of: "tuple[Effects, ...]" = ()  # the player takes one
    override_stress: Annotated[
        Count | None, Worded("to ignore it costs the CO {} Stress".format, {}, (2,))  # of an Optional Zampolit card
    ] = None
    remind: Annotated[
        Text,
        Field("Reminder", formats.TEXT._replace(add="{}; {}".format), "shown while it lasts"),
        Worded(
            lambda text: 'reminder "{}"'.format(text.replace('"', '""')),
            {r'(?:reminder|remind)(?: :)? ("\d+)': str},
            (),
        ),
    ] = ""

    # Modifiers on rolls.
    ata: Annotated[
        Number,
        Field("Air-to-Air", MODIFIER, "on your rolls"),
        Counted("{} Air-to-Air", rolls_of("air to air|ata|a2a|a to a|a a(?= )"), ROLLS),
        _HIS_ROLLS,
    ] = 0
    atg: Annotated[
        Number,
        Field("Air-to-Ground", MODIFIER, "on your rolls"),
        Counted("{} Air-to-Ground", rolls_of("air to ground|atg|a2g|a to g|a g(?= )|bombing|ground(?= attack)"), ROLLS),
        _HIS_ROLLS,
    ] = 0
    cannon: Annotated[
        Number, Counted("{} on Cannon rolls", rolls_of(f"cannons?|guns?|{_WITH_THE_CANNON}"), ROLLS), _HIS_ROLLS
    ] = 0
    suppression: Annotated[
        Number, Counted("{} on Suppression rolls", rolls_of("suppression|suppress|suppressing"), ROLLS), _HIS_ROLLS
    ] = 0
    attack_rolls: Annotated[
        Number,
        Counted("{} on Attack rolls", rolls_of(f"attack(?= (?:die )?roll)|{_TO_HIT}|(?P<loose>attacks?)"), ROLLS),
        _HIS_ROLLS,
    ] = 0
    rolls: Annotated[Number, Counted("{} on all rolls", rolls_of(f"{ROLLED}|dice|die"), ROLLS), _HIS_FLIGHT] = 0
    ecm: Annotated[Number, Counted("{} on Decoy rolls", rolls_of("(?:ecm )?decoy|ecm"), ROLLS), _HIS_FLIGHT] = 0
    csar: Annotated[
        Number,
        Counted(
            "{} on CSAR rolls", rolls_of("(?:csar|sar)(?: checks?)?|(?:(?:combat )?search and )?rescue(?= roll)"), ROLLS
        ),
        _HIS_FLIGHT,
    ] = 0
    enemy: Annotated[
        Number,
        Field("Enemy rolls", MODIFIER, "a modifier"),
        Counted("{} on enemy rolls", r"(?:all )?(?:enemy|enemies|incoming)", ROLLS),
        _HIS_FLIGHT,
    ] = 0
    # The nouns of these two are a Site or a Bandit, and then rolls.
    site_rolls: Annotated[
        Number, Field("Sites' rolls", MODIFIER, "a modifier"), Counted("{} on Sites' rolls", "", ROLLS), _HIS_ROLLS
    ] = 0
    bandit_rolls: Annotated[
        Number, Field("Bandits' rolls", MODIFIER, "a modifier"), Counted("{} on Bandits' rolls", "", ROLLS), _HIS_ROLLS
    ] = 0
    die_becomes: Annotated[tuple[RollKey, Face] | None, _HIS_FLIGHT] = None  # on which roll, and what

    # Other modifiers.
    turns: Annotated[
        Number,
        _more_or_fewer("Turns"),
        Counted(
            "{} Turn{s}",
            r"(?:over target )?turns?(?! (?:a|1) (?:air|at[ag]|of ))(?: (?:in |of )?over target(?: phase)?)?",
            FIGURE,
        ),
        _FIGHT,
    ] = 0
    draws: Annotated[
        Number,
        _more_or_fewer("Target draws"),
        Counted(
            "{} Target draw{s}",
            r"target (?:card )?draws?|target cards?|draws?(?= [.,;]| today| tomorrow| [+-]\d+ [.,;])"
            r"|(?:(?<=more )|(?<=fewer )|(?<=less )|(?<=extra )|(?<=additional ))targets?(?! hits?)",
            DRAWS,
        ),
        Lasts("draw"),
    ] = 0
    sites: Annotated[
        Number,
        _more_or_fewer("Center Sites"),
        Counted("{} Site{s}", r"(?:all )?(?:enemy )?(?:sam )?(?:sites?|sams?)(?: draws?| counters?)?", COUNTERS),
        _FIGHT,
    ] = 0
    bandits: Annotated[
        Number,
        _more_or_fewer("Center Bandits"),
        Counted("{} Bandit{s}", r"(?:all )?(?:enemy )?bandits?(?: draws?| counters?)?", COUNTERS),
        _FIGHT,
    ] = 0
    # The nouns of these two are a Site or a Bandit, and the Approach Areas.
    approach_sites: Annotated[
        Number, Field("Approach Sites", MODIFIER, "in each"), Counted("{} Approach Site{s}", "", COUNTERS), _FIGHT
    ] = 0
    approach_bandits: Annotated[
        Number, Field("Approach Bandits", MODIFIER, "in each"), Counted("{} Approach Bandit{s}", "", COUNTERS), _FIGHT
    ] = 0
    move_sites: Annotated[
        Count,
        Worded(
            lambda sites: f"move {counted(sites, 'Site')} to an adjacent Area",
            {
                rf"(?:move|shift|relocate|reposition) (?:any )?(?:{A} )?sites?(?: counters?)?(?: of your choice)?"
                rf" {_NEXT_DOOR}": count,
                rf"(?:choose|select|pick) {A} site (?:and|[.,]) move it {_NEXT_DOOR}": count,
                rf"{A} sites?(?: of your choice)? (?:moves?|is moved) {_NEXT_DOOR}": count,
            },
            (1,),
        ),
        _FIGHT,
    ] = 0
    extra_hits: Annotated[
        Number,
        Field("Extra Hits", MODIFIER, "that a Target takes"),
        Counted(
            "{} Target Hit{s}",
            r"(?:target )?hits?(?P<needed> needed| required)?(?: to (?:destroy|be destroyed|kill)(?: it| them)?)?",
            HITS,
        ),
        _FIGHT,
    ] = 0
    trait: Annotated[
        Trait | None,
        Worded(
            lambda trait: f"the Target gains the {title(trait)} Trait",
            {
                r"(?:gains?|gets?|has|have|becomes?|is|are|counts? as|(?:is|are) (?:treated as|considered))"
                rf"(?: now| also)? (?:a )?{_GAINED_TRAIT}"
                r"(?: traits?| target)?": str,
                rf"treat (?:this )?(?P<of_it>target) as (?:a |having |if it (?:had|has) )?{_GAINED_TRAIT}"
                r"(?: target| trait)?": str,
                rf"(?:add|give (?P<of_it>target)) {_GAINED_TRAIT} trait": str,
                rf"(?P<of_it>target) \+ {_GAINED_TRAIT}": str,
            },
            ("small",),
        ),
        _FIGHT,
    ] = None
    wp: Annotated[
        Number,
        Field("Weight Points", MODIFIER, "for each Aircraft"),
        Counted("{} WP", r"(?:wps?|weight points?)(?: of (?:weapons|ordnance))?|payload", FIGURE),
        _HIS_FLIGHT,
    ] = 0
    wp_penalty: Annotated[
        Number,
        Counted("the WP penalty is {} {more}", _PENALTY, {"raise": 1, "reduce": -1, "add": 1, "move": 0}),
        Lasts("flight"),
    ] = 0
    no_wp_penalty: Annotated[
        bool,
        marked(
            "ignores the WP penalty",
            rf"(?:ignores?|is (?:not affected by|unaffected by|immune to|exempt from)|{_NO}|has no|no) "
            rf"(?:a |all |any )?{_PENALTY}",
            rf"do not apply {_PENALTY}",
            rf"{_PENALTY} (?:does not apply|do not apply|(?:is|are) ignored)",
        ),
        Lasts("launch", each_pilot=True),
    ] = False
    max_aircraft: Annotated[
        Number,
        _more_or_fewer("Aircraft limit"),
        Counted(
            "{} Aircraft allowed",
            r"(?:number of )?aircraft (?:(?:is |are )?allowed|limit|max(?:imum)?|(?:may|can) (?:fly|be assigned))"
            r"|max(?:imum)?(?: number of)? aircraft"
            r"|(?:(?<=more )|(?<=fewer )|(?<=less )|(?<=extra )|(?<=additional )|(?<=[+-]\d ))aircraft",
            {"raise": 1, "reduce": -1, "gain": 0, "take": 0, "put": 0},
        ),
        Lasts("launch"),
    ] = 0
    cool: Annotated[Number, Counted("{} Cool", r"cool(?: rating)?", FIGURE), _HIS_FLIGHT] = 0
    sa: Annotated[
        Number, Counted("{} SA", r"(?:sa|situational awareness)(?: counters?| points?)?", FIGURE), _HIS_ROLLS
    ] = 0
    mission_stress: Annotated[
        Number, Counted("{} Mission Stress", r"(?:mission|zone|target) stress", {**STRESS, "": 0}), _HIS_FLIGHT
    ] = 0
    no_mission_stress: Annotated[
        bool,
        marked(
            "no Mission Stress",
            rf"(?:{_NO}|no|(?:never|do not) (?:add|apply)|ignores?(?: all)?|(?:is )?(?:immune to|exempt from)) "
            r"(?:mission stress|stress (?:from|for) (?:flying )?(?:a )?missions?)",
        ),
        _HIS_FLIGHT,
    ] = False
    free_evasion: Annotated[
        bool,
        marked(
            "Evasion costs no Stress",
            rf"{_EVADING} (?:(?:costs?|causes?|gives?|adds?|=|:) (?:him |it )?(?:no|0) stress|is free)",
            rf"{_EVADING} does not (?:cost|cause) (?:him |this pilot )?(?:any )?stress",
            rf"(?:{_NO}|no) stress (?:for|from|when|while|to|on) (?:{_EVADING}|evade)",
            r"(?:evades?|go(?:es)? evasive|uses? evasion) "
            r"(?:for free(?: , no stress)?|for no stress|at no (?:stress )?cost"
            r"|(?:without|w / o) (?:taking |suffering |gaining )?(?:any )?stress)",
            r"free evasions?|no evasion stress|(?:evades?|evasion) no stress",
        ),
        _HIS_FLIGHT,
    ] = False
    no_csar: Annotated[
        bool,
        marked(
            "no CSAR roll is made",
            *(rf"(?:{_IF_IT_IS_DOWN}(?: ,)? )?(?:{HE} )?{each}(?: for it)?(?: {_IF_IT_IS_DOWN})?" for each in _NO_CSAR),
        ),
        _HIS_FLIGHT,
    ] = False

    # When.
    optional: Annotated[bool, limiting.OPTIONAL, Limits()] = False
    use: Annotated[limiting.Use | None, limiting.USE, Limits()] = None
    lasts: Annotated[limiting.Duration | None, limiting.DURATION, Limits()] = None
    when: Annotated[limiting.Moment | None, limiting.MOMENT, Limits()] = None

    # If.
    mission: Annotated[Literal["primary", "secondary"] | None, limiting.MISSION, Limits()] = None
    outcome: Annotated[limiting.Outcome | None, limiting.OUTCOME, Limits()] = None
    survivors: Annotated[Count, limiting.SURVIVORS, Limits()] = 0
    failures: Annotated[Count, limiting.FAILURES, Limits()] = 0
    rested: Annotated[bool, limiting.RESTED, Limits()] = False
    first: Annotated[bool, limiting.FIRST, Limits()] = False
    against: Annotated[Literal["site", "bandit", "target"] | None, limiting.AGAINST, Limits()] = None
    only: Annotated[
        Trait | None,
        Field("Only against", formats.one_of(Trait, "TRAIT"), "the Trait of the Targets that it touches"),
        limiting.ONLY,
        Limits("modifiers"),
    ] = None
    titled: Annotated[Name | None, limiting.TITLED, Limits("modifiers")] = None
    range: Annotated[tuple[Count, Count] | None, limiting.RANGE, Limits("rolls")] = None
    altitude: Annotated[Altitude | None, limiting.ALTITUDE, Limits("rolls")] = None
    salvo: Annotated[bool, limiting.SALVO, Limits("rolls")] = False  # else a limited use is for one die
    die: Annotated[tuple[Face, Face] | None, limiting.DIE, Limits()] = None

    # Whom.
    pilots: Annotated[
        tuple[Name, ...],
        Field("Whom it touches", formats.each(formats.PILOT), "names, random, co or zampolit", word="pilot"),
        audience.WORDED,
        Limits("personal"),
    ] = ()

    also: "tuple[Effects, ...]" = ()


class Overkill(Effects, frozen=True):
    """The Hits that an Overkill takes, and its reward."""

    hits: Positive | None = None
