"""`card`: typing in and correcting one card."""

from typing import Annotated, Any

from msgspec.structs import replace

from fulcrum_cli.cli import values
from fulcrum_cli.cli.declare import Arg, Flags, Opt, command, writing
from fulcrum_cli.cli.desk import Desk
from fulcrum_cli.cli.flags import NumbersArg, SideFlags, TargetArg, TargetFlags, ZoneFlags
from fulcrum_cli.cli.parser import parse
from fulcrum_cli.cli.play.shorthand import paired
from fulcrum_cli.cli.values import amount, count, each, joined, name, needed, number, one_of
from fulcrum_cli.gate import cards, commit
from fulcrum_cli.gate.places import NoCampaign
from fulcrum_cli.model import box
from fulcrum_cli.model.actions.day import EnterCards, ZoneFigures
from fulcrum_cli.model.box import C, Shelf, overlay
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards import AircraftCard, EnemyCard, GciCard, PilotCard, Side, SkillCard, WeaponCard
from fulcrum_cli.model.errors import Ambiguous, Need, Unknown, Usage, Want
from fulcrum_cli.model.names import same, slug
from fulcrum_cli.model.vocabulary import Altitude, EnemyKind, Level, Role, SkillUse, Speed, WeaponKind
from fulcrum_cli.views.cards import card_page
from fulcrum_cli.views.page import Line, Page

_pair = joined(number, 2, example="2/0: when Okay, then when Shaken")
_years = joined(values.year, 2, by="-", example="1984-1991")


def span(word: str) -> tuple[int, int]:
    """`1-3`; or `2`, which is 0 to 2."""
    *least, most = joined(count, 1, 2, by="-", example="1-3")(word)
    return least[0] if least else 0, most


Years = Annotated[tuple[int, int] | None, Opt("Its service years.", "FROM-TO", _years)]
Altitudes = Annotated[
    tuple[Altitude, ...] | None, Opt("H and L marks; both if not given.", "ALT", each(one_of(Altitude)))
]


def own_campaign(desk: Desk) -> Campaign | None:
    """The open campaign, unless it is for practice: the player's cards never mix with that set."""
    campaign = desk.open_campaign()
    return None if campaign and campaign.practice else campaign


def _find(desk: Desk, shelf: Shelf[C], key: str) -> tuple[str, C, list[str]] | None:
    """A practice card can be shown, though never changed."""
    shown = desk.open_campaign()
    return cards.find(desk.seat.home, shown, shelf, key) or cards.find(desk.seat.home, own_campaign(desk), shelf, key)


def enter(desk: Desk, shelf: Shelf[C], key: str, typed: C, *questions: Want, zone: ZoneFigures | None = None) -> Page:
    """With values, record them. With none, show the card; or, if it is new and a player is there, ask for it."""
    campaign = own_campaign(desk)
    zone = zone or ZoneFigures()
    if typed == shelf.blank and zone == ZoneFigures():
        if found := _find(desk, shelf, key):
            return card_page(shelf.word, *found)
        if questions and desk.attended and not desk.asked:
            raise Need(f"Type in {shelf.word} {key}. Enter skips what can wait.", questions)
        flags = " ".join(f"{want.flag} ..." for want in questions[:3]) or "its Skill Level and numbers"
        raise Unknown(f"The box has no {shelf.word} '{key}'.", f"To add it, repeat the command with: {flags}")
    action = EnterCards(shelf.only(key, typed), zone)
    if campaign:
        return desk.page(commit.perform(desk.path, action, desk.orders, desk.seat.home))
    if zone != ZoneFigures():
        raise NoCampaign
    result = desk.perform_alone(action)
    apart = ("That went into your own box. The open practice campaign keeps its own cards.",) * bool(desk.open_path)
    return desk.page(result._replace(notices=(*result.notices, *apart)))


def maybe(flag: str, question: str, *choices: str) -> Want:
    return Want(flag, question, choices, optional=True)


