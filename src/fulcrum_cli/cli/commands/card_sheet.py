"""`card sheet`, `card track` and `card zone`: the Campaign Sheet, any part of which can wait."""

from collections.abc import Callable
from typing import Annotated, Any, get_args

from msgspec.structs import replace
from typer import BadParameter

from fulcrum_cli.cli import values, words
from fulcrum_cli.cli.commands.card import enter, own_campaign
from fulcrum_cli.cli.declare import Arg, Flags, Opt, command, writing
from fulcrum_cli.cli.desk import Desk
from fulcrum_cli.cli.parser import parse
from fulcrum_cli.cli.values import amount, count, each, name, needed, number, one_of, pair, positive
from fulcrum_cli.gate import cards
from fulcrum_cli.model.box import SHEETS
from fulcrum_cli.model.cards import Duration, Sheet, Space, Zone
from fulcrum_cli.model.errors import Need, Want
from fulcrum_cli.model.vocabulary import LENGTHS, TRACKS, Condition, Length, LossPenalty, Order, Track, title
from fulcrum_cli.views.page import Line, Page

SheetOpt = Annotated[str | None, Opt("The Campaign Sheet; the open campaign's if not given.", "SHEET", name)]

_SPACE_KEYS: dict[str, values.Parser] = {
    **dict.fromkeys(("sites", "bandits", "hits", "objectives"), number),
    "draws": count,
    "range": count,
    "identify": needed,
    "escort": needed,
    "text": values.text,
}
_SPACE_MARKS = ("start", "last-turn", "nuclear", "defeat")
_SPACE_WORDS = {word: key for key, kind in (("condition", Condition), ("order", Order)) for word in get_args(kind)}
_TRACK_HELP = {
    "loyalty": "draws on each space, such as 1,last-turn 2 3,start 4",
    "intel": "Sites/Bandits on each space, such as 1/1 0 -1/0",
    "infra": "Hits on each space, such as 0 -1 -2",
    "ops": "each space, such as - - nuclear defeat",
}


def known_sheet(desk: Desk, typed: str | None) -> tuple[str, Sheet]:
    campaign = own_campaign(desk)
    if not (key := typed or (campaign and campaign.sheet)):
        raise Need("No campaign says which sheet is meant.", (Want("--sheet", "The Campaign Sheet's title"),))
    return key, SHEETS.get(cards.shelf_only(desk.seat.home, campaign, SHEETS.key), key)


@command("card sheet", writing)
def sheet(
    desk: Desk,
    key: Annotated[str | None, Arg("SHEET", "Its title; the open campaign's if not given.")] = None,
    which: Annotated[str | None, Opt("The same as SHEET.", "SHEET", name, "--sheet")] = None,
    year: Annotated[int | None, Opt("Its year.", "YEAR", values.year)] = None,
    loss_penalty: Annotated[LossPenalty | None, Opt("Its Pilot Loss Penalty.", "LEVEL", one_of(LossPenalty))] = None,
    interceptor: Annotated[bool | None, Opt("An Interceptor campaign.")] = None,
    length: Annotated[Length | None, Opt("The length that the next three are for.", "LENGTH", one_of(Length))] = None,
    days: Annotated[int | None, Opt("Days.", "N", positive)] = None,
    so: Annotated[int | None, Opt("Starting SO.", "N", count)] = None,
    ratings: Annotated[
        tuple[Any, ...], Opt("The least VP for each.", "NAME=N", each(pair(number, "Great=12"), values.AFTER_A_NUMBER))
    ] = (),
    indicator: Annotated[
        tuple[Any, ...], Opt("Stress for each shape.", "SHAPE=N", each(pair(number, "square=1"), values.AFTER_A_NUMBER))
    ] = (),
    standard: Annotated[tuple[str, ...] | None, Opt("All its Standard Weapons.", "WEAPON", each(name))] = None,
    special: Annotated[
        tuple[Any, ...], Opt("Special Weapons, with SO each.", "WEAPON=N", each(pair(amount, "R-27E=2")))
    ] = (),
    all_targets: Annotated[bool, Opt("The zones now list every Target.")] = False,
) -> Page | None:
    """Type in, correct or show a Campaign Sheet.

    With no options, on a terminal, it asks for each part that is missing; Enter skips one. Tracks and zones also have
    commands of their own.

    fulcrum card sheet "First Try" --length short --ratings Great=12,Good=9
    """
    key, known = known_sheet(desk, key or which)
    duration, campaign = Duration(days, so, dict(ratings) or None), own_campaign(desk)
    length = length or (campaign.length if campaign else None)
    if duration != Duration() and not length:
        raise Need("Those figures belong to one length.", (Want("--length", "Length", LENGTHS),))
    typed = Sheet(year, interceptor, loss_penalty, {length: duration} if length and duration != Duration() else None)
    typed = replace(typed, indicator_stress=dict(indicator) or None, more_targets=False if all_targets else None)
    typed = replace(typed, standard_weapons=standard, special_weapons=dict(special) or None)
    if typed == Sheet() and desk.attended and not desk.options.dry_run:
        with desk.guiding():
            _guide(desk, key, known, (length,) if length else LENGTHS)
        return enter(desk, SHEETS, key, typed) if known_sheet(desk, key)[1] != Sheet() else None
    return enter(desk, SHEETS, key, typed)