def abilities(
    sa: Annotated[int | None, Opt("Situational Awareness.", "N", count)] = None,
    ignore_event: Annotated[int | None, Opt("The roll to ignore an Event.", "N", needed)] = None,
    gives_ata: Annotated[int | None, Opt("Air-to-Air bonus for the others on the Mission.", "N")] = None,
    gives_atg: Annotated[int | None, Opt("Air-to-Ground bonus for them.", "N")] = None,
    gives_ecm: Annotated[int | None, Opt("ECM bonus for them.", "N")] = None,
) -> Side:
    return Side(sa=sa, ignore_event=ignore_event, gives_ata=gives_ata, gives_atg=gives_atg, gives_ecm=gives_ecm)


def _with_side(
    desk: Desk, shelf: Shelf[Any], key: str, card: Any, level: Level | None, side: Side, *questions: Want
) -> Page:
    if side != Side():
        if not level:
            raise Usage("Those numbers belong to one side of the card.", "Give its Skill Level after the name.")
        card = replace(card, **{level: side})
    elif level and card == shelf.blank:
        found = _find(desk, shelf, key)
        if not (found and found[1].side(level)) and not desk.asked:
            raise Need(f"That side of {key} is not known.", questions)
    _refuse_to_overwrite_another(desk, shelf, key, card)
    return enter(desk, shelf, key, card)


def _refuse_to_overwrite_another(desk: Desk, shelf: Shelf[Any], key: str, typed: Any) -> None:
    """A callsign's number names a Pilot, but its word is a whole unit's, and may be the start of a new one."""
    found = cards.find(desk.seat.home, own_campaign(desk), shelf, key)
    if found and not key.isdecimal() and not same(key, [found[0]]):
        name, known, _ = found
        if overlay(overlay(known, typed), known) != overlay(known, typed):
            raise Ambiguous(
                f"'{key}' is only part of {name}, whose figures this would replace.",
                f"To correct that card, name it in full: {slug(name)}. For another, give its whole callsign.",
            )


@command("card pilot", writing)
def pilot(
    desk: Desk,
    callsign: Annotated[str, Arg("CALLSIGN", "As on the card.")],
    level: Annotated[Level | None, Arg("LEVEL", "The side.", one_of(Level))] = None,
    numbers: NumbersArg = None,
    *,
    side: SideFlags,
    aircraft: Annotated[str | None, Opt("The Aircraft type.", "AIRCRAFT", name)] = None,
    speed: Annotated[
        tuple[Speed, Speed] | None, Opt("Okay/Shaken.", "S/S", joined(one_of(Speed), 2, example="fast/slow"))
    ] = None,
    ata: Annotated[tuple[int, int] | None, Opt("Air-to-Air, Okay/Shaken.", "N/N", _pair)] = None,
    atg: Annotated[tuple[int, int] | None, Opt("Air-to-Ground, Okay/Shaken.", "N/N", _pair)] = None,
    skill: Annotated[tuple[str, ...] | None, Opt("Skills printed on this side.", "SKILL", each(name))] = None,
    rec: Annotated[
        tuple[Any, ...], Opt("A REC Technique and its Stress.", "NAME=N", each(values.pair(count, "sirena=1")))
    ] = (),
    more: Annotated[Side, Flags(abilities)],
) -> Page:
    """Type in, correct or show one side of a Pilot's card.

    fulcrum card pilot "Onyx 103" skilled 9/2/6/10 --ata 2/0 --atg 1/-1
    """
    typed = replace(
        overlay(overlay(numbers or Side(), side), more),
        speed=speed,
        ata=ata,
        atg=atg,
        skills=skill,
        rec=dict(rec) or None,
    )
    questions = [
        Want("--promotion", "Promotion number", optional=level == "legendary"),
        Want("--cool", "Cool"),
        Want("--okay", "Top of the Okay range"),
        Want("--shaken", "Top of the Shaken range"),
    ]
    return _with_side(desk, box.PILOTS, callsign, PilotCard(aircraft=aircraft), level, typed, *questions)