def _guide(desk: Desk, key: str, known: Sheet, lengths: tuple[Length, ...]) -> None:
    def ask(question: str, line: Callable[[str], list[str]], *choices: str) -> list[str]:
        """The command's further words, checked; none if the question is passed over."""

        def checked(answer: str) -> list[str]:
            parse(["card", *line(answer)])
            return line(answer)

        return desk.ask(Want("", question, choices, optional=True), checked) or []

    def record(question: str, line: Callable[[str], list[str]], *choices: str) -> bool:
        if found := ask(question, line, *choices):
            desk.execute(["card", *found])
        return bool(found)

    def after(*start: str, spread: bool = False) -> Callable[[str], list[str]]:
        return lambda answer: [*start, *(words.split(answer) if spread else [answer])]

    def flag(*flags: str) -> Callable[[str], list[str]]:
        return after("sheet", key, *flags)

    desk.tell(Line(f"The Campaign Sheet '{key}'. Enter skips a part; each is saved as you go.", "bold"))
    if not known.year:
        record("Year", flag("--year"))
    if not known.loss_penalty:
        record("Pilot Loss Penalty", flag("--loss-penalty"), *get_args(LossPenalty))
    for length in lengths:
        duration, which = (known.lengths or {}).get(length, Duration()), ("--length", length)
        if duration.days or record(f"{title(length)}: Days", flag(*which, "--days")):
            if duration.so is None:
                record(f"{title(length)}: starting SO", flag(*which, "--so"))
            if not duration.ratings:
                record(f"{title(length)}: least VP for each rating, such as Great=12,Good=9", flag(*which, "--ratings"))
    if missing := [track for track in TRACKS if track not in (known.tracks or {})]:
        desk.tell(Line("Tracks: list the spaces that the counter can point at, so leave out the leftmost.", "cyan"))
    for track in missing:
        record(f"{title(track)}: {_TRACK_HELP[track]}", after("track", track, "--sheet", key, spread=True))
    if not known.indicator_stress:
        record("Stress for each indicator shape, such as circle=0,square=1", flag("--indicator"))
    while (not known.zones or known.more_targets) and (
        zone := ask("A zone's name", lambda answer: ["zone", answer, "--sheet", key])
    ):
        for option, question in (
            ("--stress", "Its Stress"),
            ("--wp-penalty", "Its WP penalty"),
            ("--targets", "Its Targets, such as 2,12=square"),
        ):
            zone = ask(question, after(*zone, option)) or zone
        desk.execute(["card", *zone])


def _space(track: Track, word: str) -> Space:
    """`3,start`, `1/1`, `nuclear`, `yellow,escort,escort=6`; a dash is a blank space."""
    space = Space()
    for part in (part.strip() for part in word.split(",")):
        left, sign, right = part.partition("=")
        if sign:
            key = one_of(_SPACE_KEYS)(left)
            space = replace(space, **{key: _SPACE_KEYS[key](right)})
        elif part[:1].isalpha():
            mark = one_of((*_SPACE_MARKS, *_SPACE_WORDS))(part)
            space = replace(
                space, **{_SPACE_WORDS[mark]: mark} if mark in _SPACE_WORDS else {mark.replace("-", "_"): True}
            )
        elif part not in ("-", "") and (part != "0" or track == "loyalty"):
            if track == "ops":
                raise BadParameter(f"an Ops space has no plain number such as '{part[:20]}'; use - for a blank one.")
            if track == "intel":
                sites, bandits = values.joined(number, 2, example="1/0: Sites, then Bandits")(part)
                space = replace(space, sites=sites, bandits=bandits)
            else:
                space = replace(space, draws=count(part)) if track == "loyalty" else replace(space, hits=number(part))
    return space


def _spaces(track: Track, typed: tuple[str, ...]) -> tuple[Space, ...]:
    spaces = () if [word.lower() for word in typed] == ["none"] else tuple(_space(track, word) for word in typed)
    if track == "loyalty" and spaces and sum(space.start for space in spaces) != 1:
        raise BadParameter("mark one Loyalty space as the start, such as 3,start.")
    return spaces


def _track_typed(
    which: Annotated[Track, Arg("TRACK", "The track.", one_of(Track))],
    spaces: Annotated[
        tuple[str, ...], Arg("SPACE", "Left to right; or none, if the sheet lacks the track.", values.text)
    ],
) -> dict[Track, tuple[Space, ...]]:
    return {which: _spaces(which, spaces)}


@command("card track", writing)
def track(
    desk: Desk, typed: Annotated[dict[Track, tuple[Space, ...]], Flags(_track_typed)], sheet: SheetOpt = None
) -> Page:
    """Type in a Strategic Track: the spaces that its counter can point at.

    Leave out the leftmost space, which the counter can only cover. A plain number is Loyalty's draws, Infra's Hits, or
    Intel's Sites/Bandits; a dash is a blank. After commas, add start, last-turn, nuclear, defeat or text=...; for
    Interceptors, white, yellow, red, identify, escort, attack, identify=N, escort=N, range=N or objectives=N.

    fulcrum card track loyalty 1,last-turn 2 3,start 3 4
    fulcrum card track ops - - nuclear defeat
    """
    key, known = known_sheet(desk, sheet)
    return enter(desk, SHEETS, key, Sheet(tracks=typed, more_tracks=None if known.tracks else True))


def _placed(word: str) -> tuple[str, str | int]:
    target, _, mark = word.partition("=")
    return str(values.target(target)), name(mark) if mark.strip()[:1].isalpha() else number(mark or "0")


@command("card zone", writing)
def zone(
    desk: Desk,
    key: Annotated[str, Arg("NAME", "The Mission Zone.")],
    stress: Annotated[int | None, Opt("Its Stress.", "N")] = None,
    wp_penalty: Annotated[int | None, Opt("Its Weight Point penalty.", "N")] = None,
    xp: Annotated[int | None, Opt("Its Long-Range XP.", "N", count)] = None,
    no_gci: Annotated[bool | None, Opt("It is marked No GCI.")] = None,
    gci: Annotated[bool, Opt("It is not marked No GCI after all.")] = False,
    targets: Annotated[
        tuple[Any, ...], Opt("Its Targets, with any indicator.", "N[=SHAPE]", each(_placed, r"[,\s]"))
    ] = (),
    sheet: SheetOpt = None,
) -> Page:
    """Type in or correct a Mission Zone.

    fulcrum card zone Rear --stress 2 --wp-penalty 1 --targets 16,10=1
    """
    title, known = known_sheet(desk, sheet)
    typed = Zone(key, stress, wp_penalty, xp, False if gci else no_gci, dict(targets) or None)
    return enter(desk, SHEETS, title, Sheet(zones=(typed,), more_targets=None if known.zones else True))