@command("card gci", writing)
def gci(
    desk: Desk,
    station: Annotated[str, Arg("STATION", "The radar station.")],
    level: Annotated[Level | None, Arg("LEVEL", "The side; average if not given.", one_of(Level))] = None,
    *,
    side: SideFlags,
    years: Years = None,
    more: Annotated[Side, Flags(abilities)],
) -> Page:
    """Type in, correct or show one side of a GCI Crew's card.

    fulcrum card gci North skilled --promotion 14 --sa 1 --gives-ata 1
    """
    question = Want("--promotion", "Promotion number")
    level = level or ("average" if overlay(side, more) != Side() else None)
    return _with_side(desk, box.GCI_CREWS, station, GciCard(years=years), level, overlay(side, more), question)


@command("card aircraft", writing)
def aircraft(
    desk: Desk,
    kind: Annotated[str, Arg("AIRCRAFT", "The type.")],
    cost: Annotated[Any, Opt("SO paid for each; negative gains.", "N", amount)] = None,
    role: Annotated[Role | None, Opt("Its role.", "ROLE", one_of(Role))] = None,
    years: Years = None,
    wp: Annotated[int | None, Opt("Weight Points.", "N", values.whole(0, 40))] = None,
    cannon: Annotated[int | None, Opt("The Cannon's number.", "N", needed)] = None,
    ecm: Annotated[int | None, Opt("Internal ECM.", "N", needed)] = None,
    weapons: Annotated[tuple[str, ...] | None, Opt("Its weapon list.", "WEAPON", each(name))] = None,
    unguided_kg: Annotated[int | None, Opt("The heaviest Unguided weapon.", "KG", values.whole(0, 99_999))] = None,
) -> Page:
    """Type in, correct or show what all Pilots of an Aircraft type share.

    fulcrum card aircraft MiG-27 --wp 6 --weapons R-60,KAB-500L --unguided-kg 500
    """
    questions = (
        maybe("--cost", "SO paid for each (negative if it gives SO)"),
        maybe("--wp", "Weight Points"),
        maybe("--cannon", "Cannon number"),
        maybe("--ecm", "Internal ECM"),
        maybe("--weapons", "Weapons, with commas between"),
        maybe("--unguided-kg", "Unguided weapons up to (kg)"),
    )
    return enter(
        desk, box.AIRCRAFT, kind, AircraftCard(years, cost, role, wp, cannon, ecm, weapons, unguided_kg), *questions
    )


@command("card target", writing)
def target(desk: Desk, key: TargetArg, card: TargetFlags, zone: ZoneFlags) -> Page:
    """Type in, correct or show a Target card, and its zone in the open campaign.

    fulcrum card target 7 --hits 6 --trait hard,fixed
    """
    questions = (
        maybe("--name", "Title"),
        maybe("--hits", "Hits"),
        maybe("--objectives", "Objectives"),
        maybe("--vp", "VP"),
        maybe("--max-aircraft", "Maximum Aircraft"),
        maybe("--trait", "Traits, with commas between"),
        *(maybe(f"--{track}", f"{track.title()} steps") for track in ("loyalty", "intel", "infra")),
    )
    return enter(desk, box.TARGETS, str(key), card, *questions, zone=zone)


def _marked(typed: tuple[str, ...] | None, switches: dict[str, bool]) -> dict[str, bool]:
    """A switch sets one mark, and --unmark clears one."""
    return {key: True for key, on in switches.items() if on} | {key.replace("-", "_"): False for key in typed or ()}


@command("card weapon", writing)
def weapon(
    desk: Desk,
    key: Annotated[str, Arg("WEAPON", "Its name on the counter.")],
    kind: Annotated[WeaponKind | None, Opt("Its kind.", "KIND", one_of(WeaponKind, ata="air", atg="ground"))] = None,
    wp: Annotated[int | None, Opt("Weight Points.", "N", count)] = None,
    hit: Annotated[Any, Opt("Its Attack numbers.", "N/N", joined(needed, 1, 2, 3, 4, example="3/5/7/9"))] = None,
    reach: Annotated[tuple[int, int] | None, Opt("Nearest and farthest Range.", "N-N", span, "--range")] = None,
    altitude: Altitudes = None,
    parent: Annotated[str | None, Opt("The family name that Aircraft cards list.", "WEAPON", name)] = None,
    unguided_kg: Annotated[int | None, Opt("U: its weight.", "KG", values.whole(1, 99_999))] = None,
    supply: Annotated[int | None, Opt("How many counters you own.", "N", count)] = None,
    soft: Annotated[int | None, Opt("Black S: the bonus against Sites and Soft Targets.", "N")] = None,
    vehicle: Annotated[int | None, Opt("The bonus against Vehicle Targets.", "N")] = None,
    suppress: Annotated[int | None, Opt("Yellow S: the bonus to Suppress.", "N")] = None,
    radar: Annotated[bool, Opt("R: only against Radar Sites.")] = False,
    dispersed: Annotated[bool, Opt("D: ignores Dispersed.")] = False,
    fixed: Annotated[bool, Opt("F: only against Fixed Targets.")] = False,
    naval: Annotated[bool, Opt("Only against Naval Targets and Sites.")] = False,
    independent: Annotated[bool, Opt("I: each counter may pick its own enemy.")] = False,
    unmark: Annotated[
        tuple[str, ...],
        Opt("Clear a mark.", "MARK", each(one_of(("radar", "dispersed", "fixed", "naval", "independent")))),
    ] = (),
) -> Page:
    """Type in, correct or show a weapon counter.

    fulcrum card weapon KAB-500L --kind ground --hit 3/5/7/9 --altitude high
    """
    typed = WeaponCard(kind, wp, hit, reach, altitude, parent, unguided_kg, supply, soft, vehicle, suppress)
    switches = {"radar": radar, "dispersed": dispersed, "fixed": fixed, "naval": naval, "independent": independent}
    questions = (
        Want("--kind", "Kind", ("air", "ground", "pod", "nuclear")),
        maybe("--wp", "Weight Points"),
        maybe("--hit", "Attack numbers, such as 7/10"),
        maybe("--range", "Range, such as 1-3"),
        maybe("--altitude", "Only from one altitude", "high", "low"),
    )
    return enter(desk, box.WEAPONS, key, replace(typed, **_marked(unmark, switches)), *questions)


_enemy_marks = each(one_of(("radar", "naval", "bomber", "very-high")))


@command("card enemy", writing)
def enemy(
    desk: Desk,
    key: Annotated[str, Arg("ENEMY", "Its name on the counter.")],
    kind: Annotated[EnemyKind | None, Opt("Its kind.", "KIND", one_of(EnemyKind))] = None,
    attack: Annotated[Any, Opt("Its Attack numbers.", "N/N/N", joined(needed, 3, example="3/6/9"))] = None,
    reach: Annotated[int | None, Opt("Its Range.", "N", count, "--range")] = None,
    defense: Annotated[int | None, Opt("The modifier on your rolls against it.", "N")] = None,
    altitude: Altitudes = None,
    radar: Annotated[bool, Opt("R: a Radar Site.")] = False,
    naval: Annotated[bool, Opt("A Naval Site.")] = False,
    bomber: Annotated[bool, Opt("A Bomber.")] = False,
    very_high: Annotated[bool, Opt("V: very high and fast.")] = False,
    mark: Annotated[tuple[str, ...], Opt("Any of those four marks.", "MARK", _enemy_marks)] = (),
    unmark: Annotated[tuple[str, ...], Opt("Clear a mark.", "MARK", _enemy_marks)] = (),
) -> Page:
    """Type in, correct or show a Site or Bandit counter.

    fulcrum card enemy F-4 --kind bandit --attack 3/6/9 --defense 1
    """
    switches = {"radar": radar, "naval": naval, "bomber": bomber, "very_high": very_high}
    switches |= {each.replace("-", "_"): True for each in mark}
    questions = (
        Want("--kind", "Kind", ("site", "bandit")),
        maybe("--attack", "Attack numbers, such as 3/6/9"),
        maybe("--range", "Range"),
        maybe("--defense", "Modifier on your rolls against it"),
        maybe("--altitude", "Fires only at one altitude", "high", "low"),
        maybe("--mark", "Its marks", "radar", "naval", "bomber", "very-high"),
    )
    typed = replace(EnemyCard(kind, attack, reach, defense, altitude), **_marked(unmark, switches))
    return enter(desk, box.ENEMIES, key, typed, *questions)


@command("card skill", writing)
def skill(
    desk: Desk,
    key: Annotated[str | None, Arg("SKILL", "Its name. With none, it asks for the whole sheet.")] = None,
    text: Annotated[str | None, Opt("What it does; shown when its Pilot launches.", "TEXT", values.text)] = None,
    zampolit: Annotated[bool | None, Opt("A Zampolit Skill.")] = None,
    cost: Annotated[Any, Opt("Its price, if not the usual one.", "N", amount)] = None,
    cool: Annotated[int | None, Opt("Extra Cool.", "N")] = None,
    xp: Annotated[int | None, Opt("Starting XP.", "N", count)] = None,
    ata: Annotated[int | None, Opt("On Air-to-Air rolls.", "N")] = None,
    atg: Annotated[int | None, Opt("On Air-to-Ground rolls.", "N")] = None,
    cannon: Annotated[int | None, Opt("On Cannon rolls.", "N")] = None,
    enemy: Annotated[int | None, Opt("On enemy rolls against him.", "N")] = None,
    free_evasion: Annotated[bool | None, Opt("Evading costs no Stress.")] = None,
    reach: Annotated[tuple[int, int] | None, Opt("Only at these Ranges.", "N-N", span, "--range")] = None,
    altitude: Annotated[Altitude | None, Opt("Only at this altitude.", "ALT", one_of(Altitude))] = None,
    use: Annotated[
        SkillUse | None, Opt("How often; limited ones are used with --skill.", "USE", one_of(SkillUse))
    ] = None,
) -> Page | None:
    """Type in, correct or show a Skill from your Skills sheet.

    The rulebook names only Fighter Pilot, so the rest are yours to type. The rules apply the effects given here.

    fulcrum card skill "My Skill" --text "One more Cool." --cool 1
    """
    typed = SkillCard(text, zampolit, cost, cool, xp, ata, atg, cannon, enemy, free_evasion, reach, altitude, use)
    if key:
        return enter(desk, box.SKILLS, key, typed, Want("--text", "What it does"))
    if not desk.attended or typed != SkillCard():
        raise Usage("Name the Skill.", 'For example: fulcrum card skill "My Skill" --text "One more Cool." --cool 1')
    with desk.guiding():
        _skills_sheet(desk)
    return None


def _skills_sheet(desk: Desk) -> None:
    effects = "cool=1 xp=2 ata=1 atg=1 cannon=1 enemy=-1 free-evasion range=0 altitude=low use=mission zampolit cost=2"
    desk.tell(Line("Copy your Skills sheet, a Skill at a time. An empty name ends it.", "bold"))
    desk.tell(Line(f"Effects that the rules can apply, if any fits: {effects}", "cyan"))
    while key := desk.ask(Want("", "Skill", optional=True), name):
        line = ["card", "skill", key, "--text", desk.ask(Want("", "What it does"), values.text) or ""]

        def with_effects(answer: str, line: list[str] = line) -> list[str]:
            parse(words := [*line, *(f"--{each.lstrip('-')}" for each in paired(answer).replace(",", " ").split())])
            return words

        desk.execute(desk.ask(Want("", "Effects", optional=True), with_effects) or line)
